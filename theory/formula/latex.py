"""A tree as LaTeX, in the order and grouping in which it was written."""

import re
from collections.abc import Mapping

from theory.formula.functions import TABLE
from theory.formula.text import ATOM, BINDING, binding, decimal_text
from theory.formula.tree import Expr

_LOWER_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi rho sigma tau phi chi psi omega"
_GREEK = {name: name for name in f"{_LOWER_GREEK} Gamma Delta Theta Lambda Xi Sigma Phi Psi Omega".split()}
_GREEK |= {"lam": "lambda", "Lam": "Lambda", "eps": "varepsilon"}
_INFIX = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne", "and": r"\text{ and }", "or": r"\text{ or }"}
_TEMPLATES = {
    "e": "e",
    "pi": r"\pi",
    "/": r"\frac{#1}{#2}",
    **{name: function.latex for name, function in TABLE.items()},
    "abs": r"\left|#1\right|",
    "floor": r"\left\lfloor #1\right\rfloor",
    "ceil": r"\left\lceil #1\right\rceil",
    "binomial": r"\binom{#1}{#2}",
}


def to_latex(node: Expr, notation: Mapping[str, str] | None = None) -> str:
    """`notation` gives templates for opaque terms, with #1, #2, ... for their arguments."""
    level = binding(node)
    parts = [to_latex(part, notation) for part in node.args]

    def grouped(index: int, least: int) -> str:
        part = node.args[index]
        bare = binding(part) >= least or (part.op == "/" and least < ATOM)
        return parts[index] if bare else rf"\left({parts[index]}\right)"

    template = (notation or {}).get(node.name) if node.op == "call" else _TEMPLATES.get(node.op)
    if template:
        return re.sub(r"#(\d)", lambda slot: parts[int(slot.group(1)) - 1], template)
    match node.op:
        case "num":
            return decimal_text(node.value)
        case "var":
            return _name(node.name)
        case "neg":
            return "-" + grouped(0, BINDING["*"])
        case "not":
            return r"\text{not }" + grouped(0, ATOM)
        case "factorial":
            # n!! would be the double factorial.
            return grouped(0, ATOM + (node.args[0].op == "factorial")) + "!"
        case "**":
            return f"{{{grouped(0, ATOM)}}}^{{{parts[1]}}}"
        case "*":
            right = grouped(1, ATOM if parts[1].startswith("-") else level)
            reads_as_one_number = re.match(r"\{*(\d|\\frac)", right)
            return grouped(0, level) + (r" \cdot " if reads_as_one_number else r"\, ") + right
    if node.op in BINDING:
        operands = (grouped(index, level + bool(index)) for index in range(len(parts)))
        return f" {_INFIX.get(node.op, node.op)} ".join(operands)
    head = (node.name or node.op).replace("_", r"\_")
    return rf"\mathrm{{{head}}}\left({', '.join(parts)}\right)"


def _name(name: str) -> str:
    indexed = re.fullmatch(r"([^_\d]+)(?:_(.+)|(\d+))", name)
    if indexed:
        return f"{_name(indexed.group(1))}_{{{_name(indexed.group(2) or indexed.group(3))}}}"
    if name in _GREEK:
        return f"\\{_GREEK[name]} "
    return name if name.isdigit() or (len(name) == 1 and name != "_") else rf"\mathrm{{{name.replace('_', '-')}}}"
