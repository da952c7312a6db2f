"""The normal form of a term under facts. It is defined and equal to the term wherever the facts hold and the term is
defined. For a term that is defined nowhere any answer is therefore right, and 0 is given.
"""

from fractions import Fraction
from functools import cache, lru_cache
from math import factorial

from flint import fmpq, fmpz

from theory.formula.domain import conditions
from theory.formula.functions import TABLE
from theory.formula.tree import Expr, conjuncts, negate, number
from theory.formula.unfolding import meaning, stated_term, term_at
from theory.proof.poly import (
    MAX_BITS,
    MAX_EXPANDED_POWER,
    ONE,
    ZERO,
    Atom,
    Poly,
    Power,
    as_atom,
    constant,
    integer_factors,
    magnitude,
    product,
    to_fmpq,
    to_power,
    total,
)
from theory.proof.problem import CertificateError
from theory.proof.signs import (
    ANY,
    NEGATIVE,
    NON_NEGATIVE,
    NON_POSITIVE,
    NULL,
    POSITIVE,
    RELATION_SIGNS,
    Knowledge,
    Signs,
)

MAX_EXACT_FACTORIAL = 2000
MAX_SHIFTS = 24
Factors = list[tuple[Atom, Power]]


class Context(Knowledge):
    def __init__(self, facts: tuple[Expr, ...], integers: frozenset[str]) -> None:
        super().__init__(integers)
        self._forms: dict[Expr, Poly] = {}
        plain = [fact for fact in facts if not conditions(fact)]
        given = list(dict.fromkeys([*plain, *(part for fact in facts for part in (*conditions(fact), fact))]))
        for fact in given:
            self._assume(fact)
        # A second pass lets early facts profit from later ones.
        self._forms.clear()
        for fact in given:
            if any(part.op != "var" and part.variables() for part in fact.args) or len(fact.variables()) > 1:
                self._assume(fact)
        self._forms.clear()
        # The signs of the facts' atoms depend on each other. Fixing them now makes every later answer the same,
        # whatever was asked before it.
        for poly in self.known:
            for atom in poly.walk():
                self.atom_sign(atom)

    def _assume(self, fact: Expr) -> None:
        if fact.op in RELATION_SIGNS:
            self.learn(self.difference(fact), RELATION_SIGNS[fact.op])
        elif fact.op == "or":
            possible = [part for part in fact.args if not self.shows(negate(part))]
            self.absurd |= not possible
            for part in conjuncts(possible[0]) if len(possible) == 1 else ():
                self._assume(part)

    def shows(self, formula: Expr) -> bool:
        """Whether signs alone make the formula true wherever it is defined."""
        if self.absurd:
            return True
        if formula.op == "not":
            return self.shows(negate(formula.args[0]))
        if formula.op in ("and", "or"):
            return (all if formula.op == "and" else any)(map(self.shows, formula.args))
        return self.sign(self.difference(formula)) <= RELATION_SIGNS[formula.op]

    def difference(self, relation: Expr) -> Poly:
        return self.normal(relation.args[0]) - self.normal(relation.args[1])

    def normal(self, term: Expr) -> Poly:
        if term not in self._forms:
            self._forms[term] = self._normal(term)
        return self._forms[term]

    def _normal(self, term: Expr) -> Poly:
        if term.op == "/":
            return self.normal(term.args[0]) * self._inverse(term.args[1])
        if (meant := meaning(term)) is not None:
            return self.normal(meant)
        x, y, *_ = *map(self.normal, term.args), ZERO, ZERO
        match term.op:
            case "num":
                return constant(term.value)
            case "var" | "pi":
                return Atom(term.op, name=term.name).poly
            case "e":
                return self.exp(ONE)
            case "+":
                return x + y
            case "-":
                return x - y
            case "neg":
                return -x
            case "*":
                return x * y
            case "**":
                return self._general_power(x, y)
            case "sqrt":
                return self.power(x, Fraction(1, 2))
            case "exp":
                return self.exp(x)
            case "log":
                return self.log(x)
            case name if name in TABLE:
                return self._tabulated(name, x)
            case "abs":
                return self._abs(x)
            case "max" | "min":
                return self._extreme(term.op, x, y)
            case "floor" | "ceil" if self.is_whole_term(term.args[0]):
                return x
            case "floor":
                return self._floor(x)
            case "ceil":
                return -self._floor(-x)
            case "factorial":
                return self._factorial(x)
            case "binomial":
                return self._binomial(x, y)
        raise CertificateError(f"{term} is not a number-valued expression")

    def is_whole_term(self, term: Expr) -> bool:
        if term.op in ("floor", "ceil", "factorial", "binomial") or self.is_whole(self.normal(term)):
            return True
        closed = term.op in ("+", "-", "*", "neg", "abs", "max", "min") or (
            term.op == "**" and self.sign(self.normal(term.args[1])) <= NON_NEGATIVE
        )
        return closed and all(map(self.is_whole_term, term.args))

    def _inverse(self, term: Expr) -> Poly:
        if term.op == "*":
            return self._inverse(term.args[0]) * self._inverse(term.args[1])
        return self.power(self.normal(term), -1)

    def side(self, poly: Poly) -> int:
        """1 if poly >= 0 is known, else -1 if poly <= 0 is, else 0."""
        signs = self.sign(poly)
        return 1 if signs <= NON_NEGATIVE else -1 if signs <= NON_POSITIVE else 0

    def _split(self, poly: Poly) -> tuple[fmpq, Factors, Factors]:
        """poly = coefficient * powers of non-negative atoms * odd powers of atoms of unknown sign."""
        coefficient, factors = poly.factors
        signed: Factors = []
        unknown: Factors = []
        for atom, power in factors:
            side = 1 if power.denominator != 1 else self.side(atom.poly)
            if side:
                signed.append((atom if side > 0 else as_atom(-atom.poly), power))
                coefficient *= side if power % 2 else 1
            elif power % 2:
                unknown.append((atom, power))
            else:
                signed.append((Atom("abs", atom.poly), power))
        return coefficient, signed, unknown

    def power(self, base: Poly, power: Power) -> Poly:
        if power.denominator != 1:
            return self._root(base, power)
        if power >= 0 and len(base.terms) > 1 and power <= MAX_EXPANDED_POWER:
            return product(fmpq(1), [(Atom("sum", base), power)])
        coefficient, factors = base.factors
        if not coefficient:
            return ZERO if power else ONE
        raised: Factors = []
        for atom, own in factors:
            if atom.op == "sum" and own.denominator == 1 and self.atom_sign(atom) <= NON_POSITIVE:
                atom, coefficient = as_atom(-atom.poly), -coefficient if own % 2 else coefficient
            raised.append((atom, own * power))
        if magnitude(power) * coefficient.height_bits() <= MAX_BITS:
            return product(coefficient ** int(power), raised)
        raised += [(atom, own * power) for atom, own in integer_factors(abs(coefficient))]
        return product(fmpq(-1 if coefficient < 0 and power % 2 else 1), raised)

    def _root(self, base: Poly, power: Power) -> Poly:
        coefficient, outside, inside = self._split(base)
        if not coefficient:
            return ZERO
        if inside or coefficient < 0:
            # Where a factor vanishes, the product of the others may be negative, so only positive factors come out.
            inside += [factor for factor in outside if self.product_sign((factor,)) != POSITIVE]
            outside = [factor for factor in outside if factor not in inside]
            outside.append((as_atom(product(fmpq(1 if coefficient > 0 else -1), inside)), 1))
        return product(fmpq(1), [(atom, own * power) for atom, own in (*outside, *integer_factors(abs(coefficient)))])

    def _general_power(self, base: Poly, exponent: Poly) -> Poly:
        if exponent.rational is not None:
            return self.power(base, to_power(exponent.rational))
        if self.is_whole(exponent.scaled(fmpq(1, 2))):
            base = self._abs(base)
        elif self.sign(base) == NEGATIVE and self.is_whole((exponent - ONE).scaled(fmpq(1, 2))):
            return -self.exp(exponent * self.log(-base))
        if self.sign(base) == POSITIVE:
            return self.exp(exponent * self.log(base))
        if self.sign(base) == NULL and self.sign(exponent) == POSITIVE:
            return ZERO
        return Atom("**", base, exponent).poly

    def exp(self, exponent: Poly) -> Poly:
        factors = []
        for monomial, c in exponent.terms.items():
            if len(monomial) == 1 and monomial[0][0].op == "log" and monomial[0][1] == 1:
                factors.append((as_atom(monomial[0][0].args[0]), to_power(c)))
            else:
                factors.append((Atom("exp", Poly({monomial: fmpq(1)})), to_power(c)))
        return product(fmpq(1), factors)

    def log(self, argument: Poly) -> Poly:
        """The argument is positive, so no factor of it is zero."""
        coefficient, signed, unknown = self._split(argument)
        if not coefficient or (coefficient < 0 and not unknown):
            return ZERO
        if unknown:
            signed.append((as_atom(product(fmpq(1 if coefficient > 0 else -1), unknown)), 1))
        return total(
            (atom.args[0] if atom.op == "exp" else Atom("log", atom.poly).poly).scaled(to_fmpq(power))
            for atom, power in (*signed, *integer_factors(abs(coefficient)))
        )

    def _tabulated(self, name: str, x: Poly) -> Poly:
        """One atom serves for x and -x, and for arguments that differ by whole steps."""
        function, steps, core = TABLE[name], fmpq(0), x
        if function.if_positive and self.sign(x) == POSITIVE:
            return self.normal(term_at(function.if_positive, x.expr))
        if function.shift:
            [(unit, size)] = self.normal(stated_term(function.shift[0])).terms.items()
            steps, core = x.terms.get(unit, fmpq(0)) / size, Poly({m: c for m, c in x.terms.items() if m != unit})
        # Both forms of a term that is seen to be zero are non-positive, and only one may be turned into the other.
        if function.mirror and core.terms and (self.side(core) - self.side(-core) or core.content) < 0:
            return self.normal(term_at(function.mirror, x.expr))
        up = steps < 0 or (function.pole and self._starts_at_zero(x))
        down = steps >= 1 and not (function.pole and self._starts_at_zero(x - ONE))
        if function.shift and (up or down) and abs(steps) <= MAX_SHIFTS:
            shifted = term_at(function.shift[2 if up else 1], x.expr)
            if all(self.shows(needed) for needed in conditions(shifted) if needed not in conditions(x.expr)):
                return self.normal(shifted)
        for argument, value in function.values.items() if not x.names else ():
            if self.normal(stated_term(argument)) == x:
                return self.normal(stated_term(value))
        return Atom(name, x).poly

    def _starts_at_zero(self, x: Poly) -> bool:
        return bool(x.names and -0.5 < self.box.enclose(x).low <= 0)

    def _function_sign(self, atom: Atom) -> Signs:
        if (function := TABLE.get(atom.op)) is None:
            return super()._function_sign(atom)
        [x] = atom.args
        if function.sign:
            return self.sign(self._at(function.sign, x))
        for low, high, side in function.arches:
            room = self.sign(x - self._at(low, x)) | self.sign(self._at(high, x) - x)
            if room <= NON_NEGATIVE:
                return frozenset({side} if room == POSITIVE else {0, side})
        return ANY

    def _at(self, text: str, x: Poly) -> Poly:
        """The value of a linear function of x."""
        offset, at_one = (_linear_value(text, end) for end in (0, 1))
        return offset + (at_one - offset) * x

    def _abs(self, x: Poly) -> Poly:
        if side := self.side(x):
            return x.scaled(side)
        coefficient, signed, unknown = self._split(x)
        return product(abs(coefficient), [*signed, *((Atom("abs", atom.poly), power) for atom, power in unknown)])

    def _extreme(self, op: str, x: Poly, y: Poly) -> Poly:
        if side := self.side(x - y):
            return x if (side > 0) == (op == "max") else y
        return Atom(op, *sorted((x, y), key=lambda poly: poly.key)).poly

    def _floor(self, x: Poly) -> Poly:
        whole = Poly({m: c for m, c in x.terms.items() if self.is_whole(Poly({m: c}))})
        rest = x - whole
        low = self.box.enclose(rest).low
        below = (low + fmpq(1, 2**100)).floor().unique_fmpz() if abs(low) < 2**64 else None
        for guess in (fmpz(0),) if below is None else (below,):
            if self.sign(rest - constant(guess)) <= NON_NEGATIVE and self.sign(rest - constant(guess + 1)) == NEGATIVE:
                return whole + constant(guess)
        return whole + (Atom("floor", rest).poly if rest.rational is None else constant(rest.rational.floor()))

    def _factorial(self, n: Poly) -> Poly:
        """Small shifts are taken out: (n + 1)! = (n + 1)*n! for n >= 0."""
        shift = n.terms.get((), fmpq(0))
        core = n - constant(shift)
        if (
            shift.q != 1
            or not self.sign(core) <= NON_NEGATIVE
            or abs(shift) > (4 if core.terms else MAX_EXACT_FACTORIAL)
        ):
            return Atom("factorial", n).poly
        if not core.terms:
            return constant(factorial(int(shift))) if shift >= 0 else ZERO
        result = Atom("factorial", core).poly
        for step in range(1, int(shift) + 1):
            result *= core + constant(step)
        for step in range(-int(shift)):
            result *= self.power(core - constant(step), -1)
        return result

    def _binomial(self, n: Poly, k: Poly) -> Poly:
        if self.sign(n - k) == NEGATIVE:
            return ZERO
        if self.side(n - k) > 0:
            return self._factorial(n) * self.power(self._factorial(k), -1) * self.power(self._factorial(n - k), -1)
        return Atom("binomial", n, k).poly


@cache
def _linear_value(text: str, x: int) -> Poly:
    return context((), frozenset()).normal(term_at(text, number(x)))


@lru_cache(maxsize=2048)
def context(facts: tuple[Expr, ...], integers: frozenset[str]) -> Context:
    return Context(facts, integers)
