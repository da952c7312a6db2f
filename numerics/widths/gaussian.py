"""The localized Gaussian width, E sup g·(u - c) over the points u of a hull within a radius of the centre c."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import Floats, finite_array, radius_array
from numerics.hull import Hull
from numerics.montecarlo.estimate import Estimate
from numerics.montecarlo.mean import estimate_mean
from numerics.montecarlo.plan import Plan, Progress, Seed, chunk_size
from numerics.widths.controls import GaussianControls
from numerics.widths.geometry import (
    checked_hull,
    distinct_points,
    in_own_span,
    nearest_point,
    require_intersection,
    row_norms,
)


def gaussian_width(
    hull: Hull,
    radius: ArrayLike,
    *,
    centre: ArrayLike | None = None,
    n_draws: int | None = None,
    rtol: float | None = None,
    rng: Seed = None,
    n_jobs: int | None = None,
    confidence: float = 0.95,
    progress: Progress | None = None,
) -> Estimate:
    """Estimate E sup {g·(u - centre) : u in hull, |u - centre| <= radius} for a standard normal g.

    Parameters
    ----------
    radius
        A number, `inf` for the whole hull, or an array: one path to the smallest radius gives the whole curve.
    centre
        The origin by default.
    n_draws, rtol
        With `n_draws` alone, exactly that many draws. With `rtol`, draws are added until the interval reaches no
        further than `rtol` times the estimate on either side, at every radius; `n_draws` (by default ten million) is
        then a limit, and reaching it first gives a warning. With neither, `rtol=0.01`.
    rng
        A seed or a NumPy Generator. The same seed gives the same result for any `n_jobs`.
    n_jobs
        Workers, as in joblib: threads, unless `joblib.parallel_config` names another backend.
    confidence
        The level of `confidence_interval`.
    progress
        Called with the size of each finished batch of draws.
    """
    plan = Plan(n_draws=n_draws, rtol=rtol, rng=rng, n_jobs=n_jobs, confidence=confidence, progress=progress)
    radii = radius_array("radius", radius, ...)
    sampler = GaussianSupremum(hull, centre)
    hull.require_resolved(np.minimum(radii, sampler.extent if sampler.extent > 1e-14 * sampler.distance else 0.0))
    require_intersection(sampler.hull, radii, sampler.centre, sampler.distance)
    return estimate_mean(sampler, radii, plan)


@dataclass(frozen=True)
class _View:
    """A hull as seen from a centre. If it has fewer points than coordinates, all is in the coordinates of `reduced`."""

    reduced: Hull | None
    centre: Floats | None
    anchor: Floats
    distance: float
    extent: float
    chunk: int
    controls: GaussianControls


# A view costs a projection, and perhaps a QR factorisation, so each living hull keeps its last one.
_last_views: WeakKeyDictionary[Hull, tuple[bytes, _View]] = WeakKeyDictionary()


def _view(hull: Hull, centre: Floats | None) -> _View:
    rows, signs = distinct_points(hull)
    reduced = None
    if len(rows) + (centre is not None) < hull.dimension:
        vectors = hull.points[rows] * signs[:, None]
        vectors = in_own_span(vectors if centre is None else np.vstack([vectors, centre]))
        reduced = hull = Hull(vectors[: len(rows)], symmetric=hull.symmetric)
        centre = None if centre is None else vectors[-1]
        rows = np.arange(len(rows))
    anchor, distance = nearest_point(hull, centre)
    counted = np.zeros(hull.n_points)
    counted[rows] = 1

    deviations = row_norms(hull.points - anchor if anchor.any() else hull.points)[counted > 0]
    if hull.symmetric:
        opposite = row_norms(hull.points + anchor)[counted > 0] if anchor.any() else deviations
        deviations = np.concatenate([deviations, opposite])
    extent = float(deviations.max()) if len(deviations) > 1 else 0.0
    unit = extent or distance or 1.0
    controls = GaussianControls(hull.points, anchor, counted, hull.symmetric, deviations / unit, unit)
    return _View(reduced, centre, anchor, distance, extent, chunk_size(len(rows) + hull.dimension), controls)


class GaussianSupremum:
    """Draws of sup g·(u - a), where the anchor a is the hull's point nearest to the centre.

    Measuring from the anchor leaves the mean as it is, removes a linear term's variance and makes each draw
    non-negative. `distance` is from the centre to the anchor, and `extent` from the anchor to the farthest point.
    """

    def __init__(self, hull: Hull, centre: ArrayLike | None = None) -> None:
        dimension = checked_hull(hull).dimension
        place = None if centre is None else finite_array("centre", centre, dimension).copy()
        key = b"" if place is None else place.tobytes()
        last = _last_views.get(hull)
        if last is None or last[0] != key:
            last = _last_views[hull] = key, _view(hull, place)
        self._view = view = last[1]
        self.hull, self.centre, self.chunk = view.reduced or hull, view.centre, view.chunk
        self.distance, self.extent, self.unit = view.distance, view.extent, view.extent or 1.0

    def __call__(self, radii: Floats, generator: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        hull, anchor = self.hull, self._view.anchor
        directions = generator.standard_normal((size, hull.dimension))
        scores = directions @ hull.points.T
        shifts = directions @ anchor
        controls = self._view.controls(directions, scores, shifts)
        # Where the ball holds one point of the hull the supremum is 0, and the solver would work hard for noise.
        roomy = (radii > self.distance) & (self.extent > 0)
        if not roomy.any():
            return np.zeros((size, len(radii))), controls
        values = hull.seen_from(self.centre).support(directions, np.where(roomy, radii, radii.max()), scores)
        if self.distance > 0:
            values -= (directions @ (anchor if self.centre is None else anchor - self.centre))[:, None]
        values[:, ~roomy] = 0
        if radii.min() < self.distance + 1e-9 * self.extent:
            # The anchor is in the set, so a negative value is rounding, which in so small a set could decide the mean.
            np.maximum(values, 0, out=values)
        return values, controls
