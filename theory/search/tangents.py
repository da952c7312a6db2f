"""The tangent-line method, for sums of radicals and for sums of functions of one variable each."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations, product
from math import gcd, lcm
from operator import add, mul
from typing import Any

from theory.formula.tree import Expr, make, number, variable
from theory.proof.certificate import Step
from theory.proof.poly import ZERO, Atom, Poly, constant, product_expr, total
from theory.proof.signs import NULL
from theory.search.charts import charts
from theory.search.forms import slope_of
from theory.search.goal import Goal, Move, is_transcendental, lemma, move
from theory.search.isolate import collect, isolate, monomial_poly, quotient
from theory.search.tidy import without_ones

Renaming = dict[str, Expr]


def _radical_terms(goal: Goal) -> list[Poly]:
    """The terms of the gap, gathered by the roots in them."""
    groups: dict[object, list[Poly]] = {}
    for monomial, c in goal.poly.ordered:
        roots = tuple((atom, power % 1) for atom, power in monomial if atom.names and power.denominator > 1)
        groups.setdefault(roots, []).append(Poly({monomial: c}))
    return [total(terms) for roots, terms in groups.items() if roots]


def _degree(poly: Poly) -> int:
    return lcm(*(power.denominator for monomial in poly.terms for atom, power in monomial if atom.names))


def _power_of(poly: Poly, power: int) -> Expr:
    coefficient, factors = poly.factors
    return product_expr(coefficient**power, tuple((atom, own * power) for atom, own in factors))


def _factored(goal: Goal, term: Expr) -> Expr:
    return product_expr(*goal.context.normal(term).factors)


def _symmetries(goal: Goal, terms: list[Poly], at: dict[str, Any]) -> list[Renaming] | None:
    """Renamings that turn the first term into each one, rotations for preference."""
    import numpy as np

    from theory.formula.floating import evaluate

    names = goal.names
    orders = [
        *(tuple(names[i:] + names[:i]) for i in range(len(names))),
        *permutations(names[:4] if len(names) < 5 else []),
    ]
    images = {
        order: evaluate(terms[0].expr, {a: at[b] for a, b in zip(names, order, strict=True)})
        for order in orders
        if order
    }
    found = [
        next((order for order, image in images.items() if np.allclose(image, evaluate(term.expr, at), 1e-6, 0)), ())
        for term in terms
    ]
    return [dict(zip(names, map(variable, order), strict=True)) for order in found] if all(found) else None


def _share_shapes(goal: Goal, term: Poly) -> tuple[list[Expr], list[Expr]]:
    """Factors from which the first term's share may be built: its own, and sums of the variables."""
    variables = [variable(name) for name in goal.names]
    own = [atom.poly.expr for atom, _ in term.factors[1] if atom.names and atom.op == "sum"]
    rows = [
        row
        for row in product((0, 1, 2, 3, 5) if len(variables) < 4 else (0, 1, 2), repeat=len(variables))
        if gcd(*row) == 1
    ]
    sums = [
        reduce(add, (x if c == 1 else c * x for c, x in zip(row, variables, strict=True) if c))
        for row in sorted(rows, key=sum)
        if sum(row) > 1
    ]
    return [*variables, *own], [*sums, *(x + c for x in variables for c in (1, 2, 3))]


def _estimate(y_power: Any, degree: int, side: int) -> Any:
    """Of y >= 0 from y**degree: above it for side -1 and below it for side 1, and tangent at y = 1."""
    return (y_power + degree - 1) / degree if side < 0 else degree * y_power / ((degree - 1) * y_power + 1)


def _shares(goal: Goal, terms: list[Poly], whole: Poly, degree: int, side: int) -> Iterator[list[Expr]]:
    """Weights for the terms with which the estimates leave a true goal at all the points tried, simplest first."""
    import numpy as np

    from theory.formula.floating import evaluate
    from theory.search.cloud import Cloud

    cloud = Cloud(charts(goal)[0])
    with np.errstate(all="ignore"):
        at = cloud.variables_at(cloud.scattered(360))
        inside = reduce(np.logical_and, (evaluate(f, at) for f in goal.facts if f.op != "=="), np.ones(360, bool))
        at = {name: values[inside] for name, values in at.items()}
        ratios = np.array([np.log(evaluate(term.expr / whole.expr, at)) for term in terms])
        renamings = _symmetries(goal, terms, at)
        own, sums = _share_shapes(goal, terms[0]) if renamings else ([], [])
        logs = {f: np.array([np.log(evaluate(f.substitute(r), at)) for r in renamings or ()]) for f in (*own, *sums)}
        singles = [((f, power),) for power in (1, -1, 2, -2) for f in own]
        pairs = [a + b for a, b in combinations(singles, 2) if a[0][0] != b[0][0]]
        extended = [((f, power), *rest) for rest in [(), *singles] for power in (1, -1, 2) for f in sums]
        shapes = [(), *singles, *pairs, *extended]
        for columns in (12, 60, ratios.shape[1]):
            weights = np.array([sum((p * logs[f][:, :columns] for f, p in s), 0 * ratios[:, :columns]) for s in shapes])
            shares = np.exp(weights) / np.exp(weights).sum(1, keepdims=True)
            estimates = shares * _estimate((np.exp(ratios[:, :columns]) / shares) ** degree, degree, side)
            good = (side * (estimates.sum(1) - 1) > -1e-10).all(1)
            if not (shapes := [shape for shape, kept in zip(shapes, good, strict=True) if kept]):
                return
    for shape in shapes:
        first = reduce(mul, (f if power == 1 else f**power for f, power in shape)) if shape else number(1)
        yield [first.substitute(renaming) for renaming in renamings or [{}] * len(terms)]


