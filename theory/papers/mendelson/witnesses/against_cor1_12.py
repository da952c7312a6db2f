"""Counterexamples that concern Corollary 1.12 or its proof."""

from theory import Have, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.statements import corollary_1_12
from theory.papers.mendelson.witnesses import models

# Corollary 1.12 and Theorem 4.1 promise no excess risk at all when Y is in F.
COIN = (
    "X is a fair bit, F = {0, x}, and Y = mX is in F, so the bound is 0. When every X is 0 the procedure cannot tell "
    "m, which is taken to be whichever of 0 and 1 is farther from its guess g. The noise level is 0 for both, so being "
    "told it would not help."
)


def coin_witness(size: str, delta: str, *steps: Step) -> Witness:
    """The coin model with `size` points in each sample. `steps` do any arithmetic that this choice needs."""
    return Witness(
        {"P": "coin(m)", "F": "slopes()", "N": "N", "q": 4, "L": 1, "delta": "delta"},
        let={"N": size, "delta": delta, "g": "slope_guess(Psi, N, delta)", "m": "max(0, min(1, ceil(1/2 - g)))"},
        model=COIN,
        uses=[
            *steps,
            Have("(m == 0 or m == 1) and (g - m)**2 >= 1/4", using=[]),
            models.coin_regular,
            models.coin_realisable,
            models.coin_blank,
            models.coin_output,
        ],
    )


corollary_1_12.printed.refute(coin_witness("1", "1/5"))
