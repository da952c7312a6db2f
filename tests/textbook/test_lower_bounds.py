"""The citations behind Bellec's Proposition 2 and Theorem 8, by counting, quadrature and simulation."""

import math
from itertools import product

import numpy as np
import pytest
from scipy import integrate, special, stats


def normal_max(count):
    def integrand(t):
        return t * count * (special.ndtr(t) ** (count - 1) - special.ndtr(-t) ** (count - 1)) * stats.norm.pdf(t)

    return integrate.quad(integrand, 0, 12)[0]


def test_gilberts_count_confirms_the_packing_bound():
    """Each word kept rules out those that differ from it in at most m places."""
    for ratio, m in product((5, 6, 8, 20, 1000), range(1, 41)):
        ruled_out = sum(math.comb(m, j) * math.comb(ratio * m - m, j) for j in range(m // 2 + 1))
        assert math.log(math.comb(ratio * m, m)) - math.log(ruled_out) >= m / 2 * math.log(ratio / 5)


@pytest.mark.parametrize("count", [2, 3, 7])
def test_separated_points_are_at_least_as_wide_as_orthogonal_ones(count):
    rng = np.random.default_rng(count)
    noise, points = rng.standard_normal((100_000, count)), rng.standard_normal((count, count))
    delta = min(np.linalg.norm(u - v) for i, u in enumerate(points) for v in points[:i])
    assert noise.max(axis=1).mean() == pytest.approx(normal_max(count), abs=0.01)
    assert (noise @ points.T).max(axis=1).mean() >= 0.98 * delta / math.sqrt(2) * normal_max(count)


@pytest.mark.parametrize(("n", "columns", "t"), [(1, 3, 3), (4, 40, 2), (60, 1, 4), (60, 20, 2)])
def test_one_constant_serves_both_subgaussian_processes_on_a_ball(n, columns, t):
    """The covariates are standard normal, and the multiplier is the first of them. Their ψ₂ norm is below 1."""
    x = np.random.default_rng(n).standard_normal((300, n, columns))
    errors = x.mT @ x / n - np.eye(columns)
    size = (math.sqrt(columns) + math.sqrt(t)) / math.sqrt(n)
    assert np.mean(np.linalg.norm(errors[:, 0], axis=1) > 2 * size) <= 2 * math.exp(-t) + 2 * math.exp(-n)
    assert np.mean(np.linalg.norm(errors, 2, axis=(1, 2)) > 2 * (size + size**2)) <= 2 * math.exp(-t)
