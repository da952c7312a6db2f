"""An evolutionary climb towards a violation, within one layout."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from theory.formula.tree import Expr
from theory.models.arrays import Scope, World
from theory.models.layout import Layout
from theory.models.moves import Move, Rounding
from theory.models.spaces import Array

# Scores. Below zero is a violation; the lower, the clearer.
TIED, UNDEFINED, UNMET = 0.4, 1.5, 2.0
ISLAND = 16
_SIMPLE = np.array([0, 0, 0, 1, 1, 1, 1, -1, -1, -1, 2, 2, -2, 0.5, 0.5, -0.5, 3, -3, 4, 0.25, 0.1, 10, -10])


@dataclass(frozen=True)
class Landscape:
    """Each move has one gene of its own, after the layout's."""

    layout: Layout
    moves: list[Move]
    style: str

    @property
    def genes(self) -> int:
        return self.layout.genes + len(self.moves)

    def world(self, genes: Array, rounding: Rounding | None = None) -> World:
        world = self.layout.world(genes)
        for move, tight in zip(self.moves, genes[self.layout.genes :], strict=True):
            move.apply(self.layout, world, tight, rounding)
        return world

    def scores(self, genes: Array) -> Array:
        return self.scored(self.world(genes), genes.shape[1])

    def scored(self, world: World, size: int) -> Array:
        question, scope = self.layout.question, Scope(world)
        unmet = np.zeros(size)
        for hypothesis in question.hypotheses:
            margin = scope.value(hypothesis)[:, 0]
            unmet += np.where(margin > 0, 0, np.where(margin <= 0, 0.01 - margin, 1.5))
        margin = scope.margin(question.goal, self.style)[:, 0]
        # Equality, as at zero or for a constant, is nearly a violation but seldom leads to one. It is one of `<`.
        margin = np.where(np.abs(margin) < 1e-8, np.where(margin < 0, self._tie(), TIED), margin)
        return np.where(unmet > 0, UNMET + unmet, np.where(np.isnan(margin), UNDEFINED, margin))

    def _tie(self) -> float:
        strict = any(node.op in ("<", ">", "!=", "not") for node in _skeleton(self.layout.question.goal))
        return -1e-2 if strict else TIED


def _skeleton(formula: Expr) -> Iterator[Expr]:
    yield formula
    if formula.op in ("and", "or", "all", "any", "lambda", "implies"):
        for part in formula.args:
            yield from _skeleton(part)


def drawn(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Some models have only simple numbers, where ties and equalities are common, and some have none."""
    spread = np.exp(rng.standard_normal(shape) * rng.choice([0.5, 1.2, 2.2], shape[-1]))
    signed = np.where(rng.random(shape) < 0.6, spread, -spread)
    return np.where(rng.random(shape) < rng.choice([0, 0.5, 1], shape[-1]), rng.choice(_SIMPLE, shape), signed)


def climb(landscape: Landscape, rng: np.random.Generator, size: int) -> Iterator[tuple[Array, Array]]:
    """The population and its scores after each generation. Selection is within islands, which keeps it varied."""
    genes = drawn(rng, (landscape.genes, size))
    scores = landscape.scores(genes)
    while True:
        yield genes, scores
        order = np.argsort(scores.reshape(-1, ISLAND), 1, kind="stable") + np.arange(0, size, ISLAND)[:, None]
        parents = np.take_along_axis(order, (rng.random(order.shape) ** 3 * ISLAND).astype(int), 1).ravel()
        children = _mutated(rng, genes[:, parents], *(genes[:, rng.permuted(order, axis=1).ravel()] for _ in "ab"))
        both = np.concatenate([landscape.scores(children).reshape(-1, ISLAND), scores.reshape(-1, ISLAND)], 1)
        best = np.argsort(both, 1, kind="stable")[:, :ISLAND]
        kept = (best % ISLAND + np.arange(0, size, ISLAND)[:, None] + size * (best >= ISLAND)).ravel()
        genes, scores = np.concatenate([children, genes], 1)[:, kept], np.take_along_axis(both, best, 1).ravel()


def _mutated(rng: np.random.Generator, genes: Array, first: Array, second: Array) -> Array:
    count, size = shape = genes.shape
    step = rng.standard_normal(shape) * np.exp(rng.uniform(-4, 0.5, size))
    kind = rng.random(size)
    options = [
        (0.3, genes * np.exp(step)),
        (0.5, genes + step),
        (0.65, drawn(rng, shape)),
        (0.78, genes[rng.integers(count, size=size), np.arange(size)] * np.where(rng.random(shape) < 0.75, 1, -1)),
        (0.85, genes * np.exp(step[0])),
    ]
    along_ridge = genes + (first - second) * rng.uniform(0.3, 1.5, size)
    changed = np.select([kind < share for share, _ in options], [option for _, option in options], along_ridge)
    share = np.where(kind >= 0.85, 1, rng.choice([0, 1 / count, 0.3, 1], size))
    picked = (rng.random(shape) < share) | (np.arange(count)[:, None] == rng.integers(count, size=size))
    children = np.clip(np.where(picked, changed, genes), -1e5, 1e5)
    return np.where(np.abs(children) < 1e-4, 0, children)
