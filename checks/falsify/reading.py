"""A claim's own formulas, evaluated in one instance."""

import math
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from checks.falsify.enclosure import MEASURED, Enclosure, Value, apply, as_value, enclose
from checks.falsify.instances import Instance, Subject
from checks.falsify.quantities import Estimated, OnIntervals, Random, Threshold
from theory.formula.binding import HERE, INFINITY, at, opened, written_arguments
from theory.formula.floating import evaluate
from theory.formula.syntax import DEFINED, GENERAL
from theory.formula.tree import CONNECTIVES, RELATIONS, Expr, conjunction, contracted, make, negate, variable
from theory.ledger.vocabulary import free_variables

# A term is evaluated at a rounded argument, so the argument must be known far better than the term needs to be.
ARGUMENT_ERROR = 100 * MEASURED
# An experiment supplies opaque terms, defined terms and integrals alike.
TERMS = ("call", "named", "integral")


class Inadmissible(Exception):
    """The instance may break a hypothesis, or the claim may be undefined in it. It is no evidence either way."""

    def __init__(self, shortfall: float = math.inf) -> None:
        """`shortfall` says how far the hypotheses are from holding, as the sum of the logarithms of their ratios."""
        self.shortfall = shortfall


class NeedsDraws(Exception):
    """The value depends on a random or estimated term that has not been measured."""


class Truth(NamedTuple):
    holds: Any
    fails: Any


