"""A mutant must lose its verdict because of the damage, and for no other reason."""

import json

import pytest

from checks.cli.main import main
from theory import Ledger, Paper, Term, Witness
from theory.ledger.mutate import mutants
from theory.search.outcome import Outcome

paper = Paper("toy", terms=[Term("size(K)", "a number"), Term("cube()", "a set")])
small = paper.cited("small", reference="-", claim="size(K) <= 1")


def outcomes(kind, **fields):
    ledger = Ledger(timeout=2)
    result = ledger.result(paper.claim("subject", **fields))
    assert result.as_recorded
    return [mutant.judge(ledger)[0] for mutant in mutants(result) if mutant.kind == kind]


@pytest.mark.parametrize(("value", "outcome"), [("0.99", "broken"), ("1", "survived"), ("3", "survived")])
def test_only_a_value_past_the_best_is_lost(value, outcome):
    stated = {"constants": {"c": "2"}, "too_tight": {"c": value}, "claim": "size(K) <= c", "uses": [small]}
    assert outcomes("tighten", **stated) == [outcome]


def test_the_opposite_conclusion_does_not_follow():
    assert outcomes("negate", claim="size(K) <= 5", uses=[small]) == ["broken"]
    witness = Witness({"K": "cube()"}, uses=[small])
    assert outcomes("negate", claim="size(K) > 5", witnesses=[witness], expect="refuted") == ["broken"]


def test_a_search_that_dies_breaks_nothing(tmp_path, monkeypatch, capsys):
    path = tmp_path / "own.py"
    path.write_text('from theory import Paper\np = Paper("own")\np.claim("a", assume=["x >= 1"], claim="x*x >= x")')
    assert main(["audit", str(path), "--save"]) == 0
    assert main(["mutate", str(path)]) == 0
    capsys.readouterr()
    monkeypatch.setattr("theory.search.solve.solve", lambda *_, **__: Outcome("undecided", None, "it died"))
    assert main(["mutate", str(path), "--json"]) == 3
    assert [row["outcome"] for row in json.loads(capsys.readouterr().out)["mutants"]] == ["unproved"]


@pytest.mark.parametrize(
    ("conclusion", "outcome"), [("gap(a, b) >= 0", "broken"), ("gap(a, b) <= gap(a, b)", "survived")]
)
def test_a_damaged_definition_is_noticed_by_a_claim_that_needs_it(conclusion, outcome):
    own = Paper("own")
    own.define("gap(a, b)", "max(a, b) - a")
    claim, ledger = own.claim("sign", claim=conclusion), Ledger()
    found = [mutant for mutant in mutants(ledger.result(claim)) if mutant.kind == "definition"]
    assert [mutant.change for mutant in found] == ["gap(a, b) defined as max(a, b) + a"]
    assert found[0].judge(ledger)[0] == outcome
