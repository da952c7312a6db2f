"""Limits as t falls to 0, by expansion in powers of t and log(1/t)."""

from collections import defaultdict
from math import floor

from flint import fmpq

from theory.formula.domain import conditions
from theory.formula.functions import TABLE
from theory.formula.tree import Expr, make, number
from theory.formula.unfolding import term_at
from theory.proof.calculus import derivative, smoothness
from theory.proof.normal import Context
from theory.proof.poly import ONE, ZERO, Atom, Monomial, Poly, Power, constant, to_fmpq, total
from theory.proof.problem import CertificateError

# (a, b) stands for t**a / log(1/t)**b, so a smaller pair is a larger function.
Order = tuple[Power, Power]
CONSTANT: Order = (0, 0)
MAX_ORDER = 8


def limit(term: Expr, t: str, context: Context) -> tuple[Expr, list[Expr]]:
    """The finite limit, provided that the formulas returned with it are defined and true.

    For all small t > 0 the context must hold and the term must be defined and smooth.
    """
    expander = _Expander(t, context)
    poly = context.normal(term)
    if any(atom.op in TABLE and TABLE[atom.op].far for atom in poly.walk()):
        poly = context.normal(expander.seen_from_afar(poly.expr))
    series = expander.expand(poly)
    cancelled = [make("==", c.expr, 0) for order, c in series.items() if order != CONSTANT]
    return series.get(CONSTANT, ZERO).expr, [*expander.provisos, *cancelled]


