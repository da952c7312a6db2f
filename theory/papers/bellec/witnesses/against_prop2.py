"""Counterexamples that concern Proposition 2 or its proof."""

from theory import Have, Let, Pointwise, Witness
from theory.papers.bellec.proofs import prop2
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian, sudakov

prop2.quoted.refute(
    Witness(
        {"mu": "[(1 - 2*k)*b[0] for k in integers]", "N": 2, "delta": 2, "g": "g"},
        within=gaussian.euclidean.at(n=1),
        model="Two points: the width is 0.399 times their distance, and the bound asks for 0.416.",
        uses=[
            axes.unit.at(M=1, j=0),
            Have(sudakov.SEPARATED, by=[Have("norm(mu[i] - mu[j])**2 == 4*(i - j)**2"), Have("(i - j)**2 >= 1")]),
            sudakov.distance.at(u="b[0]"),
            Let(largest=sudakov.LARGEST),
            Have("largest <= abs(dot(g, b[0]))", using=[]),
            Pointwise("E(largest) <= E(abs(dot(g, b[0])))"),
            Have("sqrt(2/pi) < delta/2*sqrt(log(N))", using=[]),
        ],
    )
)
