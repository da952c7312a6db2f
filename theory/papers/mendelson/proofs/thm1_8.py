"""The steps behind Theorem 1.8."""

from theory import Cases, Have, Let
from theory.papers.mendelson.definitions import U, paper
from theory.papers.mendelson.proofs import basics, event, lemma2_7, radii, setting, thm3_5
from theory.papers.mendelson.statements import lemma_1_7, theorem_1_8
from theory.papers.mendelson.statements.theorem_1_8 import SMALL_BALL

PLACE = "repair of Theorem 1.8"

lightest = paper.argued(
    "thm1_8.lightest",
    place=PLACE,
    says="The member whose values are lowest inherits the small-ball condition.",
    assume=["compact(P, K)", *SMALL_BALL, "small_ball(P, K, kappa0, eps)", "r > 0", "g > 0", "b <= kappa0*r"],
    claim="low_chance(lightest(P, K, 1, r, t, g), 1, b) <= 1 - eps",
    proof="It is that of a member of K of norm r, or the constant r.",
)

large_points = paper.argued(
    "thm1_8.large_points",
    place=PLACE,
    says="Each point where |h| is at least t adds t² to the empirical square.",
    assume=["compact(P, K)", "star_shaped(K)", "N >= 1", "0 < t <= r"],
    integers=["N"],
    let={"D": "sample(P, N, k)"},
    claim="least_ratio(P, K, D, r) >= (t/r)**2*(1 - low_share(P, K, D, 1, r, t))",
    proof="Shrink h to norm r, which keeps it in K, and drop the other points.",
)

lower_bound = paper.claim(
    "sec3_1.small_ball",
    place="start of sections 3.1 and 3.2",
    says="Under the small-ball condition, each empirical square above the fixed point is at least a fixed part of its "
    "mean.",
    assume=[
        "compact(P, K)",
        "star_shaped(K)",
        *SMALL_BALL,
        "small_ball(P, K, kappa0, eps)",
        "N >= 1",
        "r > 0",
        "rademacher(P, ball(P, K, r), N) <= zeta*sqrt(N)*r",
    ],
    integers=["N"],
    let={"zeta": "kappa0*eps/128", "D": "sample(P, N, 1)"},
    constants={"c": "8"},
    too_tight={"c": "7.9"},
    claim="least_ratio(P, K, D, r) >= kappa0**2*eps/c",
    failure="exp(-N*eps**2/16)",
    uses=[
        Let(t="kappa0*r/2", g="t", ell="1", k="1"),
        lightest.at(b="t + g"),
        thm3_5.ramp.at(s="eps/4"),
        thm3_5.low,
        Have("low_share(P, K, D, 1, r, t) <= 1 - eps/2"),
        large_points,
    ],
)

erm_close = paper.claim(
    "thm1_8.on_events",
    place=PLACE,
    says="A lower bound on the squares and a small multiplier process keep the empirical minimiser within the radius.",
    assume=[
        "compact(P, F)",
        "compact(P, V)",
        "subset(V, U)",
        "favourable(P, V)",
        "r > 0",
        "deviation(P, F, D, vstar, r) <= kappa",
        "least_ratio(P, differences(U), D, r) > 2*kappa",
    ],
    let={**U, "vstar": "best(P, V)", "vhat": "erm(D, V)"},
    claim="risk(P, vhat) - risk(P, vstar) <= (1 + 2*kappa)*r**2",
    uses=[
        basics.best_in.at(K="V"),
        basics.erm_in.at(K="V"),
        basics.inclusion.at(f="vstar", K="U"),
        basics.inclusion.at(f="vhat", K="U"),
        basics.erm_least.at(K="V", f="vstar"),
        Cases(
            "dist(P, vhat, vstar) <= r",
            then=[lemma2_7.near.at(u="vhat", u0="vstar", rho="kappa")],
            otherwise=[
                basics.midpoints.at(K="F"),
                setting.favourable_at.at(K="V", f="vhat"),
                basics.emp_expansion.at(f="vhat", g="vstar"),
                event.multiplier.at(u="vhat", u0="vstar"),
                event.isometry.at(K="U", f="vhat", g="vstar"),
            ],
        ),
    ],
)

theorem_1_8.repaired.derive(
    [
        Have("0 < kappa <= 1/32"),
        setting.hull,
        radii.r_Q2_above,
        radii.rademacher_monotone.at(V="H", K="differences(H)"),
        basics.best_in.at(K="V"),
        basics.inclusion.at(f="vstar", K="U"),
        lemma_1_7.repaired.at(u0="vstar"),
        lower_bound.at(K="H"),
        event.subclass.at(V="differences(U)", K="H", ell=1),
        erm_close,
    ],
    too_tight={"c": "1.06"},
)
