"""Checks of parameters and data, shared by the scikit-learn estimators."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, validate_data

from numerics.arguments import flag
from numerics.estimators.arrays import Floats, Indices

# Sums of squares in this range leave room for the products that the procedures form.
_LEAST_SQUARES, _MOST_SQUARES = 1e-200, 1e200


def row_order(n_rows: int, shuffle: Any, random_state: Any) -> Indices | None:
    """A random order of the rows, or None to keep theirs."""
    if not flag("shuffle", shuffle):
        return None
    if isinstance(random_state, np.random.RandomState):
        return random_state.permutation(n_rows)
    try:
        return np.random.default_rng(random_state).permutation(n_rows)
    except (TypeError, ValueError):
        raise ValueError(f"random_state must be None, a seed >= 0 or a generator, got {random_state!r}") from None


def _sum_of_squares(array: Floats) -> float:
    flat = array.ravel(order="K")
    with np.errstate(all="ignore"):
        return float(flat @ flat)


def _is_plain(array: Any, ndim: int) -> bool:
    return type(array) is np.ndarray and array.dtype == np.float64 and array.ndim == ndim and array.size > 0


def check_training_data(
    estimator: BaseEstimator, X: Any, y: Any, min_rows: int = 1, *, scan: bool = True
) -> tuple[Floats, Floats]:
    """What `validate_data` does, at a fraction of its cost when the input is already float arrays.

    Without `scan`, the entries of such an X are left for the solver to check, inside `naming_bad_entries`.
    """
    plain = _is_plain(X, 2) and _is_plain(y, 1) and len(X) == len(y) >= min_rows
    plain = plain and _sum_of_squares(y) < _MOST_SQUARES
    if plain and (not scan or _LEAST_SQUARES < _sum_of_squares(X) < _MOST_SQUARES):
        estimator.n_features_in_ = X.shape[1]
        vars(estimator).pop("feature_names_in_", None)
        return X, y
    X, y = validate_data(estimator, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=min_rows)
    y = check_array(y, ensure_2d=False, dtype=np.float64, input_name="y")
    squares = _sum_of_squares(X)
    if max(squares, _sum_of_squares(y)) >= _MOST_SQUARES or (squares <= _LEAST_SQUARES and X.any()):
        raise ValueError("the data are too large or too small to square: rescale X and y to within 1e-100 and 1e100")
    return X, y


@contextmanager
def naming_bad_entries(estimator: BaseEstimator, X: Any, y: Any) -> Iterator[None]:
    """If the solver refuses its points, say what is wrong in terms of X. Good data are spared a second scan."""
    try:
        with np.errstate(invalid="ignore"):
            yield
    except ValueError:
        check_training_data(estimator, X, y)
        raise
