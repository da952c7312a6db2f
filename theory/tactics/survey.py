"""The atoms that bear on a goal, and the equations that write them in simpler ones."""

from collections.abc import Iterable, Iterator
from functools import partial

from theory import derived
from theory.formula.binding import INFINITY, OUTCOMES, at, function, is_random, over
from theory.formula.domain import rational_value
from theory.formula.sorts import free_variables, sort_of
from theory.formula.syntax import GENERAL, REAL
from theory.formula.tree import Expr, make, negate, number
from theory.proof.logic.definitions import definition
from theory.proof.logic.theorem import Theorem
from theory.proof.poly import Atom, Power, product, total
from theory.tactics import lemmas
from theory.tactics.algebra import (
    EXTREMES,
    FUNCTIONALS,
    ONE,
    ZERO,
    atoms_of,
    closed_parts,
    indicator,
    is_atom,
    unfolded,
)
from theory.tactics.bilinear import of_vectors, substituted, with_mean_vector
from theory.tactics.congruence import prove_same
from theory.tactics.context import DIRECT, Context, Fact
from theory.tactics.independence import PREDICATES, factorised
from theory.tactics.instances import facts_about
from theory.tactics.lifting import combined, lift, total_of
from theory.tactics.samples import unknowns

MAX_ATOMS, MAX_PIECES, MAX_ELEMENTS = 80, 16, 3
_PERIODS: dict[object, int] = {frozenset((0, 1)): 1, frozenset((-1, 1)): 2}


class Survey:
    """`facts` are the known facts without quantifiers that are tied to the expressions surveyed."""

    def __init__(
        self, context: Context, exprs: Iterable[Expr], within: Expr | None = None, all_facts: bool = False
    ) -> None:
        """With `within`, only atoms that hold this variable are looked into: of the facts, only in equations,
        unless `all_facts` is asked for.
        """
        self.context, self.within, self.all_facts = context, within, all_facts
        self.atoms: dict[Expr, None] = {}
        self.rules: dict[Expr, Fact] = {}
        self.facts: dict[Expr, Fact] = {}
        self._reach: set[object] = set()
        self._reduced: dict[Fact, Fact] = {}
        self.include(*exprs)

    def include(self, *exprs: Expr) -> None:
        for expr in exprs:
            self._visit(expr)
        for _ in range(2):
            count = len(self.atoms)
            # What an instance brings in gets no instance of its own, or a recursion would be unrolled for ever.
            asked = [*exprs, *map(self.reduce, exprs), *(atom for atom in self.atoms if atom.op != "at")]
            waiting = [t for t in facts_about(self.context, asked) if t.formula not in self.facts]
            waiting = [theorem for theorem in waiting if may_matter(theorem.formula, exprs)]
            if not any(map(is_random, (*exprs, *self.atoms))):
                waiting = [theorem for theorem in waiting if not is_random(theorem.formula)]
            while tied := [t for t in waiting if not self._reach or self._reach & _ties(t.formula)]:
                waiting = [theorem for theorem in waiting if theorem not in tied]
                for theorem in tied:
                    self.facts[theorem.formula] = Fact.of(theorem)
                    is_rule = (self.all_facts or theorem.formula.op in ("==", "or")) and len(
                        self.context.elements
                    ) <= MAX_ELEMENTS
                    self._visit(theorem.formula if self.within is None or is_rule else ZERO)
            if len(self.atoms) == count:
                break
        for fact in list(self.facts.values()):
            self._orient(fact)

    def _visit(self, expr: Expr) -> None:
        self._reach |= _ties(expr)
        for atom in _rewritable(expr):
            skipped = self.within is not None and self.within.name not in atom.variables()
            if atom in self.atoms or skipped or len(self.atoms) > MAX_ATOMS:
                continue
            self.atoms[atom] = None
            if (rule := simpler(self.context.home(atom), atom)) is not None and not rule.dead:
                self._visit(rule.formula.args[1])
                self._adopt(atom, rule)
            self._visit(atom.args[0] if atom.op == "**" else ZERO)

    def _adopt(self, atom: Expr, rule: Fact) -> None:
        if atom not in _rewritable(self.reduce(rule.formula.args[1])):
            self.rules[atom] = rule
            self._reduced.clear()

    def _orient(self, fact: Fact) -> None:
        """A hypothesis that gives the value of an atom is used as a rule."""
        if fact.formula.op != "==" or sort_of(fact.formula.args[0]) != REAL:
            return
        reduced = self.reduced(fact)
        for atom, value in (reduced.formula.args, reduced.formula.args[::-1]):
            is_open = is_atom(atom) and atom.op not in EXTREMES and not any(p.op == "some" for p in atom.walk())
            if is_open and atom not in self.rules and atom not in value.walk():
                equation = make("==", atom, value)
                self._adopt(atom, Fact(equation, lambda: _turned(equation, reduced.theorem())))  # noqa: B023
                return

    def _once(self, expr: Expr) -> tuple[Expr, list[Fact]]:
        used: list[Fact] = []

        def rule(part: Expr) -> Expr | None:
            if part in self.rules:
                used.append(self.rules[part])
                return used[-1].formula.args[1]
            return part if part.plain or (part.op in GENERAL and part.op not in ("if", "implies")) else None

        return expr.rewrite(rule), used

    def reduce(self, expr: Expr) -> Expr:
        while (step := self._once(expr))[1]:
            expr = step[0]
        return expr

    def reduced(self, fact: Fact) -> Fact:
        if fact not in self._reduced:
            formula, used = self._once(fact.formula)
            step = Fact(
                formula, lambda: derived.rewritten(formula, fact.theorem(), *(r.theorem() for r in used)), fact.source
            )
            self._reduced[fact] = self.reduced(step) if used else fact
        return self._reduced[fact]

    def restored(self, goal: Expr, theorem: Theorem) -> Theorem:
        """The goal, from a proof of its reduced form."""
        formula, used = self._once(goal)
        return (
            derived.rewritten(goal, self.restored(formula, theorem), *(r.theorem() for r in used)) if used else theorem
        )

    def known(self) -> list[Fact]:
        reduced = [self.reduced(fact) for fact in self.facts.values()]
        return [fact for fact in reduced if fact.formula.op != "==" or len(set(fact.formula.args)) > 1]

    def basic(self, expr: Expr) -> tuple[Expr, ...]:
        """The atoms of an expression that no rule simplifies."""
        return atoms_of(self.reduce(expr))


