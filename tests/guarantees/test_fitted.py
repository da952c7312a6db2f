"""The guarantee for a fit with an intercept, an unknown σ and a radius chosen from the data."""

import numpy as np
import pytest
from scipy.stats import chi2

from checks import risk_guarantee
from checks.guarantee.noise import sigma_bound
from numerics import ConstrainedLasso, ConvexAggregation, Hull
from numerics.estimators.least_squares import Solution

RANDOM = np.random.default_rng(0)
DESIGNS = {
    "tall": RANDOM.standard_normal((30, 3)) + 5,
    "square": RANDOM.standard_normal((16, 12)),
    "wide": RANDOM.standard_normal((15, 40)),
}
RADII = [0.3, 2.0]


def truths(X):
    """True means at the centre, at a vertex and on a face of the larger ball, past a face, and far outside its span."""
    return {
        "centre": np.zeros(len(X)),
        "vertex": 2 * X[:, 0] + 7,
        "face": X[:, 0] - X[:, 1],
        "outside": 1.5 * (X[:, 0] - X[:, 1]),
        "elsewhere": 3 * np.cos(np.arange(len(X)) ** 2),
    }


def excess_risk(X, truth, fit):
    centred = Hull(fit.radius * (X - X.mean(axis=0)).T, symmetric=True)
    best = centred.project(truth - truth.mean()).distance ** 2 / len(X)
    return np.mean((X @ fit.coef + fit.intercept - truth) ** 2) - best


@pytest.mark.parametrize("name", DESIGNS)
def test_the_guarantee_covers_the_worst_choice_of_radius(name):
    X, rng, failures = DESIGNS[name], np.random.default_rng(1), []
    for truth in truths(X).values():
        for _ in range(5):
            y = truth + 0.7 * rng.standard_normal(len(X))
            result = risk_guarantee(X, response=y, lasso=RADII, intercept=True, confidence=0.6, n_draws=60, rng=rng)
            failures.append(any(excess_risk(X, truth, fit) > fit.measured for fit in result.fits))
            assert result.measured == max(fit.measured for fit in result.fits)
    assert np.mean(failures) <= 0.4


@pytest.mark.parametrize("name", DESIGNS)
@pytest.mark.parametrize("centred", [False, True])
def test_sigma_is_covered_for_every_true_mean(name, centred):
    X, rng = DESIGNS[name], np.random.default_rng(2)
    X, coverage = X - centred * X.mean(axis=0), {}
    for place, truth in truths(X).items():
        responses = truth + 0.7 * rng.standard_normal((300 if place == "centre" else 30, len(X)))
        bounds = [sigma_bound(X.T, y - centred * y.mean(), centred, 0.3)[0] for y in responses]
        coverage[place] = np.mean(np.array(bounds) >= 0.7)
    assert 0.64 < coverage.pop("centre") < 0.9
    assert min(coverage.values()) > 0.5


def test_coverage_is_near_its_level_where_the_guarantee_is_sharp():
    rng = np.random.default_rng(7)
    X = rng.standard_normal((400, 2))
    truth, failures = X[:, 0] + 3, []
    for y in truth + rng.standard_normal((300, 400)):
        result = risk_guarantee(X, response=y, lasso=100, intercept=True, confidence=0.7, rng=0)
        failures.append(excess_risk(X, truth, result.fit) > result.measured)
    assert 0.1 < np.mean(failures) < 0.3


def test_an_inexact_fit_is_paid_for(monkeypatch):
    X = DESIGNS["tall"]
    monkeypatch.setattr("checks.guarantee.risk.constrained_lasso", lambda *_: Solution(np.array([0.5, 0, 0]), 0.0))
    result = risk_guarantee(X, 0.01, response=X[:, 0] + 1, lasso=2, intercept=True)
    assert result.measured > excess_risk(X, X[:, 0] + 1, result.fit) > 0.1


def test_a_strong_sparse_signal_inflates_sigma_less_than_its_own_size():
    rng = np.random.default_rng(3)
    X = rng.standard_normal((300, 600))
    y = 10 * X[:, 0] + rng.standard_normal(300)
    assert 1 < sigma_bound(X.T, y, False, 0.025)[0] < 0.5 * y.std()


def test_the_intercept_and_the_grid_are_paid_for_exactly_in_a_flat_set():
    X = DESIGNS["tall"]
    result = risk_guarantee(X, 2, lasso=[1e3, 1e4, 1e5], intercept=True)
    assert 1 < result.measured / (4 * chi2.isf(0.05 / 3, 4) / 30) < 1.005
    assert result.measured < result.sharp < result.paper


@pytest.mark.parametrize("name", DESIGNS)
@pytest.mark.parametrize("intercept", [False, True])
def test_the_fits_are_those_of_the_estimators(name, intercept):
    X = DESIGNS[name]
    y = X[:, 0] - X[:, 1] + 0.1 * np.random.default_rng(4).standard_normal(len(X))
    result = risk_guarantee(X, response=y, lasso=[2, 0, 0.3], intercept=intercept, n_draws=20)
    assert result.fit.radius == 2
    for fit in result.fits:
        model = ConstrainedLasso(fit.radius, fit_intercept=intercept).fit(X, y)
        np.testing.assert_allclose([*fit.coef, fit.intercept], [*model.coef_, model.intercept_], atol=1e-9)
    np.testing.assert_allclose(risk_guarantee(X, response=y, n_draws=20).fit.coef, ConvexAggregation().fit(X, y).coef_)


@pytest.mark.parametrize("name", DESIGNS)
def test_shifts_and_units_change_nothing(name):
    X = np.round(DESIGNS[name] * 1024) / 1024
    y = X[:, 0] + np.round(np.random.default_rng(5).standard_normal(len(X)) * 1024) / 1024
    options = {"intercept": True, "n_draws": 50, "rng": 0}
    base = risk_guarantee(X, response=y, lasso=0.5, **options)
    moved = risk_guarantee((X + 2**33) * 2.0**40, response=(y - 2**35) * 2.0**-20, lasso=2.0**-61, **options)
    assert (moved.sigma * 2**20, moved.measured * 2**40) == pytest.approx((base.sigma, base.measured))


def test_a_column_in_huge_units_does_not_spoil_the_guarantee():
    X = DESIGNS["tall"]
    y = X[:, 1] + np.random.default_rng(6).standard_normal(len(X))
    plain, huge = (risk_guarantee(X * [unit, 1, 1], response=y, lasso=50, intercept=True) for unit in (1, 1e16))
    assert (huge.sigma, huge.measured) == pytest.approx((plain.sigma, plain.measured), rel=1e-3)


def test_a_response_without_noise():
    X = DESIGNS["tall"]
    assert risk_guarantee(X, response=X @ [1, 2, 3], lasso=10).measured < 1e-10
    with pytest.raises(ValueError, match="constant"):
        risk_guarantee(X, response=np.full(30, 0.1), intercept=True)
