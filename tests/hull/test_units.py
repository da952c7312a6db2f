"""Columns in very different units, and large offsets, against exact rational arithmetic."""

import math
import pickle

import joblib
import numpy as np
import pytest
from scipy import sparse

from numerics import (
    ConstrainedLasso,
    ConvexAggregation,
    Hull,
    TwoStageAggregation,
    critical_radius,
    gaussian_width,
    r_n,
)
from numerics.hull import support

CHANGES = [
    *((kind, power) for kind in ("long", "short", "two long", "timestamp", "repeated") for power in (7, 13, 18, 30)),
    *(("offset", power) for power in (6, 8, 10, 12)),
]


def changed_points(rng, kind, power, count, dimension):
    points, size = rng.standard_normal((count, dimension)), 10.0**power
    if kind == "offset":
        return points + size
    points[0] = {"short": points[0] / size, "timestamp": size * (1 + 1e-4 * points[0])}.get(kind, points[0] * size)
    points[1] = {"two long": points[1] * size ** rng.random(), "repeated": points[0]}.get(kind, points[1])
    return rng.permutation(points)


@pytest.mark.parametrize(("kind", "power"), CHANGES)
def test_support(oracle, kind, power):
    for seed in range(6):
        rng, symmetric = np.random.default_rng([power, seed]), seed % 2 == 0
        points = changed_points(rng, kind, power, rng.integers(2, 5 if symmetric else 7), rng.integers(2, 5))
        listed, direction = np.vstack([points, -points]) if symmetric else points, rng.standard_normal(points.shape[1])
        radii = 1.001 * math.sqrt(oracle.minimum(listed, 0.0)) + np.array([0.03, 1, 5, 10 ** (power / 2)])
        expected, hull = oracle.support(listed, oracle.scores(listed, direction), radii), Hull(points, symmetric)
        np.testing.assert_allclose(hull.support(direction, radii), expected, rtol=1e-6)
        np.testing.assert_allclose([hull.support(direction, radius) for radius in radii], expected, rtol=1e-6)


@pytest.mark.parametrize(("kind", "power"), CHANGES)
def test_fit_and_path(oracle, kind, power):
    for seed in range(4):
        rng, intercept = np.random.default_rng([power, seed]), seed % 2 == 0
        X = changed_points(rng, kind, power, rng.integers(2, 5), rng.integers(3, 9)).T
        centred = X - X.mean(axis=0)
        y = 0.1 * rng.standard_normal(len(X)) + centred / np.abs(centred).max(axis=0) @ rng.standard_normal(X.shape[1])
        y += 10.0**power * (kind == "offset" and seed > 1)
        path = ConstrainedLasso(fit_intercept=intercept).path(X, y)
        assert (np.diff(path.radii) > 0).all()
        for radius in (None, 0.3, 3.0, 10.0**power):
            model = ConvexAggregation() if radius is None else ConstrainedLasso(radius, intercept)
            least, misfit = oracle.regression(X, y, radius, intercept and radius is not None)
            fits = [model.fit(X, y).coef_, model.fit(sparse.csr_array(X), y).coef_]
            for coef in fits if radius is None else [*fits, path.at(radius)[0]]:
                rounding = 1e-14 * np.linalg.norm(np.abs(X) @ np.abs(coef))
                assert misfit(coef) <= least * (1 + 1e-7) + 1e-7 * y.std() + rounding


@pytest.mark.parametrize(("kind", "power"), [("long", 13), ("timestamp", 18), ("two long", 18), ("offset", 10)])
@pytest.mark.parametrize("symmetric", [False, True])
def test_width_is_the_mean_of_exact_supports(oracle, kind, power, symmetric):
    rng = np.random.default_rng(power)
    points = changed_points(rng, kind, power, 3, 4)
    listed = np.vstack([points, -points]) if symmetric else points
    centre = np.zeros(4) if symmetric else points[np.abs(points).max(axis=1).argmin()]
    directions, seen = rng.standard_normal((150, 4)), listed - centre
    draws = [oracle.support(seen, oracle.scores(seen, g), [0.7])[0] for g in directions]
    width = gaussian_width(Hull(points, symmetric), 0.7, centre=centre, n_draws=2000, rng=0)
    assert width.estimate == pytest.approx(np.mean(draws), abs=4 * np.std(draws) / math.sqrt(len(draws)))


