"""Placing and scaling laws and families so that they fit the hypotheses."""

import math
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from checks.falsify.automatic import shapes
from checks.falsify.automatic.evaluate import BLUR, Evaluator
from checks.falsify.automatic.hypotheses import Fact, parts_of
from checks.falsify.automatic.shapes import Atoms, Normal, point
from checks.falsify.enclosure import Enclosure
from checks.falsify.parameters import Point
from checks.falsify.reading import Inadmissible
from theory.formula.binding import HERE, function, is_random
from theory.formula.syntax import SET, VECTOR
from theory.formula.tree import Expr

SCALING_STEPS = 8


def same_everywhere(value: Enclosure, indices: shapes.Indices) -> Enclosure:
    return value


def at_indices(term: Expr, names: list[Expr], values: dict[str, Any], indices: shapes.Indices) -> Enclosure:
    """A term in which the variables among `names` stand for these indices."""
    inner = term
    used = [
        (name, index)
        for name, index in zip(names, indices, strict=False)
        if name.op == "var" and name.name in term.variables() and name.name not in values
    ]
    for name, _ in reversed(used):
        inner = function(name, inner)
    for _ in used:
        inner = inner.args[0]
    if not inner.variables() <= set(values):
        raise Inadmissible
    return Evaluator(values)(inner, tuple(point(index) for _, index in used))


def extreme(fact: Fact, term: Expr, largest: bool, evaluate: Evaluator) -> Enclosure:
    """The largest or least value of a term, over the outcomes and the sets of which the fact speaks."""
    closed = fact.closed("sup" if largest else "inf", term)
    return evaluate.survey(function(HERE, closed), ())[1] if is_random(closed) else evaluate(closed)


def fitting_scale(size: tuple[Fact, Expr, str, Expr], model_at: Any) -> float:
    """The scale at which a side reaches its limit, by secants in logarithms: one step, if the side is homogeneous."""
    fact, side, _, limit = size
    scale, previous, power = 1.0, None, 1.0
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        for _ in range(SCALING_STEPS):
            model = model_at(scale)
            excess = extreme(fact, side, True, model).middle.item() / model(limit).middle.item()
            if abs(math.log(excess)) < 1e-15:
                break
            if previous and abs(math.log(scale / previous[0])) > 1e-9:
                power = math.log(excess / previous[1]) / math.log(scale / previous[0])
            previous, scale = (scale, excess), scale * excess ** (-1 / power)
    return scale if 1e-100 < scale < 1e100 else 1.0


def crosses(size: tuple[Fact, Expr, str, Expr], model_at: Any, scale: float) -> bool:
    """Whether the side certainly passes its limit so near this scale that the blur takes in the solution."""
    fact, side, _, limit = size
    before, after = (
        extreme(fact, side - limit, True, model_at(scale * (1 + step))) for step in (-BLUR / 10, BLUR / 10)
    )
    return bool(before.high < 0 < after.low or after.high < 0 < before.low)


def placed_law(own: Point, low: float, high: float, mean: float | None) -> tuple[Any, float]:
    """The law at any scale, and the largest scale at which it stays between `low` and `high`."""
    origin = own.get("origin", "mean")
    if own.get("law") == "normal":

        def normal(scale: float) -> Normal:
            centre = own["sign"] * scale * (origin == "off centre") if mean is None else mean
            return Normal(partial(same_everywhere, point(centre)), partial(same_everywhere, point(scale)))

        return normal, math.inf
    base = Atoms.of(own.get("law", "two-point"), own["odds"] / (1 + own["odds"]), own.get("index", 1))
    values, chances = (
        (base.values, base.chances) if own.get("sign", 1) > 0 else (-base.values[::-1], base.chances[::-1])
    )
    if mean is not None:
        anchor, values = mean, values - chances @ values
    elif math.isfinite(low) or math.isfinite(high):
        anchor, values = (low, values - values[0]) if math.isfinite(low) else (high, values - values[-1])
    else:
        anchor, values = 0.0, values - {"mean": chances @ values, "usual value": 0, "off centre": -own["sign"]}[origin]
    largest = min(
        (end - anchor) / reach if reach else math.inf for end, reach in ((low, values[0]), (high, values[-1]))
    )
    return lambda scale: Atoms(np.clip(anchor + scale * values, low, high), chances), largest


def fixed_object(variable: Expr, seed: int, own: Point, dimension: int, low: float, high: float, scale: float) -> Any:
    _, count, kind = parts_of(variable.tag)

    def family(indices: shapes.Indices) -> Enclosure:
        if kind in (VECTOR, (SET, VECTOR)):
            return point(own["sign"] * scale * shapes.vectors(own["shape"], own["rate"], seed, dimension, indices))
        values = own["sign"] * scale * shapes.numbers(own["shape"], own["rate"], seed, indices)
        values = low + abs(values) if low >= 0 else high - abs(values) if high <= 0 else values
        return point(np.clip(values, low, high))

    if count:
        return family
    return family([np.arange(own["count"])[:, None] if isinstance(kind, tuple) else np.array([seed])])
