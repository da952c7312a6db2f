"""What an audit found, arranged for a reader. The report, the letter and the manual's pages are written from this."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from checks.audit import records
from checks.audit.faults import COUNTED, MISPRINT, SUBSTANTIVE, Cause, by_tier, causes
from checks.audit.records import Record
from checks.audit.summaries import Judged, agrees_with_record, elsewhere
from checks.report.prose import counted
from checks.report.standings import Standing, labels, main_claims
from checks.work import uncollected
from theory.ledger.catalogue import REFEREED, Catalogue, bundled, bundled_constants, is_bundled
from theory.ledger.claim import Claim
from theory.ledger.constants import Cell, ConstantRow, Quoted, cells
from theory.ledger.record import Entry, ShallowLedger, with_all_they_use
from theory.ledger.source import Source
from theory.ledger.verdicts import Ledger, Result

Progress = Callable[[Collection[Any], str], Iterable[Any]]
PREMISES = {"argued": "written argument", "cited": "cited result"}
_FEW_RESULTS = 40


@dataclass(frozen=True)
class Constant:
    paper: str
    name: str
    cells: dict[str, Cell]


@dataclass(frozen=True)
class PaperFindings:
    """The chosen claims of one paper. `faults` holds every one that fails, by tier and then by cause."""

    paper: Source
    records: Sequence[Record]
    standings: Sequence[Standing]
    faults: dict[str, list[Cause]]

    @property
    def undecided(self) -> list[Record]:
        return [record for record in self.records if record["verdict"] == "undecided"]

    @property
    def premises(self) -> Counter[str]:
        """How many argued and cited claims it has or rests on."""
        kinds = {key: kind for record in self.records for kind, ids in record["rests_on"].items() for key in ids}
        own = {record["id"]: record["verdict"] for record in self.records if record["verdict"] in ("argued", "cited")}
        return Counter({**kinds, **own}.values())

    @property
    def trust(self) -> str:
        """How much a machine checked, and what it did not."""
        main = sum(standing.record["verdict"] == "proved" for standing in self.standings)
        proved = sum(record["verdict"] == "proved" for record in self.records)
        untested = len({key for record in self.records for key in record["untested"]})
        premises = [counted(count, word) for kind, word in PREMISES.items() if (count := self.premises[kind])]
        return (
            f"Proved by machine alone: {main} of {counted(len(self.standings), 'main statement')}, "
            f"and {proved} of {counted(len(self.records), 'claim')} in all. "
            + (f"Taken on trust: {' and '.join(premises)}." if premises else "No premise is taken on trust.")
            + (f" The model finder could not test {untested} of them." if untested else "")
        )

    @property
    def fault_count(self) -> str:
        words = {SUBSTANTIVE: "substantive fault", MISPRINT: "misprint"}
        return " and ".join(counted(len(self.faults[tier]), words[tier]) for tier in COUNTED if tier in self.faults)


@dataclass(frozen=True)
class Findings:
    """`results` holds the chosen claims and all that they lead to: results used, repairs, sources of constants."""

    chosen: Catalogue
    results: dict[str, Result]
    constants: Sequence[Constant]

    @cached_property
    def records(self) -> dict[str, Record]:
        return {key: records.summary(result) for key, result in self.results.items()}

    @cached_property
    def labels(self) -> dict[str, str]:
        papers = dict.fromkeys(result.claim.paper for result in self.results.values())
        written = [entry for paper in papers for entry in paper.entries if isinstance(entry, Claim)]
        return labels([*written, *(result.claim for result in self.results.values())])

    @property
    def chosen_records(self) -> list[Record]:
        return [self.records[key] for key in self.chosen.claims]

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        return records.verdict_counts(self.chosen_records)

    @property
    def surprises(self) -> list[Record]:
        return [record for record in self.chosen_records if not record["as_recorded"]]

    @property
    def caveats(self) -> list[str]:
        return list(dict.fromkeys(paper.caveat for paper in self.chosen.papers if paper.caveat))

    @cached_property
    def bundled_papers(self) -> list[str]:
        return bundled_papers_of(self.chosen)

    @cached_property
    def papers(self) -> list[PaperFindings]:
        return list(map(self._paper_findings, self.chosen.papers))

    @cached_property
    def main(self) -> list[str]:
        """The ids of the main statements."""
        return [standing.record["id"] for found in self.papers for standing in found.standings]

    def is_background(self, claim: Claim) -> bool:
        return _is_background(claim, self.chosen)

    def used(self, claim: Claim) -> list[Claim]:
        return [] if self.is_background(claim) else claim.used

    def repair(self, record: Record) -> Record | None:
        return self.records.get(record["fault"]["repair"]) if record["fault"] else None

    def source(self, cell: Cell) -> Record:
        """The verdict behind a figure. A threshold has its own, whatever its claim's is at the printed value."""
        record = self.records[cell.claim]
        return record if record["verdict"] == cell.verdict else {**record, "verdict": cell.verdict, "fault": None}

    def _paper_findings(self, paper: Source) -> PaperFindings:
        claims = [claim for claim in self.chosen.claims.values() if claim.paper is paper]
        own = [self.records[claim.id] for claim in claims]
        wanting = {claim.id for claim in claims if not self.results[claim.id].holds}
        main = main_claims(claims, paper.name in self.bundled_papers, wanting)
        faulty, heads = [record for record in own if record["fault"]], {claim.id for claim in main}
        standings = [self._standing(claim, heads, faulty) for claim in main]
        return PaperFindings(paper, own, standings, by_tier(causes(own)))

    def _standing(self, claim: Claim, heads: set[str], faulty: Sequence[Record]) -> Standing:
        record = self.records[claim.id]
        repair = record["fault"]["repair"] if record["fault"] else f"{claim.id}.repaired"
        versions = [self.records[key] for key in dict.fromkeys([repair, f"{claim.id}.sharp"]) if key in self.records]
        # A fault is among its steps if its id says so, or if the derivation uses its repair.
        used, pending = {claim.id}, [claim]
        while pending:
            for inner in pending.pop().used:
                if inner.id not in used and head(inner.id, heads) in (None, claim.id):
                    used.add(inner.id)
                    pending.append(inner)
        steps = [
            step
            for step in faulty
            if step is not record and (head(step["id"], heads) == claim.id or step["fault"]["repair"] in used)
        ]
        return Standing(record, versions, steps)


