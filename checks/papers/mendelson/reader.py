"""The definitions of Mendelson's paper, evaluated from their own formulas on a finite sample space."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from theory import bundled
from theory.formula.floating import operation
from theory.formula.tree import Expr
from theory.ledger.vocabulary import Definition

WORDS = bundled("mendelson")["mendelson.thm2_5"].paper.terms
BINDERS: dict[str, Callable[..., Any]] = {"all": all, "any": any, "sum": sum, "sup": max, "inf": min}
Bound = tuple[Any, ...]


class Table(tuple[Any, ...]):
    """A function of a point, of an outcome or of an index, by its values."""

    def __call__(self, argument: float) -> Any:
        return self[int(argument)]


class Reader:
    """A point and an outcome are indices, and the outcomes are equally likely. A class is a tuple of tables.

    The rising grid `reals` stands for all real numbers.
    """

    def __init__(self, points: int, outcomes: int, reals: Iterable[float]) -> None:
        self.everything: dict[Any, Sequence[Any]] = {
            "vector": range(points),
            "outcome": range(outcomes),
            "real": list(reals),
        }
        self._known: dict[tuple[Any, ...], Any] = {}

    def term(self, name: str, *arguments: Any) -> Any:
        definition, key = WORDS[name], (name, *arguments)
        assert isinstance(definition, Definition)
        if key not in self._known:
            self._known[key] = self.value(definition.body, dict(zip(definition.parameters, arguments, strict=True)), ())
        return self._known[key]

    def value(self, node: Expr, names: Mapping[str, Any], bound: Bound) -> Any:
        read, op = partial(self.value, names=names, bound=bound), node.op
        if op in ("num", "var", "bound"):
            return float(node.value) if op == "num" else names[node.name] if op == "var" else bound[int(node.value)]
        if op == "lambda":
            body = node.args[0]
            if body.op == "at" and body.args[0].op == "var" and body.args[1].op == "bound" and not body.args[1].value:
                return names[body.args[0].name]  # x -> f(x) is f, and as f it is recognised again
            function = partial(self._at, node, names, bound)
            return Table(map(function, self.everything[node.tag])) if node.tag in ("vector", "outcome") else function
        if op == "everything":
            return self.everything[node.tag]
        if op == "interval" and str(node.args[1]) == "inf":
            return [x for x in self.everything["real"] if read(node.args[0]) < x]
        if op == "where" and node.args[0].op == "everything" and node.args[0].tag not in self.everything:
            return tuple(dict.fromkeys(self._image(node.args[1].args[0], names, (None, *bound))))
        if op in ("inf", "sup") and node.args[0].op == "where" and node.args[1].args[0].op == "bound":
            # Each condition on a median or a radius holds on a half-line, so its end can be found by halving.
            grid, test = map(read, node.args[0].args)
            grid = grid if op == "inf" else grid[::-1]
            return grid[bisect_left(grid, True, key=test)]
        parts = [read(part) for part in node.args]
        if op in BINDERS:
            return BINDERS[op](map(parts[1], parts[0]))
        if op == "named":
            return self.term(node.name, *parts)
        return (RULES.get(op) or operation(op))(*parts)

    def _at(self, function: Expr, names: Mapping[str, Any], bound: Bound, argument: Any) -> Any:
        return self.value(function.args[0], names, (argument, *bound))

    def _image(self, test: Expr, names: Mapping[str, Any], bound: Bound) -> Iterator[Any]:
        """The x that pass a test of the form any(... any(x == term))."""
        if test.op == "==":
            yield self.value(test.args[1], names, bound)
            return
        for member in self.value(test.args[0], names, bound):
            yield from self._image(test.args[1].args[0], names, (member, *bound))


RULES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("E", "Pr"), lambda outcomes, values: np.mean(values)),
    "where": lambda members, test: tuple(filter(test, members)),
    "some": lambda members: members[0],
    "range": lambda start, stop: range(int(start), int(stop)),
    "at": lambda function, argument: function(argument),
    "if": lambda yes, condition, no: yes if condition else no,
    "and": lambda *parts: all(parts),
}
