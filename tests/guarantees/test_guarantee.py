import itertools
import math

import numpy as np
import pytest
from scipy import stats

from checks import risk_guarantee
from checks.guarantee.claims import HypothesisFails, Points, upper_bound
from numerics import Hull
from numerics.widths.excess import OffsetWidths, _quantile_bound, _Scale, excess_bound

RANDOM = np.random.default_rng(0)
DESIGNS = {
    "segment": np.array([[1.0, -1.0], [0.0, 0.0]]),
    "orthogonal": np.eye(12),
    "correlated": RANDOM.standard_normal((8, 6)) * 0.3 + RANDOM.standard_normal((8, 1)),
    "many": RANDOM.standard_normal((5, 70)) / 2,
}


def excess_risks(hull, truth, sigma, n_trials):
    """n times the excess risk of least squares, simulated."""
    noise = sigma * np.random.default_rng(1).standard_normal((n_trials, hull.dimension))
    fits = np.array([hull.project(truth + row).point for row in noise])
    return ((fits - truth) ** 2).sum(axis=1) - hull.project(truth).distance ** 2


@pytest.mark.parametrize("name", DESIGNS)
@pytest.mark.parametrize("lasso", [None, 1.0])
@pytest.mark.parametrize("sigma", [0.02, 0.4, 8])
def test_every_guarantee_covers_wherever_the_truth_is(name, lasso, sigma):
    design = DESIGNS[name]
    hull = Hull(design.T, symmetric=lasso is not None)
    result = risk_guarantee(design, sigma, lasso=lasso, confidence=0.9, n_draws=600, rng=0)
    least = len(design) * min(result.paper, result.sharp, result.measured)
    vertex, middle = design[:, 0], np.zeros(len(design)) if lasso else design.mean(axis=1)
    for truth in (middle, vertex, (vertex + design[:, 1]) / 2, vertex * (1 + sigma)):
        assert np.mean(excess_risks(hull, truth, sigma, 500) <= least) > 0.86


def test_measured_guarantee_is_tight_when_the_set_looks_flat():
    result = risk_guarantee(np.eye(10), 1e-4, rng=0, n_draws=300)
    assert 1 < result.measured / (1e-8 * stats.chi2.ppf(0.95, 9) / 10) < 1.005
    assert result.measured < result.sharp < result.paper


@pytest.mark.parametrize("symmetric", [False, True])
def test_each_route_bounds_the_offset_width_at_every_centre(symmetric):
    hull = Hull(3 * np.eye(10), symmetric=symmetric)
    routes = excess_bound(hull, 1, 0.9, n_draws=1000, rng=0).routes
    noise = np.random.default_rng(1).standard_normal((1500, 10))
    for size in (1, 2, 4, 10):
        centre = hull.points[:size].mean(axis=0)
        offsets = [row @ row - hull.project(centre + row).distance ** 2 for row in noise]
        assert np.quantile(offsets, 0.9) < min(routes.values())


@pytest.mark.parametrize("n_points", [6, 66])
def test_draws_bound_the_offset_width_of_the_differences(n_points):
    points = np.random.default_rng(2).standard_normal((n_points, 4))
    halves = Hull([(a - b) / 2 for a, b in itertools.permutations(points, 2)])
    noise = 3 * np.random.default_rng(3).standard_normal((40, 4))
    exact = np.array([row @ row - halves.project(row).distance ** 2 for row in noise])
    bounds = OffsetWidths(Hull(points), 1).upper_bounds(noise)
    assert (bounds >= exact - 1e-9).all()
    assert bounds.mean() < exact.mean() * (1 + 1e-9 if n_points == 6 else 1.2)


def test_rescaled_offset_width_is_one_lipschitz():
    # A segment from the centre attains both branches of the scale.
    g = np.linspace(0, 9, 200)
    offset = np.where(g < 2, g**2, 4 * g - 4)
    np.testing.assert_allclose(_Scale(2.0).forward(offset), g)
    np.testing.assert_allclose([_Scale(2.0).back(value) for value in g], offset)


@pytest.mark.parametrize(("n_draws", "z"), [(1, 1.0), (30, 1.0), (30, 4.0), (500, 1.6)])
def test_quantile_bound_fails_as_often_as_allowed_in_the_worst_case(n_draws, z):
    draws = np.random.default_rng(0).standard_normal((600, n_draws))
    assert 0.03 < np.mean([_quantile_bound(row, z, 0.1) < z for row in draws]) < 0.135


def test_the_papers_bounds_at_a_known_point():
    design, x = 10 * np.eye(100), math.log(20)
    lasso = risk_guarantee(design, 1, lasso=0.01, n_draws=10)
    assert lasso.paper == pytest.approx(2 * 62 * 0.001 * math.sqrt(math.log(2000 * math.e)) + 4 * x / 100)
    assert risk_guarantee(design, 1, n_draws=10).paper == pytest.approx(
        2 * 15.5 * 0.1 * math.sqrt(1 + math.log(20)) + x / 25
    )


def test_units_change_nothing():
    design = DESIGNS["correlated"]
    base = risk_guarantee(design, 0.5, lasso=2, n_draws=100, rng=0)
    columns = risk_guarantee(design * 1e6, 0.5, lasso=2e-6, n_draws=100, rng=0)
    response = risk_guarantee(design, 0.5e-8, lasso=2e-8, n_draws=100, rng=0, n_jobs=2)
    for name in ("paper", "sharp", "measured"):
        assert [getattr(columns, name), getattr(response, name) * 1e16] == pytest.approx([getattr(base, name)] * 2)
    assert "columns divided by" in columns.notes[0]


def test_a_failed_hypothesis_gives_no_number():
    result = risk_guarantee([[1.0], [2.0]], 1)
    assert (result.paper, result.measured) == (None, 0)
    assert "M >= 2" in result.sources["paper"]
    values = {"X": Points(3, 4, radius=2.1, rank=3), "M": 3, "n": 4, "d": 3, "R": 1, "sigma": 1, "x": 3}
    with pytest.raises(HypothesisFails, match="radius"):
        upper_bound("bellec.thm7.repaired", values, 0.05)
    with pytest.raises(ValueError, match="not recorded as a valid"):
        upper_bound("bellec.thm7", values, 0.05)


@pytest.mark.parametrize(
    "arguments", [{"sigma": 0}, {"lasso": -1}, {"confidence": 95}, {"design": [1, 2]}, {"design": [[1, math.nan]]}]
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        risk_guarantee(**{"design": np.eye(2), "sigma": 1, **arguments})
