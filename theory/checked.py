"""The only way from a search to a verdict.

A fresh certificate is checked in a process that runs no search, so no cache, setting or mistake of the search can
reach the check. The verdict is the checker's, and it is about the problem that was asked.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from theory.children import GRACE, TIME_LEFT, Children, require_timeout
from theory.formula.tree import Expr, conjuncts
from theory.proof.answer import Answer
from theory.proof.certificate import Certificate
from theory.proof.checker import check, confirm
from theory.proof.logic.lines import Lines
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem
from theory.search import solve as search
from theory.search.outcome import Outcome

checkers = Children("theory.recheck")


def solve(problem: Problem, timeout: float, *, refute: bool = True, prove: bool = True) -> Outcome:
    """Search and check, both within `timeout`. Contradictory assumptions are not noticed: they prove anything."""
    require_timeout(timeout)
    deadline = time.monotonic() + timeout
    checkers.warm()
    found = search.solve(problem, timeout, refute=refute, prove=prove)
    if found.certificate is None:
        return Outcome("undecided", None, found.reason)
    try:
        if found.certificate.problem != problem:
            raise CertificateError("it is about another problem")
        # A proof that is found at the last moment still gets a moment to be checked.
        return Outcome(replay(found.certificate, max(deadline - time.monotonic(), GRACE)), found.certificate, "")
    except CertificateError as error:
        return Outcome("undecided", None, f"the checker rejected the search's certificate: {error}")
    except (TimeoutError, ChildProcessError) as error:
        return Outcome("undecided", None, f"a certificate was found but not checked: {error}")


def replay(certificate: Certificate | Answer, timeout: float) -> str:
    """`check`, for a certificate that may take any time: TimeoutError at the limit."""
    return str(checkers.call("theory.recheck:check_as_stored", certificate, timeout=timeout))


def propose(problem: Problem, textbook: Mapping[str, Problem], timeout: float) -> tuple[Certificate | None, str]:
    """For a problem beyond numbers: a certificate that is still to be checked, or why there is none."""
    checkers.warm()
    decision = _ask("decide", problem, textbook, timeout=timeout)
    return (None, decision) if isinstance(decision, str) else (decision.certificate, decision.reason)


def derive(facts: Sequence[Expr], goal: Expr, textbook: Mapping[str, Problem], timeout: float) -> Theorem | str:
    """A checked theorem of the goal from some of the facts and the textbook, or else what was left to show."""
    lines = _ask("derive", facts, goal, textbook, timeout=timeout)
    if isinstance(lines, str):
        return lines
    try:
        theorems = Lines.theorems(lines)
        if theorems[-1].formula != goal or not theorems[-1].hypotheses <= {c for f in facts for c in conjuncts(f)}:
            raise CertificateError("it is about another problem")
        confirm(theorems)
    except CertificateError as error:
        return f"the checker rejected the search's certificate: {error}"
    return theorems[-1]


def refute(problem: Problem, timeout: float, *, thorough: bool) -> Certificate | None:
    """A checked model of the assumptions in which the goal is false or undefined."""
    found = _ask("refute", problem, thorough, timeout=timeout)
    with suppress(CertificateError):
        if isinstance(found, Certificate) and found.problem == problem and found.model is not None and check(found):
            return found
    return None


def stand_ins(problem: Problem, textbook: Mapping[str, Problem], weaker: bool, timeout: float) -> list[Problem]:
    """Claims about numbers that resemble one about sums. They are only guesses, from which answers are proposed."""
    found = _ask("stand_ins", problem, textbook, weaker, timeout=timeout)
    return [] if isinstance(found, str) else list(found)


def _ask(task: str, *arguments: object, timeout: float) -> Any:
    try:
        return search.searchers.call(f"theory.tactics.decide:{task}", *arguments, TIME_LEFT, timeout=timeout)
    except TimeoutError as error:
        return str(error)
    except Exception as error:
        return f"the search failed ({error!r:.200})"
