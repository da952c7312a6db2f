"""The minimiser of |u|²/2 - τ·scores·w as τ falls from infinity (Markowitz's critical line).

While the active points stay the same, the weights are `nearest + τ·drift`, and their two points are orthogonal, so

    |u|² = height + τ²·speed,        scores·w = value + τ·speed.

A candidate p enters when its shortfall `τ·lag - pull` reaches zero, where `pull = height - p·nearest` and
`lag = value - score + p·drift`; an active point leaves when its weight does. A point in the affine hull of the active
ones has no pull, so it never enters, whether or not the scores are linear in the points. Of the two signs of a point
in a symmetric hull only one can be next, so they share a slot.
"""

from typing import NamedTuple

import numpy as np

from numerics.hull.arithmetic import EPSILON, Array, Number, empty, epsilon, promote, root, rounded
from numerics.hull.basis import Basis, enter, isolate, orthogonalise, remove, start
from numerics.hull.compiler import helper
from numerics.hull.products import (
    Source,
    add_scaled,
    as_double,
    combine,
    exceeding,
    excess_over,
    higher,
    inner_products,
    multiply,
    set_scaled,
    squared_length,
)

# Entries of Path.state. LARGEST is the largest squared norm met since the last `rescale`, which sets the size of
# rounding errors; IGNORED is the largest pull of a point that could not be told from the affine hull.
TAU, VALUE, SPEED, LARGEST, IGNORED = range(5)
NOTHING, ENTRY, EXIT = range(3)
TOLERANCE = 1e-10


class Path(NamedTuple):
    state: Array
    width: Array  # the number of candidates, and 1 if they are all the points in order
    drift: Array  # by active point
    scores: Array  # by point, scaled to at most one
    active: Array
    slot: Array  # by point: its place among the candidates, or -1
    member: Array  # by candidate: its point,
    overlap: Array  # p·nearest,
    surplus: Array  # and score - p·drift
    work: Array
    found: Array
    scratch: Array  # as long as a point
    alignment: Array  # by point: score - p·u/τ, as last measured


@helper
def new_path(like: Number, basis: Basis, n_points: int, dimension: int) -> Path:
    return Path(
        empty(like, 5),
        np.empty(2, np.int64),
        empty(like, len(basis.point)),
        empty(like, n_points),
        np.empty(n_points, np.int64),
        np.empty(n_points, np.int64),
        np.empty(n_points, np.int64),
        empty(like, n_points),
        empty(like, n_points),
        empty(like, n_points),
        np.empty(n_points, np.int64),
        empty(like, dimension),
        empty(like, n_points),
    )


@helper
def score_direction(source: Source, basis: Basis, path: Path, direction: Array) -> None:
    """Put linear scores in `work`. Rounded to doubles they would not be linear, which shows where points cancel."""
    set_scaled(path.scratch, promote(path.state[TAU], 1.0), direction, source.dimension)
    multiply(path.work, len(path.work), source.points, basis.every, path.scratch, source.dimension)


@helper
def _load_scores(path: Path, unit: float) -> None:
    scaled, active, scores = path.scores, path.active, path.work
    for j in range(len(scores)):
        scaled[j] = scores[j] / unit
        active[j] = 0


@helper
def begin(source: Source, basis: Basis, path: Path, nudge: float) -> float:
    """Start at the best vertex for the scores in `work`, with no candidates yet. Returns the unit of the scores.

    Arithmetic with digits to spare may break every tie, by moving each score by about `nudge` times its own size.
    """
    like, scores = path.state[TAU], path.work
    best, record, unit = 0, abs(scores[0]) if source.symmetric else scores[0], excess_over(scores, 0.0, True)
    for j in range(len(scores)):
        merit = abs(scores[j]) if source.symmetric else scores[j]
        if merit > record:
            best, record = j, merit
    _load_scores(path, unit if unit > 0.0 else 1.0)
    sign = -1.0 if source.symmetric and scores[best] < 0.0 else 1.0
    if nudge > 0.0:
        longest = max(source.longest, 1e-300)
        for j in range(len(scores)):
            if j != best:
                side = -1.0 if source.symmetric and scores[j] < 0.0 else 1.0
                amount = nudge * (1.0 + (j * j * 0.6180339887498949 + j**0.5) % 1.0)
                path.scores[j] -= side * amount * (abs(rounded(path.scores[j])) + source.lengths[j] / longest)
    square = squared_length(like, source, best)
    start(basis, best, sign, square)
    path.active[best] = 1
    path.drift[0] = path.state[SPEED] = path.state[IGNORED] = promote(like, 0.0)
    path.state[TAU] = promote(like, source.longest * source.longest / epsilon(like))
    path.state[VALUE], path.state[LARGEST] = sign * path.scores[best], square
    return unit


