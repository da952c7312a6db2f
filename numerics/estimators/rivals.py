"""The aggregation procedures that the papers compare theirs with, as scikit-learn estimators.

R_n is the mean squared error on the training rows, and f_j is column j of X. Each sets `coef_`, on the simplex.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import fraction, non_negative, weight_array
from numerics.estimators.arrays import Floats, spread, sum_to_one
from numerics.estimators.base import Aggregate
from numerics.estimators.closed_form import (
    default_temperature,
    exponential_weights,
    progressive_mixture_weights,
    selection_weights,
    star_weights,
)
from numerics.estimators.least_squares import near_minimiser_hull, q_aggregation
from numerics.estimators.two_stage import halves
from numerics.estimators.validation import check_training_data, row_order


class EmpiricalRiskSelection(Aggregate):
    """The column of least R_n, the first on ties. `selected_` is its index."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y, _ = self._weighted_data(X, y, sample_weight)
        self.coef_ = selection_weights(X, y)
        self.selected_ = int(self.coef_.argmax())
        return self


class EmpiricalStar(Aggregate):
    """Audibert's procedure: minimise R_n over the segments from the column of least R_n to each other column."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y, _ = self._weighted_data(X, y, sample_weight)
        self.coef_ = star_weights(X, y)
        return self


class _WithPrior(Aggregate):
    def __init__(self, *, temperature: float | None = None, prior: ArrayLike | None = None) -> None:
        self.temperature = temperature
        self.prior = prior

    def _temperature_and_prior(self, X: Floats, y: Floats) -> tuple[float, Floats]:
        prior = np.ones(X.shape[1]) if self.prior is None else weight_array("prior", self.prior, X.shape[1])
        if self.temperature is None:
            return default_temperature(X, y), prior / prior.sum()
        return non_negative("temperature", self.temperature), prior / prior.sum()


class ExponentialWeights(_WithPrior):
    """Weights proportional to prior_j · exp(-n R_n(f_j) / temperature).

    The default temperature, kept in `temperature_`, is 4 min R_n; the default prior is flat. Sample weights count
    observations: n is their sum.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        X, y, n_observations = self._weighted_data(X, y, sample_weight)
        self.temperature_, prior = self._temperature_and_prior(X, y)
        self.coef_ = exponential_weights(X, y, self.temperature_, prior, n_observations)
        return self


class ProgressiveMixture(_WithPrior):
    """The average of the `ExponentialWeights` after 0, 1, ..., n rows, with the same parameters.

    The result depends on the order of the rows, so they are shuffled first unless `shuffle=False`.
    """

    def __init__(
        self,
        *,
        temperature: float | None = None,
        prior: ArrayLike | None = None,
        shuffle: bool = True,
        random_state: Any = 0,
    ) -> None:
        super().__init__(temperature=temperature, prior=prior)
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = check_training_data(self, X, y)
        order = row_order(len(y), self.shuffle, self.random_state)
        if order is not None:
            X, y = X[order], y[order]
        self.temperature_, prior = self._temperature_and_prior(X, y)
        self.coef_ = progressive_mixture_weights(X, y, self.temperature_, prior)
        return self


class QAggregation(_WithPrior):
    """Minimise (1 - nu) R_n(f_θ) + nu Σ θ_j R_n(f_j) + (temperature / n) Σ θ_j log(1 / prior_j) over the simplex.

    `nu` is in [0, 1). With the default flat prior the last term is constant; otherwise the temperature and sample
    weights are as in `ExponentialWeights`. `dual_gap_` bounds how far the criterion is above its minimum.
    """

    def __init__(self, nu: float = 0.5, *, temperature: float | None = None, prior: ArrayLike | None = None) -> None:
        super().__init__(temperature=temperature, prior=prior)
        self.nu = nu

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        nu = non_negative("nu", self.nu, below=1)
        X, y, n_observations = self._weighted_data(X, y, sample_weight)
        self.temperature_, prior = self._temperature_and_prior(X, y)
        allowed = np.flatnonzero(prior)
        penalty = -self.temperature_ / n_observations * np.log(prior[allowed])
        solution = q_aggregation(X if prior.all() else X[:, allowed], y, nu, penalty)
        self.coef_, self.dual_gap_ = sum_to_one(spread(solution.weights, allowed, len(prior))), solution.gap
        return self


class NearMinimiserHull(Aggregate):
    """Lecué and Mendelson's procedure: screen on half the rows, then minimise R_n over the survivors' hull on the rest.

    With f_k the minimiser on the first N rows and a = scale · sqrt(log(M / delta) / N), column j survives if
    R_N(f_j) - R_N(f_k) <= slack · max(a |f_j - f_k|_N, a²). The theory is for bounded data, with the bound as `scale`;
    the default is the root of R_N(f_k). `screened_` holds the survivors, `dual_gap_` the second step's duality gap.
    """

    def __init__(
        self,
        *,
        slack: float = 3.0,
        delta: float = 0.05,
        scale: float | None = None,
        shuffle: bool = True,
        random_state: Any = 0,
    ) -> None:
        self.slack = slack
        self.delta = delta
        self.scale = scale
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        slack, delta = non_negative("slack", self.slack), fraction("delta", self.delta)
        scale = None if self.scale is None else non_negative("scale", self.scale)
        X, y = check_training_data(self, X, y, min_rows=2)
        split = halves(len(y), row_order(len(y), self.shuffle, self.random_state))
        self.screened_, solution = near_minimiser_hull(X, y, slack=slack, delta=delta, scale=scale, split=split)
        self.coef_, self.dual_gap_ = solution.weights, solution.gap
        return self
