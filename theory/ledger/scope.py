"""What is known at one point of a derivation."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from theory.formula.domain import is_integer, rational_value
from theory.formula.tree import Expr, conjuncts, make, variable
from theory.ledger.claim import is_unspecified, resolve
from theory.ledger.steps import Borrowed
from theory.ledger.vocabulary import Term, Vocabulary, free_variables, open_terms


@dataclass
class Scope:
    """A fact is *sure*, or holds only on the events taken so far, whose failure probabilities are in `spent`.

    Only sure facts may support a formula that is not random. `spent` is None where no event may be taken.
    """

    words: Vocabulary
    variables: frozenset[str]
    integers: frozenset[str] = frozenset()
    names: dict[str, Expr] = field(default_factory=dict)
    facts: dict[Expr, bool] = field(default_factory=dict)
    defined: set[Expr] = field(default_factory=set)
    spent: list[Expr] | None = None

    def child(self, spent: list[Expr] | None = None) -> Scope:
        return replace(self, names=dict(self.names), facts=dict(self.facts), defined=set(self.defined), spent=spent)

    def without_randomness(self) -> Scope:
        """The start of a fresh probability argument."""
        scope = self.child(spent=[])
        scope.facts = {fact: True for fact, sure in self.facts.items() if sure and not self.words.is_random(fact)}
        scope.defined = {term for term in self.defined if not self.words.is_random(term)}
        return scope

    def with_variable(self, name: str) -> Scope:
        self._check_new(name)
        return replace(self.child(), variables=self.variables | {name})

    def has(self, name: str) -> bool:
        return name in self.variables or name in self.names

    def formula(self, text: str | Expr) -> Expr:
        return self._closed(self.words.formula(text, self.names))

    def term(self, text: str | int | Expr) -> Expr:
        return self._closed(self.words.term(text, self.names))

    def name(self, name: str, text: str | Borrowed) -> None:
        self._check_new(name)
        self.names[name] = self._closed(resolve(text, self.words, self.names))
        self.know_constants(self.names[name])

    def know(self, formula: Expr, sure: bool) -> None:
        for fact in conjuncts(formula):
            self.facts[fact] = sure or self.facts.get(fact, False)
            self.defined.update(term for term in open_terms(fact) if sure or self.words.is_random(term))

    def know_constants(self, expr: Expr) -> None:
        """Unspecified constants are positive. One whose arguments might be undefined is left until they are known."""
        for node in expr.walk():
            if is_unspecified(node) and all(self._is_plainly_defined(part) for part in node.args):
                self.know(make(">", node, 0), self.is_sure(node))

    def is_sure(self, *exprs: Expr) -> bool:
        """Whether what is established here about these expressions holds outside the events taken, too."""
        return all(self.facts.values()) or not any(map(self.words.is_random, exprs))

    def facts_for(self, goal: Expr) -> list[Expr]:
        return [fact for fact, sure in self.facts.items() if sure or self.words.is_random(goal)]

    def is_integer(self, term: Expr) -> bool:
        """Whether the term is plainly an integer wherever it is defined."""
        if term.op in ("floor", "ceil", "factorial", "binomial") or self.facts.get(is_integer(term)):
            return True
        if term.op in ("+", "-", "*", "neg", "abs", "max", "min"):
            return all(map(self.is_integer, term.args))
        if term.op == "**":
            return term.args[1].op == "num" and all(map(self.is_integer, term.args))
        if term.op == "call":
            symbol = self.words.get(term.name)
            return isinstance(symbol, Term) and symbol.integer
        return term.name in self.integers if term.op == "var" else term.op == "num" and term.value.denominator == 1

    def abbreviations(self) -> dict[Expr, str]:
        """The named expressions that are worth treating as one variable."""
        return {value: name for name, value in self.names.items() if value.args and rational_value(value) is None}

    def shortened(self, expr: Expr) -> Expr:
        return shorten(expr, self.abbreviations())

    def _is_plainly_defined(self, term: Expr) -> bool:
        return term in self.defined or term.op == "var" or rational_value(term) is not None

    def _check_new(self, name: str) -> None:
        self.words.require_unused(name)
        if self.has(name):
            raise ValueError(f"{name} is already in use; choose another name")

    def _closed(self, expr: Expr) -> Expr:
        if unknown := free_variables(expr) - self.variables:
            raise ValueError(f"{', '.join(sorted(unknown))} has no meaning here, in {self.shortened(expr)}")
        return expr


def shorten(expr: Expr, abbreviations: dict[Expr, str]) -> Expr:
    """Write named expressions by their names."""
    return expr.rewrite(lambda node: variable(abbreviations[node]) if node in abbreviations else None)
