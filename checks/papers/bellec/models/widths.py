"""Propositions 1, 2, 5 and 9, and Lemma 3: localized Gaussian widths and their fixed points."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from checks.falsify import Choice, Enclosure, Instance, Integer, Real, experiment, within
from checks.falsify.confidence import Level
from checks.falsify.quantities import Estimated
from checks.papers.bellec.models.points import (
    INSIDE,
    KINDS,
    NOISE,
    POINT_TERMS,
    SOLVER_ERROR,
    VAST,
    Axes,
    Points,
    listed_points,
    points_of,
    rows_of,
    shapes,
)
from numerics.arguments import Floats
from numerics.constructions.isometry import isometry_constant
from numerics.constructions.maurey import maurey_grid
from numerics.hull import Hull
from numerics.widths.geometry import row_norms

UNITS = Real(1e-6, 1e6, "the scale of the points, which only changes the units", aim=False)
CELLS = 2**12
RADII = 40


@experiment(
    "bellec.eq3",
    "bellec.eq4",
    "bellec.prop1",
    "bellec.prop1.sharp",
    s=Real(1e-3, 10, "the radius of the ball"),
    **shapes(*KINDS, VAST),
)
def localized_width(s: float, size: int, hull: str, spread: float) -> Instance:
    points = replace(points_of(hull, size, spread), scale=INSIDE)
    values = {"mu": points, "K": points, "M": points.count, "n": points.dim, "s": s, **NOISE}
    return Instance(values, {**POINT_TERMS, "is_hull": True}, cost=points.cost(s))


@experiment(
    "bellec.prop2",
    m=Integer(1, 8, "the sparsity, so that the ball has the radius 1/√m"),
    **shapes("orthonormal", "correlated", "low-rank", "clustered", VAST),
)
def width_from_below(m: int, size: int, hull: str, spread: float) -> Instance:
    points = replace(points_of(hull, size, spread), symmetric=False)

    # κ is taken below a certified constant, so the isometry holds.
    kappa = INSIDE * (1 if hull in ("orthonormal", VAST) else _isometry(hull, size, spread, 2 * m))
    values = {"mu": points, "M": points.count, "m": m, "kappa": kappa, **NOISE}
    terms = {**POINT_TERMS, "unit_vectors": True, "restricted_isometry": True}
    return Instance(values, terms, cost=points.cost(m**-0.5))


@lru_cache(maxsize=64)
def _isometry(hull: str, size: int, spread: float, order: int) -> float:
    return isometry_constant(Hull(rows_of(hull, size, spread)), order, most_subsets=100).kappa - 1e-12


@experiment(
    "bellec.prop5",
    "bellec.prop5.unrestricted",
    "bellec.prop5.sharp",
    noise=Real(1e-4, 10, "the noise's standard deviation over the largest norm"),
    **shapes(*KINDS, VAST),
    n=Integer(1, 10**8, "the number of observations, raised to the hull's dimension if that is larger"),
    R=UNITS,
)
def fixed_point(noise: float, size: int, hull: str, spread: float, n: int, R: float) -> Instance:
    points = points_of(hull, size, spread, n)
    norm = R * math.sqrt(points.dim)
    values = {"mu": replace(points, scale=INSIDE * norm), "M": points.count, "n": points.dim, "R": R, **NOISE}
    return Instance({**values, "sigma": noise * norm}, POINT_TERMS, cost=points.cost(math.sqrt(8 * noise)))


@dataclass(frozen=True)
class FixedPoint(Estimated):
    """`unit` times the least r with w(r) <= level·r^power, from draws of a symmetric hull's support at `radii`.

    The width w increases and w(r)/r decreases, so its value at each radius bounds the fixed point on both sides.
    The last radius takes in the whole hull.
    """

    radii: Floats
    level: float
    power: int
    unit: float

    def bounds(self, draws: Enclosure, level: Level) -> Enclosure:
        error = self.radii * math.sqrt(2 * level.split(2 * len(self.radii)).rate)
        return self._between(np.maximum(draws.low.mean(axis=0) - error, 0), draws.high.mean(axis=0) + error)

    def estimate(self, draws: Enclosure) -> float:
        means = draws.middle.mean(axis=0)
        return float(self._between(means, means).low)

    def _between(self, low: Floats, high: Floats) -> Enclosure:
        low, high, radii = low / self.level, high / self.level, self.radii
        whole = high[-1] ** (1 / self.power)
        if self.power == 1:
            lows, highs = np.where(low > radii, low, 0), np.where(high <= radii, high, np.inf)
        else:
            lows, highs = np.minimum(low / radii, np.sqrt(low)), np.maximum(high / radii, np.sqrt(high))
        return Enclosure(self.unit * INSIDE * lows.max(), self.unit / INSIDE * min(highs.min(), whole))


def _persistence_radius(design: Points | Axes, R: float, level: float, power: int) -> FixedPoint:
    ball = replace(design, symmetric=True)
    diameter = 2 * R * design.scale
    level *= diameter ** (power - 1)
    # Unlisted axes are not resolved by smaller balls.
    least = 0.05 if isinstance(design, Axes) else min(0.3 / math.sqrt(design.count), 0.3 / level)
    radii = np.geomspace(least, design.reach / INSIDE, RADII)
    return FixedPoint(lambda generator, size: ball.suprema(radii, generator, size), radii, level, power, diameter)


DESIGN: dict[str, Any] = {
    "n": Integer(1, 10**6, "the number of observations"),
    **shapes("orthonormal", "correlated", "low-rank", "clustered", "uneven", "diabetes", VAST, largest=64),
    "noise": Real(1e-3, 1e3, "the noise's standard deviation over R"),
    "R": UNITS,
}


@experiment("bellec.prop9", "bellec.eq27", "bellec.eq28", "bellec.eq28.large", **DESIGN)
def persistence_as_printed(**setting: Any) -> Instance:
    """The unspecified constants depend on γ, which therefore stays fixed."""
    return persistence.build(**setting, gamma=1.0)


@experiment(
    "bellec.prop9.sharp",
    "bellec.prop9.sharp.r",
    "bellec.prop9.sharp.s",
    **DESIGN,
    gamma=Real(0.03, 3, "the level γ of the fixed points"),
)
def persistence(n: int, size: int, hull: str, spread: float, noise: float, gamma: float, R: float) -> Instance:
    design = replace(points_of(hull, size, spread), symmetric=False, scale=INSIDE)
    terms = {
        **POINT_TERMS,
        "r_n": lambda X, M, R, n, gamma, g: _persistence_radius(X, R, gamma * math.sqrt(n), 1),
        "s_n": lambda X, M, R, n, sigma, gamma, g: _persistence_radius(X, R, gamma * math.sqrt(n) / sigma, 2),
    }
    values = {"X": design, "M": design.count, "n": n, "R": R, "sigma": noise * R, "gamma": gamma, **NOISE}
    return Instance(values, terms, cost=3 + design.cost())


@experiment(
    "bellec.lemma3",
    t=Real(0.02, 2, "the radius of the localisation"),
    m=Integer(1, 6, "the number of vertices that each point of the grid averages"),
    **shapes("simplex", "orthonormal", "low-rank", "clustered", "uneven", largest=7),
    pieces=Integer(1, 4, "the number of linear pieces of F"),
    shift=Real(-2, 2, "the mean slope of those pieces", aim=False),
    draw=Choice(*range(8), meaning="the seed of their slopes"),
)
def maurey(t: float, m: int, size: int, hull: str, spread: float, pieces: int, shift: float, draw: int) -> Instance:
    """F is the largest of 0 and some linear functions, whose random slopes have the mean `shift`."""
    points = replace(listed_points(hull, size, spread), symmetric=False)
    slopes = np.random.default_rng(draw).standard_normal((pieces, points.count)) + shift
    terms = {**POINT_TERMS, "simplex_max": _simplex_max, "grid_max": _grid_max, "integral": _integral}
    terms |= dict.fromkeys(("convex_function", "nonnegative"), True)
    return Instance({"F": slopes, "mu": points, "M": points.count, "R": 1 / INSIDE, "m": m, "t": t}, terms)


def _simplex_max(slopes: Floats, points: Points, count: int, t: float) -> Enclosure:
    return within(max(points.hull.support_from_scores(slopes, t).max(), 0), SOLVER_ERROR * np.abs(slopes).max())


def _grid_max(slopes: Floats, points: Points, count: int, m: float, limits: Floats) -> Floats:
    grid = maurey_grid(int(count), int(m))
    squares, values = row_norms(grid @ points.rows) ** 2, (grid @ slopes.T).max(axis=1)
    order = np.argsort(squares)
    best = np.maximum.accumulate(np.append(0, values[order]))
    return best[np.searchsorted(squares[order], limits, side="right")]


def _integral(integrand: Callable[[Floats], Floats], start: float, end: float) -> Enclosure:
    """In u = 1/x the integrand of (10) is monotone, so sums over the two ends of each cell enclose the integral."""
    u = np.linspace(1 / end + 1e-100, 1 / start, CELLS + 1)
    heights = integrand(1 / u) / u**2 * (u[-1] - u[0]) / CELLS
    sums = heights[1:].sum(), heights[:-1].sum()
    return within(sum(sums) / 2, abs(sums[0] - sums[1]) / 2 + 1e-12)
