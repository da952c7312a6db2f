"""Facts about sums over a range: adding up a hypothesis, shifting the index, exchanging two sums, and induction."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from theory import derived
from theory.formula.binding import INFINITY, INTEGERS, OUTCOMES, at, fresh, function, implies, over
from theory.formula.domain import conditions
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, conjunction, conjuncts, make
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import FUNCTIONALS, ONE, ZERO, atoms_of, gap, is_comparison
from theory.tactics.analysis.assumed import by_assumed_bounds
from theory.tactics.analysis.bounds import bounds
from theory.tactics.analysis.goals import by_bounds, explicit_totals, prove_convergence
from theory.tactics.analysis.series import has_terms
from theory.tactics.analysis.showing import combine, shown
from theory.tactics.analysis.totals import Bound, Total, is_explicit
from theory.tactics.context import DIRECT, INVENTIVE, Context, Fact, Unproved
from theory.tactics.instances import facts_about
from theory.tactics.lifting import lift, lifted
from theory.tactics.plausibility import plausible
from theory.tactics.routine import split_at
from theory.tactics.survey import Survey, as_one_sum, without_last


def summed_hypotheses(survey: Survey, goal: Expr) -> Iterator[Fact]:
    """What is assumed of each term, or of each outcome, said of the sum or of the mean."""
    context = survey.context
    domains = dict.fromkeys(atom.args[0] for atom in survey.atoms if atom.op in FUNCTIONALS)
    for domain in domains:
        totals = [atom for atom in survey.atoms if atom.op in FUNCTIONALS and atom.args[0] == domain]
        inner, x = context.inside(domain, *totals, goal)
        outer = {theorem.formula for theorem in facts_about(context, [goal])}
        for formula in [t.formula for t in facts_about(inner, [at(total.args[1], x) for total in totals])][:40]:
            if formula in outer and domain != OUTCOMES:
                continue
            if (
                is_comparison(formula)
                and formula.op != "!="
                and all(x.name in side.variables() for side in formula.args)
            ):
                relation = {"<": "<=", ">": ">="}.get(formula.op, formula.op)
                if not formula.plain and (
                    domain != OUTCOMES or context.attempt(over("integrable", x, domain, gap(formula)))
                ):
                    yield lifted(context, domain, x, [(ONE, formula.args[0])], relation, [(ONE, formula.args[1])])


def closed_forms(survey: Survey) -> Iterator[Fact]:
    """The value of each explicit sum or integral, or else its first bound from each side."""
    context = survey.context
    for atom in [a for a in survey.atoms if a.op in FUNCTIONALS and a not in survey.rules and is_explicit(a)]:
        total = Total(context, atom)
        for relation in ("<=", ">=") if total.varies(total.body) else ():
            usable = (b for b in islice(bounds(total, relation, []), 8) if _is_usable(total, b))
            found = list(islice(usable, 2))
            yield from (Fact(make(b.relation, atom, b.value), partial(b.prove, context)) for b in found)
            if found and found[0].relation == "==":
                break


def _is_usable(total: Total, bound: Bound) -> bool:
    return total.can_diverge or shown(total.context, has_terms(total, bound.terms)) is not None


def shifts(survey: Survey) -> Iterator[Fact]:
    """Sums whose terms differ by one step of the index, which is how a sum telescopes."""
    context, algebra = survey.context, survey.context.algebra
    totals = [a for a in survey.atoms if a.op == "sum" and a not in survey.rules and a.args[0].args[1] != INFINITY]
    for earlier in totals:
        _, i, term = context.entering(earlier)
        (start, stop), step = earlier.args[0].args, function(i, term.substitute({i.name: i + 1}))
        later = [other for other in totals if other != earlier and algebra.key(other.args[1]) == algebra.key(step)]
        for other in later:
            first, last = other.args[0].args
            rule = derived.axiom("shift sum", a=first, b=last, k=ONE, f=earlier.args[1])
            moved = rule.formula.args[1].args[1]
            yield Fact(rule.formula.args[1], partial(context.use, rule))
            if other.args[0] == earlier.args[0]:
                whole = make("sum", make("range", start, stop + 1), earlier.args[1])
                yield from (without_last(context, whole), split_at(context, whole, moved.args[0].args[0]))


def exchanges(survey: Survey) -> Iterator[Fact]:
    context = survey.context
    for outer in [a for a in survey.atoms if a.op == "sum" and a not in survey.rules and a.args[0].args[1] != INFINITY]:
        inner, i, body = context.entering(outer)
        nested = as_one_sum(inner, i, body)
        if nested is None:
            continue
        ends = dict(zip("abcd", (*outer.args[0].args, *nested.args[0].args), strict=True))
        rule = derived.axiom("exchange sums", **ends, h=function(i, nested.args[1]))
        yield Fact(rule.formula.args[1], partial(context.use, rule))


def at_first_sight(context: Context, goal: Expr) -> Theorem | None:
    """A goal about one explicit total, or about a series whose partial sums are known to be bounded."""
    with suppress(Unproved):
        if goal.op == "integrable" and is_explicit(goal):
            return prove_convergence(context, goal)
        if goal.op != "integrable" and len(atoms_of(goal)) == 1 and explicit_totals(goal):
            return by_bounds(context, goal)
        if (
            found := _split_integral(context, goal)
            or _self_normalised(context, goal)
            or by_assumed_bounds(context, goal)
        ):
            return found
        for known in (fact for fact in context.known if fact.op == "all" and fact.args[0].op == "range"):
            body = known.args[1].args[0]
            if body.op == "<=" and body.args[0].op == "sum" and not body.args[1].loose:
                terms, domain = body.args[0].args[1], known.args[0]
                rule = None if terms.loose else _bounded_series(make("<=", make("sum", domain, terms), body.args[1]))
                if rule and goal in conjuncts(rule.formula.args[1]):
                    return derived.gather(goal, context.use(rule))
    return None


def _split_integral(context: Context, goal: Expr) -> Theorem | None:
    """An integral that exists is the sum of those over two parts of its interval, which exist too."""
    part = goal.args[1].args[0] if goal.op == "==" and goal.args[1].op == "+" else goal
    if part.op not in ("integral", "integrable") or part.args[0].op != "interval":
        return None
    for whole in (fact for fact in context.known if fact.op == "integrable" and fact.args[1] == part.args[1]):
        (start, stop), (begin, end) = whole.args[0].args, part.args[0].args
        if (start == begin) != (stop == end):
            ends = {"-inf" if start == -INFINITY else "a": start, "inf" if stop == INFINITY else "b": stop}
            finite = {name: value for name, value in ends.items() if name in ("a", "b")}
            middle = end if start == begin else begin
            rule = derived.axiom(f"split integral {' '.join(ends)}", **finite, m=middle, f=part.args[1])
            if goal in conjuncts(rule.formula.args[1]):
                return derived.gather(goal, context.use(rule))
    return None


def _self_normalised(context: Context, goal: Expr) -> Theorem | None:
    """A sum whose terms hold a running total, against a function of the final total. That function telescopes."""
    if goal.op not in ("<=", ">=") or goal.args[0].op != "sum" or goal.args[0].args[0].args[1] == INFINITY:
        return None
    total, limit = goal.args
    domain, (start, stop) = total.args[0], total.args[0].args
    _, i, term = context.entering(total, goal)
    running = {a.args[1] for a in atoms_of(term) if a.op == "sum" and i.name in a.args[0].variables()}
    finals = [a for a in atoms_of(limit) if a.op == "sum" and a.args[1] in running and a.args[0].args[1] == stop]
    if not finals:
        return None
    so_far = {a: make("sum", make("range", a.args[0].args[0], i), a.args[1]) for a in finals}
    potential = limit.rewrite(so_far.get)
    exact = context.use(context.lemma("textbook.telescope.exact", {"a": start, "b": stop, "g": function(i, potential)}))
    termwise = lift(context, domain, make(goal.op, total, exact.formula.args[0]))
    at_start = context.prove(make(goal.op, ZERO, potential.substitute({i.name: start})), INVENTIVE)
    return combine(goal, termwise, exact, at_start)


def as_a_last_resort(context: Context, goal: Expr, effort: int) -> Theorem:
    """Closed forms beside other terms, a bound on all partial sums of a series, or induction."""
    if explicit_totals(goal) and len(atoms_of(goal)) > 1:
        with suppress(Unproved), context.search.briefly(5):
            return by_bounds(context, goal)
    if rule := _bounded_series(goal):
        return derived.logic(goal, context.use(rule, effort))
    return by_induction(context, goal, effort)


def _bounded_series(goal: Expr) -> Theorem | None:
    series, limit = goal.args[:: -1 if goal.op == ">=" else 1]
    if goal.op not in ("<=", ">=") or series.op != "sum" or series.args[0].args[1] != INFINITY:
        return None
    return derived.axiom("bounded series", a=series.args[0].args[0], f=series.args[1], B=limit)


def by_induction(context: Context, goal: Expr, effort: int) -> Theorem:
    """On the length of a range. Where that length also sets a constant, the constant is kept at the second try."""
    for n in _lengths(context, goal):
        k = fresh("k", REAL, context.names | goal.variables())
        ends_only = goal.rewrite(lambda part: part.substitute({n.name: k}) if part.op in ("range", "at") else None)  # noqa: B023
        for claim in dict.fromkeys((goal.substitute({n.name: k}), ends_only)):
            for start in _starts(context, goal, n):
                if not plausible(context, over("all", k, make("range", start, n + 1), claim)):
                    continue
                with suppress(Unproved), context.search.briefly(4):
                    return _induction(context, claim, k, start, n, effort)
    raise Unproved(goal)


def is_about_last_term(context: Context, goal: Expr) -> bool:
    """Whether the goal reads a family where a recursion for it ends. Induction is then the first thing to try."""
    if any(other.op == "implies" and other.args[0].op == "<=" for other, _ in context.search.underway):
        return False
    for fact in (fact for fact in context.known if _is_recursion(fact) and fact.args[0].op == "range"):
        read = [
            part.args[0] for part in fact.walk() if part.op == "at" and part.args[1].loose and part.args[1].tag == REAL
        ]
        members = [part for part in goal.walk() if part.op == "at" and part.args[1] == fact.args[0].args[1]]
        if any(read.count(member.args[0]) > 1 for member in members):
            return True
    return False


def _lengths(context: Context, goal: Expr) -> list[Expr]:
    """The whole variables that end a range of the goal, or index a family there."""
    kinds = ("range", "at") if any(map(_is_recursion, context.known)) else ("range",)
    places = [
        end
        for part in goal.walk()
        for end in (part.args[1:] if part.op in kinds else ())
        if not end.loose and end != INFINITY
    ]
    found = (part for place in places for part in place.walk() if part.op == "var" and part.plain)
    return [n for n in dict.fromkeys(found) if context.lookup(make("in", n, INTEGERS))]


def _is_recursion(fact: Expr) -> bool:
    """Whether it ties a member of a family to another one. Without that, induction on an index cannot help."""
    read = [part.args[0] for part in fact.walk() if part.op == "at" and part.args[1].loose and part.args[1].tag == REAL]
    return fact.op == "all" and (len(set(read)) < len(read) or any(part.op in ("sum", "named") for part in fact.walk()))


def _starts(context: Context, goal: Expr, n: Expr) -> Iterator[Expr]:
    """The least value that the facts allow first, since the claim may be undefined below it."""
    ranges = [
        part for part in goal.walk() if part.op == "range" and not part.loose and n.name in part.args[1].variables()
    ]
    empty = [solved[0] for r in ranges if (solved := context.algebra.solve(r.args[1] - r.args[0], n)) is not None]
    stated = [f.args[1] for f in context.known if f.op == ">=" and f.args[0] == n]
    stated += [f.args[0] for f in context.known if f.op == "<=" and f.args[1] == n]
    for start in list(dict.fromkeys((*stated, *empty, ZERO)))[:3]:
        if context.attempt(make("and", make("in", start, INTEGERS), make("<=", start, n)), DIRECT):
            yield start


def _induction(context: Context, claim: Expr, k: Expr, start: Expr, stop: Expr, effort: int) -> Theorem:
    """The claim at `k = stop`, by induction on k from `start` up to there. The facts may speak of `stop`."""
    rule = derived.axiom(
        "induction", a=start, P=function(k, implies(make("<=", k, stop), conjunction(*conditions(claim), claim)), "k")
    )
    every = context.use(rule, effort)
    at_stop = context.use(Theorem("instance", (every,), (stop,)))
    return derived.gather(claim.substitute({k.name: stop}), context.use(at_stop))
