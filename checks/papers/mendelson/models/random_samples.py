"""Lemma 1.7 and Theorems 1.10, 3.1, 3.5 and 4.1: random samples with heavy tails and rare huge values."""

import math
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np

from checks.falsify import Choice, Enclosure, Instance, Integer, Quantile, Random, Real, Threshold, experiment, within
from checks.papers.mendelson.models import terms
from checks.papers.mendelson.models.terms import ROUNDING, TERMS, UNUSED, Sample, norms, stacked
from numerics.arguments import Floats
from numerics.estimators.two_stage import paper_kappa, two_stage
from numerics.models import Law, Normal, Pareto, Rademacher, RandomDesign, RareValue, StudentT
from numerics.widths.processes import random_signs

# With "constant", the first coordinate is 1, so that the dictionary holds constant functions.
DESIGNS: dict[str, Law] = {
    "constant": Rademacher(),
    "signs": Rademacher(),
    "normal": Normal(),
    "student": StudentT(5),
    "pareto": Pareto(4.5),
    "skewed": RareValue(0.1),
}
# The L4 norm of a linear form is at most this multiple of its L2 norm, under every design.
EQUIVALENCE = 2
BLOCK = 4
PILOT_DRAWS = 128
ENTRY_MICROSECONDS = 0.03
PROCEDURE_MICROSECONDS = 100


