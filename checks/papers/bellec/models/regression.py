"""Theorems 4, 6 and 7: the excess risk of least squares over a hull, with Gaussian noise."""

import math
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from checks.falsify import Choice, Enclosure, Instance, Integer, Random, Real, experiment, within
from checks.papers.bellec.models.points import (
    INSIDE,
    KINDS,
    NOISE,
    POINT_TERMS,
    VAST,
    VASTER,
    Axes,
    Points,
    listed_points,
    points_of,
    shapes,
)
from checks.papers.bellec.models.widths import UNITS
from numerics.arguments import Floats
from numerics.hull import Hull
from numerics.widths.geometry import row_norms

TRUTHS: dict[str, Any] = {
    "truth": Choice("centre", "vertex", "outside", "edge", "face", meaning="where in or near the hull the truth lies"),
    "lead": Real(0, 1.5, "how far outside it lies, over the largest noise that a rival vertex sees", aim=False),
    "corners": Integer(1, 16, "the number of vertices beyond which an outside truth lies", default=1),
}
DEVIATIONS = Real(0.02, 21, "the bound may fail with probability exp(-x)")
OBSERVATIONS = Integer(1, 10**6, "the number of observations, raised to the hull's dimension if that is larger")
PILOT_DRAWS = 256


def truth_in(points: Points | Axes, truth: str, lead: float, corners: int, noise: float) -> Floats:
    """The true mean, before scaling. The `face` has half of the points.

    `outside` lies beyond the middle of some `corners`, by `lead` times the largest noise that their rivals are likely
    to see. Just below 1, the fit goes to a wrong vertex and pays most for it. Among unlisted axes only the first
    coordinates are given.
    """
    if truth == "centre":
        return np.zeros(1) if isinstance(points, Axes) else points.rows.mean(axis=0) * (not points.symmetric)
    margin = lead * noise * math.sqrt(2 * math.log(points.count)) * (truth == "outside")
    if isinstance(points, Axes):
        corners = min(corners, points.rank - 1) if truth == "outside" else 1
        return np.full(corners, {"edge": 0.5, "face": 0.25}.get(truth, 1 / corners + margin))
    rows = points.rows[: {"edge": 2, "face": math.ceil(len(points.rows) / 2), "outside": corners}.get(truth, 1)]
    return rows.mean(axis=0) * (1 + len(rows) * margin)


def projection_cost(points: Points | Axes, with_width: bool) -> float:
    """Microseconds. A projection needs only a part of the work of the path that a width takes."""
    return 8 if isinstance(points, Axes) else 10 + points.cost() * (0.25 + with_width)


def projected(hull: Hull, targets: Floats) -> tuple[Floats, Floats]:
    """The projections of some rows, and bounds on their errors: a duality gap is at least the squared error."""
    found = [hull.project(target) for target in targets]
    gaps, distances = np.array([(one.gap, one.distance) for one in found]).T
    size = float(row_norms(hull.points).max())
    rounding = 1e-14 * (size + distances)
    return np.array([one.point for one in found]), np.sqrt(gaps + rounding * (distances + rounding))


def excess_error(hull: Hull, truth: Floats, observed: Floats) -> Enclosure:
    """For each observed row, the squared distance from its projection to the truth, less the least in the hull."""
    fits, errors = projected(hull, np.vstack([truth, observed]))
    distances = row_norms(fits - truth)
    slack = errors * (2 * distances + errors)
    return within(distances[1:] ** 2 - distances[0] ** 2, slack[1:] + slack[0])


def _noise(points: Points | Axes, truth: Floats, generator: np.random.Generator, size: int) -> Floats:
    if isinstance(points, Points):
        return generator.standard_normal((size, points.rows.shape[1]))
    others = replace(points, rank=points.rank - len(truth)).leading(generator, size)
    return np.column_stack([generator.standard_normal((size, len(truth))), others])


def _excess_on_axes(axes: Axes, first: Floats, noise: Floats) -> Enclosure:
    """The projection soft-thresholds. It ignores the coordinates not drawn if its threshold is above the last drawn."""
    truth = np.append(first, np.zeros(noise.shape[1] - len(first)))
    rows = np.vstack([truth, truth + noise])
    sizes = -np.sort(-np.abs(rows), axis=1)
    thresholds = ((sizes.cumsum(axis=1) - 1) / np.arange(1, len(truth) + 1)).max(axis=1, initial=0, keepdims=True)
    fits = np.sign(rows) * np.maximum(np.abs(rows) - thresholds, 0)
    # This form of the difference of squared distances loses no digits to a distant truth.
    moved, levers = fits[1:] - fits[0], fits[1:] + fits[0] - 2 * truth
    low, high = within(
        (moved * levers).sum(axis=1), 1e-13 * sizes[1:, 0] * (np.abs(levers) + np.abs(moved)).sum(axis=1)
    )
    exact = (len(truth) == axes.rank) | (thresholds[1:, 0] * INSIDE > noise[:, -1])
    return Enclosure(np.where(exact, low, 0), np.where(exact, high, (1 + first.sum()) ** 2 / INSIDE))


