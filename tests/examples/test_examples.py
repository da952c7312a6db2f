"""The worked examples are proved outright, their hypotheses can be met, and every planted error is caught."""

import shutil
from pathlib import Path

import pytest

from checks.cli.main import main
from tests.examples.planted import FALSE_CLAIMS, LEFT_OPEN, REFUTED
from theory import checked
from theory.ledger.catalogue import from_file
from theory.ledger.verdicts import Ledger
from theory.models.search import find_model

EXAMPLES = Path(__file__).parents[2] / "examples"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.py"))


def copy_of(name, folder, old="", new=""):
    source = (EXAMPLES / f"{name}.py").read_text(encoding="utf-8")
    assert old in source
    shutil.copy(EXAMPLES / f"{name}.certificates.json", folder)
    path = folder / f"{name}.py"
    path.write_text(source.replace(old, new), encoding="utf-8")
    return path


def claim_with(planted, folder):
    return from_file(copy_of(planted.claim.partition(".")[0], folder, planted.old, planted.new))[planted.claim]


def first_failure(planted, folder, monkeypatch):
    """Only the search for a proof of the wrong step is cut short, so that a slow machine fails no correct one."""
    derive = checked.derive

    def hurried(facts, goal, textbook, timeout):
        return derive(facts, goal, textbook, 0.4 if planted.step in str(goal) else timeout)

    monkeypatch.setattr(checked, "derive", hurried)
    result = Ledger(timeout=60, guarded=False).result(claim_with(planted, folder))
    assert not result.holds
    line = result.open_obligations[0]
    assert planted.step in str(line.formula)
    return line


def label(planted):
    return f"{planted.claim}: {planted.name}"


@pytest.mark.parametrize("name", NAMES)
def test_it_is_proved_from_its_certificates(name):
    ledger = Ledger()
    results = [ledger.result(claim) for claim in from_file(EXAMPLES / f"{name}.py").claims.values()]
    assert {result.verdict for result in results} == {"proved"}
    assert ledger.searches == 0


# The finder cannot range over all coefficients, so the Lasso's minimiser is left out.
@pytest.mark.parametrize("claim", ["median_of_means.theorem", "lasso.noise", "sgd.theorem", "ucb1.theorem"])
def test_its_hypotheses_have_a_model(claim):
    problem = from_file(EXAMPLES / f"{claim.partition('.')[0]}.py")[claim].problem
    assert find_model(None, problem.assumptions, problem.integers) is not None


@pytest.mark.parametrize("planted", REFUTED, ids=label)
def test_a_model_refutes_the_wrong_step(planted, tmp_path, monkeypatch):
    assert first_failure(planted, tmp_path, monkeypatch).certificate.verdict == "refuted"


@pytest.mark.parametrize("planted", FALSE_CLAIMS, ids=label)
def test_a_model_refutes_the_wrong_claim(planted, tmp_path):
    assert checked.refute(claim_with(planted, tmp_path).problem, 60, thorough=True).verdict == "refuted"


@pytest.mark.parametrize("planted", [*FALSE_CLAIMS, *LEFT_OPEN], ids=label)
def test_the_wrong_step_is_left_open(planted, tmp_path, monkeypatch):
    monkeypatch.setattr(checked, "refute", lambda *_, **__: None)  # a search that finds nothing takes long
    first_failure(planted, tmp_path, monkeypatch)


def test_the_audit_passes_and_fails_once_an_error_is_planted(tmp_path, capsys):
    assert main(["audit", str(copy_of("lasso", tmp_path))]) == 0
    capsys.readouterr()
    assert main(["audit", str(copy_of("lasso", tmp_path, "4*lam*l1", "2*lam*l1")), "--timeout", "1"]) == 1
    assert "lasso.basic is" in capsys.readouterr().out
