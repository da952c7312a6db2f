"""Interval arithmetic on arrays, so that neither rounding nor an estimate's error is mistaken for a violation.

A value is an exact `Fraction` or an `Enclosure`. Where a result may be undefined, its ends are nan, and every
comparison with it is neither certainly true nor certainly false.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from theory.formula.floating import evaluate
from theory.formula.functions import TABLE
from theory.formula.tree import Expr, make, variable
from theory.formula.unfolding import stated_term

ROUNDING = 2.0**-49  # eight units in the last place, for NumPy's elementary functions
MEASURED = 1e-12  # the relative error granted to a float that an experiment computed, and to special functions
SHORT_FLOAT_UNITS = 512  # the same for single and half precision, in units of the last place
SMALLEST = 1e-320
LARGEST_EXACT_POWER = 8


class Enclosure(NamedTuple):
    low: Any
    high: Any

    @property
    def middle(self) -> Any:
        return self.low / 2 + self.high / 2


Value = Fraction | Enclosure


def within(value: ArrayLike, error: ArrayLike) -> Enclosure:
    """A number, or one for each draw, that is known up to an absolute error: a solver's, or that of a cancellation."""
    return _outward(np.subtract(value, error, dtype=float), np.add(value, error, dtype=float), MEASURED)


def as_value(given: Any) -> Value:
    """Integers, booleans and fractions are exact, and floats are good to twelve digits, or fewer if short."""
    if isinstance(given, Fraction | Enclosure):
        return given
    if isinstance(given, int | np.integer | np.bool_):
        return Fraction(int(given))
    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"a term in arithmetic must be a number or an array of numbers, got {given!r:.60}")
    slack = max(MEASURED, SHORT_FLOAT_UNITS * float(np.finfo(array.dtype).eps)) if array.dtype.kind == "f" else 0.0
    low, high = (np.multiply(array, factor, dtype=float) for factor in (1 - slack, 1 + slack))
    return Enclosure(np.minimum(low, high), np.maximum(low, high))


def enclose(value: Value) -> Enclosure:
    if isinstance(value, Enclosure):
        return value
    nearest = np.float64(value)
    exact = nearest.as_integer_ratio() == (value.numerator, value.denominator)
    return Enclosure(nearest, nearest) if exact else _outward(nearest, nearest)


def apply(op: str, *args: Value) -> Value:
    """One operation of a formula. Call it with NumPy's warnings turned off."""
    if op in _EXACT and all(isinstance(arg, Fraction) for arg in args):
        result = _EXACT[op](*args)
        if result is not None and abs(result) < 10**300:
            return Fraction(result)
    return _ENCLOSING[op](*map(enclose, args)) if op in _ENCLOSING else _tabled(op, enclose(args[0]))


def _tabled(name: str, x: Enclosure) -> Enclosure:
    """Any other function of the language: by its definition, or where it is monotone."""
    function = TABLE[name]

    def value(node: Expr) -> Value:
        return x if node.op == "var" else node.value if node.op == "num" else apply(node.op, *map(value, node.args))

    if function.means:
        return enclose(value(stated_term(function.means)))
    first, last = (evaluate(make(name, variable("x")), {"x": end}) for end in x)
    # Near a zero of the function, its error is not in proportion to its value.
    low, high = _outward(np.minimum(first, last) - 1e-14, np.maximum(first, last) + 1e-14, MEASURED)
    if name in ("sin", "cos"):
        return Enclosure(np.maximum(low - (x.high - x.low), -1.0), np.minimum(high + (x.high - x.low), 1.0))
    monotone = [(start <= x.low) & (x.high <= end) for start, end, _ in function.monotone]
    return _only_where(reduce(np.logical_or, monotone, x.low == x.high), Enclosure(low, high))


def _outward(low: Any, high: Any, slack: float = ROUNDING) -> Enclosure:
    # Underflow keeps the sign, so an end at zero need only move to that sign's side.
    below, above = np.signbit(low), ~np.signbit(high)
    return Enclosure(
        np.minimum(low * (1 + slack * (2 * below - 1)) - SMALLEST * below, 1e308),
        np.maximum(high * (1 + slack * (2 * above - 1)) + SMALLEST * above, -1e308),
    )


def _corners(function: Callable[[Any, Any], Any], a: Enclosure, b: Enclosure, defined: Any = True) -> Enclosure:
    p, q, r, s = function(a.low, b.low), function(a.low, b.high), function(a.high, b.low), function(a.high, b.high)
    low, high = np.minimum(np.minimum(p, q), np.minimum(r, s)), np.maximum(np.maximum(p, q), np.maximum(r, s))
    return _only_where(defined, _outward(low, high))


