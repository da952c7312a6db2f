"""The steps behind the repaired Theorem 1.8."""

from theory import Cases, Have
from theory.papers.mendelson.definitions import IN_L2, U, paper
from theory.papers.mendelson.proofs import (
    basics,
    event,
    event_chance,
    lemma1_7,
    lemma2_7,
    radii,
    risks,
    setting,
    thm3_1,
)
from theory.papers.mendelson.statements import lemma_1_7, theorem_1_8

erm_close = paper.claim(
    "thm1_8.on_events",
    place="repair of Theorem 1.8",
    says="A lower bound on the squares and a small multiplier process keep the empirical minimiser within the radius.",
    assume=[
        IN_L2,
        "subset(V, U)",
        "favourable(P, Y, V)",
        "defined(vhat)",
        "N >= 1",
        "r > 0",
        "multiplier_within(P, Y, F, D, N, vstar, r, kappa)",
        "squares_above(P, differences(U), D, N, r, c)",
        "c > 2*kappa",
    ],
    let={**U, "vstar": "best(P, Y, V)", "vhat": "erm(D, N, Y, V)"},
    claim="risk(P, Y, vhat) - risk(P, Y, vstar) <= (1 + 2*kappa)*r**2",
    uses=[
        risks.best_in.at(K="V"),
        risks.erm_in.at(K="V"),
        basics.inclusion.at(f="vstar", K="U"),
        basics.inclusion.at(f="vhat", K="U"),
        risks.erm_least.at(K="V", f="vstar"),
        event.multiplier.at(u="vhat", u0="vstar", rho="kappa"),
        Cases(
            "dist(P, vhat, vstar) <= r",
            then=[lemma2_7.near.at(u="vhat", u0="vstar", rho="kappa")],
            otherwise=[
                setting.favourable_at.at(K="V", f="vhat"),
                risks.emp_expansion.at(f="vhat", g="vstar"),
                event.isometry.at(f="vhat", g="vstar"),
                Have("1 < 0"),
            ],
        ),
    ],
)

has_risk = paper.claim(
    "thm1_8.defined",
    place="repair of Theorem 1.8",
    says="A minimiser over some of the midpoints has a finite risk.",
    assume=[IN_L2, "subset(V, U)", "defined(erm(D, N, Y, V))"],
    let=U,
    claim="risk(P, Y, erm(D, N, Y, V)) >= 0",
    uses=[
        basics.on_midpoints.at(K="F"),
        risks.erm_in.at(K="V"),
        basics.inclusion.at(f="erm(D, N, Y, V)", K="U"),
        risks.risk.at(f="erm(D, N, Y, V)", K="U"),
    ],
)

theorem_1_8.repaired.derive(
    [
        Have("0 < kappa <= 1/32"),
        lemma1_7.CLASS_IN_L2,
        setting.hull,
        risks.best_in.at(K="V"),
        risks.best_least.at(K="V", f="vstar"),
        has_risk.at(D="Z"),
        basics.inclusion.at(f="vstar", K="U"),
        radii.r_Q2_above.at(u0="vstar"),
        lemma_1_7.repaired.at(u0="vstar"),
        thm3_1.small_ball.at(K="H"),
        event_chance.squares_of_subclass.at(V="differences(U)", K="H", D="Z", c="kappa0**2*epsilon/8"),
        erm_close.at(D="Z", c="kappa0**2*epsilon/8"),
    ],
    too_tight={"c": "1.06"},
    spare=["defined(vstar)"],
)
