"""From a proposed answer to a checked one, within one time limit."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from theory.checked import solve, stand_ins
from theory.children import Children
from theory.proof.answer import Answer
from theory.proof.certificate import Certificate
from theory.proof.checker import require_numbers
from theory.proof.problem import CertificateError, Problem
from theory.prover import Result, settle

# NumPy and SymPy work in a process of their own, since SymPy cannot be given a time limit.
proposers = Children("theory.questions.sampling")
Decide = Callable[[Problem, float], Result]


class Work:
    """The time that is left, and the proofs found so far. `beyond` decides claims that are not about numbers alone."""

    def __init__(self, timeout: float, beyond: Decide = settle) -> None:
        self.beyond = beyond
        self.timeout, self.deadline = timeout, time.monotonic() + timeout
        self.stalled = ""
        self.granted: dict[Problem, float] = {}
        self.results: dict[Problem, Result] = {}

    def left(self) -> float:
        return self.deadline - time.monotonic()

    def settle(self, problem: Problem, patience: float, may_be_empty: bool = False) -> Result:
        """With `may_be_empty`, assumptions that nothing meets are a proof."""
        known = self.results.get(problem)
        if known is None or (known.verdict == "undecided" and patience > self.granted[problem]):
            if (seconds := min(patience, self.left())) <= 0:
                return Result(problem, "undecided", reason="the time limit was reached")
            self.granted[problem] = patience
            if not all(formula.plain for formula in (problem.goal, *problem.assumptions)):
                result = self.beyond(problem, seconds)
            elif may_be_empty:
                found = solve(problem, seconds)
                result = Result(problem, found.verdict, found.certificate, found.reason)
            else:
                result = settle(problem, seconds)
            if result.verdict == "derived":
                result = Result(problem, "undecided", reason="it follows from cited results; ask `prove` to list them")
            self.results[problem] = result
        return self.results[problem]

    def propose(
        self, function: str, problem: Problem, *arguments: object, patience: float, weaker: bool = False
    ) -> list[Any]:
        """What "module:function" of this package proposes in the time.

        It can evaluate scalar formulas only, so a sum or an integral gives way to a bound on it: one that makes the
        claim `weaker`, or else stronger.
        """
        seconds = min(patience, self.left())
        if seconds <= 0:
            return []
        if not problem.plain:
            others = self._stand_ins(problem, weaker, min(seconds, 2))
            found = (self.propose(function, other, *arguments, patience=seconds / len(others)) for other in others)
            return next(filter(None, found), [])
        try:
            return list(proposers.call(f"theory.questions.{function}", problem, *arguments, timeout=seconds))
        except Exception as error:  # whatever stops a proposal leaves the question undecided
            self.stalled = f"{error!r:.200}"
            return []

    def _stand_ins(self, problem: Problem, weaker: bool, seconds: float) -> list[Problem]:
        from theory.ledger import textbook

        return stand_ins(problem, textbook.problems(), weaker, seconds)

    def establish(self, claimed: Answer, patience: float, lemmas: Iterable[Certificate] = ()) -> Answer | None:
        """The answer with a proof of each obligation that the `lemmas` leave open, or None."""
        answer = replace(claimed, proofs=tuple(lemmas))
        obligations = claimed.obligations()
        for problem in obligations:
            if problem not in answer.established():
                # That a claim fails may be shown by its being undefined, or impossible.
                failure = problem is obligations[-1] and (
                    claimed.witness is not None or claimed.verdict == "equivalent"
                )
                result = self.settle(problem, patience, failure)
                if result.verdict != "proved" or not isinstance(result.certificate, Certificate):
                    return None
                answer = replace(answer, proofs=(*answer.proofs, result.certificate))
        try:
            # Each proof has been checked. It remains to see that they still fit the answer once it is stored.
            if (answer.question, answer.verdict) != ("exists", "proved"):
                require_numbers(answer.problem)
            Answer.from_json(answer.to_json()).required_proofs()
        except CertificateError:
            return None
        return answer
