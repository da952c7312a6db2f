"""Facts about probabilities and maxima: complements, unions, and tails in the form that the textbook takes."""

from collections.abc import Iterator

from theory.formula.binding import INFINITY, OUTCOMES, at, over
from theory.formula.tree import Expr, make, negate
from theory.tactics.algebra import INEQUALITIES, ONE, added, atoms_of, gap, indicator, replaced, scaled
from theory.tactics.context import Context, Fact
from theory.tactics.estimate import sign
from theory.tactics.instances import facts_about
from theory.tactics.lifting import lifted
from theory.tactics.survey import Survey


def event_facts(survey: Survey) -> Iterator[tuple[Fact, list[Expr]]]:
    """Each fact comes with the probabilities in it that the textbook may bound."""
    context = survey.context
    for chance in [atom for atom in survey.atoms if atom.op == "Pr"]:
        inner, outcome, event = context.entering(chance)
        for own, complement in ((event, False), (_denied(event), True)):
            cover = list(_cover(inner, outcome, own))
            if not cover or (cover == [indicator(own)] and not complement):
                continue
            left = [(ONE, ONE), (-ONE, indicator(event))] if complement else [(ONE, indicator(event))]
            tails = [over("Pr", outcome, OUTCOMES, part.args[1]) for part in cover if part.op == "if"]
            yield lifted(context, OUTCOMES, outcome, left, "<=", [(ONE, part) for part in cover]), tails


def _denied(event: Expr) -> Expr:
    if event.op in ("all", "any"):
        return make(
            "any" if event.op == "all" else "all",
            event.args[0],
            event.args[1].with_args((negate(event.args[1].args[0]),)),
        )
    return make("or", *map(_denied, event.args)) if event.op == "and" else negate(event)


def _is_finite(domain: Expr) -> bool:
    return domain.op == "range" and domain.args[1] != INFINITY


def _cover(context: Context, outcome: Expr, event: Expr) -> Iterator[Expr]:
    """Indicators, or sums of them, that add up to at least 1 on the event."""
    if event.op == "not":
        event = _denied(event.args[0])
    if event.op == "or":
        for part in event.args:
            yield from list(_cover(context, outcome, part)) or [indicator(part)]
    elif event.op == "any" and _is_finite(event.args[0]):
        _, j, each = context.entering(event)
        yield over("sum", j, event.args[0], indicator(each))
    elif event.op in INEQUALITIES:
        yield from _tail(context, outcome, event)
    elif event.op not in ("and", "all"):
        yield indicator(event)


def _tail(context: Context, outcome: Expr, event: Expr) -> Iterator[Expr]:
    """The event inside one of the form `Y >= t`, with Y a sum where it can be."""
    algebra = context.algebra
    pieces = algebra.split(gap(event), outcome)
    fixed = added([c for c, part in pieces if part == ONE])
    varying = [(c, part) for c, part in pieces if part != ONE]
    if len(varying) != 1 or not (direction := sign(context, varying[0][0])):
        yield indicator(make(">=", added([scaled(*piece) for piece in varying]), algebra.tidy(-fixed)))
        return
    slope, leaf = varying[0]
    level = algebra.tidy(-fixed / (slope if direction > 0 else -slope))
    if leaf.op == "abs" and direction > 0:
        for inside in (leaf.args[0], -leaf.args[0]):
            yield from _tail(context, outcome, make(">=", inside, level))
    elif leaf.op == ("greatest" if direction > 0 else "least") and _is_finite(leaf.args[0]):
        _, j, term = context.entering(leaf, event)
        inside = replaced(event, leaf, term)
        yield over(
            "sum", j, leaf.args[0], indicator(inside if inside != event else make(">=", direction * term, level))
        )
    elif leaf.op == "sum" and direction < 0:
        _, i, term = context.entering(leaf)
        yield indicator(make(">=", over("sum", i, leaf.args[0], -term), level))
    else:
        yield indicator(make(">=", leaf if direction > 0 else -leaf, level))


def maximal_facts(survey: Survey) -> Iterator[Fact]:
    """A function of a maximum is at most its sum over the terms. Each function with a known mean is tried."""
    context, algebra = survey.context, survey.context.algebra
    for mean in [atom for atom in survey.atoms if atom.op == "E"]:
        _, outcome, body = context.entering(mean)
        for extreme in (a for a in atoms_of(body) if a.op in ("greatest", "least") and _is_finite(a.args[0])):
            if outcome.name in extreme.args[0].variables():
                continue
            each, j = context.inside(extreme.args[0], mean, outcome, stem=extreme.args[1].name)
            term = at(extreme.args[1], j)
            core = term.args[0] if term.op == "abs" else term
            facts = [theorem.formula for theorem in facts_about(each, [core])]
            known = [at(a.args[1], outcome) for fact in facts for a in atoms_of(fact) if a.op == "E"]
            for g in dict.fromkeys([*known, make("abs", replaced(body, extreme, term))]):
                curve = replaced(g, core, extreme)
                if j.name in g.variables() and j.name not in curve.variables():
                    both = (
                        [g, replaced(g, core, -core)]
                        if core != term and algebra.key(g) != algebra.key(replaced(g, core, -core))
                        else [g]
                    )
                    total = over("sum", j, extreme.args[0], added(both))
                    yield lifted(context, OUTCOMES, outcome, [(ONE, curve)], "<=", [(ONE, total)])
