"""Each rule accepts a sound use and refuses the unsound one beside it."""

import pytest

from theory import Cases, Exists, Have, Integrate, Ledger, Let, Paper, Pointwise, Predicate, Same, Term, Unlikely

paper = Paper(
    "toy",
    terms=[
        Term("size(K, s)", "a number"),
        Term("count(K)", "a count", integer=True),
        Term("noise(K)", "a random number", random=True),
        Term("drift(K)", "another", random=True),
        Term("miss(K, t)", "a probability", fails="noise(K) + drift(K) <= t"),
        Predicate("convex(K)", "a property"),
        Predicate("within(K, s)", "a property with a number"),
    ],
)
linear = paper.cited("linear", reference="-", assume=["convex(K)", "s > 0"], claim="size(K, s) <= s")
noise = paper.cited("noise", reference="-", assume=["x > 0"], claim="noise(K) <= x", failure="exp(-x)")
drift = paper.cited("drift", reference="-", assume=["x > 0"], claim="drift(K) <= x", failure="exp(-x)")


def judge(**fields):
    return Ledger(timeout=2).result(paper.claim("subject", **fields))


def open_formulas(result):
    assert result.verdict == "undecided"
    return [str(line.formula) for line in result.open_obligations]


def test_a_derivation_lists_its_premises():
    result = judge(assume=["convex(K)", "t > 0"], claim="size(K, 2*t) <= 3*t", uses=[linear.at(s="2*t")])
    assert (result.verdict, result.rests_on) == ("derived", (linear,))


def test_dropped_hypotheses_are_the_open_obligations():
    result = judge(claim="size(K, s) <= s", uses=[linear])
    assert open_formulas(result) == ["convex(K)", "s > 0"]


def test_a_fact_about_one_set_says_nothing_of_another():
    result = judge(assume=["convex(K)", "convex(L)"], claim="size(L, 1) <= 1", uses=[linear.at(s=1)])
    assert open_formulas(result) == ["size(L, 1) <= 1"]


def test_a_result_that_fails_supports_nothing():
    false = paper.claim("false", assume=["x > 0"], claim="x >= 1", expect="refuted")
    result = judge(assume=["size(K, 1) > 0"], claim="size(K, 1) >= 1", uses=[false.at(x="size(K, 1)")])
    assert [line.claim for line in result.open_obligations] == ["toy.false"]


@pytest.mark.parametrize(("value", "verdict"), [("count(K) + 1", "derived"), ("size(K, 1)", "undecided")])
def test_an_integer_variable_takes_only_integers(value, verdict):
    gap = paper.cited("gap", reference="-", integers=["n"], claim="size(K, n) <= 0")
    assert judge(claim=f"size(K, {value}) <= 1", uses=[gap.at(n=value)]).verdict == verdict


@pytest.mark.parametrize(
    "fields",
    [
        {"claim": "size(K, 1/s) == size(K, 1/s)"},
        {"let": {"t": "log(s)"}, "claim": "t*t + size(K, 1)**2 >= 0"},
        {"claim": "size(K, s) <= size(K, s)", "uses": [Cases("sqrt(s) > 1")]},
        {"claim": "integral(1, x, 0, inf) >= integral(1, x, 0, inf)"},
    ],
)
def test_naming_or_wrapping_a_term_does_not_hide_that_it_is_undefined(fields):
    assert judge(**fields).verdict == "undecided"


def test_both_cases_must_finish():
    stated = {"assume": ["convex(K)", "s > 0 or size(K, s) <= 0"], "claim": "size(K, s) <= abs(s)"}
    assert judge(**stated, uses=[Cases("s > 0", then=[linear])]).verdict == "derived"
    assert judge(**stated, uses=[Cases("s > 1", then=[linear])]).verdict == "undecided"


def test_facts_inside_have_stay_inside():
    result = judge(assume=["convex(K)"], claim="size(K, 1) <= 1", uses=[Have("size(K, 1) <= 2", by=[linear.at(s=1)])])
    assert open_formulas(result) == ["size(K, 1) <= 1"]


@pytest.mark.parametrize(("other", "verdict"), [("s + s", "proved"), ("s + 1", "undecided")])
def test_same_needs_equal_arguments(other, verdict):
    for known, wanted in (("within(K, 2*s)", f"within(K, {other})"), ("size(K, 2*s) < 1", f"size(K, {other}) < 1")):
        step = Same(known.removesuffix(" < 1"), wanted.removesuffix(" < 1"))
        assert judge(assume=[known], claim=wanted, uses=[step]).verdict == verdict


@pytest.mark.parametrize(
    ("integral", "antiderivative", "value", "verdict"),
    [
        ("integral(1/x**2, x, 1, inf)", "-1/x", "1", "proved"),
        ("integral(1/u**2, u, 1, 2)", "-1/x", "1/2", "proved"),
        ("integral(1/x**2, x, 1, inf)", "-2/x", "2", "refuted"),
        ("integral(1/x**2, x, 1, inf)", "1 - 1/x", "0", "refuted"),
        ("integral(1/x**2, x, -1, 1)", "-1/x", "-2", "undecided"),
    ],
)
def test_an_antiderivative_must_be_right_smooth_and_vanishing(integral, antiderivative, value, verdict):
    step = Integrate(integral, antiderivative=antiderivative, decay=("2", "1"))
    result = judge(claim=f"{integral} == {value}", uses=[step])
    assert result.verdict == verdict and bool(result.open_obligations) == (verdict != "proved")


