"""The rules. Each takes a sequent and a step, and gives goals that together imply the sequent.

A goal's gap is its larger side minus its smaller. A rule that brings in a term or formula also leaves the goals that
make it defined, before those that use it.

- claim: the claim is defined, and true. Every proof starts here.
- have, restate: the formulas; then the goal with them added to the facts, or with them alone.
- cases, either: the goal with a formula and with its negation, or with each alternative of a fact.
- rewrite, let: a = b, perhaps in a new name; then the goal and facts with b in place of a.
- reduce, split: the gap is at least a product, or a sum, of parts that are not negative.
- take logs, exponentiate, raise: gap >= A - B, and the comparison of a rising function of A and of B.
- increasing, decreasing: the bounds on x; that the gap is smooth between them; its value or finite limit at one end;
  the sign of its derivative, which must be strict for a strict goal that rests on a limit.
- concave: the same with both ends and the second derivative.
- induction: the bounds on n; that the lower one is whole; the first case; the step.
- an axiom's name: the goal, with those instances as facts.
- real arithmetic, integer arithmetic, arithmetic as written: nothing, if z3 answers "unsat".
- differences, bisect: the signs of coefficients, or enclosures on boxes, must show the goal.

The rules that move a variable forget every fact about it but its bounds. Those that differentiate treat it as real, and
refuse it under abs, max, min, floor, ceil, factorial or binomial, or in an exponent.
"""

from collections.abc import Callable
from functools import partial

from theory.formula.domain import conditions, is_integer, rational_value
from theory.formula.tree import CONNECTIVES, RELATIONS, Expr, make, negate
from theory.proof.axioms import AXIOMS
from theory.proof.bisection import bisect
from theory.proof.calculus import derivative, smoothness
from theory.proof.limits import limit, require_continuous
from theory.proof.problem import CertificateError, require_formula, require_term
from theory.proof.radicals import show_by_differences
from theory.proof.sequent import Sequent
from theory.proof.smt import Encoding, Query, Verbatim, refute_negation
from theory.proof.step import Step


def apply(sequent: Sequent, step: Step) -> list[Sequent]:
    if step.rule not in RULES:
        raise CertificateError(f"there is no rule {step.rule!r}")
    rule, terms, formulas = RULES[step.rule]
    if terms not in (None, len(step.terms)) or formulas not in (None, len(step.formulas)):
        raise CertificateError(f"the rule {step.rule!r} is given the wrong number of terms or formulas")
    for term in step.terms:
        require_term(term)
    for formula in step.formulas:
        require_formula(formula)
    # "claim" has yet to show that the goal is defined; every other rule may rely on it.
    return rule(sequent if step.rule == "claim" else sequent.with_domain, *step.terms, *step.formulas)


def _claim(sequent: Sequent) -> list[Sequent]:
    return sequent.establishing(sequent.goal)


def _have(sequent: Sequent, *formulas: Expr) -> list[Sequent]:
    return [*sequent.establishing(*formulas), sequent.assuming(*formulas)]


def _restate(sequent: Sequent, *facts: Expr) -> list[Sequent]:
    """Go on from these facts alone."""
    return [*sequent.establishing(*(fact for fact in facts if fact not in sequent.facts)), sequent.only(facts)]


def _cases(sequent: Sequent, formula: Expr) -> list[Sequent]:
    return [*sequent.defining(formula), sequent.assuming(formula), sequent.assuming(negate(formula))]


def _either(sequent: Sequent, fact: Expr) -> list[Sequent]:
    _require(fact.op == "or" and fact in sequent.facts, f"{fact} is not a fact with alternatives")
    rest = sequent.only(other for other in sequent.facts if other != fact)
    return [rest.assuming(part) for part in fact.args]


def _let(sequent: Sequent, new: Expr, value: Expr, old: Expr, replacement: Expr) -> list[Sequent]:
    """Name a value, and replace `old` by an expression in the new name. It is an integer if the value is seen to be."""
    used = sequent.variables() | value.variables() | old.variables()
    _require(new.op == "var" and new.name not in used, f"{new} is not a new name")
    whole = sequent.context.is_whole_term(value)
    named = Sequent(
        sequent.facts, sequent.goal, sequent.integers | {new.name} if whole else sequent.integers - {new.name}
    )
    return [
        *sequent.defining(value),
        *sequent.establishing(make("==", old, replacement.substitute({new.name: value}))),
        _replaced(named.assuming(make("==", new, value), *conditions(replacement)), old, replacement),
    ]


