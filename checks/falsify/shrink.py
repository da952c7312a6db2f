"""What Hypothesis does for the search: it shrinks counterexamples, and draws from users' strategies."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from checks.falsify.parameters import Parameter, Point

MOST_TRIES = 80
# Far more than any parameter has simpler values, so that Hypothesis's first draws are mostly the known example.
RUNGS = 96


def shrink(
    parameters: Mapping[str, Parameter], start: Point, breaking: Callable[[Point], Point | None], seed: int
) -> Point:
    """A simple point that `breaking` accepts, as it returns it. That is `start` if there is none."""
    from hypothesis import strategies as st

    def simplest(known: Point, changes: SearchStrategy[Point]) -> Point:
        tried: dict[str, Point | None] = {repr(known): known}

        def accepted(change: Point) -> Point | None:
            if (key := repr(point := {**known, **change})) not in tried and len(tried) <= MOST_TRIES:
                tried[key] = breaking(point)
            return tried.get(key)

        return accepted(_find(changes, accepted, MOST_TRIES, seed) or {}) or known

    def ladder(name: str) -> SearchStrategy[Any]:
        values = [*parameters[name].simpler(start[name]), start[name]]
        return st.integers(0, RUNGS).map(lambda rung: values[min(rung, len(values) - 1)])

    own = {
        name: strategy for name, one in parameters.items() if (strategy := getattr(one, "strategy", None)) is not None
    }
    point = simplest(start, st.fixed_dictionaries({name: ladder(name) for name in parameters if name not in own}))
    for name, strategy in own.items():
        point = simplest(point, st.fixed_dictionaries({name: strategy}))
    return point


def examples(strategy: SearchStrategy[Any], count: int) -> list[Any]:
    """The same ones every time, with the simplest first."""
    drawn: list[Any] = []
    _find(strategy, drawn.append, count, 0)
    return drawn


def _find(strategy: SearchStrategy[Any], condition: Callable[[Any], object], count: int, seed: int) -> Any:
    from hypothesis import Phase, Verbosity, find, settings
    from hypothesis.configuration import set_hypothesis_home_dir
    from hypothesis.errors import NoSuchExample

    phases = (Phase.generate, Phase.shrink)
    options = settings(
        max_examples=count, phases=phases, database=None, deadline=None, derandomize=False, verbosity=Verbosity.quiet
    )
    # Hypothesis caches in the working folder even with no database. It does without if it cannot write here.
    set_hypothesis_home_dir(Path(__file__).with_name("__pycache__") / "hypothesis")
    try:
        with suppress(NoSuchExample):
            return find(strategy, lambda value: bool(condition(value)), settings=options, random=Random(seed))
    finally:
        set_hypothesis_home_dir(None)
