"""The checker: the only code that can give a verdict. It involves no search and no clock."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from theory.proof.answer import Answer
from theory.proof.certificate import Certificate
from theory.proof.logic.ground import require_consequence
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import statement
from theory.proof.logic.theorem import Theorem
from theory.proof.models.judge import judge
from theory.proof.models.model import Model
from theory.proof.problem import CertificateError, Problem
from theory.proof.replay import arithmetic, check_steps, plain_verdict, require_plain

__all__ = ["CertificateError", "arithmetic", "check", "confirm"]


def check(certificate: Certificate | Answer) -> str:
    """The verdict that the certificate establishes: "proved", "derived", "refuted" or "undefined".

    CertificateError if it does not establish what it says.
    """
    problem = certificate.problem
    if isinstance(certificate, Answer):
        require_plain(problem)
        for part in certificate.required_proofs():
            if part.lines is not None or part.model is not None:
                raise CertificateError("an answer holds only certificates about numbers")
            check(part)
        return certificate.verdict
    with _within_limits():
        if certificate.lines is not None:
            verdict = _verdict_of_lines(problem, certificate.lines)
        elif certificate.model is not None:
            verdict = judge(problem.goal, problem.assumptions, problem.integers, Model.from_json(certificate.model))
        else:
            verdict = plain_verdict(certificate)
    if verdict != certificate.verdict:
        raise CertificateError(f"the certificate says {certificate.verdict!r} but shows {verdict!r}")
    return verdict


def confirm(theorems: Iterable[Theorem]) -> None:
    """Check what the rules "arithmetic" and "logic" leave open."""
    with _within_limits(), arithmetic():
        for theorem in theorems:
            if theorem.rule == "arithmetic" and theorem.scalar is not None:
                check_steps(*theorem.scalar)
            elif theorem.rule == "logic":
                require_consequence(tuple(premise.formula for premise in theorem.premises), theorem.formula)


def _verdict_of_lines(problem: Problem, lines: Lines) -> str:
    theorems = lines.theorems()
    if not theorems or theorems[-1].hypotheses or theorems[-1].formula != statement(problem):
        raise CertificateError("the last line is not the statement of the problem")
    confirm(theorems)
    return "derived" if lines.premises else "proved"


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise CertificateError("the certificate is nested too deeply") from None
    except CertificateError:
        raise
    except (ValueError, OverflowError) as error:
        raise CertificateError(f"a number is too large for the checker ({error})") from error
