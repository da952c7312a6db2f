"""Importance sampling for failure probabilities too small to see in plain draws.

An outcome is a function of standard normals (see `latent`). The cross-entropy method learns a mixture from which to
draw those instead: in each step it fits the mixture to the worst draws of the last, until these are as rare as the
claim allows. The mixture has a part for each way in which large deviations come about: all the coordinates shift or
spread, they lean to one of two sides, or one of them jumps.

Whatever is learnt, a fresh draw's weight times the indicator of an event has that event's probability as its mean.
So a poor mixture costs power, and never validity. For a law with few values, the weight is that of the value and not
of the normal behind it, which is far steadier.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtr

from checks.falsify.latent import Block, Latent, layout
from numerics.arguments import Floats

Ratios = Callable[[np.random.Generator, int], Floats]
ELITE = 0.12
MOST_STEPS = 12
LEAST_SHARE = 0.03
MOST_COORDINATES = 20_000
CHECK_DRAWS = 61


class Piece:
    """One block's columns of some rows of normals."""

    def __init__(self, block: Block, start: int, rows: Floats) -> None:
        self.columns, self.edges = slice(start, start + block.width), np.array([-np.inf, *block.edges, np.inf])
        self.normals = rows[:, self.columns]
        self.cells = np.searchsorted(block.edges, self.normals) if block.edges else None

    def log_ratios(self, mean: Floats, variance: Floats) -> Floats:
        """For each entry, its likelihood under this normal law over that under the standard one."""
        if self.cells is None:
            z = self.normals
            return z * (z * ((1 - 1 / variance) / 2) + mean / variance) - (mean**2 / variance + np.log(variance)) / 2
        table = _log_chances((self.edges - mean[:, None]) / np.sqrt(variance)[:, None]) - _log_chances(self.edges)
        return table[np.arange(len(table)), self.cells]


def _log_chances(edges: Floats) -> Floats:
    return np.log(np.where(edges[..., :-1] > 0, -np.diff(ndtr(-edges)), np.diff(ndtr(edges))) + 1e-300)


@dataclass(frozen=True, eq=False)
class Product:
    """Independent normals."""

    mean: Floats
    variance: Floats

    def move(self, normals: Floats, generator: np.random.Generator) -> Floats:
        return self.mean + np.sqrt(self.variance) * normals

    def log_density(self, pieces: list[Piece]) -> Floats:
        """Relative to the standard normal's."""
        return sum(one.log_ratios(self.mean[one.columns], self.variance[one.columns]).sum(axis=1) for one in pieces)  # type: ignore[return-value]


@dataclass(frozen=True)
class Jump:
    """One coordinate, chosen evenly, is shifted."""

    shift: float

    def move(self, normals: Floats, generator: np.random.Generator) -> Floats:
        normals[np.arange(len(normals)), generator.integers(normals.shape[1], size=len(normals))] += self.shift
        return normals

    def log_density(self, pieces: list[Piece]) -> Floats:
        logs = np.hstack([one.log_ratios(np.array([self.shift]), np.ones(1)) for one in pieces])
        return np.log(np.exp(np.minimum(logs, 700)).mean(axis=1) + 1e-300)


@dataclass(frozen=True, eq=False)
class Tilt:
    """`draws` counts those that it took to learn."""

    blocks: list[Block]
    parts: list[Product | Jump]
    shares: Floats
    draws: int = 0

    @cached_property
    def width(self) -> int:
        return sum(block.width for block in self.blocks)

    def normals(self, generator: np.random.Generator, size: int) -> tuple[Floats, Floats]:
        """Rows of tilted normals, and their weights."""
        z, chosen = (
            generator.standard_normal((size, self.width)),
            generator.choice(len(self.parts), size, p=self.shares),
        )
        for index, part in enumerate(self.parts):
            z[chosen == index] = part.move(z[chosen == index], generator)
        return z, np.exp(-np.logaddexp.reduce(self.log_densities(z), axis=1))

    def source(self, generator: np.random.Generator, size: int) -> tuple[Latent, Floats]:
        """A generator that gives `size` tilted outcomes, and their weights."""
        z, weights = self.normals(generator, size)
        return Latent(int(generator.integers(2**62)), self.blocks, z), weights

    def log_densities(self, z: Floats) -> Floats:
        starts = np.cumsum([0, *(block.width for block in self.blocks)])
        pieces = [Piece(block, start, z) for block, start in zip(self.blocks, starts, strict=False)]
        return np.column_stack([part.log_density(pieces) for part in self.parts]) + np.log(self.shares)

    def weighs_the_right_outcomes(self, ratios: Ratios, generator: np.random.Generator) -> bool:
        """A sampler that sorts, shuffles or rejects its draws would give one outcome the weight of another."""
        first, second = (self.normals(generator, CHECK_DRAWS)[0] for _ in range(2))
        kept = generator.random(CHECK_DRAWS) < 0.5
        whole = ratios(Latent(0, self.blocks, first), CHECK_DRAWS)
        for rows in (kept, ~kept):
            changed = ratios(Latent(0, self.blocks, np.where(rows[:, None], first, second)), CHECK_DRAWS)
            if not np.allclose(whole[rows], changed[rows], rtol=1e-6, atol=0):
                return False
        return True


