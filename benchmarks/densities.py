"""Time to fit the default density estimate in three dimensions and score its own rows, beside two kernel estimates.

The rivals take Scott's bandwidth and so choose nothing. They score 1,000 rows, and that time is scaled to all rows.

    python benchmarks/densities.py
"""

import time

import numpy as np
from scipy.stats import gaussian_kde
from sklearn.neighbors import KernelDensity
from threadpoolctl import threadpool_limits

from numerics import DensityAggregation


def timed(function, *arguments):
    start = time.perf_counter()
    result = function(*arguments)
    return result, time.perf_counter() - start


def main():
    random = np.random.default_rng(0)
    DensityAggregation().fit(random.standard_normal((5000, 3)))  # compiles
    print("| Sample | Rows | Fit | Fit and score | `gaussian_kde` | `KernelDensity` |\n|" + "---|" * 6)
    for name, draw in (("normal", random.standard_normal), ("Cauchy", random.standard_cauchy)):
        for n in (5000, 50_000):
            sample = draw((n, 3))
            fit, fitting = timed(DensityAggregation().fit, sample)
            scipy_time = timed(gaussian_kde(sample.T), sample[:1000].T)[1]
            tree_time = timed(KernelDensity(bandwidth="scott", rtol=1e-6).fit(sample).score, sample[:1000])[1]
            times = (fitting, fitting + timed(fit.score, sample)[1], scipy_time * n / 1000, tree_time * n / 1000)
            print(f"| {name} | {n:,} | {' | '.join(f'{seconds:.2g} s' for seconds in times)} |")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
