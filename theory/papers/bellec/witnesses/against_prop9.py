"""Counterexamples that concern Proposition 9 or its proof."""

from theory import Witness
from theory.papers.bellec.proofs import prop9
from theory.papers.bellec.witnesses import hull_models

prop9.columns.refute(
    Witness(
        {"U": "ones(1, 4)"},
        model="Four equal covariates.",
        uses=[hull_models.ones.at(n=1, M=4), hull_models.all_ones.at(M=4)],
    )
)
