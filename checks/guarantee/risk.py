"""Excess-risk guarantees for least squares on a user's own design: the paper's, our sharp one, and a measured one."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtri

from checks.guarantee.derivation import derived_bound
from checks.guarantee.measured import SIMULATION_SHARE, Offsets, default_draws
from checks.guarantee.noise import sigma_bound, sigma_share
from checks.guarantee.theorems import column_scale, theorem_bounds
from numerics.arguments import Floats, finite_array, flag, fraction, positive
from numerics.estimators.least_squares import constrained_lasso, convex_least_squares
from numerics.hull import Hull
from numerics.montecarlo.plan import Plan, Progress, Seed
from numerics.widths.excess import OffsetWidths
from numerics.widths.geometry import row_norms

BOUNDS = ("paper", "sharp", "measured")
FOLDS = 5


@dataclass(frozen=True)
class Fit:
    """Least squares over one set, and three bounds on its excess risk.

    `radius` is None for convex aggregation. `coef` and `intercept` are None if no response was given. A bound is None
    where a hypothesis of its theorem fails; `sources` says where each came from, or which hypothesis failed.
    """

    radius: float | None
    coef: tuple[float, ...] | None
    intercept: float | None
    paper: float | None
    sharp: float | None
    measured: float
    sources: dict[str, str]


@dataclass(frozen=True)
class Guarantee:
    """Three bounds on |fit - true mean|²/n minus its least value over the set, each holding with `confidence`.

    `fits` has the bounds for each radius, which hold all together. `paper`, `sharp` and `measured` are the largest of
    them, so they cover any choice. `fit` is the one that cross-validation chose, if there is a response. `sigma` is the
    one given, or else the upper confidence bound that was used. `assumptions` lists what the data cannot show.
    """

    paper: float | None
    sharp: float | None
    measured: float
    sources: dict[str, str]
    confidence: float
    sigma: float
    lasso: float | tuple[float, ...] | None
    n_draws: int
    notes: tuple[str, ...]
    assumptions: tuple[str, ...]
    sigma_known: bool
    intercept: bool
    fits: tuple[Fit, ...]
    fit: Fit | None


def risk_guarantee(
    design: ArrayLike,
    sigma: float | None = None,
    *,
    response: ArrayLike | None = None,
    lasso: ArrayLike | None = None,
    intercept: bool = False,
    confidence: float = 0.95,
    n_draws: int | None = None,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: Progress | None = None,
) -> Guarantee:
    """Guarantees for convex aggregation of the columns of `design`, or for the Lasso with |β|₁ <= `lasso`.

    They hold for every true mean, inside the set or not, under Gaussian noise. `lasso` may list several radii, fixed
    before the response is seen. Given a `response`, the model is fitted, and `sigma` may be left out: it is then
    bounded from the data. The measured guarantee takes `n_draws` draws (by default 250 to 4,000, fewer for a large
    design) and is valid for any number of them.
    """
    X = finite_array("design", design, None, None)
    y = None if response is None else _response(response, X)
    radii, failure, intercept = _radii(lasso), 1 - fraction("confidence", confidence), flag("intercept", intercept)
    n, count = X.shape
    draws = default_draws(count, n, len(radii)) if n_draws is None else n_draws
    plan = Plan(n_draws=draws, rng=rng, n_jobs=n_jobs, progress=progress)
    columns = np.ascontiguousarray((_centred(X) if intercept else X).T)

    notes, sigma_failure, known = [], 0.0, sigma is not None
    if sigma is None:
        if y is None:
            raise ValueError("give sigma, or a response from which to bound it")
        sigma_failure = sigma_share(n) * failure
        sigma, source = sigma_bound(columns, _centred(y) if intercept else y, intercept, sigma_failure)
        notes.append(f"sigma is bounded from {source}, which takes {sigma_failure:.3g} of the failure probability")
    sigma = positive("sigma", sigma)
    if not 1e-150 < sigma < 1e150:
        raise ValueError(f"sigma must lie between 1e-150 and 1e150, so that its square is a number; got {sigma!r}")

    widths, each = OffsetWidths(Hull(columns, symmetric=lasso is not None)), (failure - sigma_failure) / len(radii)
    fits, simulated = [], False
    for radius in radii:
        offsets = Offsets(widths, (1.0 if radius is None else radius) / sigma, intercept, each, plan)
        if offsets.rank and not 1e-100 < offsets.diameter < 1e100:
            raise ValueError(f"sigma={sigma:g} and the set's size, {offsets.diameter * sigma:g}, are too far apart")
        routes = offsets.routes()
        route, simulated = min(routes, key=routes.__getitem__), simulated or len(routes) > 1
        coef, constant, gap = (None, None, 0.0) if y is None else _least_squares(X, y, radius, intercept)
        values = {"k": len(radii), "n": n, "alpha": sigma_failure, "s": sigma, **offsets.settings}
        measured = derived_bound("fit", failure, **values, least=routes[route], slack=gap)
        stated = _stated_bounds(columns, radius, widths.rank, sigma, each, intercept)
        sources = {name: source for name, (_, source) in stated.items()}
        sources["measured"] = f"this design's offset width ({route} route)"
        fits.append(Fit(radius, coef, constant, stated["paper"][0], stated["sharp"][0], measured, sources))

    if lasso is not None and not math.isclose(scale := column_scale(columns), 1):
        notes.append(
            f"Theorem 7 is applied with the columns divided by {scale:.6g} and the radius multiplied by it, "
            "which is the same fit"
        )
    if simulated:
        paid = SIMULATION_SHARE * (failure - sigma_failure)
        notes.append(f"of the allowed failure probability {failure:.3g}, {paid:.3g} pays for the error of the draws")
    largest = {name: _largest(fits, name) for name in BOUNDS}
    return Guarantee(
        paper=largest["paper"].paper,
        sharp=largest["sharp"].sharp,
        measured=largest["measured"].measured,
        sources={name: fit.sources[name] for name, fit in largest.items()},
        confidence=confidence,
        sigma=sigma,
        lasso=tuple(radius or 0.0 for radius in radii) if np.ndim(lasso) else radii[0],  # type: ignore[arg-type]
        n_draws=draws if simulated else 0,
        notes=tuple(notes),
        assumptions=_assumptions(known, intercept, len(radii)),
        sigma_known=known,
        intercept=intercept,
        fits=tuple(fits),
        fit=None if y is None else fits[_cross_validated(X, y, radii, intercept)],
    )


def _response(response: ArrayLike, X: Floats) -> Floats:
    y = finite_array("response", response, ...)
    y = finite_array("response", y[:, 0] if y.shape[1:] == (1,) else y, len(X))
    if (same := np.flatnonzero((y[:, None] == X).all(axis=0))).size:
        raise ValueError(f"column {same[0]} of the design is the response: leave it out")
    return y


def _radii(lasso: ArrayLike | None) -> list[float | None]:
    if lasso is None:
        return [None]
    radii = finite_array("lasso", lasso, ...)
    if radii.ndim > 1 or radii.min() < 0 or radii.max() == 0:
        raise ValueError(f"lasso must be a positive radius, or a list of radii that may include 0; got {lasso!r:.80}")
    return list(np.unique(radii).tolist())


def _centred(values: Floats) -> Floats:
    """Taking off one row first leaves a constant column exactly zero, and a large offset no trace."""
    shifted = values - values[0]
    return shifted - shifted.mean(axis=0)


def _least_squares(
    X: Floats, y: Floats, radius: float | None, intercept: bool
) -> tuple[tuple[float, ...], float, float]:
    """The coefficients, the intercept and the duality gap."""
    design, target = (_centred(X), _centred(y)) if intercept else (X, y)
    found = convex_least_squares(design, target) if radius is None else constrained_lasso(design, target, radius)
    constant = float(y.mean() - X.mean(axis=0) @ found.weights) if intercept else 0.0
    return tuple((found.weights + 0.0).tolist()), constant, _duality_gap(design, target, found.weights, radius)


def _duality_gap(X: Floats, y: Floats, coef: Floats, radius: float | None) -> float:
    """A slope counts only beyond its rounding error, which for a column in huge units would dwarf the guarantee."""
    slopes, norms = (y - X @ coef) @ X, row_norms(X.T)
    rounding = 64 * np.finfo(float).eps * norms * (row_norms(y[None])[0] + norms @ np.abs(coef))
    best = (slopes - rounding).max() if radius is None else radius * max((np.abs(slopes) - rounding).max(), 0)
    return max(2 * float(best - slopes @ coef) / len(y), 0.0)


def _cross_validated(X: Floats, y: Floats, radii: list[float | None], intercept: bool) -> int:
    """The place of the radius with the least error on held-out rows."""
    if len(radii) == 1 or len(y) < 2:
        return 0
    from sklearn.model_selection import KFold

    from numerics import ConstrainedLassoCV

    folds = KFold(min(FOLDS, len(y)), shuffle=True, random_state=0)
    return radii.index(ConstrainedLassoCV(np.array(radii), folds, fit_intercept=intercept).fit(X, y).radius_)


def _stated_bounds(
    columns: Floats, radius: float | None, rank: int, sigma: float, failure: float, intercept: bool
) -> dict[str, tuple[float | None, str]]:
    """An intercept adds σ²χ²/n, with one degree of freedom, to the risk of the fit on centred data."""
    if not intercept:
        return theorem_bounds(columns, radius, rank, sigma, failure)
    added = sigma * sigma * float(chdtri(1, failure / 2)) / columns.shape[1]
    bounds = theorem_bounds(columns, radius, rank, sigma, failure / 2)
    return {
        name: (None, source) if bound is None else (bound + added, f"{source}, plus the intercept's error")
        for name, (bound, source) in bounds.items()
    }


def _largest(fits: list[Fit], name: str) -> Fit:
    return max(fits, key=lambda fit: math.inf if (bound := getattr(fit, name)) is None else bound)


def _assumptions(known: bool, intercept: bool, n_radii: int) -> tuple[str, ...]:
    return (
        "the noise is Gaussian, independent from row to row, with mean 0",
        "its standard deviation is the given sigma, which is known, not estimated from the same responses"
        if known
        else "its standard deviation is the same in every row",
        f"the fit has {'an' if intercept else 'no'} intercept and uses these columns as they are",
        f"no column is the response, and neither the columns nor the {'list of radii' if n_radii > 1 else 'radius'} "
        "were chosen by looking at it",
    )
