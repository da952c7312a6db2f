"""Counterexamples that concern (1) or its proof."""

from theory import Have, Witness
from theory.papers.bellec.statements import equation_1
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian

equation_1.printed.refute(
    Witness(
        {"b": "b", "g": "g", "n": 1, "s": "sqrt(1/e)"},
        model="The segment [-1, 1], at the radius where the logarithm vanishes.",
        within=gaussian.euclidean.at(n=1),
        uses=[axes.dimension(1), axes.segment, Have("log(e*n*min(s**2, 1)) == 0")],
    )
)
