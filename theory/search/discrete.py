"""Tactics for whole numbers: floors, small cases, Stirling's series and induction."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from theory.formula.tree import make, number, variable
from theory.proof.axioms import AXIOMS
from theory.proof.certificate import Step
from theory.proof.poly import ONE, constant
from theory.proof.sequent import Sequent
from theory.proof.signs import NON_NEGATIVE, NON_POSITIVE, RELATION_SIGNS
from theory.search.facts import TIDY
from theory.search.goal import SMOOTH, Goal, Move, lemma, move
from theory.search.isolate import collect, variable_poly
from theory.search.tidy import compared


def floors(goal: Goal) -> Iterator[Move]:
    """Name a floor, and keep only that it is a whole number next to its argument."""
    in_facts = [a for f in goal.facts if f.op in RELATION_SIGNS for a in goal.context.difference(f).walk()]
    for atom in [atom for atom in (*goal.atoms, *in_facts) if atom.op == "floor" and atom.names][:1]:
        new = next(goal.fresh("m"))
        naming = move("floor", [atom.args[0].expr]).then(move("let", [new, atom.expr, atom.expr, new])).then(TIDY)
        start = goal.canonical.then(TIDY)
        x = atom.args[0].expr
        if x.op == "var" and any(a.op == "floor" and a != atom and x.name in a.names for a in goal.atoms):
            # The whole part drops out of the other floors, and what is left in them is bounded.
            part = next(goal.fresh("f"))
            yield start.then(naming).then(move("let", [part, x - new, x, new + part])).then(TIDY).costing(0)
        values = [value for value in goal.samples.column(atom.expr) if value.is_exact() and value.is_finite()]
        if values and abs(least := min(values)) <= 10:
            yield (
                start.then(move("have", formulas=[make(">=", atom.expr, int(least.fmpq()))])).then(naming).costing(0)
            )
        yield start.then(naming).costing(1)


def rounding(goal: Goal) -> Iterator[Move]:
    """A whole number above -1 is non-negative. That leaves the goal, or two bounds on a real, to real arithmetic."""
    if len(goal.names) < 2 or not goal.context.is_whole(goal.poly):
        return
    if goal.relation == ">=":
        yield lemma(compared(goal.poly + ONE, ">"), Step("real arithmetic")).costing(0)
    for name in sorted(goal.sequent.variables() - goal.sequent.integers - goal.poly.names):
        whole = [bound for bound in goal.bounds(name) if goal.context.is_whole(bound.value)]
        links = [
            compared(high.value - low.value, ">")
            for low, high in permutations(whole, 2)
            if low.side > 0 > high.side and (low.strict or high.strict)
        ]
        if new := [link for link in links if not goal.context.shows(link)]:
            yield move("have", formulas=new, cost=0)


def _least(goal: Goal, name: str) -> int | None:
    low = goal.context.box.enclose(variable_poly(name)).low
    return int(low.ceil().mid().fmpq()) if abs(low) < 10**15 else None


def small_cases(goal: Goal) -> Iterator[Move]:
    """Split off the least value of an integer: many claims fail between the first few whole numbers."""
    for name in sorted(goal.sequent.integers & goal.sequent.variables()):
        if (least := _least(goal, name)) is not None:
            few = goal.context.box.enclose(variable_poly(name)).high <= least + 12
            yield move("cases", formulas=[make(">=", variable(name), least + 1)], cost=0 if few else 1)
        elif {1, -1} <= goal.seen(variable_poly(name)):
            yield move("cases", formulas=[make(">=", variable(name), 0)])


def few_values(goal: Goal) -> Iterator[Move]:
    """A whole-valued expression that the facts confine to a few values takes them one by one."""
    for poly, signs in goal.context.known.items():
        if len(poly.names) > 1 and signs in (NON_NEGATIVE, NON_POSITIVE) and goal.context.is_whole(poly):
            rising = poly.scaled(sum(signs))
            if goal.context.shows(compared(constant(3) - rising, ">=")):
                yield move("cases", formulas=[compared(rising - ONE, ">=")], cost=0)
                return


def whole_gaps(goal: Goal) -> Iterator[Move]:
    """With one integer: cut off the start, where the claim is false or unproved between whole numbers."""
    if (
        len(goal.names) != 1
        or goal.names[0] not in goal.sequent.integers
        or any(a.op not in SMOOTH for a in goal.atoms)
    ):
        return
    [name] = goal.names
    relaxed = Goal(Sequent(goal.facts, make(">=", goal.poly.expr, 0), frozenset()))
    points = zip(relaxed.samples.variables[name], relaxed.samples.signs(goal.poly.expr), strict=True)
    bad = [value for value, sign in points if sign == -1]
    if bad and abs(bad[-1]) < 10**9 and (least := _least(goal, name)) is not None:
        cut = max(least + 1, int(bad[-1].mid().fmpq().ceil()))
        yield move("cases", formulas=[make(">=", variable(name), cut)], cost=0)


def stirling(goal: Goal) -> Iterator[Move]:
    """Replace each log(n!) by the end of its enclosure that makes the goal harder."""
    logs = [
        atom
        for atom in goal.poly.atoms
        if atom.op == "log" and atom.args[0].atoms[:1] and atom.args[0].atoms[0].op == "factorial"
    ]
    if not logs:
        return
    several = len(goal.names) > 1
    for atom in logs:
        if not goal.context.shows(positive := compared(atom.args[0].atoms[0].args[0] - ONE, ">=")):
            yield move("cases", formulas=[positive], cost=0)
            return
    for axiom in ("Stirling bounds", "Stirling series")[: 1 if several else 2]:
        chain, rest = Move(()), goal.poly
        for atom in logs:
            [n] = atom.args[0].atoms[0].args
            coefficient = collect(rest, atom.__eq__).get(((atom, 1),))
            if coefficient is None or not (side := goal.side(coefficient)):
                return
            fact = AXIOMS[axiom].substitute({"a": n.expr}).args[side < 0]
            rest += coefficient.scaled(side) * goal.context.difference(fact)
            chain = chain.then(move(axiom, [n.expr])).then(goal.reduce(rest))
        if goal.allows(rest):
            yield chain.then(goal.forget).costing(int(several))
            return
    if not several and (least := _least(goal, goal.names[0])) is not None and least < 12:
        yield move("cases", formulas=[make(">=", variable(goal.names[0]), least + 1)], cost=0)


def induction(goal: Goal) -> Iterator[Move]:
    """For factorials: the gap does not fall from one whole number to the next."""
    for name in goal.names:
        if name in goal.sequent.integers and any(atom.op == "factorial" and name in atom.names for atom in goal.atoms):
            n = variable(name)
            for low in goal.tightest(name, 1):
                start = low._replace(value=low.value + constant(Fraction(low.strict)), strict=False)
                bounds = [start.formula(name), *(high.formula(name) for high in goal.tightest(name, -1)[:1])]
                rise = goal.poly.expr.substitute({name: n + 1}) - goal.poly.expr

                def forget(sequent: Sequent) -> Step:
                    hypothesis = make(goal.relation, goal.poly.expr, 0)
                    return Step("restate", formulas=tuple(fact for fact in sequent.facts if fact != hypothesis))

                opening = goal.canonical.then(TIDY).then(move("induction", [n], bounds))
                yield (
                    opening.then(move("reduce", [number(1), rise]))
                    .then(Move((forget,)))
                    .costing(int(len(goal.names) == 1))
                )
                yield opening.costing(3)
