"""The guarantee's derivation rests on no argued step, and the code is held to its hypotheses."""

import math

import pytest

from checks.guarantee.claims import HypothesisFails
from checks.guarantee.derivation import derived_bound
from theory import bundled

ORDER = {"s": 1, "p": 0.05, "z": 2, "m": 100, "j": 95, "low": 1, "t": 9, "D": 1}


def test_every_step_is_checked():
    assert {claim.kind for claim in bundled("guarantee").claims.values()} == {"checked"}


def test_the_quantile_route_grows_more_slowly_in_a_bounded_set():
    assert derived_bound("quantile", 0.01, **ORDER, free=1) == pytest.approx((3 + 1) ** 2)
    assert derived_bound("quantile", 0.01, **ORDER, free=0) == pytest.approx(9 + 2 * 1)


def test_a_bound_is_refused_where_the_claim_promises_none():
    with pytest.raises(HypothesisFails, match="erfc"):
        derived_bound("quantile", 0.01, **{**ORDER, "z": 1.6}, free=1)
    with pytest.raises(HypothesisFails, match="binomial_tail"):
        derived_bound("quantile", 0.01, **{**ORDER, "j": 85}, free=1)
    with pytest.raises(HypothesisFails, match="chi_above"):
        derived_bound("dimension", 0, s=1, p=0.05, d=2, q=-2 * math.log(0.051))
