"""From an obligation to problems about numbers. Terms that are not arithmetic become variables, and so may named
expressions. A theorem for all values of a variable is then applied at the term that the variable replaced.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from theory.formula.sorts import sort_of
from theory.formula.syntax import GENERAL, REAL, TRUTH
from theory.formula.tree import Expr, make, variable
from theory.ledger.scope import Scope
from theory.proof.problem import Problem


class Abstraction:
    def __init__(self, scope: Scope, goal: Expr, facts: Sequence[Expr], folded: dict[Expr, str]) -> None:
        self.scope, self.folded, self._facts = scope, folded, facts
        self.meanings: dict[str, Expr] = {}
        self.goal = goal.rewrite(self._replace)

    @cached_property
    def facts(self) -> list[Expr]:
        return list(dict.fromkeys(fact.rewrite(self._replace) for fact in self._facts))

    def meaning(self, name: str) -> Expr:
        return self.meanings.get(name, variable(name))

    def is_whole(self, name: str) -> bool:
        return sort_of(meaning := self.meaning(name)) == REAL and self.scope.is_integer(meaning)

    def problem(self, facts: Sequence[Expr]) -> Problem:
        names = self.goal.variables().union(*(fact.variables() for fact in facts))
        return Problem(self.goal, tuple(facts), frozenset(filter(self.is_whole, names)))

    def is_settled_by(self, proved: Problem) -> bool:
        return (
            proved.goal == self.goal
            and set(proved.assumptions) <= set(self.facts)
            and all(map(self.is_whole, proved.integers))
        )

    def widening_problems(self) -> list[Problem]:
        """The goal with the facts about its own variables only, then with ever more distant ones."""
        names = {fact: fact.variables() for fact in self.facts}
        reach, problems = self.goal.variables(), []
        while True:
            problems.append(self.problem([fact for fact in self.facts if names[fact] <= reach]))
            wider = reach.union(*(found for found in names.values() if found & reach))
            if wider == reach:
                return [*problems[:-1][:2], problems[-1]]
            reach = wider

    def _replace(self, node: Expr) -> Expr | None:
        if node in self.folded:
            name = self.folded[node]
        elif (
            node.op in GENERAL
            or (node.op in ("==", "!=") and sort_of(node.args[0]) != REAL)
            or not (node.plain or node.args)
        ):
            name = f"{re.sub(r'[^A-Za-z0-9]', '_', (node.name or node.op).rpartition(':')[2])}_{_suffix(node)}"
            while self.scope.has(name) or self.meanings.get(name, node) != node:
                name += "_"
        else:
            return None
        self.meanings[name] = node
        return make(">", variable(name), 0) if sort_of(node) == TRUTH else variable(name)


def digest(formulas: Sequence[Expr]) -> str:
    """A key that is the same in every process, and costs no more than the formulas' distinct parts."""
    index: dict[Expr, int] = {}
    parts = []
    for node in make("and", *formulas).walk():
        index[node] = len(index)
        name = node.name * (node.op != "lambda") + (digest([node.tag]) if node.op == "named" else "")
        parts.append(f"{node.op} {name} {node.value} {[index[part] for part in node.args]}")
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


@lru_cache(maxsize=10_000)
def _suffix(node: Expr) -> str:
    """Stored certificates bear these names, so they must not depend on how a bound variable is spelt."""
    binds = any(part.op == "lambda" for part in node.walk())
    return (digest([node]) if binds else hashlib.sha256(str(node).encode()).hexdigest())[:4]


def abstractions(scope: Scope, goal: Expr, facts: Sequence[Expr]) -> Iterator[Abstraction]:
    """First with every name kept as a variable, then writing out those in the goal layer by layer, then all."""
    folded = {value: name for value, name in scope.abbreviations().items() if sort_of(value) == REAL}
    while folded:
        abstraction = Abstraction(scope, goal, facts, folded)
        yield abstraction
        visible = abstraction.goal.variables()
        inner = {part for value, name in folded.items() if name in visible for arg in value.args for part in arg.walk()}
        if any(name in visible and value in inner for value, name in folded.items()):
            # A name inside another's value may be what links the two, so first write out only the outer one.
            yield Abstraction(scope, goal, facts, {v: n for v, n in folded.items() if n not in visible or v in inner})
        remaining = {value: name for value, name in folded.items() if name not in visible}
        folded = remaining if len(remaining) < len(folded) else {}
    yield Abstraction(scope, goal, facts, {})
