"""Comparisons of means or sums that come from comparing their terms at each point.

Candidates are tried at sample points. Those that survive are offered, and proved only if they are picked.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, islice, permutations

import numpy as np

from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.tree import Expr, make, number
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import (
    FUNCTIONALS,
    INEQUALITIES,
    ONE,
    ZERO,
    added,
    atoms_of,
    gap,
    indicator,
    is_formula,
    replace_atoms,
    replaced,
    scaled,
)
from theory.tactics.context import ROUTINE, Context, Fact, Unproved
from theory.tactics.estimate import sign
from theory.tactics.extremes import with_extremes
from theory.tactics.lifting import Combination, lifted, total_of
from theory.tactics.plausibility import plausible
from theory.tactics.routine import plain_facts, routine_facts
from theory.tactics.samples import Samples, choices_in, unknowns
from theory.tactics.survey import Survey

MAX_TERMS = 9
_SHARES = [Fraction(1, 2), *(Fraction(k, n) for n in (3, 4) for k in (1, n - 1))]
_TRIPLES = list(dict.fromkeys(w for kind in ((-1, 1, 1), (1, -1, -1)) for w in permutations(kind)))


class Terms:
    """The integrands of all the means, or of all the sums over one range, as functions of one variable."""

    def __init__(self, survey: Survey, domain: Expr) -> None:
        self.survey, self.context, self.domain = survey, survey.context, domain
        self.algebra = survey.context.algebra
        atoms = [atom for atom in survey.atoms if atom.op in FUNCTIONALS and atom.args[0] == domain]
        self.inner, self.x = self.context.inside(domain, *atoms, stem=atoms[0].args[1].name)
        bodies = {self.algebra.key(body): body for atom in atoms[::-1] if (body := at(atom.args[1], self.x)) != ONE}
        self.bodies = [body for body in bodies.values() if self.x.name in body.variables()][::-1][:MAX_TERMS]
        self._key = ("local", domain, self.x, *self.bodies, *survey.facts)
        self.has_unit = domain == OUTCOMES or INFINITY not in domain.args

    @cached_property
    def local(self) -> Survey:
        mention = added(self.bodies)
        return self.context.memo(
            self._key,
            lambda: Survey(with_extremes(self.inner, make("==", mention, 0)), [*self.bodies, *self.survey.facts]),
        )

    @cached_property
    def samples(self) -> Samples:
        return self.context.memo(("samples", self._key), self._sampled)

    def _sampled(self) -> Samples:
        proposed = [self.local.reduced(fact) for fact in routine_facts(self.local)]
        # The totals themselves may stand in a coefficient.
        totals = [atom for atom in list(self.survey.atoms) if atom not in self.survey.rules]
        signs = [f for atom in totals for f in plain_facts(self.context.home(atom), atom) if f.formula.args[1] == ZERO]
        return Samples([fact.formula for fact in (*self.local.known(), *proposed, *signs)])

    def has_total(self, body: Expr) -> bool:
        is_finite = self.domain.op == "range" and self.has_unit
        return is_finite or self.context.attempt(over("integrable", self.x, self.domain, body)) is not None

    def allows(self, formula: Expr) -> bool:
        self.context.search.check_time()
        return self.samples.size >= 8 and self.samples.allows(self.local.reduce(formula))

    def total(self, body: Expr) -> Expr:
        return total_of(self.domain, self.x, body)

    def compared(
        self, left: Combination, right: Combination, relations: tuple[str, ...] = ("<=", ">=")
    ) -> Iterator[Fact]:
        sides = [added([scaled(c, body) for c, body in side]) for side in (left, right)]
        for relation in relations:
            if self.allows(make(relation, *sides)):
                yield lifted(self.context, self.domain, self.x, left, relation, right)


def groups(survey: Survey) -> list[Terms]:
    domains = dict.fromkeys(atom.args[0] for atom in survey.atoms if atom.op in FUNCTIONALS)
    return [terms for domain in list(domains)[:4] if (terms := Terms(survey, domain)).bodies]


def pairs(terms: Terms) -> Iterator[Fact]:
    for f, g in combinations(terms.bodies, 2):
        if set(terms.survey.basic(terms.total(f))) == set(terms.survey.basic(terms.total(g))):
            continue
        yield from terms.compared([(ONE, f)], [(ONE, g)])
        both = bool(choices_in(f) and choices_in(g))
        if both or ("abs" in (f.op, g.op) and not terms.allows(make(">=", make("min", f, g), 0))):
            yield from terms.compared([(ONE, f), (ONE, g)], [(ONE, ONE)] * both)


def triples(terms: Terms) -> Iterator[Fact]:
    """One term against two others, where neither of the two would do alone."""
    bodies = [body for body in terms.bodies if terms.total(body) not in terms.survey.rules]
    if terms.samples.size < 8:
        return
    values = {body: terms.samples.value(terms.local.reduce(body)) for body in bodies}

    def holds(*parts: tuple[int, Expr]) -> bool:
        with np.errstate(all="ignore"):
            return not np.any(sum(c * values[body] + 1e-9 * abs(values[body]) for c, body in parts) < 0)

    for three in combinations(bodies, 3):
        for weights in _TRIPLES:
            parts = list(zip(weights, three, strict=True))
            if holds(*parts) and not any(holds(*two) for two in combinations(parts, 2)):
                small, large = ([(number(abs(c)), body) for c, body in parts if c * side > 0] for side in (-1, 1))
                yield from terms.compared(small, large, ("<=",))


def products(terms: Terms) -> Iterator[Fact]:
    """The inequalities of Cauchy and Schwarz and of Hölder: a term below a weighted geometric mean of two others."""
    if terms.domain.op == "interval" or INFINITY in terms.domain.args:
        return
    # The square of what stands under an absolute value is the usual thing to compare it with.
    sizes = [f for f in terms.bodies if f.op in ("abs", "norm") and terms.domain == OUTCOMES]
    squares = [(f.args[0] if f.op == "abs" else f) ** 2 for f in sizes]
    squares = [g for g in squares if terms.context.attempt(over("integrable", terms.x, OUTCOMES, g))]
    signed = [
        g
        for g in (*dict.fromkeys((*terms.bodies, *squares)), *[ONE] * terms.has_unit)
        if terms.allows(make(">=", g, 0))
    ]
    roots = [g.args[0] for g in terms.bodies if g.op == "**" and g.args[1] == number(2) and g.args[0].op in ("+", "-")]
    for f in (body for body in (*terms.bodies, *roots) if body.op != "if" or not body.args[0].plain):
        for g, h in combinations([other for other in signed if other != f], 2):
            if any(terms.allows(make("<=", make("abs", f), other)) for other in (g, h)) and ONE not in (g, h):
                continue
            yield from islice(_between(terms, f, g, h), 1)
    yield from _restricted(terms)
    if terms.domain == OUTCOMES:
        yield from _covariances(terms)


def _between(terms: Terms, f: Expr, g: Expr, h: Expr) -> Iterator[Fact]:
    for share in _SHARES:
        top, bottom = share.numerator, share.denominator
        if terms.allows(make("<=", make("abs", f) ** bottom, g**top * h ** (bottom - top))):
            yield _hoelder(terms, f, g, h, number(share))
    own, first, second = (ZERO if u == ONE else u.args[1] if u.op == "**" else ONE for u in (f, g, h))
    if first != second and any(power.variables() for power in (first, second)):
        for p in (terms.algebra.tidy((own - second) / (first - second)), 1 / first):
            inside = make("and", make(">=", p, 0), make("<=", p, 1))
            if terms.allows(inside) and terms.allows(make("<=", make("abs", f), g**p * h ** (1 - p))):
                yield _hoelder(terms, f, g, h, p)


def _restricted(terms: Terms) -> Iterator[Fact]:
    """A variable is split at a level, and Cauchy-Schwarz bounds the mean of its part above that level."""
    for event in (body for body in terms.bodies if body.op == "if" and body == indicator(body.args[1])):
        condition = event.args[1]
        large, level = (
            condition.args[:: 1 if condition.op[0] == ">" else -1] if condition.op in INEQUALITIES else (ONE, ONE)
        )
        square = next((g for g in terms.bodies if terms.algebra.key(g) == terms.algebra.key(large**2)), None)
        if square is not None and terms.x.name not in level.variables():
            part = make("if", large, condition, 0)
            yield _hoelder(terms, part, event, square, number(_SHARES[0]))
            yield from terms.compared([(ONE, large)], [(ONE, part), (level, ONE), (-level, event)], ("<=",))


def _hoelder(terms: Terms, f: Expr, g: Expr, h: Expr, p: Expr) -> Fact:
    context, kind = terms.context, "means" if terms.domain == OUTCOMES else "sums"
    values = {name: function(terms.x, body) for name, body in zip("fgh", (f, g, h), strict=True)}
    values |= dict(zip("ab", terms.domain.args, strict=False))
    totals = [make(FUNCTIONALS[kind == "sums"], terms.domain, values[name]) for name in "fgh"]
    if p == number(_SHARES[0]):
        name, formula = f"cauchy_schwarz.{kind}", make("<=", totals[0] ** 2, totals[1] * totals[2])
    else:
        values["p"] = p
        name, formula = f"hoelder.{kind}", make("<=", make("abs", totals[0]), totals[1] ** p * totals[2] ** (1 - p))
    return Fact(formula, partial(_apply, context, name, values), f"textbook.{name}")


def _apply(context: Context, name: str, values: dict[str, Expr]) -> Theorem:
    return context.use(context.lemma(f"textbook.{name}", values))


def _covariances(terms: Terms) -> Iterator[Fact]:
    keys = {terms.algebra.key(body) for body in terms.bodies}
    squared = [f for f in terms.bodies if terms.algebra.key(f**2) in keys and not choices_in(f)]
    for f, g in combinations(squared, 2):
        if terms.algebra.key(f * g) in keys:
            values = {"X": function(terms.x, f), "Y": function(terms.x, g)}
            spreads = [make("Var", OUTCOMES, value) for value in values.values()]
            formula = make("<=", (terms.total(f * g) - terms.total(f) * terms.total(g)) ** 2, spreads[0] * spreads[1])
            yield Fact(formula, partial(_apply, terms.context, "covariance", values), "textbook.covariance")


def from_goal(survey: Survey, goal: Expr) -> Iterator[tuple[Terms, Combination]]:
    """The goal's own gap as a combination of totals. A constant is spread over a total whose value is known."""
    written, tight = (as_means(survey, form) for form in (gap(goal), _with_tight_bounds(survey, gap(goal))))
    forms = (written, survey.reduce(written), tight, survey.reduce(tight))
    for form in dict.fromkeys((*forms, *_off_centre(survey, _with_tight_bounds(survey, gap(goal))))):
        yield from as_totals(survey, form)


