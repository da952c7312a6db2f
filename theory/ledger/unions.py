"""The union bound behind `failure=` and `Unlikely`, derived by the checker's rules."""

from collections.abc import Sequence
from functools import cache, reduce

from theory import derived
from theory.formula.binding import HERE, OUTCOMES, always, at, function, over
from theory.formula.syntax import OUTCOME, TRUTH
from theory.formula.tree import Expr, conjunction, make, negate, number, variable
from theory.ledger.scope import Event
from theory.proof.logic.theorem import Theorem


def chance(event: Expr) -> Expr:
    return over("Pr", HERE, OUTCOMES, event)


def total(terms: Sequence[Expr]) -> Expr:
    return reduce(Expr.__add__, terms) if terms else number(0)


def union_bound(target: Expr, event: Expr, shown: Theorem, events: Sequence[Event], budget: Theorem) -> Theorem:
    """A bound on the probability of an event, which is `shown` to hold, or to fail, wherever all the events hold."""
    is_likely = target.op == ">"
    bad = [negate(each.formula) for each in events]
    values = {f"B{index}": function(HERE, formula) for index, formula in enumerate([event, *bad])}
    lemma = derived.substitute(_for_any_events(len(bad), is_likely), values)
    cover = lemma.formula.args[0]
    given = derived.suppose(conjunction(*(each.formula for each in events)), shown)
    everywhere = derived.generalise(cover, HERE, derived.logic(at(cover.args[1], HERE), given))
    return derived.logic(target, derived.detach(lemma, everywhere), budget, *(each.bound for each in events))


@cache
def _for_any_events(count: int, is_likely: bool) -> Theorem:
    """If B0 holds wherever none of the others does, or else nowhere there, its probability is bounded by theirs."""
    events = [at(variable(f"B{index}", (OUTCOME, TRUTH)), HERE) for index in range(count + 1)]
    meanings = [derived.unfold(chance(event)) for event in events]
    own, *others = (meaning.formula.args[1] for meaning in meanings)
    comparison = make(">=", own, 1 - total(others)) if is_likely else make("<=", own, total(others))
    cover = always(make("or", events[0] if is_likely else make("not", events[0]), *events[1:]))
    rule = Theorem("lift", terms=(OUTCOMES, comparison))
    *integrable, pointwise = rule.formula.args[0].args
    needs = [_everywhere(pointwise, derived.instance(derived.assume(cover), HERE))]
    for goal in integrable:
        bounded = derived.parts(Theorem("dominate", terms=(goal, number(1))))[0]
        needs.append(derived.detach(bounded, _everywhere(bounded.formula.args[0])))
    named = comparison.rewrite({m.formula.args[1]: m.formula.args[0] for m in meanings}.get)
    return derived.suppose(cover, derived.rewritten(named, derived.detach(rule, *needs), *meanings))


def _everywhere(formula: Expr, *premises: Theorem) -> Theorem:
    return derived.generalise(formula, HERE, derived.logic(at(formula.args[1], HERE), *premises))
