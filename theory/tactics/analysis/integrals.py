"""Bounds on integrals: by an antiderivative of the integrand, or of something that lies above or below it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from theory import derived
from theory.formula.binding import INFINITY, over
from theory.formula.domain import conditions
from theory.formula.tree import Expr, conjuncts, make, variable
from theory.proof.calculus import derivative
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError
from theory.tactics.algebra import ZERO, added
from theory.tactics.analysis import pieces
from theory.tactics.analysis.envelopes import crossing, envelopes
from theory.tactics.analysis.primitives import antiderivative, as_gamma, symbolic_powers, tidy
from theory.tactics.analysis.showing import apply, combine
from theory.tactics.analysis.totals import Bound, Total, is_infinite, loosened, through
from theory.tactics.context import Context


def integral_bounds(total: Total, relation: str, hints: list[Expr]) -> Iterator[Bound]:
    """Simplest first. `hints` are guesses at an antiderivative of something above or below the integrand."""
    # Euler's integral is cited, not proved, so an inequality is first tried without it.
    exact = next(exact_values(total, thorough=relation == "=="), None)
    if exact is not None:
        yield exact
    if relation == "==":
        return
    for hint in hints:
        with suppress(ValueError):
            yield from _below_or_above(total, relation, tidy(total, derivative(hint, total.x.name)), hint)
    if exact is not None and not exact.value.variables():
        return
    if (middle := crossing(total, total.form)) is not None:
        halves = [total.between(total.low, middle), total.between(middle, total.high)]
        for pair in product(*(islice(integral_bounds(half, relation, []), 4) for half in halves)):
            yield _joined(total, halves, pair)
    # Pieces succeed nearly always if there is no other variable, but they make a longer proof.
    is_numerical = exact is None and not total.atom.variables()
    simpler = [total.of(g) for g in envelopes(total, relation)]
    for index, other in enumerate(simpler):
        yield from _in_pieces(total, relation) if is_numerical and index == 3 else ()
        yield from (through(total, relation, other, bound) for bound in exact_values(other, thorough=False))
    if exact is not None:
        return
    yield from () if is_numerical and len(simpler) > 3 else _in_pieces(total, relation)
    for other in islice((other for other in simpler if _jumps(total) and not _jumps(other)), 1):
        yield from (through(total, relation, other, bound) for bound in _in_pieces(other, relation))
    yield from exact_values(total, thorough=True)
    for other in simpler:
        if (gamma := _by_gamma(other)) is not None:
            yield through(total, relation, other, gamma)


def _jumps(total: Total) -> bool:
    return any(part.op in ("floor", "ceil") and total.varies(part) for part in total.body.walk())


def exact_values(total: Total, thorough: bool) -> Iterator[Bound]:
    """With `thorough`, also by Euler's integral and by SymPy."""
    if (middle := crossing(total, total.form)) is not None:
        halves = [total.between(total.low, middle), total.between(middle, total.high)]
        if all(half.form != total.form for half in halves):
            for pair in zip(*(exact_values(half, thorough) for half in halves), strict=False):
                yield _joined(total, halves, pair)
        return
    primitive = antiderivative(total, total.form)
    found = None if primitive is None else by_antiderivative(total, primitive)
    found = found or (_by_gamma(total) if thorough else None)
    if not found and thorough and (primitive := antiderivative(total, total.form, ask=True)) is not None:
        found = by_antiderivative(total, primitive)
    if found:
        yield found


def by_antiderivative(total: Total, primitive: Expr) -> Bound | None:
    """None if the checker finds no limit at an end."""

    # The rule is made with a letter of known sign for each exponent, and then applied to the exponent.
    letters = {power: variable(f"′s{index}") for index, power in enumerate(symbolic_powers(total, primitive))}
    exponents = {letter.name: power.args[1] for power, letter in letters.items()}
    general = primitive.rewrite({p: make("exp", s * make("log", p.args[0])) for p, s in letters.items()}.get)
    general = general if letters else tidy(total, general)

    def way(end: Expr) -> str:
        needs = conditions(general.substitute(exponents))
        return "value" if not is_infinite(end) and all(total.seems_met(total.at(c, end)) for c in needs) else "limit"

    ways = [way(end) for end in total.domain.args]
    names = total.atom.variables() | primitive.variables()
    given = [fact for fact in total.context.known if fact.plain and fact.variables() & names]
    signs = ((total.sign(exponent), variable(name)) for name, exponent in exponents.items())
    given += [make(">" if sign > 0 else "<", letter, 0) for sign, letter in signs if sign]
    try:
        terms = (total.atom, total.x, general, *given * ("limit" in ways))
        rule = derived.substitute(Theorem("antiderivative", terms=terms, name=" ".join(ways)), exponents)
    except CertificateError:
        return None
    equation = rule.formula.args[1].args[1]
    if not all(total.seems_met(need) for need in conjuncts(rule.formula.args[0]) if _is_robust(need)):
        return None
    return Bound("==", equation.args[1], lambda context: derived.gather(equation, apply(context, rule)))


