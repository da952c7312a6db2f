"""Projection on a hull, and quadratic minimisation over its weights.

The descent runs on the Gram matrix of a working set. The residual and every slope are then recomputed from the points:
points that beat the active ones join the working set, and another descent also refines away the error of squaring.
If that stalls before the duality gap is small, the descent is repeated in wide numbers.
"""

import math
from dataclasses import dataclass

import numpy as np

from numerics.arguments import magnitude
from numerics.hull.arithmetic import EPSILON, WIDE_ZERO, Array
from numerics.hull.assessment import NO_MATRIX, NO_VECTOR, allowance, gains_over, project_small
from numerics.hull.descent import descend, descend_wide
from numerics.hull.inputs import unit_for, writable
from numerics.hull.points import DensePoints, Points
from numerics.hull.products import Source

_REFINEMENTS = 3
_FIRST_MEMBERS = 48
# A generous bound on the relative error of inner products in single precision.
_ROUGHNESS = 1e-5


@dataclass(frozen=True, eq=False)
class Projection:
    """The nearest point of a hull, with its weights (signed if the hull is symmetric).

    `gap` is the duality gap of these very weights: no others lower distance² + penalty·weights by more.
    """

    weights: Array
    point: Array
    distance: float
    gap: float


@dataclass(frozen=True, eq=False)
class QuadraticMinimum:
    """Weights w, the value w'Gw - 2 linear'w there, and the duality gap: no weights lower the value by more."""

    weights: Array
    value: float
    gap: float


class _WorkingSet:
    """Some of the points, and their Gram matrix."""

    def __init__(self, points: Points, members: Array, gram: Array | None = None) -> None:
        self.members, self.block = members, points.take(members)
        self.gram = self.block.gram() if gram is None else gram
        self.lengths = np.sqrt(self.gram.diagonal())


def _grown(points: Points, kept: Array, gains: Array, crowded: bool) -> _WorkingSet:
    """The points kept, and as many again of those that gain most; far more if the last set was crowded."""
    size = len(kept) + max(_FIRST_MEMBERS, len(kept) * (3 if crowded else 1))
    if 1.25 * size >= points.count:
        return _WorkingSet(points, np.arange(points.count))
    gains[kept] = np.inf
    return _WorkingSet(points, np.sort(np.argpartition(gains, -size)[-size:]))


def project(
    points: Points, symmetric: bool, target: Array, linear: Array = NO_VECTOR, *, locate: bool = True
) -> Projection:
    """Minimise |u - target|² - 2 linear·w. Points that are not finite raise `ValueError`; all else must be valid.

    Without `locate` the point may be left empty, which can save a pass over the points.
    """
    found = _project(points, symmetric, writable(target), linear, locate or len(linear) > 0)
    if symmetric or not len(linear):
        return found
    # Beside a linear term, an offset that the target and the points in use share enters the rounding error squared.
    used = np.flatnonzero(found.weights)
    spread = found.weights[used] @ np.linalg.norm(points.take(used).dense() - found.point, axis=1)
    if np.linalg.norm(found.point) <= 30 * (found.distance + spread):
        return found
    near = _project(DensePoints(points.dense() - found.point), False, target - found.point, linear, True)
    point = points.combinations(near.weights)
    return Projection(near.weights, point, float(np.linalg.norm(target - point)), near.gap)


def _project(points: Points, symmetric: bool, target: Array, linear: Array, locate: bool) -> Projection:
    count, dimension = points.count, points.dimension
    if count <= 64 and count * dimension <= 16384:
        weights, point, distance, half_gap, solved = project_small(writable(points.dense()), symmetric, target, linear)
        if solved:
            return Projection(weights, point, distance, 2 * half_gap)

    # The first pass over the points also shows their size, so that ordinary ones need no pass of their own for it.
    if products := points.rough_products(target):
        slopes, square = products[1], products[0].trace()
    else:
        _, _, slopes, square = points.sweep(target, np.zeros(count), NO_VECTOR)
    extent = math.sqrt(square) if 1e-200 < square < 1e200 else points.magnitude()
    unit = unit_for(max(extent, magnitude("target", target), math.sqrt(magnitude("linear", linear))))
    if unit != 1.0:
        found = _project(points.divided(unit), symmetric, target / unit, linear / unit / unit, locate)
        return Projection(found.weights, found.point * unit, found.distance * unit, found.gap * unit * unit)
    if len(linear):
        slopes += linear
    if products:
        working = _WorkingSet(points, np.arange(count), products[0])
    else:
        working = _grown(points, np.arange(0), np.abs(slopes) if symmetric else slopes.copy(), False)
    return _refine(points, symmetric, target, linear, working, slopes, products is not None, locate)


