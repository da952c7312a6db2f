"""Solving a relation for one variable."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from theory.formula.domain import conditions
from theory.formula.tree import Expr, make, variable
from theory.proof.normal import Context
from theory.proof.poly import ZERO, Atom, Monomial, Poly, magnitude, product, to_fmpq, total
from theory.proof.signs import NON_POSITIVE, RELATION_SIGNS


class Root(NamedTuple):
    """A Poly vanishes at `value`, and has the sign of `direction * (x - value)`. Direction 0 is unknown."""

    value: Poly
    direction: int


class Bound(NamedTuple):
    """x is above (side 1), below (-1) or equal to (0) `value`."""

    side: int
    value: Poly
    strict: bool

    def formula(self, name: str) -> Expr:
        return make((">" if self.side > 0 else "<") + "=" * (not self.strict), variable(name), self.value.expr)


def collect(poly: Poly, selects: Callable[[Atom], bool]) -> dict[Monomial, Poly]:
    """The coefficient of each product of selected atoms."""
    groups: dict[Monomial, dict[Monomial, fmpq]] = defaultdict(dict)
    for monomial, c in poly.ordered:
        groups[tuple(f for f in monomial if selects(f[0]))][tuple(f for f in monomial if not selects(f[0]))] = c
    return {key: Poly(terms) for key, terms in groups.items()}


def monomial_poly(monomial: Iterable[tuple[Atom, int | Fraction]]) -> Poly:
    return product(fmpq(1), monomial)


def quotient(context: Context, top: Poly, bottom: Poly) -> Poly:
    """In lowest terms."""
    return product(*(top * context.power(bottom, -1)).factors)


def isolate(context: Context, poly: Poly, name: str, depth: int = 6) -> Root | None:
    if name not in poly.names or not depth:
        return None
    groups = collect(poly, lambda atom: name in atom.names)
    rest = groups.pop((), ZERO)
    if len(groups) == 1:
        [(monomial, coefficient)] = groups.items()
        if not coefficient.factors[0]:
            return None
        root = _invert(context, monomial, quotient(context, -rest, coefficient), name, depth - 1)
        return root and Root(root.value, root.direction * context.side(coefficient))
    if all(len(m) == 1 and m[0][0].op == "log" and m[0][1] == 1 for m in groups):
        unit = next(iter(groups.values()))
        ratios = [quotient(context, c, unit).rational for c in groups.values()]
        if all(ratios):
            logs = total(Poly({m: ratio}) for m, ratio in zip(groups, ratios, strict=True) if ratio)
            root = isolate(context, context.exp(logs) - context.exp(quotient(context, -rest, unit)), name, depth - 1)
            return root and Root(root.value, root.direction * context.side(unit))
    return _by_factors(context, poly, name, depth - 1) or _quadratic(context, groups, rest, name, depth - 1)


def _by_factors(context: Context, poly: Poly, name: str, depth: int) -> Root | None:
    coefficient, factors = poly.factors
    moving = [atom for atom, power in factors if name in atom.names and power == 1 and atom.op == "sum"]
    if len(moving) > 1:
        moving = [atom for atom in moving if not context.side(atom.poly)] or [max(moving, key=len)]
    if len(moving) != 1 or len(factors) == 1:
        return None
    root = isolate(context, moving[0].poly, name, depth)
    others = Poly({tuple(factor for factor in factors if factor[0] != moving[0]): coefficient})
    return root and Root(root.value, root.direction * context.side(others))


def _quadratic(context: Context, groups: dict[Monomial, Poly], c: Poly, name: str, depth: int) -> Root | None:
    """The positive root of a*y**2 + b*y + c, where y is a power of one atom, if a and c have opposite signs."""
    if len(groups) != 2 or any(len(monomial) != 1 for monomial in groups):
        return None
    (low, b), (high, a) = sorted(groups.items(), key=lambda group: magnitude(group[0][0][1]))
    side = context.side(a)
    if high != ((low[0][0], 2 * low[0][1]),) or not side or context.side(c) != -side:
        return None
    radical = context.power(b * b - (a * c).scaled(4), Fraction(1, 2))
    root = _invert(context, low, (radical.scaled(side) - b) * context.power(a.scaled(2), -1), name, depth)
    return root and Root(root.value, root.direction * side * (context.side(Poly({low: fmpq(1)})) > 0))


def _invert(context: Context, monomial: Monomial, target: Poly, name: str, depth: int) -> Root | None:
    """Solve monomial == target."""
    impossible = context.sign(target) <= NON_POSITIVE
    if len(monomial) > 1 or monomial[0][0].op == "exp":
        whole = Poly({monomial: fmpq(1)})
        if impossible or context.side(whole) <= 0:
            return None
        if all(atom.op == "exp" for atom, _ in monomial):
            exponent = total(atom.args[0].scaled(to_fmpq(power)) for atom, power in monomial)
            return isolate(context, exponent - context.log(target), name, depth)
        return _by_factors(context, whole - target, name, depth)
    [(atom, power)] = monomial
    direction = 1
    if power != 1:
        side = context.side(atom.poly)
        if (impossible and target.terms) or (power < 0 and not target.terms):
            return None
        flip = -1 if side < 0 and power % 2 == 0 else 1
        target = context.power(target, 1 / Fraction(power) if power != -1 else -1).scaled(flip)
        direction = (1 if power > 0 else -1) * (side if power % 2 == 0 else abs(side) or int(power > 0))
    if atom.op == "var":
        return Root(target, direction)
    if atom.op not in ("sum", "log"):
        return None
    root = isolate(context, atom.args[0] - (context.exp(target) if atom.op == "log" else target), name, depth)
    return root and Root(root.value, root.direction * direction)


def solutions(context: Context, poly: Poly, name: str) -> list[Poly]:
    """Every branch of `poly == 0` that has a formula. Some may be undefined or spurious on the region."""
    found = []
    for factor in (atom.poly for atom, power in poly.factors[1] if name in atom.names and power > 0):
        groups = collect(factor, lambda atom: name in atom.names)
        c = groups.pop((), ZERO)
        keys = sorted(groups, key=lambda monomial: monomial[0][1])
        (atom, power), *more = keys[0]
        sides = [factor]
        if not more and keys == [((atom, 1),), ((atom, 2),)]:
            b, a = (groups[key] for key in keys)
            radical = context.power(b * b - (a * c).scaled(4), Fraction(1, 2))
            sides = [(a * atom.poly).scaled(2) + b + radical.scaled(side) for side in (1, -1)]
        elif not more and len(keys) == 1 and (atom.op == "abs" or (power.denominator == 1 and magnitude(power) > 1)):
            target, inner = quotient(context, -c, groups[keys[0]]), atom.args[0] if atom.op == "abs" else atom.poly
            flip = -1 if power % 2 and atom.op != "abs" else 1
            sizes = [(1, target), (-1, target.scaled(flip))]
            sides = [
                inner - context.power(size, 1 / Fraction(power)).scaled(s)
                for s, size in sizes
                if context.side(size) >= 0
            ]
        found += [root.value for side in sides if (root := isolate(context, side, name))]
    return list(dict.fromkeys(found))


def bound_from(context: Context, fact: Expr, name: str) -> Bound | None:
    if fact.op not in RELATION_SIGNS or fact.op == "!=":
        return None
    root = isolate(context, context.difference(fact), name)
    if root is None or (fact.op != "==" and not root.direction):
        return None
    side = 0 if fact.op == "==" else root.direction * (1 if fact.op[0] == ">" else -1)
    return Bound(side, root.value, fact.op in ("<", ">"))


def with_conditions(facts: Iterable[Expr]) -> list[Expr]:
    return list(dict.fromkeys(part for fact in facts for part in (*conditions(fact), fact)))


def variable_poly(name: str) -> Poly:
    return Atom("var", name=name).poly
