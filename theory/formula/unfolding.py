"""The text in the table of functions, as trees."""

from functools import cache, lru_cache

from theory.formula.functions import TABLE
from theory.formula.parse import parse_formula, parse_term
from theory.formula.tree import Expr

stated_term, _stated_formula = cache(parse_term), cache(parse_formula)


@lru_cache(maxsize=20_000)
def term_at(text: str, x: Expr) -> Expr:
    return stated_term(text).substitute({"x": x})


def formula_at(text: str, x: Expr) -> Expr:
    return _stated_formula(text).substitute({"x": x})


def meaning(node: Expr) -> Expr | None:
    """For a function that is given in terms of others, those."""
    function = TABLE.get(node.op)
    return term_at(function.means, node.args[0]) if function and function.means else None
