"""Answers one claim's questions: from stored certificates where they fit, and otherwise by searching."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from theory.formula.tree import Expr
from theory.ledger.abstraction import Abstraction
from theory.ledger.store import Entries
from theory.proof.certificate import Certificate
from theory.proof.checker import check, confirm
from theory.proof.logic.lines import Lines
from theory.proof.logic.theorem import Theorem
from theory.proof.models.judge import judge
from theory.proof.models.model import Model
from theory.proof.problem import CertificateError, Problem

# Most obligations fall at once to one of their forms, so each form gets a short try before any gets a long one.
FIRST_TRY_SECONDS = 1.0
Finding = TypeVar("Finding")


@dataclass(frozen=True)
class Answer:
    verdict: str
    certificate: Certificate | None = None
    reason: str = ""


class Oracle:
    """`doubting` says that failures are expected, which changes only the order of the tries.

    `cleared` holds the keys of formulas against which a guard has found nothing; oracles may share it.
    """

    def __init__(
        self,
        stored: Entries,
        timeout: float,
        textbook: Callable[[], Mapping[str, Problem]],
        *,
        doubting: bool = False,
        cleared: set[str] | None = None,
    ) -> None:
        self.timeout, self.textbook, self.doubting = timeout, textbook, doubting
        self.searches = 0
        self._stored: list[Certificate] = []
        self._used: dict[Problem, Answer] = {}
        self._all_cleared = set() if cleared is None else cleared
        self._all_cleared.update(str(e["cleared"]) for e in stored if isinstance(e, dict) and "cleared" in e)
        self._cleared: dict[str, None] = {}
        self._derivations: list[Theorem] = []
        self._derived: dict[Theorem, None] = {}
        self._models: list[dict[str, Any]] = []
        self._met: list[dict[str, Any]] = []
        for entry in stored:
            with suppress(ValueError, IndexError):  # an entry that does not read is searched for again
                if isinstance(entry, dict) and "lines" in entry:
                    self._derivations.append(Lines.from_json(entry).theorems()[-1])
                elif isinstance(entry, dict) and set(entry) == {"model"}:
                    self._models.append(entry["model"])
                # A certificate that could take a premise on trust has no place among those about numbers.
                elif (certificate := Certificate.from_json(entry)).lines is None and certificate.model is None:
                    self._stored.append(certificate)

    def entries(self) -> Entries:
        """What to store so that the same questions need no search. A failed search is never stored."""
        proofs = [answer.certificate.to_json() for answer in self._used.values() if answer.certificate is not None]
        proofs += [Lines.of(theorem).to_json() for theorem in self._derived]
        return [*({"cleared": key} for key in self._cleared), *({"model": model} for model in self._met), *proofs]

    @property
    def has_derivations(self) -> bool:
        return bool(self._derivations)

    def recall(self, goal: Expr, accepts: Callable[[Theorem], bool]) -> Theorem | None:
        """A stored derivation of the goal."""
        for theorem in self._derivations:
            if theorem.formula == goal and accepts(theorem):
                with suppress(CertificateError):
                    confirm(theorem.ancestors())
                    self._derived[theorem] = None
                    return theorem
        return None

    def derive(self, goal: Expr, facts: Sequence[Expr], timeout: float) -> Theorem | str:
        """A new derivation of the goal from some of the facts, or else what was left to show."""
        from theory.checked import derive

        self.searches += 1
        found = derive(facts, goal, self.textbook(), min(timeout, self.timeout))
        if isinstance(found, Theorem):
            self._derivations.append(found)
            self._derived[found] = None
        return found

    def glance_at(self, goal: Expr, facts: Sequence[Expr]) -> bool:
        """Whether a short search derives the goal. The answer is for a guard, and is not stored."""
        from theory.checked import derive

        self.searches += 1
        return isinstance(derive(facts, goal, self.textbook(), min(FIRST_TRY_SECONDS, self.timeout)), Theorem)

    def model(self, problem: Problem, *, thorough: bool, keep: bool = False) -> Certificate | None:
        """A model of the assumptions in which the goal fails. With `keep` it is stored."""
        for model in self._models:
            with suppress(CertificateError):
                verdict = judge(problem.goal, problem.assumptions, problem.integers, Model.from_json(model))
                self._met += [model] * (model not in self._met)
                return Certificate(problem, verdict, model=model)
        from theory.checked import refute

        found = refute(problem, self.timeout, thorough=thorough)
        self._met += [found.model] if keep and found and found.model else []
        return found

    def suspect(self, key: str, look: Callable[[], Finding]) -> Finding | None:
        """Run a guard's search, unless it is on record as having found nothing against the formulas with this key."""
        if key not in self._all_cleared and (finding := look()):
            return finding
        self._all_cleared.add(key)
        self._cleared[key] = None
        return None

    def glance(self, problem: Problem, *, prove: bool = True) -> Answer:
        """A short search for a guard, whose answer is not stored."""
        return self._search(problem, min(FIRST_TRY_SECONDS, self.timeout), prove)

    def decide(self, problem: Problem, *, prove: bool = True) -> Answer:
        answer = self._recall(problem) or self._search(problem, self.timeout, prove)
        self._used[problem] = answer
        return answer

    def settled(self, forms: Iterable[Abstraction]) -> tuple[Answer, Abstraction] | None:
        """A stored proof of any one form of an obligation."""
        for form in forms:
            for certificate in self._stored:
                if (
                    form.is_settled_by(certificate.problem)
                    and (answer := self._replay(certificate)).verdict == "proved"
                ):
                    self._used[certificate.problem] = answer
                    return answer, form
        return None

    def establish(self, seen: Sequence[Abstraction], *, briefly: bool = False) -> tuple[Answer, Abstraction]:
        """Search for a proof of any one form. A failure describes the last form, which hides nothing."""
        attempts = {problem: form for form in seen for problem in form.widening_problems()}
        fullest = seen[-1].widening_problems()[-1]
        if self.doubting:
            attempts = {fullest: attempts[fullest], **attempts}
        answers = {}
        if recalled := self._recall(fullest):
            answers[fullest], attempts = recalled, {}
        for timeout in list(dict.fromkeys((min(FIRST_TRY_SECONDS, self.timeout), self.timeout)))[: 2 - briefly]:
            for problem, form in list(attempts.items()):
                answer = answers[problem] = self._search(problem, timeout, True)
                if answer.verdict == "proved" and answer.certificate is not None:
                    self._used[problem] = answer
                    self._stored.append(answer.certificate)
                    return answer, form
                if answer.verdict != "undecided":
                    del attempts[problem]
                    if problem == fullest:  # a point that breaks it breaks all the others too
                        attempts.clear()
                        break
        self._used |= {} if briefly else {fullest: answers[fullest]}
        return answers[fullest], seen[-1]

    def _recall(self, problem: Problem) -> Answer | None:
        for certificate in self._stored:
            if certificate.problem == problem and (answer := self._replay(certificate)).certificate is not None:
                return answer
        return None

    def _replay(self, certificate: Certificate) -> Answer:
        earlier = self._used.get(certificate.problem)
        if earlier is not None and earlier.certificate is certificate:
            return earlier
        try:
            return Answer(check(certificate), certificate)
        except ValueError as error:
            return Answer("undecided", reason=str(error))

    def _search(self, problem: Problem, timeout: float, prove: bool) -> Answer:
        from theory.checked import solve  # a replay never loads the search

        self.searches += 1
        outcome = solve(problem, timeout, prove=prove)
        if outcome.certificate is None or outcome.certificate.problem != problem:
            return Answer("undecided", reason=outcome.reason)
        return Answer(outcome.verdict, outcome.certificate)
