"""The search, in a child process under a hard time limit. Callers use `theory.checked`, which checks its answers."""

from theory.children import TIME_LEFT, Children
from theory.proof.problem import Problem
from theory.search.outcome import Outcome

searchers = Children("theory.search.decide")


def solve(problem: Problem, timeout: float, *, refute: bool = True, prove: bool = True) -> Outcome:
    """Look for a proof or a witness. Contradictory assumptions are not noticed: they prove anything."""
    try:
        outcome: Outcome = searchers.call(
            "theory.search.decide:decide", problem, TIME_LEFT, refute, prove, timeout=timeout
        )
    except TimeoutError as error:
        return Outcome("undecided", None, f"{error}; it remains to show {problem.goal}")
    except Exception as error:
        return Outcome("undecided", None, f"the search failed ({error!r:.200}); it remains to show {problem.goal}")
    return outcome
