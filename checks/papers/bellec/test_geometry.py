"""The definitions of hulls, widths and least squares say what `numerics` computes.

Each is read from its own formula, with the weights on a grid. So it agrees with the solver to within the grid's step.
"""

from itertools import product

import numpy as np
import pytest
from scipy.special import ndtri
from scipy.stats import qmc

from checks.bounds import right_side
from checks.papers.bellec.reader import Reader, family
from numerics import Hull
from theory import bundled

LEDGER = bundled("bellec")
POINTS = np.array([[0.9, 0.1], [0.2, 0.6], [0.5, -0.4]])
COLUMNS = np.array([[1.0, 0.2], [-0.3, 0.7]])
STEP = 1 / 16
NOISE = ndtri(qmc.Sobol(2, rng=0).random(32))


def grid(count, low):
    return Reader(list(product(np.arange(low, 1 + STEP, STEP), repeat=count)))


@pytest.fixture(scope="module")
def hull():
    return grid(3, 0).term("hull", family(POINTS), 3)


@pytest.fixture(scope="module")
def ball():
    return grid(2, -1).term("l1_ball", family(COLUMNS), 2, 0.75)


READER = Reader([], len(NOISE))


def test_the_largest_norm_and_the_signed_points():
    assert READER.term("largest_norm", family(POINTS), 3) == pytest.approx(np.linalg.norm(POINTS, axis=1).max())
    signed = READER.term("signed", family(COLUMNS), 2, 3)
    assert np.allclose([signed(j) for j in range(4)], 3 * np.vstack([COLUMNS, -COLUMNS]))


def test_a_ball_reaches_the_hull_from_its_distance_on(hull):
    distance = Hull(POINTS).project(np.zeros(2)).distance
    assert [READER.term("reaches", hull, distance * factor) for factor in (0.99, 1.02)] == [False, True]


@pytest.mark.parametrize("radius", [0.5, 2])
def test_widths(hull, ball, radius):
    for members, solver in ((hull, Hull(POINTS)), (ball, Hull(0.75 * COLUMNS, symmetric=True))):
        exact = solver.support(NOISE, radius).mean()
        assert exact - STEP / 2 <= READER.term("width", members, radius, family(NOISE)) <= exact + 1e-9


def test_the_excess_risk_and_the_recentred_hull(hull):
    solver, truth, sigma = Hull(POINTS), np.array([1.0, 0.6]), 0.5
    best = solver.project(truth)
    moved = READER.term("recentred", hull[:: len(hull) // 3], truth)
    assert min(map(np.linalg.norm, moved)) == 0
    assert np.linalg.norm(READER.term("projection", hull, truth) - best.point) <= STEP
    for outcome in range(3):
        fit = solver.project(truth + sigma * NOISE[outcome]).point
        exact = (np.sum((fit - truth) ** 2) - best.distance**2) / 2
        assert READER.term("excess", hull, truth, sigma, family(NOISE), 2, outcome) == pytest.approx(
            exact, abs=STEP / 2
        )


@pytest.mark.parametrize("sigma", [0.7, 2, 10])
def test_the_exponential_moment_of_the_lattice_is_above_the_measured_one(sigma):
    """The offset is |y|² less the squared distance from y to the hull."""
    count, logarithm = 16, max(1, np.log(np.e * 16 * sigma))
    solver, noise = Hull(np.eye(count)), sigma * np.random.default_rng(0).standard_normal((400, count))
    measured = np.mean([np.exp((y @ y - solver.project(y).distance ** 2) / (2 * sigma**2)) for y in noise])
    values = {"g": None, "mu": None, "M": count, "S": 1, "sigma": sigma, "L": logarithm}
    terms = {"standard": lambda g: True, "largest_norm": lambda mu, count: 1}
    bound = right_side(LEDGER["bellec.thm6.sharp.tuning"], values, terms)
    assert np.log(bound) / 4 < np.log(measured) < np.log(bound)
