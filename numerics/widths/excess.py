"""Offset widths, which bound the excess risk of least squares over a hull K whatever the true mean.

The offset width of a set A at curvature a is Z(g) = sup {2 g·v - a|v|² : v in A}. Here A is a multiple of
H = (K - K)/2, which is K itself if K is symmetric. `theory/papers/guarantee` turns such draws into a guarantee.
"""

import numpy as np

from numerics.arguments import Floats
from numerics.hull import Hull
from numerics.widths.geometry import distinct_points, in_own_span, row_norms, span_dimension

# Up to this many points, H is built from every pair; beyond, a larger set guides the search for each draw's bound.
MOST_POINTS_PAIRED = 64


class OffsetWidths:
    """Upper bounds on offset widths, which are exact where H is built in full.

    `rank` is the dimension of the hull's affine span, and `diameter` at least its diameter. A noise vector has
    `dimension` coordinates, which may be fewer than the hull's.
    """

    def __init__(self, hull: Hull) -> None:
        rows, signs = distinct_points(hull)
        points = hull.points[rows] * signs[:, None]
        self._symmetric = hull.symmetric
        if not hull.symmetric:
            points -= points[row_norms(points).argmin()].copy()
        self._unit = float(row_norms(points).max()) or 1.0
        points /= self._unit
        self._points = points = in_own_span(points) if len(points) < hull.dimension else points
        self.rank, self.dimension = span_dimension(points), points.shape[1]

        if hull.symmetric:
            guide = points
        elif 1 < len(points) <= MOST_POINTS_PAIRED:
            first, second = np.triu_indices(len(points), 1)
            guide = (points[first] - points[second]) / 2
        else:
            guide = points - points.mean(axis=0)
        self._guide = Hull(guide, symmetric=True)
        self.diameter = 2 * self._unit * float(row_norms(guide).max())

    def upper_bounds(self, noise: Floats, scale: float, curvature: float = 1.0) -> tuple[Floats, Floats]:
        """For each row g, a bound on the offset width of scale·H, and the squared length of the v that was found.

        Z(g) <= a|v|² + 2 sup (g - av)·u for any v, so an inexact projection can only make the bound larger.
        """
        size, near = scale * self._unit, np.zeros_like(noise)
        if curvature:
            near = size * np.array([self._guide.project(row).point for row in noise / (curvature * size)])
        scores = (noise - curvature * near) @ self._points.T
        reach = 2 * np.abs(scores).max(axis=1) if self._symmetric else np.ptp(scores, axis=1)
        squares = (near**2).sum(axis=1)
        bounds = curvature * squares + size * reach
        return np.minimum(bounds, (noise**2).sum(axis=1) / curvature) if curvature else bounds, squares
