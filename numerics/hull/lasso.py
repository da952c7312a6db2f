"""The projection on radius * hull, for every radius: the constrained Lasso path.

That projection is radius times the projection of target/radius on the hull, so it is the path of the support with
τ = 1/radius, and its weights `radius·nearest + drift` are piecewise linear in the radius.
"""

from numerics.hull.accuracy import gap_within, measure, rescale, shrunk, weighted_length
from numerics.hull.arithmetic import EPSILON, Array, Number, epsilon, promote, root, rounded
from numerics.hull.basis import Basis, new_basis
from numerics.hull.compiler import helper, kernel
from numerics.hull.path import (
    ENTRY,
    EXIT,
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
    pivot,
    score_direction,
)
from numerics.hull.products import Source, set_scaled
from numerics.hull.spans import borrow, keep

_FAILED = 0


@helper
def _uncorrelated(source: Source, basis: Basis, path: Path, tau: Number, tolerance: float) -> bool:
    """Whether the residual just measured is orthogonal to every point, each judged by its own length."""
    bound, correlated = tolerance * weighted_length(basis, path, tau), 0
    for j in range(len(path.scores)):
        correlated += not abs(rounded(path.alignment[j])) <= bound * source.lengths[j]
    return correlated == 0


@helper
def _ill_conditioned(basis: Basis, rounding: float, nudge: float) -> bool:
    """Whether the point that just entered is too near the others for the weights to be trusted.

    The gap is blind to errors of second order, but here the weights themselves are the answer. They need ten digits, or
    two more than the last digit of the points leaves them.
    """
    condition = 0.0
    for i in range(basis.size[0]):
        condition += (rounded(basis.axis[i]) * basis.length[i]) ** 2
    spread = condition**0.5
    return condition * rounding > max(TOLERANCE, 0.01 * EPSILON * spread) or nudge * spread > EPSILON


@helper
def _trace(source: Source, basis: Basis, path: Path, largest: float, nudge: float, weights: Array) -> int:
    unit = begin(source, basis, path, nudge)
    if unit == 0.0:
        return 1
    enlist_all(path)
    stop, fresh = promote(path.state[TAU], unit / largest), True
    rounding = epsilon(stop)
    # In doubles, the caller looks more closely at where the path ends.
    tie = 1e3 * (rounding + nudge) if rounding < EPSILON else TOLERANCE
    for row in range(1, len(weights)):
        if fresh:
            load_candidates(source, basis, path)
        kind, place, sign, tau = next_event(source, basis, path, stop, False)
        if not tau > 0.0:
            return _FAILED
        ended = kind == ENTRY and sign == 0.0
        if kind == ENTRY and not ended and rounding < EPSILON:
            # At least squares every point ties with the origin, and rounding or a nudge may favour another.
            level = rounded(path.state[VALUE] - basis.height[0] / tau)
            ended = level <= tie * source.lengths[place] * rounded(root(path.state[SPEED]))
        for i in range(basis.size[0]):
            if kind != EXIT or i != place:
                weight = max(rounded(basis.nearest[i] / tau + path.drift[i]), 0.0)
                weights[row, basis.point[i]] = basis.sign[i] * weight * unit
        if ended or kind == NOTHING or row + 1 == len(weights):
            measured, error, scale = measure(source, basis, path, tau)
            allowed = 0.01 * TOLERANCE * scale
            passed = error <= allowed and gap_within(source, basis, path, tau, measured, allowed, False)
            return (
                row + 1
                if passed and (not ended or _uncorrelated(source, basis, path, tau, max(2 * tie, 1e-40)))
                else _FAILED
            )
        pivot(source, basis, path, kind, place, sign, tau)
        if kind == ENTRY and _ill_conditioned(basis, rounding, nudge):
            return _FAILED
        fresh = shrunk(basis, path)
        if fresh and not rescale(source, basis, path):
            return _FAILED
    return _FAILED


@kernel
def fill_breakpoints(
    like: Number, source: Source, scores: Array, target: Array, largest: float, nudged: bool, weights: Array
) -> int:
    """Write the weights at each breakpoint into rows of zeros, until the path ends or the rows do.

    Returns the number of breakpoints, or zero if they failed their checks. Given a Gram matrix, doubles need only the
    `scores`; better arithmetic needs the points and the `target`.
    """
    basis = new_basis(like, len(scores), source.dimension)
    path = new_path(like, basis, len(scores), source.dimension)
    if epsilon(like) < EPSILON:
        score_direction(borrow(source), borrow(basis), borrow(path), borrow(target))
    else:
        set_scaled(borrow(path.work), promote(like, 1.0), borrow(scores), len(scores))
    nudge = epsilon(like) ** 0.75 if nudged else 0.0
    count = _trace(borrow(source), borrow(basis), borrow(path), largest, nudge, borrow(weights))
    keep((source, scores, target, weights, basis, path))
    return count
