"""Counterexamples that concern Theorem 2.5 or its proof."""

from theory import Witness
from theory.papers.mendelson.proofs import event, lemma2_8, thm2_5, thm2_5_sharp
from theory.papers.mendelson.proofs.thm2_5 import SCREENING
from theory.papers.mendelson.witnesses import models

thm2_5.constant.refute(
    Witness(
        {
            "P": "spike(0, 1)",
            "F": "levels(0, 1)",
            "D1": "origin()",
            "D2": "origin()",
            "r": 1,
            "ell": 1,
            "alpha": "1/2",
            "beta": 2,
        },
        model="Any two samples in the events will do. Here Y = 0, and F holds the constants 0 and 1.",
        uses=[
            models.regular.at(m=0, p=1, a=0, b=1),
            lemma2_8.minimisers.at(D="D1"),
            event.midpoints_of_screened.at(**SCREENING),
            models.exact_sample.at(u0="fstar"),
            models.exact_sample.at(u0="wstar"),
        ],
    )
)

thm2_5_sharp.limit.refute(
    Witness(
        {
            "P": "tilted(t, m)",
            "F": "rivals(t, s)",
            "D1": "point(t)",
            "D2": "point(t)",
            "r": 1,
            "ell": 1,
            "alpha": "0.9999",
            "beta": "1.0001",
        },
        let={"t": "0.001", "s": "1.4142", "m": "-0.00353"},
        model="Two functions just under one radius apart. The worse one fits the only sample point exactly.",
        uses=[models.rivals_event, models.rivals_choice],
    )
)
