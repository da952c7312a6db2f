"""The standard results that the search may apply unasked."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from theory.ledger.claim import Claim
from theory.proof.problem import Problem


@cache
def results() -> Mapping[str, Claim]:
    """By id, in the order in which they are proved. The textbook is itself a paper, so it is loaded by name."""
    entries = import_module("theory.papers.textbook").paper.entries
    return {entry.id: entry for entry in entries if isinstance(entry, Claim) and entry.expect == "holds"}


def before(claim: Claim | None) -> Mapping[str, Claim]:
    """Those that a claim may use. One of the textbook's own may use only earlier ones."""
    known = results()
    if claim is None or claim.paper is not next(iter(known.values())).paper:
        return known
    earlier = claim.paper.entries[: [entry.id for entry in claim.paper.entries].index(claim.id)]
    return {entry.id: known[entry.id] for entry in earlier if entry.id in known}


def problems(claim: Claim | None = None) -> dict[str, Problem]:
    return {name: result.problem for name, result in before(claim).items()}
