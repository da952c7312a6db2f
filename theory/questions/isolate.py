"""Undoing the operations around a variable. The results are guesses: signs and domains are not looked at."""

from collections.abc import Iterable
from itertools import islice, product

from theory.formula.domain import rational_value
from theory.formula.functions import TABLE
from theory.formula.parse import parse_term
from theory.formula.tree import RELATIONS, Expr, make, number

MAX_BRANCHES = 16
_ZERO, _ONE = number(0), number(1)
_INVERSES = {"exp": "log(y)", "log": "exp(y)"} | {name: entry.inverse for name, entry in TABLE.items() if entry.inverse}


def comparisons(formulas: Iterable[Expr], name: str) -> list[Expr]:
    """Those in which the variable occurs."""
    parts = (part for formula in formulas for part in formula.walk() if part.op in RELATIONS and not part.loose)
    return list(dict.fromkeys(part for part in parts if name in part.variables()))


def branches(expr: Expr, name: str) -> list[Expr]:
    """Its forms with one side taken of each max, min and abs that holds the variable, and no rounding of it."""
    if name not in expr.variables() or not expr.args:
        return [expr]
    choices = [branches(part, name) for part in expr.args]
    if expr.op in ("max", "min", "floor", "ceil"):
        found = sorted((part for parts in choices for part in parts), key=lambda part: name not in part.variables())
    elif expr.op == "abs":
        found = [signed for part in choices[0] for signed in (part, -part)]
    else:
        found = [expr.with_args(parts) for parts in islice(product(*choices), MAX_BRANCHES)]
    found = [part.args[0] if part.op == "*" and part.args[1] == _ONE else part for part in found]
    return list(dict.fromkeys(found))[:MAX_BRANCHES]


def solutions(comparison: Expr, name: str) -> list[Expr]:
    """Values at which the two sides meet, on the branches where the variable occurs just once."""
    found = []
    for branch in branches(comparison, name):
        left, right = branch.args if name in branch.args[0].variables() else branch.args[::-1]
        if name in left.variables() and name not in right.variables():
            found += _undone(left, right, name)
    return list(dict.fromkeys(found))


def _undone(term: Expr, value: Expr, name: str) -> list[Expr]:
    if term.op == "var":
        return [value]
    places = [index for index, part in enumerate(term.args) if name in part.variables()]
    if len(places) != 1:
        return []
    inner, other, first = term.args[places[0]], term.args[places[0] - 1], not places[0]
    match term.op:
        case "+":
            values = [_minus(value, other)]
        case "-":
            values = [(other if value == _ZERO else value + other) if first else _minus(other, value)]
        case "*":
            values = [_over(value, other)]
        case "/":
            values = [(other if value == _ONE else value * other) if first else _over(other, value)]
        case "neg":
            values = [_minus(_ZERO, value)]
        case "sqrt":
            values = [value**2]
        case "**" if first:
            root = make("sqrt", value) if other == number(2) else value ** _over(_ONE, other)
            values = [root, -root] if (rational_value(other) or 1) % 2 == 0 else [root]
        case "**":
            values = [make("log", value) / make("log", other)]
        case op if op in _INVERSES:
            values = [parse_term(_INVERSES[op]).substitute({"y": value})]
        case _:
            return []
    return [found for value in values for found in _undone(inner, _folded(value), name)]


def _minus(left: Expr, right: Expr) -> Expr:
    if left == _ZERO:
        return right.args[0] if right.op == "neg" else -right
    return left if right == _ZERO else left - right


def _over(top: Expr, bottom: Expr) -> Expr:
    return top if top == _ZERO or bottom == _ONE else top / bottom


def _folded(term: Expr) -> Expr:
    """With arithmetic on two numbers carried out."""
    known = {make("exp", 0): _ONE, make("exp", 1): Expr("e"), make("log", 1): _ZERO}
    known |= {power: base for base in (_ZERO, _ONE) for power in (make("sqrt", base), base**2)}
    if term.op in ("+", "-", "*", "/"):
        left, right = map(rational_value, term.args)
        if left is not None and right:
            return number({"+": left + right, "-": left - right, "*": left * right, "/": left / right}[term.op])
    return known.get(term, term)
