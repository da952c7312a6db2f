"""A second, naive reading of the language, in small finite models. It shares only the tree with the checker.

As in the checker every term has a value, an arbitrary one where it is not defined. Quantifiers over all numbers run
over `PROBES`. A function of a number is a step function, constant well before `FAR`, so a series or an integral
converges just when that constant is 0, and is then a finite sum.
"""

import operator
import random
from bisect import bisect
from collections import Counter
from fractions import Fraction as F
from itertools import product
from math import ceil, floor, isqrt, prod

from theory.formula.binding import INFINITY
from theory.formula.sorts import sort_of
from theory.formula.syntax import OUTCOME, REAL, SET, TRUTH, VECTOR, erased
from theory.formula.tree import variable

NUMBERS = [F(-1), F(0), F(0), F(1), F(1), F(2), F(3), F(1, 2), F(-3, 2)]
STEPS = [*sorted(set(NUMBERS)), F(4)]
PROBES = [*STEPS, F(10**9), F(-(10**9))]
POINTS = [(F(0), F(0)), (F(1), F(0)), (F(0), F(-2)), (F(3), F(4))]
FAR = 16
JUNK = F(17, 3)
_PLAIN = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "not": operator.not_}
_PLAIN |= {"abs": abs, "max": max, "min": min, "floor": lambda x: F(floor(x)), "ceil": lambda x: F(ceil(x))}


class Irrational(Exception):
    """This model cannot be used for this formula."""


