"""Counterexamples that concern Lemma 3.4 or its proof."""

from theory import Have, Witness
from theory.papers.mendelson.proofs import lemma3_4
from theory.papers.mendelson.witnesses import models

lemma3_4.berry_esseen.refute(
    Witness(
        {"Z": "bernoulli(1, p)", "q": 4, "L": 2, "ell": "ell"},
        let={"ell": "ceil(c3)", "p": "1/(2*ell)"},
        model="Z is 1, or rarely 2, where how rarely is chosen after ℓ. At least half of the time all ℓ copies are 1, "
        "so their mean is far from any normal law.",
        uses=[
            Have("ell >= 1"),
            Have("0 < p <= 1/2 and ell*p == 1/2", using=["ell >= 1"]),
            models.bernoulli_moments.at(a=1),
            models.bernoulli_atom.at(a=1),
            lemma3_4.atom,
        ],
    )
)
