"""Counterexamples that concern Proposition 1 or its proof."""

from theory import Witness
from theory.papers.bellec.proofs import prop1, prop1_sharp, prop2
from theory.papers.bellec.witnesses import hull_models

prop1.sign.refute(Witness({"K": "basis(2, 1)"}, uses=[hull_models.basis.at(n=2, a=1), hull_models.takes_both_signs]))

prop1_sharp.limit.refute(
    Witness(
        {"K": "basis(10**600, 1)", "M": "10**600", "s": 1},
        model="Very many orthonormal points.",
        uses=[
            prop1_sharp.tail_to_quantile.at(N="M", tail="erfc(52.47/sqrt(2))/2"),
            hull_models.basis.at(n="M", a=1),
            hull_models.orthonormal.at(N="M"),
            prop2.many_normals.at(N="M", z="52.47"),
        ],
    )
)
