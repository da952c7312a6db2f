"""Inner products of the points, and the few vectorised loops in which the solver spends its time."""

from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import intrinsic, overload

from numerics.hull.arithmetic import Array, Number, promote, rounded
from numerics.hull.compiler import helper


class Source(NamedTuple):
    """Where inner products come from: the Gram matrix, or the points if it is left empty."""

    points: Array
    gram: Array
    lengths: Array
    symmetric: bool
    dimension: int
    longest: float


@helper
def counting(count: int) -> Array:
    """0, 1, 2, ...: the list that picks every row. It compiles far faster than `np.arange`."""
    numbers = np.empty(count, np.int64)
    for i in range(count):
        numbers[i] = i
    return numbers


@helper
def combine(out: Array, width: int, matrix: Array, rows: Array, factors: Array, count: int) -> None:
    """Set out[:width] to the sum of factors[i] * matrix[rows[i]] over i < count."""
    if count == 0:
        for j in range(width):
            out[j] = 0.0
        return
    # Rows go four at a time. The first pass takes the odd ones, filled up with repeats that count for nothing.
    odd, zero = (count - 1) & 3, promote(factors[0], 0.0)
    a, b, c, d = matrix[rows[0]], matrix[rows[min(1, odd)]], matrix[rows[min(2, odd)]], matrix[rows[odd]]
    fa, fb = factors[0], factors[1] if odd > 0 else zero
    fc, fd = factors[2] if odd > 1 else zero, factors[3] if odd > 2 else zero
    for j in range(width):
        out[j] = fa * a[j] + fb * b[j] + fc * c[j] + fd * d[j]
    for block in range((count - 1) >> 2):
        i = odd + 1 + 4 * block
        a, b, c, d = matrix[rows[i]], matrix[rows[i + 1]], matrix[rows[i + 2]], matrix[rows[i + 3]]
        fa, fb, fc, fd = factors[i], factors[i + 1], factors[i + 2], factors[i + 3]
        for j in range(width):
            out[j] += fa * a[j] + fb * b[j] + fc * c[j] + fd * d[j]


@helper
def multiply(out: Array, count: int, matrix: Array, rows: Array, vector: Array, width: int) -> None:
    """Set out[i] to the inner product of matrix[rows[i]] and vector[:width], for i < count."""
    zero = promote(vector[0], 0.0)
    for block in range(count >> 2):
        i = 4 * block
        a, b, c, d = matrix[rows[i]], matrix[rows[i + 1]], matrix[rows[i + 2]], matrix[rows[i + 3]]
        sa = sb = sc = sd = zero
        for j in range(width):
            entry = vector[j]
            sa += entry * a[j]
            sb += entry * b[j]
            sc += entry * c[j]
            sd += entry * d[j]
        out[i], out[i + 1], out[i + 2], out[i + 3] = sa, sb, sc, sd
    for i in range(count & -4, count):
        a, sa = matrix[rows[i]], zero
        for j in range(width):
            sa += vector[j] * a[j]
        out[i] = sa


@helper
def resolve(out: Array, parts: Array, matrix: Array, count: int, vector: Array, width: int) -> None:
    """`multiply` the first `count` rows by the vector into `parts`, and `combine` them by these, reading each once."""
    zero = promote(vector[0], 0.0)
    for j in range(width):
        out[j] = zero
    for block in range(count >> 2):
        i = 4 * block
        a, b, c, d = matrix[i], matrix[i + 1], matrix[i + 2], matrix[i + 3]
        sa = sb = sc = sd = zero
        for j in range(width):
            entry = vector[j]
            sa += entry * a[j]
            sb += entry * b[j]
            sc += entry * c[j]
            sd += entry * d[j]
        parts[i], parts[i + 1], parts[i + 2], parts[i + 3] = sa, sb, sc, sd
        for j in range(width):
            out[j] += sa * a[j] + sb * b[j] + sc * c[j] + sd * d[j]
    for i in range(count & -4, count):
        a, sa = matrix[i], zero
        for j in range(width):
            sa += vector[j] * a[j]
        parts[i] = sa
        for j in range(width):
            out[j] += sa * a[j]


