"""What is to be decided."""

from dataclasses import dataclass

from theory.formula.sorts import sort_of
from theory.formula.syntax import TRUTH
from theory.formula.tree import CONNECTIVES, RELATIONS, Expr


class CertificateError(ValueError):
    """A certificate that does not establish what it says."""


@dataclass(frozen=True)
class Problem:
    """At every point where all assumptions are defined and true, the goal is defined and true.

    A formula is defined only where all its subterms are. Variables are real unless named in `integers`, or
    declared to be of another sort. A formula about a random variable speaks of every outcome.
    """

    goal: Expr
    assumptions: tuple[Expr, ...] = ()
    integers: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        for formula in (self.goal, *self.assumptions):
            if formula.plain:
                require_formula(formula)
            elif formula.loose or sort_of(formula) != TRUTH:
                raise CertificateError(f"{formula} is not a formula")

    @property
    def plain(self) -> bool:
        """Whether it speaks of numbers alone, with no sum, integral or quantifier."""
        return self.goal.plain and all(formula.plain for formula in self.assumptions)

    def variables(self) -> frozenset[str]:
        return self.goal.variables().union(*(formula.variables() for formula in self.assumptions))


def require_formula(formula: Expr) -> None:
    if formula.op not in (*CONNECTIVES, *RELATIONS):
        raise CertificateError(f"{formula} is not a comparison")
    for part in formula.args:
        (require_formula if formula.op in CONNECTIVES else require_term)(part)


def require_term(term: Expr) -> None:
    if term.op in (*CONNECTIVES, *RELATIONS) or not term.plain:
        raise CertificateError(f"{term} is not a number-valued expression of known functions")
    for part in term.args:
        require_term(part)
