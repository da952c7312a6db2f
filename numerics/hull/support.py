"""The support of hull ∩ ball at many radii, read off one path for each row of scores."""

from typing import NamedTuple

import numpy as np

from numerics.hull.accuracy import gap_within, measure, pin, rebuild, rescale, shrunk, strained
from numerics.hull.arithmetic import EPSILON, WIDE_ZERO, Array, Number, epsilon, long_zero, promote, root, rounded
from numerics.hull.basis import Basis, new_basis
from numerics.hull.compiler import helper, interpreted, kernel, merged
from numerics.hull.path import (
    ENTRY,
    EXIT,
    IGNORED,
    LARGEST,
    NOTHING,
    SPEED,
    TAU,
    TOLERANCE,
    VALUE,
    Path,
    begin,
    enlist_all,
    load_candidates,
    new_path,
    next_event,
    noise,
    parameter_at,
    pivot,
    score_direction,
)
from numerics.hull.products import Source, set_scaled
from numerics.hull.screening import (
    Checkpoint,
    choose_candidates,
    new_checkpoint,
    note_stop,
    nothing_missed,
    rate_points,
    transfer,
)
from numerics.hull.spans import borrow, keep


class Request(NamedTuple):
    radii: Array  # finite, falling, each meeting the hull
    columns: Array  # where the value at each radius goes
    reach: float  # the hull certainly comes this close to the origin
    n_candidates: int  # to begin with
    grain: float  # the least length of a point other than the origin, over the greatest
    careful: bool = False  # whether to rebuild the basis after a strain or a change of scale, as few paths need
    blur: float = 0.0  # pulls below this share of the first vertex's squared norm are ignored, and paid for
    nudged: bool = False  # whether to break ties by moving the scores, for which doubles have no digits to spare
    pinning: bool = True  # whether an origin within rounding of the affine hull counts as in it


@helper
def _read_off(
    basis: Basis,
    path: Path,
    request: Request,
    done: int,
    end: Number,
    final: bool,
    ray: bool,
    unit: float,
    values: Array,
) -> int:
    """Write the values at the radii that the present piece passes on its way down to τ = end; count all done.

    On a `ray` the value is known to vanish with the radius.
    """
    value, speed, height = promote(end, 0.0) if ray else path.state[VALUE], path.state[SPEED], basis.height[0]
    lowest = height + end * end * speed
    while done < len(request.radii):
        square = promote(end, request.radii[done]) * request.radii[done]
        if square < lowest and not final:
            break
        values[request.columns[done]] = rounded(value + root(speed * (square - height))) * unit
        done += 1
    return done


@merged
def _follow(
    source: Source,
    basis: Basis,
    path: Path,
    checkpoint: Checkpoint,
    request: Request,
    scores: Array,
    direction: Array,
    values: Array,
) -> bool:
    """Fill `values` for one row of scores. Returns whether they passed their checks.

    Scores that are linear in the points come with their `direction`, which is otherwise empty.
    """
    state, count, radii, linear = path.state, len(scores), request.radii, len(direction) > 0
    nudge = epsilon(state[TAU]) ** 0.75 if request.nudged else 0.0
    if linear and epsilon(state[TAU]) < EPSILON:
        score_direction(source, basis, path, direction)
    else:
        set_scaled(path.work, promote(state[TAU], 1.0), scores, count)
    unit = begin(source, basis, path, nudge)
    smallest = promote(state[TAU], radii[len(radii) - 1]) * radii[len(radii) - 1]
    if unit == 0.0 or smallest >= basis.height[0]:
        _read_off(basis, path, request, 0, state[TAU], True, False, unit, values)
        return True
    state[IGNORED] = request.blur * state[LARGEST]
    wanted, level = request.n_candidates, state[VALUE]
    for j in range(count if wanted < count else 0):
        path.alignment[j] = path.scores[j]
    done, pinned, again = 0, False, False
    budget = 200 + 50 * len(basis.point) + 4 * count
    while budget > 0:
        if request.careful and shrunk(basis, path):
            if not rescale(source, basis, path):
                return False
            pinned = request.pinning and basis.height[0] < 1e6 * noise(path) and pin(source, basis, path)
        screened = wanted + basis.size[0] < count
        steps = min(wanted >> 3, (len(checkpoint.stop_size) >> 1) - 1) if screened else budget
        if screened:
            if not again:
                rate_points(source, path, checkpoint.remoteness, level, False)
            choose_candidates(source, basis, path, checkpoint, wanted)
            transfer(basis, path, checkpoint, True)
        else:
            enlist_all(path)
        load_candidates(source, basis, path)
        reached, was_pinned, final, tau = done, pinned, False, state[TAU]
        for step in range(steps + 1):
            budget -= 1
            kind, place, sign, tau = next_event(source, basis, path, parameter_at(basis, path, smallest), pinned)
            final = kind == NOTHING
            passed = _read_off(basis, path, request, reached, tau, final, linear and pinned, unit, values)
            if screened and passed > reached and not pinned:
                for stop in range(min(passed - reached, 2)):
                    radius = radii[reached if stop else passed - 1]
                    at = parameter_at(basis, path, promote(tau, radius) * radius)
                    if at > 0.0 and at > tau:
                        note_stop(basis, path, checkpoint, at)
            reached = passed
            if final:
                break
            repair = request.careful and kind == EXIT and strained(basis, place)
            if repair and reached > done:
                # The repair would hide the errors in the values just read, so check those first.
                state[TAU] = tau
                break
            pivot(source, basis, path, kind, place, sign, tau)
            pinned = False
            if repair:
                if not rebuild(basis, path):
                    return False
                break
            if kind == ENTRY and request.pinning and basis.height[0] < 1e6 * noise(path):
                pinned = (sign == 0.0 or smallest < 1e-4 * state[LARGEST]) and pin(source, basis, path)
            if request.careful and shrunk(basis, path):
                break
            # Just after the entry of a nearly dependent point, the weights are at their least accurate.
            if step + 1 >= steps and not (request.careful and kind == ENTRY):
                break

        # A pinned piece is a ray from the origin, so the weights at its start speak for all of it.
        short = final and basis.height[0] > promote(tau, request.reach) * request.reach
        doubt = 0.0
        if pinned or not final:
            tau = state[TAU]
        elif short:
            tau = state[LARGEST] * epsilon(tau) ** 0.5
        elif smallest < basis.height[0] + noise(path):
            # The ball only touches the hull, as far as can be told: check a little way back, and pay for the way.
            tau = parameter_at(basis, path, basis.height[0] + noise(path))
            doubt = rounded(tau * state[SPEED] + noise(path) / tau)
        if not tau > 0.0:
            return False
        new_level, error, scale = measure(source, basis, path, tau)
        scale += 1e-12 * request.grain
        # In a small ball the scores cancel, and the answer is far below their size. It should still have eight digits,
        # as far as the arithmetic can be expected to give them.
        size = scale if doubt > 0.0 and not smallest > 0.0 else 100.0 * rounded(abs(state[VALUE]) + tau * state[SPEED])
        floor = 1e-4 * (epsilon(tau) / EPSILON) ** 0.27 * request.grain
        allowed = allowed_gap = TOLERANCE * min(scale, size + floor * scale)
        error += nudge * scale
        if pinned and final:
            # Along the ray the errors shrink with the answer, but the gap stays as it is.
            new_level, end = promote(tau, 0.0) if linear else state[VALUE], parameter_at(basis, path, smallest)
            allowed_gap = min(allowed, 100.0 * TOLERANCE * rounded(abs(new_level) + end * state[SPEED]))
        # A point let off here enters late, and a flat hull magnifies that, so better arithmetic lets off less.
        leeway = 0.25 * allowed * (epsilon(tau) / EPSILON) ** 0.5
        again = screened and not nothing_missed(source, basis, path, checkpoint, tau, new_level, leeway)
        if again:
            rate_points(source, path, checkpoint.remoteness, new_level, True)
            transfer(basis, path, checkpoint, False)
            wanted, pinned = wanted + (wanted >> 1), was_pinned
            budget += steps
            continue
        # An error that no value has seen may yet be repaired.
        used = final or reached > done or not request.careful
        if short or (used and not error + doubt <= allowed):
            return False
        if used and not gap_within(source, basis, path, tau, new_level, allowed_gap, pinned):
            return False
        if final:
            return True
        done, level = reached, new_level
    return False


