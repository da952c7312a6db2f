"""Empirical processes and fixed points: by enumerating the samples, or by seeded simulation where they are too many."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np
from scipy.special import bdtr

from checks.papers.mendelson.premises import classes as c
from checks.papers.mendelson.premises.classes import CLOSE, Class, Function, Law, Sample
from checks.papers.mendelson.premises.variables import Variable

LARGEST_ENUMERATED = 10
SIMULATED_SAMPLES, SIMULATED_SIGNS, CHOICES = 12, 2000, 40
# A fixed point is the least of these radii that meets its condition, or 0 if the first does.
RADII = 2.0 ** np.arange(-6, 11)


@cache
def draws(P: Law, N: float) -> tuple[np.ndarray, np.ndarray]:
    """The atoms of each sample, and its probability."""
    chances = P.columns[2]
    if N > LARGEST_ENUMERATED:
        atoms = np.random.default_rng(0).choice(len(chances), (SIMULATED_SAMPLES, int(N)), p=chances)
        return atoms, np.full(len(atoms), 1 / len(atoms))
    atoms = np.array(list(product(range(len(chances)), repeat=int(N))))
    return atoms, chances[atoms].prod(axis=1)


@cache
def sample(P: Law, N: float, k: float) -> np.ndarray:
    x, y, _ = P.columns
    return np.array([Sample(x[atoms], y[atoms]) for atoms in draws(P, N)[0]])


def signs(N: float) -> np.ndarray:
    return np.array(list(product((-1, 1), repeat=int(N))))


def sign_sum(N: float) -> np.ndarray:
    return signs(N).sum(axis=1)


@cache
def _signed_counts(P: Law, N: float) -> tuple[np.ndarray, np.ndarray]:
    """The sum of the signs at each atom, for each sample and then each choice of signs; and their probabilities."""
    if N > LARGEST_ENUMERATED:
        rng = np.random.default_rng(1)
        counts = rng.multinomial(int(N), P.columns[2], SIMULATED_SIGNS)
        return 2 * rng.binomial(counts, 0.5) - counts, np.full(len(counts), 1 / len(counts))
    atoms, chances = draws(P, N)
    counts = signs(N) @ (atoms[:, :, None] == np.arange(len(P.columns[2])))
    return counts.reshape(-1, counts.shape[-1]), np.repeat(chances, counts.shape[1]) / counts.shape[1]


@cache
def _sphere() -> np.ndarray:
    """Fibonacci points, as a quadrature rule."""
    index = np.arange(1500) + 0.5
    height, angle = 1 - 2 * index / len(index), np.pi * (1 + 5**0.5) * index
    return np.stack([np.sqrt(1 - height**2) * np.cos(angle), np.sqrt(1 - height**2) * np.sin(angle), height])


def gauss(P: Law, K: Class) -> float:
    mean_length = np.sqrt(8 / np.pi)
    return mean_length * (K.array * np.sqrt(P.design) @ _sphere()).max(axis=0).mean()


def _largest_signed_sum(P: Law, terms: np.ndarray, N: float) -> np.ndarray:
    return np.abs(terms @ _signed_counts(P, N)[0].T).max(axis=0, initial=0) / np.sqrt(N)


def rademacher(P: Law, K: Class, N: float) -> float:
    return _largest_signed_sum(P, K.array[:, P.columns[0]], N) @ _signed_counts(P, N)[1]


def largest_mean(P: Law, K: Class, N: float) -> float:
    atoms, chances = draws(P, N)
    return np.abs(K.array)[:, P.columns[0][atoms]].mean(axis=-1).max(axis=0, initial=0) @ chances


def _unit_sphere(P: Law, S: Class) -> np.ndarray:
    """Functions of norm 1, spread over the span for which S stands."""
    functions = _sphere().T / np.sqrt(P.design) @ np.linalg.pinv(S.array) @ S.array
    return functions / P.norms(functions)[:, None]


def unit_rademacher(P: Law, S: Class, N: float, n: float) -> float:
    """The best of some seeded choices of n functions."""
    choices = np.random.default_rng(2).choice(_unit_sphere(P, S), (CHOICES, int(n)))
    return max(rademacher(P, c.class_of(choice), N) for choice in choices)


def subgaussian_scale(P: Law, S: Class) -> float:
    functions = _unit_sphere(P, S)
    return max(np.sqrt(2 * np.log((np.cosh(t * functions) @ P.design).max())) / t for t in np.geomspace(0.01, 8, 20))


def selection_risk(M: float, N: float, q: float, y: float) -> float:
    """The worst of these cases: the constants 1 and -1 (if M allows two), and Y = ±y with a bias towards +y."""
    bias = np.minimum(np.linspace(0, 3, 31) / np.sqrt(N), 1)
    return (M >= 2) * (4 * y * bias * bdtr(N // 2, int(N), (1 + bias) / 2)).max()


def _products(K: Class, u0: Function, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return K.array[:, x] * (np.array(u0)[x] - y)


def multiplier(P: Law, K: Class, N: float, u0: Function) -> np.ndarray:
    return _largest_signed_sum(P, _products(K, u0, *P.columns[:2]), N)


@cache
def _local(P: Law, F: Class, u0: Function, r: float) -> Class:
    return c.ball(P, c.star(c.shifted(c.midpoints(F), u0)), r)


def _centred(P: Law, K: Class, u0: Function, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each w in K, the size of the mean of (u0 - y) w over the last axis, less its expectation."""
    means = _products(K, u0, *P.columns[:2]) @ P.columns[2]
    return np.abs(_products(K, u0, x, y).mean(axis=-1).T - means).T


