"""The facts about an atom that anyone would note first: its sign, its plain bounds and its single terms."""

from collections.abc import Iterator
from functools import partial

from theory import derived
from theory.formula.binding import INFINITY, OUTCOMES, at, over
from theory.formula.domain import nonempty
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, number
from theory.proof.logic.theorem import Theorem, chosen
from theory.tactics.algebra import EXTREMES, FUNCTIONALS, ONE, ZERO, atoms_of, closed_parts, is_atom
from theory.tactics.context import DIRECT, Context, Fact
from theory.tactics.estimate import ABOVE, BELOW, Estimator, fixed_bound, has_no_mean, is_never_negative, without
from theory.tactics.extremes import between, bounded_by, side_of
from theory.tactics.lifting import lifted
from theory.tactics.survey import Survey, without_last
from theory.tactics.vectors import vector_facts

ORDER = {ABOVE: "<=", BELOW: ">="}


def routine_facts(survey: Survey) -> list[Fact]:
    context = survey.context
    found = [fact for atom in list(survey.atoms) for fact in plain_facts(context.home(atom), atom)]
    found += [*_related_ranges(survey), *_single_terms(survey), *vector_facts(survey)]
    count = len(survey.atoms)
    survey.include(*(fact.formula for fact in found))
    newer = list(survey.atoms)[count:]
    if any(atom.op == "sum" for atom in newer):
        found += _single_terms(survey)
    return found + [
        fact for atom in newer for fact in plain_facts(context.home(atom), atom) if _is_about_one(fact.formula)
    ]


def _is_about_one(formula: Expr) -> bool:
    """Whether it brings in no new atom, beyond the number of terms."""
    return sum(atom.op != "sum" or atom.args[1].args[0] != ONE for atom in atoms_of(formula)) == 1


def parameter_signs(context: Context, goal: Expr) -> Iterator[Fact]:
    """What bounds each term's size or variance is not negative, which takes an instance at the first term."""
    stated = [part for fact in context.known if fact.op == "all" for part in fact.walk() if part.op in ("<=", ">=")]
    bounds = {part.args[part.op == "<="] for part in stated}
    for bound in sorted((b for b in bounds if b.op == "var" and b.name in goal.variables()), key=str):
        yield context.conjecture(make(">=", bound, 0))


def plain_facts(context: Context, atom: Expr) -> list[Fact]:
    busy = context.search.cache.setdefault("busy", set())
    if (key := ("routine", atom)) in busy or atom.op not in (*FUNCTIONALS, *EXTREMES, "product"):
        return []
    busy.add(key)
    try:
        return context.memo(key, lambda: list(_bounds(context, atom)))
    finally:
        busy.discard(key)


def _bounds(context: Context, atom: Expr) -> Iterator[Fact]:
    domain = atom.args[0]
    inner, x, body = context.entering(atom)
    if atom.op in EXTREMES:
        limit = _of_members(inner, x, atom, side_of(atom)) if x.tag != "outcome" else None
        yield from [] if limit is None else [bounded_by(context, atom, limit)]
        far = None if limit is None else _of_members(inner, x, atom, -side_of(atom))
        if limit is not None and far is not None:
            formula = make(ORDER[-side_of(atom)], atom, far)
            yield Fact(formula, partial(_by_a_member, context, formula, limit))
        other = _sign_of_extreme(context, atom)
        yield from [] if other is None else [other]
        return
    if atom.op == "product":
        yield from _of_product(context, inner, x, atom)
        return
    own = [(ONE, body)]
    if is_never_negative(inner, body):
        strict = domain == OUTCOMES and body.op != "if" and inner.attempt(make(">", body, 0), DIRECT) is not None
        yield lifted(context, domain, x, own, ">" if strict else ">=", [])
    if domain == OUTCOMES and body.op == "**" and body.args[1] == number(2) and is_atom(root := body.args[0]):
        high, low = (fixed_bound(inner, root, x, side) for side in ORDER)
        if high is not None and low is not None and context.algebra.poly(high + low).terms:
            yield lifted(context, domain, x, own, "<=", [(high + low, root), (-high * low, ONE)])
    also = (
        [fact.formula for fact in Survey(inner, [body], within=x, all_facts=True).known()]
        if not has_no_mean(body)
        else []
    )
    for side, relation in ORDER.items():
        seen = {body, ZERO} if side == BELOW and is_never_negative(inner, body) else {body}
        for wanted, partial_ in ((without(x), False), (without(x), True), (has_no_mean, True)):
            estimate = Estimator(inner, body, wanted, partial_, also).bound(body, side)
            if estimate is None or (estimate := context.algebra.tidy(estimate)) in seen:
                continue
            seen.add(estimate)
            if context.algebra.key(estimate) != context.algebra.key(body):
                bound = (ONE, estimate) if x.name in estimate.variables() else (estimate, ONE)
                yield lifted(context, domain, x, own, relation, [bound])


def _of_members(inner: Context, x: Expr, extreme: Expr, side: int) -> Expr | None:
    """A bound on all the members, other than the extreme itself."""
    body = at(extreme.args[1], x)
    estimator = Estimator(inner, body, without(x))
    estimator.facts = [fact for fact in estimator.facts if extreme not in fact.args]
    return None if (found := estimator.bound(body, side)) is None else inner.algebra.tidy(found)


def _by_a_member(context: Context, formula: Expr, limit: Expr) -> Theorem:
    """A supremum is at least what all its members are at least."""
    extreme, far = formula.args
    exists = nonempty(extreme.args[0])
    rich, member = (
        context.knowing(derived.detach(Theorem("choose", terms=(exists,)), context.prove(exists))),
        chosen(exists),
    )
    own = rich.prove(make(formula.op, at(extreme.args[1], member), far))
    return derived.logic(formula, own, between(rich, extreme, member, limit)[0])


