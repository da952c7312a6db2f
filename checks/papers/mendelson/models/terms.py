"""The terms of Mendelson's claims, for linear functions of an isotropic vector X.

A function is its vector of coefficients, so its L2 norm is the Euclidean one, and a class is an array with one
function a row. A law P is a `RandomDesign`, of which only the target and the noise are used. It and each sample
carry their responses and sizes, so the arguments Y and N go unused.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from checks.falsify import Enclosure, Random, Threshold, within
from numerics.arguments import Floats
from numerics.dictionary import midpoints as pairs
from numerics.estimators.median_of_means import median_of_means
from numerics.estimators.two_stage import screen
from numerics.models import RandomDesign

# Granted to sums of products, relative to the size of their terms.
ROUNDING = 1e-13
# A norm this close to a radius may lie on either side of it.
CLOSE = 1e-10


@dataclass(frozen=True)
class Sample:
    """The points `x`, one a row, and their targets `y`; or a stack of such samples."""

    x: Floats
    y: Floats

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, index: int) -> "Sample":
        return Sample(self.x[index], self.y[index])

    @cached_property
    def moments(self) -> tuple[Floats, Floats]:
        """The means of xx' and of yx."""
        size = self.y.shape[-1]
        return self.x.swapaxes(-1, -2) @ self.x / size, (self.y[..., None, :] @ self.x)[..., 0, :] / size

    @cached_property
    def largest(self) -> tuple[float, float]:
        return np.abs(self.x).max(), np.abs(self.y).max()


def stacked(term: Callable[..., Any], one_by_one: bool = False) -> Callable[..., Any]:
    """Let a term take random arguments. It gets all their outcomes at once, or else `one_by_one`."""

    def lifted(*args: Any) -> Any:
        random = [index for index, arg in enumerate(args) if isinstance(arg, Random)]

        def of(outcomes: Any) -> Any:
            given = [arg.of(outcomes) if index in random else arg for index, arg in enumerate(args)]
            if not one_by_one:
                return term(*given)
            draws = range(len(given[random[0]]))
            return [term(*(arg[i] if index in random else arg for index, arg in enumerate(given))) for i in draws]

        return Random(of) if random else term(*args)

    return lifted


def norms(functions: Floats) -> Floats:
    return np.sqrt((functions * functions).sum(axis=-1))


def midpoints(functions: Floats) -> Floats:
    return pairs.at_midpoints(functions.T, pairs.midpoints(len(functions))).T


def differences(functions: Floats) -> Floats:
    return (functions[:, None] - functions).reshape(-1, functions.shape[1])


def risk(law: RandomDesign, functions: Any) -> Floats:
    return norms(np.asarray(functions) - law.target) ** 2 + law.sigma**2


def empirical_risk(sample: Sample, functions: Floats) -> Floats:
    return ((functions @ sample.x.T - sample.y) ** 2).mean(axis=-1)


def best(law: RandomDesign, functions: Floats) -> Floats:
    return functions[norms(functions - law.target).argmin()]


def erm(sample: Sample, functions: Floats) -> Floats:
    return functions[empirical_risk(sample, functions).argmin()]


def screened(sample: Sample, functions: Floats, ell: int, radius: float, kappa: float) -> Floats:
    return functions[screen(sample.x @ functions.T, sample.y, kappa, radius, int(ell))[1]]


def member(function: Floats, functions: Floats) -> bool:
    return bool((functions == function).all(axis=1).any())


def corr(law: RandomDesign, centre: Floats, functions: Floats) -> Enclosure:
    steps, bias = functions - centre, centre - law.target
    return within(steps @ bias, ROUNDING * norms(bias) * norms(steps))


def empirical_corr(sample: Sample, centre: Floats, functions: Floats) -> Enclosure:
    steps, (gram, cross), (x, y) = functions - centre, sample.moments, sample.largest
    return within((gram @ centre - cross) @ steps.T, ROUNDING * (y + x * norms(centre)) * x * norms(steps))


def deviation(law: RandomDesign, functions: Floats, sample: Sample, centre: Floats, radius: float) -> Enclosure:
    """The least ρ with which the multiplier part of the event holds."""
    others = midpoints(functions)
    seen, true = empirical_corr(sample, centre, others), corr(law, centre, others)
    sizes = within(np.abs(seen.middle - true.middle), (seen.high - seen.low + true.high - true.low) / 2)
    scales = np.maximum(norms(others - centre), radius) ** 2
    return Enclosure(*((end / scales).max(axis=-1, initial=0) for end in sizes))


def _least_far(ratios: Callable[[Floats], Floats], functions: Floats, radius: float) -> Enclosure:
    """The least ratio of a unit vector along a function of norm at least `radius`; 1 if there is none."""
    lengths = norms(functions)
    near = lengths >= radius * (1 - CLOSE)
    values, far = ratios(functions[near] / lengths[near, None]), lengths[near] >= radius * (1 + CLOSE)
    low = values.min(axis=-1, initial=np.inf if far.any() else 1.0)
    high = values[..., far].min(axis=-1) if far.any() else values.max(axis=-1, initial=1.0)
    return within((low + high) / 2, (high - low) / 2 + ROUNDING)


def _medians(sample: Sample, functions: Floats, ell: int) -> Floats:
    return median_of_means(np.moveaxis(np.abs(sample.x @ functions.T), -2, 0), int(ell))


def least_ratio(functions: Floats, sample: Sample, radius: float) -> Enclosure:
    return _least_far(lambda units: ((sample.x @ units.T) ** 2).mean(axis=-2), functions, radius)


def least_median(functions: Floats, sample: Sample, ell: int, radius: float) -> Enclosure:
    return _least_far(lambda units: _medians(sample, units, ell), functions, radius)


def largest_median(functions: Floats, sample: Sample, ell: int, radius: float) -> Floats:
    return (_medians(sample, functions, ell) / np.maximum(norms(functions), radius)).max(axis=-1)


# What holds of every model here, and the variables that no term looks at.
SETTING = dict.fromkeys(("square_integrable", "iid", "signed_sample", "two_samples", "canonical"), True)
UNUSED = dict.fromkeys(("Y", "eps", "G"), True)

TERMS: dict[str, Any] = {
    **SETTING,
    "in": member,
    "at_most": lambda functions, M: len(functions) <= M,
    "subset": lambda part, whole: all(member(function, whole) for function in part),
    "midpoints": stacked(midpoints, one_by_one=True),
    "differences": differences,
    "risk": stacked(lambda P, Y, f: risk(P, f)),
    "emp_risk": lambda D, N, Y, f: empirical_risk(D, f),
    "corr": lambda P, Y, u0, u: corr(P, u0, u),
    "emp_corr": stacked(lambda D, N, Y, u0, u: empirical_corr(D, u0, u)),
    "dist": lambda P, f, g: norms(f - g),
    "diameter": lambda P, functions: norms(differences(functions)).max(),
    "best": lambda P, Y, K: best(P, K),
    "erm": stacked(lambda D, N, Y, K: erm(D, K), one_by_one=True),
    "screened": stacked(lambda D, N, Y, *rest: screened(D, *rest), one_by_one=True),
    "multiplier_within": Threshold("<=", stacked(lambda P, Y, F, D, N, *rest: deviation(P, F, D, *rest))),
    "squares_above": Threshold(">=", stacked(lambda P, K, D, N, r: least_ratio(K, D, r))),
    "medians_above": Threshold(">=", stacked(lambda P, K, D, N, *rest: least_median(K, D, *rest))),
    "medians_below": Threshold("<=", stacked(lambda P, K, D, N, *rest: largest_median(K, D, *rest))),
}
