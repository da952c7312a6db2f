"""Sums of Gaussians, S(y) = Σ w_i exp(-|y - x_i|²/2), at many points y, in time near linear in the x and the y.

The y are split until each part is cheap, and a part keeps only the x within reach of its bounding box. A sparse part
is summed pair by pair. In a crowded part, each term is written as a multiple of ∫ exp(-|y - t|²) exp(-|t - x_i|²) dt.
The trapezoid rule on a lattice gives that integral almost exactly, so the x are spread onto the lattice once and each
y is read from the nodes around it. With the step π/√(2L) and nodes out to √L, the rule and the cut-off each cost about
exp(-L) of a term's peak.
"""

import math

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from numerics.estimators.arrays import Floats, Indices, row_chunks
from numerics.hull.compiler import kernel

# Below this many pairs nothing is gained, and nothing is compiled.
_FEW_PAIRS = 2**21
_PAIRS_IN_PART = 2**15
_MOST_NODES = 2**21
# Rough costs in nanoseconds: of a pair, and of a point and one of its nodes.
_PAIR_COST, _NODE_COST = 8.0, 0.5


def log_sums(sources: Floats, weights: Floats, targets: Floats, *, tails: bool = True) -> Floats:
    """log S at each row of `targets`, for positive `weights` that sum to 1.

    Without `tails`, a value far below one source's peak is accurate only beside that peak, and may be -inf.
    """
    if len(sources) * len(targets) <= _FEW_PAIRS or min(len(sources), len(targets)) < 64:
        return _by_pairs(sources, weights, targets)
    # L: errors are those of rounding on the line and in the plane. Beyond, each digit costs much more.
    accuracy = 36.0 if sources.shape[1] <= 2 else 17.7 if tails else 13.3
    result = _by_parts(sources, weights, targets, np.full(len(targets), math.sqrt(2 * accuracy)), accuracy)
    if tails and (faint := np.flatnonzero(result < math.log(1e-3 / len(weights)))).size:
        distances, nearest = KDTree(sources).query(targets[faint])
        known = np.isfinite(distances)
        faint, distances, nearest = faint[known], distances[known], nearest[known]
        # All the sources beyond this reach add less than exp(-accuracy) of the nearest one's term.
        reach = np.sqrt(distances**2 + 2 * (accuracy - np.log(weights[nearest]))) * (1 + 1e-9)
        result[faint] = _by_parts(sources, weights, targets[faint], reach, None)
    return result


def _by_pairs(sources: Floats, weights: Floats, targets: Floats) -> Floats:
    result = np.empty(len(targets))
    for rows in row_chunks(len(targets), len(sources)):
        exponents = cdist(targets[rows], sources, "sqeuclidean")
        nearest = exponents.min(axis=1, keepdims=True)
        exponents -= np.minimum(nearest, np.finfo(float).max)
        # Terms this far below the nearest source's add nothing, and their underflow is slow.
        np.minimum(exponents, 1400.0, out=exponents)
        exponents *= -0.5
        result[rows] = np.log(np.exp(exponents, out=exponents) @ weights) - nearest[:, 0] / 2
    return result