def _is_robust(condition: Expr) -> bool:
    """Whether floating point can judge it."""
    return condition.plain and not (condition.op in ("==", "!=") and condition.variables())


def _reflected(total: Total) -> Bound | None:
    """Euler's integral over the negative numbers."""
    mirror = Total(
        total.context, over("integral", total.x, make("interval", ZERO, INFINITY), total.at(total.body, -total.x))
    )
    if (bound := _by_gamma(mirror)) is None:
        return None

    def prove(context: Context) -> Theorem:
        known = bound.prove(context)
        same = apply(context, context.lemma("textbook.reflection", {"f": total.atom.args[1]}))
        return combine(make("==", total.atom, bound.value), same, known)

    return Bound("==", bound.value, prove)


def _by_gamma(total: Total) -> Bound | None:
    if total.low == -INFINITY and total.high == ZERO:
        return _reflected(total)
    if total.high != INFINITY or total.low != ZERO or (shape := as_gamma(total)) is None:
        return None
    k, s, c, q = shape
    value = k * (make("gamma", s / q) / (q * c ** (s / q)))

    def prove(context: Context) -> Theorem:
        known = apply(context, context.lemma("textbook.gamma_integral", {"s": s, "c": c, "q": q}))
        euler = derived.parts(known)[-1]
        multiple = k * euler.formula.args[0]
        apply(context, derived.parts(Theorem("dominate", terms=(total.converges, multiple)))[1])
        same = apply(context, Theorem("lift", terms=(total.domain, make("==", total.atom, multiple))))
        return derived.rewritten(make("==", total.atom, value), same, euler)

    return Bound("==", value, prove)


def _below_or_above(total: Total, relation: str, g: Expr, primitive: Expr | None) -> Iterator[Bound]:
    if primitive is not None and total.seems(total.body, relation, g):
        other = total.of(g)
        if (exact := by_antiderivative(other, total.at(primitive, other.x))) is not None:
            yield through(total, relation, other, exact)


def _joined(total: Total, parts: Sequence[Total], bounds: Sequence[Bound]) -> Bound:
    """From bounds on the integrals over consecutive parts of the interval."""
    relation = next((bound.relation for bound in bounds if bound.relation != "=="), "==")
    value = added([bound.value for bound in bounds])

    def cuts(context: Context, rule: str, order: int) -> list[Theorem]:
        found = []
        for part in parts[1:][::order]:
            ends = ["-inf" if is_infinite(total.low) else "a", "inf" if is_infinite(part.high) else "b"]
            values = {name: end for name, end in zip(ends, (total.low, part.high), strict=True) if not is_infinite(end)}
            name = f"{rule} integral {' '.join(ends)}"
            found.append(apply(context, derived.axiom(name, **values, m=part.low, f=total.atom.args[1])))
        return found

    def prove(context: Context) -> Theorem:
        # An upper bound shows that its own part converges. A lower bound needs that of the whole.
        if relation == ">=":
            context.prove(total.converges)
        split = cuts(context, "split", -1) if context.lookup(total.converges) else []
        known = [bound.prove(context) for bound in bounds]
        return combine(make(relation, total.atom, value), *(split or cuts(context, "join", 1)), *known)

    return Bound(relation, value, prove) if len(parts) > 1 else bounds[0]


def _in_pieces(total: Total, relation: str) -> Iterator[Bound]:
    for cover in () if _jumps(total) else pieces.covers(total, relation):
        parts = [total.between(piece.low, piece.high) for piece in cover]
        bounds = []
        for part, piece in zip(parts, cover, strict=True):
            other = part.of(total.at(piece.term, part.x))
            if (exact := by_antiderivative(other, total.at(piece.primitive, other.x))) is not None:
                bounds.append(through(part, relation, other, loosened(other, exact, relation, piece.area)))
        if len(bounds) == len(parts):
            yield _joined(total, parts, bounds)
