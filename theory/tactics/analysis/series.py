"""Bounds on sums and series, by telescoping.

If f(k) <= G(k + 1) - G(k) for each k, the sum is at most the increase of G. An antidifference makes this exact. An
antiderivative, corrected as by Euler and Maclaurin, compares the sum with an integral. A multiple of f itself compares
it with a geometric series. Adding up the first terms one by one makes any of these sharper.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from math import ceil

import numpy as np

from theory import derived
from theory.formula.binding import INFINITY, at, function
from theory.formula.domain import rational_value
from theory.formula.tree import Expr, conjuncts, make, number
from theory.proof.calculus import derivative
from theory.proof.logic.theorem import Theorem
from theory.proof.poly import Poly
from theory.tactics.algebra import ONE, ZERO, added
from theory.tactics.analysis.envelopes import crossing, envelopes
from theory.tactics.analysis.primitives import antiderivative, antidifference, constant, factored, tidy, vanishing
from theory.tactics.analysis.showing import apply, combine, shown
from theory.tactics.analysis.termwise import Guess, below_integral, compare_terms
from theory.tactics.analysis.totals import MIRRORED, Bound, Total, branches, kink_of, negated, whole_facts
from theory.tactics.context import Context, Unproved

HEADS = (0, 1, 2, 4, 9, 24)
MAX_TERMS = 60


def step(total: Total, count: int) -> Expr:
    """The index after this many terms."""
    return tidy(total, total.low + count) if count else total.low


def has_terms(total: Total, count: int) -> Expr:
    return make("<=", step(total, count), total.high)


def sum_bounds(total: Total, relation: str, hints: list[Expr]) -> Iterator[Bound]:
    """Simplest first. `hints` are guesses at G."""
    length = None if total.can_diverge else rational_value(tidy(total, total.high - total.low))
    if length is not None and length <= MAX_TERMS:
        yield written_out(total, max(int(length), 0))
        return
    if total.can_diverge and total.sign(total.body) < 0:
        opposite, mirrored = total.of(-total.body), MIRRORED[relation]
        yield from (negated(total, opposite, b) for b in sum_bounds(opposite, mirrored, [-hint for hint in hints]))
        return
    for count in HEADS[: 3 if relation == "==" else None]:
        context = total.context if total.can_diverge else total.context.assuming(has_terms(total, count))
        tail = total.between(step(total, count), total.high, context)
        if tail.can_diverge and tail.sign(tail.body) < 1:
            continue
        for guess in _guesses(tail, relation, [total.at(hint, tail.x) for hint in hints], count):
            total.context.search.check_time()
            increase = tail.at(guess.primitive, tail.x + 1) - guess.primitive
            is_signed = not tail.can_diverge or tail.sign(-guess.primitive) > 0
            if is_signed and tail.seems(tail.body, relation, increase, guess.primitive):
                # A product is better off with an equation, which needs no argument by monotonicity.
                is_exact = not tail.can_diverge and tidy(tail, increase - tail.body) == ZERO
                yield _with_head(total, count, tail, _telescoped(tail, "==" if is_exact else relation, guess))
        if not count and relation == "<=" and total.can_diverge and total.atom.variables():
            yield from below_integral(total)


def _is_special(term: Expr) -> bool:
    """The prover for numbers finds elementary functions easier."""
    return any(part.op in ("loggamma", "digamma", "trigamma") for part in term.walk())


def _guesses(total: Total, relation: str, hints: list[Expr], head: int) -> Iterator[Guess]:
    f = total.form
    exact = antidifference(total, f, ask=relation == "==")
    if exact is not None and (relation == "==" or not _is_special(exact)):
        yield Guess(vanishing(total, exact), f)
    yield from (Guess(hint, f) for hint in hints)
    if relation == "==":
        return
    area = _area(total, f, ask=False)
    yield from (*_near_integral(total, f, area, finely=head > 1), *_geometric(total, f), Guess(ZERO, f))
    if head and exact is not None and _is_special(exact):
        yield Guess(exact, f)
    for g in envelopes(total, relation) if head < HEADS[-1] else ():
        if (found := antidifference(total, g)) is not None and not _is_special(found):
            yield Guess(vanishing(total, found), g)
        else:
            yield from (*_near_integral(total, g, _area(total, g, ask=False)), *_geometric(total, g))
    if area is not None and not head and total.can_diverge and relation == "<=":
        # Terms that rise before they fall are still within a factor of the integral.
        earlier = total.at(area, total.x - 1)
        with np.errstate(all="ignore"):
            ratios = total.values(f) / total.values(area - earlier)
        if 1 < (worst := np.max(ratios, where=np.isfinite(ratios), initial=0)) < 100:
            yield Guess(Fraction(ceil(20 * worst), 20) * earlier, f)
    if head and exact is None and (found := antidifference(total, f, ask=True)) is not None:
        yield Guess(vanishing(total, found), f)
    if head and area is None:
        yield from _near_integral(total, f, _area(total, f, ask=True))


def _area(total: Total, f: Expr, ask: bool) -> Expr | None:
    """An antiderivative, also across one change of branch."""
    kinks = [part for part in f.walk() if part.op in ("abs", "max", "min") and total.varies(part)]
    if not kinks:
        found = antiderivative(total, f, ask)
        return None if found is None else vanishing(total, found)
    if total.can_diverge or len(kinks) > 1 or (middle := crossing(total, f)) is None:
        return None
    rises = total.sign(total.at(kink_of(kinks[0]), middle + 1)) > 0
    sides = (f.rewrite({kinks[0]: branch}.get) for branch in branches(kinks[0])[:: -1 if rises else 1])
    before, after = (antiderivative(total, side, ask) for side in sides)
    if before is None or after is None:
        return None
    early = total.at(before, make("min", total.x, middle)) - total.at(before, middle)
    return early + total.at(after, make("max", total.x, middle))


def _near_integral(total: Total, f: Expr, area: Expr | None, finely: bool = False) -> Iterator[Guess]:
    if area is not None:
        yield from (Guess(total.at(area, total.x - shift), f, area, shift) for shift in map(Fraction, (0, 1, 0.5)))
        yield Guess(area - f / 2, f)
    if area is not None and finely:
        with suppress(ValueError):
            yield Guess(area - f / 2 + tidy(total, derivative(f, total.x.name)) / 12, f)


def _geometric(total: Total, f: Expr) -> Iterator[Guess]:
    """For terms whose ratio is on one side of q, G is f/(q - 1). The ratio at the start or in the limit may do."""
    _, factors = total.signs.normal(f).factors
    growing = tuple(factor for factor in factors if factor[0].op in ("exp", "**", "factorial", "binomial"))
    if not any(atom.op in ("exp", "**", "factorial", "binomial") for atom in total.signs.normal(f).walk()):
        return
    part = Poly({growing: total.signs.normal(ONE).terms[()]}).expr
    ratio = factored(total, total.at(f, total.x + 1) / f)
    logarithms = (atom for atom in total.signs.normal(ratio).walk() if atom.op == "log")
    if any(inner.op == "exp" for atom in logarithms for inner in atom.poly.walk()):
        return  # such a ratio is too hard to reason about
    ratios = [total.at(ratio, total.low), constant(total, total.at(part, total.x + 1) / part), number(Fraction(1, 2))]
    yield from (Guess(f / (q - 1), f, ratio=q) for q in ratios if q is not None and q != ONE)
    yield Guess(f / (ratio - 1), f)


def _telescoped(total: Total, relation: str, guess: Guess) -> Bound:
    x, primitive = total.x, guess.primitive
    start = total.at(primitive, total.low)

    def use(context: Context, rule: Theorem) -> Theorem:
        """The last condition of each rule compares the terms."""
        compare_terms(context, total, guess, conjuncts(rule.formula.args[0])[-1])
        return apply(context, rule)

    def prove(context: Context) -> Theorem:
        # If a comparison of the terms was too hard from one index on, it will be so from a later one.
        hard, key = context.search.cache.setdefault("hard", set()), (total.body, primitive, context.search.patience)
        if key in hard:
            raise Unproved(total.atom)
        began = time.monotonic()
        try:
            return (infinite if total.can_diverge else finite)(context)
        except Unproved:
            hard |= {key} if time.monotonic() - began > 0.9 * context.search.patience else set()
            raise

    def finite(context: Context) -> Theorem:
        rule = context.lemma("textbook.telescope.exact", {"a": total.low, "b": total.high, "g": function(x, primitive)})
        exact = apply(context, rule)
        lifted = Theorem("lift", terms=(total.domain, make(relation, total.atom, exact.formula.args[0])))
        return combine(make(relation, total.atom, value), use(context, lifted), exact)

    def infinite(context: Context) -> Theorem:
        values = {"a": total.low, "f": total.atom.args[1], "g": function(x, -primitive)}
        found = [use(context, context.lemma("textbook.series.above", values))] if relation != ">=" else []
        if relation != "<=":
            context.prove(total.converges)
            # That G tends to 0 follows if it is at most a multiple of k*f(k), since the harmonic series diverges.
            multiple = ONE if primitive == ZERO else 1 - 2 * start / total.at(total.body, total.low)
            found.append(use(context, context.lemma("textbook.series.below", values | {"c": multiple})))
        return combine(make(relation, total.atom, value), *found)

    value = -start if total.can_diverge else total.at(primitive, total.high) - start
    return Bound(relation, value, prove)


def _with_head(total: Total, count: int, tail: Total, bound: Bound) -> Bound:
    if not count:
        return bound
    head = written_out(total.between(total.low, tail.low), count)

    def prove(context: Context) -> Theorem:
        known = bound.prove(context)
        ends = {"a": total.low, "m": tail.low, "f": total.atom.args[1]}
        rule = (
            derived.axiom("head of a series", **ends)
            if total.can_diverge
            else derived.axiom("split sum", **ends, b=total.high)
        )
        return combine(make(bound.relation, total.atom, value), apply(context, rule), head.prove(context), known)

    value = head.value + bound.value
    return Bound(bound.relation, value, prove, count)


def written_out(total: Total, count: int) -> Bound:
    """Term by term, for a sum that has just this many."""
    terms, places = total.atom.args[1], [step(total, index) for index in range(count)]
    value = added([at(terms, place) for place in places])
    return Bound("==", value, partial(_add_up, total, places, value))


def _add_up(total: Total, places: list[Expr], value: Expr, context: Context) -> Theorem:
    terms, (low, high) = total.atom.args[1], total.domain.args
    if not places:
        empty = apply(context, derived.axiom("empty range", a=low, b=high, f=terms))
        return derived.gather(make("==", total.atom, value), empty)
    if (length := shown(context, make("==", high, places[-1] + 1))) is None or high == INFINITY:
        raise Unproved(make("==", total.atom, value))
    rules = []
    for place, after in zip(places, (*places[1:], high), strict=True):
        rules.append(derived.axiom("one term", a=place, b=after, f=terms))
        rules += [derived.axiom("split sum", a=low, m=place, b=after, f=terms)] * (place != low)
    return combine(make("==", total.atom, value), *rules, length, *whole_facts(context, *places, high))
