"""Ways to a wrong verdict through the public API. Each must end in a refusal or in `undecided`."""

import json

import pytest

from theory import (
    Cases,
    Exists,
    Have,
    Integrate,
    Ledger,
    Let,
    Paper,
    Pointwise,
    Predicate,
    Same,
    Term,
    Unlikely,
    Witness,
    units,
)
from theory.search.outcome import Outcome

TERMS = [
    Term("size(K, s)", "a number"),
    Term("noise(K)", "a random number", random=True),
    Term("miss(K, t)", "a probability", fails="noise(K) <= t"),
    Predicate("within(K, s)", "a property"),
]
paper = Paper("toy", terms=TERMS)
below = paper.cited("below", reference="-", claim="noise(K) <= 0", failure="1/2")
above = paper.cited("above", reference="-", claim="noise(K) > 0", failure="1/2")


def judge(**fields):
    return Ledger(timeout=2).result(paper.claim("subject", **fields))


@pytest.mark.parametrize("kind", ["proved", "derived", "refuted", "cited", "argued"])
def test_a_verdict_cannot_be_typed_in(kind):
    with pytest.raises(ValueError, match=r"no field kind"):
        judge(claim="size(K, 1) <= 0", kind=kind)


def test_what_events_say_of_an_integral_does_not_become_sure():
    wrong = Integrate("integral(1/x**2, x, 1, inf)", antiderivative="1 - 1/x", decay=("noise(K)", "1"))
    right = Integrate("integral(1/x**2, x, 1, inf)", antiderivative="-1/x", decay=("1", "1"))
    with pytest.raises(ValueError, match="random"):
        judge(claim="noise(K) > 5", failure="integral(1/x**2, x, 1, inf)/10", uses=[below, above, wrong, right])


def test_claims_with_one_id_do_not_share_their_constants():
    upper = paper.cited("twin", reference="-", exists={"c": Exists()}, claim="size(K, 1) <= c")
    lower = paper.cited("twin", reference="-", exists={"c": Exists()}, claim="size(K, 2) >= c")
    with pytest.raises(ValueError, match=r"two claims have the id toy\.twin"):
        judge(claim="size(K, 1) <= size(K, 2)", uses=[upper, lower])


@pytest.mark.parametrize("claim", ["x < inf", "integral(exp(x), x, inf, 0) <= 1"])
def test_infinity_is_not_read_as_a_variable(claim):
    with pytest.raises(ValueError, match=r"inf (would be a real variable|may stand only as the end)"):
        judge(claim=claim)


@pytest.mark.parametrize(
    "fields",
    [
        {"constants": {"gamma ": "31"}, "claim": "gamma >= 1"},
        {"let": {"π": "4"}, "claim": "π >= 4"},
        {"exists": {"e": Exists()}, "claim": "e >= 3", "witnesses": [Witness({})]},
        {"claim": "size(K, 1) <= 1", "uses": [Let(size="1")]},
    ],
)
def test_a_name_that_formulas_read_otherwise_is_refused(fields):
    with pytest.raises(ValueError, match="cannot be used as a name"):
        judge(**fields)


@pytest.mark.parametrize(
    "make", [lambda: Term("ln(x)", ""), lambda: Term("p(e)", "", fails="e > 1"), lambda: Term("p(t, t)", "")]
)
def test_a_signature_that_formulas_read_otherwise_is_refused(make):
    with pytest.raises(ValueError, match=r"name|twice"):
        make()


@pytest.mark.parametrize("event", ["liar(t) >= t", "echo(t) >= t"])
def test_a_probability_cannot_be_defined_by_an_event_about_itself(event):
    terms = [Term("liar(t)", "", fails=event), Term("echo(t)", "", fails="liar(t) < t")]
    steps = [Cases("liar(1/2) >= 1/2", then=[Unlikely("liar(1/2) <= 0")])]
    with pytest.raises(ValueError, match="may not mention liar"):
        Ledger(timeout=2).result(Paper("toy", terms=terms).claim("subject", claim="liar(1/2) < 1/2", uses=steps))


def test_a_probability_cannot_be_declared_whole():
    with pytest.raises(ValueError, match="cannot be declared a count"):
        Term("miss(t)", "", fails="noise() <= t", integer=True)


def test_a_cycle_is_refused():
    steps = []
    circular = paper.claim("circular", claim="size(K, 1) <= 0", uses=[Have("size(K, 1) <= 0", by=steps)])
    steps.append(circular)
    with pytest.raises(ValueError, match=r"toy\.circular -> toy\.circular"):
        Ledger().result(circular)


def test_a_later_change_to_a_shared_list_leaves_a_claim_as_written():
    setting = ["x > 0"]
    claim = paper.claim("early", assume=setting, claim="x >= 1")
    setting.append("x > 2")
    assert Ledger().result(claim).verdict == "refuted"


@pytest.mark.parametrize(
    "assume",
    [
        ["size(K, sqrt(-1 - s*s)) > 0"],
        ["within(K, 1/(s - s))"],
        ["size(K, a) > 1", "size(K, b) < 0", "a == b"],
        ["within(K, 2*s)", "not within(K, s + s)"],
        ["miss(K, 1) > 1"],
    ],
)
def test_a_contradiction_cannot_hide_inside_opaque_terms(assume):
    result = judge(assume=assume, claim=assume[0])
    assert (result.verdict, result.reason) == ("undecided", "its hypotheses contradict each other")


def test_one_term_may_differ_at_different_arguments():
    assert judge(assume=["size(K, a) > 1", "size(K, b) < 0"], claim="size(K, a) > size(K, b)").verdict == "proved"