@helper
def _workspace(like: Number, source: Source, request: Request) -> tuple[Basis, Path, Checkpoint]:
    count = len(source.points)
    basis = new_basis(like, count, source.dimension)
    room = len(basis.point) if request.n_candidates < count else 0
    checkpoint = new_checkpoint(like, room, count, 2 * min(request.n_candidates, 256) if room else 0)
    return basis, new_path(like, basis, count, source.dimension), checkpoint


@kernel
def _follow_rows(
    like: Number, source: Source, request: Request, scores: Array, directions: Array, values: Array, open_rows: Array
) -> None:
    basis, path, checkpoint = _workspace(like, source, request)
    for row in range(len(scores)):
        if open_rows[row]:
            open_rows[row] = not _follow(
                borrow(source),
                borrow(basis),
                borrow(path),
                borrow(checkpoint),
                borrow(request),
                borrow(scores)[row],
                borrow(directions)[row],
                borrow(values)[row],
            )
    keep((basis, path, checkpoint))


def surely_meets(source: Source, request: Request) -> bool:
    """Whether one path in doubles shows that the ball meets the hull. It spares compiling the projection."""
    scores, open_rows = np.cos(np.arange(len(source.points)))[None], np.ones(1, dtype=bool)
    _follow_rows(0.0, source, request._replace(careful=True), scores, np.empty((1, 0)), np.empty((1, 1)), open_rows)
    return not open_rows[0]


def fill_support(
    source: Source, request: Request, scores: Array, directions: Array, values: Array, open_rows: Array
) -> None:
    """Write the support for each open row into `values`, in the cheapest arithmetic that passes the checks."""
    # Among points of very unequal lengths, a check at the smallest radius does not speak for the larger ones.
    _follow_rows(0.0, source, request._replace(careful=request.grain < 1e-3), scores, directions, values, open_rows)
    if not open_rows.any():
        return
    careful, exact = request._replace(careful=True), source._replace(gram=np.empty((0, 0)))
    if request.grain < 1e-6:
        # Screening would judge the short points at the scale of the long ones.
        careful = careful._replace(n_candidates=len(source.points))
    nudged = careful._replace(nudged=True)
    # Points that agree to some thirteen digits are too close for wide numbers to part, and need no parting.
    blurred = nudged._replace(blur=2e-14, n_candidates=len(source.points))
    _follow_rows(0.0, source, careful, scores, directions, values, open_rows)
    for settings in (careful, nudged, blurred):
        if open_rows.any():
            _follow_rows(WIDE_ZERO, exact, settings, scores, directions, values, open_rows)
    # On the very edge of the hull, pinning can move the origin across it. Then take the points exactly as they are.
    for row in np.flatnonzero(open_rows):
        if not any(
            interpreted(_follow)(
                exact, *_workspace(long_zero(), exact, settings), settings, scores[row], directions[row], values[row]
            )
            for settings in (nudged, nudged._replace(pinning=False))
        ):
            raise ArithmeticError("the support could not be certified with 150 digits: the points span too many scales")
