import json

import pytest

from checks.cli.main import main
from theory import Exists, Ledger, Paper, Term


def judged(paper=None, **fields):
    return Ledger(timeout=30).result((paper or Paper("mine")).claim("main", **fields))


def test_a_constant_needs_no_value():
    result = judged(claim="log(2*n) <= C*log(n)", assume=["n >= 2"], exists={"C": Exists()})
    assert (result.verdict, str(result.constants["C"]), result.claim.exists["C"].value) == ("proved", "2", None)


def test_every_constant_is_refuted_without_a_witness():
    result = judged(claim="x <= C*x^2", assume=["x > 0"], exists={"C": Exists()})
    assert (result.verdict, result.witness.values["x"].variables()) == ("refuted", {"C"})


@pytest.mark.parametrize(("depends", "verdict"), [([], "refuted"), (["q"], "proved")])
def test_what_a_constant_may_depend_on_decides(depends, verdict):
    result = judged(claim="q*x <= C*(1 + x^2)", assume=["q >= 1"], exists={"C": Exists(depends)})
    assert result.verdict == verdict


def test_a_constant_is_found_through_a_derivation_and_its_premises_constants():
    paper = Paper("mine", terms=[Term("size(K)", "its size")])
    known = paper.cited("known", reference="-", claim="size(K) <= 3*sqrt(d)", assume=["d >= 1"])
    vague = paper.cited("vague", reference="-", claim="size(K) <= c*d", assume=["d >= 1"], exists={"c": Exists()})
    fields = {"claim": "5*size(K) <= C*d", "assume": ["d >= 1"], "exists": {"C": Exists()}}
    result = judged(paper, uses=[known], **fields)
    assert (result.verdict, str(result.constants["C"])) == ("derived", "16")
    result = Ledger(timeout=30).result(paper.claim("second", uses=[vague], **fields))
    assert result.verdict == "derived" and "vague" in str(result.constants["C"])
    false = paper.claim("third", uses=[vague], **fields | {"claim": "size(K) <= C"})
    assert Ledger(timeout=30).result(false).verdict == "undecided"


def test_an_audit_names_the_missing_hypothesis(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("checks.audit.suggestions.SECONDS", 300)
    source = """from theory import Paper, Term
paper = Paper("mine", terms=[Term("risk(K)", "its risk")])
known = paper.cited("known", reference="-", claim="risk(K) <= d/n", assume=["d >= 1", "n >= 1"])
paper.claim("slow", claim="risk(K) <= sqrt(d/n)", assume=["d >= 1", "n >= 1"], uses=[known])
"""
    (path := tmp_path / "mine.py").write_text(source)
    assert main(["audit", str(path), "--json", "--timeout", "60"]) == 3
    assert [claim["suggestion"] for claim in json.loads(capsys.readouterr().out)["claims"]] == [None, "d <= n"]
    main(["audit", str(path), "--timeout", "60"])
    assert "further hypothesis d <= n" in capsys.readouterr().out
