"""Side conditions that go by the form of a term, and need none of the quantified facts."""

from theory import derived
from theory.formula.binding import INTEGERS
from theory.formula.syntax import DEFINED
from theory.formula.tree import Expr, make
from theory.proof.logic.theorem import Theorem
from theory.tactics.context import Context


def by_form_alone(context: Context, goal: Expr) -> Theorem | None:
    if goal.op == "named" and goal.name.startswith(DEFINED):
        return _defined(context, goal)
    if goal.op == "in" and goal.args[1] == INTEGERS and goal.args[0].op in ("named", "sum"):
        return _whole(context, goal)
    return None


def _defined(context: Context, goal: Expr) -> Theorem | None:
    """Most often the ranges of the indices settle it, and instances of the other facts only take time."""
    simple = [t for f, t in context.known.items() if f.plain or (f.op == "in" and f.args[0].plain)]
    if len(simple) == len(context.known):
        return None
    lean = context.memo("lean", lambda: Context(context.search, None, simple))
    meaning = derived.unfold(goal)
    shown = lean.attempt(derived.sides(meaning)[1])
    return shown and derived.across(meaning, shown)


def _whole(context: Context, goal: Expr) -> Theorem | None:
    """A count is a sum of whole terms, or is defined as one."""
    term = goal.args[0]
    if term.op == "named":
        meaning = derived.unfold(term)
        shown = context.attempt(make("in", derived.sides(meaning)[1], INTEGERS))
        return shown and derived.rewritten(goal, shown, meaning)
    if "textbook.sum.whole" not in context.search.lemmas:
        return None
    values = {**dict(zip("ab", term.args[0].args, strict=True)), "f": term.args[1]}
    rule = context.lemma("textbook.sum.whole", values)
    shown = context.attempt(rule.formula.args[0])
    return shown and derived.gather(goal, derived.detach(rule, shown))
