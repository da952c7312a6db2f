"""Counterexamples that concern Theorem 13 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import thm13
from theory.papers.bellec.witnesses import cells, density_models

thm13.sign.refute(
    Witness(
        {**density_models.COIN, "T": "hull(p, 2)", "p_hat": "Z[0]", "Z": "Z", "eps": "eps", "n": 1},
        within=cells.space("2", 1),
        model="One toss of a fair coin.",
        uses=[
            cells.SIGNED,
            *density_models.STEPS,
            density_models.coin_once.at(a="p"),
            Have(f"{thm13.EXCESS} > 2*(-{thm13.DRIFT} - {thm13.SHIFT}/2)"),
        ],
    )
)
