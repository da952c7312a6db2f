"""Paper files that once passed and must not. Only the command line and the public names are used."""

import json
import shutil
from pathlib import Path

import pytest

from checks.cli.main import main
from theory import prove

CASES = Path(__file__).with_name("cases")
HOLDING = {"proved", "derived", "argued", "cited"}
HEADER = """
from theory import *
p = Paper("p", terms=[
    Term("W(T)", "a width"), Term("V(T, s)", "a local width"), Term("cube()", "a set"),
    Term("X()", "a random number", random=True), Term("mean(Z)", "an expectation"),
    Term("loss(z)", "a function", pointwise=True),
    Predicate("convex(T)", "T is convex"), Predicate("sparse(T, M)", "T is M-sparse"),
])
def argued(name, claim, *assume, **fields): return p.argued(name, proof="-", claim=claim, assume=assume, **fields)
def cited(name, claim, *assume, **fields): return p.cited(name, reference="-", claim=claim, assume=assume, **fields)
def claim(name, claim, *assume, **fields): return p.claim(name, claim=claim, assume=assume, **fields)
"""


@pytest.fixture
def audit(tmp_path, capsys):
    def run(text=None, *options):
        path = tmp_path / "paper.py"
        if isinstance(text, Path):
            shutil.copy(text, path)
        else:
            path.write_text(HEADER + text)
        status = main(["audit", str(path), "--json", *options])
        out, err = capsys.readouterr()
        claims = json.loads(out)["claims"] if status != 2 else []
        return status, {claim["id"].partition(".")[2]: claim["verdict"] for claim in claims}, out + err

    return run


@pytest.mark.parametrize(
    ("name", "false", "cause"),
    [
        ("arithmetic_as_argued", "step thm1", "arithmetic"),
        ("contradictory", "c", "contradict"),
        ("false_premise", "absurd", ""),
        ("let_in_integral", "thm1", "g depends on x"),
        ("lost_alternative", "thm1 thm2", "alternative"),
        ("mean_of_random", "thm1", "random"),
        ("negative_failure", "a", "negative"),
        ("rebound_paper", "thm1", "section2.thm1"),
        ("undefined_premise", "chebyshev thm3", "defined"),
        ("vacuous", "thm1 thm3", "e is the number"),
    ],
)
def test_a_file_that_once_passed(audit, name, false, cause):
    status, verdicts, said = audit(CASES / f"{name}.py.txt")
    assert status != 0
    assert cause in said
    assert not HOLDING & {verdicts.get(claim) for claim in false.split()}
    assert verdicts.get("thm4") != "refuted"


FALSE = "log(2*M/d) <= 2*log(M/d)"
RANGE = '"M >= 1", "0 < d < 1"'
SPLIT = 'a = argued("a", "V(T, 1) <= V(T, 2)"); b = argued("b", "V(T, 2) <= W(T)"); c = argued("c", "W(T) < V(T, 1)")\n'
BOTH = "[a, b, c]"
VARIANTS = {
    "arithmetic": [
        f'argued("bad", "{FALSE}", "sparse(T, M)", {RANGE})',
        f'argued("bad", "{FALSE} and W(T) >= 0", {RANGE})',
        f'argued("bad", "W(T) + log(2*M/d) <= W(T) + 2*log(M/d)", {RANGE})',
        f'argued("bad", "W(T)*log(2*M/d) <= W(T)*2*log(M/d)", "W(T) > 0", {RANGE})',
        f'cited("bad", "{FALSE}", "convex(T)", {RANGE})',
        'argued("bad", "1 >= 2", "convex(T)")',
        'cited("bad", "W(T)**2 < 0")',
    ],
    "contradict": [
        'argued("a", "V(T, s) <= 1", "s > 0"); argued("bad", "V(K, r) >= 2", "r < 1")',
        'argued("a", "exp(W(T)) <= 1"); argued("bad", "W(cube()) >= 1")',
        f'{SPLIT}claim("bad", "W(T) <= -5", uses={BOTH})',
        f'{SPLIT}claim("bad", "W(T) <= -5", uses=[Have("W(T) <= -6", by={BOTH})])',
        f'{SPLIT}claim("bad", "W(T) <= -5", uses=[Cases("W(T) > 0", then={BOTH}, otherwise={BOTH})])',
        'a = argued("a", "W(T) >= 0"); claim("bad", "W(T) >= 1000*s", "s > 0", "W(T) <= -s", uses=[a])',
        'a = argued("a", "X() <= 0", failure="0.1"); b = argued("b", "X() >= 1", failure="0.1")\n'
        'claim("bad", "X() == 7", failure="0.2", uses=[a, b])',
    ],
    "defined": [
        'cited("bad", "V(T, t) <= 1/t", "t >= 0")',
        'cited("bad", "V(T, log(t)) <= 1")',
        'cited("bad", "W(T) == 0 or V(T, 1) <= 1/W(T)")',
        'cited("bad", "V(T, 1) <= log(W(T))", "W(T) >= 0")',
        'cited("bad", "X() <= t", "t >= 0", failure="1/t**2")',
        'claim("bad", "x > 0", "not (x > 0 and log(x) >= 1)")',
        'claim("bad", "W(T) > 0", "W(T) <= 0 or log(W(T)) < 1")',
        'claim("bad", "x > 0", "not convex(T) or V(T, log(x)) < 1")',
    ],
    "negative": ['cited("bad", "X() <= t", "t > 0", failure="1 - t")', 'cited("bad", "X() <= 1", failure="d")'],
    "random number": [
        'a = cited("a", "mean(Z) <= b", "Z <= b"); claim("bad", "mean(X()) <= 1", uses=[a.at(Z="X()", b="X()")])',
        'cited("bad", "mean(X()**2) <= 1")',
    ],
    "depends on x": [
        'claim("bad", "integral(h, x, 0, 1) >= 1", "x >= 1", let={"g": "x**2", "h": "2*g"})',
        'cited("bad", "integral(c, x, 0, 1) >= V(T, x)", exists={"c": Exists(depends=["x"])})',
    ],
    "is the number": ['claim("bad", "x*pi >= x", "0 < pi", "x >= 0")', 'argued("bad", "W(T) <= e", "0 < e < 1")'],
    "real variable": ['claim("bad", "x < 1 + oo", "x < oo")'],
    "beyond the limit": ['claim("bad", "x**(10**9) >= 0")'],
    "q.bad": ['def section(): Paper("q").claim("bad", claim="x > 0")\nsection(); claim("fine", "1 > 0")'],
}


