"""The steps behind Theorem 1.10."""

from theory import Exists, Fault, Have, Let, Unlikely, units
from theory.papers.mendelson.definitions import COMPACT_ONLY, FSTAR, SAMPLES, H, U, paper, procedure
from theory.papers.mendelson.proofs import basics, event, event_chance, lemma3_4, radii, setting, thm2_5_sharp
from theory.papers.mendelson.statements import equation_4_1, theorem_1_10, theorem_2_5
from theory.papers.mendelson.statements.theorem_1_10 import EQUIVALENCE, R_OPT

own_procedure = paper.claim(
    "thm1_10.own_procedure",
    place="our variant of Theorem 1.10 that is told the rate",
    says="Telling the paper's procedure the rate, by r_U² = r_opt, would not rescue Theorem 1.10.",
    reading="The block length is any ℓ = ⌈c₄⌉ and β is any 1 + c₅; α cancels from the screening.",
    assume=[*EQUIVALENCE, "N >= ell", "0 < delta < 1"],
    integers=["N"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3", "c4", "c5"], Exists(["q", "L"])),
    let={
        **H,
        **FSTAR,
        **SAMPLES,
        "r_opt": R_OPT,
        "ell": "ceil(c4)",
        "kappa": "3/(20*(1 + c5))**2",
        **procedure("sqrt(r_opt)", "kappa"),
    },
    claim="risk(P, wtilde) - risk(P, fstar) <= r_opt",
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
    says="The bound of Theorem 2.5 is at most r_opt once c₁ is divided by 16, and c₂ and c₃ by 4.",
    restriction=COMPACT_ONLY,
    assume=["compact(P, F)", "N >= 1", "delta > 0", "c1 > 0", "c2 > 0", "c3 > 0"],
    integers=["N"],
    constants={"k": "4"},
    too_tight={"k": "3.4"},
    let={"radius": "max(sup_r_M(P, F, N, c1, delta), r_Q1(P, F, N, c2), r_Q2(P, F, N, c3))"},
    claim=f"{THEOREM_2_5}"
    " <= 2*max(sup_r_M(P, F, N, c1/k**2, delta)**2, r_Q1(P, F, N, c2/k)**2, r_Q2(P, F, N, c3/k)**2)",
    uses=[radii.scaling.at(zeta="c1"), radii.scaling.at(zeta="c2"), radii.scaling.at(zeta="c3")],
)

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

theorem_1_10.repaired.derive(
    [
        lemma3_4.ratio,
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
        Unlikely("deviation_miss(P, F, N, u0, r, rho) <= p", by=[event_chance.event_chance_repaired.at(delta="p")]),
        event.midpoints_of_screened.at(D="D1"),
        basics.worst_greatest.at(K="U", f="wstar"),
        event_chance.event_chance_repaired.at(u0="fstar", delta="p"),
        conditioning,
        equation_4_1.norms,
        thm2_5_sharp.paper_slack,
    ],
    too_tight={"c": "1.034"},
)
repaired_units = units(theorem_1_10.repaired, {"r": 1}, 2)
