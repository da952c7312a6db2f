"""The numbers that decide a counterexample."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from theory.explain import explain, failing_sides
from theory.formula.domain import conditions
from theory.formula.floating import evaluate
from theory.formula.tree import RELATIONS, Expr, conjuncts, negate, variable
from theory.ledger.claim import Claim
from theory.ledger.derive import Line
from theory.ledger.verdicts import Refutation


@dataclass(frozen=True)
class Sides:
    """A comparison that is true at the witness. A side is "" where it is no plain number there."""

    formula: Expr
    left: str
    right: str


@dataclass(frozen=True)
class Deciding:
    """For a claim that may fail with some probability: how likely it is to fail at least, and what it allows."""

    comparisons: Sequence[Sides]
    chances: Sides | None = None


def deciding(claim: Claim, found: Refutation) -> Deciding:
    if found.verdict == "undecided" or _is_model(found):
        return Deciding([])
    if not found.lines:
        return Deciding(list(_scalar(claim.statement.conclusion, dict(found.values))))
    lines = [line for line in found.lines if not line.depth and line.formula is not None]
    known = _known(claim, found, lines)
    goals = [_sides(line.formula, known) for line in lines if line.role == "goal" and line.formula is not None]
    if goals and claim.failure is not None and found.verdict == "refuted":
        return Deciding(goals[:-1], goals[-1])
    return Deciding(goals)


def model_sentences(found: Refutation) -> list[str]:
    """A model that the audit found for itself, in words that end with the numbers that decide it."""
    return explain(found.certificate) if found.certificate is not None and _is_model(found) else []


def _is_model(found: Refutation) -> bool:
    return found.certificate is not None and found.certificate.model is not None


def numbers(sides: Sides) -> str:
    """A sentence that gives the value of each side that is not already written as a number."""
    pairs = zip(("left", "right"), (sides.left, sides.right), sides.formula.args, strict=False)
    values = [f"the {word} side is {value}" for word, value, side in pairs if value and not _is_written_out(side)]
    return f"Here {' and '.join(values)}." if values else ""


def _is_written_out(side: Expr) -> bool:
    return side.op == "num" or (side.op == "/" and all(part.op == "num" for part in side.args))


def _scalar(conclusion: Expr, values: dict[str, Expr]) -> Iterator[Sides]:
    """The first condition of definedness that fails, or else the comparisons that do."""
    for goal in (*conditions(conclusion), conclusion):
        if failing := failing_sides(goal, values):
            yield from (Sides(negate(relation), left, right) for relation, left, right in failing)
            return


def _known(claim: Claim, found: Refutation, lines: Sequence[Line]) -> dict[Expr, Expr]:
    """What each name stands for, and the numbers that the check found terms to equal."""
    known = {variable(name): value for name, value in {**claim.general.names, **found.values}.items()}
    for fact in (fact for line in lines if line.formula is not None for fact in conjuncts(line.formula)):
        if fact.op == "==" and fact.args[0].op in ("var", "call"):
            term, value = fact.args
            if _is_number(number := _resolved(value, known)) or (term.op == "var" and term not in known):
                known[term] = number
    return known


def _resolved(expr: Expr, known: Mapping[Expr, Expr]) -> Expr:
    def rule(node: Expr) -> Expr | None:
        if node not in known:
            return None
        return _resolved(known[node], {term: value for term, value in known.items() if term != node})

    return expr.rewrite(rule)


def _is_number(expr: Expr) -> bool:
    return expr.plain and not expr.variables()


def _sides(formula: Expr, known: Mapping[Expr, Expr]) -> Sides:
    if formula.op not in RELATIONS:
        return Sides(formula, "", "")
    values = [_value(_resolved(side, known)) for side in formula.args]
    differ = values[0] != values[1]
    for digits in range(3, 13):
        left, right = (_rounded(value, digits) for value in values)
        if left.removeprefix("about ") != right.removeprefix("about ") or not differ:
            return Sides(formula, left, right)
    return Sides(formula, "", "")  # too close for floating point to be trusted


def _rounded(value: float | None, digits: int) -> str:
    if value is None:
        return ""
    text = f"{value:.{digits}g}"
    return text if math.isclose(float(text), value, rel_tol=1e-12) else f"about {text}"


def _value(expr: Expr) -> float | None:
    with suppress(ValueError):
        if _is_number(expr) and math.isfinite(value := float(evaluate(expr, {}))):
            return value
    return None
