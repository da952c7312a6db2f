"""The definitions of the grid, of the Rademacher process and of density estimation say what `numerics` computes."""

from itertools import product

import numpy as np
import pytest

from checks.papers.bellec.reader import Reader, family
from numerics import DensityAggregation, Histogram, Hull, lemma3_sides, maurey_grid

POINTS = np.array([[0.9, 0.1], [0.2, 0.6], [0.5, -0.4]])
SLOPES = np.array([[1.0, -0.5, 0.3], [0.2, 0.8, -1.0]])
SIMPLEX = maurey_grid(3, 12)

# Three equally likely cells of width 1/3, each named by its unit vector. A vector holds a function's values over √3.
CELLS = np.eye(3)
HEIGHTS = np.array([[2.0, 0.5, 0.5], [0.2, 2.4, 0.4], [0.0, 0.6, 2.4]])
DICTIONARY, UNIFORM = HEIGHTS / 3**0.5, np.ones(3) / 3**0.5
# An outcome is two cells and two signs.
OUTCOMES = list(product(range(3), range(3), (-1, 1), (-1, 1)))
READER = Reader(SIMPLEX, len(OUTCOMES), CELLS)


def value(u):
    return lambda z: 3**0.5 * u @ z


def sample(outcome):
    return family(CELLS[list(OUTCOMES[outcome][:2])])


def signs(outcome):
    return family(OUTCOMES[outcome][2:])


def signed_means(heights):
    """One row for each outcome, one column for each function."""
    return np.array([(s * heights[:, i] + t * heights[:, j]) / 2 for i, j, s, t in OUTCOMES])


def largest_slope(theta):
    return max(0, *(SLOPES @ [theta(j) for j in range(3)]))


def test_the_grid_is_that_of_the_averages_of_vertices():
    reader = Reader(product(np.arange(-1, 3.5, 0.5), repeat=3), indices=range(3))
    found = [[theta(j) for j in range(3)] for theta in reader.term("weight_grid", 3, 3)]
    assert np.allclose(sorted(found), sorted(maurey_grid(3, 3).tolist()))


def test_both_sides_of_lemma_3():
    t, m = 0.55, 3
    exact = lemma3_sides(Hull(POINTS), SLOPES, t, m, norm_bound=1)
    found = Reader(maurey_grid(3, 60)).term("simplex_max", largest_slope, family(POINTS), 3, t)
    assert exact.left - np.ptp(SLOPES) / 60 <= found <= exact.left
    # In u = 1/x the integral is a plain mean over (0, 1).
    counts = Reader(product(range(m + 1), repeat=3), indices=range(3))
    levels = (t**2 + 1 / m) / np.linspace(0.01, 0.99, 50)
    maxima = [counts.term("grid_max", largest_slope, family(POINTS), 3, m, level) for level in levels]
    assert np.mean(maxima) == pytest.approx(exact.right, abs=0.01)


def test_the_left_side_of_proposition_10():
    scores, solver, radius = signed_means(HEIGHTS), Hull(POINTS), 0.6
    exact = np.maximum(*(solver.support_from_scores(sign * scores, radius) for sign in (1, -1))).mean()
    functions = family([value(u) for u in DICTIONARY])
    found = READER.term("local_complexity", functions, family(POINTS), 3, radius, sample, signs, 2)
    assert 0.95 * exact <= found <= exact + 1e-9


def test_the_complexity_and_the_bounds_of_a_local_class():
    local = READER.term("localised", list(DICTIONARY), DICTIONARY[0], 2.4)
    heights = HEIGHTS[:2] - HEIGHTS[0]
    assert np.allclose(local, heights / 3**0.5)
    assert READER.term("complexity", value, local, sample, signs, 2) == pytest.approx(
        signed_means(heights).max(1).mean()
    )
    assert READER.term("class_peak", value, local) == pytest.approx(1.9)
    assert READER.term("dictionary_peak", value, UNIFORM, family(DICTIONARY), 3) == pytest.approx(2.4)
    first = lambda outcome: sample(outcome)(0)  # noqa: E731
    assert READER.term("second_moment", value, local, first) == pytest.approx(np.mean(heights[1] ** 2))


def test_the_estimate_is_that_of_density_aggregation():
    cells = np.array([0, 0, 0, 1, 1, 2, 0])
    dictionary = [Histogram(row, np.linspace(0, 1, 4), density=True) for row in HEIGHTS]
    fitted = DensityAggregation(dictionary).fit((cells[:, None] + 0.5) / 3).coef_ @ DICTIONARY
    members, seen = [fitted, *(maurey_grid(3, 4) @ DICTIONARY)], lambda outcome: family(CELLS[cells])
    verdicts = [READER.term("is_estimate", u, members, value, seen, len(cells), 0) for u in members]
    assert verdicts == [True] + [False] * (len(members) - 1)
    excess = np.mean((3**0.5 * fitted - 1) ** 2) - np.mean((HEIGHTS[0] - 1) ** 2)
    assert READER.term("density_excess", fitted, DICTIONARY[0], UNIFORM) == pytest.approx(excess)
