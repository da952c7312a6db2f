"""The steps of the Wills route, each computed by quadrature on random triangles in the plane."""

import itertools
import math

import numpy as np
import pytest
from scipy.special import logsumexp, ndtr

GRID = np.stack(np.meshgrid(*[np.linspace(-13, 13, 131)] * 2), axis=-1).reshape(-1, 2)
LOG_WEIGHTS = -(GRID**2).sum(axis=1) / 2 - logsumexp(-(GRID**2).sum(axis=1) / 2)


def offset(points, curvature):
    """The supremum of 2g·v - a|v|² over the hull, at each g of the grid: on an edge, or at g/a if that is inside."""
    best, outside = np.full(len(GRID), -np.inf), np.zeros(len(GRID), dtype=bool)
    for start, stop in itertools.permutations(points, 2):
        edge = stop - start
        share = np.clip((GRID - curvature * start) @ edge / (max(curvature, 1e-12) * edge @ edge), 0, 1)
        v = start + share[:, None] * edge
        best = np.maximum(best, ((2 * GRID - curvature * v) * v).sum(axis=1))
        normal = np.array([edge[1], -edge[0]])
        outside |= GRID @ normal >= curvature * (points @ normal).max()
    return np.where(outside, best, (GRID**2).sum(axis=1) / max(curvature, 1e-12))


def log_mean_exp(values):
    return logsumexp(values + LOG_WEIGHTS)


@pytest.mark.parametrize(("seed", "size"), [(0, 0.1), (1, 0.7), (2, 2)])
@pytest.mark.parametrize("lam", [0.1, 0.35, 0.5, 0.8])
def test_from_the_quantile_to_the_dual_mean(seed, size, lam):
    triangle = size * np.random.default_rng(seed).uniform(-1, 1, (3, 2))
    halves = np.array([(a - b) / 2 for a, b in itertools.permutations(triangle, 2)])
    diameter = 2 * np.linalg.norm(halves, axis=1).max()
    log_wills = log_mean_exp(lam * offset(halves, 1))
    log_dual = -log_mean_exp(-lam * offset(halves, max(1 - 2 * lam, 0)))
    for centre in (triangle[0], triangle[1:].mean(axis=0), triangle.mean(axis=0)):
        offsets = offset(triangle - centre, 1)
        log_mgf = log_mean_exp(lam * offsets)
        for z in (0, 1.6, 4):
            assert np.exp(LOG_WEIGHTS[offsets > (log_mgf + z * z / 2) / lam]).sum() <= ndtr(-z)
        if lam <= 0.5:
            assert log_mgf <= log_wills <= log_dual
        else:
            assert log_mgf <= log_dual + lam * (2 * lam - 1) * diameter**2


def test_santalo_is_an_equality_for_the_whole_plane():
    square = 1e3 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    assert log_mean_exp(0.3 * offset(square, 1)) == pytest.approx(-math.log(0.4))
    assert -log_mean_exp(-0.3 * offset(square, 0.4)) == pytest.approx(-math.log(0.4))