def _sign_of_extreme(context: Context, extreme: Expr) -> Fact | None:
    """A supremum of terms that are never negative is not negative, since it has a term."""
    inner, _, body = context.entering(extreme)
    if side_of(extreme) < 0 or not is_never_negative(inner, body):
        return None
    formula = make(">=", extreme, 0)
    return Fact(formula, lambda: context.knowing(context.prove(nonempty(extreme.args[0]))).prove(formula, DIRECT))


def _of_product(context: Context, inner: Context, x: Expr, atom: Expr) -> Iterator[Fact]:
    values = {"a": atom.args[0].args[0], "b": atom.args[0].args[1], "f": atom.args[1]}
    body = at(atom.args[1], x)
    if inner.attempt(make(">", body, 0), DIRECT):
        yield Fact(make(">", atom, 0), lambda: context.use(context.lemma("textbook.product.positive", values)))
    elif is_never_negative(inner, body) or (not has_no_mean(body) and inner.attempt(make(">=", body, 0))):
        yield Fact(make(">=", atom, 0), lambda: context.use(context.lemma("textbook.product.sign", values)))
    else:
        return
    length = values["b"] - values["a"]
    if not has_no_mean(body):
        excess = over("sum", x, atom.args[0], body - 1)
        yield Fact(make("<=", atom, make("exp", excess)), partial(_apply, context, "product.below_exp", values))
    for side, name in ((ABOVE, "power"), (BELOW, "power_below")):
        if (limit := fixed_bound(inner, body, x, side)) is not None and limit != ZERO:
            rule = partial(_apply, context, f"product.{name}", {**values, "c": limit})
            yield Fact(make(ORDER[side], atom, limit**length), rule)


def _apply(context: Context, name: str, values: dict[str, Expr]) -> Theorem:
    return context.use(context.lemma(f"textbook.{name}", values))


def _related_ranges(survey: Survey) -> Iterator[Fact]:
    """Sums or products of the same terms, over ranges that differ."""
    context, algebra = survey.context, survey.context.algebra
    totals = [atom for atom in survey.atoms if atom.op in ("sum", "product") and atom.args[1].args[0] != ONE]
    for longer in totals:
        start, stop = longer.args[0].args
        for other in totals:
            if other == longer or other.op != longer.op or algebra.key(other.args[1]) != algebra.key(longer.args[1]):
                continue
            begin, end = other.args[0].args
            if algebra.key(begin) == algebra.key(start) and end != INFINITY:
                if stop != INFINITY and algebra.poly(stop - end).rational == 1:
                    yield without_last(context, longer)
                    continue
                middle = end
            elif algebra.key(end) == algebra.key(stop):
                middle = begin
            else:
                continue
            ordered = make("and", make("<=", start, middle), *[make("<=", middle, stop)] * (stop != INFINITY))
            if longer.op == "sum" and context.attempt(ordered, DIRECT):
                yield split_at(context, longer, middle)


def split_at(context: Context, total: Expr, middle: Expr) -> Fact:
    (start, stop), terms = total.args[0].args, total.args[1]
    halves = [make("sum", make("range", *ends), terms) for ends in ((start, middle), (middle, stop))]
    if stop == INFINITY:
        rule = derived.axiom("tail of a series", a=start, m=middle, f=terms)
    else:
        rule = derived.axiom("split sum", a=start, m=middle, b=stop, f=terms)
    return Fact(make("==", total, halves[0] + halves[1]), lambda: context.use(rule))


def _single_terms(survey: Survey) -> Iterator[Fact]:
    """A sum of terms that are never negative is at least any one of them."""
    context = survey.context
    mentioned = [part for formula in (*survey.facts, *survey.atoms) for part in closed_parts(formula)]
    examples = [part for part in dict.fromkeys(mentioned) if part.op == "some"]
    read = [part.args[1] for part in survey.atoms if part.op == "at"]
    # The index of a column is read only inside the sum down that column, as k is in `sum(x[s][k] for s in ...)`.
    inside_sums = (part for atom in survey.atoms if atom.op == "sum" for part in atom.walk())
    read += [part.args[1] for part in inside_sums if part.op == "at" and part.loose and not part.args[1].loose]
    indices = [each for each in dict.fromkeys((*context.elements, *examples, *read)) if sort_of(each) == REAL]
    for total in (atom for atom in list(survey.atoms) if atom.op == "sum" and atom.args[0].args[1] != INFINITY):
        inner, _, body = context.entering(total)
        is_short = context.algebra.poly(total.args[0].args[1] - total.args[0].args[0]).rational in (0, 1)
        if body == ONE or is_short or not context.memo(("sign", total), partial(is_never_negative, inner, body)):
            continue
        inside = [index for index in indices if context.attempt(make("in", index, total.args[0]), DIRECT)]
        for index in inside or total.args[0].args[:1] * bool(inner.attempt(make(">", body, 0), DIRECT)):
            yield Fact(make("<=", at(total.args[1], index), total), partial(_one_of, context, total, index))


def _one_of(context: Context, total: Expr, index: Expr) -> Theorem:
    (start, stop), terms = total.args[0].args, total.args[1]
    known = [context.use(derived.axiom("one term", a=index, b=index + 1, f=terms))]
    for first, middle in ((start, index), (index, index + 1)):
        known.append(context.use(derived.axiom("split sum", a=first, m=middle, b=stop, f=terms)))
    for span in (make("range", start, index), make("range", index + 1, stop)):
        _, i, body = context.entering(make("sum", span, terms))
        known.append(lifted(context, span, i, [(ONE, body)], ">=", []).theorem())
    return derived.logic(make("<=", at(terms, index), total), *known)
