"""A tree as formula text, which parses back to the same tree."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import Any, Protocol

from theory.formula.syntax import (
    BINDERS,
    CONSTANTS,
    DEFINED,
    INDEX,
    OUTCOME,
    REAL,
    RELATIONS,
    SET,
    THIS_OUTCOME,
    VECTOR,
)

ATOM = 9
BINDING = {
    "if": 0,
    "or": 1,
    "and": 2,
    "not": 3,
    **dict.fromkeys((*RELATIONS, "in"), 4),
    "+": 5,
    "-": 5,
    "*": 6,
    "/": 6,
    "neg": 7,
    "**": 8,
}

_OF_RANDOM = ("E", "Var", "Pr", "integrable", "rademacher", "normal")
_WHOLE_SETS = {OUTCOME: "outcomes", VECTOR: "vectors", REAL: "reals", INDEX: "reals"}


class Tree(Protocol):
    """What printing reads of an `Expr`, whose own `str` is this printer."""

    @property
    def op(self) -> str: ...
    @property
    def args(self) -> Sequence[Tree]: ...
    @property
    def name(self) -> str: ...
    @property
    def value(self) -> Fraction: ...
    @property
    def tag(self) -> Any: ...
    @property
    def loose(self) -> int: ...
    def variables(self) -> frozenset[str]: ...


def binding(node: Tree) -> int:
    """How tightly the outermost operator binds."""
    return BINDING.get(node.op, ATOM)


def decimal_text(value: Fraction) -> str:
    """A non-negative rational, as a decimal where that is exact."""
    # Decimal writes integers of any length, where str refuses long ones.
    if 10 ** value.denominator.bit_length() % value.denominator:
        return f"({Decimal(value.numerator)}/{Decimal(value.denominator)})"
    places = 0
    while 10**places % value.denominator:
        places += 1
    digits = str(Decimal(int(value * 10**places))).zfill(places + 1)
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def to_text(node: Tree, names: tuple[str, ...] = ()) -> str:
    """`names` are those of the enclosing lambdas' variables, innermost first."""
    level = binding(node)

    def part(index: int, least: int) -> str:
        text = to_text(node.args[index], names)
        return text if binding(node.args[index]) >= least else f"({text})"

    match node.op:
        case "num":
            return decimal_text(node.value)
        case "var" | "bound":
            return _name(node, names)
        case "neg":
            return "-" + part(0, level + 1)
        case "not":
            return "not " + part(0, level)
        case "and" | "or":
            parts = (part(index, level + 1) for index in range(len(node.args)))
            return f" {node.op} ".join(parts) or ("0 == 0" if node.op == "and" else "0 == 1")
        case "**":
            return f"{part(0, ATOM)}**{part(1, ATOM)}"
        case "*" | "/":
            return f"{part(0, level)}{node.op}{part(1, BINDING['**'])}"
        case "if":
            return f"{part(0, level + 1)} if {part(1, level + 1)} else {part(2, level)}"
    if node.op in BINDING:
        return f"{part(0, level)} {node.op} {part(1, level + 1)}"
    return node.op if node.op in CONSTANTS else _general_text(node, names)


def _general_text(node: Tree, names: tuple[str, ...]) -> str:
    match node.op:
        case "zero" | "infinity" | "integers":
            return {"zero": "0", "infinity": "inf"}.get(node.op, node.op)
        case "everything":
            return whole_set(node.tag)
        case "range" if node.args[0].op == "num" and not node.args[0].value:
            return f"range({to_text(node.args[1], names)})"
        case "at":
            return _application(node, names)
        case "lambda":
            return _function(node, names)
        case "where" | "some":
            domain = node if node.op == "where" else node.args[0]
            name = _fresh(domain.args[1] if domain.op == "where" else node, [domain], names)
            text = f"{name} {_generator(name, domain, names)}"
            return f"{{{text}}}" if node.op == "where" else f"some({text})"
        case op if op in BINDERS:
            return _binder(node, names)
    arguments = list(node.args)
    outcome = arguments.pop() if node.op in ("call", "named") and arguments and arguments[-1].tag == OUTCOME else None
    if outcome is not None and outcome.op == "lambda":
        arguments.append(outcome)
        outcome = None
    text = f"{node.name.removeprefix(DEFINED) or node.op}({', '.join(to_text(part, names) for part in arguments)})"
    text += "" if outcome is None else _subscript(outcome, names)
    return f"defined({text})" if node.name.startswith(DEFINED) else text


