"""Picking, from many proposed facts, a few that give the goal.

The atoms are given random values that meet the known facts and break the goal. The fact that rules out most of those
is added, and so on until no such values can be found. Only then is a prover asked.
"""

from collections.abc import Sequence

import numpy as np

from theory.formula.tree import Expr, conjunction
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ZERO
from theory.tactics.closure import bearing_on, by_logic, close, counterexamples
from theory.tactics.context import Context, Fact
from theory.tactics.samples import Samples, is_arithmetic, unknowns

MAX_PICKED, MAX_TRIES, MAX_SIGNS = 16, 8, 5


def pick_and_close(context: Context, goal: Expr, known: Sequence[Fact], proposed: Sequence[Fact]) -> Theorem | None:
    if not is_arithmetic(goal):
        return None
    proposed = [fact for fact in proposed if is_arithmetic(fact.formula)]
    near = bearing_on(conjunction(goal, *(fact.formula for fact in proposed)), known)
    for _ in range(MAX_TRIES):
        proposed = [fact for fact in proposed if not fact.dead]
        picked, seen = _cover(context, goal, near, proposed)
        if picked is None:
            return None
        fewest = _fewest(context, goal, near, picked, seen)
        if failed := next((fact for fact in fewest if not fact.holds()), None):
            context.search.hints.append((goal, failed))
            continue
        for facts in dict.fromkeys((tuple(fewest), (*picked, *_signs(goal, picked, proposed)))):
            if found := close(context, goal, [*known, *facts]):
                return found
        context.search.cache.setdefault(("stubborn", context.search.patience), set()).update(
            (goal, fact.formula) for fact in fewest
        )
        if not any(fact.dead for fact in picked):
            return _one_more(context, goal, [*known, *picked], [fact for fact in proposed if fact not in picked])
    return None


def would_suffice(context: Context, goal: Expr, known: Sequence[Fact], proposed: Sequence[Fact]) -> bool:
    """Whether the samples suggest that the facts give the goal. Nothing is proved."""
    usable = [fact for fact in proposed if is_arithmetic(fact.formula) and not fact.dead]
    near = bearing_on(conjunction(goal, *(fact.formula for fact in usable)), known)
    return is_arithmetic(goal) and _cover(context, goal, near, usable)[0] is not None


def _signs(goal: Expr, picked: list[Fact], proposed: list[Fact]) -> list[Fact]:
    """A sign may matter only where something else vanishes, which the samples seldom meet."""
    used = {leaf for formula in (goal, *(fact.formula for fact in picked)) for leaf in unknowns(formula)}
    signs = [fact for fact in proposed if fact.formula.op in (">", ">=") and fact.formula.args[1] == ZERO]
    near = [fact for fact in signs if fact not in picked and used.issuperset(unknowns(fact.formula))]
    return sorted(near, key=lambda fact: len(str(fact.formula)))[:MAX_SIGNS]


def _cover(
    context: Context, goal: Expr, known: list[Fact], proposed: list[Fact]
) -> tuple[list[Fact] | None, list[Samples]]:
    picked: list[Fact] = []
    seen: list[Samples] = []
    while len(picked) <= MAX_PICKED:
        context.search.check_time()
        rows = counterexamples(goal, [*known, *picked])
        if not rows.size:
            return picked, seen
        seen.append(rows)
        broken = {fact: rows.breaks(fact.formula) for fact in proposed if fact not in picked}
        if not broken or not np.any([*broken.values()], axis=0).mean() > 0.9:
            return None, seen
        used = {leaf for formula in (goal, *(fact.formula for fact in (*known, *picked))) for leaf in unknowns(formula)}
        picked.append(max(broken, key=lambda fact: broken[fact].mean() * _ease(context, goal, fact.formula, used)))
    return None, seen


def _ease(context: Context, goal: Expr, formula: Expr, used: set[Expr]) -> float:
    """Of two facts that do about as well, the one that is shorter and brings in fewer unknowns is easier to use."""
    has_failed = (goal, formula) in context.search.cache.get(("stubborn", context.search.patience), ())
    return 0.9 ** len(set(unknowns(formula)) - used) * 0.5**has_failed / (1 + len(str(formula)) / 10_000)


def _fewest(context: Context, goal: Expr, known: list[Fact], picked: list[Fact], seen: list[Samples]) -> list[Fact]:
    kept = list(picked)
    for fact in picked[:-1]:
        context.search.check_time()
        others = [other for other in kept if other is not fact]
        needed = any(not np.any([rows.breaks(other.formula) for other in others], axis=0).all() for rows in seen)
        if not needed and not counterexamples(goal, [*known, *others]).size:
            kept = others
    return kept


def _one_more(context: Context, goal: Expr, facts: list[Fact], others: list[Fact]) -> Theorem | None:
    """The samples can miss a thin region, such as the one where a denominator vanishes."""
    found = by_logic(context, goal, [*facts, *others])
    return found if isinstance(found, Theorem) else None
