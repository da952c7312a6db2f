"""Counterexamples that concern Lemma 3.6 or its proof."""

from theory import Witness
from theory.papers.mendelson.proofs import lemma3_6
from theory.papers.mendelson.witnesses import models

lemma3_6.chance.refute(
    Witness(
        {"Z": "bernoulli(0, 1/4)", "kappa0": 1, "eps": "1/4", "delta": "1/2"},
        model="Z is 1 with probability 1/4, and else 0. The window has probability 1/4, against a claimed 17/24.",
        uses=[models.bernoulli_moments.at(a=0, p="1/4"), models.bernoulli_tail.at(p="1/4", a="lower", b="upper")],
    )
)
