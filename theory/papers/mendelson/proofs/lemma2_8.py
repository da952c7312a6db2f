"""The steps behind Lemma 2.8."""

from theory import Cases, Fault, Have, Let
from theory.papers.mendelson.definitions import COMPACT_ONLY, FSTAR, U, paper
from theory.papers.mendelson.proofs import basics, event, lemma2_7
from theory.papers.mendelson.proofs.event import SCREENED
from theory.papers.mendelson.statements import lemma_2_7, lemma_2_8
from theory.papers.mendelson.statements.lemma_2_7 import MEDIAN_ABOVE, PARAMETERS
from theory.papers.mendelson.statements.lemma_2_8 import A_FSTAR, PRINTED_SLACK

ANY_SLACK = {**U, **FSTAR, **SCREENED}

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
        lemma2_7.far.at(u="fhat", u0="fstar"),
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

lemma_2_8.part_1.derive(
    [
        event.rho,
        Let(fhat="erm(D, F)"),
        Have("kappa*alpha**2 >= 3*rho", using=["alpha > 0", "beta > 0"]),
        Cases(
            "dist(P, fhat, fstar) >= r",
            then=[survives.at(s="r")],
            otherwise=[minimisers, lemma2_7.near.at(u="fhat", u0="fstar"), event.kept.at(f="fstar", s="r")],
        ),
    ]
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

lemma_2_8.printed.derive(
    [
        event.rho,
        lemma_2_8.part_1,
        eq2_7,
        minimisers,
        lemma_2_7.sharp.at(u="v", u0="fstar"),
        event.screened.at(s="r"),
        basics.within_diameter.at(K="V", f="v", g="fstar"),
        Let(x="dist(P, v, fstar)"),
        Have("max((1 + 2*rho)*r**2, 3*rho*x**2) <= 3*max(r**2, d**2/400)", using=["0 < rho <= 1/400", "0 <= x <= d"]),
    ],
    too_tight={"c": "5.9"},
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