def simplified(context: Context, term: Expr) -> tuple[Expr, list[Expr]]:
    if all(atom.op == "at" for atom in atoms_of(term)):
        return term, []
    survey = context.memo(("survey", term), lambda: Survey(context, [term]))
    return context.algebra.tidy(survey.reduce(term)), [fact.formula for fact in survey.known()]


def may_matter(fact: Expr, goals: Iterable[Expr]) -> bool:
    """Whether logic without quantifiers can make anything of the fact."""
    whole = fact.op in ("all", "any", "integrable", "normal", "rademacher", *PREDICATES)
    return not whole or any(fact in closed_parts(goal) for goal in goals)


def _turned(equation: Expr, theorem: Theorem) -> Theorem:
    return theorem if theorem.formula == equation else derived.equal(equation.args[0], equation.args[1], theorem)


def _rewritable(expr: Expr) -> list[Expr]:
    """Its atoms. The square of a norm counts as one, and comes before the norm itself."""
    if expr.plain:
        return []
    if (expr.op == "**" and expr.args[0].op == "norm" and expr.args[1] == number(2)) or is_atom(expr):
        return [expr]
    opaque = expr.op in GENERAL and expr.op not in ("if", "implies")
    return [] if opaque else [atom for part in expr.args for atom in _rewritable(part)]


def _ties(expr: Expr) -> set[object]:
    """What ties two formulas together: a shared unknown, or means and inner products of the same things."""
    found: set[object] = set(unknowns(expr))
    for part in expr.args[:1] if expr.op == "in" else ():
        found |= {part, *unknowns(part)}
    if expr.op in ("==", "<=") and expr.args[0].op == "sum" and expr.args[1].op == "num":
        # Weights that add up to 1 are each at most 1.
        term = expr.args[0].args[1].args[0]
        found |= {("member", _head(term))} if term.op == "at" else set()
    for atom in atoms_of(expr) if unknowns(expr) and expr.op not in ("in", "all", "any") else (expr,):
        if atom.op != "at":
            found |= {name for name, each in free_variables(atom).items() if not each.plain and each.tag != "outcome"}
        elif not atom.args[1].plain:
            found |= {_head(atom).name}
        else:
            found.add(("member", _head(atom)))
    return found


def _head(term: Expr) -> Expr:
    return _head(term.args[0]) if term.op == "at" else term


def simpler(context: Context, atom: Expr) -> Fact | None:
    """An equation that gives the atom in simpler ones."""
    if (key := ("simpler", atom)) not in context.search.cache.setdefault("busy", set()):
        context.search.cache["busy"].add(key)
        try:
            return context.memo(key, lambda: next(_equations(context, atom), None))
        finally:
            context.search.cache["busy"].discard(key)
    return None