def whole_set(sort: Any) -> str:
    """The set of all things of a sort."""
    if not isinstance(sort, tuple):
        return _WHOLE_SETS.get(sort, "formulas")
    if sort[0] in (SET, REAL, INDEX):
        return f"{'sets' if sort[0] == SET else 'families'}({whole_set(sort[1])})"
    return f"functions({whole_set(sort[0])}, {whole_set(sort[1])})"


def _name(node: Tree, names: tuple[str, ...]) -> str:
    if node.op == "bound":
        return names[int(node.value)] if node.value < len(names) else f"_{int(node.value) - len(names)}"
    return node.name if node.op == "var" else ""


def _subscript(index: Tree, names: tuple[str, ...]) -> str:
    return "" if _name(index, names) == THIS_OUTCOME else f"[{to_text(index, names)}]"


def _application(node: Tree, names: tuple[str, ...]) -> str:
    arguments: list[Tree] = []
    while node.op == "at":
        node, arguments = node.args[0], [node.args[1], *arguments]
    text, sort, in_call = to_text(node, names), node.tag, False
    for argument in arguments:
        # Only a variable remembers whether it was declared as a family.
        kind, sort = sort if isinstance(sort, tuple) else (REAL, sort)
        if (
            kind == INDEX
            or (argument.tag == OUTCOME and argument.op != "lambda")
            or (node.op == "bound" and kind == REAL)
        ):
            text, in_call = text + _subscript(argument, names), False
        else:
            text, in_call = (f"{text[:-1]}, " if in_call else f"{text}(") + f"{to_text(argument, names)})", True
    return text


def _mentioned(node: Tree, names: tuple[str, ...], depth: int = 0) -> set[str]:
    """The names that it takes from outside."""
    if node.loose <= depth:
        return set(node.variables())
    if node.op == "bound":
        return set(names[int(node.value) - depth :][:1])
    return {name for part in node.args for name in _mentioned(part, names, depth + (node.op == "lambda"))}


def _fresh(function: Tree, beside: Sequence[Tree], names: tuple[str, ...]) -> str:
    taken = {name for part in beside for name in _mentioned(part, names)}
    stem = function.name if function.name not in ("", THIS_OUTCOME) else "w" if function.tag == OUTCOME else "x"
    return next(name for index in count() if (name := f"{stem}{index or ''}") not in taken)


def _body(function: Tree, name: str, names: tuple[str, ...], least: int = 0) -> str:
    if function.op != "lambda":
        return f"{to_text(function, names)}[{name}]"
    text = to_text(function.args[0], (name, *names))
    return text if binding(function.args[0]) >= least else f"({text})"


def _function(node: Tree, names: tuple[str, ...]) -> str:
    """A function as an argument: a random term as itself, a declared function by its name, or else a listing."""
    if node.tag == OUTCOME and THIS_OUTCOME not in _mentioned(node, names):
        return _body(node, THIS_OUTCOME, names)
    name = _fresh(node, [node], names)
    text = _body(node, name, names)
    if (whole := _whole_function(node)) is not None:
        return to_text(whole[0], (*[name] * whole[1], *names))
    return f"[{text} for {name} in {'integers' if node.tag == REAL and '[' in text else whole_set(node.tag)}]"


def _whole_function(node: Tree) -> tuple[Tree, int] | None:
    """The f of a function that only passes its parameters on to f, and their number."""
    parameters: tuple[str, ...] = ()
    while node.op == "lambda":
        node, parameters = node.args[0], (*parameters, f"′{len(parameters)}")
    for index in range(len(parameters)):
        if node.op != "at" or node.args[1].op != "bound" or node.args[1].value != index:
            return None
        node = node.args[0]
    return (node, len(parameters)) if _mentioned(node, parameters).isdisjoint(parameters) else None


def _generator(name: str, domain: Tree, names: tuple[str, ...]) -> str:
    if domain.op == "where":
        return f"{_generator(name, domain.args[0], names)} if {_body(domain.args[1], name, names, 1)}"
    return f"for {name} in {to_text(domain, names)}"


def _binder(node: Tree, names: tuple[str, ...]) -> str:
    domain, function, *others = node.args
    word = BINDERS[node.op]
    of_random = node.op in _OF_RANDOM or (node.op == "all" and THIS_OUTCOME not in _mentioned(node, names))
    if of_random and domain.op == "everything" and domain.tag == OUTCOME:
        word = "always" if node.op == "all" else word
        return f"{word}({', '.join(to_text(part, names) for part in (function, *others))})"
    name = _fresh(function, [domain, function], names)
    if domain.op == "interval" and node.op == "integral":
        return f"integral({_body(function, name, names)}, {name}, {', '.join(to_text(e, names) for e in domain.args)})"
    return f"{word}({_body(function, name, names, 1)} {_generator(name, domain, names)})"
