"""A proof about numbers, which is a tree of steps, and its JSON form."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from theory.formula import parse
from theory.formula.tree import Expr
from theory.proof.problem import CertificateError

MAX_PROOF_DEPTH = 150
# Certificates of one paper repeat their assumptions.
parse_formula, parse_term = map(lru_cache(maxsize=10_000), (parse.parse_formula, parse.parse_term))


@dataclass(frozen=True)
class Step:
    """One use of a rule. `proofs` has an entry for each goal that the rule leaves; None says that it is evident."""

    rule: str
    terms: tuple[Expr, ...] = ()
    formulas: tuple[Expr, ...] = ()
    proofs: tuple[Step | None, ...] = ()


def write_step(step: Step | None) -> dict[str, Any] | None:
    if step is None:
        return None
    fields = {
        "rule": step.rule,
        "terms": [str(term) for term in step.terms],
        "formulas": [str(formula) for formula in step.formulas],
        # Most goals are evident, so only the others are written, under their positions.
        "proofs": {str(index): write_step(proof) for index, proof in enumerate(step.proofs) if proof is not None},
    }
    return {name: value for name, value in fields.items() if value}


def read_step(document: Any, depth: int = 0) -> Step:
    if not isinstance(document, dict):
        raise CertificateError("a step of the proof must be a JSON object")
    if depth > MAX_PROOF_DEPTH:
        raise CertificateError(f"the proof is nested more than {MAX_PROOF_DEPTH} steps deep")
    document = {"terms": [], "formulas": [], "proofs": {}} | document
    only(document, "rule", "terms", "formulas", "proofs")
    proofs = {}
    for key, proof in field(document, "proofs", dict).items():
        if not (isinstance(key, str) and key.isdecimal() and len(key) <= 4 and key == str(int(key))):
            raise CertificateError(f"{key!r} is not the position of a goal")
        proofs[int(key)] = read_step(proof, depth + 1)
    return Step(
        field(document, "rule", str),
        tuple(map(parse_term, texts(document, "terms"))),
        tuple(map(parse_formula, texts(document, "formulas"))),
        tuple(proofs.get(index) for index in range(max(proofs, default=-1) + 1)),
    )


def field(document: dict[str, Any], name: str, kind: type) -> Any:
    if type(document.get(name)) is not kind:
        raise CertificateError(f'the field "{name}" is missing or is not of type {kind.__name__}')
    return document[name]


def texts(document: dict[str, Any], name: str) -> list[str]:
    entries: list[str] = field(document, name, list)
    if not all(isinstance(entry, str) for entry in entries):
        raise CertificateError(f'every entry of "{name}" must be text')
    return entries


def only(document: dict[str, Any], *names: str) -> None:
    if unknown := [name for name in document if name not in names]:
        raise CertificateError(f'the field "{unknown[0]}" does not belong here')
