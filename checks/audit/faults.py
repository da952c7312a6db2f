"""Failing claims, grouped by cause and put in the order in which an author would want them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from checks.audit.records import FAILING, Record
from theory.ledger.fault import GRADES

SUBSTANTIVE, MISPRINT, REMARK, DOUBT, UNGRADED = "substantive", "misprint", "remark", "doubt", "ungraded"
# Each tier's heading. Only the first two are counted as faults of a paper.
TIERS = {
    SUBSTANTIVE: "Substantive faults",
    MISPRINT: "Misprints",
    REMARK: "Remarks, not counted as faults",
    DOUBT: "Doubts about the text audited, not counted as faults",
    UNGRADED: "False, with no fault recorded",
}
COUNTED = (SUBSTANTIVE, MISPRINT)
_LESSER = {"typo": MISPRINT, "remark": REMARK, "unclear text": DOUBT}


@dataclass(frozen=True)
class Cause:
    """One mistake: the claim that it is recorded at, and the others that fail because of it."""

    first: Record
    others: Sequence[Record]

    @property
    def records(self) -> list[Record]:
        return [self.first, *self.others]

    @property
    def grade(self) -> str:
        """The most serious among its claims, so that grouping cannot play a fault down."""
        grades = [record["fault"]["grade"] for record in self.records if record["fault"]]
        return str(min(grades, key=list(GRADES).index, default=""))

    @property
    def tier(self) -> str:
        return _LESSER.get(self.grade, SUBSTANTIVE) if self.grade else UNGRADED

    @property
    def headline(self) -> str:
        """The first sentence of its explanation."""
        return re.split(r"(?<=\.)\s", self.first["fault"]["explanation"])[0] if self.first["fault"] else ""

    @property
    def rank(self) -> tuple[int, int]:
        return list(TIERS).index(self.tier), ["", *GRADES].index(self.grade)


def causes(records: Iterable[Record]) -> list[Cause]:
    """Every refuted or undefined claim is in exactly one. The most serious come first."""
    failing = {record["id"]: record for record in records if record["verdict"] in FAILING}
    origins: dict[str, str] = {}
    for key in failing:
        chain: dict[str, None] = {}
        while key not in origins and key not in chain:
            chain[key] = None
            earlier = (failing[key]["fault"] or {}).get("follows")
            key = earlier if earlier in failing else key
        origins.update(dict.fromkeys(chain, origins.get(key, key)))
    others: dict[str, list[Record]] = {key: [] for key in failing if origins[key] == key}
    for key, record in failing.items():
        if key not in others:
            others[origins[key]].append(record)
    return sorted((Cause(failing[key], rest) for key, rest in others.items()), key=lambda cause: cause.rank)


def by_tier(found: Sequence[Cause]) -> dict[str, list[Cause]]:
    tiers = {tier: [cause for cause in found if cause.tier == tier] for tier in TIERS}
    return {tier: group for tier, group in tiers.items() if group}


def as_json(cause: Cause) -> Record:
    ids = [record["id"] for record in cause.records]
    return {"tier": cause.tier, "counted": cause.tier in COUNTED, "grade": cause.grade or None, "claims": ids}
