"""The two rules for integrals: the fundamental theorem of calculus, and comparison of integrands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from theory.formula.tree import Expr, make, variable
from theory.ledger.scope import Scope
from theory.ledger.steps import Integrate, Pointwise
from theory.ledger.vocabulary import INFINITY, calls, free_variables, integrand_at, is_integral
from theory.proof.calculus import derivative, smoothness

if TYPE_CHECKING:
    from theory.ledger.derive import Derivation


def _over_range(derivation: Derivation, scope: Scope, integral: Expr, name: str) -> Scope:
    """A scope in which `name` is any point of the range of integration."""
    if not is_integral(integral):
        raise ValueError(f"expected integral(f, x, a, b); got {integral}")
    start, end = integral.args[2:]
    derivation.require_defined(scope, start)
    if end != INFINITY:
        derivation.require(scope, make("<=", start, end), "obligation", "needs")
    inner = scope.with_variable(name)
    inner.know(make(">=", variable(name), start), scope.is_sure(integral))
    if end != INFINITY:
        inner.know(make("<=", variable(name), end), scope.is_sure(integral))
    return inner


def integrate(derivation: Derivation, scope: Scope, step: Integrate) -> None:
    new = free_variables(scope.words.term(step.antiderivative, scope.names)) - scope.variables
    letter = step.variable or (min(new) if len(new) == 1 else scope.words.letter(f"{step.integral} == 0"))
    integral, point = scope.term(step.integral), variable(letter)
    inner = _over_range(derivation, scope, integral, point.name)
    primitive = inner.term(step.antiderivative)
    if calls(primitive):
        raise ValueError(f"an antiderivative must be in closed form; got {primitive}")
    start, end = integral.args[2:]
    derivation.note("case", "an antiderivative is", primitive)
    with derivation.nested():
        for condition in smoothness(primitive, point.name):
            derivation.require(inner, condition, "defined", "to be smooth, needs")
        slope = derivative(primitive, point.name)
        derivation.require(inner, make("==", slope, integrand_at(integral, point)), "obligation", "needs")
        value = -primitive.substitute({point.name: start})
        if end != INFINITY:
            value = primitive.substitute({point.name: end}) + value
        elif step.decay is None:
            raise ValueError("an integral up to inf needs decay=(K, p), with abs(antiderivative) <= K/x**p")
        else:
            scale, power = map(scope.term, step.decay)
            if scope.words.is_random(scale) or scope.words.is_random(power):
                raise ValueError("decay=(K, p) must not be random")
            derivation.require(scope, make(">", power, 0), "obligation", "needs")
            inner.know(make(">=", point, 1), True)
            derivation.require(inner, make("<=", make("abs", primitive), scale / point**power), "obligation", "needs")
    derivation.note("have", "so", scope.shortened(make("==", integral, value)))
    scope.know(make("==", integral, value), scope.is_sure(integral))


def compare_pointwise(derivation: Derivation, scope: Scope, step: Pointwise) -> None:
    letter = scope.words.letter(step.formula)
    formula, point = scope.formula(step.formula), variable(step.variable or ("x" if scope.has(letter) else letter))
    integrals = [side.args[1] if side.op == "*" else side for side in formula.args]
    if (
        formula.op not in ("<=", ">=")
        or not all(map(is_integral, integrals))
        or integrals[0].args[2:] != integrals[1].args[2:]
    ):
        raise ValueError(f"Pointwise needs 'integral(f, x, a, b) <= c*integral(g, x, a, b)'; got {step.formula}")
    derivation.require_defined(scope, formula)
    inner = _over_range(derivation, scope, integrals[0], point.name)
    if not step.variable and not inner.has("x") and "x" not in scope.words:
        inner.names["x"] = point
    sides = [
        integrand_at(integral, point) if side == integral else side.args[0] * integrand_at(integral, point)
        for side, integral in zip(formula.args, integrals, strict=True)
    ]
    derivation.note("case", f"comparing integrands at each {point.name}", scope.shortened(formula))
    with derivation.nested():
        derivation.run(inner, step.by, lambda last: derivation.require(last, make(formula.op, *sides), "have", "so"))
    scope.know(formula, scope.is_sure(formula))
