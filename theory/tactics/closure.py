"""From facts without quantifiers to a goal, by z3 or by the prover for numbers."""

import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from theory import derived
from theory.formula.binding import INTEGERS
from theory.formula.domain import conditions, is_integer, rational_value
from theory.formula.parse import is_variable_name
from theory.formula.syntax import GENERAL
from theory.formula.tree import FUNCTIONS, Expr, conjuncts, make, negate, variable
from theory.proof.logic import ground
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import Problem
from theory.proof.smt import answer_of
from theory.search.decide import decide
from theory.search.outcome import Outcome
from theory.tactics.algebra import INEQUALITIES, atoms_of, gap, replaced
from theory.tactics.context import Context, Fact, Unproved
from theory.tactics.samples import Samples, choices_in, is_arithmetic, unknowns

_KNOWN_TO_Z3 = ("abs", "max", "min", "floor", "ceil", "sqrt")
MAX_CHOICES = 5
FEW_FACTS = 5


def by_logic(context: Context, goal: Expr, facts: Sequence[Fact]) -> Theorem | str:
    """A theorem, or else z3's last answer. Only the facts that z3 needs are proved."""
    for _ in range(5):
        context.search.check_time()
        facts = [fact for fact in facts if not fact.dead]
        answer, core = _core(context, goal, [fact.formula for fact in facts])
        if answer != "unsat":
            return answer
        needed = [facts[index] for index in core]
        if failed := next((fact for fact in needed if not fact.holds()), None):
            context.search.hints.append((goal, failed))
            continue
        if _confirms(goal, tuple(fact.formula for fact in needed)):
            return derived.logic(goal, *(fact.theorem() for fact in _without_spare(goal, needed)))
        return by_arithmetic(context, goal, needed) or "unknown"
    return "unknown"


def _core(context: Context, goal: Expr, facts: Sequence[Expr]) -> tuple[str, list[int]]:
    import z3

    encoding = ground.Ground()
    guarded = [f"(declare-const p{i} Bool)(assert (=> p{i} {encoding.text(fact)}))" for i, fact in enumerate(facts)]
    script = encoding.script([make("not", goal)]) + "".join(guarded)
    solver = z3.SimpleSolver(ctx=ground.used_context())
    solver.set(rlimit=ground.QUICK_STEPS, timeout=int(400 * context.search.patience), ctrl_c=False)
    solver.from_string(script)
    answer = answer_of(solver, [z3.Bool(f"p{index}", solver.ctx) for index in range(len(facts))])
    return answer, sorted(int(flag.decl().name()[1:]) for flag in solver.unsat_core()) if answer == "unsat" else []


def _without_spare(goal: Expr, facts: Sequence[Fact]) -> Sequence[Fact]:
    """A long core of z3's has facts that it did not need, and each would be one more line to read."""
    for fact in facts[::-1] if len(facts) > FEW_FACTS else ():
        rest = [other for other in facts if other is not fact]
        facts = rest if _confirms(goal, tuple(other.formula for other in rest)) else facts
    return facts


