"""From a comparison at each point to the same comparison of means, sums or integrals."""

from collections.abc import Sequence

from theory import derived
from theory.formula.binding import OUTCOMES, at, over
from theory.formula.tree import Expr, make
from theory.proof.logic.functional import FUNCTIONALS
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import ONE, ZERO, added, atoms_of, scaled
from theory.tactics.context import DIRECT, ROUTINE, Context, Fact

# Coefficients, each with the function of the variable that it multiplies.
Combination = Sequence[tuple[Expr, Expr]]


def total_of(domain: Expr, x: Expr, body: Expr) -> Expr:
    """The mean, the sum or the integral, whichever goes with the domain."""
    return body if body == ONE and domain == OUTCOMES else over(FUNCTIONALS[domain.op], x, domain, body)


def combined(domain: Expr, x: Expr, combination: Combination) -> Expr:
    """The linear combination of totals, in the form that the checker reads as one."""

    def term(coefficient: Expr, body: Expr) -> Expr:
        is_constant = body == ONE and domain == OUTCOMES
        if is_constant and not any(atom.op == "E" for atom in atoms_of(coefficient)):
            return coefficient
        return coefficient * ONE if is_constant else scaled(coefficient, total_of(domain, x, body))

    return added([term(*piece) for piece in combination if ZERO not in piece])


def lift(context: Context, domain: Expr, comparison: Expr, effort: int = ROUTINE) -> Theorem:
    return context.use(Theorem("lift", terms=(domain, comparison)), effort)


def lifted(
    context: Context, domain: Expr, x: Expr, left: Combination, relation: str, right: Combination, effort: int = ROUTINE
) -> Fact:
    comparison = make(relation, combined(domain, x, left), combined(domain, x, right))
    return Fact(comparison, lambda: lift(context, domain, comparison, effort))


def as_written(context: Context, goal: Expr) -> Theorem | None:
    """A linear comparison of means that are known to exist, where the integrands plainly compare in the same way.

    Nothing is multiplied out, since the parts of an integrand may be much harder to integrate than the whole.
    """
    means = [atom for atom in atoms_of(goal) if atom.op == "E"]
    if goal.op not in ("<=", ">=", "==") or not means:
        return None
    if not all(context.lookup(make("integrable", *mean.args)) for mean in means):
        return None
    inner, outcome = context.inside(OUTCOMES, goal)
    pieces, rest = [], goal.args[0] - goal.args[1]
    for mean in means:
        line = context.algebra.linear(rest, mean)
        if line is None or any(atom.op == "E" for atom in atoms_of(line[0])):
            return None
        pieces.append((line[0], at(mean.args[1], outcome)))
        rest = line[1]
    comparison = make(goal.op, combined(OUTCOMES, outcome, [*pieces, (rest, ONE)]), ZERO)
    if inner.attempt(make(goal.op, added([*(scaled(*piece) for piece in pieces), rest]), ZERO), DIRECT) is None:
        return None
    return context.knowing(lift(context, OUTCOMES, comparison)).attempt(goal, DIRECT)


def dominate(context: Context, goal: Expr, x: Expr, bound: Combination, equal: bool, effort: int = ROUTINE) -> Theorem:
    """Something is integrable because it equals the combination, or is no larger in size."""
    ways = derived.parts(Theorem("dominate", terms=(goal, combined(goal.args[0], x, bound))))
    return context.use(ways[equal], effort)