def _excess(points: Points | Axes, truth: Floats, sigma: float, g: str, n: int) -> Random:
    def of(noise: Floats) -> Enclosure:
        noise = sigma / points.scale * noise
        if isinstance(points, Axes):
            low, high = _excess_on_axes(points, truth, noise)
        else:
            low, high = excess_error(points.hull, truth, truth + noise)
        return Enclosure(low * points.scale**2 / n, high * points.scale**2 / n)

    return Random(of)


def _recentred(points: Points, truth: Floats) -> Points:
    centre, error = projected(points.hull, truth[None])
    return replace(points, centre=centre[0], centre_error=float(error[0]))


def _instance(points: Points | Axes, values: dict[str, Any], piloted: bool = False) -> Instance:
    return Instance(
        {"M": points.count, "n": points.dim, "d": points.rank, **NOISE, **values},
        {**POINT_TERMS, "excess": _excess, "recentred": _recentred},
        sample=partial(_noise, points, values["f"]),
        cost=projection_cost(points, with_width=piloted),
        piloted=piloted,
    )


SETTING: dict[str, Any] = {
    "noise": Real(1e-4, 100, "the noise's standard deviation over R√n"),
    "x": DEVIATIONS,
    **shapes(*KINDS, VAST, VASTER, largest=48),
    **TRUTHS,
    "n": OBSERVATIONS,
    "R": UNITS,
}


def _aggregation(
    norm_over_R: int, noise: float, x: float, truth: str, lead: float, n: int, R: float, corners: int = 1, **shape: Any
) -> Instance:
    points = points_of(**shape, dimension=n)
    unit = R * math.sqrt(points.dim)
    points = replace(points, scale=norm_over_R * unit * (INSIDE if norm_over_R == 1 else 1))
    return _instance(
        points,
        {
            "mu": points,
            "f": truth_in(points, truth, lead, corners, noise / norm_over_R),
            "R": R,
            "sigma": noise * unit,
            "x": x,
        },
    )


@experiment("bellec.thm6", "bellec.thm6.repaired", **SETTING)
def aggregation_as_printed(**setting: Any) -> Instance:
    return _aggregation(2, **setting)


@experiment("bellec.thm6.sharp", "bellec.thm6.sharp.dimension", **SETTING)
def aggregation(**setting: Any) -> Instance:
    return _aggregation(1, **setting)


@experiment("bellec.thm7", "bellec.thm7.repaired", "bellec.thm7.sharp", **SETTING)
def lasso(
    noise: float, x: float, truth: str, lead: float, n: int, R: float, corners: int = 1, **shape: Any
) -> Instance:
    ball = replace(points_of(**shape, dimension=n), symmetric=True)
    design = replace(ball, symmetric=False, scale=INSIDE * math.sqrt(ball.dim))
    values = {
        "X": design,
        "f": truth_in(ball, truth, lead, corners, noise),
        "R": R,
        "sigma": noise * R * math.sqrt(ball.dim),
        "x": x,
    }
    return _instance(design, values)


@experiment(
    "bellec.thm4",
    reach=Real(1e-3, 4, "t√n over the largest norm", aim=False),
    x=DEVIATIONS,
    **shapes(*KINDS, largest=48),
    **TRUTHS,
    n=OBSERVATIONS,
    scale=UNITS,
)
def least_squares(
    reach: float, x: float, truth: str, lead: float, corners: int, n: int, scale: float, **shape: Any
) -> Instance:
    """The noise is the largest for which a pilot finds that t meets (13)."""
    points = replace(listed_points(**shape, dimension=n), scale=scale)
    sigma = scale * reach**2 / (2 * _width_with_room(truth, lead, corners, reach, **shape))
    values = {
        "T": points,
        "f": truth_in(points, truth, lead, corners, reach),
        "sigma": sigma,
        "t": reach * scale / math.sqrt(points.dim),
    }
    return _instance(points, {**values, "x": x}, piloted=True)


@lru_cache(maxsize=64)
def _width_with_room(truth: str, lead: float, corners: int, radius: float, **shape: Any) -> float:
    points = listed_points(**shape)
    around = _recentred(points, truth_in(points, truth, lead, corners, radius))
    draws = around.suprema(radius, np.random.default_rng(0), PILOT_DRAWS).high
    return float(draws.mean()) + 0.3 * min(radius, 2)
