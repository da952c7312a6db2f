"""Piecewise bounds on an integrand that has no antiderivative: polynomials inside, and powers at a singular end.

They are fitted in floating point. Other variables may occur only as a factor, once x has been rescaled.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import inf, isinf
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from theory.formula.floating import evaluate
from theory.formula.tree import Expr, make, number, variable
from theory.proof import normal
from theory.proof.poly import Poly
from theory.tactics.algebra import ONE, ZERO, added
from theory.tactics.analysis.primitives import tidy
from theory.tactics.analysis.totals import Total, is_infinite

TOLERANCES = (0.3, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6)
DEGREE, MAX_PIECES = 5, 40
# The powers of the distance that are tried near a finite end, and towards infinity.
_NEAR = tuple(map(Fraction, ("0", "-1/8", "-1/4", "-1/3", "-1/2", "-2/3", "-3/4", "-9/10")))
_FAR = tuple(map(Fraction, ("-9/8", "-4/3", "-3/2", "-2", "-3", "-4", "-8")))
Y = variable("′y")
End = Fraction | float


class Piece(NamedTuple):
    """Between the two ends, `term` bounds the integrand, and `area` bounds the integral of `term`."""

    low: Expr
    high: Expr
    term: Expr
    primitive: Expr
    area: Expr


@dataclass(frozen=True)
class _Fit:
    """In the variable Y. `error` is about how far its integral is from the true one, and `area` is that one's size."""

    low: End
    high: End
    term: Expr
    primitive: Expr
    error: float
    area: float
    cut: Fraction


def covers(total: Total, relation: str) -> Iterator[list[Piece]]:
    """Ever closer ones."""
    if (scaling := _rescaled(total)) is None:
        return
    origin, stretch, factor, shape = scaling
    side = (1 if relation == "<=" else -1) * total.sign(factor)
    marks: list[End] = [-inf, Fraction(-1)] if is_infinite(total.low) else []
    marks += [Fraction(0), *[Fraction(1)] * (not is_infinite(total.low) or is_infinite(total.high))]
    marks += [inf] * is_infinite(total.high)

    def place(y: End) -> Expr:
        if y in (marks[0], marks[-1]):
            return total.low if y == marks[0] else total.high
        return tidy(total, origin + stretch * Fraction(y))

    def piece(fit: _Fit) -> Piece:
        y = {Y.name: tidy(total, (total.x - origin) / stretch)}
        term, primitive = factor * fit.term.substitute(y), factor * stretch * fit.primitive.substitute(y)
        start, stop = (0 if isinf(end) else float(_values(fit.primitive, float(end))) for end in (fit.low, fit.high))
        area = _rounded(stop - start + side * 1e-8 * (abs(stop) + abs(start)), 10)
        return Piece(place(fit.low), place(fit.high), term, primitive, factor * stretch * area)

    fits, count = [_fit(shape, side, *ends) for ends in pairwise(marks)], 0
    for tolerance in TOLERANCES if side else ():
        while not sum(fit.error for fit in fits) <= tolerance * sum(fit.area for fit in fits):
            total.context.search.check_time()
            if len(fits) >= MAX_PIECES:
                return
            index, worst = max(enumerate(fits), key=lambda entry: entry[1].error)
            fits[index : index + 1] = [
                _fit(shape, side, *ends) for ends in pairwise((worst.low, worst.cut, worst.high))
            ]
        if len(fits) > count:
            count = len(fits)
            yield [piece(fit) for fit in fits]


def _rescaled(total: Total) -> tuple[Expr, Expr, Expr, Expr] | None:
    """(origin, stretch, factor, shape): at x = origin + stretch*Y the term is factor*shape, and shape holds only Y."""
    finite = [end for end in total.domain.args if not is_infinite(end)]
    origin = finite[0] if finite else ZERO
    others = [variable(name) for name in sorted(total.atom.variables()) if total.sign(variable(name)) > 0]
    stretches = [ONE, *(form for v in others for form in (v, 1 / v, make("sqrt", v), 1 / make("sqrt", v)))]
    facts = [fact for fact in total.context.known if fact.plain] + [make(">", Y, 0)] * (not is_infinite(total.low))
    for stretch in [tidy(total, total.high - total.low)] if len(finite) == 2 else stretches:
        term = total.at(total.form, origin + stretch * Y)
        if term.variables() == {Y.name}:
            return origin, stretch, ONE, term
        with suppress(ValueError):
            coefficient, factors = normal.context(tuple(facts), frozenset()).normal(term).factors
            shape = Poly({tuple(f for f in factors if Y.name in f[0].names): coefficient}).expr
            if coefficient and shape.variables() == {Y.name}:
                rest = Poly({tuple(f for f in factors if Y.name not in f[0].names): coefficient / coefficient})
                return origin, stretch, rest.expr, shape
    return None


