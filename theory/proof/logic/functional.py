"""The rules that serve `E`, `sum` and `integral` alike. Each is linear and monotone, and `E` keeps constants."""

from collections.abc import Iterator, Sequence

from theory.formula.binding import INFINITY, OUTCOMES, at, fresh, implies, over
from theory.formula.domain import conditions
from theory.formula.sorts import sort_of
from theory.formula.syntax import REAL
from theory.formula.tree import Expr, conjunction, conjuncts, make, number
from theory.proof.calculus import derivative, smoothness
from theory.proof.limits import limit, require_continuous
from theory.proof.normal import context
from theory.proof.problem import CertificateError

FUNCTIONALS = {"everything": "E", "range": "sum", "interval": "integral"}


def lifted(domain: Expr, comparison: Expr) -> Expr:
    """Two linear combinations of means, sums or integrals compare as they do at each point."""
    if comparison.op not in ("<=", ">=", "==", *("<", ">") * (domain == OUTCOMES)):
        raise CertificateError(f"{comparison} does not carry over from each point to the whole")
    point, needed = _point(domain, comparison), list[Expr]()
    sides = [pointwise(side, domain, point, needed) for side in comparison.args]
    return implies(conjunction(*needed, over("all", point, domain, make(comparison.op, *sides))), comparison)


def dominated(converges: Expr, bound: Expr) -> Expr:
    """A function is integrable if it equals a linear combination of integrable ones, or is no larger in size."""
    if converges.op != "integrable":
        raise CertificateError(f"{converges} does not say that something is integrable")
    domain, target = converges.args
    point, needed = _point(domain, converges, bound), list[Expr]()
    value, other = at(target, point), pointwise(bound, domain, point, needed)
    ways = (make("<=", make("abs", value), other), make("==", value, other))
    return conjunction(*(implies(conjunction(*needed, over("all", point, domain, way)), converges) for way in ways))


def _point(domain: Expr, *beside: Expr) -> Expr:
    if domain != OUTCOMES and domain.op not in ("range", "interval"):
        raise CertificateError(f"there is no mean, sum or integral over {domain}")
    stem = {"range": "i", "interval": "x"}.get(domain.op, "w")
    return fresh(stem, sort_of(domain)[1], domain.variables().union(*(part.variables() for part in beside)))


def pointwise(term: Expr, domain: Expr, point: Expr, needed: list[Expr]) -> Expr:
    """A linear combination with each integrand in place of its integral. A coefficient stands on the left.

    What must be integrable is added to `needed`.
    """
    if sort_of(term) != REAL:
        raise CertificateError(f"{term} is not a number")
    if term.op in ("+", "-", "neg"):
        return term.with_args(tuple(pointwise(part, domain, point, needed) for part in term.args))
    if term.op == "*":
        return term.args[0] * pointwise(term.args[1], domain, point, needed)
    if term.op == FUNCTIONALS[domain.op] and term.args[0] == domain:
        needed += [make("integrable", *term.args)] * (domain.op != "range" or domain.args[1] == INFINITY)
        return at(term.args[1], point)
    if domain == OUTCOMES or term == number(0):
        return term
    raise CertificateError(f"{term} is not a sum or an integral over {domain}")


def by_antiderivative(ways: Sequence[str], integral: Expr, x: Expr, primitive: Expr, *given: Expr) -> Expr:
    """The fundamental theorem of calculus. `ways` says how the antiderivative's limit is found at each end.

    By "value" it is defined at that end. By "limit" it is expanded there, with the formulas `given` as facts. By
    "decay" it is at most `given[0]/x**given[1]` in size from 1 on, where the end is infinite.
    """
    domain = integral.args[0] if integral.op == "integral" else integral
    finite = [end for end in domain.args if end not in (INFINITY, -INFINITY)]
    if domain.op != "interval" or x.op != "var" or len(ways) != 2:
        raise CertificateError("an antiderivative needs an integral, a variable and a way for each end")
    if not all(part.plain for part in (x, primitive, *finite, *given)) or sort_of(primitive) != REAL:
        raise CertificateError("an antiderivative and the ends of its integral must be in closed form")
    if any(x.name in part.variables() for part in (integral, *given)):
        raise CertificateError(f"{x} is already in use")
    inside = [*smoothness(primitive, x.name), make("==", derivative(primitive, x.name), at(integral.args[1], x))]
    needed = [over("all", x, domain, conjunction(*inside))]
    needed += [make("<" if "limit" in ways else "<=", *finite)] if len(finite) == 2 else []
    values = []
    for way, side, end in zip(ways, (1, -1), domain.args, strict=True):
        value, *provisos = _at_end(way, side, end, domain, x, primitive, given)
        needed += [*conditions(value), *(c for proviso in provisos for c in (*conditions(proviso), proviso))]
        values.append(value)
    result = conjunction(make("integrable", *integral.args), make("==", integral, values[1] - values[0]))
    return implies(conjunction(*needed), result)


def _at_end(
    way: str, side: int, end: Expr, domain: Expr, x: Expr, primitive: Expr, given: Sequence[Expr]
) -> Iterator[Expr]:
    """The limit at one end, and then what it needs."""
    finite = end not in (INFINITY, -INFINITY)
    if way == "value" and finite:
        # Where x stands in an exponent the function may jump, unless it is smooth at the end too.
        yield primitive.substitute({x.name: end})
        try:
            require_continuous(primitive, x.name)
        except CertificateError:
            yield from (condition.substitute({x.name: end}) for condition in smoothness(primitive, x.name))
    elif way == "decay" and end == INFINITY and [sort_of(part) for part in given] == [REAL, REAL]:
        small = implies(make(">=", x, 1), make("<=", make("abs", primitive), given[0] / x ** given[1]))
        yield from (number(0), make(">", given[1], 0), over("all", x, domain, small))
    elif way == "limit" and all(sort_of(part) != REAL for part in given):
        require_continuous(primitive, x.name)
        # The name x is reused for the distance that falls to 0.
        path = {x.name: end + side * x if finite else -side / x}
        near = [*given, make(">", x, 0), *conjuncts(make("in", x, domain).substitute(path))]
        value, provisos = limit(primitive.substitute(path), x.name, context(tuple(near), frozenset()))
        yield from (value, *given, *provisos, *(c for part in domain.args if part.plain for c in conditions(part)))
    else:
        raise CertificateError(f"the limit at {end} cannot be found by {way!r}")
