"""The edges of a claim, read off its formulas, and moving a point next to one."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from checks.falsify.instances import Subject
from checks.falsify.parameters import Integer, Point, Real
from checks.falsify.reading import Inadmissible, NeedsDraws, Reading
from theory.formula.tree import Expr, number
from theory.ledger.statement import Statement

ORDERS = ("<", "<=", ">", ">=")


@dataclass(frozen=True)
class Boundary:
    """The set where `left` equals `right`."""

    left: Expr
    right: Expr
    meaning: str

    def gap(self, subject: Subject, point: Point) -> float:
        """Bounds are mostly monomials, so the gap is taken in logarithms, where a solver needs only a step or two."""
        with np.errstate(all="ignore"):
            reading = Reading(subject, subject.experiment.build(**point))
            left, right = reading.number(self.left), reading.number(self.right)
        positive = 0 < left < math.inf and 0 < right < math.inf
        return math.log(left) - math.log(right) if positive else math.asinh(left - right)


@dataclass(frozen=True)
class Aim:
    """Solve for `parameter` so that the sides of the boundary with this index differ by the relative `gap`."""

    boundary: int
    parameter: str
    gap: float


def boundaries(statement: Statement) -> list[Boundary]:
    """Where a logarithm or a root vanishes, a max or min switches, or a hypothesis is tight."""
    found: dict[frozenset[Expr], Boundary] = {}

    def add(left: Expr, right: Expr, meaning: str) -> None:
        names = left.variables() | right.variables()
        if names and not left.loose and not right.loose:
            found.setdefault(frozenset((left, right)), Boundary(left, right, meaning))

    for node in (node for formula in statement.formulas for node in formula.walk()):
        if node.op == "log" and node.args[0].args:
            add(node.args[0], number(1), f"{node} vanishes")
        elif node.op == "sqrt" and node.args[0].op == "-":
            add(node.args[0].args[0], node.args[0].args[1], f"{node} vanishes")
        elif node.op in ("max", "min"):
            add(node.args[0], node.args[1], f"{node} switches")
    for node in (node for hypothesis in statement.hypotheses for node in hypothesis.walk()):
        # A parameter's own range already reaches a plain limit such as n >= 1.
        if node.op in ORDERS and {side.op for side in node.args} != {"var", "num"}:
            add(node.args[0], node.args[1], f"{node} is tight")
    return list(found.values())


def solvable(subject: Subject) -> list[str]:
    ranges = subject.experiment.parameters.items()
    return [name for name, kind in ranges if isinstance(kind, Real) and not isinstance(kind, Integer) and kind.aim]


def land(subject: Subject, point: Point, boundary: Boundary, aim: Aim) -> Point | None:
    """The point with the aim's parameter solved for, if its range reaches across the boundary."""
    parameter = subject.experiment.parameters[aim.parameter]

    def moved(position: float) -> Point:
        return {**point, aim.parameter: parameter.at(position)}

    def miss(position: float) -> float:
        if math.isnan(gap := boundary.gap(subject, moved(position))):
            raise Inadmissible
        return gap - aim.gap

    with suppress(Inadmissible, NeedsDraws):
        ends = {0.0: miss(0.0), 1.0: miss(1.0)}
        if ends[0.0] * ends[1.0] < 0:
            solve = brentq(lambda at: ends.get(at) or miss(at), 0, 1, xtol=abs(aim.gap) / 1e3, maxiter=16, disp=False)
            return moved(solve)
    return None
