"""Expressions at many points at once, in Arb, which neither overflows nor hides cancellation."""

import math
import operator
from collections.abc import Callable, Mapping
from functools import cached_property

from flint import arb

from theory.formula.domain import rational_value
from theory.formula.functions import TABLE
from theory.formula.tree import Expr
from theory.formula.unfolding import meaning
from theory.proof.interval import ball_function
from theory.proof.poly import to_fmpq

Column = list[arb]
NAN = arb.nan()
_TIE, _ZERO, _SMALL, _LARGE = arb(2) ** -120, arb(0), arb(0.01), arb(12)


def _binomial(n: arb, k: arb) -> arb:
    return arb(0) if n < k else ((n + 1).lgamma() - (k + 1).lgamma() - (n - k + 1).lgamma()).exp()


def _floor(x: arb) -> arb:
    """A ball that is as good as a whole number counts as one."""
    return (x + _TIE).floor()


def _sqrt(x: arb) -> arb:
    return x.sqrt() if not x.contains(0) else arb(0) if x.rad() < _TIE else NAN


_OPERATIONS: dict[str, Callable[..., arb]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": operator.pow},
    **{name: ball_function(name) for name, function in TABLE.items() if function.ball},
    **{"max": arb.max, "min": arb.min},
    **{"neg": operator.neg, "abs": abs, "sqrt": _sqrt, "floor": _floor, "binomial": _binomial},
    "ceil": lambda x: -_floor(-x),
    "factorial": lambda n: (n + 1).gamma(),
}


class Table:
    """One column for each variable. Columns of other terms are computed on demand and kept."""

    def __init__(self, variables: Mapping[str, Column], size: int) -> None:
        self.variables, self.size = dict(variables), size
        self._columns: dict[Expr, Column] = {}
        self._margins: dict[Expr, list[float]] = {}

    def select(self, rows: list[int]) -> "Table":
        return Table({name: [column[row] for row in rows] for name, column in self.variables.items()}, len(rows))

    def column(self, term: Expr) -> Column:
        if term.op == "var":
            return self.variables[term.name]
        if term not in self._columns:
            if term.op not in _OPERATIONS and (meant := meaning(term)) is not None:
                self._columns[term] = self.column(meant)
            elif term.variables():
                self._columns[term] = list(map(_OPERATIONS[term.op], *map(self.column, term.args)))
            else:
                self._columns[term] = [ball(term)] * self.size
        return self._columns[term]

    @cached_property
    def tame(self) -> list[bool]:
        """The rows of moderate size. Elsewhere two values can agree to all digits without being equal."""
        rows = zip(*self.variables.values(), strict=True) if self.variables else [()] * self.size
        return [all(v.is_zero() or _SMALL < abs(v) < _LARGE for v in row) for row in rows]

    def signs(self, term: Expr) -> list[int | None]:
        """0 for what looks like an exact zero, None where nothing can be told."""
        return [
            1 if v > _ZERO else -1 if v < _ZERO else 0 if v.is_zero() or (tame and v.rad() < _TIE) else None
            for v, tame in zip(self.column(term), self.tame, strict=True)
        ]

    def breaks(self, formula: Expr) -> bool:
        pairs = zip(self.margins(formula), self.tame, strict=True)
        return any(margin < (0 if tame else -TIED) for margin, tame in pairs)

    def margins(self, formula: Expr) -> list[float]:
        """How clearly a formula holds, on a relative scale: negative if false, nan if that cannot be told."""
        if formula not in self._margins:
            if formula.op == "not":
                margins = [-margin for margin in self.margins(formula.args[0])]
            elif formula.op in ("and", "or"):
                pick = min if formula.op == "and" else max
                margins = [pick(row) for row in zip(*map(self.margins, formula.args), strict=True)]
            else:
                margins = self._relation_margins(formula)
            self._margins[formula] = margins
        return self._margins[formula]

    def _relation_margins(self, relation: Expr) -> list[float]:
        left, right = relation.args
        if rational_value(right) == 0 and left.op == "-":
            left, right = left.args
        gaps = list(map(_relative_gap, self.column(left), self.column(right)))
        if rational_value(right) == 0 and any(map(math.isnan, gaps)):
            # Against zero there is no scale for a relative gap.
            gaps = [0.0 if sign == 0 else gap for gap, sign in zip(gaps, self.signs(left), strict=True)]
        tie = TIED if relation.op in ("<=", ">=", "==") else -TIED
        if relation.op in ("==", "!="):
            return [tie if gap == 0 else abs(gap) * (1 if relation.op == "!=" else -1) for gap in gaps]
        side = 1 if relation.op[0] == ">" else -1
        return [tie if gap == 0 else side * gap for gap in gaps]


# The margin of a relation whose sides look equal, with the sign of its truth there.
TIED = 1e-300


def _relative_gap(a: arb, b: arb) -> float:
    gap = a - b
    above = gap > _ZERO
    if not above and not gap < _ZERO:
        return 0.0 if gap.is_zero() or gap.rad() <= _TIE * (abs(a) + abs(b)) else math.nan
    size = abs(float(gap / (abs(a) + abs(b))))
    if size > 0.999:
        # Sides of opposite sign or very different size: the search still needs a slope to follow.
        spread = abs(float((a / b).log())) if a * b > 0 else float(abs(gap).log1p())
        size = 1 + math.log1p(spread) if spread == spread else 1
    return max(size, 1e-290) * (1 if above else -1)


def ball(term: Expr) -> arb:
    """The value of a term without variables."""
    if term.op == "num":
        return arb(to_fmpq(term.value))
    if not term.args:
        return arb.pi() if term.op == "pi" else arb(1).exp()
    if term.op not in _OPERATIONS and (meant := meaning(term)) is not None:
        return ball(meant)
    return _OPERATIONS[term.op](*map(ball, term.args))
