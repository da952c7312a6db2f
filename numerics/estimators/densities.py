"""The members of a density dictionary, and the conversion of SciPy's and scikit-learn's objects into them."""

import math
import warnings
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, special

from numerics.arguments import finite_array, flag, weight_array
from numerics.estimators.arrays import Floats, row_chunks
from numerics.estimators.density_sums import log_sums

Seed = int | np.random.Generator | np.random.SeedSequence | None


def _probabilities(name: str, values: ArrayLike, count: int) -> Floats:
    weights = weight_array(name, values, count)
    return weights / weights.sum()


class Density(ABC):
    """A square-integrable probability density. Points are the rows of an (n, dimension) array."""

    dimension = 1

    @abstractmethod
    def logpdf(self, points: Floats) -> Floats: ...

    @abstractmethod
    def sample(self, n: int, rng: Seed = None) -> Floats: ...

    def pdf(self, points: Floats) -> Floats:
        return np.exp(self.logpdf(points))

    def average(self, points: Floats, weights: Floats) -> float:
        """The weighted mean of the density over `points`."""
        return float(np.average(self.pdf(points), weights=weights))


class SmoothDensity(Density):
    """A density that, on the line, can be integrated against the others."""

    @abstractmethod
    def cdf(self, x: Floats) -> Floats: ...

    @abstractmethod
    def knots(self) -> Floats:
        """Points that span all but a negligible part of the mass, close enough that no peak hides between two."""


class KernelEstimate(SmoothDensity):
    """A mixture of Gaussians with one covariance, centred at the rows of `centres`.

    `bandwidth` is a standard deviation, or one for each coordinate. Give `covariance` instead for a full matrix.
    """

    def __init__(
        self,
        centres: ArrayLike,
        bandwidth: ArrayLike | None = None,
        *,
        covariance: ArrayLike | None = None,
        weights: ArrayLike | None = None,
    ) -> None:
        points = finite_array("centres", centres, ...).copy()
        if points.ndim > 2:
            raise ValueError(f"centres must have one point a row, got shape {points.shape}")
        self.centres = points if points.ndim == 2 else points.reshape(-1, 1)
        count, self.dimension = self.centres.shape
        self.weights = _probabilities("weights", 1.0 if weights is None else weights, count)
        if bandwidth is not None and covariance is None:
            widths = finite_array("the standard deviation", bandwidth, ...)
            if widths.min() <= 0 or widths.shape not in {(), (self.dimension,)}:
                raise ValueError(f"the standard deviation must be positive, one for all or one a coordinate: {widths}")
            self.covariance = np.eye(self.dimension) * widths**2
        elif covariance is not None and bandwidth is None:
            self.covariance = np.atleast_2d(finite_array("covariance", covariance, ...)).copy()
        else:
            raise ValueError("give either a standard deviation (bandwidth) or a covariance")
        if self.covariance.shape != (self.dimension,) * 2 or not linalg.issymmetric(self.covariance, rtol=1e-8):
            raise ValueError(f"covariance must be a symmetric {self.dimension} by {self.dimension} matrix")
        try:
            self._root = np.linalg.cholesky(self.covariance)
        except np.linalg.LinAlgError:
            raise ValueError("covariance must be positive definite, or there is no density") from None

    def __repr__(self) -> str:
        spread = np.sqrt(self.covariance.diagonal())
        where = self.centres[0] if len(self.centres) == 1 else f"{len(self.centres)} centres"
        return f"{type(self).__name__}({where}, {spread})"

    def logpdf(self, points: Floats, *, tails: bool = True) -> Floats:
        """Without `tails`, which an average of the density does not need, its faintest values may come out as 0."""
        whiten, used = np.linalg.inv(self._root).T, self.weights > 0
        # Moving the origin into the bulk of the data keeps the digits of points far from zero.
        origin = np.median(self.centres[used], axis=0)
        centres, points = (self.centres[used] - origin) @ whiten, (points - origin) @ whiten
        result = log_sums(centres, self.weights[used], points, tails=tails)
        return result - np.log(self._root.diagonal()).sum() - self.dimension * math.log(2 * math.pi) / 2

    def average(self, points: Floats, weights: Floats) -> float:
        return float(np.average(np.exp(self.logpdf(points, tails=False)), weights=weights))

    def sample(self, n: int, rng: Seed = None) -> Floats:
        rng = np.random.default_rng(rng)
        chosen = rng.choice(len(self.centres), n, p=self.weights)
        return self.centres[chosen] + rng.standard_normal((n, self.dimension)) @ self._root.T

    def cdf(self, x: Floats) -> Floats:
        chunks = row_chunks(len(x), len(self.centres))
        return np.concatenate(
            [special.ndtr((x[rows, None] - self.centres.T) / self._root[0, 0]) @ self.weights for rows in chunks]
        )

    def knots(self) -> Floats:
        step = 3 * self._root[0, 0]
        return np.unique(np.unique(np.round(self.centres / step))[:, None] + np.arange(-4, 5)) * step


class Gaussian(KernelEstimate):
    """A normal density, with a standard deviation `scale` (one, or one for each coordinate) or a `covariance`."""

    def __init__(self, mean: ArrayLike, scale: ArrayLike | None = None, *, covariance: ArrayLike | None = None) -> None:
        super().__init__(finite_array("mean", mean, ...).reshape(1, -1), scale, covariance=covariance)


