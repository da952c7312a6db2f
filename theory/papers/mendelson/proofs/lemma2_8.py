"""The steps behind Lemma 2.8. They allow any slack max(3s², κ·Med²); the paper has s = r and κ = 3ρ/α²."""

from theory import Cases, Fault, Have, Let
from theory.papers.mendelson.definitions import FSTAR, IN_L2, U, paper
from theory.papers.mendelson.proofs import basics, event, lemma2_7, medians, risks
from theory.papers.mendelson.proofs.event import SCREENED, SCREENS
from theory.papers.mendelson.statements import lemma_2_7, lemma_2_8
from theory.papers.mendelson.statements.lemma_2_7 import MEDIAN_ABOVE, PARAMETERS
from theory.papers.mendelson.statements.lemma_2_8 import A_FSTAR, PRINTED_SLACK

ANY_SLACK = {**U, **FSTAR, **SCREENED}
V_IN_L2 = basics.on_subset.at(K="F")

minimisers = paper.claim(
    "lemma2_8.minimisers",
    place="proof of Lemma 2.8",
    says="Both minimisers are in U, and f* has the lesser risk and the greater empirical risk.",
    assume=[IN_L2, "defined(fstar)", "defined(fhat)"],
    let={**U, **FSTAR, "fhat": SCREENED["fhat"]},
    claim="square_integrable(P, Y, U) and fstar in F and fstar in U and fhat in U and dist(P, fhat, fstar) >= 0"
    " and risk(P, Y, fstar) <= risk(P, Y, fhat) and emp_risk(D, N, Y, fhat) <= emp_risk(D, N, Y, fstar)",
    uses=[
        basics.on_midpoints.at(K="F"),
        risks.best_in.at(K="F"),
        risks.erm_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        basics.members_are_midpoints.at(K="F", f="fhat"),
        risks.metric.at(K="F", f="fhat", g="fstar"),
        risks.best_least.at(K="F", f="fhat"),
        risks.erm_least.at(K="F", f="fstar"),
    ],
)

survives = paper.claim(
    "lemma2_8.survives",
    place="proof of Lemma 2.8, (2.6)",
    says="If the empirical minimiser is far from f*, the median of means sees it, and f* is kept.",
    assume=[
        IN_L2,
        *SCREENS,
        "r > 0",
        "alpha > 0",
        "rho >= 0",
        "kappa*alpha**2 >= 3*rho",
        *A_FSTAR.without_median_above,
        "dist(P, fhat, fstar) >= r",
    ],
    spare=["rho >= 0", "defined(fhat)"],
    let=ANY_SLACK,
    claim="fstar in V",
    uses=[
        minimisers,
        lemma2_7.far.at(u="fhat", u0="fstar"),
        risks.metric.at(K="U", f="fhat", g="fstar"),
        event.median_below.at(f="fstar", g="fhat"),
        Let(x="dist(P, fhat, fstar)", m="med(D, N, ell, fstar - fhat)"),
        Have("m >= alpha*x"),
        Have(
            "kappa*m**2 >= 3*rho*x**2",
            using=["m >= alpha*x", "x >= 0", "alpha > 0", "rho >= 0", "kappa*alpha**2 >= 3*rho"],
        ),
        event.tested,
        event.kept.at(f="fstar"),
    ],
)

slack = paper.claim(
    "lemma2_8.slack",
    place="proof of Lemma 2.8",
    says="The empirical excess risk of a member of V is bounded by its true distance from the empirical minimiser.",
    assume=[IN_L2, *SCREENS, "defined(fstar)", "kappa >= 0", MEDIAN_ABOVE, "v in V"],
    let=ANY_SLACK,
    claim="v in U and emp_risk(D, N, Y, v) - emp_risk(D, N, Y, fstar)"
    " <= max(3*s**2, kappa*beta**2*max(dist(P, v, fhat), r)**2)",
    uses=[
        minimisers,
        event.passed.at(f="v"),
        basics.members_are_midpoints.at(K="F", f="v"),
        event.median_above.at(f="v", g="fhat"),
        medians.sign.at(h="v - fhat"),
        Let(m="med(D, N, ell, v - fhat)", x="max(dist(P, v, fhat), r)"),
        Have("kappa*m**2 <= kappa*beta**2*x**2", using=["0 <= m <= beta*x", "kappa >= 0"]),
    ],
)

absorbed = paper.claim(
    "lemma2_8.absorbed",
    place="proof of Lemma 2.8",
    says="A risk R that is bounded by small multiples of squared distances is bounded outright.",
    assume=[
        "0 <= rho <= 1/30",
        "0 <= k <= 1/2",
        "x**2 <= 5/4*R + 5*a",
        "y**2 <= 5/4*R + 5*b",
        "R - a <= max((1 + 2*rho)*r**2, 3*rho*x**2) + max(3*s**2, k*max(y, r)**2)",
    ],
    claim="R <= 6*a + 10*b + 10*r**2 + 12*s**2",
    uses=[
        Have("max((1 + 2*rho)*r**2, 3*rho*x**2) <= 2*r**2 + x**2/10", using=["0 <= rho <= 1/30"]),
        Have("max(3*s**2, k*max(y, r)**2) <= 3*s**2 + (y**2 + r**2)/2", using=["0 <= k <= 1/2"]),
    ],
)