@dataclass(frozen=True)
class Regression:
    """The functions 0, e1, ..., and Y = `offset`·X_1 + noise, whose usual size is `sigma`.

    Student's and Pareto's noise have the tail `index`. The "rare" noise is a huge value of probability `rarity`, and
    otherwise 0; under the constant design it is not centred, so that it moves the mean of Y and not its usual value.
    """

    N: int
    M: int
    design: str
    offset: float = 0.0
    noise: str = "normal"
    sigma: float = 1.0
    index: float = 3.0
    rarity: float = 0.1

    @cached_property
    def functions(self) -> Floats:
        return np.eye(self.M)[:, 1:]

    @cached_property
    def law(self) -> RandomDesign:
        laws = {"student": StudentT(self.index), "pareto": Pareto(self.index), "rare": RareValue(self.rarity)}
        sigma, mean = self.sigma, self.offset
        if self.noise == "rare":
            sigma *= math.sqrt(1 / self.rarity - 1)
            mean += self.sigma * (self.design == "constant")
        axes = np.eye(self.M - 1)
        return RandomDesign(axes, mean * axes[0], sigma, laws.get(self.noise, Normal()), DESIGNS[self.design])

    @property
    def cost(self) -> float:
        return 0.5 + ENTRY_MICROSECONDS * self.N * self.M

    def samples(self, generator: np.random.Generator, size: int) -> Sample:
        law = self.law
        x = law.coordinates.draw(generator, (size, self.N, self.M - 1))
        if self.design == "constant":
            x[..., 0] = 1
        return Sample(x, x @ law.target + law.sigma * law.noise.draw(generator, (size, self.N)))

    def multiplier_radius(self, zeta: float, delta: float, centres: Floats) -> Quantile:
        """The largest r_M over these centres. Each draw meets Definition 1.6 from some least radius on."""
        steps = terms.midpoints(self.functions) - centres[:, None]
        lengths = norms(steps)

        def draw(generator: np.random.Generator, size: int) -> Enclosure:
            sample = self.samples(generator, size)
            signed = (sample.x * random_signs(generator, size, self.N, 1)).swapaxes(1, 2) / (self.N * zeta)
            scores = signed @ sample.x @ centres.T - signed @ sample.y[..., None]
            sizes = np.abs(np.einsum("sdc,cud->scu", scores, steps))
            error = ROUNDING * np.abs(sample.x).max() * (np.abs(sample.y).max() + np.abs(sample.x).max()) / zeta
            ends = (np.maximum(sizes - error, 0), sizes + error * (lengths > 0))
            return Enclosure(*((end / np.maximum(np.sqrt(end), lengths + 1e-300)).max(axis=2) for end in ends))

        return Quantile(draw, delta)

    def pilot(self, zeta: float, delta: float, centres: Floats) -> float:
        quantile = self.multiplier_radius(zeta, delta, centres)
        return quantile.estimate(quantile.draw(np.random.default_rng(0), PILOT_DRAWS))

    def variance_radius(self, kappa: float, centres: Floats) -> Enclosure:
        """Chebyshev's bound on r_0, from Var ξw <= (σ² + L⁴|u0 - target|²)|w|², for |w| at most r and the diameter."""
        variance = self.law.sigma**2 + EQUIVALENCE**4 * norms(centres - self.law.target).max() ** 2
        radius = math.sqrt(8 * variance / self.N) / kappa
        return _at_most(min(radius, math.sqrt(radius * math.sqrt(2))))

    def quadratic_radius(self, zeta: float) -> Enclosure | int:
        """Both processes have a mean of at most √dimension times the lesser of r and the radius of H - H."""
        slope = math.sqrt((self.M - 1) / self.N) / zeta
        return 0 if slope < 1 - ROUNDING else _at_most(2 * math.sqrt(2) * slope)

    def noise_norm(self, function: Floats, q: float) -> Enclosure:
        """For 2 <= q <= 4: between the noise's own norm or the L2 norm, and what the triangle inequality gives."""
        own, distance = self.law.sigma * self.law.noise.norm(q), float(norms(function - self.law.target))
        low, high = max(own, math.hypot(self.law.sigma, distance)), own + EQUIVALENCE * distance
        return within((low + high) / 2, abs(high - low) / 2)

    def output(self, radius: float, first: Sample, second: Sample) -> Floats:
        """Definition 2.4, with the paper's constants."""
        # Ties go to the first function, which should not be the one that is usually best.
        functions = self.functions[::-1]
        values = np.concatenate([first.x, second.x]) @ functions.T
        targets, block = np.concatenate([first.y, second.y]), min(BLOCK, self.N)
        return two_stage(values, targets, kappa=paper_kappa(), r_u=radius, block_length=block).weights @ functions

    def instance(self, values: dict[str, Any], halves: int = 1, piloted: bool = False, **own: Any) -> Instance:
        everywhere = terms.midpoints(self.functions)
        shared = {
            # Only predicates and bounds that hold on the whole span are asked of these larger classes.
            **dict.fromkeys(("star", "span"), lambda functions: functions),
            "equivalent": lambda P, K, q, L: q <= 4 and L >= EQUIVALENCE,
            # By Khintchine's inequality, in its form with a constant term, the L_p norms grow no faster than √p.
            "subgaussian": lambda P, K, L: L >= 1 and self.design in ("constant", "signs", "normal"),
            "in_L": lambda P, Y, q: q <= 4 and math.isfinite(P.noise.norm(q)),
            "noise": lambda P, Y, f, q: self.noise_norm(f, q),
            "r_M": lambda P, Y, F, Z, eps, N, zeta, delta, u0: self.multiplier_radius(zeta, delta, u0[None]),
            "sup_r_M": lambda P, Y, F, Z, eps, N, zeta, delta: self.multiplier_radius(zeta, delta, everywhere),
            "r_0": lambda P, Y, F, Z, N, kappa, u0: self.variance_radius(kappa, u0[None]),
            "sup_r_0": lambda P, Y, F, Z, N, kappa: self.variance_radius(kappa, everywhere),
            **dict.fromkeys(("r_Q1", "r_Q2"), lambda *arguments: self.quadratic_radius(arguments[-1])),
        }
        given = {**UNUSED, "Z": Random(itemgetter(0)), "Z2": Random(itemgetter(1)), "N": self.N, "M": self.M}
        return Instance(
            {**given, "P": self.law, "F": self.functions, "q": 4, "L": EQUIVALENCE, **values},
            {**TERMS, **shared, **own},
            sample=lambda generator, size: [self.samples(generator, size) for _ in range(halves)],
            cost=(1 + halves) * self.cost + (halves - 1) * PROCEDURE_MICROSECONDS,
            piloted=piloted,
        )


