"""A hull as seen from the centre of a ball: what all the paths around that centre share."""

import math
from functools import cached_property

import numpy as np

from numerics.arguments import magnitude
from numerics.hull.arithmetic import EPSILON, Array
from numerics.hull.inputs import unit_for, writable
from numerics.hull.products import Source
from numerics.hull.projection import project
from numerics.hull.support import Request, fill_support, surely_meets

# The Gram matrix of this many points takes 290 MB; beyond it, inner products are computed as they are needed.
_LARGEST_GRAM = 6000
_UNSCREENED = 256


class CentredHull:
    """The points minus the centre, in units that keep their squares in range."""

    def __init__(self, points: Array, symmetric: bool, centre: Array | None) -> None:
        self.centre = None if centre is None else centre.copy()
        self.doubled = symmetric and centre is not None
        if centre is not None:
            points = np.concatenate([points, -points] if symmetric else [points])
            points -= centre
        self.unit = unit_for(magnitude("points", points))
        points = writable(points if self.unit == 1.0 else points / self.unit)
        count, dimension = points.shape
        tabulate = count <= min(_LARGEST_GRAM, max(_UNSCREENED, 100 * dimension))
        gram = points @ points.T if tabulate else np.empty((0, 0))
        lengths = np.sqrt(np.einsum("ij,ij->i", points, points))
        self.source = Source(points, gram, lengths, symmetric and centre is None, dimension, float(lengths.max()))
        self.n_candidates = count if count <= _UNSCREENED else int(4 * math.sqrt(count))
        self._known_radius = 0.0 if self.source.symmetric else float(lengths.min())

    def _surely_meets(self, radius: float) -> bool:
        if radius < self._known_radius:
            request = Request(np.array([radius]), np.zeros(1, np.int64), radius, self.n_candidates)
            if not surely_meets(self.source, request):
                return False
            self._known_radius = radius
        return True

    @cached_property
    def _distance(self) -> tuple[float, float]:
        """The distance from the centre to the hull, and its rounding error."""
        points, lengths = self.source.points, self.source.lengths
        nearest = project(points, False, np.zeros(points.shape[1]))
        return nearest.distance, 64 * EPSILON * float(nearest.weights @ lengths)

    def support(self, scores: Array, radii: Array, linear: bool) -> Array:
        """The support for each row of scores, one for each of `source.points`, at each of a flat array of radii.

        Scores that are `linear` in the points vanish at the centre, which spares the longest path there is.
        """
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
        if linear:
            at_centre = radii[columns] == 0.0
            values[:, columns[at_centre]] = 0.0
            columns = columns[~at_centre]
        if len(columns):
            reach = max(float(radii[columns[-1]]), distance) + rounding
            request = Request(radii[columns], columns, reach, self.n_candidates)
            fill_support(self.source, request, writable(scores), values)
        return values