def _off_centre(survey: Survey, term: Expr) -> Iterator[Expr]:
    """A variance is at most the mean square about any point, such as 0 or the function's value at the means."""
    for spread in (atom for atom in atoms_of(term) if atom.op == "Var"):
        _, outcome, body = survey.context.entering(spread)
        leaves = [leaf for leaf in unknowns(body) if outcome.name in leaf.variables()]
        if not all(_is_linear(survey, body, leaf, outcome) for leaf in leaves):
            centre = replace_atoms(body, lambda a: over("E", outcome, OUTCOMES, a) if a in leaves else None)  # noqa: B023
            for square in ((body - centre) ** 2, body**2):
                yield as_means(survey, replaced(term, spread, over("E", outcome, OUTCOMES, square)))


def _is_linear(survey: Survey, body: Expr, leaf: Expr, outcome: Expr) -> bool:
    line = survey.context.algebra.linear(body, leaf)
    return line is not None and outcome.name not in line[0].variables()


def as_means(survey: Survey, term: Expr) -> Expr:
    """With probabilities, variances and defined terms written as the means that they are, and no further."""
    return replace_atoms(
        term,
        lambda a: survey.rules[a].formula.args[1] if a.op in ("Pr", "Var", "named") and a in survey.rules else None,
    )


def as_totals(survey: Survey, form: Expr) -> Iterator[tuple[Terms, Combination]]:
    for domain in dict.fromkeys(atom.args[0] for atom in atoms_of(form) if atom.op in FUNCTIONALS):
        terms, pieces, rest = Terms(survey, domain), [], form
        for atom in (a for a in atoms_of(form) if a.op in FUNCTIONALS and a.args[0] == domain):
            if (line := terms.algebra.linear(rest, atom)) is not None:
                pieces.append((line[0], at(atom.args[1], terms.x)))
                rest = line[1]
        if pieces:
            yield from ((terms, [*pieces, *spread]) for spread in spreads(terms, rest))


