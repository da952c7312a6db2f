"""`fit` against outside tools, on one core, from raw C-ordered arrays, at equal accuracy.

    python benchmarks/estimators.py [simplex] [lasso] [cv] [project] [two-stage] [--shapes 500x200 ...]
        [--data KIND ...]

An outside tool gets the loosest tolerance at which its objective is within 1e-9 (relative) of the best found, and
the penalised ones get the matching penalty for free. Each part ends with its line for the README, which names the
case where the fastest rival comes closest.
"""

import argparse
import contextlib
import time
import tracemalloc
import warnings
from functools import partial

import celer
import daqp
import numpy as np
import spgl1
from scipy.optimize import nnls
from sklearn.linear_model import Lasso, LassoCV, LassoLars, LassoLarsCV
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_limits

from numerics import ConstrainedLasso, ConstrainedLassoCV, ConvexAggregation, Hull, TwoStageAggregation

ACCURACY = 1e-9
TOLERANCES = (1e-3, 1e-4, 1e-5, 1e-6, 1e-8, 1e-10)
# Beyond this, DAQP takes many seconds and is never the fastest.
DAQP_COLUMNS = 1000
SHAPES = ["100x20", "500x200", "700x300", "200x2000", "1000x5000", "50000x100"]
CV_SHAPES = ["100x20", "700x300", "200x2000", "50000x100"]
JOBS = {
    "simplex": "Convex aggregation",
    "lasso": "Constrained Lasso",
    "cv": "Cross-validated Lasso",
    "project": "Projection on a hull",
}


