"""Proving a comparison by putting a bound in place of each explicit sum, product or integral."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from theory import derived
from theory.formula.binding import REALS, implies
from theory.formula.domain import own_conditions
from theory.formula.tree import Expr, conjunction, make, negate, variable
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError
from theory.tactics.algebra import INEQUALITIES, atoms_of, gap, replaced
from theory.tactics.analysis.bounds import bounds, converges
from theory.tactics.analysis.series import has_terms, step, written_out
from theory.tactics.analysis.showing import apply, at_value, combine, samples_of, show, shown
from theory.tactics.analysis.totals import MIRRORED, Bound, Total, is_explicit, is_infinite
from theory.tactics.context import Context, Unproved

# How many bounds are tried for a total, if the goal holds another one too.
BRANCHING = 6


def explicit_totals(goal: Expr) -> list[Expr]:
    return [atom for atom in atoms_of(goal) if is_explicit(atom)]


def prove_convergence(context: Context, goal: Expr) -> Theorem:
    """`integrable(...)`, of an explicit term."""
    total = Total(context, make("sum" if goal.args[0].op == "range" else "integral", *goal.args))
    with suppress(CertificateError):
        if total.can_diverge:
            return converges(total)
    raise Unproved(goal)


def by_bounds(context: Context, goal: Expr) -> Theorem:
    atoms = explicit_totals(goal)
    if not atoms:
        return show(context, goal) if goal.plain else context.prove(goal)
    small, large = goal.args[:: -1 if goal.op[0] == ">" else 1]
    if small.op == "abs" and goal.op in INEQUALITIES:
        halves = (make(goal.op.replace(">", "<"), side, large) for side in (small.args[0], -small.args[0]))
        return derived.logic(goal, *(by_bounds(context, half) for half in halves))
    total = Total(context, atoms[0])
    candidates = bounds(total, relation_needed(total, goal), list(_hints(total, goal)))
    tried = set()
    for bound in islice(candidates, BRANCHING if len(atoms) > 1 else None):
        if (bound.value, bound.terms) not in tried:
            with suppress(Unproved, CertificateError):
                try:
                    return _by_length(total, goal, bound)
                except _Weak:
                    tried.add((bound.value, bound.terms))
    raise Unproved(goal)


def with_bounds(context: Context, goal: Expr, weaker: bool) -> Iterator[Expr]:
    """The goal with a bound in place of each total: on the side that would prove it or, if `weaker`, on the other."""
    atoms = explicit_totals(goal)
    if not atoms:
        yield from [goal] * goal.plain
        return
    total = Total(context, atoms[0])
    relation = relation_needed(total, goal)
    for bound in islice(bounds(total, MIRRORED[relation] if weaker else relation, []), 2 if atoms[1:] else None):
        yield from with_bounds(context, replaced(goal, total.atom, bound.value), weaker)
        if bound.relation == "==":
            return


class _Weak(Unproved):
    """The goal does not follow from a bound with this value."""


def relation_needed(total: Total, goal: Expr) -> str:
    """ "<=" if the goal grows harder as the total grows, ">=" if easier, and else "=="."""
    if goal.op not in INEQUALITIES:
        return "=="
    positive = {atom: make("abs", variable(f"′t{index}")) for index, atom in enumerate(atoms_of(goal))}
    margins = (gap(goal).rewrite((positive | {total.atom: positive[total.atom] + more}).get) for more in (1, 0))
    with np.errstate(all="ignore"):
        change = np.subtract(*map(samples_of(total.context).value, margins))
    return "<=" if not (change > 0).any() else ">=" if not (change < 0).any() else "=="


def _hints(total: Total, goal: Expr) -> Iterator[Expr]:
    """The bound that the goal asks for, as a function of an end. Induction on that end would use the same."""
    algebra, letter = total.context.algebra, variable("′t")
    for part, undo in ((total.atom, lambda t: t), (make("exp", total.atom), lambda t: make("log", t))):
        solved = algebra.solve(replaced(gap(goal), part, letter), letter)
        if solved is None or not solved[0].plain:
            continue
        for end, sign in ((total.high, 1), (total.low, -1)):
            for name in () if is_infinite(end) else sorted(end.variables()):
                if (place := algebra.solve(end - total.x, variable(name))) is not None:
                    yield sign * undo(solved[0]).substitute({name: place[0]})
        return


def _by_length(total: Total, goal: Expr, bound: Bound) -> Theorem:
    """A finite sum that may be too short for the bound is written out in those cases."""
    context = total.context
    if total.can_diverge or total.atom.op == "product" or shown(context, enough := has_terms(total, bound.terms)):
        return _with_bound(context, total, goal, bound)
    cases = [derived.suppose(enough, _with_bound(context.assuming(enough), total, goal, bound))]
    for count in range(max(bound.terms, 1)):
        case = make("==" if count else "<=", total.high, step(total, count))
        cases.append(
            shown(context, negate(case))
            or derived.suppose(case, _with_bound(context.assuming(case), total, goal, written_out(total, count)))
        )
    return combine(goal, *cases, *(context.prove(make("in", end, make("integers"))) for end in total.domain.args))


def _with_bound(context: Context, total: Total, goal: Expr, bound: Bound) -> Theorem:
    try:
        enough = by_bounds(context, replaced(goal, total.atom, bound.value))
    except Unproved:
        raise _Weak(goal) from None
    known = bound.prove(context)
    if bound.relation == "==":
        return derived.rewritten(goal, enough, known)
    sides = [side for side in goal.args if total.atom in atoms_of(side)]
    if sides == [total.atom]:
        return combine(goal, known, enough)
    if total.sign(total.body) > 0 and (sign := context.attempt(make(">=", total.atom, 0))):
        context = context.knowing(sign)

    def monotone(inner: Context, value: Expr) -> Theorem:
        # A side without the total is left out, since it would only distract the prover.
        own = gap(goal) if len(sides) == 2 else sides[0]
        is_larger = len(sides) == 2 or (own == goal.args[0]) == (goal.op[0] == ">")
        order = make(">=" if is_larger else "<=", own, other := replaced(own, total.atom, value))
        needs = [c for part in other.walk() if part.plain for c in own_conditions(part)]
        return show(inner, implies(conjunction(make(bound.relation, total.atom, value), *needs), order))

    rule = at_value(context, REALS, bound.value, monotone, goal)
    return combine(goal, apply(context.knowing(known), rule), enough)
