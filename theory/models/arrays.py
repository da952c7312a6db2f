"""Formulas of the whole language in floating point, over a batch of models at once. Nothing here is rigorous.

An undefined value is nan. A formula's value is a margin in [-1, 1], positive where it is true, so that a search can
see how nearly it fails. Infinite sets are sampled, and integrals and series are computed by quadrature.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from theory.formula import floating
from theory.formula.binding import HERE, INFINITY, OUTCOMES, at, opened, over
from theory.formula.domain import own_conditions
from theory.formula.sorts import free_variables, sort_of
from theory.formula.syntax import BINDERS, INDEX, OUTCOME, REAL, RELATIONS, SET, TRUTH, VECTOR, Sort
from theory.formula.tree import Expr, make, number, variable
from theory.models import sampling
from theory.models.spaces import Array, Outcomes, Space, Table, along

TIE = 1e-11
MAX_RANGE = 2000
_UFUNCS: dict[str, Callable[..., Array]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "neg": np.negative, "abs": np.abs, "sqrt": np.sqrt},
    **{"max": np.maximum, "min": np.minimum},
    "/": lambda x, y: x / np.where(y == 0, np.nan, y),
    "**": lambda x, y: _finite(x**y + 0 * (x + y)),
    "exp": lambda x: _finite(np.exp(np.maximum(x, -690))),
    "log": lambda x: np.log(np.where(x == 0, np.nan, x)),
    "floor": lambda x: np.floor(x + TIE),
    "ceil": lambda x: np.ceil(x - TIE),
    "dot": lambda x, y: (x * y).sum(-1, keepdims=True),
    "norm": lambda x: np.sqrt((x * x).sum(-1, keepdims=True)),
}
# What is small in a comparison of this style.
_FLOORS = {"": 1e-3, "tail ": 1e-3, "sign": 1e-300}
_TAILS = frozenset({"Pr", "exp", "integral", "erfc", "Phi"})


class Unsupported(ValueError):
    """A formula that has no value in a small model."""


class TooLarge(Exception):
    """The models of this shape would take too much memory."""


@dataclass
class World:
    """A batch of models. A function that is not a Table is a callable of its arguments' arrays."""

    tables: dict[str, Any]
    space: Space
    dimension: int = 1
    terms: Mapping[str, Callable[..., Array]] = field(default_factory=dict)
    # How many members of a family a function of it is given.
    reads: int = 0
    # How many combinations of values nested binders may have.
    room: float = np.inf


@lru_cache(maxsize=10_000)
def open_at(target: Expr, depth: int) -> tuple[Expr, Expr]:
    """A lambda's variable for a binder at this depth, under a name that nobody can type, and its body."""
    each = variable(f"′{depth}", target.tag)
    return each, at(target, each)


@lru_cache(maxsize=10_000)
def spine(expr: Expr) -> tuple[Expr, tuple[Expr, ...]]:
    """The head of an application and all its arguments."""
    if expr.op != "at":
        return expr, ()
    head, arguments = spine(expr.args[0])
    return head, (*arguments, expr.args[1])


