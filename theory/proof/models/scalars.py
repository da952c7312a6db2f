"""Arithmetic on the values of a model.

A number is a Fraction or a formula, and a truth value is a bool or a formula. A formula's variables are *constants*,
known by an enclosure, or *symbols*: a normal variable, or the variable of an integral or of an infinite quantifier.
A value with symbols is left as a formula, with its conditions of definedness, until its binder deals with it.
"""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from flint import arb, fmpq

from theory.formula.binding import TRUE
from theory.formula.domain import own_conditions
from theory.formula.tree import RELATIONS, Expr, make, number, variable
from theory.proof.interval import Interval, point
from theory.proof.models import enclose
from theory.proof.models.growth import Growth, Region, Unclear
from theory.proof.point import is_true, value_of

# About two seconds.
MAX_WORK = 500_000
_RATIONAL: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
}
_RATIONAL |= {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_RATIONAL |= {"==": operator.eq, "!=": operator.ne, "abs": abs, "max": max, "min": min}


class Undefined(Exception):
    """A term has no value in the model."""


class Imprecise(Unclear):
    """Finer enclosures might tell."""


def as_expr(value: Any) -> Expr:
    if isinstance(value, bool):
        return TRUE if value else make(">=", 0, 1)
    return value if isinstance(value, Expr) else number(value)


class Scalars:
    """`cuts` is the effort spent on each enclosure."""

    def __init__(self, cuts: int) -> None:
        self.cuts = cuts
        self.constants: dict[str, Growth] = {}
        self.region = Region(self.constants)
        self._numbers, self._work = count(), 0
        self._means: dict[tuple[Expr, tuple[str, ...]], Expr] = {}

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise Unclear("the model is too large to evaluate")

    def symbol(self) -> Expr:
        return variable(f"z{next(self._numbers)}")

    def constant(self, enclosure: Interval) -> Expr:
        named = variable(f"c{len(self.constants)}")
        self.constants[named.name] = Growth(enclosure)
        return named

    def of_probability(self, chance: fmpq | arb) -> Fraction | Expr:
        return Fraction(int(chance.p), int(chance.q)) if isinstance(chance, fmpq) else self.constant(point(chance))

    def symbols(self, value: Any) -> frozenset[str]:
        if isinstance(value, tuple):
            return frozenset().union(*map(self.symbols, value))
        return (
            frozenset(n for n in value.variables() if n not in self.constants)
            if isinstance(value, Expr)
            else frozenset()
        )

    def apply(self, op: str, *args: Any) -> Any:
        """An operator on numbers, vectors or truth values."""
        self.spend(1)
        if any(isinstance(part, tuple) for part in args):
            return self._on_vectors(op, args)
        exact = not any(isinstance(part, Expr) for part in args)
        if op in ("and", "or", "not"):
            return self._connective(op, args, exact)
        if exact and op in _RATIONAL:
            return _RATIONAL[op](*args)
        if exact and op == "/" and args[1]:
            return args[0] / args[1]
        self.spend(5)
        term = make(op, *args)
        if self.symbols(term):
            return term
        if op in RELATIONS:
            return self.decide(term)
        if not all(map(self.decide, own_conditions(term))):
            raise Undefined(f"{term} is not defined")
        if (exact or op in ("floor", "ceil")) and not term.variables() and isinstance(found := value_of(term), fmpq):
            self.spend(found.height_bits() // 20)
            return self.of_probability(found)
        return term

    def fold(self, op: str, values: Sequence[Any]) -> Any:
        """In halves, which keeps formulas shallow."""
        half = len(values) // 2
        return self.apply(op, self.fold(op, values[:half]), self.fold(op, values[half:])) if half else values[0]

    def choose(self, then: Any, condition: bool | Expr, otherwise: Any) -> Any:
        if isinstance(condition, bool):
            return then if condition else otherwise
        if isinstance(then, tuple):
            return tuple(self.choose(x, condition, y) for x, y in zip(then, otherwise, strict=True))
        return make("if", then, condition, otherwise)

    def decide(self, formula: Expr) -> bool:
        """For a defined formula without symbols."""
        try:
            verdict = self.region.truth(formula)
        except Unclear:
            verdict = None
        if verdict is None and formula.variables():
            raise Imprecise(f"the enclosures are too wide to tell whether {formula}")
        return is_true(formula) if verdict is None else verdict

    def _connective(self, op: str, args: tuple[Any, ...], exact: bool) -> bool | Expr:
        if op == "not":
            return not args[0] if exact else args[0].args[0] if args[0].op == "not" else make("not", args[0])
        if exact:
            return all(args) if op == "and" else any(args)
        parts = [as_expr(part) for part in args if part is not (op == "and")]
        return make(op, *parts) if parts[1:] else parts[0]

    def _on_vectors(self, op: str, args: tuple[Any, ...]) -> Any:
        if op == "norm":
            return self.apply("sqrt", self.fold("+", [self.apply("**", x, Fraction(2)) for x in args[0]]))
        size = max(len(part) for part in args if isinstance(part, tuple))
        columns = zip(*(part if isinstance(part, tuple) else (part,) * size for part in args), strict=True)
        parts = tuple(self.apply("*" if op == "dot" else op, *column) for column in columns)
        joint = {"dot": "+", "==": "and", "!=": "or"}.get(op)
        return parts if joint is None else self.fold(joint, parts)

    def affine(self, term: Expr, names: Sequence[str]) -> tuple[Any, Any] | None:
        """Its mean and variance, if it is a linear function of these standard normal symbols."""
        if not _is_affine(term, set(names)):
            return None
        try:
            mean, *moved = (self._at(term, {n: Fraction(n == name) for n in names}) for name in ("", *names))
        except Undefined:  # the term may stand in a branch that is never taken
            return None
        return mean, self.fold("+", [self.apply("**", self.apply("-", x, mean), Fraction(2)) for x in moved])

    def _at(self, term: Expr, values: dict[str, Fraction]) -> Any:
        if term.op in ("num", "var"):
            return term.value if term.op == "num" else values.get(term.name, term)
        return self.apply(term.op, *(self._at(part, values) for part in term.args))

    def gaussian_mean(self, value: Any, normals: Sequence[Expr]) -> Any:
        """The mean over those of the standard normal symbols that the value has."""
        if isinstance(value, tuple):
            return tuple(self.gaussian_mean(part, normals) for part in value)
        names = [symbol.name for symbol in normals if symbol.name in self.symbols(value)]
        if not names:
            return value
        if moments := self.affine(value, names):
            return moments[0]
        if self.symbols(value) != set(names):
            raise Unclear("a Gaussian mean with a parameter cannot be enclosed")
        # If all of them enter through one linear term, that term is itself normal, and one dimension is enough.
        for part in value.walk() if names[1:] else ():
            if self.symbols(part) == set(names) and not self.symbols(value.rewrite({part: number(0)}.get)):
                if moments := self.affine(part, names):
                    one = moments[0] + as_expr(self.apply("sqrt", moments[1])) * variable(names[0])
                    value, names = value.rewrite({part: one}.get), names[:1]
                break
        # Equal means then have one name, so that they are known to be equal.
        plain = tuple(f"g{index}" for index in range(len(names)))
        value = value.substitute(dict(zip(names, map(variable, plain), strict=True)))
        if (value, plain) not in self._means:
            self._means[value, plain] = self.constant(enclose.gaussian_mean(value, plain, self.constants, self.cuts))
        return self._means[value, plain]


def _is_affine(term: Expr, names: set[str]) -> bool:
    if not term.plain or term.op in (*RELATIONS, "and", "or", "not"):
        return False
    varying = [part for part in term.args if not part.variables().isdisjoint(names)]
    scaled = len(varying) == 1 and (term.op == "*" or (term.op == "/" and varying[0] == term.args[0]))
    return not varying or ((scaled or term.op in ("+", "-", "neg")) and all(_is_affine(x, names) for x in varying))
