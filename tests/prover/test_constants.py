from fractions import Fraction

import mpmath
import pytest

from theory import Answer, CertificateError, best_constant, check, prove


@pytest.mark.parametrize(
    ("claim", "assume", "integers", "goal", "threshold", "label"),
    [
        ("64*(3/2+log(4*c)) <= c**2/4", ["c >= 1"], [], "min", 41.11289, "best"),
        ("16*(3/2+log(4*c)) <= c**2/4", ["c >= 1"], [], "min", 19.34753, "best"),
        # Without c >= 1 the claim holds again near 0.
        ("16*(3/2+log(4*c)) <= c**2/4", [], [], "min", 19.34753, "local"),
        ("min(x,1) <= c*(1-exp(-x))", ["x >= 0"], [], "min", 1 / (1 - 1 / mpmath.e), "best"),
        ("cosh(x) <= exp(c*x^2)", [], [], "min", 0.5, "best"),
        ("exp(x) >= c*x", ["x > 0"], [], "max", mpmath.e, "best"),
        ("x*log(x) >= c", ["x > 0"], [], "max", -1 / mpmath.e, "best"),
        ("factorial(n) <= c*sqrt(n)*(n/e)^n", ["n >= 1"], ["n"], "min", mpmath.e, "best"),
        ("log(1-x) >= -x-x^2", ["0 <= x <= c", "c < 1"], [], "max", 0.6838026, "best"),
    ],
)
def test_the_bracket_holds_the_threshold(claim, assume, integers, goal, threshold, label):
    bracket = best_constant(claim, "c", assume, integers, goal=goal, timeout=600)
    low, high = (bracket.fails, bracket.holds) if goal == "min" else (bracket.holds, bracket.fails)
    slack = 3e-7 * abs(threshold)
    assert float(low) - slack <= threshold <= float(high) + slack
    assert 0 < high - low <= Fraction(1, 10**6) * abs(high)
    assert bracket.label == label
    assert (check(bracket.proof.certificate), check(bracket.refutation.certificate)) == ("proved", "refuted")
    assert (bracket.beyond is not None) == (label == "best")
    assert (bracket.certificate and check(bracket.certificate)) == ("best" if label == "best" else None)


def test_a_whole_constant_is_bracketed_by_neighbours():
    bracket = best_constant("n^3 <= 2^n", "k", ["n >= k"], ["n", "k"], timeout=600)
    assert (bracket.fails, bracket.holds, bracket.label) == (9, 10, "best")


def test_a_finer_tolerance():
    bracket = best_constant("c^2 >= 2", "c", ["c > 0"], rtol=1e-20, timeout=600)
    assert bracket.fails**2 < 2 < bracket.holds**2 < 2 + Fraction(1, 10**19)


@pytest.mark.parametrize(("claim", "missing"), [("x <= c", "holds"), ("c^2 >= 0", "fails")])
def test_no_threshold_is_invented(claim, missing):
    bracket = best_constant(claim, "c", timeout=600)
    assert (bracket.label, getattr(bracket, missing)) == ("undecided", None)


@pytest.mark.parametrize("arguments", [{"constant": "z"}, {"goal": "least"}, {"rtol": 0}, {"timeout": -1}])
def test_bad_arguments(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        best_constant(**{"claim": "c >= 1", "constant": "c"} | arguments)


@pytest.mark.parametrize(
    ("claim", "assume", "holds_again"),
    [
        ("c^2 + sqrt(x+c) >= 1", ["x + c >= 0"], "-2"),
        ("c^2 + log(1+x+c)^2 >= 1", ["x + c > -1"], "-2"),
        ("c^2 + abs(x + c) >= 1", ["sqrt(x + c) >= 0"], "-2"),
        ("c^2 + x^2 >= 1", ["x >= c - 1"], "-2"),
    ],
)
def test_a_witness_that_breaks_the_assumptions_refutes_nothing(claim, assume, holds_again):
    assert prove(claim, [*assume, f"c == {holds_again}"], timeout=60).verdict == "proved"
    bracket = best_constant(claim, "c", assume, rtol=1e-2, timeout=600)
    assert (bracket.label, bracket.certificate) == ("local", None)


def test_best_is_a_checked_statement():
    document = best_constant("2*x <= c + x^2", "c", timeout=600).certificate.to_json()
    assert check(Answer.from_json(document)) == "best"
    forgeries = [
        {"question": "greatest"},
        {"values": {"holds": "1/2", "fails": document["values"]["fails"]}},
        {"values": {"holds": "1", "fails": "2"}},
        {"witness": {"x": "5"}},
        {"assume": ["x >= 2"]},
        {"proofs": document["proofs"][:-1]},
    ]
    for forgery in forgeries:
        with pytest.raises(CertificateError):
            check(Answer.from_json(document | forgery))
