"""Ways to write a region as the image of non-negative unknowns, for difference substitution.

A chart may cover more than the region. The rule still sees the facts, and dismisses the cones that break one.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, islice
from math import lcm

from flint import fmpq, fmpq_mat

from theory.formula.domain import rational_value
from theory.formula.tree import Expr, make, number, variable
from theory.proof.poly import ONE, Atom, Poly, Power, total
from theory.proof.radicals import MAX_UNKNOWNS
from theory.proof.signs import NON_NEGATIVE, NON_POSITIVE, NULL, POSITIVE, Signs
from theory.search.goal import Goal, Move, move
from theory.search.isolate import variable_poly
from theory.search.region import region_of

_ALGEBRAIC = {"num", "var", "neg", "+", "-", "*", "/", "sqrt", "abs", "max", "min"}


def is_algebraic_text(term: Expr) -> bool:
    return all(
        node.op in _ALGEBRAIC or (node.op == "**" and rational_value(node.args[1]) is not None) for node in term.walk()
    )


@dataclass
class Chart:
    goal: Goal
    # New unknowns in terms of the variables, the variables in terms of the unknowns, and the unknowns' ranges.
    values: dict[Expr, Expr] = field(default_factory=dict)
    meanings: dict[str, Expr] = field(default_factory=dict)
    ranges: list[Expr] = field(default_factory=list)

    def unknown(self, value: Expr, signs: Signs, root: int = 1) -> Expr:
        """An expression for the value in one unknown, which is its `root`-th root."""
        name = value
        if value.op != "var" or root > 1:
            name = next(name for name in self.goal.fresh("t") if name not in self.values)
            self.values[name] = value if root == 1 else value ** Fraction(1, root)
        if signs <= NON_NEGATIVE:
            self.ranges.append(make(">" if signs == POSITIVE else ">=", name, 0))
        return name if root == 1 else name**root

    def share(self, value: Expr) -> Expr:
        """An unknown for a value from 0 to 1."""
        name = self.unknown(value, NON_NEGATIVE)
        self.ranges.append(make("<=", name, 1))
        return name

    def unknowns(self) -> list[Expr]:
        terms = [self.meanings.get(name, variable(name)) for name in self.goal.sequent.variables()]
        return [variable(name) for name in sorted(frozenset().union(*(term.variables() for term in terms)))]

    def is_signed(self, unknown: Expr) -> bool:
        return any(bound.args[0] == unknown for bound in self.ranges)

    def centred(self, centre: dict[Expr, Fraction]) -> "Chart":
        """The same with the unknowns in units of these values, which makes that point a corner of the first cones."""
        units = {unknown.name: value * unknown for unknown, value in centre.items()}
        meanings = {
            n: self.meanings.get(n, variable(n)).substitute(units) for n in sorted(self.goal.sequent.variables())
        }
        chart = Chart(self.goal, dict(self.values), meanings, list(self.ranges))
        for unknown, value in centre.items():
            new = unknown if unknown in self.values else next(n for n in self.goal.fresh("t") if n not in chart.values)
            chart.values[new] = self.values.get(unknown, unknown) / value
            chart.meanings = {name: term.substitute({unknown.name: new}) for name, term in chart.meanings.items()}
            chart.ranges = [bound.substitute({unknown.name: new}) for bound in chart.ranges]
        return chart

    def as_move(self, budget: int, weighted: bool) -> Move:
        equations = [make("==", variable(name), new) for name, new in self.meanings.items() if new != variable(name)]
        terms = [number(budget), number(int(weighted)), *(part for pair in self.values.items() for part in pair)]
        return move("differences", terms, [*self.ranges, *equations], cost=0).rationed(budget // 3)


def _is_linear(poly: Poly) -> bool:
    return all(not m or (len(m) == 1 and m[0][0].op == "var" and m[0][1] == 1) for m in poly.terms)


def _constraints(goal: Goal) -> list[tuple[Poly, Signs]]:
    """What is known, each as a Poly that is zero, positive or non-negative."""
    known = {variable_poly(name): goal.context.sign(variable_poly(name)) for name in sorted(goal.sequent.variables())}
    known |= {poly: goal.context.sign(poly) for poly in goal.context.known if poly.names}
    return [
        (poly, signs) if signs <= NON_NEGATIVE else (-poly, frozenset(-sign for sign in signs))
        for poly, signs in known.items()
        if signs <= NON_NEGATIVE or signs <= NON_POSITIVE
    ]


def _root_of(goal: Goal, value: Poly, signs: Signs) -> int:
    """The root to take of a variable, so that the goal has whole powers of it."""
    polys = [goal.poly, *(arg for atom in goal.atoms for arg in atom.args)]
    powers = [p.denominator for poly in polys for m in poly.terms for a, p in m if a.op == "var" and a.poly == value]
    return lcm(*powers) if signs <= NON_NEGATIVE else 1


def _facets(names: list[str], linear: list[tuple[Poly, Signs]]) -> tuple[list[tuple[Poly, Signs]], fmpq_mat] | None:
    """The faces of a simplex around the region, and the matrix that gives the variables and 1 from their values."""
    monomials = [*(((Atom("var", name=name), 1),) for name in names), ()]

    def matrix(forms: list[tuple[Poly, Signs]]) -> fmpq_mat:
        return fmpq_mat(len(forms), len(monomials), [poly.terms.get(m, 0) for poly, _ in forms for m in monomials])

    equations: list[tuple[Poly, Signs]] = []
    for entry in linear:
        if entry[1] == NULL and matrix([*equations, entry]).rank() > len(equations):
            equations.append(entry)
    sides = [(ONE, POSITIVE), *(entry for entry in linear if entry[1] != NULL)]
    free: list[tuple[Poly, Signs]] = []
    for name in names:
        line = (variable_poly(name), NON_NEGATIVE | NON_POSITIVE)
        if matrix([*equations, *sides, *free, line]).rank() > matrix([*equations, *sides, *free]).rank():
            free.append(line)
    options = []
    for chosen in islice(combinations(sides, len(monomials) - len(equations) - len(free)), 300):
        if (square := matrix([*chosen, *free, *equations])).det():
            rows = (matrix(sides) * (inverse := square.inv())).tolist()
            implied = [
                min(row[: len(chosen)], default=0) >= 0 and not any(row[len(chosen) :][: len(free)]) for row in rows
            ]
            options.append((sum(implied), [*chosen, *free], inverse))
    return max(options, key=lambda option: option[0])[1:] if options else None


def _add_simplex(chart: Chart, names: list[str], linear: list[tuple[Poly, Signs]], root: int = 1) -> bool:
    if (found := _facets(names, linear)) is None:
        return False
    faces, inverse = found
    *rows, weights = (row[: len(faces)] for row in inverse.tolist())
    # The values of the faces matter only up to a common factor, so a positive one can be the unit.
    unit = next((poly for poly, signs in faces if signs == POSITIVE), None)
    if unit is None and len(faces) == 2 and min(weights) > 0:
        part = chart.share(faces[0][0].scaled(weights[0]).expr)
        unknowns = [part / _number(weights[0]), (1 - part) / _number(weights[1])]
    else:
        unknowns = [
            number(1)
            if poly == unit
            else chart.unknown(
                poly.expr if unit in (None, ONE) else poly.expr / unit.expr,
                signs,
                lcm(root, _root_of(chart.goal, poly, signs)),
            )
            for poly, signs in faces
        ]
    scale = _combination(weights, unknowns)
    for name, row in zip(names, rows, strict=True):
        chart.meanings[name] = _combination(row, unknowns) if unit == ONE else _combination(row, unknowns) / scale
    return True


def _number(value: fmpq) -> Expr:
    return number(Fraction(int(value.p), int(value.q)))


def _combination(row: list[fmpq], unknowns: list[Expr]) -> Expr:
    terms = [
        u if c == 1 else _number(c) if u == number(1) else _number(c) * u
        for c, u in zip(row, unknowns, strict=True)
        if c
    ]
    return sum(terms[1:], terms[0]) if terms else number(0)


def _linear_chart(goal: Goal, linear: list[tuple[Poly, Signs]], root: int = 1) -> Chart | None:
    groups = [frozenset([name]) for name in sorted(goal.sequent.variables())]
    for poly, _ in linear:
        joined = frozenset().union(*(group for group in groups if group & poly.names))
        groups = [*(group for group in groups if not group & joined), joined]
    chart = Chart(goal)
    for group in sorted(groups, key=sorted):
        if not _add_simplex(chart, sorted(group), [entry for entry in linear if entry[0].names <= group], root):
            return None
    return chart


def degree_parts(poly: Poly) -> dict[Power, Poly] | None:
    """The homogeneous parts of a Poly by degree, if each of its terms has one."""
    parts: dict[Power, list[Poly]] = defaultdict(list)
    for monomial, c in poly.ordered:
        degree: Power = 0
        for atom, power in monomial:
            if atom.op == "var":
                degree += power
            elif atom.names:
                inner = degree_parts(atom.poly) if atom.op == "sum" else None
                if inner is None or len(inner) > 1:
                    return None
                degree += power * next(iter(inner))
        parts[degree].append(Poly({monomial: c}))
    return {degree: total(terms) for degree, terms in parts.items()}


def _scaled_chart(goal: Goal, linear: list[tuple[Poly, Signs]], constraint: Poly, signs: Signs) -> Chart | None:
    """Homogenise: each ray of a cone meets `large == small` once, if these are homogeneous of different degrees."""
    parts = degree_parts(constraint)
    if not parts or len(parts) != 2 or any(() in poly.terms for poly, _ in linear):
        return None
    (high, large), (low, small) = sorted(parts.items(), key=lambda part: -goal.side(part[1]))
    power = 1 / Fraction(high - low)
    monomial = len(constraint.terms) == 2
    if (chart := _linear_chart(goal, linear, power.denominator if monomial else 1)) is None:
        return None
    ratio = ((-small).expr / large.expr).substitute(chart.meanings)
    if signs != NULL:
        slack = chart.unknown(large.expr / (-small).expr - 1, signs)
        ratio *= 1 + slack
    chart.meanings = {
        name: new * ratio**power if name in constraint.names else new for name, new in chart.meanings.items()
    }
    return chart


def _triangular_chart(goal: Goal) -> Chart:
    """Each variable lies between bounds in the earlier ones."""
    chart = Chart(goal)
    region = region_of(goal.facts, goal.sequent.integers, goal.formula.variables())
    for name in region.order:
        x = variable_poly(name)
        ends: dict[int, Poly] = {}
        for bound in region.bounds[name]:
            rival = ends.get(bound.side)
            tighter = rival is None or not goal.allows((rival - bound.value).scaled(bound.side))
            if tighter and is_algebraic_text(bound.value.expr):
                ends[bound.side] = bound.value
        room = {side: (x - end).scaled(side) for side, end in ends.items() if side}
        signs = {side: goal.context.sign(gap) & NON_NEGATIVE for side, gap in room.items()}
        at = {side: end.expr.substitute(chart.meanings) for side, end in ends.items()}
        if 0 in ends:
            chart.meanings[name] = at[0]
        elif len(ends) == 2 and (far := next((side for side in (-1, 1) if signs[side] == POSITIVE), 0)):
            odds = chart.unknown(room[-far].expr / room[far].expr, signs[-far])
            chart.meanings[name] = (at[-far] + at[far] * odds) / (1 + odds)
        elif len(ends) == 2 and 0 not in goal.seen(ends[-1] - ends[1]):
            chart.meanings[name] = at[1] + (at[-1] - at[1]) * chart.share(room[1].expr / (ends[-1] - ends[1]).expr)
        elif ends:
            side = max(ends)
            step = chart.unknown(room[side].expr, signs[side], _root_of(goal, room[side], signs[side]))
            chart.meanings[name] = step if room[side] == x else make("+" if side > 0 else "-", at[side], step)
    return chart


@lru_cache(maxsize=64)
def charts(goal: Goal) -> list[Chart]:
    """The more promising first."""
    if len(goal.sequent.variables()) > MAX_UNKNOWNS:
        return []
    constraints = _constraints(goal)
    linear = [entry for entry in constraints if _is_linear(entry[0])]
    curved = [entry for entry in constraints if not _is_linear(entry[0]) and is_algebraic_text(entry[0].expr)]
    curved.sort(key=lambda entry: entry[1] != NULL)
    flat = _linear_chart(goal, linear)
    scaled = next((chart for entry in curved if (chart := _scaled_chart(goal, linear, *entry))), None)
    if curved and curved[0][1] == NULL:
        found = [scaled, _triangular_chart(goal)][:: -1 if len(curved[0][0].terms) == 2 else 1]
    elif scaled:
        found = [scaled, _triangular_chart(goal)]
    else:
        found = [flat, _triangular_chart(goal) if curved or len(linear) > len(goal.names) else None]
    return [chart for chart in found if chart]
