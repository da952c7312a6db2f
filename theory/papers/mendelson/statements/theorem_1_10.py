"""Theorem 1.10."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import (
    CANONICAL,
    FSTAR,
    GARBLED_RADII,
    IN_L2,
    MINIMISERS,
    SIGNED,
    TWO_SAMPLES,
    H,
    paper,
    procedure,
)
from theory.papers.mendelson.statements import equation_4_1
from theory.papers.mendelson.statements.equation_4_1 import TUNING

ANY_PROCEDURE = (
    "The procedure Psi is quantified like a constant, so a witness must defeat every one. It is given two samples of N "
    "points, and may use F, δ and the law of X."
)
EXCESS = "risk(P, Y, output(Psi, P, Y, F, Z, Z2, N, delta)) - risk(P, Y, fstar)"
R_OPT = "2*max(sup_r_M(P, Y, F, Z, eps, N, c1, delta/4)**2, r_Q1(P, F, G, N, c2)**2, r_Q2(P, F, Z, eps, N, c3)**2)"
EQUIVALENCE = [IN_L2, SIGNED, CANONICAL, "q > 2", "L >= 1", "equivalent(P, differences(H), q, L)"]

printed = paper.claim(
    "thm1_10",
    place="Theorem 1.10, (1.6)",
    says="Under norm equivalence, some procedure has excess risk at most r_opt for every square-integrable target.",
    reading=f"{ANY_PROCEDURE} {GARBLED_RADII}",
    assume=[*EQUIVALENCE, TWO_SAMPLES, "N >= 1", "0 < delta < 1", "defined(fstar)", "defined(r_opt)"],
    exists=dict.fromkeys(["c0", "c1", "c2", "c3", "Psi"], Exists(["q", "L"])),
    let={**H, **FSTAR, "r_opt": R_OPT},
    claim=f"{EXCESS} <= r_opt",
    failure="delta + 2*exp(-c0*N)",
    expect="refuted",
    fault=Fault(
        "error",
        "No procedure attains r_opt for every Y in L₂, whatever the constants; nor does the paper's when it is told "
        "r_opt. The cause is Lemma 1.7. With r_0 added to the rate, r_M taken at δ/8 for δ/4, and twice the "
        "exponential term in the probability, the paper's procedure attains it when run with r_U = 0.",
        repair="thm1_10.repaired",
        follows="lemma1_7",
    ),
)

RUNS = ["defined(fstar)", "defined(erm(Z, N, Y, F))", "defined(wstar)", "defined(wtilde)"]

repaired = paper.claim(
    "thm1_10.repaired",
    place="Theorem 1.10",
    says="Run with r_U = 0, the paper's procedure has excess risk at most 1.035r², for any r above r_M, r_Q2 and r_0. "
    "So one procedure serves every Y in L₂, and r_Q1 is not needed.",
    reading="Unlike (1.6), it takes r_M at δ/8 and has 4·exp(-c₀N) in the probability. Each of the two samples has N "
    "points, and N ≥ ℓ, below which the probability says nothing. Norm equivalence for q > 4 gives it for q = 4. "
    f"{MINIMISERS}",
    assume=[
        IN_L2,
        SIGNED,
        TWO_SAMPLES,
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, H, q, L)",
        "N >= ell",
        *RUNS,
        "r > sup_r_M(P, Y, F, Z, eps, N, c1/4, delta/2/4)",
        "r > sup_r_0(P, Y, F, Z, N, c1)",
        "r > r_Q2(P, F, Z, eps, N, c3)",
    ],
    constants={"c": "1.035"},
    exists={
        "ell": equation_4_1.norms.exists["ell"],
        "c0": equation_4_1.norms.exists["c0"],
        "c1": Exists(["q", "L"], "rho"),
        "c3": equation_4_1.norms.exists["zeta"],
    },
    let={**H, **FSTAR, **TUNING, "kappa": "3*rho/alpha**2", **procedure("0", "kappa", "Z", "Z2")},
    claim="risk(P, Y, wtilde) - risk(P, Y, fstar) <= c*r**2",
    failure="delta + 4*exp(-c0*N)",
)
