"""Checks of parameters and data, shared by the scikit-learn estimators."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import validate_data

from numerics.arguments import flag, magnitude
from numerics.estimators.arrays import Floats, Indices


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


def check_training_data(
    estimator: BaseEstimator, X: Any, y: Any, min_rows: int = 1, *, scan: bool = True
) -> tuple[Any, Floats]:
    """X and y as arrays of doubles; X stays sparse if the estimator takes that.

    Without `scan`, the entries of X are left for the solver to check, inside `naming_bad_entries`.
    """
    X, y = validate_data(
        estimator,
        X,
        y,
        accept_sparse=sparse_formats(estimator),
        dtype=np.float64,
        ensure_all_finite=scan,
        y_numeric=True,
        ensure_min_samples=min_rows,
    )
    y = y.astype(np.float64, copy=False)
    size = magnitude("X", X.data if issparse(X) else X) if scan else 1.0
    # Within this range there is room for the products that the procedures form.
    if max(size, magnitude("y", y)) >= 1e100 or 0 < size <= 1e-100:
        raise ValueError("the data are too large or too small to square: rescale X and y to within 1e-100 and 1e100")
    return X, y


def sparse_formats(estimator: BaseEstimator) -> Any:
    return ("csc", "csr") if getattr(estimator, "takes_sparse", False) else False


@contextmanager
def naming_bad_entries(estimator: BaseEstimator, X: Any, y: Any) -> Iterator[None]:
    """If the solver refuses its points, say what is wrong in terms of X. Good data are spared a second scan."""
    try:
        with np.errstate(invalid="ignore"):
            yield
    except ValueError:
        check_training_data(estimator, X, y)
        raise
