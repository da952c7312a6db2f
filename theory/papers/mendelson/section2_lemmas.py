"""Lemmas 2.1, 2.7 and 2.8. They hold for every sample D, so nothing here is random."""

from theory import Cases, Fault, Have, Let, Witness
from theory.papers.mendelson import basics, event, models
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, COMPACTNESS, FSTAR, RHO, U, in_event, paper

# Lemma 2.1

ORACLE = "risk(P, w) - risk(P, wstar) <= emp_risk(D, w) - emp_risk(D, wstar) + max(a, theta*dist(P, w, wstar)**2)"
oracle_applied = paper.argued(
    "eq2_1.applied",
    place="(2.1)",
    says="Where (2.1) holds on W, it holds for each member of W.",
    assume=["compact(P, W)", "oracle_inequality(P, D, W, a, theta)", "member(w, W)"],
    let={"wstar": "best(P, W)"},
    claim=ORACLE,
    proof="By definition.",
)
oracle_tested = paper.argued(
    "eq2_1.tested",
    place="(2.1)",
    says="(2.1) holds unless some member breaks it.",
    assume=["compact(P, W)"],
    let={"wstar": "best(P, W)", "w": "oracle_breaker(P, D, W, a, theta)"},
    claim=f"member(w, W) and (oracle_inequality(P, D, W, a, theta) or not {ORACLE})",
    proof="By the definition of oracle_breaker.",
)

MIDPOINTS = {"W": "midpoints(V)", "d": "diameter(P, V)", "wstar": "best(P, W)"}
second_stage = paper.claim(
    "lemma2_1.second_stage",
    place="proof of Lemma 2.1",
    says="By (2.1) and (2.2), the function chosen is nearly as good as w*.",
    assume=["compact(P, V)", "theta >= 0", "oracle_inequality(P, D, W, a, theta)"],
    let={**MIDPOINTS, "wtilde": "erm(D, W)"},
    claim="risk(P, wtilde) <= risk(P, wstar) + max(a, theta*d**2)",
    uses=[
        basics.midpoints.at(K="V"),
        basics.best_in.at(K="W"),
        basics.erm_in.at(K="W"),
        basics.erm_least.at(K="W", f="wstar"),
        oracle_applied.at(w="wtilde"),
        basics.within_diameter.at(K="W", f="wtilde", g="wstar"),
        basics.midpoints_diameter.at(K="V"),
    ],
)
no_worse = paper.claim(
    "lemma2_1.no_worse",
    place="proof of Lemma 2.1, first case",
    says="w* is at least as good as any member of V.",
    assume=["compact(P, V)", "member(f, V)"],
    let={"W": "midpoints(V)"},
    claim="risk(P, best(P, W)) <= risk(P, f)",
    uses=[basics.members_are_midpoints.at(K="V"), basics.best_least.at(K="W")],
)
pair = paper.claim(
    "lemma2_1.pair",
    place="proof of Lemma 2.1, second case",
    says="w* is at least as good as the midpoint of any two members of V.",
    assume=["compact(P, V)", "member(f, V)", "member(g, V)"],
    let={"W": "midpoints(V)"},
    claim="risk(P, best(P, W)) <= (risk(P, f) + risk(P, g))/2 - dist(P, f, g)**2/4",
    uses=[
        basics.midpoints.at(K="V"),
        basics.midpoint_in.at(K="V"),
        basics.best_least.at(K="W", f="mid(f, g)"),
        basics.parallelogram.at(K="V"),
    ],
)
midpoint = paper.claim(
    "lemma2_1.midpoint",
    place="proof of Lemma 2.1, second case",
    says="The midpoint of f and the member farthest from it gains d²/16.",
    assume=["compact(P, V)", "member(f, V)"],
    let=MIDPOINTS,
    constants={"c": "1/16"},
    too_tight={"c": "1/15"},
    claim="risk(P, wstar) <= (risk(P, f) + risk(P, worst(P, V)))/2 - c*d**2",
    uses=[
        Let(v="farthest(P, V, f)"),
        basics.farthest.at(K="V"),
        basics.worst_greatest.at(K="V", f="v"),
        pair.at(f="v", g="f"),
    ],
)


