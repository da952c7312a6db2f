"""Totals of terms that are not explicit, but have an explicit bound by assumption: sums of risks, and tails."""

from collections.abc import Iterator
from contextlib import suppress

from theory import derived
from theory.formula.binding import INFINITY, at, fresh
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import atoms_of
from theory.tactics.analysis.goals import by_bounds
from theory.tactics.analysis.showing import combine
from theory.tactics.context import INVENTIVE, Context, Unproved
from theory.tactics.instances import facts_about
from theory.tactics.lifting import lift, total_of


def by_assumed_bounds(context: Context, goal: Expr) -> Theorem | None:
    """`total <= limit` in closed form, or that the total converges. A mean is the integral of its tail."""
    if goal.op != "integrable" and (goal.op not in ("<=", "<") or not goal.args[1].plain):
        return None
    atom = goal if goal.op == "integrable" else goal.args[0]
    if atom.op == "E" or (atom.op == "integrable" and atom.args[0].op == "everything"):
        return _by_tail(context, goal, atom)
    if atom.op not in ("sum", "integral", "integrable") or not all(
        end.plain or end in (INFINITY, -INFINITY) for end in atom.args[0].args
    ):
        return None
    for larger in _majorants(context, atom):
        with suppress(Unproved):
            if larger.op == "integral" or larger.args[0].args[1] == INFINITY:
                rule = Theorem("dominate", terms=(make("integrable", *atom.args), larger))
                converges = context.use(derived.parts(rule)[0], INVENTIVE)
                if goal == converges.formula:
                    return converges
            if goal.op != "integrable":
                enough = by_bounds(context, make(goal.op, larger, goal.args[1]))
                return combine(goal, lift(context, atom.args[0], make("<=", atom, larger), INVENTIVE), enough)
    return None


def _majorants(context: Context, atom: Expr) -> Iterator[Expr]:
    """The totals of the explicit bounds on the term that vary with it."""
    inner, x, body = context.entering(atom)
    if body.plain or atoms_of(body) != (body,):
        return
    closed = body.rewrite(lambda part: make(">=", *part.args) if part.op == ">" else None)
    for fact in (theorem.formula for theorem in facts_about(inner, [body, closed])):
        small, large = fact.args[:: -1 if fact.op[0] == ">" else 1] if fact.op in ("<=", "<", ">=", ">") else (x, x)
        if small in (body, closed) and large.plain and x.name in large.variables():
            yield total_of(atom.args[0], x, large)


def _by_tail(context: Context, goal: Expr, mean: Expr) -> Theorem | None:
    t = fresh("t", REAL, ())
    tails = (fact for fact in context.known if fact.op == "all" and fact.args[1].tag == REAL)
    if not any(
        atom.op == "Pr" for fact in tails if fact.args[0].op != "range" for atom in atoms_of(at(fact.args[1], t))
    ):
        return None
    with suppress(Unproved):
        rule = context.lemma("textbook.layers", {"X": mean.args[1]})
        integral = rule.formula.args[1].args[-1].args[1]
        if next(_majorants(context, integral), None) is not None:
            known = context.use(rule)
            if goal.op == "integrable":
                return derived.gather(goal, known)
            return combine(goal, known, context.prove(make(goal.op, integral, goal.args[1]), INVENTIVE))
    return None
