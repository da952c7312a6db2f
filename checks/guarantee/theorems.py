"""Bellec's Theorems 6 and 7, as repaired and as sharpened, evaluated on a design. Both increase with σ."""

import math
from typing import Any

from checks.guarantee.claims import HypothesisFails, Points, upper_bound
from numerics.arguments import Floats
from numerics.widths.geometry import row_norms

Settings = dict[str, dict[str, Any]]


def theorem_bounds(
    columns: Floats, radius: float | None, rank: int, sigma: float, failure: float
) -> dict[str, tuple[float | None, str]]:
    """The "paper" and the "sharp" bound, each with its claim, or None with the hypothesis that fails."""
    if radius == 0:
        return dict.fromkeys(("paper", "sharp"), (0.0, "a set of one point"))
    paper, sharp = _aggregation_settings(columns, rank) if radius is None else _lasso_settings(columns, radius, rank)
    common = {"g": None, "n": columns.shape[1], "sigma": sigma, "x": -math.log(failure)}
    return {"paper": _least_bound(paper, common, failure), "sharp": _least_bound(sharp, common, failure)}


def column_scale(columns: Floats) -> float:
    """Theorem 7 wants mean squares of at most 1. Dividing X and multiplying R by this leaves the set unchanged."""
    return float(row_norms(columns).max()) / math.sqrt(columns.shape[1]) or 1.0


def _aggregation_settings(columns: Floats, rank: int) -> tuple[Settings, Settings]:
    count, n = columns.shape
    largest = float(row_norms(columns).max())
    # Moving the dictionary and the truth together changes no risk, so the sharp bounds may take the best origin.
    centred = Points(float(row_norms(columns - columns.mean(axis=0)).max()), rank)
    given = Points(largest)
    smaller = centred if centred.radius < largest else given
    paper = {"bellec.thm6.repaired": {"mu": given, "M": count, "R": largest / (2 * math.sqrt(n))}}
    return paper, {
        "bellec.thm6.sharp": {"mu": smaller, "M": count, "R": smaller.radius / math.sqrt(n)},
        "bellec.thm6.sharp.dimension": {"mu": centred, "M": count, "d": rank},
    }


def _lasso_settings(columns: Floats, radius: float, rank: int) -> tuple[Settings, Settings]:
    count = len(columns)
    largest = float(row_norms(columns).max())
    scale = column_scale(columns)
    values = {"X": Points(largest / scale, rank), "M": count, "R": radius * scale}
    ball = Points(largest * radius, rank)
    sharp: Settings = {
        "bellec.thm7.sharp": values,
        "bellec.thm6.sharp.dimension": {"mu": ball, "M": 2 * count, "d": rank},
    }
    return {"bellec.thm7.repaired": values}, sharp


def _least_bound(settings: Settings, common: dict[str, Any], failure: float) -> tuple[float | None, str]:
    """The bounds are not random, so choosing the least costs no confidence."""
    bounds, objections = [], []
    for claim_id, values in settings.items():
        try:
            bounds.append((upper_bound(claim_id, {**common, **values}, failure), claim_id))
        except HypothesisFails as objection:
            objections.append(str(objection))
    return min(bounds) if bounds else (None, "; ".join(objections))