def conditions_of_lemma2_1(sample: str, floor: str, theta: str) -> list[str]:
    """f* is in V, no member of V is much worse, and (2.1) holds. The paper's `floor` is C r^2."""
    return [
        "member(fstar, V)",
        f"risk(P, worst(P, V)) <= risk(P, fstar) + max({floor}, {theta}*d**2)",
        f"oracle_inequality(P, {sample}, W, {floor}, {theta})",
    ]


lemma2_1 = paper.claim(
    "lemma2_1",
    place="Lemma 2.1",
    says="If V holds f* and only nearly optimal functions, then minimising over its midpoints costs at most 2Cr².",
    reading=COMPACTNESS,
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        "compact(P, V)",
        "subset(V, F)",
        "C >= 1",
        "r > 0",
        "0 < theta <= limit",
        *conditions_of_lemma2_1("D", "C*r**2", "theta"),
    ],
    spare=["compact(P, F)", "subset(V, F)", "r > 0"],
    let={**FSTAR, **MIDPOINTS},
    constants={"c": "2", "limit": "1/32"},
    too_tight={"c": "0.99", "limit": "0.042"},
    claim="risk(P, erm(D, W)) - risk(P, fstar) <= c*C*r**2",
    uses=[
        second_stage.at(a="C*r**2"),
        Cases("theta*d**2 <= C*r**2", then=[no_worse.at(f="fstar")], otherwise=[midpoint.at(f="fstar")]),
    ],
)
attained = paper.uncheckable(
    "lemma2_1.attained",
    place="proof of Lemma 2.1",
    reason="It takes a member of V at least half the diameter from f*. In a class that is not compact, there may only "
    "be members that come arbitrarily close to that distance, which serves as well.",
)

# Lemma 2.7

GAP = "risk(P, u) - risk(P, u0) - (emp_risk(D, u) - emp_risk(D, u0))"
MULTIPLIER, ISOMETRY, MEDIAN_BELOW, MEDIAN_ABOVE = in_event("D", "u0")
TWO_MIDPOINTS = ["compact(P, F)", "member(u0, U)", "member(u, U)", "r > 0"]
EXPANDED = [
    basics.midpoints.at(K="F"),
    basics.expansion.at(K="U", f="u", g="u0"),
    basics.emp_expansion.at(f="u", g="u0"),
    event.multiplier,
]
far = paper.claim(
    "lemma2_7.far",
    place="proof of Lemma 2.7, first case",
    says="Beyond the radius, the sample understates an excess risk by at most 3ρ times the squared distance.",
    assume=[*TWO_MIDPOINTS, MULTIPLIER, ISOMETRY, "dist(P, u, u0) >= r"],
    let=U,
    constants={"c": "3"},
    too_tight={"c": "2.99"},
    claim=f"{GAP} <= c*rho*dist(P, u, u0)**2",
    uses=[*EXPANDED, event.isometry.at(K="U", f="u", g="u0")],
)
near = paper.claim(
    "lemma2_7.near",
    place="proof of Lemma 2.7, second case",
    says="Within the radius, the sample understates an excess risk by at most (1 + 2ρ)r², which the paper rounds up to "
    "3r².",
    assume=[*TWO_MIDPOINTS, MULTIPLIER, "dist(P, u, u0) <= r"],
    let=U,
    constants={"c": "2"},
    too_tight={"c": "1.99"},
    claim=f"{GAP} <= (1 + c*rho)*r**2",
    uses=[*EXPANDED, basics.metric.at(K="U", f="u", g="u0")],
)
both = paper.claim(
    "lemma2_7.sharp",
    place="Lemma 2.7",
    says="Lemma 2.7 holds with (1 + 2ρ)r² in place of 3r², and its centre need not be a minimiser.",
    restriction=COMPACT_ONLY,
    assume=[*TWO_MIDPOINTS, MULTIPLIER, ISOMETRY],
    let=U,
    claim=f"{GAP} <= max((1 + 2*rho)*r**2, 3*rho*dist(P, u, u0)**2)",
    uses=[Cases("dist(P, u, u0) >= r", then=[far], otherwise=[near])],
)

