"""Bellec's regressors, as scikit-learn estimators."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import clone

from numerics.arguments import count, finite_array, flag, non_negative, radius_array, weight_array
from numerics.estimators.arrays import Floats
from numerics.estimators.base import Aggregate, Combination
from numerics.estimators.cross_validation import Data, held_out_errors
from numerics.estimators.design import Design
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

    takes_sparse = True

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        with naming_bad_entries(self, X, y):
            design = Design.of(*_checked(self, X, y, sample_weight, scan=False), centre=False)
            solution = convex_least_squares(design.columns, design.response)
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

    takes_sparse = True

    def __init__(self, radius: float = 1.0, fit_intercept: bool = True) -> None:
        self.radius = radius
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        radius, centre = non_negative("radius", self.radius), flag("fit_intercept", self.fit_intercept)
        with naming_bad_entries(self, X, y):
            design = Design.of(*_checked(self, X, y, sample_weight, scan=radius == 0), centre=centre)
            solution = constrained_lasso(design.columns, design.response, radius)
        self.coef_, self.dual_gap_ = solution.weights, solution.gap
        self.intercept_ = float(design.intercept(self.coef_))
        return self

    def path(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> LassoPath:
        """The fit at every radius, from zero to least squares. The estimator itself is left as it was."""
        design = Design.of(
            *_checked(clone(self), X, y, sample_weight), centre=flag("fit_intercept", self.fit_intercept)
        )
        path = constrained_lasso_path(design.columns, design.response)
        return replace(path, intercepts=design.intercept(path.coefs))


class ConstrainedLassoCV(Combination):
    """`ConstrainedLasso` at the radius of least cross-validated mean squared error, read off each fold's exact path.

    Parameters
    ----------
    radii : the radii to compare, or how many to choose (100 by default). Chosen radii run from zero to least squares,
        evenly in the number of breakpoints passed. With over 300 columns they stop early, once the best lies in
        their first two thirds.
    cv : as in scikit-learn: a number of folds (5 by default, not shuffled), a splitter, or (train, test) pairs.
    fit_intercept : as in `ConstrainedLasso`.

    Attributes
    ----------
    radius_ : the best radius, the least on ties.
    radii_ : the radii compared, in rising order.
    mse_path_ : the held-out error of each radius (row) in each fold (column).
    coef_, intercept_, dual_gap_ : those of the fit on all the rows at `radius_`.
    """

    takes_sparse = True

    def __init__(self, radii: ArrayLike | None = None, cv: Any = None, *, fit_intercept: bool = True) -> None:
        self.radii = radii
        self.cv = cv
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None, *, groups: Any = None) -> Self:
        """`groups` is passed to the splitter."""
        from sklearn.model_selection import check_cv

        radii: Any = 100 if self.radii is None else self.radii
        if np.ndim(radii) == 0:
            radii = count("radii, if not a list,", radii, least=2)
        else:
            radii = np.unique(radius_array("radii", finite_array("radii", radii, None)))
        X, y, weights = _checked(self, X, y, sample_weight)
        data = Data(X.tocsr() if issparse(X) else X, y, weights, flag("fit_intercept", self.fit_intercept))
        numbers, counted = np.arange(len(data.y)), np.ones(len(data.y), dtype=bool) if weights is None else weights > 0
        folds = [(numbers[train], numbers[test]) for train, test in check_cv(self.cv).split(X, y, groups)]
        folds = [(train, test) for train, test in folds if counted[train].any() and counted[test].any()]
        if not folds:
            raise ValueError("cv must give a fold whose training and test rows both have some weight")
        self.radii_, self.mse_path_ = held_out_errors(data, folds, radii)
        errors = self.mse_path_.mean(axis=1)
        self.radius_ = float(self.radii_[(errors <= errors.min() * (1 + 1e-12)).argmax()])
        solution = constrained_lasso(data.design.columns, data.design.response, self.radius_)
        self.coef_, self.dual_gap_ = solution.weights, solution.gap
        self.intercept_ = float(data.design.intercept(self.coef_))
        return self


def _checked(
    estimator: Combination, X: Any, y: Any, sample_weight: ArrayLike | None, *, scan: bool = True
) -> tuple[Any, Floats, Floats | None]:
    X, y = check_training_data(estimator, X, y, scan=scan)
    return X, y, None if sample_weight is None else weight_array("sample_weight", sample_weight, len(y))
