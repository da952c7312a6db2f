"""Applying the textbook. A result is matched with a term, and its other variables are read off its hypotheses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice, product

from theory.formula.binding import REALS, always, function
from theory.formula.sorts import free_variables, sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, conjuncts, make, variable
from theory.proof.logic.statement import meant
from theory.proof.logic.theorem import Theorem
from theory.proof.problem import Problem
from theory.tactics.algebra import atoms_of, gap, is_comparison
from theory.tactics.context import INVENTIVE, ROUTINE, Context, Fact
from theory.tactics.estimate import Estimator, has_no_mean, sign
from theory.tactics.instances import facts_about
from theory.tactics.matching import Values, matches

_LAWS = ("independent", "independent family", "normal", "rademacher")
_MARK = "′?"


@dataclass(frozen=True)
class Lemma:
    """A statement with its variables marked, so that they differ from those of any goal."""

    name: str
    hypotheses: tuple[Expr, ...]
    conclusions: tuple[Expr, ...]
    unknown: frozenset[str]
    laws: frozenset[str]


@lru_cache(maxsize=1000)
def _prepared(name: str, problem: Problem) -> Lemma:
    variables = free_variables(problem.goal, *problem.assumptions)
    marked = {old: variable(old + _MARK, each.tag) for old, each in variables.items() if each.tag != "outcome"}
    hypotheses = [always(part).substitute(marked) for formula in problem.assumptions for part in conjuncts(formula)]
    conclusions = [part.substitute(marked) for part in meant([problem.goal])]
    laws = {part.op for hypothesis in hypotheses for part in hypothesis.walk() if part.op in _LAWS}
    return Lemma(
        name, tuple(hypotheses), tuple(conclusions), frozenset(v.name for v in marked.values()), frozenset(laws)
    )


def available(context: Context) -> list[Lemma]:
    """A result about independent or normal variables is of no use where none are known, and else comes first."""

    def listed() -> list[Lemma]:
        laws = {part.op for formula in context.known for part in formula.walk() if part.op in _LAWS}
        lemmas = (_prepared(name, problem) for name, problem in context.search.lemmas.items())
        laws |= {"independent"} if "independent family" in laws else set()
        return sorted((lemma for lemma in lemmas if lemma.laws <= laws), key=lambda lemma: not lemma.laws)

    return context.memo("lemmas", listed)


def knows_laws(context: Context) -> bool:
    return any(lemma.laws for lemma in available(context))


def about(
    context: Context,
    atom: Expr,
    equations: bool = False,
    among: Sequence[Lemma] = (),
    preset: Values | None = None,
    beside: Sequence[Expr] = (),
) -> Iterator[Fact]:
    """What the textbook says of an atom. With `equations`, only what gives its value outright.

    A variable that no hypothesis mentions is read off the atoms `beside` it.
    """
    fixed = {name + _MARK: value for name, value in (preset or {}).items()}
    for lemma in among or available(context):
        for conclusion in filter(is_comparison, lemma.conclusions):
            is_rule = conclusion.op == "==" and atoms_of(conclusion.args[0]) == conclusion.args[:1] and bool(lemma.laws)
            if is_rule != equations:
                continue
            # The left side is what a result is about.
            for pattern in (found for found in atoms_of(conclusion.args[0])[:1] if found.op == atom.op):
                is_special = lemma.laws or any(map(_is_of_all_reals, lemma.hypotheses))
                if not is_special and pattern.op in ("E", "sum") and pattern.args[1].args[0].op == "at":
                    continue  # it would match every mean
                found = (values | fixed for values in matches(context, pattern, atom, lemma.unknown))
                found = (more for values in found for more in _from_beside(context, lemma, conclusion, values, beside))
                yield from _instances(context, lemma, conclusion, found)


def _from_beside(
    context: Context, lemma: Lemma, conclusion: Expr, values: Values, beside: Sequence[Expr]
) -> list[Values]:
    free = lemma.unknown.difference(values, *(hypothesis.variables() for hypothesis in lemma.hypotheses))
    pattern = next((atom for atom in atoms_of(conclusion) if free & atom.variables()), None)
    if pattern is None:
        return [values]
    own = pattern.substitute(values)
    found = [values | more for atom in beside for more in matches(context, own, atom, lemma.unknown)]
    return [each for each in found if pattern.substitute(each) != atoms_of(conclusion)[0].substitute(each)]


def concluding(context: Context, goal: Expr, leading: int | None = None) -> Iterator[Fact]:
    """Results whose conclusion looks like a formula, or like its first `leading` arguments."""
    has_every_slope = context.memo("every slope", lambda: any(map(_is_of_all_reals, context.known)))
    for lemma in available(context):
        if not has_every_slope and any(map(_is_of_all_reals, lemma.hypotheses)):
            continue
        for conclusion in lemma.conclusions:
            if conclusion.op == goal.op and (lemma.laws or conclusion == lemma.conclusions[-1]):
                pattern, term = conclusion.args[1], goal.args[1]
                found = matches(context, *((conclusion, goal) if leading is None else (pattern, term)), lemma.unknown)
                yield from _instances(context, lemma, conclusion, found)


@lru_cache(maxsize=10_000)
def _is_of_all_reals(formula: Expr) -> bool:
    return any(part.op == "all" and part.args[0] == REALS for part in formula.walk())


def _instances(context: Context, lemma: Lemma, conclusion: Expr, found: Iterator[Values]) -> Iterator[Fact]:
    for matched in islice(found, 2):
        for values in islice(_completed(context, lemma, lemma.hypotheses, matched), 4):
            named = {name.removesuffix(_MARK): value for name, value in values.items()}
            fact = Fact(conclusion.substitute(values), partial(_apply, context, lemma, named), lemma.name)
            fact.needs = [hypothesis.substitute(values) for hypothesis in lemma.hypotheses]
            yield fact


def _apply(context: Context, lemma: Lemma, values: Mapping[str, Expr]) -> Theorem:
    """A bound on the generating function of each term may itself need the textbook."""
    is_layered = (bool(lemma.laws) or any(map(_is_of_all_reals, lemma.hypotheses))) and any(
        part.op == "exp" for h in lemma.hypotheses for part in h.walk()
    )
    return context.use(context.lemma(lemma.name, values), INVENTIVE if is_layered else ROUTINE)


def _completed(context: Context, lemma: Lemma, hypotheses: Sequence[Expr], values: Values) -> Iterator[Values]:
    if lemma.unknown <= values.keys():
        yield values
        return
    for index, general in enumerate(hypotheses):
        hypothesis = general.substitute(values)
        if lemma.unknown.isdisjoint(hypothesis.variables()):
            continue
        if solutions := list(islice(_solutions(context, hypothesis, lemma.unknown, ()), 3)):
            for more in solutions:
                yield from _completed(context, lemma, (*hypotheses[:index], *hypotheses[index + 1 :]), values | more)
            return


def _solutions(context: Context, formula: Expr, unknown: frozenset[str], opened: tuple[Expr, ...]) -> Iterator[Values]:
    """Values for the unknowns that make a hypothesis true, and as nearly tight as the facts allow."""
    if formula.op == "all" and unknown.isdisjoint(formula.args[0].variables()):
        inner, element, body = context.entering(formula)
        yield from _each(inner, conjuncts(body), unknown, (*opened, element))
        return
    if formula.plain:
        return  # such as t > 0, which only restricts an unknown
    if is_comparison(formula) and (
        solved := _tight(context, formula, unknown, opened) or _by_exponent(context, formula, unknown, opened)
    ):
        yield from solved
        return
    if is_comparison(formula) and formula.args[0].op == "sum":
        return  # its terms are not to be guessed from some other sum
    seen = []
    known = [theorem.formula for theorem in facts_about(context, [formula])]
    if formula.op == "normal" and unknown.isdisjoint(formula.args[1].variables()):
        is_direct = any(other.op == "normal" and other.args[1] == formula.args[1] for other in known)
        simpler = (fact.formula for fact in concluding(context, formula, 2))
        known += [] if is_direct else _guarded(context, formula.args[1], simpler)
    for other in (other for other in known if other.op == formula.op):
        pattern, term = formula, other
        for element in reversed(opened):
            pattern, term = function(element, pattern), function(element, term)
        for values in matches(context, pattern, term, unknown):
            if values not in seen:
                seen.append(values)
                yield values


def _guarded(context: Context, key: Expr, formulas: Iterator[Expr]) -> list[Expr]:
    """The first few, unless they are being looked for already: a result about c*X may be tried on X itself."""
    busy = context.search.cache.setdefault("sought", [])
    if (mark := context.algebra.key(key)) in busy:
        return []
    busy.append(mark)
    try:
        return list(islice(formulas, 3))
    finally:
        busy.pop()


def _each(
    context: Context, formulas: list[Expr], unknown: frozenset[str], opened: tuple[Expr, ...]
) -> Iterator[Values]:
    found: list[Values] = [{}]
    for formula in formulas:
        # There are several standard bounds on a generating function, and none is the best.
        count = 3 if is_comparison(formula) and formula.args[1].op == "exp" else 1
        parts = [(values, formula.substitute(values)) for values in found]
        found = [
            values | more
            for values, part in parts
            for more in list(
                islice(_solutions(context, part, unknown, opened), count * bool(unknown & part.variables()))
            )
            or [{}]
        ]
    yield from filter(None, found)


def _tight(context: Context, comparison: Expr, unknown: frozenset[str], opened: tuple[Expr, ...]) -> list[Values]:
    """For a comparison that is linear in one unknown number, or in one member of an unknown family.

    A mean is replaced by a known bound on it, and is also offered as it stands.
    """
    names = unknown & comparison.variables()
    holders = [part for part in comparison.walk() if not part.loose and _is_member(part, names, opened)]
    if len(names) != 1 or len(holders) != 1 or comparison.op not in ("<=", ">=", "=="):
        return []
    solved = context.algebra.solve(gap(comparison), target := holders[0])
    if solved is None or names & solved[0].variables():
        return []
    others = {element.name for element in opened if element not in target.args[1:]}

    def is_free(term: Expr) -> bool:
        return others.isdisjoint(term.variables())

    exact, facts = context.search.simplify(context, solved[0])
    side = sign(context, solved[1]) or 1
    tests = (lambda term: is_free(term) and not any(atom.op != "at" for atom in atoms_of(term)), is_free)
    bounds = (
        Estimator(context, form, test, also=facts).bound(form, side)
        for test in tests
        for form in dict.fromkeys((exact if test(exact) else solved[0], exact))
    )
    values = {context.algebra.key(v): context.algebra.tidy(v) for v in bounds if v is not None}
    return [_as(target, value) for value in sorted(values.values(), key=lambda value: not value.plain)]


def _by_exponent(context: Context, comparison: Expr, unknown: frozenset[str], opened: tuple[Expr, ...]) -> list[Values]:
    """For `mean <= exp(...)`: the exponent of a known bound is compared with this one, power by power."""
    algebra, (mean, limit) = context.algebra, comparison.args
    if comparison.op != "<=" or limit.op != "exp" or mean.op != "E" or not unknown.isdisjoint(mean.variables()):
        return []
    stated = [
        fact.args[1]
        for fact in (theorem.formula for theorem in facts_about(context, [mean]))
        if fact.op in ("<=", "==") and algebra.key(fact.args[0]) == algebra.key(mean)
    ]
    slope = opened[-1] if opened and opened[-1].name in limit.variables() - _indices(limit) else None
    stated = stated or _by_factors(context, mean)
    standard = (fact.formula.args[1] for fact in about(context, mean) if fact.formula.op == "<=" and fact.holds())
    found = []
    holders = [part for part in limit.walk() if _is_member(part, unknown, opened)]
    # A bound on the tail of a sum that needs every slope has a cheaper form for bounded variables.
    is_cheap = slope is None or [holder.op for holder in holders] == ["var"]
    for bound in stated or (_guarded(context, mean, standard) if is_cheap else []):
        exponent = context.search.simplify(context, bound.args[0] if bound.op == "exp" else make("log", bound))[0]
        equations = (
            [exponent - limit.args[0]]
            if slope is None
            else [c for c, _ in algebra.split(exponent - limit.args[0], slope)]
        )
        values: Values = {}
        for holder, equation in product(holders, equations):
            if (solved := algebra.solve(equation, holder)) is not None and unknown.isdisjoint(solved[0].variables()):
                others = {element.name for element in opened if element not in holder.args[1:]}
                value = Estimator(context, solved[0], lambda t: others.isdisjoint(t.variables())).bound(solved[0], 1)  # noqa: B023
                values |= {} if value is None else _as(holder, algebra.tidy(value))
        found += [values] * (len(values) == len(holders))
    return found


def _by_factors(context: Context, mean: Expr) -> list[Expr]:
    """A bound on a mean that is a product of others, as that of a sum of two independent variables is."""
    if any(part.op == "sum" for part in mean.walk()):
        return []
    value, facts = context.search.simplify(context, mean)
    found = Estimator(context, value, has_no_mean, also=facts).bound(value, 1) if len(atoms_of(value)) > 1 else None
    return [] if found is None else [context.algebra.tidy(found)]


def _indices(expr: Expr) -> set[str]:
    return {part.args[1].name for part in expr.walk() if part.op == "at"}


def _as(target: Expr, value: Expr) -> Values:
    return {target.name: value} if target.op == "var" else {target.args[0].name: function(target.args[1], value)}


def _is_member(part: Expr, names: frozenset[str], opened: tuple[Expr, ...]) -> bool:
    head = part.args[0] if part.op == "at" and part.args[1] in opened else part
    return head.op == "var" and head.name in names and sort_of(part) == REAL
