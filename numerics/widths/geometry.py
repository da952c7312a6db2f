"""A hull as seen from a centre: the radii that meet it, and its fewest coordinates."""

import numpy as np
from numpy.typing import NDArray

from numerics.arguments import Floats
from numerics.hull import Hull


def checked_hull(hull: Hull) -> Hull:
    if not isinstance(hull, Hull):
        raise ValueError(f"hull must be a Hull, such as Hull(points), got {type(hull).__name__}")
    return hull


def row_norms(rows: Floats) -> Floats:
    """Euclidean norms, in any units: the squares neither overflow nor vanish."""
    scale = max(rows.max(), -rows.min()) or 1.0
    scaled = rows / scale
    return scale * np.sqrt(np.einsum("ij,ij->i", scaled, scaled))


def nearest_point(hull: Hull, centre: Floats | None) -> tuple[Floats, float]:
    """The point of the hull nearest to the centre, and its distance."""
    target = np.zeros(hull.dimension) if centre is None else centre
    if hull.symmetric and not target.any():
        return target, 0.0
    projection = hull.project(target)
    if projection.distance > 0 and _meets(hull, 0.0, centre):
        return target, 0.0
    return projection.point, float(projection.distance)


def require_intersection(hull: Hull, radii: Floats, centre: Floats | None, distance: float) -> None:
    smallest = float(radii.min())
    if smallest < distance and not _meets(hull, smallest, centre):
        raise ValueError(
            f"the ball of radius {smallest:.12g} misses the hull: the least radius that meets it is {distance!r}"
        )


def _meets(hull: Hull, radius: float, centre: Floats | None) -> bool:
    """The solver decides, so that its allowance for rounding is the only one."""
    return bool(np.isfinite(hull.support(np.zeros((1, hull.dimension)), radius, centre)).all())


def fixed_direction(dimension: int) -> Floats:
    """A vector in general position that is the same in every run."""
    return np.cos(np.arange(1, dimension + 1) ** 1.5)


def distinct_points(hull: Hull) -> tuple[NDArray[np.intp], Floats]:
    """Row numbers and signs that list each point once, in an order that does not depend on the given one."""
    points = hull.points
    keys = np.einsum("ij,j->i", points, fixed_direction(hull.dimension))
    signs = np.where(keys < 0, -1.0, 1.0) if hull.symmetric else np.ones(len(keys))
    rows = np.argsort(keys * signs)
    signs = signs[rows]
    tied = np.flatnonzero(np.diff(keys[rows] * signs) == 0)
    earlier, later = (points[rows[at]] * signs[at, None] for at in (tied, tied + 1))
    keep = np.ones(len(rows), dtype=bool)
    keep[tied[(earlier == later).all(axis=1)] + 1] = False
    return rows[keep], signs[keep]


def in_own_span(rows: Floats) -> Floats:
    """The same vectors in an orthonormal basis of as many coordinates as there are rows."""
    triangle = np.asarray(np.linalg.qr(rows.T, mode="r"))
    return np.ascontiguousarray(triangle.T * np.where(np.diag(triangle) < 0, -1.0, 1.0))


def span_dimension(rows: Floats) -> int:
    """The rank of the rows' directions, so that a short row counts as much as a long one."""
    sizes = np.abs(rows).max(axis=1)
    return int(np.linalg.matrix_rank(rows[sizes > 0] / sizes[sizes > 0, None])) if sizes.any() else 0