def _refine(
    points: Points,
    symmetric: bool,
    target: Array,
    linear: Array,
    working: _WorkingSet,
    slopes: Array,
    rough: bool,
    locate: bool,
) -> Projection:
    """Descend from the slopes at zero weights until the gap is small. A `rough` Gram matrix gets two descents."""
    weights, residual, size, dimension = np.zeros(points.count), target, math.sqrt(target @ target), points.dimension

    def assess(carried: Array) -> tuple[Array, Array, Array, Array, float, float]:
        point, residual, slopes, _ = points.sweep(target, weights, carried)
        if len(linear):
            slopes += linear
        gains = np.empty(points.count)
        return (
            point,
            residual,
            slopes,
            gains,
            math.sqrt(residual @ residual),
            gains_over(weights, slopes, symmetric, gains),
        )

    stalls, objective, allowed, distance = 0, np.inf, 0.0, 0.0
    while True:
        members, lengths = working.members, working.lengths
        local = weights[members]
        # Wide numbers need the working set as a dense array, which large sparse points cannot afford.
        if stalls <= _REFINEMENTS or len(members) * dimension > max(4 * points.stored, 1 << 24):
            step = descend(working.gram, lengths, dimension, symmetric, slopes[members], local)
            if rough and not locate and objective < np.inf:
                # The second step is so small that the rough matrix gives its effect on the slopes, up to a bound.
                doubt = 2 * _ROUGHNESS * lengths.max() * (np.abs(step) @ lengths)
                half_gap = gains_over(local, slopes - working.gram @ step, symmetric, np.empty(len(local)))
                if half_gap <= allowed and doubt <= 30 * allowed:
                    return Projection(local, NO_VECTOR, distance, 2 * (half_gap + doubt))
            # Rounding the weights disturbs the residual more than a last small step corrects it, so that is carried.
            small = np.abs(step) @ lengths <= 1e-3 * (size + np.abs(local) @ lengths)
            carried = residual - working.block.combinations(step) if small and not rough else NO_VECTOR
        else:
            source = Source(writable(working.block.dense()), NO_MATRIX, lengths, symmetric, dimension, 0.0)
            carried = descend_wide(
                WIDE_ZERO, source, target, linear[members] if len(linear) else np.zeros(len(local)), local
            )
        weights[members] = local
        point, residual, slopes, gains, distance, half_gap = assess(carried)
        reach = np.abs(local) @ lengths
        if len(carried) and np.linalg.norm(target - point - carried) > 64 * EPSILON * (size + reach):
            point, residual, slopes, gains, distance, half_gap = assess(carried := NO_VECTOR)
        allowed = allowance(distance, size, reach, linear, weights)
        if half_gap <= allowed:
            break

        previous, objective = objective, distance**2 - 2 * (linear @ weights if len(linear) else 0.0)
        unsettled = (gains[members] > allowed + 8 * EPSILON * distance * lengths).any()
        gains[members] = np.minimum(gains[members], 0.0)
        if rough:
            rough = previous == np.inf
            working = working if rough else _WorkingSet(points, members)
        elif gains.max() > allowed:
            # Idle members are let go only while the objective falls, so no working set can come back.
            stalls += objective >= previous
            used = np.flatnonzero(weights)
            working = _grown(points, members if stalls else used, gains, len(used) > 0.85 * len(members))
        elif unsettled and stalls < 2 * _REFINEMENTS:
            stalls += 1
        else:
            break
    if len(carried):
        point, _, _, _, distance, half_gap = assess(NO_VECTOR)
    return Projection(weights, point, distance, 2 * half_gap)


def minimize(gram: Array, linear: Array, symmetric: bool) -> QuadraticMinimum:
    """Minimise w'Gw - 2 linear·w, for a contiguous Gram matrix."""
    count, lengths = len(linear), np.sqrt(gram.diagonal())
    weights, slopes = np.zeros(count), linear.copy()
    for attempt in range(_REFINEMENTS + 1):
        if attempt < _REFINEMENTS:
            descend(gram, lengths, count, symmetric, slopes, weights)
        else:
            descend_wide(WIDE_ZERO, Source(NO_MATRIX, gram, lengths, symmetric, count, 0.0), NO_VECTOR, linear, weights)
        slopes = linear - gram @ weights
        gains, reach = np.empty(count), np.abs(weights) @ lengths
        half_gap = gains_over(weights, slopes, symmetric, gains)
        if (gains <= 1e-13 * (reach * (reach + lengths) + np.abs(linear) + np.abs(linear) @ np.abs(weights))).all():
            break
    return QuadraticMinimum(weights, float(-(linear + slopes) @ weights), 2 * half_gap)
