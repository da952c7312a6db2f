"""Facts about inner products and norms. They all come from one: the square of a vector is never negative."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product
from math import gcd

from theory import derived
from theory.formula.binding import function, over
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, make, number
from theory.proof.logic.ground import combination
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ONE, ZERO, Algebra, added, atoms_of, gap, scaled
from theory.tactics.context import Context, Fact
from theory.tactics.estimate import sign
from theory.tactics.survey import Survey

MAX_VECTORS = 7


def _norm(vector: Expr) -> Expr:
    return make("norm", vector)


def _evident(formula: Expr) -> Fact:
    return Fact(formula, lambda: derived.logic(formula))


def _apply(context: Context, name: str, **values: Expr) -> Theorem:
    return context.use(context.lemma(f"textbook.{name}", values))


def _cauchy_schwarz(context: Context, u: Expr, v: Expr) -> Fact:
    formula = make("<=", make("abs", make("dot", u, v)), _norm(u) * _norm(v))
    return Fact(formula, partial(_apply, context, "cauchy_schwarz.vectors", u=u, v=v))


def _norms(survey: Survey) -> list[Expr]:
    """The vectors whose length is spoken of, once each."""
    key = survey.context.algebra.key
    return list({key(a.args[0]): a.args[0] for a in reversed(survey.atoms) if a.op == "norm"}.values())[::-1]


def vector_facts(survey: Survey) -> Iterator[Fact]:
    context, vectors = survey.context, _norms(survey)
    for vector in vectors:
        yield _evident(make(">=", _norm(vector), 0))
        if _norm(vector) ** 2 in survey.rules or len(list(combination(vector))) != 1 or vector.op in ("*", "/", "neg"):
            yield _evident(make("==", _norm(vector) * _norm(vector), make("dot", vector, vector)))
    for atom in list(survey.atoms):
        if atom.op == "dot" and atom.args[0] != atom.args[1]:
            yield _cauchy_schwarz(context, *atom.args)
    for whole in vectors[:MAX_VECTORS]:
        pieces = list(combination(whole))
        if len(pieces) == 1 and pieces[0][1] != whole:
            c, u = pieces[0]
            yield Fact(
                make("==", _norm(whole), make("abs", c) * _norm(u)),
                partial(_apply, context, "norm.scale", c=c, u=u, w=whole),
            )
        elif whole.op == "sum" and (lengths := _lengths(survey, whole)) in survey.atoms:
            values = dict(zip("abv", (*whole.args[0].args, whole.args[1]), strict=True))
            yield Fact(make("<=", _norm(whole), lengths), partial(_apply, context, "triangle.sums", **values))
        elif whole.op in ("+", "-"):
            (u, v), b = whole.args, ONE if whole.op == "+" else -ONE
            yield _triangle(context, whole, ONE, u, b, v)
            if _is_bounded(survey, whole):
                yield from (_triangle(context, u, ONE, whole, -b, v), _triangle(context, v, b, whole, -b, u))


def _lengths(survey: Survey, total: Expr) -> Expr:
    _, i, term = survey.context.entering(total)
    return over("sum", i, total.args[0], _norm(term))


def _is_bounded(survey: Survey, vector: Expr) -> bool:
    return any(fact.op in ("<=", "<") and fact.args[0] == _norm(vector) for fact in survey.facts)


def _triangle(context: Context, w: Expr, a: Expr, u: Expr, b: Expr, v: Expr) -> Fact:
    formula = make("<=", _norm(w), make("abs", a) * _norm(u) + make("abs", b) * _norm(v))
    return Fact(formula, partial(_apply, context, "triangle", w=w, a=a, u=u, b=b, v=v))


def further_facts(survey: Survey, goal: Expr) -> Iterator[Fact]:
    context, algebra = survey.context, survey.context.algebra
    vectors = _norms(survey)[:MAX_VECTORS]
    for u, v in combinations(vectors, 2):
        yield _cauchy_schwarz(context, u, v)
        for w in vectors:
            if w not in (u, v) and (weights := _weights(algebra, w, u, v)) is not None:
                yield _triangle(context, w, weights[0], u, weights[1], v)
    for w, u in permutations(vectors, 2):
        if len(rest := algebra.coordinates(w - u)) == 1 or len(rest := algebra.coordinates(w + u)) == 1:
            v = next(iter(rest))
            if v not in vectors and (weights := _weights(algebra, w, u, v)) is not None:
                yield _triangle(context, w, weights[0], u, weights[1], v)
    for whole in (atom.args[0] for atom in atoms_of(goal) if atom.op == "norm"):
        yield from _as_average(survey, whole)
    if goal.op in ("<", "<=", ">", ">="):
        yield from _completed_squares(context, survey.reduce(gap(goal)))


def small_squares(survey: Survey) -> Iterator[Fact]:
    """The squares of the combinations of three or four vectors with small whole coefficients."""
    products = [atom for atom in survey.atoms if atom.op == "dot" and atom not in survey.rules]
    basis = list(dict.fromkeys(vector for atom in products for vector in atom.args))
    weights = {3: (0, 1, -1, 2, -2), 4: (0, 1, -1)}.get(len(basis), ())
    for row in product(weights, repeat=len(basis)):
        if len(used := [c for c in row if c]) > 2 and used[0] > 0 and gcd(*used) == 1:
            vector = added([scaled(number(c), v) for c, v in zip(row, basis, strict=True) if c])
            yield _evident(make(">=", make("dot", vector, vector), 0))


def _as_average(survey: Survey, whole: Expr) -> Iterator[Fact]:
    """The distance from a point to an average is at most the average distance."""
    context, algebra = survey.context, survey.context.algebra
    totals = [(c, v) for c, v in combination(whole) if v.op == "sum"]
    if len(totals) != 1 or not algebra.coordinates(whole - totals[0][0] * totals[0][1]):
        return
    c, total = totals[0]
    (start, stop), (_, i, term) = total.args[0].args, context.entering(total, whole)
    is_weighted = term.op == "*" and sort_of(term.args[0]) == REAL
    weight, member = term.args if is_weighted else (1 / (stop - start), term)
    member = scaled(algebra.tidy(c if is_weighted else c * (stop - start)), member)
    rest = added([scaled(d, v) for d, v in combination(whole) if v != total])
    values = {"a": start, "b": stop, "w": function(i, weight), "v": function(i, member + rest), "u": whole}
    formula = make("<=", _norm(whole), over("sum", i, total.args[0], weight * _norm(member + rest)))
    yield Fact(formula, partial(_apply, context, "triangle.average", **values))


def _weights(algebra: Algebra, w: Expr, u: Expr, v: Expr) -> tuple[Expr, Expr] | None:
    """a and b with w == a*u + b*v, by Cramer's rule on two coordinates."""
    columns = [{atom: algebra.term(c) for atom, c in algebra.coordinates(vector).items()} for vector in (u, v, w)]
    for first, second in combinations(dict.fromkeys((*columns[0], *columns[1])), 2):
        (p, q), (r, s), (x, y) = ([column.get(atom, ZERO) for atom in (first, second)] for column in columns)
        if algebra.poly(p * s - q * r).terms:
            a, b = (algebra.tidy(top / (p * s - q * r)) for top in (x * s - y * r, p * y - q * x))
            return None if algebra.coordinates(w - a * u - b * v) or ZERO in (a, b) else (a, b)
    return None


