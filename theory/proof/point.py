"""Formulas at one point: exact rationals as far as possible, then Arb balls, then the normal form for ties."""

import operator
from collections.abc import Callable, Mapping
from math import comb, factorial

import flint
from flint import arb, fmpq

from theory.formula.domain import conditions, is_integer
from theory.formula.functions import TABLE
from theory.formula.tree import Expr, variable
from theory.formula.unfolding import stated_term
from theory.proof.interval import ball_function
from theory.proof.normal import MAX_EXACT_FACTORIAL, context
from theory.proof.poly import MAX_BITS, to_fmpq
from theory.proof.problem import CertificateError, Problem, require_term
from theory.proof.signs import RELATION_SIGNS

PRECISIONS = (192, 1024, 8192)
_ARITHMETIC: dict[str, Callable[..., fmpq | arb]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "neg": operator.neg,
    "abs": abs,
}
Number = fmpq | arb


def judge(problem: Problem, witness: Mapping[str, Expr]) -> str:
    """ "refuted" or "undefined" if the witness meets every assumption and the goal is false or undefined there."""
    if set(witness) != problem.variables():
        raise CertificateError("the witness must give a value to each variable, and to nothing else")
    for name, value in witness.items():
        require_term(value)
        if value.variables() or not is_defined(value):
            raise CertificateError(f"the value of {name} is not a number")
    whole = [is_integer(variable(name)) for name in sorted(problem.integers & set(witness))]
    for assumption in (*whole, *problem.assumptions):
        instance = assumption.substitute(witness)
        if not (is_defined(instance) and is_true(instance)):
            raise CertificateError(f"the witness does not meet {assumption}")
    goal = problem.goal.substitute(witness)
    if not is_defined(goal):
        return "undefined"
    if is_true(goal):
        raise CertificateError("the claim holds at the witness")
    return "refuted"


def is_defined(closed: Expr) -> bool:
    return all(map(is_true, conditions(closed)))


def is_true(formula: Expr) -> bool:
    """For a defined formula without variables. CertificateError if it cannot be told."""
    if formula.op == "not":
        return not is_true(formula.args[0])
    if formula.op in ("and", "or"):
        return (all if formula.op == "and" else any)(map(is_true, formula.args))
    return _sign(formula.args[0] - formula.args[1]) in RELATION_SIGNS[formula.op]


def _sign(term: Expr) -> int:
    for precision in PRECISIONS:
        with flint.ctx.workprec(precision):
            result = value_of(term)
        if result > 0 or result < 0 or result == 0:
            return 1 if result > 0 else -1 if result < 0 else 0
        if precision == PRECISIONS[0]:
            plain = context((), frozenset())
            poly = plain.normal(term)
            if len(signs := plain.sign(poly)) == 1:
                return min(signs)
    raise CertificateError(f"the sign of {term} cannot be told at {PRECISIONS[-1]} bits")


def value_of(term: Expr, x: Number | None = None) -> Number:
    """The value of a defined term without variables (but for `x`, if given), or a ball that holds it."""
    values: dict[Expr, Number] = {} if x is None else {variable("x"): x}
    for node in term.walk():
        if node.op != "var":
            parts = (values[part] for part in node.args)
            values[node] = to_fmpq(node.value) if node.op == "num" else _operate(node.op, *parts)
    return values[term]


def _operate(op: str, *args: Number) -> Number:
    if op in _ARITHMETIC:
        result: Number = _ARITHMETIC[op](*args)
    elif not args:
        result = arb.pi() if op == "pi" else arb(1).exp()
    elif op == "/":
        result = arb.nan() if args[1] == 0 else args[0] / args[1]
    elif op in ("**", "sqrt"):
        result = _power(args[0], fmpq(1, 2) if op == "sqrt" else args[1])
    elif op in ("max", "min"):
        a, b = args
        result = (a if (a >= b) == (op == "max") else b) if a >= b or a <= b else arb(a).union(arb(b))
    elif op in ("floor", "ceil"):
        result = getattr(args[0], op)()
    elif op == "factorial":
        result = _factorial(args[0])
    elif op == "binomial":
        result = _binomial(*args)
    elif TABLE[op].ball:
        result = ball_function(op)(arb(args[0]))
    else:
        result = value_of(stated_term(TABLE[op].means), args[0])
    if isinstance(result, arb):
        exact = result.is_exact() and (result.is_zero() or 2.0**-500 < abs(result) < 2.0**500)
        return result.fmpq() if exact else result
    return fmpq(result) if fmpq(result).height_bits() <= 50 * MAX_BITS else arb(result)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and base != 0:
        small = abs(exponent.p) * base.height_bits() <= 50 * MAX_BITS and exponent.q <= 1000
        if small and (base > 0 or exponent.q == 1):
            root = fmpq(abs(base.p).root(int(exponent.q)), base.q.root(int(exponent.q))) if exponent.q > 1 else base
            if root ** int(exponent.q) == base:
                return root ** int(exponent.p)
    if base == 0:
        return fmpq(0) if exponent > 0 else fmpq(1) if exponent == 0 else arb.nan()
    return arb(base) ** arb(exponent)


def _factorial(n: Number) -> Number:
    if isinstance(n, fmpq) and 0 <= n <= MAX_EXACT_FACTORIAL:
        return fmpq(factorial(int(n)))
    return arb(n + 1).gamma()


def _binomial(n: Number, k: Number) -> Number:
    if n < k:
        return fmpq(0)
    if isinstance(n, fmpq) and isinstance(k, fmpq) and 0 <= (short := min(k, n - k)) <= MAX_EXACT_FACTORIAL:
        return fmpq(comb(int(n), int(short)))
    return _factorial(n) / _factorial(k) / _factorial(n - k) if n >= k else arb.nan()
