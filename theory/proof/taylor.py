"""Enclosing a function of one variable by its Taylor polynomial at the middle of an interval, with the remainder.

Arb gives the coefficients at the middle, and the next one for the whole interval. That one is finite only if the
function is smooth throughout, so no separate test is needed.
"""

from functools import reduce
from operator import mul

from flint import arb, arb_series

from theory.formula.functions import TABLE
from theory.proof.interval import LINE, Box, Interval, between, point
from theory.proof.poly import Atom, Poly, Power, to_fmpq

# Arb's series have at most 10 terms by default.
ORDER = 9


class _NoSeries(Exception):
    pass


class Expansion:
    """The series of Polys in one variable, about every point of a ball."""

    def __init__(self, centre: arb) -> None:
        self.variable = arb_series([centre, 1], prec=ORDER + 1)
        self._powers: dict[tuple[Atom, Power], arb_series] = {}

    def coefficients(self, poly: Poly) -> list[arb] | None:
        """Those up to ORDER, if they are finite."""
        try:
            series = self._poly(poly)
        except _NoSeries:
            return None
        coefficients = [series[index] for index in range(ORDER + 1)]
        return coefficients if series.prec > ORDER and all(c.is_finite() for c in coefficients) else None

    def _poly(self, poly: Poly) -> arb_series:
        result = arb_series([], prec=ORDER + 1)
        for monomial, c in poly.ordered:
            result += reduce(mul, (self._power(*factor) for factor in monomial), arb(c))
        return result

    def _power(self, atom: Atom, power: Power) -> arb_series:
        if (atom, power) not in self._powers:
            if power == 1:
                series = self._atom(atom)
            elif power.denominator == 1 and 1 < power <= 64:
                series = self._power(atom, power // 2) * self._power(atom, power - power // 2)
            elif atom.op == "exp":
                series = (self._poly(atom.args[0]) * arb(to_fmpq(power))).exp()
            else:
                base = self._power(atom, 1)
                side = _side(base)
                if side < 0 and power.denominator != 1:
                    raise _NoSeries
                series = ((side * base).log() * arb(to_fmpq(power))).exp() * (side if power % 2 else 1)
            if not all(c.is_finite() for c in series.coeffs()):
                raise _NoSeries
            self._powers[atom, power] = series
        return self._powers[atom, power]

    def _atom(self, atom: Atom) -> arb_series:
        if not atom.names:
            low, high = Box({}).atom(atom)
            return arb_series([low.union(high)], prec=ORDER + 1)
        if atom.op == "var":
            return self.variable
        x, *others = map(self._poly, atom.args)
        if atom.op in ("sum", "abs"):
            return x if atom.op == "sum" else x * _side(x)
        if atom.op in ("max", "min"):
            return x if (_side(x - others[0]) > 0) == (atom.op == "max") else others[0]
        method = TABLE[atom.op].ball if atom.op in TABLE else None
        if not isinstance(method, str) or not hasattr(x, method) or not getattr(x[0], method)().is_finite():
            raise _NoSeries
        return getattr(x, method)()


def _side(series: arb_series) -> int:
    if not (series[0] > 0 or series[0] < 0):
        raise _NoSeries
    return 1 if series[0] > 0 else -1


def taylor_enclosure(poly: Poly, span: Interval) -> Interval:
    """For a Poly with one variable."""
    whole = span.low.union(span.high)
    if not whole.is_finite() or (anywhere := Expansion(whole).coefficients(poly)) is None:
        return LINE
    if (central := Expansion(whole.mid()).coefficients(poly)) is None:
        return LINE
    offset = span.plus(point(-whole.mid()))
    best, polynomial = LINE, point(0)
    for order in range(ORDER + 1):
        reach = offset.power(order) if order else point(1)
        best = best.meet(polynomial.plus(point(anywhere[order]).times(reach)))
        polynomial = polynomial.plus(point(central[order]).times(reach))
    if anywhere[1] > 0 or anywhere[1] < 0:
        low, high = (Box({Atom("var", name=min(poly.names)): point(end)}).enclose(poly) for end in span)
        best = best.meet(between(min(low.low, high.low), max(low.high, high.high)))
    return best