@pytest.mark.parametrize(("cause", "text"), [(cause, text) for cause, texts in VARIANTS.items() for text in texts])
def test_a_variant_is_caught_and_its_cause_named(audit, cause, text):
    status, verdicts, said = audit(text)
    assert status != 0
    assert verdicts.get("bad") not in HOLDING
    assert cause in said


def test_premises_that_contradict_each_other_refute_nothing(audit):
    witness = f'Witness({{"T": "cube()"}}, uses={BOTH})'
    status, verdicts, said = audit(f'{SPLIT}claim("true", "W(T)**2 >= 0", expect="refuted", witnesses=[{witness}])')
    assert (status, verdicts["true"]) == (3, "undecided")
    assert "contradict" in said


def test_stored_certificates_do_not_hide_a_new_contradiction(audit):
    text = f'{SPLIT}claim("bad", "V(T, 1) <= W(T)", uses=[a, b])'
    assert audit(text, "--save")[0] == 0
    assert audit(text.replace("[a, b]", BOTH))[1]["bad"] == "undecided"


@pytest.mark.parametrize(
    "text",
    [
        'a = argued("a", "W(T) >= 0"); claim("c", "W(T) > -1", uses=[Cases("W(T) < 0", then=[a])])',
        'argued("a", "W(T) <= 1", "convex(T)"); argued("b", "W(T) >= 2", "sparse(T, 1)")',
        'argued("a", "V(T, s) <= 1", "s < 1"); argued("b", "V(T, s) >= 2", "s > 2")',
        'argued("a", "M >= 1", "sparse(T, M)")',
        'cited("a", "V(T, M) <= sqrt(W(T))/M", "sparse(T, M)")',
        'claim("c", "x > 0", "x > 0", "x <= 1 or log(x) < 1")',
        'claim("c", "log(x) >= 1", "x >= e")',
        'a = cited("a", "loss(z) <= z"); claim("c", "loss(X()) <= X()", uses=[a.at(z="X()")])',
        'claim("c", "integral(2*u, u, 0, 1) == 1", uses=[Integrate("integral(2*u, u, 0, 1)", antiderivative="u**2")])',
        'claim("c", "integral(2*u, u, 0, 1) == 1", uses=[Integrate("integral(2*u, u, 0, 1)", antiderivative="x**2")])',
        'one, two = "integral(2*u, u, 0, 1)", "integral(2, u, 0, 1)"\n'
        'claim("c", f"{one} <= {two}", uses=[Integrate(one, antiderivative="u**2"), '
        'Integrate(two, antiderivative="2*u"), Pointwise(f"{one} <= {two}", by=[Have("u <= 1")])])',
    ],
)
def test_sound_work_still_passes(audit, text):
    status, _, said = audit(text)
    assert status == 0, said


def test_prove_has_the_same_guard_against_a_constant_meant_as_a_variable():
    with pytest.raises(ValueError, match="e is the number"):
        prove("x/e <= x", ["e > 0", "x >= 0"])


def test_a_chain_may_be_long(tmp_path, capsys):
    path = tmp_path / "chain.py"
    chain = 'last = argued("c0", "W(T) <= 1")\nfor i in range(1, 2000): last = claim(f"c{i}", "W(T) <= 1", uses=[last])'
    path.write_text(HEADER + chain)
    assert main(["show", "p.c1999", str(path)]) == 0
    assert "derived" in capsys.readouterr().out
