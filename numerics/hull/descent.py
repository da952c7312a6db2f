"""Minimise |u|²/2 - linear·w over the weights w of a hull, whose point is u, by Wolfe's (1976) active-set descent.

The most promising point enters, the weights move towards the minimum over the affine hull of the active points, and a
point whose weight reaches zero leaves. The objective falls at every turn, so ties cannot cause a loop. A point that
lies in that affine hull, yet is better through its linear term, is exchanged for an active one.

The descent is given the slope at its starting weights and tracks its own displacement, so a second run from fresh
slopes is a step of iterative refinement.
"""

from typing import NamedTuple

import numpy as np

from numerics.hull.arithmetic import EPSILON, Array, Number, empty, epsilon, promote, rounded
from numerics.hull.basis import Basis, enter, isolate, new_basis, orthogonalise, remove, start
from numerics.hull.compiler import helper, kernel
from numerics.hull.products import (
    Source,
    add_scaled,
    combine,
    counting,
    inner_products,
    multiply,
    resolve,
    squared_length,
)
from numerics.hull.spans import borrow, keep

_DONE, _UNEVEN = -1, -2


class Descent(NamedTuple):
    held: Array  # by active point: its weight,
    moved: Array  # the change of its weight so far,
    heading: Array  # and the change still to come
    first_slopes: Array  # by point: minus the gradient, before the changes in `moved`,
    slopes: Array  # and after them
    step: Array  # by point: the change of its signed weight, once it has left
    scratch: Array


@helper
def _advance(descent: Descent, heading: Array, count: int, bounded: bool) -> int:
    """Move along `heading`, at most all the way if bounded. Returns the position that reaches zero first, or -1."""
    held, blocking = descent.held, -1
    fraction = promote(held[0], 1.0)
    for i in range(count):
        if heading[i] < 0.0 and (held[i] + fraction * heading[i] < 0.0 or (blocking < 0 and not bounded)):
            fraction, blocking = -held[i] / heading[i], i
    for i in range(count):
        change = -held[i] if i == blocking else fraction * heading[i]
        held[i] += change
        descent.moved[i] += change
        heading[i] -= change
        if held[i] < 0.0:
            held[i] = 0.0
    return blocking


@helper
def _leave(basis: Basis, descent: Descent, position: int) -> None:
    """Drop a point of weight zero, and keep `heading` aimed at the minimum over those that stay."""
    size, width = basis.size[0], len(descent.slopes)
    moved, row = descent.moved[position], basis.rows[position]
    descent.step[basis.point[position]] += basis.sign[position] * moved
    add_scaled(descent.first_slopes, -moved, row, width)
    if size > 1:
        isolate(basis, position)
        excess = descent.heading[position] / basis.axis[position]
        add_scaled(descent.heading, -excess, basis.axis, size)
    remove(basis, position, width)
    descent.held[position], descent.moved[position] = descent.held[size - 1], descent.moved[size - 1]
    descent.heading[position] = descent.heading[size - 1]


@helper
def _admit(source: Source, basis: Basis, descent: Descent, index: int, sign: float, weight: Number) -> bool:
    """Activate a point. Returns whether others had to make way for it."""
    square = abs(sign) * squared_length(weight, source, index)
    moved, exchanged = promote(weight, 0.0), False
    while True:
        size = basis.size[0]
        if size == 0:
            start(basis, index, sign, square)
            break
        for i in range(size):
            basis.column[i] = sign * basis.rows[i, index]
        distance, pull, _ = orthogonalise(basis, square)
        if distance > 0.0:
            enter(basis, index, sign, square, distance, pull)
            break
        descent.held[size], descent.moved[size] = weight, moved
        blocking = _advance(descent, basis.axis, size + 1, False)
        if blocking < 0:
            return True
        weight, moved, exchanged = descent.held[size], descent.moved[size], True
        _leave(basis, descent, blocking)
    descent.held[size], descent.moved[size], descent.heading[size] = weight, moved, promote(weight, 0.0)
    inner_products(basis.rows[size], source, index, sign, basis.every, len(descent.slopes), descent.scratch, True)
    return exchanged


