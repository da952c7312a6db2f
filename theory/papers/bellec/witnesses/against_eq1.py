"""Counterexamples that concern (1) or its proof."""

from theory import Have, Witness
from theory.papers.bellec.statements import equation_1
from theory.papers.bellec.witnesses import hull_models

equation_1.printed.refute(
    Witness(
        {"n": 1, "s": "sqrt(1/e)"},
        model="The segment [-1, 1], at the radius where the logarithm vanishes.",
        uses=[hull_models.segment_width, Have("log(e*n*min(s**2, 1)) == 0")],
    )
)
