"""A formula that the search has built, as a person would write it. Its value stays the same wherever it is defined."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from operator import mul

from theory.formula.binding import INFINITY, OUTCOMES, TRUE, opened
from theory.formula.domain import conditions, rational_value
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL, RELATIONS, VECTOR
from theory.formula.tree import Expr, conjunction, conjuncts, make, number

_ZERO, _ONE = number(0), number(1)
_SMALL_POWER = 16
# A product: a rational number, and each other factor with its exponent.
Product = tuple[Fraction, dict[Expr, int]]


@lru_cache(maxsize=20_000)
def _presented(expr: Expr, _: str) -> Expr:
    expr = expr.with_args(tuple(map(presented, expr.args)))
    if expr.op in ("+", "-", "neg", "*", "/", "**") and INFINITY not in expr.args:
        return _rearranged(expr)
    if expr.op in RELATIONS and _ZERO in expr.args and sort_of(expr.args[0]) == REAL:
        return _balanced(expr)
    if expr.op in ("abs", "sqrt") and (value := rational_value(expr.args[0])) is not None:
        return number(abs(value)) if expr.op == "abs" or value in (0, 1) else expr
    return _of_binder(expr) if expr.op in ("E", "sum", "sup", "inf") else expr


def presented(expr: Expr) -> Expr:
    # Formulas that differ only in the names of bound variables are equal, so the names go into the key.
    return _presented(expr, "".join(part.name for part in expr.walk() if part.op == "lambda")) if expr.args else expr


def _of_binder(expr: Expr) -> Expr:
    domain, target = expr.args
    body, is_finite = target.args[0], domain.op == "range" and domain.args[1] != INFINITY
    if expr.op in ("sup", "inf"):
        return make("greatest" if expr.op == "sup" else "least", domain, target) if is_finite else expr
    if body == _ONE and (is_finite or domain == OUTCOMES):
        return _rearranged(domain.args[1] - domain.args[0]) if is_finite else _ONE
    if expr.op == "E" and body.op == "if" and body.args[::2] == (_ONE, _ZERO):
        return make("Pr", domain, target.with_args(body.args[1:2]))
    if expr.op == "E" and body.op == "**" and body.args[1] == number(2) and body.args[0].op == "-":
        value, centre = body.args[0].args
        if not centre.loose and centre == make("E", domain, target.with_args((value,))):
            return make("Var", *centre.args)
    return expr


def _product(term: Expr) -> Product:
    if (value := rational_value(term)) is not None:
        return value, {}
    power = rational_value(term.args[1]) if term.op == "**" else None
    if term.op == "neg":
        c, factors = _product(term.args[0])
        return -c, factors
    if term.op in ("*", "/"):
        (c, factors), (d, others) = map(_product, term.args)
        side = 1 if term.op == "*" else -1
        if d or side > 0:
            return c * d**side, {f: factors.get(f, 0) + side * others.get(f, 0) for f in (*factors, *others)}
    elif power is not None and power.denominator == 1 and 0 <= power <= _SMALL_POWER:
        c, factors = _product(term.args[0])
        if len(factors) <= 1 or power <= 1:
            return c ** int(power), {f: k * int(power) for f, k in factors.items()}
    return Fraction(1), {term: 1}


def _summands(term: Expr, weight: Fraction = Fraction(1)) -> Iterator[Product]:
    if term.op in ("+", "-"):
        yield from _summands(term.args[0], weight)
        yield from _summands(term.args[1], weight if term.op == "+" else -weight)
        return
    c, factors = _product(term)
    factors = {f: k for f, k in factors.items() if k}
    if abs(c) == 1 and list(factors.values()) == [1] and (only := next(iter(factors))).op in ("+", "-"):
        yield from _summands(only, weight * c)
    else:
        yield weight * c, factors


def _collected(term: Expr) -> list[Product]:
    found: dict[frozenset[tuple[Expr, int]], Product] = {}
    for c, factors in _summands(term):
        before, order = found.get(key := frozenset(factors.items()), (Fraction(0), factors))
        found[key] = before + c, order
    return [product for product in found.values() if product[0]]


def _written(c: Fraction, factors: dict[Expr, int]) -> Expr:
    above, below = ([f if abs(k) == 1 else f ** abs(k) for f, k in factors.items() if k * side > 0] for side in (1, -1))
    above = [number(c.numerator)] * (abs(c.numerator) != 1 or not above) + above
    if c.numerator == -1 and above[0] != number(-1):
        above[0] = -above[0]
    below = [number(c.denominator)] * (c.denominator != 1) + below
    return reduce(mul, above) / reduce(mul, below) if below else reduce(mul, above)


def _added(products: list[Product]) -> Expr:
    if not products:
        return _ZERO
    first = next((product for product in products if product[0] > 0), products[0])
    total = _written(*first)
    for c, factors in (product for product in products if product is not first):
        total = make("+" if c > 0 else "-", total, _written(abs(c), factors))
    return total


def _rearranged(term: Expr) -> Expr:
    products = _collected(term)
    return _added(products) if products or sort_of(term) != VECTOR else term


def _balanced(comparison: Expr) -> Expr:
    """`a - b >= 0` as `b <= a`."""
    left, right = comparison.args
    products = _collected(right - left if comparison.op[0] == "<" else left - right)
    large, small = ([(abs(c), factors) for c, factors in products if c * side > 0] for side in (1, -1))
    return make(comparison.op.replace(">", "<"), _added(small), _added(large)) if large and small else comparison


def essential(formula: Expr) -> Expr:
    """Without the parts that only say that others are defined."""
    parts = conjuncts(formula)
    needed = {condition for part in parts for condition in conditions(part)}
    return conjunction(*(part for part in parts if part not in needed))


def in_words(goal: Expr) -> str:
    """What is to be shown. The conditions under which a supremum is defined are put in words."""
    parts = conjuncts(goal if len(conjuncts(goal)) <= 2 else essential(goal))
    if len(parts) != 1:
        return ", and ".join(map(in_words, parts))
    goal = parts[0]
    if goal.op == "all" and goal.args[0] == OUTCOMES:
        return f"{in_words(opened(goal.args[1])[1])} at every outcome"
    if goal.op == "any" and goal.args[1].args[0] == TRUE:
        return f"that {presented(goal.args[0])} is not empty"
    every = opened(goal.args[1])[1] if goal.op == "any" else TRUE
    if every.op == "all" and (comparison := every.args[1].args[0]).op in ("<=", ">="):
        target = every.args[1].with_args(comparison.args[:1])
        for op in ("sup", "greatest") if comparison.op == "<=" else ("inf", "least"):
            if goal in conditions(extreme := make(op, every.args[0], target)):
                return f"that {presented(extreme)} is {'finite' if op in ('sup', 'inf') else 'attained'}"
    return str(presented(goal))
