"""A fixed-point bound in units in which all parameters but one are 1. The prover finds that far easier.

For r >= C*sqrt(a*log(e*b)), the unit of r is sqrt(a), and one parameter takes the place of b. That the claim in these
units is the same claim is only seen at sample points here; it is proved afterwards.
"""

from collections.abc import Collection

from theory.formula.tree import Expr, conjunction, conjuncts, make, number, variable
from theory.proof.problem import Problem
from theory.questions.sampling import FALSE, Points, truth

_ONE = number(1)


def rescaled(problem: Problem, claim: Expr, bound: Expr, points: Points) -> tuple[Problem, dict[str, Expr]] | None:
    """A problem in two variables, and the values at which it says that `bound` implies `claim`."""
    unknown, edge = bound.args
    logs = [part for part in edge.walk() if part.op == "log"]
    if len(logs) != 1 or len(problem.variables()) < 4:
        return None
    ones = edge.variables()
    scale = edge.rewrite(lambda part: _ONE if part == logs[0] else None)
    unit, size = scale / _at_ones(scale, ones), logs[0].args[0] / _at_ones(logs[0].args[0], ones)
    for name in sorted(size.variables() - unit.variables()):
        others = problem.variables() - {name, unknown.name}
        for value in (size, 1 / size):
            at = {name: value, unknown.name: unknown / unit}
            goal = _at_ones(claim, others)
            if (truth([goal.substitute(at)], points, False) * truth([claim], points, False) < 0).any():
                continue
            facts = [_at_ones(fact, others) for assumption in problem.assumptions for fact in conjuncts(assumption)]
            facts += [make(">", variable(name), 0)]
            kept = [f for f in facts if f.variables() and (truth([f.substitute(at)], points) != FALSE).all()]
            return Problem(goal, (conjunction(*kept, _at_ones(bound, others)),)), at
    return None


def _at_ones(expr: Expr, names: Collection[str]) -> Expr:
    """With 1 for these variables, and without the factors of 1 that this leaves."""
    if expr.op == "var" and expr.name in names:
        return _ONE
    parts = tuple(_at_ones(part, names) for part in expr.args)
    if (expr.op in ("*", "/") and parts[1] == _ONE) or (expr.op in ("**", "sqrt") and parts[0] == _ONE):
        return parts[0]
    return parts[1] if expr.op == "*" and parts[0] == _ONE else expr.with_args(parts)