class Scope:
    """Inside `depth` binders. A term is computed in the outermost scope that has its variables, and only once."""

    def __init__(self, world: World, parent: Scope | None = None, name: str = "", bound: Any = None) -> None:
        self.world, self.parent, self.name, self.bound = world, parent, name, bound
        self.depth: int = 0 if parent is None else parent.depth + 1
        self.size = 1 if parent is None else len(bound.position if isinstance(bound, Outcomes) else bound)
        self.extent: int = 1 if parent is None else parent.extent * self.size
        if self.extent > world.room:
            raise TooLarge
        self._known: dict[Expr, Any] = {}

    def value(self, expr: Expr) -> Array:
        if self.parent is not None and self.name not in expr.variables():
            return self.parent.value(expr)
        if (found := self._known.get(expr)) is None:
            found = self._known[expr] = self.margin(expr) if sort_of(expr) == TRUTH else self._term(expr)
        return found

    def margin(self, formula: Expr, style: str = "") -> Array:
        """`style` is "ratio" or "logarithm" for a claim, whose sides may both be tiny."""
        op, args = formula.op, formula.args
        if op in RELATIONS:
            return compare(op, self.value(args[0]), self.value(args[1]), _style(formula, style))
        if op in ("and", "or"):
            parts = [self.margin(part, style) for part in args]
            return reduce(np.minimum if op == "and" else np.maximum, parts) if parts else np.ones((1, 1))
        if op == "not":
            return -self.margin(args[0], style)
        if op == "implies":
            condition = self.value(args[0])
            return np.where(condition > 0, self.margin(args[1], style), 1 + 0 * condition)
        if op in ("all", "any"):
            return self._binder(formula, style)
        if op == "in":
            return self._member(*args)
        if op in ("independent", "independent family"):
            return np.full((1, 1), 1.0 if self.world.space.independent else -0.5)
        return self._term(formula)

    def _term(self, expr: Expr) -> Array:
        op, args = expr.op, expr.args
        if op in _UFUNCS:
            return _UFUNCS[op](*map(self.value, args))
        if op == "var" and expr.name == self.name:
            return self.bound
        if op in ("var", "at", "named", "call"):
            return self._applied(expr)
        if op in BINDERS:
            return self._binder(expr, "")
        if op == "if":
            condition = self.value(args[1])
            return np.where(condition > 0, self.value(args[0]), self.value(args[2])) + 0 * condition
        if op == "zero":
            return np.zeros((1, self.world.dimension))
        if op == "some":
            return self._some(args[0])
        template, needs = _template(op, len(args), expr if not args else None)
        values = {f"x{position}": self.value(part) for position, part in enumerate(args)}
        defined = reduce(np.logical_and, (floating.evaluate(need, values) for need in needs), np.ones((1, 1), bool))
        return np.where(defined, floating.evaluate(template, values), np.nan)

    def unfolded(self, expr: Expr) -> Expr:
        head, arguments = spine(expr)
        if head.op == "named" and head.name not in self.world.terms:
            return self.unfolded(at(head.tag, *head.args, *arguments))
        return expr

    def address(self, expr: Expr) -> tuple[Any, list[Array], Outcomes | None]:
        """A variable's table, and the values of its arguments apart from the outcome."""
        head, arguments = spine(expr)
        if head.op != "var" or head.name not in self.world.tables:
            raise Unsupported(f"no value was given for {head.name or head}")
        values = [x for part in arguments for x in self._inputs(part)]
        outcomes = values.pop(0) if values and isinstance(values[0], Outcomes) else None
        return self.world.tables[head.name], values, outcomes

    def _inputs(self, argument: Expr) -> list[Array]:
        if not isinstance(sort_of(argument), tuple):
            return [self.value(argument)]
        return [x for index in range(self.world.reads) for x in self._inputs(at(argument, number(index)))]

    def _applied(self, expr: Expr) -> Array:
        if (meant := self.unfolded(expr)) is not expr:
            return self.value(meant)
        head, arguments = spine(expr)
        if head.op != "var" and head.name in self.world.terms:
            return self.world.terms[head.name](*map(self.value, (*head.args, *arguments)))
        table, values, outcomes = self.address(expr)
        if not isinstance(table, Table):
            return table(*values)
        if table.kind != "rule":
            return table.at(values, outcomes)
        cell, inputs = table.cell(values, None), values[len(table.lengths) :]
        coordinates = [{"x": x[..., k : k + 1]} for x in inputs for k in range(x.shape[-1])]
        features = [floating.evaluate(feature, x) for x in coordinates for feature in sampling.FEATURES]
        return sum((table.read(cell + k) * feature for k, feature in enumerate(features, 1)), table.read(cell))

    def _member(self, element: Expr, domain: Expr) -> Array:
        if (meant := self.unfolded(domain)) is not domain:
            return self.value(make("in", element, meant))
        if domain.op == "integers":
            return self.value(make("==", make("floor", element), element))
        each = variable("′", sort_of(element))
        return self.value(over("any", each, domain, make("==", each, element)))

    def _some(self, domain: Expr) -> Array:
        """The element with the least first coordinate."""
        inner, weights = self.enter(domain, sort_of(domain)[1])
        members, weights = inner.spread(inner.bound, weights)
        best = np.argmin(np.where(weights > 0, members, np.inf)[..., :1], 0)[None]
        return np.take_along_axis(np.where(weights > 0, members, np.nan), best, 0)[0]

    def enter(self, domain: Expr, sort: Sort, purpose: str = "all", body: Expr | None = None) -> tuple[Scope, Array]:
        """A scope whose variable runs over the set, and how much each element counts: 0 for one that is left out.

        Without a `body`, a bound outcome only has to show each member's own values.
        """
        domain, depth, world = self.unfolded(domain), self.depth + 1, self.world
        name, weights = f"′{depth}", np.ones((1, 1))
        if domain.op == "where":
            inner, weights = self.enter(domain.args[0], sort, purpose, body)
            kept = inner.value(open_at(domain.args[1], depth)[1])
            return inner, weights * (kept > 0) + 0 * kept
        if domain == OUTCOMES:
            whole = body is not None and (not world.space.copies or (purpose != "all" and _gathers(body, name)))
            outcomes = world.space.outcomes(depth, whole)
            return Scope(world, self, name, outcomes), outcomes.weights
        if domain.op in ("range", "interval"):
            low, high = (None if end in (INFINITY, -INFINITY) else self.value(end) for end in domain.args)
            members, weights = (
                sampling.interval(low, high, depth, purpose in ("integral", "integrable"))
                if domain.op == "interval"
                else self._range(low, high, purpose, body)
            )
        elif domain.op in ("everything", "integers"):
            members = along(sampling.everywhere(domain.op, world.dimension if sort == VECTOR else 0), depth)
        else:
            table, indices, _ = self.address(domain)
            members = table.read(table.cell(indices, None) + along(np.arange(table.width), depth))
        return Scope(world, self, name, members), weights

    def _range(self, low: Array, high: Array | None, purpose: str, body: Expr | None) -> tuple[Array, Array]:
        depth, low = self.depth + 1, np.ceil(low - TIE)
        if high is None:
            steps, weights = sampling.endless(purpose in ("sum", "integrable"))
            return low + along(steps, depth), along(weights, depth)
        length = np.maximum(np.ceil(high - TIE) - low, 0)
        if copies := self.world.space.copies:  # all members are alike, so one stands for many
            scope: Scope | None = self
            while scope is not None and body is not None:
                if (
                    isinstance(scope.bound, Outcomes)
                    and scope.bound.counts is not None
                    and scope.name in body.variables()
                ):
                    atom, ones = along(np.arange(2.0), depth), scope.bound.counts
                    return atom, np.where(length == copies, np.where(atom == 1, ones, copies - ones), np.nan)
                scope = scope.parent
            return along(np.zeros(1), depth), length
        most = MAX_RANGE if length.shape[-2] == 1 else 64
        steps = along(np.arange(max(1, min(np.nan_to_num(length).max(), most))), depth)
        return low + steps, np.where(length <= most, steps < length, np.nan)

    def spread(self, *arrays: Array) -> list[Array]:
        """The arrays, each with this scope's axis in full."""
        lifted = [x.reshape((1,) * (self.depth + 2 - x.ndim) + x.shape) for x in arrays]
        return [x if len(x) == self.size else np.broadcast_to(x, (self.size, *x.shape[1:])) for x in lifted]

    def _binder(self, expr: Expr, style: str) -> Array:
        op = expr.op
        if (unlisted := _without_listing(op, self.unfolded(expr.args[0]), expr.args[1])) is not None:
            return self.value(unlisted)
        each, body = open_at(expr.args[1], self.depth + 1)
        inner, weights = self.enter(expr.args[0], each.tag, op, body)
        values, weights = inner.spread(inner.margin(body, style) if style else inner.value(body), weights)
        if op == "Pr":
            return ((values > 0) * weights + 0 * values).sum(0)
        if op in ("E", "Var", "rademacher", "normal"):
            mean = (values * weights).sum(0)
            if op == "E":
                return mean
            variance = ((values - mean) ** 2 * weights).sum(0)
            if op == "Var":
                return variance
            if op == "rademacher":
                return np.minimum(compare("==", np.abs(values), 1.0).min(0), compare("==", mean, 0.0))
            stated = zip((mean, variance), map(self.value, expr.args[2:]), strict=True)
            slack = 0.02 if self.world.space.normals > 1 else 0.0
            return reduce(np.minimum, (slack + compare("==", x + 1, y + 1) for x, y in stated))
        if op in ("sum", "integral", "integrable"):
            terms = np.where(weights == 0, 0, values * weights)
            total = sampling.limit(terms) if expr.args[0].args[1:] == (INFINITY,) else terms.sum(0)
            return 1 + 0 * total if op == "integrable" else total
        if op == "product":
            return _finite(np.where(weights == 0, 1, values**weights).prod(0))
        sign = 1 if op in ("any", "sup", "greatest") else -1
        absent = -1 if op in ("all", "any") else -np.inf
        best = sign * np.where(weights == 0, absent, sign * values + 0 * weights).max(0)
        return best if op in ("all", "any") else np.where(np.isinf(best), np.nan, best)


