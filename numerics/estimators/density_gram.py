"""The Gram matrix ∫ p_i p_j of a density dictionary.

Two Gaussian mixtures: the integral is the density of their convolution at zero. A histogram and anything on the line:
a sum of differences of the distribution function. Only a pair with a general SciPy distribution needs quadrature.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from numerics.estimators.arrays import Floats, row_chunks
from numerics.estimators.densities import (
    Density,
    Distribution,
    Histogram,
    KernelEstimate,
    SmoothDensity,
    as_density,
)

_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(12)
# A panel's error, relative to ∫ p².
_TIGHT = 1e-13
# For distribution functions, which SciPy may get by quadrature, and for what is lost next to a pole.
_LOOSE = 1e-6
_MAX_BISECTIONS = 200
_MAX_PANELS = 200_000


def as_dictionary(members: Iterable[Any]) -> list[Density]:
    if not isinstance(members, Iterable):
        raise ValueError(f"the dictionary must be a list of densities, got {members!r}")
    densities = [as_density(member) for member in members]
    if not densities:
        raise ValueError("the dictionary is empty")
    dimensions = sorted({density.dimension for density in densities})
    if len(dimensions) > 1:
        raise ValueError(f"the dictionary mixes densities of dimensions {dimensions}")
    return densities


def gram_matrix(densities: Sequence[Density]) -> Floats:
    gram = np.empty((len(densities), len(densities)))

    def members(kind: type) -> tuple[list[int], list[Any]]:
        indices = [j for j, density in enumerate(densities) if isinstance(density, kind)]
        return indices, [densities[j] for j in indices]

    def fill(rows: list[int], columns: list[int], block: Floats) -> None:
        gram[np.ix_(rows, columns)] = block
        gram[np.ix_(columns, rows)] = block.T

    smooth_at, smooth = members(SmoothDensity)
    if any(isinstance(density, Distribution) for density in smooth):
        fill(smooth_at, smooth_at, _by_quadrature(smooth))
    mixtures_at, mixtures = members(KernelEstimate)
    if mixtures:
        fill(mixtures_at, mixtures_at, _of_mixtures(mixtures))
    histograms_at, histograms = members(Histogram)
    if histograms:
        edges = np.unique(np.concatenate([histogram.edges for histogram in histograms]))
        starts = edges[:-1]
        heights = np.array([one.pdf(starts[:, None]) * (starts < one.edges[-1]) for one in histograms])
        scaled = heights * np.sqrt(np.diff(edges))
        fill(histograms_at, histograms_at, scaled @ scaled.T)
        if smooth:
            fill(histograms_at, smooth_at, heights @ np.diff([density.cdf(edges) for density in smooth]).T)
    if not 1e-290 < gram.diagonal().min() <= gram.diagonal().max() < 1e290:
        raise ValueError("the densities are too flat or too peaked for floating point: rescale, or use fewer columns")
    return gram


def _of_mixtures(mixtures: list[KernelEstimate]) -> Floats:
    gram = np.empty((len(mixtures), len(mixtures)))
    is_single = np.array([len(mixture.centres) == 1 for mixture in mixtures])
    singles = np.flatnonzero(is_single)
    means = np.array([mixtures[j].centres[0] for j in singles])
    covariances = np.array([mixtures[j].covariance for j in singles])
    for k, i in enumerate(singles):
        sums, shifts = covariances[k:] + covariances[k], (means[k:] - means[k])[:, :, None]
        exponents = (shifts * np.linalg.solve(sums, shifts)).sum(axis=(1, 2)) + np.linalg.slogdet(2 * math.pi * sums)[1]
        gram[i, singles[k:]] = gram[singles[k:], i] = np.exp(-exponents / 2)
    for i in np.flatnonzero(~is_single):
        for j, other in enumerate(mixtures):
            if is_single[j] or j >= i:
                one = mixtures[i]
                both = KernelEstimate(one.centres, covariance=one.covariance + other.covariance, weights=one.weights)
                gram[i, j] = gram[j, i] = both.average(other.centres, other.weights)
    if mixtures[0].dimension > 2 and not is_single.all() and (norms := np.sqrt(gram.diagonal())).min() > 0:
        # Long sums are good to about six digits there, which can leave nearly equal members a negative eigenvalue.
        values, vectors = np.linalg.eigh(gram / np.outer(norms, norms))
        if values[0] < 0:
            roots = norms[:, None] * vectors * np.sqrt(np.maximum(values, 0))
            return roots @ roots.T
    return gram


def _by_quadrature(densities: list[SmoothDensity]) -> Floats:
    """One rule for all pairs, so that the result is positive semi-definite.

    A panel is halved until that no longer changes any ∫ p², and the rule gives each density its true mass there: the
    second test sees a spike that lies between the nodes.
    """
    knots = np.unique(np.concatenate([density.knots() for density in densities]))
    for density in densities:
        if not abs(np.diff(density.cdf(knots[[0, -1]]))[0] - 1) < _LOOSE:
            raise ValueError(f"{density} does not integrate to 1 over the line")
    low, high = knots[:-1], knots[1:]
    norms = sum(_squares(*_sampled(densities, low[rows], high[rows])).sum(axis=1) for rows in _chunks(low))
    gram, unresolved = np.zeros((len(densities), len(densities))), np.zeros(len(densities))
    depth = 0
    while len(low):
        middle, again = (low + high) / 2, np.zeros(len(low), dtype=bool)
        for rows in _chunks(low):
            a, m, b = low[rows], middle[rows], high[rows]
            halves = zip(_sampled(densities, a, m), _sampled(densities, m, b), strict=True)
            values, weights = (np.concatenate(parts, axis=-1) for parts in halves)
            squares = _squares(values, weights)
            # Nodes are rounded to the spacing of floats, which limits what a narrow panel far from zero can reach.
            graininess = np.spacing(np.maximum(np.abs(a), np.abs(b))) / (b - a)
            allowed = _TIGHT * np.reshape(norms, (-1, 1)) + 8 * graininess * squares
            rough = np.abs(squares - _squares(*_sampled(densities, a, b))) > allowed
            masses = np.array([density.cdf(b) - density.cdf(a) for density in densities])
            rough |= np.abs((values * weights).sum(axis=2) - masses) > _LOOSE + 8 * graininess * masses
            last = (graininess > 2.0**-9) | (depth == _MAX_BISECTIONS) | (len(low) > _MAX_PANELS)
            again[rows] = rough.any(axis=0) & ~last
            # Over a panel that cannot be halved again, a density is known as well as it is flat.
            unresolved += np.abs(squares - masses**2 / (b - a))[:, last].sum(axis=1)
            kept = (values * np.sqrt(weights))[:, ~again[rows]].reshape(len(densities), -1)
            gram += kept @ kept.T
        low, high = np.concatenate([low[again], middle[again]]), np.concatenate([middle[again], high[again]])
        depth += 1
    for density, lost, norm in zip(densities, unresolved, gram.diagonal(), strict=True):
        # Far from zero, no rule can do better than the spacing of floats beside the density's own scale, 1/norm.
        middle = knots[density.cdf(knots).searchsorted(0.5)]
        if not lost < min(_LOOSE + 32 * np.spacing(abs(middle)) * norm, 0.01) * norm:
            raise ValueError(f"the integral of the square of {density} is infinite, or too close to that to compute")
    return gram


def _chunks(panels: Floats) -> list[slice]:
    # SciPy's overhead is per call and per density, so chunks do not shrink as the dictionary grows.
    return row_chunks(len(panels), 16 * len(_NODES))


def _sampled(densities: list[SmoothDensity], low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Each density at the Gauss-Legendre nodes of each panel, and the nodes' weights."""
    half = (high - low)[:, None] / 2
    nodes = low[:, None] + half * (1 + _NODES)
    with np.errstate(all="ignore"):
        values = np.array([density.pdf(nodes.reshape(-1, 1)).reshape(nodes.shape) for density in densities])
    # A node can round onto a pole. The panel's error estimate then accounts for what is lost.
    return np.where(np.isfinite(values), values, 0.0), half * _NODE_WEIGHTS


def _squares(values: Floats, weights: Floats) -> Floats:
    return np.asarray((values * weights * values).sum(axis=2))
