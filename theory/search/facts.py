"""Tactics for the logic of a goal and the housekeeping of its facts."""

from collections.abc import Iterator

from theory.formula.tree import Expr, make, negate, number, variable
from theory.proof.certificate import Step
from theory.proof.sequent import Sequent, without_not
from theory.proof.signs import NULL
from theory.search.columns import ball
from theory.search.goal import Goal, Move, is_transcendental, lemma, move, size
from theory.search.isolate import bound_from, isolate, solutions, variable_poly
from theory.search.tidy import tidy_facts


def connectives(goal: Goal) -> Iterator[Move]:
    formula = goal.formula
    if formula.op == "not":
        yield move("have", formulas=[without_not(formula)], cost=0, final=True)
    elif formula.op == "and":
        yield move("have", formulas=formula.args, cost=0, final=True)
    elif formula.op == "or":
        for part in formula.args:
            yield move("have", formulas=[part], cost=0)
        for part in formula.args:
            others = [other for other in formula.args if other != part]
            if others:
                rest = make("or", *others) if len(others) > 1 else others[0]
                yield move("cases", formulas=[part]).then(move("have", formulas=[rest]))
    elif formula.op == "!=":
        for op in (">", "<"):
            yield move("have", formulas=[make(op, *formula.args)], cost=0)
        factors = [atom.poly for atom, power in goal.context.difference(formula).factors[1] if power > 0]
        if len(factors) > 1:
            yield move("have", formulas=[make("!=", factor.expr, 0) for factor in factors])
        yield from _by_sign_of_a_variable(goal)


def _by_sign_of_a_variable(goal: Goal) -> Iterator[Move]:
    for name in sorted(goal.formula.variables()):
        if {1, -1} <= goal.seen(variable_poly(name)):
            yield goal.settle(variable_poly(name)).costing(1)


def units(goal: Goal) -> Iterator[Move]:
    """In an equation, the base of a root that the facts make 1 is best written so."""
    for node in goal.formula.walk() if goal.formula.op == "==" else ():
        if node.op == "**" and node.args[0].variables() and goal.context.shows(make("==", node.args[0], 1)):
            yield move("rewrite", [node.args[0], number(1)], cost=0)
            return


def both_directions(goal: Goal) -> Iterator[Move]:
    if goal.formula.op == "==":
        yield move("have", formulas=[make(op, *goal.formula.args) for op in (">=", "<=")], cost=0, final=True)


def _tidy_step(sequent: Sequent) -> Step | None:
    if sequent.is_evident():
        return None
    return Step("restate", formulas=tuple(tidy_facts(sequent.with_domain)))


TIDY = Move((_tidy_step,), 0)


def focus(goal: Goal) -> Iterator[Move]:
    """Forget the variables that the goal does not need."""
    needed = goal.poly.names if goal.is_inequality else goal.formula.variables()
    if goal.sequent.variables() <= needed:
        return
    facts = tidy_facts(goal.sequent)
    start = goal.canonical if goal.is_inequality else Move(())
    rings = [needed]
    while (wider := rings[-1].union(*(f.variables() for f in facts if f.variables() & rings[-1]))) != rings[-1]:
        rings.append(wider)
    if rings[1:] and goal.is_inequality and any(map(is_transcendental, goal.atoms)):
        # What the forgotten variables lie between is in order.
        kept = [fact for fact in facts if fact.variables() <= needed]
        links = [link for name in sorted(rings[1] - needed) for link in goal.links(name) if link.variables() <= needed]
        if links := [link for link in links if not goal.sequent.only(kept).context.shows(link)]:
            yield start.then(move("restate", formulas=[*kept, *links])).costing(0)
    for ring in rings:
        if not goal.sequent.variables() <= ring:
            kept = [fact for fact in facts if fact.variables() <= ring]
            lossless = ring == rings[-1] and goal.samples.size > 0
            yield start.then(move("restate", formulas=kept)).costing(0, final=lossless)


