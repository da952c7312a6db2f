"""Drawing from a Hypothesis strategy outside a test, with the same result every time."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def examples(strategy: SearchStrategy[Any], count: int) -> list[Any]:
    """The same ones every time, with the simplest first."""
    drawn: list[Any] = []
    simplest_with(strategy, drawn.append, count, 0)
    return drawn


def simplest_with(strategy: SearchStrategy[Any], condition: Callable[[Any], object], count: int, seed: int) -> Any:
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
