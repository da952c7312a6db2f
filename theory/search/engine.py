"""Depth-first search over the tactics' moves, deepened step by step.

A move is followed only if every goal that it leaves holds at the sample points. Each move has a cost, and so has
each earlier move that looked good and failed; a proof is sought within a budget that grows from round to round.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from theory.formula.parse import MAX_LENGTH
from theory.proof.certificate import Step
from theory.proof.problem import CertificateError
from theory.proof.rules import apply
from theory.proof.sequent import Sequent
from theory.proof.smt import QUICK_STEPS
from theory.search import (
    algebra,
    bounds,
    discrete,
    estimates,
    facts,
    identities,
    line,
    procedures,
    shape,
    substitution,
    tangents,
)
from theory.search.arithmetic import Z3_RULES, ask_z3, is_real_algebra
from theory.search.goal import Goal, Move, Tactic

MAX_DEPTH, MAX_BUDGET = 45, 40
STEPS_PER_MILLISECOND = 1000
_INVERSES = {"take logs", "exponentiate"}
_PAUSE = Move((), cost=2)
Steps = tuple[Step | Callable[[Sequent], Step | None], ...]


class Stuck(Exception):
    """No proof was found; `sequent` is what was left on the most promising path."""

    def __init__(self, sequent: Sequent) -> None:
        self.sequent = sequent


class OutOfTime(Exception):
    pass


class _Unsuitable(Exception):
    """The rule does not apply, or leaves a goal that is false at a sample."""


def is_evident(sequent: Sequent) -> bool:
    """A goal that is too large to expand may still yield to a rule that works on its text."""
    with suppress(CertificateError):
        return sequent.is_evident()
    return False


_OTHER: tuple[Tactic, ...] = (
    facts.connectives,
    facts.units,
    facts.focus,
    facts.equations,
    procedures.polynomials,
    facts.absurdity,
    identities.angles,
    identities.inverses,
    identities.factorials,
    algebra.kinks,
    facts.both_directions,
    facts.branches,
    facts.alternatives,
)
_INEQUALITY: tuple[Tactic, ...] = (
    facts.focus,
    procedures.untouched,
    facts.equations,
    facts.plain_ranges,
    identities.factorials,
    algebra.kinks,
    line.singular_ends,
    algebra.factors,
    algebra.clear_tail,
    algebra.match_fact,
    procedures.polynomials,
    facts.absurdity,
    procedures.portfolio,
    procedures.opaque_polynomials,
    tangents.separable,
    identities.angles,
    bounds.approximants_first,
    estimates.binomials,
    estimates.round_numbers,
    algebra.two_products,
    estimates.inverted_bound,
    estimates.bounded_variable,
    substitution.homogeneity,
    discrete.rounding,
    discrete.floors,
    discrete.few_values,
    discrete.induction,
    discrete.stirling,
    discrete.whole_gaps,
    identities.monotone_pairs,
    bounds.stirling_series,
    estimates.separate,
    estimates.use_facts,
    bounds.powers,
    estimates.tangents,
    substitution.inner_expression,
    algebra.lone_exponential,
    algebra.clear_root,
    facts.solved_bounds,
    identities.inverses,
    line.one_variable,
    algebra.exponentiate,
    shape.several_variables,
    bounds.approximants,
    estimates.drop_terms,
    estimates.monotone_functions,
    algebra.kinks_in_facts,
    facts.branches,
    facts.alternatives,
    facts.contrapose,
    discrete.small_cases,
    shape.inflections,
    shape.boxes,
)


class Engine:
    def __init__(self, last_deadline: float = 0) -> None:
        """z3 cannot resume a query, so one that has begun may go on until `last_deadline`."""
        self.deadline, self.last_deadline = 0.0, last_deadline
        self._effort = 0
        self.budget = 2
        self.left: Sequent | None = None
        self._goals: dict[Sequent, Goal] = {}
        self._moves: dict[Sequent, tuple[list[Move], Iterator[Move]]] = {}
        self._proved: dict[Sequent, Step | None] = {}
        self._failed: dict[Sequent, tuple[int, Sequent]] = {}
        self._applied: dict[tuple[Sequent, Step], list[Sequent] | None] = {}
        self._z3: dict[tuple[Sequent, str], tuple[str, int]] = {}
        self._rules: list[set[str]] = []
        self._wasted = 0.0
        # Goals that hold at the samples, but that z3 has refuted.
        self._false: set[Sequent] = set()
        self._path: list[tuple[object, ...]] = []

    def search(self, sequent: Sequent, deadline: float) -> Step | None:
        """A proof that starts with "claim", or None at the deadline. A later call goes on where this one stopped."""
        self.deadline = deadline
        while not self.is_spent:
            try:
                return self._follow(sequent, (Step("claim"),), self.budget)
            except Stuck as stuck:
                self.left = stuck.sequent
                self.budget += 1 + self.budget // 4
            except _Unsuitable:
                self.budget = MAX_BUDGET
            except OutOfTime:
                break
        return None

    @property
    def is_spent(self) -> bool:
        return self.budget >= MAX_BUDGET

    def has_proved(self, sequent: Sequent) -> bool:
        return sequent in self._proved

    def _goal(self, sequent: Sequent) -> Goal:
        if sequent not in self._goals:
            self._goals[sequent] = Goal(sequent)
        return self._goals[sequent]

    def _is_evident(self, sequent: Sequent) -> bool:
        if sequent not in self._proved and sequent not in self._goals and is_evident(sequent):
            self._proved[sequent] = None
        return sequent in self._proved and self._proved[sequent] is None

    def _prove(self, sequent: Sequent, budget: int) -> Step | None:
        if self._is_evident(sequent) or sequent in self._proved:
            return self._proved[sequent]
        if sequent in self._failed and self._failed[sequent][0] >= budget:
            raise Stuck(self._failed[sequent][1])
        goal = self._goal(sequent)
        gist: object = goal.formula
        with suppress(CertificateError):
            gist = goal.poly
        place = (frozenset(goal.facts), gist, goal.relation, sequent.variables())
        if place in self._path or len(self._path) > MAX_DEPTH:
            raise Stuck(sequent)
        self._path.append(place)
        try:
            proof = self._proved[sequent] = self._choose(sequent, budget)
        except Stuck as stuck:
            self._failed[sequent] = budget, stuck.sequent
            raise
        finally:
            self._path.pop()
        return proof

    def _choose(self, sequent: Sequent, budget: int) -> Step | None:
        failures: list[Sequent] = []
        for option in self._options(sequent):
            if sequent in self._false or budget < len(failures) + (option.cost if option is _PAUSE else 0):
                break
            rules = {step.rule for step in option.steps if isinstance(step, Step)}
            undoes = any(rules & _INVERSES and rules | earlier >= _INVERSES for earlier in self._rules[-3:])
            if undoes or option is _PAUSE or option.cost + len(failures) > budget or not self._affords(option):
                continue
            self._rules.append(rules)
            start, self._effort = time.process_time(), option.effort
            try:
                return self._follow(sequent, option.steps, budget - option.cost - len(failures))
            except _Unsuitable:
                self._wasted += time.process_time() - start if option.effort else 0
                continue
            except Stuck as stuck:
                failures.append(stuck.sequent)
                if option.final:
                    break
            finally:
                self._rules.pop()
        raise Stuck(next((left for left in failures if self._is_telling(left, sequent)), sequent))

    def _affords(self, option: Move) -> bool:
        """Failures of the slow procedures may take up a fixed time, and more in each round."""
        seconds = option.effort / 1000
        in_time = time.monotonic() + seconds / 2 < max(self.deadline, self.last_deadline)
        return not seconds or (in_time and self._wasted + seconds <= 1 + 0.35 * self.budget)

    def _is_telling(self, left: Sequent, sequent: Sequent) -> bool:
        """Whether a reader learns more from this open goal than from the one it came from."""
        return len(str(left.goal)) <= max(120, len(str(sequent.goal))) and self._goal(left).samples.size > 0

    def _options(self, sequent: Sequent) -> Iterator[Move]:
        """The moves for a goal, worked out only once and only as far as they are needed."""
        if sequent not in self._moves:
            self._moves[sequent] = [], self._generate(self._goal(sequent))
        listed, more = self._moves[sequent]
        yield from list(listed)
        for option in more:
            if option not in listed:
                listed.append(option)
                yield option

    def _generate(self, goal: Goal) -> Iterator[Move]:
        """Free moves as they come, then the others by cost."""
        later = []
        for tactic in _INEQUALITY if goal.is_inequality else _OTHER:
            with suppress(CertificateError):
                for option in tactic(goal):
                    if option.cost:
                        later.append(option)
                    else:
                        yield option
        yield from sorted(later, key=lambda option: option.cost)
        # Even proposing these is slow, so they wait until a search with some budget gets this far.
        yield _PAUSE
        with suppress(CertificateError):
            yield from procedures.last_resorts(goal) if goal.is_inequality else ()

    def _follow(self, sequent: Sequent, steps: Steps, budget: int) -> Step | None:
        # First lay out the whole move, so that a false goal at its end is noticed before anything is proved.
        plan: list[tuple[Step, list[Sequent]]] = []
        last: Sequent | None = sequent
        for entry in steps:
            if last is None or (plan and self._is_evident(last)):
                break
            if (step := entry if isinstance(entry, Step) else entry(last)) is not None:
                goals = self._apply(last, step)
                plan.append((step, goals[:-1]))
                last = goals[-1] if goals else None
        open_goals = [*([last] if last else []), *(goal for _, goals in plan for goal in goals)]
        for goal in open_goals:
            if not self._is_evident(goal) and not self._goal(goal).is_plausible():
                raise _Unsuitable
        sides = [[self._side(goal, step, budget) for goal in goals] for step, goals in plan]
        proofs = [self._side(last, plan[-1][0] if plan else Step(""), budget)] if last else []
        proof = proofs[0] if proofs else None
        for (step, _), side in reversed(list(zip(plan, sides, strict=True))):
            proof = replace(step, proofs=(*side, *proofs))
            proofs = [proof]
        return proof

    def _side(self, sequent: Sequent, step: Step, budget: int) -> Step | None:
        # A "have" may carry the first steps for proving its formula.
        if step.proofs and sequent.goal == step.formulas[0] and not self._is_evident(sequent):
            return self._follow(sequent, tuple(first for first in step.proofs if first), budget)
        return self._prove(sequent, budget)

    def _apply(self, sequent: Sequent, step: Step) -> list[Sequent]:
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if step.rule in Z3_RULES:
            return self._arithmetic(sequent, step.rule)
        if (sequent, step) not in self._applied:
            try:
                fits = all(len(str(part)) < MAX_LENGTH / 2 for part in (*step.terms, *step.formulas))
                self._applied[sequent, step] = apply(sequent, step) if fits else None
            except CertificateError:
                self._applied[sequent, step] = None
        if (goals := self._applied[sequent, step]) is None:
            raise _Unsuitable
        return goals

    def _arithmetic(self, sequent: Sequent, rule: str) -> list[Sequent]:
        steps = self._effort * STEPS_PER_MILLISECOND or QUICK_STEPS * 4 ** min(self.budget // 3, 3)
        answer, spent = self._z3.get((sequent, rule), ("unknown", 0))
        if answer == "unknown" and spent < steps:
            with suppress(CertificateError):
                answer = ask_z3(sequent, rule, steps, max(self.deadline, self.last_deadline))
            self._z3[sequent, rule] = answer, steps
        if answer == "sat" and rule == "arithmetic as written" and is_real_algebra(sequent):
            self._false.add(sequent)
        if answer != "unsat":
            raise _Unsuitable
        return []
