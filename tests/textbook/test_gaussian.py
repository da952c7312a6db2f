"""The cited statements of the Gaussian chapter, which no finite model meets, by quadrature on a line or in a plane."""

import math

import numpy as np
import pytest
from scipy import integrate, special, stats

LINE = np.linspace(-9, 9, 721)
WEIGHTS = special.softmax(-(LINE**2) / 2)
SEEDS = pytest.mark.parametrize("seed", range(4))


def wave(seed):
    """A bounded function on the line, with no symmetry."""
    heights, speeds, phases = np.random.default_rng(seed).standard_normal((3, 4, 1))
    return lambda x: (heights * np.sin(speeds * np.ravel(x) + phases)).sum(axis=0).reshape(np.shape(x))


def intervals(seed):
    return np.sort(np.random.default_rng(seed).normal(0, 1.5, 6)).reshape(3, 2)


def chance(pieces):
    """Of a union of intervals, which may overlap."""
    pieces = pieces[np.argsort(pieces[:, 0])]
    starts = np.maximum(pieces[:, 0], np.maximum.accumulate([-np.inf, *pieces[:-1, 1]]))
    return np.maximum(special.ndtr(pieces[:, 1]) - special.ndtr(starts), 0).sum()


@pytest.mark.parametrize(("d", "q"), [(1, 0.3), (2, 1.0), (3, 5.0)])
def test_the_law_of_a_projection(d, q):
    area = integrate.quad(lambda t: t ** (d / 2 - 1) * math.exp(-t / 2), 0, q)[0]
    below = area / (2 ** (d / 2) * math.gamma(d / 2))
    coordinates = (
        np.random.default_rng(0).standard_normal((40_000, 4)) @ stats.ortho_group.rvs(4, random_state=0)[:, :d]
    )
    assert below == pytest.approx(special.chdtr(d, q))
    assert np.mean((coordinates**2).sum(axis=1) <= q) == pytest.approx(below, abs=0.01)


@SEEDS
@pytest.mark.parametrize("r", [-1.5, 0.4])
def test_concentration_holds_and_is_exact_for_a_linear_function(seed, r):
    def slack(values):
        slope = np.abs(np.diff(values) / np.diff(LINE)).max()
        return r * WEIGHTS @ values + (r * slope) ** 2 / 2 - math.log(WEIGHTS @ np.exp(r * values))

    assert slack(wave(seed)(LINE)) > 0
    assert slack(LINE + seed) == pytest.approx(0, abs=1e-9)


@SEEDS
def test_cameron_martin(seed):
    function, c = wave(seed), seed / 2 - 0.7
    assert WEIGHTS @ (function(LINE) * np.exp(c * LINE - c * c / 2)) == pytest.approx(WEIGHTS @ function(LINE + c))


@SEEDS
def test_santalo_holds_for_the_largest_partner_and_needs_evenness(seed):
    def product(log_f):
        log_g = ((LINE[:, None] - LINE) ** 2 / 2 - log_f).min(axis=1)
        return (WEIGHTS @ np.exp(log_f)) * (WEIGHTS @ np.exp(log_g))

    assert product(wave(seed)(np.abs(LINE))) < 1
    assert product(-(seed + 1) / 4 * LINE**2) == pytest.approx(1, abs=1e-3)
    assert product(-2 * (LINE - 1) ** 2) > 1


@SEEDS
def test_sidak(seed):
    rng = np.random.default_rng(seed)
    points, sides = rng.standard_normal((3, 2)), rng.uniform(0.5, 2, 3)
    inside = np.abs(rng.standard_normal((40_000, 2)) @ points.T) <= sides
    assert inside.all(axis=1).mean() > inside.mean(axis=0).prod()


@SEEDS
@pytest.mark.parametrize("t", [0.2, 0.5])
def test_prekopa_leindler_holds_for_the_least_function_and_is_exact_for_exponentials(seed, t):
    def slack(log_f, log_g):
        y = (LINE[:, None] - t * LINE) / (1 - t)
        log_h = ((1 - t) * log_f(y) + t * log_g(LINE) - t * (1 - t) * (y - LINE) ** 2 / 2).max(axis=1)
        f, g, h = (special.logsumexp(values, b=WEIGHTS) for values in (log_f(LINE), log_g(LINE), log_h))
        return h - (1 - t) * f - t * g

    assert slack(wave(seed), wave(seed + 10)) > 0
    assert slack(lambda x: seed / 3 * x, lambda x: -x) == pytest.approx(0, abs=1e-3)


@SEEDS
@pytest.mark.parametrize("t", [0.1, 0.6])
def test_ehrhard_and_isoperimetry(seed, t):
    first, second = intervals(seed), intervals(seed + 10)
    a, k = (special.ndtri(chance(pieces)) for pieces in (first, second))
    assert chance(((1 - t) * first[:, None] + t * second).reshape(-1, 2)) >= special.ndtr((1 - t) * a + t * k)
    assert chance(first + np.array([-t, t])) >= special.ndtr(a + t)


@pytest.mark.parametrize("p", [0.1, 0.25, 0.5, 0.9])
def test_a_quantile_of_a_law_with_atoms(p):
    values = np.array([0, 0, 1, 1, 1, 1, 4, 7])
    quantile = min(t for t in values if np.mean(values > t) <= p)
    assert np.mean(values < quantile) <= 1 - p
