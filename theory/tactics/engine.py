"""Taking a goal apart, and the search as a whole."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from theory import derived
from theory.formula.binding import INTEGERS, TRUE
from theory.formula.sorts import SortError, sort_of
from theory.formula.tree import Expr, conjunction, conjuncts, make, negate, variable
from theory.presentation import in_words
from theory.proof.checker import arithmetic
from theory.proof.logic.definitions import definition
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import CertificateError, Problem
from theory.tactics import lemmas
from theory.tactics.algebra import atoms_of, is_comparison
from theory.tactics.closure import close
from theory.tactics.comparison import prove_comparison
from theory.tactics.congruence import prove_same
from theory.tactics.context import DIRECT, INVENTIVE, LAYERED, ROUTINE, Context, Fact, OutOfTime, Search, Unproved
from theory.tactics.extremes import prove_existence
from theory.tactics.independence import PREDICATES, prove_independent
from theory.tactics.instances import concluding_instances, facts_about
from theory.tactics.integrable import prove_integrable
from theory.tactics.plainly import by_form_alone
from theory.tactics.sums import as_a_last_resort, at_first_sight
from theory.tactics.survey import may_matter, simplified
from theory.tactics.waypoints import by_contradiction

MAX_NESTING = 40
FALSE = make("<", 1, 0)
# The effort of each round, and the seconds that it gives to one goal about numbers.
ROUNDS = ((INVENTIVE, 0.4), (LAYERED, 1.0), (LAYERED, 4.0))


class Prover:
    """A search for one goal, which can be run again for longer. What it has proved on the way is kept."""

    def __init__(self, facts: Sequence[Expr], goal: Expr, textbook: Mapping[str, Problem]) -> None:
        self.facts, self.goal = [derived.assume(fact) for fact in facts], goal
        self._search, self._round = Search(0, textbook, _solve, simplified), 0
        self._context: Context | None = None
        self._left: Expr | None = None

    def context(self, seconds: float) -> Context:
        """What is known at the start, for a search of another kind that has this long."""
        self._search.deadline = time.monotonic() + seconds
        return Context(self._search, None, self.facts)

    def run(self, seconds: float) -> Theorem | None:
        self._search.deadline = time.monotonic() + seconds
        with arithmetic(), suppress(OutOfTime, RecursionError):
            while self._round < len(ROUNDS):
                effort, self._search.patience = ROUNDS[self._round]
                self._context = self._context or Context(self._search, None, self.facts)
                try:
                    return self._context.prove(self.goal, effort)
                except Unproved as failure:
                    # A fresh context forgets the failures of this round.
                    self._left, self._context, self._round = failure.goal, None, self._round + 1
        return None

    @property
    def missing(self) -> str:
        """What was left to show, and what a standard result would have needed."""
        unproved = (part for part in conjuncts(self.goal) if part not in self._search.proved)
        left = next(unproved, self.goal) if self._left is None else self._left
        # A series or an integral that may diverge explains more than the comparison that it stands in.
        doubtful = (
            part for part in conjuncts(self.goal) if part.op == "integrable" and part.args[0].op != "everything"
        )
        left = next((part for part in doubtful if part not in self._search.proved), left)
        remains = f"it remains to show {in_words(left)}"
        for goal, fact in self._search.hints:
            if fact.needs and fact.missing not in (fact.formula, TRUE) and goal.variables() >= left.variables():
                return f"{remains}; {fact.source} would give it, but needs {in_words(fact.missing)}"
        return remains


def _solve(context: Context, goal: Expr, effort: int) -> Theorem:
    state = context.search
    state.check_time()
    failed: dict[Expr, tuple[int, Expr]] = context.memo("failed", dict)
    if goal in failed and failed[goal][0] >= effort:
        raise Unproved(failed[goal][1])
    if len(state.underway) > MAX_NESTING or any(g == goal and e <= effort for g, e in state.underway):
        raise Unproved(goal)
    state.underway.append((goal, effort))
    try:
        return state.remember(_by_form(context, goal, effort))
    except (CertificateError, SortError):
        failed[goal] = effort, goal
        raise Unproved(goal) from None
    except Unproved as failure:
        failed[goal] = effort, failure.goal
        raise
    finally:
        state.underway.pop()


def _by_form(context: Context, goal: Expr, effort: int) -> Theorem:
    if goal.op == "and":
        return _all_of(context, goal, effort)
    if goal.op == "implies":
        return derived.suppose(goal.args[0], context.assuming(goal.args[0]).prove(goal.args[1], effort))
    if found := by_form_alone(context, goal) or _directly(context, goal):
        return found
    if goal.op == "all":
        inner, element, body = context.entering(goal)
        return derived.generalise(goal, element, inner.prove(body, effort))
    is_about_indices = goal.plain and all(
        make("in", variable(name), INTEGERS) in context.known for name in goal.variables()
    )
    if effort == DIRECT or (is_about_indices and goal.variables()):
        raise Unproved(goal)
    if goal.op == "!=" and is_comparison(goal):
        for op in "><":
            if found := context.attempt(make(op, *goal.args), effort):
                return derived.logic(goal, found)
    if is_comparison(goal):
        if effort >= INVENTIVE and (found := at_first_sight(context, goal)):
            return found
        try:
            return prove_comparison(context, goal, effort)
        except Unproved:
            if effort < INVENTIVE or any(
                g.op == "implies" and g.args[0].op == "<=" for g, _ in context.search.underway
            ):
                raise
            return as_a_last_resort(context, goal, effort)
    return _predicate(context, goal, effort)


def _all_of(context: Context, goal: Expr, effort: int) -> Theorem:
    """In order, each with those before it. A side condition that resists may come out of the proof of a later part."""
    parts, proofs = conjuncts(goal), []
    waiting: list[Expr] = []
    for index, part in enumerate(parts):
        is_side_condition = index + 1 < len(parts) and (part.op in ("any", "integrable") or not is_comparison(part))
        # Only what says that something exists is likely to come out of a later proof.
        may_wait = part.op != "all" or any(inner.op in ("any", "integrable", "named") for inner in part.walk())
        try:
            first_effort = min(effort, ROUTINE) if may_wait else effort
            found = context.attempt(part, first_effort) if is_side_condition else context.prove(part, effort)
        except Unproved as failure:
            raise Unproved(conjunction(*waiting[:1], failure.goal)) from None
        if found is None:
            waiting.append(part)
        else:
            proofs.append(found)
            context = context.knowing(found) if index + 1 < len(parts) and part.op not in ("in", "implies") else context
    context = context.knowing(*proofs[-1:]) if waiting else context
    for part in waiting:
        proofs.append(context.prove(part, effort))
    return derived.gather(goal, *proofs)


def _directly(context: Context, goal: Expr) -> Theorem | None:
    """From the facts as they stand, by logic and arithmetic."""
    if goal.op in ("==", "<=", ">=") and goal.args[0] == goal.args[1]:
        return derived.equal(goal.args[0], goal.args[1]) if goal.op == "==" else derived.logic(goal)
    facts = facts_about(context, [goal])
    if found := next((theorem for theorem in facts if theorem.formula == goal), None):
        return found
    facts = [*facts, *concluding_instances(context, goal, facts)]
    if found := next((theorem for theorem in facts if theorem.formula == goal), None):
        return found
    if goal.op in ("all", "any", "integrable", *PREDICATES):
        return None
    return close(context, goal, [Fact.of(theorem) for theorem in facts if may_matter(theorem.formula, [goal])])


def _predicate(context: Context, goal: Expr, effort: int) -> Theorem:
    if goal.op == "integrable":
        return at_first_sight(context, goal) or prove_integrable(context, goal)
    key = context.algebra.key
    for theorem in facts_about(context, [goal]):
        known = theorem.formula
        if (
            known.op == goal.op
            and known.name == goal.name
            and (goal.op in ("call", "normal") or _head(known) == _head(goal) != goal or key(known) == key(goal))
        ):
            with suppress(Unproved):
                return derived.across(prove_same(context, known, goal), theorem)
    if goal.op == "==" and isinstance(sort_of(goal.args[0]), tuple):
        with suppress(Unproved):
            return prove_same(context, *goal.args)
    if goal.op == "any":
        try:
            return prove_existence(context, goal, effort)
        except Unproved:
            if effort < INVENTIVE or goal.args[0].op != "range":
                raise
            return by_contradiction(context, goal)
    if goal.op in PREDICATES:
        return prove_independent(context, goal)
    for fact in lemmas.concluding(context, goal, 2) if goal.op == "normal" else ():
        with suppress(Unproved):
            return derived.across(prove_same(context, fact.formula, goal), fact.theorem())
    if (meaning := definition(goal)) is not None:
        return derived.across(derived.unfold(goal), context.prove(meaning, effort))
    if goal.op == "not":
        opposite = negate(goal.args[0])
        if opposite != goal:
            return derived.logic(goal, context.prove(opposite, effort))
        return derived.logic(goal, derived.suppose(goal.args[0], context.assuming(goal.args[0]).prove(FALSE, effort)))
    if goal.op == "or":
        for part in goal.args:
            others = conjunction(*(negate(other) for other in goal.args if other != part))
            with suppress(Unproved):
                return derived.logic(goal, context.prove(make("implies", others, part), effort))
    if goal.op == "==" and not atoms_of(goal):
        difference = goal.args[0] - goal.args[1]
        return derived.logic(goal, context.prove(make("<=", make("dot", difference, difference), 0), effort))
    raise Unproved(goal)


def _head(formula: Expr) -> Expr:
    """The predicate that is applied, or the set that something is said to lie in."""
    return _head(formula.args[formula.op == "in"]) if formula.op in ("at", "in") else formula
