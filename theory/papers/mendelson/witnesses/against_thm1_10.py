"""Counterexamples that concern Theorem 1.10 or its proof."""

from theory import Have, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.proofs import basics, thm1_10
from theory.papers.mendelson.statements import theorem_1_10
from theory.papers.mendelson.witnesses import against_thm1_8, models
from theory.papers.mendelson.witnesses.against_thm1_8 import LARGE_N, SPIKE, ZERO_IS_FAR

SMALL_R_OPT: list[Step] = [
    *LARGE_N,
    Have("exp(-c0*N) <= 1/10", using=["N*c0 >= 40"]),
    models.small_sup_r_M.at(zeta="c1", delta="delta/4", r="1/4"),
    Have("r_opt <= 1/8"),
]

theorem_1_10.printed.refute(
    Witness(
        {"P": "spike(m, p)", "F": "levels(0, 1)", "N": "N", "q": 4, "L": 1, "delta": "1/10"},
        let={**against_thm1_8.SIZE, "g": "level_guess(Psi, N, 1/10)", "m": "max(0, min(1, ceil(1/2 - g)))"},
        model=f"{SPIKE} On such samples the procedure returns one constant g. The mean m is whichever of 0 and 1 "
        "is farther from g, so the excess risk is at least 1/4, while r_opt is at most 1/8.",
        uses=[
            Have("(m == 0 or m == 1) and (g - m)**2 >= 1/4", using=[]),
            *SMALL_R_OPT,
            Have(
                "risk(P, level(g)) - risk(P, fstar) >= 1/4",
                by=[
                    models.level_in.at(a=0, b=1, c="m"),
                    basics.best_least.at(K="F", f="level(m)"),
                    models.level_risk.at(c="g"),
                    models.level_risk.at(c="m"),
                ],
            ),
            models.quiet.at(k=1),
            models.quiet.at(k=2),
            models.blank_output,
        ],
    )
)

thm1_10.own_procedure.refute(
    Witness(
        {"P": "spike(m, p)", "F": "levels(0, 1)", "N": "N", "q": 4, "L": 1, "delta": "1/10"},
        let={**against_thm1_8.SIZE, "N": "least + ceil(c4)", "m": "1"},
        model=f"{SPIKE} With m = 1 the screening drops the constant 1, and the excess risk is 1.",
        uses=[*SMALL_R_OPT, ZERO_IS_FAR, models.quiet.at(k=1), models.blank_screening.at(s="sqrt(r_opt)")],
    )
)
