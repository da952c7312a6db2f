"""A tree as LaTeX, in the order and grouping in which it was written. It never means anything else."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

from theory.formula.binding import HERE, INFINITY, OUTCOMES, at, opened
from theory.formula.notation import (
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    Piece,
    filled,
    literal,
    measured,
    shown_arguments,
    spelled,
)
from theory.formula.sorts import sort_of
from theory.formula.syntax import BINDERS, DEFINED, INDEX, OUTCOME, REAL, RELATIONS, SET, Sort
from theory.formula.text import ATOM, BINDING, decimal_text
from theory.formula.tree import Expr, contracted, number

_INFIX = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne", "in": r"\in"}
_SYMBOLS = {"e": "e", "pi": r"\pi", "zero": "0", "infinity": r"\infty", "integers": r"\mathbb{Z}"}
_SYMBOLS |= {"interval": r"\left(%s, %s\right)", "dot": r"\left\langle %s, %s\right\rangle"}
_SYMBOLS |= {"abs": r"\left|%s\right|", "norm": r"\left\|%s\right\|", "binomial": r"\binom{%s}{%s}"}
_SYMBOLS |= {"floor": r"\left\lfloor %s\right\rfloor", "ceil": r"\left\lceil %s\right\rceil"}
_FUNCTIONS = {
    name: f"\\{name}" for name in ["log", "exp", "max", "min", "sin", "cos", "tan", "sinh", "cosh", "tanh", "Phi"]
}
_FUNCTIONS |= {"gamma": r"\Gamma", "asin": r"\arcsin", "acos": r"\arccos", "atan": r"\arctan"}
_FUNCTIONS |= {"log2": r"\log_{2}", "log10": r"\log_{10}"}
_OPERATORS = {
    "sum": r"\sum",
    "product": r"\prod",
    "sup": r"\sup",
    "inf": r"\inf",
    "greatest": r"\max",
    "least": r"\min",
}
_OF_OUTCOMES = {
    "E": (r"\mathbb{E}\left[%s\right]", POWER),
    "Var": (r"\operatorname{Var}\left(%s\right)", POWER),
    "Pr": (r"\Pr\left(%s\right)", POWER),
    "integrable": (r"%s \text{ is integrable}", RELATION),
    "rademacher": (r"%s \text{ is a random sign}", RELATION),
    "normal": (r"%s \sim \mathcal{N}\left(%s, %s\right)", RELATION),
}
# Before a bracket, these would be taken for functions.
_LIKE_A_FUNCTION = re.compile(r"(?<![A-Za-z\\])([fghoEFGHOP]|\\(phi|psi|ell|zeta|[A-Z][a-z]+) )(_\{[^{}]*\})?$")


def to_latex(node: Expr, notation: Mapping[str, str] | None = None) -> str:
    """`notation` gives LaTeX for variables, and templates for a paper's terms with #1, #2, ... for their arguments."""
    return Typesetter(notation or {}, [node]).latex(node)


