"""Counterexamples that concern Lemma 3 or its proof."""

from theory import Integrate, Witness
from theory.papers.bellec.proofs import lemma3

lemma3.markov.refute(
    Witness({"t": 2}, uses=[Integrate("integral(1/x**2, x, 1, inf)", antiderivative="-1/x", decay=("1", "1"))])
)