def _rewrite(sequent: Sequent, old: Expr, new: Expr) -> list[Sequent]:
    return [*sequent.establishing(make("==", old, new)), _replaced(sequent, old, new)]


def _replaced(sequent: Sequent, old: Expr, new: Expr) -> Sequent:
    def swap(formula: Expr) -> Expr:
        return formula.rewrite(lambda node: new if node == old else None)

    return sequent.only(map(swap, sequent.facts)).asking(swap(sequent.goal))


def _reduce(sequent: Sequent, factor: Expr, core: Expr) -> list[Sequent]:
    """gap >= factor*core, and both of those are non-negative (positive for a strict goal)."""
    gap, relation = sequent.gap()
    signs = [sequent.asking(make(relation, part, 0)) for part in (factor, core)]
    return [*sequent.defining(factor, core), sequent.asking(make(">=", gap, factor * core)), *signs]


def _split(sequent: Sequent, *parts: Expr) -> list[Sequent]:
    """The gap is at least the sum of the parts, and each is non-negative; the last is positive for a strict goal."""
    gap, relation = sequent.gap()
    _require(bool(parts), "there are no parts")
    signs = [*(make(">=", part, 0) for part in parts[:-1]), make(relation, parts[-1], 0)]
    return [*sequent.defining(*parts), *map(sequent.asking, (make(">=", gap, sum(parts[1:], parts[0])), *signs))]


def _compare(function: str, sequent: Sequent, large: Expr, small: Expr, *power: Expr) -> list[Sequent]:
    """gap >= large - small, and a rising function of `large` exceeds that of `small`."""
    gap, relation = sequent.gap()
    provisos = [make(">=", gap, large - small)]
    if function == "**":
        provisos += [make(">=", large, 0), make(">", *power, 0)]
        exponent = rational_value(*power)
        _require(exponent is not None and exponent.denominator == 1, "the power must be a whole number")
    image = make(relation, make(function, large, *power), make(function, small, *power))
    return sequent.establishing(*provisos, image)


def _axiom(axiom: Expr, sequent: Sequent, *values: Expr) -> list[Sequent]:
    """The values are read in groups, one group an instance."""
    names = sorted(axiom.variables())
    _require(len(values) % len(names) == 0, f"an instance of this axiom takes {len(names)} terms")
    groups = (values[start : start + len(names)] for start in range(0, len(values), len(names)))
    instances = [axiom.substitute(dict(zip(names, group, strict=True))) for group in groups]
    return [*sequent.defining(*instances), sequent.assuming(*instances)]


def _z3(encode: Callable[[Sequent], Query], sequent: Sequent) -> list[Sequent]:
    refute_negation(sequent, encode(sequent))
    return []


def _bisect(sequent: Sequent, boxes: Expr) -> list[Sequent]:
    bisect(sequent, int(boxes.value))
    return []


def _differences(sequent: Sequent, *parts: Expr) -> list[Sequent]:
    """The terms are a budget, 1 for weighted cuts or else 0, and new names, each followed by its value."""
    given = [part for part in parts if part.op in (*RELATIONS, *CONNECTIVES)]
    terms = parts[: len(parts) - len(given)]
    _require(len(terms) >= 2 and len(terms) % 2 == 0, "this rule takes two numbers, and then names and values")
    names, values = terms[2::2], terms[3::2]
    used = sequent.variables().union(*(value.variables() for value in values))
    _require(all(name.op == "var" and name.name not in used for name in names), "a name is not new")
    show_by_differences(sequent, given, bool(terms[1].value), int(terms[0].value))
    named = {name.name: value for name, value in zip(names, values, strict=True)}
    return sequent.establishing(*(formula.substitute(named) for formula in given))


