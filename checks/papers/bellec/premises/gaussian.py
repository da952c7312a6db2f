"""Bellec's premises about hulls and Gaussian noise, in a few dimensions, by quadrature on Sobol points."""

from functools import cache
from itertools import combinations, product

import numpy as np
from scipy import integrate, spatial, special
from scipy.stats import qmc

from checks.papers.premises import grid
from numerics import Hull

QUADRATURE_ERROR = 2e-3


@cache
def normals(dimension):
    """Equally weighted nodes for a standard normal vector, closed under a change of sign."""
    half = special.ndtri(qmc.Sobol(int(dimension), rng=1).random(512))
    return np.vstack([half, -half])


def squares(rows):
    return np.sum(np.square(rows), axis=-1)


def count(K):
    return len(K.points)


def projection(K, target):
    return K.project(np.broadcast_to(target, K.dimension))


def projections(K, targets):
    return np.array([K.project(target).point for target in targets])


def mean_or_zero(suprema, chances=None):
    """The ledger reads a supremum over the empty set as 0."""
    return np.average(np.where(np.isneginf(suprema), 0, suprema), weights=chances)


def width(K, s):
    return mean_or_zero(K.support(normals(K.dimension), s))


@cache
def l1_ball(X, R):
    return Hull(R * np.vstack([X.points, -X.points]))


@cache
def basis(n, a):
    return Hull(a * np.eye(int(n)))


@cache
def words(M, m):
    """A greedy packing. The premises bound the largest one from below, and hold for any."""
    kept = []
    for word in map(set, combinations(range(int(M)), int(m))):
        if all(len(word ^ other) > m for other in kept):
            kept.append(word)
    return [sorted(word) for word in kept]


def code(U, m):
    signs = np.array(list(product((-1, 1), repeat=int(m))))
    return Hull([min(signs @ U.points[word] / m, key=squares) for word in words(count(U), m)])


def isometry(U, k):
    parts = U.points[list(combinations(range(count(U)), int(k)))]
    return np.sqrt(max(0, np.linalg.eigvalsh(parts @ parts.mT).min()))


def normal_max(N):
    return integrate.quad(lambda z: 1 - special.ndtr(z) ** N - special.ndtr(-z) ** N, 0, 12)[0]


def minimax(K, sigma):
    """For a segment [-a, a] with a ≤ σ, the two ends are least favourable (Casella and Strawderman, 1981)."""
    a = np.sqrt(squares(K.points).max())
    assert np.linalg.matrix_rank(K.points) == 1 and a <= sigma
    return a**2 * np.mean((1 - np.tanh(a * (a + sigma * normals(1)) / sigma**2)) ** 2) / K.dimension


TERMS = {
    "count": count,
    "dim": lambda K: K.dimension,
    "rank": lambda K: np.linalg.matrix_rank(K.points, tol=1e-9),
    "radius": lambda K: np.sqrt(squares(K.points).max()),
    "distance": lambda K: projection(K, 0).distance,
    "list_width": width,
    "signed_list": l1_ball,
    "basis": basis,
    "ones": lambda n, M: Hull(np.ones((int(M), int(n)))),
    "unit_vectors": lambda U: np.allclose(squares(U.points), 1),
    "isometry": isometry,
    "packing": lambda M, m: len(words(M, m)),
    "code": code,
    "separation": lambda K: spatial.distance.pdist(K.points).min(),
    "full_width": lambda K: (normals(K.dimension) @ K.points.T).max(axis=1).mean(),
    "normal_max": normal_max,
    "minimax": minimax,
    "quoted_design": lambda n, M, sigma, R: TERMS["ones"](n, M),
    "gram_columns": lambda X: Hull(X.points @ X.points.T),
}

SEGMENT = Hull([[1.0], [-1.0]])
TRIANGLE = Hull([[1, 0], [-0.5, 0.75**0.5], [-0.5, -(0.75**0.5)]])
LOPSIDED = Hull([[0.9, 0.1], [0.2, 0.6], [0.5, -0.4]])
FLAT = Hull([[0.6, 0.8], [-0.3, -0.4]])
HULLS = [SEGMENT, TRIANGLE, LOPSIDED, FLAT]
RADII = [0.1, 0.45, 1, 3]
_rng = np.random.default_rng(0)
UNIT_VECTORS = [basis(5, 1), *(Hull(rows / np.sqrt(squares(rows))[:, None]) for rows in _rng.normal(size=(2, 6, 4)))]


def sized(cases, key="K"):
    """The cases with the M and n of their hull."""
    return [{"M": count(case[key]), "n": case[key].dimension, **case} for case in cases]


CASES = {
    "list.rank": grid(K=HULLS),
    "list.width_sign": grid(K=HULLS, s=RADII),
    "list.l1_ball": grid(U=HULLS, R=[0.5, 2]),
    "model.basis": grid(n=[1, 2, 5], a=[0.5, 2]),
    "model.ones": grid(n=[1, 4], M=[1, 3]),
    "model.two_points": [{}],
    "model.all_ones": grid(M=[1, 4, 7]),
    "appA.packing": grid(M=[5, 10, 16, 22], m=[1, 2, 3]),
    "appA.blocks": grid(M=[5, 10, 16], m=[1, 2, 3], k=[1, 3, 5]),
    "appA.signs": grid(U=UNIT_VECTORS, m=[1, 2, 3]),
    "appA.separation": [
        {**case, "kappa": isometry(case["U"], 2 * case["m"])} for case in sized(grid(U=UNIT_VECTORS, m=[1, 2]), "U")
    ],
    "appA.fernique": grid(K=[*HULLS, basis(4, 1)], N=[2, 3, 4]),
    "appA.three_normals": grid(N=range(3, 9)),
    "appA.many_normals": [{"N": N, "z": special.ndtri(np.exp(-1 / N))} for N in (1, 2, 5, 30, 10**4)],
    "sec3.lower.design": grid(n=[1, 4], M=[1, 3], sigma=[1], R=[1]),
    "sec3.lower.zero": sized(grid(K=[SEGMENT, FLAT], sigma=[1, 10], S=[1])),
    "sec3.lower.two_points": sized(grid(U=[SEGMENT, FLAT], sigma=[1, 10], R=[1], h=[0, 0.5, 1]), "U"),
}
