"""What the regressors have in common: each predicts with a linear combination of the columns of X."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from numerics.arguments import weight_array
from numerics.estimators.arrays import Floats
from numerics.estimators.validation import check_training_data


class Combination(RegressorMixin, BaseEstimator):
    coef_: Floats
    intercept_: float

    def predict(self, X: ArrayLike) -> Floats:
        """X @ coef_ + intercept_."""
        check_is_fitted(self, "coef_")
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_ + self.intercept_)


class Aggregate(Combination):
    """Weights on the simplex. The columns of X are predictions of y, so there is no intercept."""

    intercept_ = 0.0

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # scikit-learn's test data are features, not predictions: no mixture of them need fit well.
        tags.regressor_tags.poor_score = True
        return tags

    def _weighted_data(
        self, X: Any, y: Any, sample_weight: ArrayLike | None, *, scan: bool = True
    ) -> tuple[Floats, Floats, float]:
        """Rows whose plain mean squares are the weighted ones, and the number of observations that they stand for."""
        X, y = check_training_data(self, X, y, scan=scan)
        if sample_weight is None:
            return X, y, len(y)
        weights = weight_array("sample_weight", sample_weight, len(y))
        return *scale_rows(X, y, weights), float(weights.sum())


def scale_rows(X: Floats, y: Floats, weights: Floats) -> tuple[Floats, Floats]:
    roots = np.sqrt(weights / weights.mean())
    return X * roots[:, None], y * roots
