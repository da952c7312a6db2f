"""The definitions that the verdicts trust, read from their formulas, against `numerics`."""

from itertools import product

import numpy as np
import pytest

import numerics
from checks.papers.mendelson.reader import Reader, Table
from numerics.dictionary.event import event_radius
from numerics.estimators.median_of_means import median_of_means
from numerics.estimators.two_stage import two_stage

POINTS = 6
P = Table(range(POINTS))
# The functions take whole values and the blocks are short, so each block mean is on this grid.
QUARTERS = np.arange(0, 20, 0.25)


def problem(seed, functions):
    """A dictionary and a target on equally likely points, with one function a row, and two samples of 9 points."""
    random = np.random.default_rng(seed)
    rows = random.integers(-3, 4, (functions, POINTS)).astype(float)
    return rows, random.normal(size=POINTS), random.integers(POINTS, size=(2, 9))


def tables(rows):
    return tuple(map(Table, rows))


@pytest.mark.parametrize(("size", "ell"), [(9, 1), (8, 1), (9, 2), (7, 2), (9, 4), (4, 4)])
def test_the_median_of_means_for_odd_and_even_numbers_of_blocks_and_points_left_over(size, ell):
    rows, _, (sample, _) = problem(0, 5)
    reader = Reader(POINTS, POINTS, QUARTERS)
    read = [reader.term("med", Table(sample), size, ell, function) for function in tables(rows)]
    assert read == list(median_of_means(np.abs(rows.T[sample[:size]]), ell))


@pytest.mark.parametrize(("radius", "kappa"), [(0, 1 / 3), (0.8, 0.0075), (0.5, 0.5)])
def test_the_two_stages_keep_and_choose_the_same_functions(radius, kappa):
    sizes = set()
    for seed in range(5):
        rows, target, samples = problem(seed, 5)
        reader, (first, second), Y = Reader(POINTS, POINTS, QUARTERS), tables(samples), Table(target)
        kept = reader.term("screened", first, 9, Y, tables(rows), 2, radius, kappa)
        output = reader.term("erm", second, 9, Y, reader.term("midpoints", kept))
        found = two_stage(rows.T[samples.ravel()], target[samples.ravel()], kappa=kappa, r_u=radius, block_length=2)
        assert kept == tables(rows[found.screened])
        assert output == Table(found.weights @ rows)
        sizes.add(len(kept))
    assert len(sizes) > 1, "the screen must both keep and drop functions"


@pytest.mark.parametrize("seed", range(4))
def test_each_part_of_the_event_holds_from_the_same_radius_on(seed):
    rows, target, (sample, _) = problem(seed, 3)
    rho, alpha, beta = 0.02, 0.9, 1.01
    moments = rows @ rows.T / POINTS, rows @ target / POINTS
    seen = rows.T[sample], target[sample]
    radii = event_radius(*moments, seen, (0, 1), block_length=2, alpha=alpha, beta=beta, rho=rho)
    reader, F, D, centre = Reader(POINTS, POINTS, QUARTERS), tables(rows), Table(sample), Table(rows[:2].mean(axis=0))
    K = reader.term("differences", reader.term("midpoints", F))

    def medians(r):
        above = reader.term("medians_above", P, K, D, 9, 2, r, alpha)
        return above and reader.term("medians_below", P, K, D, 9, 2, r, beta)

    for radius, holds in (
        (radii.multiplier, lambda r: reader.term("multiplier_within", P, Table(target), F, D, 9, centre, r, rho)),
        (radii.quadratic, lambda r: reader.term("squares_above", P, K, D, 9, r, 1 - rho)),
        (radii.medians, medians),
    ):
        assert holds(radius * 1.001 + 1e-9)
        assert radius == 0 or not holds(radius * 0.999)


# Two observations on three points, with their signs: 36 outcomes.
ROWS, TARGET = np.array([[0.0, 0.5, -0.25], [1.0, -0.5, 0.25]]), np.array([0.3, -0.9, 0.6])
GRAM = ROWS @ ROWS.T / 3
OUTCOMES = list(product(product(range(3), repeat=2), product((-1, 1), repeat=2)))
Z, EPS = (Table(Table(outcome[part]) for outcome in OUTCOMES) for part in (0, 1))
FIRST = Table(points[0] for points in Z)


def draw(generator):
    points = generator.integers(3, size=2)
    return ROWS.T[points], TARGET[points]


@pytest.mark.parametrize(("zeta", "delta"), [(2.0, 0.2), (0.5, 0.2), (0.5, 0.6)])
def test_the_multiplier_radius_inside_and_beyond_the_class(zeta, delta):
    reader, F = Reader(3, len(OUTCOMES), np.arange(0, 3, 1 / 64)), tables(ROWS)
    read = reader.term("r_M", FIRST, Table(TARGET), F, Z, EPS, 2, zeta, delta, F[0])
    assert read == pytest.approx(numerics.r_m(GRAM, draw, zeta, delta, 0, n_draws=3000, rng=0).estimate, abs=0.025)


def test_the_rademacher_radius():
    reader = Reader(3, len(OUTCOMES), np.arange(0, 8, 1 / 8))
    read = reader.term("r_Q2", FIRST, tables(ROWS), Z, EPS, 2, 0.2)
    assert read == pytest.approx(numerics.r_q2(GRAM, draw, 0.2, n_draws=3000, rng=0).estimate, rel=0.05)
