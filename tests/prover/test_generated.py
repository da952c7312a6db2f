"""Each trusted part against an independent evaluation, on random formulas."""

from contextlib import suppress
from fractions import Fraction

import pytest

from theory.formula.domain import conditions
from theory.formula.parse import parse_formula, parse_term
from theory.formula.tree import number, variable
from theory.proof.axioms import AXIOMS
from theory.proof.calculus import derivative, smoothness
from theory.proof.certificate import Step
from theory.proof.checker import CertificateError, arithmetic
from theory.proof.limits import limit
from theory.proof.point import is_defined, is_true
from theory.proof.poly import product_expr
from theory.proof.problem import Problem
from theory.proof.rules import apply
from theory.proof.sequent import Sequent
from theory.search.arithmetic import Z3_RULES, ask_z3
from theory.search.decide import decide
from theory.search.goal import Goal


@pytest.fixture(autouse=True)
def precision():
    with arithmetic():
        yield


def test_normal_forms_signs_and_enclosures_agree_with_the_values(oracle, generator):
    compared = 0
    for _ in range(60):
        facts, integers = generator.setting()
        known = Sequent.of(Problem(parse_formula("0 <= 0"), facts, integers)).context
        points = oracle.points(facts, integers)
        for term in (generator.term() for _ in range(8)):
            poly = known.normal(term)
            low, high = (float(end) for end in known.box.enclose(poly))
            for point in generator.rng.sample(points, min(8, len(points))):
                if isinstance(value := oracle.outcome(term, point), str):
                    continue
                value, compared = oracle.real(value), compared + 1
                where = f"{term} under {facts} at {point}"
                for form in (poly.expr, product_expr(*poly.factors)):
                    same = oracle.outcome(form, point)
                    assert same == "unclear" or abs(oracle.real(same) - value) < 1e-30 * (1 + abs(value)), where
                assert low - 1e-9 * (1 + abs(value)) <= value <= high + 1e-9 * (1 + abs(value)), where
                assert 0 < abs(value) < 1e-40 or (value > 0) - (value < 0) in known.sign(poly), where
    assert compared > 1000


def test_exact_evaluation_and_definedness_agree_with_the_values(oracle, generator):
    seen = set()
    for _ in range(600):
        claim, point = generator.claim(3), {name: Fraction(generator.rng.randint(-4, 8), 2) for name in "xy"}
        closed = claim.substitute({name: number(value) for name, value in point.items()})
        if (expected := oracle.outcome(claim, point)) != "unclear":
            assert (is_true(closed) if is_defined(closed) else "undefined") == expected, f"{claim} at {point}"
            seen.add(expected)
    assert seen == {True, False, "undefined"}


def test_derivatives_agree_with_difference_quotients(oracle, generator):
    step, compared = Fraction(1, 10**25), 0
    for _ in range(300):
        term, point = generator.term(smooth=True), {name: Fraction(generator.rng.randint(-9, 19), 7) for name in "xy"}
        if all(oracle.outcome(condition, point) is True for condition in smoothness(term, "x")):
            values = [oracle.outcome(term, point | {"x": point["x"] + shift}) for shift in (step, -step)]
            slope = oracle.outcome(derivative(term, "x"), point)
            if "unclear" not in (*values, slope):
                quotient = (oracle.real(values[0]) - oracle.real(values[1])) / oracle.real(2 * step)
                assert abs(quotient - oracle.real(slope)) < 1e-12 * (1 + abs(quotient)), f"{term} at {point}"
                compared += 1
    assert compared > 100


def test_limits_agree_with_values_near_the_end(oracle, generator):
    near = Sequent.of(Problem(parse_formula("0 <= 0"), (parse_formula("0 < x < 0.001"),))).context
    point, compared = {"x": Fraction(1, 10**12)}, 0
    for _ in range(500):
        term = generator.term(smooth=True, names="x")
        term = term.substitute({"x": 1 / variable("x")}) if generator.rng.random() < 0.5 else term
        if isinstance(value := oracle.outcome(term, point), str):
            continue
        with suppress(CertificateError):
            end, provisos = limit(term, "x", near)
            if all(is_defined(proviso) and is_true(proviso) for proviso in provisos):
                # 1/log(x) and x**(1/9) approach their limits slowly.
                further = oracle.outcome(term, {"x": Fraction(1, 10**22)})
                target = oracle.real(oracle.value(near.normal(end).expr, {}))
                error = abs(oracle.real(value) - target)
                assert (
                    error < 1e-3 * (1 + abs(target))
                    or further == "unclear"
                    or abs(oracle.real(further) - target) < 0.9 * error
                ), term
                compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    "text", ["atan(1/x)", "atan(2 - 1/x^2)", "(pi/2 - atan(1/x))/x", "erfc(1 - 1/x)", "erfc(1/x - 1)"]
)
def test_limits_of_functions_of_a_growing_argument(oracle, text):
    near = Sequent.of(Problem(parse_formula("0 <= 0"), (parse_formula("0 < x < 0.001"),))).context
    end, provisos = limit(parse_term(text), "x", near)
    assert all(is_defined(proviso) and is_true(proviso) for proviso in provisos)
    value = oracle.value(parse_term(text), {"x": Fraction(1, 10**10)})
    assert abs(value - oracle.real(oracle.value(end, {}))) < 0.05


