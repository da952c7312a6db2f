"""SymPy's proposals for where a comparison changes: closed forms, and shapes that are right up to a constant.

A shape comes from the argument that papers make. Freeze the logarithms of the unknown r, and balance the remaining
powers of r against each other. Then put that first solution back into the logarithms. In r^2 >= a*sqrt(log(b*r^2))
the first solution is sqrt(a), and the shape is sqrt(a*sqrt(log(e*b*a))).
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import Any

import sympy

from theory.bridges.symbolic.reading import Reader
from theory.bridges.symbolic.writing import to_sympy
from theory.formula.parse import parse_term
from theory.formula.tree import Expr, make, number, variable

# SymPy gives up in many ways.
_GIVING_UP = (NotImplementedError, ValueError, TypeError, ArithmeticError, AttributeError, RecursionError)
_FAILURES = (*_GIVING_UP, sympy.PolynomialError, sympy.PoleError)
MAX_TEXT = 400
_R = sympy.Dummy("r", positive=True)


class Algebra:
    """One comparison, as `gap >= 0`, with each function of the other variables as one symbol.

    `lowest` gives the least value that a term was seen to take.
    """

    def __init__(self, comparison: Expr, name: str, lowest: Callable[[Expr], float]) -> None:
        self.lowest = lowest
        self.meanings: dict[Any, Expr] = {}
        self.unknown = sympy.Symbol(name, **({"positive": True} if lowest(variable(name)) >= 0 else {"real": True}))
        large, small = comparison.args if comparison.op[0] == ">" else comparison.args[::-1]
        self.large, self.small = (self._written(side) for side in (large, small))

    def _written(self, term: Expr) -> Any:
        def rule(part: Expr) -> Expr | None:
            if self.unknown.name in part.variables() or not part.variables():
                return None
            return None if part.op in ("+", "-", "*", "/", "**", "neg", "sqrt") else self._symbol(part)

        return to_sympy(term.rewrite(rule), [self.unknown, *self.meanings])

    def _symbol(self, term: Expr) -> Expr:
        if term.op == "log" and self.lowest(-term) >= 0:
            return -self._symbol(make("log", _reciprocal(term.args[0])))
        known = next((symbol for symbol, meaning in self.meanings.items() if meaning == term), None)
        if known is None:
            name = term.name if term.op == "var" else f"part_{len(self.meanings)}_"
            known = sympy.Symbol(name, **({"positive": True} if self.lowest(term) >= 0 else {"real": True}))
            self.meanings[known] = term
        return variable(known.name)

    def _read(self, expr: Any) -> list[Expr]:
        """As one of our terms, if it is one."""
        with suppress(*_FAILURES):
            term = self._term(_under_one_root(self._joined_logs(expr)))
            if self.unknown.name not in term.variables() and len(str(term)) <= MAX_TEXT:
                return [term]
        return []

    def _term(self, expr: Any) -> Expr:
        return parse_term(Reader().text(expr)).substitute({s.name: meaning for s, meaning in self.meanings.items()})

    def _joined_logs(self, expr: Any) -> Any:
        """`log(2/d)`, where SymPy has `log(2) - log(d)` or `-log(d/2)`."""

        def joined(part: Any) -> Any:
            logs = [
                t for t in part.args if isinstance(t.as_coeff_Mul()[1], sympy.log) and abs(t.as_coeff_Mul()[0]) == 1
            ]
            return part - sympy.Add(*logs) + sympy.log(sympy.Mul(*(sympy.exp(log) for log in logs)))

        def whole(part: Any) -> Any:
            signed = self._symbol(self._term(part))
            return to_sympy(signed, self.meanings)

        expr = expr.replace(lambda part: part.is_Add, joined)
        return expr.replace(lambda part: isinstance(part, sympy.log) and part.free_symbols, whole)

    def roots(self) -> list[Expr]:
        """SymPy is not asked where the unknown stands both inside and outside a function: it may never answer."""
        r = self.unknown
        for gap in self._gaps(self.large, self.small):
            with suppress(*_FAILURES):
                inside = {part for part in gap.atoms(sympy.Function, sympy.Pow) if _is_transcendental(part, r)}
                if inside and gap.xreplace({part: sympy.Dummy() for part in inside}).has(r):
                    solved = _lambert(gap, r)
                else:
                    solved = sympy.solve(gap, r, check=False, simplify=False, cubics=False, quartics=False)
                forms = ((root, sympy.factor(root), sympy.expand(root)) for root in solved)
                if found := [term for same in forms for term in min(map(self._read, same), key=_length)]:
                    return found
        return []

    def _gaps(self, *sides: Any) -> Iterator[Any]:
        """The difference of the sides; first of their logarithms, if that frees the unknown from an exponent."""
        factors = (factor for side in sides for factor in sympy.Mul.make_args(side))
        positive = not any(side.could_extract_minus_sign() or side == 0 for side in sides)
        if positive and any(factor.as_base_exp()[1].has(self.unknown) for factor in factors):
            yield sympy.expand_log(sympy.log(sides[0]) - sympy.log(sides[1]), force=True)
        yield sides[0] - sides[1]

    def shapes(self, side: int) -> list[Expr]:
        """Positive terms S such that it may hold for r >= C*S (side 1), or for r <= c*S (side -1)."""
        found: list[Expr] = []
        for method in (self._frozen_shapes, _shapes_near_zero):
            with suppress(*_FAILURES):
                # A Gaussian tail has the shape of its density.
                sides = (part.replace(sympy.erfc, lambda z: sympy.exp(-(z**2))) for part in (self.large, self.small))
                gap = next(self._gaps(*sides)).subs(self.unknown, _R)
                found.extend(term for shape in method(gap, side) for term in self._read(shape))
        return list(dict.fromkeys(found))

    def _frozen_shapes(self, gap: Any, side: int) -> Iterator[Any]:
        logs = {log: sympy.Dummy("L", positive=True) for log in gap.atoms(sympy.log) if log.has(_R)}
        if not (balances := _balances(gap.xreplace(logs), side)):
            return
        first = [_bare(term.xreplace(dict.fromkeys(logs.values(), 1))) for term in balances]
        yield _combined(first, side)
        # Each balance goes back into its own logarithms, or all of them together do.
        for finish, starts in product((_times_e, _at_least_e), (first, [_combined(first, side)] * len(first))):
            thawed = [{frozen: self._log(log, start, finish) for log, frozen in logs.items()} for start in starts]
            yield _combined([term.xreplace(values) for term, values in zip(balances, thawed, strict=True)], side)

    def _log(self, log: Any, start: Any, finish: Callable[[Any], Any]) -> Any:
        """The logarithm at r = start, as a symbol, so that SymPy leaves it whole."""
        inner = {part: self._log(part, start, finish) for part in log.args[0].atoms(sympy.log) if part.has(_R)}
        (term,) = self._read(finish(_bare(sympy.factor(log.args[0].xreplace(inner).subs(_R, start)))))
        self.meanings[symbol := sympy.Symbol(f"part_{len(self.meanings)}_", positive=True)] = make("log", term)
        return symbol


def _shapes_near_zero(gap: Any, side: int) -> Iterator[Any]:
    """From the first terms of its Taylor series."""
    if not gap.is_polynomial(_R) and gap.subs(_R, 0).is_finite is not False:
        terms = sympy.Add.make_args(sympy.expand(sympy.series(gap, _R, 0, 4).removeO()))
        for degree in (2, 3):
            yield from _balances(sympy.Add(*(term for term in terms if term.as_coeff_exponent(_R)[1] <= degree)), side)


def _is_transcendental(part: Any, r: Any) -> bool:
    return bool(part.exp.has(r) if part.is_Pow else part.has(r))


def _lambert(gap: Any, r: Any) -> list[Any]:
    """The root of a*r**k + b*log(r) + c, where it is monotone."""
    gap = sympy.expand(sympy.expand_log(gap, force=True))
    b = gap.coeff(sympy.log(r))
    c, power = sympy.expand(gap - b * sympy.log(r)).as_independent(r, as_Add=True)
    a, k = power.as_coeff_exponent(r)
    if (a * b * k).has(r) or not (a * b * k).is_positive:
        return []
    return [(b / (a * k) * sympy.LambertW(a * k / b * sympy.exp(-k * c / b))) ** (1 / k)]


def _length(terms: list[Expr]) -> float:
    return len(str(terms[0])) if terms else MAX_TEXT + 1


def _reciprocal(term: Expr) -> Expr:
    return term.args[1] / term.args[0] if term.op == "/" else number(1) / term


def _times_e(argument: Any) -> Any:
    return sympy.E * argument


def _at_least_e(argument: Any) -> Any:
    return sympy.E + argument


def _bare(term: Any) -> Any:
    """Without its numerical factors."""
    return sympy.Mul(*(factor for factor in sympy.Mul.make_args(term) if factor.free_symbols))


def _combined(terms: list[Any], side: int) -> Any:
    return (
        sympy.Add(*set(terms))
        if side > 0
        else sympy.Min(*set(terms), evaluate=False)
        if len(set(terms)) > 1
        else terms[0]
    )


def _balances(gap: Any, side: int) -> list[Any]:
    """Where the good term that wins for large (or small) r equals each bad term."""
    gap = gap.replace(lambda part: part.is_Pow and part.base.is_Add, lambda part: sympy.factor(part.base) ** part.exp)
    powers: dict[tuple[Any, bool], Any] = {}
    for term in sympy.Add.make_args(
        gap if _is_sum_of_powers(gap) else sympy.expand(sympy.together(gap).as_numer_denom()[0])
    ):
        factor, power = term.as_coeff_exponent(_R)
        if factor.has(_R) or not power.is_number:
            return []
        good = bool(factor.is_nonnegative)
        powers[power, good] = powers.get((power, good), 0) + _bare(abs(factor))
    if not (good_powers := [power for power, good in powers if good]):
        return []
    top = max(good_powers, key=lambda power: side * power)
    bad = [power for power, good in powers if not good and side * (top - power) > 0]
    return [(powers[power, False] / powers[top, True]) ** (1 / (top - power)) for power in bad]


def _is_sum_of_powers(gap: Any) -> bool:
    return not any(term.as_coeff_exponent(_R)[0].has(_R) for term in sympy.Add.make_args(gap))


def _under_one_root(expr: Any) -> Any:
    """`sqrt(2*a/n)`, where SymPy has `sqrt(2)*sqrt(a)/sqrt(n)`."""
    if not expr.args or expr.is_Function:
        return expr
    factors = [factor.as_base_exp() for factor in sympy.Mul.make_args(expr)]
    rooted = [(base, power) for base, power in factors if power.is_Rational and power.q % 2 == 0]
    if not rooted or not all(base.is_nonnegative for base, _ in rooted):
        parts = [_under_one_root(part) for part in expr.args]
        return expr if parts == list(expr.args) else expr.func(*parts, evaluate=False)
    inside = sympy.Mul(*(base ** (2 * power) for base, power in rooted))
    outside = sympy.Mul(*(base**power for base, power in factors if (base, power) not in rooted))
    scale, outside = outside.as_coeff_Mul()
    if inside.as_coeff_Mul()[0] != 1 and abs(scale) < 1:
        inside, scale = inside * scale**2, sympy.sign(scale)
    if len(rooted) == 1 and rooted[0][0].is_Symbol:
        return expr
    root = sympy.Pow(_under_one_root(inside), sympy.S.Half, evaluate=False)
    return root if scale * outside == 1 else sympy.Mul(*sympy.Mul.make_args(scale * outside), root, evaluate=False)