class Typesetter:
    """For formulas that are read together: different things among them never look the same.

    `reals` names the variables that need not be whole numbers.
    """

    def __init__(self, notation: Mapping[str, str], formulas: Iterable[Expr], reals: Collection[str] = ()) -> None:
        self.notation, self._reals = notation, reals
        self._names: dict[str, Piece] = {}
        self._pieces: dict[tuple[Expr, frozenset[str]], Piece] = {}
        nodes = dict.fromkeys(node for formula in formulas for node in formula.walk())
        variables = [node for node in nodes if node.op == "var"]
        self._families = {spelled(node.name) for node in variables if _takes_index(node.tag)}
        for name in sorted({node.name for node in variables}):
            self.name(name)
        self._telling = self._telling_arguments(node for node in nodes if node.op in ("call", "named"))

    def latex(self, node: Expr) -> str:
        return self._piece(node, node.variables()).latex

    def name(self, name: str) -> Piece:
        if name not in self._names:
            latex = self.notation[name] if self._is_notation(name) else spelled(name)
            stem, _, subscript = latex.partition("_")
            is_member = stem in self._families and any(map(str.isalnum, subscript))
            used = {piece.latex for piece in self._names.values()}
            latex = literal(name) if is_member or latex in used else latex
            while latex in used:
                latex = rf"\underline{{{latex}}}"
            self._names[name] = measured(latex)
        return self._names[name]

    def _is_notation(self, name: str) -> bool:
        return name in self.notation and "#" not in self.notation[name]

    def _telling_arguments(self, calls: Iterable[Expr]) -> dict[str, set[int]]:
        """For each term, the arguments that its template hides although they alone tell two uses of it apart."""
        first: dict[tuple[object, ...], Expr] = {}
        telling: dict[str, set[int]] = {}
        for call in filter(lambda call: call.name in self.notation, calls):
            shown = shown_arguments(self.notation[call.name])
            arguments = tuple(part for part in call.args if part.tag != OUTCOME or part.args)
            other = first.setdefault((call.name, *(part for k, part in enumerate(arguments) if k in shown)), call)
            differing = {k for k, part in enumerate(arguments) if other.args[k : k + 1] != (part,)}
            telling.setdefault(call.name, set()).update(differing)
        return telling

    def _piece(self, node: Expr, taken: frozenset[str]) -> Piece:
        """`taken` holds the names that a binder inside it must not use."""
        key = node, frozenset() if node.plain else taken
        if key not in self._pieces:
            self._pieces[key] = self._written(node, taken)
        return self._pieces[key]

    def _written(self, node: Expr, taken: frozenset[str]) -> Piece:
        op = node.op
        if op in (*BINDERS, "lambda", "where"):
            return self._binder(node, taken)
        if op in ("call", "named", "at"):
            return self._member(node, taken) if op == "at" else self._term(node, taken)
        if op == "and" and len(node.args) > 1 and is_chain(node.args):
            sides = [self._piece(link.args[1], taken).at_least(SUM).latex for link in node.args]
            links = "".join(
                f" {_INFIX.get(link.op, link.op)} {side}" for link, side in zip(node.args, sides, strict=True)
            )
            return Piece(self._piece(node.args[0].args[0], taken).at_least(SUM).latex + links, RELATION)
        parts = [self._piece(part, taken) for part in node.args]
        if op == "abs" and r"\left|" in parts[0].latex:
            parts = [parts[0].bracketed()]  # |a|b|c| has two readings
        if op in _SYMBOLS:
            return Piece(_SYMBOLS[op] % tuple(part.latex for part in parts))
        match op:
            case "num":
                return Piece(decimal_text(node.value))
            case "var":
                return Piece(r"\omega") if node == HERE else self.name(node.name)
            case "everything":
                return Piece(_whole_set(node.tag))
            case "range" if not self._has_whole_ends(node):
                return Piece(rf"\mathbb{{Z}} \cap \left[{_listed(parts)}\right)", SUM)
            case "range":
                last = "" if node.args[1] == INFINITY else f", {self._last(node, taken)}"
                return Piece(rf"\left\{{{parts[0].latex}, \dots{last}\right\}}")
            case "some":
                return Piece(rf"\text{{some element of }} {parts[0].latex}", 0)
            case "independent":
                return Piece(rf"{_listed(parts)} \text{{ are independent}}", 0)
            case "if":
                return _choice(node, *parts)
            case "and" | "or" | "not" | "implies":
                return _logic(node, parts)
        return _arithmetic(node, parts)

    def _term(self, node: Expr, taken: frozenset[str]) -> Piece:
        name = node.name.removeprefix(DEFINED)
        arguments = [self._piece(contracted(part), taken) for part in _without_outcome(node.args)]
        if template := self.notation.get(name):
            piece = filled(template, arguments)
            if telling := [arguments[index] for index in sorted(self._telling.get(node.name, ()))]:
                piece = Piece(rf"{piece.at_least(POWER).latex}\left[{_listed(telling)}\right]", POWER)
        else:
            head = literal(name) if len(name) > 1 else name
            piece = Piece(rf"{head}\left({_listed(arguments)}\right)")
        return piece if name == node.name else Piece(rf"{piece.latex} \text{{ is defined}}", RELATION)

    def _member(self, node: Expr, taken: frozenset[str]) -> Piece:
        """A family at its indices, or a function at its arguments. The outcome at hand goes unwritten."""
        values: list[Expr] = []
        while node.op == "at":
            node, values = node.args[0], [node.args[1], *values]
        sort = node.tag
        indices: list[Piece] = []
        arguments: list[Piece] = []
        for value in values:
            kind, sort = sort if isinstance(sort, tuple) else (INDEX if sort_of(value) == REAL else REAL, sort)
            if value != HERE:
                (indices if kind == INDEX else arguments).append(self._piece(value, taken))
        piece = self._piece(node, taken)
        if indices:
            base = piece.at_least(POWER).latex
            piece = Piece(f"{f'{{{base}}}' if '_' in base else base}_{{{_listed(indices)}}}", max(piece.level, POWER))
        return Piece(rf"{piece.at_least(POWER).latex}\left({_listed(arguments)}\right)") if arguments else piece

    def _has_whole_ends(self, whole_numbers: Expr) -> bool:
        """Otherwise "from a to b" would not say which whole numbers are meant."""
        return all(
            node.op in ("+", "-", "*", "neg", "infinity", "range")
            or (node.op == "var" and node.name not in self._reals)
            or (node.op == "num" and node.value.denominator == 1)
            for node in whole_numbers.walk()
        )

    def _last(self, whole_numbers: Expr, taken: frozenset[str]) -> str:
        end = whole_numbers.args[1]
        return self._piece(end.args[0] if _is_successor(end) else end if end == INFINITY else end - 1, taken).latex

    def _binder(self, node: Expr, taken: frozenset[str]) -> Piece:
        op = node.op
        domain, function, *others = (node, node) if op == "lambda" else node.args
        over_outcomes = op != "where" and (domain == OUTCOMES or (op == "lambda" and node.tag == OUTCOME))
        variable, body = opened(function, taken - {HERE.name} if over_outcomes else taken | {HERE.name})
        taken |= {variable.name}
        index, inner = self._piece(variable, taken).latex, self._piece(body, taken)
        if op == "lambda":
            return inner if variable == HERE else Piece(rf"{index} \mapsto {inner.latex}", 0)
        if over_outcomes and op in _OF_OUTCOMES:
            template, level = _OF_OUTCOMES[op]
            text = inner.latex if variable == HERE else rf"{index} \mapsto {inner.latex}"
            return Piece(template % (text, *(self._piece(part, taken).latex for part in others)), level)
        conditions: list[Piece] = [inner] if op == "where" else []
        while domain.op == "where":
            domain, test = domain.args
            conditions.insert(0, self._piece(at(test, variable), taken).at_least(BINDING["and"]))
        filters = "".join(rf",\ {condition.latex}" for condition in conditions)
        member = rf"{index} \in {self._piece(domain, taken).latex}{filters}"
        match op:
            case "where":
                return Piece(
                    rf"\left\{{{index} \in {self._piece(domain, taken).latex} : {_listed(conditions)}\right\}}"
                )
            case "all" if variable == HERE and not conditions:
                return Piece(rf"{inner.at_least(RELATION).latex} \text{{ at every outcome}}", 0)
            case "all" | "any":
                sign = r"\forall" if op == "all" else r"\exists"
                return Piece(rf"{sign} {member} :\ {inner.latex}", 0)
            case "independent family":
                return Piece(rf"{inner.bracketed().latex}_{{{member}}} \text{{ are independent}}", RELATION)
        # A factor without the index could be taken to stand outside.
        is_loose = op == "product" or any(variable.name not in factor.variables() for factor in _later_factors(body))
        summand = inner.at_least(PRODUCT + is_loose).latex
        if domain.op == "interval" and op in ("integral", "integrable") and not conditions:
            low, high = (self._piece(end, taken).latex for end in domain.args)
            latex = rf"\int_{{{low}}}^{{{high}}} {inner.closed().at_least(PRODUCT).latex} \, \mathrm{{d}}{index}"
        else:
            sign = _OPERATORS.get(op) or (r"\sum" if domain.op == "range" else r"\int")
            limits = self._limits(sign, index, domain, filters, taken) if domain.op == "range" else f"_{{{member}}}"
            latex = f"{sign}{limits} {summand}"
        return Piece(rf"{latex} \text{{ converges}}", RELATION) if op == "integrable" else Piece(latex, PRODUCT, True)

    def _limits(self, sign: str, index: str, domain: Expr, filters: str, taken: frozenset[str]) -> str:
        start, end = domain.args
        first = self._piece(start, taken).latex
        if (_is_successor(end) or end == INFINITY) and self._has_whole_ends(domain):
            return f"_{{{index} = {first}{filters}}}^{{{self._last(domain, taken)}}}"
        if sign in (r"\sum", r"\prod") or index in tuple("ijklmn"):
            return rf"_{{{first} \le {index} < {self._piece(end, taken).latex}{filters}}}"
        return rf"_{{{index} \in {self._piece(domain, taken).latex}{filters}}}"


