"""The gap as a function of one variable: its derivatives, their zeros, and the moves that use their signs.

Dividing by the coefficient of a logarithm, an exponential or erfc before differentiating removes that function, so
repeating this ends in polynomials. The samples say which of the resulting derivatives keep one sign.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product as pairs

from flint import fmpq

from theory.formula.tree import Expr, make, variable
from theory.proof.calculus import derivative
from theory.proof.poly import ONE, ZERO, Atom, Monomial, Poly, constant, product, product_expr, to_fmpq, total
from theory.search.goal import SMOOTH, Goal, Move, divided, is_transcendental, move, size
from theory.search.isolate import Bound, collect, isolate, variable_poly
from theory.search.tidy import compared

MAX_TERMS = 70


def _is_hard(atom: Atom, name: str) -> bool:
    return name in atom.names and atom.op not in ("var", "sum")


def _is_smooth(poly: Poly, name: str) -> bool:
    return all(atom.op in SMOOTH or name not in atom.names for atom in poly.walk())


def _groups(poly: Poly, name: str) -> dict[Monomial, Poly]:
    """The coefficient, a rational function of the variable, of each product of roots and functions of it."""
    tangled = {atom for atom in poly.atoms if any(_is_hard(inner, name) for inner in atom.poly.walk())}
    roots = {
        atom
        for m in poly.terms
        for atom, power in m
        if atom.op == "sum" and power.denominator > 1 and name in atom.names
    }
    return collect(poly, (tangled | roots).__contains__)


@dataclass
class Form:
    """The gap divided by a non-negative product, as a function of one variable."""

    goal: Goal
    name: str
    divisor: Monomial

    @cached_property
    def factor(self) -> Poly:
        sign = 1
        for atom, power in self.divisor:
            sign *= self.goal.side(atom.poly) if power.denominator == 1 and power % 2 else 1
        return Poly({self.divisor: fmpq(sign)})

    @cached_property
    def function(self) -> Poly:
        if not self.divisor:
            return self.goal.poly
        return divided(self.goal.context, self.goal.poly, self.factor)

    @cached_property
    def slope(self) -> Poly:
        """The function's derivative, times the divisor."""
        growth = total(
            slope_of(self.goal, atom.poly, self.name) * product(to_fmpq(power), [(atom, -1)])
            for atom, power in self.divisor
        )
        return slope_of(self.goal, self.goal.poly, self.name) - self.goal.poly * growth

    @cached_property
    def bend(self) -> Poly:
        """The second derivative; the first again where the checker knows no second, which no proof will follow."""
        first = slope_of(self.goal, self.function, self.name)
        return slope_of(self.goal, first, self.name) if _is_smooth(first, self.name) else first

    @cached_property
    def is_decisive(self) -> bool:
        """Whether the sign of the slope is a question of algebra."""
        return is_algebraic(self.goal, self.slope, self.name)

    @cached_property
    def effort(self) -> float:
        return effort_of(self.goal, self.slope, self.name) + 0.5 * len(self.divisor)

    def opening(self) -> Move:
        return (
            self.goal.reduce(self.function, product_expr(self.factor.terms[self.divisor], self.divisor))
            if self.divisor
            else self.goal.canonical
        )


def slope_of(goal: Goal, poly: Poly, name: str) -> Poly:
    """The derivative, term by term."""
    parts = []
    for atom in poly.atoms:
        if name in atom.names:
            outer = (
                product(c * to_fmpq(power), (*m, (atom, -1)))
                for m, c in poly.terms.items()
                if (power := dict(m).get(atom))
            )
            parts.append(total(outer) * goal.context.normal(derivative(atom.expr, name)))
    return total(parts)


def cores(goal: Goal, poly: Poly) -> list[Poly]:
    return [atom.poly for atom, power in poly.factors[1] if power % 2 and not goal.context.side(atom.poly)]


def is_algebraic(goal: Goal, poly: Poly, name: str) -> bool:
    """Whether its sign depends on the variable only algebraically, or only through one exponential."""
    for core in cores(goal, poly):
        moving = [atom for atom in core.atoms if name in atom.names]
        if any(is_transcendental(a) and name in a.names for a in core.walk()) and [a.op for a in moving] != ["exp"]:
            return False
    return True


def effort_of(goal: Goal, poly: Poly, name: str) -> float:
    effort = 0.0
    for core in cores(goal, poly):
        groups = _groups(core, name)
        effort += size(core) / 2 + 4 * len(core.names)
        for key, coefficient in groups.items():
            degree = max(dict(monomial).get(Atom("var", name=name), 0) for monomial in coefficient.terms)
            effort += (
                (sum(size(atom.poly) for atom, _ in key) / 2 + 2 * float(degree))
                if key
                else float(degree) * (len(groups) > 1)
            )
    return effort


