"""Theorem 2.5 and Remark 2.6."""

from theory import Fault, Have, Let, Witness, units
from theory.papers.mendelson import basics, counting, event, models
from theory.papers.mendelson import section2_lemmas as lemmas
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, COMPACTNESS, FSTAR, RHO, U, in_event, paper, procedure

SETTING = {**U, **FSTAR, **RHO, "kappa": "3*rho/alpha**2", **procedure("r", "kappa"), "d": "diameter(P, V)"}
FIRST, SECOND = in_event("D1", "fstar"), in_event("D2", "wstar")
EXCESS = "risk(P, wtilde) - risk(P, fstar)"
SCREENING = {"D": "D1", "s": "r"}

conditions = paper.claim(
    "thm2_5.conditions",
    place="Theorem 2.5, first part",
    says="On the two events, V and W meet the conditions of Lemma 2.1 with C = 6 and θ = 1/50.",
    assume=[*lemmas.PARAMETERS, *FIRST, *SECOND.without_medians],
    let=SETTING,
    claim=" and ".join(["compact(P, V)", "subset(V, F)", *lemmas.conditions_of_lemma2_1("D2", "6*r**2", "1/50")]),
    uses=[
        event.rho,
        event.screened.at(**SCREENING),
        lemmas.fstar_kept.at(D="D1"),
        basics.worst_in.at(K="V"),
        lemmas.lemma2_8.at(D="D1", v="worst(P, V)"),
        event.midpoints_of_screened.at(**SCREENING),
        Let(w="oracle_breaker(P, D2, W, 6*r**2, 1/50)"),
        lemmas.oracle_tested.at(D="D2", a="6*r**2", theta="1/50"),
        basics.inclusion.at(f="w", V="W", K="U"),
        lemmas.both.at(D="D2", u="w", u0="wstar"),
    ],
)

PRINTED_STEPS = [conditions, lemmas.lemma2_1.at(D="D2", C=6, theta="1/50")]
constant = paper.claim(
    "thm2_5.constant",
    place="proof of Theorem 2.5",
    says="The printed proof: the excess risk is at most the bound of Lemma 2.1 at C = 6, which is at most 6r².",
    assume=[*lemmas.PARAMETERS, *FIRST, *SECOND],
    let={**SETTING, "by_lemma": f"{lemmas.lemma2_1.constants['c']}*6*r**2"},
    claim=f"{EXCESS} <= by_lemma <= 6*r**2",
    uses=PRINTED_STEPS,
    expect="refuted",
    witnesses=[
        Witness(
            {
                "P": "spike(0, 1)",
                "F": "levels(0, 1)",
                "D1": "origin()",
                "D2": "origin()",
                "r": 1,
                "ell": 1,
                "alpha": "1/2",
                "beta": 2,
            },
            model="Any two samples in the events will do. Here Y = 0, and F holds the constants 0 and 1.",
            uses=[
                models.regular.at(m=0, p=1, a=0, b=1),
                lemmas.minimisers.at(D="D1"),
                event.midpoints_of_screened.at(**SCREENING),
                models.exact_sample.at(u0="fstar"),
                models.exact_sample.at(u0="wstar"),
            ],
        )
    ],
    fault=Fault(
        "typo",
        "Lemma 2.1 with C = 6 gives 12r², not 6r². The theorem is true with 6, since the lemma holds without its "
        "factor 2.",
        repair="thm2_5",
        wording="Write 12 for 6, or note that Lemma 2.1 holds without its factor 2.",
    ),
)
constant_repaired = paper.claim(
    "thm2_5.constant.repaired",
    place="proof of Theorem 2.5",
    says="The printed proof of Theorem 2.5 gives an excess risk of at most 12r².",
    restriction=COMPACT_ONLY,
    assume=[*lemmas.PARAMETERS, *FIRST, *SECOND.without_medians],
    let=SETTING,
    constants={"c": "12"},
    too_tight={"c": "11.9"},
    claim=f"{EXCESS} <= c*r**2",
    uses=PRINTED_STEPS,
)

