"""A claim of the ledger, evaluated on a design: its own hypotheses first, then its own bound."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from checks.bounds import ROUNDING, holds, right_side
from theory.formula.floating import evaluate
from theory.ledger.catalogue import Catalogue, bundled


@dataclass(frozen=True)
class Points:
    """What the claims ask about a list of points. `radius` is the largest norm; an unknown `rank` is nan."""

    count: int
    dim: int
    radius: float
    rank: float = math.nan


_TERMS: dict[str, Callable[..., Any]] = {
    "count": lambda points: points.count,
    "dim": lambda points: points.dim,
    "rank": lambda points: points.rank,
    "radius": lambda points: points.radius,
}


class HypothesisFails(ValueError):
    """A claim was asked for a bound where it promises none."""


@cache
def _bellec() -> Catalogue:
    return bundled("bellec")


def upper_bound(claim_id: str, values: Mapping[str, Any], failure: float = 0.0) -> float:
    """The right side of a claim `term <= bound` at `values`, where it must fail with probability at most `failure`."""
    claim = _bellec()[claim_id]
    statement = claim.statement
    if claim.expect not in ("holds", "proved", "derived") or statement.conclusion.op != "<=":
        raise ValueError(f"{claim_id} is not recorded as a valid upper bound")
    for hypothesis in statement.hypotheses:
        if not holds(hypothesis, values, _TERMS):
            raise HypothesisFails(f"{claim_id} needs {hypothesis}")
    if statement.failure is not None and not evaluate(statement.failure, values, _TERMS) <= failure * (1 + ROUNDING):
        raise HypothesisFails(f"{claim_id} fails with probability {statement.failure}, which is above {failure:g}")
    return float(right_side(claim, values, _TERMS))
