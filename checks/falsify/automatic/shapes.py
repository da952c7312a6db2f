"""The raw material of models: laws, families of numbers, and families of vectors."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy.special import ndtr

from checks.falsify.enclosure import Enclosure, apply, within
from numerics.arguments import Floats

LAWS = ("two-point", "sparse", "bounded", "heavy-tailed", "two-sided heavy-tailed", "normal")
NUMBERS = ("constant", "one spike", "decaying", "growing", "alternating", "scattered")
VECTORS = ("orthonormal", "scattered", "clustered", "opposite", "decaying")
LEVELS = 12
# A normal variable lies beyond this with a probability too small for a double.
NORMAL_REACH = 38.0
_TABLE = 4099

Indices = Sequence[Any]
Family = Callable[[Indices], Enclosure]


def point(values: Any) -> Enclosure:
    """Exact numbers. The last axis holds a vector's coordinates, and has length 1 for a number."""
    values = np.atleast_1d(values)
    return Enclosure(values, values)


@dataclass(frozen=True, eq=False)
class Atoms:
    """A law with finitely many values, so that its support and its moments are known exactly."""

    values: Floats
    chances: Floats

    @classmethod
    def of(cls, kind: str, rarity: float, index: float) -> "Atoms":
        """Its large values have the probability `rarity`. Heavy tails fall like a power with this `index`."""
        sizes: Any = np.ones(1)
        weights: Any = np.ones(1)
        if kind == "bounded":
            sizes, weights = np.arange(1.0, LEVELS) / LEVELS, np.ones(LEVELS - 1)
        elif "heavy" in kind:
            sizes = 3.0 ** np.arange(LEVELS)
            weights = sizes**-index
        if kind in ("sparse", "two-sided heavy-tailed"):
            sizes, weights = np.append(-sizes, sizes), np.tile(weights, 2)
        values, chances = np.append(sizes, 0.0), np.append(rarity * weights / weights.sum(), 1 - rarity)
        order = np.argsort(values)[chances[np.argsort(values)] > 0]
        return cls(values[order], chances[order])

    @property
    def mean(self) -> float:
        return float(self.chances @ self.values)

    def support(self, reach: float) -> Enclosure:
        return Enclosure(self.values.min(keepdims=True), self.values.max(keepdims=True))

    def nodes(self, degree: float) -> tuple[Enclosure, Floats]:
        return point(self.values), self.chances

    def draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        return generator.choice(self.values, shape, p=self.chances)

    def placed(self, standard: Enclosure, indices: Indices) -> Enclosure:
        return standard

    def __str__(self) -> str:
        if len(self.values) > 3:
            spread = math.sqrt(self.chances @ (self.values - self.mean) ** 2)
            ends = f"{self.values.min():.4g} to {self.values.max():.4g}"
            return f"takes {len(self.values)} values from {ends}, with mean {self.mean:.4g} and deviation {spread:.4g}"
        return "is " + ", ".join(
            f"{v:.4g} with probability {p:.4g}" for v, p in zip(self.values, self.chances, strict=True)
        )


@dataclass(frozen=True, eq=False)
class Normal:
    """Its mean and its standard deviation may depend on the index."""

    mean: Family
    deviation: Family

    def support(self, reach: float) -> Enclosure:
        return Enclosure(np.array([-reach]), np.array([reach]))

    def nodes(self, degree: float) -> tuple[Enclosure, Floats]:
        """Gauss's rule, which is exact for a polynomial of this degree, or else short cells with their chances."""
        return _normal_nodes(degree)

    def draw(self, generator: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        return generator.standard_normal(shape)

    def placed(self, standard: Enclosure, indices: Indices) -> Enclosure:
        for op, neutral, given in (("*", 1, self.deviation(indices)), ("+", 0, self.mean(indices))):
            if np.any(given.low != neutral) or np.any(given.high != neutral):
                standard = apply(op, standard, given)  # type: ignore[assignment]
        return standard

    def __str__(self) -> str:
        first = [np.zeros(1, int)] * 4
        mean, deviation = (family(first).middle.item() for family in (self.mean, self.deviation))
        return f"is normal with mean {mean:.4g} and deviation {deviation:.4g}"


@cache
def _normal_nodes(degree: float) -> tuple[Enclosure, Floats]:
    if math.isfinite(degree):
        nodes, weights = np.polynomial.hermite_e.hermegauss(int(degree) // 2 + 1)
        return within(nodes, 0), weights / weights.sum()
    edges = np.append(np.arange(0, 8, 1 / 256), np.linspace(8, NORMAL_REACH, 241))
    chances = -np.diff(ndtr(-edges))
    low, high = np.append(-edges[1:], edges[:-1]), np.append(-edges[:-1], edges[1:])
    return Enclosure(low, high), np.tile(chances, 2)


Law = Atoms | Normal


@dataclass(frozen=True, eq=False)
class Variable:
    """A random number, vector or family. Its coordinates are independent, except that `copies` ignores the indices."""

    law: Law
    coordinates: int = 1
    copies: bool = False


@cache
def _scattered(seed: int) -> Floats:
    return np.random.default_rng(seed).standard_normal(_TABLE)


def _mixed(indices: Indices) -> Any:
    return sum((index * 61**place for place, index in enumerate(indices)), np.zeros(1, int))


def numbers(kind: str, rate: float, seed: int, indices: Indices) -> Floats:
    """A family's values at any indices. With two or more, the spike and the decay are about the diagonal."""
    distance = np.abs(indices[0] - (indices[-1] if len(indices) > 1 else 0))
    if kind == "scattered":
        return _scattered(seed)[_mixed(indices) % _TABLE]
    if kind == "one spike":
        return np.where(distance == 0, 1.0, 0.0)
    power = {"decaying": -rate, "growing": rate}.get(kind, 0.0)
    return (1.0 + distance) ** power * (1 - 2 * (distance % 2) * (kind == "alternating"))


def vectors(kind: str, rate: float, seed: int, dimension: int, indices: Indices) -> Floats:
    """Likewise for vectors, which have length 1 unless they decay. A cluster is tight if `rate` is small."""
    index, axes = _mixed(indices), np.arange(dimension)
    rows = 1.0 * (axes == ((index // 2 if kind == "opposite" else index) % dimension))
    if kind in ("scattered", "clustered"):
        rows = _scattered(seed)[(index * dimension + axes) % _TABLE]
        rows = rows * rate / math.sqrt(dimension) + (axes == 0) if kind == "clustered" else rows
        return rows / np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows * ((1.0 + np.abs(index)) ** -rate if kind == "decaying" else 1 - 2 * (index % 2) * (kind == "opposite"))
