"""What is known at one place in a proof, and facts that are proved only when they are needed."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from theory import derived
from theory.formula.binding import HERE, INFINITY, REALS, TRUE, at, fresh
from theory.formula.sorts import sort_of
from theory.formula.syntax import OUTCOME, VECTOR
from theory.formula.tree import Expr, conjuncts, make, negate
from theory.proof.logic.definitions import definition
from theory.proof.logic.statement import statement
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem
from theory.tactics.algebra import Algebra

# How hard to try. Each level does all that the ones below it do.
DIRECT, ROUTINE, INVENTIVE, LAYERED = range(4)
Value = TypeVar("Value")


class Unproved(Exception):
    def __init__(self, goal: Expr) -> None:
        self.goal = goal


class OutOfTime(Exception):
    pass


class Fact:
    """A formula with a way to prove it. It is `dead` once that has failed, and `missing` then says for want of what.

    An instance of a textbook result has its name as `source`, and its hypotheses as `needs`.
    """

    def __init__(self, formula: Expr, proof: Theorem | Callable[[], Theorem], source: str = "") -> None:
        self.formula, self._proof, self.source = formula, proof, source
        self.dead = False
        self.missing = formula
        self.needs: list[Expr] = []

    @staticmethod
    def of(theorem: Theorem) -> Fact:
        return Fact(theorem.formula, theorem)

    def __repr__(self) -> str:
        return f"<Fact {self.formula}>"

    def theorem(self) -> Theorem:
        if not self.dead and not isinstance(self._proof, Theorem):
            self.dead = True  # which also ends a circle
            try:
                self._proof = derived.gather(self.formula, self._proof())
                self.dead = False
            except Unproved as failure:
                self.missing = failure.goal
            except CertificateError:
                pass
            except OutOfTime:
                self.dead = False
                raise
        if not isinstance(self._proof, Theorem):
            raise Unproved(self.missing)
        return self._proof

    def holds(self) -> bool:
        try:
            self.theorem()
        except Unproved:
            return False
        return True


@dataclass
class Search:
    """What one search shares. `patience` is the time in seconds that one goal about numbers may take."""

    deadline: float
    lemmas: Mapping[str, Problem]
    solver: Callable[[Context, Expr, int], Theorem]
    # A term in its simplest atoms, and the facts that bear on it in the same form.
    simplify: Callable[[Context, Expr], tuple[Expr, list[Expr]]]
    patience: float = 0.5
    algebra: Algebra = field(default_factory=Algebra)
    proved: dict[Expr, list[Theorem]] = field(default_factory=dict)
    underway: list[tuple[Expr, int]] = field(default_factory=list)
    # Facts that would have given a goal, but could not be proved.
    hints: list[tuple[Expr, Fact]] = field(default_factory=list)
    cache: dict[object, Any] = field(default_factory=dict)

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    @contextmanager
    def briefly(self, patiences: float) -> Iterator[None]:
        """Give up what is tried inside, as unproved, after this many times `patience`."""
        deadline = self.deadline
        self.deadline = min(deadline, time.monotonic() + patiences * self.patience)
        try:
            yield
        except OutOfTime:
            if time.monotonic() > deadline:
                raise
            raise Unproved(TRUE) from None
        finally:
            self.deadline = deadline

    def remember(self, theorem: Theorem) -> Theorem:
        for part in derived.parts(theorem):
            self.proved.setdefault(part.formula, []).append(part)
        return theorem


class Context:
    """`fixed` is the variable that this context introduced, if it did."""

    def __init__(self, search: Search, parent: Context | None, added: list[Theorem], fixed: Expr | None = None) -> None:
        self.search, self.parent, self.fixed = search, parent, fixed
        self.algebra = search.algebra
        self.known: dict[Expr, Theorem] = dict(parent.known) if parent else {}
        self.assumed: frozenset[Expr] = frozenset[Expr]().union(
            parent.assumed if parent else (), *(theorem.hypotheses for theorem in added)
        )
        self.elements: list[Expr] = [*(parent.elements if parent else ()), *([] if fixed is None else [fixed])]
        self._memo: dict[object, Any] = {}
        for theorem in added:
            for part in consequences(theorem):
                self.known.setdefault(part.formula, part)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset[str]().union(*(formula.variables() for formula in (*self.known, *self.elements)))

    @cached_property
    def suggested(self) -> list[Expr]:
        """The terms that a fact equates with themselves. That is how a proof's author asks for them to be tried."""
        return [fact.args[0] for fact in self.known if fact.op == "==" and fact.args[0] == fact.args[1]]

    def memo(self, key: object, compute: Callable[[], Value]) -> Value:
        if key not in self._memo:
            self._memo[key] = compute()
        value: Value = self._memo[key]
        return value

    def home(self, expr: Expr) -> Context:
        """The outermost context that knows as much about the expression, so that work on it is shared."""
        outer = self.parent is not None and self.fixed is not None and self.fixed.name not in expr.variables()
        return self.parent.home(expr) if outer and self.parent else self

    def lookup(self, goal: Expr) -> Theorem | None:
        if goal in self.known:
            return self.known[goal]
        return next((found for found in self.search.proved.get(goal, ()) if found.hypotheses <= self.assumed), None)

    def prove(self, goal: Expr, effort: int = ROUTINE) -> Theorem:
        """Unproved if no proof is found."""
        return self.lookup(goal) or self.search.solver(self, goal, effort)

    def attempt(self, goal: Expr, effort: int = ROUTINE) -> Theorem | None:
        try:
            return self.prove(goal, effort)
        except Unproved:
            return None

    def use(self, implication: Theorem, effort: int = ROUTINE) -> Theorem:
        """The conclusion of an implication, whose condition is proved here."""
        if implication.formula.op != "implies":
            return implication
        return self.search.remember(derived.detach(implication, self.prove(implication.formula.args[0], effort)))

    def lemma(self, name: str, values: Mapping[str, Expr]) -> Theorem:
        """An instance of a textbook result, still with its hypotheses."""
        if name not in self.search.lemmas:
            raise Unproved(TRUE)
        return derived.substitute(Theorem("premise", terms=(statement(self.search.lemmas[name]),), name=name), values)

    def conjecture(self, formula: Expr, effort: int = ROUTINE, source: str = "") -> Fact:
        return Fact(formula, lambda: self.prove(formula, effort), source)

    def knowing(self, *theorems: Theorem) -> Context:
        new = [theorem for theorem in theorems if not all(part in self.known for part in conjuncts(theorem.formula))]
        key = ("knowing", *(theorem.formula for theorem in new))
        return self.memo(key, lambda: Context(self.search, self, new)) if new else self

    def assuming(self, formula: Expr) -> Context:
        return self.memo(("assuming", formula), lambda: Context(self.search, self, [derived.assume(formula)]))

    def entering(self, binder: Expr, *beside: Expr) -> tuple[Context, Expr, Expr]:
        """A context with an arbitrary element of the binder's set, that element, and the binder's body there."""
        domain, target = binder.args[:2]
        inner, element = self.inside(domain, target, *beside, stem=target.name)
        return inner, element, at(target, element)

    def inside(self, domain: Expr, *beside: Expr, stem: str = "") -> tuple[Context, Expr]:
        sort = sort_of(domain)[1]
        taken = self.names.union(domain.variables(), *(part.variables() for part in beside))
        # One name for all the sums over a range lets their terms meet.
        first = self.memo(("stem", domain), lambda: stem or {OUTCOME: "w", VECTOR: "u"}.get(sort, "i"))
        element = HERE if sort == OUTCOME and HERE.name not in taken else fresh(first, sort, taken)
        guard = make("in", element, domain)
        added = [] if guard == TRUE else [derived.assume(guard)]
        return self.memo(("inside", domain, element), lambda: Context(self.search, self, added, element)), element