lemma2_1_sharp = paper.claim(
    "lemma2_1.sharp",
    place="Lemma 2.1",
    says="Lemma 2.1 holds without its factor 2 and for θ up to 1/8: take the midpoint of a farthest pair.",
    restriction=COMPACT_ONLY,
    assume=["compact(P, V)", "a >= 0", "0 <= theta <= limit", *lemmas.conditions_of_lemma2_1("D", "a", "theta")],
    constants={"c": "1", "limit": "1/8"},
    too_tight={"c": "0.99", "limit": "0.126"},
    let={**FSTAR, **lemmas.MIDPOINTS},
    claim="risk(P, erm(D, W)) - risk(P, fstar) <= c*a",
    uses=[
        lemmas.second_stage,
        lemmas.no_worse.at(f="fstar"),
        Let(f="endpoint(P, V)", g="farthest(P, V, f)"),
        basics.endpoint.at(K="V"),
        basics.worst_greatest.at(K="V"),
        basics.worst_greatest.at(K="V", f="g"),
        lemmas.pair.at(f="g", g="f"),
    ],
)

lemma2_1_chain = paper.claim(
    "lemma2_1.chain",
    place="proof of Lemma 2.1",
    says="The paper's own midpoint gives Lemma 2.1 without its factor 2, for θ up to 1/24. The variables stand for the "
    "excess risks of w* and of the function chosen.",
    assume=[
        "a >= 0",
        "best_excess <= 0",
        "best_excess <= max(a, theta*d**2)/2 - d**2/16",
        "excess <= best_excess + max(a, theta*d**2)",
    ],
    constants={"theta": "1/24", "c": "1"},
    too_tight={"theta": "0.042", "c": "0.99"},
    claim="excess <= c*a",
)

thm2_5 = paper.claim(
    "thm2_5",
    place="Theorem 2.5",
    says="If the first sample is in A at f* and the second in A at w*, the excess risk is at most 6r².",
    reading=f"{COMPACTNESS} The risk is that given both samples; the text conditions on the first only.",
    restriction=COMPACT_ONLY,
    assume=[*lemmas.PARAMETERS, *FIRST, *SECOND],
    spare=SECOND.medians,
    let=SETTING,
    constants={"c": "6"},
    claim=f"{EXCESS} <= c*r**2",
    too_tight={"c": "5.9"},
    uses=[conditions, lemma2_1_sharp.at(D="D2", a="6*r**2", theta="1/50")],
)
thm2_5_units = units(thm2_5, {"r": 1}, 2)

chain = paper.claim(
    "thm2_5.chain",
    place="Lemmas 2.1, 2.7 and 2.8",
    says="The inequalities of the three lemmas, combined without loss, give 3r². The variables stand for the excess "
    "risks of w* and of the function chosen.",
    assume=[
        "r > 0",
        "best_excess <= 0",
        "best_excess <= 3*max(r**2, d**2/400) - d**2/16",
        "excess <= best_excess + 3*max(r**2, d**2/400)",
    ],
    spare=["r > 0"],
    constants={"c": "3"},
    too_tight={"c": "2.99"},
    claim="excess <= c*r**2",
)

rem2_6 = paper.claim(
    "rem2_6",
    place="Remark 2.6",
    says="If F has M members then W is finite, with at most M(M + 1)/2.",
    assume=["compact(P, F)", "finite(F)"],
    let={"V": "screened(D, F, ell, s, kappa)", "W": "midpoints(V)", "M": "count(F)"},
    claim="finite(W) and count(W) <= M*(M + 1)/2",
    uses=[
        event.screened,
        counting.subsets.at(K="F"),
        counting.midpoints.at(K="V"),
        Have("count(V)*(count(V) + 1) <= M*(M + 1)"),
    ],
)
