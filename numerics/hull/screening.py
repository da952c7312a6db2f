"""Follow a path on a few candidates at a time, and prove afterwards that the other points did not matter.

The path advances in rounds. Each ends by measuring the alignment of every point; if a point left out has overtaken the
active ones, the round is repeated from a checkpoint with more candidates. Radii passed within a round are covered
without another sweep: u/τ stays close to the chord between the round's ends, which bounds each alignment by
Cauchy-Schwarz, and only the points that this bound does not clear are computed. Where it clears too few, the stop gets
a sweep of its own, and the chord starts again from there.
"""

from typing import NamedTuple

import numpy as np

from numerics.hull.arithmetic import Array, Number, empty, epsilon, promote, root, rounded
from numerics.hull.basis import Basis
from numerics.hull.compiler import helper
from numerics.hull.path import SPEED, TAU, VALUE, Path, noise
from numerics.hull.products import Source, exceeding, overlaps, subtract_from


class Checkpoint(NamedTuple):
    """The start of a round, and the stops made since."""

    size: Array
    height: Array
    point: Array
    sign: Array
    length: Array
    nearest: Array
    drift: Array
    axes: Array
    mutual: Array
    state: Array
    alignment: Array
    swept: Array  # the alignments at the last stop that needed them all
    remoteness: Array  # by point: how far it is from entering, per unit of its length
    exposure: Array  # by point: its length if it is left out of this round, else -inf
    n_stops: Array
    stop_size: Array
    stop_index: Array
    stop_weights: Array  # signed, divided by τ
    stop_facts: Array  # 1/τ, the level of the active points, |u/τ|²


@helper
def new_checkpoint(like: Number, room: int, n_points: int, n_stops: int) -> Checkpoint:
    return Checkpoint(
        np.empty(1, np.int64),
        empty(like, 1),
        np.empty(room, np.int64),
        np.empty(room),
        np.empty(room),
        empty(like, room),
        empty(like, room),
        empty(like, room * room),
        empty(like, room * room),
        empty(like, 5),
        empty(like, n_points),
        empty(like, n_points),
        np.empty(n_points),
        np.empty(n_points),
        np.empty(1, np.int64),
        np.empty(n_stops, np.int64),
        np.empty((n_stops, room), np.int64),
        empty(like, n_stops * room).reshape(n_stops, room),
        empty(like, n_stops * 3).reshape(n_stops, 3),
    )


@helper
def _exchange(live: Array, saved: Array, count: int, saving: bool) -> None:
    origin, destination = (live, saved) if saving else (saved, live)
    for i in range(count):
        destination[i] = origin[i]


@helper
def transfer(basis: Basis, path: Path, checkpoint: Checkpoint, saving: bool) -> None:
    """Save the state of the path, or go back to it."""
    for i in range(basis.size[0]):
        path.active[basis.point[i]] = 0
    _exchange(basis.size, checkpoint.size, 1, saving)
    size = basis.size[0]
    _exchange(basis.height, checkpoint.height, 1, saving)
    _exchange(basis.point, checkpoint.point, size, saving)
    _exchange(basis.sign, checkpoint.sign, size, saving)
    _exchange(basis.length, checkpoint.length, size, saving)
    _exchange(basis.nearest, checkpoint.nearest, size, saving)
    _exchange(path.drift, checkpoint.drift, size, saving)
    _exchange(path.state, checkpoint.state, len(path.state), saving)
    _exchange(path.alignment, checkpoint.alignment, len(path.alignment), saving)
    for i in range(size):
        _exchange(basis.axes[i], checkpoint.axes[i * size :], size, saving)
        _exchange(basis.mutual[i], checkpoint.mutual[i * size :], size, saving)
        path.active[basis.point[i]] += basis.sign[i] != 0.0
    checkpoint.n_stops[0] = 0


@helper
def _count_within(remoteness: Array, threshold: float) -> int:
    count = 0
    for j in range(len(remoteness)):
        count += remoteness[j] <= threshold
    return count


@helper
def rate_points(source: Source, path: Path, remoteness: Array, level: Number, again: bool) -> None:
    """Record how far each alignment is below `level`; if `again`, keep the nearer of this and the last record."""
    alignment, lengths, mirror = path.alignment, source.lengths, -1.0 if source.symmetric else 1.0
    for j in range(len(remoteness)):
        distance = min(rounded(level - alignment[j]), rounded(level - mirror * alignment[j])) / (lengths[j] + 1e-150)
        remoteness[j] = min(distance, remoteness[j] if again else np.inf)