def consequences(theorem: Theorem) -> Iterator[Theorem]:
    """Its conjuncts, with what each says by definition. Of what exists, an example is chosen."""
    for part in derived.parts(theorem):
        formula = part.formula
        yield part
        if formula.op == "any" and formula.args[0].op == "range" and formula.args[1].args[0] == TRUE:
            example = derived.detach(Theorem("choose", terms=(formula,)), part)
            yield from (derived.logic(make("<", *formula.args[0].args), example),) * (
                formula.args[0].args[1] != INFINITY
            )
        elif formula.op == "any" and not _is_about_an_extreme(formula):
            yield from consequences(derived.detach(Theorem("choose", terms=(formula,)), part))
        elif formula.op == "not" and formula.args[0].op in ("all", "any"):
            yield from consequences(_pushed_in(part))
        elif formula.op == "not" and formula not in (opposite := negate(formula.args[0]), definition(opposite)):
            yield from consequences(derived.logic(opposite, part))
        elif formula.op == "not" and (meaning := definition(formula.args[0])) is not None:
            yield from consequences(derived.rewritten(make("not", meaning), part, derived.unfold(formula.args[0])))
        elif definition(formula) is not None and (formula.op != "==" or len(set(formula.args)) > 1):
            yield from consequences(derived.across(derived.unfold(formula), part))


def _is_about_an_extreme(existence: Expr) -> bool:
    """That a supremum is finite or attained. The supremum itself is then a better example than a chosen one."""
    every = existence.args[1].args[0]
    if every.op != "all" or existence.args[0] not in (REALS, every.args[0]):
        return False
    comparison = every.args[1].args[0]
    if comparison.op not in ("<=", ">=") or comparison.args[0].loose > 1 or comparison.args[1].loose != 2:
        return False
    return comparison.args[1].op == "bound" or existence.args[0] == every.args[0]


def _pushed_in(denial: Theorem) -> Theorem:
    """`not any(p)` as `all(not p)`, and `not all(p)` as `any(not p)`."""
    denied = denial.formula.args[0]
    domain, target = denied.args
    taken = denied.variables().union(*(hypothesis.variables() for hypothesis in denial.hypotheses))
    element = fresh("′x", target.tag, taken)
    opposite = target.with_args((negate(target.args[0]),))
    member = derived.assume(make("in", element, domain))
    if denied.op == "any":
        example = Theorem("witness", terms=(denied, element))
        return derived.generalise(
            make("all", domain, opposite), element, derived.logic(at(opposite, element), denial, example, member)
        )
    goal = make("any", domain, opposite)
    example = Theorem("witness", terms=(goal, element))
    each = derived.logic(at(target, element), derived.assume(make("not", goal)), example, member)
    return derived.logic(goal, denial, derived.suppose(make("not", goal), derived.generalise(denied, element, each)))
