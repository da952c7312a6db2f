"""That each term of a sum is on one side of G(k + 1) - G(k), by the argument that suggested G."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from theory import derived
from theory.formula.binding import INFINITY, fresh, function, implies, over
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, conjunction, conjuncts, make, variable
from theory.proof.calculus import derivative
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ZERO
from theory.tactics.analysis.integrals import by_antiderivative
from theory.tactics.analysis.primitives import tidy
from theory.tactics.analysis.showing import apply, combine, show, shown
from theory.tactics.analysis.totals import Bound, Total, loosened, through
from theory.tactics.context import Context, Unproved


class Guess(NamedTuple):
    """G, found for `term`, which is the sum's own or lies beyond it.

    G(k) may be `area` at k - `shift`, where `area` is an antiderivative. Or it may be term/(`ratio` - 1).
    """

    primitive: Expr
    term: Expr
    area: Expr | None = None
    shift: Fraction = Fraction(0)
    ratio: Expr | None = None


def compare_terms(context: Context, total: Total, guess: Guess, goal: Expr) -> Theorem:
    """The goal says `all(term <= increase)`, or `>=`, or `==`."""
    inner, k, comparison = context.entering(goal)
    relation, (own, increase) = comparison.op, comparison.args
    term = total.at(guess.term, k)
    first = [] if own == term else [show(inner, make(relation, own, term))]
    second, found = make(relation, term, increase), None
    with suppress(Unproved, ValueError):
        if relation != "==" and guess.ratio is not None:
            found = _by_ratio(inner, second, total.at(guess.term, k + 1), guess.ratio)
        elif relation != "==" and guess.area is not None:
            found = _by_cell(inner, total, guess, k, second)
    each = combine(comparison, *first, found or show(inner, second))
    return context.search.remember(derived.generalise(goal, k, each))


def _by_ratio(context: Context, goal: Expr, following: Expr, ratio: Expr) -> Theorem:
    u, v, q = map(variable, ("′u", "′v", "′q"))
    values = {u.name: goal.args[0], v.name: following, q.name: ratio}
    side = shown(context, make("<", ratio, 1)) or show(context, make(">", ratio, 1))
    is_below = (side.formula.op == "<") == (goal.op == "<=")
    facts = conjunction(make(side.formula.op, q, 1), make("<=" if is_below else ">=", v, q * u))
    general = derived.logic(implies(facts, make(goal.op, u, v / (q - 1) - u / (q - 1))))
    known = derived.detach(derived.substitute(general, values), show(context, facts.substitute(values)))
    return combine(goal, known)


def _by_cell(context: Context, total: Total, guess: Guess, k: Expr, goal: Expr) -> Theorem:
    """The increase is an integral over a cell around k. There the term is monotone, or on one side of its tangent."""
    assert guess.area is not None
    x = fresh("x", REAL, context.names | total.atom.variables() | guess.area.variables())
    cell = make("interval", k - guess.shift, k + 1 - guess.shift)
    whole = Total(context, over("integral", x, cell, total.at(guess.term, x)))
    rate = total.at(derivative(guess.term, total.x.name), k) if guess.shift.denominator > 1 else ZERO
    line = whole.of(goal.args[0] + rate * (whole.x - k))
    area = by_antiderivative(whole, total.at(guess.area, whole.x))
    height = by_antiderivative(line, goal.args[0] * (line.x - k) + rate * (line.x - k) ** 2 / 2)
    if area is None or height is None:
        raise Unproved(goal)
    known = [area.prove(context), through(whole, ">=" if goal.op == "<=" else "<=", line, height).prove(context)]
    same = (make("==", area.value, goal.args[1]), make("==", height.value, goal.args[0]))
    return combine(goal, *known, *(show(context, equation) for equation in same))


def below_integral(total: Total) -> Iterator[Bound]:
    """A series of falling terms is at most their integral, which other means may bound."""
    if not total.seems(total.at(total.body, total.x + Fraction(1, 2)), "<=", total.body):
        return

    def beyond(k: Expr) -> Expr:
        return make("integral", make("interval", k - 1, INFINITY), total.atom.args[1])

    def prove(context: Context) -> Theorem:
        values = {"a": total.low, "f": total.atom.args[1], "g": function(total.x, beyond(total.x))}
        rule = context.lemma("textbook.series.above", values)
        converges = context.prove(make("integrable", *value.args))
        context.search.remember(combine(make("integrable", *beyond(total.low).args), converges))
        for goal in conjuncts(rule.formula.args[0])[-2:]:
            inner, k, claim = context.entering(goal)
            cuts = ((total.low - 1, k - 1), (k - 1, k + 1 - 1))
            known = [apply(inner, derived.axiom("split integral a inf", a=a, m=m, f=values["f"])) for a, m in cuts]
            cell = Total(inner, make("integral", make("interval", *cuts[1]), values["f"]))
            level = cell.of(term := total.at(total.body, k))
            if (height := by_antiderivative(level, term * (level.x - k))) is None:
                raise Unproved(goal)
            known.append(through(cell, ">=", level, loosened(level, height, ">=", term)).prove(inner))
            known.append(apply(inner, Theorem("lift", terms=(beyond(k).args[0], make(">=", beyond(k), 0)))))
            context.search.remember(derived.generalise(goal, k, combine(claim, *known)))
        return combine(make("<=", total.atom, value), apply(context, rule))

    value = make("integral", make("interval", tidy(total, total.low - 1), INFINITY), total.atom.args[1])
    yield Bound("<=", value, prove)
