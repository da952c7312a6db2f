import json
import math
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import brentq

from numerics import Hull
from numerics.hull import ball, support

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases" / "hulls.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
@pytest.mark.parametrize("unit", [1.0, 2.0**-400, 2.0**400])
def test_degenerate_hulls_in_any_units_order_and_multiplicity(case, unit):
    points = np.array(case["points"])
    expected = -math.inf if case["support"] is None else case["support"]
    for arranged in (points, np.random.default_rng(0).permutation(np.vstack([points, points[::2]]))):
        hull = Hull(arranged * unit)
        support = hull.support(case["direction"], case["radius"] * unit) / unit
        assert support == pytest.approx(expected, rel=0, abs=case["support_tolerance"])
        distance = hull.project(np.array(case["target"]) * unit).distance / unit
        assert distance == pytest.approx(case["distance"], rel=0, abs=case["distance_tolerance"])


@pytest.mark.parametrize("seed", range(12))
def test_support_agrees_with_exact_arithmetic(make_points, oracle, seed):
    rng = np.random.default_rng(seed)
    symmetric = seed % 3 == 0
    points = make_points(rng, rng.integers(1, 4 if symmetric else 8), rng.integers(1, 5))
    centre = [np.zeros(points.shape[1]), points[0]][seed % 4 == 3]
    seen = (np.vstack([points, -points]) if symmetric else points) - centre
    least, longest = math.sqrt(oracle.minimum(seen, 0.0)), np.linalg.norm(seen, axis=1).max()
    radii = least + longest * np.array([0.3, 1e-7, 2.0, 1e-3, 0.05])
    hull = Hull(points, symmetric)

    direction = rng.integers(-1, 2, points.shape[1]) if seed % 2 else rng.standard_normal(points.shape[1])
    expected = oracle.support(seen, seen @ direction, radii)
    tolerance = 1e-9 * np.abs(seen @ direction).max()
    np.testing.assert_allclose(hull.support(direction, radii, centre), expected, rtol=0, atol=tolerance)

    scores = rng.integers(-2, 3, len(points)).astype(float)  # full of ties, and not linear in the points
    expected = oracle.support(seen, np.append(scores, -scores) if symmetric else scores, radii)
    one_by_one = [hull.support_from_scores(scores, radius, centre) for radius in radii]
    np.testing.assert_allclose(one_by_one, expected, rtol=0, atol=2e-9)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("largest_gram", [0, 6000])
def test_screening_changes_nothing(make_points, symmetric, largest_gram, monkeypatch):
    rng = np.random.default_rng(1)
    points, directions = make_points(rng, 300, 12), rng.standard_normal((8, 12))
    least, longest = Hull(points, symmetric).project(np.zeros(12)).distance, np.linalg.norm(points, axis=1).max()
    radii = least + (longest - least) * np.geomspace(0.05, 1, 30)
    monkeypatch.setattr(ball, "_LARGEST_GRAM", largest_gram)
    screened = Hull(points, symmetric).support(directions, radii)
    monkeypatch.setattr(ball, "_UNSCREENED", 300)
    whole = Hull(points, symmetric).support(directions, radii)
    np.testing.assert_allclose(screened, whole, rtol=0, atol=1e-9 * np.abs(directions @ points.T).max())


def test_long_paths_meet_the_projection():
    rng = np.random.default_rng(2)
    hull = Hull(rng.standard_normal((500, 60)) + 0.3 * rng.standard_normal(60), symmetric=True)
    for direction in rng.standard_normal((3, 60)):
        nearest = np.array([hull.project(tau * direction).point for tau in np.geomspace(0.01, 30, 12)])
        curve = hull.support(direction, np.linalg.norm(nearest, axis=1))
        np.testing.assert_allclose(curve, nearest @ direction, rtol=1e-9)


def test_cross_polytope_has_a_closed_form():
    direction = np.random.default_rng(3).standard_normal(700)

    def shrunk(threshold):
        excess = np.maximum(np.abs(direction) - threshold, 0)
        return excess / excess.sum()

    threshold = brentq(lambda t: np.linalg.norm(shrunk(t)) - 0.1, 0, 2.5, xtol=1e-14)
    hull = Hull(np.eye(700), symmetric=True)
    assert hull.support(direction, 0.1) == pytest.approx(shrunk(threshold) @ np.abs(direction), rel=1e-11)
    assert hull.support(np.sign(direction), [0.01, 0.1]) == pytest.approx([0.01 * math.sqrt(700), 1], rel=1e-11)


def test_equal_means():
    hull = Hull(np.diag([1, math.sqrt(2), 2]))
    assert hull.support([1, 1 / math.sqrt(2), 0.5], 0.8) == pytest.approx(1, rel=1e-12)


def test_shapes_and_extreme_radii():
    hull = Hull([[3, 4], [3, -4]])
    assert isinstance(hull.support([0, 1], 5), float)
    assert hull.support(np.empty((0, 2)), [4, 5]).shape == (0, 2)
    assert hull.support(np.eye(2), []).shape == (2, 0)
    expected = [[3, -math.inf, 3, -math.inf, 3], [4, -math.inf, 0, -math.inf, math.sqrt(7)]]
    np.testing.assert_allclose(hull.support(np.eye(2), [math.inf, 0, 3, 2.999, 4]), expected, atol=1e-9)


