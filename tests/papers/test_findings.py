"""What is said of the bundled papers goes no further than their ledger."""

import json

import pytest

from checks.audit.faults import COUNTED, SUBSTANTIVE, causes
from checks.cli.main import main
from theory import bundled


def as_recorded(paper):
    """Records that take each expected verdict at its word. The audit's own tests compute them."""
    return [
        {
            "id": claim.id,
            "verdict": claim.expect,
            "fault": claim.fault and {**vars(claim.fault), "follows": claim.sibling(claim.fault.follows)},
        }
        for claim in bundled(paper).claims.values()
    ]


def test_one_slip_is_counted_once_and_the_worst_leads():
    found = causes(as_recorded("bellec"))
    assert found[0].first["id"] == "bellec.thm6"
    slip = {"eq1", "prop5.reform", "sec5.phi", "thm6", "thm7", "thm11"}
    assert slip in [{record["id"].removeprefix("bellec.") for record in cause.records} for cause in found]
    counted = {record["id"] for cause in found if cause.tier in COUNTED for record in cause.records}
    assert not counted & {"bellec.eq4.sign", "bellec.lemma3.markov", "bellec.prop1.limit"}
    leading = [cause.first["id"] for cause in causes(as_recorded("mendelson")) if cause.tier == SUBSTANTIVE]
    assert leading[:2] == ["mendelson.lemma1_7", "mendelson.thm4_1.log_M_alone"]


def test_every_counted_fault_suggests_its_wording():
    found = [cause for paper in ("bellec", "mendelson") for cause in causes(as_recorded(paper))]
    assert [cause.first["id"] for cause in found if cause.tier in COUNTED and not cause.first["fault"]["wording"]] == []


@pytest.mark.parametrize(
    "command",
    [["audit"], ["audit", "--brief"], ["audit", "--json"], ["show"], ["show", "--json"]],
    ids=" ".join,
)
def test_a_restriction_goes_wherever_the_verdict_does(capsys, command):
    assert main([*command, "bellec.sec3.lower.repaired"]) == 0
    assert "a design of rank one only" in " ".join(capsys.readouterr().out.split())


def test_a_fault_says_when_its_repair_proves_something_else(capsys):
    assert main(["show", "bellec.sec3.lower", "--json"]) == 0
    assert "rank one" in json.loads(capsys.readouterr().out)["fault"]["repair_restriction"]
