"""An upper confidence bound on σ that holds for every true mean, by `theory/papers/guarantee/noise_level.py`."""

import math

import numpy as np
from scipy import linalg
from scipy.optimize import minimize_scalar
from scipy.special import erfcinv, gammaincinv

from checks.guarantee.claims import SAFELY
from checks.guarantee.derivation import derived_bound
from numerics.arguments import Floats
from numerics.estimators.least_squares import constrained_lasso
from numerics.widths.geometry import row_norms

# The share of the sparse bound's failure probability that pays for a column that happens to point along the noise.
_ALIGNED_SHARE = 0.3


def sigma_share(n_rows: int) -> float:
    """The share of the failure probability to spend on σ, which many rows pin down at little cost."""
    return min(0.5, 7 / math.sqrt(n_rows))


def sigma_bound(columns: Floats, response: Floats, centred: bool, failure: float) -> tuple[float, str]:
    """A bound that is below σ with probability at most `failure`, and where it came from.

    `columns` has a row for each column of the design. If `centred`, they and the response have had their means taken
    off. Which bounds are tried depends on the design alone.
    """
    space, size = len(response) - centred, float(row_norms(response[None])[0])
    if not size:
        raise ValueError(f"the response is {'constant' if centred else 'zero'}, so it shows no noise: give sigma")
    norms = np.array([linalg.norm(column) for column in columns])
    units, target = (columns[norms > 0] / norms[norms > 0, None]).T, response / size
    basis = linalg.orth(units) if units.size else units
    spare = space - basis.shape[1]
    use_residual, use_sparse = spare >= 1, 2 * spare < space
    failure /= use_residual + use_sparse
    bounds = []
    if use_residual:
        length = linalg.norm(target - basis @ (basis.T @ target))
        bounds.append((_by_residual(length, spare, failure), "the residuals of least squares"))
    if use_sparse:
        bounds.append((_by_sparse_fit(units, target, space, failure), "the square-root Lasso"))
    level, source = min(bounds)
    # Noise below the rounding of the response cannot be seen.
    return size * max(level, float(np.finfo(float).eps)), source


def _chi_square_below(degrees: int, probability: float) -> float:
    return 2 * float(gammaincinv(degrees / 2, SAFELY * probability))


def _by_residual(length: float, degrees: int, failure: float) -> float:
    return derived_bound("sigma.residual", failure, d=degrees, q=_chi_square_below(degrees, failure), length=length)


def _by_sparse_fit(units: Floats, target: Floats, space: int, failure: float) -> float:
    """For a `target` of length 1."""
    count, q = units.shape[1], _chi_square_below(space, (1 - _ALIGNED_SHARE) * failure)
    mu = float(erfcinv(SAFELY * _ALIGNED_SHARE * failure / count)) * math.sqrt(2 / q)
    if mu >= 1:  # No column is then worth its penalty, so none needs to be paid for.
        return _by_residual(1.0, space, failure)

    def cost(radius: float) -> float:
        coef = constrained_lasso(units, target, radius).weights
        return float(linalg.norm(target - units @ coef) + mu * np.abs(coef).sum())

    # The cost is convex in the radius, and is least at 0 unless some column is close to the response.
    least = 1.0 if np.abs(target @ units).max() <= mu else min(minimize_scalar(cost, bounds=(0, 1 / mu)).fun, 1.0)
    return derived_bound("sigma.sparse", failure, d=space, M=count, penalty=mu, q=q, cost=least)
