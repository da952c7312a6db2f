"""Telling at a glance that a moment is higher than any that is assumed, which saves a long search for a bound on it."""

from math import inf

from theory.formula.binding import OUTCOMES
from theory.formula.domain import rational_value
from theory.formula.syntax import OUTCOME
from theory.formula.tree import Expr
from theory.tactics.context import Context

_MEANS = ("E", "Var", "Pr", "integrable")


def is_too_heavy(context: Context, integrable: Expr) -> bool:
    """Only where nothing but moments is assumed of the variables, since a bound or a law gives more moments."""
    body = integrable.args[1].args[0]
    if integrable.args[0] != OUTCOMES or (own := _degree(body)) == inf or own <= 1:
        return False
    families, highest = _random_names(body), 0.0
    for fact in (fact for fact in context.assumed if families & fact.variables()):
        if families & _outside_means(fact).variables():
            return False
        for part in (part for part in fact.walk() if part.op == "integrable" and families & part.variables()):
            highest = max(highest, _degree(part.args[1].args[0]))
    return body.op in ("*", "**") and own > highest


def _random_names(term: Expr) -> frozenset[str]:
    return frozenset(part.args[0].name for part in term.walk() if part.op == "at" and part.args[1].tag == OUTCOME)


def _outside_means(fact: Expr) -> Expr:
    return fact.rewrite(lambda part: part.args[0] if part.op in _MEANS and part.args[0] == OUTCOMES else None)


def _degree(term: Expr) -> float:
    """As a polynomial in the random variables. Infinite where it is not one."""
    op, args = term.op, term.args
    if op in _MEANS or not _random_names(term):
        return 0
    if op == "at":
        is_member = args[1].tag == OUTCOME or (args[0].op == "at" and not _random_names(args[1]))
        return 1 if is_member else inf
    if op in ("+", "-", "neg", "abs", "norm"):
        return max(_degree(part) for part in args)
    if op in ("*", "dot") or (op == "/" and not _random_names(args[1])):
        return _degree(args[0]) + _degree(args[1])
    if op == "**" and (power := rational_value(args[1])) is not None and power > 0:
        return _degree(args[0]) * float(power)
    return _degree(args[1].args[0]) if op in ("sum", "greatest", "least") else inf
