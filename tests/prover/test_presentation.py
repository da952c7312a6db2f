"""Formulas are tidied for a reader, and keep their values."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from theory.formula.floating import evaluate
from theory.formula.parse import declare, parse_formula
from theory.formula.tree import make, number, variable
from theory.presentation import presented

NAMES = declare({"X": "random", "a": "real[]", "u": "vector", "n": "integer"})[0]
LEAVES = st.sampled_from([*map(variable, "xy"), *map(number, (0, 1, -1, 2, 3))])
TERMS = st.recursive(
    LEAVES,
    lambda parts: (
        st.builds(make, st.sampled_from("+-*/"), parts, parts)
        | st.builds(make, st.sampled_from(["neg", "abs"]), parts)
        | st.builds(make, st.just("**"), parts, st.integers(0, 3))
    ),
    max_leaves=10,
)


@pytest.mark.parametrize(
    ("built", "written"),
    [
        ("1/t*E(X) + -1*E(1 if X >= t else 0) >= 0", "Pr(X >= t) <= E(X)/t"),
        ("E((X - E(X))**2) <= v*1", "Var(X) <= v"),
        ("c*sum(1 for i in range(n)) <= (n - 0)*c*c", "c*n <= n*c**2"),
        ("sup(a[i] for i in range(0 + 1, n)) <= abs(-1)*norm(1*u)", "max(a[i] for i in range(1, n)) <= norm(u)"),
        ("norm(u - u) <= 0", "norm(u - u) <= 0"),
    ],
)
def test_a_formula_is_shown_as_it_would_be_written(built, written):
    assert str(presented(parse_formula(built, names=NAMES))) == written


@given(st.lists(TERMS, min_size=10, max_size=10))
def test_tidying_keeps_the_value_wherever_there_is_one(terms):
    point = {"x": np.array([1.25, -0.75]), "y": np.array([-2.5, 0.375])}
    for term in terms:
        with np.errstate(all="ignore"):
            if all(np.isfinite(evaluate(part, point)).all() for part in term.walk()):
                assert evaluate(presented(term), point) - evaluate(term, point) == pytest.approx(0, abs=1e-6)
