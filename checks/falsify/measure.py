"""The ratio of measured to allowed in one instance, with a confidence interval.

For a tail statement the ratio is the quantile, at the failure probability that it allows, of the ratios of the
draws. So in every case the claim is false exactly when the ratio is above 1, and tightening multiplies the ratio.
"""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from checks.falsify import confidence, rare
from checks.falsify.confidence import Level
from checks.falsify.enclosure import Enclosure, as_value, enclose
from checks.falsify.instances import Subject
from checks.falsify.parameters import Point
from checks.falsify.quantities import Estimated, Random
from checks.falsify.reading import Inadmissible, NeedsDraws, Reading
from numerics.arguments import Floats
from theory.formula.tree import Expr

LARGEST_RATIO = 1e15
BATCH_MICROSECONDS = 20_000
LARGEST_BATCH = 4096
# Draws are tilted where a confirmation would see fewer failures than this, down to the least failure probability.
FEW_FAILURES = 60
LEAST_TAIL = 1e-16
LEARNING_DRAWS = (100, 1500)
TILTED_DRAWS = (1024, 30_000)


class OutOfTime(BaseException):
    """The deadline has passed. It is no `Exception`, so that Hypothesis does not take it for a failing example."""


def read(subject: Subject, point: Point, constants: Mapping[str, float] | None = None) -> Reading:
    """The claim at this point, unless a hypothesis that needs no draws may fail there."""
    reading = Reading(subject, subject.experiment.build(**point), constants)
    for name in subject.integers:
        if isinstance(given := reading.instance.values.get(name), Real) and given % 1:
            raise ValueError(f"the claim takes {name} to be an integer, and the experiment gives {given}")
    ratios = []
    with np.errstate(all="ignore"):
        for hypothesis in subject.statement.hypotheses:
            with suppress(NeedsDraws):
                if not reading.meets(hypothesis):
                    ratios.append(max(float(reading.ratio(hypothesis).high), 1))
    if ratios:
        raise Inadmissible(sum(map(math.log, ratios)))
    return reading


@dataclass(frozen=True)
class Ratio:
    estimate: float
    low: float
    high: float


