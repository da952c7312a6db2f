"""One round of the search for a claim's worst regime: explore, climb, confirm, and shrink what breaks.

A Sobol design spreads the points, and half are moved close to a boundary of the claim: a logarithm or root that
vanishes, a max or min that switches, or a hypothesis that is tight. A line search finds the parameters that matter, and
CMA-ES optimises those, scoring each point by the lower confidence bound that a test there would reach. The best point
is tested on fresh draws. Hypothesis simplifies a counterexample, which is then tested again. Each round is twice as
long as the last, up to a limit, and every third starts afresh.
"""

import math
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from cmaes import CMA
from scipy.stats import qmc

from checks.falsify.boundaries import Aim, boundaries, land, solvable
from checks.falsify.measure import OutOfTime
from checks.falsify.parameters import Point, Real
from checks.falsify.results import LEADERS, POWERLESS, Candidate, Findings, Measurement, Visit
from checks.falsify.shrink import shrink
from checks.falsify.tester import Tester

SCREENS = 80
LEAST_VISITS = 12
SMALLEST_GAP_DIGITS = 9
NEAR = 0.2
# Shares of a round's screens: for the design in a fresh round, and in one that inherits leaders.
EXPLORING = (0.4, 0.15)
# The share of a round's time that may go to screens, so that the best point can still be confirmed.
SEARCHING = 0.6
# Steps are in the unit cube of the parameters' positions.
STEP = 0.12
SWITCHING = 0.15
PATIENCE = 8
CAREFUL = 6
VISITS_KEPT = 50
# If so many screens show nothing that plain draws could confirm, the rest may be tilted, whatever they cost.
TRIAL_SCREENS = 3