def _values(shape: Expr, points: Any) -> Any:
    return evaluate(shape, {Y.name: np.asarray(points, float)})


def _rounded(value: float, digits: int) -> Expr:
    return number(Fraction(f"{value:.{digits}g}"))


def _fit(shape: Expr, side: int, low: End, high: End) -> _Fit:
    with np.errstate(all="ignore"):
        if isinf(low) or isinf(high):
            start, way = (Fraction(low), 1) if isinf(high) else (Fraction(high), -1)
            return _power(shape, side, (low, high), Fraction(0), way, abs(start), 2 * start)
        low, high = Fraction(low), Fraction(high)
        for end, way in ((low, 1), (high, -1)):
            if not np.isfinite(_values(shape, float(end))):
                return _power(shape, side, (low, high), end, way, high - low, end + way * (high - low) / 4)
        return _polynomial(shape, side, low, high)


def _polynomial(shape: Expr, side: int, low: Fraction, high: Fraction) -> _Fit:
    width, middle, grid = high - low, (low + high) / 2, np.cos(np.linspace(0, np.pi, 200))
    values = _values(shape, float(middle) + float(width) / 2 * grid)
    if not np.isfinite(values).all():
        return _Fit(low, high, ZERO, ZERO, inf, 0, middle)
    fitted = Chebyshev.fit(grid, values, DEGREE, domain=[-1, 1]).convert(kind=Polynomial)
    size = float(np.abs(values).max())
    margin = 1.5 * float(np.abs(fitted(grid) - values).max()) + 2e-7 * size + 1e-30
    t = (Y - middle) / (width / 2)
    coefficients: Any = (fitted + side * margin).coef
    terms = [(n, _rounded(c, 9)) for n, c in enumerate(coefficients) if abs(c) > 1e-10 * size]
    primitive = added([c * t ** (n + 1) * (width / 2 / (n + 1)) for n, c in terms])
    area = float(np.abs(values).mean() * width)
    return _Fit(low, high, added([c * t**n for n, c in terms]), primitive, margin * float(width), area, middle)


def _power(
    shape: Expr, side: int, ends: tuple[End, End], pole: Fraction, way: int, reach: Fraction, cut: Fraction
) -> _Fit:
    """A multiple of a power of the distance from `pole`: within `reach` of it, or beyond if an end is infinite."""
    is_far = isinf(ends[0]) or isinf(ends[1])
    distances = float(reach) * np.logspace(0, 12 if is_far else min(-2, -11 - np.log10(float(reach))), 300)
    values = _values(shape, float(pole) + way * distances)
    if is_far:  # overflow is not a singularity
        values = np.where(np.isnan(values) & (distances > 30), 0, values)
    fits = [_Fit(*ends, ZERO, ZERO, inf, 0, cut)]
    for power in _FAR if is_far else _NEAR:
        ratios: Any = values / distances ** float(power)
        if not np.isfinite(ratios).all() or np.abs(ratios[-1]) > 1.001 * np.abs(ratios[:-30]).max():
            continue
        size = float(np.abs(ratios).max())
        edge = float(ratios.max() if side > 0 else ratios.min())
        c = ZERO if side * edge <= 0 and abs(edge) < 0.05 * size else _rounded(edge + side * 0.02 * abs(edge), 3)
        mass = float(reach) ** float(power + 1) / abs(float(power + 1))
        distance = Y - pole if way > 0 else pole - Y
        primitive = c * distance ** (power + 1) * (way / (power + 1))
        error = (float(np.ptp(ratios)) + 0.02 * size) * mass
        fits.append(_Fit(*ends, c * distance**power, primitive, error, float(np.abs(ratios).min()) * mass, cut))
    return min(fits, key=lambda fit: fit.error)
