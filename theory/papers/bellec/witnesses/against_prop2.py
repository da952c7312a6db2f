"""Counterexamples that concern Proposition 2 or its proof."""

from theory import Witness
from theory.papers.bellec.proofs import lists, prop2
from theory.papers.bellec.witnesses import hull_models

prop2.sudakov.refute(
    Witness(
        {"K": "signed_list(basis(1, 1), 1)"},
        model="Two points: the width is 0.399 times their distance, and the bound asks for 0.416.",
        uses=[hull_models.basis.at(n=1, a=1), lists.l1_points.at(U="basis(1, 1)", R=1), hull_models.two_points],
    )
)
