"""Bellec's premises about hulls and Gaussian noise, in a few dimensions, by quadrature on Sobol points."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement, product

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


@cache
def simplex_grid(M, m):
    multisets = combinations_with_replacement(range(int(M)), int(m))
    return np.array([np.bincount(np.array(picks, dtype=int), minlength=int(M)) for picks in multisets]) / max(m, 1)


def lattice(M, side):
    return np.indices((side,) * int(M)).reshape(int(M), -1).T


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


@dataclass(frozen=True, eq=False)
class Convex:
    """The largest of some affine functions of the weights. Axes: outcome, piece, and for the slopes, weight."""

    slopes: np.ndarray
    offsets: np.ndarray
    chances: np.ndarray | None = None

    def __call__(self, weights):
        return (self.slopes @ weights.T + self.offsets[..., None]).max(axis=1)

    def probe(self):
        """Its values at many points and at their midpoints, on and off the simplex."""
        ends = 3 * normals(2 * self.slopes.shape[-1])[:50].reshape(50, 2, -1)
        return self(ends[:, 0]), self(ends[:, 1]), self(ends.mean(axis=1))


def is_convex(F):
    left, right, middle = F.probe()
    return np.all(2 * middle <= left + right + 1e-9)


def linear(K):
    slopes = (normals(K.dimension) @ K.points.T)[:, None]
    return Convex(slopes, np.zeros(slopes.shape[:2]))


def simplex_maxima(F, Q, t):
    pieces = Q.support_from_scores(F.slopes.reshape(-1, count(Q)), t).reshape(F.offsets.shape)
    return (pieces + F.offsets).max(axis=1)


@cache
def on_grid(F, Q, m):
    weights = simplex_grid(count(Q), m)
    return F(weights), squares(weights @ Q.points)


def grid_max(F, Q, m, v):
    values, forms = on_grid(F, Q, m)
    return mean_or_zero(np.where(forms <= v, values, -np.inf).max(axis=1), F.chances)


def grid_penalised(F, Q, m, eta):
    values, forms = on_grid(F, Q, m)
    return np.average((values - eta * forms).max(axis=1), weights=F.chances)


@cache
def lifted(F, Q):
    least = F(simplex_grid(count(Q), 60)).min(axis=1, keepdims=True)
    zero = [(0, 0), (0, 1)]
    return Convex(np.pad(F.slopes, [*zero, (0, 0)]), np.pad(F.offsets - least, zero), F.chances)


@cache
def outcome(F, Q, m, t, v):
    """The outcome with the largest shortfall; the integral in (10) is a sum over the steps of its integrand."""
    values, forms = on_grid(F, Q, m)
    order = np.argsort(forms)
    steps = np.diff(np.maximum.accumulate(values[:, order], axis=1), axis=1, prepend=0)
    worst = np.argmax(np.maximum(simplex_maxima(F, Q, t), 0) - steps @ (v / np.maximum(v, forms[order])))
    return Convex(F.slopes[[worst]], F.offsets[[worst]])


def sampled_form(Q, theta, m):
    picks = np.array(list(product(range(count(Q)), repeat=int(m))))
    return theta[picks].prod(axis=1) @ squares(Q.points[picks].mean(axis=1))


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
    "convex": is_convex,
    "nonnegative": lambda F: np.min(F.probe()) >= 0,
    "fixed": lambda F: len(F.slopes) == 1,
    "simplex_max": lambda F, Q, t: mean_or_zero(simplex_maxima(F, Q, t), F.chances),
    "grid_max": grid_max,
    "grid_size": lambda M, m: len(simplex_grid(M, m)),
    "linear": linear,
    "lifted": lifted,
    "outcome": outcome,
    "form": lambda Q, theta: squares(theta @ Q.points),
    "nearest": lambda Q: projection(Q, 0).weights,
    "sampled_form": sampled_form,
    "grid_least": lambda Q, m: squares(simplex_grid(count(Q), m) @ Q.points).min(),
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
    "log_mass": lambda M, a: special.logsumexp(-a * lattice(M, 30).sum(axis=1)),
    "grid_penalised": grid_penalised,
}

SEGMENT = Hull([[1.0], [-1.0]])
TRIANGLE = Hull([[1, 0], [-0.5, 0.75**0.5], [-0.5, -(0.75**0.5)]])
LOPSIDED = Hull([[0.9, 0.1], [0.2, 0.6], [0.5, -0.4]])
FLAT = Hull([[0.6, 0.8], [-0.3, -0.4]])
HULLS = [SEGMENT, TRIANGLE, LOPSIDED, FLAT]
RADII = [0.1, 0.45, 1, 3]
WEIGHTS = [np.array(theta) for theta in ([1.0, 0, 0], [1 / 3, 1 / 3, 1 / 3], [0.7, 0.3, 0])]
_rng = np.random.default_rng(0)
UNIT_VECTORS = [basis(5, 1), *(Hull(rows / np.sqrt(squares(rows))[:, None]) for rows in _rng.normal(size=(2, 6, 4)))]


def random_convex(outcomes, floor):
    """Two random pieces, and the constant `floor`."""
    slopes = np.pad(_rng.normal(size=(outcomes, 2, 3)), [(0, 0), (0, 1), (0, 0)])
    return Convex(slopes, np.tile([0, 0, floor], (outcomes, 1)))


def sized(cases, key="K"):
    """The cases with the M and n of their hull."""
    return [{"M": count(case[key]), "n": case[key].dimension, **case} for case in cases]


PLANE = {"Q": [TRIANGLE, LOPSIDED]}

CASES = {
    "list.rank": grid(K=HULLS),
    "list.width_sign": grid(K=HULLS, s=RADII),
    "list.l1_ball": grid(U=HULLS, R=[0.5, 2]),
    "model.basis": grid(n=[1, 2, 5], a=[0.5, 2]),
    "model.ones": grid(n=[1, 4], M=[1, 3]),
    "model.linear": grid(K=HULLS),
    "model.two_points": [{}],
    "model.all_ones": grid(M=[1, 4, 7]),
    "eq4.maximum": sized(grid(K=HULLS, m=[1, 2, 5], v=[0, 0.2, 1])),
    "eq11.variance": grid(**PLANE, theta=WEIGHTS, m=[1, 2, 4]),
    "eq11.vertex": grid(**PLANE, theta=WEIGHTS, R=[1]),
    "eq12.count": grid(M=range(1, 8), m=range(8)),
    "maurey.mean": grid(**PLANE, theta=WEIGHTS, m=[1, 2, 4]),
    "lemma3": grid(**PLANE, F=[random_convex(1, 0) for _ in range(2)], m=[1, 6], t=[0.2, 0.6], R=[1]),
    "lemma3.fubini": grid(**PLANE, F=[random_convex(5, 0)], m=[3], t=[0.2, 0.6], v=[0.5]),
    "lemma3.lifting": grid(**PLANE, F=[random_convex(4, -50)], m=[1, 3], t=[0.5], v=[0.45]),
    "lemma3.nearest": grid(Q=HULLS),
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
    "lattice.series": grid(M=[1, 2, 3], a=[0.7, 2]),
    "prop10.sharp.penalty": grid(**PLANE, F=[random_convex(4, -50)], R=[1], r=RADII, m=[1, 4], eta=[0, 0.5, 3]),
    "prop10.sharp.empty": grid(**PLANE, F=[random_convex(4, 0)], r=RADII),
    "eq34.vertices": grid(M=range(1, 6), m=range(1, 6)),
    "thm11.sharp.lattice": grid(M=[1, 2, 3], j=range(6), a=[0.7, 2]),
    "thm11.fast.step": grid(M=range(1, 6), j=range(6)),
}
