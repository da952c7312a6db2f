"""Excess-risk guarantees for least squares on a user's own design: the paper's, our sharp one, and a measured one."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from checks.guarantee.claims import HypothesisFails, Points, upper_bound
from numerics.arguments import Floats, finite_array, fraction, positive
from numerics.hull import Hull
from numerics.montecarlo.plan import Progress, Seed
from numerics.widths.excess import excess_bound
from numerics.widths.geometry import row_norms

ASSUMPTIONS = (
    "the noise is Gaussian, independent from row to row, with mean 0",
    "its standard deviation is the given sigma, which is known, not estimated from the same responses",
    "the fit has no intercept and uses these columns as they are",
    "no column is the response, and neither the columns nor the radius were chosen by looking at it",
)

Settings = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Guarantee:
    """Three bounds on |fit - true mean|²/n minus its least value over the set, each holding with `confidence`.

    A bound is None where a hypothesis of its theorem fails. `sources` says where each came from, or which hypothesis
    failed; `assumptions` lists what the design cannot show.
    """

    paper: float | None
    sharp: float | None
    measured: float
    sources: dict[str, str]
    confidence: float
    sigma: float
    lasso: float | None
    n_draws: int
    notes: tuple[str, ...]
    assumptions: tuple[str, ...] = ASSUMPTIONS


def risk_guarantee(
    design: ArrayLike,
    sigma: float,
    *,
    lasso: float | None = None,
    confidence: float = 0.95,
    n_draws: int | None = None,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: Progress | None = None,
) -> Guarantee:
    """Guarantees for convex aggregation of the columns of `design`, or for the Lasso with |β|₁ <= `lasso`.

    They hold for every true mean, inside the set or not, under Gaussian noise of standard deviation `sigma`.
    The measured one takes `n_draws` draws (by default 250 to 4,000, fewer for a large design) and is valid for any
    number of them.
    """
    columns = np.ascontiguousarray(finite_array("design", design, None, None).T)
    sigma, failure = positive("sigma", sigma), 1 - fraction("confidence", confidence)
    lasso = None if lasso is None else positive("lasso", lasso)
    if not 1e-150 < sigma < 1e150:
        raise ValueError(f"sigma must lie between 1e-150 and 1e150, so that its square is a number; got {sigma!r}")
    hull = Hull(columns) if lasso is None else Hull(lasso * columns, symmetric=True)
    measured = excess_bound(hull, sigma, confidence, n_draws=n_draws, rng=rng, n_jobs=n_jobs, progress=progress)
    notes: list[str] = []
    if lasso is None:
        paper_claims, sharp_claims = _aggregation_settings(columns, measured.rank)
    else:
        paper_claims, sharp_claims, notes = _lasso_settings(columns, lasso, measured.rank)

    n = hull.dimension
    common = {"n": n, "sigma": sigma, "x": -math.log1p(-confidence)}
    paper, paper_source = _least_bound(paper_claims, common, failure)
    sharp, sharp_source = _least_bound(sharp_claims, common, failure)
    sources = {
        "paper": paper_source,
        "sharp": sharp_source,
        "measured": f"this design's offset width ({measured.route} route)",
    }
    if measured.n_draws:
        notes.append(
            f"of the allowed failure probability {failure:.3g}, {measured.simulation_failure:.3g} pays for the error "
            f"of the {measured.n_draws} draws"
        )
    return Guarantee(
        paper, sharp, measured.value / n, sources, confidence, sigma, lasso, measured.n_draws, tuple(notes)
    )


def _aggregation_settings(columns: Floats, rank: int) -> tuple[Settings, Settings]:
    count, n = columns.shape
    largest = float(row_norms(columns).max())
    # Moving the dictionary and the truth together changes no risk, so the sharp bounds may take the best origin.
    centred = Points(count, n, float(row_norms(columns - columns.mean(axis=0)).max()), rank)
    given = Points(count, n, largest)
    smaller = centred if centred.radius < largest else given
    paper = {"bellec.thm6.repaired": {"K": given, "M": count, "R": largest / (2 * math.sqrt(n))}}
    return paper, {
        "bellec.thm6.sharp": {"K": smaller, "M": count, "R": smaller.radius / math.sqrt(n)},
        "bellec.thm6.sharp.dimension": {"K": centred, "d": rank},
    }


def _lasso_settings(columns: Floats, radius: float, rank: int) -> tuple[Settings, Settings, list[str]]:
    count, n = columns.shape
    largest = float(row_norms(columns).max())
    # The theorem wants mean squares of at most 1. Dividing X and multiplying R by one number leaves the set unchanged.
    scale = largest / math.sqrt(n) or 1.0
    values = {"X": Points(count, n, largest / scale, rank), "M": count, "d": rank, "R": radius * scale}
    ball = Points(2 * count, n, largest * radius, rank)
    sharp: Settings = {"bellec.thm7.sharp": values, "bellec.thm6.sharp.dimension": {"K": ball, "d": rank}}
    note = (
        f"Theorem 7 is applied with the columns divided by {scale:.6g} and the radius {radius * scale:.6g}, "
        "which is the same fit"
    )
    return {"bellec.thm7.repaired": values}, sharp, [] if math.isclose(scale, 1) else [note]


def _least_bound(settings: Settings, common: dict[str, Any], failure: float) -> tuple[float | None, str]:
    """The bounds are not random, so choosing the least costs no confidence."""
    bounds, objections = [], []
    for claim_id, values in settings.items():
        try:
            bounds.append((upper_bound(claim_id, {**common, **values}, failure), claim_id))
        except HypothesisFails as objection:
            objections.append(str(objection))
    return min(bounds) if bounds else (None, "; ".join(objections))