@helper
def choose_candidates(source: Source, basis: Basis, path: Path, checkpoint: Checkpoint, wanted: int) -> None:
    """List about `wanted` inactive points, the least remote. Ties are all taken."""
    remoteness, count = checkpoint.remoteness, len(path.slot)
    for i in range(basis.size[0]):
        remoteness[basis.point[i]] = np.inf
    low, high, threshold = 0.0, 1e300, 0.0
    for j in range(0, count, count // 16 + 1):
        threshold += min(abs(remoteness[j]), 1e3 / source.longest) / 32 if remoteness[j] < np.inf else 0.0
    for _ in range(40):
        found = _count_within(remoteness, threshold)
        if found < wanted:
            low, threshold = threshold, min(2.0 * threshold + 1e-9 / source.longest, 0.5 * (threshold + high))
        else:
            high, threshold = threshold, 0.5 * (low + threshold)
            if found <= wanted + (wanted >> 3) or high == 0.0:
                break
    width = 0
    for j in range(count):
        path.slot[j], checkpoint.exposure[j], path.member[width] = -1, source.lengths[j], j
        width += remoteness[j] <= high and width < count - 1
    for slot in range(width):
        path.slot[path.member[slot]], checkpoint.exposure[path.member[slot]] = slot, -np.inf
    for i in range(basis.size[0]):
        if basis.sign[i] != 0.0:
            checkpoint.exposure[basis.point[i]] = -np.inf
    path.width[0], path.width[1] = width, 0


@helper
def note_stop(basis: Basis, path: Path, checkpoint: Checkpoint, tau: Number) -> None:
    stop, size, inverse = checkpoint.n_stops[0], basis.size[0], 1.0 / tau
    checkpoint.n_stops[0] = stop + 1
    checkpoint.stop_size[stop] = size
    for i in range(size):
        checkpoint.stop_index[stop, i] = basis.point[i]
        checkpoint.stop_weights[stop, i] = basis.sign[i] * (basis.nearest[i] * inverse + path.drift[i])
    checkpoint.stop_facts[stop, 0] = inverse
    checkpoint.stop_facts[stop, 1] = path.state[VALUE] - basis.height[0] * inverse
    checkpoint.stop_facts[stop, 2] = basis.height[0] * inverse * inverse + path.state[SPEED]


@helper
def _ahead(source: Source, path: Path, checkpoint: Checkpoint, alignment: Array, ceiling: Number) -> int:
    """List and count the points left out of this round whose alignment is above the ceiling."""
    zero = promote(ceiling, 0.0)
    terms = (zero, alignment, zero + 1.0, alignment, zero + 1e-100, checkpoint.exposure)
    return exceeding(path.found, terms, ceiling, source.symmetric, len(alignment))


@helper
def nothing_missed(
    source: Source, basis: Basis, path: Path, checkpoint: Checkpoint, tau: Number, level: Number, leeway: float
) -> bool:
    """Whether no point outside the candidates beats the active ones, at the τ just measured or at a stop."""
    count, before, after = len(path.scores), checkpoint.alignment, path.alignment
    zero, exposure = promote(tau, 0.0), checkpoint.exposure
    if _ahead(source, path, checkpoint, after, level + leeway + noise(path) / rounded(tau)):
        return False

    # The chord runs from the last sweep to the end of the round. Its ends are values of u/τ.
    first, last = 1.0 / checkpoint.state[TAU], 1.0 / tau
    first_square = checkpoint.height[0] * first * first + checkpoint.state[SPEED]
    last_square = basis.height[0] * last * last + path.state[SPEED]
    clear = True
    for stop in range(checkpoint.n_stops[0]):
        size, index, weights = checkpoint.stop_size[stop], checkpoint.stop_index[stop], checkpoint.stop_weights[stop]
        facts, cross = checkpoint.stop_facts[stop], zero
        for i in range(basis.size[0]):
            point = basis.point[i]
            cross += basis.sign[i] * (basis.nearest[i] * last + path.drift[i]) * (path.scores[point] - before[point])
        late = (facts[0] - first) / (last - first) if last > first else promote(tau, 1.0)
        early = 1.0 - late
        stray = facts[2] + early * early * first_square + late * late * last_square + 2.0 * early * late * cross
        for i in range(size):
            stray -= 2.0 * weights[i] * (path.scores[index[i]] - early * before[index[i]] - late * after[index[i]])
        stray = root(abs(stray) + epsilon(tau) ** 0.5 * last_square)
        ceiling = facts[1] + leeway + noise(path) * facts[0]
        doubtful = exceeding(
            path.found, (early, before, late, after, stray, exposure), ceiling, source.symmetric, count
        )
        if 32 * doubtful > count:
            # The path has bent away from the chord. A sweep costs little more, and shortens the chord for later stops.
            before, first, first_square = checkpoint.swept, facts[0], facts[2]
            overlaps(before, source, index, weights, size, basis.every, count, path.scratch)
            subtract_from(before, path.scores, count)
            doubtful = _ahead(source, path, checkpoint, before, ceiling)
        if doubtful:
            overlaps(path.work, source, index, weights, size, path.found, doubtful, path.scratch)
        for i in range(doubtful):
            alignment = path.scores[path.found[i]] - path.work[i]
            if (abs(alignment) if source.symmetric else alignment) > ceiling:
                checkpoint.remoteness[path.found[i]] = 0.0
                clear = False
    return clear
