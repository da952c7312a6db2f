"""Bellec's premises about bounded processes and densities, on finite spaces, by enumerating every sample.

The atoms of a space are equally likely, and a function is a row of its values on them.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from scipy import linalg, spatial, special

from checks.papers.bellec.premises import gaussian
from checks.papers.bellec.premises.gaussian import Convex, count, simplex_grid, squares
from checks.papers.premises import grid
from numerics import Hull


@cache
def samples(atoms, n):
    """Every empirical measure of n observations, and its probability."""
    shares = simplex_grid(atoms, n)
    return shares, np.exp(special.gammaln(n + 1) - special.gammaln(n * shares + 1).sum(axis=1) - n * np.log(atoms))


def signed_samples(atoms, n):
    """The same with a random sign on each observation."""
    shares, chances = samples(2 * atoms, n)
    return shares[:, :atoms] - shares[:, atoms:], chances


@dataclass(frozen=True, eq=False)
class Functions:
    values: np.ndarray

    @property
    def atoms(self):
        return self.values.shape[1]

    def largest(self, measures):
        return (measures @ self.values.T).max(axis=1)


@dataclass(frozen=True, eq=False)
class Localised(Functions):
    """An infinite class: `values` holds many members, and its suprema of linear forms are exact."""

    problem: "Densities"
    rho: float

    def largest(self, measures):
        D = self.problem
        return D.hull.support(-measures / D.root_mass, np.sqrt(self.rho), centre=D.best * D.root_mass)


class Densities:
    def __init__(self, p_0, values):
        self.p_0, self.values = np.asarray(p_0, dtype=float), np.asarray(values, dtype=float)
        self.atoms = len(self.p_0)
        self.mass = 1 / (self.atoms * self.p_0)
        self.root_mass = np.sqrt(self.mass)
        self.hull = Hull(self.values * self.root_mass)
        self.best = self.hull.project(self.p_0 * self.root_mass).weights @ self.values

    def norm2(self, functions):
        return np.square(functions) @ self.mass


@cache
def fitted(D, n):
    return gaussian.projections(D.hull, samples(D.atoms, n)[0] / D.root_mass) / D.root_mass


def centred(atoms, n):
    return samples(atoms, n)[0] - 1 / atoms


def criterion(D, n, p):
    return D.norm2(p) - 2 * np.sum(samples(D.atoms, n)[0] * p, axis=1)


def localised(D, rho):
    members = D.best - simplex_grid(count(D.hull), 12) @ D.values
    return Localised(members * np.sqrt(rho / np.maximum(rho, D.norm2(members)))[:, None], D, rho)


def rademacher(H, n):
    measures, chances = signed_samples(H.atoms, n)
    slopes = measures @ H.values.T
    return Convex(np.stack([slopes, -slopes], axis=1), np.zeros((len(slopes), 2)), chances)


def least_ratio(H, Q):
    """The least L of (31), over a fine grid of weights."""
    weights = simplex_grid(count(Q), 12 if count(Q) < 6 else 2)
    return np.max(np.mean((weights @ H.values) ** 2, axis=1) / np.maximum(squares(weights @ Q.points), 1e-12))


def complexity(H, n):
    measures, chances = signed_samples(H.atoms, n)
    return chances @ H.largest(measures)


def coefficient_moment(D, n, power):
    measures, chances = signed_samples(D.atoms, n)
    return chances @ squares(measures / D.root_mass @ linalg.orth(D.hull.points.T)) ** (power / 2)


@cache
def coin():
    return Densities([1 / 2, 1 / 2], np.eye(2))


@cache
def unions(k, d):
    cells = int(k * d**2)
    indicators = np.eye(cells)[list(combinations(range(cells), int(k)))].sum(axis=1)
    return Densities(np.ones(cells), np.vstack([np.full(cells, 1 / d), indicators]))


def grid_offset(D, n, m):
    h = simplex_grid(count(D.hull), m) @ D.values - D.best
    return (2 * centred(D.atoms, n) @ h.T - D.norm2(h)).max(axis=1)


def rounding_error(K, m):
    """The largest gap between Q and the lower convex envelope of its values on the grid."""
    coarse, fine = (simplex_grid(count(K), order) for order in (m, 12 * m))
    lifted = np.column_stack([coarse[:, 1:], squares(coarse @ K.points)])
    apex = lifted.mean(axis=0) + np.eye(count(K))[-1] * 1e3
    facets = spatial.ConvexHull(np.vstack([lifted, apex])).equations
    lower = facets[facets[:, -2] < -1e-9]
    envelope = ((fine[:, 1:] @ lower[:, :-2].T + lower[:, -1]) / -lower[:, -2]).max(axis=1)
    return np.max(envelope - squares(fine @ K.points))


def log_moments(values, lam):
    """log E exp(λh) for each row h."""
    return special.logsumexp(lam * values, axis=1) - np.log(values.shape[1])


def signed_moments(H, Q, lam, v):
    weights = simplex_grid(count(Q), 12)
    h = weights @ H.values
    return np.all(log_moments(np.hstack([h, -h]), lam) <= v * squares(weights @ Q.points) + 1e-12)


def centred_moments(D, lam, v):
    h = simplex_grid(count(D.hull), 12) @ D.values - D.best
    return np.all(log_moments(h - h.mean(axis=1, keepdims=True), lam) <= v * D.norm2(h) + 1e-12)


TERMS = {
    **gaussian.TERMS,
    "peak": lambda H: H.largest(np.vstack([np.eye(H.atoms), -np.eye(H.atoms)])).max(),
    "dominated": lambda H, Q, L: len(H.values) == count(Q) and least_ratio(H, Q) <= L * (1 + 1e-9),
    "rademacher": rademacher,
    "spikes": lambda M, b: Functions(b * np.eye(int(M))),
    "second_moment": lambda H: np.mean(H.values**2, axis=1).max(),
    "complexity": complexity,
    "deviation": lambda H, n: H.largest(-centred(H.atoms, n)),
    "points": lambda D: D.hull,
    "class_peak": lambda D: np.abs(D.values).max(),
    "density_peak": lambda D: D.p_0.max(),
    "spread": lambda D: np.sqrt(D.norm2(D.values - D.best).max()),
    "localised": localised,
    "density_excess": lambda D, n: D.norm2(fitted(D, n) - D.p_0) - D.norm2(D.best - D.p_0),
    "drift": lambda D, n: np.sum(centred(D.atoms, n) * (fitted(D, n) - D.best), axis=1),
    "shift": lambda D, n: D.norm2(fitted(D, n) - D.best),
    "gain": lambda D, n: criterion(D, n, D.best) - criterion(D, n, fitted(D, n)),
    "first_weight": lambda D, n: np.array(
        [D.hull.project(shares / D.root_mass).weights[0] for shares in samples(D.atoms, n)[0]]
    ),
    "best_score": lambda D, n: (samples(D.atoms, n)[0] @ D.values[1:].T).max(axis=1),
    "fitted_mass": lambda D, n: fitted(D, n) @ D.mass,
    "coefficient_norm": lambda D, n: coefficient_moment(D, n, 1),
    "coefficient_energy": lambda D, n: coefficient_moment(D, n, 2),
    "coin": coin,
    "unions": unions,
    "signed_moments": signed_moments,
    "centred_moments": centred_moments,
    "grid_offset": grid_offset,
    "rounding_error": rounding_error,
}

CLASSES = [Functions(np.eye(3)), Functions(np.array([[1, -1, 0.5], [-1, 0.2, 0.5], [0.3, 1, 1]]))]
PROBLEMS = [
    coin(),
    Densities([1, 1, 1], np.eye(3)),
    Densities([0.2, 1, 0.6], [[1, -1, 0.5], [-0.5, 0.2, 1], [0, 1, 0]]),
    Densities([1, 0.1, 0.5], [[1, 0, -1], [-1, 0.3, 1]]),
]
# Bennett's bound is nearly attained: on one rare atom, the best function is -b and the other is b.
RARE_JUMP = Densities(np.ones(200), [np.r_[-1, np.zeros(199)], np.r_[1, np.full(199, -0.025)]])
SAMPLED = {"D": PROBLEMS, "n": [1, 2, 7]}
UNIONS = [*grid(k=[1, 2], d=[2], n=[1, 2, 4]), *grid(k=[1], d=[3], n=[1, 2])]


def with_chances(cases, key):
    return [{**case, "chances": samples(case[key].atoms, case["n"])[1]} for case in cases]


def processes(**choices):
    """Each class with each quadratic form, at the least L that (31) allows."""
    cases = grid(H=CLASSES, Q=[gaussian.basis(3, 1), gaussian.LOPSIDED], M=[3], b=[1], n=[1, 6], m=[1, 3], **choices)
    return [{**case, "L": least_ratio(case["H"], case["Q"])} for case in cases]


CASES = {
    "prop10.convex": grid(H=CLASSES, n=[1, 4]),
    "eq34.bernstein": processes(v=[0, 0.4, 1]),
    "prop10.sharp.moments": [
        {**case, "v": case["L"] * share * case["lam"] ** 2}
        for case in processes(lam=[0.05, 0.5, 2])
        for share in (0.45, 0.51, 0.6, 1.5)
    ],
    "prop10.sharp.union": [{**case, "eta": case["L"] * case["lam"] / 2} for case in processes(lam=[0.5, 1, 2])],
    "model.spikes": grid(M=[1, 2, 4], a=[0.5, 1], b=[0.5, 1], L=[0.25, 1, 4]),
    "model.spikes.one_draw": grid(M=[1, 2, 5], a=[0.5], b=[0.3, 1], r=[0.5, 2]),
    "model.spikes.many_draws": grid(M=[1, 2], n=[1, 2, 3, 10], a=[0.5], r=[0.5]),
    "thm12": with_chances(grid(H=CLASSES, b=[1], v=[1 / 3, 0.75], n=[1, 3, 8], x=[0.01, 1, 4]), "H"),
    "thm13.peaks": grid(D=PROBLEMS),
    "thm13.criterion": grid(**SAMPLED),
    "thm13.optimality": grid(**SAMPLED),
    "thm13.scaling": grid(**SAMPLED, u=[0.01, 0.3], rho=[0.3, 2]),
    "thm13.class": grid(D=[*PROBLEMS, RARE_JUMP], rho=[0.01, 0.3, 20]),
    "thm13.peeling": grid(**SAMPLED, rho=[0.01, 0.3, 20]),
    "lemma14.cauchy_schwarz": grid(**SAMPLED, t=[0.1, 1]),
    "lemma14.jensen": grid(**SAMPLED),
    "lemma14.moments": grid(**SAMPLED, d=[2, 3], p=[0.5, 1]),
    "model.coin": [{}],
    "model.coin.one_draw": [{}],
    "model.unions": grid(k=[1, 2], d=[2, 3]),
    "model.unions.score": UNIONS,
    "model.unions.criterion": UNIONS,
    "model.unions.mass": UNIONS,
    "model.unions.risk": UNIONS,
    "thm11.sharp.rounding": grid(**SAMPLED, m=[1, 3]),
    "thm11.sharp.sampling": grid(K=gaussian.HULLS, S=[1], m=[1, 2, 4]),
    "thm11.sharp.pivoting": gaussian.sized(grid(K=gaussian.HULLS, S=[1], m=[1, 2, 4])),
    "thm11.sharp.moments": grid(D=[*PROBLEMS, RARE_JUMP], b=[1], lam=[0.3, 0.628], v=np.geomspace(0.03, 0.4, 40)),
    "thm11.sharp.markov": with_chances(
        grid(D=PROBLEMS, n=[1, 5, 20], M=[2, 3], m=[1, 3], x=[0.1, 2, 4], lam=[0.6, 1.5, 2, 3.9]), "D"
    ),
}