class _Range:
    """The range of one variable, from formulas `x >= a` or `x > a`, and `x <= b` or `x < b`. Either may be absent."""

    def __init__(self, sequent: Sequent, x: Expr, bounds: tuple[Expr, ...]) -> None:
        _require(x.op == "var", f"{x} is not a variable")
        for bound in bounds:
            shaped = bound.op in (">=", ">", "<=", "<") and bound.args[0] == x
            _require(shaped and x.name not in bound.args[1].variables(), f"{bound} is not a bound on {x}")
        self.ends = {1 if bound.op[0] == ">" else -1: bound for bound in bounds}
        _require(len(self.ends) == len(bounds), f"{x} is given two bounds on one side")
        # What is known without x stays true while x moves.
        self.fixed = sequent.only(fact for fact in sequent.facts if x.name not in fact.variables())
        if len(bounds) == 2:
            order = "<=" if self.is_closed(1) and self.is_closed(-1) else "<"
            self.fixed = self.fixed.assuming(make(order, self.ends[1].args[1], self.ends[-1].args[1]))

    def is_closed(self, side: int) -> bool:
        return side in self.ends and self.ends[side].op in (">=", "<=")


def _shape(sides: tuple[int, ...], sequent: Sequent, x: Expr, *bounds: Expr) -> list[Sequent]:
    """The gap is least at the lower end (sides 1), at the upper end (-1) or, being concave, at one of them (both)."""
    gap, relation = sequent.gap()
    span = _Range(sequent, x, bounds)
    require_continuous(gap, x.name)
    fixed = Sequent(span.fixed.facts, sequent.goal, sequent.integers - {x.name})
    inside = fixed.assuming(*(make(bound.op[0], *bound.args) for bound in bounds))
    goals = [*sequent.establishing(*bounds), *map(inside.asking, smoothness(gap, x.name))]
    for side in sides:
        if span.is_closed(side):
            goals += fixed.establishing(make(relation, gap.substitute({x.name: span.ends[side].args[1]}), 0))
            continue
        # The name x is reused for the distance that falls to 0.
        path = {x.name: span.ends[side].args[1] + side * x if side in span.ends else -side / x}
        near = fixed.assuming(make(">", x, 0), *(bound.substitute(path) for bound in bounds))
        value, provisos = limit(gap.substitute(path), x.name, near.context)
        goals += fixed.establishing(*provisos, make(">=", value, 0))
    slope = derivative(gap, x.name)
    rise = -derivative(slope, x.name) if len(sides) == 2 else slope if sides == (1,) else -slope
    # A limit of 0 gives a strict inequality only if the gap really moves away from it.
    return [*goals, inside.asking(make(">=" if all(map(span.is_closed, sides)) else relation, rise, 0))]


def _induction(sequent: Sequent, n: Expr, *bounds: Expr) -> list[Sequent]:
    span = _Range(sequent, n, bounds)
    _require(n.name in sequent.integers and span.is_closed(1), "induction needs an integer with a least value")
    start, following = span.ends[1].args[1], {n.name: n + 1}
    step = span.fixed.assuming(span.ends[1], *(bound.substitute(following) for bound in bounds), sequent.goal)
    return [
        *sequent.establishing(*bounds, is_integer(start)),
        *span.fixed.establishing(sequent.goal.substitute({n.name: start})),
        *step.establishing(sequent.goal.substitute(following)),
    ]


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise CertificateError(complaint)


# Each rule with its numbers of terms and of formulas; None is any number.
RULES: dict[str, tuple[Callable[..., list[Sequent]], int | None, int | None]] = {
    "claim": (_claim, 0, 0),
    "have": (_have, 0, None),
    "restate": (_restate, 0, None),
    "cases": (_cases, 0, 1),
    "either": (_either, 0, 1),
    "let": (_let, 4, 0),
    "rewrite": (_rewrite, 2, 0),
    "reduce": (_reduce, 2, 0),
    "split": (_split, None, 0),
    "take logs": (partial(_compare, "log"), 2, 0),
    "exponentiate": (partial(_compare, "exp"), 2, 0),
    "raise": (partial(_compare, "**"), 3, 0),
    "real arithmetic": (partial(_z3, partial(Encoding, integers=False)), 0, 0),
    "arithmetic as written": (partial(_z3, Verbatim), 0, 0),
    "integer arithmetic": (partial(_z3, partial(Encoding, integers=True)), 0, 0),
    "bisect": (_bisect, 1, 0),
    "differences": (_differences, None, None),
    "increasing": (partial(_shape, (1,)), 1, None),
    "decreasing": (partial(_shape, (-1,)), 1, None),
    "concave": (partial(_shape, (1, -1)), 1, None),
    "induction": (_induction, 1, None),
    **{name: (partial(_axiom, axiom), None, 0) for name, axiom in AXIOMS.items()},
}
