import itertools
import math

import numpy as np
import pytest
from scipy import stats

from checks import risk_guarantee
from checks.guarantee.claims import HypothesisFails, Points, upper_bound
from checks.guarantee.measured import Offsets, dual_estimate
from numerics import Hull
from numerics.montecarlo.plan import Plan
from numerics.widths.excess import OffsetWidths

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


def routes(hull, failure, intercept=False, n_draws=1000, rng=0):
    return Offsets(OffsetWidths(hull), 1.0, intercept, failure, Plan(n_draws=n_draws, rng=rng)).routes()


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("size", [0.1, 1, 3])
def test_each_route_bounds_the_offset_width_at_every_centre(symmetric, intercept, size):
    hull = Hull(size * np.eye(10), symmetric=symmetric)
    found = routes(hull, 0.1, intercept)
    assert "Wills" in found
    noise = np.random.default_rng(1).standard_normal((1000, 11))
    for count in (1, 2, 4, 10):
        centre = hull.points[:count].mean(axis=0)
        offsets = [row @ row - hull.project(centre + row).distance ** 2 for row in noise[:, :10]]
        assert np.quantile(offsets + intercept * noise[:, 10] ** 2, 0.9) < min(found.values())


@pytest.mark.parametrize("length", [0.01, 0.5, 1.5])
@pytest.mark.parametrize("failure", [0.7, 0.05, 1e-8])
@pytest.mark.parametrize("n_draws", [1, 2000])
def test_each_route_is_above_the_exact_quantile_on_a_segment(length, failure, n_draws):
    def reach(t, room):
        """The g at which the offset of the segment from 0 to `room` is t."""
        return np.where(t < room**2, math.sqrt(t), (t + room**2) / (2 * room))

    rooms = np.linspace(1e-9, length - 1e-9, 101)
    for bound in routes(Hull([[0.0], [length]]), failure, n_draws=n_draws).values():
        assert (stats.norm.sf(reach(bound, rooms)) + stats.norm.sf(reach(bound, length - rooms))).max() <= failure


@pytest.mark.parametrize("n_points", [6, 66])
@pytest.mark.parametrize("curvature", [1, 0.4])
def test_draws_bound_the_offset_width_of_the_differences(n_points, curvature):
    points = np.random.default_rng(2).standard_normal((n_points, 4))
    halves = Hull([1.5 * (a - b) / 2 for a, b in itertools.permutations(points, 2)])
    noise = 4 * np.random.default_rng(3).standard_normal((40, 4))
    exact = curvature * np.array([row @ row - halves.project(row).distance ** 2 for row in noise / curvature])
    bounds = OffsetWidths(Hull(points)).upper_bounds(noise, 1.5, curvature)[0]
    assert (bounds >= exact - 1e-9).all()
    assert bounds.mean() < exact.mean() * (1 + 1e-9 if n_points == 6 else 1.2)


@pytest.mark.parametrize("share", [0.05, 1])
def test_the_dual_estimate_fails_no_more_often_than_allowed(share):
    # For a standard normal exponent, -log E exp(-exponent) is -1/2.
    draws = np.random.default_rng(0).standard_normal((400, 50))
    estimates = np.array([dual_estimate(row, share, math.log(5) / 50) for row in draws])
    assert np.mean(estimates < -0.5) < 0.2
    assert np.median(estimates) < 0.1


def test_a_wide_design_is_within_twice_its_simulated_risk():
    design = np.random.default_rng(0).standard_normal((120, 800))
    risks = excess_risks(Hull(design.T, symmetric=True), design[:, :3].mean(axis=1), 1, 400) / 120
    assert 1 < risk_guarantee(design, 1, lasso=1, rng=0).measured / np.quantile(risks, 0.95) < 2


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
    values = {"X": Points(radius=2.1, rank=3), "g": None, "M": 3, "n": 4, "R": 1, "sigma": 1, "x": 3}
    with pytest.raises(HypothesisFails, match="largest_norm"):
        upper_bound("bellec.thm7.repaired", values, 0.05)
    with pytest.raises(ValueError, match="not recorded as a valid"):
        upper_bound("bellec.thm7", values, 0.05)


@pytest.mark.parametrize(
    "arguments",
    [
        {"sigma": 0},
        {"lasso": -1},
        {"confidence": 95},
        {"design": [1, 2]},
        {"sigma": None},
        {"lasso": [1, -1]},
        {"response": [1, 2, 3]},
        {"response": [1, 0]},
        {"intercept": "yes"},
        {"design": [[1, math.nan]]},
    ],
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        risk_guarantee(**{"design": np.eye(2), "sigma": 1, **arguments})
