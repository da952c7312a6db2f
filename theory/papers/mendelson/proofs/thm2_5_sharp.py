"""The steps behind Theorem 2.5 with its best constant, and for a procedure that is not told the radius."""

from theory import Cases, Have, Let, units
from theory.papers.mendelson.definitions import COMPACT_ONLY, RHO, U, paper, procedure
from theory.papers.mendelson.proofs import basics, event, lemma2_1, lemma2_7, lemma2_8
from theory.papers.mendelson.proofs.thm2_5 import SCREENING
from theory.papers.mendelson.statements import lemma_2_7, lemma_2_8, theorem_2_5
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS
from theory.papers.mendelson.statements.theorem_2_5 import EXCESS, FIRST, NO_FLOOR, NO_RADIUS, SECOND, TUNING

second_stage = paper.claim(
    "thm2_5.sharp.second_stage",
    place="proof of Theorem 2.5",
    says="On the event A at w*, the function chosen is nearly as good as w*, whatever the slack of the screening.",
    assume=["compact(P, F)", "r > 0", "rho >= 0", *SECOND.without_medians],
    let={**U, **procedure("s", "kappa"), "d": "diameter(P, V)"},
    claim="risk(P, wtilde) - risk(P, wstar) <= max((1 + 2*rho)*r**2, 3*rho*d**2)",
    uses=[
        event.midpoints_of_screened.at(D="D1"),
        basics.erm_in.at(D="D2", K="W"),
        basics.inclusion.at(f="wtilde", V="W", K="U"),
        lemma_2_7.sharp.at(D="D2", u="wtilde", u0="wstar"),
        basics.best_in.at(K="W"),
        basics.erm_least.at(D="D2", K="W", f="wstar"),
        basics.within_diameter.at(K="W", f="wtilde", g="wstar"),
        event.screened.at(D="D1"),
        basics.midpoints_diameter.at(K="V"),
    ],
)

arithmetic = paper.claim(
    "thm2_5.sharp.arithmetic",
    place="proof of Theorem 2.5",
    says="If V is small, the second stage loses little. If it is large, a midpoint gains more than is lost.",
    assume=[
        "0 <= rho <= 1/400",
        "best_risk <= optimal",
        "worst_risk - optimal <= 6*max(r**2, d**2/400)",
        "best_risk <= (optimal + worst_risk)/2 - 1/16*d**2",
        "chosen - best_risk <= max((1 + 2*rho)*r**2, 3*rho*d**2)",
    ],
    claim="chosen - optimal <= (1 + 2*rho)*r**2",
)

theorem_2_5.sharp.derive(
    [
        event.rho,
        second_stage.at(s="r"),
        event.screened.at(**SCREENING),
        lemma_2_8.part_1.at(D="D1"),
        lemma2_1.no_worse.at(f="fstar"),
        basics.worst_in.at(K="V"),
        lemma_2_8.printed.at(D="D1", v="worst(P, V)"),
        lemma2_1.midpoint.at(f="fstar"),
        arithmetic.at(
            optimal="risk(P, fstar)",
            worst_risk="risk(P, worst(P, V))",
            best_risk="risk(P, wstar)",
            chosen="risk(P, wtilde)",
        ),
    ],
    too_tight={"c": "1.9"},
)
sharp_units = units(theorem_2_5.sharp, {"r": 1}, 2)

limit = paper.claim(
    "thm2_5.sharp.limit",
    place="our variant of Theorem 2.5 with a smaller constant",
    says="For ρ near 1/400, the constant 1.005 cannot be lowered to 1.0049.",
    assume=[*PARAMETERS, *FIRST, *SECOND],
    let=theorem_2_5.SETTING,
    constants={"c": "1.0049"},
    claim=f"{EXCESS} <= c*r**2",
    expect="refuted",
)

REACH = {**NO_RADIUS, "t": "dist(P, farthest(P, V, fhat), fhat)"}
FLOOR = "(1 + 2*rho)*r**2"

