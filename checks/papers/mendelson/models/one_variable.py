"""Theorem 3.2, Lemmas 3.4 and 3.6 and the sharp Theorems 3.1 and 3.5: copies of the size |Z| of one variable.

Its law has finitely many atoms, so all its moments are exact and a draw costs the same for any number of copies.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import bdtr

from checks.falsify import Choice, Enclosure, Inadmissible, Instance, Integer, Random, Real, Threshold, experiment
from checks.papers.mendelson.models.terms import CLOSE, SETTING
from numerics.arguments import Floats

LEVELS = 12
ABOVE = 1 + 1e-9

LAW: dict[str, Any] = {
    "rarity": Real(1e-6, 1, "the probability that the variable is large"),
    "law": Choice("sparse", "two sizes", "pareto", "even", meaning="the law of the variable's size"),
    "small": Real(1e-4, 1, "its usual size over its large one"),
    "index": Real(1, 8, "the tail index of Pareto's law"),
    "scale": Real(1e-6, 1e6, "the scale of the variable, which only changes the units", aim=False),
}


@dataclass(frozen=True, eq=False)
class Atoms:
    """The law of |Z|, in falling order of size."""

    sizes: Floats
    probabilities: Floats

    @classmethod
    def of(cls, rarity: float, law: str, small: float, index: float, scale: float) -> "Atoms":
        """With probability `rarity`, |Z| has one size or a ladder of them; otherwise it is 0, or `small`."""
        sizes, weights = np.ones(1), np.ones(1)
        if law == "pareto":
            sizes = np.geomspace(2 ** (LEVELS - 1), 1, LEVELS)
            weights = sizes**-index
        elif law == "even":
            sizes, weights = np.linspace(1, small, LEVELS), np.ones(LEVELS)
        usual = small if law in ("two sizes", "pareto") else 0
        return cls(scale * np.append(sizes, usual), np.append(rarity * weights / weights.sum(), 1 - rarity))

    def norm(self, q: float) -> float:
        return float(self.sizes[0] * (self.probabilities @ (self.sizes / self.sizes[0]) ** q) ** (1 / q))

    def between(self, low: float, high: float) -> Floats:
        """The indicator of each atom. One that rounding could put on either side makes the instance useless."""
        if any(end > 0 and (np.abs(self.sizes / end - 1) < CLOSE).any() for end in (low, high)):
            raise Inadmissible
        return ((low <= self.sizes) & (self.sizes <= high)).astype(int)

    def of_counts(self, copies: float, function: Any) -> Random:
        """An outcome is a seed, so that terms about the same number of copies see the same ones."""

        def of(outcomes: tuple[int, int]) -> Any:
            seed, size = outcomes
            return function(np.random.default_rng(seed).multinomial(math.ceil(copies), self.probabilities, size))

        return Random(of)

    def count(self, copies: int, indicator: Floats) -> Random:
        return self.of_counts(copies, lambda counts: counts @ indicator)

    def trimmed_square(self, copies: int, level: float, dropped: int) -> Random:
        below = self.between(0, level)

        def mean_square(counts: Floats) -> Floats:
            kept = np.maximum((counts * below).cumsum(axis=1) - dropped, 0)
            return np.diff(kept, axis=1, prepend=0) @ self.sizes**2 / copies

        return self.of_counts(copies, mean_square)

    def instance(self, values: dict[str, Any], free: tuple[str, ...] = (), **own: Any) -> Instance:
        terms = {
            **SETTING,
            "in_L": True,
            "l2": lambda P, f: f.norm(2),
            "lp_norm": lambda P, f, q: f.norm(q),
            "mean_abs": lambda Z, ell, f: f.of_counts(ell, lambda counts: counts @ f.sizes / math.ceil(ell)),
            "chance_from": lambda P, f, low: f.probabilities @ f.between(low, math.inf),
            "count_between": lambda Z, N, f, low, high: f.count(N, f.between(low, high)),
            "count_above": lambda Z, N, f, level: f.count(N, 1 - f.between(0, level)),
            "trimmed_square": lambda Z, N, f, *rest: f.trimmed_square(N, *rest),
        }
        return Instance(
            {**dict.fromkeys(("P", "Z", "eps"), True), "f": self, **values},
            {**terms, **own},
            sample=lambda generator, size: (generator.integers(2**63), size),
            cost=2 + 0.4 * len(self.sizes),
            free=free,
        )


@experiment(
    "mendelson.thm3_2",
    m=Integer(1, 100, "the number of largest values that are dropped"),
    **LAW,
    copies_over_m=Integer(1, 10**6, "the number of copies over m"),
)
def truncation(m: int, copies_over_m: int, **law: Any) -> Instance:
    """Two constants depend on q, which therefore stays fixed."""
    return Atoms.of(**law).instance({"N": m * copies_over_m, "m": m, "q": 3})


@experiment("mendelson.lemma3_4", **LAW)
def block_mean(**law: Any) -> Instance:
    """The constants depend on q and L, which therefore stay fixed."""
    return Atoms.of(**law).instance({"q": 4, "L": 2})


@experiment(
    "mendelson.lemma3_6",
    N=Integer(1, 10**8, "the number of observations"),
    delta=Real(1e-3, 0.99, "the share δ by which the count may fall short"),
    **LAW,
    kappa0=Real(1e-2, 10, "the small-ball level, over the L2 norm"),
)
def small_ball(N: int, delta: float, kappa0: float, **law: Any) -> Instance:
    atoms = Atoms.of(**law)
    eps = float(atoms.probabilities @ (atoms.sizes >= kappa0 * atoms.norm(2))) * (1 - CLOSE)
    return atoms.instance({"N": N, "delta": delta, "kappa0": kappa0, "epsilon": eps}, free=("c2",))


def _one_function(atoms: Atoms, N: int, q: float, values: dict[str, Any], **terms: Any) -> Instance:
    """The class is the segment from -Z to Z, and r is half the norm of Z. Its Rademacher mean is at most r.

    Our constants say something only for billions of points, and this class lets a draw have that many.
    """
    L = atoms.norm(q) / atoms.norm(2) * ABOVE
    given = {"F": atoms, "K": atoms, "N": N, "q": q, "L": L, "r": atoms.norm(2) / 2}
    terms |= dict.fromkeys(("star_shaped", "equivalent", "star", "differences"), True)
    terms |= {
        "ball": lambda P, K, r: r,
        "rademacher_mean": lambda Z, eps, N, r: Enclosure(np.float64(0), np.float64(r)),
    }
    return atoms.instance({**given, "zeta": ABOVE / math.sqrt(N), **values}, **terms)


MOMENT = Real(2.5, 4, "the order of the moment that is assumed")


@experiment("mendelson.thm3_1.sharp", N=Integer(10**3, 10**14, "the number of observations"), **LAW, q=MOMENT)
def lower_isometry(N: int, q: float, **law: Any) -> Instance:
    atoms = Atoms.of(**law)
    squares = (atoms.sizes / atoms.norm(2)) ** 2
    ratio = atoms.of_counts(N, lambda counts: counts @ squares / N)
    return _one_function(atoms, N, q, {}, squares_above=Threshold(">=", ratio))


@experiment(
    "mendelson.thm3_5.sharp",
    ell=Integer(16, 4000, "the length of a block"),
    rarity=Real(1e-3, 1, "the probability that the variable is large", aim=False),
    small=Real(1e-4, 1, "its usual size over its large one", aim=False),
    pairs=Integer(10**5, 10**12, "half the number of blocks"),
    q=MOMENT,
)
def medians(ell: int, rarity: float, small: float, pairs: int, q: float) -> Instance:
    """|Z| is 1 or `small`, so a block's mean follows a binomial count. There are 2·`pairs` + 1 blocks."""
    atoms = Atoms.of(rarity, "two sizes", small, index=1, scale=1)
    levels = bdtr(np.arange(ell + 1), ell, rarity)

    def median(outcomes: tuple[int, int]) -> Floats:
        middle = np.random.default_rng(outcomes[0]).beta(pairs + 1, pairs + 1, outcomes[1])
        share = np.searchsorted(levels, middle) / ell
        return (share + (1 - share) * small) / atoms.norm(2)

    ratios = {"medians_above": Threshold(">=", Random(median)), "medians_below": Threshold("<=", Random(median))}
    return _one_function(atoms, ell * (2 * pairs + 1), q, {"ell": ell}, **ratios)
