"""Short proofs of the side conditions that a bound leaves. They are about numbers, so no search is needed."""

from collections.abc import Callable, Iterator

import numpy as np

from theory import derived
from theory.formula.binding import INTEGERS, implies, over
from theory.formula.domain import rational_value
from theory.formula.floating import evaluate
from theory.formula.tree import CONNECTIVES, RELATIONS, Expr, conjunction, conjuncts, make, variable
from theory.proof.logic.theorem import Theorem
from theory.tactics.algebra import INEQUALITIES
from theory.tactics.closure import by_arithmetic
from theory.tactics.context import DIRECT, Context, Fact, Unproved
from theory.tactics.samples import Samples, is_arithmetic


def is_whole_fact(formula: Expr) -> bool:
    return formula.op == "in" and formula.args[1] == INTEGERS


def samples_of(context: Context) -> Samples:
    """Values of the variables that meet what is known of numbers. Half are stretched, since sums get long."""

    def drawn() -> Samples:
        samples, random = Samples(facts), np.random.default_rng(0)
        for leaf in list(samples.columns) * 2:
            if leaf.op == "var":
                column = samples.columns[leaf]
                scale = 10 ** random.uniform(-2.5, 2.5, samples.size)
                moved = np.where(random.random(samples.size) < 0.25, column * scale, column)
                samples.columns[leaf] = np.round(moved) if make("in", leaf, INTEGERS) in facts else moved
                is_met = np.all([samples.value(fact) for fact in facts if fact.plain], axis=0)
                samples.columns[leaf] = np.where(is_met, samples.columns[leaf], column)
        return samples

    facts = [fact for fact in context.known if fact.plain or (is_whole_fact(fact) and fact.args[0].op == "var")]
    return context.memo("plain samples", drawn)


def seems_false(context: Context, goal: Expr) -> bool:
    """Whether some sample breaks an inequality by more than rounding is likely to."""
    if not goal.plain or goal.op not in INEQUALITIES:
        return False
    columns = {name: samples_of(context).value(variable(name)) for name in sorted(goal.variables())}
    small, large = (evaluate(side, columns) for side in goal.args[:: 1 if goal.op[0] == "<" else -1])
    with np.errstate(all="ignore"):
        return bool(np.any(small - large > 1e-6 * (np.abs(small) + np.abs(large)) + 1e-8))


def show(context: Context, goal: Expr) -> Theorem:
    """A comparison of numbers, perhaps under conditions and `all`. Unproved if the prover for numbers fails."""
    if found := context.lookup(goal):
        return found
    context.search.check_time()
    if goal.op == "and":
        # What is most likely to fail is stated last.
        found = derived.gather(goal, *(show(context, part) for part in reversed(conjuncts(goal))))
    elif goal.op == "implies":
        found = derived.suppose(goal.args[0], show(context.assuming(goal.args[0]), goal.args[1]))
    elif goal.op == "all":
        inner, element, body = context.entering(goal)
        found = derived.generalise(goal, element, show(inner, body))
    elif is_arithmetic(goal):
        known = [t for f, t in context.known.items() if is_whole_fact(f) or (is_arithmetic(f) and _is_about(f, goal))]
        facts = [Fact.of(theorem) for theorem in known]
        answer = None
        if not seems_false(context, goal):
            answer = by_arithmetic(context, goal, [*facts, *_signs_of_divisors(context, goal)], screened=True)
        if answer is None:
            context.search.check_time()
            raise Unproved(goal)
        found = answer
    else:
        found = context.prove(goal, DIRECT)
    return context.search.remember(found)


def _signs_of_divisors(context: Context, goal: Expr) -> Iterator[Fact]:
    """The sign of a divisor such as 2**a - 4 is quick to show alone, and easy to miss beside other variables."""
    for divisor in (part.args[1] for part in goal.walk() if part.op == "/" and goal.plain):
        is_exponential = any(part.op in ("exp", "**") and part.args[-1].variables() for part in divisor.walk())
        is_simpler = divisor.op in ("+", "-") and is_exponential and divisor.variables() < goal.variables()
        for relation in "><" * is_simpler:
            if sign := shown(context, make(relation, divisor, 0)):
                yield Fact.of(sign)
                break


def _is_about(fact: Expr, goal: Expr) -> bool:
    return fact.plain or not goal.plain


def shown(context: Context, goal: Expr) -> Theorem | None:
    try:
        return show(context, goal)
    except Unproved:
        return None


def apply(context: Context, rule: Theorem) -> Theorem:
    """The conclusion of a rule whose conditions `show` can prove."""
    if rule.formula.op != "implies":
        return rule
    return context.search.remember(derived.detach(rule, show(context, rule.formula.args[0])))


def combine(goal: Expr, *premises: Theorem) -> Theorem:
    """By linear arithmetic. Whatever is not linear is hidden from z3, which could spend long on it."""
    names: dict[Expr, Expr] = {}

    def hide(part: Expr) -> Expr | None:
        is_multiple = part.op == "*" and any(rational_value(factor) is not None for factor in part.args)
        if part.op in (*CONNECTIVES, *RELATIONS, "implies", "+", "-", "neg") or is_multiple:
            return None
        if not part.plain or part.op == "var" or rational_value(part) is not None:
            return part
        return names.setdefault(part, variable(f"′v{len(names)}"))

    general = derived.logic(implies(conjunction(*(premise.formula for premise in premises)), goal).rewrite(hide))
    return derived.detach(derived.substitute(general, {name.name: part for part, name in names.items()}), *premises)


def at_value(
    context: Context, domain: Expr, value: Expr, prove: Callable[[Context, Expr], Theorem], *beside: Expr
) -> Theorem:
    """What `prove` shows of any element of the set, said of this value. A letter is easier to reason about."""
    inner, letter = context.inside(domain, value, *beside, stem="s")
    each = prove(inner, letter)
    every = derived.generalise(over("all", letter, domain, each.formula), letter, each)
    return context.search.remember(derived.instance(every, value, show(context, make("in", value, domain))))
