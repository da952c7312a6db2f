"""No claim that fails can be missing from the top of the report, whatever it is called."""

import re

import pytest

from checks.cli.main import main

START = "from theory import Fault, Paper, Term\np = Paper('p', terms=[Term('size(K)', 'a number')])\n"
FALSE = "assume=['x > 0'], claim='sqrt(x) <= x'"


def opening(path):
    page = path.read_text(encoding="utf-8")
    return page[page.index('<div class="papers">') : page.index("</header>")]


def test_failures_without_a_grade_are_named_and_listed_among_the_faults(write_report):
    claims = f"p.claim('thm2', {FALSE})\np.claim('thm3.step', {FALSE}, expect='refuted')\n"
    status, path = write_report(START + claims + "p.claim('thm4', claim='sqrt(x) >= 0')", "--no-simulations")
    page = path.read_text(encoding="utf-8")
    faults = page[page.index('<section id="faults">') : page.index('<section id="statements">')]
    assert status == 1
    for part in (opening(path), faults):
        assert set(re.findall(r'href="#claim-p\.([^"]+)"', part)) == {"thm2", "thm3.step", "thm4"}


@pytest.mark.parametrize("name", ["theorem1", "headline"])
def test_no_naming_rule_hides_a_failure(write_report, name):
    filler = "for k in range(21): p.claim(f'aux{k}', claim='x <= x')\np.claim('lemma1', claim='x <= x')\n"
    fault = f"p.claim('{name}', {FALSE}, expect='refuted', fault=Fault('error', 'No.', repair='lemma1'))"
    status, path = write_report(START + filler + fault, "--no-simulations")
    assert status == 0
    assert f'1 fails as printed</span>: <a href="#claim-p.{name}">' in opening(path)


def test_a_long_chain_is_shown_and_reported(write_report, capsys):
    chain = (
        "last = p.argued('c0', claim='size(K) >= 0', proof='Plain.')\n"
        "for k in range(1, 1100): last = p.claim(f'c{k}', claim='size(K) >= 0', uses=[last])"
    )
    status, path = write_report(START + chain, "--no-simulations")
    assert (status, path.read_text(encoding="utf-8").count('data-verdict="derived"')) == (0, 1099)
    assert main(["show", "p.c1099", str(path.with_name("paper.py"))]) == 0
    assert "p.c1099: derived (1 argued)" in capsys.readouterr().out