def multiplier_miss(P: Law, F: Class, N: float, u0: Function, r: float, zeta: float) -> float:
    return (multiplier(P, _local(P, F, u0, r), N, u0) > zeta * r**2 * np.sqrt(N) + CLOSE) @ _signed_counts(P, N)[1]


def single_miss(P: Law, F: Class, N: float, u0: Function, r: float, kappa: float) -> float:
    (x, y, _), (atoms, chances) = P.columns, draws(P, N)
    return ((_centred(P, _local(P, F, u0, r), u0, x[atoms], y[atoms]) >= kappa * r**2 / 2) @ chances).max()


def largest_variance(P: Law, F: Class, u0: Function, r: float) -> float:
    terms = _products(_local(P, F, u0, r), u0, *P.columns[:2])
    return (terms**2 @ P.columns[2] - (terms @ P.columns[2]) ** 2).max()


def variance_at_most(P: Law, F: Class, u0: Function, r: float, v: float) -> bool:
    return largest_variance(P, F, u0, r) <= v + CLOSE


def local_deviation(P: Law, F: Class, D: Sample, u0: Function, r: float) -> float:
    return _centred(P, _local(P, F, u0, r), u0, D.x, D.y).max()


def _deviations(P: Law, F: Class, D: Sample, u0: Function) -> tuple[np.ndarray, np.ndarray]:
    gaps = Class(tuple(map(tuple, c.midpoints(F).array - u0)))
    return _centred(P, gaps, u0, D.x, D.y), P.norms(gaps.array)


def deviation(P: Law, F: Class, D: Sample, u0: Function, r: float) -> float:
    sizes, norms = _deviations(P, F, D, u0)
    return (sizes / np.maximum(norms, r) ** 2).max()


def far_deviation(P: Law, F: Class, D: Sample, u0: Function, r: float) -> float:
    sizes, norms = _deviations(P, F, D, u0)
    far = (norms >= r - CLOSE) & (norms > 0)
    return (sizes[far] / norms[far] ** 2).max(initial=0)


@cache
def deviation_miss(P: Law, F: Class, N: float, u0: Function, r: float, rho: float) -> float:
    return np.array([deviation(P, F, D, u0, r) > rho for D in sample(P, N, 1)]) @ draws(P, N)[1]


def hardest(P: Law, F: Class, N: float, r: float, rho: float, p: float, b: float) -> Function:
    centres = (u for u in c.midpoints(F).points if c.risk(P, u) <= b and deviation_miss(P, F, N, u, r, rho) > p)
    return next(centres, c.best(P, F))


def _least_radius(meets: Callable[[float], bool]) -> float:
    least = next(r for r in RADII if meets(r))
    return 0.0 if least == RADII[0] else least


def _spread(P: Law, F: Class, r: float) -> Class:
    return c.ball(P, c.differences(c.star(c.differences(c.midpoints(F)))), r)


def r_Q1(P: Law, F: Class, N: float, zeta: float) -> float:
    return _least_radius(lambda r: gauss(P, _spread(P, F, r)) <= zeta * np.sqrt(N) * r + CLOSE)


def r_Q2(P: Law, F: Class, N: float, zeta: float) -> float:
    return _least_radius(lambda r: rademacher(P, _spread(P, F, r), N) <= zeta * np.sqrt(N) * r + CLOSE)


@cache
def r_M(P: Law, F: Class, N: float, zeta: float, delta: float, u0: Function) -> float:
    return _least_radius(lambda r: multiplier_miss(P, F, N, u0, r, zeta) <= delta + CLOSE)


def r_0(P: Law, F: Class, N: float, kappa: float, u0: Function) -> float:
    return _least_radius(lambda r: single_miss(P, F, N, u0, r, kappa) <= 0.5 + CLOSE)


def sup_r_M(P: Law, F: Class, N: float, zeta: float, delta: float) -> float:
    return max(r_M(P, F, N, zeta, delta, u0) for u0 in c.midpoints(F).points)


def sup_r_0(P: Law, F: Class, N: float, kappa: float) -> float:
    return max(r_0(P, F, N, kappa, u0) for u0 in c.midpoints(F).points)


def slowest(P: Law, F: Class, N: float, zeta: float, delta: float) -> Function:
    return max(c.midpoints(F).points, key=lambda u0: r_M(P, F, N, zeta, delta, u0))


