"""Selection's n^(-1/2) against the two-stage procedure's 1/n, beside the other procedures and under heavy tails."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from checks.rates.study import Draws, Regime, Study
from numerics.estimators.arrays import Floats
from numerics.estimators.closed_form import (
    default_temperature,
    exponential_weights,
    progressive_mixture_weights,
    selection_weights,
    star_weights,
)
from numerics.estimators.least_squares import convex_least_squares, near_minimiser_hull, q_aggregation
from numerics.estimators.two_stage import average_weights, cross_fitted_two_stage, paper_kappa, two_stage
from numerics.models import Law, Normal, Pareto, RandomDesign, StudentT, midpoint_example

PRACTICAL = "two-stage"
PAPER = "two-stage as printed"
_FAST = (
    PRACTICAL,
    "one-pass two-stage",
    "empirical star",
    "Q-aggregation",
    "near-minimiser hull",
    "convex aggregation",
)
# The printed procedure has no reference here: its 1/n sets in only at the sizes of `large_samples`.
_REFERENCES = {"selection": -0.5} | dict.fromkeys(_FAST, -1.0)
_N_FUNCTIONS = 24


def _as_in_the_paper(X: Floats, y: Floats) -> dict[str, Floats]:
    return {"selection": selection_weights(X, y), PAPER: two_stage(X, y, kappa=paper_kappa()).weights}


def _without_rivals(X: Floats, y: Floats) -> dict[str, Floats]:
    passes = cross_fitted_two_stage(X, y)
    return {**_as_in_the_paper(X, y), PRACTICAL: average_weights(passes), "one-pass two-stage": passes[0].weights}


def _all_procedures(X: Floats, y: Floats) -> dict[str, Floats]:
    temperature = default_temperature(X, y)
    return {
        **_without_rivals(X, y),
        "empirical star": star_weights(X, y),
        "Q-aggregation": q_aggregation(X, y).weights,
        "near-minimiser hull": near_minimiser_hull(X, y)[1].weights,
        "convex aggregation": convex_least_squares(X, y).weights,
        "exponential weights": exponential_weights(X, y, temperature),
        "progressive mixture": progressive_mixture_weights(X, y, temperature),
    }


def _scales(n: int) -> list[float]:
    """1, 1/2, 1/4, ... down to 2/sqrt(n). At any one scale the excess turns negative as n grows."""
    return [2.0**-k for k in range(int(math.log2(n) / 2))]


def _near_ties(noise: Law, coordinates: Law, n: int) -> dict[str, RandomDesign]:
    return {
        f"s = {scale:.3g}, t = {tilt:g}/√n": midpoint_example(scale, tilt / math.sqrt(n), 1.0, noise, coordinates)
        for scale in _scales(n)
        for tilt in (0.5, 1.25)
    }


def _one_right(n: int) -> dict[str, RandomDesign]:
    points = np.eye(_N_FUNCTIONS)
    return {f"s = {s:.3g}": RandomDesign(s * points, s * points[0], noise=StudentT(3)) for s in _scales(n)}


def _far_apart(n: int) -> dict[str, RandomDesign]:
    return {f"s = {s:.3g}": midpoint_example(s, 0.5 / math.sqrt(n)) for s in _scales(n) if s * s * n >= 128**2}


def _simulate(
    procedures: Callable[[Floats, Floats], dict[str, Floats]],
    scenarios: Callable[[int], dict[str, RandomDesign]],
    n: int,
    repetitions: int,
    rng: np.random.Generator,
) -> Draws:
    draws = {}
    for name, model in scenarios(n).items():
        fits = [procedures(*model.sample(n, rng)) for _ in range(repetitions)]
        draws[name] = {label: model.excess_risk([fit[label] for fit in fits], "dictionary") for label in fits[0]}
    return draws


def profile(depth: str) -> list[Study]:
    sizes = (256, 1024, 4096, 16384)
    if depth == "quick":
        return studies((128, 8192), 60, rivals=False)
    return studies(sizes, 80) if depth == "default" else [*studies((*sizes, 65536), 500), large_samples(50)]


def studies(sizes: tuple[int, ...], repetitions: int, rivals: bool = True) -> list[Study]:
    procedures = _all_procedures if rivals else _without_rivals
    regimes = (Regime("all n", references=_REFERENCES),)
    laws: dict[str, tuple[str, Law, Law]] = {
        "gaussian": ("normal Z and noise", Normal(), Normal()),
        "student": ("Student t(5) Z and t(3) noise", StudentT(3), StudentT(5)),
        "pareto": ("Pareto(4.5) Z and Pareto(2.5) noise", Pareto(2.5), Pareto(4.5)),
    }
    near_ties = [
        Study(
            f"midpoint.{name}",
            f"Two functions near a tie: {tails}",
            f"The functions are ±sZ and Y = tZ + noise, with {tails} of variance 1. The scenarios are s = 1, 1/2, ... "
            "down to 2/√n, with t = 0.5/√n and 1.25/√n. Excess is over the better function, and r_U = 0. "
            "The printed constants screen too hard for their 1/n rate to show at these sample sizes.",
            PRACTICAL,
            sizes,
            repetitions,
            partial(_simulate, procedures, partial(_near_ties, noise, coordinates)),
            regimes,
        )
        for name, (tails, noise, coordinates) in laws.items()
    ]
    one_right = Study(
        "dictionary",
        f"One right function among {_N_FUNCTIONS}",
        f"The functions are sZ_j for {_N_FUNCTIONS} independent normal Z_j, and Y is the first plus Student t(3) noise "
        "of variance 1. The scenarios are s = 1, 1/2, ... down to 2/√n. With no near tie, selection is fast too.",
        PRACTICAL,
        tuple(n // 4 for n in sizes),
        repetitions,
        partial(_simulate, procedures, _one_right),
        (Regime("all n", references=_REFERENCES | {"selection": -1.0, PAPER: -1.0}),),
    )
    return [*near_ties, one_right]


def large_samples(repetitions: int) -> Study:
    return Study(
        "midpoint.large",
        "Two functions near a tie: the printed constants at very large n",
        "The functions are ±sZ and Y = 0.5 Z/√n + noise, all normal of variance 1. The scenarios are s = 1, 1/2, ... "
        "down to 128/√n, below which the excess is at most 256/n. Excess is over the better function, and r_U = 0.",
        PAPER,
        (2**18, 2**20, 2**22),
        repetitions,
        partial(_simulate, _as_in_the_paper, _far_apart),
        (Regime("all n", references={"selection": -0.5, PAPER: -1.0}),),
    )
