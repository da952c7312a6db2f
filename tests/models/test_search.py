"""The search finds what it should, and nothing where there is nothing."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests.models.reading import GIVEN, read
from theory.formula.parse import declare, parse_term
from theory.formula.sorts import Signature
from theory.models import search
from theory.models.arrays import evaluate
from theory.models.search import CHEAP, find_model
from theory.models.show import describe
from theory.proof.models.judge import judge
from theory.proof.models.model import Family, Model

ROOT = Path(__file__).parents[2]
SHARED, OWN = (
    [json.loads(line) for line in (ROOT / folder / "steps.jsonl").read_bytes().splitlines()]
    for folder in ("tests/cases", "benchmarks/claims")
)
STEPS = {step["id"]: step for step in (*OWN, *SHARED)}
HARD = """hoeffding-lemma-2 confidence-radius-2 sample-size-2
gaussian-moments-4 gaussian-sums-8 series-4 integrals-2 unit-vectors-2 defined-parameters-2 correlation-6
symmetric-set-3 sub-gaussian-moments-1 lipschitz-3 frank-wolfe-2 net-2 sgd-step-2
gaussian-vector-4 row-independence-1 vector-samples-3 bounded-differences-2"""


def problem(name):
    step = STEPS[name]
    return read(step["claim"], step["assume"], step["given"])


@pytest.mark.parametrize("name", [*(step["id"] for step in SHARED if not step["truth"]), *HARD.split()])
def test_a_false_step_is_refuted_by_a_model_that_replays(name):
    found = find_model(*problem(name))
    stored = Model.from_json(json.loads(json.dumps(found.model.to_json())))
    assert judge(*problem(name), stored) == found.verdict == "refuted"
    assert "is false" in describe(*problem(name)[:2], stored)[-1]


@pytest.mark.parametrize("name", ["hoeffding-2", "bernstein-scale-2", "gaussian-tail-2"])
def test_the_cheap_search_sees_a_constant_that_is_wrong_by_a_tenth(name):
    assert find_model(*problem(name), effort=CHEAP).verdict == "refuted"


@pytest.mark.parametrize("name", [step["id"] for step in SHARED if step["truth"]])
def test_a_true_step_has_a_model_of_its_hypotheses_and_none_against_it(name):
    goal, assumptions, integers = problem(name)
    assert find_model(None, assumptions, integers, effort=CHEAP) is not None
    assert find_model(goal, assumptions, integers, effort=4000) is None


def test_contradictory_hypotheses_have_no_model():
    assert find_model(None, *read("0 > 1", ["X >= 1", "E(X**2) < 1"])[1:], effort=4000) is None


def test_the_seed_decides_the_model():
    first, second = (find_model(*problem("union-2"), seed=3) for _ in range(2))
    assert (first.model, first.evaluations) == (second.model, second.evaluations)


def test_a_deadline_that_has_passed_stops_the_search():
    assert find_model(*problem("markov-2"), timeout=0) is None


def test_a_claim_that_is_true_where_defined_is_found_undefined():
    goal, assumptions, integers = read("E(log(X)) <= log(E(X))", ["0 <= X <= 5"])
    found = find_model(goal, assumptions, integers, effort=CHEAP)
    assert found.verdict == "undefined"
    assert describe(goal, assumptions, found.model)[-1].endswith("is not defined: it needs always(X > 0).")


def test_defined_terms_are_evaluated_and_opaque_ones_are_not():
    meaning = parse_term("[[max(x, y) for y in reals] for x in reals]", sort=None)
    claim = "E(larger(X, Y)) <= larger(E(X), E(Y))"
    assert find_model(*read(claim, terms={"larger": Signature(("real", "real"), meaning=meaning)})).verdict == "refuted"
    assert find_model(*read(claim, terms={"larger": 2})) is None


def test_a_model_is_shown_plainly():
    table = {"kind": "table", "source": 0, "values": ["3", "0"]}
    fields = {"format": "hullcheck-model", "version": 1, "sources": [["1/9", "8/9"]], "dimension": 1, "lemmas": []}
    goal, assumptions, _ = read("Pr(X >= t) <= E(X)/t**2", ["t > 0"])
    assert describe(goal, assumptions, Model.from_json({**fields, "values": {"X": table, "t": "3"}})) == [
        "Take t = 3.",
        "X is 0 or 3, with probabilities 8/9 and 1/9.",
        "Every assumption holds.",
        "Pr(X >= t) <= E(X)/t**2 is false: the left side is 1/9 and the right side is 1/27.",
    ]


def test_members_beyond_those_listed_are_shown_if_they_matter():
    goal, _, _ = read("a[0] >= a[5]")
    model = Model({"a": Family((Fraction(1),), Fraction(2))})
    assert describe(goal, [], model)[0] == "Take a[0] = 1 and every other a[i] = 2."


def test_draws_on_the_outcome_axis_give_monte_carlo_means():
    rng = np.random.default_rng(0)
    draws, points = rng.standard_normal((50, 3)), rng.standard_normal((7, 3))
    names = declare({**GIVEN, "G": "random vector"})[0]
    largest = parse_term("sup(f(dot(G, u)) for u in K)", names=names)
    values = {"G": draws, "K": points, "f": np.abs}
    expected = np.abs(draws @ points.T).max(1)
    assert evaluate(largest, values) == pytest.approx(expected)
    assert evaluate(parse_term(f"E({largest})", names=names), values) == pytest.approx(expected.mean())


@pytest.mark.parametrize("equation", ["c*u == v and c*v == u", "E(X*G) == 0", "sum(a[i]*u for i in range(n)) == 0"])
def test_a_number_in_an_equation_between_vectors_does_not_trip_the_search(monkeypatch, equation):
    monkeypatch.setattr(search, "_MISHAPS", ())
    assert find_model(*read("norm(u) >= 0", [equation], {**GIVEN, "G": "random vector"}), effort=CHEAP) is None


def test_the_search_goes_on_after_it_trips_over_one_shape(monkeypatch):
    plan, mishaps = search.plan, [ValueError("cannot reshape"), IndexError()]

    def tripping(*arguments):
        if mishaps:
            raise mishaps.pop()
        return plan(*arguments)

    monkeypatch.setattr(search, "plan", tripping)
    assert find_model(*read("E(X**2) <= E(X)**2")).verdict == "refuted"
