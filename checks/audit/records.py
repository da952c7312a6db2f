"""Results as plain data. The JSON output is these records, and the terminal text is written from them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from checks.audit.suggestions import suggestion
from theory.explain import explain
from theory.formula.domain import rational_value
from theory.formula.tree import RELATIONS, Expr
from theory.ledger.claim import VERDICTS, Claim
from theory.ledger.derive import KNOWN, Line
from theory.ledger.scope import shorten
from theory.ledger.verdicts import Refutation, Result
from theory.proof.certificate import declared

Record = dict[str, Any]
FAILING = ("refuted", "undefined")


def summary(result: Result) -> Record:
    claim = result.claim
    return {
        "id": claim.id,
        "verdict": result.verdict,
        "restriction": claim.restriction,
        "expected": claim.expect,
        "as_recorded": result.as_recorded,
        "place": claim.place,
        "says": claim.says,
        "rests_on": {
            kind: [premise.id for premise in result.rests_on if premise.kind == kind] for kind in ("argued", "cited")
        },
        "untested": [premise.id for premise in result.untested],
        "witness": None if result.witness is None else _texts(result.witness.values),
        "counterexample": [] if result.as_recorded or result.witness is None else _check(result.witness),
        "fault": fault(result),
        "reason": result.reason,
        "found_constants": _texts(result.constants),
        "suggestion": suggestion(result),
        "open_obligations": [line_record(line) for line in result.open_obligations],
    }


def details(result: Result) -> Record:
    claim = result.claim
    return {
        **summary(result),
        "statement": statement(claim),
        "reading": claim.reading,
        "proof": claim.proof,
        "reference": claim.reference,
        "steps": [line_record(line, with_proof=True) for line in result.lines],
        "refutations": [_refutation(found) for found in result.refutations],
        "example": _texts(result.example),
    }


def fault(result: Result) -> Record | None:
    """A fault is reported only while the computed verdict bears it out."""
    recorded = result.claim.fault
    if recorded is None or result.verdict not in FAILING:
        return None
    repair, follows = (name and result.claim.sibling(name) for name in (recorded.repair, recorded.follows))
    repairs = (entry for entry in result.claim.paper.entries if isinstance(entry, Claim) and entry.id == repair)
    return {
        "grade": recorded.grade,
        "explanation": recorded.explanation,
        "wording": recorded.wording,
        "repair": repair,
        "repair_restriction": next((claim.restriction for claim in repairs), ""),
        "follows": follows,
    }


def statement(claim: Claim) -> Record:
    """The statement as it was written, with its abbreviations."""
    general = claim.general
    names: dict[Expr, str] = {}
    definitions = {}
    for name, value in general.names.items():
        definitions[name] = str(shorten(value, names))
        if value.args and name not in claim.constants:
            names[value] = name
    words = claim.paper.terms
    mentioned = dict.fromkeys(
        node.name for part in general.formulas for node in part.walk() if node.op in ("call", "named")
    )
    return {
        "exists": {name: {"depends": list(c.depends), "value": c.value} for name, c in claim.exists.items()},
        "integers": sorted(claim.whole & claim.variables - set(claim.declared)),
        "given": declared(claim.problem),
        "constants": dict(claim.constants),
        "let": {name: text for name, text in definitions.items() if name not in claim.constants},
        "assume": [str(shorten(hypothesis, names)) for hypothesis in general.hypotheses],
        "claim": str(shorten(general.conclusion, names)),
        "failure": None if general.failure is None else str(shorten(general.failure, names)),
        "for_every_outcome": general.failure is None and any(map(words.is_random, general.formulas)),
        "terms": {words[name].signature: words[name].meaning for name in mentioned if name in words},
    }


def verdict_counts(records: Iterable[Record]) -> dict[str, dict[str, int]]:
    """For each paper, how many claims have each verdict."""
    counts: dict[str, Counter[str]] = {}
    for record in records:
        counts.setdefault(record["id"].partition(".")[0], Counter())[record["verdict"]] += 1
    return {paper: {verdict: found[verdict] for verdict in VERDICTS} for paper, found in counts.items()}


def _texts(values: Mapping[str, Expr]) -> Record:
    return {name: str(value) for name, value in values.items()}


def line_record(line: Line, with_proof: bool = False) -> Record:
    record = {
        "depth": line.depth,
        "role": line.role,
        "text": line.text,
        "formula": "" if line.formula is None else str(line.formula),
        "holds": line.holds,
        "detail": line.detail,
        "claim": line.claim,
        "needed_by": line.needed_by,
        "routine": is_routine(line),
    }
    if with_proof:
        record["proof"] = explain(line.certificate) if line.certificate is not None and line.holds else []
    return record


def is_routine(line: Line) -> bool:
    is_identity = line.formula is not None and line.formula.op == "==" and len(set(line.formula.args)) == 1
    is_plain = (line.role == "obligation" and _is_evident(line)) or (bool(line.depth) and is_identity)
    return line.holds and (line.role == "defined" or is_plain)


def _is_evident(line: Line) -> bool:
    """A known fact, or a comparison of two literal numbers."""
    sides = line.formula.args if line.formula is not None and line.formula.op in RELATIONS else ()
    return line.detail == KNOWN or (bool(sides) and all(rational_value(side) is not None for side in sides))


def _refutation(found: Refutation) -> Record:
    return {
        "verdict": found.verdict,
        "values": _texts(found.values),
        "model": found.model,
        "steps": [line_record(line, with_proof=True) for line in found.lines],
        "check": _check(found),
    }


def _check(found: Refutation) -> list[str]:
    return [] if found.certificate is None else explain(found.certificate)
