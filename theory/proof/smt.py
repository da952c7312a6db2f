"""Polynomial arithmetic by z3. Each atom becomes an unknown, constrained only by what is true of it."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

from flint import arb, fmpq

from theory.formula.domain import conditions, rational_value
from theory.formula.tree import CONNECTIVES, Expr, negate
from theory.proof.poly import Atom, Monomial, Poly, Power, magnitude, to_fmpq
from theory.proof.problem import CertificateError
from theory.proof.selftest import require_sound_z3
from theory.proof.sequent import Sequent, without_not
from theory.proof.signs import ANY, POSITIVE, RELATION_SIGNS, Signs

# z3 counts its own steps, so this limit is the same on every machine.
QUICK_STEPS, REPLAY_STEPS = 20_000, 20_000_000
MAX_ROOT, MAX_DEGREE = 12, 48
_OPERATORS = {signs: {"==": "=", "!=": "distinct"}.get(op, op) for op, signs in RELATION_SIGNS.items()}
_PICKS = {"abs": ">", "max": ">", "min": "<"}
_WRITTEN = {op: op for op in (*"+-*/", *RELATION_SIGNS, *CONNECTIVES)} | {"neg": "-", "==": "=", "!=": "distinct"}


def refute_negation(sequent: Sequent, encoding: "Query") -> None:
    # Creating a z3 context takes longer than most queries, so a used one goes first. Whether a hard query succeeds
    # is left to a fresh one, where it cannot depend on what was asked before.
    if encoding.decide(QUICK_STEPS)[0] != "unsat" and encoding.decide(REPLAY_STEPS, fresh=True)[0] != "unsat":
        raise CertificateError(f"z3 does not confirm {sequent.goal}")


@cache
def _used_context() -> Any:
    import z3

    context = z3.Context()
    require_sound_z3(lambda script, integers: str(_solver(script, integers, context).check()), z3.get_version_string())
    return context


def _solver(script: str, integers: bool, context: Any) -> Any:
    import z3

    solver = z3.Tactic("smt" if integers else "qfnra-nlsat", context).solver()
    solver.from_string(script)
    return solver


def answer_of(solver: Any, *assumptions: Any) -> str:
    import z3

    try:
        return str(solver.check(*assumptions))
    except z3.Z3Exception:  # how z3 reports some of its timeouts
        return "unknown"


class Query:
    def __init__(self, integers: bool) -> None:
        self.integers = integers
        self.declarations: list[str] = []
        self.assertions: list[str] = []

    def decide(self, steps: int, fresh: bool = False, milliseconds: int = 2**32 - 1) -> tuple[str, Any]:
        """z3's answer, "unsat", "sat" or "unknown", and the solver that gave it."""
        import z3

        tested = _used_context()
        script = "".join([*self.declarations, *(f"(assert {text})" for text in dict.fromkeys(self.assertions))])
        solver = _solver(script, self.integers, z3.Context() if fresh else tested)
        solver.set(rlimit=steps, timeout=milliseconds)
        answer = answer_of(solver)
        if answer == "unknown" and "keyboard" in solver.reason_unknown():  # z3 catches Ctrl-C itself
            raise KeyboardInterrupt
        return answer, solver


class Verbatim(Query):
    """The facts and the negated goal as they stand, over the reals. A term that is not algebraic is a free unknown."""

    def __init__(self, sequent: Sequent) -> None:
        super().__init__(integers=False)
        self.texts: dict[Expr, str] = {}
        self.is_complete = True
        for formula in (*sequent.facts, negate(sequent.goal)):
            for part in (*conditions(formula), formula):
                for node in part.walk():
                    self.texts[node] = self.texts.get(node) or self._text(node, *map(self.texts.__getitem__, node.args))
                self.assertions.append(self.texts[part])

    def _text(self, node: Expr, *parts: str) -> str:
        power = Fraction(1, 2) if node.op == "sqrt" else rational_value(node.args[1]) if node.op == "**" else None
        if power is not None and power.denominator <= MAX_ROOT and abs(power.numerator) <= MAX_DEGREE:
            base = parts[0] if power.denominator == 1 else self._unknown()
            if power.denominator > 1:
                self.assertions.append(f"(and (>= {base} 0.0) (= (*{f' {base}' * power.denominator}) {parts[0]}))")
            product = f"(let ((b {base})) (* 1.0 1.0{' b' * abs(power.numerator)}))"
            return product if power >= 0 else f"(/ 1.0 {product})"
        if node.op in _PICKS:
            a, b = (parts[0], f"(- {parts[0]})") if node.op == "abs" else parts
            return f"(let ((a {a}) (b {b})) (ite ({_PICKS[node.op]} a b) a b))"
        if node.op in _WRITTEN:
            return f"({_WRITTEN[node.op]} {' '.join(parts)})"
        self.is_complete &= node.op in ("num", "var")
        return _rational(to_fmpq(node.value)) if node.op == "num" else self._unknown()

    def _unknown(self) -> str:
        self.declarations.append(f"(declare-const u{len(self.declarations)} Real)")
        return f"u{len(self.declarations) - 1}"