def _whole_set(sort: Sort) -> str:
    if not isinstance(sort, tuple):
        return r"\mathbb{R}" if sort in (REAL, INDEX) else rf"\text{{{sort}s}}"
    kind = {SET: "sets", REAL: "families", INDEX: "families"}.get(sort[0])
    if kind is None:
        return rf"\left({_whole_set(sort[0])} \to {_whole_set(sort[1])}\right)"
    return rf"\text{{{kind} in }} {_whole_set(sort[1])}"


def _is_successor(end: Expr) -> bool:
    return end.op == "+" and end.args[1] == number(1) and end.args[0].op != "-"


def _later_factors(term: Expr) -> list[Expr]:
    return [*_later_factors(term.args[0]), term.args[1]] if term.op == "*" else []


def _without_outcome(arguments: Sequence[Expr]) -> Sequence[Expr]:
    return arguments[:-1] if arguments and arguments[-1] == HERE else arguments


def _listed(parts: Iterable[Piece]) -> str:
    return ", ".join(part.latex for part in parts)


def _choice(node: Expr, then: Piece, condition: Piece, otherwise: Piece) -> Piece:
    if (node.args[0], node.args[2]) == (number(1), number(0)):
        return Piece(rf"\mathbf{{1}}\left\{{{condition.latex}\right\}}", POWER)
    rows = rf"{then.latex} & \text{{if }} {condition.latex} \\ {otherwise.latex} & \text{{otherwise}}"
    return Piece(rf"\begin{{cases}} {rows} \end{{cases}}", SUM, True)


