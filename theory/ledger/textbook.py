"""The standard results that the search may apply unasked."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from theory.formula.sorts import is_first_order
from theory.ledger.claim import Claim
from theory.proof.problem import Problem


@cache
def results() -> Mapping[str, Claim]:
    """By id, in the order in which they are proved. The textbook is itself a paper, so it is loaded by name."""
    entries = import_module("theory.papers.textbook").paper.entries
    return {e.id: e for e in entries if isinstance(e, Claim) and e.expect == "holds" and not e.constructs}


def before(claim: Claim | None) -> Mapping[str, Claim]:
    """Those that a claim may use. One of the textbook's own may use only earlier ones."""
    known = results()
    if claim is None or claim.paper is not next(iter(known.values())).paper:
        return known
    earlier = claim.paper.entries[: [entry.id for entry in claim.paper.entries].index(claim.id)]
    return {entry.id: known[entry.id] for entry in earlier if entry.id in known}


def problems(claim: Claim | None = None) -> dict[str, Problem]:
    """A result about defined terms, or about all sets or functions, is applied only by name."""
    return {name: result.problem for name, result in before(claim).items() if _is_bare(result)}


@cache
def _is_bare(result: Claim) -> bool:
    formulas = result.general.formulas
    return all(is_first_order(formula) and all(part.op != "named" for part in formula.walk()) for formula in formulas)