def learn(
    ratios: Ratios, tail: float, generator: np.random.Generator, size: int, goal: float = math.inf
) -> Tilt | None:
    """A tilt towards the largest ratios of probability `tail`, or to those that reach `goal`.

    It is None if the draws give nothing to climb, or reach the goal as they are.
    """
    blocks = layout(ratios)
    if not 0 < (width := sum(block.width for block in blocks)) <= MOST_COORDINATES:
        return None
    tilt, side = Tilt(blocks, [Product(np.zeros(width), np.ones(width))], np.ones(1)), np.ones(width)
    for step in range(MOST_STEPS):
        z, weights = tilt.normals(generator, size)
        values = ratios(Latent(int(generator.integers(2**62)), blocks, z), size)
        order = np.argsort(-values, kind="stable")
        many, rare = math.ceil(ELITE * size), int(weights[order].cumsum().searchsorted(tail * size)) + 1
        if (reached := int((values >= goal).sum())) >= many / 6 and not step:
            return None
        rare = max(rare, reached)
        elite = values >= values[order[min(max(many, rare), size) - 1]]
        if elite.mean() > 0.5 and rare < many:
            # Most of these are tied, as the values of a discrete law are.
            elite = values > values[elite].min()
        if not elite.any():
            return tilt if step else None
        tilt, side = _fitted(blocks, z[elite], weights[elite], side, (step + 1) * size)
        if rare >= many:
            break
    return tilt


def _fitted(blocks: list[Block], z: Floats, weights: Floats, side: Floats, draws: int) -> tuple[Tilt, Floats]:
    # Capping the few largest weights keeps one draw from deciding the fit.
    weights = np.minimum(weights, np.sort(weights)[-math.ceil(len(weights) / 4)]) + 1e-300
    weights /= weights.sum()
    products, leaning = [_product(blocks, z, weights)], z @ side >= 0
    if 0 < leaning.sum() < len(z):
        products += [_product(blocks, z[rows], weights[rows]) for rows in (leaning, ~leaning)]
        side = products[1].mean - products[2].mean
    extremes = z[np.arange(len(z)), np.abs(z).argmax(axis=1)]
    jumps = [
        Jump(np.average(extremes[rows], weights=weights[rows])) for rows in (extremes > 0, extremes < 0) if rows.any()
    ]
    parts: list[Product | Jump] = [*products, *jumps]
    logs = Tilt(blocks, parts, np.ones(len(parts))).log_densities(z)
    densities, shares = np.exp(logs - logs.max(axis=1, keepdims=True)), np.ones(len(parts))
    for _ in range(5):
        shares = shares * ((weights / (densities @ shares)) @ densities) + LEAST_SHARE / 3
    shares = np.maximum(shares, LEAST_SHARE)
    return Tilt(blocks, parts, shares / shares.sum(), draws), side


def _product(blocks: list[Block], z: Floats, weights: Floats) -> Product:
    """The coordinates of a block share a mean and a variance, except as far as they clearly differ."""
    weights = weights / weights.sum()
    error = float(weights @ weights)
    means, variances = [], []
    for part in np.split(z, np.cumsum([block.width for block in blocks])[:-1], axis=1):
        width, own = part.shape[1], weights @ part
        clearly = math.sqrt(2 * math.log(width)) + 1
        noise = error * max(float((weights @ (part - own.mean()) ** 2).mean()), 1e-12)
        centre = float(own.mean()) if own.mean() ** 2 > 2 * noise / width else 0.0
        apart = own - centre
        standing = apart**2 > clearly**2 * noise
        signal = max(1 - noise * (width + 2 * math.sqrt(2 * width)) / max(float(apart**2 @ ~standing), 1e-300), 0)
        mean = centre + np.where(standing, apart, signal * apart)
        spread = weights @ (part - mean) ** 2
        pooled = float(spread.mean()) if error * 8 < width else 1.0
        variance = np.where(spread > pooled * (1 + 2 * clearly * math.sqrt(error)), spread, pooled)
        # A shifted coordinate keeps its spread, or the next step could not go further.
        means.append(mean)
        variances.append(np.maximum(variance, np.clip(9 * mean**2, 1e-24, 1)))
    return Product(np.concatenate(means), np.concatenate(variances))
