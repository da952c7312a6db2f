"""`hullcheck report`: what it takes, what it refuses, and what it records."""

import re
from importlib import metadata

import pytest

from checks.cli.main import main


def test_it_records_versions_and_seeds_but_no_folder(toy_report):
    page = toy_report.read_text(encoding="utf-8")
    assert "hullcheck report paper.py --seed 7 --rounds 1" in page
    assert f"python-flint {metadata.version('python-flint')}" in page
    assert "private-folder" not in page


def test_the_same_seed_gives_the_same_report(write_report, toy_source, toy_report):
    def undated(path):
        return re.sub(r"[\d-]+ [\d:]+ UTC", "", path.read_text(encoding="utf-8"))

    assert undated(write_report(toy_source, "--seed", "7")[1]) == undated(toy_report)


def test_a_verdict_that_is_not_as_recorded_leads_the_page(write_report, toy_source):
    source = toy_source.replace("x**2 + 1 >= 2*x", "x**2 + 1 >= 3*x")
    status, path = write_report(source, "--no-simulations")
    page = path.read_text(encoding="utf-8")
    assert status == 1
    assert page.index("Refuted, but expected to hold") < page.index("</header>")
    assert "<img" not in page


def test_a_falsified_claim_that_holds_in_the_ledger_leads_the_page(write_report, toy_source):
    source = toy_source.replace("<= a*x", "<= a*x/9").replace("<= 2*a*x", "<= a*x/8")
    status, path = write_report(source, "toy.theorem")
    assert status == 1
    assert "Simulation disagrees" in path.read_text(encoding="utf-8")


def test_one_id_brings_what_it_rests_on_and_its_repair(tmp_path):
    assert main(["report", "bellec.eq1", "--no-simulations", "-o", str(tmp_path / "one.html")]) == 0
    page = (tmp_path / "one.html").read_text(encoding="utf-8")
    ids = set(re.findall(r'data-id="([^"]+)"', page))
    assert {"bellec.eq1", "bellec.eq1.repaired", "bellec.eq4", "textbook.euclidean"} <= ids
    assert "bellec.thm6" not in ids
    assert "scan of the arXiv version" in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "missing/report.html"], "does not exist"),
        (["-o", "kept.py"], "must end in .html"),
        (["bellec.prop55", "-o", "kept.html"], "did you mean bellec.prop5"),
        (["bellec.eq6", "-o", "kept.html"], "no verdict"),
        (["-o", "mine.html"], "not a report from hullcheck"),
        (["absent.py", "-o", "kept.html"], "no file absent.py"),
        (["--seed", "-1", "-o", "kept.html"], "--seed"),
    ],
)
def test_bad_input_is_named_and_nothing_is_touched(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    kept = {"kept.py": "mine", "mine.html": "mine", "kept.html": "<!DOCTYPE html><title>Audit report: old"}
    for name, content in kept.items():
        (tmp_path / name).write_text(content)
    assert main(["report", *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == kept
