"""Random formulas, and an evaluator that shares no code with the prover."""

import operator
import os
import random
from fractions import Fraction

import mpmath
import pytest

from theory.formula.functions import TABLE
from theory.formula.parse import parse_formula, parse_term

CONTEXTS = [
    [],
    ["x > 0"],
    ["x >= 0", "y >= 0"],
    ["0 < x < 1", "0 < y < 1"],
    ["x <= 0", "y >= 1"],
    ["x <= y"],
    ["1 <= x <= y"],
    ["-2 <= x <= 2", "y < 0"],
    ["x*y >= 1", "y > 0"],
    ["x >= 1 or x <= -1", "y != 0"],
    ["log(x) <= y"],
    ["x + y == 1"],
]
VALUES = [
    Fraction(v) for v in ("-7", "-2", "-1", "-1/2", "0", "1/100", "1/4", "1/2", "3/4", "1", "3/2", "2", "3", "12")
]
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Undefined(Exception):
    pass


class Unclear(Exception):
    """Too close to call, or too large, at the evaluator's precision."""


class Oracle:
    """Exact on rationals, and otherwise mpmath at 80 digits."""

    def __init__(self):
        self.mp = mpmath.mp.clone()
        self.mp.dps = 80

    def real(self, value):
        return self.mp.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value

    def sign(self, value):
        if not isinstance(value, Fraction) and abs(value) < 1e-45:
            raise Unclear
        return (value > 0) - (value < 0)

    def whole(self, value):
        if not isinstance(value, Fraction):
            self.sign(value - self.mp.nint(value))
        return isinstance(value, Fraction) and value.denominator == 1

    def value(self, node, point):
        """A number, or a truth value. Undefined unless all parts are defined."""
        args = [self.value(part, point) for part in node.args]
        op = node.op
        if op in ("and", "or", "not"):
            return {"and": all(args), "or": any(args), "not": not args[0]}[op]
        if op in ("num", "var", "e", "pi"):
            return node.value if op == "num" else point[node.name] if op == "var" else +getattr(self.mp, op)
        if op == "**":
            return self.bounded(self.power(*args))
        if len(args) == 2 and not all(isinstance(arg, Fraction) for arg in args):
            args = [self.real(arg) for arg in args]
        if op in RELATIONS:
            return RELATIONS[op](self.sign(args[0] - args[1]), 0)
        return self.bounded(self.function(op, *args))

    def bounded(self, value):
        if abs(value) > 1e25:
            raise Unclear
        return value

    def function(self, op, x, y=None):
        plain = {"+": operator.add, "-": operator.sub, "*": operator.mul, "max": max, "min": min}
        if op in plain:
            return plain[op](x, y)
        if op in ("neg", "abs"):
            return -x if op == "neg" else abs(x)
        if op == "/":
            if not self.sign(y):
                raise Undefined
            return x / y
        if op in ("floor", "ceil"):
            return x if self.whole(x) else Fraction(int(getattr(self.mp, op)(self.real(x))))
        if op in ("factorial", "binomial"):
            args = [x] if y is None else [x, y]
            if not all(self.whole(arg) and arg >= 0 for arg in args):
                raise Undefined
            return Fraction(int(self.bounded(getattr(self.mp, op)(*map(int, args)))))
        if op == "sqrt":
            return self.power(x, Fraction(1, 2))
        return self.special(op, x)

    def special(self, op, x):
        mp, exact = self.mp, isinstance(x, Fraction)
        # Points at which a function is singular or its domain ends cannot be told from their neighbours.
        edges = {"tan": mp.cos, "sec": mp.cos, "cot": mp.sin, "csc": mp.sin, "lambertw": lambda t: t + 1 / mp.e}
        if op in edges and not (exact and x == 0):
            self.sign(edges[op](self.real(x)))
        if not exact and op not in ("exp", "erfc", "cosh", "sinh", "tanh"):
            self.whole(x)
        if (op in ("loggamma", "trigamma") and x <= 0) or (op == "acot" and x == 0):
            raise Undefined
        others = {"Phi": mp.ncdf, "log2": lambda t: mp.log(t, 2), "trigamma": lambda t: mp.psi(1, t)}
        try:
            result = (others.get(op) or getattr(mp, op))(self.real(x))
        except (ValueError, ZeroDivisionError):
            raise Undefined from None
        if mp.im(result) or not mp.isfinite(result):
            raise Undefined
        return Fraction(int(result.real)) if exact and x in (0, 1) and mp.isint(result) else result.real

    def power(self, base, exponent):
        if not self.sign(base):
            if self.sign(exponent) < 0:
                raise Undefined
            return Fraction(exponent == 0)
        if self.whole(exponent) and abs(exponent) < 200:
            return base ** int(exponent)
        if base < 0 and not self.whole(exponent):
            raise Undefined
        return Fraction(1) if base == 1 and isinstance(base, Fraction) else self.real(base) ** self.real(exponent)

    def points(self, facts, integers=(), names="xy"):
        """The points of a grid that meet the facts."""
        points = [{}]
        for name in names:
            points = [p | {name: v} for p in points for v in VALUES if name not in integers or v.denominator == 1]
        return [point for point in points if all(self.outcome(fact, point) is True for fact in facts)]

    def outcome(self, node, point):
        try:
            return self.value(node, point)
        except Undefined:
            return "undefined"
        except Unclear:
            return "unclear"


class Generator:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def text(self, depth, smooth=False, names="xy"):
        rng = self.rng
        if depth == 0 or rng.random() < 0.1:
            return rng.choice([*names * (6 // len(names)), "1", "2", "(1/2)", "3", "e", "(1 - x)"])
        a, b = (self.text(depth - 1, smooth, names) for _ in range(2))
        shapes = [f"({a} {op} {b})" for op in "++--**/"] + [f"(-{a})"]
        shapes += [
            f"{name}({a})"
            for name in ("exp", "log", "log", "sqrt", "sqrt", rng.choice(["erfc", "cosh", "sinh", "tanh"]))
        ]
        shapes += [f"{rng.choice(sorted(set(TABLE) - {'trigamma', 'digamma'}))}({a})"] * 2
        shapes += [f"({a})**({rng.choice(['2', '2', '3', '-1', '-2', '1/3', '3/2', '-1/2', '0', b])})"] * 2
        if not smooth:
            shapes += [f"{rng.choice(['max', 'min'])}({a}, {b})", f"{rng.choice(['abs', 'abs', 'floor', 'ceil'])}({a})"]
            shapes += [rng.choice([f"factorial({a})", f"binomial({a}, {b})", f"abs({a})"])]
        return rng.choice(shapes)

    def term(self, depth=3, **options):
        return parse_term(self.text(depth, **options))

    def claim(self, depth=2, **options):
        relation = self.rng.choice([">=", ">=", ">", "<=", "<"])
        return parse_formula(f"{self.text(depth, **options)} {relation} {self.text(depth - 1, **options)}")

    def setting(self):
        integers = frozenset(self.rng.choice(["", "", "", "x", "y", "xy"]))
        return tuple(map(parse_formula, self.rng.choice(CONTEXTS))), integers


@pytest.fixture(scope="session")
def oracle():
    return Oracle()


@pytest.fixture
def generator(request):
    """HULLCHECK_SEED draws other formulas, for a longer hunt."""
    return Generator(f"{request.node.name} {os.environ.get('HULLCHECK_SEED', 0)}")
