"""Density models, with the error ∫ (p_w - p₀)² of Bellec's Theorem 11."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import Floats, finite_array
from numerics.estimators.densities import Seed, sample_mixture
from numerics.estimators.density_gram import as_dictionary, gram_matrix
from numerics.hull import Hull
from numerics.models.risk import Model


def _proportions(name: str, values: ArrayLike, count: int) -> Floats:
    array = finite_array(name, values, None)
    if len(array) != count or array.min() < 0 or abs(array.sum() - 1) > 1e-9:
        raise ValueError(f"{name} must be {count} non-negative numbers that sum to 1")
    return array / array.sum()


class DensityModel(Model):
    """Any dictionary that `DensityAggregation` takes; p₀ mixes the densities `truth` (equally, by default)."""

    def __init__(self, dictionary: Sequence[Any], truth: Sequence[Any], proportions: ArrayLike | None = None) -> None:
        self.dictionary, self.truth = as_dictionary(dictionary), as_dictionary(truth)
        count = len(self.truth)
        self.proportions = _proportions(
            "proportions", [1 / count] * count if proportions is None else proportions, count
        )
        root = Hull.from_gram(gram_matrix(as_dictionary(self.dictionary + self.truth))).points.T
        super().__init__(root[:, :-count], root[:, -count:] @ self.proportions)

    def sample(self, n: int, rng: Seed = None) -> Floats:
        """n observations, one a row."""
        return sample_mixture(self.truth, self.proportions, n, rng)

    def sample_means(self, n: int, rng: Seed = None) -> Floats:
        """P_n p_j on a fresh sample. With `gram`, it is all that the estimator needs."""
        points = self.sample(n, rng)
        return np.array([density.pdf(points).mean() for density in self.dictionary])


class HistogramModel(Model):
    """Functions that are constant on the same cells: p_j is `heights[:, j]`, and p₀ gives the cells `probabilities`.

    The p_j need not be densities. The cells have measure `widths`, by default equal parts of [0, 1].
    """

    def __init__(self, heights: ArrayLike, probabilities: ArrayLike, widths: ArrayLike | None = None) -> None:
        self.heights = finite_array("heights", heights, None, None).copy()
        cells = len(self.heights)
        self.probabilities = _proportions("probabilities", probabilities, cells)
        self.widths = np.full(cells, 1 / cells) if widths is None else finite_array("widths", widths, None).copy()
        if len(self.widths) != cells or self.widths.min() <= 0:
            raise ValueError(f"widths must be {cells} positive numbers")
        super().__init__(self.heights * np.sqrt(self.widths)[:, None], self.probabilities / np.sqrt(self.widths))

    @property
    def sup_norm(self) -> float:
        """The theorem's b∞: the largest absolute value of p₀ and the p_j."""
        return float(max(np.abs(self.heights).max(), (self.probabilities / self.widths).max()))

    def sample(self, n: int, rng: Seed = None) -> Floats:
        """The share of n observations in each cell, at a cost that does not grow with n."""
        return np.random.default_rng(rng).multinomial(n, self.probabilities) / n

    def sample_means(self, n: int, rng: Seed = None) -> Floats:
        """P_n p_j on a fresh sample. With `gram`, it is all that the estimator needs."""
        return self.sample(n, rng) @ self.heights
