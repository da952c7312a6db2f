"""Get the breakpoints of a Lasso path from as few points, and in as cheap an arithmetic, as its checks allow."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from numerics.arguments import magnitude
from numerics.hull.arithmetic import EPSILON, WIDE_ZERO, Array, Number, long_zero
from numerics.hull.assessment import NO_MATRIX, NO_VECTOR
from numerics.hull.compiler import interpreted
from numerics.hull.inputs import unit_for, writable
from numerics.hull.lasso import fill_breakpoints
from numerics.hull.points import Points
from numerics.hull.products import Source

_FIRST_MEMBERS = 384
# Residuals and their products are made this many numbers at a time.
_BATCH = 1 << 21


@dataclass(frozen=True, eq=False)
class ProjectionPath:
    """Breakpoints of the projection on radius * hull. Between them the weights are linear in the radius.

    `radii` rise from zero, and row i of `weights` has l1 norm `radii[i]`. Unless a largest radius cut the path short,
    the last row is a least-squares solution, which serves for every larger radius.
    """

    radii: Array
    weights: Array


@dataclass(frozen=True, eq=False)
class Breakpoints:
    """A `ProjectionPath` with columns for the `members` alone, and whether a limit on its steps `interrupted` it."""

    members: Array
    radii: Array
    weights: Array
    interrupted: bool

    def among(self, count: int) -> ProjectionPath:
        if len(self.members) == count:
            return ProjectionPath(self.radii, self.weights)
        weights = np.zeros((len(self.radii), count))
        weights[:, self.members] = self.weights
        return ProjectionPath(self.radii, weights)


@dataclass(frozen=True, eq=False)
class InnerProducts:
    """All that a path in doubles needs of points and a target. `load` gives those themselves, should more be needed."""

    gram: Array
    scores: Array
    target_square: float
    dimension: int
    load: Callable[[], tuple[Points, Array]]


def trace(
    points: Points,
    target: Array,
    largest: float = math.inf,
    most_steps: float = math.inf,
    earlier: Breakpoints | None = None,
) -> Breakpoints:
    """The path up to the radius `largest`, or for `most_steps` breakpoints. An `earlier` part of it serves as a hint.

    It is traced on a working set. The slopes of the other points are linear between breakpoints, so the path is right
    if none of them leads at any breakpoint. Otherwise a larger set is chosen from those that came closest.
    """
    unit, target_unit = unit_for(points.magnitude()), unit_for(magnitude("target", target))
    if unit != 1.0 or target_unit != 1.0:
        ratio = target_unit / unit
        found = trace(points.divided(unit), target / target_unit, largest / ratio, most_steps)
        return Breakpoints(found.members, found.radii * ratio, found.weights * ratio, found.interrupted)
    scores = points.products(target)
    promise, size = np.abs(scores), _FIRST_MEMBERS
    if earlier is not None:
        promise = np.abs(points.products(target - points.take(earlier.members).combinations(earlier.weights[-1])))
        promise[earlier.members[earlier.weights.any(axis=0)]] = np.inf
    if largest == math.inf:
        # Towards least squares, points enter that showed no promise at the start.
        to_end = most_steps >= points.dimension
        size = max(
            size, min(4000, 10 * points.dimension) if to_end else 0, int(2.5 * min(most_steps, points.dimension))
        )
    while True:
        whole = 1.5 * size >= points.count
        members = np.arange(points.count) if whole else np.sort(np.argpartition(promise, -size)[-size:])
        steps = (
            most_steps if whole or largest == math.inf or size > 3 * points.dimension else min(most_steps, size // 3)
        )
        found = _trace_all(block := points.take(members), scores[members], target, largest, steps)
        if whole:
            return found
        promise = _closest_approach(points, block, members, target, found.weights)
        # The margin also catches points that share a large offset, whose slopes rounding cannot tell apart.
        missed = int(np.count_nonzero(np.delete(promise, members) > 1 - 1e-4))
        if not missed and not (found.interrupted and steps < most_steps):
            return Breakpoints(members, found.radii, found.weights, found.interrupted)
        promise[members[found.weights.any(axis=0)]] = np.inf
        size += size if found.interrupted and steps < most_steps else min(size // 4 + missed, size // 2)


def _trace_all(points: Points, scores: Array, target: Array, largest: float, most_steps: float) -> Breakpoints:
    products = InnerProducts(points.gram(), scores, target @ target, points.dimension, lambda: (points, target))
    return trace_products(products, largest, most_steps)


def _closest_approach(points: Points, block: Points, members: Array, target: Array, weights: Array) -> Array:
    """For each point, the largest ratio along the path of its slope to that of the active points."""
    closest, steepest = np.zeros(points.count), np.zeros(points.count)
    step = max(1, _BATCH // max(points.count, points.dimension))
    for first in range(0, len(weights), step):
        batch = weights[first : first + step]
        slopes = np.abs(points.products(target - block.combinations(batch)))
        own = slopes[:, members]
        # The active slopes are equal but for rounding, so the least of them errs on the safe side.
        levels = np.where(batch != 0, own, own.max(axis=1, keepdims=True)).min(axis=1, keepdims=True)
        # At least squares, only rounding is left of a slope.
        np.maximum(steepest, slopes.max(axis=0), out=steepest)
        slopes[slopes <= 1e-10 * steepest] = 0.0
        np.maximum(closest, (slopes / (levels + 1e-200)).max(axis=0), out=closest)
    return closest


def trace_products(products: InnerProducts, largest: float = math.inf, most_steps: float = math.inf) -> Breakpoints:
    """The path on all the points, whose sizes must be ordinary."""
    count, lengths = len(products.scores), np.sqrt(products.gram.diagonal())
    source = Source(NO_MATRIX, products.gram, lengths, True, products.dimension, float(lengths.max()))
    target, rank = NO_VECTOR, min(count, products.dimension)

    def attempt(fill: Callable[..., int], like: Number, nudged: bool, doubted: bool) -> Array | None:
        for room in (3 * rank + 8, 200 + 50 * rank + 4 * count):
            weights = np.zeros((int(min(room, most_steps + 1)), count))
            filled = fill(like, source, products.scores, target, largest, nudged, weights)
            if not filled:
                break
            if filled > most_steps or np.abs(weights[filled - 1]).sum() >= largest * (1 - 1e-9):
                return weights[:filled]
            if filled < len(weights):
                return (
                    None
                    if doubted and not _at_least_squares(products, lengths, weights[filled - 1])
                    else weights[:filled]
                )
        return None

    weights = attempt(fill_breakpoints, 0.0, False, doubted=True) if largest > 0 else np.zeros((1, count))
    if weights is None:
        points, target = products.load()
        source, target = source._replace(points=writable(points.dense()), gram=NO_MATRIX), writable(target)
    for wide, nudged in ((True, False), (True, True), (False, False), (False, True)):
        if weights is None:
            arithmetic = (fill_breakpoints, WIDE_ZERO) if wide else (interpreted(fill_breakpoints), long_zero())
            weights = attempt(*arithmetic, nudged, doubted=wide and nudged)
    if weights is None:
        raise ArithmeticError("the path could not be certified with 150 digits: the points span too many scales")
    # Events that tie share one breakpoint; those that tie at the start are within rounding of radius zero.
    sizes = np.abs(weights)
    radii, reaches = sizes.sum(axis=1), sizes @ lengths
    distinct = np.append(True, radii[1:] > np.maximum.accumulate(radii[:-1]) * (1 + 1e-13))
    # Among nearly parallel points, though, the weights can change while the radius does not, to the last digit.
    distinct[1:] |= np.abs(np.diff(weights, axis=0)) @ lengths > 1e-9 * reaches[1:]
    distinct[1:-1] &= reaches[1:-1] > 1e-14 * min(reaches[-1], math.sqrt(products.target_square))
    radii = radii[distinct]
    for row in range(1, 0 if (np.diff(radii) > 0).all() else len(radii)):
        radii[row] = max(radii[row], np.nextafter(radii[row - 1], np.inf))
    return Breakpoints(np.arange(count), radii, weights[distinct], len(weights) > most_steps)


def _at_least_squares(products: InnerProducts, lengths: Array, weights: Array) -> bool:
    """Whether a path has truly ended. Squares, and nudges, hide a small residual, and a small part of a point."""
    from scipy.linalg import cho_solve

    used, idle = np.flatnonzero(weights), np.flatnonzero((weights == 0) & (lengths > 0))
    if not len(used):
        return True
    scales = lengths[used]
    try:
        factor = np.linalg.cholesky(products.gram[np.ix_(used, used)] / scales / scales[:, None])
    except np.linalg.LinAlgError:
        return False
    if factor.diagonal().min() < 1e-5:
        return False
    if not len(idle) and products.scores @ weights < (1 - 1e-6) * products.target_square:
        return True
    points, target = products.load()
    block = points.take(used)

    def parts_in_span(vectors: Array) -> Array:
        return cho_solve((factor, True), (block.products(vectors) / scales).T, check_finite=False).T / scales

    noise = 16 * EPSILON * (math.sqrt(products.target_square) + np.abs(weights) @ lengths)
    residual = target - block.combinations(weights[used])
    if np.linalg.norm(residual) <= noise:
        return True
    removable = block.combinations(parts_in_span(residual))
    # A large offset in the target earns no allowance.
    allowed = noise + 1e-10 * np.linalg.norm(target - target.mean()) + 1e-7 * np.linalg.norm(residual)
    if np.linalg.norm(removable) > allowed:
        return False
    if np.linalg.norm(residual - removable) <= noise:
        return True
    step = max(1, _BATCH // points.dimension)
    for first in range(0, len(idle), step):
        some = idle[first : first + step]
        parts = parts_in_span(outside := points.take(some).dense())
        outside = outside - block.combinations(parts)
        outside -= block.combinations(parts_in_span(outside))
        if (np.linalg.norm(outside, axis=1) > 16 * EPSILON * (lengths[some] + np.abs(parts) @ scales)).any():
            return False
    return True
