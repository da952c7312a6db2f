"""Counterexamples that concern Theorem 4.1 or its proof."""

from theory import Have, Let, Witness
from theory.papers.mendelson.proofs import basics, counting, thm4_1
from theory.papers.mendelson.statements import theorem_4_1
from theory.papers.mendelson.witnesses import models
from theory.papers.mendelson.witnesses.against_cor1_12 import coin_witness

theorem_4_1.printed.refute(coin_witness("1", "1/5"))

theorem_4_1.log_m_alone.refute(
    coin_witness(
        "ceil(c2)",
        "(1/4)**N/2",
        Have("N >= 1 and N >= c2"),
        Have("0 < delta < 1 and delta < (1/4)**N", using=["N >= 1"]),
    )
)

thm4_1.segments.refute(
    Witness(
        {"P": "coin(0)", "F": "corner()", "r": 1},
        model="F = {0, 1, x}, and X is a fair bit. Then H - H holds a parallelogram, which no finite set of segments "
        "covers.",
        uses=[models.corner, counting.no_segments.at(n="M**8")],
    )
)

thm4_1.noise_level.refute(
    Witness(
        {"P": "spike(0, 1)", "F": "levels(0, 1)", "u0": "level(1)", "q": 4, "L": 1},
        model="Y = 0, and F holds the constants 0 and 1. The noise level is 0 at f* = 0, but it is 1 at the centre u₀ "
        "= 1.",
        uses=[
            Let(m="0", p="1"),
            models.regular.at(a=0, b=1),
            models.norms,
            models.level_in.at(a=0, b=1, c=1),
            basics.members_are_midpoints.at(K="F", f="u0"),
            models.exact_noise,
        ],
    )
)
