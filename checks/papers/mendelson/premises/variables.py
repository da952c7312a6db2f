"""Independent copies of one variable. An outcome is how often each of its values came up."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement

import numpy as np
from scipy.special import gammaln, ndtr


@dataclass(frozen=True)
class Variable:
    values: tuple[float, ...]
    chances: tuple[float, ...]

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.abs(self.values)


@cache
def tallies(Z: Variable, N: float) -> tuple[np.ndarray, np.ndarray]:
    """Every tally of N copies, and its probability."""
    draws = np.array(list(combinations_with_replacement(range(len(Z.values)), int(N))))
    counts = (draws[:, :, None] == np.arange(len(Z.values))).sum(axis=1)
    return counts, np.exp(gammaln(N + 1) - gammaln(counts + 1).sum(axis=1) + counts @ np.log(Z.chances))


def norm(Z: Variable, q: float) -> float:
    return (Z.sizes**q @ Z.chances) ** (1 / q)


def in_L(Z: Variable, q: float) -> bool:
    return bool(np.isfinite(norm(Z, q)))


def mean_abs(Z: Variable, ell: float) -> np.ndarray:
    return tallies(Z, ell)[0] @ Z.sizes / ell


def low_chance(Z: Variable, ell: float, t: float) -> float:
    return (mean_abs(Z, ell) < t - 1e-9) @ tallies(Z, ell)[1]


def block_norm(Z: Variable, ell: float) -> float:
    return np.sqrt(mean_abs(Z, ell) ** 2 @ tallies(Z, ell)[1])


def chance_from(Z: Variable, a: float) -> float:
    return chance_between(Z, a, np.inf)


def chance_above(Z: Variable, a: float) -> float:
    return float((Z.sizes > a + 1e-9) @ Z.chances)


def chance_between(Z: Variable, a: float, b: float) -> float:
    return float(((a <= Z.sizes) & (Z.sizes <= b + 1e-9)) @ Z.chances)


def count_between(Z: Variable, N: float, a: float, b: float) -> np.ndarray:
    return tallies(Z, N)[0] @ ((a <= Z.sizes) & (Z.sizes <= b))


def count_above(Z: Variable, N: float, T: float) -> np.ndarray:
    return tallies(Z, N)[0] @ (Z.sizes > T)


def clipped_moment(Z: Variable, T: float, p: float) -> float:
    return np.minimum(Z.sizes, T) ** p @ Z.chances


def clipped_square(Z: Variable, N: float, T: float) -> np.ndarray:
    return tallies(Z, N)[0] @ np.minimum(Z.sizes, T) ** 2 / N


def trimmed_square(Z: Variable, N: float, T: float, k: float) -> np.ndarray:
    copies = (np.repeat(Z.sizes, counts) for counts in tallies(Z, N)[0])
    return np.array([np.sum(np.sort(sizes[sizes <= T])[::-1][int(k) :] ** 2) / N for sizes in copies])


def _law_of_mean(Z: Variable, ell: float) -> tuple[np.ndarray, np.ndarray]:
    means, labels = np.unique(np.round(mean_abs(Z, ell), 12), return_inverse=True)
    return means, np.bincount(labels, tallies(Z, ell)[1])


def atom(Z: Variable, ell: float) -> float:
    return _law_of_mean(Z, ell)[1].max()


def normal_gap(Z: Variable, ell: float) -> float:
    means, chances = _law_of_mean(Z, ell)
    gaps = np.cumsum(chances) - ndtr((means - norm(Z, 1)) / np.sqrt((norm(Z, 2) ** 2 - norm(Z, 1) ** 2) / ell))
    return np.abs([gaps, gaps - chances]).max()


def bernoulli(a: float, p: float) -> Variable:
    return Variable((a, a + 1), (1 - p, p))
