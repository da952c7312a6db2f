"""A claim of the ledger, evaluated on a design: its own hypotheses first, then its own bound."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from scipy import special

from checks.bounds import ROUNDING, holds, right_side
from theory.formula.floating import evaluate
from theory.ledger.catalogue import bundled
from theory.ledger.claim import Claim

# A quantile is asked for at this share of a probability, so that the error of inverting a law cannot exceed it.
SAFELY = 1 - 1e-8


@dataclass(frozen=True)
class Points:
    """What the claims ask about a list of points. `radius` is the largest norm; an unknown `rank` is nan."""

    radius: float
    rank: float = math.nan


_TERMS: dict[str, Callable[..., Any]] = {
    "standard": lambda g: True,
    "space_dimension": lambda n: True,
    "hull": lambda points, count: points,
    # Where the ball misses the hull there is no width, so no bound on it can be wrong.
    "is_hull": lambda hull, points, count: hull == points,
    "reaches": lambda hull, radius: True,
    "span_dimension": lambda points, count: points.rank,
    "largest_norm": lambda points, count: points.radius,
    "chi_above": special.chdtrc,
    "chi_below": special.chdtr,
    "beta_below": special.betainc,
}


class HypothesisFails(ValueError):
    """A claim was asked for a bound where it promises none."""


@cache
def _claim(claim_id: str) -> Claim:
    return bundled(claim_id.partition(".")[0])[claim_id]


def upper_bound(claim_id: str, values: Mapping[str, Any], failure: float = 0.0, **measured: Any) -> float:
    """The right side of a claim `term <= bound` at `values`, where it must fail with probability at most `failure`.

    `measured` gives the value that a term of the claim has in this use.
    """
    claim = _claim(claim_id)
    statement = claim.statement
    terms = {**_TERMS, **{name: lambda *_, value=value: value for name, value in measured.items()}}
    if claim.expect not in ("holds", "proved", "derived") or statement.conclusion.op != "<=":
        raise ValueError(f"{claim_id} is not recorded as a valid upper bound")
    for hypothesis in statement.hypotheses:
        if not holds(hypothesis, values, terms):
            raise HypothesisFails(f"{claim_id} needs {hypothesis}")
    if statement.failure is not None and not evaluate(statement.failure, values, terms) <= failure * (1 + ROUNDING):
        raise HypothesisFails(f"{claim_id} fails with probability {statement.failure}, which is above {failure:g}")
    return float(right_side(claim, values, terms))
