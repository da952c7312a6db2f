"""The bound that a claim gives, in floating point, for plots and guarantees."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from theory.formula.floating import evaluate
from theory.formula.tree import Expr
from theory.ledger.claim import Claim

Terms = Mapping[str, Callable[..., Any]]
# A hypothesis that holds with equality by construction may miss by a rounding error.
ROUNDING = 1e-12


def right_side(claim: Claim, values: Mapping[str, Any], terms: Terms) -> Any:
    """The right side of the conclusion, or nan where a hypothesis fails. Values may be arrays."""
    bound = evaluate(claim.statement.conclusion.args[1], values, terms)
    for hypothesis in claim.statement.hypotheses:
        bound = np.where(holds(hypothesis, values, terms), bound, np.nan)
    return np.asarray(bound, dtype=float)


def holds(hypothesis: Expr, values: Mapping[str, Any], terms: Terms) -> Any:
    met = evaluate(hypothesis, values, terms)
    if hypothesis.op not in ("<=", ">=", "=="):
        return met
    left, right = (np.asarray(evaluate(side, values, terms), dtype=float) for side in hypothesis.args)
    return met | np.isclose(left, right, rtol=ROUNDING, atol=0)