class Reading:
    """Values of formulas, given enclosures of the `measured` terms. Use it with NumPy's warnings turned off."""

    def __init__(self, subject: Subject, instance: Instance, constants: Mapping[str, float] | None = None) -> None:
        if not isinstance(instance, Instance):
            raise ValueError(f"an experiment must return an Instance, got {instance!r:.60}")
        self.subject, self.instance = subject, instance
        self.overrides = constants or {}
        self._terms: dict[Expr, Any] = {}
        self._known: dict[Expr, Value] = {}
        self._measured = False
        # What each `all` over a finite set comes to, and the members that its new variables stand for.
        self._cases: dict[Expr, Expr] = {}
        self._members: dict[str, Any] = {}

    def given(self, measured: Mapping[Expr, Enclosure], constants: Mapping[str, float] | None = None) -> "Reading":
        """The same instance with values for its measured terms, and perhaps other values for unspecified constants."""
        other = Reading(self.subject, self.instance, {**self.overrides, **(constants or {})})
        other._terms, other._cases, other._members = dict(self._terms), self._cases, self._members
        other._known, other._measured = dict(measured), True
        if not (constants or self._measured):
            other._known |= self._known
        return other

    def spelled_out(self, formula: Expr) -> Expr:
        """A `Threshold` as a comparison, and `all` over a set whose members the experiment lists as a conjunction."""
        if formula.op == "named" and isinstance(term := self.instance.terms.get(formula.name), Threshold):
            return make(term.relation, Expr("call", formula.args[:-1], formula.name), formula.args[-1])
        if formula.op != "all":
            return formula
        if formula not in self._cases:
            domain, body = formula.args
            tests = [domain.args[1]] if domain.op == "where" else []
            cases = []
            for member in self._argument(domain.args[0] if tests else domain):
                each = variable(f"member {len(self._members)}", body.tag)
                self._members[each.name] = member
                guards = [negate(at(test, each)) for test in tests]
                cases.append(make("or", *guards, at(body, each)) if guards else at(body, each))
            if not cases:
                raise Inadmissible
            self._cases[formula] = conjunction(*cases)
        return self._cases[formula]

    def pending(self, formula: Expr) -> dict[Expr, Random | Estimated]:
        """The terms of this formula that can be drawn now. One that waits for an estimated argument is left out."""
        formula = self.spelled_out(formula)
        if formula in self._known or formula.op == "in" or _says_defined(formula):
            return {}
        if formula.op in TERMS:
            with suppress(NeedsDraws):
                term = self._term(formula)
                return {formula: term} if isinstance(term, Random | Estimated) else {}
        return {node: term for part in formula.args for node, term in self.pending(part).items()}

    def value(self, node: Expr) -> Value:
        if node not in self._known:
            self._known[node] = self._compute(node)
        return self._known[node]

    def number(self, node: Expr) -> float:
        value = self.value(node)
        return float(value if isinstance(value, Fraction) else value.middle)

    def meets(self, hypothesis: Expr) -> Any:
        """Where a hypothesis certainly holds. An equation need only hold to rounding, unless it is of whole numbers."""
        if hypothesis.op == "==":
            sides = self._sides(hypothesis)
            if not all(isinstance(side, Fraction) and side.denominator == 1 for side in sides):
                (a, b), (c, d) = map(enclose, sides)
                return np.isfinite(a) & (np.maximum(b - c, d - a) <= ARGUMENT_ERROR * abs(a))
        return self.truth(hypothesis).holds

    def truth(self, formula: Expr) -> Truth:
        """Where the formula certainly holds, and where it certainly fails."""
        formula = self.spelled_out(formula)
        if _says_defined(formula):
            return Truth(True, False)
        if formula.op == "in" and "in" in self.instance.terms:
            holds = self.instance.terms["in"](*map(self._argument, formula.args))
            return Truth(holds, not holds)
        if formula.op == "not":
            return Truth(*reversed(self.truth(formula.args[0])))
        if formula.op in CONNECTIVES:
            holds, fails = zip(*map(self.truth, formula.args), strict=True)
            every, some = np.logical_and, np.logical_or
            first, second = (every, some) if formula.op == "and" else (some, every)
            return Truth(reduce(first, holds), reduce(second, fails))
        if formula.op not in RELATIONS:
            low, high = enclose(self.value(formula))
            return Truth(low > 0, high <= 0)
        if formula.op == "!=":
            return Truth(*reversed(self.truth(negate(formula))))
        left, right = self._sides(formula)
        if not (isinstance(left, Fraction) and isinstance(right, Fraction)):
            left, right = enclose(left), enclose(right)
        (a, b), (c, d) = (side if isinstance(side, Enclosure) else (side, side) for side in (left, right))
        if formula.op == "==":
            return Truth((b <= c) & (d <= a), (a > d) | (b < c))
        return Truth(b < c, a >= d) if formula.op in ("<", ">") else Truth(b <= c, a > d)

    def ratio(self, formula: Expr) -> Enclosure:
        """Measured over allowed: the formula fails once its bound is tightened by more than the inverse of this.

        In `A or B`, A is a guard and is not tightened. An event has the ratio 0 where it holds, and infinity elsewhere.
        """
        formula = self.spelled_out(formula)
        if formula.op == "and":
            return Enclosure(*(reduce(np.maximum, ends) for ends in zip(*map(self.ratio, formula.args), strict=True)))
        if formula.op == "or":
            return self.guarded([negate(guard) for guard in formula.args[:-1]], formula.args[-1])
        if formula.op not in ("<", "<=", ">", ">="):
            holds, fails = self.truth(formula)
            return Enclosure(np.where(fails, np.inf, 0.0), np.where(holds, 0.0, np.inf))
        small, big = map(enclose, self._sides(formula))
        if np.isnan(small.low).all() or np.isnan(big.high).all():
            raise Inadmissible
        return Enclosure(quotient(small.low, big.high, 0.0), quotient(small.high, big.low, np.inf))

    def guarded(self, conditions: list[Expr], formula: Expr) -> Enclosure:
        """The formula's ratio where the conditions hold, and 0 elsewhere."""
        low, high = self.ratio(formula)
        for holds, fails in map(self.truth, conditions):
            low, high = np.where(holds, low, 0.0), np.where(fails, 0.0, high)
        return Enclosure(low, high)

    def _sides(self, comparison: Expr) -> tuple[Value, Value]:
        left, right = map(self.value, comparison.args)
        return (right, left) if comparison.op in (">", ">=") else (left, right)

    def _compute(self, node: Expr) -> Value:
        if node.op == "num":
            return node.value
        if node.op == "var":
            given = self._variable(node.name)
            return Fraction(given) if isinstance(given, float) and math.isfinite(given) else _single(node, given)
        if node.op not in TERMS:
            if node.op in GENERAL:
                raise ValueError(f"an experiment cannot give a value to {node}; name it with paper.define")
            return apply(node.op, *map(self.value, node.args))
        if isinstance(term := self._term(node), Random | Estimated):
            raise NeedsDraws(str(node))
        return _single(node, term)

    def _variable(self, name: str) -> Any:
        if name in self._members:
            return self._members[name]
        if name in self.overrides:
            return self.overrides[name]
        if name in self.instance.values:
            return self.instance.values[name]
        if name not in self.subject.constants:
            raise ValueError(f"the experiment gives no value for the variable {name}")
        stated = self.subject.constants[name]
        return 1 if stated is None else self.value(stated)

    def _term(self, node: Expr) -> Any:
        if node not in self._terms:
            if (name := node.name or node.op) not in self.instance.terms:
                raise ValueError(f"the experiment gives no value for the term {name}")
            term = self.instance.terms[name]
            if node.op == "integral":
                term = term(lambda x: self._integrand(node.args[1], x), *map(self._argument, node.args[0].args))
            elif callable(term):
                term = term(*(self._argument(part, isinstance(term, OnIntervals)) for part in written_arguments(node)))
            self._terms[node] = term
        return self._terms[node]

    def _integrand(self, function: Expr, x: Any) -> Any:
        point, integrand = opened(function)
        values = {name: self._argument(Expr("var", name=name)) for name in free_variables(function)}
        return evaluate(integrand, {**values, point.name: x}, self.instance.terms)

    def _argument(self, node: Expr, interval: bool = False) -> Any:
        if node == INFINITY:
            return math.inf
        node = contracted(node)
        if node.op == "at" and node.args[1] == HERE:  # the experiment gives a random variable as a whole
            node = node.args[0]
        given = self._term(node) if node.op in TERMS else self._variable(node.name) if node.op == "var" else None
        if given is None or isinstance(given, Estimated):
            given = self.value(node)
        if isinstance(given, Fraction):
            return int(given) if given.denominator == 1 else float(given)
        if interval or not isinstance(given, Enclosure):
            return given
        if any(isinstance(self._terms.get(part), Estimated | Random) for part in node.walk()):
            raise ValueError(f"the argument {node} is drawn, so the term that takes it must be wrapped in OnIntervals")
        if not given.high - given.low <= ARGUMENT_ERROR * abs(given.low) + 1e-300:
            raise Inadmissible
        return float(given.middle)


def _says_defined(formula: Expr) -> bool:
    """An experiment vouches that a term is defined by giving it a value."""
    return formula.op == "named" and formula.name.startswith(DEFINED)


def _single(node: Expr, given: Any) -> Value:
    value = as_value(given)
    if isinstance(value, Enclosure) and np.ndim(value.low):
        raise ValueError(f"{node} must be one number; for draws, give a Random, a Mean or a Quantile")
    return value


def quotient(small: Any, big: Any, unknown: float) -> Any:
    """Above 1 exactly when small > big, and increasing in small - big."""
    ratio = np.where(big > 0, np.maximum(small, 0) / big, np.where(small < 0, big / small, np.inf))
    ratio = np.where((small == 0) & (big == 0), 0.0, np.abs(ratio))
    return np.where(np.isnan(small) | np.isnan(big) | np.isnan(ratio), unknown, ratio)
