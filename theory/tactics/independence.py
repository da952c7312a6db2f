"""Functions of separate groups of independent variables are independent."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, permutations

from theory import derived
from theory.formula.binding import OUTCOMES, at, fresh, function, opened
from theory.formula.domain import rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import OUTCOME, REAL
from theory.formula.tree import Expr, conjunction, conjuncts, contracted, make, number, variable
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ONE, ZERO, indicator
from theory.tactics.congruence import prove_same
from theory.tactics.context import Context, Fact, Unproved
from theory.tactics.instances import facts_about
from theory.tactics.lifting import lift

PREDICATES = ("independent", "independent family")
# An index at which a family is read, with the bound variable and range that it runs through, if any.
Reading = tuple[Expr, Expr | None, Expr | None]
MAX_LISTED = 6
_INDEX, _PAST = variable("′k"), variable("′s")


def prove_independent(context: Context, goal: Expr) -> Theorem:
    for source in facts_about(context, [goal]):
        if source.formula.op in PREDICATES:
            for rule in _rules(context, goal, source.formula):
                with suppress(Unproved):
                    needs = [_condition(context, part, source) for part in conjuncts(rule.formula.args[0])]
                    return derived.gather(goal, derived.detach(rule, *needs))
    raise Unproved(goal)


def _kind(random: Expr) -> str:
    sort = sort_of(random)[1]
    return sort if isinstance(sort, str) else f"{sort[1]}[]" * (sort[0] == REAL and isinstance(sort[1], str))


def _rules(context: Context, goal: Expr, source: Expr) -> Iterator[Theorem]:
    if source.op == "independent":
        if goal.op == "independent" and len(goal.args) == len(source.args) == 2:
            for targets in permutations(goal.args):
                kinds = [_kind(part) for part in (*source.args, *targets)]
                if all(kinds) and all(map(_reads_only, targets, source.args)):
                    values = dict(zip("XYUV", (*source.args, *targets), strict=True))
                    yield derived.axiom(f"functions {' '.join(kinds)}", **values)
        return
    (start, stop), members = source.args[0].args, source.args[1]
    values = {"a": start, "b": stop, "X": _outcome_first(members)}
    kind = _kind(at(members, _INDEX))
    if not kind or stop.op == "infinity":
        return
    if goal.op == "independent" and len(goal.args) == 2 and all(map(_kind, goal.args)):
        readings = [_readings(context, target, members) or _positions(target, members) for target in goal.args]
        if readings[0] is not None and readings[1] is not None:
            first = function(_INDEX, make("or", *(_reaches(context, reading) for reading in readings[0])))
            name = f"two groups {kind} {' '.join(map(_kind, goal.args))}"
            yield derived.axiom(name, **values, first=first, U=goal.args[0], V=goal.args[1])
    elif goal.op == "independent family" and goal.args[0].args[1].op != "infinity":
        j, member = opened(goal.args[1], context.names)
        for index, bound, span in (_readings(context, member, members) or [])[:1]:
            lowest = index if bound is None or span is None else index.substitute({bound.name: span.args[0]})
            if (line := context.algebra.linear(lowest, j)) is not None and _kind(member):
                position = context.algebra.tidy((_INDEX - line[1]) / line[0])
                group = function(_INDEX, position if bound is None else make("floor", position))
                ends = dict(zip("cd", goal.args[0].args, strict=True))
                values |= {"U": _outcome_first(goal.args[1]), "group": group}
                yield derived.axiom(f"groups {kind} {_kind(member)}", **values, **ends)


def _outcome_first(members: Expr) -> Expr:
    index, outcome = (fresh("′", sort, members.variables()) for sort in (REAL, OUTCOME))
    outcome = variable(outcome.name + "w", OUTCOME)
    return function(outcome, function(index, at(members, index, outcome), "i"), "w")


def _reads_only(target: Expr, source: Expr) -> bool:
    outcome = fresh("′w", OUTCOME, ())
    given = contracted(at(source, outcome))
    # Of a family, any one member may be read.
    rest = at(target, outcome).rewrite(lambda part: variable("′x") if contracted(part) == given else None)
    return outcome.name not in rest.variables()


def _readings(context: Context, random: Expr, members: Expr) -> list[Reading] | None:
    """The indices at which a random term reads the family. None if it depends on the outcome in another way."""
    outcome = variable("′w", OUTCOME)
    pattern = at(members, _INDEX, outcome)
    found: list[Reading] = []

    def visit(term: Expr, bound: Expr | None, span: Expr | None) -> bool:
        if outcome.name not in term.variables():
            return True
        for index in [part for part in term.walk() if not part.loose and _is_index(part, outcome)][::-1]:
            if term.op == pattern.op and pattern.substitute({_INDEX.name: index}) == term:
                inside = bound is not None and bound.name in index.variables()
                found.append((index, bound, span) if inside else (index, None, None))
                return True
        if term.op == "named":
            return visit(at(term.tag, *term.args), bound, span)
        if bound is None and _is_state(context, term):
            found.append((_PAST, _PAST, make("range", 0, term.args[1])))
            return True
        if len(term.args) == 2 and term.args[0].op == "range" and term.args[1].op == "lambda":
            each, body = opened(term.args[1], context.names | term.variables() | {"" if bound is None else bound.name})
            return visit(body, each, term.args[0])
        return term != outcome and term.op != "lambda" and all(visit(part, bound, span) for part in term.args)

    return list(dict.fromkeys(found)) if visit(at(random, outcome), None, None) else None


def _positions(random: Expr, members: Expr) -> list[Reading] | None:
    """The places in a list, such as that of `independent(X, Y, Z)`, of the variables that a random term reads."""
    outcome = variable("′w", OUTCOME)
    choice, listed = at(members, _INDEX, outcome), []
    while choice.op == "if" and choice.args[1].args[:1] == (_INDEX,):
        listed.append(choice.args[0])
        choice = choice.args[2]
    read = set(at(random, outcome).walk())
    return [(number(k), None, None) for k, item in enumerate([*listed, choice]) if listed and item in read] or None


def _is_index(part: Expr, outcome: Expr) -> bool:
    return part.op != "infinity" and outcome.name not in part.variables() and sort_of(part) == REAL


def _reaches(context: Context, reading: Reading) -> Expr:
    index, bound, span = reading
    if bound is None or span is None:
        return make("==", _INDEX, index)
    low, high = (context.algebra.tidy(index.substitute({bound.name: end})) for end in span.args)
    return conjunction(make(">=", _INDEX, low), make("<", _INDEX, high))


def _condition(context: Context, formula: Expr, source: Theorem) -> Theorem:
    """A hypothesis of one of the axioms. That two outcomes give one value is shown part by part."""
    if formula == source.formula:
        return source
    if formula.op == "all":
        inner, element, body = context.entering(formula)
        return derived.generalise(formula, element, _condition(inner, body, source))
    if formula.op == "implies":
        condition, equation = formula.args
        inner = context.assuming(condition)
        length = (
            rational_value(condition.args[0].args[1])
            if condition.op == "all" and condition.args[0].op == "range"
            else None
        )
        for place in map(number, range(int(length)) if length is not None and length <= MAX_LISTED else ()):
            inner = inner.knowing(Theorem("instance", (derived.assume(condition),), (place,)))
        for one, other in zip(*(side.walk() for side in equation.args), strict=False):
            if one != other and not one.loose and _is_state(context, one):
                inner = inner.knowing(_same_state(inner, one, other))
        return derived.suppose(condition, prove_same(inner, *equation.args))
    return context.prove(formula)


def _is_state(context: Context, term: Expr) -> bool:
    """Whether the term is a member `x[t]` of a random family for which a fact gives each `x[k + 1]`."""
    if term.op != "at" or term.args[0].op != "at" or sort_of(term.args[0].args[1]) != OUTCOME:
        return False
    family = term.args[0].args[0]
    equations = (part for fact in context.known if fact.op == "all" for part in fact.walk() if part.op == "==")
    members = (equation.args[0] for equation in equations if equation.args[0].op == "at")
    return any(m.args[0].args[:1] == (family,) and m.args[1].op == "+" and m.args[1].args[1] == ONE for m in members)


def _same_state(context: Context, one: Expr, other: Expr) -> Theorem:
    """Two outcomes that feed a recursion the same inputs lead it to the same state, by induction."""
    paths, stop = (one.args[0], other.args[0]), one.args[1]
    k = fresh("k", REAL, context.names | one.variables() | other.variables())
    claim = make("implies", make("<=", k, stop), make("==", *(at(path, k) for path in paths)))
    rule = derived.axiom("induction", a=ZERO, P=function(k, claim))
    onwards = conjuncts(rule.formula.args[0])[-1]
    inner, k, step = context.entering(onwards)
    before, (reached, equation) = step.args[0], step.args[1].args
    inner = inner.assuming(before).assuming(reached)
    inner = inner.knowing(inner.use(derived.assume(before)))
    known = [theorem for theorem in facts_about(inner, equation.args) if theorem.formula.op == "=="]
    updates = [next((t for t in known if t.formula.args[0] == side), None) for side in equation.args]
    if updates[0] is None or updates[1] is None:
        raise Unproved(equation)
    agreed = prove_same(inner, updates[0].formula.args[1], updates[1].formula.args[1])
    following = derived.suppose(reached, derived.rewritten(equation, agreed, updates[0], updates[1]))
    every = context.knowing(derived.generalise(onwards, k, derived.suppose(before, following))).use(rule)
    return context.use(context.use(Theorem("instance", (every,), (stop,))))


def factorised(context: Context, mean: Expr) -> Fact | None:
    """The mean of a product of independent factors, as the product of their means."""
    if not any(part.op in PREDICATES for formula in context.known for part in formula.walk()):
        return None
    _, outcome, body = context.entering(mean)
    for left, right, kind in _factorings(context, body, outcome):
        values = {"U": function(outcome, left), "V": function(outcome, right)}
        if context.attempt(make("independent", *values.values())) is None:
            continue
        with suppress(Unproved):
            product = derived.parts(context.use(derived.axiom(f"independent {kind}s", **values)))[-1]
            whole, value = product.formula.args
            link = _relating(context, mean, whole)
            return Fact(make("==", mean, value), lambda: derived.rewritten(make("==", mean, value), product, link()))  # noqa: B023
    return None


def _relating(context: Context, mean: Expr, whole: Expr) -> Callable[[], Theorem]:
    if context.algebra.key(mean) == context.algebra.key(whole):
        return lambda: prove_same(context, mean, whole)
    return lambda: lift(context, OUTCOMES, make("==", mean, whole))


def _factorings(context: Context, body: Expr, outcome: Expr) -> Iterator[tuple[Expr, Expr, str]]:
    algebra = context.algebra
    if body.op == "dot":
        yield from [(body.args[0], body.args[1], "vector")] * all(outcome.name in v.variables() for v in body.args)
        return
    if body == indicator(body.args[1] if body.op == "if" else body) and body.args[1].op == "and":
        events = conjuncts(body.args[1])
        yield indicator(events[0]), indicator(conjunction(*events[1:])), "real"
        return
    poly = algebra.poly(body)
    atoms = poly.atoms if len(poly.terms) == 1 else []
    for size in range(1, min(len(atoms) // 2, 2) + 1):
        for group in combinations(atoms, size):
            ((left, right),) = algebra.grouped(poly, group.__contains__).items()
            yield algebra.term(left), algebra.term(right), "real"