anchor = paper.claim(
    "thm2_5.sharp.anchor",
    place="proof of Lemma 2.8",
    says="With no floor, either f* is kept or the empirical minimiser is close enough to stand in for it.",
    assume=[*TUNING, *FIRST.without_median_above],
    let=REACH,
    claim=f"risk(P, wstar) - risk(P, fstar) <= {FLOOR} and dist(P, fhat, fstar) <= max(t, r)",
    uses=[
        Let(D="D1", s="0"),
        lemma2_8.minimisers,
        event.screened,
        Cases(
            "dist(P, fhat, fstar) >= r",
            then=[
                lemma2_8.survives,
                lemma2_1.no_worse.at(f="fstar"),
                basics.farthest_greatest.at(K="V", f="fhat", g="fstar"),
                basics.metric.at(K="U", f="fhat", g="fstar"),
            ],
            otherwise=[lemma2_7.near.at(u="fhat", u0="fstar"), lemma2_1.no_worse.at(f="fhat")],
        ),
    ],
)

members = paper.claim(
    "thm2_5.sharp.members",
    place="proof of Lemma 2.8",
    says="Each member of V is nearly optimal. Here t is how far V reaches from the empirical minimiser.",
    assume=[*TUNING, *FIRST, "member(v, V)"],
    let={**REACH, "T": "max(t, r)"},
    claim=f"risk(P, v) - risk(P, fstar) <= max({FLOOR}, 12*rho*T**2) + kappa*beta**2*T**2",
    uses=[
        Let(D="D1", s="0", x="dist(P, v, fhat)", y="dist(P, v, fstar)"),
        lemma2_8.minimisers,
        event.screened,
        Have("kappa >= 0", using=["alpha > 0", "rho >= 0", "kappa*alpha**2 >= 3*rho"]),
        lemma2_8.slack,
        basics.farthest_greatest.at(K="V", f="fhat", g="v"),
        Have(
            "0 <= y <= 2*T",
            by=[
                anchor,
                basics.metric.at(K="U", f="v", g="fstar"),
                basics.triangle.at(K="U", f="v", g="fhat", h="fstar"),
            ],
        ),
        Have("rho*y**2 <= 4*rho*T**2", using=["0 <= y <= 2*T", "rho >= 0"]),
        Have(
            "kappa*beta**2*max(x, r)**2 <= kappa*beta**2*T**2 and 0 <= kappa*beta**2*T**2",
            using=["x <= t", "r > 0", "kappa >= 0"],
        ),
        lemma_2_7.sharp.at(u="v", u0="fstar"),
    ],
)

spread = paper.claim(
    "thm2_5.sharp.spread",
    place="proof of Lemma 2.1",
    says="The midpoint of the empirical minimiser and the member farthest from it gains t²/4.",
    assume=[*TUNING, *FIRST],
    let={**REACH, "T": "max(t, r)"},
    claim=f"risk(P, wstar) - risk(P, fstar) <= (max({FLOOR}, 3*rho*T**2) + max({FLOOR}, 12*rho*T**2) + "
    "kappa*beta**2*T**2)/2"
    " - t**2/4",
    uses=[
        Let(D="D1", s="0", v="farthest(P, V, fhat)", x="dist(P, fhat, fstar)"),
        lemma2_8.minimisers,
        event.screened,
        basics.farthest.at(K="V", f="fhat"),
        Have("0 <= x <= T", by=[anchor, basics.metric.at(K="U", f="fhat", g="fstar")]),
        Have(
            f"risk(P, fhat) - risk(P, fstar) <= max({FLOOR}, 3*rho*T**2)",
            by=[
                lemma_2_7.sharp.at(u="fhat", u0="fstar"),
                Have("rho*x**2 <= rho*T**2", using=["0 <= x <= T", "rho >= 0"]),
            ],
        ),
        members,
        lemma2_1.pair.at(f="v", g="fhat"),
    ],
)