def _equations(context: Context, atom: Expr) -> Iterator[Fact]:
    if atom.op in ("named", "Pr", "Var") and definition(atom) is not None:
        yield Fact.of(derived.unfold(atom))
    if atom.op in ("dot", "norm", "**"):
        yield from of_vectors(context, atom)
    if atom.op == "**":
        return
    if (
        atom.op in FUNCTIONALS
        and len(context.elements) <= 2 * MAX_ELEMENTS
        and (expansion := _expansion(context, atom)) is not None
    ):
        yield expansion
    usual = context.algebra.meanings[context.algebra.name(atom).name]
    if usual != atom and usual.variables() <= atom.variables():
        yield Fact(make("==", atom, usual), partial(prove_same, context, atom, usual))
    if atom.op in ("sum", "product"):
        yield from _of_short_range(context, atom)
    if atom.op == "E":
        yield from (_said_of(context, atom, f) for f in lemmas.about(context, atom, equations=True) if f.holds())
        yield from (fact for fact in (factorised(context, atom),) if fact is not None)
        yield from _by_complement(context, atom)
        yield from _exchanged(context, atom)
        yield from with_mean_vector(context, atom)
    if atom.op in ("at", "call"):
        yield from substituted(context, atom)


def _by_complement(context: Context, mean: Expr) -> Iterator[Fact]:
    """The chance of an event, where the facts speak only of its opposite."""
    _, outcome, body = context.entering(mean)
    if body.op != "if" or body != indicator(body.args[1]):
        return
    chances = [a for t in facts_about(context, [mean]) for a in atoms_of(t.formula) if a.op == "Pr"]
    events = {context.algebra.key(event): event for a in chances for event in [at(a.args[1], outcome)]}
    opposite = events.get(context.algebra.key(negate(body.args[1])))
    if opposite is not None and context.algebra.key(body.args[1]) not in events:
        equation = make("==", mean, 1 - over("E", outcome, OUTCOMES, indicator(opposite)))
        yield Fact(equation, lambda: lift(context, OUTCOMES, equation))


def _said_of(context: Context, atom: Expr, fact: Fact) -> Fact:
    """An equation about another spelling of the atom."""
    equation = make("==", atom, fact.formula.args[1])
    return Fact(
        equation, lambda: derived.rewritten(equation, fact.theorem(), prove_same(context, atom, fact.formula.args[0]))
    )


def pieces_of(context: Context, x: Expr, body: Expr) -> list[tuple[Expr, Expr]]:
    """The body as coefficients times products that hold x, after its own atoms are simplified."""

    def split() -> list[tuple[Expr, Expr]]:
        simple = unfolded(body)
        survey = Survey(context, [simple], within=x)
        return context.algebra.split(_with_low_powers(survey, survey.reduce(simple)), x)

    return context.memo(("pieces", x, body), split)


def _with_low_powers(survey: Survey, term: Expr) -> Expr:
    """The powers of an indicator, or of a variable that is 0 or 1, are itself. Those of a sign are itself or 1."""
    algebra, periods = survey.context.algebra, dict[str, int]()
    for fact in (f for f in survey.facts if f.op == "or" and {part.op for part in f.args} == {"=="}):
        period = _PERIODS.get(frozenset(rational_value(p.args[1]) for p in fact.args))
        if period and len({part.args[0] for part in fact.args}) == 1:
            periods[algebra.plain(fact.args[0].args[0]).name] = period
    poly = algebra.poly(term)
    periods |= {name: 1 for name in poly.names if algebra.meanings.get(name, ZERO).op == "if"}

    def lowered(atom: Atom, power: Power) -> tuple[Atom, Power]:
        period = periods.get(atom.name) if atom.op == "var" and power.denominator == 1 and power > 0 else None
        return atom, power if period is None else 1 if period == 1 else power % 2

    lower = total(product(c, [lowered(*factor) for factor in monomial]) for monomial, c in poly.terms.items())
    return term if lower == poly else algebra.term(lower)


def _expansion(context: Context, atom: Expr) -> Fact | None:
    domain = atom.args[0]
    inner, x, body = context.entering(atom)
    pieces = pieces_of(inner, x, body)
    unchanged = (
        len(pieces) == 1 and pieces[0][0] == ONE and context.algebra.key(pieces[0][1]) == context.algebra.key(body)
    )
    if (unchanged and total_of(domain, x, pieces[0][1]).op == atom.op) or len(pieces) > MAX_PIECES:
        return None
    is_finite = domain.op == "range" and domain.args[1] != INFINITY
    if not is_finite and not all(context.attempt(over("integrable", x, domain, monomial)) for _, monomial in pieces):
        return None
    equation = make("==", atom, combined(domain, x, pieces))
    return Fact(equation, lambda: lift(context, domain, equation))


