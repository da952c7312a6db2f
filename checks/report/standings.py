"""Which claims are a paper's main statements, what each is called, and how it stands."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from checks.audit.records import FAILING, Record
from checks.report.prose import sentence
from theory.ledger.claim import Claim

NUMBERED = re.compile(r"(?:thm|theorem|prop|proposition|lem|lemma|cor|corollary)_?(\d[\d_]*)", re.IGNORECASE)
# A paper with no more top-level claims than this has all of them in its table of statements.
FEW = 20
# Each standing, and how it reads after "1" and after a larger count. Those that fail come first.
STANDINGS = {
    "fails": ("fails as printed", "fail as printed"),
    "side condition": ("fails without a side condition", "fail without a side condition"),
    "typo": ("fails through a misprint", "fail through a misprint"),
    "remark": ("fails only to the letter", "fail only to the letter"),
    "unclear text": ("fails as read from unclear text", "fail as read from unclear text"),
    "undecided": ("is undecided", "are undecided"),
    "quoted": ("is quoted and taken on trust", "are quoted and taken on trust"),
    "argued": ("has only a written argument", "have only a written argument"),
    "restricted": ("is established in a restricted form only", "are established in a restricted form only"),
    "derived": ("follows from premises taken on trust", "follow from premises taken on trust"),
    "proved": ("is machine-checked throughout", "are machine-checked throughout"),
}
VERSIONS = {"repaired": "repaired", "sharp": "sharpened", "units": "its units"}


@dataclass(frozen=True)
class Standing:
    """A main statement, our repaired and sharp versions of it, and the faults among its steps."""

    record: Record
    versions: Sequence[Record]
    faults: Sequence[Record]

    @property
    def fails(self) -> bool:
        return self.record["verdict"] in FAILING

    @property
    def kind(self) -> str:
        verdict: str = self.record["verdict"]
        if self.fails:
            grade = self.record["fault"] and self.record["fault"]["grade"]
            return grade if grade in STANDINGS else "fails"
        if self.record["restriction"] and verdict in ("proved", "derived"):
            return "restricted"
        return "quoted" if verdict == "cited" else verdict

    @property
    def words(self) -> str:
        return STANDINGS[self.kind][0].removeprefix("is ").capitalize()


def tally(standings: Sequence[Standing]) -> dict[str, tuple[str, list[Standing]]]:
    """For each standing that occurs, a phrase such as "3 fail as printed", and those statements."""
    groups = {kind: [standing for standing in standings if standing.kind == kind] for kind in STANDINGS}
    return {kind: (f"{len(group)} {STANDINGS[kind][len(group) > 1]}", group) for kind, group in groups.items() if group}


def main_claims(claims: Sequence[Claim], numbered_only: bool, wanting: set[str]) -> list[Claim]:
    """Those with no dot in their names; of many, the numbered ones and those in `wanting`, which do not hold."""
    top = [claim for claim in claims if "." not in claim.name]
    numbers = {claim: found[1] for claim in top if (found := NUMBERED.fullmatch(claim.name))}
    if numbers and (numbered_only or len(top) > FEW):
        others = [] if numbered_only else [claim for claim in top if claim.id in wanting and claim not in numbers]
        return [*sorted(numbers, key=lambda claim: [int(n) for n in re.findall(r"\d+", numbers[claim])]), *others]
    ids = {claim.id for claim in claims}
    return top or [claim for claim in claims if claim.id.rpartition(".")[0] not in ids]


def labels(claims: Iterable[Claim]) -> dict[str, str]:
    """What a reader calls each claim: its place, with a number where several of one paper share it.

    Of those that share a place, a top-level claim or else one with a fault goes unnumbered.
    """
    plain = {claim: _label(claim) for claim in claims}
    seen: Counter[tuple[str, str]] = Counter()
    found = {}
    for claim in sorted(
        plain, key=lambda claim: (not NUMBERED.fullmatch(claim.name), claim.fault is None, _depth(claim))
    ):
        key = claim.paper.name, plain[claim]
        count = seen[key] = seen[key] + 1
        found[claim.id] = plain[claim] + (f", related claim {count - 1}" if count > 1 else "")
    return found


def _depth(claim: Claim) -> int:
    return claim.name.count(".")


def _label(claim: Claim) -> str:
    if not claim.place and claim.paper.name == "textbook":
        return f"Textbook: {claim.name.replace('_', ' ').replace('.', ', ')}"
    if not claim.place:
        return claim.name
    last = takewhile(VERSIONS.__contains__, reversed(claim.name.split(".")[1:]))
    versions = [VERSIONS[part] for part in last][::-1]
    return ", ".join([sentence(claim.place), *versions])
