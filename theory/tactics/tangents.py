"""Lines below a convex function: the branches of a kink, and tangents in several means or in one of two variables."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

from theory.formula.binding import OUTCOMES, at, over
from theory.formula.tree import Expr, make, number
from theory.proof.calculus import derivative
from theory.proof.problem import CertificateError
from theory.tactics.algebra import FUNCTIONALS, ONE, Algebra, added, atoms_of, gap, replaced
from theory.tactics.context import Fact
from theory.tactics.lifting import lifted
from theory.tactics.pointwise import Terms, spreads
from theory.tactics.survey import Survey


def slope(algebra: Algebra, term: Expr, atom: Expr) -> Expr | None:
    with suppress(CertificateError):
        return derivative(algebra.plain(term), algebra.plain(atom).name).substitute(algebra.meanings)
    return None


def branches(kink: Expr) -> tuple[Expr, ...]:
    """Its value where the first argument is the larger or is positive, and its value elsewhere."""
    return (kink.args[0], -kink.args[0]) if kink.op == "abs" else kink.args[:: 1 if kink.op == "max" else -1]


def supporting_lines(terms: Terms) -> Iterator[Fact]:
    """An absolute value or a maximum is above each of its branches, and an absolute value is below its parts'."""
    for f in (body for body in terms.bodies if body.op in ("abs", "max", "min")):
        for branch in filter(terms.has_total, branches(f)):
            yield lifted(
                terms.context, terms.domain, terms.x, [(ONE, f)], "<=" if f.op == "min" else ">=", [(ONE, branch)]
            )
        if f.op == "abs" and f.args[0].op in ("+", "-"):
            sizes = [make("abs", part) for part in f.args[0].args]
            if all(map(terms.has_total, sizes)):
                yield lifted(terms.context, terms.domain, terms.x, [(ONE, f)], "<=", [(ONE, size) for size in sizes])


def as_sizes(terms: Terms) -> Iterator[Fact]:
    """A maximum or a minimum of two is their average, give or take half their distance."""
    for f in (body for body in terms.bodies if body.op in ("max", "min") and all(map(terms.has_total, body.args))):
        half, distance = number(Fraction(1, 2)), make("abs", terms.algebra.tidy(f.args[0] - f.args[1]))
        pieces = [(half, f.args[0]), (half, f.args[1]), (half if f.op == "max" else -half, distance)]
        yield lifted(terms.context, terms.domain, terms.x, [(ONE, f)], "==", pieces)


def tangent_planes(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """A goal that is not linear in its means is the mean of its tangent plane there, whose sign may be plain."""
    algebra, form = survey.context.algebra, survey.reduce(gap(goal))
    for domain in dict.fromkeys(atom.args[0] for atom in atoms_of(form) if atom.op in FUNCTIONALS):
        totals = [atom for atom in atoms_of(form) if atom.op in FUNCTIONALS and atom.args[0] == domain]
        slopes = {atom: algebra.tidy(c) for atom in totals if (c := slope(algebra, form, atom)) is not None}
        if len(slopes) < len(totals) or not any(set(atoms_of(c)) & set(totals) for c in slopes.values()):
            continue
        terms = Terms(survey, domain)
        pieces = [(c, at(atom.args[1], terms.x)) for atom, c in slopes.items()]
        for spread in spreads(terms, algebra.tidy(form - added([c * atom for atom, c in slopes.items()]))):
            yield from terms.compared([*pieces, *spread], [], (">=",))


def associations(terms: Terms) -> Iterator[Fact]:
    """A variable is correlated with a rising function of itself, as (X - m)*(g(X) - g(m)) is never negative."""
    algebra, keys = terms.algebra, {terms.algebra.key(body) for body in terms.bodies}
    for leaf, g in permutations(terms.bodies, 2) if terms.domain == OUTCOMES else ():
        if algebra.leaves(g, terms.x) == [leaf] and algebra.key(leaf * g) in keys:
            mean = terms.total(leaf)
            value = replaced(g, leaf, mean)
            yield from terms.compared([(ONE, leaf * g)], [(mean, g), (value, leaf), (-mean * value, ONE)])


def partial_means(terms: Terms) -> Iterator[Fact]:
    """Jensen's inequality in one of two independent variables, by the tangent at its mean with the other held fixed."""
    context, algebra, x = terms.context, terms.algebra, terms.x
    for f in terms.bodies if terms.domain == OUTCOMES else ():
        leaves = algebra.leaves(f, x)
        for pair in permutations(leaves) if len(leaves) == 2 and len(algebra.poly(f).atoms) == 1 else ():
            moving, mean = pair[0], terms.total(pair[0])
            rate = _rate(algebra, f, moving)
            if rate is None or not context.attempt(make("independent", *(terms.total(v).args[1] for v in pair))):
                continue
            rate, value = (replaced(part, moving, mean) for part in (rate, f))
            tangent = [(ONE, value), (ONE, rate * moving), (-mean, rate)]
            if all(context.attempt(over("integrable", x, OUTCOMES, body)) for body in (moving, value, rate * moving)):
                yield from terms.compared([(ONE, f)], tangent)


def _rate(algebra: Algebra, term: Expr, atom: Expr) -> Expr | None:
    """The slope, taken from one side at a kink."""
    if term.op not in ("abs", "max", "min"):
        return slope(algebra, term, atom)
    first, second = (slope(algebra, branch, atom) for branch in branches(term))
    if first is None or second is None:
        return None
    turn = term.args[0] if term.op == "abs" else term.args[0] - term.args[1]
    return make("if", algebra.tidy(first), make(">=", turn, 0), algebra.tidy(second))
