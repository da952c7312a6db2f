"""Proof search and witness search in turns, in this process. `solve` runs it under a hard time limit."""

import time
from dataclasses import dataclass

from theory.formula.domain import conditions
from theory.formula.tree import make, number
from theory.proof.certificate import Certificate
from theory.proof.checker import arithmetic, check
from theory.proof.normal import context
from theory.proof.problem import CertificateError, Problem
from theory.proof.sequent import Sequent
from theory.search.engine import Engine, is_evident
from theory.search.outcome import Outcome
from theory.search.witness import MAX_ROUNDS, Hunt, Witness

_FALSE = make(">=", number(0), 1)


def decide(problem: Problem, timeout: float, refute: bool = True, prove: bool = True) -> Outcome:
    search = _Search(problem, time.monotonic() + timeout, refute, prove)
    try:
        with arithmetic():
            certificate = search.run()
        if certificate is None:
            return Outcome("undecided", None, search.reason())
        # What is checked is what would be stored.
        stored = Certificate.from_json(certificate.to_json())
        return Outcome(check(stored), certificate, "")
    except (CertificateError, RecursionError) as error:
        return Outcome("undecided", None, str(error))


@dataclass
class _Search:
    problem: Problem
    deadline: float
    refute: bool
    prove: bool

    def __post_init__(self) -> None:
        self.engine = Engine(self.deadline)
        self.sequent = Sequent.of(self.problem)

    def run(self) -> Certificate | None:
        sequent = self.sequent
        doubtful = [c for c in conditions(sequent.goal) if not is_evident(sequent.asking(c))]
        if self.prove and not doubtful and is_evident(sequent):
            return self._proof(self.deadline)
        refutation = Hunt(self.problem, sequent.with_domain, "refuted")
        gaps = {c: Hunt(self.problem, sequent.asking(c).with_domain, "undefined") for c in doubtful}
        for hunt in [refutation, *gaps.values()] if self.refute else []:
            if (witness := hunt.glance()) is not None:
                return self._witnessed(hunt, witness, refutation)
        share = 0.2
        while (now := time.monotonic()) < self.deadline:
            open_gaps = [hunt for c, hunt in gaps.items() if not self.engine.has_proved(sequent.asking(c))]
            hunts = [hunt for hunt in (refutation, *open_gaps) if self.refute and hunt.rounds < MAX_ROUNDS]
            if self.prove and not self.engine.is_spent:
                if certificate := self._proof(min(self.deadline, now + share) if hunts else self.deadline):
                    return certificate
            elif not hunts:
                break
            for hunt in hunts:
                if (
                    witness := hunt.pursue(min(self.deadline, time.monotonic() + 0.4 * share / len(hunts)))
                ) is not None:
                    return self._witnessed(hunt, witness, refutation)
            share = min(2 * share, 1)
        return None

    def _proof(self, deadline: float) -> Certificate | None:
        proof = self.engine.search(self.sequent, deadline)
        return Certificate(self.problem, "proved", proof=proof) if proof else None

    def _witnessed(self, hunt: Hunt, witness: Witness, refutation: Hunt) -> Certificate:
        """A refutation outranks a point where the claim is undefined, so look for one before settling."""
        if hunt is not refutation:
            holds_where_defined = Engine().search(refutation.target, min(self.deadline, time.monotonic() + 0.3))
            better = None if holds_where_defined else refutation.pursue(min(self.deadline, time.monotonic() + 0.5))
            if better is not None:
                return Certificate(self.problem, "refuted", witness=better)
        return Certificate(self.problem, hunt.verdict, witness=witness)

    def reason(self) -> str:
        if not self.prove:
            return "no counterexample was found"
        left = self.engine.left or self.sequent
        facts = [fact for fact in left.facts if fact.variables()]
        with arithmetic():
            for fact in list(facts):
                others = tuple(other for other in facts if other != fact and other.variables() == fact.variables())
                if others and context(others, frozenset()).shows(fact):
                    facts.remove(fact)
        region = f" where {', '.join(map(str, facts))}" if facts else ""
        return f"no proof{' or counterexample' * self.refute} was found; it remains to show {left.goal}{region}"