@helper
def add_scaled(out: Array, factor: Number, vector: Array, width: int) -> None:
    for j in range(width):
        out[j] += factor * vector[j]


@helper
def set_scaled(out: Array, factor: Number, vector: Array, width: int) -> None:
    for j in range(width):
        out[j] = factor * vector[j]


@helper
def subtract_from(out: Array, vector: Array, width: int) -> None:
    for j in range(width):
        out[j] = vector[j] - out[j]


@helper
def higher(record: int, number: float) -> int:
    """A running maximum of doubles, from zero, held as their bits: a maximum of integers vectorises."""
    return max(record, int(np.float64(number).view(np.int64)))


@helper
def as_double(record: int) -> float:
    return float(np.int64(record).view(np.float64))


@helper
def excess_over(vector: Array, level: Number, either_sign: bool) -> float:
    """How far the largest entry (or size of one) is above `level`, or zero."""
    record = 0
    for j in range(len(vector)):
        record = higher(record, rounded((abs(vector[j]) if either_sign else vector[j]) - level))
    return as_double(record)


@helper
def exceeding(found: Array, terms: tuple[Any, ...], bound: Number, either_sign: bool, width: int) -> int:
    """List and count the j < width where a·x[j] + b·y[j] (or its size) + c·z[j] > bound; terms = a, x, b, y, c, z."""
    a, x, b, y, c, z = terms
    count, mirror = 0, -1.0 if either_sign else 1.0
    for block in range((width + 63) >> 6):
        first, bits = 64 * block, 0
        for bit in range(min(64, width - first)):
            j = first + bit
            total, limit = a * x[j] + b * y[j], bound - c * z[j]
            bits |= int((total > limit) | (mirror * total > limit)) << bit
        while bits:
            found[count] = first + _lowest_bit(bits)
            count += 1
            bits &= bits - 1
    return count


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


@intrinsic
def _trailing_zeros(typingctx, bits):  # type: ignore[no-untyped-def]
    return bits(bits), lambda context, builder, _, values: builder.cttz(*values, context.get_constant(types.boolean, 0))


overload(_lowest_bit)(lambda bits: lambda bits: _trailing_zeros(bits))  # type: ignore[call-arg]


@helper
def inner_products(
    out: Array, source: Source, point: int, sign: float, others: Array, count: int, scratch: Array, all_points: bool
) -> None:
    """Set out[i] to the inner product of sign * point with others[i], for i < count."""
    factor = promote(scratch[0], sign)
    if not len(source.gram):
        set_scaled(scratch, factor, source.points[point], source.dimension)
        multiply(out, count, source.points, others, scratch, source.dimension)
    elif all_points:
        set_scaled(out, factor, source.gram[point], count)
    else:
        row = source.gram[point]
        for i in range(count):
            out[i] = factor * row[others[i]]


@helper
def overlaps(
    out: Array, source: Source, index: Array, weights: Array, size: int, others: Array, count: int, scratch: Array
) -> None:
    """Set out[i] to the inner product of others[i], a rising list, with the sum of weights[j] * point index[j]."""
    if not len(source.gram):
        combine(scratch, source.dimension, source.points, index, weights, size)
        multiply(out, count, source.points, others, scratch, source.dimension)
    elif 6 * count > len(source.gram):
        combine(out, len(source.gram), source.gram, index, weights, size)
        for i in range(count if count < len(source.gram) else 0):
            out[i] = out[others[i]]
    else:
        for i in range(count):
            out[i] = 0.0
        for j in range(size):
            row = source.gram[index[j]]
            for i in range(count):
                out[i] += weights[j] * row[others[i]]


@helper
def squared_length(like: Number, source: Source, point: int) -> Number:
    if len(source.gram):
        return promote(like, source.gram[point, point])
    total = promote(like, 0.0)
    for i in range(source.dimension):
        total += promote(like, source.points[point, i]) * source.points[point, i]
    return total
