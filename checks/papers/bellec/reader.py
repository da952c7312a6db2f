"""The definitions of Bellec's paper, evaluated from their own formulas on finite stand-ins for their sets."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from theory import bundled
from theory.formula.binding import HERE
from theory.formula.floating import operation
from theory.formula.tree import Expr
from theory.ledger.vocabulary import Definition

WORDS = bundled("bellec")["bellec.prop1"].paper.terms
BINDERS: dict[str, Callable[..., Any]] = {"all": all, "any": any, "sum": sum, "sup": max, "inf": min, "greatest": max}


class Reader:
    """A set is the list of its members on the grid, and an outcome is an index below `outcomes`.

    `points` stand for all vectors, and `indices` for all real numbers.
    """

    def __init__(self, weights: Iterable[Any], outcomes: int = 0, points: Any = (), indices: Any = ()) -> None:
        self.outcomes = range(outcomes)
        self.everything = {"vector": points, "real": indices, "outcome": self.outcomes}
        self.weights = [family(row) for row in weights]

    def term(self, name: str, *arguments: Any) -> Any:
        definition = WORDS[name]
        assert isinstance(definition, Definition)
        names = [*definition.parameters, *[HERE.name] * definition.random]
        return self.value(definition.body, dict(zip(names, arguments, strict=True)), ())

    def value(self, node: Expr, names: Mapping[str, Any], bound: tuple[Any, ...]) -> Any:
        read, op = partial(self.value, names=names, bound=bound), node.op
        if op in ("num", "var", "bound"):
            return float(node.value) if op == "num" else names[node.name] if op == "var" else bound[int(node.value)]
        if op == "lambda":
            return lambda x: self.value(node.args[0], names, (x, *bound))
        if op == "everything":
            return self.everything.get(node.tag, self.weights)
        if op == "interval" and str(node.args[1]) == "inf":
            return [x for x in self.everything["real"] if read(node.args[0]) < x]
        if op == "E":
            return np.mean([read(node.args[1])(outcome) for outcome in self.outcomes])
        if op == "if":
            return read(node.args[0] if read(node.args[1]) else node.args[2])
        if op == "in" and node.args[1].op == "integers":
            return float(read(node.args[0])).is_integer()
        if op == "where" and node.args[0].op == "everything":
            test = node.args[1].args[0]
            if node.args[1].tag == "vector" or test.op == "any":
                return self.members(test, names, bound)
        parts = [read(part) for part in node.args]
        if op in BINDERS:
            return BINDERS[op](map(parts[1], parts[0]))
        rules: dict[str, Callable[..., Any]] = {
            "named": partial(self.term, node.name),
            "where": lambda members, test: list(filter(test, members)),
            "some": lambda members: next(iter(members)),
            "range": lambda start, stop: range(int(start), int(stop)),
            "in": is_member,
            "at": lambda function, argument: function(argument),
            "and": lambda *parts: all(parts),
            "dot": np.dot,
            "norm": np.linalg.norm,
        }
        return (rules.get(op) or operation(op))(*parts)

    def members(self, test: Expr, names: Mapping[str, Any], bound: tuple[Any, ...]) -> Iterable[Any]:
        """The things that pass a test: an image, or the members of the definition's own set that pass it."""
        if test.op == "any":
            source = self.value(test.args[0], names, (None, *bound))
            return [self.value(test.args[1].args[0].args[1], names, (each, None, *bound)) for each in source]
        return (point for point in names["K"] if self.value(test, names, (point, *bound)))


def family(rows: Any) -> Callable[[float], Any]:
    return lambda j: rows[int(j)]


def is_member(point: Any, members: Iterable[Any]) -> bool:
    return point in members if isinstance(members, range) else any(point is member for member in members)
