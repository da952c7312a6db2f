"""Formulas with sums, vectors and expectations, on arrays and in interval arithmetic.

The last axis of a value holds a vector's coordinates, and each enclosing binder has one axis further to the left.
So a nest of binders is one broadcast computation. Use it with NumPy's warnings turned off.
"""

import math
from collections.abc import Callable, Collection, Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from checks.falsify.automatic.outcomes import Outcome, Survey, TooLarge
from checks.falsify.automatic.shapes import NORMAL_REACH, Normal, Variable, point
from checks.falsify.enclosure import ROUNDING, Enclosure, apply, enclose
from checks.falsify.reading import Inadmissible, quotient
from theory.formula.binding import OUTCOMES
from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import RELATIONS, TRUTH
from theory.formula.tree import Expr

MOST_ENTRIES = 3_000_000
# Atoms' probabilities are taken to be this accurate.
CHANCE_ERROR = 1e-13
BLUR = 1e-9
LARGEST_EXACT = 2**31
_WHOLE = {"+": np.add, "-": np.subtract, "*": np.multiply, "neg": np.negative, "max": np.maximum, "min": np.minimum}
_WHOLE |= {"abs": np.abs}

Bound = tuple[Any, ...]


class Truth(NamedTuple):
    """Where a formula certainly holds and certainly fails. `margin` grows with its truth, and is nan if undefined."""

    holds: Any
    fails: Any
    margin: Any

    def __invert__(self) -> "Truth":
        return Truth(self.fails, self.holds, -self.margin)

    def __and__(self, other: "Truth") -> "Truth":
        return _strict(self.holds & other.holds, self.fails | other.fails, np.minimum(self.margin, other.margin))

    def indicator(self) -> Enclosure:
        return Enclosure(*(np.where(np.isnan(self.margin), np.nan, end) for end in (self.holds, ~self.fails)))


def _strict(holds: Any, fails: Any, margin: Any) -> Truth:
    return Truth(holds & ~np.isnan(margin), fails & ~np.isnan(margin), margin)


def known(holds: bool, fails: bool = False) -> Truth:
    return Truth(np.array([holds]), np.array([fails]), np.array([math.inf if holds else -math.inf]))


TRUE = known(True)


