"""The facts without quantifiers that bear on some terms: those known, and instances of those that say `all`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from theory import derived
from theory.formula.binding import HERE, INTEGERS, TRUE, at, opened
from theory.formula.sorts import sort_of
from theory.formula.syntax import OUTCOME, REAL
from theory.formula.tree import Expr, conjuncts, contracted, make, variable
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import closed_parts, is_comparison
from theory.tactics.closure import by_arithmetic, by_logic
from theory.tactics.context import DIRECT, Context, Fact, Unproved, consequences
from theory.tactics.matching import matches

MAX_ELEMENTS, MAX_FACTS, ROUNDS = 6, 150, 4
_APPLICATIONS = ("at", "call", "named")
_MEANS = ("E", "Pr", "integrable", "dot")


def facts_about(context: Context, terms: Iterable[Expr]) -> list[Theorem]:
    """Quantified facts are in the list too, since a goal may be one of them."""
    key = frozenset(part for term in terms for part in _telling_parts(term))
    return context.memo(("facts", key), lambda: _saturated(context, sorted(key, key=str)))


@lru_cache(maxsize=100_000)
def _telling_parts(expr: Expr) -> tuple[Expr, ...]:
    """The parts that suggest an instance. `X[j]` does so under E too, where only its outcome is bound."""
    return tuple(
        part
        for part in expr.walk()
        if (part.op == "var" and part.tag == OUTCOME)
        or (part.op in _APPLICATIONS and not all(argument.loose for argument in part.args[part.op == "at" :]))
        or (part.op in (*_MEANS, "some") and not part.loose)
    )


def concluding_instances(context: Context, goal: Expr, facts: Iterable[Theorem]) -> Iterator[Theorem]:
    """Instances of quantified facts whose conclusion has the very shape of the goal."""
    for universal in (theorem for theorem in facts if theorem.formula.op == "all"):
        body, letters = universal.formula, list[Expr]()
        while body.op == "all" and sort_of(body.args[0])[1] != OUTCOME:
            letters.append(variable(f"′x{len(letters)}", body.args[1].tag))
            body = at(body.args[1], letters[-1])
        for conclusion in conjuncts(body.args[1] if body.op == "implies" else body) if letters else ():
            if conclusion.op != goal.op or (
                is_comparison(goal) and conclusion.args[0].op not in (goal.args[0].op, "var")
            ):
                continue
            values = next(matches(context, conclusion, goal, [letter.name for letter in letters]), {})
            if len(values) == len(letters):
                with suppress(Unproved):
                    theorem = universal
                    for value in (values[letter.name] for letter in letters):
                        theorem = derived.instance(
                            theorem, value, context.prove(make("in", value, theorem.formula.args[0]), DIRECT)
                        )
                    yield from derived.parts(context.use(theorem, DIRECT))


def _saturated(context: Context, terms: Sequence[Expr]) -> list[Theorem]:
    known = dict(context.memo("released", lambda: _without_evident_conditions(context)))
    # Terms that instances bring in get no instances of their own, or a recursion would never end.
    seen = [part for formula in known if formula.op not in ("all", "any") for part in _telling_parts(formula)]
    pool = list(dict.fromkeys((*terms, *seen)))
    pending = [theorem for formula, theorem in known.items() if formula.op == "all"]
    for _ in range(ROUNDS):
        fresh = []
        for universal in pending:
            for element in _elements(context, universal.formula, pool, known) or _any_element(universal.formula, terms):
                for theorem in _instances(context, universal, element, known):
                    if theorem.formula not in known and len(known) < MAX_FACTS + len(context.known):
                        known[theorem.formula] = theorem
                        fresh.append(theorem)
        examples = [p for t in fresh if t.formula.op != "all" for p in closed_parts(t.formula) if p.op == "some"]
        # A term at an index that is already in use cannot start an endless chain.
        indices = {
            part.args[1] for part in terms if part.op == "at" and part.args[1].op == "var" and part.args[1].plain
        }
        read = [p for t in fresh if t.formula.op != "all" for p in _telling_parts(t.formula) if p.op == "at"]
        examples += [part for part in read if len(indices) > 1 and part.args[1] in indices and not part.loose]
        news = [part for part in dict.fromkeys(examples) if part not in pool and sort_of(part) != OUTCOME]
        if news or any(t.formula.op == "in" and t.formula.args[1] != INTEGERS for t in fresh):
            pool += news
            fresh = list(known.values())
        pending = [theorem for theorem in fresh if theorem.formula.op == "all"]
    return list(known.values())


def _without_evident_conditions(context: Context) -> dict[Expr, Theorem]:
    known = {formula: theorem for formula, theorem in context.known.items() if formula.op != "implies"}
    for implication in (theorem for formula, theorem in context.known.items() if formula.op == "implies"):
        known |= {part.formula: part for part in _released(context, implication, dict(known))}
    return known


def _elements(context: Context, universal: Expr, pool: Sequence[Expr], known: Iterable[Expr]) -> list[Expr]:
    """The elements at which a quantified fact says something of the terms at hand."""
    domain, target = universal.args
    sort = sort_of(domain)[1]
    if sort == OUTCOME:
        return [
            part for part in dict.fromkeys((*context.elements, *pool)) if part.tag == OUTCOME and part.op == "var"
        ] or [HERE]
    element, body = opened(target, context.names.union(*(part.variables() for part in pool)))
    found = [term for term in context.suggested if sort_of(term) == sort]
    patterns = _triggers(body, element)
    for term in pool:  # which begins with the terms that were asked about
        for pattern in patterns:
            if term.op == pattern.op and term.name == pattern.name:
                found += _solutions(context, pattern, term, element)
    if domain.op != "everything" or not patterns:
        found += [part for part in (*context.elements, *(p for p in pool if p.op == "some")) if sort_of(part) == sort]
        found += [fact.args[0] for fact in known if fact.op == "in" and fact.args[1] == _base(domain) != INTEGERS]
    first: dict[object, Expr] = {}
    for each in found:
        first.setdefault(context.algebra.key(each), each)
    return list(first.values())[:MAX_ELEMENTS]


def _any_element(universal: Expr, terms: Sequence[Expr]) -> list[Expr]:
    """A goal about the constants alone, such as that a bound on variances is not negative, needs just one instance."""
    domain = _base(universal.args[0])
    return [domain.args[0]] if domain.op == "range" and not terms else []


def _base(domain: Expr) -> Expr:
    return _base(domain.args[0]) if domain.op == "where" else domain


def _triggers(body: Expr, element: Expr) -> list[Expr]:
    """The applications to the element, or failing those the means that hold it."""
    holding = [part for part in body.walk() if element.name in part.variables()]
    direct = [
        part
        for part in holding
        if part.op in _APPLICATIONS and any(element.name in a.variables() for a in part.args[part.op == "at" :])
    ]
    return direct or [part for part in holding if part.op in _MEANS and not part.loose]


def _head(term: Expr) -> Expr:
    return _head(term.args[0]) if term.op == "at" else term


def _solutions(context: Context, pattern: Expr, term: Expr, element: Expr) -> Iterator[Expr]:
    if pattern.op not in _APPLICATIONS:
        yield from (values[element.name] for values in matches(context, pattern, term, {element.name}) if values)
        return
    if pattern.op == "at" and (_head(pattern) != _head(term) or sort_of(pattern) != sort_of(term)):
        return
    for own, other in list(zip(pattern.args, term.args, strict=False))[pattern.op == "at" :]:
        if other.loose or sort_of(own) != sort_of(other):
            continue
        if contracted(own) == element:
            yield contracted(other)
        elif element.name in own.variables() and not own.loose and sort_of(own) == REAL == sort_of(element):
            solved = context.algebra.solve(own - other, element)
            yield from [solved[0]] if solved is not None and not solved[1].variables() else []


def _instances(context: Context, universal: Theorem, element: Expr, known: dict[Expr, Theorem]) -> list[Theorem]:
    def make_them() -> list[Theorem]:
        guard = make("in", element, universal.formula.args[0])
        conditional = Theorem("instance", (universal,), (element,))
        if guard == TRUE:
            return list(_released(context, conditional, known))
        if (inside := _evident(context, guard, known)) is not None:
            return list(_released(context, derived.detach(conditional, inside), known))
        # Only an element that the proof itself has named is worth a split on whether it is in the set.
        is_named = element in (*context.elements, *context.suggested) or element.op == "some"
        return [conditional] * (is_named and at(universal.formula.args[1], element).op != "all")

    return context.memo(("instance", universal.formula, element), make_them)


def _released(context: Context, theorem: Theorem, known: dict[Expr, Theorem]) -> Iterator[Theorem]:
    """Its consequences, and those of any implication in it whose condition is evident."""
    for part in consequences(theorem):
        condition = _evident(context, part.formula.args[0], known) if part.formula.op == "implies" else None
        yield from [part] if condition is None else _released(context, derived.detach(part, condition), known)


def _evident(context: Context, formula: Expr, known: dict[Expr, Theorem]) -> Theorem | None:
    proofs = []
    for part in conjuncts(formula):
        found: Theorem | str | None = known.get(part) or context.lookup(part)
        if found is None:
            names = part.variables()
            near = [t for f, t in known.items() if f.op not in ("all", "any") and _is_about_indices(f, names)]
            found = by_logic(context, part, list(map(Fact.of, near)))
            if found == "unknown" or (found == "sat" and part.op == "in" and part.args[1] == INTEGERS):
                found = by_arithmetic(context, part, list(map(Fact.of, near)))
        if not isinstance(found, Theorem):
            return None
        proofs.append(context.search.remember(found))
    return derived.gather(formula, *proofs)


def _is_about_indices(fact: Expr, names: frozenset[str]) -> bool:
    simple = fact.plain or fact.op == "in" or any(part.op == "some" for part in fact.args)
    return simple or bool(fact.variables() & names and not any(part.op in ("E", "Var", "Pr") for part in fact.walk()))
