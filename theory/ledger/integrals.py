"""The steps `Integrate` and `Pointwise`, as instances of the checker's rules."""

from collections.abc import Sequence

from theory import derived
from theory.formula.binding import INFINITY, function, is_random
from theory.formula.domain import conditions
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, variable
from theory.ledger.scope import Scope
from theory.ledger.steps import Integrate
from theory.ledger.vocabulary import free_variables
from theory.proof.checker import arithmetic
from theory.proof.logic.theorem import Theorem
from theory.proof.point import is_defined, is_true
from theory.proof.problem import CertificateError


def antiderivative_rule(scope: Scope, step: Integrate) -> tuple[Theorem, Expr, Expr]:
    """The fundamental theorem for this step, its variable and its antiderivative."""
    integral = scope.term(step.integral)
    if integral.op != "integral":
        raise ValueError(f"expected integral(f, x, a, b); got {integral}")
    new = free_variables(scope.words.term(step.antiderivative, scope.names)) - set(scope.variables)
    x = variable(step.variable or (min(new) if len(new) == 1 else integral.args[1].name))
    primitive = scope.with_variable(x).term(step.antiderivative)
    if not primitive.plain:
        raise ValueError(f"an antiderivative must be in closed form; got {primitive}")
    # The rule is made for any integrand, and for any end that is not arithmetic, and then applied to these.
    ends = [
        end if end.plain or end in (INFINITY, -INFINITY) else variable(f"′{k}")
        for k, end in enumerate(integral.args[0].args)
    ]
    values = {end.name: own for end, own in zip(ends, integral.args[0].args, strict=True) if end != own}
    f = variable("′f", (REAL, REAL))
    general = make("integral", make("interval", *ends), function(x, make("at", f, x)))
    ways = [_way(primitive, x, end, step.decay is not None) for end in ends]
    given: Sequence[Expr] = [fact for fact in scope.facts if fact.plain and fact.variables() <= primitive.variables()]
    given = given if "limit" in ways else []
    if "decay" in ways and step.decay is not None:
        given = [variable("′K"), variable("′p")]
        values |= {name.name: scope.term(text) for name, text in zip(given, step.decay, strict=True)}
        if any(map(is_random, values.values())):
            raise ValueError("decay=(K, p) must not be random")
        ways = [way.replace("limit", "value") for way in ways]
    try:
        rule = Theorem("antiderivative", terms=(general, x, primitive, *given), name=" ".join(ways))
    except CertificateError as error:
        hint = "; up to inf, give decay=(K, p), with abs(antiderivative) <= K/x**p" * (INFINITY in ends)
        raise ValueError(f"the antiderivative cannot be used: {error}{hint}") from None
    return derived.substitute(rule, {**values, f.name: integral.args[1]}), x, primitive


def _way(primitive: Expr, x: Expr, end: Expr, has_decay: bool) -> str:
    if end in (INFINITY, -INFINITY):
        return "decay" if has_decay and end == INFINITY else "limit"
    needs = [condition.substitute({x.name: end}) for condition in conditions(primitive)]
    with arithmetic():
        return "value" if all(is_defined(need) and is_true(need) for need in needs if not need.variables()) else "limit"
