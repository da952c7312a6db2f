"""The record of verdicts spares work, and never stands in for a replay that an audit promises."""

import json

import pytest

from checks.audit import summaries
from checks.cli.main import main
from theory import bundled
from theory.ledger import record
from theory.ledger.catalogue import BUNDLED


@pytest.mark.parametrize("paper", BUNDLED)
def test_the_record_is_current(paper):
    assert set(record.record_of(paper)) == set(bundled(paper).claims), f"run `hullcheck audit {paper} --save`"


def test_an_edit_voids_it(monkeypatch):
    monkeypatch.setattr(record, "_digest", lambda paper: "another")
    assert record.record_of.__wrapped__("textbook") == {}


def test_show_says_that_it_relies_on_it(capsys):
    assert main(["show", "bellec.thm6.sharp", "--json"]) == 0
    assert "taken from the last full audit" in json.loads(capsys.readouterr().out)["caveat"]


@pytest.mark.parametrize("is_true", [True, False])
def test_a_shared_audit_stands_only_if_every_replay_agrees(monkeypatch, is_true):
    def entry_of(key):
        entry = record.entry_of(key)
        return entry if is_true or key != "textbook.chernoff" else entry._replace(verdict="cited")

    monkeypatch.setattr(summaries, "entry_of", entry_of)
    monkeypatch.setattr(summaries, "_LEAST_SHARE", 2)
    monkeypatch.setattr(summaries.os, "cpu_count", lambda: 2)
    found = summaries.shared_summaries([bundled("textbook")["hoeffding"]])
    assert ({"textbook.hoeffding", "textbook.chernoff"} <= set(found)) if is_true else found == {}