def _of_short_range(context: Context, atom: Expr) -> Iterator[Fact]:
    (start, stop), terms = atom.args[0].args, atom.args[1]
    if stop == INFINITY:
        return
    length = context.algebra.poly(stop - start).rational
    if (length is not None and length <= 0) or (length is None and context.attempt(make("<=", stop, start), DIRECT)):
        rule = derived.axiom("empty range", a=start, b=stop, f=terms)
        yield Fact(make("==", atom, int(atom.op == "product")), lambda: context.use(rule))
    elif atom.op == "sum" and terms.args[0] == ONE:
        if context.attempt(make("<=", start, stop), DIRECT):
            yield Fact(make("==", atom, stop - start), lambda: context.use(derived.axiom("count", a=start, b=stop)))
    elif (length is not None and length <= 6) or _extends_a_known_range(context, start, stop):
        yield without_last(context, atom)


def _extends_a_known_range(context: Context, start: Expr, stop: Expr) -> bool:
    """Whether the facts speak of the range that is shorter by one, as they do in the step of an induction."""
    shorter = make("range", start, context.algebra.tidy(stop - 1))
    is_spoken_of = any(
        part.op in ("sum", "product") and part.args[0] == shorter for fact in context.known for part in fact.walk()
    )
    return is_spoken_of and context.attempt(make("<", start, stop), DIRECT) is not None


def without_last(context: Context, atom: Expr) -> Fact:
    """A sum or a product, as the shorter one and its last term."""
    (start, stop), terms = atom.args[0].args, atom.args[1]
    last = context.algebra.tidy(stop - 1)
    shorter = make(atom.op, make("range", start, last), terms)
    if atom.op == "product":
        rule = derived.axiom("last factor", a=start, m=last, b=stop, f=terms)
        return Fact(make("==", atom, shorter * at(terms, last)), lambda: context.use(rule))
    equation = make("==", atom, shorter + at(terms, last))

    def proof() -> Theorem:
        halves = context.use(derived.axiom("split sum", a=start, m=last, b=stop, f=terms))
        return derived.rewritten(equation, halves, context.use(derived.axiom("one term", a=last, b=stop, f=terms)))

    return Fact(equation, proof)


def as_one_sum(context: Context, outcome: Expr, body: Expr) -> Expr | None:
    """A product with a finite sum among its factors, as a sum of products."""
    algebra = context.algebra
    for leaf in algebra.leaves(body, outcome):
        poly = algebra.poly(body)
        powers = [power for monomial in poly.terms for atom, power in monomial if atom.name == algebra.plain(leaf).name]
        if leaf.op == "sum" and leaf.args[0].args[1] != INFINITY and len(poly.terms) == 1 and powers and powers[0] >= 1:
            if outcome.name in leaf.args[0].variables():
                continue
            _, i, term = context.entering(leaf, body)
            rest = algebra.term(algebra.poly(body / leaf))
            return leaf if rest == ONE else over("sum", i, leaf.args[0], rest * term)
    return None


def mean_of_sum(outcome: Expr, summed: Expr) -> Theorem:
    start, stop = summed.args[0].args
    return derived.axiom("mean of a sum", a=start, b=stop, Z=function(outcome, summed.args[1]))


def _exchanged(context: Context, mean: Expr) -> Iterator[Fact]:
    """The mean of a finite sum is the sum of the means. A power of a sum is left whole."""
    inner, outcome, body = context.entering(mean)
    summed = as_one_sum(inner, outcome, body)
    if summed is None or sum(leaf.op == "sum" for leaf in context.algebra.leaves(body, outcome)) > 1:
        return
    if any(part.op == "sum" and outcome.name in part.variables() and not part.loose for part in summed.args[1].walk()):
        return
    rule = mean_of_sum(outcome, summed)
    if context.attempt(rule.formula.args[0]) is not None:
        exchange = derived.parts(context.use(rule))[-1]
        whole, value = exchange.formula.args
        equation = make("==", mean, value)
        link = Fact(make("==", mean, whole), lambda: lift(context, OUTCOMES, make("==", mean, whole)))
        yield Fact(
            equation, lambda: derived.rewritten(equation, exchange, *([] if mean == whole else [link.theorem()]))
        )
