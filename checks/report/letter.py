"""The referee's letter: what an author would have to fix, with counterexamples, and then what was not checked."""

from collections.abc import Iterable, Iterator, Sequence

from checks.audit.faults import DOUBT, MISPRINT, REMARK, SUBSTANTIVE, UNGRADED, Cause
from checks.audit.records import Record
from checks.report import formulas, sentences
from checks.report.counterexample import deciding, model_sentences, numbers
from checks.report.findings import PREMISES, Findings, PaperFindings
from checks.report.markup import Format, Latex, Markdown, is_stock
from checks.report.mathml import is_well_formed
from checks.report.prose import counted, sentence
from theory.formula.latex import Typesetter
from theory.formula.parse import parse_formula
from theory.formula.tree import Expr, variable
from theory.ledger.verdicts import Refutation, Result

FORMATS: dict[str, Format] = {".tex": Latex(), ".md": Markdown()}
# Beyond these a letter only names or counts, so that it stays within a few pages.
MOST_EXPLAINED, MOST_NAMED = 8, 25


def write(findings: Findings, form: Format) -> str:
    """One letter for each paper."""
    return form.document(["\n\n".join(_Letter(findings, paper, form).blocks()) for paper in findings.papers])


class _Letter:
    def __init__(self, findings: Findings, found: PaperFindings, form: Format) -> None:
        self.findings, self.found, self.form = findings, found, form
        self.is_bundled = found.paper.name in findings.bundled_papers
        notation = formulas.notation_of(found.paper)
        self.notation = {name: text for name, text in notation.items() if is_stock(text) and is_well_formed(text)}
        # A claim that is expected to fail and has no fault accuses nobody, unless it is a main statement.
        ungraded = found.faults.get(UNGRADED, [])
        false = [cause for cause in ungraded if not cause.first["as_recorded"] or cause.first["id"] in findings.main]
        self.substantive = [*found.faults.get(SUBSTANTIVE, []), *false]
        self.variants = len(ungraded) - len(false)

    def blocks(self) -> Iterator[str]:
        form, faults = self.form, self.found.faults
        yield form.heading(f"Referee's report on {form.text(self.found.paper.title)}", 1)
        yield "Dear editor and authors,"
        yield self._opening()
        if self.substantive:
            yield form.heading("Substantive points", 2)
            yield form.items([list(self._point(cause)) for cause in self.substantive[:MOST_EXPLAINED]], numbered=True)
            yield from self._list_of("These also fail as stated", self.substantive[MOST_EXPLAINED:])
        if misprints := faults.get(MISPRINT):
            yield form.heading("Misprints", 2)
            yield form.items([[self._misprint(cause)] for cause in misprints[: 2 * MOST_EXPLAINED]], numbered=False)
            yield from self._list_of("There are further misprints at", misprints[2 * MOST_EXPLAINED :])
        yield from self._list_of("A few places are inexact, but affect no result", faults.get(REMARK, []))
        doubt = "My copy may be at fault in these places, which fail as I read them; please check them against yours"
        yield from self._list_of(doubt, faults.get(DOUBT, []))
        yield form.heading("What was not checked", 2)
        yield form.items([[item] for item in self._unchecked()], numbered=False)
        yield "I hope that these comments are useful, and I would be glad to be corrected on any of them."
        yield "Yours sincerely, the referee"

    def _opening(self) -> str:
        standings = self.found.standings
        failing = [standing.record for standing in standings if standing.fails]
        misprints = self.found.faults.get(MISPRINT, [])
        counts = [(len(self.substantive), "substantive point"), (len(misprints), "misprint")]
        raised = " and ".join(counted(*count) for count in counts if count[0])
        return (
            f"Thank you for the chance to read this paper. I checked {counted(len(standings), 'main statement')} "
            "with the help of a computer. "
            + (f"I would like to raise {raised}. " if raised else "Within the limits below, I found no fault. ")
            + (f"As I read them, these statements do not hold as printed: {self._named(failing)}." if failing else "")
        ).strip()

    def _point(self, cause: Cause) -> Iterator[str]:
        record, form = cause.first, self.form
        fault, result = record["fault"] or {}, self.findings.results[record["id"]]
        explanation = fault.get("explanation") or f"{record['says']} This does not hold as stated."
        others = cause.others and f"The same cause affects: {self._named(cause.others)}."
        yield self._join(self._title(record), self._prose(explanation), self._prose(record["restriction"]), others)
        if result.witness is not None:
            has_story = bool(result.witness.model and self.is_bundled)
            if not has_story:
                yield f"{form.strong('As I read it.')} {self._statement(record)}"
            yield self._join(form.strong("Counterexample."), *self._counterexample(result, result.witness, has_story))
        yield self._join(form.strong("Suggested wording."), *self._suggestion(record))

    def _counterexample(self, result: Result, witness: Refutation, has_story: bool) -> Iterator[str]:
        """A story told in words stands in for the formulas that are not plain arithmetic."""
        setter = formulas.typesetter(result, witness, self.notation, self.findings.labels)
        values = [formulas.equation(*pair) for pair in witness.values.items()]
        if has_story:
            values = [value for value in values if value.args[1].plain and not value.args[1].variables()]
            values = [value for value in values if value.args[0].name in result.claim.variables]
        yield self._prose(witness.model)
        yield f"{'In numbers:' if has_story else 'Take'} {self._formulas(values, setter)}." if values else ""
        for sentence_of_model in model_sentences(witness):
            parts = sentences.split(sentence_of_model, sentences.reader(result.claim))
            words = (self.form.text(p) + " " if isinstance(p, str) else self._formulas([p], setter) for p in parts)
            yield "".join(words).strip()
        decided = deciding(result.claim, witness)
        for sides in [] if has_story else decided.comparisons:
            undefined = ", so a side of the claim is not a real number" * (witness.verdict == "undefined")
            yield f"{'Then' if values else 'In fact'} {self._formulas([sides.formula], setter)}{undefined}."
            yield self.form.text(numbers(sides))
        if (chances := decided.chances) and chances.left and chances.right:
            yield f"The bound fails with probability at least {chances.left}, where {chances.right} is allowed."
        elif chances and not has_story:
            yield f"This is more likely than the claim allows: {self._formulas([chances.formula], setter)}."
        yield "A machine checked this from the definitions alone." * (has_story and not result.rests_on)

    def _suggestion(self, record: Record) -> Iterator[str]:
        repair, wording = self.findings.repair(record), record["fault"] and record["fault"]["wording"]
        yield self._prose(wording or "")
        if repair is None or not self.findings.results[repair["id"]].holds:
            yield self._hypothesis(record) or f"I have {'not confirmed a repair' if wording else 'none to offer'}."
            return
        if not wording:
            yield from (self._prose(repair["says"]), self._statement(repair))
        premises = " and ".join(counted(len(ids), PREMISES[kind]) for kind, ids in repair["rests_on"].items() if ids)
        yield {
            "proved": "A repaired form is proved by machine.",
            "derived": f"A machine derives a repaired form from {premises}, taken on trust.",
        }.get(repair["verdict"], "No machine checked the repaired form.")
        yield repair["restriction"] and f"A caution about that repair: {self._prose(repair['restriction'])}"

    def _hypothesis(self, record: Record) -> str:
        """The side condition that the audit found for itself, if any."""
        if not record["suggestion"]:
            return ""
        condition = parse_formula(record["suggestion"])
        shown = self._formulas([condition], Typesetter(self.notation, [condition]))
        return f"One could also assume {shown}, under which a machine proves the first step that fails."

    def _misprint(self, cause: Cause) -> str:
        record = cause.first
        repair = self.findings.repair(record)
        wording = self._prose(record["fault"]["wording"])
        if not wording and repair is not None and self.findings.results[repair["id"]].holds:
            wording = f"I suggest: {self._statement(repair)}"
        others = cause.others and f"It also affects: {self._named(cause.others)}."
        return self._join(
            self._title(record), self._prose(f"{cause.headline} {record['restriction']}"), wording, others
        )

    def _statement(self, record: Record) -> str:
        result = self.findings.results[record["id"]]
        stated, paper = formulas.stated(result.claim), result.claim.paper
        setter = formulas.typesetter(result, None, self.notation, self.findings.labels)

        def names(group: Iterable[str]) -> str:
            return self._formulas(map(variable, group), setter)

        parts = [
            f"For some positive {names(group)}{f', depending only on {names(depends)}' if depends else ''}, this holds."
            for depends, group in stated.unspecified.items()
        ]
        parts += [f"{'Each of ' * (len(group) > 1)}{names(group)} is {sort}." for sort, group in stated.sorts.items()]
        parts += [f"Let {self._formulas(stated.definitions, setter)}."] * bool(stated.definitions)
        conditions = [self._formulas(stated.hypotheses, setter), stated.integers and f"{names(stated.integers)} whole"]
        assumed = " with ".join(str(condition) for condition in conditions if condition)
        parts.append(f"Assume {assumed}. Then" if assumed else "We have")
        chance = "" if stated.failure is None else self._formulas([stated.failure], setter)
        parts.append(
            f"{self._formulas([stated.conclusion], setter)}{chance and f', except with probability {chance}'}."
        )
        for name in formulas.term_names(stated.formulas, paper):
            symbol, body, meaning = formulas.defining(paper, name)
            definition = "" if body is None else f" stands for {self._formulas([body], setter)}"
            parts.append(f"({self._formulas([symbol], setter)}{definition}{meaning and f': {self._prose(meaning)}'}.)")
        return " ".join(parts)

    def _unchecked(self) -> Iterator[str]:
        found = self.found
        if found.paper.caveat:
            yield self.form.text(found.paper.caveat)
        authorship = " An AI model wrote those formulas, the written arguments and the grades." * self.is_bundled
        yield f"No machine checked that the formulas which it was given say what the paper says.{authorship}"
        on_trust = any(any(cause.first["rests_on"].values()) for cause in self.substantive)
        yield found.trust + " Some of the counterexamples rest on these too." * on_trust
        holding = [standing.record for standing in found.standings if not standing.fails]
        for verdict, words in (
            ("cited", "These are quoted, and taken on trust"),
            ("argued", "These have a written argument only"),
        ):
            if group := [record for record in holding if record["verdict"] == verdict]:
                yield f"{words}: {self._named(group)}."
        restricted: dict[str, list[Record]] = {}
        for record in filter(lambda record: record["restriction"], holding):
            restricted.setdefault(record["restriction"], []).append(record)
        yield from (f"{self._named(group)}: {self._prose(text)}" for text, group in restricted.items())
        if found.undecided:
            yield f"I could neither confirm nor refute: {self._named(found.undecided)}."
        notes = self.findings.chosen.notes.values()
        remarks = [note for note in notes if note.kind != "definition" and note.id.startswith(f"{found.paper.name}.")]
        if remarks:
            yield f"I left aside {counted(len(remarks), 'remark')} with no form that could be checked."
        if self.variants:
            yield f"I also tried {counted(self.variants, 'variant')} that failed, and put none down to the paper."

    def _list_of(self, words: str, causes: Sequence[Cause]) -> list[str]:
        return [f"{words}: {self._named([cause.first for cause in causes])}."] if causes else []

    def _named(self, records: Sequence[Record]) -> str:
        places = list(dict.fromkeys(map(self._place, records)))
        return "; ".join(places[:MOST_NAMED]) + (
            f"; and {len(places[MOST_NAMED:])} more" if places[MOST_NAMED:] else ""
        )

    def _place(self, record: Record) -> str:
        return self.form.text(record["place"] or record["id"].partition(".")[2])

    def _title(self, record: Record) -> str:
        return self.form.strong(f"{sentence(self._place(record))}.")

    def _prose(self, text: str) -> str:
        return self.form.text(text, restyle=self.is_bundled)

    def _formulas(self, shown: Iterable[Expr], setter: Typesetter) -> str:
        return ", ".join(self.form.math(setter.latex(formula)) for formula in shown)

    @staticmethod
    def _join(*parts: object) -> str:
        return " ".join(str(part) for part in parts if part)
