"""Bellec's fixed points: t* of (13), r_n and s_n of (25) and (26), r* of (35) and (36).

Each is the least radius from which on its inequality holds. When the centre is in the hull, that is simply the least
radius at which it holds. The options are those of `gaussian_width`, with `rtol` relative to the fixed point.
"""

import math
from typing import Unpack

from numpy.typing import ArrayLike

from numerics.arguments import count, positive
from numerics.hull import Hull
from numerics.montecarlo.estimate import Estimate
from numerics.montecarlo.fixed_point import estimate_fixed_point
from numerics.montecarlo.plan import Options, Plan
from numerics.widths.controls import expected_norm
from numerics.widths.gaussian import GaussianSupremum
from numerics.widths.geometry import checked_hull, row_norms, span_dimension
from numerics.widths.processes import Sample, rademacher_supremum


def critical_radius(
    hull: Hull,
    sigma: float,
    *,
    centre: ArrayLike | None = None,
    n_samples: int | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """The least t with σ·width(t√n)/n <= t²/2, the width being taken around `centre` (by default the origin).

    The points are vectors of n = `hull.dimension` observations. Give `n_samples` for a hull built from their Gram
    matrix XᵀX, which has forgotten n.
    """
    sigma = positive("sigma", sigma)
    checked_hull(hull)
    n_samples = hull.dimension if n_samples is None else count("n_samples", n_samples)
    return _gaussian_fixed_point(hull, centre, 1 / (2 * sigma), 2, Plan(**options)).scaled(n_samples**-0.5)


def r_n(covariance: ArrayLike, l1_radius: float, n_samples: int, gamma: float, **options: Unpack[Options]) -> Estimate:
    """The least r with E sup {β·G : |β|₁ <= 2R, βᵀΣβ <= r²} <= γ r √n, for G ~ N(0, Σ) and R = `l1_radius`."""
    level = positive("gamma", gamma) * math.sqrt(count("n_samples", n_samples))
    diameter, plan = 2 * positive("l1_radius", l1_radius), Plan(**options)
    hull = Hull.from_gram(covariance, symmetric=True)
    # A small ball lies inside the hull, so the width's slope at 0 is known.
    if expected_norm(span_dimension(hull.points)) <= level:
        return Estimate.exact(0.0)
    return _gaussian_fixed_point(hull, None, level, 1, plan).scaled(diameter)


def s_n(
    covariance: ArrayLike, l1_radius: float, n_samples: int, gamma: float, sigma: float, **options: Unpack[Options]
) -> Estimate:
    """The least s with E sup {β·G : |β|₁ <= 2R, βᵀΣβ <= s²} <= γ s² √n / σ, in the notation of `r_n`."""
    diameter = 2 * positive("l1_radius", l1_radius)
    level = positive("gamma", gamma) * math.sqrt(count("n_samples", n_samples)) / positive("sigma", sigma)
    hull = Hull.from_gram(covariance, symmetric=True)
    return _gaussian_fixed_point(hull, None, level * diameter, 2, Plan(**options)).scaled(diameter)


def r_star(
    hull: Hull,
    sample: Sample,
    *,
    absolute: bool = True,
    centre_weights: ArrayLike | None = None,
    **options: Unpack[Options],
) -> Estimate:
    """The least r at which `rademacher_complexity` is at most r²/16.

    That is (35) as it stands, and (36) with `absolute=False` and the weights of p₀* as `centre_weights`.
    """
    plan = Plan(**options)
    sampler = rademacher_supremum(hull, sample, absolute, centre_weights)
    guess = 4 * math.sqrt(sampler.unit)
    finest = _shortest(hull) or guess
    found = estimate_fixed_point(sampler, 1 / 16, 2, plan, guess=guess, extent=finest, least=sampler.distance)
    hull.require_resolved(found.estimate)
    return found


def _shortest(hull: Hull) -> float:
    """The least length of a point other than the origin. Beside it, not the longest, a radius may be negligible."""
    lengths = row_norms(hull.points)
    return float(lengths.min(where=lengths > 0, initial=lengths.max()))


def _gaussian_fixed_point(hull: Hull, centre: ArrayLike | None, level: float, power: int, plan: Plan) -> Estimate:
    sampler = GaussianSupremum(hull, centre)
    if sampler.extent == 0:
        return Estimate.exact(sampler.distance)
    norm = expected_norm(sampler.hull.dimension)
    whole = sampler.extent * min(math.sqrt(2 * math.log(2 * sampler.hull.n_points)), norm)
    guess = whole / level if power == 1 else min(math.sqrt(whole) / math.sqrt(level), norm / level)
    finest = min(sampler.extent, _shortest(hull))
    found = estimate_fixed_point(sampler, level, power, plan, guess=guess, extent=finest, least=sampler.distance)
    hull.require_resolved(found.estimate)
    return found
