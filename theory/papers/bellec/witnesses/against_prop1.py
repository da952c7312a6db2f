"""Counterexamples that concern Proposition 1 or its proof."""

from theory import Witness
from theory.papers.bellec.proofs import prop1
from theory.papers.bellec.witnesses import hull_models

prop1.sign.refute(Witness({"K": "basis(2, 1)"}, uses=[hull_models.basis.at(n=2, a=1), hull_models.takes_both_signs]))