def _finite(values: Array) -> Array:
    """An overflow says nothing about the claim, so it is treated as no value."""
    return values + 0 * values


def compare(op: str, left: Array, right: Array, style: str = "") -> Array:
    gap, size = right - left if op[0] == "<" else left - right, np.abs(left) + np.abs(right)
    if op in ("==", "!=") and gap.shape[-1] > 1:
        gap, size = np.abs(gap).sum(-1, keepdims=True), size.sum(-1, keepdims=True)
    margin = gap / (size + _FLOORS.get(style, 1e-5))
    if style.startswith("tail"):
        fine = np.where(size < 1e-280, np.nan, gap / size)
        if style == "tail logarithm":
            logs = np.log(left), np.log(right)
            fine = np.sign(gap) * np.abs(logs[0] - logs[1]) / (np.abs(logs[0]) + np.abs(logs[1]) + 1e-3)
        margin = np.where((left > 0) & (right > 0), fine, margin)
    if op in ("==", "!="):
        return (TIE - np.abs(margin)) * (1 if op == "==" else -1)
    return margin + (TIE if op[1:] else -TIE)


@lru_cache(maxsize=1000)
def _style(relation: Expr, style: str) -> str:
    """Probabilities and exponentials are accurate however small they are; other small values may be rounding."""
    if {side.op for side in relation.args} == {"var", "num"} and not style:
        return "sign"
    return (
        f"tail {style}" if sort_of(relation.args[0]) == REAL and any(n.op in _TAILS for n in relation.walk()) else style
    )


