"""Sums of rational multiples of products of rational powers of atoms. Nothing here depends on assumptions.

A Poly is defined where its atoms are, negative powers have non-zero bases and fractional powers non-negative ones.
Each operation gives a result that is defined, and right, wherever its operands are defined.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from math import floor, gcd, lcm
from operator import mul

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from theory.formula.tree import Expr, make, number, variable
from theory.proof.problem import CertificateError

Power = int | Fraction
MAX_PRODUCT_TERMS = 10_000
MAX_EXPANDED_POWER = 24
MAX_FACTORED_DEGREE = 64
MAX_BITS = 20_000


class Atom(str):
    """An indivisible factor, equal to another exactly when their canonical texts are.

    `op` is "var", "pi", a function, "**", "int" (an integer above 1) or "sum" (a Poly kept whole, as under a root).
    """

    op: str
    args: tuple[Poly, ...]
    name: str
    names: frozenset[str]

    def __new__(cls, op: str, *args: Poly, name: str = "") -> Atom:
        self = super().__new__(cls, repr(name) if op == "var" else f"{op}({','.join(arg.key for arg in args)})")
        self.op, self.args, self.name = op, args, name
        self.names = frozenset([name] if op == "var" else ()).union(*(arg.names for arg in args))
        return self

    @cached_property
    def poly(self) -> Poly:
        return self.args[0] if self.op in ("sum", "int") else Poly({((self, 1),): fmpq(1)})

    @cached_property
    def expr(self) -> Expr:
        if self.op in ("sum", "int"):
            return self.args[0].expr
        return variable(self.name) if self.op == "var" else make(self.op, *(arg.expr for arg in self.args))


Monomial = tuple[tuple[Atom, Power], ...]


class Poly:
    def __init__(self, terms: dict[Monomial, fmpq]) -> None:
        self.terms = terms
        self._hash = 0

    @cached_property
    def ordered(self) -> list[tuple[Monomial, fmpq]]:
        return sorted(self.terms.items(), key=lambda term: (not term[0], term[0]))

    @cached_property
    def key(self) -> str:
        return "+".join(str(c) + "".join(f"*{atom}^{power}" for atom, power in m) for m, c in self.ordered)

    def __hash__(self) -> int:
        self._hash = self._hash or hash(frozenset((monomial, int(c.p)) for monomial, c in self.terms.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    @cached_property
    def atoms(self) -> list[Atom]:
        return sorted({atom for monomial in self.terms for atom, _ in monomial})

    def walk(self) -> Iterator[Atom]:
        """The atoms at every depth, outermost first."""
        yield from self.atoms
        for atom in self.atoms:
            for arg in atom.args:
                yield from arg.walk()

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(atom.names for atom in self.atoms))

    @property
    def rational(self) -> fmpq | None:
        """The value, if this is a rational number."""
        return None if any(self.terms) else self.terms.get((), fmpq(0))

    def __add__(self, other: Poly) -> Poly:
        return total((self, other))

    def __neg__(self) -> Poly:
        return self.scaled(-1)

    def __sub__(self, other: Poly) -> Poly:
        return _difference(self, other)

    def scaled(self, factor: fmpq | int) -> Poly:
        return self if factor == 1 else Poly({monomial: c * factor for monomial, c in self.terms.items() if factor})

    def __mul__(self, other: Poly) -> Poly:
        if len(self.terms) * len(other.terms) > MAX_PRODUCT_TERMS:
            raise CertificateError("an expression is too large to expand")
        return _gather(
            (monomial, c * d * k)
            for m, c in self.terms.items()
            for n, d in other.terms.items()
            for monomial, k in _multiplied(m, n)
        )

    @cached_property
    def content(self) -> fmpq:
        """Dividing by this leaves coprime integer coefficients, the first one positive."""
        values = self.terms.values()
        size = fmpq(gcd(*(int(c.p) for c in values)), lcm(*(int(c.q) for c in values)))
        return size if self.ordered[0][1] > 0 else -size

    @cached_property
    def factors(self) -> tuple[fmpq, Monomial]:
        """This as one product, over a common denominator. The coefficient is 0 if everything cancels."""
        if len(self.terms) <= 1:
            return next(((c, monomial) for monomial, c in self.terms.items()), (fmpq(0), ()))
        return _factors(self)

    @cached_property
    def expr(self) -> Expr:
        terms = sorted(self.ordered, key=lambda term: term[1] < 0)
        if not terms:
            return number(0)
        result = product_expr(terms[0][1], terms[0][0])
        for monomial, c in terms[1:]:
            result = make("+" if c > 0 else "-", result, product_expr(abs(c), monomial))
        return result


def constant(value: fmpq | fmpz | Power) -> Poly:
    return Poly({(): to_fmpq(value)} if value else {})


def to_fmpq(value: fmpq | fmpz | Power) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def magnitude(power: Power) -> Power:
    return -power if power < 0 else power


def to_power(value: fmpq) -> Power:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


ZERO, ONE = constant(0), constant(1)


def total(parts: Iterable[Poly]) -> Poly:
    return _gather(term for part in parts for term in part.terms.items())


@lru_cache(maxsize=50_000)
def _difference(first: Poly, second: Poly) -> Poly:
    return first + -second


def _gather(parts: Iterable[tuple[Monomial, fmpq]]) -> Poly:
    terms: dict[Monomial, fmpq] = {}
    for monomial, c in parts:
        terms[monomial] = terms[monomial] + c if monomial in terms else c
    return Poly({monomial: c for monomial, c in terms.items() if c})


@lru_cache(maxsize=100_000)
def _multiplied(first: Monomial, second: Monomial) -> list[tuple[Monomial, fmpq]]:
    return list(product(fmpq(1), (*first, *second)).terms.items())


def merge(factors: Iterable[tuple[Atom, Power]]) -> Monomial:
    powers: dict[Atom, Power] = {}
    for atom, power in factors:
        powers[atom] = powers.get(atom, 0) + power
    return tuple(sorted((atom, int(p) if p.denominator == 1 else p) for atom, p in powers.items() if p))


def product(coefficient: fmpq, factors: Iterable[tuple[Atom, Power]]) -> Poly:
    """Multiply out: whole powers of sums and integers, and even powers of absolute values, do not stay atoms."""
    kept: list[tuple[Atom, Power]] = []
    expanded: list[Poly] = []
    for atom, power in merge(factors):
        whole = 0
        if atom.op == "int" and magnitude(power) * (base := atom.poly.terms[()]).p.bit_length() <= MAX_BITS:
            whole = floor(power)
            coefficient *= base**whole
        elif atom.op in ("sum", "abs") and 1 <= power <= MAX_EXPANDED_POWER:
            whole = floor(power) if atom.op == "sum" else 2 * (power // 2)
            expanded += [atom.args[0]] * whole
        if power != whole:
            kept.append((atom, power - whole))
    return reduce(mul, expanded, Poly({tuple(kept): coefficient} if coefficient else {}))


def as_atom(poly: Poly) -> Atom:
    if len(poly.atoms) == 1 and poly.terms == {((poly.atoms[0], 1),): 1}:
        return poly.atoms[0]
    value = poly.rational
    return Atom("int" if value is not None and value.q == 1 and value > 1 else "sum", poly)


def integer_factors(value: fmpq) -> Monomial:
    """A positive rational as powers of integers, with the small primes split off."""
    parts = ((value.p, 1), (value.q, -1))
    return merge((Atom("int", constant(p)), side * int(k)) for n, side in parts for p, k in n.factor_smooth(12))


@lru_cache(maxsize=20_000)
def _factors(poly: Poly) -> tuple[fmpq, Monomial]:
    rows = [dict(monomial) for monomial in poly.terms]
    common = [(atom, least) for atom in poly.atoms if (least := min(row.get(atom, 0) for row in rows))]
    if not common:
        return _irreducible_factors(poly)
    # Terms that lack the same denominators are multiplied by them together.
    groups: dict[Monomial, list[Poly]] = {}
    for monomial, c in poly.terms.items():
        rest = merge((*monomial, *((atom, -power) for atom, power in common)))
        sums = tuple(factor for factor in rest if factor[0].op == "sum")
        groups.setdefault(sums, []).append(product(c, (factor for factor in rest if factor[0].op != "sum")))
    coefficient, factors = total(total(terms) * product(fmpq(1), sums) for sums, terms in groups.items()).factors
    # A factor p - 1 is to cancel against a denominator 1 - p.
    mirrors = {Atom("sum", -atom.poly): atom for atom, _ in common if atom.op == "sum"}
    turned = [(atom, power) for atom, power in factors if atom in mirrors and power.denominator == 1]
    factors = tuple((mirrors[f[0]], f[1]) if f in turned else f for f in factors)
    coefficient *= -1 if sum(power for _, power in turned) % 2 else 1
    return coefficient, merge((*common, *factors)) if coefficient else ()


def _irreducible_factors(poly: Poly) -> tuple[fmpq, Monomial]:
    """For a Poly with no negative power and no atom common to all its terms."""
    rows = [dict(monomial) for monomial in poly.terms]
    # Each unknown of the polynomial ring is a power of one atom. exp(2*x) - 1 is more useful unsplit.
    units: dict[Atom, Power] = {}
    for atom in poly.atoms:
        powers = [row.get(atom, 0) for row in rows]
        top = gcd(*(power.numerator for power in powers)) if atom.op == "exp" else 1
        units[atom] = top if (bottom := lcm(*(power.denominator for power in powers))) == 1 else Fraction(top, bottom)
    degrees = [tuple(row.get(atom, 0) // unit for atom, unit in units.items()) for row in rows]
    whole = poly.content, ((Atom("sum", poly.scaled(1 / poly.content)), 1),)
    if not 1 < max(map(sum, degrees)) <= MAX_FACTORED_DEGREE:
        return whole
    ring = fmpq_mpoly_ctx.get(("x", len(units)), "lex")
    coefficient, parts = ring.from_dict(dict(zip(degrees, poly.terms.values(), strict=True))).factor()
    if len(parts) == 1 and parts[0][1] == 1:
        return whole
    factors = []
    for part, multiplicity in parts:
        try:
            factor = total(product(c, _powers(units, row)) for row, c in part.to_dict().items())
        except CertificateError:  # the factor has a power of a sum that is just small enough to be multiplied out
            return whole
        coefficient *= factor.content**multiplicity
        factors.append((Atom("sum", factor.scaled(1 / factor.content)), int(multiplicity)))
    return coefficient, merge(factors)


def _powers(units: Mapping[Atom, Power], degrees: Iterable[int]) -> list[tuple[Atom, Power]]:
    return [(atom, unit * int(degree)) for (atom, unit), degree in zip(units.items(), degrees, strict=True) if degree]


def product_expr(coefficient: fmpq, monomial: Monomial) -> Expr:
    return _product_expr(int(coefficient.p), int(coefficient.q), monomial)


@lru_cache(maxsize=50_000)
def _product_expr(top: int, bottom: int, monomial: Monomial) -> Expr:
    # The square of a sum with roots would be multiplied out for good, so it does not go below the line.
    lower = [(atom, power) for atom, power in monomial if power < 0 and not (power <= -2 and _has_roots(atom.poly))]
    above = [_power_expr(f[0].expr, f[1]) for f in monomial if f[0].op != "exp" and f not in lower]
    below = [_power_expr(atom.expr, -power) for atom, power in lower if atom.op != "exp"]
    exponent = total(atom.args[0].scaled(to_fmpq(power)) for atom, power in monomial if atom.op == "exp")
    if exponent.terms:
        above.append(Expr("e") if exponent.rational == 1 else make("exp", exponent.expr))
    if abs(top) != 1 or not above:
        above.insert(0, number(abs(top)))
    if bottom != 1:
        below.insert(0, number(bottom))
    if top < 0:
        above[0] = -above[0]
    return reduce(mul, above) / reduce(mul, below) if below else reduce(mul, above)


def _has_roots(poly: Poly) -> bool:
    return any(power.denominator > 1 and atom.op != "exp" for monomial in poly.terms for atom, power in monomial)


def _power_expr(base: Expr, power: Power) -> Expr:
    return base if power == 1 else make("sqrt", base) if power == Fraction(1, 2) else base**power
