"""Counterexamples that concern Lemma 1.7 or its proof."""

from theory import Let, Witness
from theory.papers.mendelson.proofs import basics, event, lemma1_7
from theory.papers.mendelson.statements import lemma_1_7
from theory.papers.mendelson.witnesses import models

CONSTANTS_ARE_MIDPOINTS = [
    models.level_in.at(a=0, b=1, c=0),
    models.level_in.at(a=0, b=1, c=1),
    basics.members_are_midpoints.at(K="F", f="level(0)"),
    basics.members_are_midpoints.at(K="F", f="level(1)"),
]
BOTH_CONSTANTS = [models.regular.at(a=0, b=1), *CONSTANTS_ARE_MIDPOINTS]

lemma_1_7.printed.refute(
    Witness(
        {"P": "spike(m, p)", "F": "levels(0, 1)", "u0": "level(0)", "N": 20000, "kappa": "1/2", "delta": "1/10"},
        let={"m": "1", "p": "1/1000000"},
        model="F holds the constants 0 and 1. Y is a million with probability one in a million, and else 0. In 98% "
        "of samples it is always 0, and the deviation at u = 1 is the whole mean of Y.",
        uses=[
            *BOTH_CONSTANTS,
            models.small_r_M.at(zeta="kappa/4", delta="delta/2", r="1/2"),
            models.level_corr.at(a=0, b=1),
            models.quiet.at(k=1),
            Let(D="sample(P, N, 1)", u="level(1)"),
            models.blank_corr,
            lemma1_7.far_midpoint,
        ],
    )
)

lemma1_7.small_u.refute(
    Witness(
        {"P": "spike(m, p)", "F": "levels(0, 1)", "D": "origin()", "u0": "level(0)", "r": 2, "rho": "1/400"},
        let={"m": "1", "p": "1/2"},
        model="F holds the constants 0 and 1, so at r = 2 the lemma says nothing. Y has mean 1 and is 0 on the "
        "sample, so the deviation at u = 1 is r²/4.",
        uses=[
            *BOTH_CONSTANTS,
            models.none_far,
            models.level_corr.at(a=0, b=1),
            models.blank_origin,
            Let(u="level(1)"),
            models.blank_corr,
            event.multiplier,
        ],
    )
)
