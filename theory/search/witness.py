"""Looking for a point where the facts hold and a goal fails, and writing it with simple exact values."""

import math
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from flint import arb

from theory.formula.text import decimal_text
from theory.formula.tree import Expr, conjuncts, make, negate, number, variable
from theory.proof.normal import context
from theory.proof.point import judge
from theory.proof.poly import to_power
from theory.proof.problem import CertificateError, Problem
from theory.proof.sequent import Sequent
from theory.search.arithmetic import z3_point
from theory.search.columns import TIED, Table, ball
from theory.search.forms import forms_of, roots
from theory.search.goal import Goal
from theory.search.region import Gene, Genome, Region, region_of

Witness = dict[str, Expr]
MAX_ROUNDS = 200
_INFEASIBLE = 100.0
_SIMPLE = [Fraction(n, d) for n, d in ((1, 1), (0, 1), (2, 1), (-1, 1), (1, 2), (3, 1), (-2, 1), (4, 1))]


@dataclass
class _Climber:
    genome: Genome
    score: float
    step: float = 1.0


class Hunt:
    """The search for a point that meets the facts of `target`, breaks its goal, and gives `problem` the verdict."""

    def __init__(self, problem: Problem, target: Sequent, verdict: str) -> None:
        self.problem, self.target, self.verdict = problem, target, verdict
        self.rng = random.Random(1)
        self.region = region_of(target.facts, target.integers, problem.variables())
        self.rounds = 0
        self.deadline = 0.0
        self._batches = self._search()

    def glance(self) -> Witness | None:
        """Only the points that the proof search samples anyway."""
        return self._harvest(self.region, self.region.samples) if self.region.order else self._confirm({})

    def pursue(self, deadline: float) -> Witness | None:
        """Go on from where the last call stopped, for at least one batch of points."""
        self.deadline = deadline
        with suppress(CertificateError):
            for witness in self._batches:
                if witness is not None or time.monotonic() > deadline:
                    return witness
        self.rounds = MAX_ROUNDS
        return None

    def _search(self) -> Iterator[Witness | None]:
        if not self.region.order:
            return
        # Solving the negated goal for a variable lands exactly on thin sets, such as a pole.
        for thin in map(self._within, (negate(self.target.goal), *dict.fromkeys(self._touching()))):
            yield self._harvest(thin, thin.samples)
        # A claim is tightest on the boundary of an implicit assumption, such as x <= a*log(x).
        faces = (self._within(make("==", *fact.args)) for fact in self.region.unsolved if fact.op in ("<=", ">="))
        regions = [self.region, *(face for face in faces if face.samples.size)]
        for self.rounds in range(MAX_ROUNDS):
            if self.rounds in (0, 3):
                yield self._from_z3()
            turn, index = divmod(self.rounds, len(regions))
            self.region, reach = regions[index], (6, 14, 3, 40, 8, 600)[turn % 6]
            genomes = [self.region.draw(self.rng, reach) for _ in range(300)]
            scores, witness = self._score(genomes)
            yield witness
            ranked = sorted((_Climber(*pair) for pair in zip(genomes, scores, strict=True)), key=lambda c: c.score)
            # Points of exact equality are no place to start: most claims have some that lead nowhere.
            ranked = [climber for climber in ranked if abs(climber.score) > TIED] or ranked
            climbers = [ranked[int(len(ranked) * share)] for share in (0, 0.01, 0.04, 0.1, 0.2, 0.35)]
            for generation in range(70):
                if climbers:
                    yield self._climb(climbers)
                climbers = [c for c in climbers if c.step > 1e-15 and (c.score > 1e-40 or generation < 10)]

    def _within(self, fact: Expr) -> Region:
        narrower = self.target.assuming(fact)
        return region_of(narrower.facts, narrower.integers, self.problem.variables())

    def _touching(self) -> Iterator[Expr]:
        """A strict inequality may fail only at a turning point, which no sample hits if it is irrational."""
        for part in conjuncts(self.target.goal):
            if part.op not in ("<", ">", "!="):
                continue
            goal = Goal(self.target.asking(make(">", *part.args)))
            with suppress(CertificateError):
                for name in goal.names:
                    for form in forms_of(goal, name, 3):
                        found = [side for root in roots(form, form.slope) for side in (root, -root)]
                        yield from (make("==", variable(name), root.expr) for root in found)

    def _climb(self, climbers: list[_Climber]) -> Witness | None:
        brood = 6 + 2 * min(len(self.region.order), 6)
        trials = [(c, c.step * 4 ** self.rng.uniform(-1.5, 1)) for c in climbers for _ in range(brood)]
        genomes = [self._mutate(climber.genome, step) for climber, step in trials]
        scores, witness = self._score(genomes)
        for climber in climbers:
            climber.step /= 3
        for (climber, step), genome, score in zip(trials, genomes, scores, strict=True):
            if TIED < score < climber.score:
                climber.genome, climber.score, climber.step = genome, score, min(step * 1.5, 100)
        return witness

    def _mutate(self, genome: Genome, step: float) -> Genome:
        rng, genes = self.rng, list(genome)
        chosen = rng.randrange(len(genes))
        if rng.random() < 0.15:
            genes[chosen] = self.region.gene(rng, chosen, 6)
            return tuple(genes)
        for index in range(len(genes)) if rng.random() < 0.5 else (chosen,):
            landmark, offset = genes[index]
            change = arb(rng.gauss(0, step))
            genes[index] = Gene(landmark, (change / 100 if offset.is_zero() else offset * change.exp()).mid())
        return tuple(genes)

    def _score(self, genomes: list[Genome]) -> tuple[list[float], Witness | None]:
        table = self.region.place(genomes)
        scores = [
            _INFEASIBLE + shortfall if shortfall else _INFEASIBLE if math.isnan(margin) else margin
            for shortfall, margin in zip(self.region.shortfalls(table), table.margins(self.target.goal), strict=True)
        ]
        rows = [row for row, score in enumerate(scores) if score < 0]
        return scores, self._harvest(self.region, table.select(rows)) if rows else None

    def _harvest(self, region: Region, table: Table) -> Witness | None:
        rows = [row for row, margin in enumerate(table.margins(self.target.goal)) if margin < 0]
        points = [{name: column[row] for name, column in table.variables.items()} for row in rows]
        points.sort(key=lambda point: sum(float(abs(abs(v).log())) for v in point.values() if not v.contains(0)))
        return next((w for point in points[:3] if (w := self._simplify(region, point)) is not None), None)

    def _simplify(self, region: Region, point: dict[str, arb]) -> Witness | None:
        """Fix the variables in order, each at the simplest value that keeps the point a counterexample."""
        exact: Witness = {}
        for index, name in enumerate(region.order):
            here = Table({other: [value] for other, value in point.items()}, 1)
            # A later variable that sits on one of its bounds moves with it.
            riding = {
                later: bound
                for later in region.order[index:]
                for bound in region.exact_bounds(later)
                if here.column(bound)[0].overlaps(point[later]) and here.column(bound)[0].is_finite()
            }
            options = list(_approximations(point[name], name in region.integers))
            if name in riding:
                edge = riding[name].substitute(exact)
                edge = min(_tidy(edge), edge, key=lambda form: len(str(form)))
                # The exact bound comes after the numbers that are shorter to write.
                longer = (i for i, option in enumerate(options) if len(str(option)) > len(str(edge)))
                options.insert(max(next(longer, len(options)), min(len(options), len(_SIMPLE))), edge)
            trial = Table({other: [value] * len(options) for other, value in point.items()}, len(options))
            trial.variables[name] = [ball(option) for option in options]
            for later in region.order[index + 1 :]:
                if later in riding:
                    trial.variables[later] = trial.column(riding[later])
            outcomes = enumerate(zip(region.shortfalls(trial), trial.margins(self.target.goal), strict=True))
            row = next((row for row, (shortfall, margin) in outcomes if not shortfall and margin < 0), None)
            if row is None:
                return None
            exact[name] = options[row]
            point = {other: column[row] for other, column in trial.variables.items()}
        return self._confirm(exact)

    def _confirm(self, witness: Witness) -> Witness | None:
        try:
            return witness if judge(self.problem, witness) == self.verdict else None
        except CertificateError:
            return None

    def _from_z3(self) -> Witness | None:
        values = z3_point(self.target, 20_000 * (1 + 4 * self.rounds), self.deadline + 0.1)
        if not values:
            return None
        exact = {name: number(values.get(name, 1)) for name in self.region.order}
        point = {name: ball(value) for name, value in exact.items()}
        genome = tuple(Gene("zero", point[name]) for name in self.region.order)
        confirmed = self._confirm(exact)
        return (confirmed and self._simplify(self.region, point)) or confirmed or self._score([genome])[1]


