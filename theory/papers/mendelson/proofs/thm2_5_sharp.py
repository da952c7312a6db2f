"""The steps behind Theorem 2.5 with its best constant, and for a procedure that is not told the radius."""

from theory import Cases, Have, Let, units
from theory.papers.mendelson.definitions import IN_L2, RHO, U, paper, procedure
from theory.papers.mendelson.proofs import basics, event, lemma2_1, lemma2_8, risks
from theory.papers.mendelson.proofs.thm2_5 import FIRST_STAGE
from theory.papers.mendelson.statements import lemma_2_7, lemma_2_8, theorem_2_5
from theory.papers.mendelson.statements.lemma_2_1 import EXCESS
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS
from theory.papers.mendelson.statements.theorem_2_5 import FIRST, NO_FLOOR, NO_RADIUS, RUNS, SECOND, TUNING

second_stage = paper.claim(
    "thm2_5.sharp.second_stage",
    place="proof of Theorem 2.5",
    says="On the event A at w*, the function chosen is nearly as good as w*, whatever the slack of the screening.",
    assume=[IN_L2, "r > 0", "1 <= ell <= N", "rho >= 0", *RUNS, "defined(d)", *SECOND.without_medians],
    spare=["defined(V)"],
    let={**U, "fhat": NO_RADIUS["fhat"], **procedure("s", "kappa"), "d": "diameter(P, V)"},
    claim="risk(P, Y, wtilde) - risk(P, Y, wstar) <= max((1 + 2*rho)*r**2, 3*rho*d**2)",
    uses=[
        event.midpoints_of_screened.at(D="D1"),
        risks.erm_in.at(D="D2", K="W"),
        basics.inclusion.at(f="wtilde", V="W", K="U"),
        lemma_2_7.sharp.at(D="D2", u="wtilde", u0="wstar"),
        risks.best_in.at(K="W"),
        risks.erm_least.at(D="D2", K="W", f="wstar"),
        event.screened.at(D="D1"),
        lemma2_8.V_IN_L2,
        risks.midpoints_diameter.at(K="V", u="wtilde", v="wstar"),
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
        *FIRST_STAGE,
        lemma2_8.finite_diameter.at(D="D1", s="r"),
        second_stage.at(s="r"),
        lemma2_1.no_worse.at(f="fstar"),
        Let(b="risk(P, Y, fstar) + 6*max(r**2, d**2/400)"),
        Have("all(risk(P, Y, v) <= b for v in V)", by=[lemma_2_8.printed.at(D="D1")]),
        lemma2_1.midpoint.at(f="fstar"),
        arithmetic.at(
            optimal="risk(P, Y, fstar)", worst_risk="b", best_risk="risk(P, Y, wstar)", chosen="risk(P, Y, wtilde)"
        ),
    ],
    too_tight={"c": "1.9"},
    spare=["defined(V)"],
)
sharp_units = units(theorem_2_5.sharp, {"r": 1}, 2)

limit = paper.claim(
    "thm2_5.sharp.limit",
    place="our variant of Theorem 2.5 with a smaller constant",
    says="For ρ near 1/400, the constant 1.005 cannot be lowered to 1.0049.",
    assume=[*PARAMETERS, *RUNS, *FIRST, *SECOND],
    let=theorem_2_5.SETTING,
    constants={"c": "1.0049"},
    claim=f"{EXCESS} <= c*r**2",
    expect="refuted",
)

REACH = {**NO_RADIUS, "t": "reach(P, V, fhat)"}
FLOOR = "(1 + 2*rho)*r**2"
WORST = f"max({FLOOR}, 12*rho*T**2) + kappa*beta**2*T**2"
KAPPA = Have("kappa >= 0", using=["alpha > 0", "rho >= 0", "kappa*alpha**2 >= 3*rho"])

