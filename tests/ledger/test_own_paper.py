"""The manual's example papers, through the command line and pytest."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from checks.cli.main import main
from theory.ledger.catalogue import from_file
from theory.ledger.verdicts import Ledger

MANUAL = (Path(__file__).parents[2] / "docs" / "own-paper.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def paper_file(tmp_path):
    path = tmp_path / "my_paper.py"
    path.write_text(next(block for block in BLOCKS if '"bernstein"' in block), encoding="utf-8")
    return path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def audit(capsys, *arguments):
    status = main(["audit", *map(str, arguments), "--json"])
    return status, {claim["id"]: claim["verdict"] for claim in json.loads(capsys.readouterr().out)["claims"]}


def searches(path):
    ledger = Ledger()
    assert all(ledger.result(claim).holds for claim in from_file(path).claims.values())
    return ledger.searches


def test_the_first_paper_is_proved_and_its_fault_reaches_the_letter(tmp_path, capsys):
    path, letter = tmp_path / "my_paper.py", tmp_path / "letter.md"
    path.write_text(BLOCKS[0] + next(block for block in BLOCKS if "Fault(" in block).partition("assert")[0], "utf-8")
    verdicts = {"erm.lemma1": "proved", "erm.thm2": "proved", "erm.eq3": "refuted", "erm.eq3.repaired": "proved"}
    assert audit(capsys, path, "--save") == (0, verdicts)
    assert main(["report", str(path), "-o", str(letter)]) == 0
    assert "It fails for a single hypothesis." in letter.read_text("utf-8")


def test_audit_gives_each_verdict(paper_file, capsys):
    verdicts = {"bernstein.bennett": "cited", "bernstein.comparison": "proved", "bernstein.main": "derived"}
    assert audit(capsys, paper_file) == (0, verdicts)


def test_stored_certificates_spare_the_search_but_cannot_vouch_for_an_edit(paper_file, capsys):
    audit(capsys, paper_file, "--save")
    assert searches(paper_file) == 0
    edit(paper_file, "(2 + 2*u/3)", "(2 + u/3)")
    status, verdicts = audit(capsys, paper_file)
    assert (status, verdicts["bernstein.comparison"], verdicts["bernstein.main"]) == (1, "refuted", "undecided")


def test_saving_one_claim_keeps_the_certificates_of_the_others(paper_file, capsys):
    audit(capsys, paper_file, "--save")
    audit(capsys, paper_file, "bernstein.bennett", "--save", "--search")
    assert searches(paper_file) == 0


def test_a_store_from_a_later_release_is_refused_and_kept(paper_file, capsys):
    store = paper_file.with_name("bernstein.certificates.json")
    store.write_text(text := '{"format": "hullcheck-ledger-certificates", "version": 99, "claims": {}}')
    assert main(["audit", str(paper_file), "--save"]) == 2
    assert "version 99" in capsys.readouterr().err
    assert store.read_text() == text


def test_an_undecided_claim_alone_exits_with_3(paper_file, capsys):
    edit(paper_file, "        bennett,\n", "")
    assert audit(capsys, paper_file)[0] == 3


def test_show_prints_steps_and_premises(paper_file, capsys):
    assert main(["show", "bernstein.main", str(paper_file)]) == 0
    shown = capsys.readouterr().out
    assert all(part in shown for part in ("derived (1 cited)", "by bernstein.comparison", "by a union bound"))


def test_a_mistyped_id_gets_a_suggestion(paper_file, capsys):
    assert main(["show", "bernstein.mian", str(paper_file)]) == 2
    assert "did you mean bernstein.main" in capsys.readouterr().err


def test_an_error_in_the_file_names_its_line(paper_file, capsys):
    edit(paper_file, "comparison = paper.claim(", "comparison = paper.clam(")
    assert main(["audit", str(paper_file)]) == 2
    assert re.search(r"my_paper.py, line \d+: AttributeError", capsys.readouterr().err)


def test_mutation_finds_a_hypothesis_that_is_not_needed(paper_file, capsys):
    assert main(["mutate", str(paper_file), "--kind", "hypothesis"]) == 0
    edit(paper_file, 'assume=["u >= 0"]', 'assume=["u >= 0", "u >= -5"]')
    assert main(["mutate", str(paper_file), "bernstein.comparison", "--timeout", "5"]) == 1
    assert "survived: bernstein.comparison, without u >= -5" in capsys.readouterr().out


def test_the_one_line_helper_makes_a_test_per_claim(paper_file):
    paper_file.with_name("test_my_paper.py").write_text(re.search(r"```py\n(.*?)```", MANUAL, re.DOTALL).group(1))
    edit(paper_file, "        bennett,\n", "")
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=paper_file.parent, capture_output=True, text=True)
    assert "1 failed, 2 passed" in run.stdout
    assert "test_claim[bernstein.main]" in run.stdout


def append(path, text):
    path.write_text(f"{path.read_text()}\nfrom theory import *\n{text}\n")


@pytest.mark.parametrize(
    "text",
    [
        'paper.claim("false", claim="x > 0")',
        'for name, text in [("false", "x > 0"), ("true", "1 > 0")]:\n    step = paper.claim(name, claim=text)',
        'steps = {"a": paper.claim("false", claim="x > 0")}',
        'step = Claim(paper, "false", claim="x > 0")',
    ],
)
def test_no_claim_goes_unaudited(paper_file, capsys, text):
    append(paper_file, text)
    status, verdicts = audit(capsys, paper_file, "bernstein.false")
    assert (status, verdicts) == (1, {"bernstein.false": "refuted"})


FAULTY = 'paper.claim("a", claim="x > 0", expect="refuted", fault=Fault("gap", "Why.", {}))'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('paper.claim("a", assumes=[], claim="1 > 0")', "did you mean assume=?"),
        ('paper.claim("a")', "claim='...'"),
        ('paper.cited("a", claim="1 > 0")', "needs reference="),
        ('paper.claim("a", assume="x > 0", claim="x > 0")', "write assume=[...]"),
        ('paper.claim("a", constants={"c": 0.1}, claim="c > 0")', 'write "0.1" in quotes'),
        ('paper.claim("a", exists={"c": "1"}, claim="c > 0")', "Exists("),
        ('paper.claim("a", claim="1 > 0", uses=[Have("1 > 0", by=comparison)])', "steps must be in a list"),
        ('paper.claim("main", claim="1 > 0")', "two entries have the id bernstein.main"),
        ('paper.claim("a", claim="x > 0", fault=Fault("gap", "", repair="main"))', "needs expect='refuted'"),
        (FAULTY.format('repair="mian"'), "did you mean bernstein.main"),
        (FAULTY.format('repair="a"'), "not expected to hold"),
        (FAULTY.format('repair="main", follows="a"'), "circle"),
        ("raise SystemExit(0)", "SystemExit"),
    ],
)
def test_a_mistake_of_writing_is_named(paper_file, capsys, text, message):
    append(paper_file, text)
    assert main(["audit", str(paper_file), "bernstein.a"]) == 2
    assert message in capsys.readouterr().err


def test_a_claim_cannot_be_slipped_into_a_bundled_paper(paper_file, capsys, monkeypatch):
    from theory.papers.bellec import paper

    monkeypatch.setattr(paper, "entries", list(paper.entries))
    append(paper_file, 'from theory.papers import bellec\nbellec.paper.claim("extra", claim="x > 0")')
    assert main(["audit", str(paper_file)]) == 2
    assert "adds bellec.extra to a bundled paper" in capsys.readouterr().err


def test_what_the_file_prints_does_not_spoil_the_json(paper_file, capsys):
    append(paper_file, 'print("hello")')
    assert audit(capsys, paper_file, "bernstein.bennett") == (0, {"bernstein.bennett": "cited"})


def test_a_forgotten_file_is_pointed_out(capsys):
    assert main(["show", "bernstein.main"]) == 2
    assert "also give its FILE.py" in capsys.readouterr().err


def test_a_standard_result_without_its_prefix_is_pointed_out(capsys):
    assert main(["show", "hoeffding"]) == 2
    assert "`hullcheck audit textbook`" in capsys.readouterr().err


def test_a_dropped_hypothesis_is_reported_with_the_result_that_needs_it(paper_file, capsys):
    edit(paper_file, '"main",\n    assume=setting', '"main",\n    assume=["X == X", *setting[1:]]')
    assert main(["audit", str(paper_file), "--brief"]) == 3
    assert "needs: bounded(X, v, b) (in using bernstein.bennett)" in capsys.readouterr().out


def test_mutation_does_not_pass_a_claim_that_has_already_failed(paper_file, capsys):
    edit(paper_file, "(2 + 2*u/3)", "(2 + u/3)")
    assert main(["mutate", str(paper_file), "bernstein.comparison"]) == 1
    assert "not mutated: bernstein.comparison is refuted" in capsys.readouterr().out
