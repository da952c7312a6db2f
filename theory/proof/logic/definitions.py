"""The terms that only abbreviate others: a paper's own, and those built in. None can be recursive."""

from theory.formula.binding import OUTCOMES, REALS, at, everything, expanded, fresh, function, opened, over
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL, SET, TRUTH
from theory.formula.tree import Expr, conjunction, make


def definition(term: Expr) -> Expr | None:
    """What the term or formula stands for."""
    if term.op == "named":
        return at(term.tag, *term.args)
    if term.op == "in" and term.args[1].op == "named":
        return make("in", term.args[0], at(term.args[1].tag, *term.args[1].args))
    if term.op == "at" and (target := definition(term.args[0])) is not None:
        return at(target, term.args[1])
    if term.op in ("==", "!=") and isinstance(sort_of(term.args[0]), tuple):
        return _at_each_point(*term.args) if term.op == "==" else make("not", make("==", *term.args))
    if term.op in ("greatest", "least"):
        return make("sup" if term.op == "greatest" else "inf", *term.args)
    if term.op == "independent":
        return _as_family(term)
    if term.op not in ("Pr", "Var", "rademacher", "normal"):
        return None
    outcome, value = opened(term.args[1], term.variables())
    mean = make("E", *term.args[:2])

    def of(op: str, body: Expr) -> Expr:
        return over(op, outcome, OUTCOMES, body)

    if term.op == "Pr":
        return of("E", make("if", 1, value, 0))
    if term.op == "Var":
        return of("E", (value - mean) ** 2)
    if term.op == "rademacher":
        return conjunction(of("all", make("or", make("==", value, 1), make("==", value, -1))), make("==", mean, 0))
    # A moment generating function that is finite everywhere determines the law.
    s, (centre, variance) = fresh("s", REAL, term.variables() | {outcome.name}), term.args[2:]
    growth = make("exp", s * value)
    moments = make("==", of("E", growth), make("exp", s * centre + s**2 * variance / 2))
    return conjunction(make(">=", variance, 0), over("all", s, REALS, conjunction(of("integrable", growth), moments)))


def same(left: Expr, right: Expr) -> Expr:
    """Two terms are equal, or two formulas equivalent."""
    if sort_of(left) == TRUTH:
        return make("and", make("implies", left, right), make("implies", right, left))
    return make("==", left, right)


def _at_each_point(left: Expr, right: Expr) -> Expr:
    """Two sets are equal if they have the same members, and two functions if they have the same values."""
    kind, result = sort_of(left)[0], sort_of(left)[1]
    x = fresh("x", result if kind == SET else kind, left.variables() | right.variables())
    sides = (make("in", x, side) if kind == SET else at(side, expanded(x, kind)) for side in (left, right))
    return over("all", x, everything(x.tag), same(*sides))


def _as_family(formula: Expr) -> Expr | None:
    """Independent variables of one sort are the independent family that lists them."""
    if len(sorts := set(map(sort_of, formula.args))) != 1 or isinstance(sorts.pop()[1], tuple):
        return None
    index = fresh("i", REAL, formula.variables())
    outcome, member = opened(formula.args[-1], formula.variables() | {index.name})
    for position, item in reversed(list(enumerate(formula.args[:-1]))):
        member = make("if", at(item, outcome), make("==", index, position), member)
    return over("independent family", index, make("range", 0, len(formula.args)), function(outcome, member))