PARAMETERS = ["compact(P, F)", "r > 0", "0 < alpha <= 1 <= beta"]
lemma2_7 = paper.claim(
    "lemma2_7",
    place="Lemma 2.7, (2.5)",
    says="On the event A at h*, the sample understates no excess risk in K by much.",
    reading="The quadratic term in the first display of the proof is illegible; it is read as one-sided. "
    f"{COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, "compact(P, K)", "subset(K, U)", "member(h, K)", *in_event("D", "hstar")],
    spare=[MEDIAN_BELOW, MEDIAN_ABOVE],
    let={**U, **RHO, "hstar": "best(P, K)"},
    claim="risk(P, h) - risk(P, hstar) - (emp_risk(D, h) - emp_risk(D, hstar)) <= 3*max(r**2, rho*dist(P, h, "
    "hstar)**2)",
    uses=[
        event.rho,
        basics.best_in,
        basics.inclusion.at(f="hstar", V="K", K="U"),
        basics.inclusion.at(f="h", V="K", K="U"),
        both.at(u="h", u0="hstar"),
    ],
)

# Lemma 2.8. Its two steps allow any slack max(3 s^2, kappa Med^2); the paper has s = r and kappa = 3 rho / alpha^2.

A_FSTAR = in_event("D", "fstar")
ANY_SLACK = {**U, **FSTAR, **event.SCREENED}
minimisers = paper.claim(
    "lemma2_8.minimisers",
    place="proof of Lemma 2.8",
    says="Both minimisers are in F and in U, and f* has the lesser risk and the greater empirical risk.",
    assume=["compact(P, F)"],
    let={**U, **FSTAR, "fhat": "erm(D, F)"},
    claim="compact(P, U) and member(fstar, F) and member(fstar, U) and member(fhat, U)"
    " and risk(P, fstar) <= risk(P, fhat) and emp_risk(D, fhat) <= emp_risk(D, fstar)",
    uses=[
        basics.best_in.at(K="F"),
        basics.erm_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        basics.members_are_midpoints.at(K="F", f="fhat"),
        basics.best_least.at(K="F", f="fhat"),
        basics.erm_least.at(K="F", f="fstar"),
    ],
)
survives = paper.claim(
    "lemma2_8.survives",
    place="proof of Lemma 2.8, (2.6)",
    says="If the empirical minimiser is far from f*, the median of means sees it, and f* is kept.",
    assume=[
        "compact(P, F)",
        "r > 0",
        "alpha > 0",
        "rho >= 0",
        "kappa*alpha**2 >= 3*rho",
        *A_FSTAR.without_median_above,
        "dist(P, fhat, fstar) >= r",
    ],
    spare=["rho >= 0"],
    let=ANY_SLACK,
    claim="member(fstar, V)",
    uses=[
        minimisers,
        far.at(u="fhat", u0="fstar"),
        basics.metric.at(K="U", f="fhat", g="fstar"),
        event.median_below.at(K="U", f="fstar", g="fhat"),
        Let(x="dist(P, fhat, fstar)", m="med(D, ell, fstar, fhat)"),
        Have("m >= alpha*x"),
        Have(
            "kappa*m**2 >= 3*rho*x**2",
            using=["m >= alpha*x", "x >= 0", "alpha > 0", "rho >= 0", "kappa*alpha**2 >= 3*rho"],
        ),
        event.kept.at(f="fstar"),
    ],
)
slack = paper.claim(
    "lemma2_8.slack",
    place="proof of Lemma 2.8",
    says="The empirical excess risk of a member of V is bounded by its true distance from the empirical minimiser.",
    assume=["compact(P, F)", "r > 0", "kappa >= 0", MEDIAN_ABOVE, "member(v, V)"],
    let=ANY_SLACK,
    claim="member(v, U) and emp_risk(D, v) - emp_risk(D, fstar) <= max(3*s**2, kappa*beta**2*max(dist(P, v, "
    "fhat), r)**2)",
    uses=[
        minimisers,
        event.screened,
        basics.inclusion.at(f="v", K="F"),
        basics.members_are_midpoints.at(K="F", f="v"),
        event.passed.at(f="v"),
        event.median_above.at(K="U", f="v", g="fhat"),
        Let(m="med(D, ell, v, fhat)", x="max(dist(P, v, fhat), r)"),
        Have("x > 0"),
        Have("m <= beta*x"),
        Have("kappa*m**2 <= kappa*beta**2*x**2", using=["0 <= m <= beta*x", "kappa >= 0"]),
    ],
)