# Squares and medians. These ratios are constant along a ray, so the ends of a star-shaped class stand for it.


@cache
def _units(P: Law, K: Class, r: float) -> np.ndarray:
    """The members of norm at least r, divided by their norms."""
    norms = P.norms(K.array)
    far = norms >= r - CLOSE
    return K.array[far] / norms[far, None]


def least_ratio(P: Law, K: Class, D: Sample, r: float) -> float:
    return min((_units(P, K, r)[:, D.x] ** 2).mean(axis=1), default=1.0)


def least_median(P: Law, K: Class, D: Sample, ell: float, r: float) -> float:
    return min(np.median(c.block_means(_units(P, K, r), D.x, ell), axis=1), default=1.0)


def largest_median(P: Law, K: Class, D: Sample, ell: float, r: float) -> float:
    return (np.median(c.block_means(K.array, D.x, ell), axis=1) / np.maximum(P.norms(K.array), r)).max()


def _clipped(P: Law, K: Class, r: float, tau: float) -> np.ndarray:
    return np.minimum(_units(P, K, r) ** 2, tau**2)


def clip_loss(P: Law, K: Class, r: float, tau: float) -> float:
    return (1 - _clipped(P, K, r, tau) @ P.design).max(initial=0)


def clip_variance(P: Law, K: Class, r: float, tau: float) -> float:
    squares = _clipped(P, K, r, tau)
    return (squares**2 @ P.design - (squares @ P.design) ** 2).max(initial=0)


def _clip_gaps(P: Law, K: Class, x: np.ndarray, r: float, tau: float) -> np.ndarray:
    squares = _clipped(P, K, r, tau)
    return np.abs(squares[:, x].mean(axis=-1).T - squares @ P.design).max(axis=-1, initial=0)


def clip_gap(P: Law, K: Class, D: Sample, r: float, tau: float) -> float:
    return float(_clip_gaps(P, K, D.x, r, tau))


def mean_clip_gap(P: Law, K: Class, N: float, r: float, tau: float) -> float:
    atoms, chances = draws(P, N)
    return _clip_gaps(P, K, P.columns[0][atoms], r, tau) @ chances


def low_share(P: Law, K: Class, D: Sample, ell: float, r: float, t: float) -> float:
    return (c.block_means(r * _units(P, K, r), D.x, ell) < t).mean(axis=1).max(initial=0)


def high_share(P: Law, K: Class, D: Sample, ell: float, r: float, t: float) -> float:
    return (c.block_means(c.ball(P, K, r).array, D.x, ell) > t).mean(axis=1).max()


def _ramp(means: np.ndarray, t: float, g: float) -> np.ndarray:
    return np.clip((t + g - means) / g, 0, 1)


def _expected_ramp(P: Law, functions: np.ndarray, ell: float, t: float, g: float) -> np.ndarray:
    atoms, chances = draws(P, ell)
    return _ramp(c.block_means(functions, P.columns[0][atoms], ell)[..., 0], t, g) @ chances


@cache
def _ramp_centres(P: Law, K: Class, ell: float, r: float, t: float, g: float) -> tuple[np.ndarray, np.ndarray]:
    """The ramp is not constant along a ray, so each ray is taken at three lengths."""
    functions = np.concatenate([share * c.ball(P, K, r).array for share in (1 / 3, 2 / 3, 1)])
    return functions, _expected_ramp(P, functions, ell, t, g)


def _ramp_gaps(P: Law, K: Class, x: np.ndarray, ell: float, r: float, t: float, g: float) -> np.ndarray:
    functions, centres = _ramp_centres(P, K, ell, r, t, g)
    return np.abs(_ramp(c.block_means(functions, x, ell), t, g).mean(axis=-1).T - centres).max(axis=-1)


def ramp_gap(P: Law, K: Class, D: Sample, ell: float, r: float, t: float, g: float) -> float:
    return float(_ramp_gaps(P, K, D.x, ell, r, t, g))


def mean_ramp_gap(P: Law, K: Class, N: float, ell: float, r: float, t: float, g: float) -> float:
    atoms, chances = draws(P, N)
    return _ramp_gaps(P, K, P.columns[0][atoms], ell, r, t, g) @ chances


def block_rademacher(P: Law, K: Class, N: float, ell: float, r: float) -> float:
    atoms, chances = draws(P, N)
    means = c.block_means(c.ball(P, K, r).array, P.columns[0][atoms], ell)
    return np.abs(means @ signs(N // ell).T).max(axis=0).mean(axis=1) @ chances / (N // ell)


def lightest(P: Law, K: Class, ell: float, r: float, t: float, g: float) -> Variable:
    functions = r * _units(P, K, r)
    if not len(functions):
        return Variable((r,), (1.0,))
    chosen = functions[np.argmax(_expected_ramp(P, functions, ell, t, g))]
    return Variable(tuple(chosen[P.design > 0]), tuple(P.design[P.design > 0]))
