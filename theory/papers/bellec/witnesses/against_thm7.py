"""Counterexamples that concern Theorem 7 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import hulls, thm7
from theory.papers.bellec.statements import theorem_7
from theory.papers.bellec.witnesses import hull_models
from theory.papers.bellec.witnesses.against_thm6 import WIDE_MODEL

theorem_7.printed.refute(
    Witness(
        {"X": "basis(16, 4)", "M": 16, "n": 16, "d": 16, "R": "8*e", "f": "constant(0)", "sigma": 1, "x": 1},
        model=WIDE_MODEL,
        uses=[
            hull_models.basis.at(a=4),
            hulls.l1_points,
            hull_models.cross_inradius.at(a=4),
            Have("L == 0", using=[]),
            hull_models.interior_fit.at(K="l1_ball(X, R)"),
            hull_models.chi_square_lower.at(u=5),
        ],
    )
)

thm7.radius.refute(
    Witness(
        {"X": "basis(1, 1)", "f": "constant(1)", "n": 1, "R": 1},
        model="One covariate, equal to 1, and true mean 1.",
        uses=[hull_models.basis.at(a=1), hull_models.segment_end],
    )
)
