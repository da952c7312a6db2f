"""Weighted least squares with an intercept, as a plain projection: the columns of X, centred and scaled, are points."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from numerics.estimators.arrays import Floats, row_chunks
from numerics.hull.points import DensePoints, Points, SparsePoints


@dataclass(frozen=True)
class Design:
    """The plain mean square of `response` less a combination of `columns` is the weighted error of that fit."""

    columns: Points
    response: Floats
    x_means: Floats
    y_mean: float

    @classmethod
    def of(cls, X: Any, y: Floats, weights: Floats | None, *, centre: bool) -> Self:
        """A dense X is copied only to weight its rows, and a sparse one stays sparse."""
        shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
        anchor = y[shares.argmax()]
        y_mean = float(anchor + shares @ (y - anchor)) if centre else 0.0
        roots = np.ones(len(y)) if weights is None else np.sqrt(shares * len(y))
        columns: Points
        if isinstance(X, np.ndarray):
            means = _means(X, shares) if centre else np.zeros(X.shape[1])
            columns = DensePoints(X.T, means) if weights is None else DensePoints(((X - means) * roots[:, None]).T)
        else:
            columns, means = _sparse_columns(X, shares, roots, centre)
        return cls(columns, (y - y_mean) * roots, means, y_mean)

    def intercept(self, coef: Floats) -> Any:
        """The best intercept for these coefficients, or for each row of them."""
        return self.y_mean - coef @ self.x_means


def _means(values: Floats, shares: Floats) -> Floats:
    """The weighted means of the columns, right to the last digit where a column is nearly constant.

    A constant column must be centred to exactly zero: as rounding noise it would take up any slack in the radius.
    """
    means, anchor = shares @ values, values[shares.argmax()]
    flat = np.flatnonzero(np.abs(means - anchor) < 1e-4 * np.abs(anchor))
    if len(flat):
        chunks = row_chunks(len(values), len(flat))
        means[flat] = anchor[flat] + sum(shares[rows] @ (values[rows, flat] - anchor[flat]) for rows in chunks)
    return means


def _sparse_columns(X: Any, shares: Floats, roots: Floats, centre: bool) -> tuple[SparsePoints, Floats]:
    rows = sparse.csr_array(X.T, copy=True)
    rows.sum_duplicates()
    counts, anchors = np.diff(rows.indptr), np.zeros(rows.shape[0])
    shift = anchors
    if centre:
        # Only a column without zeros can have a mean that dwarfs its spread. Its own entries can take the shift.
        counted = np.diff(np.append(0, np.cumsum(shares[rows.indices] > 0))[rows.indptr])
        anchors = np.where(counted == np.count_nonzero(shares), rows[:, [shares.argmax()]].toarray().ravel(), 0.0)
        rows.data -= np.repeat(anchors, counts)
        shift = rows @ shares
    rows.data *= roots[rows.indices]
    return SparsePoints(rows, shift, roots), anchors + shift
