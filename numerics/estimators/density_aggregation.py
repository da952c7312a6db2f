"""Bellec's Theorem 11, as a scikit-learn estimator."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp
from sklearn.base import BaseEstimator, DensityMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from numerics.arguments import weight_array
from numerics.estimators.arrays import Floats, sum_to_one
from numerics.estimators.densities import Density, KernelEstimate, Seed, sample_mixture
from numerics.estimators.density_default import bandwidths, binned_estimate
from numerics.estimators.density_gram import as_dictionary, gram_matrix
from numerics.estimators.least_squares import Solution, density_least_squares
from numerics.estimators.two_stage import halves
from numerics.estimators.validation import row_order


class DensityAggregation(DensityMixin, BaseEstimator):
    """The mixture p_θ of a dictionary of densities that minimises ∫ p_θ² - (2/n) Σ p_θ(X_i) (Bellec's Theorem 11).

    Parameters
    ----------
    dictionary : a list of densities, chosen without looking at the sample to be fitted. A member is a `Gaussian`,
        `KernelEstimate` or `Histogram`, a continuous SciPy distribution, a `gaussian_kde` or a fitted `KernelDensity`.
        By default, up to five kernel estimates are built on each half of the sample and weighted on the other.
    random_state : draws those halves.

    Attributes
    ----------
    dictionary_, coef_ : the members and their weights θ.
    dual_gap_ : a bound on how far the criterion is above its minimum (the larger of the two, for the two halves).
    """

    def __init__(self, dictionary: Sequence[Any] | None = None, *, random_state: Any = 0) -> None:
        self.dictionary = dictionary
        self.random_state = random_state

    def __sklearn_clone__(self) -> Self:
        # The default would clone a fitted KernelDensity in the dictionary into an unfitted one.
        return type(self)(**self.get_params(deep=False))

    def fit(self, X: ArrayLike, y: None = None, sample_weight: ArrayLike | None = None) -> Self:
        """Fit on one observation a row. With a dictionary on the line, a flat array is one observation an entry."""
        given = None if self.dictionary is None else as_dictionary(self.dictionary)
        points = self._points(X, reset=True, on_line=given is not None and given[0].dimension == 1)
        weights = np.ones(len(points))
        if sample_weight is not None:
            weights = weight_array("sample_weight", sample_weight, len(points))
        if given is None:
            self._fit_kernel_estimates(points[weights > 0], weights[weights > 0])
            return self
        if given[0].dimension != points.shape[1]:
            raise ValueError(f"X has {points.shape[1]} columns, but the densities have dimension {given[0].dimension}")
        if len(points) > 1 and any(isinstance(p, KernelEstimate) and np.array_equal(p.centres, points) for p in given):
            warnings.warn(
                "a kernel estimate in the dictionary was built on this very sample, so the narrowest will win; "
                "build it on other data, or use dictionary=None",
                stacklevel=2,
            )
        solution = _aggregate(given, points, weights)
        self.dictionary_, self.coef_, self.dual_gap_ = given, solution.weights, solution.gap
        return self

    def _fit_kernel_estimates(self, points: Floats, weights: Floats) -> None:
        if len(points) < 2:
            raise ValueError("the default dictionary needs two samples of positive weight, got 1 sample")
        if (constant := np.flatnonzero(np.ptp(points, axis=0) == 0)).size:
            raise ValueError(f"column {constant[0]} of X is constant, so the sample has no density")
        widths = bandwidths(points, weights)
        first, second = halves(len(points), row_order(len(points), True, self.random_state))
        self.dictionary_, solutions = [], []
        for build, weigh in ((first, second), (second, first)):
            members = [binned_estimate(points[build], weights[build], width) for width in widths]
            self.dictionary_ += members
            solutions.append(_aggregate(members, points[weigh], weights[weigh]))
        self.coef_ = sum_to_one(np.concatenate([solution.weights for solution in solutions]))
        self.dual_gap_ = max(solution.gap for solution in solutions)

    def score_samples(self, X: ArrayLike) -> Floats:
        """The logarithm of the fitted density at each row."""
        check_is_fitted(self, "coef_")
        points = self._points(X, reset=False, on_line=self.n_features_in_ == 1)
        terms = [np.log(self.coef_[j]) + self.dictionary_[j].logpdf(points) for j in np.flatnonzero(self.coef_)]
        return np.asarray(logsumexp(terms, axis=0))

    def score(self, X: ArrayLike, y: None = None) -> float:
        """The log-likelihood of the rows, summed as in `KernelDensity`."""
        return float(self.score_samples(X).sum())

    def sample(self, n_samples: int = 1, random_state: Seed = None) -> Floats:
        """Draws from the fitted density, one a row."""
        check_is_fitted(self, "coef_")
        return sample_mixture(self.dictionary_, self.coef_, n_samples, random_state)

    def _points(self, X: Any, *, reset: bool, on_line: bool) -> Floats:
        if on_line and np.ndim(X) == 1:
            X = np.reshape(X, (-1, 1))
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=reset))


def _aggregate(densities: Sequence[Density], points: Floats, weights: Floats) -> Solution:
    means = np.array([density.average(points, weights) for density in densities])
    if not np.isfinite(means).all():
        raise ValueError(f"{densities[np.isfinite(means).argmin()]} is infinite at one of the observations")
    return density_least_squares(gram_matrix(densities), means)
