"""Formulas that could be read as something other than what they say."""

import pytest

from tests.models.reading import read
from theory import prove
from theory.formula.sorts import SortError, read_sort
from theory.proof.models.judge import judge
from theory.proof.models.model import Model
from theory.proof.problem import CertificateError


@pytest.mark.parametrize("sort", ["set of integer", "set of integer[]", "real -> (set of integer)"])
def test_a_set_of_integers_is_not_taken_for_a_set_of_reals(sort):
    with pytest.raises(SortError, match="members are whole"):
        read_sort(sort)


@pytest.mark.parametrize(
    ("sort", "whole"),
    [("integer[][]", True), ("(real -> integer)[]", True), ("real -> (integer)", True), ("integer[] -> real", False)],
)
def test_brackets_do_not_hide_that_values_are_whole(sort, whole):
    assert read_sort(sort)[1] == whole


@pytest.mark.parametrize(
    ("claim", "assume", "verdict"),
    [
        ("log(x) in reals", [], "refuted"),
        ("log(x) in reals", ["x > 1"], "proved"),
        ("1/x in interval(-inf, inf)", [], "refuted"),
    ],
)
def test_a_term_without_a_value_is_not_a_real_number(claim, assume, verdict):
    assert prove(claim, assume).verdict == verdict


def test_the_judge_and_the_rules_agree_that_anything_is_integrable_on_an_empty_interval():
    with pytest.raises(CertificateError, match="the claim holds"):
        judge(*read("integrable(1 for x in interval(1, 0))"), Model({}))
    assert judge(*read("integral(1, x, 1, 0) == 0"), Model({})) == "undefined"
