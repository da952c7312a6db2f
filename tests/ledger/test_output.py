"""The summary that ends `pytest checks/` and `hullcheck audit`."""

from checks.audit.records import summary
from checks.audit.terminal import overview, ratio_lines
from theory import Fault, Ledger, Paper, Term


def test_the_overview_counts_a_mistake_once_and_hides_nothing():
    paper = Paper("toy", terms=[Term("size(K)", "a number")])
    refuted = {"claim": "x > 0", "expect": "refuted"}
    paper.claim("root", **refuted, fault=Fault("error", "It is wrong. At length.", repair="fine"))
    paper.claim("heir", **refuted, fault=Fault("error", "Too.", repair="fine", follows="root"))
    paper.claim("slip", **refuted, fault=Fault("typo", "A slip.", repair="fine"))
    paper.claim("open", claim="size(K) > 0", expect="undecided")
    cause = paper.claim("cause", claim="2 < 1")
    paper.claim("effect", claim="size(K) > 0", uses=[cause])
    ledger = Ledger()
    text = "\n".join(overview([summary(ledger.result(claim)) for claim in paper.entries], [], brief=True))
    for part in (
        "Faults found: 2.",
        "toy.root  It is wrong. Same cause: toy.heir.",
        "Misprints (1): toy.slip",
        "Left undecided: toy.open",
        "toy.cause is refuted, but was expected to hold\n    2 < 1 is false",
        "a result that is not established: toy.effect",
    ):
        assert part in text


def test_bounds_that_are_attained_do_not_crowd_out_the_others():
    def measured(name, ratio, status="not falsified"):
        return {"id": name, "ratio": ratio, "status": status, "falsified": status == "falsified", "regime": "n=3"}

    ratios = [measured(f"p.tight{k}", 1.0) for k in range(9)]
    ratios += [measured("p.false", 2.0, "falsified"), measured("p.thm", 0.3), measured("p.thm.sharp", 0.6)]
    lines = list(ratio_lines(ratios))
    assert lines[0].endswith("p.false = 2")
    assert all(f"p.tight{k} = 1" in "\n".join(lines) for k in range(9))
    assert [line.split() for line in lines if "n=3" in line] == [["p.thm", "0.3", "n=3"]]
