"""Reading a claim, and settling it with a checked verdict. `questions/asking.py` joins the two as `prove`."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from theory.bridges.inputs import question_as_text
from theory.bridges.notebook import Row, Typeset, setting, values
from theory.checked import solve
from theory.formula.binding import HERE
from theory.formula.domain import rational_value
from theory.formula.parse import FormulaError, declare, parse_formula
from theory.formula.tree import Expr, conjuncts, make
from theory.guards import CONTRADICTION, lost_alternative, require_no_constant_as_variable, require_plain
from theory.proof.answer import Answer
from theory.proof.certificate import Certificate, declared
from theory.proof.models.model import Model
from theory.proof.problem import Problem

MAX_ASSUMPTIONS = 200
MAX_VARIABLES = 50
_MOMENT = 1e-3


class ExactNumber(Expr):
    """An irrational value of a witness, such as `log(2)`. `str` gives its formula, and `float` its size."""

    def __float__(self) -> float:
        from theory.formula.floating import evaluate

        return float(evaluate(self, {}))


def exact_value(value: Expr) -> Fraction | Expr:
    if (exact := rational_value(value)) is not None:
        return exact
    return value if value.variables() else ExactNumber(value.op, value.args)


@dataclass(frozen=True)
class Result(Typeset):
    """`verdict` is "proved", "derived", "refuted", "undefined" or "undecided".

    Only the last has a `reason` and no certificate.
    """

    problem: Problem
    verdict: str
    certificate: Certificate | Answer | None = None
    reason: str = ""

    @property
    def rests_on(self) -> list[str]:
        """The ids of the cited results that a derived verdict takes on trust."""
        lines = self.certificate.lines if isinstance(self.certificate, Certificate) else None
        return [] if lines is None else sorted(lines.premises.values())

    @property
    def witness(self) -> Any:
        """Where the claim fails: a dict of fractions, or of formulas such as `log(2)`; or else a model."""
        if isinstance(self.certificate, Certificate) and self.certificate.model is not None:
            return Model.from_json(self.certificate.model)
        if self.certificate is None or self.certificate.witness is None:
            return None
        return {name: exact_value(value) for name, value in sorted(self.certificate.witness.items())}

    def steps(self) -> list[str]:
        """The proof or the counterexample in words."""
        from theory.explain import explain

        return explain(self.certificate) if self.certificate else []

    def sides(self) -> list[tuple[Expr, str, str]]:
        """The comparisons that fail at the witness, with the values of their sides."""
        from theory.explain import failing_sides

        point = self.certificate.witness if self.certificate else None
        return [] if point is None or not self.problem.goal.plain else failing_sides(self.problem.goal, point)

    def to_json(self) -> dict[str, Any]:
        point, sides = self.certificate.witness if self.certificate else None, self.sides()
        return {
            "claim": str(self.problem.goal),
            "assume": [str(assumption) for assumption in self.problem.assumptions],
            "integers": sorted(self.problem.integers),
            "given": declared(self.problem),
            "verdict": self.verdict,
            "rests_on": self.rests_on,
            "reason": self.reason or None,
            "witness": None if point is None else {name: str(value) for name, value in sorted(point.items())},
            "sides": [{"comparison": str(relation), "left": left, "right": right} for relation, left, right in sides],
            "steps": self.steps(),
            "certificate": self.certificate and self.certificate.to_json(),
        }

    def __str__(self) -> str:
        facts = [str(fact) for assumption in self.problem.assumptions for fact in conjuncts(assumption)]
        sorts = declared(self.problem)
        given = {
            "given": [f"{name} is {sort}" for name, sort in sorts.items()],
            "assuming": facts,
            "integers": sorted(self.problem.integers - set(sorts)),
            "resting on": self.rests_on,
        }
        setting = [f"{label}: {', '.join(texts)}" for label, texts in given.items() if texts]
        return "\n  ".join([f"{self.verdict}: {self.problem.goal}", *setting, *(self.steps() or [self.reason])])

    def rows(self) -> list[Row]:
        problem, witness = self.problem, self.certificate.witness if self.certificate else None
        ending = [[self.reason]] if self.reason else values("at", witness)
        return [[f"{self.verdict}:", problem.goal], *setting(problem.assumptions, problem.integers), *ending]

    def __repr__(self) -> str:
        detail = f", reason={self.reason!r}" if self.reason else f", witness={self.witness}" if self.witness else ""
        detail += f", rests_on={self.rests_on}" * bool(self.rests_on)
        return f"Result({self.verdict!r}{detail})"

    def __bool__(self) -> bool:
        raise TypeError('a result has four possible verdicts; write result.verdict == "proved"')


def settle(problem: Problem, timeout: float) -> Result:
    """Like `solve`, but a proof counts only beside a point that meets the assumptions."""
    deadline = time.monotonic() + timeout

    def is_met(assumptions: Iterable[Expr], share: float) -> bool | None:
        absurdity = Problem(make(">=", 0, 1), tuple(assumptions), problem.integers)
        verdict = solve(absurdity, max(share * (deadline - time.monotonic()), _MOMENT)).verdict
        return None if verdict == "undecided" else verdict == "refuted"

    def follows(goal: Expr, facts: Iterable[Expr]) -> bool:
        implication = Problem(goal, tuple(facts), problem.integers)
        return solve(implication, max(deadline - time.monotonic(), _MOMENT)).verdict == "proved"

    consistent = is_met(problem.assumptions, min(1 / 4, 1.5 / timeout)) if problem.assumptions else True
    if consistent is False:
        return Result(problem, "undecided", reason=CONTRADICTION)
    outcome = solve(problem, max(deadline - time.monotonic(), _MOMENT))
    if outcome.verdict == "proved" and consistent is None:
        facts = [fact for assumption in problem.assumptions for fact in conjuncts(assumption)]
        # A root of x*exp(x) == 1 has no formula. Points on both sides of it have to do.
        sides = [[make(op, *fact.args) if fact.op == "==" else fact for fact in facts] for op in ("<=", ">=")]
        crossed = sides[0] != facts and not problem.integers and all(is_met(side, 1 / 4) for side in sides)
        consistent = is_met(facts, min(1 / 2, 1.5 / timeout) if crossed else 1)
        if consistent is False or not (consistent or crossed):
            doubt = "the claim follows, but no point that meets the assumptions was found: they may be contradictory"
            return Result(problem, "undecided", reason=doubt if consistent is None else CONTRADICTION)
    if outcome.verdict == "proved" and (doubt := lost_alternative(problem.assumptions, follows)):
        return Result(problem, "undecided", reason=doubt)
    return Result(problem, outcome.verdict, outcome.certificate, outcome.reason)


def read_problem(claim: Any, assume: Any, integers: Any, given: Mapping[Any, str] | None = None) -> Problem:
    claim, assume, integers, given = question_as_text(claim, assume, integers, given)
    texts = _listed(assume, "assume")
    sorts, whole = declare(given, _listed(integers, "integers"))
    names = sorted(whole)
    if len(texts) > MAX_ASSUMPTIONS:
        raise ValueError(f"there are {len(texts)} assumptions; the limit is {MAX_ASSUMPTIONS}")
    assumptions = tuple(_read(text, f"assumption {index}", sorts, whole) for index, text in enumerate(texts, 1))
    goal = _read(claim, "the claim", sorts, whole)
    parts = [part for formula in (goal, *assumptions) for part in formula.walk()]
    variables = {part.name for part in parts if part.op == "var"} - {HERE.name}
    indices = {part.name for part in parts if part.op == "lambda"} - variables
    if len(variables) > MAX_VARIABLES:
        raise ValueError(f"there are {len(variables)} variables; the limit is {MAX_VARIABLES}")
    if strangers := [name for name in names if name not in variables | indices]:
        known = ", ".join(sorted(variables)) or "none"
        raise ValueError(f"{strangers[0]!r} is declared an integer but is not a variable; the variables are: {known}")
    return Problem(goal, assumptions, frozenset(names) - indices)


def _listed(entries: Iterable[str] | None, parameter: str) -> list[str]:
    if entries is None:
        return []
    listed = list(entries) if isinstance(entries, Iterable) and not isinstance(entries, str) else [entries]
    if not all(isinstance(entry, str) for entry in listed):
        raise ValueError(f"{parameter} must be a list of strings; got {entries!r}")
    return listed


def _read(text: str, role: str, sorts: Mapping[str, Expr], whole: frozenset[str]) -> Expr:
    try:
        formula = parse_formula(text, names=sorts, integers=whole)
        require_plain(formula)
        if role != "the claim":
            require_no_constant_as_variable(formula)
    except FormulaError as error:
        error.args = (f"in {role}, {error}",)
        raise
    return formula
