"""A claim about explicit sums or integrals, seen through the claims about numbers that bounds on them give.

Those show where it may fail, and there its opposite is proved. That reaches what no model does: a constant that is
wrong in its fifth digit, or a sum that has to be very long.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

from theory import derived
from theory.formula.sorts import free_variables
from theory.formula.tree import Expr, conjunction, conjuncts
from theory.proof.certificate import Certificate
from theory.proof.checker import arithmetic, broken_at
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import hypotheses, meant, statement
from theory.proof.problem import CertificateError, Problem
from theory.search.decide import decide
from theory.tactics.algebra import atoms_of, is_comparison
from theory.tactics.analysis.goals import explicit_totals, with_bounds
from theory.tactics.analysis.showing import seems_false
from theory.tactics.context import Context, OutOfTime, Unproved
from theory.tactics.engine import Prover

MAX_STAND_INS, MAX_WITNESSES = 40, 3


def is_explicit_claim(problem: Problem) -> bool:
    variables = free_variables(problem.goal, *problem.assumptions).values()
    totals = explicit_totals(problem.goal)
    is_plain = all(part.plain for part in (*variables, *problem.assumptions))
    return is_plain and len(totals) == len(atoms_of(problem.goal)) > 0


def _stand_ins(context: Context, problem: Problem, weaker: bool) -> list[Expr]:
    """Claims about numbers that seem to follow from a part of the goal if `weaker`, and else to imply that part."""
    found: list[Expr] = []
    with suppress(OutOfTime, Unproved, CertificateError), arithmetic():
        for part in filter(is_comparison, conjuncts(problem.goal)):
            for goal in islice(with_bounds(context, part, weaker), MAX_STAND_INS):
                found.append(goal)
    return found


def stand_ins(problem: Problem, textbook: Mapping[str, Problem], weaker: bool, timeout: float) -> list[Problem]:
    """For the questions about a claim, whose proposals come from evaluating it."""
    if not is_explicit_claim(problem) or not is_comparison(problem.goal):
        return []
    context = Prover(hypotheses(problem), problem.goal, textbook).context(timeout / 2)
    return [_asking(problem, goal) for goal in _stand_ins(context, problem, weaker)[:3]]


def _asking(problem: Problem, goal: Expr) -> Problem:
    names = goal.variables().union(*(fact.variables() for fact in problem.assumptions))
    return Problem(goal, problem.assumptions, problem.integers & names)


def refute_by_proof(problem: Problem, textbook: Mapping[str, Problem], timeout: float) -> Certificate | None:
    """The lines of the certificate take the textbook's results as premises."""
    deadline = time.monotonic() + timeout
    for witness in islice(_witnesses(problem, textbook, deadline), MAX_WITNESSES) if is_explicit_claim(problem) else ():
        opposite = broken_at(problem, witness)
        if theorem := Prover([], conjunction(*meant([opposite.goal])), textbook).run(deadline - time.monotonic()):
            lines = Lines.of(derived.suppose(statement(opposite).args[0], theorem))
            return Certificate(problem, "refuted", witness=witness, lines=lines)
    return None


def _witnesses(problem: Problem, textbook: Mapping[str, Problem], deadline: float) -> Iterator[dict[str, Expr]]:
    if not problem.variables():
        yield {}
        return
    context = Prover(hypotheses(problem), problem.goal, textbook).context((deadline - time.monotonic()) / 4)
    weaker = _stand_ins(context, problem, weaker=True)
    # The first bounds are the simplest, and the last ones the sharpest.
    likely = [goal for goal in weaker if seems_false(context, goal)]
    for goal in dict.fromkeys((*likely[:2], *weaker[:2], *weaker[-1:])):
        if (seconds := (deadline - time.monotonic()) / 6) <= 0:
            return
        found = decide(_asking(problem, goal), seconds, prove=False)
        if (
            found.verdict == "refuted"
            and found.certificate
            and set(found.certificate.witness or ()) == problem.variables()
        ):
            yield dict(found.certificate.witness or {})
