"""Check a path from scratch, and shed the rounding errors that it has gathered.

What a path tracks carries errors in proportion to the longest points that it has leant on. It starts at the best
vertex, which may be 1e13 times as long as the rest, and later holds that point at a tiny weight. So when the scale of
the weighted points has `shrunk`, everything is computed again from the shortest active point.
"""

import math

import numpy as np

from numerics.hull.arithmetic import EPSILON, Number, epsilon, promote, rounded
from numerics.hull.basis import Basis, enter, orthogonalise, start
from numerics.hull.compiler import helper
from numerics.hull.path import IGNORED, LARGEST, SPEED, TAU, TOLERANCE, VALUE, Path
from numerics.hull.products import Source, combine, excess_over, multiply, overlaps, resolve, subtract_from


@helper
def strained(basis: Basis, position: int) -> bool:
    """Whether this point is so near the affine hull of the others that its exit would leave lasting errors."""
    condition = 0.0
    for i in range(basis.size[0] - 1):
        entry = rounded(basis.axes[i, position]) * basis.length[position]
        condition += entry * entry
    return condition > epsilon(basis.height[0]) ** -0.25


@helper
def rebuild(basis: Basis, path: Path) -> bool:
    """Forget the rounding errors of earlier pieces. Returns whether the active points are still independent."""
    size, first, mutual = basis.size[0], 0, basis.mutual
    for i in range(size):
        first = i if basis.length[i] < basis.length[first] else first
    basis.point[0], basis.point[first] = basis.point[first], basis.point[0]
    basis.sign[0], basis.sign[first] = basis.sign[first], basis.sign[0]
    for i in range(size):
        mutual[0, i], mutual[first, i] = mutual[first, i], mutual[0, i]
    for i in range(size):
        mutual[i, 0], mutual[i, first] = mutual[i, first], mutual[i, 0]
    start(basis, basis.point[0], basis.sign[0], basis.mutual[0, 0])
    for i in range(1, size):
        for j in range(i):
            basis.column[j] = basis.mutual[i, j]
        distance, pull, _ = orthogonalise(basis, basis.mutual[i, i])
        if distance <= 0.0:
            return False
        enter(basis, basis.point[i], basis.sign[i], basis.mutual[i, i], distance, pull)
    for i in range(size):
        basis.column[i] = basis.sign[i] * path.scores[basis.point[i]]
    resolve(path.drift, basis.work, basis.axes, size - 1, basis.column, size)
    path.state[VALUE] = path.state[SPEED] = promote(basis.height[0], 0.0)
    for i in range(size):
        path.state[VALUE] += basis.nearest[i] * basis.column[i]
        path.state[SPEED] += path.drift[i] * basis.column[i]
    return True


@helper
def pin(source: Source, basis: Basis, path: Path) -> bool:
    """Whether the origin is in the affine hull, up to the rounding of each coordinate; if so, make that exact.

    Inner products cannot tell a distance of 1e-8 from zero, so this goes back to the points.
    """
    size, dimension, point, signed = basis.size[0], source.dimension, path.scratch, basis.column
    for attempt in range(3):
        for i in range(size):
            signed[i] = basis.sign[i] * basis.nearest[i]
        combine(point, dimension, source.points, basis.point, signed, size)
        if attempt == 2:
            break
        multiply(signed, size, source.points, basis.point, point, dimension)
        for i in range(size):
            signed[i] *= basis.sign[i]
        resolve(basis.axis, basis.work, basis.axes, size - 1, signed, size)
        for i in range(size):
            basis.nearest[i] -= basis.axis[i]
    value, reach = promote(point[0], 0.0), 0.0
    for i in range(size):
        value += signed[i] * path.scores[basis.point[i]]
        reach += (abs(rounded(signed[i])) + EPSILON * EPSILON) * basis.length[i]
    for axis in range(dimension):
        extent = 0.0
        for i in range(size):
            extent += abs(basis.sign[i] * source.points[basis.point[i], axis])
        if abs(rounded(point[axis])) > 8.0 * EPSILON * min(reach, extent):
            return False
    basis.height[0], path.state[VALUE] = promote(value, 0.0), value
    return True


