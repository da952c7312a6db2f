"""The referee's letter, for a user's own paper."""

import re

import pytest

from checks.cli.main import main
from checks.report.markup import is_stock

AWKWARD = r"""50% of $x^2$ & #1 {a_b} \textbf{bold} ~ <b>|"q"| [x](y) `c` *s* Über Erdős α ≤ β² 中"""
PAPER = rf"""
from theory import Fault, Paper, Term, Witness

T = {AWKWARD!r}
terms = [Term("size(K)", T, latex=r"\R^{{#1}} % own macro"), Term("mass(K)", T, latex=r"\mu(#1)")]
paper = Paper("odd", title=T, caveat=T, terms=terms)
small = paper.argued("small", claim="size(K) + mass(K) <= 1", proof=T)
paper.claim("thm1", place=T, says=T, claim="size(K) + mass(K) > α_max", expect="refuted",
            witnesses=[Witness({{"K": 0, "α_max": 2}}, model=T, uses=[small])],
            fault=Fault("error", T, repair="thm1.repaired", wording=T))
paper.claim("thm1.repaired", restriction=T, claim="size(K) + mass(K) <= 2", uses=[small])
paper.claim("a_slip", claim="x > 0", expect="refuted", fault=Fault("typo", T, repair="thm1.repaired"))
"""


def test_it_gives_faults_then_misprints_then_what_was_not_checked(write_report, toy_source):
    status, path = write_report(toy_source, suffix=".md")
    letter = path.read_text(encoding="utf-8")
    parts = [
        "1 substantive point and 1 misprint",
        "**Lemma 3.** It needs x at least 1.",
        "**Counterexample.** Take $x = ",
        r"**Suggested wording.** Assume $x \ge 1$. Then ${x}^{2} \ge x$. A repaired form is proved by machine.",
        "The bars are missing.",
        "## What was not checked",
        "A draft was audited.",
        "neither confirm nor refute: careless",
    ]
    assert status == 0
    assert sorted(parts, key=letter.index) == parts
    assert "AI model" not in letter
    assert main(["report", str(path.with_name("paper.py")), "-o", str(path)]) == 0, "a letter may replace a letter"


def test_a_users_text_stays_text_in_latex(write_report, compiled):
    text = " ".join(compiled(write_report(PAPER, suffix=".tex")[1]))
    for part in ("50% of $x", "& #1 {a", r"\textbf{bold}", "[x](y)", "[U+4E2D]", "size"):
        assert part in text


def test_a_users_text_stays_text_in_markdown(write_report):
    letter = write_report(PAPER, suffix=".md")[1].read_text(encoding="utf-8")
    assert re.sub(r"\\(.)", r"\1", letter).count(AWKWARD) >= 6
    assert not re.search(r"(?<!\\)(<b|\[x\]|`c|\*s\*|\$x\^2)", letter)


@pytest.mark.parametrize("template", [r"\R", r"\mu(#1) % c", "$#1$", r"\left( #1", "}#1{", r"\text{a_b}", "α", "a & b"])
def test_a_template_that_would_not_compile_is_not_used(template):
    assert not is_stock(template)


def test_a_repair_that_does_not_hold_is_not_suggested(write_report, toy_source):
    _, path = write_report(toy_source.replace('assume=["x >= 1"]', 'assume=["x >= 1/2"]'), suffix=".md")
    assert "It needs x at least 1." in (letter := path.read_text(encoding="utf-8"))
    assert "**Suggested wording.** I have none to offer." in letter


def test_many_failures_still_make_a_short_letter(write_report, compiled):
    source = "from theory import Paper\np = Paper('p')\n"
    source += "for k in range(60): p.claim(f'thm{k}', claim=f'x > {k}', expect='refuted')"
    pages = compiled(write_report(source, suffix=".tex")[1])
    assert len(pages) <= 3
    assert "60 substantive points" in pages[0]
