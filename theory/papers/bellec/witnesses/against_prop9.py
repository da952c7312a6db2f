"""Counterexamples that concern Proposition 9 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import hulls, prop9
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian

prop9.columns.refute(
    Witness(
        {"X": "[b[0] for i in integers]", "M": 4, "j": 0},
        within=gaussian.euclidean.at(n=1),
        model="Four equal covariates.",
        uses=[
            axes.unit.at(M=1, j=0),
            hulls.all_norms.at(mu="X", S=1),
            Have("sum(dot(X[i], X[j])**2 for i in range(M)) == 4"),
        ],
    )
)
