"""What an experiment returns for a term that is not simply a number: a random variable, a mean or a quantile."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from checks.falsify.confidence import Level, mean_at_least, threshold_at_least, threshold_at_most, threshold_estimate
from checks.falsify.enclosure import Enclosure

Draw = Callable[[np.random.Generator, int], Any]


@dataclass(frozen=True)
class Random:
    """A random variable or event: `of(outcomes)` has one value for each outcome of the instance's `sample`."""

    of: Callable[[Any], Any]


@dataclass(frozen=True)
class OnIntervals:
    """A term whose argument is itself estimated. It gets that argument's `Enclosure`, and must cover all of it."""

    function: Callable[..., Any]

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)


@dataclass(frozen=True)
class Threshold:
    """A predicate that holds where `function` of its other arguments stands in this `relation` to its last.

    A uniform bound over a class is one: the function gives the extreme ratio, so its tightness can be measured.
    """

    relation: str
    function: Any

    def __call__(self, *args: Any) -> Any:
        return self.function(*args) if callable(self.function) else self.function


@dataclass(frozen=True)
class Estimated(ABC):
    """A fixed number that is known through `draw(generator, size)`, which gives `size` independent values."""

    draw: Draw

    @abstractmethod
    def bounds(self, draws: Enclosure, level: Level) -> Enclosure:
        """An interval that misses the number with probability at most `level.alpha`."""

    @abstractmethod
    def estimate(self, draws: Enclosure) -> float: ...


@dataclass(frozen=True)
class Mean(Estimated):
    """An expectation. No test of a mean is valid without knowledge of the tails, so give what is known.

    A `floor` on the values gives a lower confidence bound, and a `ceiling` an upper one. A `spread` s, such that
    E exp(λ(X - EX)) <= exp(λ²s²/2) for all λ, gives both.
    """

    _: KW_ONLY
    floor: float = -math.inf
    ceiling: float = math.inf
    spread: float = math.inf

    def __post_init__(self) -> None:
        if not (self.floor <= self.ceiling and self.spread >= 0):
            raise ValueError("a Mean needs floor <= ceiling and spread >= 0")
        if all(map(math.isinf, (self.floor, self.ceiling, self.spread))):
            raise ValueError("a Mean needs a floor, a ceiling or a spread: without one, no sample bounds it")

    def bounds(self, draws: Enclosure, level: Level) -> Enclosure:
        if draws.low.ndim > 1:
            raise ValueError("each draw of a Mean must be one number")
        if draws.high.min() < self.floor or draws.low.max() > self.ceiling:
            raise ValueError(f"a Mean's draw lies outside its floor {self.floor:g} or its ceiling {self.ceiling:g}")
        level = level.split(2)
        return Enclosure(
            np.float64(mean_at_least(draws.low, level, self.floor, self.spread)),
            np.float64(-mean_at_least(-draws.high, level, -self.ceiling, self.spread)),
        )

    def estimate(self, draws: Enclosure) -> float:
        return float(draws.middle.mean())


@dataclass(frozen=True)
class Quantile(Estimated):
    """The least t with P(X > t) <= `tail`. If each draw is a row of values, the largest such t of any column."""

    tail: float

    def __post_init__(self) -> None:
        if not 0 < self.tail < 1:
            raise ValueError(f"a Quantile's tail must lie strictly between 0 and 1, got {self.tail!r}")

    def bounds(self, draws: Enclosure, level: Level) -> Enclosure:
        lows, highs = np.atleast_2d(draws.low.T), np.atleast_2d(draws.high.T)
        level = level.split(2 * len(lows))
        return Enclosure(
            np.float64(max(threshold_at_least(column, self.tail, level) for column in lows)),
            np.float64(max(threshold_at_most(column, self.tail, level) for column in highs)),
        )

    def estimate(self, draws: Enclosure) -> float:
        return max(threshold_estimate(column, self.tail) for column in np.atleast_2d(draws.middle.T))
