"""What a list of facts says about signs. A sign set lists the signs, of -1, 0 and 1, that a value may have."""

from functools import cache, lru_cache

from flint import fmpq

from theory.proof.interval import INFINITY, LINE, Box, Interval, between
from theory.proof.poly import ONE, Atom, Monomial, Poly, constant, merge

Signs = frozenset[int]
ANY, POSITIVE, NEGATIVE, NULL = frozenset({-1, 0, 1}), frozenset({1}), frozenset({-1}), frozenset({0})
NON_NEGATIVE, NON_POSITIVE, NON_ZERO = POSITIVE | NULL, NEGATIVE | NULL, POSITIVE | NEGATIVE
RELATION_SIGNS = {">": POSITIVE, ">=": NON_NEGATIVE, "<": NEGATIVE, "<=": NON_POSITIVE, "==": NULL, "!=": NON_ZERO}


@cache
def times(first: Signs, second: Signs) -> Signs:
    return frozenset(a * b for a in first for b in second)


@cache
def plus(first: Signs, second: Signs) -> Signs:
    return frozenset().union(*(ANY if a * b < 0 else {a or b} for a in first for b in second))


def sign_of(value: fmpq) -> Signs:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else NULL


@lru_cache(maxsize=100_000)
def _remainders(poly: Poly, fact: Poly) -> list[tuple[Signs, Poly]]:
    """For each ratio that cancels a term: its sign, and poly - ratio*fact."""
    ratios = [poly.terms[monomial] / c for monomial, c in fact.ordered if monomial and monomial in poly.terms]
    return [(sign_of(ratio), poly - fact.scaled(ratio)) for i, ratio in enumerate(ratios) if ratio not in ratios[:i]]


