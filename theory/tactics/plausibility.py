"""Dropping a false guess before time is spent on proving it."""

from theory.formula.binding import INTEGERS, REALS
from theory.formula.tree import Expr
from theory.models.search import find_model
from theory.proof.logic.theorem import Theorem
from theory.tactics.context import Context, Fact, Unproved

CANDIDATES, MAX_HYPOTHESES = 8_000, 40


def plausible(context: Context, goal: Expr) -> bool:
    """False only if a small model meets all that is assumed here and breaks the goal."""

    def search() -> bool:
        assumed = sorted(context.assumed, key=str)
        whole = {f.args[0].name for f in assumed if f.op == "in" and f.args[1] == INTEGERS and f.args[0].op == "var"}
        # A model is slow to confirm where something is assumed of all real numbers.
        is_beyond = any(
            part.op == "some" or (part.op, *part.args[:1]) == ("all", REALS)
            for f in (goal, *assumed)
            for part in f.walk()
        )
        if is_beyond or len(assumed) > MAX_HYPOTHESES:
            return True
        return find_model(goal, assumed, whole, CANDIDATES, context.search.patience / 2) is None

    return context.memo(("plausible", goal), search)


def prove_guess(context: Context, goal: Expr, effort: int) -> Theorem:
    if not plausible(context, goal):
        raise Unproved(goal)
    return context.prove(goal, effort)


def guess(context: Context, formula: Expr, effort: int) -> Fact:
    return Fact(formula, lambda: prove_guess(context, formula, effort))
