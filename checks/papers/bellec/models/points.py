"""Hulls of many kinds, and the terms that describe them."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from scipy.linalg import helmert
from scipy.special import ndtri

from checks.falsify import Choice, Enclosure, Inadmissible, Integer, Mean, Real, within
from numerics.arguments import Floats
from numerics.hull import Hull
from numerics.widths.geometry import in_own_span, nearest_point, row_norms

# Meets a hypothesis such as radius <= 1 with room for rounding.
INSIDE = 1 - 1e-9
# Granted to each value of the solver, relative to its largest possible size: far more than its duality gaps.
SOLVER_ERROR = 1e-7
# Where a ball barely touches the hull, the support is too sensitive to rounding to be measured.
TOUCHING = 1e-4

KINDS = ("cross-polytope", "simplex", "orthonormal", "correlated", "low-rank", "clustered", "uneven", "diabetes")
SYMMETRIC = ("cross-polytope", "correlated", "low-rank", "uneven", "diabetes")
VAST, VASTER = "2^size axes", "256^size axes"
LEADING_AXES = 48


def shapes(*kinds: str, largest: int = 128) -> dict[str, Any]:
    """The parameters of `points_of`."""
    return {
        "size": Integer(1, largest, "the number of vectors that span the hull, or the exponent of that number"),
        "hull": Choice(*kinds, meaning="how the vectors lie"),
        "spread": Real(1e-3, 1, "how far the vectors are from coinciding, or from a lower rank", aim=False),
    }


@lru_cache(maxsize=256)
def rows_of(kind: str, size: int, spread: float) -> Floats:
    """Points of full rank whose largest norm is 1. `spread` is how far they are from degenerate."""
    random = np.random.default_rng(size)
    if kind == "simplex":
        rows = helmert(size + 1).T
    elif kind == "correlated":
        rows = math.sqrt(spread) * np.eye(size) + (math.sqrt(spread + size * (1 - spread)) - math.sqrt(spread)) / size
    elif kind == "low-rank":
        rows = random.standard_normal((size, math.ceil(spread * size)))
    elif kind == "clustered":
        rows = np.eye(size)[np.arange(size) % math.ceil(size**0.5)] + spread * np.eye(size)[::-1] / 2
        rows = rows @ np.linalg.svd(rows)[2][: np.linalg.matrix_rank(rows)].T
    elif kind == "uneven":
        return np.diag(np.geomspace(1, spread, size))
    elif kind == "diabetes":
        rows = in_own_span(_diabetes().T[:size])
    else:
        rows = np.eye(size)
    return np.ascontiguousarray(rows / row_norms(rows)[:, None])


@lru_cache(maxsize=1)
def _diabetes() -> Floats:
    from sklearn.datasets import load_diabetes  # slow to import

    return np.asarray(load_diabetes().data)


@dataclass(frozen=True, eq=False)
class Points:
    """`scale` times the `rows`, seen from `scale` times `centre`, with zeros added up to `dimension` coordinates.

    The centre is a point of the hull, computed to within `centre_error`. Each row is listed `copies` times.
    """

    rows: Floats
    symmetric: bool
    scale: float = 1.0
    dimension: int = 0
    centre: Floats | None = None
    centre_error: float = 0.0
    copies: int = 1

    @cached_property
    def hull(self) -> Hull:
        return Hull(self.rows, self.symmetric)

    @property
    def count(self) -> int:
        return len(self.rows) * (1 + self.symmetric) * self.copies

    @property
    def dim(self) -> int:
        return max(self.dimension, self.rows.shape[1])

    @property
    def rank(self) -> int:
        return min(self.rows.shape)

    @property
    def radius(self) -> float:
        return self.scale * self.reach

    @cached_property
    def reach(self) -> float:
        """The largest distance from the centre, before scaling."""
        if self.centre is None:
            return float(row_norms(self.rows).max())
        return max(float(row_norms(self.rows - sign * self.centre).max()) for sign in (1, -1)[: 1 + self.symmetric])

    def cost(self, radius: float = 0.0) -> float:
        """Microseconds for one path of the solver down to this radius."""
        steps = self.rank if radius <= 0 else min(self.rank, 1 + 2 * (self.scale / radius) ** 2)
        return 0.5 + 0.02 * len(self.rows) + 3e-5 * self.rows.size + steps * (0.3 + 2e-4 * steps * len(self.rows))

    def suprema(self, radii: Any, generator: np.random.Generator, size: int) -> Enclosure:
        """Draws of the support at these radii, before scaling: one column for each, if there are several."""
        directions = generator.standard_normal((size, self.rows.shape[1]))
        error = SOLVER_ERROR * np.minimum(radii, self.reach) + 4 * self.centre_error
        values = self.hull.support(directions, radii, self.centre)
        if self.centre is None:
            # Measured from a point of the set, each draw has the same mean and is at least 0.
            values = (values.T - directions @ self._nearest[0]).T
        return within(values, np.multiply.outer(row_norms(directions), error) + 1e-14)

    def reaches(self, radius: float) -> bool:
        return self.centre is not None or meets(radius / self.scale, self._nearest[1])

    def width(self, radius: float) -> Mean:
        if not self.reaches(radius):
            raise Inadmissible
        inner, distance = radius / self.scale, 0.0 if self.centre is not None else self._nearest[1]
        lipschitz = math.sqrt(max(min(inner, self.reach) ** 2 - (INSIDE * distance) ** 2, 0)) / INSIDE
        return _mean_support(self, inner, lipschitz)

    @cached_property
    def _nearest(self) -> tuple[Floats, float]:
        return nearest_point(self.hull, None)


@dataclass(frozen=True)
class Axes:
    """`scale` times the first `rank` unit vectors, which may be far too many to list.

    A ball that is not too small sees only the largest few coordinates of a direction, and those are drawn directly.
    """

    rank: int
    symmetric: bool = True
    scale: float = 1.0
    dimension: int = 0

    @property
    def count(self) -> int:
        return self.rank * (1 + self.symmetric)

    @property
    def dim(self) -> int:
        return max(self.dimension, self.rank)

    @property
    def radius(self) -> float:
        return self.scale

    @property
    def reach(self) -> float:
        return 1.0

    def cost(self, radius: float = 0.0) -> float:
        return 3 + Points(np.eye(LEADING_AXES), True, self.scale).cost(radius or self.scale / 2)

    def leading(self, generator: np.random.Generator, size: int) -> Floats:
        """The largest magnitudes among the coordinates of a normal vector, in falling order."""
        kept = min(self.rank, LEADING_AXES)
        # The least order statistics of uniforms are ratios of sums of exponentials.
        sums = generator.standard_exponential((size, kept)).cumsum(axis=1)
        total = sums[:, -1:] + generator.standard_gamma(float(self.rank + 1 - kept), (size, 1))
        return -ndtri(sums / total / 2)

    def suprema(self, radii: Any, generator: np.random.Generator, size: int) -> Enclosure:
        """As for `Points`."""
        leading = self.leading(generator, size)
        low = high = cross_polytope(leading.shape[1]).support_from_scores(leading, radii)
        if leading.shape[1] < self.rank:
            # Exact unless the last coordinate kept is in use; then its level gives a dual bound.
            above = leading - leading[:, -1:]
            length = row_norms(above)
            exact = np.multiply.outer(radii, above.sum(axis=1)) >= length
            high = np.where(exact.T, low, (leading[:, -1] + np.multiply.outer(radii, length)).T)
        return Enclosure(low * (1 - SOLVER_ERROR), high * (1 + SOLVER_ERROR))

    def reaches(self, radius: float) -> bool:
        return self.symmetric or meets(radius / self.scale, self.rank**-0.5)

    def width(self, radius: float) -> Mean:
        inner = radius / self.scale
        if self.rank > LEADING_AXES and inner**2 * LEADING_AXES < 6:
            raise Inadmissible
        return _mean_support(self, inner, min(inner, 1) / INSIDE)


def _mean_support(points: Points | Axes, radius: float, lipschitz: float) -> Mean:
    """The support is Lipschitz in the direction, so Gaussian concentration gives its spread."""

    def draw(generator: np.random.Generator, size: int) -> Enclosure:
        low, high = points.suprema(radius, generator, size)
        return Enclosure(points.scale * low, points.scale * high)

    return Mean(draw, floor=0, spread=points.scale * lipschitz)


@cache
def cross_polytope(dimension: int) -> Hull:
    return Hull(np.eye(dimension), symmetric=True)


def meets(radius: float, distance: float) -> bool:
    if abs(radius - distance) <= TOUCHING * distance:
        raise Inadmissible
    return radius > distance


def listed_points(hull: str, size: int, spread: float, dimension: int = 0) -> Points:
    return Points(rows_of(hull, size, spread), hull in SYMMETRIC, dimension=dimension)


def points_of(hull: str, size: int, spread: float, dimension: int = 0) -> Points | Axes:
    base = {VAST: 2, VASTER: 256}.get(hull)
    return Axes(base**size, dimension=dimension) if base else listed_points(hull, size, spread, dimension)


# A list of points stands for its hull too. The noise is drawn by the terms that need it.
NOISE = {"g": "standard normal"}
POINT_TERMS: dict[str, Any] = {
    **dict.fromkeys(("standard", "space_dimension", "closed_convex"), True),
    "hull": lambda points, count: points,
    "span_dimension": lambda points, count: points.rank,
    "largest_norm": lambda points, count: points.radius,
    "reaches": lambda points, radius: points.reaches(radius),
    "width": lambda points, radius, g: points.width(radius),
    "l1_ball": lambda points, count, radius: replace(points, symmetric=True, scale=points.scale * radius),
    "count": lambda points: points.count,
    "rank": lambda points: points.rank,
    "radius": lambda points: points.radius,
}