@helper
def _settle(basis: Basis, descent: Descent, afresh: bool) -> None:
    """Go to the minimum over the active points. Unless `afresh`, only the newest axis leads downhill."""
    size = basis.size[0]
    for i in range(size):
        basis.column[i] = basis.sign[i] * descent.slopes[basis.point[i]]
    count = size - 1 if afresh else min(size - 1, 1)
    resolve(descent.heading, basis.work, basis.axes[size - 1 - count :], count, basis.column, size)
    while True:
        blocking = _advance(descent, descent.heading, basis.size[0], True)
        if blocking < 0:
            return
        _leave(basis, descent, blocking)


@helper
def _steepest(source: Source, basis: Basis, descent: Descent) -> tuple[int, float]:
    """Update the slopes, and return the point and sign that beat all the active ones by most, beyond rounding.

    If there is none, say whether the active points themselves are level.
    """
    size, slopes = basis.size[0], descent.slopes
    combine(slopes, len(slopes), basis.rows, basis.every, descent.moved, size)
    for j in range(len(slopes)):
        slopes[j] = descent.first_slopes[j] - slopes[j]
    level = promote(slopes[0], 0.0)
    travel = reach = start_level = 0.0
    for i in range(size):
        level += descent.held[i] * basis.sign[i] * slopes[basis.point[i]]
        travel += abs(rounded(descent.moved[i])) * basis.length[i]
        reach += rounded(descent.held[i]) * basis.length[i]
        start_level += abs(rounded(descent.held[i]) * basis.sign[i] * rounded(descent.first_slopes[basis.point[i]]))
    noise = 4.0 * epsilon(level)
    margin, unevenness = noise * (travel * reach + start_level), 0.0
    for i in range(size):
        excess = rounded(basis.sign[i] * slopes[basis.point[i]] - level)
        # A long point's own rounding must not drown the gains of short ones.
        unevenness = max(unevenness, excess * reach / basis.length[i] if basis.length[i] > 64.0 * reach else excess)
    best, sign, record = _UNEVEN if unevenness > 64.0 * margin else _DONE, 0.0, margin + unevenness
    if source.symmetric and -rounded(level) > record:
        best, record = 0, -rounded(level)
    for j in range(len(slopes)):
        slope = abs(slopes[j]) if source.symmetric else slopes[j]
        gain = rounded(slope - level) - noise * travel * source.lengths[j]
        if gain > record:
            best, sign, record = j, -1.0 if source.symmetric and slopes[j] < 0.0 else 1.0, gain
    return best, sign


@helper
def _resume(source: Source, basis: Basis, descent: Descent, weights: Array) -> None:
    """Activate the points that have weight. With none, start from the origin if symmetric, else the best point."""
    like = descent.first_slopes[0]
    basis.size[0] = 0
    slack, best, record, shortest = 1.0, 0, -np.inf, -1
    for j in range(len(weights)):
        descent.step[j] = 0.0
        slack -= abs(weights[j])
        merit = rounded(descent.first_slopes[j]) - 0.5 * source.lengths[j] * source.lengths[j]
        if merit > record:
            best, record = j, merit
        if weights[j] != 0.0 and (shortest < 0 or source.lengths[j] < source.lengths[shortest]):
            shortest = j
    if slack > 1e-14:
        index, sign = (0, 0.0) if source.symmetric else (best, 1.0)
        _admit(source, basis, descent, index, sign, promote(like, slack))
        descent.moved[0] = promote(like, sign)
    # The others are measured from the first, so a long one there would swamp them.
    for turn in range(len(weights) if shortest >= 0 else 0):
        j = shortest if turn == 0 else 0 if turn == shortest else turn
        if weights[j] != 0.0:
            _admit(source, basis, descent, j, -1.0 if weights[j] < 0.0 else 1.0, promote(like, abs(weights[j])))