finite_diameter = paper.claim(
    "lemma2_8.finite_diameter",
    place="proof of Lemma 2.8",
    says="On the event A at f*, the risks in V are bounded, so V has a finite diameter. The paper leaves this out.",
    assume=[
        IN_L2,
        *SCREENS,
        "r > 0",
        "0 <= rho <= 1/30",
        "kappa >= 0",
        "kappa*beta**2 <= 1/2",
        *A_FSTAR.without_medians,
        MEDIAN_ABOVE,
    ],
    let=ANY_SLACK,
    claim="square_integrable(P, Y, V) and fhat in V and diameter(P, V) >= 0",
    uses=[
        minimisers,
        event.screened,
        V_IN_L2,
        Let(a="risk(P, Y, fstar)", b="risk(P, Y, fhat)", k="kappa*beta**2"),
        Have("k >= 0", using=["kappa >= 0"]),
        Have(
            "all(risk(P, Y, v) <= 6*a + 10*b + 10*r**2 + 12*s**2 for v in V)",
            by=[
                slack,
                lemma_2_7.sharp.at(u="v", u0="fstar"),
                risks.through_target.at(K="U", f="v", g="fstar"),
                risks.through_target.at(K="U", f="v", g="fhat"),
                absorbed.at(R="risk(P, Y, v)", x="dist(P, v, fstar)", y="dist(P, v, fhat)"),
            ],
        ),
        risks.finite_diameter.at(K="V", u="fhat", b="6*a + 10*b + 10*r**2 + 12*s**2"),
    ],
)

lemma_2_8.part_1.derive(
    [
        event.rho,
        minimisers,
        Have("kappa*alpha**2 >= 3*rho", using=["alpha > 0", "beta > 0"]),
        Cases(
            "dist(P, fhat, fstar) >= r",
            then=[survives.at(s="r")],
            otherwise=[
                lemma2_7.near.at(u="fhat", u0="fstar"),
                medians.sign.at(h="fstar - fhat"),
                event.tested.at(s="r"),
                event.kept.at(f="fstar", s="r"),
            ],
        ),
    ]
)

PAPERS_SLACK = Have("kappa >= 0 and kappa*beta**2 == 3/400", using=["alpha > 0", "beta > 0"])

eq2_7 = paper.claim(
    "eq2_7",
    place="(2.7)",
    says="The empirical excess risk of a member of V is small beside the diameter of V.",
    assume=[*PARAMETERS, "defined(fstar)", "defined(fhat)", "defined(d)", MEDIAN_ABOVE, "v in V"],
    spare=["alpha <= 1", "r > 0", "defined(V)"],
    let=PRINTED_SLACK,
    claim="v in U and emp_risk(D, N, Y, v) - emp_risk(D, N, Y, fstar) <= 3*max(r**2, d**2/400)",
    uses=[
        PAPERS_SLACK,
        slack.at(s="r"),
        event.screened.at(s="r"),
        V_IN_L2,
        risks.within_diameter.at(K="V", f="v", g="fhat"),
    ],
)

lemma_2_8.printed.derive(
    [
        event.rho,
        PAPERS_SLACK,
        finite_diameter.at(s="r"),
        lemma_2_8.part_1,
        eq2_7,
        minimisers,
        lemma_2_7.sharp.at(u="v", u0="fstar"),
        risks.within_diameter.at(K="V", f="v", g="fstar"),
        Let(x="dist(P, v, fstar)"),
        Have("max((1 + 2*rho)*r**2, 3*rho*x**2) <= 3*max(r**2, d**2/400)", using=["0 < rho <= 1/400", "0 <= x <= d"]),
    ],
    too_tight={"c": "5.9"},
)

NEAR_FHAT = "max(r, dist(P, u, fhat)) <= max(r, d)"

all_u = paper.claim(
    "lemma2_8.all_u",
    place="proof of Lemma 2.8",
    says="Every u in U is within the radius, or the diameter of V, of the empirical minimiser.",
    assume=[*PARAMETERS, *A_FSTAR, "defined(d)", "u in U"],
    let=PRINTED_SLACK,
    claim=NEAR_FHAT,
    expect="refuted",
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
    assume=[IN_L2, *SCREENS, "defined(d)", "u in V"],
    spare=["defined(V)"],
    let={"fhat": SCREENED["fhat"], "V": "screened(D, N, Y, F, ell, r, kappa)", "d": "diameter(P, V)"},
    claim=NEAR_FHAT,
    uses=[event.screened.at(s="r"), V_IN_L2, risks.within_diameter.at(K="V", f="u", g="fhat")],
)
