"""Counterexamples that concern Theorem 1.8 or its proof."""

from theory import Have, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.proofs import basics
from theory.papers.mendelson.statements import theorem_1_8
from theory.papers.mendelson.witnesses import models

SPIKE = (
    "F holds the constants 0 and 1. Y is m/p with probability p and else 0, so its mean is m. N is large enough, given "
    "the constants, to make every radius at most 1/4, and then p is so small that Y is almost always 0."
)

# The witnesses of Theorems 1.8 and 1.10 choose N from the constants, and then p from N.
SIZE = {"least": "ceil(40/c0 + 1280/c1**2 + 1/c2**2 + 1/c3**2)", "N": "least", "p": "1/(80*N)"}


def enough(size: str) -> str:
    return f"{size} >= 1 and {size}*c0 >= 40 and {size}*c1**2 >= 1280 and {size}*c2**2 >= 1 and {size}*c3**2 >= 1"


POSITIVE = ["c0 > 0", "c1 > 0", "c2 > 0", "c3 > 0"]
LARGE_N: list[Step] = [
    Have(enough("least"), using=POSITIVE),
    Have(enough("N"), using=[enough("least"), "N >= least", *POSITIVE]),
    Have("0 < p <= 1 and N*p == 1/80", using=["N >= 1"]),
    models.regular.at(a=0, b=1),
    models.norms.at(q=4),
    models.small_r_Q.at(zeta1="c2", zeta2="c3", r="1/4"),
]
ZERO_IS_FAR = Have(
    "risk(P, level(0)) - risk(P, best(P, F)) >= 1",
    by=[
        models.level_in.at(a=0, b=1, c=1),
        basics.best_least.at(K="F", f="level(1)"),
        models.level_risk.at(c=0),
        models.level_risk.at(c=1),
    ],
)

theorem_1_8.printed.refute(
    Witness(
        {
            "P": "spike(m, p)",
            "F": "levels(0, 1)",
            "V": "levels(0, 1)",
            "N": "N",
            "kappa0": 1,
            "eps": "1/2",
            "delta": "1/10",
        },
        let={**SIZE, "m": "1"},
        model=f"{SPIKE} With m = 1 the empirical minimiser is 0, and its excess risk is 1.",
        uses=[
            *LARGE_N,
            Have("exp(-c0*eps**2*N) <= 1/10", using=["N*c0 >= 40"]),
            models.favourable,
            basics.best_in.at(K="F"),
            basics.members_are_midpoints.at(K="F", f="vstar"),
            basics.midpoints.at(K="F"),
            models.small_r_M.at(zeta="c1", delta="delta/2", r="1/4", u0="vstar"),
            Have("r**2 <= 1/4"),
            ZERO_IS_FAR,
            models.quiet.at(k=1),
            models.blank_erm,
        ],
    )
)
