"""Derivatives, and where they exist."""

from theory.formula.domain import conditions, rational_value
from theory.formula.functions import TABLE
from theory.formula.tree import Expr, make, number
from theory.formula.unfolding import formula_at, meaning, term_at
from theory.proof.problem import CertificateError

_ZERO, _ONE = number(0), number(1)
_WITHOUT_SLOPE = frozenset(name for name, function in TABLE.items() if not function.slope)


def derivative(expr: Expr, name: str) -> Expr:
    """The derivative in `name`; valid where `smoothness(expr, name)` holds. ValueError for abs, floor and the like."""
    slopes: dict[Expr, Expr] = {}
    expr = _unfolded(expr)
    for node in expr.walk():
        if name not in node.variables():
            slopes[node] = _ZERO
        else:
            slopes[node] = _ONE if node.op == "var" else _chain_rule(node, name, *(slopes[part] for part in node.args))
    return slopes[expr]


def smoothness(expr: Expr, name: str) -> list[Expr]:
    """Conditions under which an expression that `derivative` accepts is defined and infinitely differentiable."""
    strict = []
    for node in _unfolded(expr).walk():
        if node.op in TABLE and name in node.variables():
            strict += [formula_at(text, node.args[0]) for text in TABLE[node.op].smooth]
        elif node.op == "**" and name in node.variables():
            power = rational_value(node.args[1])
            if power is None or power.denominator != 1:
                strict.append(make(">", node.args[0], 0))
    return list(dict.fromkeys([*conditions(expr), *strict]))


def _unfolded(expr: Expr) -> Expr:
    """With each function that has no slope of its own replaced by what it means."""

    def unfold(node: Expr) -> Expr | None:
        meant = meaning(node)
        return None if meant is None or TABLE[node.op].slope else _unfolded(meant)

    return expr.rewrite(unfold) if any(node.op in _WITHOUT_SLOPE for node in expr.walk()) else expr


def _chain_rule(node: Expr, name: str, du: Expr, dv: Expr = _ZERO) -> Expr:
    u, v = node.args[0], node.args[-1]
    match node.op:
        case "+":
            return _sum(du, dv)
        case "-":
            return du if dv == _ZERO else _sum(du, -dv)
        case "neg":
            return -du
        case "*":
            return _sum(_product(du, v), _product(u, dv))
        case "/":
            return du / v if dv == _ZERO else _sum(du, -_product(node, dv)) / v
        case "**" if (power := rational_value(v)) is not None:
            return _product(power * u ** (power - 1), du) if power else _ZERO
        case "**":
            return node * _sum(_product(v / u, du), _product(make("log", u), dv))
        case op if op in TABLE and TABLE[op].slope:
            slope = term_at(TABLE[op].slope, u)
            return du / slope.args[1] if slope.op == "/" and slope.args[0] == _ONE else _product(slope, du)
    raise CertificateError(f"{node} is not a smooth function of {name}")


def _sum(a: Expr, b: Expr) -> Expr:
    return b if a == _ZERO else a if b == _ZERO else a + b


def _product(a: Expr, b: Expr) -> Expr:
    return _ZERO if _ZERO in (a, b) else b if a == _ONE else a if b == _ONE else a * b
