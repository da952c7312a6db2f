"""The bounds of `theory`, evaluated in the settings of the rate experiments."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter

from checks.bounds import right_side
from checks.rates.results import Bound
from checks.rates.study import TAIL
from theory import bundled

# A bound that is concave in x and fails with probability e^(-x) bounds the mean of the worst draws at this x.
_X = 1 + math.log(1 / TAIL)

# A table of facts stands for each set, and answers what the hypotheses ask about it.
_FACTS = ("count", "dim", "rank", "radius")
_TERMS: dict[str, Callable[..., object]] = {
    **{name: itemgetter(name) for name in _FACTS},
    **dict.fromkeys(("standard", "space_dimension"), lambda _: True),
    "largest_norm": lambda points, count: points["radius"],
    **dict.fromkeys(("l2_space", "has_density", "signed_sample", "is_nearest", "is_estimate"), lambda *_: True),
    "hull": lambda points, count: points,
    "dictionary_peak": lambda value, density, points, count: points["peak"],
    "span_dimension": lambda points, count: points["rank"],
}


def curve(label: str, claim_id: str, settings: Sequence[Mapping[str, object]]) -> Bound:
    """The right side of a claim `quantity <= bound` in each setting that meets its hypotheses."""
    bounds = (float(right_side(bundled("bellec")[claim_id], setting, _TERMS)) for setting in settings)
    return Bound(label, claim_id, tuple(bound if math.isfinite(bound) else None for bound in bounds))


def fixed_design(theorem: int, count: Callable[[int], int], sigma: float, sizes: Sequence[int]) -> tuple[Bound, ...]:
    """Theorem 6 or 7 for `count(n)` orthogonal columns of norm √n, and an l1 radius of 1."""

    def settings(radius: float) -> list[dict[str, object]]:
        result: list[dict[str, object]] = []
        for n in sizes:
            m = count(n)
            columns = {"rank": m, "radius": math.sqrt(n)}
            numbers = {"M": m, "d": m, "n": n, "R": radius, "sigma": sigma, "x": _X}
            result.append({"mu": columns, "X": columns, "g": None, **numbers})
        return result

    return (
        # The R of Theorem 6 is half the largest norm.
        curve(f"Theorem {theorem}, repaired", f"bellec.thm{theorem}.repaired", settings(0.5 if theorem == 6 else 1)),
        curve("sharp bound by width", f"bellec.thm{theorem}.sharp", settings(1)),
        curve("sharp bound by dimension", "bellec.thm6.sharp.dimension", settings(1)),
    )


def random_design(m: int, sigma: float, sizes: Sequence[int]) -> tuple[Bound, ...]:
    """Proposition 9 for covariates of variance 1. Every n here is above M, so r_n(1) is 0 and s_n is the rate."""
    psi_2_norm = sigma * math.sqrt(2 / math.pi)
    settings = [{"X": {"radius": 1}, "g": None, "M": m, "n": n, "R": 1, "gamma": 1, "sigma": psi_2_norm} for n in sizes]
    # Theorem 8 leaves the γ at which s_n² bounds the excess risk unspecified.
    return (replace(curve("Proposition 9's s_n² at γ = 1", "bellec.prop9.sharp.s", settings), guarantee=False),)


def density(m: int, sizes: Sequence[int]) -> tuple[Bound, ...]:
    """Theorem 11 for densities that are 2 on half of [0, 1], and their mixtures."""
    letters = dict.fromkeys(("value", "Y_mu", "w_mu", "Z", "Z_0", "eps", "p_0", "p_star", "p_hat"), "by construction")
    problem = {**letters, "mu": {"radius": math.sqrt(2), "peak": 2}, "M": m, "R": math.sqrt(2) / 2, "b": 2, "x": _X}
    settings = [{**problem, "n": n} for n in sizes]
    return (
        curve("Theorem 11, repaired", "bellec.thm11.repaired", settings),
        curve("fast-rate bound", "bellec.thm11.fast", settings),
    )
