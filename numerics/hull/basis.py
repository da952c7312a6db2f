"""The active points, with an orthonormal basis of their affine hull that is updated as they come and go.

An active point is `sign * points[point]`; sign 0 stands for the origin, which a symmetric hull contains. Everything is
held as weights on the k active points, so only inner products are needed:

- `axes` has k - 1 rows, each summing to zero, whose points are orthonormal (an inverse Cholesky factor, rotated);
- `nearest` sums to one, and its point is the one of the affine hull nearest to the origin, orthogonal to every axis.

A point enters by a Gram-Schmidt step and leaves by a Householder reflection, each in O(k²).
"""

from typing import NamedTuple

import numpy as np

from numerics.hull.arithmetic import Array, Number, empty, epsilon, promote, root, rounded
from numerics.hull.compiler import helper
from numerics.hull.products import add_scaled, combine, counting, resolve, set_scaled


class Basis(NamedTuple):
    size: Array  # one entry: k
    wear: Array  # one entry: the estimated logarithm of the growth of rounding errors
    height: Array  # one entry: the squared norm of the nearest point
    point: Array
    sign: Array
    length: Array
    nearest: Array
    axes: Array
    mutual: Array  # inner products of the active points
    rows: Array  # inner products of each active point with the candidates
    column: Array  # inner products of the active points with the one about to enter
    axis: Array  # the axis last gained or lost
    echo: Array  # inner products of the active points with that axis, after a second pass
    work: Array
    every: Array  # 0, 1, 2, ...


@helper
def new_basis(like: Number, n_points: int, dimension: int) -> Basis:
    room = min(n_points, dimension) + 2
    return Basis(
        np.empty(1, np.int64),
        np.empty(1),
        empty(like, 1),
        np.empty(room, np.int64),
        np.empty(room),
        np.empty(room),
        empty(like, room),
        empty(like, room * _padded(room)).reshape(room, _padded(room)),
        empty(like, room * _padded(room)).reshape(room, _padded(room)),
        empty(like, room * _padded(n_points)).reshape(room, _padded(n_points)),
        empty(like, room),
        empty(like, room),
        empty(like, room),
        empty(like, room),
        counting(max(room, n_points)),
    )


@helper
def _padded(width: int) -> int:
    """An odd number of cache lines, so that rows do not compete for the same cache sets."""
    return 8 * ((width + 7) >> 3 | 1)


@helper
def start(basis: Basis, index: int, sign: float, square: Number) -> None:
    """Make one point, of squared norm `square`, the only active one."""
    basis.size[0] = 1
    basis.wear[0] = 0.0
    basis.height[0] = basis.mutual[0, 0] = square
    basis.point[0], basis.sign[0], basis.length[0] = index, sign, rounded(root(square))
    basis.nearest[0] = promote(square, 1.0)


@helper
def orthogonalise(basis: Basis, square: Number) -> tuple[Number, Number, bool]:
    """Take the point described by `column` off the affine hull, leaving what remains of it in `axis`.

    Returns its distance from the affine hull, zero if rounding could explain it; the rate at which the point leads
    towards the origin; and whether a second pass was made.
    """
    size, axis = basis.size[0], basis.axis
    resolve(axis, basis.work, basis.axes, size - 1, basis.column, size)
    pull = basis.height[0]
    spread = rounded(root(square))
    for i in range(size):
        pull -= basis.nearest[i] * basis.column[i]
        axis[i] = -axis[i] - basis.nearest[i]
        spread += abs(rounded(axis[i])) * basis.length[i]
    axis[size] = promote(square, 1.0)
    inside = promote(square, 0.0)
    for i in range(size - 1):
        inside += basis.work[i] * basis.work[i]
    remainder = square - basis.height[0] + 2.0 * pull - inside
    # A single pass hands the errors of the old axes on to the new one, magnified. Over many exchanges that compounds.
    growth = rounded(inside) / (size * max(rounded(remainder), 1e-300))
    twice = basis.wear[0] + growth > 4.0
    if twice:
        combine(basis.echo, size, basis.mutual, basis.every, axis, size)
        remainder, pull = square, promote(square, 0.0)
        for i in range(size):
            basis.echo[i] += basis.column[i]
            remainder += axis[i] * (basis.echo[i] + basis.column[i])
            pull -= basis.nearest[i] * basis.echo[i]
        # The row after the last axis is free.
        resolve(basis.axes[size - 1], basis.work, basis.axes, size - 1, basis.echo, size)
        for i in range(size - 1):
            remainder -= basis.work[i] * basis.work[i]
        add_scaled(axis, promote(square, -1.0), basis.axes[size - 1], size)
    else:
        basis.wear[0] += growth
    if size + 1 == len(axis) or rounded(remainder) <= 16.0 * epsilon(square) * spread * spread:
        remainder = promote(square, 0.0)
    return root(remainder), pull, twice


@helper
def enter(basis: Basis, index: int, sign: float, square: Number, distance: Number, pull: Number) -> None:
    """Activate the point just orthogonalised. The caller fills its entry of `rows`."""
    size, axis = basis.size[0], basis.axis
    basis.point[size], basis.sign[size], basis.length[size] = index, sign, rounded(root(square))
    basis.nearest[size] = 0.0
    inverse = 1.0 / distance
    shift = pull * inverse
    for i in range(size - 1):
        basis.axes[i, size] = 0.0
    for i in range(size):
        basis.mutual[i, size] = basis.mutual[size, i] = basis.column[i]
    basis.mutual[size, size] = square
    newest = basis.axes[size - 1]
    for i in range(size + 1):
        axis[i] *= inverse
        newest[i] = axis[i]
        basis.nearest[i] += shift * axis[i]
    basis.height[0] -= shift * shift
    basis.size[0] = size + 1


@helper
def isolate(basis: Basis, position: int) -> Number:
    """Turn the axes so that only one, left in `axis`, moves the weight at `position`, and take it out of `nearest`.

    Returns how far the nearest point moved against that axis. `remove` completes the departure.
    """
    size, axis, mix = basis.size[0], basis.axis, basis.work
    last = size - 2
    total = promote(axis[0], 0.0)
    for i in range(size - 1):
        mix[i] = basis.axes[i, position]
        total += mix[i] * mix[i]
    inverse = 1.0 / root(total)
    for i in range(size - 1):
        mix[i] *= inverse
    combine(axis, size, basis.axes, basis.every, mix, size - 1)
    mirror, side = basis.axes[last], 1.0 if mix[last] > 0.0 else -1.0
    scale = 1.0 / (1.0 + abs(mix[last]))
    shift = basis.nearest[position] * inverse
    for j in range(size):
        mirror[j] = (axis[j] + side * mirror[j]) * scale
        basis.nearest[j] -= shift * axis[j]
    for i in range(last):
        add_scaled(basis.axes[i], -mix[i], mirror, size)
    basis.height[0] += shift * shift
    return shift


@helper
def remove(basis: Basis, position: int, width: int) -> None:
    """Drop an isolated point. The last active point takes its position."""
    last = basis.size[0] - 1
    basis.size[0] = last
    if position == last:
        return
    basis.point[position], basis.sign[position] = basis.point[last], basis.sign[last]
    basis.length[position], basis.nearest[position] = basis.length[last], basis.nearest[last]
    for i in range(last - 1):
        basis.axes[i, position] = basis.axes[i, last]
    for i in range(last):
        basis.mutual[i, position] = basis.mutual[position, i] = basis.mutual[last, last if i == position else i]
    set_scaled(basis.rows[position], promote(basis.height[0], 1.0), basis.rows[last], width)
