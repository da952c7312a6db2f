"""What the regressors have in common: each predicts with a linear combination of the columns of X."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from numerics.arguments import weight_array
from numerics.estimators.arrays import Floats
from numerics.estimators.validation import check_training_data, sparse_formats


class Combination(RegressorMixin, BaseEstimator):
    coef_: Floats
    intercept_: float
    takes_sparse = False

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.takes_sparse
        return tags

    def predict(self, X: ArrayLike) -> Floats:
        """X @ coef_ + intercept_."""
        check_is_fitted(self, "coef_")
        rows = validate_data(self, X, accept_sparse=sparse_formats(self), dtype=np.float64, reset=False)
        return np.asarray(rows @ self.coef_ + self.intercept_)


class Aggregate(Combination):
    """Weights on the simplex. The columns of X are predictions of y, so there is no intercept."""

    intercept_ = 0.0

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # scikit-learn's test data are features, not predictions: no mixture of them need fit well.
        tags.regressor_tags.poor_score = True
        return tags

    def _weighted_data(self, X: Any, y: Any, sample_weight: ArrayLike | None) -> tuple[Floats, Floats, float]:
        """Rows whose plain mean squares are the weighted ones, and the number of observations that they stand for."""
        X, y = check_training_data(self, X, y)
        if sample_weight is None:
            return X, y, len(y)
        weights = weight_array("sample_weight", sample_weight, len(y))
        roots = np.sqrt(weights / weights.mean())
        return X * roots[:, None], y * roots, float(weights.sum())
