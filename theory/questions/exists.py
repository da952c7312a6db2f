"""Is there a positive constant for which a claim holds? Does it hold from some point on?

Values are tried from moderate to extreme, and each witness rules out later values for free. Once the moderate ones
have failed, a family of witnesses against all values is looked for.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from typing import Any

from theory.bridges.notebook import Row, listed, values
from theory.children import TIME_LEFT
from theory.formula.binding import fresh
from theory.formula.sorts import free_variables
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, number, variable
from theory.proof.answer import Answer, instance
from theory.proof.checker import arithmetic
from theory.proof.point import judge
from theory.proof.problem import CertificateError, Problem
from theory.prover import CONTRADICTION, Result, exact_value, settle
from theory.questions.establish import Decide, Work, proposers
from theory.questions.isolate import comparisons, solutions
from theory.questions.limits import near_limits

MAX_CONSTANTS = 6
Values = dict[str, Fraction]
_MODERATE = [Fraction(size) for size in (2, 4, 16, 100, 10**4)]
_EXTREME = [Fraction(10) ** power for power in (8, 16, 50, 300)]
_ROUND = [step * Fraction(10) ** power for power in range(301) for step in (1, 2, 3, 4, 5, 6, 8)]
_FRACTIONS = list(dict.fromkeys(Fraction(p, n - p) for n in range(2, 18) for p in range(1, n)))
_MAX_GRID = 3000
_BRIEF = 0.7


@dataclass(frozen=True, repr=False)
class Existence(Result):
    """The result of `prove` with `exists` or `eventually`. A witness is a family: formulas in the constants."""

    exists: tuple[str, ...] = ()
    eventually: str = ""

    @staticmethod
    def of(answer: Answer) -> "Existence":
        return Existence(answer.problem, answer.verdict, answer, exists=answer.names, eventually=answer.eventually)

    @property
    def constants(self) -> dict[str, Fraction | Expr]:
        """The values at which the claim is proved, and the threshold under the name of its variable."""
        return {name: exact_value(value) for name, value in self._values.items()}

    @property
    def _values(self) -> Mapping[str, Expr]:
        return self.certificate.values if isinstance(self.certificate, Answer) else {}

    def _found(self) -> list[Expr]:
        return [make(">=" if name == self.eventually else "==", variable(name), v) for name, v in self._values.items()]

    def steps(self) -> list[str]:
        names, late = ", ".join(self.exists), self.eventually
        if self.verdict == "proved":
            others = ", ".join(sorted(self._values[late].variables())) if late else ""
            remark = f" The threshold depends on {others}." * bool(others)
            lead = f"It holds for {' and '.join(map(str, self._found())).replace('==', '=')}.{remark}"
        elif self.witness is not None:
            every = [f"all positive {names}"] * bool(names) + [
                f"every threshold {_threshold(self.problem)} of {late}"
            ] * bool(late)
            point = _assignments(self._family())
            failing = "false" if self.verdict == "refuted" else "undefined"
            lead = f"For {' and '.join(every)}, it is {failing}{point and f' at {point}'}."
        else:
            return []
        return [lead, *super().steps()]

    def _family(self) -> dict[str, Expr]:
        witness = self.certificate.witness if self.certificate else None
        return _written(witness or {}, self.problem, self.eventually)

    def sides(self) -> list[tuple[Expr, str, str]]:
        return []

    def rows(self) -> list[Row]:
        rows = [row for row in super().rows() if row[0] != "at"]
        every = listed("for all positive", map(variable, self.exists)) if self.witness is not None else []
        return [*rows, *listed("for", self._found()), *every, *values("at", self._family())]

    def to_json(self) -> dict[str, Any]:
        question = {"exists": list(self.exists), "eventually": self.eventually or None}
        return question | {"constants": {name: str(v) for name, v in self._values.items()}} | super().to_json()


def _threshold(problem: Problem) -> Expr:
    return fresh("N", REAL, problem.variables())


def _written(family: Mapping[str, Expr], problem: Problem, eventually: str) -> dict[str, Expr]:
    """With a letter of its own for the threshold, where a certificate has the variable's name."""
    return {name: value.substitute({eventually: _threshold(problem)}) for name, value in sorted(family.items())}


def _assignments(point: Mapping[str, Expr]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in point.items())


