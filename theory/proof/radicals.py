"""An algebraic formula as a condition on the signs of polynomials, which `cones` can then show.

Fix a point where the formula is defined. Each term is written as a quotient of polynomials in non-negative unknowns
and roots; it has the term's value at the point, and its denominator is not zero there. Then the roots are removed,
last first: the sign of a + b*r follows from those of a, b and a**2 - b**2*r**2.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

from flint import fmpq_mpoly, fmpq_mpoly_ctx, fmpz, fmpz_mpoly, fmpz_mpoly_ctx

from theory.formula.domain import rational_value
from theory.formula.tree import Expr, make, negate
from theory.proof.cones import (
    Condition,
    Cone,
    Form,
    Meter,
    Support,
    all_of,
    any_of,
    require_everywhere,
    sign_condition,
)
from theory.proof.problem import CertificateError
from theory.proof.sequent import Sequent, without_not

MAX_UNKNOWNS, MAX_ROOTS, MAX_POWER = 8, 8, 64
Quotient = tuple[fmpz_mpoly, fmpz_mpoly]


class NotAlgebraic(CertificateError):
    pass


def show_by_differences(sequent: Sequent, given: Sequence[Expr], weighted: bool, budget: int) -> None:
    """Raise unless the goal holds wherever the facts and the `given` formulas do.

    Of these, an equation says what to write for a term, and `u > 0`, `u >= 0` and `u <= 1` give an unknown's range.
    """
    meanings = {formula.args[0]: formula.args[1] for formula in given if formula.op == "=="}
    replaced = sequent.goal.rewrite(meanings.get)
    unknowns = sorted({node for node in replaced.walk() if node.op == "var"}, key=str)
    if len(unknowns) > MAX_UNKNOWNS:
        raise CertificateError(f"there are more than {MAX_UNKNOWNS} unknowns")
    positive = {index for index, unknown in enumerate(unknowns) if make(">", unknown, 0) in given}
    meter, cones = Meter(budget), []
    ring = fmpz_mpoly_ctx.get(("x", MAX_ROOTS + len(unknowns)), "lex")
    ranges = [_range(unknown, t, given) for unknown, t in zip(unknowns, ring.gens()[MAX_ROOTS:], strict=True)]
    for values in product(*ranges):
        field = _Field(ring, dict(zip(unknowns, values, strict=True)), positive, meter)
        ways = [field.condition(without_not(replaced))]
        for fact in sequent.facts if ways[0] is not True else ():
            with suppress(NotAlgebraic):
                ways.append(field.condition(without_not(negate(fact)).rewrite(meanings.get)))
        cones.append(Cone(any_of(ways), field.support))
    require_everywhere(cones, weighted, meter)


def _range(unknown: Expr, t: fmpz_mpoly, given: Sequence[Expr]) -> list[Quotient]:
    """Functions of t >= 0 that together take all the unknown's values. If it is positive, t > 0 is enough."""
    one = t**0
    if make(">", unknown, 0) not in given and make(">=", unknown, 0) not in given:
        return [(t, one), (-t, one)]
    return [(t, one + t), (one, one)] if make("<=", unknown, 1) in given else [(t, one)]


