"""Facts about probabilities and maxima: complements, unions, and tails in the form that the textbook takes."""

from collections.abc import Iterator, Mapping
from functools import partial

from theory import derived
from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.tree import Expr, make, negate, number
from theory.proof.logic.theorem import Theorem
from theory.tactics import lemmas
from theory.tactics.algebra import INEQUALITIES, ONE, added, atoms_of, gap, indicator, replaced, scaled
from theory.tactics.congruence import prove_same
from theory.tactics.context import DIRECT, INVENTIVE, ROUTINE, Context, Fact
from theory.tactics.estimate import ABOVE, BELOW, sign
from theory.tactics.instances import facts_about
from theory.tactics.lifting import lifted
from theory.tactics.survey import Survey, pieces_of

UNION = "the union bound"


def event_facts(survey: Survey, sides: Mapping[Expr, int]) -> Iterator[tuple[Fact, list[Expr]]]:
    """Each fact comes with the probabilities in it that the textbook may bound.

    `sides` says, for the goal's own atoms, whether a bound from above or from below is wanted, or 0 for both.
    """
    context = survey.context
    for chance in [atom for atom in survey.atoms if atom.op == "Pr"]:
        inner, outcome, event = context.entering(chance)
        for own, side in ((event, ABOVE), (_denied(event), BELOW)):
            if sides.get(chance) == -side:
                continue
            left = [(ONE, indicator(event))] if side == ABOVE else [(ONE, ONE), (-ONE, indicator(event))]
            for cover in (list(_cover(inner, outcome, own)), _pigeonhole(inner, outcome, own) * (chance in sides)):
                if cover and (cover != [indicator(own)] or side == BELOW):
                    tails = [over("Pr", outcome, OUTCOMES, part.args[1]) for part in cover if part.op == "if"]
                    is_union = any(part.op == "sum" for part in cover)
                    effort = INVENTIVE if is_union and any(a.op == "sum" for a in atoms_of(own)) else ROUTINE
                    fact = lifted(context, OUTCOMES, outcome, left, "<=", [(ONE, part) for part in cover], effort)
                    if is_union:
                        union = added([_chance_of(context, outcome, part) for part in cover])
                        formula = make("<=", chance, union) if side == ABOVE else make(">=", chance, 1 - union)
                        fact = Fact(formula, partial(_restated, context, formula, fact), UNION)
                    yield fact, tails * (chance in sides)
            for square in _squares(inner, outcome, own) if chance in sides else ():
                yield lifted(context, OUTCOMES, outcome, left, "<=", [square]), []
                if side == ABOVE and len(own.op) == 1:
                    yield from ((fact, []) for fact in _at_level_zero(context, chance, own, square[1]))


def _pigeonhole(context: Context, outcome: Expr, event: Expr) -> list[Expr]:
    """If a sum is large then one of its terms is. That is of use only where the terms' own tails are known."""
    totals = [a for a in atoms_of(event) if a.op == "sum" and _is_finite(a.args[0]) and outcome.name in a.variables()]
    if event.op not in INEQUALITIES or len(totals) != 1 or outcome.name in totals[0].args[0].variables():
        return []
    inner, j, term = context.entering(totals[0], event)
    solved = context.algebra.solve(gap(event), totals[0])
    known = [atom for theorem in facts_about(inner, [term]) for atom in atoms_of(theorem.formula)]
    if solved is None or term.op == "if" or not any(atom.op == "Pr" and j.name in atom.variables() for atom in known):
        return []
    (start, stop), relation = totals[0].args[0].args, "<>"[sign(context, solved[1]) > 0] + event.op[1:]
    each = make(relation, term, context.algebra.tidy(solved[0] / (stop - start)))
    return [over("sum", j, totals[0].args[0], indicator(each))]


def intersections(survey: Survey) -> Iterator[Fact]:
    """The chance that all of some independent events happen, or that one does, as a product."""
    context = survey.context
    if not any(formula.op in ("independent", "independent family") for formula in context.known):
        return
    for chance in [atom for atom in survey.atoms if atom.op == "Pr"]:
        inner, outcome, event = context.entering(chance)
        if (both := _as_two(event)) is not None:
            joint = (ONE, indicator(both if both.op == "and" else _denied(both)))
            right = [joint] if both.op == "and" else [(ONE, ONE), (-ONE, joint[1])]
            yield lifted(context, OUTCOMES, outcome, [(ONE, indicator(event))], "==", right)
        if (quantified := _quantified(inner, event)) is None or outcome.name in quantified.args[0].variables():
            continue
        span = quantified.args[0]
        _, j, each = inner.entering(quantified)
        # The chance of each event and that of its opposite give two spellings of one product.
        for member, name in ((each, quantified.op), (negate(each), "any" if quantified.op == "all" else "all")):
            own = over("Pr", outcome, OUTCOMES, member)
            value = over("product", j, span, own) if name == "all" else 1 - over("product", j, span, 1 - own)
            formula = make("==", chance, value if member == each else 1 - value)
            values = {"a": span.args[0], "b": span.args[1], "A": function(outcome, function(j, member))}
            whole = (ONE, indicator(over(name, j, span, member)))
            right = [whole] if member == each else [(ONE, ONE), (-ONE, whole[1])]
            link = lifted(context, OUTCOMES, outcome, [(ONE, indicator(event))], "==", right, INVENTIVE)
            yield Fact(formula, partial(_as_product, context, formula, link, f"textbook.independent.{name}", values))


def _as_two(event: Expr) -> Expr | None:
    """An event about the larger or the smaller of two, as one about both or either."""
    for extreme in (part for part in event.args if event.op in INEQUALITIES and part.op in ("max", "min")):
        is_large = (event.op[0] == ">") == (extreme == event.args[0])
        op = "or" if is_large == (extreme.op == "max") else "and"
        return make(op, *(replaced(event, extreme, part) for part in extreme.args))
    return event if event.op == "or" else None


