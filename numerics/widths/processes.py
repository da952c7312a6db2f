"""Localized Rademacher and multiplier processes, indexed by the convex combinations h_θ of M functions.

The hull gives the metric alone: with `Hull.from_gram(Σ)`, θ is within the radius r when θᵀΣθ <= r². The functions
enter through their values on a sample, which need not be related to Σ, as in Bellec's Proposition 10.
"""

from collections.abc import Callable
from functools import partial
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import Floats, finite_array, radius_array
from numerics.hull import Hull
from numerics.montecarlo.estimate import Estimate
from numerics.montecarlo.mean import estimate_mean
from numerics.montecarlo.plan import Options, Plan, chunk_size
from numerics.widths.geometry import checked_hull, nearest_point, require_intersection

Sample = ArrayLike | Callable[[np.random.Generator], ArrayLike]
WeightedSample = tuple[ArrayLike, ArrayLike] | Callable[[np.random.Generator], tuple[ArrayLike, ArrayLike]]
DrawScores = Callable[[np.random.Generator, int], ArrayLike]

# Signs are drawn in batches of about this many, so that memory does not grow with the sample times the chunk.
SIGNS_AT_ONCE = 2**18
SAMPLES_PER_CHUNK = 64


def rademacher_complexity(
    hull: Hull,
    sample: Sample,
    radius: ArrayLike,
    *,
    absolute: bool = True,
    centre_weights: ArrayLike | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """Estimate E sup |Σ ε_i h_θ(Z_i)| / n over the θ within `radius`: the left side of Bellec's (32).

    `sample` is the n × M array of h_j(Z_i), and then the mean is over the signs alone; or a function that draws such
    an array from a Generator, and then it is over the sample too. `absolute=False` drops the absolute value.
    With `centre_weights` θ₀, both the ball and the process are those of θ - θ₀, as in his (36).
    The options are those of `gaussian_width`.
    """
    return _estimate(rademacher_supremum(hull, sample, absolute, centre_weights), radius, Plan(**options))


def multiplier_process(
    hull: Hull,
    sample: WeightedSample,
    radius: ArrayLike,
    *,
    absolute: bool = True,
    centre_weights: ArrayLike | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """Estimate E sup |Σ ε_i ξ_i h_θ(Z_i)| / n, as `rademacher_complexity` does without the multipliers ξ.

    `sample` is the pair (n × M values, n multipliers), or a function that draws such a pair from a Generator.
    """
    weighted = partial(_draw_weighted, sample) if callable(sample) else _weighted(sample)
    return rademacher_complexity(hull, weighted, radius, absolute=absolute, centre_weights=centre_weights, **options)


def expected_supremum(
    hull: Hull,
    draw_scores: DrawScores,
    radius: ArrayLike,
    *,
    absolute: bool = False,
    centre_weights: ArrayLike | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """Estimate E sup Σ θ_j S_j for any random scores: `draw_scores(generator, size)` gives `size` rows of M.

    This is the fast route when the scores can be drawn without the sample, as for histograms.
    """
    chunk = chunk_size(checked_hull(hull).n_points + hull.dimension)
    sampler = ScoreSupremum(hull, partial(_uncontrolled, draw_scores), chunk, absolute, centre_weights)
    return _estimate(sampler, radius, Plan(**options))


class ScoreSupremum:
    """Draws of a linear process's localized supremum. `draw(generator, size)` gives the scores and their controls."""

    def __init__(
        self,
        hull: Hull,
        draw: Callable[[np.random.Generator, int], tuple[ArrayLike, Floats]],
        chunk: int,
        absolute: bool,
        centre_weights: ArrayLike | None,
    ) -> None:
        self.hull, self.chunk, self._draw = hull, chunk, draw
        self._weights = (
            None if centre_weights is None else finite_array("centre_weights", centre_weights, hull.n_points)
        )
        self.centre = None if self._weights is None else self._weights @ hull.points
        self._both_signs = absolute and not (hull.symmetric and self.centre is None)
        _, self.distance = nearest_point(hull, self.centre)
        # A few throwaway draws give the order of magnitude, which only keeps squares within floating point.
        self.unit = float(np.abs(self._scores(np.random.default_rng(0), 8)[0]).max()) or 1.0

    def _scores(self, generator: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        scores, controls = self._draw(generator, size)
        return finite_array("the scores", scores, size, self.hull.n_points), controls

    def __call__(self, radii: Floats, generator: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        scores, controls = self._scores(generator, size)
        values = self._supremum(scores, radii)
        return np.maximum(values, self._supremum(-scores, radii)) if self._both_signs else values, controls

    def _supremum(self, scores: Floats, radii: Floats) -> Floats:
        values = self.hull.seen_from(self.centre).support_from_scores(scores, radii)
        return values if self._weights is None else values - (scores @ self._weights)[:, None]


def rademacher_supremum(hull: Hull, sample: Sample, absolute: bool, centre_weights: ArrayLike | None) -> ScoreSupremum:
    n_functions = checked_hull(hull).n_points
    if callable(sample):
        draw = partial(_uncontrolled, partial(fresh_sample_scores, sample, n_functions))
        return ScoreSupremum(hull, draw, SAMPLES_PER_CHUNK, absolute, centre_weights)
    values = finite_array("sample", sample, None, n_functions)
    chunk = chunk_size(n_functions + len(values))
    return ScoreSupremum(hull, _FixedSample(values), chunk, absolute, centre_weights)


def random_signs(generator: np.random.Generator, *shape: int) -> Floats:
    return 2.0 * generator.integers(2, size=shape, dtype=bool) - 1


def fresh_sample_scores(
    sample: Callable[[np.random.Generator], ArrayLike], n_functions: int, generator: np.random.Generator, size: int
) -> Floats:
    """Rows of Σ ε_i h_j(Z_i) / n, each from a new sample."""
    scores = np.empty((size, n_functions))
    for row in scores:
        values = finite_array("a sample", sample(generator), None, n_functions)
        row[:] = random_signs(generator, len(values)) @ values / len(values)
    return scores


class _FixedSample:
    """Scores under random signs, with their first, second and fourth power sums as controls."""

    def __init__(self, values: Floats) -> None:
        self._terms = values / len(values)
        self._unit = float(np.abs(self._terms).max()) * len(values) ** 0.5 or 1.0
        squares = (self._terms / self._unit) ** 2
        variances = squares.sum(axis=0)
        self._means = np.array([0, variances.sum(), 3 * (variances**2).sum() - 2 * (squares**2).sum()])

    def __call__(self, generator: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        rows = max(SIGNS_AT_ONCE // size, 1)
        blocks = (self._terms[first : first + rows] for first in range(0, len(self._terms), rows))
        scores = np.asarray(sum(random_signs(generator, size, len(block)) @ block for block in blocks))
        scaled = scores / self._unit
        squares = scaled**2
        sums = np.column_stack([power.sum(axis=1) for power in (scaled, squares, squares**2)])
        return scores, sums - self._means


def _uncontrolled(draw_scores: DrawScores, generator: np.random.Generator, size: int) -> tuple[ArrayLike, Floats]:
    return draw_scores(generator, size), np.empty((size, 0))


def checked_pair(pair: tuple[ArrayLike, ArrayLike], second: str, n_functions: int | None) -> tuple[Floats, Floats]:
    """A sample's n × M values, and one more number for each of its n points."""
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise ValueError(f"a sample must be the pair (values, {second})")
    values = finite_array("a sample's values", pair[0], None, n_functions)
    return values, finite_array(f"a sample's {second}", pair[1], len(values))


def _weighted(pair: tuple[ArrayLike, ArrayLike]) -> Floats:
    values, multipliers = checked_pair(pair, "multipliers", None)
    return values * multipliers[:, None]


def _draw_weighted(
    sample: Callable[[np.random.Generator], tuple[ArrayLike, ArrayLike]], generator: np.random.Generator
) -> Floats:
    return _weighted(sample(generator))


def _estimate(sampler: ScoreSupremum, radius: ArrayLike, plan: Plan) -> Estimate:
    radii = radius_array("radius", radius, ...)
    sampler.hull.require_resolved(radii)
    require_intersection(sampler.hull, radii, sampler.centre, sampler.distance)
    return estimate_mean(sampler, radii, plan)
