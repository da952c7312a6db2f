"""`best_constant`: the threshold of a constant, between a value that is proved and one that is refuted."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10
from typing import Any

from theory.bridges.inputs import as_name
from theory.bridges.notebook import Row, Typeset, values
from theory.children import require_timeout
from theory.formula.domain import rational_value
from theory.formula.parse import parse_term
from theory.formula.text import decimal_text
from theory.formula.tree import number, variable
from theory.proof.answer import Answer, instance
from theory.proof.certificate import Certificate
from theory.proof.problem import Problem
from theory.prover import CONTRADICTION, Result, exact_value, read_problem
from theory.questions.asking import decide
from theory.questions.establish import Work
from theory.questions.limits import near_limits

_SCALES = [Fraction(10) ** power for power in (-30, -12, -6, -3, -2, -1, 0, 1, 2, 3, 6, 12, 30)]
_LADDER = [Fraction(0), Fraction(1, 2), Fraction(2), Fraction(4), *_SCALES, *(-scale for scale in _SCALES)]
_FAILING = ("refuted", "undefined")
MIN_RTOL = 1e-25


@dataclass(frozen=True)
class Bracket(Typeset):
    """The claim is proved at `holds`, and refuted (or undefined) at `fails`. One that was not found is None.

    `label` is "best" if every allowed value beyond `fails` fails too, as `certificate` shows. It is "local" if that was
    not shown, and "undecided" if the two values are missing or further apart than was asked; `reason` then says why.
    """

    constant: str
    goal: str
    label: str
    holds: Fraction | None
    fails: Fraction | None
    proof: Result | None
    refutation: Result | None
    certificate: Answer | None
    reason: str

    @staticmethod
    def of(answer: Answer) -> "Bracket":
        """What a stored certificate says."""
        holds, fails = (rational_value(answer.values[end]) for end in ("holds", "fails"))
        goal = "min" if answer.question == "least" else "max"
        return Bracket(answer.names[0], goal, answer.verdict, holds, fails, None, None, answer, "")

    @property
    def beyond(self) -> Certificate | None:
        """The part of `certificate` which proves that the claim fails at the witness for every value further out."""
        return self.certificate.proofs[-1] if self.certificate else None

    def to_json(self) -> dict[str, Any]:
        return {
            "constant": self.constant,
            "goal": self.goal,
            "label": self.label,
            "holds": None if self.holds is None else _text(self.holds),
            "fails": None if self.fails is None else _text(self.fails),
            "reason": self.reason or None,
            "proof": None if self.proof is None else self.proof.to_json(),
            "refutation": None if self.refutation is None else self.refutation.to_json(),
            "beyond": self.beyond and self.beyond.to_json(),
            "certificate": self.certificate and self.certificate.to_json(),
        }

    def __str__(self) -> str:
        extreme, further = ("least", "smaller") if self.goal == "min" else ("greatest", "larger")
        lines = [f"{self.label}: the {extreme} {self.constant}"]
        if self.holds is not None:
            lines.append(f"proved for {self.constant} = {_text(self.holds)}")
        if self.fails is not None and self.refutation is not None:
            witness = self.refutation.certificate.witness if self.refutation.certificate else None
            point = ", ".join(f"{name} = {exact_value(value)}" for name, value in sorted((witness or {}).items()))
            lines.append(
                f"{self.refutation.verdict} for {self.constant} = {_text(self.fails)}" + (point and f", at {point}")
            )
        elif self.fails is not None and self.certificate is not None:
            problem = self.certificate.problem
            lines[1:1] = [f"claim: {problem.goal}", *(f"assuming: {assumption}" for assumption in problem.assumptions)]
            lines.append(f"fails for {self.constant} = {_text(self.fails)}")
        return "\n  ".join([*lines, self.reason or f"every {further} value that the assumptions allow fails too"])

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            [f"{self.label}:", "the least" if self.goal == "min" else "the greatest", variable(self.constant)]
        ]
        for value, result in ((self.holds, self.proof), (self.fails, self.refutation)):
            if value is not None and result is not None:
                at = values("at", result.certificate.witness if result.certificate else None)
                shown = parse_term(f"{self.constant} == {_text(value)}", sort=None)
                rows += [[f"{result.verdict} for", shown, ":", result.problem.goal], *at]
        return [*rows, [self.reason]] if self.reason else rows

    def __repr__(self) -> str:
        return f"Bracket({self.label!r}, holds={self.holds!r}, fails={self.fails!r})"


def _text(value: Fraction) -> str:
    if value and (power := round(log10(abs(value)))) not in range(-8, 9) and abs(value) == Fraction(10) ** power:
        return f"{'-' * (value < 0)}1e{power}"
    return "-" * (value < 0) + decimal_text(abs(value)).strip("()")


def best_constant(
    claim: Any,
    constant: Any,
    assume: Iterable[Any] = (),
    integers: Iterable[Any] = (),
    goal: str = "min",
    rtol: float = 1e-6,
    timeout: float = 60,
    *,
    given: Mapping[Any, str] | None = None,
) -> Bracket:
    """Bracket the least (`goal="min"`) or greatest (`"max"`) value of `constant` for which the claim holds.

    The claim must hold for all values of its other variables. The bracket's relative width is at most `rtol`.
    """
    require_timeout(timeout)
    if goal not in ("min", "max"):
        raise ValueError(f'goal must be "min" or "max"; got {goal!r}')
    if isinstance(rtol, bool) or not isinstance(rtol, int | float | Fraction) or not MIN_RTOL <= rtol < 1:
        raise ValueError(f"rtol must be a number from {MIN_RTOL} to below 1; got {rtol!r}")
    problem, constant = read_problem(claim, assume, integers, given), as_name(constant)
    if not isinstance(constant, str) or constant not in problem.variables():
        known = ", ".join(sorted(problem.variables())) or "none"
        raise ValueError(f"the constant {constant!r} is not a variable of the claim; its variables are: {known}")
    return _Bracketing(problem, constant, goal, Fraction(rtol), timeout).run()


class _Bracketing:
    def __init__(self, problem: Problem, name: str, goal: str, rtol: Fraction, timeout: float) -> None:
        self.problem, self.name, self.goal, self.rtol = problem, name, goal, rtol
        self.work = Work(timeout, decide)
        self.patience = timeout / 12
        # Values times `safe` grow in the direction in which the claim is expected to hold.
        self.safe = 1 if goal == "min" else -1
        self.whole = name in problem.integers
        self.results: dict[Fraction, Result] = {}

    def verdict(self, value: Fraction, patience: float = 0) -> str:
        """One of the four verdicts, or "excluded" if the assumptions rule the value out."""
        if value not in self.results or (patience and self.results[value].verdict == "undecided"):
            if self.work.left() <= 0:
                return "undecided"
            problem = instance(self.problem, {self.name: number(value)})
            self.results[value] = self.work.settle(problem, patience or self.patience)
        result = self.results[value]
        return "excluded" if result.reason == CONTRADICTION else result.verdict

    def run(self) -> Bracket:
        fails, holds = self._scan()
        if fails is None or holds is None:
            return self._bracket("undecided", holds, fails, self._why_no_bracket(holds))
        holds, hope = self._narrow(fails, holds)
        refuted = [
            v for v, result in self.results.items() if result.verdict in _FAILING and self.safe * (holds - v) > 0
        ]
        fails = min(refuted, key=lambda value: abs(holds - value))
        if not self._is_narrow(fails, holds):
            stuck = (
                self.results.get(hope, self.results[holds]).reason
                or "the time limit was reached, or the assumptions exclude the values between"
            )
            return self._bracket("undecided", holds, fails, f"the bracket could not be narrowed: {stuck}")
        if certificate := self._certify(holds, fails):
            return self._bracket("best", holds, fails, "", certificate)
        return self._bracket("local", holds, fails, "the values further out were not all shown to fail")

    def _why_no_bracket(self, holds: Fraction | None) -> str:
        if holds is None:
            doubts = [r.reason for r in self.results.values() if r.reason not in ("", CONTRADICTION)]
            return "no allowed value was found at which the claim holds" + (f": {doubts[0]}" if doubts else "")
        further, other = ("smaller", "max") if self.goal == "min" else ("larger", "min")
        reason = f"no {further} allowed value was found at which the claim fails"
        opposite = next((value for value in self._ladder() if self.verdict(value) in _FAILING), None)
        if opposite is None:
            return reason
        return f'{reason}; it fails for {self.name} = {_text(opposite)}, so the goal may be "{other}"'

    def _narrow(self, fails: Fraction, holds: Fraction) -> tuple[Fraction, Fraction]:
        """The boldest value proved and the boldest not refuted, which runs ahead where proofs are hard to find."""
        hope = holds
        while self.work.left() > 0:
            narrow = self._is_narrow(fails, hope)
            if narrow and hope == holds:
                break
            value = hope if narrow else self._between(fails, hope)
            verdict = self.verdict(value, self.work.left() / 2 if narrow else 0)
            if verdict in (*_FAILING, "excluded"):
                fails, hope = value, holds if narrow else hope
            elif verdict == "proved":
                holds = hope = value
            elif narrow:
                break
            else:
                hope, self.patience = value, max(self.patience * 0.7, 0.5)
        return holds, hope

    def _bracket(
        self, label: str, holds: Fraction | None, fails: Fraction | None, reason: str, answer: Answer | None = None
    ) -> Bracket:
        proof, refutation = (None if value is None else self.results[value] for value in (holds, fails))
        return Bracket(self.name, self.goal, label, holds, fails, proof, refutation, answer, reason)

    def _ladder(self) -> list[Fraction]:
        """Values at all scales, and at and near the limits that the assumptions put on the constant."""
        rungs = {*_LADDER, *near_limits(self.problem, self.name)}
        return sorted({Fraction(round(v)) if self.whole else v for v in rungs}, key=lambda value: self.safe * value)

    def _scan(self) -> tuple[Fraction | None, Fraction | None]:
        """A value that fails and a safer one that holds, as far as they are found."""
        ladder = self._ladder()
        start = ladder.index(Fraction(1))
        outward = [*ladder[start:], *reversed(ladder[:start])]
        holds = next((value for value in outward if self.verdict(value) == "proved"), None)
        if holds is None:
            return next((value for value in reversed(ladder) if self.verdict(value) in _FAILING), None), None
        for value in reversed(ladder[: ladder.index(holds)]):
            if (verdict := self.verdict(value)) in _FAILING:
                return value, holds
            holds = value if verdict == "proved" else holds
        return None, holds

    def _is_narrow(self, fails: Fraction, holds: Fraction) -> bool:
        # No width is small relative to a threshold of 0, so there the smallest scale has to do.
        return abs(holds - fails) <= max(
            self.rtol * min(abs(holds), abs(fails)), 1 if self.whole else _SCALES[0] * (not holds * fails)
        )

    def _between(self, fails: Fraction, hope: Fraction) -> Fraction:
        low, high = sorted((fails, hope))
        if self.whole:
            return Fraction((low + high) // 2)
        # Sharp constants tend to be simple fractions: try those, and then the value right beside one.
        simple = next((v for d in range(1, 17) if (v := Fraction(floor(low * d) + 1, d)) < high), None)
        if simple is not None and high - low <= 1:
            return simple
        for end, other in ((hope, fails), (fails, hope)):
            beside = end + (1 if other > end else -1) * Fraction(10) ** floor(
                log10(abs(end or Fraction(1)) * self.rtol / 2)
            )
            if end.denominator <= 16 and high - low <= 1 and low < beside < high:
                return beside
        if low * high > 0 and max(low / high, high / low) > 100:
            return Fraction(10) ** round(log10(low * high) / 2) * (1 if low > 0 else -1)
        unit = Fraction(10) ** floor(log10((high - low) / 4))
        return ceil((low + high) / 2 / unit - Fraction(1, 2)) * unit

    def _certify(self, holds: Fraction, fails: Fraction) -> Answer | None:
        """A certificate that the claim holds at one end, and fails for every allowed value from the other outwards."""
        refutation = self.results[fails].certificate
        if refutation is None or refutation.witness is None:
            return None
        claimed = Answer(
            self.problem,
            "least" if self.goal == "min" else "greatest",
            "best",
            (self.name,),
            values={"holds": number(holds), "fails": number(fails)},
            witness=refutation.witness,
        )
        return self.work.establish(claimed, 10)
