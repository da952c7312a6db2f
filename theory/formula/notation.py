"""How names and a paper's templates are written in LaTeX, and how tightly the result binds."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from theory.formula.text import ATOM, BINDING

RELATION, SUM, PRODUCT, POWER = (BINDING[op] for op in ("<", "+", "*", "**"))
_LOWER = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau upsilon phi chi psi"
GREEK = f"{_LOWER} omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega".split()
_LETTERS = {name: rf"\{name} " for name in (*GREEK, "ell")}
_LETTERS |= {"lam": r"\lambda ", "Lam": r"\Lambda ", "eps": r"\varepsilon "}
_MARKS = {"hat": r"\hat{%s}", "tilde": r"\tilde{%s}", "bar": r"\bar{%s}", "star": "%s^{*}", "prime": "%s^{\\prime}"}
_NAME = re.compile(
    rf"(?P<stem>{'|'.join(_LETTERS)}|[A-Za-z])(?:_?(?P<mark>hat|tilde|star)|_(?P<word>bar|prime))?"
    r"(?P<indices>\d*(?:_[A-Za-z0-9]+)*)"
)

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|#\d|\S")
_OPENING = {"{", "(", "[", r"\{", r"\langle", r"\lvert", r"\lVert", r"\lfloor", r"\lceil", r"\begin"}
_CLOSING = {"}", ")", "]", r"\}", r"\rangle", r"\rvert", r"\rVert", r"\rfloor", r"\rceil", r"\end"}
_BARS = {"|", r"\|"}
_LAYOUT = {r"\left", r"\right", r"\,", r"\;", r"\!", r"\:", "\\ ", r"\big", r"\Big", r"\bigl", r"\bigr"}
_RELATIONS = {
    *"<>=:,;",
    *(
        rf"\{name}"
        for name in ["le", "leq", "ge", "geq", "ne", "neq", "in", "subset", "subseteq", "equiv", "perp", "sim"]
    ),
}
_RELATIONS |= {r"\mapsto", r"\to", r"\mid"}
_ADDITIVE = {"+", "-", *(rf"\{name}" for name in ["pm", "cup", "cap", "vee", "wedge", "setminus", "oplus", "circ"])}
# These reach as far to the right as they can.
_OPERATORS = {
    rf"\{name}"
    for name in ["sum", "prod", "int", "sup", "inf", "max", "min", "lim", "bigcup", "bigcap", "log", "exp", "Pr"]
}
_STACKED = {r"\frac", r"\tfrac", r"\dfrac", r"\sqrt"}


class Piece(NamedTuple):
    """Some LaTeX. It needs brackets under an operator that binds more tightly than `level`.

    If it is `open`, as a sum is, it would swallow what follows it.
    """

    latex: str
    level: int = ATOM
    open: bool = False

    def at_least(self, level: int) -> "Piece":
        return self if self.level >= level else self.bracketed()

    def bracketed(self) -> "Piece":
        return Piece(rf"\left({self.latex}\right)")

    def closed(self) -> "Piece":
        return self.bracketed() if self.open else self


def spelled(name: str) -> str:
    """`sigma_hat`, `c1`, `fstar` or `r_opt` as a paper would print it. Other names are set upright, as typed."""
    if not (parts := _NAME.fullmatch(_in_ascii(name).replace("*", "_star"))):
        return literal(name)
    stem = _LETTERS.get(parts["stem"], parts["stem"])
    stem = _MARKS[mark] % stem if (mark := parts["mark"] or parts["word"]) else stem
    indices = [_index(index) for index in parts["indices"].split("_") if index]
    return f"{stem}_{{{','.join(indices)}}}" if indices else stem


def literal(name: str) -> str:
    """A name letter for letter, so that no other can look like it."""
    escaped = re.sub("[^A-Za-z0-9.]", r"\\_", _in_ascii(name))
    return rf"\mathrm{{{escaped}}}"


def _index(text: str) -> str:
    return _LETTERS.get(text, text if len(text) == 1 or text.isdigit() else rf"\mathrm{{{text}}}")


def _in_ascii(name: str) -> str:
    """With each Greek letter spelled out."""

    def word(letter: re.Match[str]) -> str:
        found = unicodedata.name(letter[0]).split()[-1].lower().replace("lamda", "lambda")
        return found.capitalize() if letter[0].isupper() else found

    return re.sub("[Α-ω]", word, name)


def filled(template: str, arguments: Sequence[Piece]) -> Piece:
    """The template with #1, #2, ... replaced, each in brackets where its neighbours would take part of it."""
    slots = iter(_slots(template))

    def argument(_: re.Match[str]) -> str:
        index, level, before, after = next(slots)
        piece = arguments[index].at_least(level)
        joins_digits = (before.isdigit() and piece.latex[0].isdigit()) or (
            after.isdigit() and piece.latex[-1].isdigit()
        )
        if joins_digits or (piece.open and level > RELATION) or (before in _ADDITIVE and piece.latex[0] == "-"):
            piece = piece.bracketed()
        return f"{{{piece.latex}}}" if {before, after} & {"^", "_"} else f" {piece.latex}"

    return measured(re.sub(r"#\d", argument, template).strip())


