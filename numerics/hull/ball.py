"""A hull as seen from the centre of a ball: what all the paths around that centre share."""

import math
from functools import cached_property

import numpy as np

from numerics.arguments import magnitude
from numerics.hull.arithmetic import EPSILON, Array
from numerics.hull.inputs import unit_for, writable
from numerics.hull.points import DensePoints
from numerics.hull.products import Source
from numerics.hull.projection import project
from numerics.hull.shortcut import Shortcut
from numerics.hull.support import Request, fill_support, surely_meets

# The Gram matrix of this many points takes 290 MB; beyond it, inner products are computed as they are needed.
_LARGEST_GRAM = 6000
_UNSCREENED = 256
# Scores are made for this many (row, point) pairs at a time, so that memory does not grow with the rows.
_BATCH = 1 << 21


class CentredHull:
    """The points minus the centre, in units that keep their squares in range."""

    def __init__(self, points: Array, symmetric: bool, centre: Array | None) -> None:
        self.centre = None if centre is None else centre.copy()
        self.doubled = symmetric and centre is not None
        if centre is not None:
            points = np.concatenate([points, -points] if symmetric else [points])
            points -= centre
        self.unit = unit_for(magnitude("points", points))
        self._points = writable(points if self.unit == 1.0 else points / self.unit)
        self._symmetric = symmetric and centre is None
        self._lengths = lengths = np.sqrt(np.einsum("ij,ij->i", self._points, self._points))
        self.n_candidates = len(points) if len(points) <= _UNSCREENED else int(4 * math.sqrt(len(points)))
        self.grain = float(lengths.min(where=lengths > 0, initial=lengths.max()) / (lengths.max() or 1.0))
        self._known_radius = 0.0 if self._symmetric else float(lengths.min())

    @cached_property
    def source(self) -> Source:
        points, (count, dimension) = self._points, self._points.shape
        tabulate = count <= min(_LARGEST_GRAM, max(_UNSCREENED, 100 * dimension))
        gram = points @ points.T if tabulate else np.empty((0, 0))
        return Source(points, gram, self._lengths, self._symmetric, dimension, float(self._lengths.max()))

    @cached_property
    def _shortcut(self) -> Shortcut:
        return Shortcut(self.source)

    def _surely_meets(self, radius: float) -> bool:
        if radius < self._known_radius:
            request = Request(np.array([radius]), np.zeros(1, np.int64), radius, self.n_candidates, self.grain)
            if not surely_meets(self.source, request):
                return False
            self._known_radius = radius
        return True

    @cached_property
    def _halved(self) -> "tuple[CentredHull, Array] | None":
        """If the points are listed with both signs, the symmetric hull of one of each pair, and their row numbers."""
        points, count = self._points, len(self._points)
        if self._symmetric or self.centre is not None or self.unit != 1.0 or count <= _UNSCREENED or count % 2:
            return None
        keys = np.einsum("ij,j->i", points, np.cos(np.arange(points.shape[1])))
        order = np.argsort(keys)
        rows, partners = order[: count // 2], order[::-1][: count // 2]
        if not np.array_equal(keys[rows], -keys[partners]) or not np.array_equal(points[rows], -points[partners]):
            return None
        return CentredHull(points[rows], True, None), rows

    @cached_property
    def _distance(self) -> tuple[float, float]:
        """The distance from the centre to the hull, and its rounding error."""
        points, lengths = self.source.points, self.source.lengths
        nearest = project(DensePoints(points), False, np.zeros(points.shape[1]))
        return nearest.distance, 64 * EPSILON * float(nearest.weights @ lengths)

    def support(self, directions: Array, radii: Array, products: Array | None = None) -> Array:
        """`Hull.support` for a matrix and a vector. `products` are those of the directions and the original points."""
        if self._halved is not None:
            half, rows = self._halved
            return half.support(directions, radii, None if products is None else products[:, rows])
        if products is not None and self.centre is None and self.unit == 1.0:
            return self._support(products, directions, radii)
        parts = [self._support(batch @ self.source.points.T, batch, radii) for batch in self._batches(directions)]
        return np.concatenate(parts) * self.unit

    def support_from_scores(self, scores: Array, radii: Array) -> Array:
        """`Hull.support_from_scores` for a matrix and a vector."""
        signed = (np.hstack([batch, -batch]) if self.doubled else batch for batch in self._batches(scores))
        return np.concatenate([self._support(batch, np.empty((len(batch), 0)), radii) for batch in signed])

    def _batches(self, rows: Array) -> list[Array]:
        step = max(1, _BATCH // len(self.source.points))
        return [rows[first : first + step] for first in range(0, len(rows) or 1, step)]

    def _support(self, scores: Array, directions: Array, radii: Array) -> Array:
        """One score for each of `source.points`. The directions have no columns unless the scores are linear."""
        radii = np.minimum(radii, 2 * self.source.longest * self.unit) / self.unit
        columns = np.argsort(-radii)
        values = np.empty((len(scores), len(radii)))
        if self._surely_meets(float(radii.min(initial=np.inf))):
            distance, rounding = 0.0, 64 * EPSILON * self.source.longest
        else:
            distance, rounding = self._distance
            met = radii >= distance - rounding
            values[:, ~met] = -np.inf
            columns = columns[met[columns]]
        if directions.shape[1]:
            # Linear scores vanish at the centre, which spares the longest path there is.
            at_centre = radii[columns] == 0.0
            values[:, columns[at_centre]] = 0.0
            columns = columns[~at_centre]
        if len(columns):
            reach = max(float(radii[columns[-1]]), distance) + rounding
            request = Request(radii[columns], columns, reach, self.n_candidates, self.grain)
            open_rows = np.ones(len(scores), dtype=bool)
            if len(columns) == 1 and self._shortcut.pays(request.radii[0], len(scores)):
                open_rows = self._shortcut.fill(scores, request.radii[0], values[:, columns[0]])
            if open_rows.any():
                fill_support(self.source, request, writable(scores), writable(directions), values, open_rows)
        return values
