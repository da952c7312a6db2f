"""Comparisons of means or sums that come from comparing their terms at each point.

Candidates are tried at sample points. Those that survive are offered, and proved only if they are picked.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, permutations

from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.tree import Expr, make
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import FUNCTIONALS, ONE, ZERO, added, atoms_of, gap, scaled
from theory.tactics.context import ROUTINE, Context, Fact
from theory.tactics.extremes import with_extremes
from theory.tactics.lifting import Combination, lifted, total_of
from theory.tactics.routine import routine_facts
from theory.tactics.samples import Samples, choices_in
from theory.tactics.survey import Survey

MAX_TERMS = 9
_SHARES = [Fraction(1, 2), *(Fraction(k, n) for n in (3, 4) for k in (1, n - 1))]


class Terms:
    """The integrands of all the means, or of all the sums over one range, as functions of one variable."""

    def __init__(self, survey: Survey, domain: Expr) -> None:
        self.survey, self.context, self.domain = survey, survey.context, domain
        self.algebra = survey.context.algebra
        atoms = [atom for atom in survey.atoms if atom.op in FUNCTIONALS and atom.args[0] == domain]
        self.inner, self.x = self.context.inside(domain, *atoms, stem=atoms[0].args[1].name)
        bodies = {self.algebra.key(body): body for atom in atoms[::-1] if (body := at(atom.args[1], self.x)) != ONE}
        self.bodies = [body for body in bodies.values() if self.x.name in body.variables()][::-1][:MAX_TERMS]
        self.has_unit = domain == OUTCOMES or INFINITY not in domain.args

    @cached_property
    def local(self) -> Survey:
        mention = added(self.bodies)
        return Survey(with_extremes(self.inner, make("==", mention, 0)), [*self.bodies, *self.survey.facts])

    @cached_property
    def samples(self) -> Samples:
        proposed = [self.local.reduced(fact) for fact in routine_facts(self.local)]
        return Samples([fact.formula for fact in (*self.local.known(), *proposed)])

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
        yield from terms.compared(
            [(ONE, f), (ONE, g)], [(ONE, ONE)] * both, ("<=", ">=") if both or "abs" in (f.op, g.op) else ()
        )


def products(terms: Terms) -> Iterator[Fact]:
    """The inequalities of Cauchy and Schwarz and of Hölder: a term below a weighted geometric mean of two others."""
    if terms.domain.op == "interval" or INFINITY in terms.domain.args:
        return
    # The square of what stands under an absolute value is the usual thing to compare it with.
    squares = [f.args[0] ** 2 for f in terms.bodies if f.op == "abs" and terms.domain == OUTCOMES]
    squares = [g for g in squares if terms.context.attempt(over("integrable", terms.x, OUTCOMES, g))]
    signed = [
        g
        for g in (*dict.fromkeys((*terms.bodies, *squares)), *[ONE] * terms.has_unit)
        if terms.allows(make(">=", g, 0))
    ]
    for f in (body for body in terms.bodies if body.op != "if" or not body.args[0].plain):
        for g, h in combinations([other for other in signed if other != f], 2):
            if any(terms.allows(make("<=", make("abs", f), other)) for other in (g, h)) and ONE not in (g, h):
                continue
            for share in _SHARES:
                formula = make(
                    "<=",
                    make("abs", f) ** share.denominator,
                    g**share.numerator * h ** (share.denominator - share.numerator),
                )
                if terms.allows(formula):
                    yield _hoelder(terms, f, g, h, share)
                    break
    if terms.domain == OUTCOMES:
        yield from _covariances(terms)


def _hoelder(terms: Terms, f: Expr, g: Expr, h: Expr, share: Fraction) -> Fact:
    context, kind = terms.context, "means" if terms.domain == OUTCOMES else "sums"
    values = {name: function(terms.x, body) for name, body in zip("fgh", (f, g, h), strict=True)}
    values |= dict(zip("ab", terms.domain.args, strict=False))
    totals = [make(FUNCTIONALS[kind == "sums"], terms.domain, values[name]) for name in "fgh"]
    if share == _SHARES[0]:
        name, formula = f"cauchy_schwarz.{kind}", make("<=", totals[0] ** 2, totals[1] * totals[2])
    else:
        values["p"] = p = make("/", share.numerator, share.denominator)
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
    algebra = survey.context.algebra
    written = gap(goal).rewrite(
        lambda part: (
            survey.rules[part].formula.args[1]
            if part.op in ("Pr", "Var", "named") and part in survey.rules
            else part
            if atoms_of(part) == (part,)
            else None
        )
    )
    for form in dict.fromkeys((written, survey.reduce(written), survey.reduce(_with_tight_bounds(survey, written)))):
        for domain in dict.fromkeys(atom.args[0] for atom in atoms_of(form) if atom.op in FUNCTIONALS):
            terms, pieces, rest = Terms(survey, domain), [], form
            for atom in (a for a in atoms_of(form) if a.op in FUNCTIONALS and a.args[0] == domain):
                if (line := algebra.linear(rest, atom)) is not None:
                    pieces.append((line[0], at(atom.args[1], terms.x)))
                    rest = line[1]
            if pieces:
                yield from ((terms, [*pieces, *spread]) for spread in _spreads(terms, rest))


def _with_tight_bounds(survey: Survey, term: Expr) -> Expr:
    """With each variable that only bounds a mean or a sum replaced by what it bounds."""
    values: dict[Expr, Expr] = {}
    for fact in (fact for fact in survey.facts if fact.op in ("<=", ">=")):
        for bound, total in permutations(fact.args):
            if bound.op == "var" and any(atom.op in (*FUNCTIONALS, "Pr", "Var") for atom in atoms_of(total)):
                values.setdefault(bound, total)
    return term.rewrite(lambda part: values.get(part, part if atoms_of(part) == (part,) else None))


def _spreads(terms: Terms, constant: Expr) -> Iterator[Combination]:
    if constant != ZERO and terms.domain == OUTCOMES:
        yield [(constant, ONE)]
    elif constant != ZERO:
        known = [(terms.domain.args[1] - terms.domain.args[0], ONE)] if terms.has_unit else []
        for formula in terms.survey.facts:
            for total, value in permutations(formula.args) if formula.op in ("==", "<=", ">=") else ():
                if total.op in FUNCTIONALS and total.args[0] == terms.domain and not atoms_of(value) and value != ZERO:
                    known.insert(0, (value, at(total.args[1], terms.x)))
        yield from ([(terms.algebra.tidy(constant / value), body)] for value, body in known)
        if len(stated := known[: -1 if terms.has_unit else None]) > 1:
            yield [(terms.algebra.tidy(constant / value / len(stated)), body) for value, body in stated]
    yield []


def lifted_goals(survey: Survey, goal: Expr, effort: int, *, deep: bool) -> Iterator[Fact]:
    """Without `deep`, those that the samples allow. With it, those that the samples cannot judge."""
    for terms, pieces in from_goal(survey, goal):
        inner = make(">=", added([scaled(c, body) for c, body in pieces]), 0)
        nested = [
            atom for atom in atoms_of(inner) if atom.op not in ("at", "call") and terms.x.name in atom.variables()
        ]
        is_deep = bool(nested) and not (terms.domain == OUTCOMES and choices_in(inner))
        if is_deep and not terms.allows(inner) if deep else terms.samples.size < 8 or terms.allows(inner):
            strict = goal.op in ("<", ">") and terms.domain == OUTCOMES and terms.allows(make(">", *inner.args))
            yield lifted(
                terms.context, terms.domain, terms.x, pieces, ">" if strict else ">=", [], effort if deep else ROUTINE
            )
