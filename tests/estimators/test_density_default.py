"""The default dictionary on data as they come, and the fast sums behind it against the sum of every pair."""

import numpy as np
import pytest
from scipy import special, stats
from scipy.spatial.distance import cdist

from numerics import DensityAggregation, KernelEstimate
from numerics.estimators import density_sums

NORMAL = np.random.default_rng(1).standard_normal(1000)
HEIGHTS = 170 + 7 * NORMAL


def fitted(sample, at):
    return np.exp(DensityAggregation().fit(np.reshape(sample, (len(sample), -1))).score_samples(at))


@pytest.mark.parametrize(
    ("sample", "at", "density"),
    [
        (np.append(NORMAL, 9999), [0], 0.399),
        (np.append(-1e300, NORMAL), [0], 0.399),
        (np.append(NORMAL, NORMAL + 1e4), [0, 1e4], 0.199),
        (np.random.default_rng(0).standard_cauchy(4000), [0], 0.318),
        (np.round(HEIGHTS), [170, 170.5], 0.057),
        (np.round(HEIGHTS / 5) * 5, [170, 172.5], 0.055),
        (np.round(np.round(HEIGHTS / 2.54) * 2.54, 1), [170.2, 171.4], 0.056),
        (np.append(np.round(HEIGHTS[:500]), np.round(HEIGHTS[500:], 1)), [170, 170.5], 0.057),
        (np.append(np.round(HEIGHTS), [9999] * 100), [170, 170.5], 0.052),
        (np.column_stack([np.round(HEIGHTS), NORMAL[::-1]]), [[170, 0], [170.5, 0]], 0.0227),
    ],
)
def test_outliers_heavy_tails_and_rounding(sample, at, density):
    np.testing.assert_allclose(fitted(sample, at), density, rtol=0.15)


@pytest.mark.parametrize("seed", range(9))
def test_rescaling_one_column_and_shifting_moves_the_fit_with_the_data(seed):
    rng = np.random.default_rng(seed)
    dimension = 1 + seed % 3
    # Powers of two and values on a binary grid make the moved sample exact.
    sample = np.round(rng.standard_t(2, (300, dimension)) * 2**16) / 2**16
    sample[:, 0] = np.round(3 * sample[:, 0]) if seed % 2 else sample[:, 0]
    scales, shifts = np.ones(dimension), rng.integers(-(2**30), 2**30, dimension)
    scales[rng.integers(dimension)] = 2.0 ** rng.choice([-60, -44, 44, 60])
    moved = (sample + shifts) * scales
    np.testing.assert_allclose(fitted(moved, moved[:20]) * scales.prod(), fitted(sample, sample[:20]), rtol=1e-4)


@pytest.mark.parametrize(("dimension", "error"), [(1, 1e-11), (2, 1e-11), (3, 2e-5), (5, 2e-5)])
@pytest.mark.parametrize("scale", [1, 20])
def test_fast_sums_agree_with_every_pair_far_into_the_tails(dimension, error, scale):
    rng = np.random.default_rng(0)
    sources, targets = scale * rng.standard_t(3, (2, 2500, dimension))
    weights = rng.dirichlet(np.ones(2500))
    exact = special.logsumexp(-cdist(targets[:300], sources, "sqeuclidean") / 2, b=weights, axis=1)
    np.testing.assert_allclose(density_sums.log_sums(sources, weights, targets)[:300], exact, atol=error, rtol=1e-13)
    rough = density_sums.log_sums(sources, weights, targets, tails=False)[:300]
    assert np.exp(rough).mean() == pytest.approx(np.exp(exact).mean(), rel=error)


def test_nearly_equal_members_in_three_dimensions_are_accepted():
    centres, sample = np.random.default_rng(0).standard_normal((2, 2000, 3))
    members = [KernelEstimate(centres, 0.4 + 1e-5 * k) for k in range(4)]
    assert DensityAggregation(members).fit(sample).score(sample) == pytest.approx(
        members[0].logpdf(sample).sum(), rel=1e-4
    )


def test_work_in_three_dimensions_is_near_linear(monkeypatch):
    work, by_pairs, by_lattice = [], density_sums._by_pairs, density_sums._by_lattice

    def pairs(sources, weights, targets):
        work.append(len(sources) * len(targets))
        return by_pairs(sources, weights, targets)

    def lattice(sources, targets, *rest):
        work.append(150 * (sources.shape[1] + targets.shape[1]))  # a point costs about as much as 150 pairs
        return by_lattice(sources, targets, *rest)

    monkeypatch.setattr(density_sums, "_by_pairs", pairs)
    monkeypatch.setattr(density_sums, "_by_lattice", lattice)
    totals = []
    for n in (5000, 20_000):
        work.clear()
        DensityAggregation().fit(stats.cauchy.rvs(size=(n, 3), random_state=0))
        totals.append(sum(work))
    assert totals[1] < 6 * totals[0]
