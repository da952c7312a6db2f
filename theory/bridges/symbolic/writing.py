"""`to_sympy`: a formula, a claim or a bound as a SymPy expression."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import sympy
from sympy.logic.boolalg import BooleanFunction

from theory.formula.binding import HERE, opened
from theory.formula.parse import declare, parse_term
from theory.formula.sorts import sort_of
from theory.formula.syntax import BINDERS, INDEX, OUTCOME, RELATIONS, TRUTH
from theory.formula.tree import FUNCTIONS, Expr
from theory.formula.unfolding import meaning

# Any other function has the same name in SymPy.
NAMES = {"abs": "Abs", "ceil": "ceiling", "max": "Max", "min": "Min", "lambertw": "LambertW"}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": operator.pow},
    **{"neg": operator.neg, "and": sympy.And, "or": sympy.Or, "not": sympy.Not, "implies": sympy.Implies},
    **{"e": lambda: sympy.E, "pi": lambda: sympy.pi, "infinity": lambda: sympy.oo, "zero": lambda: sympy.S.Zero},
    "integers": lambda: sympy.S.Integers,
    "if": lambda then, condition, otherwise: sympy.Piecewise((then, condition), (otherwise, True)),
    "trigamma": lambda x: sympy.polygamma(1, x),
}
_OVER_RANGE = {"sum": sympy.Sum, "product": sympy.Product}


def to_sympy(source: Any, symbols: Iterable[sympy.Symbol] = (), given: Mapping[str, str] | None = None) -> Any:
    """Formula text, a number, a paper's claim or a result's claim, in SymPy.

    A solution gives its condition, and a bracket its proved value. Each variable becomes the one of `symbols` that has
    its name, or else a plain Symbol. What SymPy has no word for, such as a supremum, is an undefined function.
    """
    if isinstance(source, Fraction | int) and not isinstance(source, bool):
        return sympy.Rational(source.numerator, source.denominator)
    if isinstance(source, str):
        source = parse_term(source, names=declare(given or {})[0], sort=None)
    if isinstance(source, Expr):
        return _Writer({symbol.name: symbol for symbol in symbols}).write(source)
    for path in ("statement.conclusion", "claim.statement.conclusion", "condition", "problem.goal", "holds"):
        try:
            part = operator.attrgetter(path)(source)
        except AttributeError:
            continue
        if part is None:
            raise ValueError(f"{source!r} is undecided, so there is nothing to convert")
        return to_sympy(part, symbols, given)
    raise ValueError(f"to_sympy takes formula text, a number, a claim or a result; got {source!r}")


@cache
def predicate(name: str) -> Any:
    """An undefined function whose value is true or false."""
    return type(name, (BooleanFunction,), {})


class _Writer:
    def __init__(self, symbols: dict[str, Any]) -> None:
        self.symbols = symbols

    def write(self, expr: Expr) -> Any:
        op = expr.op
        if op == "num":
            return sympy.Rational(expr.value.numerator, expr.value.denominator)
        if op in ("var", "at"):
            return self._variable(expr)
        if op == "lambda":
            parameter, body = opened(expr)
            return self.write(body) if parameter == HERE else sympy.Lambda(self.write(parameter), self.write(body))
        if op == "everything":
            return sympy.S.Reals if expr.tag == "real" else sympy.Symbol(str(expr))
        if op in BINDERS:
            return self._binder(expr)
        parts = [self.write(part) for part in expr.args if part != HERE]
        if op in RELATIONS:
            # SymPy is not to decide the comparison, and leave only True.
            return sympy.Rel(parts[0], parts[1], op, evaluate=False)
        if op in _OPERATIONS:
            return _OPERATIONS[op](*parts)
        if not hasattr(sympy, NAMES.get(op, op)) and (same := meaning(expr)) is not None:
            return self.write(same)
        if op in FUNCTIONS:
            return getattr(sympy, NAMES.get(op, op))(*parts)
        return self._undefined(expr, expr.name or op, parts)

    def _undefined(self, expr: Expr, name: str, parts: list[Any]) -> Any:
        return (predicate if sort_of(expr) == TRUTH else sympy.Function)(name)(*parts)

    def _variable(self, expr: Expr) -> Any:
        arguments: list[Expr] = []
        while expr.op == "at":
            expr, arguments = expr.args[0], [expr.args[1], *arguments]
        name, parts = expr.name, [self.write(part) for part in arguments if part != HERE]
        if parts:
            sort = expr.tag[1] if expr.tag[0] == OUTCOME else expr.tag
            return sympy.IndexedBase(name)[tuple(parts)] if sort[0] == INDEX else sympy.Function(name)(*parts)
        if name in self.symbols:
            return self.symbols[name]
        if arguments and expr.tag == (OUTCOME, "real"):
            from sympy.stats.rv import RandomSymbol

            return RandomSymbol(sympy.Symbol(name))
        return sympy.Symbol(name)

    def _binder(self, expr: Expr) -> Any:
        domain, target, *others = expr.args
        parameter, body = opened(target, self.symbols)
        if parameter == HERE:
            return self._of_random(expr, self.write(body), [self.write(part) for part in others])
        if expr.op in (*_OVER_RANGE, "integral"):
            (low, high), index = map(self.write, domain.args), self.write(parameter)
            if expr.op == "integral":
                return sympy.Integral(self.write(body), (index, low, high))
            return _OVER_RANGE[expr.op](self.write(body), (index, low, high - 1))
        function = sympy.Lambda(self.write(parameter), self.write(body))
        return self._undefined(expr, BINDERS[expr.op], [function, self.write(domain)])

    def _of_random(self, expr: Expr, body: Any, others: list[Any]) -> Any:
        from sympy import stats
        from sympy.stats.rv import RandomSymbol

        known: dict[str, Any] = {"E": stats.Expectation, "Var": stats.Variance, "Pr": stats.Probability}
        # SymPy would take a member of a family, or the value of an undefined function, for a constant.
        if (
            expr.op in known
            and body.has(RandomSymbol)
            and not body.has(sympy.Indexed, sympy.core.function.AppliedUndef)
        ):
            return known[expr.op](body)
        return self._undefined(expr, "always" if expr.op == "all" else expr.op, [body, *others])
