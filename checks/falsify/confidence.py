"""Confidence bounds that hold at every sample size, and the division of a run's error probability among its tests.

Each bound is of Chernoff's kind, so it depends on the error probability α and the number of draws N only through
the rate log(1/α)/N. A screen therefore predicts what a confirmation will show, by using its rate on fewer draws.
Quantiles use the binomial tail. Means and weighted draws use a betting bound, which needs only a floor, or Gaussian
concentration.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import rel_entr

from numerics.arguments import Floats

FALSE_ALARM = 1e-6
_BETS = 1 / (1 + 2.0 ** np.arange(-4, 12))
_BET_COSTS = -np.log1p(-_BETS) - _BETS


def share(index: int) -> float:
    """Weights for index = 0, 1, 2, ..., any finite number of which add up to less than 1."""
    return 1 / ((index + 1) * (index + 2))


@dataclass(frozen=True)
class Level:
    """An error probability, and the number of draws on which it is to hold."""

    alpha: float
    draws: int

    @property
    def rate(self) -> float:
        return -math.log(self.alpha) / self.draws

    def split(self, parts: int) -> "Level":
        return Level(self.alpha / parts, self.draws)


def mean_at_least(draws: Floats, level: Level, floor: float, spread: float) -> float:
    """A lower confidence bound on the mean of a variable that is at least `floor`, or sub-Gaussian with scale `spread`.

    Either may be infinite, and the better of the two bounds is returned.
    """
    level = level.split(2)
    bound = float(draws.mean()) - spread * math.sqrt(2 * level.rate)
    return max(bound, floor + _by_betting(np.maximum(draws - floor, 0), level)) if math.isfinite(floor) else bound


def _by_betting(draws: Floats, level: Level) -> float:
    """For X >= 0 of mean at most m, the product of the 1 + λ(X/m - 1) has mean at most 1, so it is seldom above 1/α.

    Fan's inequality, log(1 + λy) >= λy - ψ(λ)y² for y >= -1 with ψ(λ) = -log(1 - λ) - λ, makes that a quadratic
    condition on gain = (sample mean)/m - 1. It needs no moment, and adapts to the sample's variance.
    """
    mean = float(draws.mean())
    if mean <= 0:
        return 0.0
    variance = float((draws / mean).var())
    square = _BET_COSTS * (variance + 1)
    linear = _BETS - 2 * _BET_COSTS * variance
    constant = _BET_COSTS * variance + level.split(len(_BETS)).rate
    discriminant = linear**2 - 4 * square * constant
    wins = (linear > 0) & (discriminant >= 0)
    gain = (2 * constant[wins] / (linear[wins] + np.sqrt(discriminant[wins]))).min(initial=math.inf)
    return mean / (1 + float(gain))


def threshold_at_least(draws: Floats, tail: float, level: Level) -> float:
    """A lower confidence bound on every t with P(X > t) <= `tail`: an order statistic, by the binomial tail bound."""

    def evidence(frequency: float) -> float:
        return float(rel_entr(frequency, tail) + rel_entr(1 - frequency, 1 - tail)) - level.rate

    if tail <= 0:
        return float(draws.max())
    if tail >= 1 or evidence(1.0) <= 0:
        return -math.inf
    frequency = brentq(evidence, tail, 1.0, xtol=1e-12) + 1e-11
    return largest(draws, min(math.ceil(frequency * len(draws)), len(draws)))


def threshold_at_most(draws: Floats, tail: float, level: Level) -> float:
    """An upper confidence bound on the least t with P(X > t) <= `tail`."""
    return -threshold_at_least(-draws, math.nextafter(1 - tail, 2), level)


def weighted_threshold_at_least(draws: Floats, weights: Floats, tail: float, level: Level) -> float:
    """As `threshold_at_least`, for tilted draws with their likelihood ratios.

    At a true threshold t, Y = weight·1{X > t}/tail has mean at most 1, so the product of the 1 + λ(Y - 1) is seldom
    above 1/α. That product only falls as t grows, so trying every t costs nothing more.
    """
    order, bets = np.argsort(-draws), _BETS[2:, None]
    gains = np.log1p(bets / (1 - bets) * np.minimum(weights[order] / tail, 1e100)).cumsum(axis=1) / len(draws)
    rejected = (gains + np.log1p(-bets)).max(axis=0) > level.split(len(bets)).rate
    return float(draws[order[rejected.argmax()]]) if rejected.any() else -math.inf


def weighted_threshold_estimate(draws: Floats, weights: Floats, tail: float) -> float:
    order = np.argsort(-draws)
    return float(draws[order[min(int(weights[order].cumsum().searchsorted(tail * len(draws))), len(draws) - 1)]])


def threshold_estimate(draws: Floats, tail: float) -> float:
    return largest(draws, min(math.floor(tail * len(draws)) + 1, len(draws)))


def largest(draws: Floats, rank: int) -> float:
    return float(np.partition(draws, -rank)[-rank])
