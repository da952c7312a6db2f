"""A bound on one mean from others, by a curve that touches its integrand.

All the integrands are written as functions of one quantity y. A combination of the known ones is fitted to the
unknown one at the points where an extreme law would put its mass: a threshold, an end of the range, or the mean.
Markov's, Chebyshev's, Cantelli's and Jensen's inequalities are all of this kind.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, product

from theory.formula.binding import OUTCOMES, over
from theory.formula.tree import Expr, make, number, variable
from theory.proof.calculus import derivative
from theory.proof.problem import CertificateError
from theory.tactics.algebra import INEQUALITIES, ONE, ZERO, added, atoms_of, gap, is_formula, replaced, scaled
from theory.tactics.context import Fact
from theory.tactics.estimate import ABOVE, BELOW, Estimator, fixed_bound
from theory.tactics.pointwise import Terms
from theory.tactics.samples import choices_in, unknowns

_Y = variable("′y")
# A point, the number of derivatives taken there, and the value that the curve must have.
Contact = tuple[Expr, int, Expr]


def majorants(terms: Terms, targets: Sequence[Expr]) -> Iterator[Fact]:
    signs = _signs(terms)
    weights = [ONE] * terms.has_unit
    if terms.domain != OUTCOMES:
        weights += [w for w in terms.bodies if terms.allows(make(">=", w, 0)) and unknowns(w) == (w,)]
    seen = set()
    for f, weight in product(targets, weights):
        for inner in dict.fromkeys(_inner_quantities(terms, f, weight, signs)):
            for fact in _Fit(terms, f, weight, inner, signs).facts():
                if fact.formula not in seen:
                    seen.add(fact.formula)
                    yield fact


def _signs(terms: Terms) -> tuple[Expr, ...]:
    leaves = dict.fromkeys(leaf for body in terms.bodies for leaf in unknowns(body) if not is_formula(leaf))
    positive = [leaf for leaf in leaves if terms.allows(make(">=", leaf, 0))]
    return tuple(make(">", terms.algebra.plain(leaf), 0) for leaf in positive)


def _varying(terms: Terms, term: Expr) -> Expr:
    """The part that depends on the variable, without a constant factor or an absolute value round it."""
    pieces = [piece for piece in terms.algebra.split(term, terms.x) if piece[1] != ONE]
    if len(pieces) != 1:
        return added([scaled(*piece) for piece in pieces])
    return _varying(terms, pieces[0][1].args[0]) if pieces[0][1].op == "abs" else pieces[0][1]


def _inner_quantities(terms: Terms, f: Expr, weight: Expr, signs: tuple[Expr, ...]) -> Iterator[Expr]:
    events = [choice.args[1] for choice in choices_in(f)]
    if len(events) == 1 and events[0].op in INEQUALITIES and weight == ONE:
        yield _varying(terms, gap(events[0]))
    elif not events and f != weight:
        others = (g for g in terms.bodies if g not in (f, weight) and not choices_in(g))
        yield from (g if weight == ONE else terms.algebra.tidy(g / weight, signs) for g in others)
        if weight == ONE and len(leaves := terms.algebra.leaves(f, terms.x)) == 1 and leaves != [f]:
            yield leaves[0]


class _Fit:
    def __init__(self, terms: Terms, f: Expr, weight: Expr, inner: Expr, signs: tuple[Expr, ...]) -> None:
        self.terms, self.f, self.weight, self.inner, self.signs = terms, f, weight, inner, signs
        self.algebra = terms.algebra
        self.choice = next(iter(choices_in(f)), None)
        values = [f] if self.choice is None else [replaced(f, self.choice, v) for v in self.choice.args[::2]]
        self.branches = [self.curve(value) for value in values]

    def curve(self, body: Expr) -> Expr | None:
        ratio = body if self.weight == ONE else body / self.weight
        return self.algebra.as_function(ratio, self.inner, _Y, self.terms.x, self.signs)

    def facts(self) -> Iterator[Fact]:
        terms = self.terms
        branches = [branch for branch in self.branches if branch is not None]
        if len(branches) < len(self.branches) or terms.x.name not in self.inner.variables():
            return
        if self.choice is None and (self.algebra.linear(branches[0], _Y) or not branches[0].variables()):
            return
        linear = self.inner if self.weight == ONE else self.algebra.tidy(self.inner * self.weight, self.signs)
        has_mean = terms.context.attempt(over("integrable", terms.x, terms.domain, linear)) is not None
        unit, line = (self.weight, ONE), [(linear, _Y)] * has_mean
        others = [
            (g, c) for g in terms.bodies if g != self.f and not choices_in(g) and (c := self.curve(g)) is not None
        ]
        curved = [(g, c) for g, c in others if _Y.name in c.variables() and self.algebra.linear(c, _Y) is None]
        terms.survey.include(terms.total(self.weight), *[terms.total(linear)] * has_mean)
        mean = [self.algebra.tidy(terms.survey.reduce(terms.total(linear) / terms.total(self.weight)))] * has_mean
        kinks = list(self._kinks())
        ends = [e for side in (ABOVE, BELOW) if (e := fixed_bound(terms.inner, self.inner, terms.x, side)) is not None]
        corners = list({self.algebra.key(point): point for point in (*kinks, *ends)}.values())

        def at(point: Expr, order: int = 0) -> list[Contact]:
            return [
                (point, order, value) for branch in branches if (value := self._value(branch, point, order)) is not None
            ]

        def touching(point: Expr) -> list[list[Contact]]:
            return [list(pair) for pair in zip(at(point), at(point, 1), strict=False)]

        straight = [(g, c) for g, c in others if (g, c) not in curved and _Y.name in c.variables()]
        for column in (*line, *straight, *curved) if kinks else ():
            yield from self._fitted([column], [[contact] for kink in kinks for contact in at(kink)])
        two_points = [[one, other] for p, q in combinations(corners, 2) for one in at(p) for other in at(q)]
        for column in (*line, *curved[:3] * bool(kinks)):
            tangents = [pair for point in mean for pair in touching(point)] if not kinks else []
            yield from self._fitted([unit, column], [*tangents, *two_points])
        for column in curved[:3] if line else ():
            for corner in corners:
                points = [ZERO, *mean, *ends, *self._opposite(corner, mean[0], column)]
                points = [
                    p for k, p in {self.algebra.key(p): p for p in points}.items() if k != self.algebra.key(corner)
                ]
                contacts = [[*pair, contact] for p in points for pair in touching(p) for contact in at(corner)]
                yield from self._fitted([unit, *line, column], contacts)
            three = [list(c) for points in combinations(corners, 3) for c in product(*map(at, points))]
            yield from self._fitted([unit, *line, column], three)

    def _kinks(self) -> Iterator[Expr]:
        """Where the event begins, or an absolute value or a maximum turns."""
        turns = [gap(self.choice.args[1])] if self.choice is not None else []
        for turn in turns:
            curve = self.algebra.as_function(turn, self.inner, _Y, self.terms.x)
            if curve is None:
                continue
            sizes = [part for part in curve.walk() if part.op == "abs" and _Y.name in part.variables()]
            for form in [replaced(curve, sizes[0], s * sizes[0].args[0]) for s in (1, -1)] if sizes else [curve]:
                if (solved := self.algebra.solve(form, _Y)) is not None:
                    yield solved[0]

    def _opposite(self, corner: Expr, mean: Expr, column: tuple[Expr, Expr]) -> Iterator[Expr]:
        """The other point of the two-point law that has mass at the corner, and the largest variance allowed."""
        terms = self.terms
        centre = self.algebra.linear(self._slope(column[1]), _Y)
        if centre is None or terms.domain != OUTCOMES:
            return
        # The column is a*y**2 + b*y + c, whose mean exceeds its value at the mean by a times the variance.
        facts = [fact.formula for fact in terms.survey.known()]
        level = terms.survey.reduce(terms.total(column[0]))
        total = Estimator(terms.context, level, lambda t: set(atoms_of(t)) <= set(atoms_of(mean)), also=facts).bound(
            level, ABOVE
        )
        variance = ((level if total is None else total) - column[1].substitute({_Y.name: mean})) * 2 / centre[0]
        yield self.algebra.tidy(mean - variance / (corner - mean))

    def _slope(self, curve: Expr) -> Expr:
        with suppress(CertificateError):
            return derivative(self.algebra.plain(curve), _Y.name).substitute(self.algebra.meanings)
        return make("abs", _Y)

    def _value(self, curve: Expr, point: Expr, order: int) -> Expr | None:
        try:
            plain = derivative(self.algebra.plain(curve), _Y.name) if order else self.algebra.plain(curve)
        except CertificateError:
            return None
        return plain.substitute({**self.algebra.meanings, _Y.name: point})

    def _fitted(self, columns: Sequence[tuple[Expr, Expr]], choices: Sequence[Sequence[Contact]]) -> Iterator[Fact]:
        for contacts in choices:
            rows = [[self._value(curve, point, order) for _, curve in columns] for point, order, _ in contacts]
            matrix = [[entry for entry in row if entry is not None] for row in rows]
            values = [value for _, _, value in contacts]
            if any(len(row) < len(columns) for row in matrix) or len(
                {self.algebra.key(v) for v, (_, o, _) in zip(values, contacts, strict=True) if not o}
            ) == 1 < sum(not o for _, o, _ in contacts):
                continue
            whole = _determinant(matrix)
            weights = [
                _determinant([[*row[:k], value, *row[k + 1 :]] for row, value in zip(matrix, values, strict=True)])
                / whole
                for k in range(len(columns))
            ]
            curve = added([w * body for w, (body, _) in zip(weights, columns, strict=True)])
            if relations := tuple(r for r in ("<=", ">=") if self.terms.allows(make(r, self.f, curve))):
                tidy = [(self.algebra.tidy(w, self.signs), body) for w, (body, _) in zip(weights, columns, strict=True)]
                if any(w != ZERO and body != self.weight for w, body in tidy):
                    yield from self.terms.compared([(ONE, self.f)], tidy, relations)


def _determinant(matrix: Sequence[Sequence[Expr]]) -> Expr:
    if len(matrix) == 1:
        return matrix[0][0]
    minors = ([[*row[:k], *row[k + 1 :]] for row in matrix[1:]] for k in range(len(matrix)))
    return added(
        [
            number((-1) ** k) * entry * _determinant(minor)
            for k, (entry, minor) in enumerate(zip(matrix[0], minors, strict=True))
        ]
    )
