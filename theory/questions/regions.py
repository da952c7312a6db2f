"""Proposals for the condition under which a claim holds.

Each candidate bound is an atom. The claim and the atoms are evaluated at sample points, many of them at and beside
the bounds. A proposal is a few conjunctions of atoms that hold at no bad point, and together at most of the good ones.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import permutations

import numpy as np

from theory.formula.domain import conditions
from theory.formula.tree import Expr, conjuncts, make, number, variable
from theory.proof.problem import Problem
from theory.questions import sampling
from theory.questions.sampling import is_simple, value
from theory.questions.study import Study
from theory.questions.table import Atom, Attempt, Table, either

_LEAST_SHARE = 0.03
# One question asks for several proposals in turn.
_study = lru_cache(maxsize=1)(Study)
_quietly = np.errstate(all="ignore")


@_quietly
def equivalents(problem: Problem, name: str) -> list[Expr]:
    """Conditions that agree with the claim at every sample point."""
    study = _study(problem, name)
    table = Table(problem, study.points(study.roots))
    if not table.bad or not table.good:
        return [make(">=", 0, 1) if table.bad else make(">=", 1, 0)]
    ways = table.cover(study.exact_atoms, least_share=0)
    return [either(way[0].condition for way in ways)] if ways and table.is_covered(ways) else []


@_quietly
def sufficient(problem: Problem, name: str, closed_forms: bool) -> list[Atom]:
    """Alternatives, each with its fall-backs. One that is built from a shape comes first, if it is worth having."""
    study = _study(problem, name) if closed_forms else Study(problem, name, closed_forms=False)
    scaled = [atom for side in (1, -1) for atom in study.scaled(side)]
    table = Table(problem, study.points([*study.roots, *(atom[0].condition.args[1] for atom in scaled)]))
    is_equation = any(part.op == "==" for part in problem.goal.walk())
    atoms = [*(atom for atom in study.exact_atoms if is_equation or atom[0].condition.op != "=="), *scaled]
    if not (is_equation or study.whole):
        table.good = table.inner
    ranked = table.ranked(atoms, table.good)
    shaped = [way for way, size in ranked if any(atom in scaled for atom in way) and 2 * size >= ranked[0][1]]
    return table.cover(atoms, _LEAST_SHARE, map(table.joined, shaped[:1]))


@_quietly
def thresholds(problem: Problem, name: str) -> list[Expr]:
    """Terms in the other variables, from which on the claim seems to hold."""
    study = _study(problem, name)
    starts = [start for root in study.roots for start in (root, root + 1)]
    starts += [attempt.condition.args[1] for atom in study.scaled(1) for attempt in atom]
    table = Table(problem, study.points(starts))
    defined = [start for start in starts if np.isfinite(value(start, table.points)).all()]
    return [start for start in defined if not table.where(make(">=", variable(name), start))[1] & table.bad][:5]


@_quietly
def side_conditions(problem: Problem, names: list[str]) -> list[Expr]:
    """Simple conditions under which the claim seems to hold, the widest first."""
    marks = [*map(number, (0, 1, 2, Fraction(1, 2), -1)), Expr("e")]
    simple = [make(op, variable(name), mark) for name in names for mark in marks for op in (">=", ">", "<=", "<")]
    simple += [make(op, variable(a), variable(b)) for a, b in permutations(names[:8], 2) for op in ("<=", "<")]
    simple += [c for c in conditions(problem.goal) if c.op != "or" and c.variables() <= set(names)]
    simple += [
        make("==", make("floor", variable(name)), variable(name)) for name in names if name not in problem.integers
    ]
    atoms: list[Atom] = [(Attempt(formula),) for formula in simple]
    for name in names[:6]:
        atoms += Study(problem, name).numeric(3)
    if frozenset(problem.goal.args) in {frozenset(formula.args) for formula in simple}:
        return []  # the claim is as simple as any condition
    points = sampling.draw(problem, 4000, 4)
    table = Table(problem, (points, np.zeros(len(points[names[0]]), bool) | is_simple(points)))
    ranked = table.ranked(atoms, table.good)
    wide = [table.joined(way)[0].condition for way, size in ranked if size > _LEAST_SHARE * table.good.bit_count()]
    return [condition for condition in wide if len(conjuncts(condition)) <= 2][:6]