@lru_cache(maxsize=1000)
def _gathers(body: Expr, outcome: str) -> bool:
    """Whether it brings together several members of a random family."""
    return any(
        part.op in BINDERS and part.args[0].op == "range" and outcome in part.variables() for part in body.walk()
    )


@lru_cache(maxsize=1000)
def _template(op: str, count: int, constant: Expr | None) -> tuple[Expr, list[Expr]]:
    term = make(op, *(variable(f"x{position}") for position in range(count))) if constant is None else constant
    if not term.plain:
        raise Unsupported(f"{op} has no value here")
    return term, own_conditions(term)


@lru_cache(maxsize=1000)
def _without_listing(op: str, domain: Expr, target: Expr) -> Expr | None:
    """A binder over a set that is written out, or is an image, as a term without that set."""
    if domain.op != "where" or domain.args[0].op != "everything" or op == "some":
        return None
    each, test = opened(domain.args[1], target.variables())

    def unlisted(test: Expr) -> Expr | None:
        if test.op == "==" and test.args[0] == each and each.name not in test.args[1].variables():
            return at(target, test.args[1])
        if test.op == "any" and each.name not in test.args[0].variables():
            source, body = opened(test.args[1], target.variables() | {each.name})
            return None if (inner := unlisted(body)) is None else over(op, source, test.args[0], inner)
        parts = [part for choice in test.args * (test.op == "or") if (part := unlisted(choice)) is not None]
        joint = {"all": "and", "any": "or", "sup": "max", "greatest": "max"}.get(op, "min")
        return reduce(lambda x, y: make(joint, x, y), parts) if parts and len(parts) == len(test.args) else None

    return unlisted(test)


def evaluate(
    expr: Expr, values: Mapping[str, Any], weights: Any = None, terms: Mapping[str, Callable[..., Array]] | None = None
) -> Array:
    """The value in one model, with the outcome's axis first if `expr` is random.

    A variable's array has an axis for each argument of its sort (the outcome, then the indices; a set has an axis of
    elements), and then a vector's coordinates. A function is a callable. `weights` are the outcomes' probabilities.
    """
    tables, size, dimension = {}, 1, 1
    for name, node in free_variables(expr).items():
        if node != HERE and name in values:
            table = tables[name] = values[name] if callable(values[name]) else _table(node.tag, values[name])
            if isinstance(table, Table):
                size = max(size, table.width if table.kind == "random" else 1)
                dimension = max(dimension, table.data.shape[-1])
    chances = np.full(size, 1 / size) if weights is None else np.asarray(weights, dtype=float)
    scope = Scope(World(tables, Space(chances[None, :, None], independent=True), dimension, terms or {}))
    with np.errstate(all="ignore"):
        if HERE.name in expr.variables():
            scope = Scope(scope.world, scope, HERE.name, scope.world.space.outcomes(1, True))
            found = scope.spread(scope.value(expr))[0][:, 0]
        else:
            found = scope.value(expr)[0]
    return found if sort_of(expr) == VECTOR else found[..., 0]


def _table(sort: Sort, values: Any) -> Table:
    kind, families = "fixed", 0
    while isinstance(sort, tuple):
        families += sort[0] in (INDEX, REAL)
        kind = {OUTCOME: "random", SET: "set"}.get(sort[0], kind)
        sort = sort[1]
    data = np.where(values, 1.0, -1.0) if sort == TRUTH else np.asarray(values, dtype=float)
    data = data if sort == VECTOR else data[..., None]
    data = np.moveaxis(data, 0, -2) if kind == "random" else data[..., None, :] if kind == "fixed" else data
    padded = np.pad(data, [(0, 1)] * families + [(0, 0)] * 2, constant_values=np.nan)
    return Table(padded.reshape(-1, 1, data.shape[-1]), data.shape[:families], kind, data.shape[-2])
