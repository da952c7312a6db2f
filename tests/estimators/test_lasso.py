"""The Lasso's cross-validation, sparse input, working sets and memory."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import lars_path
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, ShuffleSplit

from numerics import ConstrainedLasso, ConstrainedLassoCV, ConvexAggregation


def regression(n, m, density=1.0, seed=0):
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(n, m)) + 0.5 * rng.normal(size=(n, 1)) + 1) * (rng.random((n, m)) < density)
    return X, X[:, :4] @ [1, -1, 0.5, 0.5] + 0.5 * rng.normal(size=n) + 3, rng.integers(0, 4, n)


@pytest.mark.parametrize("shape", [(90, 12), (40, 70)])
@pytest.mark.parametrize("cv", [None, KFold(3, shuffle=True, random_state=0), ShuffleSplit(2, random_state=0)])
@pytest.mark.parametrize("intercept", [False, True])
def test_cross_validation_agrees_with_a_grid_search(shape, cv, intercept):
    X, y, _ = regression(*shape)
    radii = [0.0, 0.5, 2, 3, 3.6]
    search = GridSearchCV(ConstrainedLasso(1, intercept), {"radius": radii}, cv=cv, scoring="neg_mean_squared_error")
    search.fit(X, y)
    fit = ConstrainedLassoCV(radii[::-1], cv, fit_intercept=intercept).fit(X, y)
    assert list(fit.radii_) == radii
    np.testing.assert_allclose(fit.mse_path_.mean(axis=1), -search.cv_results_["mean_test_score"], rtol=1e-9)
    assert fit.radius_ == search.best_params_["radius"]
    np.testing.assert_allclose(fit.predict(X), search.predict(X), rtol=1e-9)


def test_default_radii_reach_the_best_fit_in_any_units():
    X, y, _ = regression(200, 8)
    X[:, 0] *= 1e-13
    X[:, 7] = 1.7e18 + 1e13 * X[:, 7]
    fit = ConstrainedLassoCV().fit(np.column_stack([X, np.full(200, 0.1)]), y)
    assert fit.radii_[0] == 0
    assert fit.radius_ in fit.radii_
    assert fit.coef_[0] == pytest.approx(1e13, rel=0.1)
    assert fit.coef_[-1] == 0


@pytest.mark.parametrize("signals", [4, 150])
def test_stopping_early_keeps_the_best_radius(signals):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 320))
    y = X[:, :signals].sum(axis=1) + rng.normal(size=600)
    fit = ConstrainedLassoCV(cv=3).fit(X, y)
    everywhere = ConstrainedLassoCV(np.geomspace(1, 300, 200), cv=3).fit(X, y)
    assert fit.mse_path_.mean(axis=1).min() <= 1.01 * everywhere.mse_path_.mean(axis=1).min()


def test_groups_reach_the_splitter():
    X, y, groups = regression(60, 5)
    folds = list(GroupKFold(4).split(X, y, groups))
    fit = ConstrainedLassoCV(cv=GroupKFold(4)).fit(X, y, groups=groups)
    np.testing.assert_array_equal(fit.mse_path_, ConstrainedLassoCV(cv=folds).fit(X, y).mse_path_)


@pytest.mark.parametrize("shape", [(40, 900), (300, 80)])
@pytest.mark.parametrize("model", [ConvexAggregation(), ConstrainedLasso(2.5), ConstrainedLassoCV([1, 2, 3])])
@pytest.mark.parametrize("weighted", [False, True])
def test_sparse_input_gives_the_dense_fit(shape, model, weighted):
    X, y, weights = regression(*shape, density=0.3)
    X[:, 5] = 1e9 + np.arange(len(X)) / 50
    weights = weights if weighted else None
    expected = model.fit(X, y, weights).predict(X)
    for kind in (sparse.csr_array, sparse.csc_matrix, sparse.coo_array):
        np.testing.assert_allclose(model.fit(kind(X), y, weights).predict(kind(X)), expected, atol=1e-6)


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
def test_a_path_on_a_working_set_is_that_of_lars(convert):
    X, y, _ = regression(70, 3000, density=0.5)
    path = ConstrainedLasso().path(convert(X), y)
    for coef in lars_path(X - X.mean(axis=0), y - y.mean(), method="lasso")[2].T:
        np.testing.assert_allclose(path.at(np.abs(coef).sum())[0], coef, atol=1e-7)


def test_indicator_columns_end_at_least_squares():
    rng = np.random.default_rng(0)
    levels, y = rng.integers(6, size=200), rng.normal(size=200)
    X = np.eye(6)[levels]
    coef, intercept = ConstrainedLasso().path(sparse.csr_array(X), y).at(np.inf)
    np.testing.assert_allclose(coef + intercept, np.bincount(levels, y) / np.bincount(levels), atol=1e-12)


def peak_bytes(call):
    call()
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", [(20_000, 100), (100_000, 20), (500, 4000)])
def test_centring_makes_no_copy(shape):
    X, y, _ = regression(*shape)
    X += 1e6
    assert peak_bytes(lambda: ConstrainedLasso(2.0).fit(X, y)) < X.nbytes / 2


@pytest.mark.parametrize("model", [ConvexAggregation(), ConstrainedLasso(2.0), ConstrainedLassoCV(cv=2)])
def test_sparse_input_stays_sparse(model):
    rng = np.random.default_rng(0)
    X = sparse.csr_array((rng.normal(size=200_000), rng.integers([[5000], [10_000]], size=(2, 200_000))))
    y = X[:, :4].sum(axis=1) + 0.1 * rng.normal(size=5000)
    assert peak_bytes(lambda: model.fit(X, y)) < 8 * X.shape[0] * X.shape[1] / 4
    assert set(np.argsort(model.coef_)[-4:]) == {0, 1, 2, 3}


@pytest.mark.parametrize("model", [ConvexAggregation(), ConstrainedLasso(2.0)])
@pytest.mark.parametrize("order", ["C", "F"])
def test_the_gap_of_a_tall_fit_bounds_the_true_one(model, order):
    X, y, _ = regression(3001, 40)
    model.fit(np.asarray(X, order=order), y)
    slopes = 2 * (y - model.predict(X)) @ X / len(y)
    best = 2.0 * np.abs(slopes).max() if isinstance(model, ConstrainedLasso) else slopes.max()
    assert best - slopes @ model.coef_ <= model.dual_gap_ + 1e-13 < 1e-9


@pytest.mark.parametrize(("offset", "unit"), [(1e5, 1), (1e8, 1), (1e10, 1), (0, 1e13)])
def test_a_working_set_misses_no_column_under_offsets_and_units(offset, unit):
    X, y, _ = regression(12, 700)
    X, y = X * np.append(unit, np.ones(699)) + offset, y - y.mean()
    path = ConstrainedLasso(fit_intercept=False).path(X, y)
    for radius in path.radii[-1] * np.array([0.3, 0.6, 0.9]):
        fit = ConstrainedLasso(radius, fit_intercept=False).fit(X, y)
        np.testing.assert_allclose(X @ path.at(radius)[0], fit.predict(X), atol=1e-4)
