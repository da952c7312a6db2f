"""Difference substitution never shows a goal that fails at a point, however narrowly."""

from contextlib import suppress
from fractions import Fraction

import pytest

from theory.formula.parse import parse_formula, parse_term
from theory.formula.tree import make, number, variable
from theory.proof.certificate import Step
from theory.proof.checker import CertificateError, arithmetic
from theory.proof.problem import Problem
from theory.proof.rules import apply
from theory.proof.sequent import Sequent

VALUES = [Fraction(v) for v in ("-3", "-1", "-1/2", "0", "1/4", "2/3", "1", "2", "9")]
RANGES = ["", "{} >= 0", "{} >= 0", "{} > 0", "{} > 0", "{0} >= 0 and {0} <= 1"]


@pytest.fixture(autouse=True)
def precision():
    with arithmetic():
        yield


def algebraic(rng, depth):
    if not depth or rng.random() < 0.1:
        return rng.choice(["x", "y", "x", "y", "1", "2", "(x - y)", "(1 - x)"])
    a, b = algebraic(rng, depth - 1), algebraic(rng, depth - 1)
    power = rng.choice(["2", "2", "3", "-1", "0", "1/3", "2/3", "3/2", "-1/2", "1/4"])
    shapes = [f"({a} {op} {b})" for op in "++--**/"] + [f"sqrt({a})", f"sqrt({a}*{b}**2)", f"({a})**({power})"]
    return rng.choice([*shapes, f"abs({a})", f"{rng.choice(['max', 'min'])}({a}, {b})", f"(-{a})"])


def shows(goal, facts=(), given=(), names=(), budget=60, weighted=False):
    """The goals that the rule leaves, or None if it refuses."""
    sequent = Sequent.of(Problem(goal, (*facts,)))
    with suppress(CertificateError):
        return apply(sequent, Step("differences", (number(budget), number(int(weighted)), *names), tuple(given)))
    return None


def test_what_is_shown_holds_on_a_grid(oracle, generator):
    rng, shown = generator.rng, 0
    for _ in range(500):
        ranges = [
            parse_formula(part.format(name)) for name in "xy" for part in rng.choice(RANGES).split(" and ") if part
        ]
        relations = ["<=", "<", ">=", ">", "!=", "=="]
        goal, fact = (parse_formula(f"{algebraic(rng, d)} {rng.choice(relations)} {algebraic(rng, 1)}") for d in (3, 1))
        facts = [*ranges, *[fact] * (rng.random() < 0.4)]
        if shows(goal, facts, ranges, budget=15, weighted=rng.random() < 0.5) is not None:
            shown += 1
            for point in ({"x": x, "y": y} for x in VALUES for y in VALUES):
                if all(oracle.outcome(fact, point) is True for fact in facts):
                    assert oracle.outcome(goal, point) is not False, (goal, facts, point)
    assert shown > 40


def test_a_term_is_never_shown_to_avoid_one_of_its_own_values(oracle, generator):
    rng, tried = generator.rng, 0
    for _ in range(300):
        term, point = parse_term(algebraic(rng, 3)), {name: abs(rng.choice(VALUES)) for name in "xy"}
        if not isinstance(oracle.outcome(term, point), str):
            ranges = [make(">" if value else ">=", variable(name), 0) for name, value in point.items()]
            value = term.substitute({name: number(value) for name, value in point.items()})
            goal = make(rng.choice(["<", ">"]), term, value)
            assert shows(goal, ranges, ranges, budget=15) is None, (goal, point)
            tried += 1
    assert tried > 150


@pytest.mark.parametrize(
    ("goal", "given", "holds"),
    [
        ("x^3 + y^3 + z^3 + 3*x*y*z >= x*y*(x + y) + y*z*(y + z) + z*x*(z + x)", "x >= 0; y >= 0; z >= 0", True),
        ("x^3 + y^3 + z^3 + 3*x*y*z > x*y*(x + y) + y*z*(y + z) + z*x*(z + x)", "x > 0; y > 0; z > 0", False),
        ("x^3 + y^3 + z^3 >= 3*x*y*z", "x >= 0; y >= 0", False),
        ("sqrt(x) + sqrt(y) > sqrt(x + y)", "x > 0; y > 0", True),
        ("sqrt(x) + sqrt(y) > sqrt(x + y)", "x > 0; y >= 0", False),
        ("x < 1", "x >= 0; x <= 1", False),
        # The root of a square says nothing of the other factor where the square is zero.
        ("sqrt(x^2*(y - 1)) < 0 or y >= 1", "x >= 0; y >= 0", False),
        # This form is the same after some rounds, so a cone that repeats an earlier one is not thereby shown.
        ("(x^2 - 2*y^2)^2 > 0", "x > 0; y > 0", False),
    ],
)
def test_known_cases(goal, given, holds):
    ranges = [parse_formula(text) for text in given.split(";")]
    assert (shows(parse_formula(goal), ranges, ranges) is not None) == holds


def test_the_formulas_are_left_as_goals_and_the_names_must_be_new():
    goal, given = parse_formula("x >= 1"), [parse_formula("t >= 0"), parse_formula("x == 1 + t")]
    left = shows(goal, given=given, names=(variable("t"), parse_term("x - 1")))
    assert [str(sequent.goal) for sequent in left] == ["x - 1 >= 0", "x == 1 + (x - 1)"]
    assert shows(parse_formula("x >= 0"), given=[parse_formula("x >= 0")], names=(variable("x"), number(1))) is None