def forms_of(goal: Goal, name: str, count: int = 7) -> list[Form]:
    if not _is_smooth(goal.poly, name) or len(goal.poly.terms) > MAX_TERMS:
        return []
    groups = _groups(goal.poly, name)
    divisors: list[Monomial] = [()]
    for key, coefficient in groups.items() if len(groups) > 1 else ():
        moving = tuple(
            (atom, power)
            for atom, power in coefficient.factors[1]
            if name in atom.names and (goal.context.side(atom.poly) or (size(atom.poly) < 20 and goal.side(atom.poly)))
        )
        scaling = tuple((atom, power) for atom, power in key if atom.op in ("exp", "sum"))
        divisors += [
            tuple(sorted(dict((*moving, *scaling)).items())),
            scaling,
            moving,
            *((factor,) for factor in moving),
        ]
    divisors.append(tuple((a, p) for a, p in goal.poly.factors[1] if p < 0 and name in a.names and goal.side(a.poly)))
    if len(groups) == 1 and len(goal.poly.terms) > 2:
        divisors += [tuple(f for f in monomial if name in f[0].names) for monomial in goal.poly.terms][:3]
    return sorted(
        (Form(goal, name, divisor) for divisor in list(dict.fromkeys(divisors))[:count]), key=lambda form: form.effort
    )


def shape_moves(form: Form, rule: str, cost: int) -> Iterator[Move]:
    """The ways to apply "increasing", "decreasing" or "concave"."""
    goal, name = form.goal, form.name
    for atom, _ in form.divisor:
        if 0 in goal.context.atom_sign(atom) and 0 in goal.seen(atom.poly):
            yield move("cases", formulas=[compared(atom.poly.scaled(goal.side(atom.poly)), ">")], cost=cost)
            return
    lows, highs = goal.tightest(name, 1), goal.tightest(name, -1)
    for ends in map(list, pairs(*(rivals[:2] for rivals in (lows, highs) if rivals))):
        choices = [ends]
        if any(end.strict for end in ends):
            choices.insert(goal.relation == ">", [_closed(form, end) for end in ends])
        if len(ends) == 2 and rule != "concave" and size(ends[rule == "increasing"].value) > 3:
            choices.append([_closed(form, ends[rule != "increasing"])])
        kept = _endangered(goal, name, ends)
        start = form.opening().then(move("have", formulas=kept)) if kept else form.opening()
        for choice in dict.fromkeys(map(tuple, choices)):
            yield start.then(move(rule, [variable(name)], [end.formula(name) for end in choice])).costing(cost)
    for rivals in (lows, highs):
        if len(rivals) > 1:
            yield goal.settle(rivals[0].value - rivals[1].value).costing(cost)


def _endangered(goal: Goal, name: str, ends: list[Bound]) -> list[Expr]:
    """Facts about the other variables that would be lost with this one."""
    links = goal.links(name, but=ends)
    signs = [compared(variable_poly(other), ">") for other in goal.names if other != name]
    rest = goal.sequent.only(fact for fact in goal.facts if name not in fact.variables()).context
    return [f for f in dict.fromkeys((*links, *signs)) if f.variables() and not rest.shows(f) and goal.context.shows(f)]


def _closed(form: Form, end: Bound) -> Bound:
    """An open end needs a limit only if the function is undefined there."""
    values = form.goal.samples.column(form.function.expr.substitute({form.name: end.value.expr}))
    return end._replace(strict=False) if all(value.is_finite() for value in values[:20]) else end


def monotone_rule(form: Form) -> str | None:
    return {1: "increasing", -1: "decreasing"}.get(form.goal.side(form.slope))


def roots(form: Form, poly: Poly, hints: Iterable[Poly] = ()) -> list[Poly]:
    """Values of the variable at which the Poly changes sign, whatever the other variables are."""
    goal, name = form.goal, form.name
    others = [variable_poly(other) for other in goal.names if other != name]
    guesses = [
        ZERO,
        ONE,
        constant(Fraction(1, 2)),
        -ONE,
        *others,
        *(-x for x in others),
        *(ONE - x for x in others),
        *hints,
    ]
    found = []
    for core in cores(goal, poly):
        root = isolate(goal.context, core, name)
        found += [root.value] if root else [guess for guess in guesses if vanishes(goal, core, name, guess)]
    return list(dict.fromkeys(found))


def vanishes(goal: Goal, poly: Poly, name: str, value: Poly) -> bool:
    few = goal.samples.select(list(range(0, goal.samples.size, 9)))
    few.variables[name] = few.column(value.expr)
    signs = few.signs(poly.expr)
    return 0 in signs and not {1, -1} & set(signs)


def cut(goal: Goal, name: str, value: Poly, cost: int) -> Iterator[Move]:
    if {1, -1} <= goal.seen(variable_poly(name) - value):
        yield move("cases", formulas=[make(">=", variable(name), value.expr)], cost=cost)
