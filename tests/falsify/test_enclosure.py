from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from checks.falsify import Enclosure, Inadmissible, Instance
from checks.falsify.enclosure import apply, as_value, enclose
from checks.falsify.instances import Subject
from checks.falsify.reading import Reading
from theory.formula.parse import parse_formula

EXACTLY = {
    **{"+": mpmath.fadd, "-": mpmath.fsub, "*": mpmath.fmul, "/": mpmath.fdiv, "**": mpmath.power},
    **{"max": max, "min": min},
}
UNARY = ("sqrt", "log", "exp", "floor", "ceil", "cosh", "sinh", "tanh", "erfc", "factorial")
numbers = st.floats(-30, 30, allow_subnormal=False) | st.integers(-4, 4).map(float)
triples = st.lists(numbers, min_size=3, max_size=3).map(sorted) | numbers.map(lambda x: [x, x, x])


def assert_encloses(op, function, *operands):
    with np.errstate(all="ignore"):
        low, high = enclose(apply(op, *(Enclosure(np.float64(a), np.float64(b)) for a, _, b in operands)))
    if not np.isnan([low, high]).all():
        with mpmath.workprec(2200):
            value = function(*(mpmath.mpf(inner) for _, inner, _ in operands))
            assert isinstance(value, mpmath.mpf)
            assert not low > value and not value > high


@settings(max_examples=300)
@given(st.sampled_from(list(EXACTLY)), triples, triples)
def test_binary_operations_enclose_the_exact_value(op, a, b):
    assert_encloses(op, EXACTLY[op], a, b)


@settings(max_examples=150)
@given(st.sampled_from(UNARY), triples)
def test_functions_enclose_the_exact_value(op, a):
    assert_encloses(op, getattr(mpmath, op), a)


def test_underflow_is_not_taken_for_zero():
    with np.errstate(all="ignore"):
        assert apply("exp", Fraction(-(10**6))).high > 0


def reading(**values):
    return Reading(Subject("test", None, {}, "holds", None), Instance(values, {}))


@pytest.mark.parametrize(
    ("text", "holds", "fails"),
    [
        ("x/3*3 <= x", True, False),
        ("x < x", False, True),
        ("exp(log(x)) <= x", False, False),
        ("sqrt(x)**2 == x", False, False),
        ("x + 1e-30 != x", True, False),
        ("x + 1e-6 == x", False, True),
        ("sqrt(-x) <= 1", False, False),
        ("1/(x - x) >= 0", False, False),
        ("x > 1 or log(x) < 0", True, False),
    ],
)
def test_truth_is_certain_or_withheld(text, holds, fails):
    with np.errstate(all="ignore"):
        assert tuple(map(bool, reading(x=0.1).truth(parse_formula(text)))) == (holds, fails)


@pytest.mark.parametrize(
    ("text", "ratio"),
    [
        ("x <= 4*x", 0.25),
        ("x >= 3*x", 3),
        ("-x <= x", 0),
        ("-4*x <= -x", 0.25),
        ("x <= -x", np.inf),
        ("x <= 0", np.inf),
        ("0 <= 0*x", 0),
        ("x <= 4*x and x <= 2*x", 0.5),
        ("x <= 1 or x <= x/2", 0),
        ("x >= 1 or x <= 4*x", 0.25),
    ],
)
def test_ratio_is_measured_over_allowed(text, ratio):
    with np.errstate(all="ignore"):
        assert reading(x=0.1).ratio(parse_formula(text)) == pytest.approx((ratio, ratio))


def test_an_undefined_bound_is_no_violation():
    with np.errstate(all="ignore"), pytest.raises(Inadmissible):
        reading(x=0.1).ratio(parse_formula("1 <= sqrt(log(x))"))


def test_only_a_hypothesis_may_be_an_equation_to_rounding():
    assert reading(x=0.1).meets(parse_formula("sqrt(x)**2 == x"))
    assert not reading(x=0.1).meets(parse_formula("x + 1e-6 == x"))


def test_a_single_precision_value_is_not_trusted_to_twelve_digits():
    low, high = as_value(np.float32([0.1]))
    assert low.dtype == np.float64 and low < 0.1 < high