class Trial:
    """`size` draws of everything random or estimated. Its bounds hold at `level` when `size` is `level.draws`.

    If `may_tilt` and failures are rare, the outcomes come from a `tilt` and have weights.
    """

    def __init__(
        self,
        reading: Reading,
        level: Level,
        size: int,
        generator: np.random.Generator,
        deadline: float = math.inf,
        may_tilt: bool = True,
    ) -> None:
        statement = reading.subject.statement
        if size < level.draws and reading.instance.piloted:
            statement = replace(statement, hypotheses=())
        self._statement = statement
        self._estimated = {n: term for n, term in self._pending(reading).items() if isinstance(term, Estimated)}
        # One part for each estimate and each end of the ratio, and one for the ratios at other constants.
        self._level = level.split(len(self._estimated) + 2 + bool(reading.subject.constants))
        self._draws = _draw(reading, self._estimated, size, generator, deadline)
        bounds = {node: term.bounds(self._draws[node], self._level) for node, term in self._estimated.items()}
        self._reading = reading.given(bounds)
        random = self._pending(self._reading)
        if late := [node for node, term in random.items() if isinstance(term, Estimated)]:
            raise ValueError(f"{late[0]} is estimated, and so is one of its arguments")
        self._measured: dict[Expr, Enclosure] = bounds
        self._weights: Floats | None = None
        self.tilt = self._learn(random, size, generator, deadline) if random and may_tilt else None
        if self.tilt is None:
            self._draws |= _draw(reading, random, size, generator, deadline)
        else:
            # Tilted draws are slower, and each says far more.
            self._level = replace(self._level, draws=min(max(level.draws // 4, TILTED_DRAWS[0]), TILTED_DRAWS[1]))
            size = self._level.draws if size >= level.draws else max(size // 2, LEARNING_DRAWS[0])
            batches, weights = [], []
            for count in _counts(reading, size, deadline):
                source, batch_weights = self.tilt.source(generator, count)
                batches.append(_batch(reading, random, source, count))
                weights.append(batch_weights)
            self._draws |= _joined(batches)
            self._weights = np.concatenate(weights)
        self._measured = {**self._draws, **bounds}

    def _learn(
        self, random: Mapping[Expr, Random | Estimated], size: int, generator: np.random.Generator, deadline: float
    ) -> rare.Tilt | None:
        def ratios(source: np.random.Generator, count: int) -> Floats:
            if time.time() > deadline:
                raise OutOfTime
            drawn = _batch(self._reading, random, source, count)
            return np.broadcast_to(self._ratios(self._reading.given(drawn | self._measured))[0].low, count)

        try:
            with np.errstate(all="ignore"):
                tail = self._tail(self._reading).high
        except NeedsDraws:
            return None
        if not LEAST_TAIL <= tail < FEW_FAILURES / self._level.draws:
            return None
        tilt = rare.learn(ratios, tail, generator, int(np.clip(size / 8, *LEARNING_DRAWS)))
        screening = size < self._level.draws
        return tilt if tilt and (screening or tilt.weighs_the_right_outcomes(ratios, generator)) else None

    def _tail(self, reading: Reading) -> Enclosure:
        failure = self._statement.failure
        return Enclosure(0.0, 0.0) if failure is None else enclose(reading.value(failure))

    def _pending(self, reading: Reading) -> dict[Expr, Random | Estimated]:
        with np.errstate(all="ignore"):
            return {n: term for formula in self._statement.formulas for n, term in reading.pending(formula).items()}

    def low(self, constants: Mapping[str, float] | None = None, among: int = 1) -> float:
        """The ratio's lower end at other values of unspecified `constants`, chosen `among` so many fixed settings."""
        return self._low(*self._ratios(self._reading.given(self._measured, constants)), among)

    def _low(self, ratios: Enclosure, tail: Enclosure, among: int = 1) -> float:
        level = self._level.split(among)
        if self._weights is None:
            return _clipped(confidence.threshold_at_least(ratios.low, tail.high, level))
        lows = np.broadcast_to(ratios.low, self._weights.shape)
        return _clipped(confidence.weighted_threshold_at_least(lows, self._weights, max(tail.high, 1e-300), level))

    def _estimate(self, ratios: Enclosure, tail: Enclosure) -> float:
        if estimates := {node: np.float64(term.estimate(self._draws[node])) for node, term in self._estimated.items()}:
            points = {node: Enclosure(at, at) for node, at in estimates.items()}
            ratios, tail = self._ratios(self._reading.given(self._draws | points))
        if self._weights is not None:
            lows = np.broadcast_to(ratios.low, self._weights.shape)
            return _clipped(confidence.weighted_threshold_estimate(lows, self._weights, tail.high))
        return 0.0 if tail.high >= 1 else _clipped(confidence.threshold_estimate(ratios.low, tail.high))

    def ratio(self) -> Ratio:
        ratios, tail = self._ratios(self._reading.given(self._measured))
        if tail.low >= 1:
            high = 0.0
        elif len(self._draws) == len(self._estimated):
            high = float(ratios.high.max())
        elif self.tilt:
            high = math.inf
        else:
            high = confidence.threshold_at_most(ratios.high, tail.low, self._level)
        low = self._low(ratios, tail)
        return Ratio(_clipped(min(max(self._estimate(ratios, tail), low), high)), low, high)

    def _ratios(self, reading: Reading) -> tuple[Enclosure, Enclosure]:
        """The ratio of each outcome, and the probability with which it may exceed 1."""
        statement = self._statement
        with np.errstate(all="ignore"):
            random = []
            for hypothesis in statement.hypotheses:
                holds = reading.meets(hypothesis)
                if np.ndim(holds):
                    random.append(hypothesis)
                elif not holds:
                    raise Inadmissible
            low, high = reading.guarded(random, statement.conclusion)
            tail = self._tail(reading)
        if math.isnan(tail.low + tail.high) or tail.high < 0:
            raise Inadmissible
        return Enclosure(np.atleast_1d(low), np.atleast_1d(high)), tail


def _draw(
    reading: Reading,
    pending: Mapping[Expr, Random | Estimated],
    size: int,
    generator: np.random.Generator,
    deadline: float,
) -> dict[Expr, Enclosure]:
    if not pending:
        return {}
    return _joined([_batch(reading, pending, generator, count) for count in _counts(reading, size, deadline)])


def _counts(reading: Reading, size: int, deadline: float) -> Iterator[int]:
    batch = int(min(max(BATCH_MICROSECONDS / reading.instance.cost, 1), LARGEST_BATCH))
    for first in range(0, size, batch):
        # A test that runs out of time is given up whole: stopping early could bias it.
        if time.time() > deadline:
            raise OutOfTime
        yield min(batch, size - first)


def _batch(
    reading: Reading, pending: Mapping[Expr, Random | Estimated], generator: np.random.Generator, count: int
) -> dict[Expr, Enclosure]:
    outcomes = None
    if any(isinstance(term, Random) for term in pending.values()):
        if reading.instance.sample is None:
            raise ValueError("an Instance with a Random term needs sample=")
        outcomes = reading.instance.sample(generator, count)
    return {
        node: _checked(node, term.of(outcomes), count, True)
        if isinstance(term, Random)
        else _checked(node, term.draw(generator, count), count, False)
        for node, term in pending.items()
    }


def _joined(batches: Sequence[Mapping[Expr, Enclosure]]) -> dict[Expr, Enclosure]:
    return {
        node: Enclosure(*map(np.concatenate, zip(*(batch[node] for batch in batches), strict=True)))
        for node in batches[0]
    }


def _checked(node: Expr, values: Any, count: int, scalar: bool) -> Enclosure:
    draws = enclose(as_value(values))
    shape = np.shape(draws.low)
    if shape[:1] != (count,) or (scalar and len(shape) > 1):
        raise ValueError(f"{node} must have one value for each of the {count} draws, got the shape {shape}")
    if not np.all(draws.low <= draws.high):
        raise ValueError(f"a draw of {node} is nan")
    return draws


def _clipped(ratio: float) -> float:
    return min(max(ratio, 0.0), LARGEST_RATIO)
