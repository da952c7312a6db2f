"""A paper's own terms. A defined one has a meaning. Of an opaque one, nothing is known but what premises say."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

from theory.formula.binding import HERE, expanded, function, is_random
from theory.formula.parse import declare, is_variable_name, parse_formula, parse_term
from theory.formula.sorts import Signature, erased, is_whole, read_sort, sort_of
from theory.formula.syntax import GENERAL, OUTCOME, REAL, TRUTH, Sort
from theory.formula.tokens import Tokens
from theory.formula.tree import Expr, variable
from theory.guards import require_no_constant_as_variable, require_plain


@dataclass(frozen=True)
class Symbol:
    """`given` has the sorts of its parameters.

    `pointwise` says that it depends only on the values of its arguments, so that they may be random numbers.
    """

    signature: str
    meaning: str
    _: KW_ONLY
    latex: str = ""
    random: bool = False
    pointwise: bool = field(default=False, compare=False)
    given: Mapping[str, str] = field(default_factory=dict, hash=False)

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
    """An opaque function that has a value for all arguments: a real number, or an object such as a set.

    `fails` makes it the probability that the given formula of its parameters is false. `sort` is that of its value.
    """

    integer: bool = False
    fails: str = ""
    sort: str = "real"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fails and self.integer:
            raise ValueError(f"{self.name} is a probability, so it cannot be declared a count too")
        for name in self.parameters if self.fails else ():
            require_name(name)


@dataclass(frozen=True)
class Predicate(Symbol):
    """An opaque hypothesis such as `convex(F)`. With `random=True` it is an event."""


@dataclass(frozen=True, kw_only=True)
class Definition(Symbol):
    """A term or a hypothesis that stands for `body`, a formula in its parameters. Made by `Paper.define`.

    Unless it `has_words`, its `meaning` is the text of that formula.
    """

    body: Expr
    integer: bool = False
    understood: str = ""
    has_words: bool = False


class Vocabulary(Mapping[str, Symbol]):
    """`given` has the sorts that letters have throughout the paper."""

    def __init__(self, symbols: Iterable[Symbol], given: Mapping[str, str] | None = None) -> None:
        self.given = dict(given or {})
        declare(self.given)
        self._symbols: dict[str, Symbol] = {}
        self._signatures: dict[str, Signature] = {}
        self._whole: set[str] = set()
        for symbol in symbols:
            self._add(symbol)

    def _add(self, symbol: Symbol) -> None:
        if not isinstance(symbol, Term | Predicate | Definition):
            raise ValueError(f"each of a paper's terms is a Term(...) or a Predicate(...); got {symbol!r}")
        if self._symbols.setdefault(symbol.name, symbol) != symbol:
            raise ValueError(f"two different terms are both named {symbol.name}")
        parameters = self.parameters(symbol)
        sorts, meaning = tuple(parameter.tag for parameter in parameters), None
        if isinstance(symbol, Definition):
            meaning = symbol.body
            for parameter in reversed([*parameters, *[HERE] * symbol.random]):
                meaning = function(parameter, meaning)
        result = erased(read_sort(symbol.sort)[0]) if isinstance(symbol, Term) else TRUTH
        self._signatures[symbol.name] = Signature(
            sorts, result, symbol.random, meaning, getattr(symbol, "understood", "")
        )
        self._whole |= {symbol.name} if getattr(symbol, "integer", False) else set()

    def parameters(self, symbol: Symbol) -> list[Expr]:
        declared, _ = declare(symbol.given if isinstance(symbol, Definition) else {**self.given, **symbol.given})
        return [declared.get(name, variable(name)) for name in symbol.parameters]

    def define(
        self, signature: str, body: str, given: Mapping[str, str], says: str, latex: str, understood: str
    ) -> Definition:
        head = Symbol(signature, says)
        if understood and head.parameters[-1:] != [understood]:
            raise ValueError(f"only the last parameter can be understood, and {understood} is not that")
        self.require_unused(head.name)
        sorts = {name: sort for name, sort in {**self.given, **given}.items() if name in head.parameters}
        if strangers := set(given) - set(head.parameters):
            raise ValueError(f"{min(strangers)} is given a sort, but is not a parameter of {signature}")
        for name in head.parameters:
            self.require_unused(name)
        names, integers = declare(sorts)
        tree = self.term(body, names, integers, None)
        if loose := free_variables(tree) - set(head.parameters):
            raise ValueError(f"the definition of {head.name} mentions {min(loose)}, which is not one of its parameters")
        tree = expanded(tree, sort_of(tree))
        whole = is_whole(tree, {*integers, *self._whole})
        options = {"latex": latex, "random": is_random(tree), "given": sorts, "body": tree, "integer": whole}
        options |= {"understood": understood, "has_words": bool(says)}
        self._add(definition := Definition(signature, says or body, **options))  # type: ignore[arg-type]
        return definition

    def implied_sorts(self, texts: Iterable[object]) -> dict[str, str]:
        """For each free letter that is passed to a definition where no number can stand, that parameter's sort."""
        found: dict[str, str] = {}
        for tokens in (Tokens(text) for text in texts if isinstance(text, str) and "(" in text):
            nodes = list(ast.walk(tokens.root))
            bound = {_word(tokens, node.target) for node in nodes if isinstance(node, ast.comprehension)}
            for call in (node for node in nodes if isinstance(node, ast.Call)):
                if isinstance(symbol := self.get(_word(tokens, call.func)), Definition):
                    letters = [*(_word(tokens, argument) for argument in call.args), symbol.understood]
                    for letter, parameter in zip(letters, symbol.parameters, strict=False):
                        sort = symbol.given.get(parameter, "real")
                        if letter not in bound and is_variable_name(letter) and letter not in self and _is_object(sort):
                            found.setdefault(letter, sort)
        return found

    def redefined(self, definition: Definition, body: Expr) -> "Vocabulary":
        """With another body for one definition, also inside those that follow it."""
        words = Vocabulary((), self.given)

        def renewed(part: Expr) -> Expr | None:
            meaning = words._signatures[part.name].meaning if part.op == "named" and part.name in words else None
            return (
                None
                if meaning is None
                else Expr("named", tuple(a.rewrite(renewed) for a in part.args), part.name, tag=meaning)
            )

        for symbol in self.values():
            if isinstance(symbol, Definition):
                symbol = replace(symbol, body=(body if symbol == definition else symbol.body).rewrite(renewed))
            words._add(symbol)
        return words

    def __getitem__(self, name: str) -> Symbol:
        return self._symbols[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)

    @property
    def notation(self) -> dict[str, str]:
        """LaTeX templates for `to_latex`."""
        return {name: symbol.latex for name, symbol in self.items() if symbol.latex}

    def formula(self, text: str | Expr, names: Mapping[str, Expr], integers: Collection[str] | None = None) -> Expr:
        """Parse, with the declared variables and the abbreviations in `names`."""
        if isinstance(text, Expr):
            return _checked(text.substitute(names))
        return _checked(parse_formula(text, self._signatures, names, self._with_counts(integers)))

    def hypothesis(self, text: str | Expr, names: Mapping[str, Expr], integers: Collection[str] | None = None) -> Expr:
        formula = self.formula(text, names, integers)
        if isinstance(text, str) and any(part.op in ("e", "pi") for part in formula.walk()):
            # A named constant may well be compared with e.
            unknown = {name: variable(name) if value.plain else value for name, value in names.items()}
            require_no_constant_as_variable(self.formula(text, unknown))
        return formula

    def term(
        self,
        text: str | int | Expr,
        names: Mapping[str, Expr],
        integers: Collection[str] | None = None,
        sort: Sort | None = REAL,
    ) -> Expr:
        if isinstance(text, float):
            raise ValueError(f'a float is not exact; write "{text}" in quotes')
        if isinstance(text, Expr):
            return _checked(text.substitute(names))
        text = str(text) if isinstance(text, int) else text
        return _checked(parse_term(text, self._signatures, names, self._with_counts(integers), sort))

    def _with_counts(self, integers: Collection[str] | None) -> set[str] | None:
        return None if integers is None else {*integers, *self._whole}

    def require_unused(self, name: str) -> None:
        require_name(name)
        if name in self:
            raise ValueError(f"{name!r} cannot be used as a name: it is one of the paper's terms")

    def event(self, term: Term) -> Expr:
        """The formula, in its parameters, whose failure probability the term is."""
        event = self._written_event(term)
        if not free_variables(event) <= set(term.parameters):
            raise ValueError(f"the event of {term.name} may mention only its parameters")
        # No number is the probability that it is itself below 1/2.
        if term.name in self.symbols_in(event):
            raise ValueError(f"the event of {term.name} may not mention {term.name}, even through other terms")
        return event

    def _written_event(self, term: Term) -> Expr:
        return self.formula(term.fails, {parameter.name: parameter for parameter in self.parameters(term)})

    def symbols_in(self, *exprs: Expr) -> dict[str, Symbol]:
        """The opaque terms and predicates that their meaning rests on."""
        names = [name for name in opaque_names(*exprs) if name in self]
        for name in names:  # grows while it is read
            if isinstance(symbol := self[name], Term) and symbol.fails:
                behind = opaque_names(self._written_event(symbol))
                names += [other for other in behind if other in self and other not in names]
        return {name: self[name] for name in names}

    is_random = staticmethod(is_random)

    def require_no_mean(self, *exprs: Expr) -> None:
        """An opaque term is applied outcome by outcome, which is not what `mean(coin())` would be taken to say.

        A random term counts as a number if it stands in arithmetic or a comparison anywhere in `exprs`.
        """
        nodes = list(dict.fromkeys(node for expr in exprs for node in expr.walk()))
        numbers = {part.name for node in nodes if node.op != "call" for part in node.args if part.op == "call"}
        for node in nodes:
            symbol = self.get(node.name) if node.op == "call" else None
            if symbol is not None and not symbol.random and not symbol.pointwise:
                for part in node.args:
                    if is_random(part) and (part.op != "call" or part.name in numbers):
                        raise ValueError(
                            f"{node} applies {node.name} to the random number {part}, one outcome at a time. Write a "
                            f"mean with E(...), or as a term of the law; if {node.name} does depend only on the "
                            "value, declare it with pointwise=True"
                        )

    def is_predicate(self, node: Expr) -> bool:
        return node.op == "call" and isinstance(self.get(node.name), Predicate)


