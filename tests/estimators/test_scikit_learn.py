"""The estimators as scikit-learn users meet them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes
from sklearn.ensemble import StackingRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

import numerics as nm

AGGREGATES = [
    nm.ConvexAggregation,
    nm.TwoStageAggregation,
    nm.EmpiricalRiskSelection,
    nm.EmpiricalStar,
    nm.QAggregation,
    nm.ExponentialWeights,
    nm.ProgressiveMixture,
    nm.NearMinimiserHull,
]
REGRESSORS = [*AGGREGATES, nm.ConstrainedLasso, nm.ConstrainedLassoCV]


def predictions(seed=0, n=80, m=7):
    rng = np.random.default_rng(seed)
    signal = rng.normal(size=n)
    return signal[:, None] + rng.normal(size=(n, m)), signal + rng.normal(size=n)


@parametrize_with_checks([*(kind() for kind in REGRESSORS), nm.ConstrainedLasso(fit_intercept=False)])
def test_common_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", AGGREGATES)
def test_stacking_beats_the_worst_learners(kind):
    X, y = load_diabetes(return_X_y=True)
    learners = [
        ("ridge", Ridge(0.1)),
        ("knn", KNeighborsRegressor(15)),
        ("tree", DecisionTreeRegressor(random_state=0)),
    ]
    stack = StackingRegressor(learners, final_estimator=kind(), cv=3).fit(X[:300], y[:300])
    assert stack.final_estimator_.coef_[2] < 0.3
    assert stack.score(X[300:], y[300:]) > 0.4


def test_grid_search_over_the_radius_in_a_pipeline():
    X, y = load_diabetes(return_X_y=True, as_frame=True)
    pipeline = make_pipeline(StandardScaler(), nm.ConstrainedLasso())
    search = GridSearchCV(pipeline, {"constrainedlasso__radius": [1, 10, 100]}, cv=3).fit(X, y)
    assert search.best_params_ == {"constrainedlasso__radius": 100}
    assert search.best_score_ > 0.45


@pytest.mark.parametrize("kind", REGRESSORS)
def test_frames_integers_and_layouts_give_the_same_fit(kind):
    X, y = (np.round(10 * values) for values in predictions())
    expected = kind().fit(X, y).coef_
    frame = pd.DataFrame(X.astype(int), columns=list("abcdefg"))
    fitted = kind().fit(frame, pd.Series(y.astype(int)))
    assert list(fitted.feature_names_in_) == list("abcdefg")
    np.testing.assert_allclose(fitted.coef_, expected, atol=1e-12)
    with pytest.raises(ValueError, match="same order"):
        fitted.predict(frame[list("gfedcba")])
    for layout in (np.asfortranarray(X), np.repeat(X, 2, axis=1)[:, ::2], X.astype(np.int8), X.tolist()):
        np.testing.assert_allclose(fitted.fit(layout, y).coef_, expected, atol=1e-12)
        assert not hasattr(fitted, "feature_names_in_")


@pytest.mark.parametrize("kind", AGGREGATES)
@pytest.mark.parametrize("factor", [1e-60, -37.0, 1e60])
def test_weights_ignore_units_and_a_common_function(kind, factor):
    X, y = predictions(1)
    common = 1e4 * np.random.default_rng(2).normal(size=len(y))
    moved = kind().fit(factor * (X + common[:, None]), factor * (y + common))
    np.testing.assert_allclose(moved.coef_, kind().fit(X, y).coef_, atol=1e-9)


@pytest.mark.parametrize("kind", AGGREGATES)
def test_weights_are_exactly_feasible_and_data_untouched(kind):
    for seed in range(20):
        X, y = predictions(seed, n=30, m=40)
        X.flags.writeable = y.flags.writeable = False
        weights = kind().fit(X, y).coef_
        assert weights.min() >= 0
        assert weights.sum() == 1


@pytest.mark.parametrize("kind", AGGREGATES)
def test_degenerate_dictionaries(kind):
    X, y = predictions()
    assert kind().fit(X[:, :1], y).coef_ == [1]
    assert kind().fit(0 * X, 0 * y).coef_.sum() == 1
    assert kind().fit(X, X[:, 3]).coef_[3] > 0.98


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (nm.ConstrainedLasso(radius=-1), "radius"),
        (nm.ConstrainedLasso(radius=np.nan), "radius"),
        (nm.ConstrainedLasso(radius="1"), "radius"),
        (nm.ConstrainedLasso(fit_intercept="no"), "fit_intercept"),
        (nm.ConstrainedLassoCV(radii=[1, -1]), "radii"),
        (nm.ConstrainedLassoCV(radii=[]), "radii"),
        (nm.ConstrainedLassoCV(radii=0.5), "radii"),
        (nm.ConstrainedLassoCV(cv=[]), "cv"),
        (nm.TwoStageAggregation(kappa=-1), "kappa"),
        (nm.TwoStageAggregation(block_length=41), "half the rows, 40"),
        (nm.TwoStageAggregation(delta=0), "delta"),
        (nm.TwoStageAggregation(random_state="x"), "random_state"),
        (nm.QAggregation(nu=1), "nu"),
        (nm.QAggregation(prior=[1, 2]), "prior"),
        (nm.ExponentialWeights(temperature=-1), "temperature"),
        (nm.NearMinimiserHull(scale=-1), "scale"),
    ],
)
def test_bad_parameters_are_named(estimator, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(*predictions())


def test_bad_data_are_named():
    X, y = predictions()
    with pytest.raises(ValueError, match="negative"):
        nm.ConvexAggregation().fit(X, y, sample_weight=-np.ones(len(y)))
    with pytest.raises(ValueError, match="largest sample_weight"):
        nm.ConvexAggregation().fit(X, y, sample_weight=np.full(len(y), 1e308))
    for factor in (1e-170, 1e170):
        with pytest.raises(ValueError, match="rescale"):
            nm.EmpiricalStar().fit(factor * X, factor * y)


@pytest.mark.parametrize("estimator", [nm.ConvexAggregation(), nm.ConstrainedLasso(), nm.ConstrainedLasso(0)])
@pytest.mark.parametrize(("entry", "message"), [(np.nan, "X contains NaN"), (np.inf, "X contains infinity")])
def test_a_bad_entry_is_named_though_the_solver_finds_it(estimator, entry, message):
    X, y = predictions(n=2000, m=40)
    X[7, 3] = entry
    with pytest.raises(ValueError, match=message):
        estimator.fit(X, y)
