"""`solve_for`: for which values of one variable does a claim hold? And `side_condition`: what would repair it?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from theory.bridges.inputs import as_name
from theory.bridges.notebook import Row, Typeset, setting
from theory.children import require_timeout
from theory.formula.domain import conditions
from theory.formula.tree import Expr, conjunction, make
from theory.proof.answer import FALSE, Answer
from theory.proof.certificate import Certificate
from theory.proof.problem import Problem
from theory.prover import CONTRADICTION, Result, read_problem
from theory.questions.asking import decide
from theory.questions.establish import Work, proposers
from theory.questions.exists import require_variable

if TYPE_CHECKING:
    from theory.questions.table import Attempt


@dataclass(frozen=True, repr=False)
class Solution(Typeset):
    """Under the assumptions, the claim is defined and true wherever `condition` holds; if `exact`, nowhere else."""

    problem: Problem
    variable: str
    certificate: Answer | None = None
    reason: str = ""

    @staticmethod
    def of(answer: Answer) -> "Solution":
        return Solution(answer.problem, answer.names[0], answer)

    @property
    def verdict(self) -> str:
        """One of "equivalent", "sufficient" and "undecided"."""
        return self.certificate.verdict if self.certificate else "undecided"

    @property
    def exact(self) -> bool:
        return self.verdict == "equivalent"

    @property
    def condition(self) -> str | None:
        """Formula text: `1 >= 0` if the claim always holds, `0 >= 1` if it never does, and None if undecided."""
        return None if self._formula is None else str(self._formula)

    @property
    def _formula(self) -> Expr | None:
        return self.certificate.condition if self.certificate else None

    def steps(self) -> list[str]:
        from theory.explain import explain

        return explain(self.certificate) if self.certificate else []

    def to_json(self) -> dict[str, Any]:
        return {
            "claim": str(self.problem.goal),
            "assume": [str(assumption) for assumption in self.problem.assumptions],
            "integers": sorted(self.problem.integers),
            "for": self.variable,
            "verdict": self.verdict,
            "condition": self.condition,
            "exact": self.exact,
            "reason": self.reason or None,
            "steps": self.steps(),
            "certificate": self.certificate and self.certificate.to_json(),
        }

    def rows(self) -> list[Row]:
        formula = self._formula
        if formula is None:
            answer: Row = [self.reason]
        elif not formula.variables():
            answer = [f"holds for {'no' if formula == FALSE else 'every'} {self.variable}"]
        else:
            answer = ["holds exactly if" if self.exact else "holds if", formula]
        problem = self.problem
        return [[f"{self.verdict}:", problem.goal], *setting(problem.assumptions, problem.integers), answer]

    def __str__(self) -> str:
        return "\n  ".join(" ".join(map(str, row)).replace(" ;", ",") for row in self.rows())

    def __repr__(self) -> str:
        return f"Solution({self.condition!r}, exact={self.exact})"

    def __bool__(self) -> bool:
        raise TypeError("a solution is not a truth value; read its .condition and .exact")


def solve_for(
    claim: Any,
    variable: Any,
    assume: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    timeout: float = 60,
    *,
    given: Mapping[Any, str] | None = None,
) -> Solution:
    """A condition on `variable` that is proved equivalent to the claim or, failing that, proved to imply it."""
    require_timeout(timeout)
    problem, name = read_problem(claim, assume, integers, given), as_name(variable)
    require_variable(problem, name)
    proposers.warm()
    return _Solving(problem, name, Work(timeout, decide)).run()


def side_condition(
    failed: Result | Problem, timeout: float = 10, among: Iterable[str] | None = None
) -> Solution | None:
    """A simple further assumption under which a failed claim is proved, and which some point meets.

    It speaks only of the variables `among`, if they are given.
    """
    require_timeout(timeout)
    problem = failed.problem if isinstance(failed, Result) else failed
    names = sorted(problem.variables() if among is None else problem.variables() & set(among))
    if not names:
        return None
    work = Work(timeout, decide)
    for condition in work.propose("regions:side_conditions", problem, names, patience=timeout):
        if answer := _Solving(problem, min(condition.variables()), work).answer(condition, "sufficient", timeout / 3):
            return Solution.of(answer)
    return None


class _Solving:
    def __init__(self, problem: Problem, name: str, work: Work) -> None:
        self.problem, self.name, self.work = problem, name, work
        self.values: dict[str, Expr] = {}
        self.lemmas: list[Certificate] = []

    def run(self) -> Solution:
        problem, work, patience = self.problem, self.work, self.work.timeout / 4
        if work.settle(Problem(FALSE, problem.assumptions, problem.integers), 1, True).verdict == "proved":
            return Solution(problem, self.name, reason=CONTRADICTION)
        proposals = work.propose("regions:equivalents", problem, self.name, patience=patience)
        for condition in proposals:
            answer = self.answer(condition, "equivalent", patience)
            if answer is None and condition != FALSE and all(self._is_proved(way) for way in _ways(condition)):
                answer = self.answer(condition, "sufficient", patience)
            if answer:
                return Solution.of(answer)
        # Closed forms that took too long to find, or could not be proved, are not tried again.
        closed_forms = not (work.stalled or proposals)
        ways: list[Expr] = []
        for attempts in work.propose("regions:sufficient", problem, self.name, closed_forms, patience=2 * patience):
            proposals.append(attempts[0].condition)
            # Once there is an answer, a further alternative gets one short try.
            tries, share = (attempts[:1], 1 / 20) if ways else (attempts, 1 / 3)
            way = next((a.condition for a in tries if self._implies(a, share * work.left())), None)
            if way is not None and all(self._can_join(way, other) and self._can_join(other, way) for other in ways):
                ways.append(way)
        if ways and (answer := self.answer(make("or", *ways) if ways[1:] else ways[0], "sufficient", patience)):
            return Solution.of(answer)
        doubt = f"{proposals[0]} seems to suffice, but was not proved" if proposals else "no condition was found"
        stall = f" (a search for proposals ended with {work.stalled})" if work.stalled else ""
        return Solution(problem, self.name, reason=doubt + stall)

    def _under(self, *facts: Expr, goal: Expr | None = None) -> Problem:
        problem = self.problem
        return Problem(problem.goal if goal is None else goal, (*problem.assumptions, *facts), problem.integers)

    def _is_proved(self, condition: Expr) -> bool:
        known = self.work.results.get(self._under(condition))
        return known is not None and known.verdict == "proved"

    def _can_join(self, way: Expr, other: Expr) -> bool:
        """`a or b` is defined only where both are, so b must be defined wherever a holds."""
        needs = conditions(other)
        return not needs or self.work.settle(self._under(way, goal=conjunction(*needs)), 3).verdict == "proved"

    def _implies(self, attempt: "Attempt", patience: float) -> bool:
        """In its rescaled form, through its lemma, or directly."""
        condition, lemma = attempt.condition, attempt.lemma
        if attempt.rescaled and not self.values:
            general, at = attempt.rescaled
            needed, found = general.assumptions[0].substitute(at), general.goal.substitute(at)
            chain = [general, self._under(condition, goal=needed), self._under(condition, found, goal=lemma)]
            if self._chain([*chain, *([] if lemma is None else [self._under(condition, lemma)])], patience):
                self.values = at
                return True
        if lemma is not None and self._chain(
            [self._under(condition, goal=lemma), self._under(condition, lemma)], patience
        ):
            return True
        return self._chain([self._under(condition)], patience)

    def _chain(self, problems: list[Problem], patience: float) -> bool:
        proofs = []
        for problem in problems:
            result = self.work.settle(problem, patience)
            if result.verdict != "proved" or not isinstance(result.certificate, Certificate):
                return False
            proofs.append(result.certificate)
        self.lemmas += proofs
        return True

    def answer(self, condition: Expr, verdict: str, patience: float) -> Answer | None:
        claimed = Answer(self.problem, "solve", verdict, (self.name,), values=self.values, condition=condition)
        return self.work.establish(claimed, patience, self.lemmas)


def _ways(condition: Expr) -> tuple[Expr, ...]:
    return condition.args if condition.op == "or" else (condition,)
