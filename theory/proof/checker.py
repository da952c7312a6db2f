"""The checker: the only code that can give a verdict. It involves no search and no clock."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from theory.formula.domain import is_integer
from theory.formula.sorts import free_variables
from theory.formula.tree import Expr, conjunction, make, negate
from theory.proof.answer import Answer
from theory.proof.certificate import Certificate
from theory.proof.logic.ground import require_consequence
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import statement
from theory.proof.logic.theorem import Theorem
from theory.proof.models.judge import judge
from theory.proof.models.model import Model
from theory.proof.problem import CertificateError, Problem, require_term
from theory.proof.replay import arithmetic, check_steps, plain_verdict

__all__ = ["CertificateError", "arithmetic", "broken_at", "check", "confirm", "require_numbers"]


def check(certificate: Certificate | Answer) -> str:
    """The verdict that the certificate establishes: "proved", "derived", "refuted" or "undefined".

    CertificateError if it does not establish what it says.
    """
    problem = certificate.problem
    if isinstance(certificate, Answer):
        # That constants work is shown by the claim at those numbers, whatever the sorts of its other variables.
        if (certificate.question, certificate.verdict) != ("exists", "proved"):
            require_numbers(problem)
        for part in certificate.required_proofs():
            if part.model is not None or (part.lines is not None and part.verdict != "proved"):
                raise CertificateError("an answer holds neither a model nor anything that is taken on trust")
            check(part)
        return certificate.verdict
    with _within_limits():
        if certificate.lines is not None and certificate.witness is not None:
            if _verdict_of_lines(broken_at(problem, certificate.witness), certificate.lines) != "proved":
                raise CertificateError("a refutation may take nothing on trust")
            verdict = "refuted"
        elif certificate.lines is not None:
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


def broken_at(problem: Problem, witness: Mapping[str, Expr]) -> Problem:
    """That at the witness the assumptions are defined and true, and the claim is defined and false."""
    require_numbers(problem)
    if set(witness) != problem.variables() or any(value.variables() for value in witness.values()):
        raise CertificateError("the witness must give a number for each variable")
    values = []
    for name, value in sorted(witness.items()):
        require_term(value)
        values.append(is_integer(value) if name in problem.integers else make("==", value, value))
    return Problem(conjunction(*values, *problem.assumptions, negate(problem.goal)).substitute(witness))


def require_numbers(problem: Problem) -> None:
    if not all(each.plain for each in free_variables(problem.goal, *problem.assumptions).values()):
        raise CertificateError("this kind of certificate is only for a problem whose variables are numbers")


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
