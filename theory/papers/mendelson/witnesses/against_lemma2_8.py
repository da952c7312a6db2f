"""Counterexamples that concern Lemma 2.8 or its proof."""

from theory import Witness
from theory.papers.mendelson.proofs import basics, lemma2_8
from theory.papers.mendelson.witnesses import models

lemma2_8.all_u.refute(
    Witness(
        {
            "P": "spike(0, 1)",
            "F": "levels(0, 1)",
            "D": "origin()",
            "u": "level(1)",
            "r": "1/2",
            "ell": 1,
            "alpha": "1/2",
            "beta": 2,
        },
        model="Y = 0 and F holds the constants 0 and 1. The screening drops 1, so d = 0.",
        uses=[
            models.regular.at(m=0, p=1, a=0, b=1),
            models.level_in.at(a=0, b=1, c=1),
            basics.members_are_midpoints.at(K="F", f="u"),
            lemma2_8.minimisers,
            models.exact_sample.at(u0="fstar"),
            models.exact_screening,
        ],
    )
)
