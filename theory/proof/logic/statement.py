"""What a problem says, as one formula."""

from collections.abc import Iterable
from functools import lru_cache

from theory.formula.binding import INTEGERS, always, at, fresh, over
from theory.formula.domain import conditions
from theory.formula.sorts import free_variables, sort_of
from theory.formula.tree import Expr, conjunction, conjuncts, make, node
from theory.proof.problem import Problem


@lru_cache(maxsize=10_000)
def statement(problem: Problem) -> Expr:
    """If the assumptions are defined and true then so is the goal. Its free variables stand for any values."""
    return make("implies", conjunction(*hypotheses(problem)), conjunction(*meant([problem.goal])))


def hypotheses(problem: Problem) -> list[Expr]:
    variables = free_variables(problem.goal, *problem.assumptions)
    whole = [whole_valued(variables[name]) for name in sorted(problem.integers) if name in variables]
    return list(dict.fromkeys([*whole, *meant(problem.assumptions)]))


def meant(formulas: Iterable[Expr]) -> list[Expr]:
    """Each formula after its conditions of definedness. One about a random term speaks of every outcome."""
    closed = [always(part) for formula in formulas for part in conjuncts(formula)]
    return list(dict.fromkeys(c for formula in closed for c in (*conditions(formula), formula)))


def whole_valued(term: Expr) -> Expr:
    """A number is whole, or a function has only whole values."""
    sort = sort_of(term)
    if not isinstance(sort, tuple):
        return make("in", term, INTEGERS)
    each = fresh("i", sort[0], term.variables())
    return over("all", each, node("everything", tag=sort[0]), whole_valued(at(term, each)))