def _quantified(context: Context, event: Expr) -> Expr | None:
    """The event as one about all the terms, or some term, of a finite family."""
    if event.op in ("all", "any"):
        return event if _is_finite(event.args[0]) else None
    for extreme in (part for part in event.args if event.op in INEQUALITIES and part.op in ("greatest", "least")):
        _, j, term = context.entering(extreme, event)
        is_large = (event.op[0] == ">") == (extreme == event.args[0])
        op = "any" if is_large == (extreme.op == "greatest") else "all"
        return _quantified(context, over(op, j, extreme.args[0], replaced(event, extreme, term)))
    return None


def _as_product(context: Context, formula: Expr, link: Fact, name: str, values: dict[str, Expr]) -> Theorem:
    return context.knowing(context.use(context.lemma(name, values)), link.theorem()).prove(formula)


def _chance_of(context: Context, outcome: Expr, cover: Expr) -> Expr:
    """The mean of an indicator or of a sum of them, in probabilities."""
    if cover.op == "if":
        return over("Pr", outcome, OUTCOMES, cover.args[1])
    inner, j, term = context.entering(cover)
    return over("sum", j, cover.args[0], _chance_of(inner, outcome, term))


def _restated(context: Context, formula: Expr, fact: Fact) -> Theorem:
    return context.knowing(fact.theorem()).prove(formula)


def _squares(context: Context, outcome: Expr, event: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Chebyshev's majorant, for an event that an absolute value or a norm is large."""
    for size in (part for part in event.args if event.op in INEQUALITIES and part.op in ("abs", "norm")):
        level = event.args[size == event.args[0]]
        square = (size.args[0] if size.op == "abs" else size) ** 2
        if gap(event) == size - level and outcome.name not in level.variables():
            yield from [(1 / level**2, square)] * bool(context.attempt(over("integrable", outcome, OUTCOMES, square)))


def _at_level_zero(context: Context, chance: Expr, event: Expr, square: Expr) -> Iterator[Fact]:
    """Chebyshev's inequality in a form that also serves where the level and the variance vanish."""
    size, level = event.args[:: 1 if event.op == ">" else -1]
    if context.attempt(make(">", level, 0), DIRECT):
        return
    outcome = context.entering(chance)[1]
    mean, own = over("E", outcome, OUTCOMES, square), over("Pr", outcome, OUTCOMES, make(">", size, level))
    formula = make("or", make(">", mean, 0), make("<=", chance, 0))

    def proof() -> Theorem:
        rule = context.use(context.lemma("textbook.square.vanishing", {"X": function(outcome, size), "t": level}))
        means = prove_same(context, mean, over("E", outcome, OUTCOMES, size**2))
        return derived.logic(formula, rule, means, prove_same(context, chance, own))

    yield lifted(context, OUTCOMES, outcome, [(level**2, indicator(event))], "<=", [(ONE, square)])
    yield Fact(formula, proof)


def _denied(event: Expr) -> Expr:
    if event.op == "named":
        return _denied(at(event.tag, *event.args))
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
    while event.op == "named":
        event = at(event.tag, *event.args)
    if event.op == "or":
        for part in event.args:
            yield from list(_cover(context, outcome, part)) or [indicator(part)]
    elif event.op == "any" and _is_finite(event.args[0]):
        inner, j, each = context.entering(event)
        nested = _cover(inner, outcome, each) if each.op == "any" else [indicator(each)]
        yield over("sum", j, event.args[0], added(list(nested)))
    elif event.op in INEQUALITIES:
        yield from _tail(context, outcome, event)
    elif event.op not in ("and", "all"):
        yield indicator(event)


def _tail(context: Context, outcome: Expr, event: Expr) -> Iterator[Expr]:
    """The event inside one of the form `Y >= t`, with Y a sum where it can be."""
    algebra = context.algebra
    pieces = pieces_of(context, outcome, gap(event))
    if sum(part != ONE for _, part in pieces) != 1:
        pieces = algebra.split(gap(event), outcome)
    fixed = added([c for c, part in pieces if part == ONE])
    varying = [(c, part) for c, part in pieces if part != ONE]
    if len(varying) != 1 or not (direction := sign(context, varying[0][0])):
        yield indicator(make(">=", added([scaled(*piece) for piece in varying]), algebra.tidy(-fixed)))
        return
    slope, leaf = varying[0]
    level = algebra.tidy(-fixed / (slope if direction > 0 else -slope))
    level = level.rewrite(lambda part: part.args[0] if part.op == "abs" and sign(context, part.args[0]) > 0 else None)
    is_square = leaf.op == "**" and leaf.args[1] == number(2) and leaf.args[0].op != "norm"
    if is_square and direction > 0 and sign(context, level) > 0 and lemmas.knows_laws(context):
        leaf, level = make("abs", leaf.args[0]), make("sqrt", level)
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
        for extreme in (
            a for a in atoms_of(body) if body.op != "if" and a.op in ("greatest", "least") and _is_finite(a.args[0])
        ):
            if outcome.name in extreme.args[0].variables():
                continue
            each, j = context.inside(extreme.args[0], mean, outcome, stem=extreme.args[1].name)
            term = at(extreme.args[1], j)
            core = term.args[0] if term.op == "abs" else term
            facts = [theorem.formula for theorem in facts_about(each, [core])]
            known = [at(a.args[1], outcome) for fact in facts for a in atoms_of(fact) if a.op == "E"]
            known += [core**2] * any(a.op == "Var" for fact in facts for a in atoms_of(fact))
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
