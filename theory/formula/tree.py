"""The exact expression tree. Nothing is simplified on construction, so `x/x` still knows that it needs `x != 0`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import Any

from theory.formula.functions import TABLE
from theory.formula.syntax import ARITHMETIC as ARITHMETIC
from theory.formula.syntax import CONNECTIVES as CONNECTIVES
from theory.formula.syntax import CONSTANTS as CONSTANTS
from theory.formula.syntax import GENERAL, REAL, Sort
from theory.formula.syntax import RELATIONS as RELATIONS
from theory.formula.text import to_text

# Name and number of arguments. The parser nests a longer max or min.
FUNCTIONS = {
    **dict.fromkeys((*TABLE, "abs", "floor", "ceil", "factorial"), 1),
    **dict.fromkeys(("max", "min", "binomial"), 2),
}
_NO_NAMES: frozenset[str] = frozenset()
_spelling_of = attrgetter("_spelling")
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Expr:
    """A term or a formula. Equality is structural, and ignores the names of bound variables.

    `op` is "num" (with `value`, never negative: a minus sign is "neg"), "var" (with `name`), "neg", a function, or
    one of the operators of `syntax.py`. Operators are binary; "and" and "or" take any number of arguments.

    Only "lambda" binds a variable. Inside it that variable is "bound", with the number of lambdas in between as its
    `value`, so no substitution can capture anything. `tag` is the sort of a "var", of a bound variable, of the
    elements of "everything" and of an opaque "call". For a "named" term it is the definition, a closed function.
    """

    op: str
    args: tuple[Expr, ...] = ()
    name: str = ""
    value: Fraction = Fraction(0)
    tag: Any = REAL
    # How many enclosing lambdas it needs, and whether the scalar prover can read it.
    loose: int = field(init=False)
    plain: bool = field(init=False)
    _hash: int = field(init=False)
    _spelling: int = field(init=False)
    _variables: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        op, args, name = self.op, self.args, self.name
        names = frozenset((name,)) if op == "var" else _NO_NAMES
        plain, loose, spelling = op not in GENERAL and self.tag == REAL, 0, 0
        for part in args:
            names = names | part._variables if names else part._variables
            if not part.plain:
                plain, loose = False, max(loose, part.loose)
                spelling = hash((spelling, part._spelling)) if part._spelling else spelling
        if op == "bound":
            loose = int(self.value) + 1
        elif op == "lambda":
            loose, spelling, name = max(loose - 1, 0), hash((spelling, name)), ""
        put = object.__setattr__
        put(self, "loose", loose)
        put(self, "plain", plain)
        put(self, "_spelling", spelling)
        put(self, "_variables", names)
        put(self, "_hash", hash((op, args, name, self.value.as_integer_ratio(), self.tag)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Expr) or self._hash != other._hash:
            return self is other
        same = (self.op, self.args, self.value, self.tag) == (other.op, other.args, other.value, other.tag)
        return same and (self.name == other.name or self.op == "lambda")

    def __reduce__(self) -> tuple[type[Expr], tuple[object, ...]]:
        # String hashes differ between processes, so the cached hash must not travel.
        return type(self), (self.op, self.args, self.name, self.value, self.tag)

    def __str__(self) -> str:
        return to_text(self)

    def __repr__(self) -> str:
        return f"Expr({str(self)!r})"

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value until it is proved or evaluated")

    def __add__(self, other: Operand) -> Expr:
        return make("+", self, other)

    def __radd__(self, other: Operand) -> Expr:
        return make("+", other, self)

    def __sub__(self, other: Operand) -> Expr:
        return make("-", self, other)

    def __rsub__(self, other: Operand) -> Expr:
        return make("-", other, self)

    def __mul__(self, other: Operand) -> Expr:
        return make("*", self, other)

    def __rmul__(self, other: Operand) -> Expr:
        return make("*", other, self)

    def __truediv__(self, other: Operand) -> Expr:
        return make("/", self, other)

    def __rtruediv__(self, other: Operand) -> Expr:
        return make("/", other, self)

    def __pow__(self, other: Operand) -> Expr:
        return make("**", self, other)

    def __neg__(self) -> Expr:
        return make("neg", self)

    def with_args(self, args: tuple[Expr, ...]) -> Expr:
        return self if args == self.args else node(self.op, args, self.name, self.tag)

    def walk(self) -> Iterator[Expr]:
        """Every distinct subexpression, each after its own parts. Those inside a lambda may be `loose`."""
        seen: dict[Expr, None] = {}

        def visit(expr: Expr) -> None:
            if expr not in seen:
                for part in expr.args:
                    visit(part)
                seen[expr] = None

        visit(self)
        return iter(seen)

    def variables(self) -> frozenset[str]:
        return self._variables

    def rewrite(self, rule: Callable[[Expr], Expr | None]) -> Expr:
        """Replace the outermost subexpressions for which `rule` gives a replacement."""
        replacement = rule(self)
        if replacement is not None:
            return replacement
        return self.with_args(tuple([part.rewrite(rule) for part in self.args])) if self.args else self

    def substitute(self, values: Mapping[str, Expr]) -> Expr:
        """Replace variables, all at once."""
        if self._variables.isdisjoint(values):
            return self
        if self.op == "var":
            return values[self.name]
        return self.with_args(tuple([part.substitute(values) for part in self.args]))


Operand = Expr | int | Fraction


@lru_cache(maxsize=10_000)
def number(value: int | Fraction) -> Expr:
    """The tree that the parser gives for this rational, so that its text reads back to the same tree."""
    value = Fraction(value)
    magnitude = Expr("num", value=Fraction(abs(value.numerator)))
    signed = -magnitude if value < 0 else magnitude
    return signed if value.denominator == 1 else signed / value.denominator


def variable(name: str, sort: Sort = REAL) -> Expr:
    return _shared("var", (), name, sort, ())


def make(op: str, *args: Operand) -> Expr:
    return node(op, tuple([arg if isinstance(arg, Expr) else number(arg) for arg in args]))


def node(op: str, args: tuple[Expr, ...] = (), name: str = "", tag: Any = REAL) -> Expr:
    """Worked out at once: a lambda at an argument, and membership of a set that is written out.

    A function that is compared, or placed in a set, is in its shortest form.
    """
    return _shared(op, args, name, tag, tuple(map(_spelling_of, args)))


@lru_cache(maxsize=200_000)
def _shared(op: str, args: tuple[Expr, ...], name: str, tag: Any, spelling: tuple[int, ...]) -> Expr:
    """Equal trees are then mostly the same object, which makes comparing them quick."""
    if op == "at" and args[0].op == "lambda":
        return _instance(args[0].args[0], 0, args[1])
    if op == "in" and args[1].op in ("range", "interval", "everything", "where"):
        return conjunction(*_membership(*args))
    if op in ("in", "==", "!=") and (short := tuple(map(contracted, args))) != args:
        return node(op, short, name, tag)
    return Expr(op, args, name, tag=tag)


@lru_cache(maxsize=1000)
def bound(distance: int, sort: Sort) -> Expr:
    return Expr("bound", value=Fraction(distance), tag=sort)


def _instance(body: Expr, depth: int, value: Expr) -> Expr:
    """The body of a lambda with a value for its variable, `depth` lambdas further in."""
    if body.loose <= depth:
        return body
    if body.op == "bound":
        return _shifted(value, 0, depth) if body.value == depth else bound(int(body.value) - 1, body.tag)
    return body.with_args(tuple([_instance(part, depth + (body.op == "lambda"), value) for part in body.args]))


def _shifted(term: Expr, depth: int, more: int) -> Expr:
    """The same term, seen from inside `more` further lambdas."""
    if term.loose <= depth or not more:
        return term
    if term.op == "bound":
        return bound(int(term.value) + more, term.tag)
    return term.with_args(tuple(_shifted(part, depth + (term.op == "lambda"), more) for part in term.args))


def contracted(term: Expr) -> Expr:
    """The function f, for `[f(x) for x in ...]`."""
    if term.op != "lambda" or (body := contracted(term.args[0])).op != "at":
        return term
    target, argument = body.args[0], contracted(body.args[1])
    is_whole = argument == bound(0, term.tag) and not _holds_bound(target, 0)
    return _instance(target, 0, argument) if is_whole else term


def _holds_bound(term: Expr, depth: int) -> bool:
    if term.loose <= depth or term.op == "bound":
        return term.op == "bound" and term.value == depth
    return any(_holds_bound(part, depth + (term.op == "lambda")) for part in term.args)


def _membership(element: Expr, domain: Expr) -> list[Expr]:
    if domain.op == "everything":
        return []
    if domain.op == "where":
        return [make("in", element, domain.args[0]), make("at", domain.args[1], element)]
    low, high = domain.args
    above = make(">=" if domain.op == "range" else ">", element, low)
    whole = [make("in", element, node("integers"))] * (domain.op == "range")
    return [*whole, *[above] * (low != -node("infinity")), *[make("<", element, high)] * (high.op != "infinity")]


def conjunction(*formulas: Expr) -> Expr:
    """All of them. With none, it is the formula that is always true."""
    parts = tuple(dict.fromkeys(part for formula in formulas for part in conjuncts(formula)))
    return parts[0] if len(parts) == 1 else node("and", parts)


def conjuncts(formula: Expr) -> list[Expr]:
    return [leaf for part in formula.args for leaf in conjuncts(part)] if formula.op == "and" else [formula]


def negate(formula: Expr) -> Expr:
    """The formula that holds exactly where this one is defined and false."""
    if formula.op in _OPPOSITE:
        return Expr(_OPPOSITE[formula.op], formula.args)
    if formula.op in ("and", "or"):
        return Expr("or" if formula.op == "and" else "and", tuple(negate(part) for part in formula.args))
    return formula.args[0] if formula.op == "not" else make("not", formula)
