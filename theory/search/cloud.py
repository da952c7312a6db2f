"""Floating-point values of a goal over a chart, for guessing where it is tight and which estimates it can bear."""

from fractions import Fraction
from typing import Any

import numpy as np

from theory.formula.floating import evaluate
from theory.formula.tree import Expr, make
from theory.search.charts import Chart

_SPREADS = (0.02, 0.2, 0.6, 1.5, 3, 5)


class Cloud:
    """A point is a vector of reals, one for each unknown of the chart: its logarithm, if it is positive."""

    def __init__(self, chart: Chart) -> None:
        self.chart, self.unknowns = chart, chart.unknowns()
        self.names = sorted(chart.goal.sequent.variables())

    def _unknowns_at(self, points: Any) -> dict[str, Any]:
        values = {}
        for unknown, z in zip(self.unknowns, points.T, strict=True):
            if make("<=", unknown, 1) in self.chart.ranges:
                values[unknown.name] = 1 / (1 + np.exp(-z))
            else:
                values[unknown.name] = np.exp(z) if self.chart.is_signed(unknown) else z
        return values

    def variables_at(self, points: Any) -> dict[str, Any]:
        unknowns = self._unknowns_at(points)
        meanings = self.chart.meanings
        return {
            n: evaluate(meanings[n], unknowns) + np.zeros(len(points)) if n in meanings else unknowns[n]
            for n in self.names
        }

    def scattered(self, count: int) -> Any:
        """Points at all distances from the middle."""
        spreads = np.resize(_SPREADS, count)[:, None]
        return np.random.default_rng(0).normal(size=(count, len(self.unknowns))) * spreads

    def margins(self, points: Any) -> Any:
        """The gap, relative to the size of the two sides."""
        values, formula = self.variables_at(points), self.chart.goal.formula
        left, right = (evaluate(side, values) for side in formula.args)
        gap = (left - right) * (1 if formula.op[0] == ">" else -1)
        both = np.abs(left) + np.abs(right)
        return np.nan_to_num(gap / np.where((left == 0) | (right == 0), 1, both), nan=np.inf)

    def tightest(self) -> Any | None:
        """A local minimum of the margin by Newton's method, unless that runs off to the boundary."""
        if not self.unknowns:
            return None
        size, h = len(self.unknowns), 1e-4
        point, unit = np.zeros(size), h * np.eye(size)
        corners = np.array([s * a + t * b for a in unit for b in unit for s in (1, -1) for t in (1, -1)])
        with np.errstate(all="ignore"):
            for _ in range(40):
                around = self.margins(point + corners).reshape(size, size, 4)
                if not np.isfinite(around).all() or np.abs(point).max() > 7:
                    return None
                slope = (np.diag(around[..., 0]) - np.diag(around[..., 3])) / (4 * h)
                curvatures, axes = np.linalg.eigh(around @ [1, -1, -1, 1] / (4 * h * h))
                step = -axes @ (axes.T @ slope / np.maximum(np.abs(curvatures), 1e-5))
                trials = point + np.outer([0, 1, 0.5, 0.2, 0.05], step / max(1, np.abs(step).max()))
                if not (best := int(np.argmin(self.margins(trials)))):
                    break
                point = trials[best]
        return point

    def centre(self) -> dict[Expr, Fraction]:
        """Simple values near the tightest point, for the positive unknowns that are not 1 there."""
        if (point := self.tightest()) is None:
            return {}
        # A homogeneous goal is as tight on the whole ray.
        on_ray = point - point.min()
        if abs(np.diff(self.margins(np.array([point, on_ray])))[0]) < 1e-12:
            point = on_ray
        values = self._unknowns_at(point[None])
        scalable = [u for u in self.unknowns if self.chart.is_signed(u) and make("<=", u, 1) not in self.chart.ranges]
        return {u: value for u in scalable if (value := simple_fraction(float(values[u.name][0]))) not in (0, 1)}


def simple_fraction(value: float) -> Fraction:
    options = (Fraction(value).limit_denominator(limit) for limit in (1, 4, 16, 64, 1000))
    return next(
        (option for option in options if abs(option - value) < 2e-4 * abs(value) + 1e-9),
        Fraction(value).limit_denominator(1000),
    )
