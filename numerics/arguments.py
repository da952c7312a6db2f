"""Checks of scalar and array arguments, with messages that give the name, the allowed range and the value."""

import math
from numbers import Integral, Real
from types import EllipsisType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def positive(name: str, value: float) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive finite number, got {value!r}")
    return float(value)


def fraction(name: str, value: float) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"{name} must lie strictly between 0 and 1, got {value!r}")
    return float(value)


def non_negative(name: str, value: Any, below: float = math.inf) -> float:
    if not isinstance(value, Real) or isinstance(value, bool) or not 0 <= float(value) < below:
        raise ValueError(f"{name} must be a number in [0, {below:g}), got {value!r}")
    return float(value)


def count(name: str, value: int, least: int = 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or value < least:
        raise ValueError(f"{name} must be an integer of at least {least}, got {value!r}")
    return int(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, got {value!r}")
    return bool(value)


def real_array(name: str, value: ArrayLike, *shape: int | EllipsisType | None) -> Floats:
    """`value` as an array of doubles, copied only to convert it.

    A shape, if given, must be met by a non-empty array. None in it stands for any length, and `...` for any shape.
    """
    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biufO" or value is None:
            raise TypeError(f"got {'complex numbers' if array.dtype.kind == 'c' else repr(value):.60}")
        array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if shape == (...,):
        if not array.size:
            raise ValueError(f"{name} must hold at least one number")
    elif shape and not (array.size and (array.shape == shape or _fits(array.shape, shape))):
        wanted = ", ".join("any" if length is None else str(length) for length in shape)
        raise ValueError(f"{name} must be a non-empty array of shape ({wanted}), got shape {array.shape}")
    return array


def _fits(got: tuple[int, ...], wanted: tuple[Any, ...]) -> bool:
    return len(got) == len(wanted) and all(want in (None, length) for want, length in zip(wanted, got, strict=True))


def finite_array(name: str, value: ArrayLike, *shape: int | EllipsisType | None) -> Floats:
    """A `real_array` without nan or infinity."""
    array = real_array(name, value, *shape)
    magnitude(name, array)
    return array


def magnitude(name: str, array: Floats) -> float:
    """A number between the largest entry and the norm of the array. Refuses nan and infinity, in the same pass."""
    flat = array.ravel("K")
    square = float(np.vdot(flat, flat))
    if 1e-200 < square < 1e200:
        return math.sqrt(square)
    largest = float(np.abs(flat).max(initial=0.0))
    if not math.isfinite(largest):
        place = np.unravel_index(np.isfinite(array).argmin(), array.shape)
        where = f"the entry at {[int(index) for index in place]}" if place else "it"
        raise ValueError(f"{name} must be finite, but {where} is {array[place]}")
    return largest


def radius_array(name: str, value: ArrayLike, *shape: int | EllipsisType | None) -> Floats:
    """A `real_array` of numbers from zero to infinity, both included."""
    radii = real_array(name, value, *shape)
    if not (radii >= 0).all():
        raise ValueError(f"{name} must be non-negative, got {radii[~(radii >= 0)].flat[0]}")
    return radii


def weight_array(name: str, value: ArrayLike, length: int) -> Floats:
    """`length` non-negative numbers that are not all zero. A single number stands for equal weights."""
    weights = finite_array(name, np.full(length, value) if isinstance(value, Real) else value, length)
    if weights.min() < 0:
        raise ValueError(f"{name} must not be negative, got {weights.min():g}")
    if weights.max() == 0:
        raise ValueError(f"{name} must have a weight that is not zero")
    if not 1e-100 < weights.max() < 1e100:
        raise ValueError(f"the largest {name} must be between 1e-100 and 1e100, got {weights.max():g}")
    return weights
