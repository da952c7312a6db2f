"""Two expressions are the same because their parts are, also under binders."""

from contextlib import suppress

from theory import derived
from theory.formula.binding import INFINITY, at
from theory.formula.sorts import sort_of
from theory.formula.syntax import BINDERS, GENERAL, OUTCOME, TRUTH
from theory.formula.tree import Expr, conjuncts, contracted, make
from theory.proof.logic.definitions import definition
from theory.proof.logic.theorem import Theorem, same
from theory.tactics.context import DIRECT, ROUTINE, Context, Unproved


def prove_same(context: Context, left: Expr, right: Expr) -> Theorem:
    """An equation, or for formulas an equivalence."""
    if left == right:
        return derived.equal(left, right)
    if found := context.lookup(same(left, right)):
        return found
    alike = (left.op, left.name, left.tag, len(left.args)) == (right.op, right.name, right.tag, len(right.args))
    if alike and left.op == "named" and left.args[-1:] != right.args[-1:] and sort_of(left.args[-1]) == OUTCOME:
        # One defined term at two outcomes: only its meaning says what it depends on.
        meanings = [derived.unfold(side) for side in (left, right)]
        shown = prove_same(context, *(derived.sides(meaning)[1] for meaning in meanings))
        return derived.rewritten(same(left, right), shown, *meanings)
    if isinstance(sort_of(left), tuple) and (meaning := definition(equation := same(left, right))) is not None:
        with suppress(Unproved):
            if alike and left.op != "lambda" and left.args:
                return derived.equal(left, right, *_of_parts(context, left, right))
        return derived.across(derived.unfold(equation), _agreement(context, meaning))
    if alike and left.op not in ("at", "in", "==", "!=") and any(part.op == "lambda" for part in left.args):
        return _under_binder(context, left, right)
    rearranged = left.op not in GENERAL and context.algebra.key(left) == context.algebra.key(right)
    if alike and left.args and not rearranged:
        if left.op in ("at", "call", "named") and (found := context.attempt(same(left, right), DIRECT)):
            return found
        try:
            return derived.equal(left, right, *_of_parts(context, left, right))
        except Unproved:
            if left.op == "dot" and left.args[::-1] == right.args:
                return derived.logic(same(left, right))
            if left.op in GENERAL:
                raise
    return context.prove(same(left, right), ROUTINE)


def _of_parts(context: Context, left: Expr, right: Expr) -> list[Theorem]:
    equations = []
    for one, other in zip(left.args, right.args, strict=True):
        if one == other:
            continue
        if INFINITY in (one, other) or -INFINITY in (one, other) or sort_of(one) != sort_of(other):
            raise Unproved(make("==", 0, 1))
        if (one.op, one.name) == (other.op, other.name) and one.op in ("range", "interval"):
            equations += _of_parts(context, one, other)
        elif left.op == "at" and one is left.args[0] and not context.lookup(same(one, other)):
            # That two functions agree everywhere is no easier than that they agree here.
            if (one.op, one.name) != (other.op, other.name) or one.op not in ("at", "named", "call"):
                raise Unproved(make("==", 0, 1))
            equations += _of_parts(context, one, other)
        elif sort_of(one) != OUTCOME:
            equations.append(prove_same(context, contracted(one), contracted(other)))
        else:
            raise Unproved(make("==", 0, 1))
    return equations


def _under_binder(context: Context, left: Expr, right: Expr) -> Theorem:
    moved, ends = left, list[Theorem]()
    if left.op in BINDERS and left.args[0] != right.args[0]:
        ends = _of_parts(context, left.with_args(left.args[:1]), right.with_args(right.args[:1]))
        moved = left.with_args((right.args[0], *left.args[1:]))
    if moved == right:
        return derived.equal(left, right, *ends)
    rule = Theorem("agree", terms=(moved, right))
    agreed = derived.detach(rule, *(_agreement(context, part) for part in _conditions(rule.formula.args[0])))
    return derived.rewritten(same(left, right), agreed, *ends)


def _conditions(formula: Expr) -> list[Expr]:
    """The conjuncts, with the two halves of an equivalence kept together."""
    found = conjuncts(formula)
    halves = [part for part in found if part.op == "implies"]
    return [*(part for part in found if part not in halves), *(same(*half.args) for half in halves[::2])]


def _agreement(context: Context, formula: Expr) -> Theorem:
    if formula.op != "all":
        left, right = formula.args[0].args if sort_of(formula.args[0]) == TRUTH else formula.args
        if left.op == right.op == "in" and left.args[0] == right.args[0] and left != right:
            # Comparing the parts would ask again whether the two sets are equal.
            return context.prove(same(left, right), ROUTINE)
        return prove_same(context, left, right)
    inner, element, _ = context.entering(formula)
    shown = [_agreement(inner, part) for part in _conditions(at(formula.args[1], element))]
    return derived.generalise(formula, element, *shown)
