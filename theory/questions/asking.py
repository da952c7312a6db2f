"""`prove`: a claim, as text or from SymPy, to a checked verdict."""

from collections.abc import Iterable, Mapping
from typing import Any

from theory.bridges.inputs import as_list, as_name
from theory.children import require_timeout
from theory.proof.problem import Problem
from theory.prover import Result, read_problem, settle
from theory.questions.exists import find_constants, require_variable

SECONDS, QUESTION_SECONDS = 5, 30


def prove(
    claim: Any,
    assume: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    timeout: float | None = None,
    *,
    given: Mapping[Any, str] | None = None,
    exists: Iterable[Any] = (),
    eventually: Any = None,
) -> Result:
    """Decide whether the claim is defined and true wherever the assumptions hold, within `timeout` seconds.

    Formulas are text or SymPy relations. Variables are real, except those named in `integers` or declared in `given`.
    What cannot be read raises ValueError.

    With `exists`, the question is whether it holds for some positive values of those constants; with `eventually`,
    whether it holds once that variable is large enough. `.constants` then gives the values that were proved.
    The default `timeout` is 5 seconds, and 30 for these two questions.
    """
    problem = read_problem(claim, assume, integers, given)
    names = [as_name(name) for name in as_list(exists)]
    is_question = bool(names) or eventually is not None
    timeout = (QUESTION_SECONDS if is_question else SECONDS) if timeout is None else timeout
    require_timeout(timeout)
    if not is_question:
        return decide(problem, timeout)
    if eventually is not None:
        require_variable(problem, eventually := as_name(eventually))
    return find_constants(problem, names, eventually or "", timeout, decide)


def decide(problem: Problem, timeout: float) -> Result:
    if problem.plain:
        return settle(problem, timeout)
    from theory.reasoning import reason  # it loads the textbook

    return reason(problem, timeout)
