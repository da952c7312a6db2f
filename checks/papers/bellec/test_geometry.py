"""The definitions of hulls, widths and least squares say what `numerics` computes.

Each is read from its own formula, with the weights on a grid. So it agrees with the solver to within the grid's step.
"""

from functools import partial
from itertools import product

import numpy as np
import pytest
from scipy.special import ndtri
from scipy.stats import qmc

from checks.bounds import right_side
from numerics import Hull
from theory import bundled
from theory.formula.binding import HERE
from theory.formula.floating import operation

LEDGER = bundled("bellec")
WORDS = LEDGER["bellec.prop1"].paper.terms
POINTS = np.array([[0.9, 0.1], [0.2, 0.6], [0.5, -0.4]])
COLUMNS = np.array([[1.0, 0.2], [-0.3, 0.7]])
STEP = 1 / 16
NOISE = ndtri(qmc.Sobol(2, rng=0).random(32))
BINDERS = {"all": all, "any": any, "sum": sum, "sup": max, "greatest": max}


class Reader:
    """A set is the list of its members on the grid, and an outcome is the index of a row of `NOISE`."""

    def __init__(self, weights):
        self.weights = [lambda j, row=row: row[int(j)] for row in weights]

    def term(self, name, *arguments):
        definition = WORDS[name]
        names = [*definition.parameters, *[HERE.name] * definition.random]
        return self.value(definition.body, dict(zip(names, arguments, strict=True)), ())

    def value(self, node, names, bound):
        read, op = partial(self.value, names=names, bound=bound), node.op
        if op in ("num", "var", "bound"):
            return float(node.value) if op == "num" else names[node.name] if op == "var" else bound[int(node.value)]
        if op == "lambda":
            return lambda x: self.value(node.args[0], names, (x, *bound))
        if op == "everything":
            return self.weights
        if op == "E":
            return np.mean([read(node.args[1])(outcome) for outcome in range(len(NOISE))])
        if op == "if":
            return read(node.args[0] if read(node.args[1]) else node.args[2])
        if op == "where" and node.args[0].op == "everything" and node.args[1].tag == "vector":
            return self.vectors(node.args[1].args[0], names, bound)
        parts = [read(part) for part in node.args]
        if op in BINDERS:
            return BINDERS[op](map(parts[1], parts[0]))
        return {
            "named": partial(self.term, node.name),
            "where": lambda members, test: list(filter(test, members)),
            "some": lambda members: next(iter(members)),
            "range": lambda start, stop: range(int(start), int(stop)),
            "in": lambda point, members: any(point is member for member in members),
            "at": lambda function, argument: function(argument),
            "dot": np.dot,
            "norm": np.linalg.norm,
        }.get(op, lambda *numbers: operation(op)(*numbers))(*parts)

    def vectors(self, test, names, bound):
        """The vectors that pass a test: an image, or the members of the definition's own set that pass it."""
        if test.op == "any":
            source = self.value(test.args[0], names, (None, *bound))
            return [self.value(test.args[1].args[0].args[1], names, (each, None, *bound)) for each in source]
        return (point for point in names["K"] if self.value(test, names, (point, *bound)))


def family(rows):
    return lambda j: rows[int(j)]


def grid(count, low):
    return Reader(list(product(np.arange(low, 1 + STEP, STEP), repeat=count)))


@pytest.fixture(scope="module")
def hull():
    return grid(3, 0).term("hull", family(POINTS), 3)


@pytest.fixture(scope="module")
def ball():
    return grid(2, -1).term("l1_ball", family(COLUMNS), 2, 0.75)


READER = Reader([])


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