def _with_tight_bounds(survey: Survey, term: Expr) -> Expr:
    """With each variable that only bounds a mean or a sum replaced by what it bounds."""
    values: dict[Expr, Expr] = {}
    for fact in (fact for fact in survey.facts if fact.op in ("<=", ">=")):
        for bound, total in permutations(fact.args):
            if bound.op == "var" and any(atom.op in (*FUNCTIONALS, "Pr", "Var") for atom in atoms_of(total)):
                values.setdefault(bound, total)
    return term.rewrite(lambda part: values.get(part, part if atoms_of(part) == (part,) else None))


def spreads(terms: Terms, constant: Expr) -> Iterator[Combination]:
    if constant != ZERO:
        size = ONE if terms.domain == OUTCOMES else terms.domain.args[1] - terms.domain.args[0]
        known = [(size, ONE)] * terms.has_unit
        for formula in terms.survey.facts:
            for total, value in permutations(formula.args) if formula.op in ("==", "<=", ">=") else ():
                if total.op in FUNCTIONALS and total.args[0] == terms.domain and not atoms_of(value) and value != ZERO:
                    is_density = terms.domain != OUTCOMES or formula.op == "=="
                    known[:0] = [(value, at(total.args[1], terms.x))] * is_density
        order = known[::-1] if terms.domain == OUTCOMES else known
        yield from ([(terms.algebra.tidy(constant / value), body)] for value, body in order)
        # A constant such as m*log(m), where m is itself a total, may be spread as m is.
        for total in (a for a in atoms_of(constant) if a.op in FUNCTIONALS and a.args[0] == terms.domain):
            if len(str(share := terms.algebra.tidy(constant / total))) < len(str(constant)):
                yield [(share, at(total.args[1], terms.x))]
        if len(stated := known[: -1 if terms.has_unit else None]) > 1:
            yield [(terms.algebra.tidy(constant / value / len(stated)), body) for value, body in stated]
    if constant == ZERO or not terms.has_unit or sign(terms.context, constant) <= 0 or atoms_of(constant):
        yield []


def lifted_goals(survey: Survey, goal: Expr, effort: int, *, deep: bool) -> Iterator[Fact]:
    """Without `deep`, those that the samples allow. With it, those that the samples cannot judge."""
    for terms, pieces in from_goal(survey, goal):
        inner = make(">=", added([scaled(c, body) for c, body in pieces]), 0)
        nested = [
            atom for atom in atoms_of(inner) if atom.op not in ("at", "call") and terms.x.name in atom.variables()
        ]
        is_deep = bool(nested) or any(map(is_formula, unknowns(inner)))
        if is_deep and not terms.allows(inner) if deep else terms.samples.size < 8 or terms.allows(inner):
            strict = goal.op in ("<", ">") and terms.domain == OUTCOMES and terms.allows(make(">", *inner.args))
            fact = lifted(
                terms.context, terms.domain, terms.x, pieces, ">" if strict else ">=", [], effort if deep else ROUTINE
            )
            yield Fact(fact.formula, partial(_if_plausible, terms.inner, inner, fact)) if deep else fact


def _if_plausible(context: Context, pointwise: Expr, fact: Fact) -> Theorem:
    if not plausible(context, pointwise):
        raise Unproved(pointwise)
    return fact.theorem()
