"""The only way from a search to a verdict.

A fresh certificate is checked in a process that runs no search, so no cache, setting or mistake of the search can
reach the check. The verdict is the checker's, and it is about the problem that was asked.
"""

import time

from theory.children import GRACE, Children, require_timeout
from theory.proof.answer import Answer
from theory.proof.certificate import Certificate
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