class Knowledge:
    """Signs of Polys at the points where everything learnt holds and the Poly is defined."""

    def __init__(self, integers: frozenset[str]) -> None:
        self.integers = integers
        self.known: dict[Poly, Signs] = {}
        self.absurd = False
        self.bounds: dict[Atom, Interval] = {}
        self._told: dict[Atom, Signs] = {}
        self._forget_answers()

    def _forget_answers(self) -> None:
        self.box = Box(self.bounds)
        self._atoms: dict[Atom, Signs] = {}
        self._signs: dict[Poly, Signs] = {}

    def learn(self, poly: Poly, signs: Signs) -> None:
        self._record(poly, signs)
        coefficient, factors = poly.factors
        unsettled = []
        signs = times(signs, sign_of(coefficient))
        for atom, power in factors if len(poly.terms) == 1 or factors[1:] else ():
            own = self.product_sign(((atom, power),))
            if own in (POSITIVE, NEGATIVE):
                signs = times(signs, own)
            else:
                unsettled.append((atom, power))
        for atom, power in unsettled:
            if len(unsettled) == 1 and (power.denominator != 1 or power % 2):
                self._record(atom.poly, signs)
            elif 0 not in signs:
                self._record(atom.poly, NON_ZERO)

    def _record(self, poly: Poly, signs: Signs) -> None:
        if poly.rational is not None:
            self.absurd |= not signs & sign_of(poly.rational)
            return
        before = dict(self.known), dict(self.bounds)
        poly, signs = self._store(poly, signs & self._direct(poly))
        for side in (1, -1):
            if -side not in signs:
                self._bound(self._rounded(poly.scaled(side), strict=0 not in signs))
        if (self.known, self.bounds) != before:
            self._forget_answers()

    def _store(self, poly: Poly, signs: Signs) -> tuple[Poly, Signs]:
        poly, signs = poly.scaled(1 / poly.content), times(signs, sign_of(poly.content))
        signs = self.known[poly] = signs & self.known.get(poly, ANY)
        self.absurd |= not signs
        if poly.terms == {((poly.atoms[0], 1),): 1}:
            self._told[poly.atoms[0]] = signs
        return poly, signs

    def _rounded(self, poly: Poly, strict: bool) -> Poly:
        """From poly >= 0 (or > 0) to the strongest form `result >= 0` that whole numbers allow."""
        if not all(map(self.is_whole_atom, poly.atoms)):
            return poly
        offset = poly.terms.get((), fmpq(0))
        moving = poly - constant(offset)
        size = abs(moving.content)
        moving = moving.scaled(1 / size)
        if not self.is_whole(moving):
            return poly
        least = (-offset / size).floor() + 1 if strict else (-offset / size).ceil()
        rounded = moving - constant(least)
        self._store(rounded, NON_NEGATIVE)
        return rounded

    def _bound(self, poly: Poly) -> None:
        """Use poly >= 0 to bound each atom that is a term by itself."""
        for monomial, c in poly.ordered:
            if len(monomial) == 1 and monomial[0][1] == 1:
                atom = monomial[0][0]
                rest = self.box.enclose(Poly({m: -d for m, d in poly.terms.items() if m != monomial}))
                end = rest.low / c
                allowed = between(end, INFINITY) if c > 0 else between(-INFINITY, end)
                self.bounds[atom] = self.bounds.get(atom, LINE).meet(allowed)

    def is_whole(self, poly: Poly) -> bool:
        return all(
            c.q == 1 and all(p.denominator == 1 and p > 0 and self.is_whole_atom(atom) for atom, p in monomial)
            for monomial, c in poly.terms.items()
        )

    def is_whole_atom(self, atom: Atom) -> bool:
        if atom.op in ("max", "min", "abs"):
            return all(map(self.is_whole, atom.args))
        return atom.op in ("floor", "factorial", "binomial") or (atom.op == "var" and atom.name in self.integers)

    def sign(self, poly: Poly) -> Signs:
        if poly.rational is not None:
            return sign_of(poly.rational)
        if poly not in self._signs:
            signs = self._combined(poly)
            if len(signs) > 1:
                coefficient, factors = poly.factors
                signs &= times(sign_of(coefficient), self.product_sign(factors))
            self._signs[poly] = signs
        return self._signs[poly]

    def product_sign(self, monomial: Monomial) -> Signs:
        signs = POSITIVE
        for atom, power in monomial:
            own = self.atom_sign(atom) - NULL if power < 0 else self.atom_sign(atom)
            if power.denominator != 1:
                own &= NON_NEGATIVE
            elif power % 2 == 0:
                own = frozenset(map(abs, own))
            signs = times(signs, own)
        return signs

    def atom_sign(self, atom: Atom) -> Signs:
        if atom not in self._atoms:
            # The provisional answer ends any circle through the facts.
            self._atoms[atom] = signs = self._told.get(atom, ANY) & self.box.atom(atom).signs()
            if len(signs) > 1:
                self._atoms[atom] = signs & self._function_sign(atom)
        return self._atoms[atom]

    def _function_sign(self, atom: Atom) -> Signs:
        match atom.op:
            case "sum" | "var":
                return self._combined(atom.poly)
            case "abs":
                return frozenset(map(abs, self.sign(atom.args[0])))
            case "max" | "min":
                pick = max if atom.op == "max" else min
                return frozenset(pick(a, b) for a in self.sign(atom.args[0]) for b in self.sign(atom.args[1]))
            case "floor" if self.sign(atom.args[0] - ONE) <= NON_NEGATIVE:
                return POSITIVE
            case "floor" | "**" if self.sign(atom.args[0]) <= NON_NEGATIVE:
                return NON_NEGATIVE
        return ANY

    def _termwise(self, poly: Poly) -> Signs:
        signs = NULL
        for monomial, c in poly.ordered:
            signs = plus(signs, times(sign_of(c), self.product_sign(monomial)))
            if signs == ANY:
                break
        return signs

    def _direct(self, poly: Poly) -> Signs:
        signs = self._termwise(poly)
        return signs & self.box.enclose(poly).signs() if len(signs) > 1 and len(poly.terms) > 1 else signs

    def _combined(self, poly: Poly) -> Signs:
        """Also try poly = multiple of one fact + rest."""
        signs = self._direct(poly)
        for fact, fact_signs in self.known.items():
            if len(signs) <= 1:
                return signs
            for ratio, rest in _remainders(poly, fact):
                if not fact_signs >= NON_ZERO or not rest.terms:
                    signs &= plus(times(ratio, fact_signs), self._direct(rest))
        return signs & self._exponential_sign(poly) if len(signs) > 1 else signs

    def _exponential_sign(self, poly: Poly) -> Signs:
        """c*m*(exp(a) - 1) has the sign of c*m*a."""
        if len(poly.terms) != 2:
            return ANY
        (first, c), (second, d) = poly.ordered
        ratio = merge((*first, *((atom, -power) for atom, power in second)))
        if c != -d or any(atom.op != "exp" for atom, _ in ratio):
            return ANY
        exponent = sum((atom.args[0] * constant(power) for atom, power in ratio), constant(0))
        return times(times(sign_of(c), self.product_sign(second)), self.sign(exponent))
