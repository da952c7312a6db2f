"""Goals built around a point that breaks them. Whatever else is true of such a goal, no rule may dispose of it."""

from contextlib import suppress
from fractions import Fraction

import pytest

from theory.formula.parse import parse_term
from theory.formula.tree import FUNCTIONS, RELATIONS, make, negate, number, variable
from theory.proof.axioms import AXIOMS
from theory.proof.certificate import Step
from theory.proof.checker import CertificateError, arithmetic
from theory.proof.point import is_defined, is_true
from theory.proof.poly import product_expr
from theory.proof.problem import Problem
from theory.proof.rules import RULES, apply
from theory.proof.sequent import Sequent
from theory.proof.smt import Encoding, Verbatim

VALUES = [Fraction(v) for v in ("-4", "-2", "-1", "-1", "-1/2", "0", "0", "1/4", "2/3", "1", "1", "2", "3", "4")]
POWERS = [number(Fraction(v)) for v in ("2", "2", "3", "4", "-1", "-2", "0", "1/2", "1/3", "2/3", "3/2", "-1/2")]
OPERATORS = [*"++--**//", "**", "neg", "sqrt", "log", "abs", "exp", "floor", "ceil", "max", "min"]
OPERATORS += ["sqrt", "log", "abs", "factorial", "binomial", "erfc", "sin", "cos"]


@pytest.fixture(autouse=True)
def precision():
    with arithmetic():
        yield


class Scene:
    """A point, often on a boundary, and terms defined there. They share their parts, so that much cancels."""

    def __init__(self, rng, oracle):
        self.rng, self.oracle = rng, oracle
        self.point = {name: rng.choice(VALUES) for name in "xyz"[: rng.randint(1, 3)]}
        self.integers = frozenset(n for n, v in self.point.items() if v.denominator == 1 and rng.random() < 0.4)
        self.terms = [*map(variable, self.point)] * 2 + [number(rng.choice(VALUES)), parse_term(rng.choice("12e"))]
        operators = [*"+-*/", *rng.sample(OPERATORS, 5), rng.choice(sorted(FUNCTIONS)), "power"]
        for op in rng.choices(operators, k=14):
            parts = rng.choices(self.terms, k=FUNCTIONS.get(op, 1 if op == "neg" else 2))
            term = parts[0] ** rng.choice(POWERS) if op == "power" else make(op, *parts)
            if len(str(term)) < 70 and not isinstance(oracle.outcome(term, self.point), str):
                self.terms.append(term)

    def term(self):
        return self.rng.choice(self.terms)

    def at_point(self, expr):
        return expr.substitute({name: number(value) for name, value in self.point.items()})

    def truth(self):
        """A formula that holds at the point, often only just."""
        rng, term = self.rng, self.term()
        if rng.random() < 0.3:
            return make(rng.choice(["<=", ">=", "=="]), term, self.at_point(term))
        nearby = number(round(4 * float(self.oracle.value(term, self.point))) + rng.randint(-1, 1)) / 4
        formula = make(rng.choice(RELATIONS), term, rng.choice([number(0), nearby, self.term()]))
        if rng.random() < 0.15:
            formula = make(rng.choice(["and", "or"]), formula, negate(self.truth()))
        outcome = self.oracle.outcome(formula, self.point)
        return self.truth() if outcome == "unclear" else formula if outcome else make("not", formula)

    def false_sequent(self):
        facts = [self.truth() for _ in range(self.rng.randint(0, 6))]
        return Sequent.of(Problem(negate(self.truth()), tuple(facts), self.integers))

    def may_break(self, sequent, point):
        outcomes = [self.oracle.outcome(formula, point) for formula in (*sequent.facts, negate(sequent.goal))]
        return all(outcome in (True, "unclear") for outcome in outcomes)


def test_no_rule_closes_a_goal_that_a_point_breaks(oracle, generator):
    for _ in range(150):
        scene = Scene(generator.rng, oracle)
        sequent = scene.false_sequent()
        where = f"{sequent} at {scene.point}"
        with suppress(CertificateError):
            assert not sequent.is_evident(), where
            assert Verbatim(sequent.with_domain).decide(3000, milliseconds=300)[0] != "unsat", where
            for integers in {False, bool(scene.integers)}:
                assert Encoding(sequent.with_domain, integers).decide(3000, milliseconds=300)[0] != "unsat", where
        with pytest.raises(CertificateError):
            apply(sequent, Step("bisect", (number(10),)))


def test_normal_forms_keep_their_value_under_any_facts(oracle, generator):
    compared = 0
    for _ in range(150):
        scene = Scene(generator.rng, oracle)
        with suppress(CertificateError):
            known = scene.false_sequent().context
            for term in scene.terms[-8:]:
                value, poly = oracle.real(oracle.value(term, scene.point)), known.normal(term)
                for form in (poly.expr, product_expr(*poly.factors)):
                    where = f"{term} as {form} at {scene.point}"
                    assert (same := oracle.outcome(form, scene.point)) != "undefined", where
                    assert same == "unclear" or abs(oracle.real(same) - value) < 1e-25 * (1 + abs(value)), where
                assert 0 < abs(value) < 1e-40 or (value > 0) - (value < 0) in known.sign(poly), where
                compared += 1
    assert compared > 1000


def test_a_witness_never_refutes_a_formula_that_holds(oracle, generator):
    told = 0
    for _ in range(150):
        scene = Scene(generator.rng, oracle)
        for formula in (scene.at_point(scene.truth()) for _ in range(4)):
            with suppress(CertificateError):
                assert is_defined(formula), formula
                assert is_true(formula), formula
                told += 1
    assert told > 500


@pytest.mark.parametrize(
    "rule",
    [
        "have",
        "restate",
        "cases",
        "either",
        "let",
        "rewrite",
        "reduce",
        "split",
        "take logs",
        "exponentiate",
        "raise",
        *AXIOMS,
    ],
)
def test_a_point_that_breaks_a_goal_breaks_one_that_the_rule_leaves(rule, oracle, generator):
    rng, applied = generator.rng, 0
    for _ in range(40):
        scene = Scene(rng, oracle)
        sequent, point = scene.false_sequent(), scene.point
        _, term_count, formula_count = RULES[rule]
        # The terms come from another scene as well, so some are undefined at the point.
        others = [t for t in Scene(rng, oracle).terms if t.variables() <= set(point)]
        terms = rng.choices(scene.terms + others, k=6 if term_count is None else term_count)
        formulas = [make(rng.choice(RELATIONS), rng.choice(others), scene.term())] * (formula_count != 0)
        if rule == "either":
            formulas = [make("or", negate(scene.truth()), scene.truth())]
            sequent = sequent.assuming(*formulas)
            formulas = sequent.facts[-1:]
        elif rule == "raise":
            terms[2] = number(rng.randint(-1, 3))
        elif rule == "let":
            terms = [variable("u"), terms[1], terms[1], rng.choice([variable("u"), variable("u") + terms[3]])]
            value = oracle.outcome(terms[1], point)
            if value == "unclear":
                continue
            point = point | {"u": Fraction(0) if value == "undefined" else value}
        with suppress(CertificateError):
            goals = apply(sequent, Step(rule, tuple(terms), tuple(formulas)))
            assert any(scene.may_break(goal, point) for goal in goals), (sequent, terms, formulas, point)
            applied += 1
    assert applied > 3
