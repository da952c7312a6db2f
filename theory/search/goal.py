"""A sequent as the tactics see it, and the moves that they propose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from flint import fmpq

from theory.formula.functions import TABLE
from theory.formula.tree import Expr, make, number, variable
from theory.proof.certificate import Step
from theory.proof.normal import Context
from theory.proof.poly import ONE, Atom, Poly, product, total
from theory.proof.sequent import Sequent
from theory.search.columns import Table
from theory.search.isolate import Bound, bound_from, collect, variable_poly, with_conditions
from theory.search.region import region_of
from theory.search.tidy import compared

_PRIMITIVE = tuple(name for name, function in TABLE.items() if not function.means and name != "sqrt")
SMOOTH = ("var", "pi", "int", "sum", *(name for name in _PRIMITIVE if TABLE[name].slope))
TRANSCENDENTAL = (*_PRIMITIVE, "factorial", "binomial", "**")


@dataclass(frozen=True)
class Move:
    """Steps, each applied to the last goal of the one before. A final move loses nothing, so none is tried after it."""

    steps: tuple[Step | Callable[[Sequent], Step | None], ...]
    cost: int = 1
    final: bool = False
    # About how many milliseconds a failure wastes. Such moves grow dearer as their failures add up.
    effort: int = 0

    def then(self, other: Move) -> Move:
        return Move(self.steps + other.steps, max(self.cost, other.cost), other.final, max(self.effort, other.effort))

    def costing(self, cost: int, final: bool = False) -> Move:
        return replace(self, cost=cost, final=final)

    def rationed(self, effort: int) -> Move:
        return replace(self, effort=effort)


def move(
    rule: str, terms: Iterable[Expr] = (), formulas: Iterable[Expr] = (), cost: int = 1, final: bool = False
) -> Move:
    return Move((Step(rule, tuple(terms), tuple(formulas)),), cost, final)


def lemma(formula: Expr, *opening: Step) -> Move:
    """A "have" whose proof starts with these steps."""
    return Move((Step("have", formulas=(formula,), proofs=opening),))


def size(poly: Poly) -> int:
    """A rough measure of how hard a Poly is."""
    weights = {"var": 1, "sum": 6, "exp": 8, "log": 8, "erfc": 20}
    atoms = [atom for atom in poly.atoms if atom.names]
    return len(poly.terms) + sum(weights.get(atom.op, 12) + sum(map(size, atom.args)) for atom in atoms)


def is_transcendental(atom: Atom) -> bool:
    return atom.op in TRANSCENDENTAL and bool(atom.names)


def divided(context: Context, poly: Poly, divisor: Poly) -> Poly:
    """The quotient, with the coefficient of each product of functions in lowest terms."""
    inverse = context.power(divisor, -1)
    groups = collect(poly, is_transcendental)
    return total(product(*(Poly({key: fmpq(1)}) * c * inverse).factors) for key, c in groups.items())


class Goal:
    def __init__(self, sequent: Sequent) -> None:
        self.sequent = sequent.with_domain
        self.context = self.sequent.context
        self.formula, self.facts = sequent.goal, self.sequent.facts
        self.is_inequality = self.formula.op in ("<", "<=", ">", ">=")
        self.relation = ">" if self.formula.op in ("<", ">") else ">="
        self._bounds: dict[str, list[Bound]] = {}

    @cached_property
    def poly(self) -> Poly:
        """The gap of an inequality."""
        return self.context.normal(self.sequent.gap()[0])

    @cached_property
    def names(self) -> list[str]:
        return sorted(self.poly.names)

    @cached_property
    def atoms(self) -> list[Atom]:
        """Those that vary, at every depth."""
        return [atom for atom in dict.fromkeys(self.poly.walk()) if atom.names]

    @cached_property
    def samples(self) -> Table:
        return region_of(self.facts, self.sequent.integers, self.formula.variables()).samples

    def is_plausible(self) -> bool:
        return not self.samples.breaks(self.formula)

    def seen(self, poly: Poly) -> set[int]:
        """The signs that occur at the samples."""
        return {sign for sign in self.samples.signs(poly.expr) if sign is not None}

    def side(self, poly: Poly) -> int:
        """1 or -1 if the Poly seems to stay on that side of zero, else 0."""
        if known := self.context.side(poly):
            return known
        signs = self.seen(poly)
        return 1 if -1 not in signs else -1 if 1 not in signs else 0

    def allows(self, poly: Poly) -> bool:
        """Whether `poly >= 0` may hold."""
        return -1 not in self.seen(poly)

    def bounds(self, name: str) -> list[Bound]:
        if name not in self._bounds:
            facts = [fact for fact in with_conditions(self.facts) if name in fact.variables()]
            found = (bound_from(self.context, fact, name) for fact in facts)
            real = [bound for bound in found if bound and self._is_real(bound.value)]
            excluded = [b.side and 0 not in self.context.sign(variable_poly(name) - b.value) for b in real]
            self._bounds[name] = list(
                dict.fromkeys(b._replace(strict=b.strict or bool(gone)) for b, gone in zip(real, excluded, strict=True))
            )
        return self._bounds[name]

    def _is_real(self, value: Poly) -> bool:
        return (
            not value.names or 2 * sum(ball.is_nan() for ball in self.samples.column(value.expr)) <= self.samples.size
        )

    def tightest(self, name: str, side: int) -> list[Bound]:
        """The bounds on one side that no other is seen to beat."""
        kept: list[Bound] = []
        for bound in sorted(
            (b for b in self.bounds(name) if b.side == side), key=lambda b: (not b.strict, size(b.value))
        ):
            if not any(self.allows((other.value - bound.value).scaled(side)) for other in kept):
                kept = [other for other in kept if not self.allows((bound.value - other.value).scaled(side))] + [bound]
        return kept

    def links(self, name: str, but: Sequence[Bound] = ()) -> list[Expr]:
        """Each lower bound on the variable is below each upper one."""
        return [
            compared(high.value - low.value, ">" if low.strict or high.strict else ">=")
            for low in self.bounds(name)
            for high in self.bounds(name)
            if low.side > 0 > high.side and [low, high] != but
        ]

    def reduce(self, core: Poly, factor: Expr | None = None, cost: int = 1) -> Move:
        return move("reduce", [ONE.expr if factor is None else factor, core.expr], cost=cost)

    @cached_property
    def canonical(self) -> Move:
        """Rewrites the goal in its normal form, for rules that read its text."""
        return (
            Move((), 0)
            if self.formula == make(self.relation, self.poly.expr, number(0))
            else self.reduce(self.poly, cost=0)
        )

    @cached_property
    def forget(self) -> Move:
        """Drops what earlier steps of the same move have added to the facts."""
        return move("restate", formulas=self.facts, cost=0)

    def settle(self, poly: Poly, strict: bool = False) -> Move:
        """Find out the sign of a Poly: prove it if it seems constant, else go by cases."""
        signs = self.seen(poly)
        if {1, -1} <= signs or (strict and 0 in signs and len(signs) > 1):
            oriented = poly if 1 in signs else -poly
            return move("cases", formulas=[compared(oriented, ">" if strict else ">=")], cost=0, final=True)
        oriented = -poly if -1 in signs else poly
        return move("have", formulas=[compared(oriented, ">" if strict and 0 not in signs else ">=")], cost=0)

    def fresh(self, stem: str) -> Iterator[Expr]:
        used = self.sequent.variables()
        return (variable(name) for index in count() if (name := f"{stem}{index or ''}") not in used)


Tactic = Callable[[Goal], Iterator[Move]]
