"""Lemmas 2.1, 2.7 and 2.8 and Theorem 2.5, which hold for every sample in the event A.

Random samples come nowhere near these bounds, so the samples here are made to mislead: they hide part of one direction
and pull the target along it. The radius is then the least one at which they belong to the event.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from checks.falsify import Choice, Enclosure, Instance, Integer, Real, experiment
from checks.papers.mendelson.models import terms
from checks.papers.mendelson.models.terms import ROUNDING, TERMS, UNUSED, Sample
from numerics.arguments import Floats
from numerics.dictionary.event import event_radius
from numerics.estimators.two_stage import paper_kappa
from numerics.models import RandomDesign

SIGNS = np.array([[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]])
BLOCK = len(SIGNS)
ROOM = 1 + 1e-4
LEAST_RADIUS = 1e-3

GEOMETRY: dict[str, Any] = {
    "excess": Real(1e-4, 4, "the excess risk of the second function", aim=False),
    "pull": Real(1e-5, 3, "the error of the sample's correlation with the second function", aim=False),
    "hidden": Real(1e-5, 1, "the share of that function's mean square that the sample hides", aim=False),
    "direction": Choice(1, -1, meaning="the sign of the error in the correlation"),
    "M": Integer(2, 4, "the number of functions"),
    "length": Real(1e-2, 3, "the norm of the third and fourth functions", aim=False),
    "angle": Real(0, math.pi, "their angle to the second", aim=False),
}
MEDIANS: dict[str, Any] = {
    "alpha": Real(0.05, 0.999, "the lower constant α of the medians of means", aim=False),
    "beta": Real(1.001, 3, "their upper constant β", aim=False),
}


@dataclass(frozen=True)
class Plane:
    """The functions 0, e1, and a pair of the given `length` at ±`angle`; the risk of e1 is `excess` above that of 0."""

    excess: float
    pull: float
    hidden: float
    direction: int
    M: int
    length: float
    angle: float

    @property
    def functions(self) -> Floats:
        x, y = self.length * math.cos(self.angle), self.length * math.sin(self.angle)
        return np.array([[0, 0], [1, 0], [x, y], [x, -y]])[: self.M]

    @property
    def law(self) -> RandomDesign:
        return RandomDesign(np.eye(2), [(1 - self.excess) / 2, 0], sigma=0)

    def sample(self, share: float = 1.0) -> Sample:
        """Its mean square along e1 is short by `hidden`, and its correlation with e1 is off by a `share` of `pull`."""
        seen = math.sqrt(1 - self.hidden / ROOM)
        correlation = self.law.target[0] + self.direction * self.pull * share
        return Sample(SIGNS * [seen, 1], SIGNS[:, 0] * correlation / seen)

    def least_radius(self, sample: Sample, centre: Floats, **event: float) -> float:
        functions = self.functions
        index = terms.norms(terms.midpoints(functions) - centre).argmin()
        a, b = terms.pairs.midpoints(self.M)[index].tolist()
        gram, moments, seen = functions @ functions.T, functions @ self.law.target, (sample.x @ functions.T, sample.y)
        return ROOM * max(event_radius(gram, moments, seen, (a, b), block_length=BLOCK, **event).radius, LEAST_RADIUS)

    def instance(self, **values: Any) -> Instance:
        given = {**UNUSED, "P": self.law, "F": self.functions, "N": BLOCK, "ell": BLOCK, **values}
        return Instance(given, {**TERMS, "oracle_inequality": lambda P, Y, D, N, *rest: _oracle(P, D, *rest)})


def _risk_gaps(law: RandomDesign, sample: Sample, functions: Floats) -> tuple[Floats, Floats, float]:
    """Excess risk less its empirical version, and squared distance, both from the best function; and their error."""
    true, seen = terms.risk(law, functions), terms.empirical_risk(sample, functions)
    best = true.argmin()
    gaps = true - true[best] - (seen - seen[best])
    return gaps, terms.norms(functions - functions[best]) ** 2, ROUNDING * (true.max() + seen.max())


def _oracle(law: RandomDesign, sample: Sample, functions: Floats, floor: float, theta: float) -> Enclosure:
    gaps, squares, error = _risk_gaps(law, sample, functions)
    worst = (gaps - np.maximum(floor, theta * squares)).max()
    return Enclosure(np.float64(worst < -error), np.float64(worst <= error))


@experiment(
    "mendelson.lemma2_1.sharp",
    **GEOMETRY,
    theta=Real(1e-4, 1 / 8, "the share θ of the squared distance that an excess risk may be off by", aim=False),
)
def midpoint_selection_sharp(**setting: Any) -> Instance:
    return midpoint_selection.build(**setting, C=1)


@experiment(
    "mendelson.lemma2_1",
    **GEOMETRY,
    theta=Real(1e-4, 1 / 32, "the share θ of the squared distance that an excess risk may be off by", aim=False),
    C=Real(1, 100, "the multiple of r² that it may be off by", aim=False),
)
def midpoint_selection(theta: float, C: float, **geometry: Any) -> Instance:
    plane = Plane(**geometry)
    functions, law, sample = plane.functions, plane.law, plane.sample()
    gaps, squares, _ = _risk_gaps(law, sample, terms.midpoints(functions))
    spread, diameter = np.ptp(terms.risk(law, functions)), terms.norms(terms.differences(functions)).max()
    needed = gaps.max(initial=spread if spread > theta * diameter**2 else 0, where=gaps > theta * squares)
    radius = ROOM * max(math.sqrt(needed / C), LEAST_RADIUS)
    return plane.instance(V=functions, D=sample, C=C, theta=theta, r=radius, a=C * radius**2)


@experiment(
    "mendelson.lemma2_7",
    "mendelson.lemma2_7.sharp",
    **GEOMETRY,
    **MEDIANS,
    among=Choice("functions", "midpoints", meaning="the set that is searched"),
)
def empirical_excess(alpha: float, beta: float, among: str, **geometry: Any) -> Instance:
    """h is the member of K whose excess risk the sample hides most, for its distance."""
    plane = Plane(**geometry)
    sample, part = plane.sample(), plane.functions if among == "functions" else terms.midpoints(plane.functions)
    best, event = terms.best(plane.law, part), {"alpha": alpha, "beta": beta}
    radius = plane.least_radius(sample, best, **event)
    gaps, squares, _ = _risk_gaps(plane.law, sample, part)
    hidden = part[(gaps / np.maximum(squares, radius**2)).argmax()]
    rho = paper_kappa(beta) * alpha**2 / 3
    return plane.instance(K=part, h=hidden, u=hidden, u0=best, D=sample, r=radius, rho=rho, **event)


@experiment("mendelson.lemma2_8", **GEOMETRY, **MEDIANS)
def first_stage(alpha: float, beta: float, **geometry: Any) -> Instance:
    """v is the worst function that passes the screen."""
    plane = Plane(**geometry)
    sample, functions = plane.sample(), plane.functions
    radius = plane.least_radius(sample, terms.best(plane.law, functions), alpha=alpha, beta=beta)
    kept = terms.screened(sample, functions, BLOCK, radius, paper_kappa(beta))
    return plane.instance(v=kept[terms.risk(plane.law, kept).argmax()], D=sample, r=radius, alpha=alpha, beta=beta)


# The output is worse than f* only when much of a direction is hidden, so here the scales are linear. A sample can
# hide about that much excess risk, so `excess` is a multiple of `hidden`.
STAGES: dict[str, Any] = {
    **GEOMETRY,
    "excess": Real(0, 1.5, "the excess risk of the second function, over the hidden share", aim=False),
    "pull": Real(1e-5, 0.01, "the error of the sample's correlation with the second function", aim=False),
    "hidden": Real(0, 1, "the share of that function's mean square that the sample hides", aim=False),
    "second": Real(-2, 2, "the second sample's error in the correlation, over the first's", aim=False),
}


def _both_stages(plane: Plane, second: float, kappa: float, uses_radius: bool, hides: str, **event: float) -> Instance:
    """The second sample has the share `second` of the pull. Its event is centred at w*, which moves with r."""
    plane = replace(plane, excess=plane.excess * plane.hidden)
    later = plane if hides == "both" else replace(plane, hidden=0)
    samples, functions = (plane.sample(), later.sample(second)), plane.functions
    radius = plane.least_radius(samples[0], terms.best(plane.law, functions), **event)
    for _ in functions:
        kept = terms.screened(samples[0], functions, BLOCK, radius * uses_radius, kappa)
        needed = plane.least_radius(samples[1], terms.best(plane.law, terms.midpoints(kept)), **event)
        if needed <= radius:
            break
        radius = needed
    return plane.instance(D1=samples[0], D2=samples[1], r=radius, kappa=kappa, **event)


@experiment("mendelson.thm2_5", "mendelson.thm2_5.sharp", **STAGES, **MEDIANS)
def procedure(alpha: float, beta: float, second: float, **geometry: Any) -> Instance:
    return _both_stages(Plane(**geometry), second, paper_kappa(beta), True, "both", alpha=alpha, beta=beta)


@experiment(
    "mendelson.thm2_5.sharp.adaptive",
    **STAGES,
    alpha=Real(0.3, 0.999, "the lower constant α of the medians of means", aim=False),
    beta=Real(1.001, 1.3, "their upper constant β", aim=False),
    rho=Real(1e-4, 1 / 400.001, "the tolerance ρ of the event", aim=False),
    leniency=Real(0, 1, "the screening constant, from its least allowed value to its greatest", aim=False),
    hides=Choice("first", "both", meaning="which samples hide a part of the function"),
)
def procedure_without_radius(
    alpha: float, beta: float, second: float, rho: float, leniency: float, hides: str, pull: float, **geometry: Any
) -> Instance:
    """`leniency` takes κ from its least allowed value to its greatest. The event allows a pull in proportion to ρ."""
    kappa = (ROOM * 3 * rho / alpha**2) ** (1 - leniency) * ((1 / 2 - 39 * rho) / beta**2 / ROOM) ** leniency
    return _both_stages(
        Plane(**geometry, pull=pull * 400 * rho), second, kappa, False, hides, alpha=alpha, beta=beta, rho=rho
    )
