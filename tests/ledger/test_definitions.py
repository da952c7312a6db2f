"""What a definition lets a claim leave unsaid: the sorts of its arguments, and an understood last one."""

import pytest

from theory import Ledger, Paper, bundled
from theory.ledger.claim import ClaimError


@pytest.fixture
def paper():
    made = Paper("mine")
    made.define("along(u, v)", "dot(u, v)", given={"u": "vector", "v": "vector"}, understood="v")
    return made


def verdict(claim):
    return Ledger().result(claim).verdict


def test_a_letter_takes_the_sort_of_the_parameter_that_it_is_passed_to(paper):
    assert verdict(paper.claim("bound", claim="along(a, b) <= norm(a)*norm(b)")) == "proved"
    assert verdict(paper.claim("wrong", claim="along(a, b) <= norm(a)")) == "refuted"


def test_a_declared_sort_and_a_bound_letter_are_left_alone(paper):
    with pytest.raises(ClaimError, match="a vector is expected"):
        verdict(paper.claim("declared", given={"a": "real"}, claim="along(a, b) <= 1"))
    both = paper.claim("both", assume=["a > 0"], claim="all(along(a, a) >= 0 for a in vectors) and a >= 0")
    assert verdict(both) == "proved"


def test_an_understood_argument_is_the_variable_of_its_name(paper):
    assert verdict(paper.claim("same", claim="along(a) == along(a, v)")) == "proved"
    assert verdict(paper.claim("other", claim="along(a) == along(a, b)")) == "refuted"
    with pytest.raises(ClaimError, match="only the last parameter"):
        paper.define("gap(s, t)", "s - t", understood="s")


def test_a_bundled_result_needs_only_its_papers_terms():
    prop1 = bundled("bellec")["bellec.prop1"]
    mine = Paper("mine", terms=prop1.paper.terms.values())
    setting = {"assume": prop1.assume, "integers": ["M", "n"], "uses": [prop1]}
    assert verdict(mine.claim("corollary", claim="width(K, s) <= s*sqrt(n)", **setting)) == "derived"
