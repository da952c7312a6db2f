"""The verdicts that a bundled paper got when its certificates were stored.

They let one claim be replayed without all that lies under it: by `show`, which says so, and by an audit, which
shares the claims among processes and then compares every verdict with this record. Any edit to the paper voids it.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from theory.files import versioned, write_atomically
from theory.ledger.catalogue import BUNDLED, bundled, is_bundled
from theory.ledger.claim import Claim
from theory.ledger.verdicts import Ledger, Result

FORMAT, VERSION = "hullcheck-verdicts", 1
PAPERS = Path(__file__).parents[1] / "papers"


class Entry(NamedTuple):
    verdict: str
    rests_on: list[str]
    uses: list[str]

    @staticmethod
    def of(claim: Claim, ledger: Ledger) -> "Entry":
        result = ledger.result(claim)
        return Entry(result.verdict, [c.id for c in result.rests_on], sorted(c.id for c in ledger.uses[claim]))


def _digest(paper: str) -> str:
    """Of the paper and the textbook, with their certificates."""
    files = [path for name in (paper, "textbook") for path in sorted((PAPERS / name).rglob("*.py"))]
    files += [PAPERS / name / "certificates.json" for name in (paper, "textbook")]
    return hashlib.sha256("".join(path.read_text("utf-8") for path in files).encode()).hexdigest()


@cache
def record_of(paper: str) -> Mapping[str, Entry]:
    """By id. It is empty if it is missing, damaged or out of date."""
    with suppress(OSError, ValueError), versioned(PAPERS / paper / "verdicts.json", FORMAT, VERSION) as document:
        if document["digest"] == _digest(paper):
            return {key: Entry(*entry) for key, entry in document["claims"].items()}
    return {}


def entry_of(claim_id: str) -> Entry | None:
    paper = claim_id.partition(".")[0]
    return record_of(paper).get(claim_id) if paper in BUNDLED else None


@cache
def _claims(paper: str) -> Mapping[str, Claim]:
    return bundled(paper).claims


def bundled_claim(claim_id: str) -> Claim:
    return _claims(claim_id.partition(".")[0])[claim_id]


def write_records(ledger: Ledger) -> None:
    """For each bundled paper that has been judged whole."""
    for name in {claim.paper.name for claim in ledger.uses if is_bundled(claim.paper)}:
        if (claims := _claims(name)).keys() <= {claim.id for claim in ledger.uses}:
            rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(Entry.of(c, ledger))}" for key, c in claims.items())
            head = f'"format": "{FORMAT}", "version": {VERSION}, "digest": "{_digest(name)}"'
            write_atomically(PAPERS / name / "verdicts.json", f'{{{head}, "claims": {{\n{rows}\n}}}}\n')


def with_all_they_use(claims: Iterable[Claim]) -> list[str] | None:
    """Their ids and those of every result under them, if all are on record and none is under itself."""
    pending, uses = [claim.id if is_bundled(claim.paper) else "" for claim in claims], dict[str, list[str]]()
    for key in pending:  # grows while it is read
        if key not in uses:
            if (entry := entry_of(key)) is None:
                return None
            uses[key] = entry.uses
            pending += entry.uses
    try:
        TopologicalSorter(uses).prepare()
    except CycleError:
        return None
    return list(uses)


class ShallowLedger(Ledger):
    """It replays the claims that it is asked for, and takes the bundled results that they use from the record."""

    has_used_record = False

    def granted(self, claim: Claim) -> Result | None:
        if not is_bundled(claim.paper) or (entry := entry_of(claim.id)) is None:
            return None
        self.has_used_record = True
        return Result(claim, entry.verdict, rests_on=tuple(map(bundled_claim, entry.rests_on)))
