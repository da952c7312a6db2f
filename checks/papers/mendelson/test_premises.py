"""Each argued or cited premise of Mendelson's ledger holds on small cases, where every sample is enumerated."""

from dataclasses import replace

import numpy as np
import pytest

from checks.papers.mendelson.premises import TERMS
from checks.papers.mendelson.premises.cases import (
    CASES,
    PREMISES,
    PROCEDURES,
    REACH,
    SPECIAL,
    UNTESTED,
    admitted,
    check,
    outcomes,
)
from checks.papers.premises import truth, value
from theory import Ledger, bundled
from theory.formula.tree import conjuncts, number
from theory.papers.mendelson import paper

TESTED = [name for name in PREMISES if name not in UNTESTED]


@pytest.mark.parametrize("name", TESTED)
def test_premise(name):
    check(PREMISES[name])


def bounds(claim):
    """The inequalities of its conclusion, other than signs."""
    parts = conjuncts(claim.statement.conclusion)
    return [part for part in parts if part.op in ("<=", ">=") and number(0) not in part.args]


@pytest.mark.parametrize("name", [name for name in TESTED if bounds(PREMISES[name]) or PREMISES[name].failure])
def test_the_cases_come_near_enough_to_catch_a_wrong_bound(name):
    claim = PREMISES[name]
    statement, cases = claim.statement, list(admitted(claim))
    if statement.failure is not None:
        with pytest.raises(AssertionError, match="fails"):
            check(replace(claim, failure=f"({claim.failure})/{REACH}"))
        return
    for bound in bounds(claim):
        near = False
        for case, terms, met in cases:
            left, right = (np.asarray(value(side, case, terms), dtype=float) for side in bound.args)
            near |= np.any(met & (abs(left - right) < (1 - 1 / REACH) * np.maximum(abs(left), abs(right))))
        assert near, f"no case comes within a factor {REACH} of {bound}"


def test_only_premises_are_listed():
    assert {*UNTESTED, *SPECIAL} <= set(PREMISES)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        # What Lemma 1.7 assumes: symmetrisation with no condition on single sums.
        ("symmetrisation_in_probability", {"assume": [], "failure": "4*multiplier_miss(P, F, N, u0, r, kappa/4)"}),
        ("basic.parallelogram", {"claim": "risk(P, mid(f, g)) <= (risk(P, f) + risk(P, g))/2 - dist(P, f, g)**2/3"}),
        ("sec4.conditioning", {"failure": "p/4"}),
        ("thm3_5.low_blocks", {"claim": "low_share(P, K, D, ell, r, t) <= low_chance(Z, ell, t + g)"}),
        ("thm3_1.clipping", {"claim": "least_ratio(P, K, D, r) >= 1 - clip_gap(P, K, D, r, tau)"}),
        ("lemma3_3.off_net", {"claim": "mean_clip_gap(P, K, N, r, tau) <= mean_clip_gap(P, V, N, r, tau) + 0*eta"}),
        ("thm1_13.selection", {"claim": "selection_risk(M, N, q, y) <= 12*(1 + y)*log(M)/N"}),
        ("binomial_lower_tail", {"failure": "exp(-4*d**2*p*N)"}),
    ],
)
def test_a_false_premise_is_caught(name, change):
    with pytest.raises(AssertionError, match="fails"):
        check(replace(PREMISES[name], **change), count=3 * CASES)


def test_the_printed_proof_of_theorem_2_5_fails_at_one_obligation():
    (line,) = Ledger().result(bundled("mendelson")["mendelson.thm2_5.constant"]).open_obligations
    assert str(line.formula) == "by_lemma <= 6*r**2"
    assert line.certificate.witness


@pytest.mark.parametrize("name", ["cor1_12", "thm4_1"])
def test_a_repair_asks_subgaussianity_of_the_printed_class(name):
    printed, repaired = (
        [part for part in bundled("mendelson")[claim_id].general.hypotheses if part.name == "subgaussian"]
        for claim_id in (f"mendelson.{name}", f"mendelson.{name}.repaired")
    )
    assert printed and printed == repaired


WITNESSED = [claim for claim in bundled("mendelson").claims.values() if claim.witnesses]


@pytest.mark.parametrize("constant", [0.3, 2.0])
@pytest.mark.parametrize("claim", WITNESSED, ids=lambda claim: claim.name)
def test_a_witness_breaks_its_claim_when_its_model_is_run(claim, constant):
    """This evaluates the claim itself on the model, with none of the premises that its refutation rests on."""
    (witness,) = claim.witnesses
    for procedure in PROCEDURES if "Psi" in claim.exists else PROCEDURES[:1]:
        case = {**dict.fromkeys(claim.exists, constant), "Psi": procedure}
        for name, text in (*witness.let.items(), *witness.at.items()):
            case[name] = value(paper.terms.term(text, {}), case, TERMS)
        case, terms = outcomes(claim, case)
        statement = claim.statement
        assert all(truth(hypothesis, case, terms) for hypothesis in statement.hypotheses)
        chance = np.average(~truth(statement.conclusion, case, terms), weights=case.get("chances"))
        assert chance > (0 if statement.failure is None else value(statement.failure, case, terms))
