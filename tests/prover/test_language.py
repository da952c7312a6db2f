"""Reading and printing formulas with sorts and binders."""

import json
import pickle
from pathlib import Path

import pytest

from theory.formula.domain import conditions
from theory.formula.parse import FormulaError, declare, parse_formula
from theory.formula.tree import variable

GIVEN = {
    **{"X": "random", "Y": "random", "Z": "random[]", "G": "random vector", "A": "event[]", "K": "set"},
    **{"u": "vector", "v": "vector", "p": "vector[]", "a": "real[]", "B": "real[][]", "n": "integer"},
    **{"f": "vector -> real", "h": "real, vector -> real", "F": "real[] -> real"},
}
STEPS = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/steps.jsonl").read_bytes().splitlines()]


def read(text, given=GIVEN):
    names, integers = declare(given)
    return parse_formula(text, names=names, integers=integers)


@pytest.mark.parametrize(
    "text",
    [
        "Pr(any(Z[j] > t for j in range(n))) <= sum(Pr(A[j]) for j in range(1, n + 1))",
        "sup(dot(u, w) - norm(w)**2 for w in K if norm(w) <= s) >= inf(f(w) for w in vectors)",
        "E(X*E(Y)) == Var(X if Y > 0 else 0)",
        "E(sum(sum(B[i][j]*Z[i] for j in range(i)) for i in range(n))) <= 0",
        "integral(integral(x*y, y, 0, x), x, -inf, inf) <= sum(1/k**2 for k in range(1, inf))",
        "independent(Z[i] for i in range(n)) and independent(X, G) and normal(X, 0, 1) and rademacher(Y)",
        "u in K and not v in K and u == 0 and always(X >= 0) and implies(t > 0, h(t, u) > 0)",
        "E(F(Z)) <= F(a) + F([a[i]**2 for i in integers])",
        "all(X[w] <= X[w1] for w in outcomes for w1 in outcomes)",
        "f(some(w for w in K if f(w) <= 0)) <= max(f(p[i]) for i in range(n))",
        "all(f(x) <= 0 for x in {u + w for w in K}) or any(f(x) > 0 for x in {u, v})",
    ],
)
def test_text_and_pickles_read_back_to_the_same_tree(text):
    tree = read(text)
    assert read(str(tree)) == tree == pickle.loads(pickle.dumps(tree))


@pytest.mark.parametrize("text", ["H(h) > 0", "T(B) > 0", "T([[B[j][i] for j in integers] for i in integers]) > 0"])
def test_a_function_of_two_arguments_is_printed_by_its_name(text):
    assert str(read(text, {**GIVEN, "H": "(real, vector -> real) -> real", "T": "real[][] -> real"})) == text


def test_steps_are_printed_as_they_were_typed():
    for step in STEPS:
        assert str(read(step["claim"], step["given"])) == step["claim"]


def test_bound_names_do_not_matter_and_are_never_captured():
    total = read("sum(a[i]*t for i in range(n)) > 0")
    assert total == read("sum(a[k]*t for k in range(n)) > 0")
    assert str(total.substitute({"t": variable("i")})) == "sum(a[i1]*i for i1 in range(n)) > 0"


def test_new_built_ins_are_still_variables():
    assert parse_formula("E*gamma + sum + in > for").variables() == {"E", "gamma", "sum", "in", "for"}


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("E(X/t) > 0", ["t != 0", "integrable(X/t)"]),
        ("Var(log(X)) > 0", ["always(X > 0)", "integrable(log(X))", "integrable(log(X)**2)"]),
        ("(1/t if t > 0 else 0) > 0", ["implies(t > 0, t != 0)"]),
        ("sum(1/t for i in range(n)) > 0", ["all(t != 0 for i in range(n))"]),
        ("sum(a[i] for i in range(inf)) > 0", ["integrable(a[i] for i in range(inf))"]),
        ("sup(f(w) for w in K) > 0", ["any(0 == 0 for x in K)", "any(all(f(w) <= b for w in K) for b in reals)"]),
    ],
)
def test_conditions_of_definedness(text, needed):
    assert list(map(str, conditions(read(text)))) == needed


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("1 + u > 0", 0, "cannot take a number and a vector"),
        ("t < abs(u)", 4, "write norm"),
        ("0 <= u*v", 5, "write dot"),
        ("dot(u, w) > 0", 7, "declare the sort of w"),
        ("t + E(W) > 0", 6, "nothing here is random"),
        ("E[X] > 0", 0, r"write E\(...\)"),
        ("a[t] > 0", 2, "an index must be a whole number"),
        ("a[-1] > 0", 2, "indexed from 0"),
        ("sum(a[i] for i in range(m)) > 0", 24, "declare its variables as integers"),
        ("sum(f(w) for w in K) > 0", 0, "runs over a range"),
        ("Pr(X) > 0", 0, "takes a formula"),
        ("Z > 0", 0, "a number is expected"),
        ("sup(x for x in L) > 0", 15, "a range or a set"),
        ("[t + 1]*2 > 0", 0, "round ones"),
    ],
)
def test_an_ill_sorted_formula_is_refused_at_the_place(text, position, cause):
    with pytest.raises(FormulaError, match=cause) as caught:
        read(text)
    assert caught.value.position == position


def test_an_unknown_function_is_not_advised_to_become_a_variable():
    with pytest.raises(FormulaError) as caught:
        parse_formula("1 - zeta(x) <= 1")
    assert "zeta*" not in str(caught.value)
