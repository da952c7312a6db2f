"""Finitely many points that stand for an infinite set, with quadrature weights for integrals and series."""

from functools import cache

import numpy as np

from theory.formula.parse import parse_term
from theory.models.spaces import Array, along

_STEP = 1 / 24
_STEPS = np.arange(-3.2, 3.2, _STEP)
_SIZES = np.array([0.01, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 8, 16, 40])


# A function in a model is a constant plus a combination of these, over the coordinates of its arguments.
FEATURES = tuple(map(parse_term, ("x", "x**2", "abs(x)", "min(abs(x), 1)")))


def interval(low: Array | None, high: Array | None, depth: int, fine: bool) -> tuple[Array, Array]:
    """The double-exponential rules, which bear singular ends."""
    steps = _STEPS if fine else _STEPS[24:-24:6]
    power, slope = np.pi / 2 * np.sinh(steps), _STEP * np.pi / 2 * np.cosh(steps)
    if low is None and high is None:
        return along(np.sinh(power), depth), along(slope * np.cosh(power), depth)
    if low is None or high is None:
        offset = along(np.exp(power), depth)
        return high - offset if low is None else low + offset, along(slope, depth) * offset
    length = np.where(high >= low, high - low, np.nan if fine else 0)
    share = np.clip(1 / (1 + np.exp(-2 * power)), 0, 1 - 1e-12)
    return low + length * along(share, depth), length * along(slope / np.cosh(power) ** 2 / 2, depth)


@cache
def endless(summed: bool) -> tuple[Array, Array]:
    """Steps from the start of an infinite range. Beyond the first, a sum is taken for an integral."""
    head = np.arange(64.0 if summed else 16.0)
    edges = np.unique(np.rint(len(head) * (1.15 if summed else 4.0) ** np.arange(130 if summed else 4)))
    return np.concatenate([head, (edges[1:] + edges[:-1]) // 2]), np.concatenate([np.ones_like(head), np.diff(edges)])


def limit(terms: Array) -> Array:
    """The sum, if the terms die out. Far out they may overflow on the way."""
    lost = np.logical_and.accumulate(np.isnan(terms[::-1]))[::-1]
    last = np.take_along_axis(terms, (~lost).sum(0, keepdims=True) - 1, 0)[0]
    terms = np.where(lost, 0, terms)
    return np.where(np.abs(last) <= 1e-4 * np.abs(terms).sum(0), terms.sum(0), np.nan)


@cache
def everywhere(kind: str, dimension: int) -> Array:
    """Integers, reals, or with a dimension vectors."""
    if kind == "integers":
        return np.arange(-4.0, 13.0)
    if dimension <= 1:
        return np.concatenate([[0], _SIZES, -_SIZES])
    directions = np.random.default_rng(0).standard_normal((len(_SIZES), dimension))
    points = np.concatenate(
        [np.eye(dimension), directions / np.linalg.norm(directions, axis=1)[:, None] * _SIZES[:, None]]
    )
    return np.concatenate([np.zeros((1, dimension)), points, -points])[:, None]
