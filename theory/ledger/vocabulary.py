"""Opaque terms and predicates: names for the sets and random quantities that a paper talks about.

The ledger knows nothing about them except what the results that a claim uses say.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from theory.formula.parse import is_variable_name, parse_formula, parse_term
from theory.formula.sorts import Signature
from theory.formula.syntax import REAL, TRUTH
from theory.formula.tree import Expr, variable
from theory.guards import require_no_constant_as_variable, require_plain

INTEGRAL = "integral"
INFINITY = Expr("call", name="inf")
# Every integral binds this one name. Nobody can type it, so substitution never captures a variable.
BOUND = variable("x′")


@dataclass(frozen=True)
class Symbol:
    """`pointwise` says that it depends only on the values of its arguments, so that they may be random numbers."""

    signature: str
    meaning: str
    _: KW_ONLY
    latex: str = ""
    random: bool = False
    pointwise: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w+\(\s*(\w+\s*(,\s*\w+\s*)*)?\)", self.signature):
            raise ValueError(f"a signature looks like 'width(K, s)'; got {self.signature!r}")
        require_name(self.name)
        if len(set(self.parameters)) < len(self.parameters):
            raise ValueError(f"{self.signature} names a parameter twice")

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        return re.findall(r"\w+", self.signature)[1:]


@dataclass(frozen=True, kw_only=True)
class Term(Symbol):
    """A function that has a value for all arguments: a real number, or an object such as a set.

    `fails` makes it the probability that the given formula of its parameters is false.
    """

    integer: bool = False
    fails: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.parameters if self.fails else ():
            require_name(name)


@dataclass(frozen=True)
class Predicate(Symbol):
    """A named hypothesis such as `convex(F)`. With `random=True` it is an event."""


class Vocabulary(Mapping[str, Symbol]):
    def __init__(self, symbols: Iterable[Symbol]) -> None:
        self._symbols: dict[str, Symbol] = {}
        for symbol in symbols:
            if not isinstance(symbol, Term | Predicate):
                raise ValueError(f"each of a paper's terms is a Term(...) or a Predicate(...); got {symbol!r}")
            if self._symbols.setdefault(symbol.name, symbol) != symbol:
                raise ValueError(f"two different terms are both named {symbol.name}")

    def __getitem__(self, name: str) -> Symbol:
        return self._symbols[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)

    @cached_property
    def _signatures(self) -> dict[str, Signature]:
        own = {
            name: Signature((REAL,) * len(symbol.parameters), TRUTH if isinstance(symbol, Predicate) else REAL)
            for name, symbol in self.items()
        }
        return {INTEGRAL: Signature((REAL,) * 4), **own}

    @cached_property
    def notation(self) -> dict[str, str]:
        """LaTeX templates for `to_latex`."""
        own = {name: symbol.latex for name, symbol in self.items() if symbol.latex}
        return {INTEGRAL: r"\int_{#3}^{#4} #1 \, d #2", INFINITY.name: r"\infty", **own}

    def formula(self, text: str | Expr, names: Mapping[str, Expr]) -> Expr:
        """Parse, and write out the abbreviations in `names`."""
        tree = text if isinstance(text, Expr) else parse_formula(text, self._signatures)
        return _written_out(tree, names)

    def hypothesis(self, text: str | Expr, names: Mapping[str, Expr]) -> Expr:
        if isinstance(text, str):
            require_no_constant_as_variable(parse_formula(text, self._signatures))
        return self.formula(text, names)

    def term(self, text: str | int | Expr, names: Mapping[str, Expr]) -> Expr:
        if isinstance(text, float):
            raise ValueError(f'a float is not exact; write "{text}" in quotes')
        text = str(text) if isinstance(text, int) else text
        return _written_out(text if isinstance(text, Expr) else parse_term(text, self._signatures), names)

    def letter(self, formula: str) -> str:
        """The variable of the first integral that is written out in the text, or else x."""
        tree = parse_formula(formula, self._signatures)
        return next((node.args[1].name for node in tree.walk() if is_integral(node)), "x")

    def require_unused(self, name: str) -> None:
        require_name(name)
        if name in self:
            raise ValueError(f"{name!r} cannot be used as a name: it is one of the paper's terms")

    def event(self, term: Term) -> Expr:
        """The formula, in its parameters, whose failure probability the term is."""
        event = self.formula(term.fails, {})
        if not free_variables(event) <= set(term.parameters):
            raise ValueError(f"the event of {term.name} may mention only its parameters")
        return event

    def symbols_in(self, *exprs: Expr) -> dict[str, Symbol]:
        """The terms and predicates that their meaning rests on."""
        names = list(dict.fromkeys(node.name for expr in exprs for node in calls(expr) if node.name in self))
        for name in names:  # grows while it is read
            if isinstance(symbol := self[name], Term) and symbol.fails:
                names += {node.name: None for node in calls(self.event(symbol)) if node.name in set(self) - set(names)}
        return {name: self[name] for name in names}

    def is_random(self, expr: Expr) -> bool:
        return any(node.name in self and self[node.name].random for node in calls(expr))

    def require_no_mean(self, *exprs: Expr) -> None:
        """A term is applied outcome by outcome, which is not what `mean(coin())` would be taken to say.

        A random term counts as a number if it stands in arithmetic or a comparison anywhere in `exprs`.
        """
        nodes = list(dict.fromkeys(node for expr in exprs for node in expr.walk()))
        random: set[Expr] = set()
        for node in nodes:
            if not random.isdisjoint(node.args) or (node.op == "call" and node.name in self and self[node.name].random):
                random.add(node)
        numbers = {part.name for node in nodes if node.op != "call" for part in node.args if part.op == "call"}
        for node in nodes:
            symbol = self.get(node.name) if node.op == "call" else None
            if symbol is not None and not symbol.random and not symbol.pointwise:
                for part in node.args:
                    if part in random and (part.op != "call" or part.name in numbers):
                        raise ValueError(
                            f"{as_text(node)} applies {node.name} to the random number {as_text(part)}, one outcome at "
                            "a time. Write a mean or any other property of a law as a term of that law; if "
                            f"{node.name} does depend only on the value, declare it with pointwise=True"
                        )

    def is_predicate(self, node: Expr) -> bool:
        return node.op == "call" and isinstance(self.get(node.name), Predicate)


def require_name(name: str) -> None:
    """A name that formula text reads as anything else, such as `pi` or `ln`, would silently change a claim."""
    if not is_variable_name(name) or name in (INTEGRAL, INFINITY.name):
        raise ValueError(f"{name!r} cannot be used as a name: formulas read it as something else")


def as_text(expr: Expr) -> str:
    """Like `str`, with infinity as it is typed."""
    return str(expr.rewrite(lambda node: variable(INFINITY.name) if node == INFINITY else None))


def calls(expr: Expr) -> list[Expr]:
    return [node for node in expr.walk() if node.op == "call"]


def is_integral(node: Expr) -> bool:
    return node.op == "call" and node.name == INTEGRAL


def free_variables(*exprs: Expr) -> frozenset[str]:
    return frozenset(name for expr in exprs for name in expr.variables()) - {BOUND.name}


def open_terms(expr: Expr) -> list[Expr]:
    """Its subexpressions outside integrands: all are real numbers where it is true."""
    found: dict[Expr, None] = {}

    def visit(node: Expr) -> None:
        if node not in found and node != BOUND:
            for part in node.args[2:] if is_integral(node) else node.args:
                visit(part)
            found[node] = None

    visit(expr)
    return list(found)


def integrand_at(integral: Expr, point: Expr) -> Expr:
    def rule(node: Expr) -> Expr | None:
        return point if node == BOUND else node if is_integral(node) else None

    return integral.args[0].rewrite(rule)


def _written_out(tree: Expr, names: Mapping[str, Expr]) -> Expr:
    expanded = _expand(tree, names)
    require_plain(expanded)
    return expanded


def _expand(tree: Expr, names: Mapping[str, Expr]) -> Expr:
    def rule(node: Expr) -> Expr | None:
        if node.op == "var":
            if node.name == INFINITY.name:
                raise ValueError("inf may stand only as the upper end of an integral")
            return names.get(node.name)
        if not is_integral(node):
            return None
        integrand, dummy, start, end = node.args
        if dummy == BOUND:  # already written out
            return node
        if dummy.op != "var" or any(map(is_integral, integrand.walk())):
            raise ValueError(f"write integral(f, x, a, b) with a variable x and no integral inside f; got {node}")
        for name in sorted(integrand.variables() - {dummy.name}):
            if name in names and dummy.name in names[name].variables():
                raise ValueError(
                    f"{name} depends on {dummy.name}, so an integral of it over {dummy.name} is ambiguous; write "
                    f"{name} out in the integrand, or integrate over another letter if it is to stay fixed"
                )
        end = INFINITY if end == variable(INFINITY.name) else _expand(end, names)
        return node.with_args((_expand(integrand, {**names, dummy.name: BOUND}), BOUND, _expand(start, names), end))

    return tree.rewrite(rule)
