"""Suprema and maxima: each is at least every member, and at most any bound on them all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from theory import derived
from theory.formula.binding import INFINITY, INTEGERS, REALS, ZERO_VECTOR, at, over
from theory.formula.domain import conditions, nonempty
from theory.formula.sorts import free_variables, sort_of, sort_text
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, conjuncts, make
from theory.proof.logic.theorem import Theorem, chosen
from theory.tactics.algebra import EXTREMES, ZERO, atoms_of, closed_parts, gap
from theory.tactics.context import ROUTINE, Context, Fact, Unproved
from theory.tactics.estimate import ABOVE, BELOW, fixed_bound, sign
from theory.tactics.instances import facts_about


def side_of(extreme: Expr) -> int:
    return ABOVE if extreme.op in ("sup", "greatest") else BELOW


def _order(extreme: Expr) -> str:
    return "<=" if side_of(extreme) > 0 else ">="


def between(context: Context, extreme: Expr, member: Expr, limit: Expr, effort: int = ROUTINE) -> list[Theorem]:
    """The extreme lies between the value at a member and a bound on all values. Gives those two comparisons."""
    domain, target = extreme.args
    name = f"{'sup' if side_of(extreme) > 0 else 'inf'} over {sort_text(sort_of(domain)[1])}s"
    found = derived.parts(context.use(derived.axiom(name, S=domain, f=target, x=member, B=limit), effort))[-2:]
    if extreme.op in ("sup", "inf"):
        return found
    meaning = derived.unfold(extreme)
    own = [make(_order(extreme), at(target, member), extreme), make(_order(extreme), extreme, limit)]
    return [derived.rewritten(formula, theorem, meaning) for formula, theorem in zip(own, found, strict=True)]


def _example(context: Context, existence: Expr) -> tuple[Context, Expr]:
    example = derived.detach(Theorem("choose", terms=(existence,)), context.prove(existence))
    return context.knowing(example), chosen(existence)


def _properties(context: Context, extreme: Expr) -> list[Theorem]:
    with suppress(Unproved):
        domain, target = extreme.args
        rich, best = _example(context, conditions(extreme)[-1])
        is_attained = extreme.op in ("greatest", "least")
        limit = at(target, best) if is_attained else best
        inner, element, body = rich.entering(extreme)
        bounded = over("all", element, domain, make(_order(extreme), body, extreme))
        found = [derived.generalise(bounded, element, between(inner, extreme, element, limit)[0])]
        if is_attained:
            found.append(derived.logic(make("==", extreme, limit), *between(rich, extreme, best, limit)))
            found.append(rich.prove(make("in", best, domain)))
        return found
    return []


def with_extremes(context: Context, goal: Expr) -> Context:
    """The context with what defines each extreme in the goal or the facts."""
    formulas = [goal, *(theorem.formula for theorem in facts_about(context, [goal]))]
    found = dict.fromkeys(atom for formula in formulas for atom in atoms_of(formula) if atom.op in EXTREMES)
    near = [atom for atom in found if atom.variables() & goal.variables() and sort_of(atom.args[0])[1] != "outcome"]
    busy = context.search.cache.setdefault("extremes", set())
    theorems = []
    for atom in (atom for atom in near if atom not in busy):
        busy.add(atom)
        try:
            theorems += context.home(atom).memo(("extreme", atom), lambda: _properties(context.home(atom), atom))  # noqa: B023
        finally:
            busy.discard(atom)
    return context.knowing(*theorems)


def least_bounds(context: Context, goal: Expr, effort: int) -> Iterator[Fact]:
    """Where the goal asks for a bound on a supremum, that bound on each member."""
    for extreme in (atom for atom in atoms_of(goal) if atom.op in EXTREMES and sort_of(atom.args[0])[1] != "outcome"):
        solved = context.algebra.solve(gap(goal), extreme)
        if solved is not None and sign(context, solved[1]) == -side_of(extreme):
            yield bounded_by(context, extreme, solved[0], effort)


def bounded_by(context: Context, extreme: Expr, limit: Expr, effort: int = ROUTINE) -> Fact:
    def proof() -> Theorem:
        domain = extreme.args[0]
        rich, member = (context, domain.args[0]) if domain.op == "range" else _example(context, nonempty(domain))
        return between(rich, extreme, member, limit, effort)[1]

    return Fact(make(_order(extreme), extreme, limit), proof)


def prove_existence(context: Context, goal: Expr, effort: int) -> Theorem:
    domain = goal.args[0]
    for rule in _finite_extremes(context, goal):
        with suppress(Unproved):
            return derived.gather(goal, context.use(rule))
    for element in dict.fromkeys(_witnesses(context, goal)):
        if context.attempt(make("in", element, domain), min(effort, ROUTINE)):
            with suppress(Unproved):
                return context.use(Theorem("witness", terms=(goal, element)), effort)
    if (bounded := _bounded_by_attainment(context, goal)) is not None:
        return bounded
    raise Unproved(goal)


def _as_extreme(context: Context, goal: Expr) -> Expr | None:
    """The extreme whose boundedness or attainment the goal states."""
    body = context.entering(goal)[2]
    if body.op != "all" or body.args[1].args[0].op not in ("<=", ">="):
        return None
    comparison = body.args[1].args[0]
    target = body.args[1].with_args(comparison.args[:1])
    ops = ("sup", "greatest") if comparison.op == "<=" else ("inf", "least")
    return next((e for op in ops if goal in conditions(e := make(op, body.args[0], target))), None)


def _span(domain: Expr) -> Expr | None:
    if domain.op == "where":
        return _span(domain.args[0])
    return domain if domain.op == "range" and domain.args[1] != INFINITY else None


def _finite_extremes(context: Context, goal: Expr) -> Iterator[Theorem]:
    extreme = _as_extreme(context, goal)
    if extreme is None or extreme.op in ("sup", "inf") or (span := _span(extreme.args[0])) is None:
        return
    if (exists := context.attempt(nonempty(extreme.args[0]))) is not None:
        member = chosen(exists.formula)
        values = {"a": span.args[0], "b": span.args[1], "S": extreme.args[0], "f": extreme.args[1], "x": member}
        context.search.remember(derived.detach(Theorem("choose", terms=(exists.formula,)), exists))
        yield derived.axiom("finite max" if side_of(extreme) > 0 else "finite min", **values)


def _bounded_by_attainment(context: Context, goal: Expr) -> Theorem | None:
    extreme = _as_extreme(context, goal)
    if extreme is None or extreme.op not in ("sup", "inf") or _span(extreme.args[0]) is None:
        return None
    rich, best = _example(context, conditions(make("greatest" if extreme.op == "sup" else "least", *extreme.args))[-1])
    return rich.use(Theorem("witness", terms=(goal, at(extreme.args[1], best))))


def _witnesses(context: Context, goal: Expr) -> Iterator[Expr]:
    domain = goal.args[0]
    sort = sort_of(domain)[1]
    yield from (term for term in context.suggested if sort_of(term) == sort)
    if domain == REALS and (extreme := _as_extreme(context, goal)) is not None and extreme.op in ("sup", "inf"):
        inner, element, body = context.entering(extreme)
        yield from _some([fixed_bound(inner, body, element, side_of(extreme))])
        return
    inner, element, body = context.entering(goal)
    for part in conjuncts(make("and", body, make("in", element, domain))):
        if part.op == "==" and element in part.args:
            yield from (side for side in part.args if element.name not in side.variables())
        elif part.op in ("==", "<=", ">=") and sort == REAL == sort_of(part.args[0]):
            yield from _some([(context.algebra.solve(gap(part), element) or [None])[0]])
    facts = [theorem.formula for theorem in facts_about(context, [goal])]
    members = [fact.args[0] for fact in facts if fact.op == "in" and fact.args[1] != INTEGERS]
    examples = [
        part for fact in facts if fact.op not in ("all", "any") for part in closed_parts(fact) if part.op == "some"
    ]
    indices = [fact.args[0] for fact in facts if fact.op == "in"]
    named = [] if sort == REAL else free_variables(goal).values()
    yield from (each for each in (*members, *context.elements, *examples, *indices, *named) if sort_of(each) == sort)
    yield from {REAL: [ZERO], "vector": [ZERO_VECTOR]}.get(sort, [])


def _some(terms: Iterable[Expr | None]) -> list[Expr]:
    return [term for term in terms if term is not None]
