"""A SymPy expression as formula text, with what its symbols assume."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.logic.boolalg import BooleanFunction

from theory.bridges.latex.reading import latex_name
from theory.bridges.symbolic.writing import NAMES
from theory.formula.parse import FormulaError, is_variable_name
from theory.formula.tree import FUNCTIONS

_OURS = {theirs: ours for ours, theirs in NAMES.items()} | {"Implies": "implies"}
_OURS |= {"Expectation": "E", "Variance": "Var", "Probability": "Pr"}
# Strongest first: only the first that holds of a symbol is stated.
_SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}
_REWRITTEN = {"beta": "gamma", "sign": "Piecewise", "Heaviside": "Piecewise", "harmonic": "Sum"}
_REWRITTEN |= {"frac": "floor", "Mod": "floor", "Covariance": "Expectation"}
MAX_FLOAT_DIGITS = 12


@dataclass
class Reader:
    """Collects the assumptions and the sorts of the symbols in all that it reads."""

    assume: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
    symbols: dict[str, Any] = field(default_factory=dict)
    bound: list[Any] = field(default_factory=list)

    def text(self, expr: Any) -> str:
        """With more brackets than are needed."""
        kind = type(expr).__name__
        if expr.is_Number or expr.is_NumberSymbol:
            return _number(expr)
        if expr in (sympy.true, sympy.false):
            return f"0 == {int(expr == sympy.false)}"
        if kind == "RandomSymbol":
            return self._random(expr)
        if expr.is_Symbol or kind == "IndexedBase":
            return self._symbol(expr)
        if kind == "Indexed":
            name = self.text(expr.base)
            self.given[name] = ("integer" if expr.base.is_integer else "real") + "[]" * len(expr.indices)
            return name + "".join(f"[{self.text(index)}]" for index in expr.indices)
        if expr.is_Add:
            return self._sum(expr)
        if expr.is_Mul or (expr.is_Pow and expr.exp.is_Rational and expr.exp < 0):
            return self._product(expr)
        if expr.is_Pow:
            base = self._closed(expr.base)
            return f"sqrt({base})" if expr.exp == sympy.S.Half else f"{base}**{self._closed(expr.exp)}"
        if expr.is_Relational:
            return f"{self._closed(expr.lhs)} {expr.rel_op} {self._closed(expr.rhs)}"
        if kind in ("And", "Or"):
            return f" {kind.lower()} ".join(self._closed(part) for part in sympy.ordered(expr.args))
        if kind == "Not":
            return f"not {self._closed(expr.args[0])}"
        if kind in ("Sum", "Product", "Integral"):
            return self._limits(kind.lower(), expr.function, list(expr.limits))
        return self._special(expr, kind)

    def _closed(self, expr: Any) -> str:
        return f"({self.text(expr)})"

    def _sum(self, expr: Any) -> str:
        first, *others = sorted(expr.as_ordered_terms(), key=_is_subtracted)
        signed = (f" - {self._closed(-t)}" if _is_subtracted(t) else f" + {self._closed(t)}" for t in others)
        return self._closed(first) + "".join(signed)

    def _product(self, expr: Any) -> str:
        above, below, negative = [], [], False
        for factor in expr.as_ordered_factors():
            if factor.is_Rational:
                negative ^= bool(factor < 0)
                above += [str(abs(factor.p))] * (abs(factor.p) != 1)
                below += [str(factor.q)] * (factor.q != 1)
            elif factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
                inverse = factor.base if factor.exp == -1 else sympy.Pow(factor.base, -factor.exp, evaluate=False)
                below.append(self._closed(inverse))
            else:
                above.append(self._closed(factor))
        return "-" * negative + ("*".join(above) or "1") + f"/({'*'.join(below)})" * bool(below)

    def _special(self, expr: Any, kind: str) -> str:
        arguments = expr.args
        if kind == "Piecewise":
            if arguments[-1].cond != sympy.true:
                raise FormulaError(f"{expr} may leave something out; end it with (value, True)")
            chosen = (
                f"{self._closed(value)} if {self._closed(condition)} else " for value, condition in arguments[:-1]
            )
            return "".join(chosen) + self._closed(arguments[-1].expr)
        if kind == "Contains" and isinstance(arguments[1], sympy.Interval | sympy.FiniteSet | sympy.Union):
            return self.text(_without_infinity(arguments[1].as_relational(arguments[0])))
        if (kind == "Contains" and arguments[1] == sympy.S.Integers) or kind == "AppliedPredicate":
            what, term = ("integer", arguments[0]) if kind == "Contains" else (expr.function.name, expr.arguments[0])
            if str(what) in (*_SIGNS, "integer"):
                text = self._closed(term)
                return f"floor{text} == {text}" if what == "integer" else f"{text} {_SIGNS[what]} 0"
        if kind == "polygamma" and arguments[0] in (0, 1):
            kind, arguments = ("digamma", "trigamma")[int(arguments[0])], arguments[1:]
        if kind == "log" and len(arguments) == 2:
            return f"log{self._closed(arguments[0])}/log{self._closed(arguments[1])}"
        name = _OURS.get(kind, kind)
        own = isinstance(expr, AppliedUndef) or (isinstance(expr, BooleanFunction) and not hasattr(sympy, kind))
        if own and len(arguments) == 2 and isinstance(arguments[0], sympy.Lambda):
            return f"{name}({self._generator(*arguments)})"
        if own and name == "where":
            (index,), condition = arguments[1].args
            return f"{{{index} for {index} in {self._domain(arguments[0])} if {self._within([index], condition)}}}"
        if own and name == "in":
            return f"{self._closed(arguments[0])} in {self._domain(arguments[1])}"
        if name in ("E", "Var", "Pr") and len(arguments) > 1:
            raise FormulaError(f"{expr} is conditional, which the formula language has no word for")
        if own or name in (*FUNCTIONS, *_OURS.values()):
            return f"{name}({', '.join(map(self.text, arguments))})"
        if kind in _REWRITTEN and not isinstance(same := expr.rewrite(_REWRITTEN[kind]), type(expr)):
            return self.text(same)
        raise FormulaError(f"SymPy's {kind} has no counterpart in the formula language; it occurs as {expr}")

    def _generator(self, function: Any, domain: Any) -> str:
        (index,), body = function.args
        return f"{self._within([index], body)} for {self._within([index], index)} in {self._domain(domain)}"

    def _domain(self, domain: Any) -> str:
        return {sympy.S.Reals: "reals", sympy.S.Integers: "integers"}.get(domain) or self.text(domain)

    def _limits(self, word: str, body: Any, limits: list[Any]) -> str:
        if not limits:
            return self.text(body)
        if len(limits[-1]) != 3:
            raise FormulaError("an integral needs both its ends")
        index, low, high = limits[-1]
        self.bound.append(index)
        name, inner = self.text(index), self._limits(word, body, limits[:-1])
        self.bound.pop()
        if word == "integral":
            return f"integral({inner}, {name}, {self.text(low)}, {self.text(high)})"
        return f"{word}(({inner}) for {name} in range({self.text(low)}, {self.text(high + 1)}))"

    def _within(self, indices: Iterable[Any], body: Any) -> str:
        outer, self.bound = self.bound, [*self.bound, *indices]
        text = self._closed(body)
        self.bound = outer
        return text

    def _symbol(self, symbol: Any) -> str:
        name = name_of(symbol)
        if self.symbols.setdefault(name, symbol) != symbol:
            raise FormulaError(f"two different SymPy symbols are both named {name}; they differ in their assumptions")
        if symbol in self.bound:
            return name
        facts = symbol.assumptions0
        stated = sympy.Symbol(
            "x", **{key: True for key in (*_SIGNS, "real", "integer", "even", "odd") if facts.get(key)}
        )
        for key, value in facts.items():
            # Every variable is a finite real number, and an assumption that is dropped could make a witness wrong.
            if value not in (getattr(stated, f"is_{key}"), getattr(sympy.Symbol("x", real=True), f"is_{key}")):
                raise FormulaError(f"{name} has {key}={value}, which cannot be stated; write it as an assumption")
        conditions = [f"{name} {sign} 0" for key, sign in _SIGNS.items() if facts.get(key)][:1]
        if not facts.get("zero"):
            conditions += [
                f"{name} == 2*floor({name}/2){' + 1' * (key == 'odd')}" for key in ("even", "odd") if facts.get(key)
            ]
        if conditions and not symbol.is_Symbol:
            conditions = [
                f"all({condition.replace(name, f'{name}[k_]')} for k_ in integers)" for condition in conditions[:1]
            ]
        if conditions:
            self.assume[name] = " and ".join(conditions)
        if facts.get("integer"):
            self.given.setdefault(name, "integer")
        return name

    def _random(self, symbol: Any) -> str:
        name = name_of(symbol)
        if self.symbols.setdefault(name, symbol) != symbol:
            raise FormulaError(f"two different SymPy symbols are both named {name}")
        if type(symbol.pspace).__name__ != "PSpace":
            raise FormulaError(
                f"{name} has a distribution; use RandomSymbol('{name}'), and assume what is needed of it"
            )
        self.given[name] = "random"
        return name


def name_of(symbol: Any) -> str:
    """`Symbol(r"\\sigma_{1}")` is sigma_1."""
    name = latex_name(symbol.name)
    if not is_variable_name(name):
        raise FormulaError(f"formulas do not read the name {symbol.name!r} as a variable; rename the symbol")
    return name


def _is_subtracted(term: Any) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)


def _without_infinity(formula: Any) -> Any:
    """An interval says `x < oo` of its open end."""
    return formula.replace(lambda part: part.is_Relational and part.has(sympy.oo, -sympy.oo), lambda _: sympy.true)


def _number(number: Any) -> str:
    words = {sympy.E: "e", sympy.pi: "pi", sympy.oo: "inf", -sympy.oo: "-inf"}
    if number in words:
        return words[number]
    if number.is_Rational:
        return str(number)
    if not number.is_Float:
        raise FormulaError(f"SymPy's {number} has no counterpart in the formula language")
    # 0.1 was typed as such, but 0.333333333333333 was 1/3, and a tight claim would be refuted for the difference.
    decimal = Decimal(str(number)).normalize()
    if len(decimal.as_tuple().digits) > MAX_FLOAT_DIGITS:
        raise FormulaError(f"the float {number} seems to be rounded; write it exactly, as in sympy.Rational(1, 3)")
    return f"{decimal:f}" if Fraction(decimal) else "0"
