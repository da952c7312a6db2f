"""Bounds on the quantile of the offset width that hold for every true mean, measured on the user's own set.

Each route is a claim of `theory/papers/guarantee`. This module simulates what the claim asks for and picks its
free parameters. It picks them from a few pilot draws that are then thrown away, so no choice affects validity.
"""

import math
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.optimize import brentq
from scipy.special import betaincinv, chdtri, ndtri

from checks.guarantee.claims import SAFELY
from checks.guarantee.derivation import derived_bound
from numerics.arguments import Floats
from numerics.montecarlo.plan import Plan
from numerics.widths.excess import OffsetWidths

# The shares of a set's failure probability that pay for simulating the quantile route and the Wills route.
QUANTILE_SHARE, WILLS_SHARE = 0.005, 0.0049
SIMULATION_SHARE = QUANTILE_SHARE + WILLS_SHARE
_CHUNK, _PILOT_DRAWS = 32, 24
_NORMAL_SCORES = ndtri((np.arange(200) + 0.5) / 200)
# The same scores in an order that is unrelated to their size.
_MIXED_SCORES = _NORMAL_SCORES[np.arange(200) * 77 % 200]


def default_draws(n_points: int, dimension: int, n_sets: int) -> int:
    """Fewer for large designs, whose draws cost more and whose bounds are large beside the simulation's margin."""
    cost = n_points * min(n_points, dimension) ** 2
    return min(max(2 * 10**10 // (cost * min(n_sets, 10)), 250), 4000)


@dataclass(frozen=True)
class Offsets:
    """The set scale·K in units of σ, with the constants added if `intercept`, and the failure probability it has."""

    widths: OffsetWidths
    scale: float
    intercept: bool
    failure: float
    plan: Plan

    @property
    def tail(self) -> float:
        """The quantile wanted is the one that is exceeded with this probability."""
        return (1 - SIMULATION_SHARE) * self.failure

    @property
    def z(self) -> float:
        return max(-float(ndtri(SAFELY * self.tail)), 0.0)

    @property
    def rank(self) -> int:
        return self.widths.rank if self.scale else 0

    @property
    def diameter(self) -> float:
        return self.scale * self.widths.diameter

    def routes(self) -> dict[str, float]:
        """Bounds that all hold, except with the simulation's share of the failure probability."""
        if not self.rank:
            return {"dimension": self._by_dimension() if self.intercept else 0.0}
        routes = {"dimension": self._by_dimension()}
        pilot = np.random.default_rng(self.plan.entropy).standard_normal((_PILOT_DRAWS, self.widths.dimension))
        # Where the set does not hold the fit back, the offset is that of its span and simulation would gain nothing.
        inner, squares = self.widths.upper_bounds(pilot, self.scale)
        if (inner < 1.001 * squares).all():
            return routes
        routes["Wills"] = self._by_wills(*self._tune_wills(pilot, math.sqrt(squares.mean())))
        outer, squares = self.widths.upper_bounds(pilot, 2 * self.scale)
        if (outer >= 1.001 * squares).any() and np.median(outer) < routes["Wills"]:
            routes["quantile"] = self._by_quantile()
        return routes

    @cached_property
    def settings(self) -> dict[str, float]:
        """The letters of the derivation that are fixed before anything is drawn."""
        count = self.plan.most_draws
        ranks = np.arange(1, count + 1)
        levels = ndtri(betaincinv(ranks, count - ranks + 1, SAFELY * QUANTILE_SHARE * self.failure))
        # The rank is chosen without seeing the draws: the best one if the quantiles grow as those of a χ do.
        best = int((ndtri(ranks / (count + 1)) / math.sqrt(2) + np.maximum(self.z - levels, 0)).argmin())
        order = {"m": count, "j": best + 1, "low": float(levels[best])}
        return {"p": self.tail, "z": self.z, "x": -math.log(WILLS_SHARE * self.failure), **order}

    def _bound(self, claim: str, allowed: float, **values: float) -> float:
        shape = {"s": 1.0, "D": self.diameter, "free": int(self.intercept)}
        return derived_bound(claim, allowed * self.failure, **self.settings, **shape, **values)

    def _draws(self, scale: float, curvature: float) -> Floats:
        task = partial(_draw, self.widths, scale, curvature, self.intercept)
        return np.concatenate(list(self.plan.run(task, _CHUNK, 0, self.plan.most_draws)))

    def _by_dimension(self) -> float:
        degrees = self.rank + self.intercept
        return derived_bound("dimension", 0, s=1, p=self.tail, d=degrees, q=chdtri(degrees, SAFELY * self.tail))

    def _by_quantile(self) -> float:
        order = np.sort(self._draws(2 * self.scale, 1.0))[int(self.settings["j"]) - 1]
        return self._bound("quantile", QUANTILE_SHARE, t=order)

    def _by_wills(self, lam: float, share: float) -> float:
        return self._wills_bound(lam, share, self._draws(self.scale, max(1 - 2 * lam, 0)))

    def _wills_bound(self, lam: float, share: float, draws: Floats) -> float:
        estimate = dual_estimate(lam * draws, share, self.settings["x"] / self.plan.most_draws)
        return self._bound("wills", WILLS_SHARE, lam=lam, L=estimate)

    def _tune_wills(self, pilot: Floats, length: float) -> tuple[float, float]:
        """The λ and the share that would be best if the draws were normal. `length` is that of a typical projection."""
        z = max(self.z, 0.1)
        rates = {min(factor * z / (2 * length), 0.45) for factor in (0.6, 0.85, 1.2, 1.7)}
        if not self.intercept and max(rates) == 0.45:
            rates.add(max(0.5, z / (2 * self.diameter)))
        options = []
        for lam in rates:
            draws = self.widths.upper_bounds(pilot, self.scale, max(1 - 2 * lam, 0))[0]
            model = draws.mean() + draws.std() * _NORMAL_SCORES
            if self.intercept:
                model += _MIXED_SCORES**2 / (1 - 2 * lam)
            options += [(self._wills_bound(lam, share, model), lam, share) for share in np.geomspace(0.01, 1, 7)]
        return min(options)[1:]


def _draw(
    widths: OffsetWidths, scale: float, curvature: float, intercept: bool, generator: np.random.Generator, size: int
) -> Floats:
    draws = widths.upper_bounds(generator.standard_normal((size, widths.dimension)), scale, curvature)[0]
    # The constants are at right angles to the centred columns, and hold the fit back in no way.
    return draws + generator.standard_normal(size) ** 2 / curvature if intercept else draws


def dual_estimate(exponents: Floats, share: float, margin: float) -> float:
    """The L at which the mean of log(1 - share + share·exp(L - exponent)) is `margin`, rounded up."""
    rest = math.log1p(-share) if share < 1 else -math.inf

    def excess(level: float) -> float:
        return float(np.logaddexp(rest, math.log(share) + level - exponents).mean()) - margin

    level = brentq(excess, exponents.min() - 1, exponents.max() + margin - math.log(share) + 1, xtol=1e-12)
    return float(level + 1e-11 * (1 + abs(level)))
