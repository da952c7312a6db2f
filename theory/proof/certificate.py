"""Certificates and their JSON form. Nothing here is believed until `checker.check` has accepted it.

Beside "format" and "version", a file has "claim", "assume", "integers" and "verdict". Version 1 then has a "proof", or
a "witness" with a value such as "log(2)" for every variable and nothing else. A proof is a step: a "rule" of `rules.py`
with its "terms" and "formulas", and under "proofs" the steps for the goals that it leaves, by position. A goal without
an entry must be evident from signs, intervals or one fact. Version 2 adds the sorts as "given", and has a "model" or a
"derivation" in the rules of `logic/theorem.py`. Unknown fields, rules and versions are refused.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from theory.formula import parse
from theory.formula.sorts import SortError, free_variables, sort_text
from theory.formula.tree import Expr
from theory.proof.logic.lines import Lines
from theory.proof.problem import CertificateError, Problem
from theory.proof.step import Step as Step
from theory.proof.step import field, only, parse_formula, parse_term, read_step, texts, write_step

FORMAT = "hullcheck-certificate"
# A problem about numbers alone is written in version 1. Version 2 adds sorts, lines and models.
VERSIONS = (1, 2)


@dataclass(frozen=True)
class Certificate:
    """The evidence for a verdict on one problem.

    About numbers alone it is a `proof` or a `witness`. Otherwise it is `lines`, which end in the problem's
    statement, or a `model` in its JSON form. The verdict of lines is "derived" if they take a premise on trust.
    With a `witness` beside them, the lines show instead that the problem fails there.
    """

    problem: Problem
    verdict: str
    proof: Step | None = None
    witness: dict[str, Expr] | None = None
    lines: Lines | None = None
    model: dict[str, Any] | None = None

    def to_json(self) -> dict[str, Any]:
        problem = self.problem
        document: dict[str, Any] = {
            "format": FORMAT,
            "version": 1,
            "claim": str(problem.goal),
            "assume": [str(formula) for formula in problem.assumptions],
            "integers": sorted(problem.integers),
            "verdict": self.verdict,
        }
        if self.witness is not None:
            document["witness"] = {name: str(value) for name, value in sorted(self.witness.items())}
            if self.lines is None:
                return document
        if self.lines is None and self.model is None:
            return document | {"proof": write_step(self.proof)}
        body = {"model": self.model} if self.lines is None else {"derivation": self.lines.to_json()}
        return document | {"version": 2, "given": declared(problem), **body}

    @staticmethod
    def from_json(document: Any) -> Certificate:
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise CertificateError(f'this is not a certificate: its "format" should be "{FORMAT}"')
        if (version := field(document, "version", int)) not in VERSIONS:
            raise CertificateError(f"the certificate has version {version}; this release reads up to {VERSIONS[-1]}")
        bodies = ("witness", "proof") if version == 1 else ("model", "derivation")
        body = bodies[0] if bodies[0] in document else bodies[1]
        more = ["given"] * (version > 1) + ["witness"] * (body == "derivation" and "witness" in document)
        only(document, "format", "version", "claim", "assume", "integers", "verdict", body, *more)
        try:
            problem, verdict = _read_problem(document), field(document, "verdict", str)
            content = field(document, body, dict)
            if body == "proof":
                return Certificate(problem, verdict, proof=read_step(content))
            if body == "model":
                return Certificate(problem, verdict, model=content)
            lines = Lines.from_json(content) if body == "derivation" else None
            point = field(document, "witness", dict) if "witness" in document else None
            witness = None if point is None else {name: parse_term(field(point, name, str)) for name in point}
            return Certificate(problem, verdict, witness=witness, lines=lines)
        except (parse.FormulaError, SortError) as error:
            raise CertificateError(f"the certificate holds an unreadable formula: {error}") from None


def declared(problem: Problem) -> dict[str, str]:
    """The sort of each variable that is not a number, as `given=` takes it."""
    variables = free_variables(problem.goal, *problem.assumptions)
    return {
        name: sort_text(variable.tag, name in problem.integers)
        for name, variable in sorted(variables.items())
        if not variable.plain and parse.is_variable_name(name)
    }


# The steps of one claim repeat its hypotheses.
_scalar_formula = lru_cache(maxsize=10_000)(parse_formula)


def _read_problem(document: dict[str, Any]) -> Problem:
    integers = frozenset(map(_variable_name, texts(document, "integers")))
    listed = [field(document, "claim", str), *texts(document, "assume")]
    if document["version"] == 1:
        goal, *assumptions = map(_scalar_formula, listed)
        return Problem(goal, tuple(assumptions), integers)
    try:
        names, integers = parse.declare(field(document, "given", dict), integers)
    except ValueError as error:
        raise CertificateError(str(error)) from None
    goal, *assumptions = (parse.parse_formula(text, names=names) for text in listed)
    return Problem(goal, tuple(assumptions), integers)


def _variable_name(text: str) -> str:
    """An entry such as "n, m" would be shown to the reader as two integers, and leave both real."""
    if not parse.is_variable_name(text):
        raise CertificateError(f'{text!r} in "integers" is not the name of a variable')
    return text