@helper
def _round_weights(source: Source, weights: Array) -> None:
    """If the sum of the weights is at its bound, put them on a grid of 2⁻⁵², so that it is one in any order."""
    total, reach, heaviest = 0.0, 0.0, 0
    for j in range(len(weights)):
        total += abs(weights[j])
        reach += abs(weights[j]) * source.lengths[j]
        if abs(weights[j]) > abs(weights[heaviest]):
            heaviest = j
    if source.symmetric and total < 1.0 - 1e-14:
        return
    ticks = 0.0
    for j in range(len(weights)):
        if j != heaviest and weights[j] != 0.0:
            weights[j] /= total
            # The grid is too coarse for the tiny weight of a huge point.
            if source.lengths[j] <= 64.0 * reach:
                weights[j] = np.rint(weights[j] / EPSILON) * EPSILON
            ticks += np.ceil(abs(weights[j]) / EPSILON)
    weights[heaviest] = np.copysign(1.0 - ticks * EPSILON, weights[heaviest])


@helper
def run_descent(source: Source, basis: Basis, descent: Descent, weights: Array) -> None:
    """Replace `weights`, which are feasible or all zero, by the best ones. `step` is their change, unrounded."""
    _resume(source, basis, descent, weights)
    afresh, patience = True, 3
    for _ in range(100 + 20 * len(basis.point) + len(weights)):
        index, sign = _steepest(source, basis, descent)
        if not afresh and index >= 0:
            afresh = _admit(source, basis, descent, index, sign, promote(descent.held[0], 0.0))
        elif not afresh:
            if index == _DONE or patience == 0:
                break
            afresh, patience = True, patience - 1
        _settle(basis, descent, afresh)
        afresh = False
    for j in range(len(weights)):
        weights[j] = 0.0
    for i in range(basis.size[0]):
        weights[basis.point[i]] += basis.sign[i] * rounded(descent.held[i])
        descent.step[basis.point[i]] += basis.sign[i] * descent.moved[i]
    _round_weights(source, weights)


@helper
def new_descent(source: Source, slopes: Array) -> tuple[Basis, Descent]:
    """Room for a descent from weights at which the slopes are as given. It will overwrite them."""
    like, count = slopes[0], len(slopes)
    basis = new_basis(like, count, source.dimension)
    room, scratch = len(basis.point), empty(like, 1 if len(source.gram) else source.dimension)
    by_position = empty(like, room), empty(like, room), empty(like, room)
    return basis, Descent(*by_position, slopes, empty(like, count), empty(like, count), scratch)


@kernel
def descend(gram: Array, lengths: Array, dimension: int, symmetric: bool, slopes: Array, weights: Array) -> Array:
    """`run_descent` on a Gram matrix whose rank is at most `dimension`. Returns the step."""
    source = Source(gram, gram, lengths, symmetric, dimension, 0.0)
    basis, descent = new_descent(source, slopes)
    run_descent(borrow(source), borrow(basis), borrow(descent), borrow(weights))
    keep((source, basis, descent, weights))
    return descent.step


@kernel
def descend_wide(like: Number, source: Source, target: Array, linear: Array, weights: Array) -> Array:
    """Improve `weights` to minimise |u - target|²/2 - linear·w, in numbers `like` this one, and return target - u.

    A source may have a Gram matrix and no points; then the target is zero and nothing is returned.
    """
    count, dimension = len(weights), len(target)
    residual, point, slopes = empty(like, dimension), empty(like, dimension), empty(like, count)
    negated = empty(like, count)
    every, result, points = counting(count), np.empty(dimension), borrow(source.points)
    for j in range(count):
        negated[j] = promote(like, -weights[j])
    combine(borrow(residual), dimension, points, borrow(every), borrow(negated), len(points))
    for i in range(dimension):
        residual[i] += target[i]
    if len(points):
        multiply(borrow(slopes), count, points, borrow(every), borrow(residual), dimension)
    else:
        multiply(borrow(slopes), count, borrow(source.gram), borrow(every), borrow(negated), count)
    for j in range(count):
        slopes[j] += linear[j]
    basis, descent = new_descent(source, slopes)
    run_descent(borrow(source), borrow(basis), borrow(descent), borrow(weights))
    combine(borrow(point), dimension, points, borrow(every), borrow(descent.step), len(points))
    keep((source, every, negated, basis, descent, weights))
    for i in range(dimension):
        result[i] = rounded(residual[i] - point[i])
    return result
