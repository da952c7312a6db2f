"""The formulas of one claim, typeset together so that each symbol means one thing throughout."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from theory.formula.binding import HERE, is_random
from theory.formula.latex import Typesetter, is_chain
from theory.formula.notation import spelled
from theory.formula.sorts import free_variables
from theory.formula.syntax import INDEX, OUTCOME, SET, TRUTH, VECTOR, Sort
from theory.formula.tree import Expr, make, variable
from theory.ledger.claim import Claim, is_unspecified
from theory.ledger.derive import Line
from theory.ledger.scope import shorten
from theory.ledger.source import Source
from theory.ledger.verdicts import Refutation, Result
from theory.ledger.vocabulary import Definition, calls


@dataclass(frozen=True)
class Stated:
    """A statement as a paper would lay it out, with its abbreviations kept."""

    unspecified: Mapping[tuple[str, ...], Sequence[str]]
    namely: Sequence[Expr]
    definitions: Sequence[Expr]
    hypotheses: Sequence[Expr]
    integers: Sequence[str]
    sorts: Mapping[str, Sequence[str]]
    conclusion: Expr
    failure: Expr | None

    @property
    def at_every_outcome(self) -> bool:
        return self.failure is None and is_random(self.conclusion)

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
    sorts: dict[str, list[str]] = {}
    for name, letter in sorted(free_variables(*general.formulas).items()):
        if not letter.plain and letter != HERE:
            words = _sort_words(letter.tag)
            sorts.setdefault(f"{'an' if words == 'event' else 'a'} {words}", []).append(name)
    values = {name: claim.paper.terms.term(c.value, {}) for name, c in claim.exists.items() if c.value}
    return Stated(
        unspecified,
        [equation(name, value) for name, value in values.items()],
        definitions,
        _chained([shorten(hypothesis, names) for hypothesis in general.hypotheses]),
        sorted(claim.whole & claim.variables),
        sorts,
        shorten(general.conclusion, names),
        None if general.failure is None else shorten(general.failure, names),
    )


def _sort_words(sort: Sort) -> str:
    """Such as "family of random variables"."""
    if isinstance(sort, str):
        return {TRUTH: "statement", VECTOR: "vector"}.get(sort, "number")
    kind, inner = sort[0], _sort_words(sort[1])
    if kind == OUTCOME:
        *outer, last = inner.split(" of ")
        last = (
            last.replace("number", "random variable").replace("vector", "random vector").replace("statement", "event")
        )
        return f"random {inner}" if inner.startswith("function") else " of ".join([*outer, last])
    if kind not in (INDEX, SET):
        return "function"
    head, of, rest = inner.partition(" of ")
    return f"{'family' if kind == INDEX else 'set'} of {head.replace('family', 'familie')}s{of}{rest}"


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
    return Typesetter({**notation, **borrowed}, formulas, claim.variables - claim.whole)


def term_names(shown: Iterable[Expr], paper: Source) -> list[str]:
    """The paper's terms that they mention, and those that the definitions of these mention."""
    pending, found = list(shown), {}
    for formula in pending:  # grows while it is read
        for node in [] if formula.plain else formula.walk():
            if node.op in ("call", "named") and node.name in paper.terms and node.name not in found:
                found[node.name] = term = paper.terms[node.name]
                pending += [term.body] if isinstance(term, Definition) else []
    return list(found)


def defining(paper: Source, name: str) -> tuple[Expr, Expr | None, str]:
    """A term at its own parameters, the formula that defines it if there is one, and its meaning in words."""
    term = paper.terms[name]
    symbol = Expr("call", tuple(map(variable, term.parameters)), name)
    if not isinstance(term, Definition):
        return symbol, None, term.meaning
    return symbol, term.body, term.meaning * term.has_words


def notation_of(paper: Source) -> dict[str, str]:
    return {**paper.latex, **paper.terms.notation}
