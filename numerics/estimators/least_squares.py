"""The procedures that are a projection on a hull, on arrays that are already valid. Columns of X are the points."""

import math
from dataclasses import dataclass

import numpy as np

from numerics.estimators.arrays import Floats, Indices, interpolate, mean_square, rank_by_risk, spread, sum_to_one
from numerics.estimators.two_stage import Rows, halves
from numerics.hull import minimize_quadratic
from numerics.hull.assessment import NO_VECTOR
from numerics.hull.breakpoints import trace
from numerics.hull.points import DensePoints, Points
from numerics.hull.projection import project


@dataclass(frozen=True)
class Solution:
    """Feasible weights, and the duality gap: a bound on how far their criterion is above its minimum."""

    weights: Floats
    gap: float


@dataclass(frozen=True)
class LassoPath:
    """The constrained Lasso at every radius. It is linear between `radii`, and constant after the last."""

    radii: Floats
    coefs: Floats
    intercepts: Floats

    def at(self, radius: float) -> tuple[Floats, float]:
        """The coefficients and the intercept at one radius."""
        if not radius >= 0:
            raise ValueError(f"radius must be at least 0, got {radius!r}")
        place = np.array([float(radius)])
        coef, intercept = (interpolate(self.radii, rows, place)[0] for rows in (self.coefs, self.intercepts[:, None]))
        return _into_ball(coef, radius), float(intercept[0])


def _into_ball(coef: Floats, radius: float) -> Floats:
    while (norm := np.abs(coef).sum()) > radius:
        coef = coef * min(radius / norm, 1 - 2.0**-52)
    return coef


def _points(X: Floats | Points) -> Points:
    return DensePoints(X.T) if isinstance(X, np.ndarray) else X


def convex_least_squares(X: Floats | Points, y: Floats, penalty: Floats | None = None) -> Solution:
    """Minimise |Xθ - y|²/n + penalty·θ over the simplex. Without a penalty this is Bellec's Theorem 6."""
    n = len(y)
    linear = NO_VECTOR if penalty is None or not penalty.any() else penalty * (-n / 2)
    projection = project(_points(X), False, y, linear, locate=False)
    return Solution(sum_to_one(projection.weights), projection.gap / n)


def constrained_lasso(X: Floats | Points, y: Floats, radius: float) -> Solution:
    """Minimise |Xβ - y|²/n subject to |β|₁ <= radius: Bellec's (19) and (22)."""
    if radius == 0:
        return Solution(np.zeros(_points(X).count), 0.0)
    projection = project(_points(X), True, y / radius, locate=False)
    return Solution(_into_ball(radius * projection.weights, radius), projection.gap * radius * radius / len(y))


def constrained_lasso_path(X: Floats | Points, y: Floats) -> LassoPath:
    path = trace(_points(X), y).among(_points(X).count)
    return LassoPath(path.radii, path.weights, np.zeros(len(path.radii)))


def q_aggregation(X: Floats, y: Floats, nu: float = 0.5, penalty: Floats | None = None) -> Solution:
    """Minimise (1 - nu) R_n(f_θ) + nu Σ θ_j R_n(f_j) + penalty·θ over the simplex, for 0 <= nu < 1."""
    linear = nu * rank_by_risk(X, y)[1]
    if penalty is not None:
        linear += penalty - penalty.min()
    solution = convex_least_squares(X, y, linear / (1 - nu))
    return Solution(solution.weights, (1 - nu) * solution.gap)


def near_minimiser_hull(
    X: Floats,
    y: Floats,
    *,
    slack: float = 3.0,
    delta: float = 0.05,
    scale: float | None = None,
    split: tuple[Rows, Rows] | None = None,
) -> tuple[Indices, Solution]:
    """Lecué and Mendelson's procedure: screen on one half, then least squares over the survivors' hull on the other.

    With k the empirical minimiser on the N rows of the first half and a = scale · sqrt(log(M/delta) / N), column j
    survives if R_N(f_j) - R_N(f_k) <= slack · max(a |f_j - f_k|_N, a²). By default, scale² = R_N(f_k).
    """
    first, second = split or halves(len(y))
    X_first, y_first = X[first], y[first]
    leader, above = rank_by_risk(X_first, y_first)
    if scale is None:
        scale = math.sqrt(mean_square(X_first[:, leader] - y_first))
    level = scale * math.sqrt(math.log(X.shape[1] / delta) / len(y_first))
    differences = X_first - X_first[:, leader, None]
    distances = np.sqrt(np.einsum("ij,ij->j", differences, differences) / len(y_first))
    screened = np.flatnonzero(above <= slack * level * np.maximum(distances, level))
    solution = convex_least_squares(X[second].take(screened, axis=1), y[second])
    return screened, Solution(sum_to_one(spread(solution.weights, screened, X.shape[1])), solution.gap)


def density_least_squares(gram: Floats, sample_means: Floats) -> Solution:
    """Bellec's Theorem 11: minimise ∫ p_θ² - 2 P_n p_θ over the simplex, from ∫ p_i p_j and P_n p_j."""
    minimum = minimize_quadratic(gram, sample_means)
    return Solution(sum_to_one(minimum.weights), minimum.gap)
