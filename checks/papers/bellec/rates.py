"""The elbow from sqrt(log/n) to M/n: convex aggregation, the Lasso, anisotropic designs and densities.

Each sample is drawn through its sufficient statistic, so n costs nothing and the range can span both regimes.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.linalg import hadamard, toeplitz

from checks.papers.bellec import rate_bounds as bounds
from checks.rates.study import Draws, Regime, Study
from numerics.estimators.arrays import Floats
from numerics.estimators.closed_form import selection_weights
from numerics.estimators.least_squares import Solution, constrained_lasso, convex_least_squares, density_least_squares
from numerics.models import FixedDesign, HistogramModel, anisotropic_design
from numerics.models.risk import Among

# Noise well above the size of the dictionary moves the elbow out, which leaves room for the slow regime.
SIGMA = 4.0
_STEEPER = "Below the elbow the logarithm in the rate falls as n grows, so the slope is steeper than -1/2."
_UNCONSTRAINED = "unconstrained least squares"


class _Method(NamedTuple):
    name: str
    label: str
    theorem: int
    fit: Callable[[Floats, Floats], Solution]
    among: Among


_CONVEX = _Method("convex", "convex aggregation", 6, convex_least_squares, "hull")
_LASSO = _Method("lasso", "the Lasso", 7, partial(constrained_lasso, radius=1.0), 1.0)


def _truths(m: int) -> dict[str, Floats]:
    """Even mixtures of k functions. The hardest k grows with n, until it reaches m at the elbow."""
    counts = sorted({*(4**i for i in range(math.ceil(math.log(m, 4)))), m})
    return {f"truth mixes {k} of {m}": (np.arange(m) < k) / k for k in counts}


def _orthogonal(truth: Floats, n: int) -> FixedDesign:
    """Projected on the span of m orthogonal columns, n rows with noise σ are m rows with noise σ sqrt(m/n)."""
    m = len(truth)
    return FixedDesign(math.sqrt(m) * np.eye(m), math.sqrt(m) * truth, SIGMA * math.sqrt(m / n))


def _fixed_design(method: _Method, m: int, n: int, count: int, rng: np.random.Generator) -> Draws:
    draws = {}
    for name, truth in _truths(m).items():
        model = _orthogonal(truth, n)
        samples = [model.sample(rng) for _ in range(count)]
        fits = {
            method.label: [method.fit(X, y).weights for X, y in samples],
            _UNCONSTRAINED: [y / X.diagonal() for X, y in samples],
            "selection": [selection_weights(X, y) for X, y in samples],
        }
        draws[name] = {label: model.excess_risk(weights, method.among) for label, weights in fits.items()}
    return draws


def _growing_count(n: int) -> int:
    return 4 * math.isqrt(n)


def _growing(n: int, count: int, rng: np.random.Generator) -> Draws:
    draws, m = {}, _growing_count(n)
    for share in (128, 32, 8):
        model = _orthogonal((np.arange(m) < m // share) / (m // share), n)
        samples = [model.sample(rng) for _ in range(count)]
        draws[f"truth mixes M/{share}"] = {
            method.label: model.excess_risk([method.fit(X, y).weights for X, y in samples], method.among)
            for method in (_CONVEX, _LASSO)
        }
    return draws


def _covariances(m: int) -> dict[str, Floats]:
    return {
        "isotropic Lasso": np.eye(m),
        "equicorrelated Lasso": (np.eye(m) + 1) / 2,
        "autoregressive Lasso": toeplitz(0.9 ** np.arange(m)),
        "rank-8 Lasso": np.kron(np.ones((m // 8, m // 8)), np.eye(8)),
    }


def _random_design(m: int, n: int, count: int, rng: np.random.Generator) -> Draws:
    draws: Draws = {}
    for name, truth in _truths(m).items():
        draws[name] = {}
        for label, covariance in _covariances(m).items():
            model = anisotropic_design(covariance, truth, SIGMA)
            fits = [constrained_lasso(*model.sample_compressed(n, rng), 1.0).weights for _ in range(count)]
            draws[name][label] = model.excess_risk(fits, 1.0)
    return draws


def _densities(m: int, n: int, count: int, rng: np.random.Generator) -> Draws:
    draws = {}
    heights = 1.0 + hadamard(m + 1)[:, 1:]
    for name, truth in _truths(m).items():
        model = HistogramModel(heights, heights @ truth / (m + 1))
        gram, shares = model.gram, np.array([model.sample(n, rng) for _ in range(count)])
        means = shares @ heights
        draws[name] = {
            "density aggregation": model.excess_risk(
                [density_least_squares(gram, row).weights for row in means], "hull"
            ),
            "histogram": (shares - model.probabilities) ** 2 @ (1 / model.widths),
            "selection": model.excess_risk(np.eye(m)[(gram.diagonal() - 2 * means).argmin(axis=1)], "hull"),
        }
    return draws


def _around_elbow(
    m: int, sigma: float, labels: list[str], plain: list[str]
) -> tuple[tuple[int, ...], tuple[Regime, ...]]:
    """Sample sizes and regimes on both sides of n = (σM)². The series in `plain` have the rate M/n throughout."""
    elbow = (sigma * m) ** 2
    sizes = tuple(int(16 * sigma**2) * 4**k for k in range(round(math.log(m, 2)) + 3))
    always = dict.fromkeys(plain, -1.0)
    return sizes, (
        Regime("below the elbow", n_to=elbow / 8, references=dict.fromkeys(labels, -0.5) | always),
        Regime("above the elbow", n_from=8 * elbow, references=dict.fromkeys(labels, -1.0) | always),
    )


def profile(depth: str) -> list[Study]:
    return studies(*{"quick": (64, 30), "default": (128, 60), "deep": (256, 200)}[depth])


def studies(m: int, repetitions: int) -> list[Study]:
    """`m` is a power of two, at least 64."""
    orthogonal = (
        f"M = {m} orthogonal columns of norm √n, and normal noise with σ = {SIGMA:g}. The scenarios are truths that "
        f"mix 1, 4, 16, ... of them evenly. The elbow is near n = (σM)² = {(SIGMA * m) ** 2:,.0f}. " + _STEEPER
    )
    result = []
    for method in (_CONVEX, _LASSO):
        sizes, regimes = _around_elbow(m, SIGMA, [method.label], [_UNCONSTRAINED])
        title = f"The elbow of {method.label} (Theorem {method.theorem}, R = 1)"
        simulate = partial(_fixed_design, method, m)
        curves = partial(bounds.fixed_design, method.theorem, lambda n: m, SIGMA)
        result.append(
            Study(method.name, title, orthogonal, method.label, sizes, repetitions, simulate, regimes, curves)
        )
    result.append(
        Study(
            "growing",
            "The slow rate without its logarithm (Theorems 6 and 7, R = 1)",
            f"M = 4√n orthogonal columns of norm √n, and normal noise with σ = {SIGMA:g}. The logarithm in the rate is "
            "then constant, which leaves n^(-1/2), plus a deviation term that fades faster. "
            "The scenarios are truths that mix M/128, M/32 or M/8 columns evenly.",
            _CONVEX.label,
            tuple(1024 * 4**k for k in range(m.bit_length() - 4)),
            max(30, repetitions // 2),
            _growing,
            (Regime("all n", references={_CONVEX.label: -0.5, _LASSO.label: -0.5}),),
            partial(bounds.fixed_design, 6, _growing_count, SIGMA),
        )
    )

    covariates = max(64, m // 2)
    sizes, regimes = _around_elbow(covariates, SIGMA, ["isotropic Lasso"], [])
    result.append(
        Study(
            "anisotropic",
            "The Lasso on anisotropic random designs (Proposition 9)",
            f"M = {covariates} normal covariates of variance 1 under four covariances: the identity, correlation 0.5, "
            f"correlation 0.9^|i-j|, and 8 covariates repeated. σ = {SIGMA:g} and the radius is 1. The "
            "scenarios are truths that mix 1, 4, 16, ... covariates evenly. One bound covers every covariance. "
            + _STEEPER,
            "isotropic Lasso",
            sizes,
            repetitions,
            partial(_random_design, covariates),
            regimes,
            partial(bounds.random_design, covariates, SIGMA),
        )
    )

    sizes, regimes = _around_elbow(m - 1, 1.0, ["density aggregation"], ["histogram"])
    result.append(
        Study(
            "density",
            "The elbow of density aggregation (Theorem 11)",
            f"M = {m - 1} densities on [0, 1], each 1 plus a Walsh function on {m} cells, so b∞ = 2. The scenarios are "
            "truths that mix 1, 4, 16, ... of them evenly. " + _STEEPER,
            "density aggregation",
            sizes,
            repetitions,
            partial(_densities, m - 1),
            regimes,
            partial(bounds.density, m - 1),
        )
    )
    return result
