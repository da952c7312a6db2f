"""The least radius from which on a mean curve W stays below `level * radius**power`.

The interval inverts the one for W: it holds the radii at which W's interval contains the bound, so it covers the fixed
point when W's interval covers W there. One pass gives W on a whole grid. Short passes find where to put the grid, since
a draw costs as much as its smallest radius, and the last pass resolves the interval into several cells.
"""

import math

import numpy as np
from scipy.special import ndtri

from numerics.arguments import Floats
from numerics.montecarlo.estimate import Estimate, Interval
from numerics.montecarlo.mean import RunningMean, Sampler
from numerics.montecarlo.plan import Plan

GRID_POINTS = 48
PILOT_DRAWS = 32
# Offsets from the least radius below this share of the largest useful one count as zero.
NEGLIGIBLE = 1e-12
MOST_PASSES = 60


def estimate_fixed_point(
    sampler: Sampler, level: float, power: int, plan: Plan, *, guess: float, extent: float, least: float = 0.0
) -> Estimate:
    """The search starts at `guess`, best from above. `extent` is the finest scale of the set, `least` its distance."""
    if not (0 < level < math.inf and 0 < guess < math.inf):
        raise ValueError("the parameters are too far apart in size for floating point")
    if plan.most_draws < 2:
        raise ValueError("a fixed point needs n_draws of at least 2")
    reach = max(guess - least, guess / 2, least / 1000)
    # The grid holds logarithms of offsets from `least`.
    floor = math.log(NEGLIGIBLE) + math.log(max(min(reach, extent), least))
    grid = np.linspace(math.log(reach / 2), math.log(reach), GRID_POINTS)
    n_draws = min(PILOT_DRAWS, plan.most_draws)
    for _ in range(MOST_PASSES):
        radii = least + np.exp(grid)
        curve = RunningMean(sampler, radii, plan).extend_to(n_draws)
        bands = (curve.confidence_interval.low, curve.estimate, curve.confidence_interval.high)
        crossings = [_last_crossing(grid, band / radii / (level * radii ** (power - 1))) for band in bands]
        step = max(grid[-1] - grid[0], 1e-3)
        if crossings[2] == math.inf:
            grid = np.linspace(grid[0], grid[-1] + step, GRID_POINTS)
        elif crossings[0] == -math.inf and grid[0] > floor:
            grid = np.linspace(max(grid[0] - step, floor), grid[-1], GRID_POINTS)
        else:
            result = _estimate([least + math.exp(crossing) for crossing in crossings], n_draws, plan)
            wanted = _draws_wanted(result, plan)
            found = [crossing for crossing in crossings if crossing > -math.inf]
            cell = np.diff(grid)[np.searchsorted(grid[1:], found)].max(initial=0.0)
            spread = found[-1] - found[0] if found else 0.0
            # Interpolation inside a cell must be a small part of the interval.
            if wanted == n_draws and cell <= max(spread / 8, 1e-8 if len(found) == 3 else 0.01):
                return result
            if found:
                margin = max(spread / 2, cell)
                grid = np.linspace(found[0] - margin, found[-1] + margin, GRID_POINTS)
                if len(found) < 3 and grid[0] > floor:
                    grid = np.concatenate([np.linspace(floor, grid[0], 8, endpoint=False), grid])
            n_draws = wanted
    raise RuntimeError("the search for the fixed point did not settle")


def _last_crossing(grid: Floats, ratio: Floats) -> float:
    """Where `ratio` last falls to 1; infinite if that is off the grid."""
    above = np.flatnonzero(ratio > 1)
    if len(above) == 0:
        return -math.inf
    last = above[-1]
    if last == len(grid) - 1:
        return math.inf
    return float(grid[last] + (grid[last + 1] - grid[last]) * (ratio[last] - 1) / (ratio[last] - ratio[last + 1]))


def _estimate(radii: list[float], n_draws: int, plan: Plan) -> Estimate:
    low, middle, high = radii
    return Estimate(middle, (high - low) / (2 * float(ndtri((1 + plan.confidence) / 2))), Interval(low, high), n_draws)


def _draws_wanted(result: Estimate, plan: Plan) -> int:
    if result.n_draws < plan.first_draws:
        # A second pilot keeps the grid of a long run fine.
        return plan.first_draws if plan.first_draws <= 256 * result.n_draws else 32 * result.n_draws
    return plan.draws_wanted(result.n_draws, result.relative_error)
