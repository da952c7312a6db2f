"""The points that a projection works on: dense in either order or sparse, and perhaps centred, all without a copy."""

from typing import Any, Self, TypeAlias

import numpy as np

from numerics.arguments import magnitude
from numerics.hull.arithmetic import Array
from numerics.hull.assessment import sweep
from numerics.hull.compiler import kernel

# Copies made on the way hold about this many numbers, so that they stay in cache.
_CHUNK = 1 << 17


@kernel
def _copy_points(matrix: Array, by_row: bool, shift: Array, members: Array, out: Array) -> None:
    for i in range(len(out)):
        if by_row:
            row, mean = matrix[members[i]], shift[members[i]]
            for j in range(len(row)):
                out[i, j] = row[j] - mean
        else:
            for j in range(len(members)):
                member = np.uint64(members[j])  # unsigned, which spares the test for a negative index
                out[i, j] = matrix[i, member] - shift[member]


@kernel
def _copy_coordinates(matrix: Array, by_row: bool, shift: Array, first: int, length: int, out: Array) -> None:
    for i in range(len(shift) if by_row else length):
        if by_row:
            row, mean = matrix[i, first:], shift[i]
            for j in range(length):
                out[i, j] = row[j] - mean
        else:
            row = matrix[first + i]
            for j in range(len(shift)):
                out[i, j] = row[j] - shift[j]


class DensePoints:
    """Point j is row j of `matrix`, less `shift[j]` in every coordinate."""

    def __init__(self, matrix: Array, shift: Array | None = None) -> None:
        self.matrix = matrix if matrix.flags.forc and matrix.flags.aligned else np.array(matrix)
        self.shift = np.zeros(len(matrix)) if shift is None else shift
        self.count, self.dimension = matrix.shape
        self.stored, self._shifted = matrix.size, shift is not None and bool(shift.any())
        self._by_row = self.matrix.flags.c_contiguous
        # numba compiles again for a read-only array, so every matrix is passed as one.
        self._view = self.matrix.view() if self._by_row else self.matrix.T
        self._view.flags.writeable = False

    def take(self, members: Array) -> Self:
        """Some of the points, listed in rising order."""
        if len(members) == self.count:
            return self
        block = np.empty((len(members), self.dimension) if self._by_row else (self.dimension, len(members)))
        _copy_points(self._view, self._by_row, self.shift, members, block)
        return type(self)(block if self._by_row else block.T)

    def divided(self, unit: float) -> Self:
        return type(self)(self.matrix / unit, self.shift / unit)

    def magnitude(self) -> float:
        return magnitude("points", self.matrix)

    def dense(self) -> Array:
        """The points as the rows of an array, which must not be changed."""
        return self.matrix - self.shift[:, None] if self._shifted else self.matrix

    def sweep(self, target: Array, weights: Array, carried: Array) -> tuple[Array, Array, Array, float]:
        """The point of the weights, its residual (unless one is `carried`), the points' inner products with that,
        and, if the weights are all zero, about the sum of the points' squares."""
        return sweep(self._view, self._by_row, self.shift, target, weights, carried)

    def gram(self) -> Array:
        if not self._shifted:
            return self.matrix @ self.matrix.T
        parts = (part for _, part in self._parts(np.float64))
        gram = (first := next(parts)) @ first.T
        for part in parts:
            gram += part @ part.T
        return gram

    def rough_products(self, target: Array) -> tuple[Array, Array] | None:
        """For a few long points, the Gram matrix and the scores in single precision, if that has the range.

        It takes half the time, and one step of refinement makes up for it.
        """
        if not (32 <= self.count <= 256 and self.dimension >= 32 * self.count):
            return None
        gram, scores = np.zeros((self.count, self.count)), np.zeros(self.count)
        with np.errstate(all="ignore"):
            single = target.astype(np.float32)
            for span, part in self._parts(np.float32):
                gram += part @ part.T
                scores += part @ single[span]
        return (gram, scores) if 1e-20 < gram.trace() < 1e30 and np.isfinite(scores).all() else None

    def combinations(self, weights: Array) -> Array:
        """weights @ points."""
        if not self._shifted:
            return weights @ self.matrix
        return np.concatenate([weights @ part for _, part in self._parts(np.float64)], axis=-1)

    def products(self, vectors: Array) -> Array:
        """vectors @ points.T."""
        if not self._shifted:
            return vectors @ self.matrix.T
        return np.asarray(sum(vectors[..., span] @ part.T for span, part in self._parts(np.float64)))

    def _parts(self, kind: type) -> Any:
        """Slices of the coordinates, each with the points' entries there. Each overwrites the one before."""
        stride = max(_CHUNK // self.count, 256)
        shape = (self.count, min(stride, self.dimension))
        buffer: Array = np.empty(shape if self._by_row else shape[::-1], dtype=kind)
        for first in range(0, self.dimension, stride):
            length = min(stride, self.dimension - first)
            _copy_coordinates(self._view, self._by_row, self.shift, first, length, buffer)
            yield slice(first, first + length), buffer[:, :length] if self._by_row else buffer[:length].T


class SparsePoints:
    """Point j is row j of the CSR array `matrix`, less `shift[j]` times the vector `along`."""

    def __init__(self, matrix: Any, shift: Array, along: Array) -> None:
        self.matrix, self.shift, self.along = matrix, shift, along
        self.count, self.dimension = matrix.shape
        self.stored = matrix.nnz

    def take(self, members: Array) -> Self:
        return self if len(members) == self.count else type(self)(self.matrix[members], self.shift[members], self.along)

    def divided(self, unit: float) -> Self:
        return type(self)(self.matrix / unit, self.shift / unit, self.along)

    def magnitude(self) -> float:
        return magnitude("points", self.matrix.data)

    def dense(self) -> Array:
        return self.matrix.toarray() - np.outer(self.shift, self.along)

    def sweep(self, target: Array, weights: Array, carried: Array) -> tuple[Array, Array, Array, float]:
        point = self.combinations(weights)
        residual = carried if len(carried) else target - point
        return point, residual, self.products(residual), float(np.vdot(self.matrix.data, self.matrix.data))

    def gram(self) -> Array:
        gram = (self.matrix @ self.matrix.T).toarray()
        if self.shift.any():
            cross = np.outer(self.matrix @ self.along - self.shift * (self.along @ self.along / 2), self.shift)
            gram -= cross + cross.T
            np.fill_diagonal(gram, gram.diagonal().clip(0))
        return np.ascontiguousarray(gram)

    def rough_products(self, target: Array) -> None:
        return None

    def combinations(self, weights: Array) -> Array:
        return weights @ self.matrix - np.multiply.outer(weights @ self.shift, self.along)

    def products(self, vectors: Array) -> Array:
        return vectors @ self.matrix.T - np.multiply.outer(vectors @ self.along, self.shift)


Points: TypeAlias = DensePoints | SparsePoints
