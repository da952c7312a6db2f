"""The estimators that use the solver, against cvxpy, known faults of other tools, and a published fit."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, lars_path

from numerics import ConstrainedLasso, ConvexAggregation, NearMinimiserHull, QAggregation

SHAPES = [(40, 6), (15, 40), (300, 12)]
P = np.array([[3.0, 1, 0], [1, 2, 1], [0, 1, 4]]), np.array([4.0, 1, -1])


def data(n, m, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, m)) + rng.normal(size=(n, 1))
    return X, X[:, :3] @ [0.5, 0.3, 0.2] + rng.normal(size=n), rng.uniform(0.2, 3, n)


@pytest.fixture
def cp():
    return pytest.importorskip("cvxpy")


def minimum_on_simplex(cp, objective, m):
    theta = cp.Variable(m, nonneg=True)
    return cp.Problem(cp.Minimize(objective(theta)), [cp.sum(theta) == 1]).solve(cp.CLARABEL)


@pytest.mark.parametrize("shape", SHAPES)
def test_convex_aggregation_agrees_with_cvxpy(cp, shape):
    X, y, w = data(*shape)
    fit = ConvexAggregation().fit(X, y, sample_weight=w)
    least = minimum_on_simplex(cp, lambda theta: w @ cp.square(X @ theta - y) / w.sum(), X.shape[1])
    assert np.average((fit.predict(X) - y) ** 2, weights=w) == pytest.approx(least, rel=1e-6)
    assert 0 <= fit.dual_gap_ < 1e-10


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("radius", [0.3, 2.0, 50.0])
def test_lasso_agrees_with_cvxpy(cp, shape, radius):
    X, y, w = data(*shape)
    fit = ConstrainedLasso(radius).fit(X + 5, y - 3, sample_weight=w)
    beta, intercept = cp.Variable(X.shape[1]), cp.Variable()
    problem = cp.Problem(cp.Minimize(w @ cp.square(X @ beta + intercept - y) / w.sum()), [cp.norm1(beta) <= radius])
    error = np.average((fit.predict(X + 5) - y + 3) ** 2, weights=w)
    assert error == pytest.approx(problem.solve(cp.CLARABEL), rel=1e-6, abs=1e-9)
    assert np.abs(fit.coef_).sum() <= radius
    assert 0 <= fit.dual_gap_ < 1e-9


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("nu", [0.0, 0.5, 0.9])
def test_q_aggregation_agrees_with_cvxpy(cp, shape, nu):
    X, y, _ = data(*shape)
    n, m = shape
    prior = np.arange(1, m + 1) / np.arange(1, m + 1).sum()
    linear = nu * ((X - y[:, None]) ** 2).mean(axis=0) - 2.0 / n * np.log(prior)
    theta = QAggregation(nu, temperature=2.0, prior=prior).fit(X, y).coef_
    least = minimum_on_simplex(cp, lambda t: (1 - nu) * cp.sum_squares(X @ t - y) / n + linear @ t, m)
    assert (1 - nu) * np.mean((X @ theta - y) ** 2) + linear @ theta == pytest.approx(least, rel=1e-6)


def test_q_aggregation_never_uses_a_column_of_zero_prior():
    X, y, _ = data(40, 4)
    coef = QAggregation(prior=[0, 1, 1, 1]).fit(X, y).coef_
    np.testing.assert_allclose(coef, [0, *QAggregation().fit(X[:, 1:], y).coef_], atol=1e-12)


def test_near_minimiser_hull_follows_its_definition(cp):
    X, y, _ = data(400, 8)
    X[:, :5] = X[:, :5] / 10 + y[:, None] / 2
    fit = NearMinimiserHull(slack=2.0, scale=1.0, shuffle=False).fit(X, y)
    risks = ((X[:200] - y[:200, None]) ** 2).mean(axis=0)
    distances = np.sqrt(((X[:200] - X[:200, [risks.argmin()]]) ** 2).mean(axis=0))
    level = np.sqrt(np.log(8 / 0.05) / 200)
    kept = np.flatnonzero(risks <= risks.min() + 2 * np.maximum(level * distances, level**2))
    assert 1 < len(kept) < 8
    assert list(fit.screened_) == list(kept)
    least = minimum_on_simplex(cp, lambda t: cp.sum_squares(X[200:, kept] @ t - y[200:]), len(kept))
    assert np.sum((fit.predict(X[200:]) - y[200:]) ** 2) == pytest.approx(least, rel=1e-6)


@pytest.mark.parametrize(
    ("radius", "X", "y", "expected"),
    [
        (3, np.eye(3), [2, 2, 2], [1, 1, 1]),
        (4.5e-8, np.eye(3), [3e-8, 2e-8, 1e-8], [2.5e-8, 1.5e-8, 0.5e-8]),
        (10, [[2, 1], [1, 3], [0, 1]], [1, 2, 2], [-1 / 30, 5 / 6]),
        (1e15, [[2, 1], [1, 3], [0, 1]], [1, 2, 2], [-1 / 30, 5 / 6]),
        (1e300, [[2, 1], [1, 3], [0, 1]], [1, 2, 2], [-1 / 30, 5 / 6]),
        (1e-300, [[2, 1], [1, 3], [0, 1]], [1, 2, 2], [0, 1e-300]),
        (1, [[1, 0], [1, 2], [0, 1]], [0, 0, 0], [0, 0]),
        (0, np.eye(3), [2, 2, 2], [0, 0, 0]),
    ],
)
def test_lasso_on_inputs_that_break_other_tools(radius, X, y, expected):
    lasso = ConstrainedLasso(radius, fit_intercept=False)
    np.testing.assert_allclose(lasso.fit(X, y).coef_, expected, rtol=1e-12)
    np.testing.assert_allclose(lasso.path(X, y).at(radius)[0], expected, rtol=1e-12)


@pytest.mark.parametrize("unit", [1e-20, 1e-4, 1, 1e6])
def test_simplex_answer_ignores_units(unit):
    assert list(ConvexAggregation().fit(unit * P[0], unit * P[1]).coef_) == [1, 0, 0]


def test_simplex_on_inputs_that_break_other_tools():
    duplicates = ConvexAggregation().fit([[1, 1, 0], [2, 2, 1], [2, 2, 3]], [0.5, 1.5, 2.5]).coef_
    assert duplicates[2] == pytest.approx(0.5, abs=1e-14)
    np.testing.assert_allclose(ConvexAggregation().fit([[1, 2], [2, 1]], [-1, -1]).coef_, 0.5, atol=1e-14)
    X, y = [[1, 1 + 1e-9, 3], [2, 2, 1], [3, 3 - 1e-9, 0]], [2, 1.5, 1.5]
    np.testing.assert_allclose(ConvexAggregation().fit(X, y).predict(X), y, atol=1e-12, rtol=0)


def test_slack_lasso_is_least_squares_and_ignores_a_constant_column():
    X, y, _ = data(50, 4)
    fit = ConstrainedLasso(1e6).fit(np.column_stack([X, np.full(50, 0.1)]), y)
    plain = LinearRegression().fit(X, y)
    np.testing.assert_allclose(fit.coef_, [*plain.coef_, 0], rtol=1e-9)
    assert fit.intercept_ == pytest.approx(plain.intercept_)


@pytest.mark.parametrize("shape", SHAPES)
def test_path_agrees_with_single_fits_and_with_lars(shape):
    X, y, w = data(*shape)
    lasso = ConstrainedLasso()
    path = lasso.path(X, y, sample_weight=w)
    assert not hasattr(lasso, "n_features_in_")
    for radius in np.linspace(0, 0.99 * path.radii[-1], 9):
        coef, intercept = path.at(radius)
        fit = ConstrainedLasso(radius).fit(X, y, sample_weight=w)
        np.testing.assert_allclose([*coef, intercept], [*fit.coef_, fit.intercept_], atol=1e-8)
    plain = ConstrainedLasso(fit_intercept=False).path(X, y)
    for coef in lars_path(X, y, method="lasso")[2].T:
        np.testing.assert_allclose(plain.at(np.abs(coef).sum())[0], coef, atol=1e-7)


def test_published_prostate_fit(shared_data):
    frame = pd.read_csv(shared_data / "prostate_1996.csv")
    y, X = frame.pop("lpsa"), frame
    coef = ConstrainedLasso(0.9219925).fit(X / X.std(), y).coef_ / X.std()
    assert list(coef.round(4)) == [0.4937, 0.2682, 0, 0.0093, 0.4551, 0, 0, 0.0002]


def test_synthetic_california_agrees_with_cvxpy(cp, shared_data):
    sales = pd.read_csv(shared_data / "smoking.csv").query("not after_treatment")
    X = sales[~sales.california].pivot(index="year", columns="state", values="cigsale")
    y = sales[sales.california].cigsale.to_numpy()
    least = minimum_on_simplex(cp, lambda theta: cp.sum_squares(X.to_numpy() @ theta - y), X.shape[1])
    assert np.sum((ConvexAggregation().fit(X, y).predict(X) - y) ** 2) == pytest.approx(least, rel=1e-6)
