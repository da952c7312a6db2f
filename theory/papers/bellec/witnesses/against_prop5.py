"""Counterexamples that concern Proposition 5 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import hulls, prop5
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian

prop5.reformulation.refute(
    Witness(
        {"mu": "signed(b, 1, 1)", "M": "2*1", "g": "g", "n": 1, "R": 1, "sigma": 1, "r": "sqrt(1/(8*e))"},
        model="The segment [-1, 1], at the radius where the logarithm vanishes.",
        within=gaussian.euclidean.at(n=1),
        uses=[
            axes.unit_columns.at(M=1),
            hulls.l1_norms.at(X="b", M=1, S=1),
            hulls.l1_width.at(X="b", M=1, s="r*sqrt(n)"),
            axes.segment.at(s="r*sqrt(n)"),
            Have("log(4*e*M*min(1, r**2/R**2)) == 0"),
        ],
    )
)
