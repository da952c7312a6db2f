"""Shrinking a counterexample, with Hypothesis."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from checks.falsify.drawing import simplest_with
from checks.falsify.parameters import Parameter, Point

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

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

        return accepted(simplest_with(changes, accepted, MOST_TRIES, seed) or {}) or known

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