class World:
    """A few unfair coins, and a value for each variable, which is drawn when it is first needed.

    A random value reads some of the coins, so that independence is neither rare nor sure.
    """

    def __init__(self, seed, integers=(), coins=2):
        self.seed, self.integers, self.coins = seed, integers, coins
        self.chances = {
            outcome: prod(F(1, k + 2) if side else 1 - F(1, k + 2) for k, side in enumerate(outcome))
            for outcome in product((0, 1), repeat=coins)
        }
        self.values = {}

    def holds(self, *formulas):
        return all(self.value(formula) is True for formula in formulas)

    def drawn(self, sort, rng, whole=False):
        if sort == REAL:
            return F(rng.randint(-1, 3)) if whole else rng.choice(NUMBERS)
        if isinstance(sort, str):
            return rng.choice({VECTOR: POINTS, TRUTH: [True, False], OUTCOME: list(self.chances)}[sort])
        if sort[0] == SET:
            known = [self.value(variable("x", sort[1]))] * rng.randint(0, 1)
            return [*known, *(self.drawn(sort[1], rng) for _ in range(rng.randint(0, 2)))]
        if sort[0] == OUTCOME:
            return self._random(sort[1], rng)
        if sort[0] == REAL:
            steps = [self.drawn(sort[1], rng) for _ in STEPS]
            return lambda x: steps[bisect(STEPS, x) - 1]
        table = {self.key(x, sort[0]): self.drawn(sort[1], rng) for x in (self.drawn(sort[0], rng) for _ in range(4))}
        rest = self.drawn(sort[1], rng)
        return lambda x: table.get(self.key(x, sort[0]), rest)

    def _random(self, sort, rng):
        if isinstance(sort, tuple) and sort[0] == REAL and rng.random() < 0.6:
            members = [self._reading([k], sort[1], rng) for k in range(self.coins)]
            rest = self.drawn(sort[1], rng)
            return lambda w: lambda i: members[int(i)](w) if i in range(self.coins) else rest
        return self._reading([k for k in range(self.coins) if rng.random() < 0.45], sort, rng)

    def _reading(self, coins, sort, rng):
        table = {sides: self.drawn(sort, rng) for sides in product((0, 1), repeat=len(coins))}
        return lambda outcome: table[tuple(outcome[k] for k in coins)]

    def everything(self, sort):
        return {REAL: PROBES, VECTOR: POINTS, OUTCOME: list(self.chances), TRUTH: [True, False]}[sort]

    def key(self, value, sort):
        """Equal for equal values."""
        if isinstance(sort, str):
            return value
        if sort[0] == SET:
            return tuple(sorted({self.key(x, sort[1]) for x in value}))
        return tuple(self.key(value(x), sort[1]) for x in self.everything(sort[0]))

    def value(self, expr, env=()):
        op, args = expr.op, expr.args

        def of(position):
            return self.value(args[position], env)

        match op:
            case "num":
                return expr.value
            case "bound":
                return env[int(expr.value)]
            case "var":
                if (name := (expr.name, erased(expr.tag))) not in self.values:
                    rng = random.Random(f"{self.seed} {name}")
                    self.values[name] = self.drawn(name[1], rng, expr.name in self.integers)
                return self.values[name]
            case "lambda":
                return lambda x: self.value(args[0], (x, *env))
            case "at":
                return of(0)(of(1))
            case "named":
                found = self.value(expr.tag)
                for position in range(len(args)):
                    found = found(of(position))
                return found
            case "and" | "or":
                return (all if op == "and" else any)(self.value(part, env) for part in args)
            case "implies":
                return not of(0) or of(1)
            case "if":
                return of(0) if of(1) else of(2)
            case "==" | "!=":
                return (self.key(of(0), sort := sort_of(args[0])) == self.key(of(1), sort)) == (op == "==")
            case "in" if args[1].op == "integers":
                return of(0).denominator == 1
            case "in":
                return self.key(of(0), sort := sort_of(args[0])) in self.key(of(1), (SET, sort))
            case "everything":
                return self.everything(expr.tag)
            case "range":
                return [F(k) for k in range(ceil(of(0)), FAR if args[1].op == "infinity" else ceil(of(1)))]
            case "interval":  # the middle of each cell of length 1/2
                low, high = (of(k) if args[k] not in (INFINITY, -INFINITY) else FAR * (2 * k - 1) for k in (0, 1))
                return [low + F(2 * k + 1, 4) for k in range(int(2 * (high - low)))]
            case "where":
                return list(filter(of(1), of(0)))
            case "some":
                anyone = self.drawn(sort := sort_of(expr), random.Random(0))
                return max(of(0), key=lambda x: self.key(x, sort), default=anyone)
            case "integrable":
                return not {INFINITY, -INFINITY} & set(args[0].args) or of(1)(F(FAR)) == 0
            case "independent":
                return self._independent([(of(k), sort_of(part)[1]) for k, part in enumerate(args)])
            case "independent family":
                return self._independent([(of(1)(i), sort_of(args[1])[1][1]) for i in of(0)])
            case _ if len(args) == 2 and args[1].op == "lambda":
                return self._binder(op, of(0), of(1), POINTS[0] if sort_of(expr) == VECTOR else F(0))
        return _arithmetic(op, *map(of, range(len(args))))

    def _binder(self, op, members, body, zero):
        if op in ("all", "any"):
            return (all if op == "all" else any)(map(body, members))
        values = [body(x) for x in members]
        if op in ("sup", "greatest", "inf", "least"):
            return (max if op in ("sup", "greatest") else min)(values, default=JUNK)
        if op == "product":
            return prod(values, start=F(1))
        weights = [{"sum": 1, "integral": F(1, 2)}.get(op) or self.chances[x] for x in members]
        for weight, value in zip(weights, values, strict=True):
            zero = _arithmetic("+", zero, _arithmetic("*", weight, value))
        if op == "Var":
            return sum(weight * value**2 for weight, value in zip(weights, values, strict=True)) - zero**2
        if op == "rademacher":
            return set(values) == {1, -1} and zero == 0
        assert op in ("sum", "integral", "E", "Pr"), op
        return zero

    def _independent(self, variables):
        joint, margins = Counter(), [Counter() for _ in variables]
        for outcome, chance in self.chances.items():
            joint[row := tuple(self.key(each(outcome), sort) for each, sort in variables)] += chance
            for margin, x in zip(margins, row, strict=True):
                margin[x] += chance
        return all(p == prod(margin[x] for margin, x in zip(margins, row, strict=True)) for row, p in joint.items())


def _arithmetic(op, *args):
    if op in _PLAIN:
        return _PLAIN[op](*args)
    match op, *args:
        case ("zero",):
            return POINTS[0]
        case "dot", u, v:
            return u[0] * v[0] + u[1] * v[1]
        case "norm", u:
            return _arithmetic("sqrt", _arithmetic("dot", u, u))
        case "/", tuple(u), x:
            return _arithmetic("*", _arithmetic("/", F(1), x), u)
        case _ if any(isinstance(x, tuple) for x in args):
            return tuple(_arithmetic(op, *(x[k] if isinstance(x, tuple) else x for x in args)) for k in (0, 1))
        case "/", x, y:
            return x / y if y else JUNK + x
        case "**", x, y:
            return x ** int(y) if x or y >= 0 else JUNK
        case "sqrt", x if x < 0:
            return -JUNK
        case "sqrt", x:
            if (root := F(isqrt(x.numerator), isqrt(x.denominator))) ** 2 != x:
                raise Irrational
            return root
    return {"+": operator.add, "-": operator.sub, "*": operator.mul, "neg": operator.neg}[op](*args)