@helper
def fill_row(source: Source, basis: Basis, path: Path, position: int) -> None:
    point, sign, width = basis.point[position], basis.sign[position], path.width[0]
    inner_products(basis.rows[position], source, point, sign, path.member, width, path.scratch, path.width[1] == 1)


@helper
def load_candidates(source: Source, basis: Basis, path: Path) -> None:
    """Compute all that is tracked about the points listed in `member`."""
    size, width = basis.size[0], path.width[0]
    for i in range(size):
        fill_row(source, basis, path, i)
    combine(path.overlap, width, basis.rows, basis.every, basis.nearest, size)
    combine(path.surplus, width, basis.rows, basis.every, path.drift, size)
    for j in range(width):
        path.surplus[j] = path.scores[path.member[j]] - path.surplus[j]


@helper
def enlist_all(path: Path) -> None:
    path.width[0], path.width[1] = len(path.member), 1
    for j in range(len(path.member)):
        path.member[j] = path.slot[j] = j


@helper
def _enlist(source: Source, basis: Basis, path: Path, point: int) -> None:
    """Make one more point a candidate."""
    slot, size = path.width[0], basis.size[0]
    path.member[slot], path.slot[point] = point, slot
    path.width[0] = slot + 1
    inner_products(basis.work, source, point, 1.0, basis.point, size, path.scratch, False)
    path.overlap[slot], path.surplus[slot] = promote(basis.height[0], 0.0), path.scores[point]
    for i in range(size):
        product = basis.rows[i, slot] = basis.sign[i] * basis.work[i]
        path.overlap[slot] += basis.nearest[i] * product
        path.surplus[slot] -= path.drift[i] * product


@helper
def noise(path: Path) -> float:
    """The size below which a pull or a squared norm is put down to rounding."""
    return 64.0 * epsilon(path.state[TAU]) * rounded(path.state[LARGEST])


@helper
def _likely_entry(path: Path, height: float, value: float, least_pull: float, symmetric: bool) -> float:
    """The largest τ at which a candidate with a clear pull enters, in doubles and without a branch."""
    overlap, surplus, latest = path.overlap, path.surplus, 0
    for j in range(path.width[0]):
        along, ahead = rounded(overlap[j]), rounded(surplus[j])
        side = -1.0 if symmetric & (height * ahead < value * along) else 1.0
        pull = height - side * along
        ratio = pull / max(value - side * ahead, 1e-200)
        latest = higher(latest, ratio if pull > least_pull else 0.0)
    return as_double(latest)


@helper
def next_event(source: Source, basis: Basis, path: Path, stop: Number, pinned: bool) -> tuple[int, int, float, Number]:
    """The first event above τ = stop: its kind, the slot or position concerned, the sign, and its τ.

    A path is `pinned` once the origin is known to be in the affine hull, after which nothing can enter.
    """
    now, value, height = path.state[TAU], path.state[VALUE], basis.height[0]
    kind, place, sign, tau = NOTHING, 0, 0.0, stop
    rounding, reach = (EPSILON, 0.0) if pinned else (epsilon(stop), rounded(root(path.state[LARGEST])))
    for i in range(basis.size[0] if pinned else 0):
        reach += (abs(rounded(basis.nearest[i])) + EPSILON) * basis.length[i]
    for i in range(basis.size[0]):
        if basis.nearest[i] + tau * path.drift[i] >= 0.0:
            continue
        # The nearest point is placed to within the rounding of the points, which for a long point is a tiny weight.
        floor = -16.0 * rounding * (reach / basis.length[i] if basis.length[i] > reach else 1.0)
        if basis.nearest[i] + tau * path.drift[i] < floor and basis.nearest[i] < floor:
            late = basis.nearest[i] + now * path.drift[i] <= 0.0
            kind, place, tau = EXIT, i, now if late else -basis.nearest[i] / path.drift[i]
    if pinned or basis.size[0] > source.dimension:
        return kind, place, sign, tau
    # A pull that was once put down to rounding stays so. Else the same points are tried again in every round.
    margin = noise(path) + 2.0 * rounded(path.state[IGNORED])
    # Of points that tie, the origin goes first, then the one that pulls most: the others make thin simplices.
    tie, record = 16.0 * margin, 0.0
    if source.symmetric and height > tau * value:
        kind, place, tau, record = ENTRY, -1, now if height >= now * value else height / value, np.inf
    # Look first for the few points that are ahead just past the likely event.
    likely = _likely_entry(path, rounded(height), rounded(value), 1e4 * margin, source.symmetric)
    for guess in (0.9999 * min(likely, rounded(now)), 0.0):
        probe = promote(now, guess) if guess > tau else tau
        terms = (probe, path.surplus, promote(now, -1.0), path.overlap, promote(now, 0.0), source.lengths)
        for i in range(exceeding(path.found, terms, probe * value - height + margin, source.symmetric, path.width[0])):
            j = path.found[i]
            side = -1.0 if source.symmetric and probe * path.surplus[j] < path.overlap[j] else 1.0
            pull, lag = height - side * path.overlap[j], value - side * path.surplus[j]
            lead, stronger = rounded(pull - tau * lag), rounded(pull) > record
            needed = margin if kind != ENTRY else -tie if stronger else tie if tau < now else np.inf
            if pull > margin and lead > needed and not path.active[path.member[j]]:
                kind, place, sign, record = ENTRY, j, side, rounded(pull)
                if lead > 0.0:
                    tau = now if pull >= now * lag else pull / lag
        if tau >= probe:
            break
    return kind, place, sign, tau


