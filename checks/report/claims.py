"""Each claim as the page shows it: typeset, placed in its family, and linked to the results that it uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from checks.audit import records
from checks.audit.records import Record
from checks.report import formulas, sentences
from checks.report.counterexample import deciding, model_sentences
from checks.report.findings import Findings, head
from checks.report.mathml import typeset
from theory.explain import explain
from theory.formula.binding import is_random
from theory.formula.latex import Typesetter
from theory.formula.tree import Expr, variable
from theory.ledger.derive import Line
from theory.ledger.source import Source
from theory.ledger.steps import Unfold
from theory.ledger.verdicts import Refutation, Result
from theory.narration import Step, steps

MOST_UNPACKED = 200


@dataclass(frozen=True)
class Group:
    title: str
    ids: Sequence[str]


@dataclass(frozen=True)
class Definition:
    number: int
    paper: str
    symbol: Markup
    meaning: str


@dataclass
class Glossary:
    """The definitions of the symbols that the page uses, each once."""

    entries: dict[tuple[Source, str], Definition] = field(default_factory=dict)

    def of(self, paper: Source, shown: Sequence[Expr]) -> list[Definition]:
        letters = [name for name in paper.letters if any(name in formula.variables() for formula in shown)]
        terms = formulas.term_names(shown, paper)
        return [self._definition(paper, name) for name in dict.fromkeys([*letters, *terms])]

    def _definition(self, paper: Source, name: str) -> Definition:
        if (paper, name) not in self.entries:
            symbol, body, meaning = (
                formulas.defining(paper, name) if name in paper.terms else (variable(name), None, paper.letters[name])
            )
            sides = [symbol] if body is None else [symbol, body]
            setter = Typesetter(formulas.notation_of(paper), sides)
            markup = Markup(" stands for ").join(typeset(side, setter) for side in sides)
            self.entries[paper, name] = Definition(len(self.entries), paper.name, markup, meaning)
        return self.entries[paper, name]


class View:
    """What the page says of one claim, beyond its record. With `found`, its formulas are those of that witness."""

    def __init__(self, result: Result, findings: Findings, glossary: Glossary, found: Refutation | None = None) -> None:
        self.result, self.claim, self._findings, self._glossary = result, result.claim, findings, glossary
        self.record = findings.records[self.claim.id]
        self.stated = formulas.stated(self.claim)
        self.used_by: list[str] = []
        self.repairs: list[str] = []
        self._setter = formulas.typesetter(result, found, formulas.notation_of(self.claim.paper), findings.labels)
        self._figures = [
            cell.text for row in findings.constants for cell in row.cells.values() if cell.claim == self.claim.id
        ]

    @property
    def is_packed(self) -> bool:
        """In a long report, the body of a mere step is stored compressed until it is opened."""
        is_step = self.result.holds and not self.repairs and self.claim.id not in self._findings.main
        return is_step and len(self._findings.results) > MOST_UNPACKED

    def show(self, formula: Expr) -> Markup:
        return typeset(formula, self._setter)

    def name(self, name: str) -> Markup:
        return self.show(variable(name))

    @property
    def definitions(self) -> list[Expr]:
        """Without those that only say that a term is written as itself."""
        return [item for item in self.stated.definitions if self.show(item.args[0]) != self.show(item.args[1])]

    @property
    def found_constants(self) -> list[Expr]:
        return [formulas.equation(name, value) for name, value in self.result.constants.items()]

    def symbols(self, shown: Sequence[Expr]) -> list[Definition]:
        return self._glossary.of(self.claim.paper, shown)

    def line_symbols(self, lines: Sequence[Line]) -> list[Definition]:
        return self.symbols(formulas.of_lines(lines))

    @staticmethod
    def steps(lines: Sequence[Line]) -> list[Line]:
        """A line that is announced and then shown at once is given once."""
        kept = [line for line in lines if not records.is_routine(line)]
        return [
            line
            for before, line in zip([None, *kept], kept, strict=False)
            if not (before and line.holds and line.depth > before.depth and line.formula == before.formula)
        ]

    @property
    def witnesses(self) -> list[Record]:
        return [
            {
                "found": found,
                "view": View(self.result, self._findings, self._glossary, found),
                "at": [formulas.equation(name, value) for name, value in found.values.items()],
                "deciding": deciding(self.claim, found),
                "model": [self.sentence(text) for text in model_sentences(found)],
            }
            for found in self.result.refutations
        ]

    def reasoning(self, line: Line, alone: bool) -> list[tuple[int, Markup]]:
        """The prover's argument for a line, with each sentence's depth. Arithmetic is spelled out only if `alone`."""
        certificate = line.certificate
        if certificate is None or not line.holds:
            return []
        if certificate.lines is not None:
            # With its definitions closed, a proof is written in small steps already.
            is_spelled_out = self.claim.paper.opened is not None or self.claim.uses[:1] == [Unfold()]
            if self.claim.is_opaque or is_spelled_out or (self.is_packed and not alone):
                return []
            return [(0, self._step(step)) for step in steps(certificate.lines)]
        told = explain(certificate) if alone else []
        return [((len(text) - len(text.lstrip())) // 2, self.sentence(text)) for text in told]

    def _step(self, step: Step) -> Markup:
        setting = [Markup("At every outcome")] * is_random(step.formula)
        setting += [Markup("where {}").format(self.show(part)) for part in step.where]
        source = step.reason.removeprefix("by ")
        reason = f"by {self._findings.labels[source]}" if source in self._findings.labels else step.reason
        after = ", ".join(f"({index + 1})" for index in step.after)
        heading = Markup(", ").join(setting) + ": " * bool(setting)
        why = reason + (after and f", from {after}")
        return Markup('{}{} <span class="quiet">{}</span>').format(heading, self.show(step.formula), why)

    def sentence(self, text: str) -> Markup:
        parts = sentences.split(text, sentences.reader(self.claim))
        return Markup().join(part if isinstance(part, str) else self.show(part) for part in parts)

    @property
    def searchable(self) -> str:
        """The whole statement as formula text, and its figures in the table of constants."""
        constants = (f"{name} == {value}" for name, value in self.claim.constants.items())
        words = [self.claim.reading, self.claim.proof, self.claim.reference] * self.is_packed
        return "; ".join([*words, *constants, *map(str, self.stated.formulas), *self._figures]).replace("==", "=")


def views(findings: Findings, glossary: Glossary) -> dict[str, View]:
    found = {key: View(result, findings, glossary) for key, result in findings.results.items()}
    for key, view in found.items():
        for used in findings.used(view.claim):
            found[used.id].used_by.append(key)
        if repair := findings.repair(view.record):
            found[repair["id"]].repairs.append(key)
    return found


def groups(findings: Findings) -> list[Group]:
    """Each paper's main statements with their steps, then its other claims, then what was reached from outside."""
    found = []
    for paper in findings.papers:
        families: dict[str | None, list[str]] = {s.record["id"]: [s.record["id"]] for s in paper.standings}
        heads = {key for key in families if key}
        others: list[str] = []
        for key in (record["id"] for record in paper.records if record["id"] not in heads):
            families.get(head(key, heads), others).append(key)
        main = [key for family in families.values() for key in family]
        found += [Group(f"{paper.paper.title}: main statements and their steps", main)]
        found += [Group(f"{paper.paper.title}: displays, remarks and premises", others)]
    outside = [key for key in findings.results if key not in findings.chosen.claims]
    return [group for group in [*found, Group("Results from outside the selection", outside)] if group.ids]


def graph(findings: Findings) -> list[Record]:
    """Of the results used, `unmet` have a hypothesis that is not established, and `witness` serve only a witness."""
    return [
        {
            "id": key,
            "uses": [used.id for used in findings.used(result.claim)],
            "witness": sorted(
                {used.id for used in findings.used(result.claim)} - {line.claim for line in result.lines}
            ),
            "unmet": sorted(set(_unmet(result.lines))),
        }
        for key, result in findings.results.items()
    ]


def _unmet(lines: Sequence[Line]) -> Iterator[str]:
    use = None
    for line in lines:
        if line.role == "use":
            use = line
        elif use is not None and line.depth <= use.depth:
            use = None
        elif use is not None and not line.holds:
            yield use.claim