@helper
def measure(source: Source, basis: Basis, path: Path, tau: Number) -> tuple[Number, float, float]:
    """Recompute `alignment` from the weights at τ, trusting nothing that was tracked.

    Returns the alignment that the active points share, how far the tracked quantities are off, and the weighted size
    of the active scores, all in units of the scores. The duality gap is the largest excess of an alignment over that
    level.
    """
    size, count, signed, alignment = basis.size[0], len(path.scores), basis.column, path.alignment
    total = value = promote(tau, 0.0)
    scale = reach = error = 0.0
    for i in range(size):
        weight, score = basis.nearest[i] + tau * path.drift[i], basis.sign[i] * path.scores[basis.point[i]]
        signed[i] = basis.sign[i] * weight / tau
        total += weight
        value += weight * score
        scale += abs(rounded(weight * score))
        reach += abs(rounded(weight)) * basis.length[i]
        error += max(-rounded(weight), 0.0) * abs(rounded(score))
    overlaps(alignment, source, basis.point, signed, size, basis.every, count, path.scratch)
    energy = promote(tau, 0.0)
    for i in range(size):
        energy += signed[i] * alignment[basis.point[i]] * tau
    subtract_from(alignment, path.scores, count)
    rise = tau * path.state[SPEED]
    error += abs(rounded(value - path.state[VALUE] - rise)) + abs(rounded(energy - basis.height[0] / tau - rise))
    error += abs(rounded(total - 1.0)) * scale
    error += (epsilon(tau) * reach * reach + rounded(path.state[IGNORED])) / rounded(tau)
    return value - energy, error, scale


@helper
def weighted_length(basis: Basis, path: Path, tau: Number) -> float:
    """The sum of the lengths of the terms of u/τ, which sets the rounding of an alignment."""
    reach = 0.0
    for i in range(basis.size[0]):
        reach += abs(rounded(basis.nearest[i] / tau + path.drift[i])) * basis.length[i]
    return reach


@helper
def gap_within(
    source: Source, basis: Basis, path: Path, tau: Number, level: Number, allowed: float, pinned: bool
) -> bool:
    """Whether no alignment just measured exceeds `level` by more than is allowed, beyond its own rounding.

    That rounding is forgiven to an active point, and on a pinned path to every point, since there they may all tie.
    """
    if excess_over(path.alignment, level, source.symmetric) <= allowed:
        return True
    reach, slope = weighted_length(basis, path, tau), math.sqrt(abs(rounded(path.state[SPEED])))
    # In better arithmetic than doubles, the nudges that break ties are larger than the rounding.
    tied = slope * (8.0 * EPSILON if epsilon(tau) >= EPSILON else epsilon(tau) ** 0.65) if pinned else 0.0
    for j in range(len(path.scores)):
        rounding = tied + (256.0 * epsilon(tau) * reach if path.active[j] else 0.0)
        alignment = abs(path.alignment[j]) if source.symmetric else path.alignment[j]
        if not rounded(alignment - level) <= allowed + rounding * source.lengths[j]:
            return False
    return True


@helper
def _working_square(basis: Basis) -> float:
    """The squared size of the weighted points that make up `nearest`, kept between those of the active points."""
    reach, shortest, longest = 0.0, np.inf, 0.0
    for i in range(basis.size[0]):
        length = basis.length[i]
        reach += abs(rounded(basis.nearest[i])) * length
        shortest, longest = min(shortest, length if length > 0.0 else np.inf), max(longest, length)
    return min(max(reach, shortest), longest) ** 2


@helper
def shrunk(basis: Basis, path: Path) -> bool:
    """Whether the path now works far below the scale of its rounding errors. Keeps `LARGEST` up to date."""
    square = _working_square(basis)
    if square > path.state[LARGEST]:
        path.state[LARGEST] = promote(path.state[TAU], square)
    return 0.0 < square < 1e-4 * rounded(path.state[LARGEST])


@helper
def rescale(source: Source, basis: Basis, path: Path) -> bool:
    """Go on at the present scale. Returns whether the choices made at the coarser one stand up at this one."""
    state, tau = path.state, path.state[TAU]
    if not rebuild(basis, path):
        return False
    square = _working_square(basis)
    state[IGNORED] = state[IGNORED] / state[LARGEST] * square
    state[LARGEST] = promote(tau, square)
    _, error, scale = measure(source, basis, path, tau)
    pull = basis.height[0] / tau
    size = abs(rounded(state[VALUE])) + abs(rounded(pull)) + math.sqrt(square * abs(rounded(state[SPEED])))
    level = state[VALUE] - pull
    return error <= TOLERANCE * max(scale, size) and gap_within(
        source, basis, path, tau, level, TOLERANCE * size, False
    )
