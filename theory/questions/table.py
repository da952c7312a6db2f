"""Finding, among candidate bounds, the conjunctions that agree with a claim at sample points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from theory.formula.domain import conditions
from theory.formula.tree import Expr, conjunction, conjuncts, make, number
from theory.proof.problem import Problem
from theory.questions import sampling
from theory.questions.sampling import FALSE, TRUE, truth


@dataclass(frozen=True)
class Attempt:
    """A sufficient condition to prove, and a stronger claim that may be easier to reach from it.

    `rescaled` is the same in fewer variables, with the values that turn it back.
    """

    condition: Expr
    lemma: Expr | None = None
    rescaled: tuple[Problem, dict[str, Expr]] | None = None


# A bound, and then weaker ones to fall back on.
Atom = tuple[Attempt, ...]


def either(ways: Iterable[Expr]) -> Expr:
    parts = tuple(ways)
    return parts[0] if len(parts) == 1 else make("or", *parts)


def _bits(mask: Any) -> int:
    return int.from_bytes(np.packbits(mask).tobytes(), "big")


class Table:
    """Sets of sample points, as the bits of integers. The claim holds at the `good` ones and fails at the `bad`."""

    def __init__(self, problem: Problem, sample: tuple[sampling.Points, Any]) -> None:
        self.points, self.sharp = sample
        self.known: dict[Expr, bool] = {}
        self.strict = all(part.op in ("<", ">", "!=") for part in conjuncts(problem.goal))
        holds = truth([problem.goal], self.points, self.sharp)
        self.good, self.bad = _bits(holds == TRUE), _bits(holds == FALSE)
        # Points on an edge are few in truth, however many of them were drawn.
        self.inner = self.good & ~_bits(self.sharp)

    def where(self, formula: Expr) -> tuple[int, int]:
        """Where it may hold, and where it surely does."""
        holds = truth([formula], self.points, self.sharp)
        return _bits(holds != FALSE), _bits(holds == TRUE)

    def is_covered(self, ways: Iterable[Atom]) -> bool:
        return not self.good & ~self.where(either(way[0].condition for way in ways))[0]

    def cover(self, atoms: Sequence[Atom], least_share: float, first: Iterable[Atom] = ()) -> list[Atom]:
        ways = list(first)
        left = reduce(lambda rest, way: rest & ~self.where(way[0].condition)[0], ways, self.good)
        while left and len(ways) < 4:
            best = next(iter(self.ranked(atoms, left)), None)
            if best is None or best[1] <= least_share * self.good.bit_count():
                break
            ways.append(self.joined(best[0]))
            left &= ~self.where(ways[-1][0].condition)[0]
        return ways

    def ranked(self, atoms: Sequence[Atom], wanted: int) -> list[tuple[tuple[Atom, ...], int]]:
        """Conjunctions of up to four atoms that hold at no bad point, with how many wanted points each has."""
        sets: dict[tuple[int, int], Atom] = {}
        for atom in sorted(atoms, key=lambda atom: self._awkwardness(atom[0].condition)):
            if (found := self.where(atom[0].condition))[0] & wanted:
                sets.setdefault(found, atom)
        clean: list[tuple[tuple[Atom, ...], int]] = []
        level: list[tuple[tuple[Atom, ...], int, int]] = [((), wanted, self.bad)]
        for _ in range(4):
            grown: dict[tuple[int, int], tuple[Atom, ...]] = {}
            for chosen, good, bad in level:
                for (maybe, surely), atom in sets.items():
                    if good & maybe and bad & surely != bad:
                        grown.setdefault((good & maybe, bad & surely), (*chosen, atom))
            clean += [(chosen, good.bit_count()) for (good, bad), chosen in grown.items() if not bad]
            best = max((size for _, size in clean), default=0)
            level = [(chosen, good, bad) for (good, bad), chosen in grown.items() if bad and good.bit_count() > best]
            level = sorted(level, key=lambda entry: entry[2].bit_count() - 2 * entry[1].bit_count())[:60]
        clean.sort(key=lambda entry: (-entry[1], len(entry[0])))
        return clean[:12]

    def _awkwardness(self, formula: Expr) -> int:
        """Of bounds that the points do not tell apart, one is taken that is short, and as strict as the claim."""
        strict = self.strict or formula.args[-1] == number(0)
        return len(str(formula)) + 2 * ((formula.op in ("<", ">", "!=")) != strict)

    def _always(self, formula: Expr) -> bool:
        if formula not in self.known:
            self.known[formula] = bool((truth([formula], self.points) != FALSE).all())
        return self.known[formula]

    def joined(self, atoms: Sequence[Atom]) -> Atom:
        """Their conjunction, and its fall-backs. What it needs to be defined is said in it."""
        attempts = []
        for index in range(max(map(len, atoms))):
            parts = [atom[min(index, len(atom) - 1)] for atom in atoms]
            formulas = sorted((part.condition for part in parts), key=lambda f: (len(f.variables()), f.op[0] == "<"))
            needs = [c for formula in formulas for c in conditions(formula) if not self._always(c)]
            nonzero = {need.args for need in needs if need.op == "!="}
            formulas = [make(f.op[0], *f.args) if f.op in ("<=", ">=") and f.args in nonzero else f for f in formulas]
            stated: list[Expr] = []
            for need in needs:
                plain = [formula for formula in formulas if need not in conditions(formula)]
                if ((truth([*stated, *plain], self.points) == TRUE) & (truth([need], self.points) == FALSE)).any():
                    stated.append(need)
            helped = next((part for part in parts if part.lemma is not None or part.rescaled), parts[0])
            attempts.append(replace(helped, condition=conjunction(*stated, *formulas)))
        return tuple(attempts)
