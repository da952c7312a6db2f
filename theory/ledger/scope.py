"""What is known at one point of a derivation. Every fact is held with the checker's theorem for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from theory import derived
from theory.formula.binding import HERE, INTEGERS, OUTCOMES, always, at, fresh, is_random
from theory.formula.domain import conditions, is_integer, rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import GENERAL, REAL, Sort
from theory.formula.tree import Expr, conjunction, make, variable
from theory.ledger.claim import is_unspecified, resolve
from theory.ledger.steps import Value
from theory.ledger.vocabulary import Term, Vocabulary, free_variables
from theory.proof.logic.theorem import Theorem

# The name of a premise that only says what a paper's declarations say, such as that a count is whole.
DECLARED = "declared"


class Event(NamedTuple):
    """An event that is taken to hold, with the theorem that its opposite has probability at most `failure`."""

    formula: Expr
    failure: Expr
    bound: Theorem


@dataclass
class Scope:
    """`facts` are what the steps have said; `side` is what came with them, such as that their parts are defined.

    The steps speak of one outcome. With `everywhere`, what they show of it without assuming anything of it is known
    of all outcomes. `events` is None where no event may be taken. Where `in_argument`, events may have been taken
    further out, and nothing that rests on one may support a formula that is not random.

    `opened` are the defined terms that the search may look into, or None for all. `hints` equate each term that it
    should try with itself. `spent` are the facts that say no more than those of an example that has been named.
    """

    words: Vocabulary
    variables: dict[str, Expr]
    integers: frozenset[str] = frozenset()
    names: dict[str, Expr] = field(default_factory=dict)
    facts: dict[Expr, Theorem] = field(default_factory=dict)
    side: dict[Expr, Theorem] = field(default_factory=dict)
    events: list[Event] | None = None
    in_argument: bool = False
    everywhere: bool = False
    opened: frozenset[str] | None = None
    hints: tuple[Theorem, ...] = ()
    spent: frozenset[Expr] = frozenset()

    def child(self, events: list[Event] | None = None) -> Scope:
        return replace(self, names=dict(self.names), facts=dict(self.facts), side=dict(self.side), events=events)

    def with_variable(self, new: Expr, whole: bool = False) -> Scope:
        self._check_new(new.name)
        integers = self.integers | {new.name} if whole else self.integers
        return replace(self.child(), variables={**self.variables, new.name: new}, integers=integers)

    def has(self, name: str) -> bool:
        return name in self.variables or name in self.names

    def formula(self, text: str | Expr) -> Expr:
        return self._closed(self.words.formula(text, self._meanings(text), self.integers))

    def term(self, text: str | int | Expr, sort: Sort | None = REAL) -> Expr:
        return self._closed(self.words.term(text, self._meanings(text), self.integers, sort))

    def _meanings(self, text: object) -> dict[str, Expr]:
        declared = {name: each for name, each in self.variables.items() if not each.plain}
        return self.names if isinstance(text, Expr) else {**declared, **self.names}

    def name(self, name: str, text: str | Value) -> None:
        self._check_new(name)
        self.names[name] = self._closed(resolve(text, self.words, self._meanings(text), self.integers))
        self.know_constants(self.names[name])

    def know(self, theorem: Theorem, aside: bool = False) -> None:
        """Its conjuncts become facts, except those that only say that a later one is defined."""
        parts = derived.parts(theorem)
        needed = {condition for part in parts for condition in conditions(part.formula)} if parts[1:] else set()
        for part in parts:
            formula = part.formula
            self._keep(part, aside or formula in needed or (formula.op == "in" and formula.args[1] == INTEGERS))

    def _keep(self, theorem: Theorem, aside: bool) -> None:
        formula, table = theorem.formula, self.side if aside else self.facts
        if formula not in table or not is_sure(table[formula]):
            table[formula] = theorem
        if formula.op == "all" and formula.args[0] == OUTCOMES and not is_random(formula):
            if at(formula.args[1], HERE) not in table:
                for part in derived.parts(derived.instance(theorem, HERE)):
                    table[part.formula] = part
        elif self.everywhere and is_random(formula) and is_sure(theorem):
            table.setdefault(always(formula), derived.generalise(always(formula), HERE, theorem))

    def suppose(self, formula: Expr) -> None:
        """Take a formula, whose conditions of definedness are known, as given."""
        for part in derived.parts(derived.assume(formula)):
            self.know(derived.assume(part.formula))

    def grant(self, formula: Expr) -> None:
        """Take a formula as given, and as defined."""
        for condition in conditions(formula):
            self.know(derived.assume(condition), aside=True)
        self.suppose(formula)

    def know_constants(self, expr: Expr) -> None:
        """Unspecified constants are positive. One whose arguments might be undefined is left until they are known."""
        for node in expr.walk() if not expr.plain else ():
            if is_unspecified(node) and not node.loose and all(map(self.theorem, conditions(node))):
                self.know(Theorem("premise", terms=(make(">", node, 0),), name=DECLARED))

    @contextmanager
    def trying(self, terms: Sequence[str | Expr]) -> Iterator[None]:
        if isinstance(terms, str):
            raise ValueError(f"at must be a list; write at=[{terms!r}]")
        values = [self.term(term, None) for term in terms]
        self.hints = tuple(derived.equal(value, value) for value in values)
        try:
            yield
        finally:
            self.hints = ()

    def theorem(self, formula: Expr) -> Theorem | None:
        found = (table[formula] for table in (self.facts, self.side) if formula in table)
        return next((theorem for theorem in found if self._may_support(theorem, formula)), None)

    def anyway(self, formula: Expr) -> Theorem | None:
        """A known fact, said of every element of a set or under a condition."""
        if formula.op == "implies":
            found = self.anyway(formula.args[1])
            return found and derived.suppose(formula.args[0], found)
        if formula.op == "all" and formula not in self.facts and formula not in self.side:
            element = fresh("x′", formula.args[1].tag, formula.variables())
            found = self.anyway(at(formula.args[1], element))
            return found and derived.generalise(formula, element, found)
        return self.theorem(formula)

    def is_arithmetic(self, expr: Expr) -> bool:
        """Whether it compares numbers, among which all that are not arithmetic are terms of the paper, kept closed."""
        if expr.plain or expr.op in ("call", "named"):
            return expr.plain or (sort_of(expr) == REAL and expr.name not in (self.opened or ()))
        return expr.op not in (*GENERAL, "var") and all(map(self.is_arithmetic, expr.args))

    def theorems(self, *formulas: Expr) -> Theorem:
        """Of formulas that are all known."""
        wanted = conjunction(*formulas)
        parts = wanted.args if wanted.op == "and" else [wanted]
        return derived.gather(wanted, *(self.theorem(part) or derived.assume(part) for part in parts))

    def facts_for(self, goal: Expr, aside: bool = False) -> dict[Expr, Theorem]:
        table = self.side if aside else self.facts
        return {fact: theorem for fact, theorem in table.items() if self._may_support(theorem, goal)}

    def _may_support(self, theorem: Theorem, goal: Expr) -> bool:
        return not self.in_argument or is_random(goal) or is_sure(theorem)

    def is_integer(self, term: Expr) -> bool:
        """Whether the term is plainly an integer wherever it is defined."""
        if term.op in ("floor", "ceil", "factorial", "binomial") or self.theorem(make("in", term, INTEGERS)):
            return True
        if (known := self.facts.get(is_integer(term))) and is_sure(known):
            return True
        if term.op in ("+", "-", "*", "neg", "abs", "max", "min"):
            return all(map(self.is_integer, term.args))
        if term.op == "**":
            return term.args[1].op == "num" and all(map(self.is_integer, term.args))
        symbol = self.words.get(term.name) if term.op == "call" else None
        return (isinstance(symbol, Term) and symbol.integer) or (term.op == "num" and term.value.denominator == 1)

    def abbreviations(self) -> dict[Expr, str]:
        """The named expressions that are worth treating as one variable."""
        return {value: name for name, value in self.names.items() if _is_worth_a_name(value)}

    def shortened(self, expr: Expr) -> Expr:
        """For display, where functions and families go by their names too."""
        functions = {value: name for name, value in self.names.items() if value.op == "lambda"}
        return shorten(expr, functions | self.abbreviations())

    def _check_new(self, name: str) -> None:
        self.words.require_unused(name)
        if self.has(name):
            raise ValueError(f"{name} is already in use; choose another name")

    def _closed(self, expr: Expr) -> Expr:
        if unknown := free_variables(expr) - set(self.variables):
            raise ValueError(f"{', '.join(sorted(unknown))} has no meaning here, in {self.shortened(expr)}")
        return expr


def _is_worth_a_name(value: Expr) -> bool:
    return bool(set(value.args) - {HERE}) and value.op != "lambda" and rational_value(value) is None


def is_sure(theorem: Theorem) -> bool:
    """Whether it assumes nothing of the outcome."""
    return not any(map(is_random, theorem.hypotheses))


def shorten(expr: Expr, abbreviations: dict[Expr, str]) -> Expr:
    """Write named expressions by their names."""
    return expr.rewrite(lambda node: variable(abbreviations[node], sort_of(node)) if node in abbreviations else None)