def make_data(kind, n, m, seed):
    """Ten true columns among independent or correlated ones, or every column a noisy prediction of y."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, m))
    if kind == "learners":
        signal = rng.standard_normal(n)
        return signal[:, None] + X * rng.uniform(0.5, 1.5, m), signal + 0.5 * rng.standard_normal(n)
    if kind == "correlated":
        X = (X + rng.standard_normal((n, 1))) / np.sqrt(2)
    return X, X[:, :10] @ rng.dirichlet(np.ones(10)) + rng.standard_normal(n)


def seconds(call, patience):
    times = []
    while len(times) < 200 and sum(times) < patience:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times)


def simplex_nnls(X, y):
    # Exact: the minimiser of |(X - y)u|² + (Σu - 1)² over u >= 0 is a multiple of the simplex solution.
    weights = nnls(np.vstack([X - y[:, None], np.ones(X.shape[1])]), np.append(np.zeros(len(y)), 1.0))[0]
    return weights / weights.sum()


def simplex_daqp(X, y):
    m = X.shape[1]
    sense = np.append(np.zeros(m), 5).astype(np.intc)  # 5 marks the equality
    settings = {"eps_prox": 1e-4} if m > len(y) else {}
    lower = np.append(np.zeros(m), 1.0)
    return daqp.solve(X.T @ X / len(y), -(y @ X) / len(y), np.ones((1, m)), np.ones(m + 1), lower, sense, **settings)[0]


def simplex_contest(X, y, bare):
    """The objective, our call, and each outside tool's calls from the loosest to the tightest.

    With `bare`, our call is the solver's, without scikit-learn's validation.
    """
    tools = {"nnls": [partial(simplex_nnls, X, y)]}
    if X.shape[1] <= DAQP_COLUMNS:
        tools["DAQP"] = [partial(simplex_daqp, X, y)]
    return (
        lambda w: np.mean((X @ (w.clip(0) / w.clip(0).sum()) - y) ** 2),
        lambda: Hull(X.T).project(y).weights if bare else ConvexAggregation().fit(X, y).coef_,
        tools,
    )


def lasso_contest(X, y, intercept):
    def ours():
        return ConstrainedLasso(1.0, fit_intercept=intercept).fit(X, y).coef_

    def coef(kind, **options):
        return kind(alpha, fit_intercept=intercept, **options).fit(X, y).coef_

    def centred():
        return (X - X.mean(axis=0), y - y.mean()) if intercept else (X, y)

    def spg(tolerance):
        with contextlib.redirect_stdout(None):  # it prints notes that would break the table
            return spgl1.spg_lasso(*centred(), 1.0, opt_tol=tolerance)[0]

    A, b = centred()
    alpha = np.abs((b - A @ ours()) @ A).max() / len(y)
    tools = {
        "LassoLars": [partial(coef, LassoLars, fit_path=False, max_iter=10_000)],
        "celer": [partial(coef, celer.Lasso, tol=tol) for tol in TOLERANCES],
        "Lasso": [partial(coef, Lasso, tol=tol, precompute=len(y) > X.shape[1]) for tol in TOLERANCES],
        "spgl1": [partial(spg, tol) for tol in TOLERANCES],
    }
    return lambda w: np.mean((A @ w.ravel() - b) ** 2) + 2 * alpha * np.abs(w).sum(), ours, tools


def race(label, objective, ours, tools, patience):
    """Our time, and that of each tool that reaches our accuracy. A tool is dropped once it is far behind another."""
    reached, times = objective(ours()), {}
    for name, calls in tools.items():
        for call in calls:
            start = time.process_time()
            value = objective(call())
            if value < reached * (1 - ACCURACY):
                raise SystemExit(f"{label}: {name} found a better objective than hullcheck")
            if value <= reached * (1 + ACCURACY):
                times[name] = seconds(call, patience)
                break
            if time.process_time() - start > 0.02 + 2 * min(times.values(), default=np.inf):
                break
    return seconds(ours, patience), times


def cv_race(X, y, patience):
    folds = list(KFold(5).split(X))
    ConstrainedLassoCV(cv=folds).fit(X, y)
    times = {kind.__name__: seconds(partial(kind(cv=folds).fit, X, y), patience) for kind in (LassoLarsCV, LassoCV)}
    return seconds(partial(ConstrainedLassoCV(cv=folds).fit, X, y), patience), times


def table(part, args):
    print("\n| Rows × columns | Data | hullcheck (ms) | XᵀX (ms) | Fastest rival (ms) | Lead | Others (ms) |")
    print("|---|---|---|---|---|---|---|")
    results = []
    for shape in args.shapes or (CV_SHAPES if part == "cv" else SHAPES):
        n, m = map(int, shape.split("x"))
        for kind in args.data:
            X, y = make_data(kind, n, m, args.seed)
            label = f"{n:,} × {m:,}"
            if part == "cv":
                own, times = cv_race(X, y, args.patience)
            else:
                contest = (
                    lasso_contest(X, y, args.intercept) if part == "lasso" else simplex_contest(X, y, part == "project")
                )
                own, times = race(label, *contest, args.patience)
            # With far more rows than columns, one product XᵀX is the floor for every method that forms it.
            floor = f"{1e3 * seconds(partial(np.matmul, X.T, X), args.patience):.3g}" if n > 30 * m else ""
            fastest, *others = sorted(times, key=times.get)
            cells = [f"{name} {1e3 * times[name]:,.3g}" for name in (fastest, *others)]
            results.append((times[fastest] / own, fastest, label, own))
            row = [label, kind, f"{1e3 * own:.3g}", floor, cells[0], f"{results[-1][0]:.1f}×", ", ".join(cells[1:])]
            print(f"| {' | '.join(row)} |", flush=True)
    leads, _, _, owns = zip(*results, strict=True)
    lead, rival, label, _ = min(results)
    print(
        f"\n| {JOBS[part]} | {1e3 * min(owns):.2g} to {1e3 * max(owns):.0f} ms | The fastest rival takes "
        f"{np.median(leads):.1f} times as long (median). Worst case: {rival} at {label}, {lead:.2g} times |"
    )


def two_stage(n=100_000, m=1000):
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((n, m)), rng.standard_normal(n)
    tracemalloc.start()
    start = time.process_time()
    fit = TwoStageAggregation().fit(X, y)
    elapsed, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
    print(
        f"\nTwoStageAggregation() on {n:,} × {m:,}, with {len(fit.screened_):,} survivors: {elapsed:.1f} s, "
        f"and {peak / 1e6:.0f} MB beside the {X.nbytes / 1e6:.0f} MB of data."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["simplex", "lasso"])
    parser.add_argument("--shapes", nargs="+")
    parser.add_argument("--data", nargs="+", default=["independent", "correlated", "learners"])
    parser.add_argument("--intercept", action=argparse.BooleanOptionalAction, default=True, help="for every Lasso")
    parser.add_argument("--patience", type=float, default=0.1)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    for part in JOBS:
        if part in args.parts:
            table(part, args)
    if "two-stage" in args.parts:
        two_stage()


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
