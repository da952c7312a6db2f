"""Statements that are stronger than a goal and easier to prove. Each is a guess, so a model may refute it first."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from theory import derived
from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.tree import Expr, make, negate, variable
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import (
    INEQUALITIES,
    ONE,
    ZERO,
    added,
    atoms_of,
    gap,
    indicator,
    is_comparison,
    replace_atoms,
    replaced,
    scaled,
)
from theory.tactics.congruence import prove_same
from theory.tactics.context import DIRECT, INVENTIVE, ROUTINE, Context, Fact, Unproved
from theory.tactics.estimate import sign
from theory.tactics.instances import facts_about
from theory.tactics.lifting import lifted
from theory.tactics.multipliers import ratios
from theory.tactics.plausibility import guess, plausible
from theory.tactics.routine import split_at
from theory.tactics.survey import Survey, simpler

_MEANS = ("E", "Var", "Pr")


def _is_finite(domain: Expr) -> bool:
    return domain.op == "range" and domain.args[1] != INFINITY


def _length(context: Context, span: Expr) -> Expr:
    return context.algebra.tidy(span.args[1] - span.args[0])


def tightened(survey: Survey, term: Expr) -> Expr:
    """With each variable that only bounds something else replaced by what it bounds."""
    values: dict[Expr, Expr] = {}
    for fact in (fact for fact in survey.context.known if fact.op in ("<=", ">=")):
        for bound, other in (fact.args, fact.args[::-1]):
            if bound.op == "var" and atoms_of(other) and bound.name not in other.variables():
                values.setdefault(bound, other)
    return term.rewrite(lambda part: values.get(part, part if atoms_of(part) == (part,) else None))


def telescoped(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """A sum that is bounded by a function of the starting point: each term is at most the fall of that function."""
    context, algebra = survey.context, survey.context.algebra
    spans = [atom.args[0] for atom in atoms_of(goal) if atom.op == "sum" and _is_finite(atom.args[0])]
    for span in dict.fromkeys(spans if goal.op in INEQUALITIES else ()):
        totals = [atom for atom in atoms_of(goal) if atom.op == "sum" and atom.args[0] == span]
        _, i = context.inside(span, goal, stem=totals[0].args[1].name)
        # Each atom stays whole, so that a square is not multiplied out.
        letters = {atom: variable(f"′t{index}") for index, atom in enumerate(totals)}
        rest = replace_atoms(gap(goal), letters.get)
        rest = replace_atoms(tightened(survey, rest), lambda a: letters.setdefault(a, variable(f"′t{len(letters)}")))  # noqa: B023
        meanings = {letter.name: atom for atom, letter in letters.items()}
        starts = {
            name for name, atom in meanings.items() if atom not in totals and _moved(atom, span.args[0], i) != atom
        }
        lines = [algebra.linear(rest, letters[atom]) for atom in totals]
        if not starts or None in lines:
            continue
        slopes = [line[0].substitute(meanings) for line in lines if line]
        scale = -slopes[0] if sign(context, slopes[0]) < 0 else ONE
        term = added(
            [scaled(algebra.tidy(-c / scale), at(atom.args[1], i)) for c, atom in zip(slopes, totals, strict=True)]
        )
        rest = rest.substitute({letters[atom].name: ZERO for atom in totals}) / scale
        is_apart = not any(part.op == "log" and starts & part.variables() for part in rest.walk())
        fixed = algebra.tidy(rest.substitute(dict.fromkeys(starts, ZERO))) if is_apart else ZERO
        potential = _moved(algebra.tidy(rest - fixed).substitute(meanings), span.args[0], i)
        # What is read at the far end belongs to the potential there, and not to the constant.
        ends = {name: ZERO for name, atom in meanings.items() if _moved(atom, span.args[1], i) != atom}
        step = algebra.tidy(fixed.substitute(ends) / _length(context, span)).substitute(meanings)
        values = {"a": span.args[0], "b": span.args[1], "f": function(i, potential), "g": function(i, term), "c": step}
        fall = at(values["f"], span.args[0]) - at(values["f"], span.args[1])
        formula = make("<=", over("sum", i, span, term), fall + (span.args[1] - span.args[0]) * step)
        yield Fact(formula, partial(_apply, context, "textbook.telescope", values), "textbook.telescope")


def _apply(context: Context, name: str, values: dict[str, Expr]) -> Theorem:
    return context.use(context.lemma(name, values), ROUTINE)


def _moved(term: Expr, old: Expr, new: Expr) -> Expr:
    """With each family that is read at one index read at another."""
    return term.rewrite(lambda part: at(part.args[0], new) if part.op == "at" and part.args[1] == old else None)


def waypoints(survey: Survey, goal: Expr) -> Iterator[list[Fact]]:
    """Groups of facts, with any of which the goal may be routine."""
    for facts in (list(_splits(survey)), list(_ends_apart(survey, goal)), list(_as_exponentials(survey, goal))):
        yield from [facts] * bool(facts)
    for way in (_by_average, _by_a_direction, _by_each_term, _by_the_fall, _by_tight_bounds):
        yield from ([fact] for fact in way(survey, goal))


def _splits(survey: Survey) -> Iterator[Fact]:
    """Each sum in two parts, where the facts speak of a part of its range."""
    context = survey.context
    spans = [
        formula.args[0]
        for formula in (*survey.atoms, *context.known)
        if formula.op in ("sum", "all") and _is_finite(formula.args[0])
    ]
    for total in [
        atom
        for atom in survey.atoms
        if atom.op == "sum" and _is_finite(atom.args[0]) and simpler(context, atom) is None
    ]:
        start, stop = total.args[0].args
        cuts = [span.args[span.args[0] == start] for span in spans if (span.args[0] == start) != (span.args[1] == stop)]
        for cut in (cut for cut in dict.fromkeys(cuts) if context.algebra.poly(stop - cut).rational is None):
            if context.attempt(make("and", make("<=", start, cut), make("<=", cut, stop)), DIRECT):
                yield split_at(context, total, cut)
                break


def _ends_apart(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """Each sum without its first or its last term, where the goal singles that term out."""
    context, key = survey.context, survey.context.algebra.key
    read = {key(atom.args[1]) for atom in atoms_of(goal) if atom.op == "at"}
    for total in [a for a in survey.atoms if a.op == "sum" and _is_finite(a.args[0]) and simpler(context, a) is None]:
        start, stop = total.args[0].args
        for end, cut in ((start, start + 1), (stop - 1, stop - 1)):
            if key(end) in read and context.attempt(make("<", start, stop), DIRECT):
                yield split_at(context, total, context.algebra.tidy(cut))
                break


def monotone(survey: Survey, goal: Expr) -> Iterator[list[Fact]]:
    """A member of a sequence that falls, or rises, is compared with all those before it."""
    context = survey.context
    totals = [atom for atom in survey.atoms if atom.op == "sum" and _is_finite(atom.args[0])]
    for member, total in product((a for a in atoms_of(goal) if a.op == "at"), totals[:1]):
        (start, stop), last = total.args[0].args, member.args[1]
        inner, i = context.inside(make("range", start, last), goal)
        for relation, direction in (("<=", ONE), (">=", -ONE)) if last != start else ():
            term = at(member.args[0], i)
            if inner.attempt(make(relation, at(member.args[0], i + 1), term), DIRECT):
                end = stop if context.attempt(make("<=", stop, last), DIRECT) else context.algebra.tidy(last + 1)
                values = {"a": start, "b": last, "f": function(i, scaled(direction, term))}
                every = over("all", i, make("range", start, end), make(relation, member, term))
                proof = partial(_compared, context, every, values)
                if every not in context.known:
                    yield [Fact(every, proof), *([] if end == stop else [split_at(context, total, end)])]


def _compared(context: Context, every: Expr, values: dict[str, Expr]) -> Theorem:
    return context.knowing(_apply(context, "textbook.falling", values)).prove(every)


def _as_exponentials(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """A product of positive factors, by the sum of their logarithms."""
    context = survey.context
    for whole in (atom for atom in atoms_of(goal) if atom.op == "product"):
        inner, i, factor = context.entering(whole)
        if inner.attempt(make(">", factor, 0), DIRECT):
            values = {"a": whole.args[0].args[0], "b": whole.args[0].args[1], "f": whole.args[1]}
            logarithm = factor.args[1] * make("log", factor.args[0]) if factor.op == "**" else make("log", factor)
            formula = make("==", whole, make("exp", over("sum", i, whole.args[0], logarithm)))
            yield Fact(formula, partial(_by_logarithms, context, formula, values))


def _by_logarithms(context: Context, formula: Expr, values: dict[str, Expr]) -> Theorem:
    rule = derived.parts(_apply(context, "textbook.product.log", values))[-1]
    return derived.rewritten(formula, rule, prove_same(context, rule.formula.args[1].args[0], formula.args[1].args[0]))


def by_contradiction(context: Context, goal: Expr) -> Theorem:
    """The goal is denied, and then a hypothesis about sums or means is shown to fail."""
    inside = [
        fact
        for fact in context.known
        if fact.op in INEQUALITIES
        and any(a.op in ("sum", *_MEANS) and a.variables() & goal.variables() for a in atoms_of(fact))
    ]
    cases, shown = [negate(goal)], []
    if goal.op in ("<", "<=") and (size := goal.args[0]).op == "abs":
        cases = [negate(make(goal.op, value, goal.args[1])) for value in (size.args[0], -size.args[0])]
    for case in cases:
        inner = context.assuming(case)
        found = next((theorem for fact in inside[:3] if (theorem := inner.attempt(negate(fact), INVENTIVE))), None)
        if found is None:
            raise Unproved(goal)
        shown.append(derived.suppose(case, derived.logic(goal, found, context.known[negate(found.formula)])))
    return derived.logic(goal, *shown)


def _by_average(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """A minimum is at most the average, and a maximum at least that."""
    context = survey.context
    for atom in (a for a in atoms_of(goal) if a.op in ("least", "greatest") and _is_finite(a.args[0])):
        line = context.algebra.linear(gap(goal), atom) if goal.op in INEQUALITIES else None
        if line is not None and sign(context, line[0]) == (-1 if atom.op == "least" else 1):
            yield guess(
                context, replaced(goal, atom, make("sum", *atom.args) / _length(context, atom.args[0])), INVENTIVE
            )


def _by_a_direction(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """A length is at least the component along any short vector."""
    context = survey.context
    short = [f.args for f in context.known if f.op in ("<=", "==") and f.args[0].op == "norm" and f.args[1].plain]
    for length, (size, limit) in product((a for a in atoms_of(goal) if a.op == "norm"), short[:2]):
        line = context.algebra.linear(gap(goal), length) if goal.op in INEQUALITIES and size != length else None
        if line is not None and sign(context, line[0]) > 0:
            component = make("dot", size.args[0], length.args[0])
            yield guess(context, replaced(goal, length, component if limit == ONE else component / limit), INVENTIVE)


def _by_each_term(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """At each outcome, the goal's gap may be a multiple of the average gap of what is assumed of each term."""
    context = survey.context
    for mean in (atom for atom in atoms_of(goal) if atom.op in _MEANS and goal.op in INEQUALITIES):
        _, outcome, _ = context.entering(mean)
        stated = [f.args[0] for f in context.known if f.op == "all" and any(part.op in _MEANS for part in f.walk())]
        own = context.algebra.linear(gap(goal), mean)
        for span in dict.fromkeys(filter(_is_finite, stated) if own else ()):
            each, i = context.inside(span, goal, outcome)
            totals = [f.args[0] for f in survey.facts if f.op == "==" and f.args[0].op == "sum" and f.args[1] == ONE]
            weights = [*(at(total.args[1], i) for total in totals), 1 / _length(context, span)]
            for fact in [theorem.formula for theorem in facts_about(each, [mean, *_members(mean, i, outcome)])]:
                known = [a for a in atoms_of(fact) if a.op in _MEANS and i.name in a.variables()]
                line = context.algebra.linear(gap(fact), known[0]) if len(known) == 1 and is_comparison(fact) else None
                if not own or not line or fact.op == "!=" or i.name in (line[0] + line[1]).variables():
                    continue
                for ratio, weight in product(ratios(context, gap(goal), gap(fact))[:1], weights):
                    pieces = [
                        (own[0], _integrand(mean, outcome)),
                        (
                            context.algebra.tidy(-ratio * line[0]),
                            over("sum", i, span, weight * _integrand(known[0], outcome)),
                        ),
                        (context.algebra.tidy(own[1] - ratio * line[1]), ONE),
                    ]
                    if plausible(context, make(">=", added([scaled(*piece) for piece in pieces]), 0)):
                        yield lifted(context, OUTCOMES, outcome, pieces, ">=", [], INVENTIVE)


