"""Batches of small models in floating point: where values are kept, and how outcomes are laid out.

Every array ends in two axes, the batch and the coordinates (one for a number). Each binder adds an axis in front.
"""

from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from math import lgamma
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
# A long family's outcomes are this many counts around the mean.
WINDOW = 420


def along(values: Array, depth: int) -> Array:
    """Put the first axis of a list, or of a (list, batch, coordinates) array, in the place of a binder's."""
    values = np.asarray(values)
    return values.reshape(len(values), *[1] * (depth - 1), *(values.shape[1:] or (1, 1)))


@dataclass(frozen=True)
class Outcomes:
    """A bound outcome. `atoms[w, s]` is the atom of source s at outcome w, and `normals[w, s]` a normal source's value.

    Without `atoms`, every source shows atom w. With `counts`, an outcome says only how many members show atom 1.
    """

    position: Array
    weights: Array
    atoms: Array = None
    normals: Array = None
    counts: Array = None


@dataclass(frozen=True)
class Table:
    """One variable: for each member of its families, `width` cells, which are atoms, elements or coefficients.

    A family has `length` members and one more for all other indices. `kind` is "fixed", "random", "normal" (a mean
    and a variance), "set" or "rule". `sources` gives each member's source.
    """

    data: Array
    lengths: tuple[int, ...] = ()
    kind: str = "fixed"
    width: int = 1
    sources: Array = None
    # The largest index that was asked of each family.
    reach: dict[int, float] | None = field(default=None, compare=False)

    def member(self, indices: list[Array]) -> Array:
        """The position of a member, or of a row of members if there are fewer indices than families."""
        position = np.zeros((1, 1), dtype=np.intp)
        for level, (index, length) in enumerate(zip(indices, self.lengths, strict=False)):
            if self.reach is not None:
                self.reach[level] = max(self.reach.get(level, -1), np.nan_to_num(index).max())
            position = position * (length + 1) + np.where((index >= 0) & (index < length), index, length).astype(
                np.intp
            )
        return position

    def cell(self, indices: list[Array], outcomes: Outcomes | None) -> Array:
        member = self.member(indices)
        if self.kind != "random" or outcomes is None:
            return member * self.width
        if outcomes.counts is not None:  # the index then runs over the two atoms
            return indices[-1].astype(np.intp) % 2 if indices else member
        atom = outcomes.position if outcomes.atoms is None else outcomes.atoms[outcomes.position, self.sources[member]]
        return member * self.width + atom

    def read(self, cell: Array) -> Array:
        if cell.shape[-2] == 1:
            return self.data[cell[..., 0, 0]]
        return self.data[cell[..., 0], np.arange(self.data.shape[1])]

    def at(self, indices: list[Array], outcomes: Outcomes | None) -> Array:
        cell = self.cell(indices, outcomes)
        if self.kind == "normal" and outcomes is not None and outcomes.normals is not None:
            sources = self.sources[self.member(indices)] + np.arange(self.data.shape[-1])  # one for each coordinate
            return self.read(cell) + np.sqrt(self.read(cell + 1)) * outcomes.normals[outcomes.position, sources]
        return self.read(cell)

    def holding(self, data: Array) -> "Table":
        return replace(self, data=data)


class Space:
    """The product of finite sources, with `weights[source, atom, batch]`, and of `normals` standard normal ones.

    With `copies`, there is one source of two atoms, of which each member of a family of that length has its own copy.
    """

    def __init__(self, weights: Array, normals: int = 0, copies: int = 0, independent: bool = False) -> None:
        self.weights, self.normals, self.copies, self.independent = weights, normals, copies, independent
        self._whole: tuple[Array, ...] | None = None

    def outcomes(self, depth: int, whole: bool) -> Outcomes:
        """Unless `whole`, only those outcomes at which all sources agree, which are enough to see one member."""
        if not self.normals and not (whole and (self.copies or len(self.weights) > 1)):
            return Outcomes(along(np.arange(self.weights.shape[1]), depth), along(self.weights[0][..., None], depth))
        self._whole = self._whole or (self._counted() if self.copies else self._multiplied())
        weights, atoms, normals, counts = self._whole
        counts = None if counts is None else along(counts[..., None], depth)
        return Outcomes(along(np.arange(len(weights)), depth), along(weights[..., None], depth), atoms, normals, counts)

    def _multiplied(self) -> tuple[Array, ...]:
        atoms, normals, weights = _grid(*self.weights.shape[:2], self.normals)
        for source, chances in enumerate(self.weights):
            weights = weights * chances[atoms[:, source]]
        return weights, atoms, normals, None

    def _counted(self) -> tuple[Array, ...]:
        n, (q, p) = self.copies, self.weights[0]
        size = min(n + 1, WINDOW)
        counts = np.clip(np.rint(n * p) - size // 2, 0, n + 1 - size).astype(np.intp) + np.arange(size)[:, None]
        weights = np.exp(_log_binomials(n)[counts] + counts * np.log(p) + (n - counts) * np.log(q))
        return np.where(weights.sum(0) > 1 - 1e-8, weights, np.nan), None, None, counts.astype(float)


@cache
def _log_binomials(n: int) -> Array:
    factorials = np.array([lgamma(k + 1) for k in range(n + 1)])
    return factorials[-1] - factorials - factorials[::-1]


@cache
def _grid(sources: int, size: int, normals: int) -> tuple[Array, Array, Array]:
    atoms = np.array(list(product(range(size), repeat=sources)))
    if not normals:
        return atoms, None, np.ones((len(atoms), 1))
    points, weights = _normal_points(normals)
    return np.repeat(atoms, len(points), 0), np.tile(points, (len(atoms), 1)), np.tile(weights, len(atoms))[:, None]


def _normal_points(dimension: int) -> tuple[Array, Array]:
    """A fine grid in one dimension; in more, evenly spread points of a wider normal law, which reach the tails."""
    if dimension == 1:
        points, spread = np.linspace(-13, 13, 800)[:, None], np.inf
    else:
        steps = np.sqrt([2, 3, 5, 7, 11, 13][:dimension])
        spread, uniform = 1.6, (np.arange(1, 1001)[:, None] * steps) % 1
        points = spread * np.vectorize(NormalDist().inv_cdf)(uniform)
        points = np.concatenate([points, -points])
    weights = np.exp(-(points**2).sum(1) * (1 - spread**-2) / 2)
    weights /= weights.sum()
    # With the covariance exactly right, identities between second moments do not seem to fail.
    return points @ np.linalg.inv(np.linalg.cholesky((points.T * weights) @ points)).T, weights
