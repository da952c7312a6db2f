"""Proving one comparison, with ever more effort."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from theory import derived
from theory.formula.binding import INTEGERS, OUTCOMES, at, over
from theory.formula.tree import Expr, make, negate
from theory.proof.logic.theorem import Theorem
from theory.tactics import events, lemmas, pointwise, sums, tangents, vectors
from theory.tactics.algebra import (
    FUNCTIONALS,
    INEQUALITIES,
    ONE,
    ZERO,
    atoms_of,
    gap,
    is_comparison,
    replaced,
    unfolded,
)
from theory.tactics.choice import pick_and_close, would_suffice
from theory.tactics.closure import by_logic, close
from theory.tactics.congruence import prove_same
from theory.tactics.context import DIRECT, INVENTIVE, LAYERED, Context, Fact, Unproved
from theory.tactics.estimate import ABOVE, BELOW, has_no_mean, sign
from theory.tactics.extremes import least_bounds, with_extremes
from theory.tactics.independence import PREDICATES
from theory.tactics.lifting import as_written
from theory.tactics.majorants import majorants
from theory.tactics.multipliers import less_all_hypotheses, less_one_hypothesis
from theory.tactics.plausibility import guess
from theory.tactics.routine import parameter_signs, routine_facts
from theory.tactics.samples import choices_in, unknowns
from theory.tactics.survey import Survey
from theory.tactics.tails import aimed_tails, exact_chances
from theory.tactics.tangents import branches
from theory.tactics.waypoints import by_contradiction, monotone, telescoped, waypoints

MAX_DETOURS, MAX_TARGETS = 2, 6


def prove_comparison(context: Context, goal: Expr, effort: int) -> Theorem:
    for choice in choices_in(goal):
        if any(map(_is_quantified, unknowns(choice.args[1]))):
            return _by_branch(context, goal, choice.args[1], choice, choice.args[::2], effort)
    if goal.op == "==" and goal.args[0].op == goal.args[1].op in (
        *FUNCTIONALS,
        "product",
        "Pr",
        "sup",
        "inf",
        "greatest",
        "least",
    ):
        with suppress(Unproved):
            return prove_same(context, *goal.args)
    with suppress(Unproved):
        if found := as_written(context, goal):
            return found
    context = with_extremes(context, goal)
    for _ in range(2):
        attempt = _Attempt(context, goal, effort)
        with suppress(Unproved):
            return attempt.run()
        if not any(rule.dead for rule in attempt.survey.rules.values()):
            break
    if effort >= INVENTIVE:
        with suppress(Unproved):
            return _by_waypoint(attempt)
        for kink in _kinks(goal):
            difference = kink.args[0] if kink.op == "abs" else kink.args[0] - kink.args[1]
            return _by_branch(context, goal, make(">=", difference, 0), kink, branches(kink), effort)
        if effort >= LAYERED and (edge := _edge(context, goal)) is not None:
            with suppress(Unproved):
                shown = [prove_comparison(context.assuming(case), goal, INVENTIVE) for case in (edge, negate(edge))]
                return derived.by_cases(edge, *shown)
        if effort >= LAYERED and goal.plain and goal.op in INEQUALITIES:
            return by_contradiction(context, goal)
        if goal.op == "==":
            return derived.logic(goal, *(context.prove(make(op, *goal.args), effort) for op in ("<=", ">=")))
    raise Unproved(goal)


def _is_quantified(formula: Expr) -> bool:
    if formula.op == "named":
        return any(map(_is_quantified, unknowns(at(formula.tag, *formula.args))))
    return formula.op in ("all", "any")


def _edge(context: Context, goal: Expr) -> Expr | None:
    """That a parameter is positive, where it is only known not to be negative. The case of 0 is often a simpler one."""
    stated = [fact for fact in context.known if fact.op in (">=", "<=") and fact.plain]
    for large, small in (fact.args[:: 1 if fact.op == ">=" else -1] for fact in stated):
        if small == ZERO and large.op == "var" and large.name in goal.variables() and atoms_of(goal):
            edge = make(">", large, 0)
            if not context.lookup(make("in", large, INTEGERS)) and not any(
                context.attempt(case, DIRECT) for case in (edge, negate(edge))
            ):
                return edge
    return None


def _by_waypoint(attempt: "_Attempt") -> Theorem:
    context, goal = attempt.context, attempt.goal
    if sum(is_comparison(other) and effort >= INVENTIVE for other, effort in context.search.underway) <= MAX_DETOURS:
        for facts in waypoints(attempt.survey, goal):
            with suppress(Unproved), context.search.briefly(8):
                return _Attempt(context.knowing(*(fact.theorem() for fact in facts)), goal, INVENTIVE).run()
    raise Unproved(goal)


def _kinks(expr: Expr) -> Iterator[Expr]:
    if atoms_of(expr) != (expr,) and any(atom.op != "at" for atom in atoms_of(expr)):
        yield from [expr] * (expr.op in ("abs", "max", "min"))
        yield from (kink for part in expr.args for kink in _kinks(part))


def _by_branch(
    context: Context, goal: Expr, condition: Expr, term: Expr, values: Iterable[Expr], effort: int
) -> Theorem:
    shown_in = []
    for case, value in zip((condition, negate(condition)), values, strict=True):
        equation = derived.logic(make("==", term, value), derived.assume(case))
        shown = context.assuming(case).prove(replaced(goal, term, value), effort)
        shown_in.append(derived.rewritten(goal, shown, equation))
    return derived.by_cases(condition, *shown_in)


class _Attempt:
    def __init__(self, context: Context, goal: Expr, effort: int) -> None:
        self.context, self.goal, self.effort = context, goal, effort
        self.survey = Survey(context, [goal])
        self.proposed: dict[Expr, Fact] = {}
        self.tails: list[Expr] = []

    def run(self) -> Theorem:
        context, survey, goal = self.context, self.survey, self.goal
        if found := self._close_with([]):
            return found
        self._propose(routine_facts(survey))
        if found := self._close_with(list(self.proposed.values()), z3_only=True) or self._pick():
            return found
        for bound in least_bounds(context, goal, self.effort) if goal.op in ("<=", ">=") else ():
            if bound.holds() and (found := self._close_with([bound])):
                return found
        if self.effort < INVENTIVE:
            raise Unproved(goal)
        for stage in self._stages():
            with suppress(Unproved), context.search.briefly(8 if stage in (self._by_textbook, self._by_union) else 4):
                return stage()
        if found := self._close_with(list(self.proposed.values()), z3_only=True):
            return found
        return self._in_layers(list(self.proposed.values()) if self.effort >= LAYERED else [])

    def _stages(self) -> list[Callable[[], Theorem]]:
        atoms = atoms_of(self.goal)
        first, weighted, standard, chances, pairs, combined = (
            partial(self._with, facts)
            for facts in (
                self._from_the_goal,
                self._multipliers,
                self._standard,
                self._events,
                self._pointwise,
                self._combined,
            )
        )
        sequences: list[Callable[[], Theorem]] = [
            partial(self._with, partial(telescoped, self.survey, self.goal)),
            self._by_monotony,
            self._by_recursion,
        ]
        textbook: list[Callable[[], Theorem]] = [chances, self._by_textbook, self._by_union]
        is_about_laws = lemmas.knows_laws(self.context) or any(atom.op == "Pr" for atom in atoms)
        stages: list[Callable[[], Theorem]]
        stages = [standard, *textbook, pairs, combined] if is_about_laws else [standard, pairs, *textbook, combined]
        # A sum of means or chances is most often bounded term by term, and two events compared outcome by outcome.
        is_nested = any(a.op == "sum" and not has_no_mean(a) for a in atoms) or sum(a.op == "Pr" for a in atoms) > 1
        stages = [self._term_by_term, *stages] if is_nested else [*stages, self._term_by_term]
        return [first, *sequences, weighted, *stages]

    def _with(self, facts: Callable[[], Iterable[Fact]]) -> Theorem:
        if self._propose(facts()) and (found := self._pick()):
            return found
        raise Unproved(self.goal)

    def _term_by_term(self) -> Theorem:
        for fact in self._from_the_goal(deep=True):
            if fact.holds() and self._propose([fact]) and (found := self._pick()):
                return found
        raise Unproved(self.goal)

    def _by_monotony(self) -> Theorem:
        for facts in monotone(self.survey, self.goal):
            with suppress(Unproved):
                return _Attempt(self.context.knowing(*(fact.theorem() for fact in facts)), self.goal, INVENTIVE).run()
        raise Unproved(self.goal)

    def _by_recursion(self) -> Theorem:
        if not sums.is_about_last_term(self.context, self.goal):
            raise Unproved(self.goal)
        return sums.by_induction(self.context, self.goal, self.effort)

    def _by_union(self) -> Theorem:
        return self._in_layers([fact for fact in self.proposed.values() if fact.source == events.UNION])

    def _propose(self, facts: Iterable[Fact]) -> bool:
        new = {fact.formula: fact for fact in facts if fact.formula not in self.proposed and not fact.dead}
        self.proposed |= new
        count = len(self.survey.atoms)
        self.survey.include(*new)
        if len(self.survey.atoms) > count and self.effort >= INVENTIVE:
            more = {fact.formula: fact for fact in routine_facts(self.survey)}
            self.proposed = more | self.proposed
        return bool(new)

    def _close_with(self, facts: list[Fact], z3_only: bool = False) -> Theorem | None:
        survey = self.survey
        goal, given = survey.reduce(self.goal), [*survey.known(), *map(survey.reduced, facts)]
        found = (by_logic if z3_only else close)(self.context, goal, given)
        return survey.restored(self.goal, found) if isinstance(found, Theorem) else None

    def _pick(self) -> Theorem | None:
        survey = self.survey
        proposed = [survey.reduced(fact) for fact in self.proposed.values() if not fact.dead]
        found = pick_and_close(self.context, survey.reduce(self.goal), survey.known(), proposed) if proposed else None
        return found and survey.restored(self.goal, found)

    def _from_the_goal(self, deep: bool = False) -> Iterator[Fact]:
        kink = next(_kinks(self.goal), None)
        goals = [self.goal] if kink is None else [replaced(self.goal, kink, value) for value in branches(kink)]
        # exp(x) >= 1 + x is how a bound on a generating function most often ends.
        for growth in (part for part in self.goal.args if part.op == "exp" and atoms_of(part)):
            goals.append(replaced(self.goal, growth, 1 + growth.args[0]))
        for goal in goals if self.goal.op in INEQUALITIES else ():
            yield from pointwise.lifted_goals(self.survey, goal, self.effort, deep=deep)

    def _standard(self) -> Iterator[Fact]:
        survey = self.survey
        yield from (*vectors.further_facts(survey, self.goal), *parameter_signs(self.context, self.goal))
        summed = list(sums.summed_hypotheses(survey, self.goal))
        survey.include(*(fact.formula for fact in summed))
        yield from sums.closed_forms(survey)
        yield from (*summed, *sums.shifts(survey), *sums.exchanges(survey), *events.maximal_facts(survey))
        if any(atom.op == "E" and atom.args[1].args[0].op in ("max", "min") for atom in atoms_of(self.goal)):
            yield from tangents.as_sizes(pointwise.Terms(survey, OUTCOMES))
        for mean in [atom for atom in survey.atoms if atom.op == "E"]:
            # The variance of a sum is known as a whole, whatever multiplying out makes of it.
            _, outcome, body = self.context.entering(mean)
            totals = [leaf for leaf in self.context.algebra.leaves(body, outcome) if leaf.op == "sum"]
            if len(totals) == 1:
                square = over("E", outcome, OUTCOMES, totals[0] ** 2)
                yield from lemmas.about(self.context, square, equations=True) if mean in survey.rules else ()

    def _events(self) -> Iterator[Fact]:
        for fact, tails in events.event_facts(self.survey, self._sides()):
            self.tails += tails
            yield fact
        yield from events.intersections(self.survey)

    def _by_textbook(self) -> Theorem:
        """One result at a time, since most do not apply. Those that do are kept, to be combined with later facts."""
        survey, sides = self.survey, self._sides()
        subjects = {**dict.fromkeys(survey.basic(self.goal), 0), **sides, **dict.fromkeys(self.tails, ABOVE)}
        earlier, applied, refused = dict(self.proposed), list[Fact](), list[Fact]()
        tails = [atom for atom, side in subjects.items() if atom.op == "Pr" and side == ABOVE]
        for instances in self._instances(subjects, list(dict.fromkeys(self.tails)) or tails):
            offered = list(instances)
            found = [fact for fact in offered if self._may_apply(fact)]
            refused += [fact for fact in offered if fact not in found]
            if self._propose(found) and (theorem := self._pick()):
                return theorem
            applied += found
            self.proposed = dict(earlier)
        if self._propose(applied) and len({fact.source for fact in applied}) > 1 and (theorem := self._pick()):
            return theorem
        if self.effort >= LAYERED:
            self._note_near_misses(refused)
        raise Unproved(self.goal)

    def _note_near_misses(self, refused: list[Fact]) -> None:
        """A result that would give the goal, and lacks only one hypothesis, says best what is missing."""
        survey, context = self.survey, self.context
        for source in dict.fromkeys(fact.source for fact in refused):
            own = [fact for fact in refused if fact.source == source]
            lacking = list(islice((need for need in own[0].needs if not context.attempt(need)), 2))
            if len(lacking) != 1 or context.attempt(negate(lacking[0]), DIRECT):
                continue
            survey.include(*(fact.formula for fact in own))
            facts = [survey.reduced(fact) for fact in (*self.proposed.values(), *own)]
            if would_suffice(context, survey.reduce(self.goal), survey.known(), facts):
                own[0].missing = lacking[0]
                context.search.hints.insert(0, (self.goal, own[0]))
                return

    def _instances(self, subjects: dict[Expr, int], tails: list[Expr]) -> Iterator[Iterable[Fact]]:
        for lemma in lemmas.available(self.context):
            yield (
                fact
                for atom, side in subjects.items()
                for fact in lemmas.about(self.context, atom, among=[lemma], beside=atoms_of(self.goal))
                if fact.formula.op != {ABOVE: ">=", BELOW: "<="}.get(side) and self._is_at_hand(fact, atom)
            )
        yield aimed_tails(self.context, self.goal, tails)
        yield (fact for atom in subjects if atom.op == "Pr" for fact in exact_chances(self.context, atom))

    def _may_apply(self, fact: Fact) -> bool:
        """Its hypotheses about numbers, ranges and laws are quick to settle, so they are settled first."""
        quick = [need for need in fact.needs if has_no_mean(need) and need.op not in PREDICATES]
        return all(map(self.context.attempt, sorted(quick, key=lambda need: not need.plain)))

    def _sides(self) -> dict[Expr, int]:
        """For each atom of the goal, the side from which it has to be bounded, or 0 if that is not plain."""
        goal = unfolded(self.goal)
        lines = {atom: self.context.algebra.linear(gap(goal), atom) for atom in atoms_of(goal)}
        is_ordered = goal.op in INEQUALITIES
        return {atom: -sign(self.context, line[0]) if line and is_ordered else 0 for atom, line in lines.items()}

    def _is_at_hand(self, fact: Fact, subject: Expr) -> bool:
        """Whether the other means in a result are made of products whose means are spoken of already."""
        algebra = self.context.algebra
        means = [a for formula in (fact.formula, *fact.needs) for a in atoms_of(formula) if a.op in ("E", "Var")]
        spoken = {algebra.key(atom) for atom in self.survey.atoms}
        for mean in (mean for mean in means if algebra.key(mean) != algebra.key(subject)):
            _, outcome, body = self.context.entering(mean)
            for _, part in algebra.split(body**2 if mean.op == "Var" else body, outcome):
                is_plain = part == ONE or atoms_of(part) == (part,) or any(a.op == "sum" for a in atoms_of(part))
                if not is_plain and algebra.key(over("E", outcome, OUTCOMES, part)) not in spoken:
                    return False
        return True

    def _pointwise(self) -> Iterator[Fact]:
        for terms in pointwise.groups(self.survey):
            yield from (*pointwise.pairs(terms), *pointwise.products(terms), *tangents.associations(terms))
            yield from majorants(terms, terms.bodies[:MAX_TARGETS])

    def _combined(self) -> Iterator[Fact]:
        yield from vectors.small_squares(self.survey)
        for terms in pointwise.groups(self.survey):
            yield from (*tangents.supporting_lines(terms), *tangents.partial_means(terms), *pointwise.triples(terms))
        if self.goal.op in INEQUALITIES:
            yield from tangents.tangent_planes(self.survey, self.goal)
            yield from less_one_hypothesis(self.survey, self.goal)

    def _multipliers(self) -> Iterator[Fact]:
        for terms in pointwise.groups(self.survey) if self.goal.op in INEQUALITIES else ():
            yield from less_all_hypotheses(terms, self.goal)

    def _in_layers(self, facts: list[Fact]) -> Theorem:
        """Put a bound in place of an atom of the goal, and start again from there."""
        for fact in facts:
            atom, bound = fact.formula.args
            if fact.formula.op not in INEQUALITIES or fact.dead or not any(a.op != "at" for a in atoms_of(bound)):
                continue
            for own in atoms_of(self.goal):
                if self.survey.reduce(own) != self.survey.reduce(atom):
                    continue
                stronger = guess(self.context, replaced(self.goal, own, bound), INVENTIVE)
                supposed = Fact.of(derived.assume(stronger.formula))
                if (
                    self._close_with([fact, supposed])
                    and stronger.holds()
                    and (found := self._close_with([fact, stronger]))
                ):
                    return found
        raise Unproved(self.goal)
