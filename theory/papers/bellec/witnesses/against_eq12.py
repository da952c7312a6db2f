"""Counterexamples that concern (12) or its proof."""

from theory import Witness
from theory.papers.bellec.proofs import eq12

eq12.eq12_outside.refute(Witness({"M": 2, "m": 9}, uses=[eq12.count]))