def head(claim_id: str, heads: Collection[str]) -> str | None:
    """The one of `heads` that the id is, or stands under."""
    while claim_id and claim_id not in heads:
        claim_id = claim_id.rpartition(".")[0]
    return claim_id or None


def examine(chosen: Catalogue, loaded: Catalogue, progress: Progress) -> Findings:
    """Audit the chosen claims. `loaded` is where their repairs are looked up."""
    if not chosen.claims:
        raise ValueError(f"there is nothing to report: {', '.join(chosen.notes)} has no verdict")
    # The textbook's proofs are not shown, so another process replays them while this one relies on their record.
    under = [key for key in with_all_they_use(chosen.claims.values()) or () if key not in chosen.claims]
    if len(under) > _FEW_RESULTS:
        replayed, ledger = elsewhere(under), ShallowLedger()
        with uncollected():
            findings = _examined(chosen, loaded, ledger, progress)
        judged: Judged = {claim.id: ({}, Entry.of(claim, ledger)) for claim in list(ledger.uses)}
        judged |= replayed.result()
        if agrees_with_record(judged) and set(with_all_they_use(ledger.uses) or [""]) <= set(judged):
            return findings
    return _examined(chosen, loaded, Ledger(), progress)


def _examined(chosen: Catalogue, loaded: Catalogue, ledger: Ledger, progress: Progress) -> Findings:
    rows = _constant_rows(chosen)
    results = {claim.id: ledger.result(claim) for claim in progress(chosen.claims.values(), "claim")}
    pending = [*chosen.claims.values(), *(claim for _, row in rows for claim in _sources(row))]
    seen = set(pending)
    for claim in pending:  # grows while it is read
        if _is_background(claim, chosen):
            result = results[claim.id] = replace(ledger.used_result(claim), lines=())
        else:
            result = results[claim.id] = ledger.result(claim)
        fault = records.fault(result)
        repairs = [loaded.claims[fault["repair"]]] if fault and fault["repair"] in loaded.claims else []
        used = [] if _is_background(claim, chosen) else claim.used
        further = [other for other in dict.fromkeys([*used, *result.rests_on, *repairs]) if other not in seen]
        seen.update(further)
        pending += further
    constants = [Constant(paper, row.name, cells(row, ledger)) for paper, row in progress(rows, "constant")]
    return Findings(chosen, results, constants)


def _is_background(claim: Claim, chosen: Catalogue) -> bool:
    """A result of the textbook that was not asked for is stated, but its proof is left out."""
    return claim.paper.name == "textbook" and is_bundled(claim.paper) and claim.id not in chosen.claims


def bundled_papers_of(chosen: Catalogue) -> list[str]:
    """A user's paper may have the same name as one of them."""
    return [paper.name for paper in chosen.papers if paper.name in REFEREED and paper in bundled(paper.name).papers]


def _constant_rows(chosen: Catalogue) -> list[tuple[str, ConstantRow]]:
    names = bundled_papers_of(chosen)
    rows = bundled_constants(*names) if names else []
    return [(paper, row) for paper, row in rows if any(claim.id in chosen.claims for claim in _sources(row))]


def _sources(row: ConstantRow) -> list[Claim]:
    figures = (row.printed, row.chain, row.derived, row.limit)
    return [figure.claim for figure in figures if figure is not None and not isinstance(figure, Quoted)]
