"""The fundamental theorem of calculus, at poles, jumps and infinite ends."""

import operator

import mpmath
import pytest

from theory.formula.binding import at
from theory.formula.parse import parse_term
from theory.formula.sorts import sort_of
from theory.formula.syntax import TRUTH
from theory.formula.tree import conjuncts, make, variable
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError


def antiderivative(integrand, low, high, primitive, ways, *given):
    """The value that the rule gives, or None if it refuses or one of its conditions fails at a point."""
    x = variable("x")
    try:
        integral = parse_term(f"integral({integrand}, x, {low}, {high})")
        rule = Theorem("antiderivative", (), (integral, x, *map(parse_term, (primitive, *given))), ways).formula
    except CertificateError:
        return None
    needs = [c for need in conjuncts(rule.args[0]) for c in at_points(need)]
    return real(rule.args[1].args[1].args[1]) if all(map(real, needs)) else None


def at_points(need):
    if need.op != "all":
        return [need]
    points = map(parse_term, ("-3", "-1/2", "0", "1/2", "1", "2", "1000"))
    return [make("implies", make("in", p, need.args[0]), at(need.args[1], p)) for p in points]


def real(expr):
    """In floating point. A formula is false where it is not defined."""
    args = expr.args
    try:
        match expr.op:
            case "num":
                return mpmath.mpf(expr.value.numerator) / expr.value.denominator
            case "and" | "or":
                return (all if expr.op == "and" else any)(map(real, args))
            case "implies":
                return not real(args[0]) or real(args[1])
            case "==":
                return mpmath.almosteq(*map(real, args), 1e-9)
            case "exp" | "log" | "sqrt" | "floor":
                return getattr(mpmath, expr.op)(real(args[0]))
        return getattr(operator, OPERATORS[expr.op])(*map(real, args))
    except (ZeroDivisionError, TypeError):
        if sort_of(expr) != TRUTH:
            raise
        return False


OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "truediv", "**": "pow", "neg": "neg", "abs": "abs"}
OPERATORS |= {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "!=": "ne"}


@pytest.mark.parametrize(
    ("value", "arguments"),
    [
        (9, ("x**2", 0, 3, "x**3/3", "value value")),
        (2, ("1/sqrt(x)", 0, 1, "2*sqrt(x)", "value value")),
        (-1, ("log(x)", 0, 1, "x*log(x) - x", "limit value")),
        (1, ("exp(x)", "-inf", 0, "exp(x)", "limit value")),
        (1, ("1/x**2", 1, "inf", "-1/x", "value decay", "1", "1")),
        (None, ("1/x**2", -1, 1, "-1/x", "value value")),  # a pole inside
        (None, ("1/x", 0, 1, "log(x)", "value value")),
        (None, ("1/x", 0, 1, "log(x)", "limit value")),
        (None, ("1/x", 1, "inf", "log(x)", "value limit")),
        (None, ("1/x", 1, "inf", "log(x)", "value decay", "1000", "0")),
        (None, ("1", 0, "inf", "x", "value decay", "1", "-1")),
        (None, ("1", 0, "inf", "x", "value value")),
        (None, ("exp(-x)", "-inf", 0, "-exp(-x)", "limit value")),
        (None, ("1", 1, 0, "x", "value value")),
        (None, ("0", 0, 1, "floor(x)", "value value")),
        (None, ("0", 0, 1, "0**x", "value value")),
        (None, ("x", 0, 1, "x**2", "value value")),
    ],
)
def test_an_antiderivative_gives_the_integral_or_nothing(value, arguments):
    assert antiderivative(*arguments) == (None if value is None else pytest.approx(value))
