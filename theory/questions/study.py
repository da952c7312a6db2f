"""Candidate bounds on one variable: closed forms, plain numbers, and shapes with a fitted constant."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, reduce
from itertools import combinations
from math import ceil, floor, log10
from typing import Any

import numpy as np

from theory.formula.domain import conditions, rational_value
from theory.formula.parse import parse_term
from theory.formula.text import decimal_text
from theory.formula.tree import Expr, conjuncts, make, number, variable
from theory.proof.problem import Problem
from theory.questions import sampling
from theory.questions.isolate import branches, comparisons, solutions
from theory.questions.rescaling import rescaled
from theory.questions.sampling import FALSE, TRUE, is_simple, truth, value
from theory.questions.table import Atom, Attempt

_ROUND = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)
_SUSPECT = 30
_GRID = 10 ** np.linspace(-7, 7, 169)


class Study:
    def __init__(self, problem: Problem, name: str, closed_forms: bool = True) -> None:
        self.problem, self.name, self.unknown, self.closed_forms = problem, name, variable(name), closed_forms
        self.drawn = sampling.draw(problem, 1500, 3, last=name)
        self.comparisons = comparisons([problem.goal, *conditions(problem.goal)], name)
        self.whole = name in problem.integers

    def lowest(self, term: Expr) -> float:
        values = value(term, self.drawn)
        return float(np.nanmin(values)) if np.isfinite(values).any() else -np.inf

    def _algebras(self, among: Iterable[Expr]) -> Iterator[tuple[Expr, Expr, Any]]:
        from theory.questions.roots import Algebra

        for comparison in among:
            for branch in branches(comparison, self.name):
                if self.name in branch.variables():
                    yield comparison, branch, Algebra(branch, self.name, self.lowest)

    @cached_property
    def roots(self) -> list[Expr]:
        """Closed forms, the shortest of each value. One not always real also comes with its radicand cut at 0."""
        algebras = self._algebras(self.comparisons if self.closed_forms else ())
        found = [root for _, _, algebra in algebras for root in algebra.roots()]
        found += [root for comparison in self.comparisons for root in solutions(comparison, self.name)]
        distinct: list[tuple[Expr, Any]] = []
        for root in sorted(
            dict.fromkeys([number(0), *found]), key=lambda root: len(str(root)) + 4 * str(root).count("-")
        ):
            for form in dict.fromkeys((root, root.rewrite(self._clamped))):
                values = np.where(truth(conditions(form), self.drawn) == FALSE, np.nan, value(form, self.drawn))
                if np.isfinite(values).any() and not any(np.allclose(values, v, 1e-7, 0, True) for _, v in distinct):
                    distinct.append((form, values))
        return [root for root, _ in distinct][:16]

    def _clamped(self, part: Expr) -> Expr | None:
        return (
            make("sqrt", make("max", part.args[0], 0)) if part.op == "sqrt" and self.lowest(part.args[0]) < 0 else None
        )

    @cached_property
    def exact_atoms(self) -> list[Atom]:
        roots = [root for root in self.roots if root.variables() or not self.whole]
        formulas = [make(op, self.unknown, root) for root in roots for op in (">=", ">", "<=", "<", "==", "!=")]
        needs = [c for part in (self.problem.goal, *roots) for c in conditions(part)]
        others = [c for c in (*needs, *conjuncts(self.problem.goal)) if self.name not in c.variables()]
        formulas += [f for c in others for f in ([make(op, *c.args) for op in "<>"] if c.op == "!=" else [c])]
        formulas += [
            make(op, variable(n), 0) for n in sorted(self.drawn) if n != self.name for op in (">", "<", ">=", "<=")
        ]
        atoms: list[Atom] = [(Attempt(formula),) for formula in dict.fromkeys(formulas)]
        return atoms + (self.numeric(6) if self.whole and len(self.drawn) == 1 else [])

    def points(self, edges: Iterable[Expr]) -> tuple[sampling.Points, Any]:
        """The drawn points, and some of them again with the unknown at and beside each edge; and which are sharp."""
        few = {name: values[:150] for name, values in self.drawn.items()}
        parts, sharp = [self.drawn], [is_simple(self.drawn) & (len(self.drawn) == 1 or self.whole)]
        edges = [*edges, *(atom[0].condition.args[1] for atom in self.numeric(6) if len(self.drawn) == 1)]
        for edge in dict.fromkeys(edges):
            at, error = np.broadcast_arrays(*sampling.estimate(edge, few), few[self.name])[:2]
            # After cancellation the computed edge is not the true one.
            at = np.where(error <= 1e-11 * np.abs(at), at, np.nan)
            for step in (0, 1e-4, -1e-4, 0.05, -0.05, 0.6, -0.6, 5):
                moved = at + step * np.where(at == 0, 1, np.abs(at))
                moved = (np.ceil(at + np.sign(step)) if abs(step) < 0.01 else np.round(moved)) if self.whole else moved
                parts.append(few | {self.name: moved})
                sharp.append(np.full(len(at), step == 0 or self.whole))
        joined = {name: np.concatenate([part[name] for part in parts]) for name in self.drawn}
        kept = np.isfinite(joined[self.name]) & (truth(self.problem.assumptions, joined) == TRUE)
        return {name: values[kept] for name, values in joined.items()}, np.concatenate(sharp)[kept]

    def _status(self, others: sampling.Points, values: Any) -> Any:
        """For each of the other points and each value: TRUE if it holds, FALSE if it fails, and else UNCLEAR."""
        points = {name: column[:, None] for name, column in others.items()}
        points[self.name] = np.round(values) if self.whole else values
        holds = truth([self.problem.goal], points, self.whole and np.abs(points[self.name]) < 1e6)
        return np.where(truth(self.problem.assumptions, points) == TRUE, holds, 0)

    def numeric(self, digits: int) -> list[Atom]:
        """Bounds that are plain numbers: where the claim stops failing for all values of the other variables."""
        others = {name: values[: 1 if len(self.drawn) == 1 else 300] for name, values in self.drawn.items()}
        wide = 10 ** np.concatenate([np.linspace(-9, 12, 170), np.linspace(13, 300, 40)])
        grid = np.unique(np.concatenate([-wide, [0], wide, self.drawn[self.name][:200]]))

        def fails(values: Any) -> Any:
            return (self._status(others, values[None, :]) == FALSE).any(axis=0)

        failing = fails(grid)
        atoms: list[Atom] = []
        for index in np.flatnonzero(failing[1:] != failing[:-1])[:8]:
            low, high, side = grid[index], grid[index + 1], 1 if failing[index] else -1
            for _ in range(9):
                finer = np.linspace(low, high, 17)
                changed = np.flatnonzero(fails(finer) != failing[index])
                low, high = finer[max(changed[0] - 1, 0) : changed[0] + 1][[0, -1]] if len(changed) else (low, high)
            edge = high if side > 0 else low
            if self.whole and abs(edge) < 1e12:
                marks = [number(int(np.round(edge)))]
            else:
                marks = [
                    _decimal(edge + side * abs(edge) * slack, places, side)
                    for slack, places in ((1e-8, digits), (1e-3, 3), (0.05, 2))
                ]
            atoms.append(
                tuple(Attempt(make(">=" if side > 0 else "<=", self.unknown, m)) for m in dict.fromkeys(marks))
            )
        return atoms

    def scaled(self, side: int) -> list[Atom]:
        """The best bound C*S among the shapes S, with the next best to fall back on."""
        if len(self.drawn) == 1:
            return [atom for atom in self.numeric(6) if (atom[0].condition.op == ">=") == (side > 0)]
        shapes: dict[Expr, Expr | None] = {}
        # The first branch of a max or min is the one with the unknown. The others tend to have closed forms.
        preferred: list[Expr] = []
        for comparison, branch, algebra in self._algebras(comparisons([self.problem.goal], self.name)):
            lemma = branch if branch != comparison and comparison == self.problem.goal else None
            found = algebra.shapes(side)
            shapes |= {shape: lemma for shape in found if shape not in shapes}
            preferred += found if branch == branches(comparison, self.name)[0] else []
        basic = sorted(shapes, key=lambda shape: len(str(shape)))[:5]
        join = Expr.__add__ if side > 0 else lambda a, b: make("min", a, b)
        spare = [
            number(1),
            *(join(number(1), shape) for shape in shapes),
            *(join(*pair) for pair in combinations(basic, 2)),
        ]
        others = [variable(name) for name in sorted(self.drawn) if name != self.name]
        sizes = [v if self.lowest(v) >= 0 else make("abs", v) for v in others]
        spare += [join(shape, size) for shape in basic[:3] for size in sizes[:2]]
        for power in (lambda v: v, lambda v: v**2, lambda v: 1 / v, lambda v: 1 / v**2):
            spare.append(reduce(join, map(power, sizes), number(1)))
        fits = []
        for shape in dict.fromkeys([*shapes, *spare]):
            if fit := self._fit(shape, side):
                fits.append(
                    (
                        fit[1]
                        + _clumsiness(shape)
                        + 0.3 * (shape not in shapes)
                        + (shape in shapes and shape not in preferred),
                        fit[0],
                        shape,
                    )
                )
        fits.sort(key=lambda fit: fit[0])
        # After the best shape come looser constants, and the shortest shape, which is the easiest to prove.
        shortest = sorted((fit for fit in fits if fit[0] < _SUSPECT), key=lambda fit: len(str(fit[2])))
        tries = [(fit, 1.02) for fit in fits[:1]] + [(fit, 2) for fit in (*fits[1:2], *shortest[:1], *fits[:4])]
        bounds = {_times(factor * slack**side, shape, side): shapes.get(shape) for (_, factor, shape), slack in tries}
        attempts = []
        for edge, lemma in bounds.items():
            bound = make(">=" if side > 0 else "<=", self.unknown, edge)
            whole = rescaled(self.problem, self.problem.goal, bound, self.drawn)
            if whole or lemma is None:
                attempts.append(Attempt(bound, None, whole))
            else:
                attempts.append(Attempt(bound, lemma, rescaled(self.problem, lemma, bound, self.drawn)))
        return [tuple(attempts)] if attempts else []

    @cached_property
    def _samples(self) -> list[sampling.Points]:
        return [sampling.draw(self.problem, 120, decades, last=self.name) for decades in (2, 7, 60)]

    def _fit(self, shape: Expr, side: int) -> tuple[float, float] | None:
        """The constant that the shape needs, and how much it gives away. One that grows with the range is suspect."""
        needed: list[Any] = []
        for others in self._samples:
            size = value(shape, others)
            if (truth([make(">", shape, 0)], others, False) == FALSE).any() and len(needed) < 2:
                return None
            grid = _GRID[::side]
            status = self._status(others, size[:, None] * grid)
            # Failures past the last success are for a bound on the other side to exclude.
            later = np.logical_or.accumulate(status[:, ::-1] == TRUE, axis=1)[:, ::-1]
            failing = (status == FALSE) & later
            rows = failing.any(axis=1)
            last = len(grid) - 1 - np.argmax(failing[rows, ::-1], axis=1)
            needed.append(side * np.log(grid[last + 1]))
        usual = np.concatenate(needed[:2])
        if not len(usual) or usual.max() > np.log(1e6):
            return None
        extreme = needed[2].max(initial=-np.inf)
        suspect = extreme > usual.max() + 0.25
        worst = usual.max() if suspect else max(usual.max(), extreme)
        return float(np.exp(side * worst)), float(worst - usual.mean() + _SUSPECT * suspect)


def _clumsiness(shape: Expr) -> float:
    """Papers write log(e*x) where they can, and log(e + x) only where they must."""
    padded = any(part.op == "+" and Expr("e") in part.args for part in shape.walk())
    return len(str(shape)) / 250 + 0.3 * padded


def _decimal(size: float, digits: int, side: int) -> Expr:
    """Rounded up (side 1) or down."""
    if abs(size) < 1e-12:
        return number(0)
    unit = Fraction(10) ** (floor(log10(abs(size))) - digits + 1)
    rounded = (ceil if side > 0 else floor)(Fraction(size) / unit) * unit
    return parse_term("-" * (rounded < 0) + decimal_text(abs(rounded)))


def _times(factor: float, shape: Expr, side: int) -> Expr:
    """The shape times a round number that is at least the factor (side 1), or at most it."""
    size = factor**side
    unit = Fraction(10) ** floor(log10(size))
    rounded = next(Fraction(step) * unit for step in _ROUND if step * unit >= size * (1 - 1e-12))
    if rational_value(shape) == 1 or rounded == 1:
        return number(rounded**side) if rounded != 1 else shape
    constant = parse_term(decimal_text(rounded))
    return shape / constant if side < 0 else _in_front(constant, shape)


def _in_front(constant: Expr, term: Expr) -> Expr:
    if term.op in ("*", "/"):
        return term.with_args((_in_front(constant, term.args[0]), term.args[1]))
    return constant if term == number(1) else constant * term
