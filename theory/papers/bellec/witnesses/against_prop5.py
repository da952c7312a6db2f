"""Counterexamples that concern Proposition 5 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import hulls, prop5
from theory.papers.bellec.witnesses import hull_models

prop5.reformulation.refute(
    Witness(
        {"K": "l1_ball(basis(1, 1), 1)", "M": 2, "n": 1, "R": 1, "sigma": 1, "r": "sqrt(1/(8*e))"},
        model="The segment [-1, 1], at the radius where the logarithm vanishes.",
        uses=[
            hull_models.basis.at(n=1, a=1),
            hulls.l1_points.at(X="basis(1, 1)", R=1),
            hull_models.segment_width.at(s="r*sqrt(n)"),
            Have("log(4*e*M*min(1, r**2/R**2)) == 0"),
        ],
    )
)