def _members(mean: Expr, index: Expr, outcome: Expr) -> list[Expr]:
    """The member at this index of each family that the mean reads."""
    read = [part for part in at(mean.args[1], outcome).walk() if part.op == "at" and part.args[1].op == "bound"]
    return [at(part.args[0], index) for part in read if not part.args[0].loose and part.args[1].tag == index.tag]


def _integrand(mean: Expr, outcome: Expr) -> Expr:
    value = at(mean.args[1], outcome)
    if mean.op == "Pr":
        return indicator(value)
    return (value - make("E", *mean.args)) ** 2 if mean.op == "Var" else value


def _by_the_fall(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """What is bounded by the start of a recursion may be bounded by its fall, which induction can follow."""
    spans = [fact.args[0] for fact in survey.context.known if fact.op == "all" and _is_finite(fact.args[0])]
    for start, stop in dict.fromkeys(span.args for span in spans if span.args[1].variables() & goal.variables()):
        atoms = atoms_of(goal)
        if not any(atom.op == "sum" or _moved(atom, stop, start) != atom for atom in atoms):
            falls = {atom: atom - last for atom in atoms if (last := _moved(atom, start, stop)) != atom}
            yield from [guess(survey.context, replace_atoms(goal, falls.get), INVENTIVE)] * bool(falls)


def _by_tight_bounds(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """With a sum in place of its bound, a goal about a sequence may yield to induction."""
    stronger = tightened(survey, goal)
    if any(atom.op == "sum" and atom not in atoms_of(goal) for atom in atoms_of(stronger)) and any(
        atom.op == "at" for atom in atoms_of(goal)
    ):
        yield guess(survey.context, stronger, INVENTIVE)