def _at_most(bound: float) -> Enclosure:
    return Enclosure(np.float64(0), np.float64(bound * (1 + ROUNDING)))


MODEL: dict[str, Any] = {
    "N": Integer(1, 500, "the number of observations"),
    "rarity": Real(1e-7, 0.3, "the probability of the rare noise's huge value", aim=False),
    "design": Choice(*DESIGNS, meaning="the law of the covariates"),
    "noise": Choice("rare", "normal", "student", "pareto", meaning="the law of the noise"),
    "M": Integer(2, 4, "the number of functions"),
    "sigma": Real(1e-2, 30, "the usual size of the noise", aim=False),
    "offset": Real(1e-3, 3, "the true coefficient of the first covariate", aim=False),
    "index": Real(2.05, 8, "the tail index of Student's or Pareto's noise", aim=False),
}
KAPPA = Real(1e-2, 10, "the level κ of the multiplier process", aim=False)
CENTRES = Choice("0", "e1/2", "e1", meaning="the function at which the process is centred")


def _centre(model: Regression, u0: str) -> Floats:
    return model.functions[1] * CENTRES.options.index(u0) / 2


@experiment(
    "mendelson.lemma1_7",
    **MODEL,
    delta=Real(0.05, 0.9, "the failure probability δ", aim=False),
    kappa=KAPPA,
    u0=CENTRES,
)
def multiplier(delta: float, kappa: float, u0: str, **given: Any) -> Instance:
    model = Regression(**given)
    return model.instance({"u0": _centre(model, u0), "delta": delta, "kappa": kappa})


@experiment(
    "mendelson.lemma1_7.repaired",
    **MODEL,
    delta=Real(0.15, 0.9, "the failure probability δ", aim=False),
    kappa=KAPPA,
    u0=CENTRES,
)
def multiplier_repaired(delta: float, kappa: float, u0: str, **given: Any) -> Instance:
    """The radius is a pilot's r_M for a smaller tail than the lemma asks, which leaves room to confirm it."""
    model = Regression(**given)
    centre = _centre(model, u0)
    radii = model.pilot(kappa / 4, delta / 12, centre[None]), model.variance_radius(kappa, centre[None]).high
    # A costly model gets few draws, and to confirm a far quantile from few takes more room.
    room = 1.05 if model.cost < 200 * delta else 1.3
    return model.instance({"u0": centre, "delta": delta, "kappa": kappa, "r": room * float(max(radii))}, piloted=True)


# The values at which the unspecified constants of Theorem 1.10 are fixed.
STATED: dict[str, Any] = {"c0": 0.05, "c1": 0.5, "c2": 0.5, "c3": 0.5}
PROCEDURE = "Definition 2.4"


def _with_procedure(model: Regression, values: dict[str, Any]) -> Instance:
    """As in the paper, the procedure's r_U is the radius of the rate r_opt, here from a pilot."""
    radius = math.sqrt(2) * model.pilot(STATED["c1"], values["delta"] / 4, terms.midpoints(model.functions))
    output = stacked(lambda Psi, P, Y, F, D1, D2, N, delta: model.output(radius, D1, D2), one_by_one=True)
    return model.instance({**values, "Psi": PROCEDURE}, halves=2, output=output)


LIKELY = Real(0.25, 0.9, "the failure probability δ", aim=False)


@experiment("mendelson.thm1_10", **MODEL, delta=LIKELY)
def aggregation(delta: float, **given: Any) -> Instance:
    return _with_procedure(Regression(**given), {**STATED, "delta": delta})


