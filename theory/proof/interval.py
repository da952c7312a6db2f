"""Closed intervals with exact, possibly infinite, end points. Where a function is monotone, only those matter.

An enclosure holds the values at those points of a box where the expression is defined.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, reduce
from itertools import compress
from typing import NamedTuple

from flint import arb, fmpq

from theory.formula.functions import TABLE
from theory.proof.poly import Atom, Monomial, Poly, Power, to_fmpq

INFINITY, NOUGHT = arb.pos_inf(), arb(0)


class Interval(NamedTuple):
    low: arb
    high: arb

    def plus(self, other: Interval) -> Interval:
        return between(self.low + other.low, self.high + other.high)

    def times(self, other: Interval) -> Interval:
        if self.low >= NOUGHT and other.low >= NOUGHT:
            return between(_times(self.low, other.low), _times(self.high, other.high))
        corners = [_times(a, b) for a in self for b in other]
        return Interval(min(map(_below, corners)), max(map(_above, corners)))

    def meet(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def magnitude(self) -> Interval:
        # A minus sign would round to the current precision, and `max` cannot compare overlapping balls.
        return Interval(max(self.low, self.high.neg(exact=True), NOUGHT), max(self.high, self.low.neg(exact=True)))

    def clipped(self) -> Interval:
        return Interval(max(self.low, NOUGHT), max(self.high, NOUGHT))

    def reciprocal(self) -> Interval:
        if self.low < NOUGHT < self.high:
            return LINE
        return between(-INFINITY if self.high.is_zero() else 1 / self.high, 1 / self.low)

    def power(self, power: Power) -> Interval:
        if power == 1:
            return self
        if power < 0:
            return self.power(-power).reciprocal()
        base = self.clipped() if power.denominator != 1 else self if power % 2 else self.magnitude()
        return base.rising(lambda end: end ** to_fmpq(power) if end.is_finite() else end)

    def rising(self, function: Callable[[arb], arb]) -> Interval:
        return between(function(self.low), function(self.high))

    def signs(self) -> frozenset[int]:
        return _signs(self.low < NOUGHT, self.low <= NOUGHT <= self.high, self.high > NOUGHT)


LINE, HALF_LINE = Interval(-INFINITY, INFINITY), Interval(NOUGHT, INFINITY)


@cache
def _signs(*possible: bool) -> frozenset[int]:
    return frozenset(compress((-1, 0, 1), possible))


def _below(ball: arb) -> arb:
    return ball.lower() if ball.is_finite() else INFINITY if ball == INFINITY else -INFINITY


def _above(ball: arb) -> arb:
    return ball.upper() if ball.is_finite() else -INFINITY if ball == -INFINITY else INFINITY


def _times(a: arb, b: arb) -> arb:
    return NOUGHT if a.is_zero() or b.is_zero() else a * b


def between(low: arb, high: arb) -> Interval:
    """Round outwards. An end that Arb could not compute becomes infinite."""
    return Interval(_below(low), _above(high))


def point(value: fmpq | arb | int) -> Interval:
    ball = arb(value)
    return between(ball, ball)


class Box:
    """Encloses Polys, given bounds on some of their atoms."""

    def __init__(self, bounds: Mapping[Atom, Interval]) -> None:
        self.bounds = bounds
        self._monomials: dict[Monomial, Interval] = {}
        self._atoms: dict[Atom, Interval] = {}

    def enclose(self, poly: Poly) -> Interval:
        low = high = NOUGHT
        for monomial, coefficient in poly.ordered:
            ends = self._monomial(monomial)
            low += ends[coefficient < 0] * coefficient
            high += ends[coefficient > 0] * coefficient
        return between(low, high)

    def _monomial(self, monomial: Monomial) -> Interval:
        if monomial not in self._monomials:
            parts = [self.atom(atom).power(power) for atom, power in monomial]
            self._monomials[monomial] = reduce(Interval.times, parts) if parts else point(1)
        return self._monomials[monomial]

    def atom(self, atom: Atom) -> Interval:
        if atom not in self._atoms:
            natural = applied(atom.op, *map(self.enclose, atom.args))
            self._atoms[atom] = natural.meet(self.bounds[atom]) if atom in self.bounds else natural
        return self._atoms[atom]


@cache
def ball_function(name: str) -> Callable[[arb], arb]:
    method = TABLE[name].ball
    return getattr(arb, method) if isinstance(method, str) else method


@cache
def _shape(name: str) -> tuple[list[tuple[arb, arb, int]], Interval]:
    function = TABLE[name]
    return [(arb(low), arb(high), side) for low, high, side in function.monotone], Interval(*map(arb, function.bounds))


def _tabulated(name: str, x: Interval) -> Interval:
    pieces, bounds = _shape(name)
    for low, high, side in pieces:
        if low <= x.low and x.high <= high:
            return between(*map(ball_function(name), x[::side])).meet(bounds)
    whole = x.low.union(x.high)
    return point(ball_function(name)(whole)).meet(bounds) if whole.is_finite() else bounds


def applied(op: str, x: Interval = LINE, y: Interval = LINE) -> Interval:
    match op:
        case "sum" | "int":
            return x
        case "pi":
            return point(arb.pi())
        case name if name in TABLE:
            return _tabulated(name, x)
        case "abs":
            return x.magnitude()
        case "max":
            return Interval(max(x.low, y.low), max(x.high, y.high))
        case "min":
            return Interval(min(x.low, y.low), min(x.high, y.high))
        case "floor":
            return x.rising(arb.floor)
        case "factorial":
            # The argument is a whole number, and from 1 on the gamma function of x + 1 rises.
            return x.rising(lambda end: (max(end, arb(1)) + 1).gamma()).meet(Interval(arb(1), INFINITY))
        case "binomial":
            return HALF_LINE
        case "**" if x.low >= NOUGHT:
            return HALF_LINE
    return LINE
