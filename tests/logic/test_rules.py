"""Each rule is offered random terms, many of which it should refuse. Whatever it accepts must hold in random models."""

from contextlib import suppress

import mpmath
import pytest

from tests.logic import offers
from tests.logic.finite import Irrational, World
from tests.logic.formulas import Terms
from tests.logic.offers import OFFERS, by
from theory.formula.binding import at, over
from theory.formula.parse import declare, parse_formula
from theory.formula.sorts import SortError, sort_of
from theory.formula.syntax import REAL, TRUTH, VECTOR
from theory.formula.tree import conjunction, conjuncts, make, number, variable
from theory.proof.checker import confirm
from theory.proof.logic import functional, ground, theorem
from theory.proof.logic.theorem import RULES
from theory.proof.problem import CertificateError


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
        (offers.suppose, theorem, "_set_hypotheses", forgetful),
        (offers.gather, theorem, "_require_known", lambda *_: None),
        (offers.detach, theorem, "_require_known", lambda *_: None),
        (offers.generalise, theorem, "any", lambda _: False),
        (offers.instance, theorem, "_member", lambda *_: conjunction()),
        (offers.witness, theorem, "_parts", lambda formula, _: formula.args),
        (offers.choose, theorem, "chosen", lambda formula: make("some", formula.args[0])),
        (offers.substitute, theorem, "_require", ignoring("without hypotheses")),
        (offers.unfold, theorem, "definition", lambda term: make("E", *term.args) if term.op == "Var" else None),
        (offers.equal, theorem, "_require", ignoring("differ in more")),
        (offers.agree, theorem, "fresh", lambda stem, sort, _: variable(stem, sort)),
        (offers.lift, functional, "over", lambda op, *parts: over("any", *parts)),
        (offers.dominate, functional, "make", lambda op, *parts: parts[0] if op == "abs" else make(op, *parts)),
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


@pytest.mark.parametrize(
    ("whole", "bound", "follows"),
    [("ik", "i < k + 1", True), ("ik", "i <= k + 1", False), ("i", "i < k + 1", False), ("k", "i < k + 1", False)],
)
def test_only_whole_numbers_are_taken_to_be_one_apart(whole, bound, follows):
    facts = [bound, "i >= k", "i != k", *(f"{name} in integers" for name in whole)]
    others = [f"not ({name} in integers)" for name in "ik" if name not in whole]
    script = ground.Ground().script(map(parse_formula, facts + others))
    assert ground.answer(script, ground.QUICK_STEPS) == ("unsat" if follows else "sat")


def test_the_definition_of_a_normal_variable_is_true_of_the_normal_density():
    meaning = by("unfold", parse_formula("normal(X, 1, 4)", names=declare({"X": "random"})[0])).formula.args[0].args[1]
    for s in (-1, 2):
        stated = conjuncts(at(meaning.args[1].args[1], number(s)))[-1].args[1]
        mean = mpmath.quad(lambda x, s=s: mpmath.exp(s * x) * mpmath.npdf(x, 1, 2), [-50, 0, 10, 50])
        assert stated.op == "exp" and float(mpmath.log(mean)) == pytest.approx(float(World(0).value(stated.args[0])))
