"""Values of a constant that its own assumptions suggest."""

from fractions import Fraction
from itertools import pairwise
from math import isfinite

from theory.formula.domain import rational_value
from theory.formula.tree import RELATIONS, Expr
from theory.proof.answer import restrictions
from theory.proof.problem import Problem


def near_limits(problem: Problem, name: str) -> list[Fraction]:
    """Values between, at and beside the limits that the assumptions put on a constant."""
    own = [fact for fact in restrictions(problem, [name]) if fact.op in RELATIONS]
    sides = [side for relation in own for side in relation.args if not side.variables()]
    limits = sorted({limit for side in sides if (limit := _near(side)) is not None})
    between = [low + (high - low) * k / 4 for low, high in pairwise(limits) for k in (2, 1, 3)]
    steps = [Fraction(sign, 10**k) for k in (0, 3, 9) for sign in (1, -1)]
    return [*between, *limits, *(limit + step * (abs(limit) or 1) for step in steps for limit in limits)]


def _near(term: Expr) -> Fraction | None:
    """The value of a constant term, exactly or to twelve digits."""
    if (exact := rational_value(term)) is not None:
        return exact
    from theory.formula.floating import evaluate

    return Fraction(f"{value:.12g}") if isfinite(value := float(evaluate(term, {}))) else None
