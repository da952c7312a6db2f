import pickle
from fractions import Fraction

import pytest

from theory.formula.floating import evaluate
from theory.formula.latex import to_latex
from theory.formula.parse import FormulaError, parse_formula, parse_term
from theory.formula.tree import negate


def test_text_and_pickles_read_back_to_the_same_tree(generator):
    for claim in (generator.claim(4) for _ in range(200)):
        assert parse_formula(str(claim)) == claim == pickle.loads(pickle.dumps(claim))
        assert (latex := to_latex(claim)).count("{") == latex.count("}")


def test_floats_and_negation_agree_with_the_evaluator(generator, oracle):
    point, compared = {"x": Fraction(3, 4), "y": Fraction(2)}, 0
    for claim in (generator.claim(smooth=True) for _ in range(200)):
        if isinstance(truth := oracle.outcome(claim, point), bool):
            assert oracle.outcome(negate(claim), point) is not truth
            exact = float(oracle.value(claim.args[0], point))
            assert evaluate(claim.args[0], {"x": 0.75, "y": 2.0}) == pytest.approx(exact, rel=1e-9, abs=1e-9)
            compared += 1
    assert compared > 50


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("0 < x ≤ 1", "0 < x and x <= 1"),
        ("-x^2 ≥ ln(π)", "-(x**2) >= log(pi)"),
        ("a^b^c = 2·x − 1", "a**(b**c) == 2*x - 1"),
        ("max(a, b, c) ≠ 1e-3", "max(max(a, b), c) != 0.001"),
        ("x > 0,\n y > 0", "x > 0 and y > 0"),
        ("0 < x, x < y, z > 0", "0 < x and x < y and z > 0"),
        ("x < 0 or x > 1, y > 0", "(x < 0 or x > 1) and y > 0"),
        ("2^3^2 > x^1/2*y", "2**(3**2) > ((x**1)/2)*y"),
        ("π*π_1 > 0.05*log_2", "pi*π_1 > 5e-2*log_2"),
    ],
)
def test_spellings(typed, plain):
    assert parse_formula(typed) == parse_formula(plain)


def test_decimals_are_exact():
    assert parse_term("0.1").value == Fraction(1, 10)


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("2x > 0", 1),
        ("|x| > 0", 0),
        ("n! > 0", 1),
        ("x > foo(1)", 4),
        ("log(x, 2) > 0", 0),
        ("(x > 0", 0),
        ("x + 1", 0),
        ("x >", 3),
        ("x^2/2y > 0", 5),
        ("2e > x", 1),
        ("1e−3 > 0", 1),
        ("x² > 0", 1),
        ("a,b > 0", 0),
        ("0 < a, b < 1", 5),
        ("n >= 1 and 1 <= k,  m <= n", 17),
        ("1 >= abs(x), abs(y) > 0", 11),
        ("x*ln2 < 1", 2),
        ("log3(x) > 0", 0),
        ("x < sqrt2", 4),
        ("2*πr > 0", 2),
        ("max(n, 1,000) > 0", 9),
        ("A == \N{GREEK CAPITAL LETTER ALPHA}", 5),
    ],
)
def test_errors_point_at_the_place(text, position):
    with pytest.raises(FormulaError) as caught:
        parse_formula(text)
    assert caught.value.position == position


@pytest.mark.parametrize(
    ("text", "latex"),
    [("a*(-b*c)", r"a\, \left(-b\, c\right)"), ("factorial(factorial(n))", r"\left(n!\right)!")],
)
def test_latex_keeps_the_brackets_that_change_the_meaning(text, latex):
    assert to_latex(parse_term(text)) == latex


def test_a_number_beyond_floating_point_evaluates_to_infinity():
    assert evaluate(parse_term("1e390 + 1"), {}) == float("inf")


def test_text_is_never_executed(tmp_path):
    with pytest.raises(FormulaError):
        parse_formula(f"open({str(tmp_path / 'made')!r}, 'w') > 0")
    assert not list(tmp_path.iterdir())
