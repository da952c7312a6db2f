"""Every premise of Bellec's ledger is tested, those tests can fail, and each witness's model behaves as it says."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

from checks.papers.bellec.premises import gaussian, persistence
from checks.papers.premises import assert_holds, grid, premises, truth, value
from theory import bundled
from theory.formula.tree import conjuncts, make, number, variable

CASES = {**gaussian.CASES, **persistence.CASES}
TERMS = persistence.TERMS
# Most bounds come within a fifth of equality in their tests. These are looser there, by up to the share given.
LOOSE = {
    "0.35": "thm8.multiplier appA.separation",
    "0.5": "thm8.distortion",
    "0.7": "sec3.lower.two_points appA.packing",
}
SLACK = {name: share for share, names in LOOSE.items() for name in names.split()}
CLAIMS = bundled("bellec").claims
WITNESSED = [claim.name for claim in CLAIMS.values() if claim.witnesses and claim.is_opaque]


@pytest.mark.parametrize("name", CASES)
def test_premise(name):
    assert_holds(premises("bellec")[name], CASES[name], TERMS, tolerance=gaussian.QUADRATURE_ERROR)


def test_every_premise_is_tested():
    """Except those that only restate a result that the ledger derives."""
    untested = [premise for name, premise in premises("bellec").items() if name not in CASES]
    assert [premise.name for premise in untested if premise.is_opaque and not premise.uses] == []


def test_no_reference_has_a_number_that_was_not_checked():
    numbered = re.compile(r"(Theorem|Lemma|Section|Chapter) [A-Z\d]")
    assert [name for name, premise in premises("bellec").items() if numbered.search(premise.reference)] == []


def test_the_repair_of_theorem_8_cites_nothing_about_least_squares():
    cited = [premise for premise in CLAIMS["bellec.thm8.repaired"].used if premise.reference]
    assert cited and not any("erm_" in premise.claim for premise in cited)


def test_the_count_of_eq12_is_that_of_the_distinct_averages_of_vertices():
    def distinct_averages(M, m):
        return len({tuple(np.bincount(picks, minlength=M)) for picks in product(range(M), repeat=m)})

    for name in ("bellec.eq12.count", "bellec.eq12"):
        assert_holds(CLAIMS[name], grid(M=range(1, 6), m=range(1, 6)), {"grid_size": distinct_averages})


def test_gilberts_count_confirms_the_packing_bound_for_long_words():
    def guaranteed(M, m):
        """Each word kept rules out those that differ from it in at most m places."""
        M, m = int(M), int(m)
        return comb(M, m) / sum(comb(m, j) * comb(M - m, j) for j in range(m // 2 + 1))

    cases = [{"M": ratio * m, "m": m} for ratio, m in product((5, 6, 8, 20, 1000), range(1, 41))]
    assert_holds(CLAIMS["bellec.appA.packing"], cases, {"packing": guaranteed})


def test_quadrature_shows_that_sudakovs_half_fails_for_two_points_only():
    failing = [N for N in range(2, 40) if gaussian.normal_max(N) / np.sqrt(2) < np.sqrt(np.log(N)) / 2]
    assert failing == [2]
    with pytest.raises(AssertionError, match="fails at"):
        assert_holds(CLAIMS["bellec.appA.sudakov"], grid(K=[gaussian.SEGMENT]), gaussian.TERMS)


def tightened(premise, share):
    """The premise with each of its bounds, in turn, moved in by this share of the larger side. Signs are left alone."""
    mentions = [make("==", variable(name), variable(name)) for name in premise.integers]
    for part in conjuncts(premise.general.conclusion):
        if part.op in ("<=", ">=") and number(0) not in part.args:
            small, large = part.args if part.op == "<=" else part.args[::-1]
            margin = number(Fraction(share)) * make("max", make("abs", small), make("abs", large))
            yield replace(premise, claim=make("<=", small, large - margin), assume=[*premise.assume, *mentions])


@pytest.mark.parametrize("name", [name for name in CASES if any(tightened(premises("bellec")[name], "1"))])
def test_a_bound_made_too_strong_is_caught(name):
    for variant in tightened(premises("bellec")[name], SLACK.get(name, "0.2")):
        with pytest.raises(AssertionError, match="fails"):
            assert_holds(variant, CASES[name], TERMS, tolerance=gaussian.QUADRATURE_ERROR)


@pytest.mark.parametrize("name", WITNESSED)
def test_the_witness_meets_the_hypotheses_and_breaks_the_conclusion(name):
    """The witness is built from its own description, with each unspecified constant at 1, and measured."""
    claim, terms = CLAIMS[f"bellec.{name}"], TERMS
    (witness,) = claim.witnesses
    statement, case = claim.general, dict.fromkeys(claim.exists, 1.0)
    for key, text in (*witness.let.items(), *witness.at.items()):
        case[key] = value(claim.paper.terms.term(text, {}), case, terms)
    assert all(truth(hypothesis, case, terms) for hypothesis in statement.hypotheses)
    if witness.undefined:
        assert not all(np.all(np.isfinite(value(side, case, terms))) for side in statement.conclusion.args[::-1])
        return
    broken = np.mean(~truth(statement.conclusion, case, terms))
    assert broken > (0 if statement.failure is None else value(statement.failure, case, terms))