def _only_where(defined: Any, a: Enclosure) -> Enclosure:
    return a if defined is True else Enclosure(np.where(defined, a.low, np.nan), np.where(defined, a.high, np.nan))


def _increasing(function: Callable[[Any], Any], slack: float = ROUNDING) -> Callable[[Enclosure], Enclosure]:
    def enclosing(a: Enclosure) -> Enclosure:
        low, high = function(a.low), function(a.high)
        high = np.maximum(low, high)  # carries a nan over
        return _outward(low, high, slack) if slack else Enclosure(low, high)

    return enclosing


def _negative(a: Enclosure) -> Enclosure:
    return Enclosure(-a.high, -a.low)


def _absolute(a: Enclosure) -> Enclosure:
    return Enclosure(np.maximum(np.maximum(a.low, -a.high), 0.0), np.maximum(np.abs(a.low), np.abs(a.high)))


def _power(base: Enclosure, exponent: Enclosure) -> Enclosure:
    if np.all((exponent.low == 2) & (exponent.high == 2)) and np.size(exponent.low) == 1:
        low, high = _absolute(base)
        return Enclosure(
            np.clip(low * low * (1 - ROUNDING) - SMALLEST, 0, 1e308), high * high * (1 + ROUNDING) + SMALLEST
        )
    whole = (exponent.low == exponent.high) & (exponent.low % 1 == 0)
    if np.all(whole & (exponent.low % 2 == 0)):
        base = _absolute(base)
    away_from_zero = (base.low > 0) | (base.high < 0)
    return _corners(np.power, base, exponent, (whole | (base.low >= 0)) & (away_from_zero | (exponent.low > 0)))


def _factorial(a: Enclosure) -> Enclosure:
    return _only_where(a.low >= 1, _increasing(lambda n: special.gamma(n + 1), MEASURED)(a))


def _binomial(n: Enclosure, k: Enclosure) -> Enclosure:
    value = special.binom(n.low, k.low)
    return _only_where((n.low == n.high) & (k.low == k.high), _outward(value, value, 1e-9))


def _exact_power(base: Fraction, exponent: Fraction) -> Fraction | None:
    small = exponent.denominator == 1 and abs(exponent) <= LARGEST_EXACT_POWER
    return base ** int(exponent) if small and (base or exponent >= 0) else None


def _exact_root(square: Fraction) -> Fraction | None:
    root = Fraction(math.isqrt(abs(square.numerator)), math.isqrt(square.denominator))
    return root if root * root == square else None


_EXACT: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "neg": operator.neg, "**": _exact_power},
    **{"abs": abs, "max": max, "min": min, "floor": math.floor, "ceil": math.ceil, "sqrt": _exact_root},
    "/": lambda a, b: a / b if b else None,
    "factorial": lambda n: 1 if n == 0 else None,
}
_ENCLOSING: dict[str, Callable[..., Enclosure]] = {
    "e": lambda: _outward(np.float64(math.e), np.float64(math.e)),
    "pi": lambda: _outward(np.float64(math.pi), np.float64(math.pi)),
    "+": lambda a, b: _outward(a.low + b.low, a.high + b.high),
    "-": lambda a, b: _outward(a.low - b.high, a.high - b.low),
    "*": lambda a, b: _corners(np.multiply, a, b),
    "/": lambda a, b: _corners(np.divide, a, b, (b.low > 0) | (b.high < 0)),
    "**": _power,
    "neg": _negative,
    "abs": _absolute,
    "max": lambda a, b: Enclosure(np.maximum(a.low, b.low), np.maximum(a.high, b.high)),
    "min": lambda a, b: Enclosure(np.minimum(a.low, b.low), np.minimum(a.high, b.high)),
    **{name: _increasing(getattr(np, name)) for name in ("sqrt", "exp", "sinh", "tanh")},
    **{name: _increasing(getattr(np, name), slack=0) for name in ("floor", "ceil")},
    "log": lambda a: _increasing(np.log)(_only_where(a.low > 0, a)),
    "cosh": lambda a: _increasing(np.cosh)(_absolute(a)),
    "erfc": lambda a: _increasing(lambda x: special.erfc(-x), MEASURED)(_negative(a)),
    "factorial": _factorial,
    "binomial": _binomial,
}
