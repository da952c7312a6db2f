"""Enclosures of a term over a box, or over a whole tail x >= T.

On a tail a term is enclosed as `I * x**p * exp(a*x + b*x**2)` for an interval I. That is enough to bound its integral
there. On a box the scale (b, a, p) is flat, and this is plain interval arithmetic.
"""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce
from math import ceil
from typing import NamedTuple

from flint import arb

from theory.formula.domain import is_integer, own_conditions, rational_value
from theory.formula.tree import RELATIONS, Expr, make, variable
from theory.formula.unfolding import meaning
from theory.proof.interval import HALF_LINE, Interval, applied, between, point
from theory.proof.poly import to_fmpq
from theory.proof.problem import CertificateError
from theory.proof.signs import RELATION_SIGNS

Scale = tuple[Fraction | int, ...]
FLAT: Scale = (0, 0, 0)
ZERO, ONE, UNIT = point(0), point(1), Interval(arb(0), arb(1))
_MINUS_ONE = point(-1)


class Unclear(CertificateError):
    """The evaluation cannot tell. It is never taken for either answer."""


class Growth(NamedTuple):
    factor: Interval
    scale: Scale = FLAT


class Region:
    """Where each variable is within its Growth. `start` is T >= 1, and `whole` names a variable that is an integer.

    It raises Unclear unless a term is defined throughout.
    """

    def __init__(self, variables: Mapping[str, Growth], start: int = 1, whole: str = "") -> None:
        self.variables, self.start = variables, start
        self._is_whole = is_integer(variable(whole))
        self._terms: dict[Expr, Growth] = {}

    def interval(self, term: Expr) -> Interval:
        return self.flattened(self.growth(term))

    def truth(self, formula: Expr) -> bool | None:
        """True or False if it is so throughout."""
        op = formula.op
        if formula == self._is_whole:
            return True
        if op in RELATIONS:
            left, right = formula.args
            signs = self.growth(make("-", left, right)).factor.signs()
            signs = frozenset({0}) if left == right else signs
            return True if signs <= RELATION_SIGNS[op] else False if signs.isdisjoint(RELATION_SIGNS[op]) else None
        if op == "implies":
            condition = self.truth(formula.args[0])
            return True if condition is False or (holds := self.truth(formula.args[1])) else condition and holds
        if op not in ("not", "and", "or"):
            raise Unclear(f"{formula} cannot be enclosed")
        parts = [self.truth(part) for part in formula.args]
        if op == "not":
            return None if parts[0] is None else not parts[0]
        decisive = op == "or"
        return decisive if decisive in parts else None if None in parts else not decisive

    def growth(self, term: Expr) -> Growth:
        if term not in self._terms:
            for condition in _conditions(term):
                if not self.truth(condition):
                    raise Unclear(f"it is not clear that {condition}")
            self._terms[term] = self._growth(term)
        return self._terms[term]

    def _growth(self, term: Expr) -> Growth:
        op, args = term.op, term.args
        if op == "num":
            return Growth(point(to_fmpq(term.value)))
        if op == "var" and term.name in self.variables:
            return self.variables[term.name]
        if op == "if":
            taken = self.truth(args[1])
            return self._join("either", *args[::2]) if taken is None else self.growth(args[0 if taken else 2])
        if op in ("+", "max", "min"):
            return self._join(op, *args)
        if op == "-":
            return self._join("+", args[0], -args[1])
        if op in ("*", "/"):
            return product(self.growth(args[0]), (self.growth if op == "*" else self._reciprocal)(args[1]))
        if op in ("neg", "abs"):
            factor, scale = self.growth(args[0])
            return Growth(factor.times(_MINUS_ONE) if op == "neg" else factor.magnitude(), scale)
        if op == "sqrt":
            return self._power(args[0], Fraction(1, 2))
        if op == "**":
            exponent = rational_value(args[1])
            return self.growth(_as_exp(term)) if exponent is None else self._power(args[0], exponent)
        if op in ("exp", "e"):
            power = self.growth(args[0]) if args else Growth(ONE)
            if power.scale[:2] > (0, 0) and power.factor.high <= 0:
                with suppress(Unclear):  # exp(-y) <= 1/y
                    return product(Growth(Interval(arb(-1), arb(0))), self._reciprocal(args[0]))
            return self._exp(power)
        if op == "log":
            return self._log(self.growth(args[0]))
        if op == "ceil":
            return self.growth(-make("floor", -args[0]))
        if op == "var" or not term.plain:
            raise Unclear(f"{term} cannot be enclosed")
        meant = meaning(term)
        return Growth(applied(op, *map(self.interval, args))) if meant is None else self.growth(meant)

    def _reciprocal(self, term: Expr) -> Growth:
        """Factor by factor, since the enclosure of an exponential on a tail reaches down to 0."""
        (factor, scale), op, args = self.growth(term), term.op, term.args
        if op == "factorial" and self.growth(args[0]) == (ONE, (0, 0, 1)):  # c**k/k! <= exp(c), with c = exp(m)
            m = self.start.bit_length() // 2
            return Growth(UNIT.times(point(arb(m).exp().exp())), (0, -m, 0))
        if 0 not in factor.signs():
            return Growth(factor.reciprocal(), _minus(FLAT, scale))
        if op in ("*", "/"):
            return product(self._reciprocal(args[0]), (self._reciprocal if op == "*" else self.growth)(args[1]))
        if op == "neg":
            return product(Growth(_MINUS_ONE), self._reciprocal(args[0]))
        if op == "exp" or (op == "**" and rational_value(args[1]) is None):
            return self.growth(make("exp", -(term if op == "exp" else _as_exp(term)).args[0]))
        raise Unclear(f"it is not clear that {term} is not 0")

    def _power(self, base: Expr, exponent: Fraction | int) -> Growth:
        factor, scale = self.growth(base)
        if exponent == 0:
            return Growth(ONE)
        exponent = int(exponent) if exponent.denominator == 1 else exponent
        return Growth(factor.power(exponent), tuple(part * exponent for part in scale))

    def _join(self, op: str, left: Expr, right: Expr) -> Growth:
        return self.joined(op, self.growth(left), self.growth(right))

    def joined(self, op: str, *pair: Growth) -> Growth:
        scale = max((part.scale for part in pair if part.factor != ZERO), default=FLAT)
        small, large = sorted(pair, key=lambda part: part.scale)
        if (op == "min" and large.factor.low >= 0) or (op == "max" and large.factor.high <= 0):
            scale = small.scale
        x, y = (self.flattened(Growth(part.factor, _minus(part.scale, scale))) for part in pair)
        if op == "either":
            return Growth(Interval(min(x.low, y.low), max(x.high, y.high)), scale)
        return Growth(x.plus(y) if op == "+" else applied(op, x, y), scale)

    def _exp(self, power: Growth) -> Growth:
        factor, (b, a, p) = power
        if b == a == 0 and p > 0 and factor.high.is_finite():
            top = Fraction(*map(int, ((exact := factor.high.fmpq()).p, exact.q)))
            kept = ONE if factor.low == factor.high and p in (1, 2) else UNIT
            if top < 0 and p < 1:  # exp(-y) <= (m/y)**m
                m = ceil(8 / p)
                return Growth(UNIT.times(point(to_fmpq(m / -top)).power(m)), (0, 0, -p * m))
            if top < 0 or p <= 2:
                return Growth(kept, (top, 0, 0) if (p >= 2 if top < 0 else p > 1) else (0, top, 0))
        return Growth(applied("exp", self.flattened(power)))

    def _log(self, argument: Growth) -> Growth:
        parts = [Growth(applied("log", argument.factor))]
        # 0 <= log(x) <= 3*x**(1/8)
        units = Growth(ONE, (0, 0, 2)), Growth(ONE, (0, 0, 1)), Growth(between(arb(0), arb(3)), (0, 0, Fraction(1, 8)))
        for size, unit in zip(argument.scale, units, strict=True):
            parts += [product(Growth(point(to_fmpq(Fraction(size)))), unit)] if size else []
        return reduce(lambda x, y: self.joined("+", x, y), parts)

    def flattened(self, growth: Growth) -> Interval:
        factor, scale = growth
        if scale == FLAT:
            return factor
        falls = scale < FLAT
        small = scale if falls else _minus(FLAT, scale)
        if not self._rate(small) >= 0:
            return factor.times(HALF_LINE)
        values = UNIT.times(point(self._at_start(small)))
        return factor.times(values if falls else values.reciprocal())

    def integral(self, growth: Growth) -> Interval:
        """Over the tail."""
        factor, (b, a, p) = growth
        if factor == ZERO:
            return ZERO
        if b == a == 0 and p < -1:
            return factor.times(point(self._at_start((0, 0, p + 1)) / to_fmpq(Fraction(-p - 1))))
        if (rate := self._rate(growth.scale)) > 0:
            return factor.times(UNIT.times(point(self._at_start(growth.scale) / to_fmpq(rate))))
        raise Unclear("the tail cannot be shown to be small")

    def _rate(self, scale: Scale) -> Fraction:
        """If it is not negative, the logarithm of the scale falls at least this fast all along the tail."""
        b, a, p = scale
        return Fraction(-1) if b > 0 else -(2 * b * self.start + a + Fraction(max(p, 0)) / self.start)

    def _at_start(self, scale: Scale) -> arb:
        b, a, p = (arb(to_fmpq(Fraction(part))) for part in scale)
        return (b * self.start**2 + a * self.start + p * arb(self.start).log()).exp()


def product(left: Growth, right: Growth) -> Growth:
    scale = tuple(x + y for x, y in zip(left.scale, right.scale, strict=True))
    return Growth(left.factor.times(right.factor), scale)


def _minus(left: Scale, right: Scale) -> Scale:
    return tuple(x - y for x, y in zip(left, right, strict=True))


@lru_cache(maxsize=10_000)
def _conditions(term: Expr) -> list[Expr]:
    """A divisor is checked by `_reciprocal`."""
    return [] if term.op == "/" else own_conditions(term)


def _as_exp(power: Expr) -> Expr:
    return make("exp", power.args[1] * make("log", power.args[0]))
