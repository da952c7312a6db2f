"""The three kinds of number that the one solver runs on.

Doubles do nearly all the work. An answer that fails its check is recomputed by the same code on *wide* numbers, pairs
of doubles with 31 digits (Dekker 1971), and as a last resort by the interpreter on mpmath's numbers. Code is generic
through a sample value `like`, whose type selects the arithmetic.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.extending import (
    NativeValue,
    intrinsic,
    lower_cast,
    make_attribute_wrapper,
    models,
    overload,
    register_jitable,
    register_model,
    typeof_impl,
    unbox,
)

from numerics.hull.compiler import DISABLED

Number: TypeAlias = Any
Array: TypeAlias = np.ndarray

EPSILON = 2.0**-52
WIDE_EPSILON = 2.0**-102

# Error-free transformations must not be reordered.
_STRICT: Any = {"fastmath": False, "error_model": "numpy", "forceinline": True}
# Untyped, because an intrinsic is called without the first parameter of its definition.
_intrinsic: Any = intrinsic


class _WideType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Wide")

    def can_convert_from(self, typingctx: Any, other: Any) -> Any:
        # A double widens as freely as a single does to a double.
        return typingctx.can_convert(types.float32, other) if other == types.float64 else None


_WIDE = _WideType()


@register_model(_WideType)
class _WideModel(models.StructModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, [("high", types.float64), ("low", types.float64)])


make_attribute_wrapper(_WideType, "high", "high")
make_attribute_wrapper(_WideType, "low", "low")


def _pack(context: Any, builder: Any, high: Any, low: Any) -> Any:
    pair = context.make_helper(builder, _WIDE)
    pair.high, pair.low = high, low
    return pair._getvalue()


@lower_cast(types.float64, _WideType)
def _widen(context: Any, builder: Any, source: Any, destination: Any, value: Any) -> Any:
    return _pack(context, builder, value, value.type(0.0))


class _WideZero:
    """What Python passes to a kernel as `like`, to select wide numbers."""


typeof_impl.register(_WideZero)(lambda value, context: _WIDE)
unbox(_WideType)(lambda _, value, c: NativeValue(c.context.get_constant_null(_WIDE)))


def long_zero(digits: int = 150) -> Number:
    """Zero in the arithmetic of last resort."""
    import mpmath

    context = mpmath.MPContext()
    context.dps = digits
    return context.zero


WIDE_ZERO = long_zero(31) if DISABLED else _WideZero()


@_intrinsic
def wide(typingctx: Any, high: Any, low: Any) -> Any:
    """The wide number high + low, in compiled code."""
    return _WIDE(types.float64, types.float64), lambda context, builder, _, parts: _pack(context, builder, *parts)


@_intrinsic
def _fused(typingctx: Any, a: Any, b: Any, c: Any) -> Any:
    return a(a, b, c), lambda context, builder, _, operands: builder.fma(*operands)


@register_jitable(**_STRICT)
def _normalised(high: float, low: float) -> Number:
    total = high + low
    return wide(total, low - (total - high))


def _add(a: Number, b: Number) -> Number:
    total = a.high + b.high
    part = total - a.high
    return _normalised(total, (a.high - (total - part)) + (b.high - part) + (a.low + b.low))


def _multiply(a: Number, b: Number) -> Number:
    product = a.high * b.high
    return _normalised(product, _fused(a.high, b.high, -product) + (a.high * b.low + a.low * b.high))


def _divide(a: Number, b: Number) -> Number:
    quotient = a.high / b.high
    return _normalised(quotient, (a - b * quotient).high / b.high)


def _define(operations: tuple[Callable[..., Any], ...], implementation: Callable[..., Any]) -> None:
    """Give binary operators their meaning on two wide numbers; a double operand is widened."""
    core = register_jitable(**_STRICT)(implementation)
    by_operands = {
        (_WIDE, _WIDE): implementation,
        (_WIDE, types.float64): lambda a, b: core(a, wide(b, 0.0)),
        (types.float64, _WIDE): lambda a, b: core(wide(a, 0.0), b),
    }
    for operation in operations:
        overload(operation, jit_options=_STRICT, strict=False)(lambda a, b: by_operands.get((a, b)))


_define((operator.add, operator.iadd), _add)
_define((operator.sub, operator.isub), lambda a, b: a + (-b))
_define((operator.mul, operator.imul), _multiply)
_define((operator.truediv, operator.itruediv), _divide)
_define((operator.lt,), lambda a, b: (a - b).high < 0.0)
_define((operator.gt,), lambda a, b: (a - b).high > 0.0)
_define((operator.le,), lambda a, b: (a - b).high <= 0.0)
_define((operator.ge,), lambda a, b: (a - b).high >= 0.0)


@overload(operator.neg, jit_options=_STRICT)
def _negate(a):  # type: ignore[no-untyped-def]
    return (lambda a: wide(-a.high, -a.low)) if a == _WIDE else None


@overload(abs, jit_options=_STRICT)
def _absolute(a):  # type: ignore[no-untyped-def]
    return (lambda a: -a if a.high < 0.0 else a) if a == _WIDE else None


def _generic(narrow: Callable[..., Any], broad: Callable[..., Any]) -> Callable[[Any], Any]:
    """Compile a Python function as `narrow` or `broad`, as its first argument is a double or a wide number."""

    def register(function: Any) -> Any:
        choose = (lambda a: broad if a == _WIDE else narrow, lambda a, b: broad if a == _WIDE else narrow)
        overload(function, jit_options=_STRICT, strict=False)(choose[narrow.__code__.co_argcount - 1])
        return function

    return register


@_generic(lambda a: a, lambda a: a.high)
def rounded(number: Number) -> float:
    """The nearest double."""
    return np.float64(number)


@_generic(lambda a, b: b, lambda a, b: wide(b, 0.0))
def promote(like: Number, value: float) -> Number:
    """A double as a number of the same kind as `like`."""
    return np.float64(value) if isinstance(like, float) else like * 0 + value


@_generic(lambda a: EPSILON, lambda a: WIDE_EPSILON)
def epsilon(like: Number) -> float:
    """The relative rounding error of numbers like this one."""
    return EPSILON if isinstance(like, float) else float(like.context.eps)


def _wide_root(a: Number) -> Number:
    if a.high <= 0.0:
        return wide(0.0, 0.0)
    guess = math.sqrt(a.high)
    return _normalised(guess, (a - wide(guess, 0.0) * guess).high / (2.0 * guess))


@_generic(lambda a: math.sqrt(a if a > 0.0 else 0.0), _wide_root)
def root(number: Number) -> Number:
    """The square root, or zero for a number that rounding made negative."""
    return max(number, number * 0) ** 0.5


@register_jitable
def _on_cache_line(flat: Array, size: int) -> Array:
    """`np.empty` does not start its arrays on a cache line, and loops over them lose a third."""
    skip = (-np.int64(flat.ctypes.data) & 63) // flat.itemsize
    return flat[skip : skip + size]


@_generic(lambda a, b: _on_cache_line(np.empty(b + 8), b), lambda a, b: np.empty(b, _WIDE))
def empty(like: Number, size: int) -> Array:
    """An uninitialised vector of numbers like this one."""
    return np.zeros(size) if isinstance(like, float) else np.full(size, like * 0, dtype=object)
