"""Laws, classes, risks and the procedure. X takes the values 0, 1 and 2, so a function is three numbers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from typing import Literal

import numpy as np

Function = tuple[float, ...]
ZERO: Function = (0.0, 0.0, 0.0)
CLOSE = 1e-9


@dataclass(frozen=True)
class Law:
    """Atoms (x, y, probability)."""

    atoms: tuple[tuple[int, float, float], ...]

    @cached_property
    def columns(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        x, y, chances = np.array([atom for atom in self.atoms if atom[2] > 0]).T
        return x.astype(int), y, chances

    @cached_property
    def design(self) -> np.ndarray:
        return np.bincount(self.columns[0], self.columns[2], minlength=3)

    def norms(self, functions: np.ndarray, p: float = 2) -> np.ndarray:
        return (np.abs(functions) ** p @ self.design) ** (1 / p)


@dataclass(frozen=True, eq=False)
class Sample:
    x: np.ndarray
    y: np.ndarray


@dataclass(frozen=True)
class Class:
    """The points themselves, the segments from 0 to them, or the segment from the first to the last.

    A `solid` class is the differences of a star-shaped one: parallelograms, stood in for by rays through a grid.
    """

    points: tuple[Function, ...]
    shape: Literal["points", "star", "solid", "segment"] = "points"

    @cached_property
    def array(self) -> np.ndarray:
        return np.array(self.points).reshape(-1, 3)

    def __hash__(self) -> int:
        return hash(self.array.tobytes())


def class_of(rows: Iterable[Iterable[float]], shape: Literal["points", "star", "solid", "segment"] = "points") -> Class:
    return Class(tuple(sorted(set(map(tuple, (np.round(np.array(rows), 12) + 0.0).tolist())))), shape)


def _on_segment(f: np.ndarray, start: np.ndarray, ends: np.ndarray) -> bool:
    lengths = [np.linalg.norm(gap, axis=-1) for gap in (f - start, ends - f, ends - start)]
    return bool(np.any(lengths[0] + lengths[1] <= lengths[2] + CLOSE))


def compact(P: Law, K: Class) -> bool:
    return len(K.points) > 0


def finite(K: Class) -> bool:
    return K.shape == "points"


def convex(K: Class) -> bool:
    return K.shape == "segment"


def member(f: Function, K: Class) -> bool:
    if finite(K):
        return bool(np.any(np.abs(K.array - f).max(axis=1) < CLOSE))
    return _on_segment(np.array(f), K.array[0] if convex(K) else np.zeros(3), K.array)


def subset(V: Class, K: Class) -> bool:
    return all(member(f, K) for f in V.points)


def star_shaped(K: Class) -> bool:
    return all(member(mid(f, ZERO), K) for f in K.points[:20])


def count(K: Class) -> int:
    return len(K.points)


def mid(f: Function, g: Function) -> Function:
    return tuple((a + b) / 2 for a, b in zip(f, g, strict=True))


@cache
def midpoints(K: Class) -> Class:
    return class_of([mid(f, g) for f, g in combinations_with_replacement(K.points, 2)])


@cache
def differences(K: Class) -> Class:
    solid = K.shape in ("star", "solid")
    return class_of((K.array[:, None] - K.array).reshape(-1, 3), "solid" if solid else K.shape)


def shifted(K: Class, u: Function) -> Class:
    return class_of(K.array - u)


def star(K: Class) -> Class:
    return class_of([ZERO, *K.points], "solid" if K.shape == "solid" else "star")


def span(K: Class) -> Class:
    return star(class_of([*K.points, *differences(midpoints(K)).points]))


@cache
def ball(P: Law, K: Class, r: float) -> Class:
    norms = P.norms(K.array)
    if finite(K):
        return class_of(K.array[norms <= r])
    return class_of(K.array * (r / np.maximum(norms, r))[:, None], K.shape)


def equivalent(P: Law, K: Class, q: float, L: float) -> bool:
    return bool(np.all(P.norms(K.array, q) <= L * P.norms(K.array) + CLOSE))


def subgaussian(P: Law, K: Class, L: float) -> bool:
    return all(equivalent(P, K, p, L * np.sqrt(p)) for p in (2, 3, 4, 8, 16))


def small_ball(P: Law, K: Class, kappa0: float, eps: float) -> bool:
    gaps = differences(class_of([ZERO, *K.points])).array
    return bool(np.all((np.abs(gaps) >= kappa0 * P.norms(gaps)[:, None] - CLOSE) @ P.design >= eps - CLOSE))


def _rank(P: Law, K: Class) -> int:
    return int(np.linalg.matrix_rank(K.array * P.design, tol=CLOSE))


def rays(P: Law, K: Class) -> int:
    norms = P.norms(K.array)
    return len(np.unique(np.round(K.array[norms > 0] / norms[norms > 0, None], 6) + 0.0, axis=0))


def has_area(P: Law, K: Class) -> bool:
    return K.shape == "solid" and _rank(P, K) >= 2


def on_segments(P: Law, K: Class, n: float, r: float) -> bool:
    return not has_area(P, K) and rays(P, K) <= n and P.norms(K.array).max() <= r + CLOSE


def on_discs(P: Law, S: Class, K: Class, n: float, r: float) -> bool:
    """S stands for its span, and any two rays of K share a disc."""
    in_span = _rank(P, class_of([*S.points, *K.points])) == _rank(P, S)
    return in_span and (_rank(P, K) <= 2 or rays(P, K) <= 2 * n) and P.norms(K.array).max() <= r + CLOSE


def on_sphere(P: Law, K: Class, r: float) -> bool:
    return finite(K) and np.allclose(P.norms(K.array), r)


def _reach(P: Law, V: Class, K: Class) -> float:
    return P.norms(K.array[:, None] - V.array).min(axis=1).max()


def covers(P: Law, V: Class, K: Class, eta: float) -> bool:
    return _reach(P, V, K) <= eta + CLOSE


def best_net(P: Law, K: Class, m: float) -> Class:
    nets = map(class_of, combinations(K.points, min(int(np.exp(m)), count(K))))
    return min(nets, key=lambda V: _reach(P, V, K))


def entropy_number(P: Law, K: Class, m: float) -> float:
    return _reach(P, best_net(P, K, m), K)


def noise(P: Law, f: Function, q: float) -> float:
    x, y, chances = P.columns
    return (np.abs(np.array(f)[x] - y) ** q @ chances) ** (1 / q)


def target_in(P: Law, q: float) -> bool:
    return residual_in(P, ZERO, q)


def residual_in(P: Law, f: Function, q: float) -> bool:
    return bool(np.isfinite(noise(P, f, q)))


def risk(P: Law, f: Function) -> float:
    return noise(P, f, 2) ** 2


def emp_risk(D: Sample, f: Function) -> float:
    return np.mean((np.array(f)[D.x] - D.y) ** 2)


def dist(P: Law, f: Function, g: Function) -> float:
    return float(P.norms(np.subtract(f, g)))


def emp_square(D: Sample, f: Function, g: Function) -> float:
    return np.mean(np.subtract(f, g)[D.x] ** 2)


def corr(P: Law, u0: Function, u: Function) -> float:
    x, y, chances = P.columns
    return ((np.array(u0)[x] - y) * np.subtract(u, u0)[x]) @ chances


def emp_corr(D: Sample, u0: Function, u: Function) -> float:
    return np.mean((np.array(u0)[D.x] - D.y) * np.subtract(u, u0)[D.x])


def best(P: Law, K: Class) -> Function:
    if not convex(K):
        return min(K.points, key=lambda f: risk(P, f))
    start, end = K.points[0], K.points[-1]
    share = np.clip(-corr(P, start, end) / dist(P, start, end) ** 2, 0, 1)
    return tuple(start + share * np.subtract(end, start))


def worst(P: Law, K: Class) -> Function:
    return max(K.points, key=lambda f: risk(P, f))


def erm(D: Sample, K: Class) -> Function:
    return min(K.points, key=lambda f: emp_risk(D, f))


def farthest(P: Law, K: Class, f: Function) -> Function:
    return K.points[np.argmax(P.norms(K.array - f))]


def endpoint(P: Law, K: Class) -> Function:
    return max(K.points, key=lambda f: dist(P, f, farthest(P, K, f)))


def diameter(P: Law, K: Class) -> float:
    return P.norms(K.array[:, None] - K.array).max()


def favourable(P: Law, K: Class) -> bool:
    return all(corr(P, best(P, K), f) >= -CLOSE for f in K.points)


def independent_noise(P: Law, f: Function) -> bool:
    x, y, chances = P.columns
    values, labels = np.unique(np.round(y - np.array(f)[x], 9), return_inverse=True)
    joint = np.zeros((3, len(values)))
    np.add.at(joint, (x, labels), chances)
    return np.allclose(joint, np.outer(P.design, joint.sum(axis=0))) and abs(joint.sum(axis=0) @ values) < CLOSE


def block_means(functions: np.ndarray, x: np.ndarray, ell: float) -> np.ndarray:
    """Of |w|, for each function w (first axis) and each block (last axis) of the samples `x`."""
    length = int(ell)
    blocks = x[..., : x.shape[-1] // length * length].reshape(*x.shape[:-1], -1, length)
    return np.abs(functions)[:, blocks].mean(axis=-1)


def med(D: Sample, ell: float, f: Function, g: Function) -> float:
    return float(np.median(block_means(np.subtract([f], g), D.x, ell)))


def screened(D: Sample, F: Class, ell: float, r: float, kappa: float) -> Class:
    g = erm(D, F)
    return class_of(
        [f for f in F.points if emp_risk(D, f) <= emp_risk(D, g) + max(3 * r**2, kappa * med(D, ell, f, g) ** 2)]
    )


def _oracle_shortfall(P: Law, D: Sample, W: Class, a: float, theta: float) -> np.ndarray:
    wstar = best(P, W)
    gaps = np.array([risk(P, w) - emp_risk(D, w) for w in W.points]) - (risk(P, wstar) - emp_risk(D, wstar))
    return gaps - np.maximum(a, theta * P.norms(W.array - wstar) ** 2)


def oracle_inequality(P: Law, D: Sample, W: Class, a: float, theta: float) -> bool:
    return bool(_oracle_shortfall(P, D, W, a, theta).max() <= CLOSE)


def oracle_breaker(P: Law, D: Sample, W: Class, a: float, theta: float) -> Function:
    return W.points[np.argmax(_oracle_shortfall(P, D, W, a, theta))]


# The models of the witnesses.

Procedure = Callable[[Class, Sample, Sample], Function]


def output(Psi: Procedure, P: Law, F: Class, D1: Sample, D2: Sample, delta: float) -> Function:
    return Psi(F, D1, D2)


def spike(m: float, p: float) -> Law:
    return Law(((0, 0.0, 1 - p), (0, m / p, p)))


def coin(m: float) -> Law:
    return tilted(0.0, m)


def tilted(t: float, m: float) -> Law:
    return Law(((0, t, 0.5), (1, m, 0.5)))


def level(c: float) -> Function:
    return (c, c, c)


def levels(a: float, b: float) -> Class:
    return class_of([level(a), level(b)])


def slopes() -> Class:
    return class_of([ZERO, (0, 1, 2)])


def corner() -> Class:
    return class_of([*slopes().points, level(1)])


def rivals(t: float, s: float) -> Class:
    return class_of([ZERO, (t, s, 0)])


def point(t: float) -> Sample:
    return Sample(np.zeros(1, dtype=int), np.array([t]))


def origin() -> Sample:
    return point(0)


def blank(D: Sample) -> bool:
    return not (D.x.any() or D.y.any())


def _on_blank_samples(Psi: Procedure, F: Class, N: float) -> Function:
    zeros = Sample(np.zeros(int(N), dtype=int), np.zeros(int(N)))
    return Psi(F, zeros, zeros)


def level_guess(Psi: Procedure, N: float, delta: float) -> float:
    return _on_blank_samples(Psi, levels(0, 1), N)[0]


def slope_guess(Psi: Procedure, N: float, delta: float) -> float:
    return _on_blank_samples(Psi, slopes(), N)[1]
