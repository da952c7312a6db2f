"""Random values of the atoms that meet given facts. They show quickly that a guess is false, or of no use."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from theory.formula.binding import INTEGERS
from theory.formula.floating import evaluate, operation
from theory.formula.syntax import GENERAL, RELATIONS
from theory.formula.tree import Expr, conjuncts, make, number
from theory.tactics.algebra import atoms_of, gap, is_comparison, is_formula

ROWS, PASSES, TOLERANCE, NOISE = 400, 14, 1e-11, 1e-12
_SCALES, _SLACKS = np.array([0.1, 0.5, 1, 1, 3, 10]), np.array([0, 0.01, 0.3, 1])
Columns = dict[Expr, Any]


@lru_cache(maxsize=100_000)
def is_arithmetic(expr: Expr) -> bool:
    """Whether a formula is made of comparisons of numbers alone."""
    if expr.op in ("and", "or", "not", "implies"):
        return all(map(is_arithmetic, expr.args))
    return is_comparison(expr)


def choices_in(expr: Expr) -> list[Expr]:
    """The `a if c else b` outside atoms, outermost first."""
    if expr.plain or (expr.op in GENERAL and expr.op not in ("if", "implies")):
        return []
    return [*[expr] * (expr.op == "if"), *(choice for part in expr.args for choice in choices_in(part))]


def _is_switch(expr: Expr) -> bool:
    """A formula that the samples take as true or false at will."""
    return is_formula(expr) and expr.op not in ("and", "or", "not", "implies") and not is_comparison(expr)


@lru_cache(maxsize=100_000)
def unknowns(expr: Expr) -> tuple[Expr, ...]:
    """The variables and atoms that its value depends on."""
    if expr.op == "var" or (not expr.plain and atoms_of(expr) == (expr,)) or _is_switch(expr):
        return (expr,)
    if expr.op in GENERAL and expr.op not in ("if", "implies"):
        return ()
    return tuple(dict.fromkeys(leaf for part in expr.args for leaf in unknowns(part)))


@lru_cache(maxsize=100_000)
def _compiled(expr: Expr, floor: float = 0) -> Callable[[Columns], Any]:
    """A function of the columns. Sides that differ only by rounding, or by less than `floor`, count as equal."""
    if unknowns(expr) == (expr,):
        return (lambda columns: columns[expr] > 0) if _is_switch(expr) else lambda columns: columns[expr]
    if expr.plain and not expr.variables():
        constant = evaluate(expr, {})
        return lambda _: constant
    parts = [_compiled(part, floor) for part in expr.args]
    if expr.op in RELATIONS:
        compare, left, right = operation(expr.op), *parts
        size = _compiled(_magnitude(gap(expr)))
        least = NOISE if expr.op == "==" else floor

        def relation(columns: Columns) -> Any:
            difference = left(columns) - right(columns)
            tied = (np.abs(difference) <= TOLERANCE * size(columns) + least) & np.isfinite(difference)
            return compare(np.where(tied, 0.0, difference), 0.0)

        return relation
    special: dict[str, Callable[..., Any]] = {
        "if": lambda a, test, b: np.where(test, a, b),
        # A value that would round to 0 is taken as unknown.
        "exp": lambda x: np.exp(np.where(x < -300, np.nan, x)),
        "**": lambda x, p: np.where((x > 0) & ((power := operation("**")(x, p)) < 1e-130), np.nan, power),
        "implies": lambda a, b: np.logical_or(np.logical_not(a), b),
    }
    function = special.get(expr.op) or operation(expr.op)
    if expr.op == "**" and expr.args[1] == number(2):
        return lambda columns: np.square(parts[0](columns))
    if len(parts) == 2:  # the usual case, where a list would cost as much as the arithmetic
        first, second = parts
        return lambda columns: function(first(columns), second(columns))
    return lambda columns: function(*[part(columns) for part in parts]) if parts else np.True_


def _magnitude(term: Expr) -> Expr:
    """What the term would be if nothing in it cancelled, which is what its rounding error goes by."""
    if term.op in ("+", "-", "*"):
        return make("*" if term.op == "*" else "+", *map(_magnitude, term.args))
    if term.op == "/":
        return _magnitude(term.args[0]) / make("abs", term.args[1])
    return _magnitude(term.args[0]) if term.op == "neg" else term if term.op == "num" else make("abs", term)


class Samples:
    def __init__(self, facts: Iterable[Expr], beside: Iterable[Expr] = (), seed: int = 0) -> None:
        """`beside` are expressions whose unknowns also get values."""
        listed = [part for fact in facts for part in conjuncts(fact)]
        self._whole = {fact.args[0] for fact in listed if fact.op == "in" and fact.args[1] == INTEGERS}
        usable = [fact for fact in listed if not _is_switch(fact)]
        self._random = np.random.default_rng(seed)
        self.size = ROWS
        self.columns: Columns = {}
        self._include(*usable, *beside)
        self.columns |= {fact: np.ones(ROWS) for fact in listed if _is_switch(fact)}
        with np.errstate(all="ignore"):
            for _ in range(PASSES):
                if self._mend(usable) > ROWS // 4:
                    break
            kept = np.ones(ROWS, bool)
            for fact in usable:
                kept &= _compiled(fact)(self.columns)
        self.keep(kept)

    def keep(self, rows: Any) -> None:
        self.columns = {leaf: column[rows] for leaf, column in self.columns.items()}
        self.size = int(rows.sum())

    def _include(self, *exprs: Expr) -> None:
        random, size = self._random, self.size
        for leaf in (leaf for expr in exprs for leaf in unknowns(expr) if leaf not in self.columns):
            column = random.normal(size=size) * _SCALES[random.integers(len(_SCALES), size=size)]
            column = np.where(random.random(size) < 0.12, random.integers(-1, 3, size), column)
            self.columns[leaf] = np.round(2 * column) if leaf in self._whole else column

    def _mend(self, facts: Sequence[Expr]) -> int:
        """Move one unknown of each broken fact to where it holds. Gives the number of rows that needed nothing."""
        fine = np.ones(ROWS, bool)
        for fact in facts:
            broken = ~np.broadcast_to(_compiled(fact)(self.columns), ROWS)
            if not broken.any():
                continue
            fine &= ~broken
            while fact.op in ("and", "or", "implies"):
                fact = fact.args[-1 if fact.op == "implies" else self._random.integers(len(fact.args))]
            if _is_switch(switch := fact.args[0] if fact.op == "not" else fact):
                self.columns[switch] = np.where(broken, 1 if switch is fact else -1, self.columns[switch])
            leaves = [leaf for leaf in unknowns(fact) if not _is_switch(leaf)] if is_comparison(fact) else []
            picks = self._random.integers(min(len(leaves), 3) or 1, size=ROWS)
            before = _compiled(gap(fact))(self.columns) if leaves else None
            for index, position in enumerate(self._random.permutation(len(leaves))[:3]):
                self._move(fact, leaves[position], broken & (picks == index), before)
        return int(fine.sum())

    def _move(self, fact: Expr, leaf: Expr, rows: Any, before: Any) -> None:
        value, start = _compiled(gap(fact)), self.columns[leaf]
        x0, g0 = start, before
        slack = np.where(np.isfinite(g0), np.abs(g0), 0) * _SLACKS[self._random.integers(len(_SLACKS), size=ROWS)]
        target = (
            0 if fact.op == "==" else slack if fact.op in ("<=", ">=") else slack + 0.01 * self._random.random(ROWS)
        )
        x1 = np.where(np.isnan(g0), np.abs(start), start * 1.05 + 0.01)
        for _ in range(2 if fact.op != "==" else 7):
            self.columns[leaf] = x1
            g1 = value(self.columns)
            step = (target - g1) * (x1 - x0) / (g1 - g0)
            x0, g0, x1 = x1, g1, np.where(np.abs(step) < 1e4, x1 + step, x1)
        if leaf in self._whole:
            x1 = np.where(x1 > start, np.ceil(x1 - 1e-9), np.floor(x1 + 1e-9))
        self.columns[leaf] = np.where(rows, x1, start)

    def value(self, expr: Expr) -> Any:
        self._include(expr)
        with np.errstate(all="ignore"):
            return np.broadcast_to(_compiled(expr, NOISE)(self.columns), self.size)

    def breaks(self, formula: Expr) -> Any:
        """The rows where the formula is defined and false."""
        return self.value(make("not", formula)) & self._is_finite(formula)

    def _is_finite(self, formula: Expr) -> Any:
        if _is_switch(formula):
            return np.ones(self.size, bool)
        if formula.op in RELATIONS:
            return np.isfinite(self.value(gap(formula)))
        return np.all([self._is_finite(part) for part in formula.args], axis=0)

    def allows(self, formula: Expr) -> bool:
        return not self.breaks(formula).any() and (not self.size or self._is_finite(formula).mean() > 0.2)
