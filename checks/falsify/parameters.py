"""The ranges that an experiment is searched over. Each maps the unit interval onto its values."""

import json
import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from checks.falsify.drawing import examples

# A number, a string, or what a user's strategy gives.
Setting = Any
Point = Mapping[str, Setting]
DRAWN_EXAMPLES = 300
MOST_OTHERS = 12


@dataclass(frozen=True)
class Real:
    """Numbers from `low` to `high`: on a logarithmic scale if both are positive, else on a linear one.

    `aim=False` keeps the search from solving for this parameter, which is worth saying if changing it is costly.
    `meaning` is shown beside results. `default` is its value in points that were saved before it was added.
    """

    low: float
    high: float
    meaning: str = ""
    _: KW_ONLY
    aim: bool = True
    default: float | None = None

    def __post_init__(self) -> None:
        if not -math.inf < self.low < self.high < math.inf:
            raise ValueError(f"a range needs finite ends with low < high, got {self.low!r} and {self.high!r}")

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high

    def at(self, position: float) -> Setting:
        low, high, position = self.low, self.high, min(max(position, 0.0), 1.0)
        value = low ** (1 - position) * high**position if low > 0 else low + (high - low) * position
        return float(min(max(value, low), high))

    def position(self, value: Setting) -> float:
        scale = math.log if self.low > 0 else float
        return (scale(float(value)) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def simpler(self, value: Setting) -> list[Setting]:
        """Values to try in place of this one, the simplest first."""
        number = float(value)
        rounded = [0.0, 1.0, *(float(f"{number:.{digits}g}") for digits in (1, 2, 4, 8))]
        return self._until(value, rounded)

    def _until(self, value: Setting, values: list[float]) -> list[Setting]:
        ordered = list(dict.fromkeys([*values, value]))
        return [other for other in ordered[: ordered.index(value)] if other in self]


@dataclass(frozen=True)
class Integer(Real):
    """Whole numbers from `low` to `high`, on the same scale as `Real`."""

    low: int
    high: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (isinstance(self.low, int) and isinstance(self.high, int)):
            raise ValueError(f"an Integer's ends must be integers, got {self.low!r} and {self.high!r}")

    def __contains__(self, value: object) -> bool:
        return isinstance(value, int) and super().__contains__(value)

    def at(self, position: float) -> int:
        return min(max(round(float(super().at(position))), self.low), self.high)

    def simpler(self, value: Setting) -> list[Setting]:
        position = self.position(value)
        smaller = {self.at(position * part) for part in (0, 0.25, 0.5, 0.75, 0.9)}
        return self._until(value, sorted({*smaller, int(value), round(int(value), 1 - len(str(value)))}))


class Choice:
    """One of some named options, the simplest first."""

    def __init__(self, *options: Setting, meaning: str = "", default: Setting = None) -> None:
        if not options or not all(isinstance(option, str | int | float) for option in options):
            raise ValueError(f"a Choice takes one or more strings or numbers, got {options!r:.60}")
        self.options, self.meaning, self.default = options, meaning, default

    def __contains__(self, value: object) -> bool:
        return value in self.options

    def at(self, position: float) -> Setting:
        return self.options[int(position * len(self.options)) % len(self.options)]

    def position(self, value: Setting) -> float:
        return (self.options.index(value) + 0.5) / len(self.options)

    def others(self, value: Setting) -> list[float]:
        """The positions of the other options, or of some if there are many."""
        count = min(len(self.options), MOST_OTHERS)
        return [at for index in range(count) if self.at(at := (index + 0.5) / count) != value]

    def simpler(self, value: Setting) -> list[Setting]:
        return list(self.options[: self.options.index(value)])


class Drawn(Choice):
    """Values from a Hypothesis strategy. They are saved with the run, so they must be JSON data."""

    def __init__(self, strategy: Any, meaning: str = "") -> None:
        try:
            self.strategy = strategy.map(lambda value: json.loads(json.dumps(value, allow_nan=False)))
            self.options = tuple(examples(self.strategy, DRAWN_EXAMPLES))
        except (AttributeError, TypeError, ValueError) as error:
            raise ValueError(f"Drawn needs a strategy of finite numbers, strings, lists or dicts: {error}") from None
        self.meaning, self.default = meaning, None

    def __contains__(self, value: object) -> bool:
        return True


Parameter = Real | Choice


def describe(point: Point) -> str:
    def text(value: Setting) -> str:
        long = isinstance(value, float) or (isinstance(value, int) and value >= 10**6)
        return f"{value:.4g}" if long else str(value)

    return ", ".join(f"{name}={text(value)}" for name, value in point.items())
