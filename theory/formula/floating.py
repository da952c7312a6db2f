"""A tree's value in floating point, for searching, plotting and simulation. Nothing here is rigorous."""

import sys
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce
from typing import Any

import numpy as np

from theory.formula.binding import HERE, written_arguments
from theory.formula.functions import TABLE
from theory.formula.tree import Expr, contracted
from theory.formula.unfolding import stated_term

_UFUNCS: dict[str, Callable[..., Any]] = {
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "**": np.power, "neg": np.negative},
    **{"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal, "==": np.equal},
    **{"!=": lambda left, right: (left < right) | (left > right), "not": np.logical_not},
    **{"and": lambda *parts: reduce(np.logical_and, parts), "or": lambda *parts: reduce(np.logical_or, parts)},
    **{"max": np.maximum, "min": np.minimum, "e": lambda: np.float64(np.e), "pi": lambda: np.float64(np.pi)},
    **{name: getattr(np, name) for name in ("abs", "floor", "ceil")},
}


def evaluate(expr: Expr, values: Mapping[str, Any], terms: Mapping[str, Callable[..., Any]] | None = None) -> Any:
    """Evaluate with NumPy broadcasting. Definedness is not checked, and a comparison with nan is false.

    `terms` gives a function for each of a paper's terms. It receives its arguments' values, of any type.
    """
    known: dict[Expr, Any] = {}
    if not expr.plain:  # a family or a random variable is handed over whole
        expr = expr.rewrite(lambda node: contracted(node) if node.op == "lambda" else None)
    with np.errstate(all="ignore"):
        for node in expr.walk():
            parts = [known[part] for part in node.args]
            if node.op == "num":
                known[node] = _float(node.value)
            elif node == HERE:
                known[node] = None
            elif node.op == "at" and node.args[1] == HERE:
                known[node] = parts[0]
            elif node.op == "var":
                known[node] = _look_up(values, node.name)
            elif node.op in ("call", "named"):
                known[node] = _look_up(terms or {}, node.name)(*parts[: len(written_arguments(node))])
            else:
                known[node] = operation(node.op)(*(np.asarray(part, dtype=float) for part in parts))
    return known[expr]


def _float(value: Fraction) -> np.float64:
    return np.float64(np.inf if value > sys.float_info.max else value)


def _look_up(table: Mapping[str, Any], name: str) -> Any:
    if name not in table:
        raise ValueError(f"no value was given for {name}")
    return table[name]


def operation(name: str) -> Callable[..., Any]:
    if name in _UFUNCS:
        return _UFUNCS[name]
    function = TABLE.get(name)
    if function and not function.floating:
        return lambda x: evaluate(stated_term(function.means), {"x": x})
    if function and isinstance(function.floating, str) and not function.floating.startswith("special."):
        return getattr(np, function.floating)
    from scipy import special  # slow to import, and rarely needed

    if function is None:
        return {"binomial": special.binom, "factorial": lambda n: special.gamma(n + 1)}[name]
    if isinstance(function.floating, str):
        return getattr(special, function.floating.removeprefix("special."))
    return partial(function.floating, special)