def test_a_tail_bound_must_be_about_something_random():
    with pytest.raises(ValueError, match="random=True"):
        Ledger().result(paper.cited("tail", reference="-", claim="size(K, 1) <= t", failure="exp(-t)"))


def test_a_premise_cannot_pass_from_one_outcome_to_a_mean():
    with pytest.raises(ValueError, match="one outcome"):
        Ledger().result(paper.cited("mean", reference="-", assume=["noise(K) <= b"], claim="size(K, 1) <= b"))


def test_a_probability_keeps_the_meaning_of_its_event_across_papers():
    rare = paper.cited("rare", reference="-", claim="miss(K, 1) >= 1/2")
    other = Paper("other", terms=[TERMS[2], Term("noise(K)", "something else", random=True)])
    with pytest.raises(ValueError, match="speaks of noise"):
        Ledger().result(other.claim("subject", claim="miss(K, 1) >= 1/3", uses=[rare]))


def test_a_borrowed_constant_takes_only_what_it_depends_on():
    vague = paper.cited("vague", reference="-", exists={"c": Exists(["s"])}, claim="size(K, s) <= c")
    with pytest.raises(ValueError, match="does not depend on t"):
        judge(let={"c": vague.constant("c", t=1)}, claim="c > 0")


def test_units_does_not_capture_the_claims_own_names():
    bound = paper.cited("bound", reference="-", claim="size(K, 1) <= unit*s")
    with pytest.raises(ValueError, match="unit"):
        units(bound, {"unit": 1}, 1)
    with pytest.raises(ValueError, match="sgima"):
        units(paper.cited("other", reference="-", claim="size(K, 1) <= sigma"), {"sgima": 1}, 1)


@pytest.mark.parametrize(
    "fields",
    [
        # The variable of integration does not capture the value given to s.
        {
            "claim": "integral(x, x, 0, 1) == x",
            "uses": [
                paper.claim(
                    "flat",
                    claim="integral(s, x, 0, 1) == s",
                    uses=[Integrate("integral(s, x, 0, 1)", antiderivative="s*x")],
                ).at(s="x")
            ],
        },
        # Values are put in all at once.
        {"claim": "b <= a", "uses": [paper.claim("order", assume=["a <= b"], claim="a <= b").at(a="b", b="a")]},
        # A name is forgotten with its block, and what was shown of it does not pass to the next of that name.
        {"claim": "-exp(t) > 0", "uses": [Have("exp(t) > 0", by=[Let(u="exp(t)"), Have("u > 0")]), Let(u="-exp(t)")]},
        # A case that holds on some outcomes is no fact about all.
        {"claim": "miss(K, 0) <= 0", "uses": [Cases("noise(K) <= 0", then=[Unlikely("miss(K, 0) <= 0")])]},
        {"assume": ["noise(K) <= 0"], "claim": "miss(K, 0) <= 0", "uses": [Unlikely("miss(K, 0) <= 0")]},
        # Events that exclude each other say nothing of what is not random.
        {"claim": "noise(K) > 5", "failure": "1/10", "uses": [below, above, Have("0 > 1")]},
        {
            "claim": "noise(K) > 5",
            "failure": "1/10",
            "uses": [below, above, Same("size(noise(K), 1)", "size(1, 1)"), Have("size(1, 1) != size(1, 1)")],
        },
        # The ends of an integral must be in order.
        {
            "assume": ["integral(0, x, 1, 0) == 0", "integral(1, x, 1, 0) == -1"],
            "claim": "0 <= -1",
            "uses": [Pointwise("integral(0, x, 1, 0) <= integral(1, x, 1, 0)")],
        },
    ],
)
def test_a_false_claim_does_not_hold(fields):
    assert not judge(**fields).holds


def stored(tmp_path, claim):
    claim.paper.certificates = tmp_path / "store.json"
    ledger = Ledger()
    ledger.result(claim)
    ledger.save([claim])
    return json.loads(claim.paper.certificates.read_text())


@pytest.mark.parametrize("change", [{"assume": []}, {"claim": "x >= 1"}, {"integers": ["x"], "assume": []}])
def test_an_edited_certificate_vouches_for_nothing(tmp_path, change):
    own = Paper("own")
    document = stored(tmp_path, own.claim("a", assume=["x >= 1"], claim="x*x >= x"))
    document["claims"]["a"] = [entry | change for entry in document["claims"]["a"]]
    own.certificates.write_text(json.dumps(document))
    for text in ("x*x >= x", "x >= 1"):
        for uses in ([], [Have(text)]):
            assert Ledger().result(own.claim("a", claim=text, uses=uses)).verdict == "refuted"


def test_a_search_that_ran_out_of_time_is_not_remembered(tmp_path, monkeypatch):
    false = Paper("own", certificates=tmp_path / "store.json").cited("a", reference="-", claim="x*x >= x")
    with monkeypatch.context() as patch:
        patch.setattr("theory.search.solve.solve", lambda *_, **__: Outcome("undecided", None, "out of time"))
        hurried = Ledger()
        assert hurried.result(false).verdict == "cited"
    hurried.save([false])
    assert Ledger().result(false).verdict == "refuted"


@pytest.mark.parametrize("entries", [[7, None, "text", {"undecided": []}], 7])
def test_a_damaged_store_is_searched_again_or_refused(tmp_path, entries):
    claim = Paper("own").claim("a", claim="x*x >= 0")
    claim.paper.certificates = tmp_path / "store.json"
    claim.paper.certificates.write_text(json.dumps(stored(tmp_path, claim) | {"claims": {"a": entries}}))
    if isinstance(entries, list):
        assert Ledger().result(claim).verdict == "proved"
    else:
        with pytest.raises(ValueError, match="delete it"):
            Ledger().result(claim)