PRINTED_SLACK = {
    **U,
    **FSTAR,
    **RHO,
    "kappa": "3*rho/alpha**2",
    "V": "screened(D, F, ell, r, kappa)",
    "d": "diameter(P, V)",
}
fstar_kept = paper.claim(
    "lemma2_8.fstar",
    place="Lemma 2.8, part 1",
    says="On the event A at f*, the screening keeps f*.",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, *A_FSTAR.without_median_above],
    let=PRINTED_SLACK,
    claim="member(fstar, V)",
    uses=[
        event.rho,
        Let(fhat="erm(D, F)"),
        Have("kappa*alpha**2 >= 3*rho", using=["alpha > 0", "beta > 0"]),
        Cases(
            "dist(P, fhat, fstar) >= r",
            then=[survives.at(s="r")],
            otherwise=[minimisers, near.at(u="fhat", u0="fstar"), event.kept.at(f="fstar", s="r")],
        ),
    ],
)
eq2_7 = paper.claim(
    "eq2_7",
    place="(2.7)",
    says="The empirical excess risk of a member of V is small beside the diameter of V.",
    assume=[*PARAMETERS, MEDIAN_ABOVE, "member(v, V)"],
    spare=["alpha <= 1"],
    let=PRINTED_SLACK,
    claim="member(v, U) and emp_risk(D, v) - emp_risk(D, fstar) <= 3*max(r**2, d**2/400)",
    uses=[
        Let(fhat="erm(D, F)"),
        Have("kappa >= 0 and kappa*beta**2 == 3/400", using=["alpha > 0", "beta > 0"]),
        slack.at(s="r"),
        event.screened.at(s="r"),
        basics.within_diameter.at(K="V", f="v", g="fhat"),
    ],
)
lemma2_8 = paper.claim(
    "lemma2_8",
    place="Lemma 2.8, part 2",
    says="On the event A at f*, each member of V is nearly optimal.",
    reading=f"Part 1 is lemma2_8.fstar. {COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[*PARAMETERS, *A_FSTAR, "member(v, V)"],
    let=PRINTED_SLACK,
    constants={"c": "6"},
    too_tight={"c": "5.9"},
    claim="risk(P, v) - risk(P, fstar) <= c*max(r**2, d**2/400)",
    uses=[
        event.rho,
        fstar_kept,
        eq2_7,
        minimisers,
        both.at(u="v", u0="fstar"),
        event.screened.at(s="r"),
        basics.within_diameter.at(K="V", f="v", g="fstar"),
        Let(x="dist(P, v, fstar)"),
        Have("max((1 + 2*rho)*r**2, 3*rho*x**2) <= 3*max(r**2, d**2/400)", using=["0 < rho <= 1/400", "0 <= x <= d"]),
    ],
)

NEAR_FHAT = "max(r, dist(P, u, erm(D, F))) <= max(r, d)"
all_u = paper.claim(
    "lemma2_8.all_u",
    place="proof of Lemma 2.8",
    says="Every u in U is within the radius, or the diameter of V, of the empirical minimiser.",
    assume=[*PARAMETERS, *A_FSTAR, "member(u, U)"],
    let=PRINTED_SLACK,
    claim=NEAR_FHAT,
    expect="refuted",
    witnesses=[
        Witness(
            {
                "P": "spike(0, 1)",
                "F": "levels(0, 1)",
                "D": "origin()",
                "u": "level(1)",
                "r": "1/2",
                "ell": 1,
                "alpha": "1/2",
                "beta": 2,
            },
            model="Y = 0 and F holds the constants 0 and 1. The screening drops 1, so d = 0.",
            uses=[
                models.regular.at(m=0, p=1, a=0, b=1),
                models.level_in.at(a=0, b=1, c=1),
                basics.members_are_midpoints.at(K="F", f="u"),
                minimisers,
                models.exact_sample.at(u0="fstar"),
                models.exact_screening,
            ],
        )
    ],
    fault=Fault(
        "unclear text",
        "'Every u in U' should read 'in V', which is all that the proof uses. The letter may be misread.",
        repair="lemma2_8.all_u.repaired",
    ),
)
all_u_repaired = paper.claim(
    "lemma2_8.all_u.repaired",
    place="proof of Lemma 2.8",
    says="No member of V is farther from the empirical minimiser than the diameter of V.",
    restriction=COMPACT_ONLY,
    assume=["compact(P, F)", "member(u, V)"],
    let={"V": "screened(D, F, ell, r, kappa)", "d": "diameter(P, V)"},
    claim=NEAR_FHAT,
    uses=[event.screened.at(s="r"), basics.within_diameter.at(K="V", f="u", g="erm(D, F)")],
)
