"""The default dictionary: kernel estimates at bandwidths that outliers, heavy tails and rounding do not mislead."""

import math

import numpy as np
from scipy.special import ndtri

from numerics.estimators.arrays import Floats, Indices
from numerics.estimators.densities import KernelEstimate

# Multiples of Scott's bandwidth, which suits one Gaussian bump and is too wide for anything with more structure.
_FACTORS = 2.0 ** np.arange(-3, 2)
# Half of a standard normal sample lies where the density is above this.
_NORMAL_MEDIAN_DENSITY = math.exp(-(ndtri(0.75) ** 2) / 2) / math.sqrt(2 * math.pi)
_TIES_JUDGED = 100


def bandwidths(points: Floats, weights: Floats) -> Floats:
    """The bandwidths for half of these points: one member a row, one coordinate a column."""
    shrink = (len(points) / 2) ** (-1 / (points.shape[1] + 4))
    columns = []
    for column in points.T:
        values, places, counts = np.unique(column, return_inverse=True, return_counts=True)
        spread = _spread(values, np.bincount(places, weights).astype(float))
        step, scott = _rounding_step(values, counts, spread), spread * shrink
        # Ties reward a kernel that is narrow enough to show the steps. At 0.7 steps they leave a ripple of 0.01%,
        # and at 0.5 steps, which coarse rounding calls for, of 1.4%.
        columns.append(np.maximum(_FACTORS * scott, np.clip(scott, 0.5 * step, 0.7 * step)))
    return np.unique(np.column_stack(columns), axis=0)


def _spread(values: Floats, masses: Floats) -> float:
    """The deviation of the normal law that is as dense as the sample at a typical point, or the sample's if less."""
    with np.errstate(over="ignore", invalid="ignore"):
        offsets = values - values[masses.argmax()]
        deviation = math.sqrt(np.average((offsets - np.average(offsets, weights=masses)) ** 2, weights=masses))
    if len(values) < 5:
        return deviation
    # One or two values that hold much of the sample, such as the ends of a scale, say nothing of the others' spread.
    masses = np.minimum(masses, np.partition(masses, -3)[-3])
    levels = (np.cumsum(masses) - masses / 2) / masses.sum()
    edges = np.linspace(levels[0], levels[-1], max(3, round(math.sqrt(len(values)))) + 1)
    slopes = np.diff(np.interp(edges, levels, values - values[len(values) // 2])) / np.diff(edges)
    return float(np.fmin(deviation, _NORMAL_MEDIAN_DENSITY * np.median(slopes)))


def _rounding_step(values: Floats, counts: Indices, spread: float) -> float:
    """The typical distance from a repeated value to the next of its kind, or 0 if none is repeated."""
    tied = np.argsort(-counts, kind="stable")[: min(_TIES_JUDGED, np.count_nonzero(counts > 1))]
    steps = []
    for j in tied:
        distances = np.abs(values - values[j])
        distances[j] = np.inf
        # Where only some of the sample is rounded coarsely, rarer values lie between the heaps.
        to_heap = distances[3 * counts >= counts[j]].min()
        steps.append(to_heap if to_heap < spread else distances.min())
    if not steps:
        return 0.0
    pairs = counts[tied] * (counts[tied] - 1.0)
    step = float(np.quantile(steps, 0.5, weights=pairs, method="inverted_cdf"))
    # A repeated code far from the data, such as 9999, is no rounding: the other values are not that far apart.
    return step if step < spread else min(step, float(np.median(np.diff(values))))


def binned_estimate(points: Floats, weights: Floats, bandwidth: Floats) -> KernelEstimate:
    """A kernel estimate whose centres merge into their mean within cells of a quarter of the bandwidth.

    That narrows a kernel by about 0.3%, and leaves few centres on the line.
    """
    cells = np.floor(4 * (points - np.median(points, axis=0)) / bandwidth + 0.5)
    order = np.lexsort(cells.T)
    is_first = np.diff(cells[order], axis=0, prepend=np.inf).any(axis=1)
    points, weights, starts = points[order], weights[order], np.flatnonzero(is_first)
    masses, firsts = np.add.reduceat(weights, starts), points[starts]
    shifts = np.add.reduceat((points - firsts[np.cumsum(is_first) - 1]) * weights[:, None], starts)
    return KernelEstimate(firsts + shifts / masses[:, None], bandwidth, weights=masses)