class _Field:
    def __init__(self, ring: fmpz_mpoly_ctx, values: Mapping[Expr, Quotient], positive: set[int], meter: Meter) -> None:
        self.ring, self.meter, self.one = ring, meter, ring.constant(1)
        self.values = dict(values)
        # One more unknown, which is positive, makes every polynomial homogeneous.
        self.projective = fmpz_mpoly_ctx.get(("t", len(values) + 1), "lex")
        self.support: Support = frozenset(frozenset([index]) for index in (*positive, len(values)))
        # Each root, its degree and its radicand. A later root comes earlier in the ring, so that `%` removes its power.
        self.roots: list[tuple[int, int, fmpz_mpoly]] = []
        self._conditions: dict[tuple[Form, bool], Condition] = {}
        self._factors: dict[Form, tuple[fmpz, list[tuple[fmpz_mpoly, int]]]] = {}

    def condition(self, formula: Expr) -> Condition:
        """It implies the formula."""
        if formula.op in ("and", "or"):
            return (all_of if formula.op == "and" else any_of)(map(self.condition, formula.args))
        if formula.op in ("==", "!="):
            sides = ("<=", ">=") if formula.op == "==" else ("<", ">")
            return self.condition(make("and" if formula.op == "==" else "or", *(make(s, *formula.args) for s in sides)))
        large, small = formula.args if formula.op[0] == ">" else formula.args[::-1]
        top, bottom = self.value(large - small)
        strict = formula.op in ("<", ">")
        return any_of(all_of(self._each((side * bottom, False), (side * top, strict))) for side in (1, -1))

    def value(self, term: Expr) -> Quotient:
        if term not in self.values:
            top, bottom = self._value(term)
            self.meter.charge(20 + 2 * (len(top) + len(bottom)))
            if bottom.is_zero():
                raise NotAlgebraic(f"{term} is nowhere defined")
            common = top.gcd(bottom) * (1 if bottom.leading_coefficient() > 0 else -1)
            self.values[term] = top / common, bottom / common
        return self.values[term]

    def _value(self, term: Expr) -> Quotient:
        match term.op, term.args:
            case "num", _:
                return self.one * term.value.numerator, self.one * term.value.denominator
            case "neg", (x,):
                return -self.value(x)[0], self.value(x)[1]
            case "sqrt", (x,):
                return self._power(self.value(x), Fraction(1, 2))
            case "**", (x, y) if (power := rational_value(y)) is not None:
                return self._power(self.value(x), power)
            case "abs", (x,):
                return self._magnitude(self.value(x)[0]), self._magnitude(self.value(x)[1])
            case "max" | "min", (x, y):
                return self.value(make("+" if term.op == "max" else "-", x + y, make("abs", x - y)) / 2)
            case "*" | "/", (x, y):
                (a, b), (c, d) = self.value(x), self.value(y)[:: 1 if term.op == "*" else -1]
                return self._times(a, c), self._times(b, d)
            case "+" | "-", (x, y):
                (a, b), (c, d) = self.value(x), self.value(y)
                return self._times(a, d) + self._times(c if term.op == "+" else -c, b), self._times(b, d)
        raise NotAlgebraic(f"{term} is not an algebraic function of the unknowns")

    def _times(self, *factors: fmpz_mpoly) -> fmpz_mpoly:
        result = self.one
        for factor in factors:
            self.meter.charge(len(result) * len(factor) // 20)
            result *= factor
            for index, degree, radicand in reversed(self.roots):
                if result.degrees()[index] >= degree:
                    self.meter.charge(len(result) * len(radicand) // 10)
                    result %= self.ring.gen(index) ** degree - radicand
        return result

    def _power(self, base: Quotient, power: Fraction) -> Quotient:
        if max(abs(power.numerator), power.denominator) > MAX_POWER:
            raise NotAlgebraic(f"the power {power} is too large")
        top, bottom = base
        if (degree := power.denominator) > 1:
            # The base is non-negative, so its numerator has the sign of its denominator.
            if _is_plain(bottom) and _is_plain((parts := self._split(bottom, degree))[1]):
                top, bottom = self._root(self._times(top, *[parts[1]] * (degree - 1)), degree), self._times(*parts)
            else:
                size = self._magnitude(bottom)
                top, bottom = self._root(self._times(top, bottom, *[size] * (degree - 2)), degree), size
        top, bottom = (top, bottom) if power >= 0 else (bottom, top)
        return self._times(*[top] * abs(power.numerator)), self._times(*[bottom] * abs(power.numerator))

    def _magnitude(self, poly: fmpz_mpoly) -> fmpz_mpoly:
        return poly if _is_plain(poly) else -poly if _is_plain(-poly) else self._root(self._times(poly, poly), 2)

    def _split(self, poly: fmpz_mpoly, degree: int) -> tuple[fmpz_mpoly, fmpz_mpoly]:
        """poly = outside**degree * inside, with no negative coefficient outside."""
        content, factors = self._factored(poly)
        factors = [*factors, *((self.one * prime, power) for prime, power in abs(content).factor_smooth(12))]
        outside = prod((f ** int(power // degree) for f, power in factors if _is_plain(f)), start=self.one)
        return outside, poly / outside**degree

    def _root(self, poly: fmpz_mpoly, degree: int) -> fmpz_mpoly:
        """Of a polynomial that is non-negative at the point."""
        if poly.is_zero():
            return poly
        outside, inside = self._split(poly, degree)
        # Where the outside vanishes, nothing is known of the sign of the inside.
        if not _is_plain(inside) and (self._last_root(outside) or self._sign(outside, True) is not True):
            outside, inside = self.one, poly
        if inside.is_one():
            return outside
        if (known := next((root for root in self.roots if root[1:] == (degree, inside)), None)) is None:
            if len(self.roots) == MAX_ROOTS:
                raise NotAlgebraic(f"there are more than {MAX_ROOTS} roots")
            known = MAX_ROOTS - 1 - len(self.roots), degree, inside
            self.roots.append(known)
        return self._times(outside, self.ring.gen(known[0]))

    def _last_root(self, poly: fmpz_mpoly) -> tuple[int, int, fmpz_mpoly] | None:
        degrees = poly.degrees()
        return next((root for root in reversed(self.roots) if degrees[root[0]] > 0), None)

    def _each(self, *demands: tuple[fmpz_mpoly, bool]) -> Iterator[Condition]:
        return (self._sign(poly, strict) for poly, strict in demands)

    def _sign(self, poly: fmpz_mpoly, strict: bool) -> Condition:
        """A condition without roots under which poly > 0 or, unless strict, poly == 0."""
        form = Form(poly)
        if 1 not in form.signs or (-1 not in form.signs and not strict):
            return not strict and -1 not in form.signs
        if (form, strict) not in self._conditions:
            content, factors = self._factored(poly)
            odd = [factor for factor, power in factors if power % 2 and not _is_plain(factor)]
            rest = [factor for factor, power in factors if not any(factor is other for other in odd)]
            core = prod(odd, start=self.one if content > 0 else -self.one)
            not_zero = [any_of(self._core_sign(side * f, True) for side in (1, -1)) for f in rest if strict]
            self._conditions[form, strict] = all_of([self._core_sign(core, strict), *not_zero])
        return self._conditions[form, strict]

    def _factored(self, poly: fmpz_mpoly) -> tuple[fmpz, list[tuple[fmpz_mpoly, int]]]:
        side = 1 if poly.leading_coefficient() > 0 else -1
        if (form := Form(side * poly)) not in self._factors:
            self.meter.charge(200 + len(poly) * int(poly.total_degree()))
            # python-flint 0.9 overflows when it sorts the factors of an integer polynomial, but not of a rational one.
            scale, parts = fmpq_mpoly(form.poly, fmpq_mpoly_ctx.get(self.ring.names(), "lex")).factor()
            whole = [(self.ring.from_dict({row: c.p for row, c in f.terms()}), power) for f, power in parts]
            if prod((f**power for f, power in whole), start=self.one * scale.p) != form.poly:
                raise CertificateError("FLINT's factors are not those of an integer polynomial")
            self._factors[form] = scale.p, whole
        content, factors = self._factors[form]
        return side * content, factors

    def _core_sign(self, poly: fmpz_mpoly, strict: bool) -> Condition:
        if (root := self._last_root(poly)) is None:
            side = 1 if poly.leading_coefficient() > 0 else -1
            return sign_condition(self._homogeneous(side * poly), side, strict, self.support)
        index, degree, radicand = root
        power = int(poly.degrees()[index])
        b, a = divmod(poly, self.ring.gen(index) ** power)
        if a.degrees()[index] > 0:
            return False
        of_a, of_b = self._sign(a, strict), self._sign(b, False)
        if (both := all_of([of_a, of_b])) is True:
            return True
        first, second = self._times(*[a] * degree), self._times(*[b] * degree, *[radicand] * power)
        if degree % 2:
            return self._sign(first + second, strict)
        a_wins = of_a is not False and all_of([of_a, self._sign(first - second, strict)])
        b_wins = of_b is not False and all_of([of_b, self._sign(second - first, strict)])
        return any_of([both, a_wins, b_wins])

    def _homogeneous(self, poly: fmpz_mpoly) -> Form:
        self.meter.charge(5 * len(poly))
        degree = poly.total_degree()
        return Form(self.projective.from_dict({(*row[MAX_ROOTS:], degree - sum(row)): c for row, c in poly.terms()}))


def _is_plain(poly: fmpz_mpoly) -> bool:
    """Whether it has no negative coefficient, which makes it non-negative."""
    return bool(min(poly.coeffs(), default=0) >= 0)
