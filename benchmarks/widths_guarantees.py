"""The three guarantees beside the excess risk that least squares really has, on the diabetes data and wide designs.

The simulated column is the largest 95% quantile over true means inside and outside the set: no valid guarantee can
be much below it. Nothing here is timed, so the table is the same on any machine.

    python benchmarks/widths_guarantees.py [--trials N]
"""

import argparse
import itertools

import numpy as np
from sklearn.datasets import load_diabetes

from checks import risk_guarantee
from numerics import Hull


def settings():
    X, y = load_diabetes(return_X_y=True)
    X, y = X * len(X) ** 0.5, y - y.mean()
    for radius in (2, 90):
        yield f"diabetes, R = {radius}", X, 54, radius
    yield "diabetes, aggregating the 10 one-variable fits", X * (X.T @ y / len(y)), 54, None
    products = np.column_stack([X, *(a * b for a, b in itertools.combinations(X.T, 2))])
    yield "diabetes with 45 interactions, R = 10", (products - products.mean(axis=0)) / products.std(axis=0), 54, 10
    for n, count, radius in ((100, 1000, 1), (120, 800, 0.3), (120, 800, 1), (120, 800, 2), (120, 800, None)):
        label = f"normal {n} × {count}, " + ("aggregation" if radius is None else f"R = {radius}")
        yield label, np.random.default_rng(0).standard_normal((n, count)), 1, radius


def true_means(hull, sigma):
    """Averages of more and more points, and the same moved out of the set, at right angles to those points' face."""
    for size in (1, 2, 3, 5, 10):
        face = hull.points[:size]
        outward = np.linalg.pinv(face) @ np.ones(len(face))
        yield face.mean(axis=0)
        yield face.mean(axis=0) + 3 * sigma * outward / np.linalg.norm(outward)


def simulated_risks(hull, truth, noise):
    best = hull.project(truth).distance ** 2
    return np.array([((hull.project(truth + row).point - truth) ** 2).sum() - best for row in noise]) / len(truth)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    n_trials = parser.parse_args().trials
    print("| Design | paper | sharp | measured | Route | Simulated | Ratio | σ unknown |\n|" + "---|" * 8)
    for label, design, sigma, radius in settings():
        result = risk_guarantee(design, sigma, lasso=radius, rng=0)
        hull = Hull(design.T * (radius or 1), symmetric=radius is not None)
        noise = sigma * np.random.default_rng(1).standard_normal((n_trials, hull.dimension))
        worst = max(np.quantile(simulated_risks(hull, truth, noise), 0.95) for truth in true_means(hull, sigma))
        unknown = risk_guarantee(design, response=hull.points[:3].mean(axis=0) + noise[0], lasso=radius, rng=0)
        bounds = " | ".join(f"{bound:.4g}" for bound in (result.paper, result.sharp, result.measured))
        route = result.sources["measured"].partition("(")[2].split()[0]
        print(
            f"| {label} | {bounds} | {route} | {worst:.4g} | {result.measured / worst:.2f} | {unknown.measured:.4g} |"
        )


if __name__ == "__main__":
    main()
