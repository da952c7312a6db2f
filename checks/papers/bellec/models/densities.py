"""Theorems 11 and 13 and Lemma 14: least squares for a density that is constant on finitely many cells.

In the coordinates 1_cell/√width, the estimator is the projection of the sample's histogram on the hull.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy.linalg import null_space

from checks.falsify import Choice, Enclosure, Instance, Integer, Mean, Random, Real, experiment, within
from checks.papers.bellec.models.points import POINT_TERMS, SOLVER_ERROR, Points, listed_points, shapes
from checks.papers.bellec.models.processes import (
    CELL_MICROSECONDS,
    SAMPLE,
    frequencies,
    mean_supremum,
    signed_frequencies,
)
from checks.papers.bellec.models.regression import (
    DEVIATIONS,
    PILOT_DRAWS,
    TRUTHS,
    excess_error,
    projected,
    projection_cost,
    truth_in,
)
from numerics.arguments import Floats
from numerics.widths.geometry import row_norms

# Past the rounding that would put b >= max(...) in doubt, yet within that which b == max(...) allows.
ABOVE = 1 + 1e-11
LETTERS = {**SAMPLE, "p_star": "the best function"}
# Every problem here is a density problem by construction. A local class is known by its radius.
MODEL: dict[str, Any] = {
    **dict.fromkeys(("l2_space", "has_density", "signed_sample"), True),
    "localised": lambda members, centre, square: math.sqrt(square),
}
TRUTH: dict[str, Any] = {
    "n": Integer(1, 10**9, "the number of observations"),
    "spike": Real(1, 1e4, "the true density's largest value over its least", aim=False),
    "support": Real(1e-6, 1e6, "the length of the interval that the densities live on", aim=False),
}


@dataclass(frozen=True, eq=False)
class Cells:
    """Cells of equal `width`, and their probabilities under p_0."""

    probabilities: Floats
    width: float

    @classmethod
    def spiky(cls, count: int, spike: float, support: float) -> "Cells":
        """The density falls by the factor `spike` from the first cell to the last."""
        weights = np.geomspace(spike, 1, count)
        return cls(weights / weights.sum(), support / count)

    @property
    def truth(self) -> Floats:
        return self.probabilities / math.sqrt(self.width)

    @property
    def peak(self) -> float:
        return float(self.probabilities.max()) / self.width

    def noise(self, n: int, generator: np.random.Generator, size: int) -> Floats:
        """The coordinates of the Rademacher process."""
        return signed_frequencies(self.probabilities, n, generator, size) / math.sqrt(self.width)


@dataclass(frozen=True, eq=False)
class Problem:
    cells: Cells
    points: Points

    @property
    def class_peak(self) -> float:
        return float(np.abs(self.points.rows).max()) / math.sqrt(self.cells.width)

    @cached_property
    def best(self) -> tuple[Floats, float]:
        point, error = projected(self.points.hull, self.cells.truth[None])
        return point[0], float(error[0])

    def suprema(self, radii: Any, n: int, generator: np.random.Generator, size: int) -> Enclosure:
        noise, (centre, error) = self.cells.noise(n, generator, size), self.best
        allowed = np.multiply.outer(row_norms(noise), SOLVER_ERROR * radii + 4 * error)
        return within(self.points.hull.support(noise, radii, centre), allowed)

    def local_peak(self, radius: Any) -> Any:
        """A bound on the values of p - p_0* within this distance."""
        return np.minimum(radius, np.ptp(self.points.rows, axis=0).max()) / math.sqrt(self.cells.width)

    def complexity(self, radius: float, n: int) -> Mean:
        return mean_supremum(lambda *draw: self.suprema(radius, n, *draw), float(self.local_peak(radius)), n)

    def excess(self, seen: Floats) -> Enclosure:
        return excess_error(self.points.hull, self.cells.truth, seen / math.sqrt(self.cells.width))


@lru_cache(maxsize=16)
def posed(
    n: int,
    amplitude: float,
    around: str,
    truth: str,
    lead: float,
    spike: float,
    support: float,
    corners: int = 1,
    **shape: Any,
) -> Problem:
    """A hull of the given shape, `amplitude`/√n times as large as p_0, which is the scale of the noise.

    Its point `truth` lies at p_0, or at 0. Around 0 its functions are orthogonal to p_0, and may be far smaller.
    """
    pattern = listed_points(**shape)
    rows = np.vstack([pattern.rows, -pattern.rows]) if pattern.symmetric else pattern.rows
    cells = Cells.spiky(rows.shape[1] + 1, spike, support)
    rows = (
        (rows - truth_in(pattern, truth, lead, corners, 1 / amplitude))
        * amplitude
        * np.linalg.norm(cells.truth)
        / math.sqrt(n)
    )
    if around == "zero":
        return Problem(cells, Points(rows @ null_space(cells.truth[None]).T, False))
    return Problem(cells, Points(np.column_stack([rows, np.zeros(len(rows))]) + cells.truth, False))


def _instance(problem: Problem, n: int, values: dict[str, Any], piloted: bool = False) -> Instance:
    cells, points = problem.cells, problem.points
    terms = {
        **POINT_TERMS,
        **MODEL,
        **dict.fromkeys(("convex_set", "is_nearest", "is_estimate"), True),
        "class_peak": problem.class_peak,
        "sup_norm": cells.peak,
        "dictionary_peak": max(problem.class_peak, cells.peak),
        "density_excess": Random(problem.excess),
        "complexity": lambda value, radius, *sample: problem.complexity(radius, n),
    }
    return Instance(
        {**LETTERS, "mu": points, "T": points, "n": n, "M": points.count, **values},
        terms,
        sample=lambda generator, size: frequencies(cells.probabilities, n, generator, size),
        cost=projection_cost(points, with_width=piloted),
        piloted=piloted,
    )


SETTING: dict[str, Any] = {
    "amplitude": Real(0.03, 300, "the size of the hull over that of the sampling noise"),
    **TRUTH,
    "x": DEVIATIONS,
    **shapes("cross-polytope", "simplex", "orthonormal", "correlated", "low-rank", "uneven", largest=32),
    "around": Choice("truth", "zero", meaning="whether the hull lies around the true density or orthogonal to it"),
    **TRUTHS,
}


@experiment("bellec.thm11", "bellec.thm11.repaired", "bellec.thm11.sharp", "bellec.thm11.fast", **SETTING)
def aggregation(n: int, x: float, **given: Any) -> Instance:
    problem = posed(n, **given)
    b = max(problem.class_peak, problem.cells.peak)
    return _instance(problem, n, {"x": x, "b": b * ABOVE, "R": problem.points.radius / 2 * ABOVE})


@experiment("bellec.thm13", **SETTING)
def least_squares(n: int, x: float, **given: Any) -> Instance:
    problem = posed(n, **given)
    values = {
        "x": x,
        "t": _fixed_point_with_room(problem, n),
        "b": problem.class_peak * ABOVE,
        "p": problem.cells.peak * ABOVE,
    }
    return _instance(problem, n, values, piloted=True)


@lru_cache(maxsize=16)
def _fixed_point_with_room(problem: Problem, n: int) -> float:
    """The least radius on a grid at which a pilot finds (36) met, with room for a confirmation's error."""
    radii = 32 * math.sqrt(len(problem.cells.truth) / problem.cells.width / n) * np.geomspace(1e-4, 1, 64)
    means = problem.suprema(radii, n, np.random.default_rng(0), PILOT_DRAWS // 2).high.mean(axis=0)
    enough = means + 0.35 * problem.local_peak(radii) / math.sqrt(n) <= radii**2 / 16
    return float(radii[enough.argmax()])


@experiment("bellec.lemma14", d=Integer(1, 256, "the number of cells"), **TRUTH)
def histogram_space(d: int, n: int, spike: float, support: float) -> Instance:
    """The class is a cross-polytope of histograms around p_0, so large that it holds the ball asked for.

    So the supremum is the ball's radius times the norm of the process's coordinates.
    """
    cells = Cells.spiky(d, spike, support)

    def complexity(value: str, radius: float, *sample: Any) -> Mean:
        peak = radius / math.sqrt(cells.width)
        return mean_supremum(lambda *draw: radius * row_norms(cells.noise(n, *draw)), peak, n)

    terms = {**MODEL, "is_nearest": True, "dimension_at_most": True, "sup_norm": cells.peak, "complexity": complexity}
    values = {**LETTERS, "T": cells, "n": n, "d": d, "p": cells.peak * ABOVE}
    return Instance(values, terms, cost=0.3 + CELL_MICROSECONDS * d)