class _Expander:
    def __init__(self, name: str, context: Context) -> None:
        self.name, self.context = name, context
        self.t = Atom("var", name=name)
        self.log_t = Atom("log", self.t.poly)
        self.provisos: list[Expr] = []

    def expand(self, poly: Poly) -> dict[Order, Poly]:
        """Coefficients, free of t, of a sum that differs from `poly` by something that tends to 0."""
        parts: dict[Order, list[Poly]] = defaultdict(list)
        for monomial, c in self._with_vanishing_tails(poly).ordered:
            order = self._order(monomial)
            wild = [(atom, power) for atom, power in monomial if self._is_wild(atom)]
            # A positive power of t outweighs any root of a logarithm, and a vanishing erfc anything bounded.
            slow = [f for f in monomial if order[0] > 0 and f[1] > 0 and self._is_logarithmic(f[0])]
            fading = [f for f in monomial if order >= CONSTANT and f[1] > 0 and self._fades(f[0])]
            tame = tuple(f for f in monomial if f not in (*wild, *slow, *fading) and f[0] not in (self.t, self.log_t))
            if order[1].denominator != 1:
                raise CertificateError("the limit has a root of a logarithm")
            regular = Poly({tame: -c if order[1] % 2 else c}).expr
            if wild:
                self._require_decay(wild, order)
            if wild or order >= CONSTANT:
                self._require_continuity(regular)
                if not (wild or fading) and order == CONSTANT:
                    parts[order].append(self._value(regular))
                continue
            if order[0] < -MAX_ORDER:
                raise CertificateError("the limit needs too many terms")
            self.provisos += map(self._at_zero, smoothness(regular, self.name))
            for step in range(floor(-order[0]) + 1):
                parts[order[0] + step, order[1]].append(self._value(regular))
                regular = derivative(regular, self.name) / (step + 1)
        sums = {order: total(terms) for order, terms in sorted(parts.items()) if order <= CONSTANT}
        return {order: c for order, c in sums.items() if c.factors[0] != fmpq(0)}

    def _with_vanishing_tails(self, poly: Poly) -> Poly:
        """The same, with 2 - erfc(-x) for erfc(x) where x seems to fall without bound."""
        for atom in [atom for atom in poly.atoms if atom.op == "erfc" and self._is_wild(atom)]:
            if self.context.side(next(iter(self.expand(atom.args[0]).values()), ZERO)) < 0:
                mirrored = constant(2) - Atom("erfc", -atom.args[0]).poly
                poly = total(
                    Poly({tuple(f for f in m if f != (atom, 1)): c}) * (mirrored if (atom, 1) in m else ONE)
                    for m, c in poly.terms.items()
                )
        return poly

    def seen_from_afar(self, term: Expr) -> Expr:
        """The same for small t, with each function of a growing argument in the form that shows its limit."""
        term = term.with_args(tuple(map(self.seen_from_afar, term.args)))
        if term.op not in TABLE or (forms := TABLE[term.op].far) is None:
            return term
        order, c = next(iter(self.expand(self.context.normal(term.args[0])).items()), (CONSTANT, ZERO))
        if order >= CONSTANT:
            return term
        falls = self.context.side(c) < 0
        self.provisos.append(make("<" if falls else ">", c.expr, 0))
        return term_at(forms[falls], term.args[0])

    def _order(self, monomial: Monomial) -> Order:
        powers = dict(monomial)
        return powers.get(self.t, 0), -powers.get(self.log_t, 0)

    def _is_wild(self, atom: Atom) -> bool:
        return atom.op in ("exp", "erfc") and any(self._order(m) < CONSTANT for m in atom.args[0].terms)

    def _is_logarithmic(self, atom: Atom) -> bool:
        """Whether it is c*log(t) + d, kept whole under a root."""
        moving = {f for part in atom.args for monomial in part.terms for f in monomial if self.name in f[0].names}
        return atom.op == "sum" and moving == {(self.log_t, 1)}

    def _fades(self, atom: Atom) -> bool:
        """Whether it is erfc(k*(c*log(t) + d)**p) with p > 0. That tends to 0 under the provisos k > 0 and c < 0."""
        if atom.op != "erfc" or len(atom.args[0].terms) != 1:
            return False
        ((monomial, k),) = atom.args[0].terms.items()
        moving = [f for f in monomial if self.name in f[0].names]
        if len(moving) != 1 or moving[0][1] < 0 or not self._is_logarithmic(moving[0][0]):
            return False
        log_t = (self.log_t, 1)
        terms = moving[0][0].poly.terms.items()
        c = total(Poly({tuple(f for f in m if f != log_t): own}) for m, own in terms if log_t in m)
        rest = Poly({tuple(f for f in monomial if f not in moving): k})
        self.provisos += [make(">", rest.expr, 0), make("<", c.expr, 0)]
        return True

    def _require_decay(self, wild: list[tuple[Atom, Power]], beside: Order) -> None:
        """Each of these factors tends to 0, fast enough to beat a factor of the order `beside`."""
        exponents = [atom.args[0].scaled(-to_fmpq(power)) for atom, power in wild if atom.op == "exp"]
        tails = [(atom.args[0], power) for atom, power in wild if atom.op == "erfc"]
        if any(power < 0 for _, power in tails):
            raise CertificateError("the limit divides by erfc")
        for growing in [argument for argument, _ in tails] + ([total(exponents)] if exponents else []):
            order, c = next(iter(self.expand(growing).items()), (CONSTANT, ZERO))
            if order >= CONSTANT or (order[0] == 0 and beside[0] < 0):
                raise CertificateError("the limit has a factor that is not seen to decay")
            self.provisos.append(make(">", c.expr, 0))

    def _require_continuity(self, regular: Expr) -> None:
        require_continuous(regular, self.name)
        self.provisos += map(self._at_zero, conditions(regular))

    def _at_zero(self, expr: Expr) -> Expr:
        return expr.substitute({self.name: number(0)})

    def _value(self, regular: Expr) -> Poly:
        return self.context.normal(self._at_zero(regular))


def require_continuous(term: Expr, name: str) -> None:
    """Make sure that the term is continuous in `name` on the whole set where it is defined."""
    for node in term.walk():
        jumps = node.op in ("floor", "ceil", "factorial", "binomial") and name in node.variables()
        # 0**x jumps at x = 0. The normal form writes a power of a positive base with exp and log.
        if jumps or (node.op == "**" and name in node.args[1].variables()):
            raise CertificateError(f"{node} may not be continuous in {name}")
