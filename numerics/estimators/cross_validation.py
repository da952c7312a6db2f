"""The held-out error of the constrained Lasso at many radii, from one exact path for each fold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from numerics.estimators.arrays import Floats, Indices, interpolate
from numerics.estimators.design import Design
from numerics.hull.breakpoints import Breakpoints, InnerProducts, trace, trace_products

# With more columns than this, the far end of a path is costly, and is visited only if need be.
_WHOLE_PATH, _FIRST_STEPS = 300, 120
# Folds share their Gram matrices as long as these hold no more numbers than this.
_SHARED_ENTRIES = 1 << 25


@dataclass(frozen=True)
class Data:
    X: Any
    y: Floats
    weights: Floats | None
    centre: bool

    def rows(self, rows: Indices) -> "Data":
        picked = slice(rows[0], rows[-1] + 1) if (np.diff(rows) == 1).all() else rows
        return Data(self.X[picked], self.y[picked], None if self.weights is None else self.weights[picked], self.centre)

    @property
    def mass(self) -> float:
        return len(self.y) if self.weights is None else float(self.weights.sum())

    @cached_property
    def design(self) -> Design:
        return Design.of(self.X, self.y, self.weights, centre=self.centre)


@dataclass(frozen=True)
class _Fit:
    """The path on a fold's training rows, and the means that give its intercepts."""

    path: Breakpoints
    x_means: Floats
    y_mean: float

    def errors(self, test: Data, radii: Floats) -> Floats:
        used = self.path.weights.any(axis=0)
        coefs, columns = interpolate(self.path.radii, self.path.weights[:, used], radii), self.path.members[used]
        total, step = np.zeros(len(radii)), max(64, (1 << 17) // max(len(radii), len(columns)))
        for first in range(0, len(test.y), step):
            rows = slice(first, first + step)
            block = test.X[rows] if len(columns) == len(self.x_means) else test.X[rows][:, columns]
            if isinstance(block, np.ndarray):
                residuals = (block - self.x_means[columns]) @ coefs.T
            else:
                residuals = block @ coefs.T - coefs @ self.x_means[columns]
            residuals -= (test.y[rows] - self.y_mean)[:, None]
            weighted = residuals if test.weights is None else residuals * test.weights[rows, None]
            total += np.einsum("ij,ij->j", weighted, residuals)
        return total / test.mass


def held_out_errors(data: Data, folds: Sequence[tuple[Indices, Indices]], radii: Floats | int) -> tuple[Floats, Floats]:
    """The radii, given or this many chosen along the paths, and their mean squared errors, one column a fold."""
    tests = [data.rows(test) for _, test in folds]
    shared = _shared_products(data, folds, tests)
    largest = math.inf if isinstance(radii, int) else float(radii[-1])
    n_rows, n_columns = data.X.shape
    steps = min(_FIRST_STEPS, n_rows // 2 + 10) if isinstance(radii, int) and n_columns > _WHOLE_PATH else math.inf
    fits: list[_Fit] = []

    def fit(fold: int) -> _Fit:
        if shared:
            products, x_means, y_mean = shared[fold]
            return _Fit(trace_products(products, largest, steps), x_means, y_mean)
        design = data.rows(folds[fold][0]).design
        earlier = fits[fold].path if fits else None
        return _Fit(trace(design.columns, design.response, largest, steps, earlier), design.x_means, design.y_mean)

    while True:
        fits = [fit(fold) for fold in range(len(folds))]
        grid = _along([one.path for one in fits], radii) if isinstance(radii, int) else radii
        errors = np.column_stack([one.errors(test, grid) for one, test in zip(fits, tests, strict=True)])
        place = errors.mean(axis=1).argmin() / len(grid)
        if place < 2 / 3 or not any(one.path.interrupted for one in fits):
            return grid, errors
        steps = math.ceil(steps * (1.7 if place < 0.85 else 3))


def _along(paths: Sequence[Breakpoints], count: int) -> Floats:
    """Radii evenly spaced by the number of breakpoints passed, which suits columns in any mixture of units."""
    positions = np.linspace(0, 1, count)
    grid = np.median([np.interp(positions, np.linspace(0, 1, len(path.radii)), path.radii) for path in paths], axis=0)
    grid[-1] = max(path.radii[-1] for path in paths)
    return np.unique(np.minimum(grid, min((path.radii[-1] for path in paths if path.interrupted), default=math.inf)))


def _shared_products(
    data: Data, folds: Sequence[tuple[Indices, Indices]], tests: Sequence[Data]
) -> list[tuple[InnerProducts, Floats, float]] | None:
    """Each fold's inner products and means from one pass over the rows, if it trains on the other folds' test rows."""
    n_rows, n_columns = data.X.shape
    if n_columns > n_rows or len(folds) > 20 or len(folds) * n_columns**2 > _SHARED_ENTRIES:
        return None
    lists = [np.concatenate([test for _, test in folds]), *(np.concatenate(fold) for fold in folds)]
    if not all(len(rows) == n_rows and np.bincount(rows, minlength=n_rows).all() for rows in lists):
        return None
    # The response is one more column. Sums are about each part's own means, so that an offset costs no digits.
    sums, means = np.empty((len(folds), n_columns + 1, n_columns + 1)), np.empty((len(folds), n_columns + 1))
    with np.errstate(all="ignore"):
        for part, mean, test in zip(sums, means, tests, strict=True):
            columns, response = test.design.columns, test.design.response
            part[:-1, :-1], part[-1, -1] = columns.gram(), response @ response
            part[-1, :-1] = part[:-1, -1] = columns.products(response)
            part *= test.mass / len(response)
            mean[:-1], mean[-1] = test.design.x_means, test.design.y_mean
    squares = sums.diagonal(axis1=1, axis2=2)
    if not all(1e-40 < part.max() < 1e40 for part in (squares[:, :-1], squares[:, -1])):
        return None

    def combined(fold: int) -> tuple[InnerProducts, Floats, float]:
        train = folds[fold][0]
        masses, anchor = np.array([test.mass * (other != fold) for other, test in enumerate(tests)]), means[fold - 1]
        mean = anchor + masses @ (means - anchor) / masses.sum()
        between = (means - mean) * np.sqrt(masses)[:, None]
        total = (np.tensordot(masses > 0, sums, 1) + between.T @ between) * (len(train) / masses.sum())

        def load() -> Any:
            design = data.rows(train).design
            return design.columns, design.response

        gram = np.ascontiguousarray(total[:-1, :-1])
        return InnerProducts(gram, total[-1, :-1], total[-1, -1], len(train), load), mean[:-1], mean[-1]

    return [combined(fold) for fold in range(len(folds))]
