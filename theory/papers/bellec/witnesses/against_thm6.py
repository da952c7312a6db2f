"""Counterexamples that concern Theorem 6 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import hulls, thm6, thm7
from theory.papers.bellec.statements import theorem_6
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian

# A cross-polytope in dimension 16 so large that least squares almost always returns the observation itself.
WIDE_MODEL = (
    "The hull is a cross-polytope in R¹⁶ just so large that the logarithm is 0, and the true mean is its centre. "
    "Then t* = 0, and the bound at x = 1 is 4σ²/n. But n times the excess risk is at least 5σ² whenever χ²₁₆ ≥ 5."
)
COLUMNS = "[4*b[j] for j in integers]"
NOISE: dict[str, str | int] = {"g": "g", "n": 16, "f": "0", "sigma": 1, "x": 1}

theorem_6.printed.refute(
    Witness(
        {"mu": "signed(X, 16, 16*e)", "M": "2*16", "R": "8*e", **NOISE},
        let={"X": COLUMNS},
        model=WIDE_MODEL,
        within=gaussian.euclidean.at(n=16),
        uses=[
            axes.dimension(16),
            axes.stretched.at(M=16, r=4),
            hulls.l1_norms.at(M=16, R="16*e", S=4),
            thm7.as_hull.at(M=16, R="16*e"),
            Have("L == 0", using=[]),
            axes.interior_fit.at(R="16*e"),
        ],
    )
)

SEGMENT: dict[str, str | int] = {"X": "b", "M": 1, "R": 1}

thm6.radius.refute(
    Witness(
        {"mu": "signed(b, 1, 1)", "M": "2*1", "f": "1*b[0]", "u": "-1*b[0]", "n": 1, "R": "1/2"},
        model="The dictionary is {-1, 1}, and the true mean is 1. Then R = 1/2, but the recentred point -2 has norm 2.",
        within=gaussian.euclidean.at(n=1),
        uses=[
            axes.dimension(1),
            axes.unit_columns.at(M=1),
            hulls.l1_norms.at(S=1, **SEGMENT),
            hulls.l1_points.at(**SEGMENT),
            axes.far_end,
        ],
    )
)
