"""The steps behind Theorem 2.5, and Remark 2.6."""

from theory import Fault, Have, Let, units
from theory.papers.mendelson.definitions import COMPACT_ONLY, paper
from theory.papers.mendelson.proofs import basics, counting, event, lemma2_1
from theory.papers.mendelson.statements import lemma_2_1, lemma_2_7, lemma_2_8, theorem_2_5
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS
from theory.papers.mendelson.statements.theorem_2_5 import EXCESS, FIRST, SECOND

SCREENING = {"D": "D1", "s": "r"}

theorem_2_5.first_part.derive(
    [
        event.rho,
        event.screened.at(**SCREENING),
        lemma_2_8.part_1.at(D="D1"),
        basics.worst_in.at(K="V"),
        lemma_2_8.printed.at(D="D1", v="worst(P, V)"),
        event.midpoints_of_screened.at(**SCREENING),
        Let(w="oracle_breaker(P, D2, W, 6*r**2, 1/50)"),
        lemma2_1.oracle_tested.at(D="D2", a="6*r**2", theta="1/50"),
        basics.inclusion.at(f="w", V="W", K="U"),
        lemma_2_7.sharp.at(D="D2", u="w", u0="wstar"),
    ]
)

PRINTED_STEPS = [theorem_2_5.first_part, lemma_2_1.printed.at(D="D2", C=6, theta="1/50")]

constant = paper.claim(
    "thm2_5.constant",
    place="proof of Theorem 2.5",
    says="The printed proof: the excess risk is at most the bound of Lemma 2.1 at C = 6, which is at most 6r².",
    assume=[*PARAMETERS, *FIRST, *SECOND],
    let={**theorem_2_5.SETTING, "by_lemma": f"{lemma_2_1.printed.constants['c']}*6*r**2"},
    claim=f"{EXCESS} <= by_lemma <= 6*r**2",
    uses=PRINTED_STEPS,
    expect="refuted",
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
    assume=[*PARAMETERS, *FIRST, *SECOND.without_medians],
    let=theorem_2_5.SETTING,
    constants={"c": "12"},
    too_tight={"c": "11.9"},
    claim=f"{EXCESS} <= c*r**2",
    uses=PRINTED_STEPS,
)

theorem_2_5.printed.derive(
    [theorem_2_5.first_part, lemma_2_1.sharp.at(D="D2", a="6*r**2", theta="1/50")],
    too_tight={"c": "5.9"},
    spare=SECOND.medians,
)
printed_units = units(theorem_2_5.printed, {"r": 1}, 2)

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
