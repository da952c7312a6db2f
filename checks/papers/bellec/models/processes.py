"""Proposition 10, its fixed point (35) and Theorem 12: processes indexed by bounded functions on a finite space.

Only the number of observations in each cell matters, so a draw costs the same for any n.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.linalg import hadamard

from checks.falsify import Choice, Enclosure, Inadmissible, Instance, Integer, Mean, Random, Real, experiment, within
from checks.papers.bellec.models.points import INSIDE, POINT_TERMS, SOLVER_ERROR, Axes, Points
from checks.papers.bellec.models.regression import DEVIATIONS
from numerics.arguments import Floats

CELL_MICROSECONDS = 0.25
SIGNS = "256^size independent signs"
# By Tusnády's inequality, a sum of n signs is within 2 + Z²/4 of √n·Z for a standard normal Z, here at most 38.
COUPLING = 2 + 38**2 / 4
# The letters of a sample only name it; its draws come from the experiment.
SAMPLE = {"Z": "the sample", "eps": "its signs", "Z_0": "one more point", "value": "a function's value at a point"}


def frequencies(probabilities: Floats, n: int, generator: np.random.Generator, size: int) -> Floats:
    return generator.multinomial(n, probabilities, size) / n


def signed_frequencies(probabilities: Floats, n: int, generator: np.random.Generator, size: int) -> Floats:
    """Σ ε_i 1{Z_i in the cell}/n, for each cell."""
    counts = generator.multinomial(n, probabilities, size)
    return (2 * generator.binomial(counts, 0.5) - counts) / n


def mean_supremum(draw: Any, peak: float, n: int) -> Mean:
    """A non-negative Rademacher supremum. An observation moves it by at most 2·peak/n, whence McDiarmid's spread."""
    return Mean(draw, floor=0, ceiling=peak / INSIDE, spread=peak / INSIDE / math.sqrt(n))


@dataclass(frozen=True, eq=False)
class Functions:
    """One function a row, with its values on cells of the given probabilities."""

    values: Floats
    probabilities: Floats

    @property
    def peak(self) -> float:
        return float(np.abs(self.values).max())

    @property
    def second_moment(self) -> float:
        return float((self.values**2 @ self.probabilities).max())

    @property
    def cost(self) -> float:
        return 0.5 + CELL_MICROSECONDS * len(self.probabilities)

    def scores(self, n: int, generator: np.random.Generator, size: int) -> Floats:
        return signed_frequencies(self.probabilities, n, generator, size) @ self.values.T


@lru_cache(maxsize=64)
def _pattern(functions: str, size: int) -> Floats:
    if functions == "spikes":
        return np.eye(size)
    if functions == "random":
        return np.random.default_rng(size).uniform(-1, 1, (size, size + 1))
    rows = np.eye(size) if functions == "±spikes" else hadamard(2 ** size.bit_length())[1 : size + 1]
    return rows if functions == "orthogonal" else np.vstack([rows, -rows])


def functions_of(functions: str, size: int, mass: float, b: float) -> Functions:
    """Functions bounded by b that vanish outside a set of probability `mass`."""
    pattern = _pattern(functions, size)
    cells = pattern.shape[1]
    values = np.column_stack([pattern, np.zeros(len(pattern))]) * b * INSIDE
    return Functions(values, np.append(np.full(cells, mass / cells), 1 - mass))


CLASS: dict[str, Any] = {
    "n": Integer(1, 10**12, "the number of observations"),
    "mass": Real(1e-8, 1, "the probability of the set outside which the functions vanish"),
    "size": Integer(1, 48, "the number of functions up to sign, or the exponent of that number"),
    "functions": Choice("±spikes", "spikes", "±orthogonal", "orthogonal", "random", meaning="the kind of functions"),
    "b": Real(1e-6, 1e6, "the bound on the functions' values"),
}
WIDE_CLASS = {**CLASS, "functions": Choice(*CLASS["functions"].options, SIGNS, meaning="the kind of functions")}
METRIC = Real(1e-6, 1e6, "the factor by which second moments exceed the quadratic form Q")


def _localized(functions: Functions, n: int, metric: Points, radius: float) -> Mean:
    if not metric.reaches(radius):
        raise Inadmissible

    def draw(generator: np.random.Generator, size: int) -> Enclosure:
        scores = functions.scores(n, generator, size)
        both = metric.hull.support_from_scores(np.vstack([scores, -scores]), radius / metric.scale)
        return within(np.maximum(both[:size], both[size:]), SOLVER_ERROR * np.abs(scores).max(axis=1))

    return mean_supremum(draw, functions.peak, n)


