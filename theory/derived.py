"""Short ways to apply the checker's rules. Each only calls those rules, so none of this is trusted."""

from collections.abc import Iterable, Mapping

from theory.formula.binding import TRUE
from theory.formula.sorts import free_variables, sort_of
from theory.formula.syntax import TRUTH
from theory.formula.tree import Expr, conjunction, conjuncts, make, negate
from theory.proof.logic.theorem import Theorem


def assume(formula: Expr) -> Theorem:
    return Theorem("assume", terms=(formula,))


def gather(formula: Expr, *premises: Theorem, label: str = "") -> Theorem:
    """The formula, each of whose conjuncts some premise states. Premises that are not needed are left out."""
    wanted, needed = set(conjuncts(formula)), []
    for premise in premises:
        if premise.formula == formula and not label:
            return premise
        if found := wanted.intersection(conjuncts(premise.formula)):
            wanted -= found
            needed.append(premise)
    return Theorem("gather", tuple(needed), (formula,), label)


def parts(theorem: Theorem) -> list[Theorem]:
    return [gather(part, theorem) for part in conjuncts(theorem.formula)]


def join(*premises: Theorem) -> Theorem:
    return gather(conjunction(*(premise.formula for premise in premises)), *premises)


def detach(implication: Theorem, *premises: Theorem) -> Theorem:
    wanted = set(conjuncts(implication.formula.args[0]))
    return Theorem("detach", (implication, *(p for p in premises if wanted.intersection(conjuncts(p.formula)))))


def suppose(condition: Expr, theorem: Theorem) -> Theorem:
    return Theorem("suppose", (theorem,), (condition,))


def generalise(formula: Expr, element: Expr, *premises: Theorem) -> Theorem:
    return Theorem("generalise", premises, (formula, element))


def instance(universal: Theorem, element: Expr, *membership: Theorem) -> Theorem:
    """What `all(...)` says of an element that the other premises place in its set."""
    found = Theorem("instance", (universal,), (element,))
    return found if make("in", element, universal.formula.args[0]) == TRUE else detach(found, *membership)


def logic(formula: Expr, *premises: Theorem) -> Theorem:
    return Theorem("logic", premises, (formula,))


def axiom(name: str, **values: Expr) -> Theorem:
    return substitute(Theorem("axiom", name=name), values)


def substitute(theorem: Theorem, values: Mapping[str, Expr]) -> Theorem:
    variables = free_variables(theorem.formula)
    changed = [(variables[name], value) for name, value in values.items() if variables.get(name, value) != value]
    return Theorem("substitute", (theorem,), tuple(term for pair in changed for term in pair)) if changed else theorem


def equal(left: Expr, right: Expr, *equations: Theorem) -> Theorem:
    return Theorem("equal", equations, (left, right))


def across(equivalence: Theorem, theorem: Theorem) -> Theorem:
    """The other side of an equivalence, one side of which is the theorem."""
    forward, backward = equivalence.formula.args
    return detach(gather(forward if forward.args[0] == theorem.formula else backward, equivalence), theorem)


def rewritten(target: Expr, theorem: Theorem, *equations: Theorem) -> Theorem:
    """The theorem with some of its parts replaced by their equals."""
    return theorem if target == theorem.formula else across(equal(theorem.formula, target, *equations), theorem)


def unfold(term: Expr) -> Theorem:
    return Theorem("unfold", terms=(term,))


def sides(sameness: Theorem) -> tuple[Expr, Expr]:
    """What an equation or an equivalence is between."""
    left, right = sameness.formula.args
    return (left.args[0], left.args[1]) if sort_of(left) == TRUTH else (left, right)


def by_cases(condition: Expr, then: Theorem, otherwise: Theorem) -> Theorem:
    """One formula, shown once assuming the condition and once assuming `negate` of it."""
    for case, theorem in ((condition, then), (negate(condition), otherwise)):
        if theorem.hypotheses.isdisjoint(conjuncts(case)):
            return theorem
    return logic(then.formula, suppose(condition, then), suppose(negate(condition), otherwise))


def cut(theorem: Theorem, proofs: Iterable[Theorem]) -> Theorem:
    """The theorem with those of its hypotheses that are proved taken away."""
    used = [proof for proof in proofs if proof.formula in theorem.hypotheses and proof.rule != "assume"]
    return detach(suppose(conjunction(*(proof.formula for proof in used)), theorem), *used) if used else theorem
