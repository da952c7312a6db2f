"""From the genes of a violation in floating point to a model in simple exact numbers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from theory.formula.syntax import TRUTH, VECTOR
from theory.formula.tree import Expr, make, number, variable
from theory.models import sampling
from theory.models.arrays import World
from theory.models.climb import Landscape
from theory.models.layout import Layout, Slot
from theory.models.spaces import Array
from theory.proof.checker import arithmetic
from theory.proof.models.evaluate import Evaluation
from theory.proof.models.model import Family, FiniteSet, Model, Normal, Number, Rule, Table, Value
from theory.proof.models.scalars import Undefined
from theory.proof.problem import CertificateError


def simplified(score: Callable[[Array], Array], genes: Array, good: Callable[[Array], Array]) -> Array:
    """Each gene in turn becomes the simplest number that keeps the score good."""
    genes = genes.copy()
    for simplest in (3, 6, 11, 11):
        options = np.stack(
            [
                *(np.full_like(genes, x) for x in (0, 1, -1, 2, -2, 3)),
                np.rint(genes),
                np.rint(2 * genes) / 2,
                *(_significant(genes, digits) for digits in (1, 2, 4)),
            ],
            1,
        )[:, :simplest]
        # Only an option that is simpler than what the gene has is worth a try.
        open_ = np.cumsum(options == genes[:, None], 1) == 0
        while open_.any():
            rows, columns = np.nonzero(open_)
            trials = np.repeat(genes[:, None], len(rows), 1)
            trials[rows, np.arange(len(rows))] = options[rows, columns]
            open_[rows, columns] = good(score(trials))
            if not (rows := np.flatnonzero(open_.any(1))).size:
                break
            # Changes that are good alone are made together, as far as they stay good.
            trials = np.repeat(genes[:, None], len(rows), 1)
            for position, row in enumerate(rows):
                trials[row, position:] = options[row, open_[row].argmax()]
            last = max(np.flatnonzero(good(score(trials))), default=0)
            genes, open_[rows[: last + 1]] = trials[:, last], False
    return genes


def _significant(values: Array, digits: int, side: Array = None) -> Array:
    """Rounded to so many digits: to the nearest, or else strictly towards a side."""
    unit = 10.0 ** (np.floor(np.log10(np.where(values == 0, 1, np.abs(values)))) - digits + 1)
    return (
        np.rint(values / unit)
        if side is None
        else np.where(side > 0, np.floor(values / unit + 1e-6) + 1, np.ceil(values / unit - 1e-6) - 1)
    ) * unit


def models(landscape: Landscape, genes: Array, good: Callable[[Array], Array]) -> Iterator[Model]:
    """Exact versions of one model, simplest first. They differ in how the moves of inequalities are rounded."""

    def rounding(digits: int, always: bool, amounts: Array, side: Array) -> Array:
        simple = np.vectorize(lambda x: x == 0 or bool(np.isfinite(x) and _fraction(x, 2000)))(amounts)
        return np.where((simple & (not always)) | (side == 0), amounts, _significant(amounts, digits, side))

    seen = []
    for digits, always in ((1, False), (2, False), (3, False), (5, False), (8, False), (2, True), (3, True)):
        world = landscape.world(genes[:, None], partial(rounding, digits, always))
        if good(landscape.scored(world, 1))[0] and (model := _model(landscape, world)) not in seen:
            seen.append(model)
            yield model


def _fraction(value: float, most: int) -> Fraction | None:
    for limit in (limit for limit in (2000, 10**5, 10**7) if limit <= most):
        if abs((near := Fraction(value).limit_denominator(limit)) - value) <= 1e-14 * max(abs(value), 1e3 / limit):
            return near
    return None


def _number(value: float) -> Number:
    """Scaling to a norm brings in square roots."""
    if not np.isfinite(value):
        return Fraction(0)
    if abs(float(decimal := Fraction(f"{value:.9g}")) - value) <= 1e-14 * abs(value):
        return decimal
    if (simple := _fraction(value, 10**5)) is not None:
        return simple
    if square := _fraction(value**2, 10**5):
        return make("sqrt", square) if value > 0 else -make("sqrt", square)
    return _fraction(value, 10**7) or Fraction(f"{value:.12g}")


def _model(landscape: Landscape, world: World) -> Model:
    layout = landscape.layout
    sources = []
    for chances in world.space.weights[: layout.finite, :, 0]:
        relative = [_fraction(x, 10**7) or Fraction(x) for x in chances / chances.max()]
        sources.append(tuple(x / sum(relative) for x in relative))
    values: dict[str, Value] = {name: Fraction(size) for name, size in layout.sizes.items()}
    for name, slot in layout.slots.items():
        cells = world.tables[name].data.reshape(slot.members, slot.width, slot.coordinates)
        members = (_member(layout, slot, cells[index], index) for index in range(slot.members))
        values[name] = _nested(members, slot.lengths)
    model = Model(values, tuple(sources), layout.shape.dimension)
    for move in landscape.moves:  # a variable that is defined by an equation may not be rational
        if move.kind == "set" and move.atom.formula.op == "==" and not move.atom.binders and move.place.op == "var":
            with arithmetic(), suppress(CertificateError, Undefined):
                exact = Evaluation(model, 0, lambda _: None).value(move.amount, {})
                if not isinstance(exact, Expr) or not exact.variables():
                    model = replace(model, values={**model.values, move.name: exact})
    return model


def _nested(members: Iterator[Value], lengths: tuple[int, ...]) -> Value:
    if not lengths:
        return next(members)
    *listed, rest = (_nested(members, lengths[1:]) for _ in range(lengths[0] + 1))
    return Family(tuple(listed), rest)


def _member(layout: Layout, slot: Slot, cells: Array, index: int) -> Value:
    kind, leaf = slot.variable.kind, slot.variable.leaf
    if kind == "rule":
        inputs = ({"x": variable(f"x{position}")} for position in range(len(cells) // len(sampling.FEATURES)))
        features = [None, *(feature.substitute(x) for x in inputs for feature in sampling.FEATURES)]
        return Rule(tuple(_combination(column, features) for column in cells.T), layout.reads)
    if kind == "normal":
        normals = [Normal(int(slot.sources[index]) + k, *map(_number, pair)) for k, pair in enumerate(cells.T)]
        return tuple(normals) if leaf == VECTOR else normals[0]
    entries: list[Value] = [
        bool(c[0] > 0) if leaf == TRUTH else tuple(map(_number, c)) if leaf == VECTOR else _number(c[0]) for c in cells
    ]
    if kind == "set":
        return FiniteSet(tuple(dict.fromkeys(entries)))
    if kind == "fixed" or len(set(entries)) == 1:
        return entries[0]
    return Table(int(slot.sources[index]), tuple(entries), own=bool(layout.copies))


def _combination(coefficients: Array, features: list[Expr | None]) -> Expr:
    total = None
    for coefficient, feature in zip(coefficients, features, strict=True):
        if coefficient:
            size = _number(abs(coefficient))
            term = size if isinstance(size, Expr) else number(size)
            term = term if feature is None else feature if size == 1 else term * feature
            total = (
                (term if coefficient > 0 else -term)
                if total is None
                else make("+-"[bool(coefficient < 0)], total, term)
            )
    return number(0) if total is None else total
