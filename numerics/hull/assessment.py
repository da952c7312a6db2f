"""Judge weights by the points themselves: residual, slopes and duality gap of |u - target|²/2 - linear·w.

`matrix` holds the points by row or by column, and an empty `linear` stands for zero.
"""

from typing import NamedTuple

import numpy as np

from numerics.hull.arithmetic import EPSILON, Array
from numerics.hull.compiler import helper, kernel
from numerics.hull.descent import new_descent, run_descent
from numerics.hull.products import Source, add_scaled, combine, counting, multiply
from numerics.hull.spans import borrow, keep

NO_VECTOR, NO_MATRIX = np.empty(0), np.empty((0, 0))


class _Sweep(NamedTuple):
    point: Array
    residual: Array
    slopes: Array
    used: Array


@kernel
def gains_over(weights: Array, slopes: Array, symmetric: bool, gains: Array) -> float:
    """Fill in by how much each point's slope beats that of the weights. Returns the most, which is the duality gap."""
    level = largest = 0.0
    for j in range(len(weights)):
        level += weights[j] * slopes[j]
    for j in range(len(weights)):
        gains[j] = (abs(slopes[j]) if symmetric else slopes[j]) - level
        largest = max(largest, gains[j])
    return largest


@kernel
def allowance(distance: float, size: float, reach: float, linear: Array, weights: Array) -> float:
    """The largest gap to accept, for a target of norm `size` and weighted points whose lengths sum to `reach`.

    It leaves the distance right to ten digits, or to the rounding of the target and the point.
    """
    rounding, lever = 32.0 * EPSILON * (size + reach), min(distance, reach)
    if distance <= rounding and not len(linear):
        return np.inf
    allowed = lever * max(1e-10 * lever, rounding)
    for j in range(len(linear)):
        allowed += 1e-13 * abs(linear[j] * weights[j])
    return allowed + (rounding * reach if len(linear) else 0.0)


@helper
def _sweep_by_row(matrix: Array, shift: Array, aim: Array, weights: Array, carried: bool, out: _Sweep) -> float:
    point, residual, square = out.point, out.residual, 0.0
    for j in range(len(weights)):
        row, mean, weight = matrix[j], shift[j], weights[j]
        for i in range(len(aim) if weight != 0.0 else 0):
            point[i] += weight * (row[i] - mean)
    for i in range(len(aim)):
        residual[i] = aim[i] if carried else aim[i] - point[i]
    for j in range(len(weights)):
        row, mean, slope = matrix[j], shift[j], 0.0
        for i in range(len(aim)):
            entry = row[i] - mean
            slope += entry * residual[i]
            square += entry * entry
        out.slopes[j] = slope
    return square


@helper
def _sweep_by_column(matrix: Array, shift: Array, aim: Array, weights: Array, carried: bool, out: _Sweep) -> float:
    """Four coordinates at a time serve both products while they are in cache."""
    count, last, size, square = len(weights), len(aim) - 1, 0, 0.0
    residual, slopes, used = out.residual, out.slopes, out.used
    for j in range(count):
        used[size] = j
        size += weights[j] != 0.0
    for block in range((last >> 2) + 1):
        i = 4 * block
        # The last block is filled up with repeats, whose residuals fall in the padding and stay zero.
        a, b, c, d = matrix[i], matrix[min(i + 1, last)], matrix[min(i + 2, last)], matrix[min(i + 3, last)]
        pa = pb = pc = pd = 0.0
        if 6 * size < count:
            for k in range(size):
                j = used[k]
                w, m = weights[j], shift[j]
                pa, pb, pc, pd = pa + w * (a[j] - m), pb + w * (b[j] - m), pc + w * (c[j] - m), pd + w * (d[j] - m)
        else:
            for j in range(count):
                w, m = weights[j], shift[j]
                pa, pb, pc, pd = pa + w * (a[j] - m), pb + w * (b[j] - m), pc + w * (c[j] - m), pd + w * (d[j] - m)
        out.point[i], out.point[i + 1], out.point[i + 2], out.point[i + 3] = pa, pb, pc, pd
        for k in range(i, min(i + 3, last) + 1):
            residual[k] = aim[k] if carried else aim[k] - out.point[k]
        ra, rb, rc, rd = residual[i], residual[i + 1], residual[i + 2], residual[i + 3]
        for j in range(count):
            m = shift[j]
            slopes[j] += ra * (a[j] - m) + rb * (b[j] - m) + rc * (c[j] - m) + rd * (d[j] - m)
        for j in range(count if size == 0 else 0):
            m = shift[j]
            square += (a[j] - m) ** 2 + (b[j] - m) ** 2 + (c[j] - m) ** 2 + (d[j] - m) ** 2
    return square


@kernel
def sweep(
    matrix: Array, by_row: bool, shift: Array, target: Array, weights: Array, carried: Array
) -> tuple[Array, Array, Array, float]:
    """`DensePoints.sweep`, in one pass over the matrix."""
    count, dimension = len(weights), len(target)
    out = _Sweep(np.zeros(dimension + 3), np.zeros(dimension + 3), np.zeros(count), np.empty(count + 1, np.int64))
    aim = carried if len(carried) else target
    if by_row:
        square = _sweep_by_row(
            borrow(matrix), borrow(shift), borrow(aim), borrow(weights), len(carried) > 0, borrow(out)
        )
    else:
        square = _sweep_by_column(
            borrow(matrix), borrow(shift), borrow(aim), borrow(weights), len(carried) > 0, borrow(out)
        )
    keep((matrix, shift, aim, weights, out))
    return out.point[:dimension], out.residual[:dimension], out.slopes, square


@kernel
def project_small(
    points: Array, symmetric: bool, target: Array, linear: Array
) -> tuple[Array, Array, float, float, bool]:
    """One descent on all the points, in one call: the weights, point, distance, gap, and whether that gap will do."""
    count, dimension = points.shape
    gram, weights, lengths, every = np.empty((count, count)), np.zeros(count), np.empty(count), counting(count)
    slopes, point, residual, rows = np.empty(count), np.zeros(dimension), np.empty(dimension), borrow(points)
    for j in range(count):
        multiply(borrow(gram)[j], j + 1, rows, borrow(every), rows[j], dimension)
        for i in range(j):
            gram[i, j] = gram[j, i]
        lengths[j] = np.sqrt(gram[j, j])
    size = reach = distance = 0.0
    for solved in range(2):
        if solved:
            source = Source(points, gram, lengths, symmetric, dimension, 0.0)
            basis, descent = new_descent(source, slopes)
            run_descent(borrow(source), borrow(basis), borrow(descent), borrow(weights))
            keep((source, basis, descent))
            combine(borrow(point), dimension, rows, borrow(every), borrow(weights), count)
        size, distance = distance, 0.0
        for i in range(dimension):
            residual[i] = target[i] - point[i]
            distance += residual[i] * residual[i]
        distance = np.sqrt(distance)
        multiply(borrow(slopes), count, rows, borrow(every), borrow(residual), dimension)
        add_scaled(borrow(slopes), 1.0, borrow(linear), len(linear))
    for j in range(count):
        reach += abs(weights[j]) * lengths[j]
    gap = gains_over(weights, slopes, symmetric, np.empty(count))
    keep((points, every, residual, linear))
    in_range = 1e-20 < size + reach < 1e20 and lengths.sum() < 1e20
    return weights, point, distance, gap, in_range and gap <= allowance(distance, size, reach, linear, weights)