def equations(goal: Goal) -> Iterator[Move]:
    """Use an equation to get rid of a variable."""
    options = []
    for poly, signs in goal.context.known.items():
        for name in sorted(poly.names) if signs == NULL else ():
            if root := isolate(goal.context, poly, name):
                whole = name in goal.sequent.integers and not goal.context.is_whole(root.value)
                awkward = any(name in atom.names and atom.op != "var" for atom in poly.atoms) or not root.direction
                awkward |= any(p.denominator > 1 for m in root.value.terms for a, p in m if a.names and a.op != "exp")
                direct = variable_poly(name).terms.keys() <= poly.terms.keys()
                options.append(((whole, awkward, not direct, size(root.value)), name, root.value))
    for rank, name, value in sorted(options, key=lambda option: option[:2])[:2]:
        yield move("rewrite", [variable(name), value.expr]).then(TIDY).costing(0, final=not any(rank[:3]))


def plain_ranges(goal: Goal) -> Iterator[Move]:
    """For calculus, abs(x) <= c is better as two bounds, and a line with a point missing as two lines."""
    if not any(map(is_transcendental, goal.atoms)):
        return
    for fact in (fact for fact in goal.facts if fact.op in ("<", "<=", ">", ">=")):
        small, large = fact.args if fact.op[0] == "<" else fact.args[::-1]
        if small.op == "abs" and not large.variables():
            relation, others = "<" + fact.op[1:], (other for other in goal.facts if other != fact)
            both = [make(relation, -large, small.args[0]), make(relation, small.args[0], large)]
            yield move("restate", formulas=[*both, *others], cost=0)
            return
    for fact in goal.facts if len(goal.names) == 1 else ():
        if fact.op == "!=" and fact.args[0].op == "var" and {1, -1} <= goal.seen(gap := goal.context.difference(fact)):
            yield goal.settle(gap)
            return


def branches(goal: Goal) -> Iterator[Move]:
    """An equation with several solutions for a variable: take them one by one."""
    options = []
    for poly in (poly for poly, signs in goal.context.known.items() if signs == NULL):
        for name in sorted(poly.names & goal.formula.variables()):
            values = solutions(goal.context, poly, name)
            if len(values) > 1 and all(0 in goal.seen(variable_poly(name) - value) for value in values):
                options.append((sum(map(size, values)), name, values))
    for _, name, values in sorted(options, key=lambda option: option[:2])[:2]:
        choice = make("or", *(make("==", variable(name), value.expr) for value in values))
        if not all(ball.is_finite() for value in values for ball in goal.samples.column(value.expr)):
            yield goal.settle(variable_poly(name)).costing(1)
        else:
            yield lemma(choice, Step("real arithmetic")).then(move("either", formulas=[choice]))


def solved_bounds(goal: Goal) -> Iterator[Move]:
    """With one variable, turn facts such as log(x) >= 1 into plain bounds."""
    if len(goal.sequent.variables()) == 1 and goal.names:
        [name] = goal.names
        bounds = [bound for side in (1, -1) for bound in goal.tightest(name, side)]
        ends = goal.context.box.enclose(variable_poly(name))
        new = [b.formula(name) for b in bounds if b.side * (ball(b.value.expr) - ends[b.side < 0]) > 1e-30]
        if new := [bound for bound in new if bound not in goal.facts]:
            yield move("have", formulas=new, cost=0)


def alternatives(goal: Goal) -> Iterator[Move]:
    for fact in goal.facts:
        if fact.op == "or":
            yield move("either", formulas=[fact])
        elif fact.op == "!=" and {1, -1} <= goal.seen(gap := goal.context.difference(fact)):
            yield goal.settle(gap).costing(1)


def _deny(facts: tuple[Expr, ...], fact: Expr) -> Move:
    """Show from the other facts that this one fails."""
    return lemma(negate(fact), Step("restate", formulas=tuple(other for other in facts if other != fact)))


def absurdity(goal: Goal) -> Iterator[Move]:
    if not goal.samples.size:
        yield from (_deny(goal.facts, fact) for fact in reversed(goal.facts))


def contrapose(goal: Goal) -> Iterator[Move]:
    """A fact that cannot be solved for a variable of the goal may be easier as the goal."""
    for fact in goal.facts:
        shared = fact.variables() & goal.poly.names
        if fact.op in ("<", "<=", ">", ">=") and any(not bound_from(goal.context, fact, name) for name in shared):
            yield move("cases", formulas=[goal.formula]).then(_deny((*goal.facts, negate(goal.formula)), fact))
