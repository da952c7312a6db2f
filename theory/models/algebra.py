"""How a term depends on one variable. The answers only steer the search, so they need not hold at every point."""

from collections.abc import Iterator
from fractions import Fraction

from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make


def isolations(side: Expr, other: Expr, steps: int = 0) -> Iterator[tuple[Expr, Expr, int]]:
    """Each variable or member that `side == other` can be solved for, its value, and the number of steps taken."""
    if side.op in ("var", "at"):
        if side not in set(other.walk()):
            yield side, other, steps
        return
    for position, part in enumerate(side.args):
        if part.variables() and (undone := _undone(side, position, other)) is not None:
            rest = {node for sibling in side.args[:position] + side.args[position + 1 :] for node in sibling.walk()}
            for place, value, count in isolations(part, undone, steps + 1) if side.op != "abs" else ():
                yield from [(place, value, count)] * (place not in rest)
            if side.op == "abs" and part.op in ("var", "at") and part not in set(other.walk()):
                yield part, undone, steps + 1


def _undone(term: Expr, position: int, value: Expr) -> Expr | None:
    """What that argument must be for the term to have the value."""
    beside = term.args[position - 1]
    match term.op, position:
        case "+", _:
            return value - beside
        case "-", _:
            return beside - value if position else value + beside
        case "*", _ if sort_of(beside) == REAL:
            return value / beside
        case "/", 0:
            return value * beside
        case "/", 1 if sort_of(beside) == REAL:
            return beside / value
        case "**", _:
            return make("log", value) / make("log", beside) if position else value ** (1 / beside)
        case "abs", _:
            return make("if", value, make(">=", beside, 0), -value)
    inverses = {"neg": lambda: -value, "exp": lambda: make("log", value), "log": lambda: make("exp", value)}
    return value**2 if term.op == "sqrt" else inverses[term.op]() if term.op in inverses else None


def degree(term: Expr, name: str) -> Fraction | None:
    """g, if multiplying the variable by c > 0 multiplies the term by c**g."""
    op, args = term.op, term.args
    if name not in term.variables():
        return Fraction(0)
    if op in ("var", "at"):
        return None if op == "at" and name in args[1].variables() else Fraction(1)
    if op in ("sum", "E", "Var", "sup", "inf", "greatest", "least", "integral"):
        inner = None if name in args[0].variables() else degree(args[1].args[0], name)
        return 2 * inner if inner and op == "Var" else inner
    if op == "**":
        base, power = degree(args[0], name), rational_value(args[1])
        return None if base is None or power is None else base * power
    if op not in ("+", "-", "max", "min", "neg", "abs", "norm", "sqrt", "*", "/", "dot"):
        return None
    parts = [found for part in args if (found := degree(part, name)) is not None]
    if len(parts) < len(args):
        return None
    if op in ("*", "dot", "/"):
        return parts[0] - parts[1] if op == "/" else parts[0] + parts[1]
    return None if len(set(parts)) > 1 else parts[0] / 2 if op == "sqrt" else parts[0]


def is_affine(term: Expr, name: str) -> bool:
    op, varying = term.op, [part for part in term.args if name in part.variables()]
    if op in ("var", "at") or not varying:
        return op != "at" or name not in term.args[1].variables()
    if op in ("*", "dot", "/", "sum", "E", "integral"):
        allowed = term.args[:1] if op == "/" else term.args if op in ("*", "dot") else term.args[1:]
        return len(varying) == 1 and varying[0] in allowed and is_affine(varying[0], name)
    return op in ("+", "-", "neg", "lambda") and all(is_affine(part, name) for part in varying)
