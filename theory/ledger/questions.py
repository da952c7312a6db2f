"""A goal and its facts in the forms in which the search is given them, and the way back from its answer.

A defined term that stays closed becomes a variable, and so may a named piece of arithmetic. What holds for all values
of such a variable holds of the term that it stands for.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from theory import derived
from theory.formula.binding import at, fresh, function, is_random, written_out
from theory.formula.sorts import sort_of
from theory.formula.syntax import GENERAL, REAL
from theory.formula.tree import Expr, conjunction, conjuncts, node, variable
from theory.ledger.scope import Scope
from theory.proof.logic.theorem import Theorem

CLOSED = "″"
# The search multiplies these out, and so needs to see them.
_VISIBLE = frozenset({*GENERAL, "+", "-", "*", "**", "neg"})


@dataclass(frozen=True)
class Question:
    """The defined terms in `opened` are written out, and all others closed. With None, they are left to the search."""

    wanted: Expr
    known: Mapping[Expr, Theorem]
    opened: frozenset[str] | None
    names: tuple[tuple[Expr, Expr], ...] = ()

    @cached_property
    def goal(self) -> Expr:
        return _seen(self.wanted, self.opened, self.names)

    @cached_property
    def facts(self) -> dict[Expr, Expr]:
        """Each with the known fact that it comes from."""
        return {part: fact for fact in self.known for part in conjuncts(_seen(fact, self.opened, self.names))}

    def answer(self, found: Theorem) -> Theorem:
        """What was wanted, from the search's theorem."""
        used = [fact for fact in self.facts if fact in found.hypotheses]
        origins = list(dict.fromkeys(self.facts[fact] for fact in used))
        values = {name.name: written_out(value, self.opened or ()) for value, name in self.names}
        for formula in (self.wanted, *origins) if self.opened is not None else ():
            closed = (part for part in written_out(formula, self.opened or ()).walk() if part.op == "named")
            values |= {_closed(term).name: _as_function(term) for term in closed}
        rule = derived.substitute(derived.suppose(conjunction(*used), found), values)
        shown = derived.detach(rule, *(self._across(fact, self.known[fact]) for fact in origins))
        return self._across(self.wanted, shown)

    def _across(self, formula: Expr, theorem: Theorem) -> Theorem:
        """From a formula to its written-out form, or back."""
        if not self.opened or written_out(formula, self.opened) == formula:
            return theorem
        return derived.across(Theorem("unfold", terms=(formula,), name=" ".join(sorted(self.opened))), theorem)


def questions(scope: Scope, wanted: Expr, known: Mapping[Expr, Theorem]) -> Iterator[Question]:
    """The most abstract comes first, and the last hides no more than it was told to."""
    arithmetic = {v: name for v, name in scope.abbreviations().items() if v.plain or v.op not in _VISIBLE}
    names = tuple((v, variable(name)) for v, name in arithmetic.items() if sort_of(v) == REAL and not is_random(v))
    if scope.opened is None and any(map(_has_definitions, (wanted, *known))):
        yield Question(wanted, known, frozenset(), names)
    last = Question(wanted, known, scope.opened)
    if names and (folded := Question(wanted, known, scope.opened, names)).goal != last.goal:
        yield folded
    yield last


@lru_cache(maxsize=20_000)
def _has_definitions(expr: Expr) -> bool:
    return not expr.plain and any(part.op == "named" for part in expr.walk())


@lru_cache(maxsize=20_000)
def _seen(expr: Expr, opened: frozenset[str] | None, names: tuple[tuple[Expr, Expr], ...]) -> Expr:
    def close(part: Expr) -> Expr | None:
        if part.op == "named":
            return at(_closed(part), *(argument.rewrite(close) for argument in part.args))
        return part if part.plain else None

    expr = written_out(expr, opened) if opened else expr
    expr = expr.rewrite({written_out(value, opened or ()): name for value, name in names}.get) if names else expr
    return expr.rewrite(close) if opened is not None and _has_definitions(expr) else expr


def _closed(term: Expr) -> Expr:
    """Two papers may define one name differently. The checker then refuses the way back."""
    return variable(term.name + CLOSED, sort_of(term.tag))


def _as_function(term: Expr) -> Expr:
    parameters = [fresh(f"x{index}′", sort_of(argument), ()) for index, argument in enumerate(term.args)]
    whole = node("named", tuple(parameters), term.name, term.tag)
    for parameter in reversed(parameters):
        whole = function(parameter, whole)
    return whole
