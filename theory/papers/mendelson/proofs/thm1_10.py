"""The steps behind Theorem 1.10."""

from theory import Exists, Fault, Have, Let, units
from theory.papers.mendelson.definitions import FSTAR, TWO_SAMPLES, H, paper, procedure
from theory.papers.mendelson.proofs import (
    basics,
    event,
    event_chance,
    lemma1_7,
    lemma3_4,
    radii,
    risks,
    second_sample,
    thm1_8,
    thm2_5_sharp,
)
from theory.papers.mendelson.statements import equation_4_1, theorem_1_10, theorem_2_5
from theory.papers.mendelson.statements.theorem_1_10 import EQUIVALENCE, R_OPT

own_procedure = paper.claim(
    "thm1_10.own_procedure",
    place="our variant of Theorem 1.10 that is told the rate",
    says="Telling the paper's procedure the rate, by r_U² = r_opt, would not rescue Theorem 1.10.",
    reading="The block length is any ℓ = ⌈c₄⌉ and β is any 1 + c₅; α cancels from the screening.",
    assume=[*EQUIVALENCE, TWO_SAMPLES, "N >= ell", "0 < delta < 1", "defined(fstar)", "defined(r_opt)"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3", "c4", "c5"], Exists(["q", "L"])),
    let={
        **H,
        **FSTAR,
        "r_opt": R_OPT,
        "ell": "ceil(c4)",
        "kappa": "3/(20*(1 + c5))**2",
        **procedure("sqrt(r_opt)", "kappa", "Z", "Z2"),
    },
    claim="risk(P, Y, wtilde) - risk(P, Y, fstar) <= r_opt",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
)

THEOREM_2_5 = f"{theorem_2_5.printed.constants['c']}*(2*radius)**2"

factor = paper.claim(
    "thm1_10.factor",
    place="the factor in the proof of Theorem 1.10",
    says="The bound of Theorem 2.5, at twice the largest of the three radii, is at most r_opt.",
    reading="Lemma 1.7 and the use of Theorem 3.5 both double a radius; the constants in r_opt are the ones chosen "
    "there.",
    assume=["radius > 0"],
    let={"r_opt": "2*radius**2"},
    claim=f"{THEOREM_2_5} <= r_opt",
    expect="refuted",
    fault=Fault(
        "remark",
        "With the constants that it names, the proof of Theorem 1.10 gives 12·r_opt, not r_opt. The theorem asks only "
        "for some constants, and smaller ones absorb the factor.",
        repair="thm1_10.factor.repaired",
    ),
)

factor_repaired = paper.claim(
    "thm1_10.factor.repaired",
    place="the factor in the proof of Theorem 1.10",
    says="The bound of Theorem 2.5 is at most r_opt if each radius in r_opt is 4 times the one that the proof uses.",
    reading="The variables stand for the three radii at the given constants and at smaller ones.",
    restriction="Only the algebra is checked, and not that dividing c₁ by 16, and c₂ and c₃ by 4, enlarges the radii "
    "that much.",
    assume=["radius >= 0", "k*x1 <= y1", "k*x2 <= y2", "k*x3 <= y3"],
    constants={"k": "4"},
    too_tight={"k": "3.4"},
    let={"radius": "max(x1, x2, x3)"},
    claim=f"{THEOREM_2_5} <= 2*max(y1**2, y2**2, y3**2)",
)

theorem_1_10.repaired.derive(
    [
        lemma3_4.ratio,
        event.rho,
        Have("ell >= 1"),
        Have("N >= 1"),
        lemma1_7.CLASS_IN_L2,
        risks.best_in.at(K="F"),
        risks.best_least.at(K="F", f="fstar"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        radii.r_Q2_above.at(zeta="c3", u0="fstar"),
        event.midpoints_of_screened.at(D="Z", s=0),
        thm1_8.has_risk.at(D="Z2", V="W"),
        Let(p="delta/2"),
        Have(
            f"all(Pr(not {second_sample.within('Z')}) <= p for u0 in U)",
            by=[event_chance.event_chance_repaired.at(delta="p")],
        ),
        Have("p >= 0", at=["fstar"]),
        basics.itself.at(K="U"),
        event_chance.event_chance_repaired.at(u0="fstar", delta="p"),
        second_sample.chosen_centre.at(
            K="U", centre="[best(P, Y, midpoints(screened(D, N, Y, F, ell, 0, kappa))) for D in families(vectors)]"
        ),
        equation_4_1.norms,
        thm2_5_sharp.paper_slack.at(D1="Z", D2="Z2"),
    ],
    too_tight={"c": "1.034"},
    spare=["defined(V)"],
)
repaired_units = units(theorem_1_10.repaired, {"r": 1}, 2)