def _tidy(closed: Expr) -> Expr:
    return context((), frozenset()).normal(closed).expr


def _approximations(value: arb, whole: bool) -> Iterator[Expr]:
    """Exact numbers, roughly from the simplest to the closest."""
    yield from (number(simple) for simple in _SIMPLE if simple.denominator == 1 or not whole)
    if not value.is_finite() or value.contains(0) or not abs(abs(value).log()) < 10**6:
        return
    exponent = math.floor(float(abs(value).log()) / math.log(10))
    if abs(exponent) > 30:
        leading = Fraction(to_power((value / arb(10) ** exponent).mid().fmpq()))
        for digits in (0, 1, 3, 6, 12, 24):
            for rounded in (math.floor(leading * 10**digits), math.ceil(leading * 10**digits)):
                yield number(rounded) * number(10) ** (exponent - digits)
        return
    exact = Fraction(to_power(value.mid().fmpq()))
    found = []
    for digits in (-1, *range(18), 22, 30, 45):
        unit = Fraction(10) ** (exponent - digits)
        found += [math.floor(exact / unit) * unit, math.ceil(exact / unit) * unit]
        if 0 <= digits < 4:
            found.append(exact.limit_denominator(10 ** (digits + 1)))
    yield from (number(x) for x in sorted(dict.fromkeys(found), key=_digits) if x.denominator == 1 or not whole)


def _digits(value: Fraction) -> int:
    """How many digits matter when it is written as a decimal or a fraction."""
    return sum(map(str.isdigit, decimal_text(abs(value)).replace(".", "").strip("0")))