@helper
def pivot(source: Source, basis: Basis, path: Path, kind: int, place: int, sign: float, tau: Number) -> None:
    """Pass the event found by `next_event`."""
    state, size = path.state, basis.size[0]
    point = basis.point[place] if kind == EXIT else path.member[max(place, 0)]
    if kind == ENTRY:
        slot = max(place, 0)
        square = abs(sign) * squared_length(tau, source, point)
        pull = basis.height[0] - sign * path.overlap[slot]
        for i in range(size):
            basis.column[i] = sign * basis.rows[i, slot]
        distance, exact_pull, twice = orthogonalise(basis, square)
        if distance <= 0.0:
            if pull > state[IGNORED]:
                state[IGNORED] = pull
            if sign == 0.0:
                basis.height[0] = 0.0
            else:
                path.overlap[slot] = sign * basis.height[0]
            return
        # Taking the lag from τ keeps the path continuous where rounding has put a tie in the wrong order.
        lag = pull / tau
        if twice:
            exact_lag = -sign * path.scores[point]
            for i in range(size):
                exact_lag += path.drift[i] * basis.echo[i] - basis.axis[i] * basis.sign[i] * path.scores[basis.point[i]]
            if abs(exact_lag * tau - exact_pull) < 1e-5 * pull:
                pull, lag = exact_pull, exact_lag
        enter(basis, point, sign, square, distance, pull)
        fill_row(source, basis, path, size)
        path.drift[size] = 0.0
        path.active[point] += sign != 0.0
        size += 1
        if square > state[LARGEST]:
            state[LARGEST] = square
        shift, turn = pull / distance, -lag / distance
        state[VALUE] += shift * turn
        state[SPEED] += turn * turn
    else:
        shift = -isolate(basis, place)
        turn = -path.drift[place] / basis.axis[place]
        state[VALUE] -= shift * turn
        state[SPEED] -= turn * turn
    state[TAU] = tau
    width = path.width[0]
    combine(path.work, width, basis.rows, basis.every, basis.axis, size)
    add_scaled(path.overlap, shift, path.work, width)
    add_scaled(path.surplus, -turn, path.work, width)
    add_scaled(path.drift, turn, basis.axis, size)
    if kind == EXIT:
        path.active[point] -= basis.sign[place] != 0.0
        path.drift[place] = path.drift[size - 1]
        remove(basis, place, width)
        if size == 2:
            path.drift[0] = state[SPEED] = promote(tau, 0.0)
        if path.slot[point] < 0:
            _enlist(source, basis, path, point)


@helper
def parameter_at(basis: Basis, path: Path, square: Number) -> Number:
    """The τ of the present piece at which |u|² = square, between zero and the present τ."""
    now, room = path.state[TAU], square - basis.height[0]
    if room >= now * now * path.state[SPEED]:
        return now
    return root(room / path.state[SPEED]) if room > 0.0 else promote(now, 0.0)