class Encoding(Query):
    """The facts and the negated goal. Without `integers`, whole-valued atoms range over the reals."""

    def __init__(self, sequent: Sequent, integers: bool) -> None:
        super().__init__(integers)
        self.context = sequent.context
        self.unknowns: dict[tuple[Atom, Power], str] = {}
        self.roots: dict[Atom, int] = {}
        # Plain relations among the facts are in `known`, some of them rounded to whole numbers.
        compound = [c for fact in sequent.facts for c in (*conditions(fact), fact) if c.op not in RELATION_SIGNS]
        formulas = [*compound, without_not(negate(sequent.goal))]
        relations = [node for formula in formulas for node in formula.walk() if node.op in RELATION_SIGNS]
        self._find_roots([*self.context.known, *map(self.context.difference, relations)])
        for poly, signs in self.context.known.items():
            self.assertions.append(self._relation(poly, signs))
        for formula in formulas:
            self.assertions.append(self._formula(formula))

    def _find_roots(self, polys: Iterable[Poly]) -> None:
        for poly in polys:
            for monomial, _ in poly.ordered:
                for atom, power in monomial:
                    if (root := lcm(self.roots.get(atom, 1), power.denominator)) <= MAX_ROOT:
                        self.roots[atom] = root
                    self._find_roots(atom.args if atom.op in ("sum", "abs", "max", "min", "floor") else ())

    def _formula(self, formula: Expr) -> str:
        if formula.op in RELATION_SIGNS:
            return self._relation(self.context.difference(formula), RELATION_SIGNS[formula.op])
        return f"({formula.op} {' '.join(map(self._formula, formula.args))})"

    def _relation(self, poly: Poly, signs: Signs) -> str:
        if signs not in _OPERATORS:
            return "true" if signs == ANY else "false"
        # A denominator is not zero and has the sign of its reciprocal, so it can move to the numerator.
        coefficient, factors = poly.factors
        kept = []
        for atom, power in factors:
            text = self._power(atom, magnitude(power))
            if self.context.atom_sign(atom) == POSITIVE:
                self.assertions.append(f"(> {text} 0.0)")
            else:
                self.assertions += [f"(distinct {text} 0.0)"] * (power < 0)
                kept.append((atom, magnitude(power)))
        return f"({_OPERATORS[signs]} {self._product(coefficient, tuple(kept))} 0.0)"

    def _sum(self, poly: Poly) -> str:
        return f"(+ 0.0 {' '.join(self._product(c, monomial) for monomial, c in poly.ordered)})"

    def _product(self, coefficient: fmpq, monomial: Monomial) -> str:
        return f"(* {_rational(coefficient)} {' '.join(self._power(*factor) for factor in monomial)})"

    def _power(self, atom: Atom, power: Power) -> str:
        if power < 0:
            self.assertions.append(f"(distinct {self._power(atom, -power)} 0.0)")
            return f"(/ 1.0 {self._power(atom, -power)})"
        root = 1 if power.denominator == 1 else self.roots.get(atom, 1)
        if (power * root).denominator != 1 or power * root > MAX_DEGREE:
            return self._unknown(atom, power)
        base = (
            self._sum(atom.poly) if root == 1 and atom.op in ("sum", "int") else self._unknown(atom, Fraction(1, root))
        )
        return f"(* 1.0{f' {base}' * int(power * root)})"

    def _unknown(self, atom: Atom, power: Power) -> str:
        if (atom, power) in self.unknowns:
            return self.unknowns[atom, power]
        name = f"u{len(self.unknowns)}"
        whole = self.integers and power == 1 and self.context.is_whole_atom(atom)
        self.declarations.append(f"(declare-const {name} {'Int' if whole else 'Real'})")
        name = self.unknowns[atom, power] = f"(to_real {name})" if whole else name
        facts = []
        if (signs := self.context.product_sign(((atom, power),))) in _OPERATORS:
            facts.append(f"({_OPERATORS[signs]} {name} 0.0)")
        if power != 1 and power.numerator == 1 and power.denominator <= MAX_ROOT:
            facts.append(f"(= (* {f' {name}' * power.denominator}) {self._power(atom, 1)})")
        elif power == 1 and atom.op in ("abs", "max", "min"):
            a, b = map(self._sum, (atom.args[0], -atom.args[0]) if atom.op == "abs" else atom.args)
            order = "<=" if atom.op == "min" else ">="
            facts.append(f"(and ({order} {name} {a}) ({order} {name} {b}) (or (= {name} {a}) (= {name} {b})))")
        elif atom.op != "var":
            low, high = self.context.box.atom(atom).power(power)
            facts += [
                f"({op} {name} {bound})" for op, bound in ((">=", _round(low, 1)), ("<=", _round(high, -1))) if bound
            ]
            if power == 1 and atom.op == "floor":
                facts.append(f"(and (<= {name} {(x := self._sum(atom.args[0]))}) (< {x} (+ {name} 1.0)))")
        self.assertions += facts
        return name


def _rational(value: fmpq) -> str:
    size = f"(/ {abs(value.p)}.0 {value.q}.0)"
    return size if value >= 0 else f"(- {size})"


def _round(end: arb, side: int) -> str:
    """A short rational at or below (side 1) or at or above (side -1) an end point; "" if that is huge."""
    scale = 2**48
    if not abs(end) < scale:
        return ""
    return _rational(fmpq(side * (side * end * scale).lower().floor().lower().fmpq().floor(), scale))
