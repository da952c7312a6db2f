"""Counterexamples that concern Theorem 6 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import hulls, thm6
from theory.papers.bellec.statements import theorem_6
from theory.papers.bellec.witnesses import hull_models

# A cross-polytope in dimension 16 so large that least squares almost always returns the observation itself.
WIDE_MODEL = (
    "The hull is a cross-polytope in R¹⁶ just so large that the logarithm is 0, and the true mean is its centre. "
    "Then t* = 0, and the bound at x = 1 is 4σ²/n. But n times the excess risk is at least 5σ² whenever χ²₁₆ ≥ 5."
)

theorem_6.printed.refute(
    Witness(
        {"K": "l1_ball(basis(16, 1), 64*e)", "M": 32, "n": 16, "R": "8*e", "f": "constant(0)", "sigma": 1, "x": 1},
        model=WIDE_MODEL,
        uses=[
            hull_models.basis.at(a=1),
            hulls.l1_points.at(X="basis(16, 1)", R="64*e"),
            hull_models.cross_inradius.at(a=1, R="64*e"),
            Have("L == 0", using=[]),
            hull_models.interior_fit,
            hull_models.chi_square_lower.at(u=5),
        ],
    )
)

thm6.radius.refute(
    Witness(
        {"K": "l1_ball(basis(1, 1), 1)", "f": "constant(1)", "n": 1, "R": "1/2"},
        model="The dictionary is {-1, 1}, and the true mean is 1. Then R = 1/2, but the recentred point -2 has norm 2.",
        uses=[hull_models.basis.at(a=1), hulls.l1_points.at(X="basis(1, 1)", R=1), hull_models.segment_end],
    )
)