def test_a_long_axis_hides_no_other():
    hull = Hull(np.diag([3e13, 10, 10]), symmetric=True)
    assert hull.support([1, 1, 1], 1) == pytest.approx(math.sqrt(3), rel=1e-12)
    assert gaussian_width(hull, 1, rng=0).estimate == pytest.approx(math.sqrt(8 / math.pi), rel=0.01)


@pytest.mark.parametrize("count", [40, 400])
def test_a_timestamp_among_many_columns_stays_in_compiled_arithmetic(monkeypatch, count):
    monkeypatch.delattr(support, "long_zero")
    rng = np.random.default_rng(0)
    points, directions = rng.standard_normal((count, 25)), rng.standard_normal((10, 25))
    # Past 1e10 the long point is a whole line, to ten digits.
    near, far = (Hull(points * np.append(size, np.ones(count - 1))[:, None], True) for size in (1e10, 1.7e18))
    np.testing.assert_allclose(far.support(directions, [1, 3]), near.support(directions, [1, 3]), rtol=1e-8)


def test_a_fixed_point_far_below_the_longest_column():
    near, far = (r_n(np.diag([size**2, *np.ones(29)]), 1, 9, 1, n_draws=500, rng=0) for size in (1e4, 1e15))
    assert far.estimate == pytest.approx(near.estimate, rel=0.03)
    assert far.estimate > 1


@pytest.mark.parametrize("symmetric", [False, True])
def test_a_gram_matrix_destroyed_by_rounding_is_refused(symmetric):
    noise = np.random.default_rng(0).standard_normal((50, 8))
    for offset in (1e2, 1e4, 1e6, 1e7, 1e8, 1e10):
        Z = noise + offset
        hull, radius = pickle.loads(pickle.dumps(Hull.from_gram(Z.T @ Z, symmetric))), 3 if symmetric else np.inf
        if offset <= 1e6:
            expected = gaussian_width(Hull(Z.T, symmetric), radius, rng=0).estimate
            assert gaussian_width(hull, radius, rng=0).estimate == pytest.approx(expected, rel=0.03)
        else:
            with pytest.raises(ValueError, match="singular to within its rounding"):
                gaussian_width(hull, radius, rng=0)
    if symmetric:
        for call in (lambda: hull.support_from_scores(np.ones(8), 3), lambda: critical_radius(hull, 1, rng=0)):
            with pytest.raises(ValueError, match="singular to within its rounding"):
                call()


def test_a_singular_gram_matrix_with_a_long_column_is_accepted():
    Z = np.random.default_rng(0).standard_normal((5, 12)) * np.append(np.ones(11), 1e13)
    expected = gaussian_width(Hull(Z.T, True), 1.5, rng=0).estimate
    assert gaussian_width(Hull.from_gram(Z.T @ Z, True), 1.5, rng=0).estimate == pytest.approx(expected, rel=0.03)


def test_the_papers_procedure_asks_for_its_radius():
    with pytest.raises(ValueError, match="needs r_u"):
        TwoStageAggregation.paper()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_backend_that_cannot_stream_gives_the_same_width():
    hull = Hull(np.eye(3), symmetric=True)
    expected = gaussian_width(hull, 0.8, n_draws=10_000, rng=0)
    with joblib.parallel_config(backend="multiprocessing"):
        assert gaussian_width(hull, 0.8, n_draws=10_000, rng=0, n_jobs=2) == expected
