"""Tests a premise on small cases, by evaluating the claim's own formula with a concrete function for each term."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from theory import Claim, bundled
from theory.formula.binding import INFINITY, opened
from theory.formula.floating import evaluate
from theory.formula.tree import RELATIONS, Expr, variable

Case = Mapping[str, Any]
Terms = Mapping[str, Callable[..., Any]]
ROUNDING = 1e-9
QUADRATURE_NODES = 200


@cache
def premises(paper: str) -> dict[str, Claim]:
    """The argued and cited claims of a bundled paper, by name."""
    return {claim.name: claim for claim in bundled(paper).claims.values() if claim.kind != "checked"}


def grid(**choices: Iterable[Any]) -> list[dict[str, Any]]:
    """Every combination of the values given for each variable."""
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def assert_holds(claim: Claim, cases: Iterable[Case], terms: Terms, *, tolerance: float = ROUNDING) -> None:
    """The conclusion holds in each case that meets the hypotheses, and some case meets them.

    A case gives a value to each variable and unspecified constant. A random term returns an array with one entry for
    each outcome; outcomes are equally likely unless the case gives their probabilities as "chances". `tolerance` is
    the error of the quadrature behind the terms, relative to the larger of 1 and the values compared.
    """
    statement, tested = claim.statement, 0
    for case in cases:
        met: Any = True
        for hypothesis in statement.hypotheses:
            met = met & truth(hypothesis, case, terms) if np.any(met) else False
        if not np.any(met):
            continue
        tested += 1
        broken = met & ~truth(statement.conclusion, case, terms, tolerance)
        if statement.failure is None:
            assert not np.any(broken), f"{claim.id} fails at {case}"
        else:
            chance = np.average(broken, weights=case.get("chances"))
            allowed = value(statement.failure, case, terms)
            assert chance <= allowed + tolerance, f"{claim.id} fails with probability {chance} > {allowed} at {case}"
    assert tested, f"no case meets the hypotheses of {claim.id}"


def truth(formula: Expr, case: Case, terms: Terms, tolerance: float = ROUNDING) -> Any:
    """Whether the formula holds, outcome by outcome. Sides within `tolerance` count as equal."""
    if formula.op in ("and", "or"):
        parts = np.broadcast_arrays(*(truth(part, case, terms, tolerance) for part in formula.args))
        return np.all(parts, axis=0) if formula.op == "and" else np.any(parts, axis=0)
    if formula.op == "not":
        return ~truth(formula.args[0], case, terms, tolerance)
    if formula.op not in RELATIONS:
        return np.asarray(value(formula, case, terms), dtype=bool)
    left, right = (np.asarray(value(side, case, terms), dtype=float) for side in formula.args)
    if formula.op in ("<=", ">=", "=="):
        left = np.where(np.isclose(left, right, rtol=tolerance, atol=tolerance), right, left)
    return evaluate(formula.with_args((variable("left"), variable("right"))), {"left": left, "right": right})


def value(term: Expr, case: Case, terms: Terms) -> Any:
    """`evaluate`, with integrals by quadrature."""
    integrals = {node: f"integral {index}" for index, node in enumerate(n for n in term.walk() if n.op == "integral")}
    known = {name: _integrate(node, case, terms) for node, name in integrals.items()}
    plain = term.rewrite(lambda node: variable(integrals[node]) if node in integrals else None)
    return evaluate(plain, {**case, **known}, terms)


def _integrate(integral: Expr, case: Case, terms: Terms) -> Any:
    """The midpoint rule, which also suits step functions; up to infinity, in u = 1/(1 + x - start)."""
    (start, end), (x, integrand) = integral.args[0].args, opened(integral.args[1], case)
    low, u = evaluate(start, case, terms), (np.arange(QUADRATURE_NODES) + 0.5) / QUADRATURE_NODES
    if end == INFINITY:
        points, lengths = low + 1 / u - 1, 1 / u**2
    else:
        length = evaluate(end, case, terms) - low
        points, lengths = low + length * u, np.full_like(u, length)
    heights = [evaluate(integrand, {**case, x.name: point}, terms) for point in points]
    return lengths @ np.asarray(heights) / QUADRATURE_NODES