@pytest.mark.parametrize("name", AXIOMS)
def test_axioms_hold_wherever_they_are_defined(oracle, name):
    axiom = AXIOMS[name]
    outcomes = {oracle.outcome(axiom, point) for point in oracle.points([], names=sorted(axiom.variables()))}
    assert True in outcomes
    assert False not in outcomes


def test_z3_and_bisection_never_accept_a_claim_with_a_counterexample(oracle, generator):
    accepted = 0
    for _ in range(150):
        facts, integers = generator.setting()
        claim = generator.claim()
        sequent = Sequent.of(Problem(claim, facts, integers))
        shown = any(ask_z3(sequent, rule, 5000, deadline=float("inf")) == "unsat" for rule in Z3_RULES)
        with suppress(CertificateError):
            shown |= not apply(sequent, Step("bisect", (number(12),)))
        if shown:
            accepted += 1
            assert all(oracle.outcome(claim, point) is not False for point in oracle.points(facts, integers)), (
                claim,
                facts,
                integers,
            )
    assert accepted > 20


def test_no_rule_turns_a_false_goal_into_true_ones(oracle, generator):
    """If the parent fails on the grid, the goals that a rule leaves must not all be proved."""
    x, rng, applied = variable("x"), generator.rng, 0
    for _ in range(250):
        low, high = rng.choice(["x >= 0", "x > 0", "x >= 1", "x > -1", "x >= y"]), rng.choice(["", "x <= 2", "x < 3"])
        bounds = tuple(parse_formula(text) for text in (low, high) if text)
        rule = rng.choice(["increasing", "decreasing", "concave", "induction"])
        problem = Problem(generator.claim(smooth=True), bounds, frozenset("x" if rule == "induction" else ""))
        if not any(oracle.outcome(problem.goal, point) is False for point in oracle.points(bounds, problem.integers)):
            continue
        with suppress(CertificateError):
            goals = apply(Sequent.of(problem), Step(rule, (x,), bounds))
            applied += 1
            if all(Goal(goal).is_plausible() for goal in goals):
                parts = [Problem(goal.goal, (*goal.facts, *conditions(goal.goal)), goal.integers) for goal in goals]
                assert not all(decide(part, 0.3, refute=False).verdict == "proved" for part in parts), (rule, problem)
    assert applied > 40


@pytest.mark.parametrize("blind", [False, True])
def test_no_verdict_meets_a_contrary_evaluation(oracle, generator, monkeypatch, blind):
    """A blind search does not test its goals on samples, so that only the checker stands between it and an error."""
    if blind:
        monkeypatch.setattr(Goal, "is_plausible", lambda goal: True)
    verdicts = []
    for _ in range(25 if blind else 70):
        facts, integers = generator.setting()
        claim = generator.claim()
        problem = Problem(claim, (*facts, *conditions(claim)) if generator.rng.random() < 0.7 else facts, integers)
        outcome = decide(problem, 0.15 if blind else 0.5, refute=not blind)
        verdicts.append(outcome.verdict)
        if outcome.verdict == "proved":
            points = oracle.points(problem.assumptions, integers)
            assert all(oracle.outcome(claim, point) in (True, "unclear") for point in points), problem
        elif outcome.certificate:
            point = {name: oracle.outcome(value, {}) for name, value in outcome.certificate.witness.items()}
            if "unclear" not in point.values():
                assert all(oracle.outcome(fact, point) in (True, "unclear") for fact in problem.assumptions), problem
                assert oracle.outcome(claim, point) in (
                    "unclear",
                    "undefined" if outcome.verdict == "undefined" else False,
                ), problem
    assert "proved" in verdicts
