"""Bellec's regressors, as scikit-learn estimators."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from numerics.arguments import flag, non_negative, weight_array
from numerics.estimators.arrays import Floats
from numerics.estimators.base import Aggregate, Combination, scale_rows
from numerics.estimators.least_squares import (
    LassoPath,
    constrained_lasso,
    constrained_lasso_path,
    convex_least_squares,
)
from numerics.estimators.validation import (
    check_training_data,
    naming_bad_entries,
)


class ConvexAggregation(Aggregate):
    """Minimise |Xθ - y|²/n over θ >= 0 with Σθ = 1 (Bellec's Theorem 6). The columns of X are the dictionary.

    Attributes
    ----------
    coef_ : the weights θ.
    dual_gap_ : a bound on how far their mean squared error is above the least possible.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        with naming_bad_entries(self, X, y):
            X, y, _ = self._weighted_data(X, y, sample_weight, scan=False)
            solution = convex_least_squares(X, y)
        self.coef_, self.dual_gap_ = solution.weights, solution.gap
        return self


class ConstrainedLasso(Combination):
    """Minimise |Xβ + b - y|²/n subject to |β|₁ <= radius (Bellec's Theorem 7 and section 4).

    Parameters
    ----------
    radius : the bound on the l1 norm, at least 0. Columns are not standardised.
    fit_intercept : whether b is free or zero. The theorems are about `fit_intercept=False`.

    Attributes
    ----------
    coef_, intercept_ : β and b.
    dual_gap_ : a bound on how far their mean squared error is above the least possible.
    """

    def __init__(self, radius: float = 1.0, fit_intercept: bool = True) -> None:
        self.radius = radius
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        radius = non_negative("radius", self.radius)
        with naming_bad_entries(self, X, y):
            X, y, x_centre, y_centre = self._centred_data(X, y, sample_weight, scan=radius == 0)
            solution = constrained_lasso(X, y, radius)
        self.coef_, self.dual_gap_ = solution.weights, solution.gap
        self.intercept_ = float(y_centre - x_centre @ self.coef_)
        return self

    def path(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> LassoPath:
        """The fit at every radius, from zero to least squares. The estimator itself is left as it was."""
        design, response, x_centre, y_centre = clone(self)._centred_data(X, y, sample_weight)
        path = constrained_lasso_path(design, response)
        return replace(path, intercepts=y_centre - path.coefs @ x_centre)

    def _centred_data(
        self, X: Any, y: Any, sample_weight: ArrayLike | None, *, scan: bool = True
    ) -> tuple[Floats, Floats, Floats, float]:
        fit_intercept = flag("fit_intercept", self.fit_intercept)
        X, y = check_training_data(self, X, y, scan=scan)
        weights = np.ones(len(y)) if sample_weight is None else weight_array("sample_weight", sample_weight, len(y))
        x_centre, y_centre = np.zeros(X.shape[1]), 0.0
        if fit_intercept:
            (X, x_centre), (column, y_mean) = _centred(X, weights), _centred(y[:, None], weights)
            y, y_centre = column[:, 0], float(y_mean[0])
        if sample_weight is not None:
            X, y = scale_rows(X, y, weights)
        return X, y, x_centre, y_centre


def _centred(values: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The columns less their weighted means, and those means."""
    shares, anchor = weights / weights.sum(), values[weights.argmax()]
    means = shares @ values
    # A constant column must come out exactly zero: as rounding noise it would take up any slack. So a column that may
    # be nearly constant is averaged again, from one of its own entries.
    flat = np.flatnonzero(np.abs(means - anchor) < 1e-4 * np.abs(anchor))
    centred, exact = values - means, values[:, flat] - anchor[flat]
    shifts = shares @ exact
    centred[:, flat], means[flat] = exact - shifts, anchor[flat] + shifts
    return centred, means
