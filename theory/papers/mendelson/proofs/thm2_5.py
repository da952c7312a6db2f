"""The steps behind Theorem 2.5, and Remark 2.6."""

from theory import Fault, Have, Unfold, units
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics, counting, event, lemma2_8
from theory.papers.mendelson.statements import lemma_2_1, lemma_2_7, lemma_2_8, theorem_2_5
from theory.papers.mendelson.statements.lemma_2_1 import EXCESS
from theory.papers.mendelson.statements.lemma_2_7 import PARAMETERS
from theory.papers.mendelson.statements.theorem_2_5 import FIRST, RUNS, SECOND

SCREENING = {"D": "D1", "s": "r"}
FIRST_STAGE = [event.rho, lemma2_8.PAPERS_SLACK, lemma_2_8.part_1.at(D="D1")]

theorem_2_5.first_part.derive(
    [
        *FIRST_STAGE,
        event.screened.at(**SCREENING),
        event.midpoints_of_screened.at(**SCREENING),
        Have(
            "all(risk(P, Y, w) - risk(P, Y, wstar) <= emp_risk(D2, N, Y, w) - emp_risk(D2, N, Y, wstar)"
            " + max(6*r**2, 1/50*dist(P, w, wstar)**2) for w in W)",
            by=[basics.inclusion.at(f="w", V="W", K="U"), lemma_2_7.sharp.at(D="D2", u="w", u0="wstar")],
        ),
        Have("oracle_inequality(P, Y, D2, N, W, 6*r**2, 1/50)", by=[Unfold("oracle_inequality")]),
        Have(
            "all(risk(P, Y, v) <= risk(P, Y, fstar) + max(6*r**2, 1/50*d**2) for v in V)",
            by=[lemma_2_8.printed.at(D="D1")],
        ),
    ]
)

constant = paper.claim(
    "thm2_5.constant",
    place="proof of Theorem 2.5",
    says="The printed proof: the excess risk is at most the bound of Lemma 2.1 at C = 6, which is at most 6r².",
    assume=[*PARAMETERS, *RUNS, *FIRST, *SECOND],
    let={**theorem_2_5.SETTING, "by_lemma": f"{lemma_2_1.printed.constants['c']}*6*r**2"},
    claim=f"{EXCESS} <= by_lemma <= 6*r**2",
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
    assume=[*PARAMETERS, *RUNS, *FIRST, *SECOND.without_medians],
    spare=["defined(V)"],
    let=theorem_2_5.SETTING,
    constants={"c": "12"},
    too_tight={"c": "11.9"},
    claim=f"{EXCESS} <= c*r**2",
    uses=[theorem_2_5.first_part, lemma_2_1.printed.at(D="D2", C=6, theta="1/50")],
)

theorem_2_5.printed.derive(
    [theorem_2_5.first_part, lemma2_8.V_IN_L2, lemma_2_1.sharp.at(D="D2", a="6*r**2", theta="1/50")],
    too_tight={"c": "5.9"},
    spare=[*SECOND.medians, "defined(V)"],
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
    says="If F has at most M members, then W has at most M².",
    assume=[*event.SCREENS, "at_most(F, M)"],
    let={**event.SCREENED, "W": "midpoints(V)"},
    claim="at_most(W, M**2)",
    uses=[event.screened, counting.subsets.at(K="F"), counting.midpoints.at(K="V")],
)
