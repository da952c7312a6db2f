"""The definitions of section 4 and of Proposition 2 say what `numerics` and linear algebra compute."""

from itertools import combinations, product

import numpy as np
import pytest

import numerics
from checks.papers.bellec.reader import Reader, family

STEP = 1 / 4
GRID = list(product(np.arange(-1, 1 + STEP, STEP), repeat=2))
# A row is two covariates and a response. As a population, the rows are equally likely.
ROWS = np.array([[1.0, 0.2, 1.1], [-0.3, 0.7, -0.9], [0.5, -1.0, 0.8], [0.1, 0.4, 0.3]])
COLUMNS = np.array([[1.0, 0.0, 0.0], [0.6, 0.8, 0.0], [0.0, 0.6, 0.8]])


def covariate(j):
    return lambda z: z[int(j)]


def response(z):
    return z[2]


@pytest.mark.parametrize("radius", [0.5, 0.75])
def test_the_lasso_and_the_oracle_are_the_constrained_lasso(radius):
    fitted = numerics.ConstrainedLasso(radius, fit_intercept=False).fit(ROWS[:, :2], ROWS[:, 2]).coef_ * (1 - 1e-12)
    # Rounding may put a rival just ahead of the fit, so no rival lies on the sphere.
    reader = Reader([fitted, *0.999 * np.array(GRID)], len(ROWS))
    model = (covariate, 2, response, family(ROWS))
    expected = [True] + [False] * len(GRID)
    assert [reader.term("is_lasso", beta, *model, len(ROWS), radius) for beta in reader.weights] == expected
    assert [reader.term("is_oracle", beta, *model, radius) for beta in reader.weights] == expected
    risk = np.mean((ROWS[:, :2] @ fitted - ROWS[:, 2]) ** 2)
    assert reader.term("prediction_risk", family(fitted), *model) == pytest.approx(risk)


class SolvedWidths(Reader):
    """The ball and its width come from the solver; `test_geometry.py` compares them with their definitions."""

    NOISE = np.random.default_rng(1).standard_normal((2000, 3))

    def term(self, name, *arguments):
        if name == "l1_ball":
            return numerics.Hull(arguments[2] * COLUMNS, symmetric=True)
        if name == "width":
            return arguments[0].support(self.NOISE, arguments[1]).mean()
        return super().term(name, *arguments)


def test_the_fixed_points():
    reader, covariance = SolvedWidths([], indices=np.geomspace(0.5, 8, 70)), COLUMNS @ COLUMNS.T
    R, n, sigma, gamma = 1.5, 4, 3, 0.6
    r = numerics.r_n(covariance, R, n, gamma, n_draws=2000, rng=0)
    s = numerics.s_n(covariance, R, n, gamma, sigma, n_draws=2000, rng=0)
    assert reader.term("r_n", None, 3, R, n, gamma, None) == pytest.approx(r.estimate, rel=0.07)
    assert reader.term("s_n", None, 3, R, n, sigma, gamma, None) == pytest.approx(s.estimate, rel=0.07)


def test_the_restricted_isometry_is_the_least_singular_value_of_two_columns():
    least = min(np.linalg.svd(COLUMNS[list(pair)], compute_uv=False).min() for pair in combinations(range(3), 2))
    reader = Reader(product((-1, -0.5, 0, 0.5, 1), repeat=3))
    assert reader.term("unit_vectors", family(np.eye(3)), 3) and not reader.term("unit_vectors", family(ROWS), 3)
    holds = [reader.term("restricted_isometry", family(COLUMNS), 3, 2, least * factor) for factor in (0.99, 1.01)]
    assert holds == [True, False]
