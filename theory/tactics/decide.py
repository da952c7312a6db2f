"""A problem about sums, vectors or probability: the search for a proof and the search for a model, in turns."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from theory import derived
from theory.formula.tree import Expr, conjunction
from theory.guards import CONTRADICTION, lost_alternative
from theory.models.search import CHEAP, THOROUGH, find_model
from theory.proof.certificate import Certificate
from theory.proof.logic.lines import Lines
from theory.proof.logic.statement import hypotheses, meant, statement
from theory.proof.problem import Problem
from theory.tactics.engine import FALSE, Prover
from theory.tactics.opposite import is_explicit_claim, refute_by_proof
from theory.tactics.opposite import stand_ins as stand_ins


@dataclass(frozen=True)
class Decision:
    """The `lines` of a proof take the textbook's results as premises. Without a certificate there is a `reason`."""

    certificate: Certificate | None
    reason: str = ""


def derive(facts: Sequence[Expr], goal: Expr, textbook: Mapping[str, Problem], timeout: float) -> Lines | str:
    """Lines that derive the goal from some of the facts, or else what was left to show."""
    prover = Prover(facts, goal, textbook)
    theorem = prover.run(timeout)
    return prover.missing if theorem is None else Lines.of(theorem)


def refute(problem: Problem, thorough: bool, timeout: float) -> Certificate | None:
    effort = THOROUGH if thorough else CHEAP
    found = find_model(problem.goal, problem.assumptions, problem.integers, effort, timeout)
    return None if found is None else Certificate(problem, found.verdict, model=found.model.to_json())


def decide(problem: Problem, textbook: Mapping[str, Problem], timeout: float) -> Decision:
    start = time.monotonic()

    def left(share: float) -> float:
        return max(min(share * timeout, start + 0.97 * timeout - time.monotonic()), 0)

    given = hypotheses(problem)
    prover = Prover(given, conjunction(*meant([problem.goal])), textbook)
    # Most true steps fall at once, and so do most false ones. Each search gets a glance before either gets its time.
    # Where the variables are a few numbers, a long search for a model adds little to the glance.
    second = (0.45, True, 0.08) if is_explicit_claim(problem) else (0.3, True, 0.3)
    for proving, thorough, refuting in ((min(0.03, 0.3 / timeout), False, 0.1), second, (1, None, 0)):
        if (theorem := prover.run(left(proving))) is not None:
            if doubt := _doubt(problem, textbook, left):
                return Decision(None, doubt)
            whole = derived.suppose(statement(problem).args[0], theorem)
            return Decision(Certificate(problem, "derived", lines=Lines.of(whole)))
        if thorough and (certificate := refute_by_proof(problem, textbook, left(0.25))):
            return Decision(certificate)
        if thorough is not None and (certificate := refute(problem, thorough, left(refuting))):
            return Decision(certificate)
        if thorough is False and (certificate := refute_by_proof(problem, textbook, min(left(0.06), 2))):
            return Decision(certificate)
    return Decision(None, f"no proof or counterexample was found; {prover.missing}")


def _doubt(problem: Problem, textbook: Mapping[str, Problem], left: Callable[[float], float]) -> str:
    """Why a proof may say less than it seems to."""
    is_met = not problem.assumptions or find_model(None, problem.assumptions, problem.integers, CHEAP, left(0.05))
    if not is_met and Prover(hypotheses(problem), FALSE, textbook).run(left(0.05)):
        return CONTRADICTION

    def follows(goal: Expr, facts: Sequence[Expr]) -> bool:
        return Prover(meant(facts), conjunction(*meant([goal])), textbook).run(left(0.1)) is not None

    return lost_alternative(problem.assumptions, follows)
