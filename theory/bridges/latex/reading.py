"""`from_latex`: a formula as pasted from a paper, as formula text."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from theory.bridges.latex.formulas import is_formula
from theory.bridges.latex.names import Names
from theory.bridges.latex.operators import Operators
from theory.bridges.latex.tokens import GAP, Token, Unreadable, split, tokenise
from theory.formula.parse import FormulaError, parse_formula, parse_term

_NO_TERMS: Mapping[str, int] = MappingProxyType({})


def from_latex(text: str, terms: Mapping[str, int] = _NO_TERMS) -> str:
    """The formula text of a LaTeX comparison or expression. What is ambiguous raises ValueError, with the place.

    `terms` gives the names of further functions, with their numbers of arguments.
    """
    return _read(text, [], terms, conditions=False)[0]


def claim_from_latex(claim: str, assume: Iterable[str]) -> tuple[str, list[str]]:
    """A claim and its assumptions, read together. What follows "for all" in the claim is assumed."""
    first, *others = _read(claim, list(assume), _NO_TERMS, conditions=True)
    return first, others


def _read(claim: str, assume: list[str], terms: Mapping[str, int], conditions: bool) -> list[str]:
    texts = [claim, *assume]
    for text in texts:
        if not isinstance(text, str) or not text.strip():
            raise FormulaError(rf"a formula must be text, such as r'x \le 1'; got {text!r}")
        if control := next((c for c in text if c in "\a\b\f\v"), None):
            cause = r"Python has turned a backslash into a control character; write the string as r'\frac...'"
            raise FormulaError(cause, text, text.index(control))
    reader = Operators(Names(), terms)
    # The first reading finds out which letters are families, and which are surely no functions.
    for complete in (False, True):
        reader.names.complete, reader.names.spellings = complete, {}
        found = []
        for index, text in enumerate(texts):
            try:
                tokens = tokenise(text)
                found += [_canonical(*part, terms, complete) for part in _parts(reader, tokens, not index, conditions)]
            except Unreadable as error:
                raise FormulaError(error.cause, text, error.position) from None
    return found


def _parts(reader: Operators, tokens: list[Token], is_claim: bool, conditions: bool) -> list[tuple[str, bool]]:
    """The formula and any conditions after it, each with whether it is a formula rather than a number."""
    if not tokens:
        raise Unreadable("the formula is empty", Token("", 0))
    runs, marks = split(tokens, ("for", GAP) if is_claim else ("for",))
    if is_claim and len(runs) == 2 and marks[0].text == "for" and not runs[0]:
        raise Unreadable('put "for all" after the claim, or give it as an assumption', marks[0])
    if marks and (not conditions or not is_claim):
        raise Unreadable('what follows may be a condition; give it as an assumption, or join it with "and"', marks[0])
    parts = []
    for run in runs:
        if conditions or is_formula(run):
            parts.append((reader.formula(run, marks[0] if marks else tokens[0]), True))
        else:
            parts.append((reader.term(run, tokens[0]), False))
    return parts


def _canonical(text: str, is_comparison: bool, terms: Mapping[str, int], complete: bool) -> str:
    if not complete:
        return text
    try:
        return str(parse_formula(text, terms) if is_comparison else parse_term(text, terms))
    except FormulaError as error:
        raise FormulaError(f"the LaTeX was read as {text}, where {error}") from None
