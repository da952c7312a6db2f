"""For each rule, a function that offers it random terms, many of which it should refuse."""

from tests.logic.formulas import FAMILY, REALS
from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.sorts import free_variables, sort_of
from theory.formula.syntax import OUTCOME, REAL, TRUTH, VECTOR
from theory.formula.tree import make, number, variable
from theory.proof.checker import confirm
from theory.proof.logic.theorem import Theorem, same
from theory.proof.problem import Problem
from theory.proof.step import Step

SORTS = [REAL, REAL, VECTOR, TRUTH, FAMILY, REALS]


def by(rule, *terms, premises=(), name=""):
    return Theorem(rule, tuple(premises), terms, name)


def assumed(*formulas):
    return [by("assume", formula) for formula in formulas]


def one_of(terms, *choices):
    return terms.choice(choices)


def assume(terms):
    return by("assume", terms.formula())


def suppose(terms):
    p, q = terms.formula(), terms.formula(1)
    return by("suppose", one_of(terms, p, q, make("and", q, p), make("or", p, q)), premises=assumed(make("and", p, q)))


def gather(terms):
    p, q = terms.formula(), terms.formula(1)
    known = make(one_of(terms, "and", "or"), p, q)
    return by("gather", one_of(terms, p, make("and", q, p), terms.formula(0)), premises=assumed(known))


def detach(terms):
    p, q, r = (terms.formula(1) for _ in range(3))
    return by("detach", premises=assumed(make("implies", one_of(terms, p, q, make("and", p, r)), q), p))


def generalise(terms):
    """From the membership alone, from a general fact, or from a fact about the element itself."""
    domain, sort = terms.domain()
    formula, element = terms.binder("all", TRUTH, domain=(domain, sort)), terms.letter(sort)
    member, body = assumed(make("in", element, domain), at(formula.args[1], element))
    general = by("instance", element, premises=assumed(formula))
    general = general if general.formula == body.formula else by("detach", premises=[general, member])
    if terms.random() < 0.3:  # the element is free in what is said of all elements
        formula = make("all", domain, function(variable("other", sort), body.formula))
    return by("generalise", formula, element, premises=[one_of(terms, body, general)])


def with_element(terms, op):
    formula = terms.binder(op, TRUTH, 3)
    return formula, terms.term(one_of(terms, *[sort_of(formula.args[0])[1]] * 4, REAL), 1)


def instance(terms):
    formula, element = with_element(terms, one_of(terms, "all", "all", "any"))
    return by("instance", element, premises=assumed(formula))


def witness(terms):
    return by("witness", *with_element(terms, one_of(terms, "any", "any", "all")))


def choose(terms):
    return by("choose", terms.binder(one_of(terms, "any", "any", "all"), TRUTH, 3))


def substitute(terms):
    premise = one_of(terms, witness, choose, assume)(terms)
    old = terms.choice([terms.letter(REAL), *free_variables(premise.formula).values()])
    return by("substitute", old, terms.term(one_of(terms, old.tag, old.tag, REAL)), premises=[premise])


def unfold(terms):
    sort, op = one_of(terms, FAMILY, REALS), one_of(terms, "greatest", "least", "Var", "rademacher")
    sides = terms.term(sort, 0), terms.term(sort, 0)
    variables = (terms.function(OUTCOME, REAL, 1) for _ in range(terms.randint(2, 3)))
    term = one_of(
        terms,
        *(terms.binder(op, REAL), terms.binder("Pr", TRUTH), make(one_of(terms, "==", "!="), *sides)),
        *(make("independent", *variables), terms.named(REAL, 2), make("in", number(1), terms.named(REALS, 1))),
    )
    return by("unfold", term, name=one_of(terms, "", "", "term"))


def equal(terms):
    left = terms.term(one_of(terms, REAL, TRUTH), 3)
    old = terms.choice([part for part in left.walk() if not part.loose and sort_of(part) in SORTS])
    new = terms.term(sort_of(old), 1)
    known = [same(old, new)] if terms.random() < 0.7 else []
    return by("equal", left, left.rewrite({old: new}.get), premises=assumed(*known))


def agree(terms):
    op = one_of(terms, "sum", "product", "sup", "least", "E", "all", "any")
    result = TRUTH if op in ("all", "any") else REAL
    left = terms.binder(op, result, 1)
    domain = left.args[0], sort_of(left.args[0])[1]
    near = terms.binder(op, result, 1, domain), make(op, terms.range(), left.args[1]), terms.binder("inf", REAL)
    named = terms.named(REAL, 0), terms.named(REAL, 0)
    return by("agree", *one_of(terms, named, *((left, right) for right in near)))


def linear_combinations(terms):
    """A set, and a maker of combinations of means, sums or integrals over it, and now and then of something else."""
    low, high = terms.term(REAL, 0), one_of(terms, terms.term(REAL, 0), INFINITY)
    op, domain = one_of(
        terms, ("E", OUTCOMES), ("sum", make("range", low, high)), ("integral", make("interval", low, high))
    )
    point = terms.letter(sort_of(domain)[1])

    def whole():
        value = at(terms.letter((point.tag, REAL)), point)
        return over(op, point, domain, one_of(terms, value, make("abs", value), value * terms.term(REAL, 0)))

    def combination():
        constant = terms.term(REAL, 0)
        return one_of(terms, whole(), whole(), constant * whole(), whole() - whole(), constant, whole() * whole())

    return domain, whole, combination


def lift(terms):
    domain, _, combination = linear_combinations(terms)
    return by("lift", domain, make(one_of(terms, "<=", ">=", "==", "<", "!="), combination(), combination()))


def dominate(terms):
    _, whole, combination = linear_combinations(terms)
    return by("dominate", make("integrable", *whole().args), combination())


def arithmetic(terms):
    x, y = variable("x"), variable("y")
    parts = [x, y, x * y, x**2, 1 / x, x / y, make("abs", y), make("floor", x), x / x, number(0), number(1)]
    goal, fact = (make(one_of(terms, "<=", "<", "=="), terms.choice(parts), terms.choice(parts)) for _ in range(2))
    confirm(
        [
            made := Theorem(
                "arithmetic", scalar=(Problem(goal, (fact,), frozenset(one_of(terms, "", "x"))), Step("claim"))
            )
        ]
    )
    return made


OFFERS = [assume, suppose, gather, detach, generalise, instance, witness, choose, substitute]
OFFERS += [unfold, equal, agree, lift, dominate, arithmetic]
