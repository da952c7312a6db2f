"""Making and opening functions and binders."""

from collections.abc import Collection
from itertools import count

from theory.formula.syntax import DEFINED, INDEX, OUTCOME, REAL, SET, THIS_OUTCOME, VECTOR, Sort, erased
from theory.formula.tree import Expr, bound, conjunction, make, node, variable

HERE = variable(THIS_OUTCOME, OUTCOME)
OUTCOMES, REALS, VECTORS = (node("everything", tag=sort) for sort in (OUTCOME, REAL, VECTOR))
INTEGERS, INFINITY, ZERO_VECTOR = node("integers"), node("infinity"), node("zero")
TRUE = conjunction()


def function(parameter: Expr, body: Expr, name: str = "") -> Expr:
    """The function that takes the variable `parameter` to `body`. `name` is what to call it in print."""
    sort = erased(parameter.tag)

    def closed(term: Expr, depth: int) -> Expr:
        if parameter.name not in term.variables():
            return term
        if term == parameter:
            return bound(depth, sort)
        return term.with_args(tuple([closed(part, depth + (term.op == "lambda")) for part in term.args]))

    return node("lambda", (closed(body, 0),), name or parameter.name.rstrip("′") * (parameter != HERE), sort)


def at(target: Expr, *arguments: Expr) -> Expr:
    for argument in arguments:
        target = make("at", target, argument)
    return target


def over(op: str, parameter: Expr, domain: Expr, body: Expr) -> Expr:
    """The binder `op(body for parameter in domain)`."""
    return make(op, domain, function(parameter, body))


def fresh(stem: str, sort: Sort, taken: Collection[str]) -> Expr:
    return next(variable(name, sort) for index in count() if (name := f"{stem}{index or ''}") not in taken)


def opened(target: Expr, taken: Collection[str] = ()) -> tuple[Expr, Expr]:
    """A new variable for a lambda, and its body at that variable. An outcome is `HERE` wherever that is free to use."""
    used = {*taken, *target.variables()}
    stem = target.name or ("w" if target.tag == OUTCOME else "x")
    parameter = HERE if target.tag == OUTCOME and THIS_OUTCOME not in used else fresh(stem, target.tag, used)
    return parameter, at(target, parameter)


def is_random(expr: Expr) -> bool:
    """Whether it speaks of an outcome that nothing in it binds."""
    return THIS_OUTCOME in expr.variables()


def written_arguments(call: Expr) -> tuple[Expr, ...]:
    """Of a paper's own term, without the outcome that a random one takes."""
    return tuple(argument for argument in call.args if argument != HERE)


def always(formula: Expr) -> Expr:
    """A formula about random terms, said of every outcome."""
    return over("all", HERE, OUTCOMES, formula) if is_random(formula) else formula


def implies(condition: Expr, conclusion: Expr) -> Expr:
    return conclusion if condition == TRUE else make("implies", condition, conclusion)


def expanded(term: Expr, sort: Sort) -> Expr:
    """A function as a lambda. Arguments are always in this form, so that equal functions are equal trees."""
    if not isinstance(sort, tuple) or sort[0] == SET:
        return term
    stem = term.name if term.op == "lambda" else {INDEX: "i", VECTOR: "u", OUTCOME: ""}.get(sort[0], "x")
    parameter = fresh("′", erased(sort[0]), term.variables())
    body = expanded(at(term, expanded(parameter, sort[0])), sort[1])
    return node("lambda", function(parameter, body).args, stem, parameter.tag)


def everything(sort: Sort) -> Expr:
    return node("everything", tag=erased(sort))


def written_out(expr: Expr, names: Collection[str]) -> Expr:
    """With the defined terms of these names replaced by their definitions, wherever they stand."""

    def rule(part: Expr) -> Expr | None:
        if part.op == "named" and part.name.removeprefix(DEFINED) in names:
            return written_out(at(part.tag, *part.args), names)
        return part if part.plain else None

    return expr.rewrite(rule)