def shown_arguments(template: str) -> set[int]:
    return {slot[0] for slot in _slots(template)}


@lru_cache(maxsize=1000)
def _slots(template: str) -> list[tuple[int, int, str, str]]:
    """For each slot: its argument, the level that this must have, and the tokens before and after."""
    tokens = ["", "", *(token for token in _TOKEN.findall(template) if token not in _LAYOUT), "", ""]
    edges = {"", *_RELATIONS, *_BARS}
    slots = []
    for place, token in enumerate(tokens):
        if re.fullmatch(r"#\d", token):
            earlier, before, _, after, later = tokens[place - 2 : place + 3]
            if (before, after) == ("{", "}") and earlier not in ("^", "_", "}") and not earlier.startswith("\\"):
                before, after = earlier, later  # braces that print nothing
            free_before = before in edges | _OPENING or before in ("^", "_")
            free_after = after in edges | _CLOSING or after == r"\text" or before in ("^", "_")
            if free_before and free_after:
                level = 0
            elif (free_before or before in _ADDITIVE) and (free_after or after in _ADDITIVE):
                level = SUM + (before not in ("", "+", *_OPENING) or after not in ("", "+", "-", *_CLOSING))
            else:
                level = ATOM
            slots.append((int(token[1]) - 1, level, before, after))
    return slots


def measured(latex: str) -> Piece:
    """How tightly some LaTeX binds, judged by what stands outside its brackets."""
    outer = _outline(re.sub(r"(\\math[a-z]+) +(\w)", r"\1{\2}", latex))
    if _RELATIONS & set(outer) or (r"\text" in outer and len(outer) > 2):
        return Piece(latex, RELATION)
    units: list[str] = []
    is_raised, tokens = False, iter(outer)
    for token in tokens:
        if token in ("^", "_"):
            is_raised = is_raised or token == "^"
            next(tokens, "")
        elif token != "{" or not units or not units[-1].startswith("\\"):
            units.append(token)
            is_raised = False
    is_call = len(units) == 2 and units[1] in ("(", "[") and units[0] not in _OPENING
    reaches = _OPERATORS & set(units[:-1]) or r"\mathbb" in units[:-1]
    is_open = bool(reaches) and not (is_call and "_" not in outer)
    if _ADDITIVE & set(units):
        return Piece(latex, SUM, is_open)
    if is_open or (len(units) > 1 and not is_call):
        return Piece(latex, PRODUCT, is_open)
    return Piece(latex, POWER if is_raised or _STACKED & set(units) else ATOM)


def _outline(latex: str) -> list[str]:
    """Its tokens, with each bracketed group as its opening bracket."""
    outer: list[str] = []
    waiting: list[str] = []
    for token in _TOKEN.findall(latex):
        if token in _CLOSING or (token in _BARS and waiting[-1:] == [token]):
            waiting = waiting[:-1]
        elif token not in _LAYOUT:
            outer += [] if waiting else [token]
            waiting += [token] if token in _OPENING or (token in _BARS and not waiting) else []
    return outer
