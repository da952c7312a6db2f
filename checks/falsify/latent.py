"""A random generator whose draws are functions of given standard normals, so that any sampler can be tilted.

Each law is drawn by inverting its distribution function. A call that is not in the layout, or a method that is not
overridden here, uses NumPy's own numbers; such draws keep their true law, and so need no weight.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from numerics.arguments import Floats

# Past this, the inverse distribution functions are slow or lose digits.
LARGEST_SHAPE = 1e9
MOST_CELLS = 64
BELOW_ONE = math.nextafter(1, 0)


class Block(NamedTuple):
    """A sampler's `call`-th draw. Along `axis` it has an entry for each outcome, and `rest` is its other axes.

    A law with few values has `edges`: a draw depends only on the two between which its normal lies.
    """

    call: int
    axis: int
    rest: tuple[int, ...]
    edges: tuple[float, ...] = ()

    @property
    def width(self) -> int:
        return math.prod(self.rest)


def layout(sampler: Callable[[np.random.Generator, int], object]) -> list[Block]:
    """Which draws belong to single outcomes, read off two small runs."""
    few, more = Latent(0), Latent(0)
    sampler(few, 2)
    sampler(more, 3)
    return [
        Block(call, axis, a[:axis] + a[axis + 1 :], few.edges[call])
        for call, (a, b) in enumerate(zip(few.shapes, more.shapes, strict=False))
        for axis in range(len(a))
        if a[axis] == 2 and b == (*a[:axis], 3, *a[axis + 1 :])
    ]


class Latent(np.random.Generator):
    """`normals` has a row for each outcome, in which the blocks lie side by side."""

    def __init__(self, seed: int, blocks: list[Block] | None = None, normals: Floats | None = None) -> None:
        super().__init__(np.random.PCG64(seed))
        self.shapes: list[tuple[int, ...]] = []
        self.edges: list[tuple[float, ...]] = []
        self._given: dict[tuple[int, tuple[float, ...]], Floats] = {}
        start = 0
        for block in blocks or ():
            assert normals is not None
            part = normals[:, start : (start := start + block.width)]
            self._given[block.call, block.edges] = np.moveaxis(part.reshape(len(part), *block.rest), 0, block.axis)

    def _normals(self, size: Any, *parameters: Any, edges: tuple[float, ...] = ()) -> Floats:
        shape = np.broadcast_shapes(*map(np.shape, parameters)) if size is None else np.broadcast_shapes(size)
        given = self._given.get((len(self.shapes), edges))
        self.shapes.append(shape)
        self.edges.append(edges)
        return given.copy() if given is not None and given.shape == shape else super().standard_normal(shape)[()]

    def _cells(self, chances: Floats, size: Any) -> Any:
        """Indices with these probabilities. Each edge is found from its nearer tail, so tiny ones stay accurate."""
        below, above = chances.cumsum()[:-1], chances[::-1].cumsum()[-2::-1]
        edges = np.maximum.accumulate(np.where(below < 0.5, special.ndtri(below), -special.ndtri(above)))
        return np.searchsorted(edges, self._normals(size, edges=tuple(edges.tolist())))

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, *arguments: Any, **options: Any
    ) -> Any:
        if p is None or not replace or arguments or options or np.ndim(a) > 1 or not 1 < len(p) <= MOST_CELLS:
            return super().choice(a, size, replace, p, *arguments, **options)
        return (np.asarray(a) if np.ndim(a) else np.arange(a))[self._cells(np.asarray(p, dtype=float), size)]

    def standard_normal(self, size: Any = None, dtype: Any = float, out: Any = None) -> Any:
        return self._normals(size).astype(dtype) if out is None else super().standard_normal(size, dtype, out)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return loc + scale * self._normals(size, loc, scale)

    def random(self, size: Any = None, dtype: Any = float, out: Any = None) -> Any:
        return self.uniform(size=size) if out is None and dtype == np.dtype(float) else super().random(size, dtype, out)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return low + np.subtract(high, low) * np.minimum(special.ndtr(self._normals(size, low, high)), BELOW_ONE)

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
        first, last = (0, low) if high is None else (low, high)
        if np.max(np.subtract(last, first, dtype=float)) > LARGEST_SHAPE:
            return super().integers(low, high, size, dtype, endpoint)
        count = np.subtract(last, first) + endpoint
        few = not np.ndim(count) and 1 < count <= MOST_CELLS
        steps = (
            self._cells(np.full(count, 1 / count), size) if few else np.floor(self.uniform(0, count, size)).astype(int)
        )
        return (first + steps).astype(dtype)

    def standard_exponential(self, size: Any = None, *arguments: Any, **options: Any) -> Any:
        if arguments or options:
            return super().standard_exponential(size, *arguments, **options)
        return self.exponential(1.0, size)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return -special.log_ndtr(-self._normals(size, scale)) * scale

    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        z = self._normals(size, loc, scale)
        return loc - scale * np.sign(z) * (special.log_ndtr(-abs(z)) + math.log(2))

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return np.exp(self.normal(mean, sigma, size))

    def pareto(self, a: Any, size: Any = None) -> Any:
        return np.expm1(self.exponential(np.divide(1, a), size))

    def standard_t(self, df: Any, size: Any = None) -> Any:
        z = self._normals(size, df)
        return -np.sign(z) * special.stdtrit(df, special.ndtr(-abs(z)))

    def standard_gamma(self, shape: Any, size: Any = None, *arguments: Any, **options: Any) -> Any:
        if arguments or options or not np.all((np.asarray(shape) > 0) & (np.asarray(shape) < LARGEST_SHAPE / 1e4)):
            return super().standard_gamma(shape, size, *arguments, **options)
        z = self._normals(size, shape)
        tail = special.ndtr(-abs(z))
        return np.where(z > 0, special.gammainccinv(shape, tail), special.gammaincinv(shape, tail))

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        size = np.broadcast_shapes(np.shape(shape), np.shape(scale)) if size is None else size
        return scale * self.standard_gamma(shape, size)

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return self.gamma(np.divide(df, 2), 2.0, size)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        if np.max(n) > LARGEST_SHAPE:
            return super().binomial(n, p, size)
        if not (np.ndim(n) or np.ndim(p)) and 0 < n < MOST_CELLS:
            heads = np.arange(n + 1)
            return self._cells(special.binom(n, heads) * float(p) ** heads * (1.0 - p) ** (n - heads), size)
        return _count("binom", self._normals(size, n, p), n, p)

    def multinomial(self, n: Any, pvals: Any, size: Any = None) -> Any:
        chances = np.asarray(pvals, dtype=float)
        if np.ndim(n) or n > LARGEST_SHAPE / 1e4 or chances.ndim > 1 or size is None or len(chances) < 2:
            return super().multinomial(n, pvals, size)
        z = self._normals((*np.broadcast_shapes(size), len(chances) - 1))
        counts, left = [], n
        for cell, rest in enumerate(1 - np.append(0, chances[:-2].cumsum())):
            counts.append(_count("binom", z[..., cell], left, min(chances[cell] / max(rest, 1e-300), 1)))
            left = left - counts[-1]
        return np.stack([*counts, left], axis=-1)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        if np.max(lam) > LARGEST_SHAPE / 1e4:
            return super().poisson(lam, size)
        return _count("poisson", self._normals(size, lam), lam)


def _count(name: str, normals: Floats, *parameters: Any) -> Any:
    from scipy import stats  # slow to import

    law, chances = getattr(stats, name), np.clip(special.ndtr(normals), 1e-300, BELOW_ONE)
    if not any(map(np.ndim, parameters)):
        low, high = law.ppf([np.min(chances), np.max(chances)], *parameters)
        if high - low < np.size(chances):
            return int(low) + np.searchsorted(law.cdf(np.arange(low, high), *parameters), chances)
    return law.ppf(chances, *parameters).astype(int)
