"""What the outcome stands for inside an expectation: the whole support at once, a list of all outcomes, or draws."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from checks.falsify.automatic.shapes import Indices, Normal
from checks.falsify.enclosure import Enclosure
from checks.falsify.reading import Inadmissible
from numerics.arguments import Floats

MOST_OUTCOMES = 5000
MOST_COORDINATES = 20_000


class TooLarge(Inadmissible):
    """There are too many outcomes or terms to list."""


class Outcome:
    """`count` outcomes. A table's axes are the outcomes, each index from its `starts` on, and the coordinates."""

    def __init__(
        self, tables: Mapping[str, Enclosure], starts: Mapping[str, list[int]], count: int, depth: int
    ) -> None:
        self.tables, self.starts, self.count = tables, starts, count
        self._rows = np.arange(count).reshape(-1, *[1] * depth)

    def __call__(self, name: str, indices: Indices) -> Enclosure:
        places = (
            self._rows,
            *(index[..., 0] - start for index, start in zip(indices, self.starts[name], strict=False)),
        )
        low, high = self.tables[name]
        return Enclosure(found := low[places], found if high is low else high[places])


class Survey:
    """Answers with a variable's whole support, a normal one's up to `reach`, and notes which indices were asked for."""

    count = 1

    def __init__(self, values: Mapping[str, Any], depth: int, reach: float) -> None:
        self.values, self.depth, self.reach = values, depth, reach
        self.asked: dict[str, list[Indices]] = {}

    def __call__(self, name: str, indices: Indices) -> Enclosure:
        self.asked.setdefault(name, []).append(indices)
        variable = self.values[name]
        return Enclosure(*(np.repeat(end, variable.coordinates) for end in variable.law.support(self.reach)))

    @property
    def has_normal(self) -> bool:
        return any(isinstance(self.values[name].law, Normal) for name in self.asked)

    def box(self, name: str) -> tuple[list[int], tuple[int, ...]]:
        """The least indices and the shape of a table that has all that was read.

        If an expectation reads one member of a family, whichever that is, then one entry serves for all members.
        """
        asked, coordinates = self.asked[name], self.values[name].coordinates
        axes = list(zip(*asked, strict=True))
        if all(index.ndim <= self.depth + 1 and np.array_equal(index, axis[0]) for axis in axes for index in axis):
            return [], (coordinates,)
        starts = [min(int(index.min()) for index in axis) for axis in axes]
        ends = [max(int(index.max()) for index in axis) for axis in axes]
        return starts, (*(end + 1 - start for start, end in zip(starts, ends, strict=True)), coordinates)

    @property
    def width(self) -> int:
        return sum(math.prod(self.box(name)[1]) for name in self.asked)

    def listed(self, degree: float, most: int) -> tuple[Outcome, Floats]:
        """Every outcome, with its probability."""
        boxes = {name: self.box(name) for name in self.asked}
        nodes = {name: self.values[name].law.nodes(degree) for name in boxes}
        if self.width > 32:
            raise TooLarge
        sizes = [len(nodes[name][1]) for name, (_, shape) in boxes.items() for _ in range(math.prod(shape))]
        if (count := math.prod(sizes)) > min(most, MOST_OUTCOMES):
            raise TooLarge
        picks, chances, tables = np.indices(sizes).reshape(len(sizes), count).T, np.ones(count), {}
        for name, (_, shape) in boxes.items():
            own, picks = np.hsplit(picks, [math.prod(shape)])
            tables[name] = Enclosure(*(end[own].reshape(count, *shape) for end in nodes[name][0]))
            chances = chances * nodes[name][1][own].prod(axis=1)
        starts = {name: box[0] for name, box in boxes.items()}
        return Outcome(tables, starts, count, self.depth), chances.reshape(-1, *[1] * (self.depth + 1))

    def drawn(self, generator: np.random.Generator, size: int) -> Outcome:
        boxes = {name: self.box(name) for name in self.asked}
        tables = {name: self.values[name].law.draw(generator, (size, *shape)) for name, (_, shape) in boxes.items()}
        exact = {name: Enclosure(table, table) for name, table in tables.items()}
        return Outcome(exact, {name: box[0] for name, box in boxes.items()}, size, self.depth)