def is_chain(links: Sequence[Expr]) -> bool:
    """Whether these comparisons read as one, like 0 < x <= 1."""
    same_way = any(all(link.op in ops for link in links) for ops in (("<", "<="), (">", ">=")))
    return same_way and all(first.args[1] == second.args[0] for first, second in pairwise(links))


def _logic(node: Expr, parts: list[Piece]) -> Piece:
    if node.op == "not":
        return Piece(r"\text{not }" + parts[0].bracketed().latex, BINDING["not"])
    if node.op == "implies":
        return Piece(r" \Rightarrow ".join(part.at_least(RELATION).latex for part in parts), 0)
    if not parts:
        return Piece(r"\text{true}" if node.op == "and" else r"\text{false}")
    # A reader need not know that "and" binds more tightly than "or".
    return Piece(
        rf" \text{{ {node.op} }} ".join(part.at_least(BINDING["not"]).latex for part in parts), BINDING[node.op]
    )


def _arithmetic(node: Expr, parts: list[Piece]) -> Piece:
    op, first, last = node.op, parts[0], parts[-1]
    if op in (*RELATIONS, "in"):
        return Piece(f"{first.at_least(SUM).latex} {_INFIX.get(op, op)} {last.at_least(SUM).latex}", RELATION)
    signed = last.bracketed() if last.latex.startswith("-") else last
    match op:
        case "+" | "-":
            right = signed.at_least(SUM + 1)
            return Piece(f"{first.closed().at_least(SUM).latex} {op} {right.latex}", SUM, right.open)
        case "*":
            left = first.closed().at_least(PRODUCT)
            right = signed if signed.open and node.args[1].op in BINDERS else signed.at_least(PRODUCT + 1)
            return Piece(left.latex + _times(left.latex, right.latex) + right.latex, PRODUCT, right.open)
        case "neg":
            operand = signed if signed.open and node.args[0].op in BINDERS else signed.at_least(PRODUCT + 1)
            return Piece(f"-{operand.latex}", PRODUCT, operand.open)
        case "/":
            # Only the size of the type would tell (a/b)/c from a/(b/c).
            top, bottom = (p.bracketed() if e.op == "/" else p for p, e in zip(parts, node.args, strict=True))
            return Piece(rf"\frac{{{top.latex}}}{{{bottom.latex}}}", POWER)
        case "**":
            return Piece(f"{{{first.at_least(ATOM).latex}}}^{{{last.latex}}}", POWER)
        case "sqrt":
            return Piece(rf"\sqrt{{{first.latex}}}", POWER)
        case "factorial":
            return Piece(f"{first.at_least(ATOM).latex}!", POWER)
    head = _FUNCTIONS.get(op, rf"\operatorname{{{op}}}")
    return Piece(rf"{head}\left({_listed(parts)}\right)", POWER)


def _times(left: str, right: str) -> str:
    """A dot where two factors side by side would read as one number, one word, a function at a point, or dx."""
    is_word = re.search(r"(?<!_\{)\\mathrm\{[^{}]*\}$", left) or re.match(r"\{?\\mathrm\{[^{}]*\}(?!\\left)", right)
    is_call = right.lstrip("{").startswith((r"\left(", "(")) and _LIKE_A_FUNCTION.search(left)
    is_number = re.match(r"\{*\d", right) or (re.match(r"\{*\\frac", right) and left[-1].isdigit())
    is_differential = re.search(r"(?<![A-Za-z\\])d$", left)
    return r" \cdot " if is_word or is_call or is_number or is_differential else r"\, "


def _takes_index(sort: Sort) -> bool:
    return isinstance(sort, tuple) and (sort[0] == INDEX or _takes_index(sort[1]))