class Search:
    """Screens points, remembers the best, and confirms those on fresh draws."""

    def __init__(self, tester: Tester) -> None:
        self.tester, self.subject = tester, tester.subject
        self.parameters = self.subject.experiment.parameters
        self.numeric = [name for name, parameter in self.parameters.items() if isinstance(parameter, Real)]
        self.choices = [name for name in self.parameters if name not in self.numeric]
        self.solvable = solvable(self.subject)
        self.boundaries = boundaries(self.subject.statement) if self.solvable else []
        self.generator = np.random.default_rng([*tester.entropy, 0])
        self.findings = Findings()
        self._closing = time.time() + SEARCHING * tester.seconds
        self._allowance = math.inf
        self._screened: dict[str, Candidate] = {}
        self._visits: list[Visit] = []

    def run(self, leaders: Sequence[Candidate]) -> Findings:
        self._allowance = screens = SCREENS * self.tester.effort
        with suppress(OutOfTime):
            for leader in leaders:
                self.visit(leader.point, leader.aim)
            self._explore(max(screens * EXPLORING[bool(leaders)], LEAST_VISITS / 2))
            start = self._best(1)[0]
            while True:
                self._evolve(*self._sweep(start))
                # The next climb starts from a leader or, to leave a plateau, from the best of some fresh points.
                known = len(self._screened)
                self._explore(self.tester.spent + max(screens / 12, 8))
                fresh = max(list(self._screened.values())[known:], key=_score, default=start)
                starts = [*self._best(LEADERS), *[fresh] * LEADERS]
                start = starts[self.generator.integers(len(starts))]
        with suppress(OutOfTime):
            self.conclude()
            worst = self.findings.worst
            if worst and worst.is_violation and not self.subject.constants:
                self._shrink(next(leader for leader in self.findings.leaders if leader.point == worst.point))
        if self.tester.pressed:
            return Findings(len(self._screened), forced=self.findings.forced)
        visited = tuple(self._visits[:: 1 + len(self._visits) // VISITS_KEPT])
        return replace(self.findings, examples=len(self._screened), visited=visited)

    def visit(self, point: Point, aim: Aim | None = None) -> Candidate:
        tester, key = self.tester, repr(point)
        # However short the round, it screens enough points to have something worth confirming.
        over = tester.spent >= self._allowance or time.time() > self._closing
        if over and (len(self._visits) >= LEAST_VISITS or tester.spent >= max(self._allowance, 2 * LEAST_VISITS)):
            raise OutOfTime
        if key in self._screened:
            tester.spent += 0.1
        else:
            score, ratio, tilted = tester.screen(point)
            if ratio is not None:
                self._visits.append(Visit(point, ratio))
                # This leaves a slope to climb where nothing could be confirmed yet.
                score += 1e-6 * min(ratio, 1)
            self._screened[key] = Candidate(point, aim, score, tilted)
            if len(self._visits) == TRIAL_SCREENS and self._best(1)[0].score * POWERLESS < tester.tighten:
                tester.tilt_below = math.inf
        return self._screened[key]

    def conclude(self) -> None:
        """Screen the best points again, on more draws, and confirm the best of those."""
        leaders = self._best(LEADERS)
        if self.tester.effort >= 0.5:
            leaders = [replace(one, score=self.tester.screen(one.point, CAREFUL).score) for one in leaders]
            leaders.sort(key=lambda leader: -leader.score)
        self.findings = Findings(leaders=tuple(leaders))
        for leader in leaders:
            if leader.score >= 0 and (worst := self._confirm(leader)):
                self.findings = replace(self.findings, worst=worst, forced=worst.forced)
                return

    def _confirm(self, candidate: Candidate) -> Measurement | None:
        found = self.tester.confirm(candidate.point)
        if found and candidate.aim:
            boundary = self.boundaries[candidate.aim.boundary]
            if abs(boundary.gap(self.subject, candidate.point)) < NEAR:
                return replace(found, near=boundary.meaning)
        return found

    def _best(self, count: int) -> list[Candidate]:
        """The best candidates: two of the leading kind of model, and the best one of each other kind."""
        ranked = sorted(self._screened.values(), key=lambda candidate: -candidate.score)
        ranked = [candidate for candidate in ranked if candidate.score >= 0] or ranked
        kinds: dict[str, Candidate] = {}
        for candidate in ranked[1:]:
            kinds.setdefault(repr([candidate.point[name] for name in self.choices]), candidate)
        chosen = [*ranked[:1], *kinds.values()]
        return [*chosen, *(candidate for candidate in ranked[: 2 * count] if candidate not in chosen)][:count]

    def _explore(self, until: float) -> None:
        """A scrambled Sobol design, with half of its points moved to a boundary. It goes on while all is flat."""
        design = qmc.Sobol(len(self.parameters) + 4, rng=self.generator)
        while True:
            for *positions, wish, boundary, first, gap in design.random(16).tolist():
                # The ends of a range get a little extra weight, and so does the simplest kind of model.
                point = {
                    name: parameter.at(1.1 * position - 0.05 if name in self.numeric else position * (wish < 0.7))
                    for (name, parameter), position in zip(self.parameters.items(), positions, strict=True)
                }
                if not (wish < 0.5 and self._at_boundary(point, boundary, first, gap)):
                    self.visit(point)
                if self.tester.spent >= until and self._best(1)[0].score:
                    return

    def _at_boundary(self, point: Point, boundary: float, first: float, gap: float) -> Candidate | None:
        """Solve for the first parameter that reaches a boundary, and take its other side if this one is excluded.

        The three numbers lie between 0 and 1, and choose the boundary, the parameter and the signed gap.
        """
        index, start = int(boundary * len(self.boundaries)), int(first * len(self.solvable))
        gap = math.copysign(10 ** (-SMALLEST_GAP_DIGITS * abs(2 * gap - 1)), gap - 0.5)
        for name in self.solvable[start:] + self.solvable[:start] if self.boundaries else ():
            for aim in (Aim(index, name, gap), Aim(index, name, -gap)):
                if (landed := self._land(point, aim)) is None:
                    break
                if (found := self.visit(landed, aim)).score > 0:
                    return found
        return None

    def _land(self, point: Point, aim: Aim | None) -> Point | None:
        return land(self.subject, point, self.boundaries[aim.boundary], aim) if aim else point

    def _positions(self, candidate: Candidate) -> dict[str, float]:
        """On a boundary, the parameter that is solved for gives way to the logarithm of the gap."""
        positions = {name: self.parameters[name].position(candidate.point[name]) for name in self.numeric}
        if aim := candidate.aim:
            positions[aim.parameter] = 1 + math.log10(abs(aim.gap)) / SMALLEST_GAP_DIGITS
        return positions

    def _move(self, start: Candidate, positions: dict[str, float]) -> Candidate:
        point, aim = (
            {**start.point, **{name: self.parameters[name].at(at) for name, at in positions.items()}},
            start.aim,
        )
        if aim:
            point[aim.parameter] = start.point[aim.parameter]
            if aim.parameter in positions:
                digits = SMALLEST_GAP_DIGITS * (min(max(positions[aim.parameter], 0), 1.1) - 1)
                aim = replace(aim, gap=math.copysign(10**digits, aim.gap))
        landed = self._land(point, aim)
        return self.visit(landed or point, aim if landed else None)

    def _sweep(self, best: Candidate) -> tuple[Candidate, list[str]]:
        """One line search along each parameter. It also finds those that matter here: units, for one, do not."""
        active = []
        for name in self.generator.permutation(list(self.parameters)).tolist():
            start, parameter = best, self.parameters[name]
            if not isinstance(parameter, Real):
                tried = [self._move(start, {name: at}) for at in parameter.others(start.point[name])]
                best = max([start, *tried], key=_score)
                continue
            here, idle = self._positions(best)[name], start.score != 0
            for step in (STEP, -STEP) if here < 0.5 else (-STEP, STEP):
                while (moved := self._move(start, {name: here + step})).score > best.score + 1e-6 * abs(best.score):
                    best, step = moved, 2.5 * step
                unmoved = moved.point == start.point
                idle &= best is start and math.isclose(moved.score, start.score, rel_tol=1e-6)
                if best is not start or (idle and not unmoved):
                    break
            if not idle or unmoved:
                active.append(name)
        for _ in self.boundaries[:3]:
            best = max(best, self._at_boundary(best.point, *self.generator.random(3)) or best, key=_score)
        return best, active

    def _evolve(self, best: Candidate, active: list[str]) -> None:
        """CMA-ES. It uses only the ranks in each generation, which bears noise, and it learns to follow ridges."""
        if not active:
            return
        random, positions = self.generator, self._positions(best)
        # The library needs two coordinates.
        mean = np.array([positions[name] for name in active] + [0.5] * (len(active) == 1))
        optimiser, aim, stale = CMA(mean, STEP, seed=int(random.integers(2**31))), best.aim, 0
        while stale < PATIENCE and not optimiser.should_stop():
            generation, stale = [], stale + 1
            for _ in range(optimiser.population_size):
                asked = optimiser.ask()
                wanted = dict(zip(active, asked.tolist(), strict=False))
                if self.choices and random.random() < SWITCHING:
                    wanted[self.choices[random.integers(len(self.choices))]] = random.random()
                found = self._move(replace(best, aim=aim), wanted)
                outside = float(np.abs(asked - asked.clip(0, 1)).sum())
                generation.append((asked, -found.score + 0.02 * outside * abs(found.score)))
                if found.score > best.score:
                    best, stale = found, 0 if found.score > best.score + 1e-3 * abs(best.score) else stale
            optimiser.tell(generation)

    def _shrink(self, start: Candidate) -> None:
        """Keep enough of the violation for a new confirmation to succeed."""
        needed = min(math.sqrt(max(start.score, 1)), 1.5)

        def breaking(point: Point) -> Point | None:
            solved = start.aim and point[start.aim.parameter] == start.point[start.aim.parameter]
            landed = self._land(point, start.aim if solved else None)
            return landed if landed and self.tester.screen(landed, CAREFUL).score > needed else None

        point = shrink(self.parameters, start.point, breaking, int(self.generator.integers(2**62)))
        simplest = self._confirm(replace(start, point=point)) if point != start.point else None
        if simplest and simplest.is_violation:
            self.findings = self.findings.joined(Findings(worst=simplest, simplest=simplest))


def _score(candidate: Candidate) -> float:
    return candidate.score


def search_round(tester: Tester, leaders: Sequence[Candidate]) -> Findings:
    """A broken experiment is reported as such, and does not end the other claims' search."""
    search = Search(tester)
    try:
        return search.run(leaders)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return replace(
            search.findings, error=f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})"
        )
