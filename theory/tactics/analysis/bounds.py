"""All the bounds on a sum, a product or an integral of an explicit term, and that it converges."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice

from theory import derived
from theory.formula.binding import INFINITY
from theory.formula.domain import rational_value
from theory.formula.tree import Expr, make
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ZERO
from theory.tactics.analysis.binomials import binomial_bounds
from theory.tactics.analysis.integrals import exact_values, integral_bounds
from theory.tactics.analysis.primitives import factored, tidy
from theory.tactics.analysis.series import sum_bounds
from theory.tactics.analysis.showing import apply, at_value, show
from theory.tactics.analysis.totals import Bound, Total, through
from theory.tactics.context import Context, Unproved

POSITIVE = make("interval", ZERO, INFINITY)
MAX_ATTEMPTS = 12


def bounds(total: Total, relation: str, hints: list[Expr]) -> Iterator[Bound]:
    """Each is in that relation to the total or equal to it. A product is bounded by a term that holds a sum."""
    if total.atom.op == "product":
        yield from _of_product(total, relation)
        return
    yield from binomial_bounds(total, relation) if total.is_sum else ()
    found = (sum_bounds if total.is_sum else integral_bounds)(total, relation, hints)
    yield from islice(found, 1)
    yield from _by_jensen(total) if relation == "<=" else ()
    yield from found


def _of_product(total: Total, relation: str) -> Iterator[Bound]:
    values = {"a": total.low, "b": total.high, "f": total.atom.args[1]}
    for name in ["log", *["below_exp"] * (relation == "<=")]:
        rule = total.context.lemma(f"textbook.product.{name}", values)
        claim = conclusion if (conclusion := rule.formula.args[1]).op != "and" else conclusion.args[-1]
        with suppress(Unproved):
            known = derived.gather(claim, apply(total.context, rule))
            yield Bound(claim.op, claim.args[1], lambda _, known=known: known)  # type: ignore[misc]


def _exact(total: Total) -> Bound | None:
    found = sum_bounds(total, "==", []) if total.is_sum else exact_values(total, thorough=False)
    return next((bound for bound in islice(found, 1) if not bound.terms), None)


def _by_jensen(total: Total) -> Iterator[Bound]:
    """A concave factor lies below its tangent, and the best tangent is at the mean of its argument."""
    for part in total.form.walk():
        power = Fraction(1, 2) if part.op == "sqrt" else rational_value(part.args[1]) if part.op == "**" else None
        if power is None or not 0 < power < 1 or not total.varies(part):
            continue
        inside, weight = part.args[0], factored(total, total.form / part)
        if total.sign(weight) < 1 or (mass := _exact(total.of(weight))) is None:
            continue
        if (moment := _exact(total.of(weight * inside))) is not None:
            yield _tangent_bound(total, weight, inside, power, tidy(total, mass.value), tidy(total, moment.value))


def _tangent_bound(total: Total, weight: Expr, inside: Expr, power: Fraction, mass: Expr, moment: Expr) -> Bound:
    def area(s: Expr) -> Expr:
        return (1 - power) * s**power * mass + power * s ** (power - 1) * moment

    def for_any(context: Context, s: Expr) -> Theorem:
        own = Total(context, total.atom)
        line = total.at(weight * ((1 - power) * s**power + power * s ** (power - 1) * inside), own.x)
        if (exact := _exact(own.of(line))) is None:
            raise Unproved(total.atom)
        known = through(own, "<=", own.of(line), exact).prove(context)
        tidied = derived.rewritten(
            make("<=", total.atom, area(s)), known, show(context, make("==", exact.value, area(s)))
        )
        return derived.join(*[context.prove(total.converges)] * total.can_diverge, tidied)

    def prove(context: Context) -> Theorem:
        known = derived.parts(at_value(context, POSITIVE, mean, for_any, total.atom, total.x))[-1]
        return derived.rewritten(make("<=", total.atom, value), known, show(context, make("==", area(mean), value)))

    mean = tidy(total, moment / mass)
    value = mass * mean**power
    return Bound("<=", value, prove)


def converges(total: Total) -> Theorem:
    """A term that is never negative converges if its total has an upper bound. Any other does if its size does."""
    context, sign = total.context, total.sign(total.body)
    candidates = (
        bounds(total, "<=", []) if sign > 0 else iter(()) if total.is_sum else exact_values(total, thorough=False)
    )
    if total.is_sum and sign == 0:
        candidates = chain(candidates, sum_bounds(total, "<=", []))  # its sign may settle after a few terms
    for bound in islice(candidates, MAX_ATTEMPTS):
        with suppress(Unproved):
            bound.prove(context)
            if found := context.lookup(total.converges):
                return found
    if sign > 0:
        raise Unproved(total.converges)
    size = total.of(-total.body if sign else make("abs", total.body))
    converges(size)
    return apply(context, derived.parts(Theorem("dominate", terms=(total.converges, size.atom)))[0])
