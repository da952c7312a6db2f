"""Where an expression has a value."""

from fractions import Fraction
from functools import lru_cache

from theory.formula.binding import INFINITY, REALS, TRUE, at, fresh, function, implies, opened, over
from theory.formula.functions import TABLE
from theory.formula.sorts import sort_of
from theory.formula.syntax import BINDERS, DEFINED, REAL, VECTOR
from theory.formula.tree import Expr, conjunction, make, negate, node


def conditions(expr: Expr) -> list[Expr]:
    """Formulas that hold together exactly where `expr` is defined. Each is itself defined once those before it hold."""
    return list(_conditions(expr))


@lru_cache(maxsize=100_000)
def _conditions(expr: Expr) -> tuple[Expr, ...]:
    if expr.plain:
        return tuple(dict.fromkeys(condition for part in expr.walk() for condition in own_conditions(part)))
    args = expr.args
    if expr.op == "lambda":
        found = _throughout(node("everything", tag=expr.tag), expr)
    elif expr.op == "if":
        found = [*conditions(args[1]), *_provided(args[1], args[0]), *_provided(negate(args[1]), args[2])]
    elif expr.op == "implies":
        found = [*conditions(args[0]), *_provided(*args)]
    elif expr.op in BINDERS or expr.op == "where":
        found = [c for part in (args[0], *args[2:]) for c in conditions(part)]
        found += [*_throughout(*args[:2]), *_binder_conditions(expr)]
    else:
        found = [*(c for part in args for c in conditions(part)), *own_conditions(expr)]
        if expr.op == "some":
            found.append(nonempty(args[0]))
        elif expr.op == "named" and not expr.name.startswith(DEFINED):
            found += [node("named", args, DEFINED + expr.name, needs) for needs in _needs(expr.tag, len(args))]
    return tuple(dict.fromkeys(found))


def _provided(condition: Expr, expr: Expr) -> list[Expr]:
    return [implies(condition, needed) for needed in conditions(expr)]


def _throughout(domain: Expr, target: Expr) -> list[Expr]:
    """A function is defined at every element of a set."""
    element, body = opened(target, domain.variables())
    # There is at least one thing of each sort, so what does not mention it need not be said of each.
    return [
        over("all", element, domain, c) if element.name in c.variables() or domain.op != "everything" else c
        for c in conditions(body)
    ]


def _needs(meaning: Expr, count: int) -> list[Expr]:
    """The condition of a definition's body, as a function of the same arguments; nothing if it has none."""
    if not count:
        return [conjunction(*found)] if (found := conditions(meaning)) else []
    parameter, body = opened(meaning)
    return [function(parameter, needs) for needs in _needs(body, count - 1)]


def nonempty(domain: Expr) -> Expr:
    return make("any", domain, node("lambda", (TRUE,), tag=sort_of(domain)[1]))


def _binder_conditions(expr: Expr) -> list[Expr]:
    domain, target = expr.args[:2]
    element, body = opened(target, domain.variables())
    match expr.op:
        case "E":
            return [over("integrable", element, domain, make("norm", body) if sort_of(body) == VECTOR else body)]
        case "Var":
            return [over("integrable", element, domain, power) for power in (body, body**2)]
        case "sum" if domain.args[1] == INFINITY:
            return [make("integrable", domain, target)]
        case "integral":
            ordered = [] if domain.args[0] == -INFINITY or domain.args[1] == INFINITY else [make("<=", *domain.args)]
            return [*ordered, make("integrable", domain, target)]
        case "sup" | "inf":
            limit = fresh("b", REAL, {*expr.variables(), element.name})
            within = over("all", element, domain, make("<=" if expr.op == "sup" else ">=", body, limit))
            return [nonempty(domain), over("any", limit, REALS, within)]
        case "greatest" | "least":
            best = fresh(target.name or "x", element.tag, {*expr.variables(), element.name})
            within = over("all", element, domain, make("<=" if expr.op == "greatest" else ">=", body, at(target, best)))
            return [nonempty(domain), over("any", best, domain, within)]
    return []


def rational_value(term: Expr) -> Fraction | None:
    """The value of a literal such as 2, -1.5 or 3/2."""
    if term.op == "num":
        return term.value
    if term.op not in ("neg", "/"):
        return None
    first = rational_value(term.args[0])
    if first is None:
        return None
    if term.op == "neg":
        return -first
    second = rational_value(term.args[1])
    return first / second if second else None


def is_integer(term: Expr) -> Expr:
    return make("==", make("floor", term), term)


def own_conditions(term: Expr) -> list[Expr]:
    match term.op:
        case "/":
            return [] if rational_value(term.args[1]) else [make("!=", term.args[1], 0)]
        case name if name in TABLE:
            return TABLE[name].domain(make, term.args[0])
        case "factorial" | "binomial":
            return [condition for part in term.args for condition in (make(">=", part, 0), is_integer(part))]
        case "**":
            return _power_conditions(*term.args)
    return []


def _power_conditions(base: Expr, exponent: Expr) -> list[Expr]:
    """A negative base needs an integer exponent and a zero base a non-negative one; 0**0 is 1."""
    power = rational_value(exponent)
    if power is None:
        return [
            make("or", make(">=", base, 0), is_integer(exponent)),
            make("or", make("!=", base, 0), make(">=", exponent, 0)),
        ]
    if power.denominator == 1:
        return [] if power >= 0 else [make("!=", base, 0)]
    return [make(">=" if power > 0 else ">", base, 0)]