def _by_parts(sources: Floats, weights: Floats, targets: Floats, reach: Floats, accuracy: float | None) -> Floats:
    """Each target counts at least the sources within its `reach`. Without an `accuracy`, no lattice is used."""
    dimension, result = sources.shape[1], np.full(len(targets), -np.inf)
    # One coordinate a row, since reductions along short rows are slow.
    parts = [(np.arange(len(targets)), targets.T.copy(), sources.T.copy(), weights)] if len(targets) else []
    while parts:
        rows, ys, xs, ws = parts.pop()
        low, high = ys.min(axis=1, keepdims=True), ys.max(axis=1, keepdims=True)
        gaps = xs - np.clip(xs, low, high)
        near = np.flatnonzero(np.einsum("ij,ij->j", gaps, gaps) <= reach[rows].max() ** 2)
        if not near.size:
            continue
        xs, ws, pairs = xs.take(near, axis=1), ws[near], len(rows) * len(near)
        if accuracy and dimension <= 4:
            step = math.pi / math.sqrt(2 * accuracy)
            side = math.ceil(2 * math.sqrt(accuracy) / step)
            corner = np.minimum(low, xs.min(axis=1, keepdims=True))
            extent = np.maximum(high, xs.max(axis=1, keepdims=True)) - corner
            shape = np.minimum(extent[:, 0] / step, _MOST_NODES) // 1 + side + 1
            work = (len(rows) + len(near)) * (side**dimension + 20 * side * dimension)
            if shape.prod() <= min(_MOST_NODES, work / 4) and _NODE_COST * work < _PAIR_COST * pairs:
                places = ((xs - corner) / step, (ys - corner) / step)
                result[rows] = _by_lattice(*places, ws, shape.astype(np.intp), side, step)
                continue
        if pairs <= _PAIRS_IN_PART or len(rows) <= 32:
            result[rows] = _by_pairs(xs.T, ws, ys.T)
            continue
        # A cut at the middle peels outliers off a crowded core. A least share on each side keeps the depth small.
        axis, least = (high - low).argmax(), len(rows) // 24
        cut = int(np.clip(np.count_nonzero(ys[axis] < low[axis] / 2 + high[axis] / 2), least, len(rows) - least))
        parts += [(rows[i], ys.take(i, axis=1), xs, ws) for i in np.split(np.argpartition(ys[axis], cut), [cut])]
    return result


def _by_lattice(sources: Floats, targets: Floats, weights: Floats, shape: Indices, side: int, step: float) -> Floats:
    """`sources` and `targets` hold one coordinate a row, in steps from the corner of a lattice of this `shape`."""
    strides = np.append(np.cumprod(shape[:0:-1])[::-1], 1)
    # A point's nodes are runs of `side` neighbours along the last axis. These are the runs' distances from the first.
    runs = strides[:-1] @ np.indices((side,) * (len(shape) - 1)).reshape(len(shape) - 1, side ** (len(shape) - 1))
    nodes, sums = np.zeros(shape.prod()), np.zeros(targets.shape[1])
    for places, values, spread in ((sources, weights, True), (targets, sums, False)):
        cells = places.astype(np.intp)
        firsts = strides @ cells
        offsets = np.ascontiguousarray((places - cells + (side / 2 - 1)).T) * step
        _visit(nodes, np.argsort(firsts), firsts, offsets, runs, side, step, values, spread)
    with np.errstate(divide="ignore"):
        return np.log(sums) + len(shape) * math.log(step * math.sqrt(2 / math.pi))


@kernel
def _visit(
    nodes: Floats,
    order: Indices,
    firsts: Indices,
    offsets: Floats,
    runs: Indices,
    side: int,
    step: float,
    values: Floats,
    spread: bool,
) -> None:
    """Spread `values` from the points onto `nodes`, or else read them from there. `order` keeps nodes in the cache."""
    factors, products = np.empty(side), np.empty(len(runs))
    for i in order:
        products[0], filled = 1.0, 1
        for axis in range(offsets.shape[1]):
            for k in range(side):
                factors[k] = math.exp(-((k * step - offsets[i, axis]) ** 2))
            if axis < offsets.shape[1] - 1:
                for j in range(filled - 1, -1, -1):
                    product = products[j]
                    for k in range(side):
                        products[j * side + k] = product * factors[k]
                filled *= side
        total = 0.0
        for j in range(len(runs)):
            # An unsigned index needs no test for wrapping round, which lets the loops vectorise.
            start = np.uint64(firsts[i] + runs[j])
            if spread:
                scale = values[i] * products[j]
                for k in range(side):
                    nodes[start + np.uint64(k)] += scale * factors[k]
            else:
                run = 0.0
                for k in range(side):
                    run += nodes[start + np.uint64(k)] * factors[k]
                total += run * products[j]
        if not spread:
            values[i] = total
