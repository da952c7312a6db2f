"""Formulas at many points in floating point. This only guides the proposals."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from theory.formula.domain import conditions
from theory.formula.floating import evaluate
from theory.formula.tree import Expr, conjuncts, number, variable
from theory.proof.problem import Problem
from theory.questions.isolate import comparisons, solutions

Points = Mapping[str, Any]
TRUE, UNCLEAR, FALSE = 1, 0, -1
_ROUNDING, _UNDERFLOW = 1e-13, 1e-300


def value(term: Expr, points: Points) -> Any:
    """Its values, in the shape of the points."""
    return np.broadcast_arrays(np.asarray(evaluate(term, points), dtype=float), *points.values())[0]


def truth(formulas: Iterable[Expr], points: Points, sharp: Any = True) -> Any:
    """TRUE where all are defined and true, FALSE where one is not, and UNCLEAR where rounding may decide.

    Sides that nearly tie count as equal at the `sharp` points, which were chosen to make them so.
    """
    formulas = list(formulas)
    needs = [_plain_truth(c, points, True) for formula in formulas for c in conditions(formula)]
    start = np.full(np.broadcast(0, 0, *points.values()).shape, TRUE)
    defined = reduce(np.minimum, needs, start)
    return reduce(np.minimum, (_plain_truth(formula, points, sharp) for formula in formulas), defined)


def _plain_truth(formula: Expr, points: Points, sharp: Any) -> Any:
    if formula.op == "not":
        return -_plain_truth(formula.args[0], points, sharp)
    if formula.op in ("and", "or"):
        parts = (_plain_truth(part, points, sharp) for part in formula.args)
        return reduce(np.minimum, parts, TRUE) if formula.op == "and" else reduce(np.maximum, parts, FALSE)
    gap, error = estimate(formula.args[0] - formula.args[1], points)
    tie = np.isfinite(gap) & (np.abs(gap) <= error)
    result = np.where(
        evaluate(formula.with_args((variable("gap"), number(0))), {"gap": np.where(tie, 0, gap)}), TRUE, FALSE
    )
    trusted = (sharp | (formula.op in ("==", "!="))) & ((error == 0) | (error > _UNDERFLOW * 1e10))
    return np.where(np.isnan(gap) | (tie & ~trusted), UNCLEAR, result)


@np.errstate(all="ignore")
def estimate(term: Expr, points: Points) -> tuple[Any, Any]:
    """Its values, and a generous bound on their rounding errors, from the effect of moving each argument by its own."""
    known: dict[Expr, tuple[Any, Any]] = {}
    for part in term.walk():
        arguments = {f"_{index}": known[argument][0] for index, argument in enumerate(part.args)}
        operation = part.with_args(tuple(map(variable, arguments)))
        result = np.asarray(evaluate(operation, arguments if part.args else points), dtype=float)
        error = _ROUNDING * np.abs(result) * (part.op != "num")
        if part.op in ("exp", "erfc", "Phi", "**"):
            error = error + _UNDERFLOW * (arguments["_0"] != 0)
        for name, argument in zip(arguments, part.args, strict=True):
            if part.op in ("+", "-", "neg", "abs"):
                error = error + known[argument][1]
            elif part.op not in ("floor", "ceil") and np.any(known[argument][1]):
                moved = evaluate(operation, arguments | {name: arguments[name] + known[argument][1]})
                error = error + np.fmax(np.abs(moved - result), 0)
        known[part] = result, error
    return known[term]


def limits(facts: Iterable[Expr], order: Sequence[str]) -> dict[str, list[tuple[str, Expr]]]:
    """For each variable, the values at which a fact changes, in terms of those before it, each with its relation."""
    facts = [fact for formula in facts for fact in conjuncts(formula)]
    return {
        name: [
            (comparison.op, limit)
            for comparison in comparisons(facts, name)
            if comparison.variables().isdisjoint(order[index + 1 :])
            for limit in solutions(comparison, name)
        ]
        for index, name in enumerate(order)
    }


def variable_order(problem: Problem, last: str = "") -> list[str]:
    """Variables that an equation gives come late, so that it can be met."""
    facts = [fact for assumption in problem.assumptions for fact in conjuncts(assumption) if fact.op == "=="]
    given = {side.name for fact in facts for side in fact.args if side.op == "var"}
    seen = (part.name for f in (*problem.assumptions, problem.goal) for part in f.walk() if part.op == "var")
    return sorted(dict.fromkeys(seen), key=lambda name: (name == last, name in given))


def draw(problem: Problem, count: int, decades: float, last: str = "") -> dict[str, Any]:
    """Up to `count` points that meet the assumptions, of sizes up to so many decades, often near a limit."""
    random, tries = np.random.default_rng(0), 12 * count
    order = variable_order(problem, last)
    points: dict[str, Any] = {}

    def sizes() -> Any:
        return 10 ** (random.uniform(-1, 1, tries) * random.choice([0.7, decades / 2, decades], tries))

    def sometimes(chance: float, these: Any, others: Any) -> Any:
        return np.where((random.random(tries) < chance) & np.isfinite(these), these, others)

    with np.errstate(all="ignore"):
        for name, edges in limits(problem.assumptions, order).items():
            values = sometimes(
                0.08, random.choice([0, 1, 2, -1, 0.5], tries), sizes() * random.choice([1, 1, 1, -1], tries)
            )
            ends = [value(limit, points) + np.zeros(tries) for _, limit in edges]
            for end in ends:
                beside = end + sizes() * np.where(end == 0, 1, end) * random.choice([1, -1], tries)
                values = sometimes(0.6 / len(ends), sometimes(0.1, end, sometimes(0.4, end * sizes(), beside)), values)
            if len(ends) > 1:
                low, high = np.choose(random.integers(len(ends), size=(2, tries)), ends[:32], mode="wrap")
                values = sometimes(0.4, low + (high - low) * random.random(tries), values)
            for index, end in enumerate(end for end, (op, _) in zip(ends, edges, strict=True) if op == "=="):
                values = sometimes(1 / (index + 1), end, values)
            points[name] = np.round(values) if name in problem.integers else values
    kept = np.flatnonzero(truth(problem.assumptions, points) == TRUE)[:count]
    return {name: values[kept] for name, values in points.items()}


def is_simple(points: Points) -> Any:
    """Points at which a tie is no accident of rounding."""
    return reduce(np.logical_or, ((2 * v == np.round(2 * v)) & (np.abs(v) < 100) for v in points.values()))
