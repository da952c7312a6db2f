"""Theorems 1.8 and 1.10 with the missing radius r_0, derived in full."""

from theory import Cases, Exists, Have, Let, Unlikely, units
from theory.papers.mendelson import basics, event, radii, section2_sharp, section4
from theory.papers.mendelson import section1_multiplier as multiplier
from theory.papers.mendelson import section1_setting as setting
from theory.papers.mendelson import section2_lemmas as lemmas
from theory.papers.mendelson import section3_medians as medians
from theory.papers.mendelson import section3_small_ball as small_ball
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, COMPACTNESS, FSTAR, SAMPLES, H, U, paper, procedure

# Theorem 1.8

PLACE = "repair of Theorem 1.8"
SMALL_BALL = ["0 < kappa0 <= 1", "0 < eps <= 1"]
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
        medians.ramp.at(s="eps/4"),
        medians.low,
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
            then=[lemmas.near.at(u="vhat", u0="vstar", rho="kappa")],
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
thm1_8 = paper.claim(
    "thm1_8.repaired",
    place="Theorem 1.8",
    says="The empirical minimiser has excess risk at most 1.07r², for any r above r_M, r_Q2 and r_0.",
    reading=f"Lowering κ₀ to 1 keeps the small-ball condition. {COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        *SMALL_BALL,
        "small_ball(P, H, kappa0, eps)",
        "compact(P, V)",
        "subset(V, U)",
        "favourable(P, V)",
        "N >= 1",
        "delta > 0",
        "r > r_M(P, F, N, kappa/4, delta/4, vstar)",
        "r > r_0(P, F, N, kappa, vstar)",
        "r > r_Q2(P, F, N, zeta)",
    ],
    integers=["N"],
    constants={"c": "1.07"},
    too_tight={"c": "1.06"},
    let={**H, "vstar": "best(P, V)", "kappa": "kappa0**2*eps/32", "zeta": "kappa0*eps/128", "D": "sample(P, N, 1)"},
    claim="risk(P, erm(D, V)) - risk(P, vstar) <= c*r**2",
    failure="delta + exp(-N*eps**2/16)",
    uses=[
        Have("0 < kappa <= 1/32"),
        setting.hull,
        radii.r_Q2_above,
        radii.rademacher_monotone.at(V="H", K="differences(H)"),
        basics.best_in.at(K="V"),
        basics.inclusion.at(f="vstar", K="U"),
        multiplier.repaired.at(u0="vstar"),
        lower_bound.at(K="H"),
        event.subclass.at(V="differences(U)", K="H", ell=1),
        erm_close,
    ],
)

# Theorem 1.10

SECOND_CENTRE = ["compact(P, F)", "N >= 1", "r > 0", "risk(P, best(P, F)) <= b"]
HARDEST = {**U, "u0": "hardest(P, F, N, r, rho, p, b)"}
hardest = paper.argued(
    "sec4.hardest",
    place="section 4, left implicit",
    says="The hardest centre of risk at most b is a midpoint of risk at most b.",
    assume=SECOND_CENTRE,
    integers=["N"],
    let=HARDEST,
    claim="member(u0, U) and risk(P, u0) <= b",
    proof="By definition.",
)
conditioning = paper.argued(
    "sec4.conditioning",
    place="section 4, left implicit",
    says="The second sample treats w* as a fixed centre.",
    assume=[*SECOND_CENTRE, "deviation_miss(P, F, N, u0, r, rho) <= p"],
    integers=["N"],
    let={**HARDEST, **SAMPLES, **procedure("s", "kappa")},
    claim="risk(P, wstar) > b or deviation(P, F, D2, wstar, r) <= rho",
    failure="p",
    proof="By the choice of u₀, no centre of risk at most b fails with probability above p. Condition on the first "
    "sample, which fixes w* and is independent of the second.",
)

thm1_10 = paper.claim(
    "thm1_10.repaired",
    place="Theorem 1.10",
    says="Run with r_U = 0, the paper's procedure has excess risk at most 1.035r², for any r above r_M, r_Q2 and r_0. "
    "So one procedure serves every Y in L₂, and r_Q1 is not needed.",
    reading=f"Norm equivalence for q > 4 gives it for q = 4. Each of the two samples has N points. {COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= ell",
        "delta > 0",
        "r > sup_r_M(P, F, N, c1/4, delta/2/4)",
        "r > sup_r_0(P, F, N, c1)",
        "r > r_Q2(P, F, N, c3)",
    ],
    integers=["N"],
    constants={"c": "1.035"},
    too_tight={"c": "1.034"},
    exists={
        "ell": section4.norms.exists["ell"],
        "c0": section4.norms.exists["c0"],
        "c1": Exists(["q", "L"], "rho"),
        "c3": section4.norms.exists["zeta"],
    },
    let={**H, **FSTAR, **SAMPLES, **section4.TUNING, "kappa": "3*rho/alpha**2", **procedure("0", "kappa")},
    claim="risk(P, wtilde) - risk(P, fstar) <= c*r**2",
    failure="delta + 4*exp(-c0*N)",
    uses=[
        small_ball.ratio,
        event.rho,
        Have("ell >= 1"),
        Have("N >= 1"),
        setting.hull,
        radii.r_Q2_above.at(zeta="c3"),
        radii.rademacher_monotone.at(V="H", K="differences(H)"),
        basics.best_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        Let(s="0", p="delta/2", b="risk(P, worst(P, U))", u0="hardest(P, F, N, r, rho, p, b)"),
        basics.worst_greatest.at(K="U", f="fstar"),
        hardest,
        Unlikely("deviation_miss(P, F, N, u0, r, rho) <= p", by=[section4.event_chance_repaired.at(delta="p")]),
        event.midpoints_of_screened.at(D="D1"),
        basics.worst_greatest.at(K="U", f="wstar"),
        section4.event_chance_repaired.at(u0="fstar", delta="p"),
        conditioning,
        section4.norms,
        section2_sharp.paper_slack,
    ],
)
thm1_10_units = units(thm1_10, {"r": 1}, 2)
