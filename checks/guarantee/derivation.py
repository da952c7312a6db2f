"""A claim of `theory/papers/guarantee`, evaluated at the numbers that were computed for a design."""

from functools import cache

from scipy import special

from checks.bounds import ROUNDING, holds
from checks.guarantee.claims import HypothesisFails
from theory.formula.binding import HERE, written_out
from theory.formula.floating import evaluate
from theory.formula.tree import Expr, conjuncts, node, variable
from theory.ledger.catalogue import bundled

# The defined terms whose values a library computes more accurately than their definitions would.
LAWS = {
    "chi_below": special.chdtr,
    "chi_above": special.chdtrc,
    "binomial_tail": lambda trials, successes, p: special.betainc(successes, trials - successes + 1, p),
}


@cache
def _in_numbers(name: str, known: frozenset[str]) -> tuple[list[Expr], Expr | None, Expr]:
    """The hypotheses that speak only of the known numbers, the failure probability, and the bound.

    The other hypotheses say what those numbers are, such as that t is an order statistic of the draws.
    """
    statement = bundled("guarantee")[f"guarantee.{name}"].statement
    names = {value: variable(letter) for letter, value in statement.names.items() if letter in known}

    def number(part: Expr) -> Expr | None:
        if part.op == "at" and part.args[0].op == "var" and part.args[0].name in known and part.args[1] == HERE:
            return variable(part.args[0].name)
        if part.op == "named" and part.name in LAWS:
            return node("call", tuple(argument.rewrite(number) for argument in part.args), part.name)
        return names.get(part)

    def is_known(formula: Expr) -> bool:
        return formula.variables() <= known and not any(part.op == "named" for part in formula.walk())

    hypotheses = (part.rewrite(number) for hypothesis in statement.hypotheses for part in conjuncts(hypothesis))
    bound = written_out(statement.conclusion.args[1].rewrite(number), ["by_order"])
    failure = None if statement.failure is None else statement.failure.rewrite(number)
    return list(filter(is_known, hypotheses)), failure, bound


def derived_bound(name: str, allowed: float, **values: float) -> float:
    """The right side of the claim, which must fail with probability at most `allowed`."""
    hypotheses, failure, bound = _in_numbers(name, frozenset(values))
    for hypothesis in hypotheses:
        if not holds(hypothesis, values, LAWS):
            raise HypothesisFails(f"guarantee.{name} needs {hypothesis}")
    if failure is not None and not evaluate(failure, values, LAWS) <= allowed * (1 + ROUNDING):
        raise HypothesisFails(f"guarantee.{name} fails with probability {failure}, which is above {allowed:g}")
    return float(evaluate(bound, values, LAWS))
