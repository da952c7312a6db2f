"""Counterexamples that concern Theorem 7 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import thm7
from theory.papers.bellec.statements import theorem_7
from theory.papers.bellec.witnesses import axes
from theory.papers.bellec.witnesses.against_thm6 import COLUMNS, NOISE, SEGMENT, WIDE_MODEL
from theory.papers.textbook import gaussian

theorem_7.printed.refute(
    Witness(
        {"X": COLUMNS, "M": 16, "R": "8*e", **NOISE},
        model=WIDE_MODEL,
        within=gaussian.euclidean.at(n=16),
        uses=[
            axes.dimension(16),
            axes.stretched.at(r=4),
            axes.full_rank.at(r=4),
            Have("L == 0", using=[]),
            axes.interior_fit,
        ],
    )
)

thm7.radius.refute(
    Witness(
        {**SEGMENT, "f": "1*b[0]", "u": "-1*b[0]", "n": 1},
        model="One covariate, equal to 1, and true mean 1.",
        within=gaussian.euclidean.at(n=1),
        uses=[axes.dimension(1), axes.unit_columns, axes.far_end],
    )
)
