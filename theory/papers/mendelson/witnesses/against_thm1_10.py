"""Counterexamples that concern Theorem 1.10 or its proof."""

from theory import Have, Let, Unfold, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import paper, procedure
from theory.papers.mendelson.proofs import basics, event, event_chance, thm1_10
from theory.papers.mendelson.statements import theorem_1_10
from theory.papers.mendelson.witnesses import against_lemma1_7, blank, spike, two_points
from theory.papers.mendelson.witnesses.against_lemma1_7 import BOTH, MODEL, ZERO
from theory.papers.mendelson.witnesses.against_thm1_8 import (
    RANDOM,
    SIZE,
    SPACE,
    SPIKE,
    chosen,
    excess,
    picks_zero,
    setting,
)
from theory.papers.mendelson.witnesses.two_points import PLACE, level

MOMENTS = {"q": 4, "L": 1}


def small_rate(lesser: int) -> list[Step]:
    """For the class of the constants `lesser` and 1, r_opt is at most 2R²."""
    return [
        *chosen(),
        Have("exp(-c0*N) <= 1/10", using=["c0*N >= 16"]),
        setting.at(a=lesser, b=1, p="rare"),
        spike.every_centre.at(u=level(lesser), zeta="c1", delta="delta/4", r="R", p="rare"),
        spike.quadratic.at(u0=level(lesser), r="R", p="rare"),
        Have("0 <= r_opt <= 2*R**2"),
    ]


BOTH_BLANK = [blank.rare.at(p="rare"), blank.rare.at(p="rare", Z="Z2")]
SIGNS = f"{{{level(-1)}, {level(1)}}}"

theorem_1_10.printed.refute(
    Witness(
        {**RANDOM, **MOMENTS, "Z2": "Z2", "F": "F"},
        within=SPACE,
        let={
            **SIZE,
            "F": SIGNS,
            "guess": f"{blank.guess('p[0]', '1/10')}(p[1])",
            "s": "1 if guess <= 0 else -1",
            "m": "s*(R**2 + 1)",
        },
        model=f"F holds the constants -1 and 1. {SPIKE} On samples without it, the procedure makes one guess at the "
        "point of the spike. The spike is given the opposite sign, so the excess risk is at least 2|m| - 1.",
        uses=[
            *small_rate(-1),
            Have("(s == 1 or s == -1) and s**2 == 1 and m*guess <= 0 and m*s == R**2 + 1", using=[]),
            two_points.signs,
            *BOTH_BLANK,
            blank.output.at(D1="Z", D2="Z2"),
            excess.at(f="output(Psi, P, Y, F, Z, Z2, N, delta)", p="rare"),
        ],
    )
)

event_chance.event_chance.refute(
    Witness(
        {**RANDOM, **MOMENTS, "F": MODEL["F"], "u0": ZERO, "r": "2*R"},
        within=SPACE,
        let={**SIZE, "m": "R**2 + 1"},
        model=f"F holds the constants 0 and 1. {SPIKE} The deviation at u = 1 is m.",
        uses=[*small_rate(0), BOTH_BLANK[0], against_lemma1_7.broken.at(D="Z", p="rare", rho="1/400")],
    )
)

returns_zero = paper.claim(
    "model.spike.returns_zero",
    place=PLACE,
    says="On blank samples, the paper's procedure returns 0, whatever its slack.",
    assume=[blank.blank("D1"), blank.blank("D2"), "Y(z0) == 0", "1 <= ell <= N"],
    let={**MODEL, **procedure("s", "kappa"), "fhat": "erm(D1, N, Y, F)"},
    claim="wtilde(z1) == 0",
    uses=[
        Let(**BOTH),
        two_points.pair_proportional.at(s=1),
        picks_zero.at(D="D1", K="F"),
        Have("fhat == f", by=[two_points.either("fhat", [], [Have("fhat(z0) == 1"), Have("1 < 0")])]),
        event.screened.at(D="D1"),
        Have("f in V"),
        basics.members_are_midpoints.at(K="V"),
        Have("proportional(V, z0, z1, 1)", by=[Unfold("proportional", "subset")]),
        two_points.proportional.at(K="V", s=1),
        picks_zero.at(D="D2", K="W"),
    ],
)

thm1_10.own_procedure.refute(
    Witness(
        {**RANDOM, **MOMENTS, "Z2": "Z2", "F": MODEL["F"]},
        within=SPACE,
        let={**SIZE, "N": "ceil(16/c0) + ceil(c4)", "m": "R**2 + 1"},
        model=f"F holds the constants 0 and 1. {SPIKE} The procedure returns 0, whose excess risk is 2m - 1.",
        uses=[
            *small_rate(0),
            two_points.pair.at(**BOTH),
            *BOTH_BLANK,
            returns_zero.at(D1="Z", D2="Z2", s="sqrt(r_opt)"),
            excess.at(f="wtilde", s=1, p="rare"),
        ],
    )
)
