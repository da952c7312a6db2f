"""`prove` for sums, vectors, suprema and probability."""

import time
from collections.abc import Mapping
from functools import cache

from theory import checked, derived
from theory.children import GRACE
from theory.formula.tree import Expr
from theory.ledger import textbook
from theory.ledger.verdicts import Ledger
from theory.proof.certificate import Certificate
from theory.proof.logic.lines import Lines
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem
from theory.prover import Result

# Checking the textbook's proofs that a result uses may take this long after a search that ends at the last moment.
CHECKING_SECONDS = 3


def reason(problem: Problem, timeout: float) -> Result:
    """The certificate holds the proofs of the textbook's results that it uses, so only cited ones stay premises."""
    deadline = time.monotonic() + timeout
    certificate, why_not = checked.propose(problem, textbook.problems(), timeout)
    if certificate is None:
        return Result(problem, "undecided", reason=why_not)
    try:
        if certificate.lines is not None:
            lines = Lines.of(_linked(certificate.lines))
            require_cited(lines.premises)
            verdict = "refuted" if certificate.witness is not None else "derived" if lines.premises else "proved"
            certificate = Certificate(problem, verdict, witness=certificate.witness, lines=lines)
        if certificate.problem != problem:
            raise CertificateError("it is about another problem")
        spare = GRACE if certificate.lines is None else CHECKING_SECONDS
        return Result(problem, checked.replay(certificate, max(deadline - time.monotonic(), spare)), certificate)
    except CertificateError as error:
        return Result(problem, "undecided", reason=f"the checker rejected the search's certificate: {error}")
    except (TimeoutError, ChildProcessError) as error:
        return Result(problem, "undecided", reason=f"a certificate was found but not checked: {error}")


def require_cited(premises: Mapping[Expr, str]) -> None:
    """A certificate may take on trust only what the textbook cites, word for word."""
    for formula, name in premises.items():
        result = textbook.results().get(name)
        if result is None or result.kind != "cited" or result.formula != formula:
            raise CertificateError(f"it takes {formula} on trust as {name!r}, which the textbook does not cite")


def _linked(lines: Lines) -> Theorem:
    return lines.theorems(lambda line: _proof(line.name) or line if line.rule == "premise" else line)[-1]


@cache
def _proof(name: str) -> Theorem | None:
    result = textbook.results().get(name)
    theorem = _ledger().result(result).theorem if result and result.kind == "checked" else None
    return theorem and derived.gather(theorem.formula, _linked(Lines.of(theorem)), label=name)


@cache
def _ledger() -> Ledger:
    return Ledger(guarded=False)
