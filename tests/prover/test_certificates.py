"""Stored certificates keep replaying, and altered ones do not."""

import copy
import json
import re
from contextlib import suppress
from pathlib import Path

import pytest

from theory import Certificate, CertificateError, check
from theory.proof.axioms import AXIOMS
from theory.proof.rules import RULES

# Written by version 1. Never regenerate this file: it stands for the certificates that users have saved.
STORED = [json.loads(line) for line in (Path(__file__).parent / "version1.jsonl").read_text().splitlines()]


def verdict_of(document):
    with suppress(CertificateError):
        return check(Certificate.from_json(document))
    return "rejected"


def places(node, path=()):
    """The path of every field, at every depth."""
    entries = node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ()
    for key, value in entries:
        yield (*path, key)
        yield from places(value, (*path, key))


def variants(value):
    if isinstance(value, str):
        yield from (
            re.sub(r"\d+", lambda m: str(int(m.group()) + 1), value, count=1),
            f"-{value}",
            "proved",
            "increasing",
        )
        yield from (value.translate(str.maketrans("<>", "><")), value.replace("= ", " "), value.replace("+", "-", 1))
    yield from (None, 2, [], {})


def alterations(document):
    for *route, key in places(document):
        for index in range(-1, 11):
            altered = parent = copy.deepcopy(document)
            for step in route:
                parent = parent[step]
            if index < 0:
                del parent[key]
            elif index < len(options := list(variants(parent[key]))):
                parent[key] = options[index]
            if altered != document:
                yield altered


def is_consistent(certificate, oracle):
    problem = certificate.problem
    if certificate.witness is None:
        points = oracle.points(problem.assumptions, problem.integers, sorted(problem.variables()))
        return all(oracle.outcome(problem.goal, point) in (True, "unclear") for point in points)
    point = {name: oracle.value(value, {}) for name, value in certificate.witness.items()}
    met = all(oracle.outcome(assumption, point) in (True, "unclear") for assumption in problem.assumptions)
    return met and oracle.outcome(problem.goal, point) in (
        "unclear",
        certificate.verdict == "undefined" and "undefined",
    )


def test_stored_certificates_replay_and_cover_every_rule():
    assert [verdict_of(document) for document in STORED] == [document["verdict"] for document in STORED]
    assert set(re.findall(r'"rule": "([^"]+)"', json.dumps(STORED))) >= set(RULES) - set(AXIOMS)


@pytest.mark.parametrize("document", [d for d in STORED if len(json.dumps(d)) < 620], ids=lambda d: d["claim"])
def test_any_one_altered_field_is_rejected_unless_the_result_is_still_right(document, oracle):
    outcomes = [(altered, verdict_of(altered)) for altered in alterations(document)]
    accepted = {
        Certificate.from_json(altered).problem: altered for altered, verdict in outcomes if verdict != "rejected"
    }
    assert len(accepted) < len(outcomes) / 4
    for altered in accepted.values():
        assert is_consistent(Certificate.from_json(altered), oracle), altered


def test_evidence_attached_to_a_claim_of_the_opposite_verdict_is_rejected():
    rejected = 0
    for host in STORED:
        for donor in STORED:
            if (host["verdict"] == "proved") != (donor["verdict"] == "proved"):
                graft = donor | {name: host[name] for name in ("claim", "assume", "integers")}
                assert verdict_of(graft) == "rejected"
                rejected += 1
    assert rejected > 50


def test_a_later_version_is_refused_by_name():
    with pytest.raises(CertificateError, match="version 3"):
        Certificate.from_json(STORED[0] | {"version": 3})


def written(claim, **fields):
    return {"format": "hullcheck-certificate", "version": 1, "claim": claim, "assume": [], "integers": []} | fields


@pytest.mark.parametrize("entry", ["n", "n ", "m, n", "(n)", "n\u200b"])
def test_a_variable_shown_as_an_integer_is_treated_as_one(entry):
    real = written("n^2 >= n", verdict="refuted", witness={"n": "1/2"})
    assert verdict_of(real) == "refuted"
    assert verdict_of(real | {"integers": [entry]}) == "rejected"


@pytest.mark.parametrize(
    ("claim", "assume", "witness", "shown"),
    [
        ("x > 0", [], {"x": "0"}, "refuted"),
        ("log(x) > 0 and x > 5", [], {"x": "0"}, "undefined"),
        ("x > 0", [], {"x": "1/0"}, None),
        ("x > 0", [], {"x": "-x"}, None),
        ("x > 0", [], {}, None),
        ("x > 0", ["not 1/x > 0"], {"x": "0"}, None),
        ("x > 0", ["x == 0 or log(x) < 0"], {"x": "0"}, None),
        ("x^x == 1", [], {"x": "log(4) - 2*log(2)"}, None),
        ("sqrt(x) == 0", [], {"x": "log(4) - 2*log(2)"}, None),
        ("1/x != 0", [], {"x": "log(4) - 2*log(2)"}, "undefined"),
        ("(-2)^x == -8", [], {"x": "log(8)/log(2)"}, None),
        ("floor(x) == 2", [], {"x": "log(8)/log(2)"}, "refuted"),
        ("binomial(x, 3) == 1", [], {"x": "log(8)/log(2)"}, None),
        ("(-8)^x == -2", [], {"x": "1/3"}, "undefined"),
        ("factorial(x) > 0", [], {"x": "1/2"}, "undefined"),
        ("tanh(x) < 1", [], {"x": "10^30"}, None),
        ("max(x, 3) <= 3", [], {"x": "3 + exp(-10^4)"}, "refuted"),
        ("erfc(x) < exp(-x^2)", [], {"x": "exp(exp(100))"}, None),
    ],
)
def test_a_witness_supports_only_the_verdict_that_it_shows(claim, assume, witness, shown):
    for verdict in ("proved", "refuted", "undefined"):
        document = written(claim, assume=assume, verdict=verdict, witness=witness)
        assert verdict_of(document) == (verdict if verdict == shown else "rejected")


def test_a_number_too_long_to_write_is_a_rejection_and_no_crash():
    document = written("log(1 + exp(10^5000)) > 10^5001", verdict="proved", proof={"rule": "claim"})
    with pytest.raises(CertificateError, match="too large"):
        check(Certificate.from_json(document))