@pytest.mark.parametrize(("factor", "verdict"), [("2", "derived"), ("1", "undecided")])
def test_integrals_compare_by_their_integrands(factor, verdict):
    ours, model = "integral(size(K, x), x, 1, 2)", "integral(1, x, 1, 2)"
    steps = [Integrate(model, antiderivative="x"), Pointwise(f"{ours} <= {factor}*{model}", by=[linear.at(s="x")])]
    assert judge(assume=["convex(K)", f"{ours} >= 0"], claim=f"{ours} <= 2", uses=steps).verdict == verdict


@pytest.mark.parametrize(("failure", "verdict"), [("2*exp(-x)", "derived"), ("exp(-x)", "undecided")])
def test_every_event_is_paid_for(failure, verdict):
    result = judge(assume=["x > 0"], claim="noise(K) + drift(K) <= 2*x", failure=failure, uses=[noise, drift])
    assert result.verdict == verdict


@pytest.mark.parametrize(("bound", "verdict"), [("2/e", "derived"), ("1/2", "undecided")])
def test_a_probability_term_is_bounded_by_a_union(bound, verdict):
    claim = f"miss(K, 2) <= {bound}"
    assert judge(claim=claim, uses=[Unlikely(claim, by=[noise.at(x=1), drift.at(x=1)])]).verdict == verdict


def test_contradictory_events_do_not_pay_for_themselves():
    above = paper.cited("above", reference="-", claim="noise(K) > 1", failure="9/10")
    assert judge(claim="drift(K) <= 0", failure="1/100", uses=[above, noise.at(x=1)]).verdict == "undecided"


@pytest.mark.parametrize(
    "fields",
    [
        {"claim": "noise(K) <= 1", "uses": [noise.at(x=1)]},
        {"claim": "noise(K) <= 1", "failure": "1/2", "uses": [noise.at(x="drift(K)")]},
        {"claim": "noise(K) <= 1", "failure": "1/2", "uses": [Have("noise(K) <= 1", by=[noise.at(x=1)])]},
        {"claim": "noise(K) <= 1", "failure": "1/2", "uses": [Cases("drift(K) > 0", then=[noise.at(x=1)])]},
        {"assume": ["drift(K) > 0"], "claim": "noise(K) <= 1", "failure": "1/2", "uses": [noise.at(x=1)]},
    ],
)
def test_an_event_cannot_be_taken_where_its_probability_would_be_lost(fields):
    with pytest.raises(ValueError, match=r"probability|random"):
        judge(**fields)


def test_an_unspecified_constant_is_positive_and_otherwise_unknown():
    vague = paper.cited("vague", reference="-", exists={"c": Exists()}, claim="size(K, 1) <= c")
    borrowed = {"let": {"c0": vague.constant("c")}, "uses": [vague]}
    assert judge(exists={"c": Exists(value="c0")}, claim="size(K, 1) <= 2*c", **borrowed).verdict == "derived"
    assert judge(claim="size(K, 1) <= 1000", **borrowed).verdict == "undecided"


def test_a_constant_may_depend_only_on_what_is_declared():
    with pytest.raises(ValueError, match="may depend only on"):
        judge(exists={"c": Exists(value="s")}, assume=["s > 0"], claim="s <= c")


def test_a_hypothesis_cannot_vouch_for_a_constant():
    assert judge(exists={"c": Exists(["s"], "s")}, assume=["c > 0"], claim="s > 0").verdict == "undecided"


def test_contradictory_hypotheses_support_nothing():
    result = judge(assume=["size(K, 1) > 1", "size(K, 1) < 0"], claim="size(K, 1) > 1")
    assert (result.verdict, result.reason) == ("undecided", "its hypotheses contradict each other")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"claim": "size(K, 1) <= 1", "uses": [linear]}, "needs a value for s"),
        ({"claim": "size(K, 1) <= 1", "uses": [linear.at(t=1)]}, "has no variable t"),
        ({"claim": "size(K, 1) <= 1", "uses": [Have("y > 0")]}, "y has no meaning"),
        ({"claim": "size(K, s) <= 1", "uses": [Let(s="1")]}, "already in use"),
        ({"claim": "size(K) <= 1"}, "takes 2 arguments"),
    ],
)
def test_a_miswritten_claim_is_named(fields, message):
    with pytest.raises(ValueError, match=f"toy.subject: .*{message}"):
        judge(**fields)


def test_arithmetic_cannot_be_argued():
    with pytest.raises(ValueError, match="arithmetic is for the prover"):
        Ledger().result(paper.argued("easy", proof="Clear.", claim="x <= 1"))