@lru_cache(maxsize=10_000)
def _confirms(goal: Expr, facts: tuple[Expr, ...]) -> bool:
    """Whether the checker will agree, with steps to spare."""
    script = ground.Ground().script([*facts, make("not", goal)])
    return ground.answer(script, ground.QUICK_STEPS // 2, ground.used_context(), 300) == "unsat"


@lru_cache(maxsize=100_000)
def is_beyond_z3(expr: Expr) -> bool:
    """Whether z3 would read some function in it as an unknown one."""
    if expr.op in GENERAL and expr.op not in ("if", "implies"):
        return False
    power = rational_value(expr.args[1]) if expr.op == "**" else 0
    strange = expr.op in ("e", "pi") or (expr.op in FUNCTIONS and expr.op not in _KNOWN_TO_Z3)
    return strange or power is None or power.denominator != 1 or any(map(is_beyond_z3, expr.args))


def bearing_on(goal: Expr, facts: Sequence[Fact]) -> list[Fact]:
    """The facts about numbers that are tied to the goal, without those that some free unknown can always satisfy."""
    whole = [f for f in facts if f.formula.op == "in" and f.formula.args[1] == INTEGERS and not f.dead]
    kept = list({f.formula: f for f in facts if is_arithmetic(f.formula) and not f.dead}.values())
    while True:
        counts: dict[Expr, int] = dict.fromkeys((*unknowns(goal), *(fact.formula.args[0] for fact in whole)), 2)
        for leaf in (leaf for fact in kept for leaf in unknowns(fact.formula)):
            counts[leaf] = counts.get(leaf, 0) + 1
        idle = [f for f in kept if any(counts[leaf] == 1 and leaf in f.formula.args for leaf in unknowns(f.formula))]
        if not idle:
            break
        kept = [fact for fact in kept if fact not in idle]
    reach = set(unknowns(goal))
    while (
        reach and not (wider := {x for f in kept if reach.intersection(u := unknowns(f.formula)) for x in u}) <= reach
    ):
        reach |= wider
    tied = [fact for fact in kept if not reach or reach.intersection(unknowns(fact.formula))]
    return [*tied, *(fact for fact in whole if not reach or fact.formula.args[0] in reach)]


def counterexamples(goal: Expr, facts: Sequence[Fact]) -> Samples:
    """Values that meet the facts and break the goal by more than rounding could."""
    rows = Samples([*(fact.formula for fact in facts), *[negate(goal)] * is_arithmetic(goal)])
    if goal.op in ("<=", ">=", "=="):
        left, right = map(rows.value, goal.args)
        rows.keep(abs(left - right) > 1e-6 * (abs(left) + abs(right)) + 1e-7)
    elif goal.plain and goal.op in ("<", ">", "!="):
        # A number such as t**3 can be tiny without being 0, and 1 - exp(-t**3) can round to 0.
        left, right = map(rows.value, goal.args)
        rows.keep((left == right) & (not is_beyond_z3(goal)) | (abs(left - right) > 1e-7))
    return rows


def by_arithmetic(context: Context, goal: Expr, facts: Sequence[Fact], screened: bool = False) -> Theorem | None:
    """By the prover for numbers, with each atom as a variable. Every fact that it is given has to be proved."""
    if goal.op == "in" and goal.args[1] == INTEGERS:
        whole = by_arithmetic(context, is_integer(goal.args[0]), facts)
        return whole and derived.logic(goal, whole)
    if not is_arithmetic(goal):
        return None
    facts = bearing_on(goal, facts)
    if not screened and counterexamples(goal, facts).size:
        return None
    try:
        return _without_choices(context, goal, facts, MAX_CHOICES)
    except Unproved:
        return None


def _without_choices(context: Context, goal: Expr, facts: Sequence[Fact], spare: int) -> Theorem:
    choice = next((found for f in (goal, *(fact.formula for fact in facts)) for found in choices_in(f)[::-1]), None)
    if choice is None:
        return _by_chaining(context, goal, facts)
    if not spare:
        raise Unproved(goal)
    condition, branches = choice.args[1], []
    for case, value in ((condition, choice.args[0]), (negate(condition), choice.args[2])):
        given = derived.assume(case)
        equation = derived.logic(make("==", choice, value), given)

        def within(fact: Fact, value: Expr = value, equation: Theorem = equation) -> Fact:
            formula = replaced(fact.formula, choice, value)
            return Fact(formula, lambda: derived.rewritten(formula, fact.theorem(), equation))

        inner = [*map(within, facts), *map(Fact.of, derived.parts(given))]
        shown = _without_choices(context.assuming(case), replaced(goal, choice, value), inner, spare - 1)
        branches.append(derived.rewritten(goal, shown, equation))
    return derived.by_cases(condition, *branches)


def _by_chaining(context: Context, goal: Expr, facts: Sequence[Fact]) -> Theorem:
    """An atom that only one fact bounds is replaced by that bound, which loses nothing and saves a variable."""
    for atom in atoms_of(goal) if goal.op in INEQUALITIES else ():
        own = [fact for fact in facts if atom in atoms_of(fact.formula)]
        bound = own[0].formula if len(own) == 1 else goal
        if bound == goal or bound.op not in ("<=", ">=") or bound.args[0] != atom or atom in atoms_of(bound.args[1]):
            continue
        line = context.algebra.linear(gap(goal), atom)
        slope = None if line is None else rational_value(line[0])
        if slope is not None and (slope < 0) == (bound.op == "<="):
            stronger = replaced(goal, atom, bound.args[1])
            if _confirms(goal, (stronger, bound)) and own[0].holds():
                shown = _by_chaining(context, stronger, [fact for fact in facts if fact is not own[0]])
                return derived.logic(goal, shown, own[0].theorem())
    return _about_numbers(context, goal, facts)


def _about_numbers(context: Context, goal: Expr, facts: Sequence[Fact]) -> Theorem:
    facts = [_connected_plainly(fact) for fact in bearing_on(goal, facts)]
    target = goal.rewrite(_without_implication)
    leaves = dict.fromkeys(leaf for formula in (target, *(f.formula for f in facts)) for leaf in unknowns(formula))
    whole = {fact.formula.args[0]: fact for fact in facts if fact.formula.op == "in" and fact.formula.args[0] in leaves}
    names = scalar_names([*leaves])
    meanings = {name.name: leaf for leaf, name in names.items()}

    def needs(formula: Expr) -> list[Fact]:
        found = conditions(formula.rewrite(names.get))
        return [context.conjecture(condition.substitute(meanings)) for condition in found]

    # The prover for numbers takes each assumption to be defined, so that has to be known first.
    facts = [fact for fact in facts if fact.formula.op != "in"]
    facts = [fact for fact in facts if all(need.holds() for need in needs(fact.formula))]
    facts += [need for need in needs(target) if need.formula != goal and need.holds()]
    for _ in range(3):
        facts = [fact for fact in facts if not fact.dead]
        stated = tuple(dict.fromkeys(fact.formula.rewrite(names.get) for fact in facts))
        problem = Problem(target.rewrite(names.get), stated, frozenset(names[leaf].name for leaf in whole))
        certificate = _decided(context, problem).certificate
        if certificate is None or certificate.proof is None:
            break
        if failed := next((fact for fact in facts if not fact.holds()), None):
            context.search.hints.append((goal, failed))
            continue
        lemma = derived.substitute(Theorem("arithmetic", scalar=(problem, certificate.proof)), meanings)
        if lemma.formula.op == "implies":
            given = {fact.formula: fact.theorem() for fact in (*facts, *whole.values())}
            lemma = derived.detach(lemma, *(given.get(c) or context.prove(c) for c in conjuncts(lemma.formula.args[0])))
        shown = derived.gather(target, lemma)
        return shown if target == goal else derived.logic(goal, shown)
    raise Unproved(goal)


def scalar_names(leaves: Sequence[Expr]) -> dict[Expr, Expr]:
    """A variable that can be typed for each variable and atom."""
    names = {leaf: leaf for leaf in leaves if leaf.op == "var" and is_variable_name(leaf.name)}
    taken = {name.name for name in names}
    spare = (variable(word) for index in count(1) if (word := f"x{index}") not in taken)
    return {leaf: names[leaf] if leaf in names else next(spare) for leaf in leaves}


def _without_implication(formula: Expr) -> Expr | None:
    if formula.op != "implies":
        return None if formula.op in ("and", "or", "not") else formula
    condition, conclusion = (part.rewrite(_without_implication) for part in formula.args)
    return make("or", negate(condition), conclusion)


def _connected_plainly(fact: Fact) -> Fact:
    """The prover for numbers has no `implies`."""
    formula = fact.formula.rewrite(_without_implication)
    return fact if formula == fact.formula else Fact(formula, lambda: derived.logic(formula, fact.theorem()))


def _decided(context: Context, problem: Problem) -> Outcome:
    search = context.search
    search.check_time()
    outcome, spent = search.cache.get(problem, (None, 0))
    if outcome is None or (outcome.certificate is None and spent < search.patience):
        seconds = min(search.patience, search.deadline - time.monotonic())
        outcome = decide(problem, max(seconds, 0.01))
        search.cache[problem] = outcome, seconds
    return outcome


def close(context: Context, goal: Expr, facts: Sequence[Fact]) -> Theorem | None:
    found = by_logic(context, goal, facts)
    if isinstance(found, Theorem):
        return found
    if found == "sat" and goal.op != "in" and not any(map(is_beyond_z3, (goal, *(fact.formula for fact in facts)))):
        return None
    return by_arithmetic(context, goal, facts)
