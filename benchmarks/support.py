"""Time `Hull.support` per draw against cvxpy and scikit-learn's LARS, on one core.

python benchmarks/support.py [--shapes 200,50,0.25 ...] [--design factor|chain|uneven] [--rivals lars cvxpy]

The last line is for the README, and names the case where the fastest rival comes closest.
"""

import argparse
import time
import warnings
from collections.abc import Callable, Iterator

import numpy as np

# Imported here, because the limit on threads reaches only a BLAS that is already loaded.
from sklearn.linear_model import lars_path_gram
from threadpoolctl import threadpool_limits

from numerics import Hull

SHAPES = ["20,10,0.4", "200,50,0.25", "1000,200,0.2", "4000,500,0.12", "2000,1000,0.06", "3000,300,0.1"]
# One solve by cvxpy takes about 20 s at the largest shape, so it runs only when named in --rivals.
LARGEST_FOR_CVXPY = 200_000


def design(kind: str, count: int, dimension: int, rng: np.random.Generator) -> np.ndarray:
    """Unit vectors with a common factor, with correlated neighbours, or of uneven lengths."""
    points = rng.standard_normal((count, dimension))
    if kind == "chain":
        for j in range(1, count):
            points[j] = 0.8 * points[j - 1] + 0.6 * points[j]
    else:
        points += 0.5 * rng.standard_normal(dimension)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points * rng.lognormal(0, 0.5, (count, 1)) if kind == "uneven" else points


def best_time(run: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return min(times)


def per_draw(hull: Hull, directions: np.ndarray, radius: float | np.ndarray) -> float:
    hull.support(directions[:8], radius)
    return best_time(lambda: hull.support(directions, radius)) / len(directions)


def lars_per_draw(hull: Hull, directions: np.ndarray, radius: float) -> float:
    """LARS is given the Gram matrix, the correlations, and the number of steps that reach the radius."""
    gram, total = hull.points @ hull.points.T, 0.0
    for direction in directions:
        path = hull.projection_path(direction, max_radius=2 * np.linalg.norm(direction) / radius)
        steps = int((np.linalg.norm(path.weights @ hull.points, axis=1) > radius * path.radii).sum()) + 1
        settings = {"n_samples": hull.dimension, "max_iter": steps, "method": "lasso", "return_path": False}
        scores = hull.points @ direction
        total += best_time(lambda: lars_path_gram(scores, gram, **settings), 2)  # noqa: B023
    return total / len(directions)


def cvxpy_per_draw(hull: Hull, directions: np.ndarray, radius: float) -> float:
    """The faster of Clarabel and SCS, with the problem built once; Clarabel's values are also compared with ours."""
    import cvxpy

    weights, scores = cvxpy.Variable(hull.n_points), cvxpy.Parameter(hull.n_points)
    constraints = [cvxpy.norm1(weights) <= 1, cvxpy.norm(hull.points.T @ weights) <= radius]
    problem = cvxpy.Problem(cvxpy.Maximize(scores @ weights), constraints)
    times = []
    for solver in ("CLARABEL", "SCS"):
        scores.value = np.zeros(hull.n_points)
        problem.get_problem_data(solver)
        start, values = time.process_time(), []
        for direction in directions:
            scores.value = hull.points @ direction
            values.append(problem.solve(solver=solver))
        times.append((time.process_time() - start) / len(directions))
        if solver == "CLARABEL":
            np.testing.assert_allclose(hull.support(directions, radius), values, rtol=1e-5)
    return min(times)


def report(shape: str, kind: str, rivals: list[str] | None) -> Iterator[tuple[float, str, str, float]]:
    count, dimension, radius = (cast(part) for cast, part in zip((int, int, float), shape.split(","), strict=True))
    rng = np.random.default_rng(0)
    half = design(kind, count // 2, dimension, rng)
    directions = rng.standard_normal((max(64, 4_000_000 // (count * dimension + 200)), dimension))
    few = directions[: min(50, max(2, 400_000 // (count * dimension)))]
    symmetric = Hull(half, symmetric=True)
    if rivals is None:
        rivals = ["lars", "cvxpy"] if count * dimension <= LARGEST_FOR_CVXPY else ["lars"]
    lars = lars_per_draw(symmetric, few, radius) if "lars" in rivals else None
    conic = cvxpy_per_draw(symmetric, few, radius) if "cvxpy" in rivals else None
    for form, hull in (("symmetric", symmetric), ("both signs listed", Hull(np.vstack([half, -half])))):
        ours = per_draw(hull, directions, radius)
        curve = per_draw(hull, directions, np.geomspace(radius, 1, 100))
        ratios = " | ".join(f"{rival / ours:,.0f}×" if rival else "not run" for rival in (conic, lars))
        print(f"| {count}, {dimension}, {radius} | {form} | {ours * 1e6:,.1f} | {ratios} | {curve / ours:.2f}× |")
        timed = [(seconds, name) for seconds, name in ((conic, "cvxpy"), (lars, "LARS")) if seconds]
        if timed:
            yield min(timed)[0] / ours, min(timed)[1], f"{count:,} points in dimension {dimension:,}", ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shapes", nargs="+", default=SHAPES, help="points (both signs counted), dimension, radius")
    parser.add_argument("--design", choices=["factor", "chain", "uneven"], default="factor")
    parser.add_argument("--rivals", nargs="*", choices=["lars", "cvxpy"])
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| points, dimension, radius | hull | µs a draw | cvxpy | `lars_path_gram` | 100 radii |")
    print("|---|---|---|---|---|---|")
    with threadpool_limits(1):
        results = [one for shape in arguments.shapes for one in report(shape, arguments.design, arguments.rivals)]
    if results:
        leads, _, _, owns = zip(*results, strict=True)
        lead, rival, label, _ = min(results)
        print(
            f"\n| One draw of a localized width | {1e6 * min(owns):.0f} µs to {1e3 * max(owns):.1f} ms | "
            f"The fastest rival takes {np.median(leads):.0f} times as long (median). "
            f"Worst case: {rival} at {label}, {lead:.0f} times |"
        )


if __name__ == "__main__":
    main()
