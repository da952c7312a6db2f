"""The two ways to look at a point: a cheap screen that guides the search, and a confirmation that counts."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from checks.falsify.confidence import Level, share
from checks.falsify.forced import forced_constants, stated_constants
from checks.falsify.instances import Subject
from checks.falsify.measure import OutOfTime, Trial, read
from checks.falsify.parameters import Point
from checks.falsify.reading import Inadmissible, Reading
from checks.falsify.results import Measurement
from theory.ledger.vocabulary import free_variables

SCREEN_DRAWS = (24, 512)
CONFIRMATION_DRAWS = (512, 2**19)
SCREEN_MICROSECONDS = 1500
CONFIRMATION_MICROSECONDS = 120_000
OVERHEAD_SECONDS = 0.02
# What a screen counts for if a hypothesis fails, and how much more if its draws are tilted.
CHEAP, TILTED = 0.25, 3.0
LARGEST_SHORTFALL = 1000
# Short of a violation, a regime whose interval has no upper end must be clearly worse to be preferred.
OPEN_ENDED = 0.85


class Screen(NamedTuple):
    """Roughly, the lower end that a confirmation would reach, and the ratio.

    At an inadmissible point there is no ratio, and the score is negative: lower the more the hypotheses fail.
    """

    score: float
    ratio: float | None
    tilted: bool = False


@dataclass
class Tester:
    """Screens and confirmations for one round, which together spend less than `alpha`.

    `entropy` is unique to the round, and seeds its draws. `effort` scales their number. `pressed` gives one
    unspecified constant another value than the stated one.

    A `deadline` makes the number of draws follow the clock where they are slower than the instance's `cost` says.
    It ends the round, unless that `must_finish`. `seconds` is the round's fair part of the time.
    Screens reach into far tails only where a draw costs less than `tilt_below`.
    `spent` counts the work done so far, in ordinary screens.
    """

    subject: Subject
    tighten: float
    alpha: float
    entropy: tuple[int, ...]
    effort: float = 1.0
    deadline: float = math.inf
    pressed: Mapping[str, float] = field(default_factory=dict)
    seconds: float = math.inf
    must_finish: bool = False
    tilt_below: float = math.inf
    confirmations: int = 0
    spent: float = 0.0
    _slowdowns: list[float] = field(default_factory=list)

    @property
    def slowdown(self) -> float:
        """The least of the last few, so that one compilation or import does not count."""
        return max(min(self._slowdowns[-3:], default=1), 1)

    @property
    def _cutoff(self) -> float:
        return math.inf if self.must_finish else self.deadline

    @np.errstate(all="ignore")
    def screen(self, point: Point, care: int = 1) -> Screen:
        """Screens of the same `care`, which multiplies their draws, share their random numbers and so compare well."""
        if (start := time.time()) > self._cutoff:
            raise OutOfTime
        self.spent += CHEAP
        try:
            reading = read(self.subject, point, self.pressed)
            level = self._next_level(reading)
            size = care * self._draws(reading, SCREEN_MICROSECONDS * math.sqrt(self.effort), SCREEN_DRAWS)
            generator = np.random.default_rng([*self.entropy, 1, care])
            trial = Trial(
                reading, level, min(size, level.draws), generator, self._cutoff, reading.instance.cost < self.tilt_below
            )
            self.spent += 1 - CHEAP + (TILTED if trial.tilt else 0)
            if self.deadline < math.inf and not trial.tilt:
                self._slowdowns.append(1e6 * (time.time() - start - OVERHEAD_SECONDS) / (size * reading.instance.cost))
            ratio = trial.ratio()
            score = ratio.low * self.tighten
            open_ended = ratio.high == math.inf and score < 1
            return Screen(
                score * (OPEN_ENDED if open_ended else 1), ratio.estimate * self.tighten, trial.tilt is not None
            )
        except Inadmissible as reason:
            return Screen(-1 - min(reason.shortfall, LARGEST_SHORTFALL), None)

    def confirm(self, point: Point) -> Measurement | None:
        """A valid test on draws that nothing else has seen, at the next share of the round's error probability."""
        reading = read(self.subject, point, self.pressed)
        level = self._next_level(reading)
        self.confirmations += 1
        return measure(reading, point, self.tighten, level, (*self.entropy, 2, self.confirmations), self._cutoff)

    def _next_level(self, reading: Reading) -> Level:
        draws = self._draws(reading, CONFIRMATION_MICROSECONDS * self.effort, CONFIRMATION_DRAWS)
        return Level(self.alpha * share(self.confirmations), draws)

    def _draws(self, reading: Reading, microseconds: float, limits: tuple[int, int]) -> int:
        return int(min(max(microseconds / (reading.instance.cost * self.slowdown), limits[0]), limits[1]))


@np.errstate(all="ignore")
def measure(
    reading: Reading,
    point: Point,
    tighten: float,
    level: Level,
    entropy: tuple[int, ...],
    deadline: float = math.inf,
    may_tilt: bool = True,
) -> Measurement | None:
    """The same arguments give the same measurement, or None if a hypothesis is in doubt."""
    generator = np.random.default_rng(entropy)
    try:
        own = level.split(2) if reading.instance.free else level
        trial = Trial(reading, own, level.draws, generator, deadline, may_tilt)
        ratio = trial.ratio()
    except Inadmissible:
        return None
    names = free_variables(*reading.subject.statement.formulas) - set(reading.subject.constants)
    values = reading.instance.values
    return Measurement(
        point,
        ratio.estimate * tighten,
        ratio.low * tighten,
        ratio.high * tighten if math.isfinite(ratio.high * tighten) else None,
        level.alpha,
        level.draws,
        entropy,
        values={name: values[name] for name in values if name in names and isinstance(values[name], int | float)},
        constants=stated_constants(reading),
        forced=forced_constants(reading, trial, tighten, own, generator, deadline),
        tilted=trial.tilt is not None,
        model=reading.instance.says,
    )