def find_constants(
    problem: Problem, names: Sequence[str], eventually: str, timeout: float, beyond: Decide = settle
) -> Existence:
    unknowns = [*names, *filter(None, [eventually])]
    for name in unknowns:
        require_variable(problem, name)
    if len(set(unknowns)) < len(unknowns) or len(names) > MAX_CONSTANTS:
        raise ValueError(f"name each constant once, and at most {MAX_CONSTANTS} of them; got {', '.join(unknowns)}")
    search = _Search(problem, tuple(names), eventually, Work(timeout, beyond))
    if answer := search.run():
        return Existence.of(answer)
    return Existence(problem, "undecided", reason=search.reason(), exists=tuple(names), eventually=eventually)


def require_variable(problem: Problem, name: object) -> None:
    if not isinstance(name, str) or name not in problem.variables():
        known = ", ".join(sorted(problem.variables())) or "none"
        raise ValueError(f"{name!r} is not a variable of the claim; its variables are: {known}")
    if not free_variables(problem.goal, *problem.assumptions)[name].plain:
        raise ValueError(f"{name} is not a number, so it can be neither a constant nor an unknown")


class _Search:
    def __init__(self, problem: Problem, names: tuple[str, ...], eventually: str, work: Work) -> None:
        self.problem, self.names, self.eventually, self.work = problem, names, eventually, work
        self.unknowns = [*names, *filter(None, [eventually])]
        self.witnesses: list[dict[str, Expr]] = []
        self.doubts: list[tuple[Values, str]] = []
        self.excluded = True
        self.starts: dict[Problem, list[Expr]] = {}
        self.families: list[tuple[dict[str, Expr], str]] = []

    def run(self) -> Answer | None:
        proposers.warm()
        work = self.work
        if found := self._first(self._rays(_MODERATE), _BRIEF, doubts=1):
            return found
        arguments = (self.names, self.eventually, self.witnesses, TIME_LEFT)
        self.families = work.propose(
            "families:propose", self.problem, *arguments, patience=work.timeout / 2, weaker=True
        )
        # Most proofs are quick, so every way gets a short try before any gets a long one.
        for patience in (_BRIEF, 4 * _BRIEF, work.timeout / 4, work.timeout):
            found = self._refuted(patience) or self._first(self._rays([*_MODERATE, *_EXTREME]), patience, doubts=2)
            if found := found or self._dependent_threshold(patience) or self._first(self._grid(), patience, doubts=1):
                return found
        return None

    def reason(self) -> str:
        if self.excluded:
            return CONTRADICTION
        if self.families:
            point = _written(self.families[0][0], self.problem, self.eventually)
            return f"it failed wherever it was tried at {_assignments(point)}, but was not proved to fail there always"
        if self.doubts:
            tried, why = self.doubts[0]
            return f"at {', '.join(f'{name} = {float(value):g}' for name, value in tried.items())}: {why}"
        return "it failed at every value that was tried, but no family of witnesses against all values was found"

    def _instance(self, chosen: Values) -> Problem:
        claim = instance(self.problem, {name: number(chosen[name]) for name in self.names})
        late = [make(">=", variable(self.eventually), chosen[self.eventually])] if self.eventually else []
        return Problem(claim.goal, (*claim.assumptions, *late), claim.integers)

    def _verdict(self, chosen: Values, patience: float) -> str:
        """ "proved", "undecided" or "failed"."""
        if any(chosen[name].denominator > 1 for name in self.problem.integers & set(self.names)):
            return "failed"
        problem = self._instance(chosen)
        if all(formula.plain for formula in (problem.goal, *problem.assumptions)):
            with arithmetic():
                for witness in reversed(self.witnesses[-30:]):
                    with suppress(CertificateError):
                        judge(problem, witness)
                        return "failed"
        result = self.work.settle(problem, patience)
        if result.reason == CONTRADICTION:
            return "failed"
        self.excluded = False
        if result.verdict == "undecided":
            self.doubts.append((chosen, result.reason))
        elif problem.plain and result.certificate and result.certificate.witness is not None:
            self.witnesses.append(result.certificate.witness)
        return result.verdict if result.verdict in ("proved", "undecided") else "failed"

    def _first(self, candidates: Iterator[Values], patience: float, doubts: int) -> Answer | None:
        """An answer from the first values that are proved. It gives up after so many that stay undecided."""
        for chosen in candidates:
            if self.work.left() <= 0 or not doubts:
                break
            verdict = self._verdict(chosen, patience)
            if verdict == "proved":
                # The answer is secured before any time goes into a better one.
                answer = self._answer(chosen)
                return self._answer(self._improved(chosen, max(patience, self.work.timeout / 30))) or answer
            doubts -= verdict == "undecided"
        return None

    def _answer(self, chosen: Mapping[str, Fraction | Expr], patience: float = 0) -> Answer | None:
        found = {name: value if isinstance(value, Expr) else number(value) for name, value in chosen.items()}
        claimed = Answer(self.problem, "exists", "proved", self.names, eventually=self.eventually, values=found)
        return self.work.establish(claimed, patience or self.work.timeout)

    def _rays(self, sizes: Sequence[Fraction]) -> Iterator[Values]:
        """Each constant at 1, at a size or at its reciprocal. A threshold only grows."""
        yield dict.fromkeys(self.unknowns, Fraction(1))
        ways = [(1,) if name == self.eventually else (1, -1, 0) for name in self.unknowns]
        for size in sizes:
            for powers in sorted(product(*ways), key=lambda powers: powers.count(0)):
                yield {name: size**power for name, power in zip(self.unknowns, powers, strict=True)}

    def _grid(self) -> Iterator[Values]:
        """For constants that must lie in a narrow range, or be of unlike sizes."""
        sizes = [*_MODERATE[2:], *_EXTREME[:2]]
        ladders = [
            [*sizes, _EXTREME[-1]]
            if name == self.eventually
            else [
                *(value for value in near_limits(self.problem, name) if value > 0),
                *_FRACTIONS[:7],
                *(size**power for size in sizes for power in (1, -1)),
                *_FRACTIONS[7:],
            ]
            for name in self.unknowns
        ]
        width = round(_MAX_GRID ** (1 / len(ladders)))
        for index in islice(sorted(product(*(range(len(ladder[:width])) for ladder in ladders)), key=sum), _MAX_GRID):
            yield {name: ladder[i] for name, ladder, i in zip(self.unknowns, ladders, index, strict=True)}

    def _improved(self, chosen: Values, patience: float) -> Values:
        """Constants nearer to 1, among round numbers, and then the least whole threshold, as far as is quick."""
        stop = self.work.left() * 2 / 3
        for name in self.unknowns:
            power = 1 if chosen[name] >= 1 else -1
            ladder = [size**power for size in _ROUND if size < chosen[name] ** power]
            chosen, failed = self._bisect(chosen, name, ladder, patience, stop)
            if name == self.eventually and chosen[name] - failed > 1:
                step = max((chosen[name] - failed) // 10**6, 1)
                chosen = self._bisect(chosen, name, range(int(failed) + step, int(chosen[name]), step), patience, stop)[
                    0
                ]
        return chosen

    def _bisect(
        self, chosen: Values, name: str, ladder: Sequence[Fraction | int], patience: float, stop: float
    ) -> tuple[Values, Fraction]:
        """The first value of the ladder that is proved, and the one before it."""
        low, high = -1, len(ladder)
        while high - low > 1 and self.work.left() > stop:
            trial = chosen | {name: Fraction(ladder[middle := (low + high) // 2])}
            if self._verdict(trial, min(patience, self.work.left() - stop)) == "proved":
                chosen, high = trial, middle
            else:
                low = middle
        return chosen, Fraction(ladder[low] if low >= 0 else 0)

    def _refuted(self, patience: float) -> Answer | None:
        for family, verdict in self.families[:4]:
            claimed = Answer(self.problem, "exists", verdict, self.names, eventually=self.eventually, witness=family)
            if answer := self.work.establish(claimed, patience):
                return answer
        return None

    def _dependent_threshold(self, patience: float) -> Answer | None:
        """A threshold that is a formula: in the other variables, or a number too large to write out."""
        if not self.eventually:
            return None
        constants = [dict(zip(self.names, sizes, strict=True)) for sizes in _some_sizes(len(self.names))]
        for chosen in constants:
            claim = instance(self.problem, {name: number(value) for name, value in chosen.items()})
            if claim not in self.starts:
                self.starts[claim] = self._starts(claim)
            for start in self.starts[claim]:
                if answer := self._answer({**chosen, self.eventually: start}, patience):
                    return answer
        return None

    def _starts(self, claim: Problem) -> list[Expr]:
        name = self.eventually
        if claim.variables() - {name} and not self.families:
            return self.work.propose("regions:thresholds", claim, name, patience=self.work.timeout / 2)
        roots = [root for comparison in comparisons([claim.goal], name) for root in solutions(comparison, name)]
        return [start for root in roots[:2] for start in (root, root + 1)]


def _some_sizes(count: int) -> Iterator[tuple[Fraction, ...]]:
    return islice(product((Fraction(1), Fraction(16), Fraction(1, 16)), repeat=count), 9)
