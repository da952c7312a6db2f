"""Proposals for a witness that defeats every constant.

A size S grows with the constants, or with their reciprocals. Each variable either stays at a simple value or moves
with S along a path: to infinity, to zero, or to a limit that the assumptions set. Many such choices are tried at once
in floating point, and the simplest that survive are tried again with Arb, for constants of very different sizes.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations, islice, product
from typing import Any

import numpy as np

from theory.formula.domain import conditions, rational_value
from theory.formula.tree import Expr, conjuncts, make, number, variable
from theory.proof.answer import restrictions
from theory.proof.checker import arithmetic
from theory.proof.point import is_defined, is_true
from theory.proof.problem import CertificateError, Problem
from theory.questions import sampling

Family = dict[str, Expr]
CHOICES, MAX_CONFIRMATIONS, MAX_FAMILIES = 20_000, 1000, 4
_S = variable("S′")
_PATHS = [_S, _S**2, make("exp", _S), _S**4, make("exp", _S**2), make("exp", make("exp", _S))]
_SIMPLE = [number(Fraction(text)) for text in ("1", "2", "1/2", "0", "-1", "10", "1/10", "3")]
_STRETCHES = (1, 10, 1000, 10**6)
_ROUGH = ("1", "1/4", "4")
_FINE = ("1", "1000", "1/1000", "30", "1/30", "4", "1/4", "1e25", "1e-25")


@np.errstate(all="ignore")
def propose(
    problem: Problem, constants: Sequence[str], eventually: str, seen: Sequence[Family], timeout: float
) -> list[tuple[Family, str]]:
    """Families with the verdict that each seems to show. `seen` are witnesses against particular constants."""
    deadline = time.monotonic() + 0.8 * timeout
    search = _Search(problem, constants, eventually, seen)
    found: list[tuple[Family, str]] = []
    with arithmetic():
        for family in islice(_distinct(search.survivors()), MAX_CONFIRMATIONS):
            if time.monotonic() > deadline or len(found) == MAX_FAMILIES:
                break
            if verdict := search.confirmed(family):
                found.append((family, verdict))
    return sorted(found, key=lambda entry: entry[1] != "refuted")


def _distinct(families: Iterator[Family]) -> Iterator[Family]:
    seen = set()
    for family in families:
        if (key := tuple(family.values())) not in seen:
            seen.add(key)
            yield family


def _verdict_at(problem: Problem, point: Mapping[str, Expr]) -> str | None:
    """What the point shows: "refuted", "undefined" or "", and None if Arb cannot tell. Wholeness is not tested."""
    try:
        if not all(is_defined(fact := a.substitute(point)) and is_true(fact) for a in problem.assumptions):
            return ""
        goal = problem.goal.substitute(point)
        return "undefined" if not is_defined(goal) else "" if is_true(goal) else "refuted"
    except (CertificateError, ValueError, OverflowError):
        return None


class _Search:
    def __init__(self, problem: Problem, constants: Sequence[str], eventually: str, seen: Sequence[Family]) -> None:
        self.problem, self.constants, self.eventually = problem, constants, eventually
        self.order = [name for name in sampling.variable_order(problem, eventually) if name not in constants]
        edges = sampling.limits([*problem.assumptions, *conditions(problem.goal)], [*constants, *self.order])
        self.options = {
            name: self._options(name, edges[name], [w[name] for w in seen if name in w]) for name in self.order
        }
        ways = [[variable(name), 1 / variable(name), variable(name) + 1 / variable(name)] for name in constants]
        totals = [reduce(Expr.__add__, parts) for parts in islice(product(*ways), 81)] if constants else [None]
        self.sizes = [(total, stretch) for stretch in _STRETCHES for total in totals]

    def _options(self, name: str, edges: list[tuple[str, Expr]], seen: list[Expr]) -> dict[Expr, float]:
        """Each with its cost, which is low for what is simple to read and to prove."""
        ends = list(dict.fromkeys(limit for _, limit in edges))[:4]
        if given := [limit for op, limit in edges if op == "=="]:
            return dict.fromkeys(given, 0)
        fixed = {value: index / 8 for index, value in enumerate(_SIMPLE)}
        fixed = {value: 1.5 for value in seen[:3] if len(str(value)) < 7} | fixed
        fixed |= {end: 0.5 for end in ends if end not in fixed}
        fixed |= {(low + high) / 2: 1 for low, high in combinations(ends, 2)}
        fixed |= {near: 1.2 for end in ends if end.variables() for near in (end + 1, end - 1, 2 * end, end / 2)}
        moving: dict[Expr, float] = {}
        for cost, path in enumerate(_PATHS, 2):
            moving |= {path: cost, -path: cost + 1}
            for end in (end for end in ends if end.variables()):
                moving |= dict.fromkeys((end * path, end / path, end + path), cost + 1)
            if name not in self.problem.integers:
                moving |= {1 / path: cost, -1 / path: cost + 1}
                for end in (end for end in ends if rational_value(end) != 0):
                    moving |= dict.fromkeys((end + 1 / path, end - 1 / path), cost + 0.5)
        if name in self.problem.integers:
            whole = {value: cost for value, cost in fixed.items() if (rational_value(value) or 0) % 1 == 0}
            fixed = {self._rounded(value): cost for value, cost in whole.items()}
            moving = {make("ceil", value): cost for value, cost in moving.items()}
            moving |= {2 * make("ceil", _S): 3.5, 2 * make("ceil", _S) + 1: 3.5, make("**", 2, make("ceil", _S)): 4.5}
        if name == self.eventually:
            return moving
        return fixed | moving if self.constants else fixed

    def _rounded(self, value: Expr) -> Expr:
        plain = all(part.op in ("num", "var", "+", "-", "*", "neg") for part in value.walk())
        return value if plain and value.variables() <= self.problem.integers else make("ceil", value)

    def _size(self, index: int, name: str) -> Expr:
        """Only the variable of `eventually` may follow the threshold, for which its own name stands."""
        total, stretch = self.sizes[index]
        if name == self.eventually:
            total = variable(name) if total is None else total + variable(name)
        return number(2) if total is None else total + 2 if stretch == 1 else stretch * (total + 1)

    def _trials(self, texts: Sequence[str], count: int) -> list[Family]:
        """Values of the constants that the assumptions allow, and of the threshold."""
        own = Problem(make(">=", 0, 1), tuple(restrictions(self.problem, self.constants)))
        names = [*self.constants, *filter(None, [self.eventually])]
        indices = sorted(
            islice(product(range(len(texts)), repeat=len(names)), 10_000), key=lambda i: (len(set(i)), max(i))
        )
        points = ({name: number(Fraction(texts[i])) for name, i in zip(names, index, strict=True)} for index in indices)
        late = (point for point in points if not self.eventually or Fraction(str(point[self.eventually])) >= 1)
        with arithmetic():
            return list(islice((point for point in late if _verdict_at(own, point)), count))

    def survivors(self) -> Iterator[Family]:
        random, trials = np.random.default_rng(0), self._trials(_ROUGH, 7) or self._trials(_FINE, 3)
        if not trials:
            return
        costs = [np.array(list(self.options[name].values())) for name in self.order]
        costs.append(np.array([len(str(total)) / 8 + np.log10(stretch) for total, stretch in self.sizes]))
        chosen = np.unique([random.choice(len(c), CHOICES, p=(w := 0.7**c) / w.sum()) for c in costs], axis=1)
        start = {name: np.array([float(Fraction(str(trial[name]))) for trial in trials]) for name in trials[0]}
        points: dict[str, Any] = {name: np.tile(start[name], (chosen.shape[1], 1)) for name in self.constants}
        for name, picks in zip(self.order, chosen, strict=False):
            sizes = np.array([sampling.value(self._size(i, name), start) for i in range(len(self.sizes))])[chosen[-1]]
            values = np.empty(sizes.shape)
            for index, option in enumerate(self.options[name]):
                rows = picks == index
                values[rows] = sampling.value(option, {k: v[rows] for k, v in points.items()} | {_S.name: sizes[rows]})
            points[name] = values
        facts = [fact for assumption in self.problem.assumptions for fact in conjuncts(assumption)]
        # Overflow and underflow leave a choice unclear, but do not rule it out.
        lost = reduce(np.logical_or, ((np.abs(v) > 1e150) | ((np.abs(v) < 1e-150) & (v != 0)) for v in points.values()))
        unmet = sampling.truth(facts, points, sharp=False) == sampling.FALSE
        holds = np.where(unmet, sampling.TRUE, sampling.truth([self.problem.goal], points, sharp=False))
        breaks = np.where(lost, sampling.UNCLEAR, -holds)
        if self.eventually:
            breaks = np.where(points[self.eventually] >= start[self.eventually], breaks, sampling.FALSE)
        cost = sum(c[picks] for c, picks in zip(costs, chosen, strict=True)) + 3 * (breaks == 0).mean(axis=1)
        for column in np.argsort(cost, kind="stable"):
            if breaks[column].min() != sampling.FALSE:
                family: Family = {}
                for name, pick in zip(self.order, chosen[:, column], strict=False):
                    size = {_S.name: self._size(chosen[-1, column], name)}
                    family[name] = list(self.options[name])[pick].substitute(family | size)
                yield family

    def confirmed(self, family: Family) -> str:
        """The one verdict at all trials. Some may be beyond Arb, as a tower of exponentials is."""
        verdicts: set[str] = set()
        unknown = 0
        for trial in self._fine:
            verdict = _verdict_at(self.problem, trial | {name: v.substitute(trial) for name, v in family.items()})
            unknown += verdict is None
            verdicts |= set() if verdict is None else {verdict}
            if "" in verdicts or len(verdicts) > 1:
                return ""
            if unknown > 2:
                break
        return verdicts.pop() if verdicts else ""

    @cached_property
    def _fine(self) -> list[Family]:
        return self._trials(_FINE, 60)
