"""Random values, each held as its law together with the sources that it depends on.

Values with no source in common are independent, so the law of a function of them follows from their laws. Where they
share a source, `Depends` asks for the term to be evaluated once for each atom of that source instead. A sum of n
independent terms then costs a convolution, and not one evaluation for each outcome.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod
from operator import mul
from typing import Any, NamedTuple

from flint import arb, fmpq

from theory.proof.models.growth import Unclear
from theory.proof.models.scalars import Scalars

MAX_ATOMS = 300_000
# Longer runs of trials have their probabilities in Arb, since the exact ones grow too long.
MAX_EXACT_TRIALS = 100
Chance = fmpq | arb


class Source(NamedTuple):
    """One of the model's sources, as drawn by one bound outcome. `indices` name a family member's own copy."""

    outcome: int
    number: int
    indices: tuple[Hashable, ...] = ()


@dataclass(frozen=True, eq=False)
class Law:
    """Every value listed is taken at some outcome."""

    sources: frozenset[Source]
    chances: dict[Any, Chance]


class Depends(Exception):
    def __init__(self, sources: Iterable[Source]) -> None:
        self.source = min(sources, key=repr)


def atoms(value: Any) -> Iterable[tuple[Any, Chance]]:
    return value.chances.items() if isinstance(value, Law) else [(value, fmpq(1))]


def sources_of(value: Any) -> frozenset[Source]:
    return value.sources if isinstance(value, Law) else frozenset()


def law(sources: frozenset[Source], pairs: Iterable[tuple[Any, Chance]]) -> Any:
    """A Law, or the plain value if there is only one."""
    chances: dict[Any, Chance] = {}
    for value, chance in pairs:
        chances[value] = chances[value] + chance if value in chances else chance
    return Law(sources, chances) if len(chances) > 1 else next(iter(chances))


def sure(value: Any) -> Any:
    if isinstance(value, Law):
        raise Depends(value.sources)
    return value


def combine(function: Callable[..., Any], parts: Sequence[Any]) -> Any:
    random = [part for part in parts if isinstance(part, Law)]
    if not random:
        return function(*parts)
    sources = require_disjoint(random)
    if prod(len(part.chances) for part in random) > MAX_ATOMS:
        raise Unclear("a law has too many values")
    rows = (tuple(zip(*row, strict=True)) for row in product(*map(atoms, parts)))
    return law(sources, ((function(*values), reduce(mul, chances)) for values, chances in rows))


def require_disjoint(parts: Iterable[Any]) -> frozenset[Source]:
    seen: set[Source] = set()
    for sources in map(sources_of, parts):
        if shared := seen & sources:
            raise Depends(shared)
        seen |= sources
    return frozenset(seen)


def fold(scalars: Scalars, op: str, parts: Sequence[Any]) -> Any:
    require_disjoint(parts)
    if not (half := len(parts) // 2):
        return parts[0]
    halves = [fold(scalars, op, parts[:half]), fold(scalars, op, parts[half:])]
    return combine(lambda x, y: scalars.apply(op, x, y), halves)


def fold_copies(scalars: Scalars, op: str, one: Any, count: int, sources: frozenset[Source]) -> Any:
    """`fold` of independent copies of one value."""

    def repeated(value: Any, times: int) -> Any:
        if op in ("+", "*"):
            return scalars.apply("*" if op == "+" else "**", value, Fraction(times))
        return value

    def pair(x: Any, y: Any) -> Any:
        left, right = (Law(frozenset(), dict(atoms(part))) for part in (x, y))
        return combine(lambda u, v: scalars.apply(op, u, v), [left, right])

    if not isinstance(one, Law):
        return repeated(one, count)
    if len(one.chances) == 2:  # binomial
        (x, p), (y, q) = one.chances.items()
        p, q = (p, q) if count <= MAX_EXACT_TRIALS else (arb(p), arb(q))
        chance, pairs = q**count, []
        for k in range(count + 1):
            parts = [repeated(value, times) for value, times in ((x, k), (y, count - k)) if times]
            pairs.append((scalars.fold(op, parts), chance))
            chance = chance * (count - k) * p / ((k + 1) * q)
        return law(sources, pairs)
    total = one
    for bit in bin(count)[3:]:
        total = pair(pair(total, total), one) if bit == "1" else pair(total, total)
    return law(sources, atoms(total))
