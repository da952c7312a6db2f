"""The public face of the solver."""

import math
import threading
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import finite_array, radius_array
from numerics.hull import inputs, projection
from numerics.hull.arithmetic import Array
from numerics.hull.assessment import NO_VECTOR
from numerics.hull.ball import CentredHull
from numerics.hull.breakpoints import ProjectionPath, trace
from numerics.hull.points import DensePoints
from numerics.hull.projection import Projection, QuadraticMinimum


class Hull:
    """The convex hull of the rows of `points`; with `symmetric=True`, of the rows and their negatives.

    The points are copied. Nothing is solved until it is asked for. A hull may be shared between threads, and pickles
    without what it has computed.
    """

    def __init__(self, points: ArrayLike, symmetric: bool = False) -> None:
        array = finite_array("points", points)
        if array.ndim != 2 or not array.size:
            raise ValueError(f"points must be a non-empty matrix with one point a row; got shape {array.shape}")
        self._points = np.array(array, order="K")
        self._resolution = 0.0
        self._symmetric = bool(symmetric)
        self._centred: CentredHull | None = None
        self._lock = threading.Lock()

    @classmethod
    def from_gram(cls, gram: ArrayLike, symmetric: bool = False) -> Self:
        """The hull of points whose inner products are `gram`: a positive semidefinite matrix, possibly singular.

        Rounding in the matrix hides whatever is thinner than about 1e-7 of the points' lengths. If it may have done
        so, radii that are small enough to feel it are refused.
        """
        points, hidden = inputs.factor(inputs.gram_matrix(gram))
        hull = cls(points, symmetric)
        hull._resolution = 200 * hidden
        return hull

    @property
    def points(self) -> Array:
        view = self._points.view()
        view.flags.writeable = False
        return view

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
        return type(self), (self._points, self._symmetric), {"_resolution": self._resolution}

    def support(self, directions: ArrayLike, radius: ArrayLike, centre: ArrayLike | None = None) -> Any:
        """The maximum of g·(u - centre) over the u of the hull within `radius` of `centre`, for each row g.

        The result has shape (rows, radii), without the axis of a single direction or a single radius. All the radii
        cost one path for each row. The value is -inf where the ball misses the hull.
        """
        rows = inputs.rows_of(directions, self.dimension, "directions", "coordinate")
        return self._at_radii(self.seen_from(centre).support, rows, radius)

    def support_from_scores(self, scores: ArrayLike, radius: ArrayLike, centre: ArrayLike | None = None) -> Any:
        """The maximum of scores·w over the weights w whose point is within `radius` of `centre`, for each row.

        A row holds one score for each point, and need not be linear in the points. In a symmetric hull the weights
        are signed. The centre places the ball and is not subtracted from the value. Shapes are as for `support`.
        """
        rows = inputs.rows_of(scores, self.n_points, "scores", "point")
        return self._at_radii(self.seen_from(centre).support_from_scores, rows, radius)

    def project(self, target: ArrayLike, penalty: ArrayLike | None = None) -> Projection:
        """Minimise |u - target|² + penalty·w over the weights w of the hull, whose point is u."""
        goal = finite_array("target", target, self.dimension)
        linear = NO_VECTOR if penalty is None else finite_array("penalty", penalty, self.n_points) / -2
        return projection.project(
            DensePoints(self._points), self._symmetric, goal, linear if linear.any() else NO_VECTOR
        )

    def projection_path(self, target: ArrayLike, max_radius: float = math.inf) -> ProjectionPath:
        """The breakpoints of the projection of `target` on radius * hull, as the radius grows to `max_radius`."""
        if not self._symmetric:
            raise ValueError("projection_path needs a symmetric hull: use Hull(points, symmetric=True)")
        goal, largest = finite_array("target", target, self.dimension), float(radius_array("max_radius", max_radius))
        return trace(DensePoints(self._points), goal, largest).among(self.n_points)

    def seen_from(self, centre: ArrayLike | None) -> CentredHull:
        """The view from this centre; the last one is kept, since draws come in many batches."""
        place = None if centre is None else finite_array("centre", centre, self.dimension)
        if place is not None and not place.any():
            place = None
        with self._lock:
            if self._centred is None or not np.array_equal(self._centred.centre, place):  # type: ignore[arg-type]
                self._centred = CentredHull(self._points, self._symmetric, place)
            return self._centred

    def require_resolved(self, sizes: ArrayLike) -> None:
        """Refuse to measure the hull at a scale that rounding in its Gram matrix may have destroyed."""
        if self._resolution and (size := np.min(sizes, where=np.greater(sizes, 0), initial=np.inf)) < self._resolution:
            raise ValueError(
                f"the Gram matrix is singular to within its rounding, so it does not determine the hull at scales "
                f"below {self._resolution:.3g}, and this question is at {size:.3g}. A large offset shared by the "
                "points has that effect: pass the points themselves, as Hull(points)"
            )

    def _at_radii(self, support: Callable[[Array, Array], Array], rows: Array, radius: ArrayLike) -> Any:
        radii = radius_array("radius", radius)
        self.require_resolved(radii)
        return support(np.atleast_2d(rows), radii.ravel()).reshape(rows.shape[:-1] + radii.shape)[()]


def minimize_quadratic(gram: ArrayLike, linear: ArrayLike, symmetric: bool = False) -> QuadraticMinimum:
    """Minimise w'Gw - 2 linear'w over the simplex, or over the unit l1 ball if `symmetric`.

    G = `gram` is positive semidefinite and may be singular; `linear` need not lie in its range.
    """
    matrix = inputs.gram_matrix(gram)
    inputs.factor(matrix)  # the gap proves nothing unless the problem is convex
    coefficients = finite_array("linear", linear, len(matrix))
    unit = inputs.unit_for(max(np.abs(coefficients).max(), matrix.diagonal().max()))
    found = projection.minimize(matrix if unit == 1.0 else matrix / unit, coefficients / unit, bool(symmetric))
    return QuadraticMinimum(found.weights, found.value * unit, found.gap * unit)