def _completed_squares(context: Context, form: Expr) -> Iterator[Fact]:
    """The squares that are left by eliminating one vector after another from a quadratic form."""
    algebra = context.algebra
    for _ in range(MAX_VECTORS):
        atoms = [algebra.meanings[name] for name in sorted(algebra.poly(form).names) if name in algebra.meanings]
        basis = list(dict.fromkeys(vector for atom in atoms if atom.op in ("dot", "norm") for vector in atom.args))
        groups = algebra.grouped(algebra.poly(form), lambda a: algebra.meanings.get(a.name, ZERO).op in ("dot", "norm"))

        def entry(u: Expr, v: Expr, groups: dict = groups) -> Expr:
            found = groups.get(algebra.poly(make("dot", u, v)))
            return ZERO if found is None else algebra.term(found)

        pivots = [u for u in basis if entry(u, u) != ZERO and sign(context, entry(u, u)) > 0]
        if not pivots:
            return
        u = min(pivots, key=lambda vector: len(str(entry(vector, vector))))
        weight = entry(u, u)
        square = added(
            [scaled(algebra.tidy(entry(u, v) * (2 if v == u else 1)), v) for v in basis if entry(u, v) != ZERO]
        )
        yield _evident(make(">=", make("dot", square, square), 0))
        form = algebra.tidy(form - make("dot", square, square) / (4 * weight))
