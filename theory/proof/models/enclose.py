"""Rigorous enclosures of integrals, series and Gaussian means, by cutting the range into cells.

The cell with the widest enclosure is cut next, `cuts` times in all. An enclosure is finite only if the term is defined
throughout and absolutely integrable; otherwise Unclear is raised.
"""

import heapq
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from math import inf
from typing import TypeVar

from flint import arb

from theory.formula.tree import Expr
from theory.proof.interval import LINE, Interval, between, point
from theory.proof.models.growth import ONE, UNIT, ZERO, Growth, Region, Unclear, product
from theory.proof.poly import to_fmpq

Cell = TypeVar("Cell")
Span = tuple[Fraction, Fraction]
Known = Mapping[str, Growth]
_RISING = (0, 0, 1)
# The normal mass beyond this is below 1e-340.
_FAR = 40


def integral(term: Expr, name: str, known: Known, cuts: int, *, endless: bool) -> Interval:
    """Over 0 < x < 1, or over all x > 0. The term may be singular at 0. A cell (T, T) is the tail from T on."""

    def enclose(cell: Span) -> Interval:
        low, high = cell
        if low == high:
            tail = Region({**known, name: Growth(ONE, _RISING)}, int(low))
            return tail.integral(tail.growth(term))
        try:
            return Region({**known, name: _within(cell)}).interval(term).times(point(to_fmpq(high - low)))
        except Unclear:
            if low:
                raise
        tail = Region({**known, name: Growth(ONE, (0, 0, -1))}, int(1 / high))  # x = 1/y
        return tail.integral(product(tail.growth(term), Growth(ONE, (0, 0, -2))))

    def cut(cell: Span) -> list[Span]:
        end = 2 * cell[0]
        return [(cell[0], end), (end, end)] if cell[0] == cell[1] else _halves(cell)

    zero, one = Fraction(0), Fraction(1)
    return _refined([(zero, one), *[(one, one)] * endless], enclose, cut, cuts)


def series(term: Expr, name: str, start: int, known: Known, cuts: int) -> Interval:
    """From `start` on, which is at least 2. A cell (i, j) holds the terms with i <= k < j, and (i, i) all from i on."""

    def enclose(cell: tuple[int, int]) -> Interval:
        low, high = cell
        if low < high:
            return (
                Region({**known, name: Growth(between(arb(low), arb(high - 1)))}, whole=name)
                .interval(term)
                .times(point(high - low))
            )
        # `integral` succeeds only for a falling scale, whose sum exceeds its integral by at most its first value.
        tail = Region({**known, name: Growth(ONE, _RISING)}, low, name)
        growth = tail.growth(term)
        return tail.integral(growth).plus(UNIT.times(tail.flattened(growth)))

    def cut(cell: tuple[int, int]) -> list[tuple[int, int]]:
        low, high = cell
        middle = (low + high) // 2
        return [(low, 2 * low), (2 * low, 2 * low)] if low == high else [(low, middle), (middle, high)] * (low < middle)

    return _refined([(start, start)], enclose, cut, cuts)


def gaussian_mean(term: Expr, names: Sequence[str], known: Known, cuts: int) -> Interval:
    """Where the names are independent standard normal variables."""

    @cache
    def above(x: Fraction) -> arb:
        return (arb(to_fmpq(x)) / arb(2).sqrt()).erfc() / 2

    def enclose(cell: tuple[Span, ...]) -> Interval:
        masses = (above(low) - above(high) if low >= 0 else above(-high) - above(-low) for low, high in cell)
        values = Region({**known, **dict(zip(names, map(_within, cell), strict=True))}).interval(term)
        return values.times(point(reduce(arb.__mul__, masses)))

    def cut(cell: tuple[Span, ...]) -> list[tuple[Span, ...]]:
        widest = max(range(len(cell)), key=lambda axis: cell[axis][1] - cell[axis][0])
        return [(*cell[:widest], half, *cell[widest + 1 :]) for half in _halves(cell[widest])]

    # Outside the cube the norm r exceeds _FAR. Each coordinate is at most r in size, and the density of r in d
    # dimensions is at most r**(d - 1)*exp(-r**2/2).
    outside = ZERO
    for direction in (ONE, point(-1)) if len(names) == 1 else (between(arb(-1), arb(1)),):
        tail = Region({**known, **dict.fromkeys(names, Growth(direction, _RISING))}, _FAR)
        density = Growth(UNIT, (Fraction(-1, 2), 0, len(names) - 1))
        outside = outside.plus(tail.integral(product(tail.growth(term), density)))
    cube = ((Fraction(-_FAR), Fraction(_FAR)),) * len(names)
    return _finite(_refined([cube], enclose, cut, cuts).plus(outside))


def _within(span: Span) -> Growth:
    return Growth(between(arb(to_fmpq(span[0])), arb(to_fmpq(span[1]))))


def _halves(span: Span) -> list[Span]:
    middle = (span[0] + span[1]) / 2
    return [(span[0], middle), (middle, span[1])]


def _refined(
    cells: list[Cell], enclose: Callable[[Cell], Interval], cut: Callable[[Cell], list[Cell]], cuts: int
) -> Interval:
    """`cut` gives no parts for a cell that cannot be cut."""
    heap: list[tuple[float, int, Cell, Interval]] = []
    settled, failures = ZERO, 0
    for step in range(cuts + 1):
        for position, cell in enumerate(cells):
            try:
                found = enclose(cell)
            except Unclear:
                found = LINE
            width = float(found.high - found.low) if found.low.is_finite() and found.high.is_finite() else inf
            failures += width == inf
            heapq.heappush(heap, (-width, 2 * step + position, cell, found))
        if step == cuts or not heap or heap[0][0] == 0 or failures > 200:
            break
        _, _, cell, found = heapq.heappop(heap)
        if not (cells := cut(cell)):
            settled = settled.plus(found)
    return _finite(reduce(Interval.plus, (entry[3] for entry in heap), settled))


def _finite(total: Interval) -> Interval:
    if not (total.low.is_finite() and total.high.is_finite()):
        raise Unclear("an integral, series or mean cannot be shown to converge")
    return total
