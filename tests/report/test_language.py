"""Claims with sorts, binders and definitions, in the report and the letter."""

import re

from checks.cli.main import main

PAPER = """
from theory import Paper

paper = Paper("moments")
X = {"X": "random"}
paper.define("second(X)", "E(X**2)", given=X, latex="m_2(#1)")
paper.claim("thm1", given=X, assume=["t > 0", "second(X) <= v"], claim="Pr(X >= t) <= v/t**2")
paper.claim("thm2", given=X, assume=["second(X) <= 1"], claim="E(X)**2 >= second(X)", expect="refuted")
"""


def test_a_proof_is_numbered_lines_and_a_model_has_its_numbers(write_report):
    status, path = write_report(PAPER, "--no-simulations")
    page = path.read_text(encoding="utf-8")
    claims = page[page.index('<section id="claims">') : page.index("</main>")]
    text = re.sub(r"<[^>]*>", "", claims)
    assert status == 0
    assert re.search(r'<ol class="reasoning">(<li>[^<]*<math>.*?</li>){2}', claims)
    for part in ("X: a random variable", "m2(X) stands for 𝔼[X2]", "is false: the left side is"):
        assert part in text
    assert "**" not in text


def test_show_and_audit_give_the_sorts_and_the_untested_premises(tmp_path, capsys):
    (tmp_path / "paper.py").write_text(PAPER, encoding="utf-8")
    assert main(["show", "moments.thm1", str(tmp_path / "paper.py")]) == 0
    assert "given    X: random" in capsys.readouterr().out
    for command in ("show", "audit"):
        assert main([command, "bellec.eq1"]) == 0
        assert "no small model settles" in " ".join(capsys.readouterr().out.split())


def test_the_letter_gives_the_model(write_report, compiled):
    letter = compiled(write_report(PAPER, suffix=".tex")[1])[0]
    assert "is a random variable" in letter
    assert "is false: the left side is" in letter
