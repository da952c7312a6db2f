"""Statements stand apart from their proofs."""

import re
from pathlib import Path

import pytest

import theory.papers
from checks.report.standings import NUMBERED
from theory import Have, Ledger, Paper, Witness, bundled

WORDS = {"thm": "theorem", "prop": "proposition", "lemma": "lemma", "cor": "corollary"}


@pytest.mark.parametrize("paper", ["bellec", "mendelson"])
def test_each_numbered_statement_comes_first_in_its_own_file_without_a_proof(paper):
    names = [claim.name for claim in bundled(paper).claims.values() if NUMBERED.fullmatch(claim.name)]
    assert names
    for name in names:
        word, number = re.fullmatch(r"([a-z]+)(.*)", name).groups()
        path = Path(theory.papers.__file__).parent / paper / "statements" / f"{WORDS[word]}_{number}.py"
        source = path.read_text(encoding="utf-8")
        assert re.search(r'paper\.(?:claim|cited|argued)\(\s*"([^"]+)"', source)[1] == name
        assert not re.search(r"uses=|witnesses=|\.proofs|\.witnesses", source), path


def test_steps_and_witnesses_may_follow_a_statement_once():
    paper = Paper("later")
    lemma, false = paper.claim("lemma", claim="x**2 + 1 > 0"), paper.claim("false", claim="x > 0")
    lemma.derive([Have("x**2 >= 0")])
    false.refute(Witness({"x": -3}))
    assert Ledger().result(lemma).lines[0].role == "have"
    assert str(Ledger().result(false).witness.values["x"]) == "-3"
    with pytest.raises(ValueError, match="already given"):
        lemma.derive([])
    with pytest.raises(ValueError, match="belongs with its statement"):
        false.derive([], assume=["x > 1"])


def test_two_statements_cannot_prove_each_other():
    paper = Paper("circle")
    first, second = (paper.claim(name, claim="x > x") for name in ("first", "second"))
    first.derive([second])
    second.derive([first])
    with pytest.raises(ValueError, match="circular"):
        Ledger().result(first)
