"""Theorem 1.10."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, FSTAR, SAMPLES, H, paper, procedure
from theory.papers.mendelson.statements import equation_4_1
from theory.papers.mendelson.statements.equation_4_1 import TUNING

ANY_PROCEDURE = (
    "The procedure Psi is quantified like a constant, so a witness must defeat every one. It is given two samples of N "
    "points, and may use F, δ and the law of X."
)
EXCESS = "risk(P, output(Psi, P, F, D1, D2, delta)) - risk(P, fstar)"
R_OPT = "2*max(sup_r_M(P, F, N, c1, delta/4)**2, r_Q1(P, F, N, c2)**2, r_Q2(P, F, N, c3)**2)"
EQUIVALENCE = ["compact(P, F)", "q > 2", "L >= 1", "equivalent(P, differences(H), q, L)"]

printed = paper.claim(
    "thm1_10",
    place="Theorem 1.10, (1.6)",
    says="Under norm equivalence, some procedure has excess risk at most r_opt for every square-integrable target.",
    reading=ANY_PROCEDURE,
    assume=[*EQUIVALENCE, "N >= 1", "0 < delta < 1"],
    integers=["N"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3", "Psi"], Exists(["q", "L"])),
    let={**H, **FSTAR, **SAMPLES, "r_opt": R_OPT},
    claim=f"{EXCESS} <= r_opt",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
    fault=Fault(
        "error",
        "No procedure attains r_opt for every Y in L₂, whatever the constants; nor does the paper's when it is told "
        "r_opt. The cause is Lemma 1.7. With the term r_0 added to the rate, the paper's procedure attains it.",
        repair="thm1_10.repaired",
        follows="lemma1_7",
    ),
)

repaired = paper.claim(
    "thm1_10.repaired",
    place="Theorem 1.10",
    says="Run with r_U = 0, the paper's procedure has excess risk at most 1.035r², for any r above r_M, r_Q2 and r_0. "
    "So one procedure serves every Y in L₂, and r_Q1 is not needed.",
    reading=f"Norm equivalence for q > 4 gives it for q = 4. Each of the two samples has N points. {COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= ell",
        "delta > 0",
        "r > sup_r_M(P, F, N, c1/4, delta/2/4)",
        "r > sup_r_0(P, F, N, c1)",
        "r > r_Q2(P, F, N, c3)",
    ],
    integers=["N"],
    constants={"c": "1.035"},
    exists={
        "ell": equation_4_1.norms.exists["ell"],
        "c0": equation_4_1.norms.exists["c0"],
        "c1": Exists(["q", "L"], "rho"),
        "c3": equation_4_1.norms.exists["zeta"],
    },
    let={**H, **FSTAR, **SAMPLES, **TUNING, "kappa": "3*rho/alpha**2", **procedure("0", "kappa")},
    claim="risk(P, wtilde) - risk(P, fstar) <= c*r**2",
    failure="delta + 4*exp(-c0*N)",
)