@experiment(
    "mendelson.thm1_10.repaired",
    **{**MODEL, "N": Integer(BLOCK, 500, "the number of observations")},
    delta=Real(0.35, 0.9, "the failure probability δ", aim=False),
)
def aggregation_repaired(delta: float, **given: Any) -> Instance:
    model, level = Regression(**given), STATED["c1"]
    centres = terms.midpoints(model.functions)
    quadratic = model.quadratic_radius(STATED["c3"])
    radii = model.pilot(level / 4, delta / 64, centres), model.variance_radius(level, centres).high, np.max(quadratic)
    values = {**STATED, "c0": 0.5, "ell": BLOCK, "delta": delta, "r": 1.3 * float(max(radii))}
    return model.instance(values, halves=2, piloted=True)


SUBGAUSSIAN: dict[str, Any] = {
    **MODEL,
    "design": Choice("constant", "signs", "normal", meaning="the law of the covariates"),
    "M": Integer(2, 6, "the number of functions"),
    "index": Real(3.05, 8, "the tail index of Student's or Pareto's noise", aim=False),
    "delta": Real(0.05, 0.9, "the failure probability δ", aim=False),
}


@experiment("mendelson.thm4_1", **SUBGAUSSIAN)
def finite_dictionary(delta: float, **given: Any) -> Instance:
    return _with_procedure(Regression(**given), {"q": 3, "c1": 1, "delta": delta})


@experiment("mendelson.thm4_1.repaired", **{**SUBGAUSSIAN, "N": Integer(256, 1024, "the number of observations")})
def finite_dictionary_repaired(delta: float, **given: Any) -> Instance:
    """At L = 1 the procedure's blocks have 256 points."""
    return Regression(**given).instance({"q": 3, "L": 1, "c1": 2, "c2": 8, "delta": delta}, halves=2)


AXES: dict[str, Any] = {
    "N": Integer(8, 1000, "the number of observations"),
    "dimension": Integer(1, 6, "the number of covariates"),
    "design": Choice(*DESIGNS, meaning="the law of the covariates"),
}


def _on_axes(N: int, dimension: int, design: str, values: dict[str, Any], **own: Any) -> Instance:
    """F is ±e_j, and r < 1. Cauchy and Schwarz bound both processes by r√dimension on the whole span."""
    model, axes = Regression(N, dimension + 1, design), np.eye(dimension)
    own |= dict.fromkeys(("gauss", "rademacher_mean"), lambda *given: _at_most(given[-1] * math.sqrt(dimension)))
    return model.instance({"F": np.vstack([axes, -axes]), "r": 0.5, **values}, ball=lambda P, K, r: r, **own)


def _least_in_planes(P: RandomDesign, K: Floats, sample: Sample, N: int, r: float) -> Enclosure:
    """star(F) - star(F) has every direction of each coordinate plane, so the infimum is a least eigenvalue."""
    gram = sample.x.swapaxes(1, 2) @ sample.x / sample.x.shape[1]
    squares = np.einsum("sii->si", gram)
    a, b = squares[:, :, None], squares[:, None, :]
    least = (a + b) / 2 - np.hypot((a - b) / 2, gram * (1 - np.eye(gram.shape[1])))
    return within(least.min(axis=(1, 2)), ROUNDING * squares.max(axis=1))


@experiment("mendelson.thm3_1", **AXES)
def lower_isometry(N: int, dimension: int, design: str) -> Instance:
    values = {"zeta": 1.001 * math.sqrt(dimension / N), "c1": 0.3, "c2": 1.3}
    return _on_axes(N, dimension, design, values, squares_above=Threshold(">=", stacked(_least_in_planes)))


@experiment("mendelson.thm3_5", **AXES)
def medians(N: int, dimension: int, design: str) -> Instance:
    """Both ratios are the same along a segment from 0, or largest at its end, so F can stand for star(F)."""
    return _on_axes(N, dimension, design, {"ell": BLOCK, "c1": 0.5, "c2": 0.5, "c3": 0.05, "alpha": 0.25, "beta": 1.5})
