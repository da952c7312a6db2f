"""Guesses at antiderivatives and antidifferences.

Most terms that statisticians meet are c*u**n*exp(b*u + a*u**2) times the slope of some u, which the logarithmic
derivative shows at once. SymPy, which is slower, is asked about the rest.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from math import comb

from theory.formula.binding import INFINITY
from theory.formula.domain import rational_value
from theory.formula.tree import Expr, make, number
from theory.proof import normal
from theory.proof.calculus import derivative
from theory.proof.limits import limit
from theory.proof.poly import Poly
from theory.tactics.algebra import ONE, ZERO, added
from theory.tactics.analysis import symbolic
from theory.tactics.analysis.totals import Total

MAX_DEGREE = 12
PI = make("pi")


def tidy(total: Total, term: Expr) -> Expr:
    return total.signs.normal(term).expr


def factored(total: Total, term: Expr) -> Expr:
    coefficient, factors = total.signs.normal(term).factors
    return Poly({factors: coefficient} if coefficient else {}).expr


def constant(total: Total, term: Expr) -> Expr | None:
    """The term without x, if x cancels."""
    return None if total.varies(found := factored(total, term)) else found


def slope(total: Total, term: Expr) -> Expr:
    return factored(total, derivative(term, total.x.name))


def summands(total: Total, term: Expr) -> list[Expr]:
    return [Poly({monomial: c}).expr for monomial, c in total.signs.normal(term).ordered]


def symbolic_powers(total: Total, term: Expr) -> list[Expr]:
    """Powers such as x**(1 - p). The normal form takes them apart, and then hides whether they tend to 0."""
    powers = (part for part in term.walk() if part.op == "**" and total.varies(part.args[0]))
    return [power for power in powers if power.args[1].variables() and not total.varies(power.args[1])]


def antiderivative(total: Total, term: Expr, ask: bool = False) -> Expr | None:
    """With `ask`, SymPy is asked too."""

    def own() -> Expr | None:
        with suppress(ValueError):
            found = _termwise(total, term)
            return found if found is None or symbolic_powers(total, found) else tidy(total, found)
        return None

    found = total.context.search.cache.get(key := ("antiderivative", term, total.x, total.sign(total.x)), key)
    if found is key:
        found = total.context.search.cache[key] = own()
    if found is None and ask and (found := symbolic.antiderivative(total, term)) is not None:
        return tidy(total, found)
    return found


def _termwise(total: Total, term: Expr, may_shift: bool = True) -> Expr | None:
    if (whole := _by_substitution(total, term)) is not None or (whole := _by_angle(total, term)) is not None:
        return whole
    parts = summands(total, term)
    found = list(takewhile(lambda each: each is not None, (_by_parts(total, part) for part in parts)))
    if len(found) == len(parts):
        return added([each for each in found if each is not None])
    # A polynomial beside a power of a line is multiplied out in that line.
    for u in (part.args[0] for part in term.walk() if may_shift and part.op in ("**", "sqrt", "log")):
        if u != total.x and (speed := constant(total, derivative(u, total.x.name))) not in (None, ZERO):
            shifted = total.at(term, (total.x - total.at(u, ZERO)) / speed)
            if (whole := _termwise(total, shifted, may_shift=False)) is not None:
                return total.at(whole, u) / speed
    return None


def _by_parts(total: Total, term: Expr) -> Expr | None:
    """Where a factor such as erfc has a simpler derivative, and no substitution is found."""
    if (whole := _by_substitution(total, term)) is not None:
        return whole
    for factor in (part for part in term.walk() if part.op in ("erfc", "atan") and total.varies(part)):
        rest = factored(total, term / factor)
        if all(part.op != factor.op for part in rest.walk()) and (area := _by_substitution(total, rest)) is not None:
            left = _termwise(total, tidy(total, area * derivative(factor, total.x.name)), may_shift=False)
            return None if left is None else area * factor - left
    return None


def _by_angle(total: Total, term: Expr) -> Expr | None:
    """For the reciprocal of a quadratic without roots, or of the square root of a concave one."""
    for power in (1, 2):
        quadratic = tidy(total, 1 / term**power)
        rate = tidy(total, derivative(quadratic, total.x.name))
        if (a := constant(total, derivative(rate, total.x.name) / 2)) is None or a == ZERO:
            continue
        gap = tidy(total, rate**2 - 4 * a * quadratic)
        if power == 1 and total.sign(gap) < 0 and gap != ZERO:
            return 2 * make("atan", rate / make("sqrt", -gap)) / make("sqrt", -gap)
        if power == 2 and total.sign(a) < 0:
            return total.sign(term) * make("asin", -rate / make("sqrt", gap)) / make("sqrt", -a)
    return None


def _inner_terms(total: Total, term: Expr) -> Iterator[Expr]:
    yield total.x
    parts = [part for part in term.walk() if total.varies(part)]
    yield from (part for part in parts if part.op in ("+", "-", "log", "sqrt"))
    for part in parts:
        if part.op == "**" and total.varies(part.args[0]) and rational_value(part.args[1]) != 2:
            yield from (part, make("sqrt", part.args[0]))
        elif part.op == "exp":
            yield from (part.args[0], make("sqrt", -part.args[0]))


def _shape(total: Total, term: Expr, u: Expr) -> tuple[Expr, Expr, Expr, Expr] | None:
    """(c, n, b, a) such that the term is c*u**n*exp(b*u + a*u**2)."""
    speed = slope(total, u)
    growth = tidy(total, factored(total, u * derivative(term, total.x.name) / (term * speed)))
    first = tidy(total, slope(total, growth) / speed)
    if (a := constant(total, slope(total, first) / (4 * speed))) is None:
        return None
    b = constant(total, first - 4 * a * u)
    n = None if b is None else constant(total, growth - b * u - 2 * a * u**2)
    c = None if b is None or n is None else constant(total, term / (u**n * make("exp", b * u + a * u**2)))
    return None if c is None or n is None or b is None else (c, n, b, a)


def _by_substitution(total: Total, term: Expr) -> Expr | None:
    if not total.varies(term):
        return term * total.x
    for u in dict.fromkeys(_inner_terms(total, term)):
        total.context.search.check_time()
        speed = slope(total, u)
        if speed == ZERO or (shape := _shape(total, factored(total, term / speed), u)) is None:
            continue
        c, n, b, a = shape
        if a == b == ZERO:
            size = u if total.sign(u) >= 0 else -u
            return c * make("log", size) if rational_value(n) == -1 else c * u ** (n + 1) / (n + 1)
        if (degree := _degree(n)) is not None and (a == ZERO or total.sign(a) < 0):
            return c * _moment(u, degree, b, a)
    return None


def _degree(power: Expr) -> int | None:
    value = rational_value(power)
    return int(value) if value is not None and value.denominator == 1 and 0 <= value <= MAX_DEGREE else None


def _moment(u: Expr, degree: int, b: Expr, a: Expr) -> Expr:
    """An antiderivative of u**degree*exp(b*u + a*u**2), by parts."""
    weight = make("exp", b * u + a * u**2)
    if a == ZERO:
        found = [ZERO, weight / b]
    else:
        tail = make("erfc", make("sqrt", -a) * (u + b / (2 * a)))
        found = [ZERO, -make("sqrt", PI / -a) * make("exp", -(b**2) / (4 * a)) * tail / 2]
    for n in range(1, degree + 1):
        if a == ZERO:
            found.append((u**n * weight - n * found[-1]) / b)
        else:
            found.append((u ** (n - 1) * weight - (n - 1) * found[-2] - b * found[-1]) / (2 * a))
    return found[-1]


def as_gamma(total: Total) -> tuple[Expr, Expr, Expr, Expr] | None:
    """(k, s, c, q) such that the term is k*x**(s - 1)*exp(-c*x**q)."""
    x, term = total.x, total.form
    with suppress(ValueError):
        growth = tidy(total, x * derivative(term, x.name) / term)
        bend = factored(total, x * derivative(growth, x.name))
        if bend == ZERO or (q := constant(total, x * derivative(bend, x.name) / bend)) is None or q == ZERO:
            return None
        c, s = constant(total, -bend / (q**2 * x**q)), constant(total, 1 + growth - bend / q)
        if c is not None and s is not None:
            k = constant(total, term / (x ** (s - 1) * make("exp", -c * x**q)))
            return None if k is None else (k, s, c, q)
    return None


def antidifference(total: Total, term: Expr, ask: bool = False) -> Expr | None:
    """G with G(x + 1) - G(x) equal to the term."""
    with suppress(ValueError):
        parts = summands(total, term)
        found = [each for part in parts if (each := _of_summand(total, part)) is not None]
        if len(found) == len(parts):
            return tidy(total, added(found))
        for guess in (*(-part for part in parts), *([-added([p for p in parts if total.sign(p) > 0])])):
            if len(parts) > 1 and total.seems(total.at(guess, total.x + 1) - guess, "==", term, guess):
                return guess
        if ask and (fractions := symbolic.partial_fractions(total, term)) is not None:
            found = [each for part in fractions if (each := _of_summand(total, part)) is not None]
            if len(found) == len(fractions):
                return tidy(total, added(found))
    return symbolic.antidifference(total, term) if ask else None


def _of_summand(total: Total, term: Expr) -> Expr | None:
    x = total.x
    if not total.varies(term):
        return term * x
    shape = _shape(total, term, x)
    if shape and shape[3] == ZERO and (degree := _degree(shape[1])) is not None:
        return shape[0] * _weighted_powers(x, degree, tidy(total, make("exp", shape[2])))
    for u in dict.fromkeys(part for part in term.walk() if part == x or part.op in ("+", "-")):
        if (speed := constant(total, derivative(u, x.name))) is None or speed == ZERO:
            continue
        # With y of unit slope and positive, the functions below are defined; a falling y is summed backwards.
        way = total.sign(speed) * (total.sign(u) or 1)
        y = way * u / speed
        place = y if way > 0 else y + 1
        if (c := constant(total, term / make("log", u))) is not None:
            return c * (way * make("loggamma", place) + x * make("log", way * speed))
        for power, special in ((1, make("digamma", place)), (2, -make("trigamma", place))):
            if way and (c := constant(total, term * y**power)) is not None:
                return c * way * special
    return None


def _weighted_powers(x: Expr, degree: int, ratio: Expr) -> Expr:
    """An antidifference of x**degree*ratio**x: a polynomial, found from its top coefficient down, times ratio**x."""
    top = degree + (ratio == ONE)
    coefficients: dict[int, Expr] = {}
    for power in range(degree, -1, -1):
        rest = number(int(power == degree)) - ratio * added([comb(n, power) * c for n, c in coefficients.items()])
        coefficients[power + top - degree] = rest / (Fraction(power + 1) if ratio == ONE else ratio - 1)
    return added([c * x**n for n, c in coefficients.items()]) * ratio**x


def vanishing(total: Total, primitive: Expr) -> Expr:
    """Less its limit at infinity, where the range is infinite and that limit can be found."""
    if total.high != INFINITY:
        return primitive
    facts = (*(fact for fact in total.context.known if fact.plain), make(">", total.x, 0))
    with suppress(ValueError):
        far, provisos = limit(total.at(primitive, 1 / total.x), total.x.name, normal.context(facts, frozenset()))
        return primitive - far if far != ZERO and all(map(total.seems_met, provisos)) else primitive
    return primitive
