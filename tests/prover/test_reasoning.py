"""`prove` on steps about sums, vectors, suprema and probability."""

import json
from functools import cache
from pathlib import Path

import pytest

from theory import Certificate, CertificateError, bundled, check, prove

ROOT = Path(__file__).parents[2]
FILES = [ROOT / "tests/cases/steps.jsonl", *sorted(ROOT.glob("benchmarks/claims/steps*.jsonl"))]
OUTSIDE, *OWN = ({row["id"]: row for row in map(json.loads, path.read_bytes().splitlines())} for path in FILES)
ROWS = {name: row for rows in (*OWN, OUTSIDE) for name, row in rows.items()}
# One step for each method that the outside steps do not need.
BY_METHOD = {
    "a potential": "online-gradient-1",
    "a split range": "lasso-cone-1",
    "a tangent plane": "donsker-varadhan-1",
    "a tangent in one variable": "independent-product-5",
    "multipliers": "le-cam-1",
    "a slope from the goal": "sub-exponential-1",
    "independent events": "minimum-tail-1",
    "the pigeonhole": "bonferroni-3",
}


@cache
def settled(name):
    row = ROWS[name]
    return prove(row["claim"], row["assume"], given=row["given"], timeout=60)


@pytest.mark.parametrize("name", [*OUTSIDE, *BY_METHOD.values()])
def test_a_step_is_settled_as_labelled_and_its_certificate_replays(name):
    result = settled(name)
    assert result.verdict == ("proved" if ROWS[name]["truth"] else "refuted")
    assert result.rests_on == []
    assert check(Certificate.from_json(json.loads(json.dumps(result.certificate.to_json())))) == result.verdict


def test_a_proof_does_not_replay_for_a_stronger_claim():
    document = settled("markov-1").certificate.to_json()
    with pytest.raises(CertificateError):
        check(Certificate.from_json({**document, "claim": "Pr(X >= t) <= m/(2*t)"}))


def test_a_step_that_needs_a_cited_result_is_derived_and_names_it():
    result = prove(
        "E(abs(sum(a[i]*X[i] for i in range(n)))) >= 0.7*sqrt(sum(a[i]**2 for i in range(n)))",
        ROWS["khintchine-2"]["assume"],
        given=ROWS["khintchine-2"]["given"],
        timeout=60,
    )
    assert (result.verdict, result.rests_on) == ("derived", ["textbook.khintchine"])
    assert bundled("textbook").claims["textbook.khintchine"].kind == "cited"
    assert check(Certificate.from_json(json.loads(json.dumps(result.certificate.to_json())))) == "derived"


def test_markovs_inequality_reads_as_in_a_book():
    assert settled("markov-1").steps()[-3:] == [
        "(1) at every outcome: (1 if X >= t else 0) <= X/t   [by arithmetic]",
        "(2) Pr(X >= t) <= E(X)/t   [taking means, from (1)]",
        "(3) Pr(X >= t) <= m/t   [by arithmetic, from (2)]",
    ]


@pytest.mark.parametrize("name", [name for name, row in OUTSIDE.items() if row["truth"]])
def test_a_proof_is_told_briefly_without_bookkeeping_and_ends_with_the_claim(name):
    result = settled(name)
    told = [line for line in result.steps() if line.startswith("(")]
    assert 1 <= len(told) <= 16
    assert str(result.problem.goal) in told[-1]
    for clutter in ("*1 ", " - 0 ", "+ -", "E(1 if", "floor(", "in integers", "integrable(", "′", "the rule"):
        assert not any(clutter in line for line in told), clutter


def test_a_step_that_fails_says_in_words_what_is_missing():
    result = prove("sup(f(u) for u in K) >= f(c)", ["c in K"], given={"K": "set", "c": "vector", "f": "vector -> real"})
    assert result.verdict == "undecided"
    assert "it remains to show that sup(f(u) for u in K) is finite" in result.reason
