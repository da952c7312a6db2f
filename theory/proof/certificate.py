"""Certificates and their JSON form. Nothing here is believed until `checker.check` has accepted it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from theory.formula import parse
from theory.formula.tree import Expr
from theory.proof.problem import CertificateError, Problem

FORMAT = "hullcheck-certificate"
VERSION = 1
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


@dataclass(frozen=True)
class Certificate:
    """A proof (verdict "proved") or a witness (verdict "refuted" or "undefined") for one problem."""

    problem: Problem
    verdict: str
    proof: Step | None = None
    witness: dict[str, Expr] | None = None

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "claim": str(self.problem.goal),
            "assume": [str(formula) for formula in self.problem.assumptions],
            "integers": sorted(self.problem.integers),
            "verdict": self.verdict,
        }
        if self.witness is not None:
            return document | {"witness": {name: str(value) for name, value in sorted(self.witness.items())}}
        return document | {"proof": _write_step(self.proof)}

    @staticmethod
    def from_json(document: Any) -> Certificate:
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise CertificateError(f'this is not a certificate: its "format" should be "{FORMAT}"')
        if _field(document, "version", int) != VERSION:
            raise CertificateError(f"the certificate has version {document['version']}; this release reads {VERSION}")
        body = "witness" if "witness" in document else "proof"
        _only(document, "format", "version", "claim", "assume", "integers", "verdict", body)
        try:
            goal = parse_formula(_field(document, "claim", str))
            assumptions = tuple(map(parse_formula, _texts(document, "assume")))
            problem = Problem(goal, assumptions, frozenset(map(_variable_name, _texts(document, "integers"))))
            verdict = _field(document, "verdict", str)
            if body == "proof":
                return Certificate(problem, verdict, proof=_read_step(_field(document, "proof", dict), 0))
            values = _field(document, "witness", dict)
            return Certificate(
                problem, verdict, witness={name: parse_term(_field(values, name, str)) for name in values}
            )
        except parse.FormulaError as error:
            raise CertificateError(f"the certificate holds an unreadable formula: {error}") from None


def _write_step(step: Step | None) -> dict[str, Any] | None:
    if step is None:
        return None
    fields = {
        "rule": step.rule,
        "terms": [str(term) for term in step.terms],
        "formulas": [str(formula) for formula in step.formulas],
        # Most goals are evident, so only the others are written, under their positions.
        "proofs": {str(index): _write_step(proof) for index, proof in enumerate(step.proofs) if proof is not None},
    }
    return {name: value for name, value in fields.items() if value}


def _read_step(document: Any, depth: int) -> Step:
    if not isinstance(document, dict):
        raise CertificateError("a step of the proof must be a JSON object")
    if depth > MAX_PROOF_DEPTH:
        raise CertificateError(f"the proof is nested more than {MAX_PROOF_DEPTH} steps deep")
    document = {"terms": [], "formulas": [], "proofs": {}} | document
    _only(document, "rule", "terms", "formulas", "proofs")
    proofs = {}
    for key, proof in _field(document, "proofs", dict).items():
        if not (isinstance(key, str) and key.isdecimal() and len(key) <= 4 and key == str(int(key))):
            raise CertificateError(f"{key!r} is not the position of a goal")
        proofs[int(key)] = _read_step(proof, depth + 1)
    return Step(
        _field(document, "rule", str),
        tuple(map(parse_term, _texts(document, "terms"))),
        tuple(map(parse_formula, _texts(document, "formulas"))),
        tuple(proofs.get(index) for index in range(max(proofs, default=-1) + 1)),
    )


def _field(document: dict[str, Any], name: str, kind: type) -> Any:
    if type(document.get(name)) is not kind:
        raise CertificateError(f'the field "{name}" is missing or is not of type {kind.__name__}')
    return document[name]


def _texts(document: dict[str, Any], name: str) -> list[str]:
    entries: list[str] = _field(document, name, list)
    if not all(isinstance(entry, str) for entry in entries):
        raise CertificateError(f'every entry of "{name}" must be text')
    return entries


def _variable_name(text: str) -> str:
    """An entry such as "n, m" would be shown to the reader as two integers, and leave both real."""
    if not parse.is_variable_name(text):
        raise CertificateError(f'{text!r} in "integers" is not the name of a variable')
    return text


def _only(document: dict[str, Any], *names: str) -> None:
    if unknown := [name for name in document if name not in names]:
        raise CertificateError(f'the field "{unknown[0]}" does not belong here')