def test_scores_outside_the_range_count_at_radius_zero():
    hull = Hull.from_gram([[1, 1], [1, 1]], symmetric=True)
    assert hull.dimension == 1
    np.testing.assert_allclose(hull.support_from_scores([3, 1], [0, 0.5, 1]), [1, 2, 3])


def test_symmetric_hull_around_changing_centres():
    hull = Hull(np.eye(2), symmetric=True)
    assert hull.support([-1, 0], 0.5, centre=[1, 0]) == pytest.approx(0.5)
    assert hull.support([-1, 0], 0.5, centre=[-1, 0]) == pytest.approx(0, abs=1e-15)
    assert hull.support([-1, 0], 0.5, centre=[2, 0]) == -math.inf
    assert hull.support_from_scores([-1, 0], 0.5, centre=[1, 0]) == pytest.approx(-0.5)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_published_frontiers(shared_data, number):
    table = np.array((shared_data / f"port{number}.txt").read_text().split(), dtype=float)
    count = int(table[0])
    means, deviations = table[1 : 1 + 2 * count].reshape(-1, 2).T
    first, second, correlation = table[1 + 2 * count :].reshape(-1, 3).T
    covariance = np.zeros((count, count))
    covariance[first.astype(int) - 1, second.astype(int) - 1] = correlation
    covariance = (covariance + np.triu(covariance, 1).T) * np.outer(deviations, deviations)
    published, variances = np.loadtxt(shared_data / f"portef{number}.txt").T
    # Each row, printed to ten decimals, must lie between our frontier at the two ends of its rounding interval.
    hull = Hull.from_gram(covariance)
    below, above = (hull.support_from_scores(means, np.sqrt(variances + shift)) for shift in (-1e-9, 1e-9))
    assert (below - 1e-9 <= published).all()
    assert (published <= above + 1e-9).all()
    assert np.median(above - below) < 1e-7


def test_near_duplicates_stay_in_compiled_arithmetic(monkeypatch):
    monkeypatch.delattr(support, "long_zero")
    rng = np.random.default_rng(4)
    base, directions = rng.standard_normal((60, 8)), rng.standard_normal((40, 8))
    points = np.vstack([base, *(base + 10.0**-digits * rng.standard_normal(base.shape) for digits in (8, 13))])
    radii = np.geomspace(0.3, 4, 10)
    np.testing.assert_allclose(
        Hull(points).support(directions, radii), Hull(base).support(directions, radii), rtol=1e-6
    )


def test_tangent_ball_on_points_of_every_size():
    hull = Hull(next(case["points"] for case in CASES if case["id"] == "norms_1e-8_to_1e8"))
    nearest, directions = hull.project(np.zeros(4)), np.random.default_rng(0).standard_normal((20, 4))
    values = hull.support(directions, nearest.distance)
    np.testing.assert_allclose(values, directions @ nearest.point, rtol=0, atol=1e-6 * nearest.distance)


def test_small_balls_keep_their_digits(oracle):
    rng = np.random.default_rng(5)
    points = rng.standard_normal((3, 3)) * [1, 1e-6, 1e6]
    listed = np.vstack([points, -points])
    for direction in rng.standard_normal((10, 3)):
        expected = oracle.support(listed, listed @ direction, [10.0])
        assert Hull(listed).support(direction, [10.0]) == pytest.approx(expected, rel=2e-8)


def test_centre_on_the_edge_of_a_thin_hull():
    points = 1 / (1.0 + np.arange(24)[:, None] + np.arange(5))
    scores = [-2, 2, 2, -1, -2, 0, -2, 1, -1, -1, 0, 0, 1, -2, 0, 1, -2, -2, -2, -2, -2, 1, 2, -2]
    # The centre is an edge's midpoint, rounded.
    value = Hull(points, symmetric=True).support_from_scores(scores, 0.0, (points[0] + points[-1]) / 2)
    assert value == pytest.approx(-2, abs=1e-6)


def test_ball_inside_the_hull_needs_only_doubles(monkeypatch):
    # Once the path is inside the hull every point ties, and a careless choice among them makes thin simplices.
    monkeypatch.delattr(support, "WIDE_ZERO")
    rng = np.random.default_rng(0)
    hull, directions = Hull(rng.standard_normal((200, 14))), rng.standard_normal((100, 14))
    np.testing.assert_allclose(hull.support(directions, 0.1), 0.1 * np.linalg.norm(directions, axis=1), rtol=1e-9)


@pytest.mark.parametrize("form", ["symmetric", "one-sided", "both signs listed"])
def test_the_shortcut_agrees_with_the_path(monkeypatch, form):
    rng = np.random.default_rng(6)
    points = rng.standard_normal((450, 400)) * rng.uniform(0.7, 1.3, (450, 1)) / 20
    points = rng.permutation(np.vstack([points, -points])) if form == "both signs listed" else points
    hull, directions = Hull(points, form == "symmetric"), rng.standard_normal((10, 400))
    by_path = hull.support_from_scores(directions @ points.T, [0.08, 0.5])[:, 0]
    monkeypatch.delattr(ball, "fill_support")
    np.testing.assert_allclose(hull.support(directions, 0.08), by_path, rtol=1e-9)


def test_rows_that_the_shortcut_cannot_solve_take_the_path():
    hull, directions = Hull(np.eye(400), symmetric=True), np.random.default_rng(7).standard_normal((9, 400))
    directions[0], directions[1], directions[2, 3:] = 0, 1, 0
    np.testing.assert_allclose(hull.support(directions, 0.08), [hull.support(g, 0.08) for g in directions], rtol=1e-9)
