"""Generated degenerate hulls, and an oracle that shares nothing with the solver: every face, in exact arithmetic."""

import itertools
import math
from types import SimpleNamespace

import numpy as np
import pytest
from flint import fmpq, fmpq_mat


def _integers(rng, count, dimension):
    return rng.integers(-2, 3, (count, dimension)).astype(float)


def _duplicates(rng, count, dimension):
    return rng.standard_normal((count // 2 + 1, dimension))[rng.integers(count // 2 + 1, size=count)]


def _clusters(rng, count, dimension):
    return _duplicates(rng, count, dimension) + 10.0 ** -rng.integers(3, 15) * rng.standard_normal((count, dimension))


def _low_rank(rng, count, dimension):
    rank = rng.integers(1, max(2, dimension // 2 + 2))
    return _integers(rng, count, rank) @ _integers(rng, rank, dimension)


def _nearly_flat(rng, count, dimension):
    return _low_rank(rng, count, dimension) + 10.0 ** -rng.integers(4, 13) * rng.standard_normal((count, dimension))


KINDS = {
    "plain": lambda rng, m, n: rng.standard_normal((m, n)),
    "integers": _integers,
    "cube": lambda rng, m, n: rng.choice([-1.0, 1.0], (m, n)),
    "axes": lambda rng, m, n: np.eye(n)[rng.integers(n, size=m)] * rng.choice([-1.0, 1.0], (m, 1)),
    "duplicates": _duplicates,
    "clusters": _clusters,
    "low rank": _low_rank,
    "nearly flat": _nearly_flat,
    "hilbert": lambda rng, m, n: 1 / (1.0 + np.arange(m)[:, None] + np.arange(n)),
    "curve": lambda rng, m, n: rng.uniform(-1, 1, (m, 1)) ** np.arange(n),
    "far away": lambda rng, m, n: rng.standard_normal((m, n)) + 10.0 ** rng.integers(1, 8) * rng.standard_normal(n),
    "mixed norms": lambda rng, m, n: rng.standard_normal((m, n)) * 10.0 ** rng.integers(-8, 9, (m, 1)),
    "mixed units": lambda rng, m, n: rng.standard_normal((m, n)) * 10.0 ** rng.integers(-6, 7, n),
}


def _exact(array):
    return fmpq_mat([[fmpq(*float(entry).as_integer_ratio()) for entry in row] for row in np.atleast_2d(array)])


def _faces(points, scores):
    """For each affinely independent subset, the w0 and w1 for which w0 + τ·w1 minimises |u|²/2 - τ·scores·w."""
    gram = points * points.transpose()
    for size in range(1, min(points.nrows(), points.ncols() + 1) + 1):
        for face in itertools.combinations(range(points.nrows()), size):
            system = fmpq_mat([[*(gram[i, j] for j in face), 1] for i in face] + [[1] * size + [0]])
            try:
                solution = system.solve(fmpq_mat([[0, scores[i]] for i in face] + [[1, 0]]))
            except ZeroDivisionError:
                continue
            w0, w1 = ([solution[i, column] for i in range(size)] for column in (0, 1))
            value, speed = (sum(scores[i] * w for i, w in zip(face, part, strict=True)) for part in (w0, w1))
            yield w0, w1, -solution[size, 0], value, speed


def _shifted(points, centre):
    return _exact(points) - _exact(np.broadcast_to(centre, points.shape))


def exact_support(points, scores, radii):
    """The scores are doubles, or a row of rationals."""
    scores = scores if isinstance(scores, fmpq_mat) else _exact(scores)
    best = [-math.inf] * len(radii)
    squares = [radius**2 for radius in _exact(radii).entries()]
    for w0, w1, height, value, speed in _faces(_exact(points), scores.entries()):
        for i, square in enumerate(squares):
            tau2 = (square - height) / speed if speed else 0
            # a + τb >= 0, decided without the root in τ
            if square >= height and all(a * abs(a) + tau2 * b * abs(b) >= 0 for a, b in zip(w0, w1, strict=True)):
                rise2 = tau2 * speed**2
                rise = math.sqrt(rise2)
                total = float(value) + rise if value >= 0 else float(rise2 - value**2) / (rise - float(value))
                best[i] = max(best[i], total)
    return np.array(best)


def exact_minimum(points, target, penalty=None):
    """The least |u - target|² + penalty·w."""
    scores = _exact(np.zeros(len(points)) if penalty is None else -penalty / 2).entries()
    return min(
        float(height - speed - 2 * value)
        for w0, w1, height, value, speed in _faces(_shifted(points, target), scores)
        if all(a + b >= 0 for a, b in zip(w0, w1, strict=True))
    )


def exact_regression(X, y, radius, intercept=False):
    """The least norm of the residual over the l1 ball (the simplex if `radius` is None), and a function giving it."""
    columns, target, n = _exact(X.T), _exact(y), len(y)
    if intercept:
        centring = _exact(np.eye(n)) - _exact(np.ones((n, n))) / n
        columns, target = columns * centring, target * centring
    signs = [1] if radius is None else _exact([radius, -radius]).entries()
    points = fmpq_mat(
        [
            [sign * a - b for a, b in zip(row, target.entries(), strict=True)]
            for sign in signs
            for row in columns.tolist()
        ]
    )
    least = min(height for w0, _, height, _, _ in _faces(points, [0] * points.nrows()) if min(w0) >= 0)
    return math.sqrt(least), lambda coef: math.sqrt(
        sum(entry**2 for entry in (_exact(coef) * columns - target).entries())
    )


@pytest.fixture
def oracle():
    return SimpleNamespace(
        support=exact_support,
        minimum=exact_minimum,
        regression=exact_regression,
        scores=lambda points, direction: _exact(direction) * _exact(points.T),
    )


@pytest.fixture(params=KINDS)
def make_points(request):
    """A function (rng, count, dimension) -> points, for each kind of hull."""
    return KINDS[request.param]