balance = paper.claim(
    "thm2_5.sharp.balance",
    place="proof of Theorem 2.5",
    says="While V is small, even its worst member will do. Once it is large, the midpoint pays for the second stage.",
    assume=[
        "0 <= rho <= 1/400",
        "0 <= k <= 1/2 - 39*rho",
        f"excess <= max({FLOOR}, 12*rho*T**2) + k*T**2",
        f"best_excess <= (max({FLOOR}, 3*rho*T**2) + max({FLOOR}, 12*rho*T**2) + k*T**2)/2 - t**2/4",
        f"excess - best_excess <= max({FLOOR}, 12*rho*t**2)",
    ],
    let={"T": "max(t, r)"},
    claim=f"excess <= (1 + 6*k)/(1 + 2*k)*({FLOOR})",
    uses=[
        Let(least=FLOOR, turn="4*least/(1 + 2*k)"),
        Have("least >= r**2"),
        Have("turn >= r**2 and 12*rho*turn <= least", using=["least >= r**2", "0 <= rho <= 1/400", "0 <= k <= 1/2"]),
        Have("(1 + 6*k)/(1 + 2*k)*least == least + k*turn and least == (1/4 + k/2)*turn", using=["k >= 0"]),
        Cases(
            "T**2 <= turn",
            then=[
                Have(
                    "12*rho*T**2 <= least and k*T**2 <= k*turn",
                    using=["T**2 <= turn", "12*rho*turn <= least", "rho >= 0", "k >= 0"],
                )
            ],
            otherwise=[
                Have("T == t", using=["T**2 > turn", "turn >= r**2"]),
                Have(
                    "max(least, 3*rho*T**2) <= least + 3*rho*(T**2 - turn)"
                    " and max(least, 12*rho*T**2) <= least + 12*rho*(T**2 - turn)",
                    using=["T**2 > turn", "12*rho*turn <= least", "rho >= 0", "turn >= r**2"],
                ),
                Have("(k + 39*rho - 1/2)*(T**2 - turn) <= 0", using=["T**2 > turn", "k <= 1/2 - 39*rho"]),
            ],
        ),
    ],
)

any_slack = paper.claim(
    "thm2_5.sharp.any_slack",
    place="Theorem 2.5",
    says="Run with r_U = 0, the procedure has excess risk of order r² for every radius r at which the two events hold. "
    "The paper's slack has k = κβ² = 3/400, and k may be much larger.",
    restriction=COMPACT_ONLY,
    assume=NO_FLOOR,
    let={**REACH, "k": "kappa*beta**2"},
    constants={"c": "6"},
    too_tight={"c": "5.9"},
    claim=f"{EXCESS} <= (1 + c*k)/(1 + 2*k)*({FLOOR})",
    uses=[
        Let(d="diameter(P, V)"),
        Have("k >= 0"),
        event.screened.at(D="D1", s=0),
        basics.farthest.at(K="V", f="fhat"),
        Have(
            f"risk(P, wtilde) - risk(P, fstar) - (risk(P, wstar) - risk(P, fstar)) <= max({FLOOR}, 12*rho*t**2)",
            by=[Have("rho*d**2 <= 4*rho*t**2", using=["0 <= d <= 2*t", "rho >= 0"]), second_stage.at(s=0)],
        ),
        basics.midpoints.at(K="V"),
        basics.erm_in.at(D="D2", K="W"),
        basics.no_worse_than_worst.at(K="V", f="wtilde"),
        basics.worst_in.at(K="V"),
        members.at(v="worst(P, V)"),
        spread,
        balance.at(excess=EXCESS, best_excess="risk(P, wstar) - risk(P, fstar)"),
    ],
)

theorem_2_5.sharp_adaptive.derive(
    [
        Let(k="kappa*beta**2"),
        Have("k >= 0"),
        any_slack,
        Have(f"(1 + 6*k)/(1 + 2*k)*({FLOOR}) <= c*r**2", using=["0 <= rho <= 1/400", "0 <= k <= 1/2 - 39*rho"]),
    ],
    too_tight={"c": "1.99"},
)
sharp_adaptive_units = units(theorem_2_5.sharp_adaptive, {"r": 1}, 2)

paper_slack = paper.claim(
    "thm2_5.sharp.paper_slack",
    place="Theorem 2.5",
    says="With the paper's own slack and r_U = 0, the excess risk is at most 1.035r².",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, *FIRST, *SECOND.without_medians],
    let={**RHO, "kappa": "3*rho/alpha**2", **NO_RADIUS},
    constants={"c": "1.035"},
    too_tight={"c": "1.034"},
    claim=f"{EXCESS} <= c*r**2",
    uses=[
        event.rho,
        Let(k="kappa*beta**2"),
        Have("kappa*alpha**2 >= 3*rho and k == 3/400", using=["alpha > 0", "beta > 0"]),
        any_slack,
        Have(f"(1 + 6*k)/(1 + 2*k)*({FLOOR}) <= c*r**2", using=["0 < rho <= 1/400", "k == 3/400"]),
    ],
)