def _localized_signs(b: float, n: int, metric: Axes, radius: float) -> Mean:
    """The functions are ±b times independent signs, too many to list, so the process is nearly that of normal axes."""
    normal = replace(metric, scale=1.0).width(radius / metric.scale)

    def draw(generator: np.random.Generator, size: int) -> Enclosure:
        low, high = normal.draw(generator, size)
        return Enclosure(b * (low / math.sqrt(n) - COUPLING / n), b * (high / math.sqrt(n) + COUPLING / n))

    return mean_supremum(draw, b, n)


def _rademacher_instance(n: int, L: float, reach: float, copies: int = 1, **given: Any) -> Instance:
    """Q(θ) is E h_θ²/L, so that the last hypothesis of (31) holds with equality."""
    peak = given["b"] * INSIDE
    metric: Points | Axes
    localized: Any
    if given["functions"] == SIGNS:
        metric = Axes(256 ** given["size"], scale=peak / math.sqrt(L) / INSIDE)
        functions, cost, localized = None, 0.0, lambda _, *rest: _localized_signs(peak, *rest)
    else:
        functions = functions_of(**given)
        deviation = math.sqrt(functions.second_moment)
        rows = (functions.values * np.sqrt(functions.probabilities))[:, :-1] / deviation
        metric = Points(rows, False, deviation / math.sqrt(L) / INSIDE, copies=copies)
        peak, cost, localized = functions.peak, functions.cost, _localized
    R = metric.scale / INSIDE
    terms = {
        **POINT_TERMS,
        "signed_sample": True,
        "bounded_by": lambda h, count, bound: peak <= bound,
        "dominated": lambda h, mu, count, factor, point: factor >= L,
        "local_complexity": lambda h, mu, count, radius, *sample: localized(h, n, mu, radius),
    }
    values = {
        **SAMPLE,
        "h": functions or SIGNS,
        "mu": metric,
        "M": metric.count,
        "n": n,
        "b": given["b"],
        "L": L,
        "R": R,
        "r": reach * R,
    }
    return Instance(values, terms, cost=cost + 2 * metric.cost(reach * R), free=("C",))


@experiment(
    "bellec.prop10",
    "bellec.prop10.sharp",
    "bellec.prop10.sharp.sum",
    reach=Real(0.1, 1, "the radius r over R"),
    **WIDE_CLASS,
    L=METRIC,
)
def localized_rademacher(**setting: Any) -> Instance:
    return _rademacher_instance(**setting)


@experiment(
    "bellec.eq35",
    "bellec.eq35.repaired",
    "bellec.eq35.sharp",
    **WIDE_CLASS,
    L=METRIC,
    copies=Integer(1, 1000, "how many times each function is listed"),
)
def rademacher_fixed_point(**setting: Any) -> Instance:
    """With a large C, the hypotheses need hundreds of functions; listing `copies` of each provides them cheaply."""
    return _rademacher_instance(**setting, reach=0.5)


@experiment("bellec.thm12", x=DEVIATIONS, **CLASS)
def talagrand(x: float, n: int, **given: Any) -> Instance:
    functions = functions_of(**given)
    rounding = 1e-13 * functions.peak

    def largest(generator: np.random.Generator, size: int) -> Enclosure:
        scores = functions.scores(n, generator, size)
        # Any one score has mean zero, and taking it away leaves a variable that is at least 0.
        return within(scores.max(axis=1) - scores[:, 0], rounding)

    def deviation(seen: Floats) -> Enclosure:
        return within(((functions.probabilities - seen) @ functions.values.T).max(axis=1), rounding)

    span = float(np.abs(functions.values - functions.values[0]).max())
    terms = {
        "signed_sample": True,
        "class_peak": functions.peak,
        "second_moment": functions.second_moment,
        "complexity": mean_supremum(largest, span, n),
        "deviation": Random(deviation),
    }
    return Instance(
        {**SAMPLE, "T": functions, "n": n, "x": x, "b": given["b"], "v": functions.second_moment / INSIDE},
        terms,
        sample=lambda generator, size: frequencies(functions.probabilities, n, generator, size),
        cost=2 * functions.cost,
    )
