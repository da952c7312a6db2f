"""A sum or an integral of an explicit term, and what a bound on it is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from theory import derived
from theory.formula.binding import INFINITY, at, over
from theory.formula.floating import evaluate
from theory.formula.tree import Expr, conjuncts, make, variable
from theory.proof import normal
from theory.proof.logic.theorem import Theorem
from theory.tactics.analysis.showing import apply, combine, samples_of, show
from theory.tactics.context import Context

MIRRORED = {"<=": ">=", ">=": "<=", "==": "=="}
ROWS = 48
_FRACTIONS = np.array([0.002, 0.03, 0.2, 0.45, 0.7, 0.9, 0.998])
_STEPS = np.array([0.002, 0.05, 0.4, 1.1, 2.3, 3.5, 6.1, 13.3, 40.7, 300.1])


@dataclass(frozen=True)
class Bound:
    """The total stands in `relation` to `value`. A finite sum may have to have at least `terms` terms for that.

    What `prove` gives is that comparison. On the way it shows that the total converges, if it is an upper bound.
    """

    relation: str
    value: Expr
    prove: Callable[[Context], Theorem]
    terms: int = 0


def is_explicit(atom: Expr) -> bool:
    """Whether it ranges over numbers, and its ends and its term are made of known functions."""
    if atom.op not in ("sum", "product", "integral", "integrable") or atom.args[0].op not in ("range", "interval"):
        return False
    ends = all(end.plain or is_infinite(end) for end in atom.args[0].args)
    return ends and at(atom.args[1], variable("′")).plain


def is_infinite(end: Expr) -> bool:
    return end in (INFINITY, -INFINITY)


class Total:
    """`body` is the term at `x`. Floating-point values on a grid of x and the other variables guide the guesses."""

    def __init__(self, context: Context, atom: Expr) -> None:
        self.context, self.atom, self.domain = context, atom, atom.args[0]
        self.inner, self.x, self.body = context.entering(atom)
        self.low, self.high = self.domain.args
        self.is_sum = self.domain.op == "range"
        self.can_diverge = not self.is_sum or self.high == INFINITY
        self.converges = make("integrable", *atom.args)

    def of(self, body: Expr) -> Total:
        """The total of another term in x."""
        return Total(self.context, over("sum" if self.is_sum else "integral", self.x, self.domain, body))

    def between(self, low: Expr, high: Expr, context: Context | None = None) -> Total:
        return Total(context or self.context, make(self.atom.op, make(self.domain.op, low, high), self.atom.args[1]))

    def at(self, term: Expr, point: Expr) -> Expr:
        return term.substitute({self.x.name: point})

    def varies(self, term: Expr) -> bool:
        return self.x.name in term.variables()

    def fixed(self, term: Expr) -> Any:
        """A column of values of a term without x."""
        samples = samples_of(self.context)
        columns = {name: samples.value(variable(name))[:ROWS, None] for name in sorted(term.variables())}
        return np.broadcast_to(evaluate(term, columns), (min(samples.size, ROWS), 1))

    @cached_property
    def _grid(self) -> Any:
        if is_infinite(self.low) and is_infinite(self.high):
            return self.fixed(make("+", 0, 0)) + np.concatenate([-_STEPS[::-1], _STEPS])
        if is_infinite(self.low):
            return self.fixed(self.high) - _STEPS[::-1]
        low = self.fixed(self.low)
        if is_infinite(self.high):
            points = low + _STEPS
        else:
            length = self.fixed(self.high) - low
            points = low + np.where(length > 0, length, np.nan) * _FRACTIONS
        return np.floor(points) if self.is_sum else points

    def seems_met(self, condition: Expr) -> bool:
        """Whether a condition without x holds, but for a few samples at which numbers may overflow."""
        met = self.fixed(condition)
        return bool(met.sum() >= 0.7 * met.size)

    def values(self, term: Expr) -> Any:
        """At each point of the grid."""
        columns = {name: self.fixed(variable(name)) for name in sorted(term.variables() - {self.x.name})}
        found = np.broadcast_to(evaluate(term, {**columns, self.x.name: self._grid}), self._grid.shape)
        return np.where(np.isfinite(self._grid), found, np.nan)

    def seems(self, left: Expr, relation: str, right: Expr, size: Expr | None = None) -> bool:
        """Whether a comparison holds on the grid, but for rounding errors in numbers as large as `size`."""
        one, other = self.values(left), self.values(right)
        with np.errstate(all="ignore"):
            excess = {"<=": one - other, ">=": other - one, "==": np.abs(one - other)}[relation]
            slack = 1e-9 * (np.abs(one) + np.abs(other)) + (0 if size is None else 1e-11 * np.abs(self.values(size)))
            # A term may overflow far out, and for some values of the other variables.
            near = np.abs(self._grid) < 4
            is_defined = (2 * (near & ~np.isfinite(excess)).sum(0) <= near.sum(0)).all()
            return bool(is_defined and not (excess > slack + 1e-13).any())

    def sign(self, term: Expr) -> int:
        """1 if it is never negative on the grid, else -1 if it is never positive, else 0."""
        values = self.values(term)
        return 1 if not (values < 0).any() else -1 if not (values > 0).any() else 0

    @cached_property
    def signs(self) -> normal.Context:
        """For tidying guesses. It takes a variable to be positive if it is never negative."""
        facts = [fact for fact in self.inner.known if fact.plain]
        names = (variable(name) for name in sorted(self.body.variables()))
        return normal.context((*facts, *(make(">", v, 0) for v in names if self.sign(v) > 0)), frozenset())

    @cached_property
    def form(self) -> Expr:
        """The term without each `abs`, `max` and `min` that takes one branch throughout."""

        def resolved(term: Expr) -> Expr:
            term = term.with_args(tuple(map(resolved, term.args)))
            if term.op not in ("abs", "max", "min") or not self.varies(term):
                return term
            # The grid can miss a crossing far out, which an infinite range must then be cut at.
            side = self.sign(kink_of(term))
            return branches(term)[side < 0] if side else term

        return resolved(self.body)


def kink_of(term: Expr) -> Expr:
    """What is positive where `abs`, `max` or `min` takes its first branch."""
    return term.args[0] if term.op == "abs" else make("-", *term.args[:: 1 if term.op == "max" else -1])


def branches(term: Expr) -> tuple[Expr, ...]:
    return (term.args[0], -term.args[0]) if term.op == "abs" else term.args


def through(total: Total, relation: str, other: Total, bound: Bound) -> Bound:
    """A bound on another total serves this one, whose terms stand in the same relation to the other's."""

    def prove(context: Context) -> Theorem:
        known = bound.prove(context)
        if total.can_diverge and not context.lookup(total.converges):
            ways = derived.parts(Theorem("dominate", terms=(total.converges, other.atom)))
            apply(context, ways[relation == "=="])
        lifted = apply(context, Theorem("lift", terms=(total.domain, make(relation, total.atom, other.atom))))
        return combine(make(relation, total.atom, bound.value), lifted, known)

    return Bound(relation, bound.value, prove)


def loosened(total: Total, bound: Bound, relation: str, value: Expr) -> Bound:
    """With a simpler value, which is no sharper."""

    def prove(context: Context) -> Theorem:
        simpler = show(context, make(relation, bound.value, value))
        return combine(make(relation, total.atom, value), bound.prove(context), simpler)

    return Bound(relation, value, prove)


def negated(total: Total, opposite: Total, bound: Bound) -> Bound:
    """From a bound on the total of the terms with their signs changed."""
    relation = MIRRORED[bound.relation]

    def prove(context: Context) -> Theorem:
        known = bound.prove(context)
        apply(context, derived.parts(Theorem("dominate", terms=(total.converges, -opposite.atom)))[1])
        same = apply(context, Theorem("lift", terms=(total.domain, make("==", total.atom, -opposite.atom))))
        return combine(make(relation, total.atom, -bound.value), same, known)

    return Bound(relation, -bound.value, prove)


def whole_facts(context: Context, *terms: Expr) -> list[Theorem]:
    """That the ends of ranges are whole."""
    wanted = (part for term in terms for part in conjuncts(make("in", term, make("integers"))))
    return [context.prove(part) for part in wanted]