def require_name(name: str) -> None:
    """A name that formula text reads as anything else, such as `pi` or `ln`, would silently change a claim."""
    if not is_variable_name(name) or name in ("integral", "inf"):
        raise ValueError(f"{name!r} cannot be used as a name: formulas read it as something else")


def _word(tokens: Tokens, syntax: ast.expr) -> str:
    return tokens.words[syntax.id] if isinstance(syntax, ast.Name) else ""


def _is_object(sort: str) -> bool:
    """A number may stand for a random one, as a constant."""
    return read_sort(sort)[0] not in (REAL, (OUTCOME, REAL))


def _checked(tree: Expr) -> Expr:
    require_plain(tree)
    return tree


def calls(expr: Expr) -> list[Expr]:
    """Its opaque terms and predicates."""
    return [] if expr.plain else [node for node in expr.walk() if node.op == "call"]


def opaque_names(*exprs: Expr) -> list[str]:
    """The opaque terms that they mention, also through definitions."""
    found: dict[str, None] = {}
    for node in (node for expr in exprs if not expr.plain for node in expr.walk()):
        found |= dict.fromkeys(
            [node.name] if node.op == "call" else opaque_names(node.tag) if node.op == "named" else []
        )
    return list(found)


def is_elementary(expr: Expr) -> bool:
    """Whether it has only arithmetic, integrals and opaque terms of numbers, which the prover for numbers can take."""
    allowed = ("call", "integral", "interval", "infinity", "lambda", "bound")
    return expr.plain or all(
        (node.op not in GENERAL or node.op in allowed) and (node.op != "var" or erased(node.tag) in (REAL, OUTCOME))
        for node in expr.walk()
    )


def is_declared_random(expr: Expr) -> bool:
    """Whether it has a random variable of `given`, as opposed to an opaque random term."""
    return not expr.plain and any(
        n.op == "var" and isinstance(n.tag, tuple) and n.tag[0] == OUTCOME for n in expr.walk()
    )


def free_variables(*exprs: Expr) -> frozenset[str]:
    return frozenset(name for expr in exprs for name in expr.variables()) - {HERE.name}


def open_terms(expr: Expr) -> list[Expr]:
    """Its subexpressions outside binders, each after its own parts."""
    found: dict[Expr, None] = {}

    def visit(node: Expr) -> None:
        if node not in found and node.op not in ("lambda", "infinity") and node != HERE:
            for part in node.args:
                visit(part)
            found[node] = None

    visit(expr)
    return list(found)
