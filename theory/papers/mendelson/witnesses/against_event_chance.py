"""The counterexample to the probability of the event A in section 4."""

from theory import Let, Witness
from theory.papers.mendelson.proofs import event, event_chance
from theory.papers.mendelson.witnesses import against_thm1_8, models
from theory.papers.mendelson.witnesses.against_lemma1_7 import CONSTANTS_ARE_MIDPOINTS
from theory.papers.mendelson.witnesses.against_thm1_8 import SPIKE
from theory.papers.mendelson.witnesses.against_thm1_10 import SMALL_R_OPT

event_chance.event_chance.refute(
    Witness(
        {
            "P": "spike(m, p)",
            "F": "levels(0, 1)",
            "u0": "level(0)",
            "N": "N",
            "q": 4,
            "L": 1,
            "delta": "1/10",
            "r": "1/2",
        },
        let={**against_thm1_8.SIZE, "m": "1"},
        model=f"{SPIKE} With m = 1, the deviation at u = 1 is 1.",
        uses=[
            *SMALL_R_OPT,
            *CONSTANTS_ARE_MIDPOINTS,
            models.level_corr.at(a=0, b=1),
            models.quiet.at(k=1),
            Let(D="sample(P, N, 1)", u="level(1)"),
            models.blank_corr,
            event.multiplier,
        ],
    )
)