class Histogram(Density):
    """A density on the line that is constant between `edges`.

    `counts` are proportional to the bins' masses or, with `density=True`, to their heights. By default they are
    heights if they enclose an area of 1, so either result of `numpy.histogram` can be passed on as it is. The last bin
    includes its right edge, as there.
    """

    def __init__(self, counts: ArrayLike, edges: ArrayLike, *, density: bool | None = None) -> None:
        self.edges = finite_array("edges", edges, None).copy()
        if len(self.edges) < 2 or np.diff(self.edges).min() <= 0:
            raise ValueError("edges must be at least two strictly increasing numbers")
        widths = np.diff(self.edges)
        self.masses = _probabilities("counts", counts, len(widths))
        from_heights = self.masses * widths / (self.masses @ widths)
        if density is None:
            density = not np.allclose(from_heights, self.masses, rtol=1e-4, atol=0) and _are_heights(counts, widths)
        if flag("density", density):
            self.masses = from_heights

    def __repr__(self) -> str:
        return f"Histogram({len(self.masses)} bins on [{self.edges[0]:g}, {self.edges[-1]:g}])"

    def pdf(self, points: Floats) -> Floats:
        x = points[:, 0]
        heights = np.concatenate([[0.0], self.masses / np.diff(self.edges), [0.0]])
        return heights[self.edges.searchsorted(x, side="right") - (x == self.edges[-1])]

    def logpdf(self, points: Floats) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.pdf(points))

    def sample(self, n: int, rng: Seed = None) -> Floats:
        rng = np.random.default_rng(rng)
        bins = rng.choice(len(self.masses), n, p=self.masses)
        return rng.uniform(self.edges[bins], self.edges[bins + 1])[:, None]


def _are_heights(counts: ArrayLike, widths: Floats) -> bool:
    values = np.broadcast_to(counts, widths.shape)
    miss = abs(values @ widths - 1)
    if values.dtype.kind in "biu" or miss > 0.02:
        return False
    could_be_masses = abs(values.sum() - 1) < 1e-6 or (values == np.round(values)).all()
    if miss < 1e-6 and not could_be_masses:
        return True
    if miss >= 1e-6 and could_be_masses:
        return False
    raise ValueError("with these uneven bins, counts could be masses or heights: give density=False or density=True")


class Distribution(SmoothDensity):
    """A continuous SciPy distribution on the line, frozen (`stats.t(3)`) or of the newer kind (`stats.Logistic()`)."""

    _TAILS = np.array([1e-12, 1e-9, 1e-7, 1e-5, 1e-3, 0.02, 0.15, 0.5])

    def __init__(self, law: Any) -> None:
        self.law = law
        ends = np.array(law.support(), dtype=np.float64)
        if ends.shape != (2,) or np.isnan(ends).any():
            raise ValueError(f"{self} must have valid scalar parameters")

    def __repr__(self) -> str:
        if not hasattr(self.law, "dist"):
            return str(self.law)
        settings = [*map(str, self.law.args), *(f"{name}={value}" for name, value in self.law.kwds.items())]
        return f"{self.law.dist.name}({', '.join(settings)})"

    def logpdf(self, points: Floats) -> Floats:
        return np.asarray(self.law.logpdf(points[:, 0]))

    def sample(self, n: int, rng: Seed = None) -> Floats:
        return self._quantiles(np.random.default_rng(rng).random(n))[:, None]

    def cdf(self, x: Floats) -> Floats:
        return np.asarray(self.law.cdf(x))

    def knots(self) -> Floats:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about the accuracy of far quantiles, which need none here
            knots = np.append(self.law.support(), self._quantiles(np.append(self._TAILS, 1 - self._TAILS)))
        return knots[np.isfinite(knots)]

    def _quantiles(self, levels: Floats) -> Floats:
        return np.asarray((self.law.ppf if hasattr(self.law, "ppf") else self.law.icdf)(levels))


def sample_mixture(densities: Sequence[Density], weights: Floats, n: int, rng: Seed = None) -> Floats:
    rng = np.random.default_rng(rng)
    counts = rng.multinomial(n, weights)
    return rng.permutation(
        np.concatenate([densities[j].sample(counts[j], rng) for j in np.flatnonzero(weights).tolist()])
    )


def as_density(member: Any) -> Density:
    """`member` as a Density, in a form with exact inner products whenever it has one."""
    if isinstance(member, Density):
        return member
    from scipy import stats  # slow to import, and a caller who holds one of its objects has paid already

    if isinstance(member, stats.gaussian_kde):
        return KernelEstimate(member.dataset.T, covariance=member.covariance, weights=member.weights)
    if isinstance(member, type(stats.multivariate_normal())):
        return Gaussian(member.mean, covariance=member.cov)
    if hasattr(member, "tree_") and hasattr(member, "bandwidth_"):
        if (member.kernel, member.metric) != ("gaussian", "euclidean"):
            raise ValueError("a KernelDensity in the dictionary must have the Gaussian kernel and the Euclidean metric")
        return KernelEstimate(member.tree_.data, member.bandwidth_, weights=member.tree_.sample_weight)
    if isinstance(member, stats.rv_continuous) and member.numargs == 0:
        member = member.freeze()
    family = getattr(member, "dist", None)
    discrete = isinstance(member, stats.Binomial) if hasattr(stats, "Binomial") else False
    if not (isinstance(family, stats.rv_continuous) or (hasattr(member, "icdf") and not discrete)):
        raise ValueError(
            "a dictionary member must be a Gaussian, KernelEstimate or Histogram, a continuous SciPy distribution "
            f"with its parameters set, a gaussian_kde or a fitted KernelDensity; got {member!r}"
        )
    general = Distribution(member)
    if isinstance(family, type(stats.norm)) or isinstance(member, stats.Normal):
        return Gaussian(member.mean(), member.std() if family else member.standard_deviation())
    if isinstance(family, type(stats.uniform)) or isinstance(member, stats.Uniform):
        return Histogram([1.0], member.support())
    return general