class Evaluator:
    """`values` has an `Enclosure` for a number, vector or set, a function of the indices for a family, or a `Variable`.

    `entries` counts the numbers computed so far. `coarse` says that some value has more error than rounding gives.
    The `blurred` variables meet an equation only to rounding, so they are widened to take in its exact solution.
    """

    def __init__(self, values: Mapping[str, Any], dimension: int = 1, blurred: Collection[str] = ()) -> None:
        self.values, self.dimension, self.blurred = values, dimension, blurred
        self.entries, self.coarse = 0, False
        self._closed: dict[Expr, tuple[Any, bool]] = {}

    def __call__(self, node: Expr, bound: Bound = ()) -> Any:
        """An `Enclosure` or a `Truth`. `bound` has the values of the enclosing binders' variables, outermost first."""
        if node.op == "bound":
            return bound[-1 - int(node.value)]
        if node.loose:
            found = self._compute(node, bound)
            self.entries += np.size(found[0])
            return found
        if node not in self._closed:
            before, self.coarse = self.coarse, False
            found = self._compute(node, ())
            flat = [np.reshape(part, np.shape(part)[-1:] or 1) for part in found]
            self._closed[node], self.coarse = (type(found)(*flat), self.coarse), before
        found, coarse = self._closed[node]
        self.coarse |= coarse
        return found

    def _compute(self, node: Expr, bound: Bound) -> Any:
        op, args = node.op, node.args
        if op == "num":
            whole = node.value.denominator == 1 and node.value < LARGEST_EXACT
            return point(int(node.value)) if whole else enclose(node.value)
        if op == "var":
            return self._read(node.name, self.values[node.name])
        if op == "zero":
            return point(np.zeros(self.dimension))
        if op == "at":
            return self._entry(node, bound)
        if op in ("E", "Pr", "integrable") or args[:1] == (OUTCOMES,):
            return self._over_outcomes(node, bound)
        if op in ("sum", "product", "sup", "inf", "greatest", "least", "all", "any"):
            return self._over_members(node, bound)
        if op == "in":
            return self._membership(node, bound)
        return operate(op, *(self(part, bound) for part in args))

    def _entry(self, node: Expr, bound: Bound) -> Any:
        target = node
        arguments: list[Any] = []
        while target.op == "at":
            arguments.insert(0, self(target.args[1], bound))
            target = target.args[0]
        given = self.values[target.name]
        if not isinstance(given, Variable):
            return self._read(target.name, given([whole(index) for index in arguments]))
        indices = [whole(index) for index in arguments[1:]]
        found = given.law.placed(arguments[0](target.name, [] if given.copies else indices), indices)
        return operate(">", found, point(0)) if sort_of(node) == TRUTH else self._read(target.name, found)

    def _read(self, name: str, value: Enclosure) -> Enclosure:
        if name not in self.blurred:
            return value
        return Enclosure(value.low - BLUR * abs(value.low), value.high + BLUR * abs(value.high))

    def members(self, domain: Expr, bound: Bound) -> tuple[Enclosure, Truth]:
        """Candidates along a new axis, and which of them belong to the set."""
        axis = (-1, *[1] * len(bound))
        if domain.op == "where":
            elements, inside = self.members(domain.args[0], bound)
            passes = self(domain.args[1].args[0], (*bound, elements))
            return elements, _masked(passes, inside.fails, ~TRUE) & inside
        if domain.op == "var":
            rows = self.values[domain.name].low
            return self._read(domain.name, point(rows.reshape(*axis, rows.shape[-1]))), TRUE
        low, high = (whole(operate("ceil", self(end, bound))) for end in domain.args)
        if (high.max() - low.min()) * max(low.size, high.size) > MOST_ENTRIES:
            raise TooLarge
        indices = np.arange(low.min(), max(high.max(), low.min() + 1)).reshape(*axis, 1)
        inside = (low <= indices) & (indices < high)
        return point(indices), TRUE if inside.all() else Truth(inside, ~inside, np.where(inside, np.inf, -np.inf))

    def _over_members(self, node: Expr, bound: Bound, body: Callable[[Expr, Bound], Any] | None = None) -> Any:
        elements, inside = self.members(node.args[0], bound)
        count, op = len(elements.low), node.op
        if count * math.prod(_length(one) for one in bound) > MOST_ENTRIES:
            raise TooLarge
        found = (body or self)(node.args[1].args[0], (*bound, elements))

        def along(function: Any, values: Any) -> Any:
            shape = np.broadcast_shapes(np.shape(values), (count, *[1] * (len(bound) + 1)))
            return function(np.broadcast_to(values, shape), axis=0)

        if isinstance(found, Truth):
            found = found if op == "all" else ~found
            found = _masked(found, inside.fails, TRUE)
            margin = along(np.min, np.where(np.isnan(inside.margin), np.nan, found.margin))
            every = _strict(along(np.all, found.holds), along(np.any, found.fails & inside.holds), margin)
            return every if op == "all" else ~every
        if op == "sum":
            found = _masked(found, inside.fails, point(0))
            return total(found, lambda values: along(np.sum, values), count)
        if op == "product":
            low, high = (
                np.broadcast_to(end, np.broadcast_shapes(np.shape(end), elements.low.shape))
                for end in _masked(found, inside.fails, point(1))
            )
            return _product(Enclosure(low * 1.0, high * 1.0))
        found = operate("neg", found) if op in ("inf", "least") else found
        low, high = (
            along(np.max, np.where(kept, end, -np.inf))
            for end, kept in zip(found, (inside.holds, ~inside.fails), strict=True)
        )
        undefined = np.isinf(low) & (low < 0) | along(np.any, np.isnan(inside.margin))
        largest = Enclosure(np.where(undefined, np.nan, low), np.where(undefined, np.nan, high))
        return operate("neg", largest) if op in ("inf", "least") else largest

    def _membership(self, node: Expr, bound: Bound) -> Truth:
        element = self(node.args[0], bound)
        if node.args[1].op == "integers":
            return operate("==", operate("floor", element), element)
        elements, _ = self.members(node.args[1], bound)
        equal = operate("==", element, elements)
        return Truth(equal.holds.any(axis=0), equal.fails.all(axis=0), equal.margin.max(axis=0))

    def survey(self, function: Expr, bound: Bound, reach: float = math.inf) -> tuple[Survey, Any]:
        """Which coordinates a function of the outcome reads, and all that its value can be."""
        survey = Survey(self.values, len(bound), reach)
        return survey, self(function.args[0], (*bound, survey))

    def _over_outcomes(self, node: Expr, bound: Bound) -> Any:
        """Exactly, by listing the outcomes; TooLarge if they are too many."""
        function, op = node.args[1], node.op
        survey, anywhere = self.survey(function, bound, math.inf if op in ("all", "any") else NORMAL_REACH)
        if op == "integrable":
            return self._is_integrable(node, bound, anywhere, survey.has_normal)
        if op in ("all", "any") and (survey.has_normal or np.all(anywhere.holds | anywhere.fails)):
            return Truth(*(_without_axis(part, bound) for part in anywhere))
        degree = _degree(function.args[0], self.values) if op == "E" else math.inf
        self.coarse |= survey.has_normal and math.isinf(degree)
        outcome, chances = survey.listed(degree, MOST_ENTRIES // math.prod(_length(one) for one in bound))
        found = self(function.args[0], (*bound, outcome))
        if op in ("all", "any"):
            found = found if op == "all" else ~found
            holds, fails, margin = (
                np.broadcast_to(part, np.broadcast_shapes(np.shape(part), chances.shape)) for part in found
            )
            every = _strict(holds.all(axis=0), fails.any(axis=0), margin.min(axis=0))
            return every if op == "all" else ~every
        low, high = found.indicator() if op == "Pr" else found
        mean = total(
            Enclosure(low * chances, high * chances), lambda values: values.sum(axis=0), len(chances), CHANCE_ERROR
        )
        return Enclosure(*(np.clip(end, 0, 1) for end in mean)) if op == "Pr" else mean

    def _is_integrable(self, node: Expr, bound: Bound, anywhere: Enclosure, has_normal: bool) -> Truth:
        """It is if it is bounded on the support. Where that is not evident, finitely many outcomes can be listed."""
        size = abs(anywhere.low) + abs(anywhere.high)
        if not (has_normal or np.all(size < 1e250)):
            size = abs(self._over_outcomes(Expr("E", node.args), bound).low)
        return Truth(_without_axis(size < 1e250, bound), *known(False)[1:])

    def ratio(self, formula: Expr, bound: Bound) -> Enclosure:
        """The largest of measured over allowed, for an inequality that is stated of all members of some sets."""
        if formula.op == "all":
            return self._over_members(Expr("sup", formula.args), bound, self.ratio)
        small, big = (self(side, bound) for side in formula.args[:: 1 if formula.op in ("<", "<=") else -1])
        return Enclosure(
            quotient(1.0 * small.low, 1.0 * big.high, 0.0), quotient(1.0 * small.high, 1.0 * big.low, np.inf)
        )


def _length(variable: Enclosure | Outcome) -> int:
    return len(variable.low) if isinstance(variable, Enclosure) else variable.count


def _without_axis(values: Any, bound: Bound) -> Any:
    return values[0] if np.ndim(values) > len(bound) + 1 else values


def _masked(found: Any, left_out: Any, neutral: Any) -> Any:
    if not np.any(left_out):
        return found
    return type(found)(*(np.where(left_out, other, part) for part, other in zip(found, neutral, strict=True)))


def whole(value: Enclosure) -> Any:
    if not np.all((value.low == value.high) & (value.low % 1 == 0) & (abs(value.low) < LARGEST_EXACT)):
        raise Inadmissible
    return value.low.astype(int)


def total(terms: Enclosure, add: Callable[[Any], Any], count: int, error: float = 0.0) -> Enclosure:
    """A sum of `count` terms is off by at most that many roundings of the sum of their sizes."""
    if terms.low.dtype.kind == "i" and np.abs(terms.low).max() < LARGEST_EXACT:
        return point(add(terms.low))
    slack = error + ROUNDING * (1 + count / 8)
    low, high = add(terms.low), add(terms.high)
    return Enclosure(low - slack * add(np.abs(terms.low)), high + slack * add(np.abs(terms.high)))


def _product(factors: Enclosure) -> Enclosure:
    """Along the first axis, by halves."""
    if (count := len(factors.low)) == 1:
        return Enclosure(factors.low[0], factors.high[0])
    padded = [np.concatenate([end, np.ones_like(end[: count % 2])]) for end in factors]
    return _product(operate("*", *(Enclosure(*(end[start::2] for end in padded)) for start in (0, 1))))


def operate(op: str, *args: Any) -> Any:
    if op in ("and", "or"):
        return reduce(Truth.__and__, args, TRUE) if op == "and" else ~operate("and", *(~part for part in args))
    if op == "not":
        return ~args[0]
    if op == "implies":
        return operate("or", ~args[0], _masked(args[1], args[0].fails, TRUE))
    if op in RELATIONS:
        return _compared(op, *args)
    if op == "if":
        yes, condition, no = args
        first, second = _masked(yes, condition.fails, no), _masked(no, condition.holds, yes)
        either = Enclosure(np.minimum(first.low, second.low), np.maximum(first.high, second.high))
        return (
            _masked(either, np.isnan(condition.margin), point(np.nan)) if np.isnan(condition.margin).any() else either
        )
    if op in ("dot", "norm"):
        terms = operate("*", *args) if op == "dot" else operate("**", args[0], point(2))
        added = total(terms, lambda values: values.sum(axis=-1, keepdims=True), terms.low.shape[-1])
        return added if op == "dot" else operate("sqrt", Enclosure(np.maximum(added.low, 0), added.high))
    exact = all(
        one.low.dtype.kind == "i" and np.array_equal(*one) and np.abs(one.low).max() < LARGEST_EXACT for one in args
    )
    if exact and op in _WHOLE:
        return point(_WHOLE[op](*(one.low for one in args)))
    return apply(op, *(one if one.low.dtype.kind == "f" else Enclosure(1.0 * one.low, 1.0 * one.high) for one in args))


def _compared(op: str, left: Enclosure, right: Enclosure) -> Truth:
    if op in (">", ">=", "!="):
        return ~_compared({">": "<=", ">=": "<", "!=": "=="}[op], left, right)
    (a, b), (c, d) = left, right
    margin = np.where(np.isnan(a) | np.isnan(b) | np.isnan(c) | np.isnan(d), np.nan, np.nan_to_num(1.0 * c - b))
    if op != "==":
        return _strict(*((b < c, a >= d) if op == "<" else (b <= c, a > d)), margin)
    coordinates: dict[str, Any] = {"axis": -1, "keepdims": True}
    return _strict(
        ((b <= c) & (d <= a)).all(**coordinates),
        ((a > d) | (b < c)).any(**coordinates),
        -abs(margin).max(**coordinates),
    )


def _degree(node: Expr, values: Mapping[str, Any]) -> float:
    """Its degree as a polynomial in the normal variables; infinite if it is none."""
    if node.op == "var":
        return float(isinstance(getattr(values[node.name], "law", None), Normal))
    degrees = [_degree(part, values) for part in node.args]
    if not any(degrees):
        return 0
    if node.op in ("+", "-", "neg", "lambda") or (node.op in ("at", "/") and not degrees[1]):
        return max(degrees)
    if node.op in ("*", "dot"):
        return sum(degrees)
    if node.op in ("sum", "E") and not degrees[0]:
        return degrees[1]
    if node.op == "**" and (power := rational_value(node.args[1])) and power.denominator == 1 and 0 < power <= 32:
        squared_norm = node.args[0].op == "norm" and power % 2 == 0
        return int(power) * (_degree(node.args[0].args[0], values) if squared_norm else degrees[0])
    return math.inf
