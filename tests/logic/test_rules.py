"""Each rule is offered random terms, many of which it should refuse. Whatever it accepts must hold in random models."""

from contextlib import suppress

import mpmath
import pytest

from tests.logic.finite import Irrational, World
from tests.logic.formulas import FAMILY, REALS, Terms
from theory.formula.binding import INFINITY, OUTCOMES, at, function, over
from theory.formula.parse import declare, parse_formula
from theory.formula.sorts import SortError, free_variables, sort_of
from theory.formula.syntax import OUTCOME, REAL, TRUTH, VECTOR
from theory.formula.tree import conjunction, conjuncts, make, number, variable
from theory.proof.checker import confirm
from theory.proof.logic import functional, ground, theorem
from theory.proof.logic.theorem import RULES, Theorem, same
from theory.proof.problem import CertificateError, Problem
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


def tried(offer, count=200):
    """For each theorem that the rule makes, and each model of its hypotheses, whether it is true there."""
    for seed in range(count):
        try:
            made = offer(Terms(seed))
        except (CertificateError, SortError):
            continue
        for world in (World(f"{seed} {k}") for k in range(4)):
            with suppress(Irrational):
                if world.holds(*made.hypotheses):
                    yield world.holds(made.formula), made


def test_no_rule_is_left_out():
    # The axioms have a file of their own, and a premise is reported, not believed.
    assert {offer.__name__ for offer in OFFERS} | {"logic", "antiderivative", "axiom", "premise"} == set(RULES)


@pytest.mark.parametrize("offer", OFFERS)
def test_what_a_rule_accepts_is_true(offer):
    results = list(tried(offer))
    assert [made for holds, made in results if not holds] == []
    assert len(results) >= 60


def forgetful(made, hypotheses):
    object.__setattr__(made, "hypotheses", frozenset())


def ignoring(complaint):
    require = theorem._require
    return lambda condition, text: require(condition or complaint in text, text)


@pytest.mark.parametrize(
    ("offer", "module", "name", "damaged"),
    [
        (suppose, theorem, "_set_hypotheses", forgetful),
        (gather, theorem, "_require_known", lambda *_: None),
        (detach, theorem, "_require_known", lambda *_: None),
        (generalise, theorem, "any", lambda _: False),
        (instance, theorem, "_member", lambda *_: conjunction()),
        (witness, theorem, "_parts", lambda formula, _: formula.args),
        (choose, theorem, "chosen", lambda formula: make("some", formula.args[0])),
        (substitute, theorem, "_require", ignoring("without hypotheses")),
        (unfold, theorem, "definition", lambda term: make("E", *term.args) if term.op == "Var" else None),
        (equal, theorem, "_require", ignoring("differ in more")),
        (agree, theorem, "fresh", lambda stem, sort, _: variable(stem, sort)),
        (lift, functional, "over", lambda op, *parts: over("any", *parts)),
        (dominate, functional, "make", lambda op, *parts: parts[0] if op == "abs" else make(op, *parts)),
    ],
)
def test_a_damaged_rule_is_found_out(monkeypatch, offer, module, name, damaged):
    monkeypatch.setattr(module, name, damaged, raising=False)
    assert not all(holds for holds, _ in tried(offer, 1000))


def refused_models(count):
    """The rule "logic" is sound if z3 never finds a contradiction in what is true of one model."""
    for seed in range(count):
        terms, world = Terms(seed), World(seed)
        formula = conjunction(
            terms.formula(3), make("<=", terms.term(REAL, 3), make("dot", *(terms.term(VECTOR) for _ in "uv")))
        )
        facts = []
        for part in (part for part in formula.walk() if not part.loose and sort_of(part) in (REAL, TRUTH)):
            with suppress(Irrational):
                value = world.value(part)
                facts.append(
                    part if value is True else make("not", part) if value is False else make("==", part, value)
                )
        if ground.answer(ground.Ground().script(facts), ground.QUICK_STEPS, ground.used_context()) == "unsat":
            yield facts


def test_z3_is_told_nothing_that_a_model_contradicts():
    assert list(refused_models(250)) == []


@pytest.mark.parametrize(
    ("name", "damaged"),
    [
        ("_hollowed", lambda expr, fixed: number(0)),
        ("_DEFINED_BY", ground._DEFINED_BY | {"ceil": ground._DEFINED_BY["floor"]}),
        ("_facts_about", lambda expr: [make(">=", expr, 0)] if expr.op == "sqrt" else []),
    ],
)
def test_a_damaged_translation_for_z3_is_found_out(monkeypatch, name, damaged):
    monkeypatch.setattr(ground, name, damaged)
    assert next(refused_models(250), None) is not None


@pytest.mark.parametrize(
    "text",
    [
        "1/0 == 0",
        "x/x == 1",
        "0*(1/0) == 1",
        "sqrt(x)**2 == x",
        "sqrt(x) >= 0",
        "x**-1*x == 1",
        "x**(1/2) >= 0",
        "x*(u/x) == u",
        "sum(f[i] for i in range(n)) == sum(f[i] for i in range(inf))",
        "sum(f[i]*x for i in range(n)) == sum(f[i]*y for i in range(n))",
        "[sum(h[i][j] for j in range(n)) for i in reals] == [sum(h[i][i] for j in range(n)) for i in reals]",
        "[h[i][i] for i in integers] == h[x]",
        "implies(K == L, f == g)",
    ],
)
def test_logic_gives_no_value_to_an_undefined_term_and_confuses_no_functions(text):
    given = {"u": "vector", "f": "real[]", "g": "real[]", "h": "real[][]", "K": "set", "L": "set"}
    with pytest.raises(CertificateError, match="does not confirm"):
        confirm([by("logic", parse_formula(text, names=declare(given)[0]))])


def test_the_definition_of_a_normal_variable_is_true_of_the_normal_density():
    meaning = by("unfold", parse_formula("normal(X, 1, 4)", names=declare({"X": "random"})[0])).formula.args[0].args[1]
    for s in (-1, 2):
        stated = conjuncts(at(meaning.args[1].args[1], number(s)))[-1].args[1]
        mean = mpmath.quad(lambda x, s=s: mpmath.exp(s * x) * mpmath.npdf(x, 1, 2), [-50, 0, 10, 50])
        assert stated.op == "exp" and float(mpmath.log(mean)) == pytest.approx(float(World(0).value(stated.args[0])))
