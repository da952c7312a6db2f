"""`from_latex`: a formula as pasted from a paper, as formula text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, islice

from theory.bridges.latex.formulas import is_formula
from theory.bridges.latex.names import Names
from theory.bridges.latex.operators import Operators
from theory.bridges.latex.tokens import GAP, Token, Unreadable, split, tokenise
from theory.formula.parse import FormulaError, declare, is_variable_name, parse_term
from theory.formula.sorts import Signature

Terms = Mapping[str, int | Signature]
MAX_GUESSES = 1024


@dataclass(frozen=True)
class Reading:
    """Formula text, and the sorts that the notation shows: families, sets, vectors and the ends of sums."""

    claim: str
    assume: list[str]
    given: dict[str, str]


def from_latex(text: str, terms: Terms | None = None, given: Mapping[str, str] | None = None) -> str:
    """The formula text of a LaTeX comparison or expression. What is ambiguous raises ValueError, with the place.

    `terms` names further functions, each with its number of arguments. `given` declares sorts, as for `prove`.
    """
    return _read([text], terms or {}, given or {}, is_problem=False).claim


def read_latex(claim: str, assume: Iterable[str] = (), given: Mapping[str, str] | None = None) -> Reading:
    """A claim and its assumptions, read together. What follows "for all" in the claim is assumed."""
    return _read([claim, *assume], {}, given or {}, is_problem=True)


def latex_name(name: str) -> str:
    """`\\sigma_{1}` is sigma_1, and so is `sigma_1`."""
    return from_latex(name) if set(name) & set("\\{^'") else name


def _read(texts: list[str], terms: Terms, given: Mapping[str, str], is_problem: bool) -> Reading:
    for text in texts:
        if not isinstance(text, str) or not text.strip():
            raise FormulaError(rf"a formula must be text, such as r'x \le 1'; got {text!r}")
        if control := next((c for c in text if c in "\a\b\f\v"), None):
            cause = r"Python has turned a backslash into a control character; write the string as r'\frac...'"
            raise FormulaError(cause, text, text.index(control))
    declare(given)
    names = Names(
        families={name: sort.count("[]") for name, sort in given.items() if "[]" in sort},
        functions={name for name, sort in given.items() if "->" in sort},
    )
    reader = Operators(names, terms)
    # The first reading finds out which letters are families, and which are surely no functions.
    for names.complete in (False, True):
        names.spellings, found = {}, []
        for index, text in enumerate(texts):
            try:
                found += _parts(reader, tokenise(text), not index, is_problem)
            except Unreadable as error:
                raise FormulaError(error.cause, text, error.position) from None
    return _with_sorts(found, names, terms, given, is_problem)


def _parts(reader: Operators, tokens: list[Token], is_claim: bool, is_problem: bool) -> list[str]:
    """The formula, and any conditions after it."""
    if not tokens:
        raise Unreadable("the formula is empty", Token("", 0))
    runs, marks = split(tokens, ("for", GAP) if is_claim else ("for",))
    if marks and not runs[0]:
        raise Unreadable('put "for all" after the claim, or give it as an assumption', marks[0])
    if marks and not (is_problem and is_claim):
        raise Unreadable('what follows may be a condition; give it as an assumption, or join it with "and"', marks[0])
    read = reader.formula if is_problem or is_formula(tokens) else reader.term
    return [read(run, marks[0] if marks else tokens[0]) for run in runs]


def _with_sorts(texts: list[str], names: Names, terms: Terms, given: Mapping[str, str], is_problem: bool) -> Reading:
    """The parser has the last word: the vectors are the letters that make the formulas well formed."""
    fits: list[tuple[set[str], Reading]] = []
    first_error = None
    for vectors in _choices(texts, names, given):
        if any(known <= vectors for known, _ in fits):
            continue
        sorts = dict.fromkeys(names.integers, "integer") | dict.fromkeys(vectors, "vector")
        sorts |= {name: sorts.get(name, "real") + "[]" * count for name, count in names.families.items()}
        sorts |= {name: "set" if name in vectors else "set of reals" for name in names.sets}
        sorts = {name: sort for name, sort in sorted(sorts.items()) if name in _variables(names)} | dict(given)
        declared = declare(sorts)[0]
        try:
            claim, *assume = (str(parse_term(text, terms, declared, sort=None)) for text in texts)
        except FormulaError as error:
            first_error = first_error or FormulaError(f"once the LaTeX is read as formula text, {error}")
            continue
        fits.append((vectors, Reading(claim, assume, sorts)))
        if not is_problem:
            break
    if not fits:
        raise first_error or FormulaError("the formula cannot be read")
    if len(fits) > 1:
        unsure = ", ".join(sorted(fits[0][0] ^ fits[1][0]))
        raise FormulaError(f"it is not clear which of {unsure} is a vector; declare it, as in --given u:vector")
    return fits[0][1]


def _variables(names: Names) -> list[str]:
    return [name for name in names.spellings if is_variable_name(name)]


def _choices(texts: list[str], names: Names, given: Mapping[str, str]) -> Iterator[set[str]]:
    """Sets of letters that may be the vectors, small ones first. Beside a norm, a bold letter is one."""
    if not any("norm(" in text or "dot(" in text for text in texts):
        return iter([set()])
    others = [name for name in reversed(_variables(names)) if name not in (*given, *names.bold, *names.integers)]
    subsets = (subset for size in range(len(others) + 1) for subset in combinations(others, size))
    return ({*names.bold, *subset} for subset in islice(subsets, MAX_GUESSES))
