"""Counterexamples that concern Proposition 1 or its proof."""

from theory import Cases, Have, Pointwise, Unfold, Witness
from theory.papers.bellec.proofs import prop1
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian

ALONG = "dot(g, mixture(theta, b, 1))"

prop1.sign.refute(
    Witness(
        {"mu": "b", "M": 1, "g": "g", "theta": "[1 for j in integers]"},
        within=gaussian.euclidean.at(n=1),
        model="One unit vector, along which g is a standard normal number.",
        uses=[
            axes.unit_columns.at(M=1),
            Have("theta in simplex(1)", by=[Unfold("simplex")]),
            Have(f"{ALONG} == dot(g, b[0])", by=[Unfold("mixture")]),
            gaussian.along.at(u="b[0]"),
            Have("E(abs(dot(g, b[0]))) > 0"),
            Cases(
                f"always({ALONG} >= 0)",
                then=[Pointwise("E(abs(dot(g, b[0]))) == E(dot(g, b[0]))"), Have("E(dot(g, b[0])) > 0")],
            ),
        ],
    )
)
