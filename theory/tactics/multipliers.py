"""A goal about means or sums as a combination of its hypotheses and of something that has a sign at each point."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np

from theory.formula.binding import OUTCOMES, at
from theory.formula.tree import Expr, number
from theory.tactics.algebra import FUNCTIONALS, INEQUALITIES, ONE, ZERO, added, atoms_of, gap, replace_atoms, scaled
from theory.tactics.context import Context, Fact
from theory.tactics.estimate import sign
from theory.tactics.lifting import Combination
from theory.tactics.pointwise import Terms, as_means, as_totals
from theory.tactics.samples import unknowns
from theory.tactics.survey import Survey
from theory.tactics.tangents import slope

MAX_HYPOTHESES, MAX_COMBINATIONS = 4, 3_000
_USUAL = [number(value) for value in (1, 2, Fraction(1, 2))]


def ratios(context: Context, form: Expr, slack: Expr) -> list[Expr]:
    """The multiples of a hypothesis that take a variable, an atom or the whole constant out of the goal."""
    algebra = context.algebra
    lines = [(algebra.linear(form, x), algebra.linear(slack, x)) for x in unknowns(slack) if x in unknowns(form)]
    found = [own[0] / other[0] for own, other in lines if own and other]
    own, other = (replace_atoms(term, lambda a: ZERO if a.op != "at" else None) for term in (form, slack))
    found += [own / other] * bool(algebra.poly(own).terms and algebra.poly(other).terms)
    return list(dict.fromkeys(map(algebra.tidy, found)))


def _marginal(context: Context, form: Expr, fact: Expr) -> list[Expr]:
    """What the goal gains with a bound that it is not linear in. Two hypotheses may share that bound."""
    bound = fact.args[1]
    rate = slope(context.algebra, form, bound) if bound.op == "var" and bound.name in form.variables() else None
    is_curved = rate is not None and bound.name in rate.variables()
    return [context.algebra.tidy(rate / share) for share in (1, 2) if rate is not None and is_curved]


def less_one_hypothesis(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """For sums over several ranges, where what is left over has a sign on each range."""
    context, form = survey.context, survey.reduce(gap(goal))
    stated = [fact.formula for fact in survey.known() if fact.formula.op in INEQUALITIES]
    for slack in [gap(f) for f in stated if any(atom.op in FUNCTIONALS for atom in atoms_of(f))][:3]:
        for ratio in list(dict.fromkeys([*(r for r in ratios(context, form, slack) if sign(context, r) > 0), ONE]))[:3]:
            for terms, pieces in as_totals(survey, form - ratio * slack):
                yield from terms.compared(pieces, [], (">=",))


def less_all_hypotheses(terms: Terms, goal: Expr) -> Iterator[Fact]:
    """The multipliers are tried on a grid, against the values at sample points."""
    survey, context = terms.survey, terms.context
    stated = [
        f for f in survey.facts if f.op in (*INEQUALITIES, "==") and _at_each_point(terms, as_means(survey, gap(f)))
    ]
    own = _at_each_point(terms, form := as_means(survey, gap(goal)))
    if not own or not stated or terms.samples.size < 8:
        return
    options: list[list[Combination]] = []
    for fact in stated[:MAX_HYPOTHESES]:
        slack = as_means(survey, gap(fact))
        found = [*ratios(context, form, slack)[:3], *_USUAL, *_marginal(context, form, fact)]
        found = [*found, *(-c for c in found)] if fact.op == "==" else [c for c in found if sign(context, c) > 0]
        pieces = _at_each_point(terms, slack)
        options.append([[], *([(-c * w, body) for w, body in pieces] for c in dict.fromkeys(found))])
    while prod(map(len, options)) > MAX_COMBINATIONS:
        options.pop()

    def values(pieces: Combination) -> np.ndarray:
        return terms.samples.value(terms.local.reduce(added([scaled(*piece) for piece in pieces])))

    start, columns = values(own), [[values(pieces) for pieces in listed] for listed in options]
    found_count = 0
    with np.errstate(all="ignore"):
        for choice in sorted(product(*(range(len(listed)) for listed in options)), key=np.count_nonzero)[1:]:
            parts = [start, *(column[k] for column, k in zip(columns, choice, strict=True))]
            if found_count < 2 and not np.any(sum(parts) < -1e-9 * sum(map(abs, parts))):
                pieces = [*own, *(piece for listed, k in zip(options, choice, strict=True) for piece in listed[k])]
                facts = list(terms.compared(_collected(terms, pieces), [], (">=",)))
                found_count += len(facts)
                yield from facts


def _at_each_point(terms: Terms, form: Expr) -> Combination:
    """A term that is linear in the totals, with its constant spread evenly. Nothing if it holds no such total."""
    pieces = []
    for atom in (a for a in atoms_of(form) if a.op in FUNCTIONALS and a.args[0] == terms.domain):
        if (line := terms.algebra.linear(form, atom)) is not None:
            pieces.append((line[0], at(atom.args[1], terms.x)))
            form = line[1]
    if not pieces or form == ZERO:
        return pieces
    size = ONE if terms.domain == OUTCOMES else terms.domain.args[1] - terms.domain.args[0]
    return [*pieces, (form / size, ONE)] if terms.has_unit else []


def _collected(terms: Terms, pieces: Combination) -> Combination:
    bodies = dict.fromkeys(body for _, body in pieces)
    return [(terms.algebra.tidy(added([c for c, other in pieces if other == body])), body) for body in bodies]
