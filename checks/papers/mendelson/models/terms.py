"""The terms of Mendelson's claims, for linear functions of an isotropic vector X.

A function is its vector of coefficients, so its L2 norm is the Euclidean one, and a class is an array with one
function a row. A law P is a `RandomDesign`, of which only the target and the noise are used.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from checks.falsify import Enclosure, OnIntervals, Random, within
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


def _deviations(law: RandomDesign, functions: Floats, sample: Sample, centre: Floats) -> tuple[Enclosure, Floats]:
    """|P_N ξw - E ξw| for w = u - u0 and each midpoint u but u0, and the norms of these w."""
    steps = midpoints(functions) - centre
    steps = steps[steps.any(axis=1)]
    noise = (sample.x @ centre - sample.y)[..., None, :]
    seen = (noise @ sample.x)[..., 0, :] / noise.shape[-1]
    size = (np.abs(sample.y).max() + np.abs(sample.x).max() * norms(centre)) * np.abs(sample.x).max()
    error = ROUNDING * (size + norms(centre - law.target)) * norms(steps)
    return within(np.abs((seen - (centre - law.target)) @ steps.T), error), norms(steps)


def deviation(law: RandomDesign, functions: Floats, sample: Sample, centre: Floats, radius: float) -> Enclosure:
    sizes, lengths = _deviations(law, functions, sample, centre)
    return Enclosure(*((end / np.maximum(lengths, radius) ** 2).max(axis=-1, initial=0) for end in sizes))


def far_deviation(law: RandomDesign, functions: Floats, sample: Sample, centre: Floats, radius: Enclosure) -> Enclosure:
    """The radius is itself estimated: a midpoint counts for certain only beyond its upper end."""
    (low, high), lengths = _deviations(law, functions, sample, centre)
    ends = ((low, lengths >= radius.high * (1 + CLOSE)), (high, lengths >= radius.low * (1 - CLOSE)))
    return Enclosure(*((end / lengths**2).max(axis=-1, initial=0, where=far) for end, far in ends))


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


def least_ratio(_: RandomDesign, functions: Floats, sample: Sample, radius: float) -> Enclosure:
    return _least_far(lambda units: ((sample.x @ units.T) ** 2).mean(axis=-2), functions, radius)


def least_median(_: RandomDesign, functions: Floats, sample: Sample, ell: int, radius: float) -> Enclosure:
    return _least_far(lambda units: _medians(sample, units, ell), functions, radius)


def largest_median(_: RandomDesign, functions: Floats, sample: Sample, ell: int, radius: float) -> Floats:
    return (_medians(sample, functions, ell) / np.maximum(norms(functions), radius)).max(axis=-1)


TERMS: dict[str, Any] = {
    "compact": True,
    "finite": True,
    "count": len,
    "member": member,
    "subset": lambda part, whole: all(member(function, whole) for function in part),
    "midpoints": stacked(midpoints, one_by_one=True),
    "differences": differences,
    "risk": stacked(risk),
    "emp_risk": empirical_risk,
    "dist": lambda _, f, g: norms(f - g),
    "diameter": lambda _, functions: norms(differences(functions)).max(),
    "best": best,
    "worst": lambda law, functions: functions[norms(functions - law.target).argmax()],
    "erm": stacked(erm, one_by_one=True),
    "screened": stacked(screened, one_by_one=True),
    "deviation": stacked(deviation),
    "far_deviation": OnIntervals(stacked(far_deviation)),
    "least_ratio": stacked(least_ratio),
    "least_median": stacked(least_median),
    "largest_median": stacked(largest_median),
}
