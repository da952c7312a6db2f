"""Points that meet a list of facts.

Variables are placed one after another, each between the bounds that the facts put on it given the earlier ones.
A gene says how: at which offset from which landmark. Boundaries, diagonals and their neighbourhoods at every scale
are thus as likely as the bulk.
"""

import math
import random
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from flint import arb

from theory.formula.domain import is_integer
from theory.formula.tree import Expr, make, variable
from theory.proof.normal import context
from theory.proof.poly import ZERO
from theory.search.columns import NAN, Column, Table
from theory.search.isolate import Bound, bound_from, solutions, variable_poly, with_conditions

_ROUND = [arb(n) / d for n, d in ((0, 1), (1, 1), (1, 1), (2, 1), (1, 2), (3, 1), (1, 4), (4, 1), (10, 1), (3, 2))]
_HALF = arb(0.5)


class Gene(NamedTuple):
    """`landmark` is "zero", "one", "low", "high", "middle" or the name of an earlier variable, prefixed with "="."""

    landmark: str
    offset: arb


Genome = tuple[Gene, ...]


class Region:
    def __init__(self, facts: tuple[Expr, ...], integers: frozenset[str], names: frozenset[str]) -> None:
        self.context = context(facts, integers)
        self.facts = with_conditions(facts)
        self.integers = integers | {name for name in names if is_integer(variable(name)) in self.facts}
        self.bounds: dict[str, list[Bound]] = {}
        # Facts that are no variable's bound: points are only filtered by them, and never put on their boundary.
        self.unsolved: list[Expr] = []
        remaining = [fact for fact in self.facts if fact.variables()]
        found = {(fact, name): self._solved(fact, name) for fact in remaining for name in fact.variables()}
        options = {key: bounds[0] if bounds else None for key, bounds in found.items()}
        for _ in names:
            own = {name: [f for f in remaining if name in f.variables()] for name in sorted(names - set(self.bounds))}
            last = min(own, key=lambda name: self._awkwardness(name, [(f, options[f, name]) for f in own[name]]))
            self.bounds[last] = [bound for fact in own[last] for bound in found[fact, last]] + self._implied(last)
            self.unsolved += [fact for fact in own[last] if not options[fact, last]]
            remaining = [fact for fact in remaining if fact not in own[last]]
        self.order = list(reversed(self.bounds))

    def _solved(self, fact: Expr, name: str) -> list[Bound]:
        """An equation may have several branches."""
        first = bound_from(self.context, fact, name)
        others = solutions(self.context, self.context.difference(fact), name) if fact.op == "==" else []
        return [Bound(0, value, False) for value in others] if others[bool(first) :] else [first] if first else []

    def _awkwardness(self, name: str, solved: list[tuple[Expr, Bound | None]]) -> tuple[float, ...]:
        """How bad it is to place this variable after all the others."""
        shared = [(fact, bound) for fact, bound in solved if len(fact.variables()) > 1]
        equations = [bound for fact, bound in shared if fact.op == "=="]
        unsolved = sum(bound is None for fact, bound in shared if fact.op not in ("!=", "or"))
        sides = {bound.side for _, bound in solved if bound}
        missed = len(equations) - any(equations)
        rooted = any(p.denominator > 1 for b in equations if b for m in b.value.terms for a, p in m if a.names)
        return (
            missed,
            not any(equations),
            unsolved,
            rooted,
            name in self.integers,
            len(sides) * bool(shared),
            len(shared),
        )

    def _implied(self, name: str) -> list[Bound]:
        signs = self.context.sign(variable_poly(name))
        return [Bound(side, ZERO, 0 not in signs) for side in (1, -1) if -side not in signs]

    def draw(self, rng: random.Random, reach: float) -> Genome:
        """`reach` is the typical size of the logarithm of an offset."""
        return tuple(self.gene(rng, index, reach) for index in range(len(self.order)))

    def gene(self, rng: random.Random, index: int, reach: float) -> Gene:
        sides = {bound.side for bound in self.bounds[self.order[index]]}
        luck = rng.random()
        size = rng.choice(_ROUND) if luck < 0.2 else arb(rng.gauss(0, 1 if luck < 0.6 else reach)).exp().mid()
        luck = rng.random()
        if luck < 0.7 and sides & {1, -1}:
            end = rng.choice(sorted(sides & {1, -1}))
            return Gene("low" if end > 0 else "high", size)
        signed = size if rng.random() < 0.5 else -size
        if luck > 0.9 and index:
            return Gene("=" + rng.choice(self.order[:index]), signed if size < 1 else arb(0))
        if luck > 0.82:
            return Gene("middle" if {1, -1} <= sides else "one", signed if size < 1 else arb(0))
        return Gene("zero", signed)

    def place(self, genomes: list[Genome]) -> Table:
        table = Table({}, len(genomes))
        for index, name in enumerate(self.order):
            lows, highs = self._limits(table, name, 1), self._limits(table, name, -1)
            branches = [table.column(bound.value.expr) for bound in self.bounds[name] if not bound.side]
            table.variables[name] = [
                _branch(genome[index], values, low, high)
                if values
                else _position(genome[index], low, high, name in self.integers, table, row)
                for row, (genome, low, high, *values) in enumerate(zip(genomes, lows, highs, *branches, strict=True))
            ]
        return table

    def _limits(self, table: Table, name: str, side: int) -> list[arb | None]:
        limits: list[arb | None] = [None] * table.size
        for bound in self.bounds[name]:
            if bound.side == side:
                column: Column = table.column(bound.value.expr)
                if name in self.integers:
                    nudge = arb(2) ** -100 * (1 if bound.strict else -1)
                    column = [side * (side * value + nudge).mid().ceil() for value in column]
                limits = [
                    new if new.is_finite() and (old is None or (new > old if side > 0 else new < old)) else old
                    for old, new in zip(limits, column, strict=True)
                ]
        return limits

    def shortfalls(self, table: Table) -> list[float]:
        """0 at the points that meet all the facts, and otherwise how badly they miss."""
        totals = [0.0] * table.size
        whole = [
            is_integer(variable(n))
            for n in self.order
            if n in self.integers and not all(b.side for b in self.bounds[n])
        ]
        for fact in (*self.facts, *whole):
            for row, margin in enumerate(table.margins(fact)):
                if not margin > 0:
                    totals[row] += 5 if math.isnan(margin) else 0.01 - margin
        return totals

    @cached_property
    def samples(self) -> Table:
        """A fixed set of points of the region, in rising order if there is one variable. It may be empty."""
        rng = random.Random(0)
        wanted = 1 if not self.order else 70 if len(self.order) == 1 else 110
        found: list[tuple[Table, int]] = []
        genomes = [self.draw(rng, 5) for _ in range(wanted)]
        for _ in range(6 if self.order else 1):
            table = self.place(genomes)
            shortfalls = self.shortfalls(table)
            found += [(table, row) for row, shortfall in enumerate(shortfalls) if not shortfall]
            if len(found) >= 0.6 * wanted:
                break
            best = [genomes[row] for row in sorted(range(len(genomes)), key=shortfalls.__getitem__)[: wanted // 5 + 1]]
            genomes = [self._vary(rng, rng.choice(best)) for _ in range(wanted)]
        if len(self.order) == 1:
            found.sort(key=lambda entry: entry[0].variables[self.order[0]][entry[1]].mid())
        return Table({name: [table.variables[name][row] for table, row in found] for name in self.order}, len(found))

    def _vary(self, rng: random.Random, genome: Genome) -> Genome:
        chance = max(0.3, 1 / max(1, len(genome)))
        return tuple(self.gene(rng, i, 5) if rng.random() < chance else gene for i, gene in enumerate(genome))

    def exact_bounds(self, name: str) -> Iterator[Expr]:
        for bound in self.bounds[name]:
            if not bound.strict:
                rounding = "ceil" if bound.side > 0 else "floor"
                yield make(rounding, bound.value.expr) if name in self.integers else bound.value.expr


def _branch(gene: Gene, values: list[arb], low: arb | None, high: arb | None) -> arb:
    allowed = [
        v for v in values if v.is_finite() and not (low is not None and v < low) and not (high is not None and v > high)
    ]
    return allowed[int(gene.offset.mid().man_exp()[0] // 2) % len(allowed)] if allowed[1:] else (allowed or values)[0]


def _position(gene: Gene, low: arb | None, high: arb | None, whole: bool, table: Table, row: int) -> arb:
    landmark, offset = gene
    if landmark[0] == "=":
        value = table.variables[landmark[1:]][row] * (1 + offset)
    elif low is not None and high is not None and landmark in ("low", "high", "middle"):
        if landmark == "middle":
            value = (low + high + offset * (high - low)) / 2
        else:
            step = offset / (1 + offset) * (high - low)
            value = low + step if landmark == "low" else high - step
    elif landmark == "low" and low is not None:
        value = low + offset * (1 if whole else abs(low).max(1))
    elif landmark == "high" and high is not None:
        value = high - offset * (1 if whole else abs(high).max(1))
    else:
        value = 1 + offset if landmark == "one" else offset
    if whole:
        value = (value + _HALF).mid().floor()
    if low is not None and not value > low:
        return low
    if high is not None and not value < high:
        return high
    return value.mid() if value.is_finite() else NAN


@lru_cache(maxsize=512)
def _region(facts: tuple[Expr, ...], integers: frozenset[str], names: frozenset[str]) -> Region:
    return Region(facts, integers, names)


def region_of(facts: tuple[Expr, ...], integers: frozenset[str], names: Iterable[str] = ()) -> Region:
    return _region(facts, integers, frozenset(names).union(*(fact.variables() for fact in facts)))
