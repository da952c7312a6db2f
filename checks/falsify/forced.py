"""What measurements force on a claim's unspecified constants, one at a time, the others being as stated."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from checks.falsify.confidence import Level
from checks.falsify.measure import Trial
from checks.falsify.parameters import Setting
from checks.falsify.reading import TERMS, Inadmissible, Reading
from theory.formula.tree import conjuncts, variable

REACH = 1e9
BISECTIONS = 13
MOST_TESTS = 3 + 2 * BISECTIONS
# Bisection on the same draws picks its values by them, so it pays for every value that it could have tried.
MOST_VALUES = 1 + 2 ** (BISECTIONS + 1)
# Where nothing is forced yet, a constant is tried this many times larger and smaller than stated.
PROBE = 30


@dataclass(frozen=True)
class Forced:
    """The claim was seen to break with the constant at `above`, and on smaller values; likewise `below`, and larger."""

    name: str
    stated: float
    above: float | None = None
    below: float | None = None

    def __str__(self) -> str:
        parts = [f"{self.name} {sign} {end:.3g}" for sign, end in ((">", self.above), ("<", self.below)) if end]
        return (" or " if self.above and self.below and self.above >= self.below else " and ").join(parts)


def strongest(found: Iterable[Forced]) -> tuple[Forced, ...]:
    by_name: dict[str, Forced] = {}
    for new in found:
        old = by_name.setdefault(new.name, new)
        above = max(filter(None, (old.above, new.above)), default=None)
        below = min(filter(None, (old.below, new.below)), default=None)
        by_name[new.name] = Forced(old.name, old.stated, above, below)
    return tuple(by_name.values())


def next_pressure(known: Sequence[Forced], turn: int) -> dict[str, float]:
    """One constant at the edge of what is forced. Any regime that breaks the claim there moves the edge on."""
    edges = [
        {one.name: edge}
        for one in sorted(known, key=lambda one: not str(one))
        for edge in [*filter(None, (one.above, one.below))] or (one.stated / PROBE, one.stated * PROBE)
    ]
    return edges[turn % len(edges)] if edges else {}


def stated_constants(reading: Reading) -> dict[str, Setting]:
    """A constant that stands for an object, such as a procedure, is given by a name."""
    named = {name: value for name, value in reading.instance.values.items() if isinstance(value, str)}
    with np.errstate(all="ignore"):
        return {name: named.get(name) or reading.number(variable(name)) for name in reading.subject.constants}


def forced_constants(
    reading: Reading, trial: Trial, tighten: float, level: Level, generator: np.random.Generator, deadline: float
) -> tuple[Forced, ...]:
    """The edges for each constant, or only for the one that the reading overrides.

    A constant inside a term's argument changes what is measured, so each value needs a smaller test of its own; these
    share `level`. Unless the instance calls it free, it stays as stated.
    """
    inside = {
        name
        for formula in reading.subject.statement.formulas
        for part in conjuncts(formula)
        for c in reading.spelled_out(part).walk()
        if c.op in TERMS
        for name in c.variables()
    }
    stated = {name: value for name, value in stated_constants(reading).items() if isinstance(value, float)}
    free = reading.instance.free

    def breaks(name: str, value: float) -> bool:
        with suppress(Inadmissible):
            if name not in inside:
                return trial.low({name: value}, MOST_VALUES * len(stated)) * tighten > 1
            small = Level(level.alpha / (MOST_TESTS * len(free)), max(level.draws // 8, 128))
            changed = Reading(reading.subject, reading.instance, {name: value})
            return Trial(changed, small, small.draws, generator, deadline).low() * tighten > 1
        return False

    varied = reading.overrides or [name for name in stated if name in free or name not in inside]
    return tuple(_edges(name, stated[name], partial(breaks, name)) for name in varied)


def _edges(name: str, stated: float, breaks: Callable[[float], bool]) -> Forced:
    least, most = max(stated / REACH, 1 / REACH), min(stated * REACH, REACH)
    marks = {value: breaks(value) for value in (least, stated, most)}
    if all(marks.values()):
        return Forced(name, stated, most, least)
    edges = {}
    for low, high in ((least, stated), (stated, most)):
        if marks[low] != marks[high]:
            bad, good = (low, high) if marks[low] else (high, low)
            for _ in range(BISECTIONS):
                middle = math.sqrt(bad * good)
                bad, good = (middle, good) if breaks(middle) else (bad, middle)
            # Three digits, rounded into the broken side.
            unit = 10.0 ** (math.floor(math.log10(bad)) - 2)
            edges[marks[low]] = unit * (math.floor if marks[low] else math.ceil)(bad / unit)
    return Forced(name, stated, edges.get(True), edges.get(False))
