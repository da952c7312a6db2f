"""The public face of the solver."""

import math
import threading
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import magnitude, radius_array, real_array
from numerics.hull import inputs, projection
from numerics.hull.arithmetic import Array
from numerics.hull.assessment import NO_VECTOR
from numerics.hull.ball import CentredHull
from numerics.hull.lasso import ProjectionPath, trace_projections
from numerics.hull.projection import Projection, QuadraticMinimum

# Scores are made for this many (row, point) pairs at a time, so that memory does not grow with the rows.
_BATCH = 1 << 21
# Larger arrays are checked for nan on first use, which may not need a pass of its own.
_CHECKED_AT_ONCE = 1 << 20


class Hull:
    """The convex hull of the rows of `points`; with `symmetric=True`, of the rows and their negatives.

    An array of doubles is kept, not copied, so leave it unchanged while the hull is in use. Nothing is solved until
    it is asked for. A hull may be shared between threads, and pickles as its points alone.
    """

    def __init__(self, points: ArrayLike, symmetric: bool = False) -> None:
        array = real_array("points", points)
        if array.ndim != 2 or not array.size:
            raise ValueError(f"points must be a non-empty matrix with one point a row; got shape {array.shape}")
        self._points = array if array.flags.forc and array.flags.behaved else np.array(array)
        self._magnitude = magnitude("points", self._points) if array.size <= _CHECKED_AT_ONCE else None
        self._symmetric = bool(symmetric)
        self._centred: CentredHull | None = None
        self._lock = threading.Lock()

    @classmethod
    def from_gram(cls, gram: ArrayLike, symmetric: bool = False) -> Self:
        """The hull of points whose inner products are `gram`: a positive semidefinite matrix, possibly singular."""
        return cls(inputs.factor(inputs.gram_matrix(gram)), symmetric)

    @property
    def points(self) -> Array:
        return self._points

    @property
    def symmetric(self) -> bool:
        return self._symmetric

    @property
    def n_points(self) -> int:
        """The number of rows of `points`; negatives are not counted."""
        return self._points.shape[0]

    @property
    def dimension(self) -> int:
        return self._points.shape[1]

    def __repr__(self) -> str:
        return f"Hull({self.n_points} points in dimension {self.dimension}, symmetric={self.symmetric})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._points, self._symmetric)

    def support(self, directions: ArrayLike, radius: ArrayLike, centre: ArrayLike | None = None) -> Any:
        """The maximum of g·(u - centre) over the u of the hull within `radius` of `centre`, for each row g.

        The result has shape (rows, radii), without the axis of a single direction or a single radius. All the radii
        cost one path for each row. The value is -inf where the ball misses the hull.
        """
        rows = inputs.rows_of(directions, self.dimension, "directions", "coordinate")
        centred = self._seen_from(centre)
        values = self._support(centred, rows, radius, lambda batch: batch @ centred.source.points.T, True)
        return values if centred.unit == 1.0 else values * centred.unit

    def support_from_scores(self, scores: ArrayLike, radius: ArrayLike, centre: ArrayLike | None = None) -> Any:
        """The maximum of scores·w over the weights w whose point is within `radius` of `centre`, for each row.

        A row holds one score for each point, and need not be linear in the points. In a symmetric hull the weights
        are signed. The centre places the ball and is not subtracted from the value. Shapes are as for `support`.
        """
        rows = inputs.rows_of(scores, self.n_points, "scores", "point")
        centred = self._seen_from(centre)
        return self._support(centred, rows, radius, lambda s: np.hstack([s, -s]) if centred.doubled else s, False)

    def project(self, target: ArrayLike, penalty: ArrayLike | None = None) -> Projection:
        """Minimise |u - target|² + penalty·w over the weights w of the hull, whose point is u."""
        goal, size = inputs.vector(target, self.dimension, "target")
        costs, cost = (NO_VECTOR, 0.0) if penalty is None else inputs.vector(penalty, self.n_points, "penalty")
        rough = projection.rough_products(self._points, goal)
        if self._magnitude is None:
            self._magnitude = math.sqrt(rough[0].trace()) if rough else magnitude("points", self._points)
        unit = inputs.unit_for(max(size, self._magnitude, math.sqrt(cost)))
        linear = costs / unit / unit / -2 if cost else NO_VECTOR
        points, goal = (self._points, goal) if unit == 1.0 else (self._points / unit, goal / unit)
        found = projection.project(points, self._symmetric, goal, linear, rough if unit == 1.0 else None)
        if cost and not self._symmetric:
            found = projection.recentred(found, points, goal, linear)
        if unit == 1.0:
            return found
        return Projection(found.weights, found.point * unit, found.distance * unit, found.gap * unit * unit)

    def projection_path(self, target: ArrayLike, max_radius: float = math.inf) -> ProjectionPath:
        """The breakpoints of the projection of `target` on radius * hull, as the radius grows to `max_radius`."""
        if not self._symmetric:
            raise ValueError("projection_path needs a symmetric hull: use Hull(points, symmetric=True)")
        goal, size = inputs.vector(target, self.dimension, "target")
        centred, unit = self._seen_from(None), inputs.unit_for(size)
        ratio = unit / centred.unit
        path = trace_projections(centred.source, goal / unit, float(radius_array("max_radius", max_radius)) / ratio)
        return path if ratio == 1.0 else ProjectionPath(path.radii * ratio, path.weights * ratio)

    def _seen_from(self, centre: ArrayLike | None) -> CentredHull:
        """The view from this centre; the last one is kept, since draws come in many batches."""
        place = None if centre is None else inputs.vector(centre, self.dimension, "centre")[0]
        if place is not None and not place.any():
            place = None
        with self._lock:
            if self._centred is None or not np.array_equal(self._centred.centre, place):  # type: ignore[arg-type]
                self._centred = CentredHull(self._points, self._symmetric, place)
            return self._centred

    @staticmethod
    def _support(
        centred: CentredHull, rows: Array, radius: ArrayLike, score: Callable[[Array], Array], linear: bool
    ) -> Any:
        radii, matrix = radius_array("radius", radius), np.atleast_2d(rows)
        step = max(1, _BATCH // len(centred.source.points))
        parts = [
            centred.support(score(matrix[i : i + step]), radii.ravel(), linear)
            for i in range(0, len(matrix) or 1, step)
        ]
        values = parts[0] if len(parts) == 1 else np.concatenate(parts)
        return values.reshape(rows.shape[:-1] + radii.shape)[()]


def minimize_quadratic(gram: ArrayLike, linear: ArrayLike, symmetric: bool = False) -> QuadraticMinimum:
    """Minimise w'Gw - 2 linear'w over the simplex, or over the unit l1 ball if `symmetric`.

    G = `gram` is positive semidefinite and may be singular; `linear` need not lie in its range.
    """
    matrix = inputs.gram_matrix(gram)
    inputs.factor(matrix)  # the gap proves nothing unless the problem is convex
    coefficients, size = inputs.vector(linear, len(matrix), "linear")
    unit = inputs.unit_for(max(size, matrix.diagonal().max()))
    found = projection.minimize(matrix if unit == 1.0 else matrix / unit, coefficients / unit, bool(symmetric))
    return QuadraticMinimum(found.weights, found.value * unit, found.gap * unit)
