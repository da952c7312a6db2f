"""Array types and the one summary that every procedure starts from."""

import numpy as np
from numpy.typing import NDArray

from numerics.arguments import Floats

Indices = NDArray[np.intp]

# Temporaries hold about this many numbers, so that they stay in cache and do not grow with the data.
CHUNK_ENTRIES = 1 << 17


def row_chunks(n_rows: int, n_columns: int) -> list[slice]:
    step = max(1, CHUNK_ENTRIES // n_columns)
    return [slice(start, start + step) for start in range(0, n_rows, step)]


def risks_above(X: Floats, y: Floats, reference: int) -> Floats:
    """R_n(f_j) - R_n(f_reference) for each column, without forming the two risks, which may dwarf their difference."""
    total = np.zeros(X.shape[1])
    for rows in row_chunks(*X.shape):
        anchor = X[rows, reference]
        differences = X[rows] - anchor[:, None]
        total += np.einsum("ij,ij->j", differences, differences) + 2 * ((anchor - y[rows]) @ differences)
    return total / len(y)


def rank_by_risk(X: Floats, y: Floats) -> tuple[int, Floats]:
    """The column of least empirical risk (the first, on ties), and how far each column's risk is above it."""
    total = np.zeros(X.shape[1])
    for rows in row_chunks(*X.shape):
        residuals = X[rows] - y[rows, None]
        total += np.einsum("ij,ij->j", residuals, residuals)
    above = risks_above(X, y, int(total.argmin()))
    leader = int(above.argmin())
    return leader, above - above[leader]


def mean_square(values: Floats) -> float:
    return float(values @ values) / len(values)


def spread(values: Floats, places: Indices, length: int) -> Floats:
    """An array of zeros with `values` at `places`."""
    full = np.zeros(length)
    full[places] = values
    return full


def interpolate(knots: Floats, rows: Floats, places: Floats) -> Floats:
    """The function that is linear between `rows` at rising `knots`, and constant after the last, at each place."""
    before = np.searchsorted(knots, places, side="right") - 1
    after = np.minimum(before + 1, len(knots) - 1)
    shares = np.divide(
        places - knots[before], knots[after] - knots[before], np.zeros(len(places)), where=after > before
    )
    return (1 - shares[:, None]) * rows[before] + shares[:, None] * rows[after]


def sum_to_one(weights: Floats) -> Floats:
    """Non-negative weights, rescaled, with the rounding error of their sum moved into the largest."""
    weights = weights / weights.sum()
    largest = weights.argmax()
    for _ in range(4):
        shortfall = 1.0 - weights.sum()
        if shortfall == 0:
            break
        weights[largest] += shortfall
    return weights
