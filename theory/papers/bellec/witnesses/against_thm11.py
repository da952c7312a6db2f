"""Counterexamples that concern Theorem 11 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import thm11
from theory.papers.bellec.statements import theorem_11
from theory.papers.bellec.witnesses import density_models

theorem_11.printed.refute(
    Witness(
        {"D": "coin()", "M": 2, "R": "1/2", "b": 1, "n": 400, "x": 1},
        model="A fair coin, tossed so often that the logarithm is negative.",
        uses=[density_models.coin],
        undefined=True,
    )
)

thm11.radius.refute(
    Witness(
        {"D": "coin()", "R": "1/2"},
        model="The density is that of a fair coin, and the dictionary holds the indicators of its two faces. Then R = "
        "1/2, but each indicator is at distance √(1/2) from the best mixture.",
        uses=[density_models.coin],
    )
)

thm11.with_min.refute(
    Witness(
        {"D": "unions(k, d)", "M": "1 + choices", "R": "1/(2*d)", "b": 1, "n": "64*d**2", "x": 1},
        let={"d": "floor(4*c**4) + 6", "k": "128*d", "choices": "binomial(k*d**2, k)"},
        model="A uniform density, a small constant, and so many thin indicators that one always fits the sample. "
        "The excess risk is surely of order 1/d, and the bound of order √(log d)/d^(3/2).",
        uses=[
            Have("d >= 6 and d >= 4*c**4"),
            density_models.unions,
            density_models.unions_rate,
            Have(
                "density_excess(D, n) >= 2/d - 4/d**2", by=[density_models.unions_overfit, density_models.unions_risk]
            ),
        ],
    )
)
