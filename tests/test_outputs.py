"""What every command does with files and streams."""

import os
import subprocess
import sys

import pytest

from checks.cli.main import main

SCRIPT = [sys.executable, "-c", "import sys; from checks.cli.main import main; sys.exit(main())"]
WIDTH = ["width", "points.csv", "--draws", "8", "--plot"]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["prove", "x^2 >= 0", "--timeout", "120", "--certificate"], "mine.py"),
        (["prove", "-x^2<=0", "--timeout", "120", "-o"], "mine.json"),
        (["report", "bellec.eq4", "--no-simulations", "-o"], "mine.html"),
        *((WIDTH, f"mine.{suffix}") for suffix in ("png", "svg", "pdf")),
    ],
)
def test_an_output_replaces_its_own_kind_and_nothing_else(words, name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "points.csv").write_text("a,b\n1.5,0.2\n0.1,1.3\n0.7,0.4\n")
    mine = '# My notes on "format": "hullcheck-certificate", made by hullcheck\n'
    (tmp_path / name).write_text(mine)
    assert main([*words, name]) == 2
    assert "is not a" in capsys.readouterr().err and (tmp_path / name).read_text() == mine
    (tmp_path / name).unlink()
    assert main([*words, name]) == main([*words, name]) == 0


@pytest.mark.parametrize("words", [["show", "bellec.prop5"], ["bound", "--help"]])
def test_output_survives_a_legacy_encoding_and_a_closed_pipe(words):
    done = subprocess.run([*SCRIPT, *words], capture_output=True, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0 and done.stdout
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*SCRIPT, *words], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.returncode in (0, 141) and not done.stderr
