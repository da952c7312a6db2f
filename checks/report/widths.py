"""Measured width curves, with the bounds of Bellec's Propositions 1 and 2 evaluated beside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from checks.bounds import right_side
from numerics import Hull, gaussian_width
from numerics.arguments import Floats
from numerics.constructions.isometry import isometry_constant
from numerics.montecarlo.estimate import Estimate
from theory import bundled
from theory.formula.floating import evaluate

PRINTED, SHARP, LOWER = CLAIMS = ("bellec.prop1", "bellec.prop1.sharp", "bellec.prop2")
VECTORS = 256
DRAWS = 400
RADII = np.geomspace(0.01, 1, 81)


@dataclass(frozen=True)
class Curve:
    """`values` is nan at the radii where a hypothesis of the claim fails."""

    claim: str
    radii: Floats
    values: Floats


@dataclass(frozen=True)
class WidthCurves:
    title: str
    setting: str
    radii: Floats
    measured: Estimate
    bounds: Sequence[Curve]


def width_curves(seed: int, count: int = VECTORS, draws: int = DRAWS) -> list[WidthCurves]:
    """For three hulls of `count` unit vectors and their negatives."""
    rng = np.random.default_rng(seed)
    dimension = 2 * count
    scattered = rng.standard_normal((count, dimension))
    designs = {
        "Orthonormal": (f"{count} orthonormal vectors.", np.eye(count)),
        "Random directions": (
            f"{count} random directions in dimension {dimension}.",
            scattered / np.linalg.norm(scattered, axis=1, keepdims=True),
        ),
        "Strongly correlated": (
            f"{count} vectors, each pair at correlation 0.8.",
            np.linalg.cholesky(0.8 + 0.2 * np.eye(count)),
        ),
    }
    return [
        WidthCurves(
            title,
            setting,
            RADII,
            gaussian_width(Hull(vectors, symmetric=True), RADII, n_draws=draws, rng=rng),
            _bounds(vectors),
        )
        for title, (setting, vectors) in designs.items()
    ]


def _bounds(vectors: Floats) -> list[Curve]:
    ledger = bundled("bellec")
    count, dimension = vectors.shape
    # The least singular value is a restricted isometry constant of every order.
    kappa = isometry_constant(Hull(vectors), count).kappa
    terms: dict[str, Callable[..., Any]] = {
        "standard": lambda g: True,
        "space_dimension": lambda n: n == dimension,
        "hull": lambda points, count: points,
        "is_hull": lambda hull, points, count: hull is points,
        # Each hull is symmetric, so it holds 0.
        "reaches": lambda hull, radius: radius >= 0,
        "largest_norm": lambda points, count: _norms(points).max(),
        "unit_vectors": lambda points, count: np.all(_norms(points) == 1),
        "restricted_isometry": lambda points, count, order, constant: constant <= kappa,
    }
    signed = np.vstack([vectors, -vectors])
    upper = {"g": None, "K": signed, "mu": signed, "M": 2 * count, "n": dimension, "s": RADII}
    # Proposition 2 asks for κ < 1.
    lower = {"g": None, "mu": vectors, "M": count, "m": np.arange(1, count + 1), "kappa": kappa * (1 - 1e-9)}
    return [
        Curve(PRINTED, RADII, right_side(ledger[PRINTED], upper, terms)),
        Curve(SHARP, RADII, right_side(ledger[SHARP], upper, terms)),
        Curve(LOWER, evaluate(ledger[LOWER].statement.names["s"], lower), right_side(ledger[LOWER], lower, terms)),
    ]


def _norms(points: Floats) -> Floats:
    """Rounded, so that a normalised vector has norm exactly 1."""
    return np.linalg.norm(points, axis=1).round(12)