def radicals(goal: Goal) -> Iterator[Move]:
    """Compare each radical with its share of the other side, and estimate their ratio y by a power of y.

    The right shares give what the inequalities of Cauchy-Schwarz, Hölder and Jensen would.
    """
    found = _radical_terms(goal) if len(goal.names) > 1 and not any(map(is_transcendental, goal.atoms)) else []
    for side in (1, -1):
        terms = [term.scaled(side) for term in found if goal.side(term) == side]
        whole = total(terms) - goal.poly.scaled(side)
        if len(terms) < 2 or len(found) > len(terms) + 1 or goal.seen(whole) != {1} or not charts(goal):
            continue
        degree = lcm(*map(_degree, (*terms, whole)))
        if degree > 4 or any(_degree(goal.context.normal(_power_of(part, degree))) > 2 for part in (*terms, whole)):
            continue
        for weights, _ in zip(_shares(goal, terms, whole, degree, side), range(2), strict=False):
            sum_ = reduce(add, weights)
            estimates = [
                whole.expr
                * (weight / sum_)
                * _estimate(
                    _power_of(term, degree) / _power_of(whole, degree) * (sum_ / weight) ** degree, degree, side
                )
                for term, weight in zip(terms, weights, strict=True)
            ]
            estimates = [min(without_ones(e), _factored(goal, e), key=lambda form: len(str(form))) for e in estimates]
            pairs = [*zip((term.expr for term in terms), estimates, strict=True), (reduce(add, estimates), whole.expr)]
            yield move("split", [a - b if side > 0 else b - a for a, b in pairs], cost=0)


def _by_variable(poly: Poly) -> dict[str, Poly] | None:
    """The parts of a sum of functions of one variable each."""
    parts: dict[str, Poly] = {}
    for key, c in collect(poly, lambda atom: bool(atom.names)).items():
        term = monomial_poly(key) * c
        if len(term.names) > 1:
            return None
        parts |= {name: parts.get(name, ZERO) + term for name in term.names}
    return parts


def _tight_points(goal: Goal, constraint: Poly) -> Iterator[dict[str, Poly]]:
    """Where the variables are equal; and where the goal is tightest, if the values there look rational."""
    first = goal.names[0]
    diagonal = goal.context.normal(constraint.expr.substitute(dict.fromkeys(goal.names, variable(first))))
    root = isolate(goal.context, diagonal, first)
    yield dict.fromkeys(goal.names, root.value if root and not root.value.names else constant(1))
    if found := charts(goal):
        from theory.search.cloud import Cloud, simple_fraction

        cloud = Cloud(found[0])
        if (point := cloud.tightest()) is not None:
            yield {name: constant(simple_fraction(float(x[0]))) for name, x in cloud.variables_at(point[None]).items()}


def _range_of(goal: Goal, name: str) -> tuple[Expr, ...]:
    """What the facts say of one variable by itself."""
    ends = zip((">", "<"), goal.context.box.atom(Atom("var", name=name)), strict=True)
    near = [(op, number(Fraction(float(end)).limit_denominator(100))) for op, end in ends if abs(end) < 10**6]
    bounds = [[make(op + equal, variable(name), end) for equal in ("", "=")] for op, end in near]
    own = [fact for fact in goal.facts if fact.variables() == {name}]
    return (*own, *(b for pair in bounds for b in [b for b in pair if goal.context.shows(b)][:1]))


def separable(goal: Goal) -> Iterator[Move]:
    """With a Lagrange multiplier, sum f(x) >= c under sum g(x) == d splits into claims about one variable."""
    if len(goal.names) < 3 or goal.sequent.variables() != goal.poly.names or not (parts := _by_variable(goal.poly)):
        return
    for poly, signs in goal.context.known.items():
        if poly.names != goal.poly.names or not (signs == NULL or goal.context.side(poly)):
            continue
        large = Poly({m: c for m, c in poly.terms.items() if c > 0})
        constraint = goal.context.log(large) - goal.context.log(large - poly) if len(poly.terms) == 2 else poly
        if not (sides := _by_variable(constraint)) or set(sides) != set(parts):
            continue
        for point in _tight_points(goal, poly):

            def value(part: Poly, point: dict[str, Poly] = point) -> Poly:
                return goal.context.normal(part.expr.substitute({name: x.expr for name, x in point.items()}))

            rise, run = (value(slope_of(goal, part[goal.names[0]], goal.names[0])) for part in (parts, sides))
            if not run.terms:
                continue
            multiplier = quotient(goal.context, rise, run)
            gaps = {name: parts[name] - multiplier * sides[name] for name in parts}
            gaps = {name: gap - value(gap) for name, gap in gaps.items()}
            rest = goal.poly
            if all(map(goal.allows, (*gaps.values(), rest - total(gaps.values())))):
                chain = Move(())
                for name, gap in gaps.items():
                    rest -= gap
                    alone = Step("restate", formulas=_range_of(goal, name))
                    chain = chain.then(lemma(make(">=", gap.expr, 0), alone)).then(goal.reduce(rest)).then(goal.forget)
                yield chain.costing(0)
                return
