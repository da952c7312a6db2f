"""The formulas of one claim, typeset together so that each symbol means one thing throughout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from theory.formula.latex import Typesetter, is_chain
from theory.formula.notation import spelled
from theory.formula.parse import parse_formula, parse_term
from theory.formula.tree import RELATIONS, Expr, make, variable
from theory.ledger.claim import Claim, is_unspecified
from theory.ledger.derive import Line
from theory.ledger.paper import Paper
from theory.ledger.scope import shorten
from theory.ledger.verdicts import Refutation, Result
from theory.ledger.vocabulary import BOUND, calls

# A word of a sentence that can only be part of a formula.
_MATHEMATICAL = re.compile(r".*[-+*/<>=].*|\w+\(.*")


@dataclass(frozen=True)
class Stated:
    """A statement as a paper would lay it out, with its abbreviations kept."""

    unspecified: Mapping[tuple[str, ...], Sequence[str]]
    namely: Sequence[Expr]
    definitions: Sequence[Expr]
    hypotheses: Sequence[Expr]
    integers: Sequence[str]
    conclusion: Expr
    failure: Expr | None

    @property
    def formulas(self) -> list[Expr]:
        failure = [] if self.failure is None else [self.failure]
        return [*self.namely, *self.definitions, *self.hypotheses, self.conclusion, *failure]


def stated(claim: Claim) -> Stated:
    general = claim.general
    names: dict[Expr, str] = {}
    definitions = []
    for name, value in general.names.items():
        if name not in claim.constants:
            definitions.append(equation(name, shorten(value, names)))
            names |= {value: name} if value.args else {}
    unspecified: dict[tuple[str, ...], list[str]] = {}
    for name, constant in claim.exists.items():
        unspecified.setdefault(tuple(constant.depends), []).append(name)
    values = {name: claim.paper.terms.term(c.value, {}) for name, c in claim.exists.items() if c.value}
    return Stated(
        unspecified,
        [equation(name, value) for name, value in values.items()],
        definitions,
        _chained([shorten(hypothesis, names) for hypothesis in general.hypotheses]),
        claim.integers,
        shorten(general.conclusion, names),
        None if general.failure is None else shorten(general.failure, names),
    )


def equation(name: str, value: Expr) -> Expr:
    return make("==", variable(name), value)


def _chained(hypotheses: Sequence[Expr]) -> list[Expr]:
    """0 < x and x < 1 as one chain again."""
    runs: list[list[Expr]] = []
    for hypothesis in hypotheses:
        if runs and is_chain([*runs[-1], hypothesis]) and hypothesis.args[0].variables():
            runs[-1].append(hypothesis)
        else:
            runs.append([hypothesis])
    return [run[0] if len(run) == 1 else make("and", *run) for run in runs]


def of_lines(lines: Sequence[Line]) -> list[Expr]:
    return [formula for line in lines for formula in (line.formula, line.failure) if formula is not None]


def typesetter(
    result: Result, witness: Refutation | None, notation: Mapping[str, str], labels: Mapping[str, str]
) -> Typesetter:
    """For a witness, or else for the statement and its proof. A borrowed constant bears its source's label."""
    claim = result.claim
    formulas = [*stated(claim).formulas, *of_lines(result.lines)]
    if witness is not None:
        formulas = [variable(name) for formula in formulas for name in formula.variables()]
        formulas += [*(equation(*pair) for pair in witness.values.items()), *of_lines(witness.lines)]
    borrowed = {}
    for call in filter(is_unspecified, (call for formula in formulas for call in calls(formula))):
        source, _, name = call.name.rpartition(":")
        label = re.sub(r"[^A-Za-z0-9.,() ]", "", labels.get(source, source))
        arguments = ", ".join(f"#{index}" for index in range(1, len(call.args) + 1))
        borrowed[call.name] = rf"{{{spelled(name)}}}^{{\text{{{label}}}}}" + (arguments and f"({arguments})")
    names = {name for formula in formulas for name in formula.variables()}
    # An integral's variable needs a letter that nothing else has.
    letter = next(name for name in (*"xtuvyzw", BOUND.name) if name not in names or name == BOUND.name)
    own = {**notation, **borrowed, BOUND.name: letter if letter != BOUND.name else r"x^{\prime}"}
    return Typesetter(own, formulas, claim.variables - set(claim.integers))


def notation_of(paper: Paper) -> dict[str, str]:
    return {**paper.latex, **paper.terms.notation}


def split_formulas(sentence: str, terms: Mapping[str, int]) -> Iterator[str | Expr]:
    """One of the prover's sentences, as words and the formulas among them."""
    words, start = sentence.split(), 0
    while start < len(words):
        end, formula = _formula_at(words, start, terms)
        text = " ".join(words[start:end])
        if formula is not None:
            yield formula
            text = text[len(text.rstrip(".,:;")) :]
        yield f"{text} "
        start = end


def _formula_at(words: Sequence[str], start: int, terms: Mapping[str, int]) -> tuple[int, Expr | None]:
    """The formula that starts at this word, and where it ends. It goes on while a sign or a bracket asks for more."""
    end, depth = start, 0
    while end < len(words):
        word, end = words[end], end + 1
        depth += word.count("(") - word.count(")")
        following = words[end] if end < len(words) else ""
        if depth <= 0 and (word[-1] in ".,:;" or not (_is_sign(word) or _is_sign(following))):
            break
    text = " ".join(words[start:end]).rstrip(".,:;")
    if _MATHEMATICAL.fullmatch(text) and not re.search(r"[a-z]{2}-[a-z]{2}", text):
        for parse in (parse_formula, parse_term):
            with suppress(ValueError):
                return end, parse(text, terms)
    # Part of a formula that cannot be read must not be shown as if it were the whole.
    return (end if depth <= 0 and not words[start].startswith("(") else start + 1), None


def _is_sign(word: str) -> bool:
    return word in (*RELATIONS, "=", "+", "-")