anchor = paper.claim(
    "thm2_5.sharp.anchor",
    place="proof of Lemma 2.8",
    says="With no floor, either f* is kept or the empirical minimiser is close enough to stand in for it.",
    assume=[*TUNING, "defined(t)", *FIRST.without_median_above],
    spare=["defined(V)", "defined(fhat)"],
    let=REACH,
    claim="dist(P, fhat, fstar) <= max(t, r)",
    uses=[
        Let(D="D1", s="0"),
        lemma2_8.minimisers,
        Cases(
            "dist(P, fhat, fstar) >= r",
            then=[
                lemma2_8.survives,
                risks.within_reach.at(K="V", f="fhat", g="fstar"),
                risks.metric.at(K="U", f="fhat", g="fstar"),
            ],
        ),
    ],
)

members = paper.claim(
    "thm2_5.sharp.members",
    place="proof of Lemma 2.8",
    says="Each member of V is nearly optimal. Here t is how far V reaches from the empirical minimiser.",
    assume=[*TUNING, "defined(t)", *FIRST, "v in V"],
    spare=["defined(V)", "defined(fhat)"],
    let={**REACH, "T": "max(t, r)"},
    claim=f"risk(P, Y, v) <= risk(P, Y, fstar) + {WORST}",
    uses=[
        Let(D="D1", s="0", x="dist(P, v, fhat)", y="dist(P, v, fstar)"),
        lemma2_8.minimisers,
        KAPPA,
        lemma2_8.slack,
        risks.within_reach.at(K="V", f="fhat", g="v"),
        Have(
            "0 <= y <= 2*T",
            by=[
                anchor,
                risks.metric.at(K="U", f="v", g="fstar"),
                risks.triangle.at(K="U", f="v", g="fhat", h="fstar"),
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

chosen = paper.claim(
    "thm2_5.sharp.first_choice",
    place="proof of Lemma 2.8",
    says="The empirical minimiser is nearly optimal.",
    assume=[*TUNING, "defined(t)", *FIRST.without_median_above],
    spare=["defined(V)", "defined(fhat)"],
    let={**REACH, "T": "max(t, r)"},
    claim=f"risk(P, Y, fhat) - risk(P, Y, fstar) <= max({FLOOR}, 3*rho*T**2)",
    uses=[
        Let(D="D1", x="dist(P, fhat, fstar)"),
        lemma2_8.minimisers,
        anchor,
        lemma_2_7.sharp.at(u="fhat", u0="fstar"),
        Have("rho*x**2 <= rho*T**2", using=["0 <= x <= T", "rho >= 0"]),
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
    assume=NO_FLOOR,
    spare=["defined(V)"],
    let={**REACH, "k": "kappa*beta**2"},
    constants={"c": "6"},
    too_tight={"c": "5.9"},
    claim=f"{EXCESS} <= (1 + c*k)/(1 + 2*k)*({FLOOR})",
    uses=[
        Let(d="diameter(P, V)", T="max(t, r)", optimal="risk(P, Y, fstar)"),
        KAPPA,
        Have("k >= 0", using=["kappa >= 0"]),
        lemma2_8.finite_diameter.at(D="D1", s=0),
        risks.half_diameter.at(K="V", u="fhat"),
        Have(
            f"risk(P, Y, wtilde) - risk(P, Y, wstar) <= max({FLOOR}, 12*rho*t**2)",
            by=[Have("rho*d**2 <= 4*rho*t**2", using=["0 <= d <= 2*t", "rho >= 0"]), second_stage.at(s=0)],
        ),
        chosen,
        Let(b=f"optimal + {WORST}"),
        Have("all(risk(P, Y, v) <= b for v in V)", by=[members]),
        risks.erm_in.at(D="D2", K="W"),
        risks.no_worse_than_worst.at(K="V", u="wtilde"),
        lemma2_1.gain.at(f="fhat"),
        balance.at(excess=EXCESS, best_excess="risk(P, Y, wstar) - optimal"),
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
    spare=["defined(V)"],
)
sharp_adaptive_units = units(theorem_2_5.sharp_adaptive, {"r": 1}, 2)

paper_slack = paper.claim(
    "thm2_5.sharp.paper_slack",
    place="Theorem 2.5",
    says="With the paper's own slack and r_U = 0, the excess risk is at most 1.035r².",
    assume=[*PARAMETERS, *RUNS, *FIRST, *SECOND.without_medians],
    spare=["defined(V)"],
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
