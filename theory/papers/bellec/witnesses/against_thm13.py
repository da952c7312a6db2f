"""Counterexamples that concern Theorem 13 or its proof."""

from theory import Witness
from theory.papers.bellec.proofs import thm13
from theory.papers.bellec.witnesses import density_models

thm13.sign.refute(Witness({"D": "coin()", "n": 1}, model="One toss of a fair coin.", uses=[density_models.coin_once]))
