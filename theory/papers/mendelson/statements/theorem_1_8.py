"""Theorem 1.8."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, H, paper

printed = paper.claim(
    "thm1_8",
    place="Theorem 1.8",
    says="Where the target is in a favourable place, the empirical minimiser over V has excess risk at most r(v*)².",
    assume=[
        "compact(P, F)",
        "kappa0 > 0",
        "0 < eps < 1",
        "small_ball(P, H, kappa0, eps)",
        "compact(P, V)",
        "subset(V, U)",
        "favourable(P, V)",
        "N >= 1",
        "0 < delta < 1",
    ],
    integers=["N"],
    exists={"c0": Exists(), **dict.fromkeys(["c1", "c2", "c3"], Exists(["kappa0", "eps"]))},
    let={
        **H,
        "vstar": "best(P, V)",
        "r": "2*max(r_M(P, F, N, c1, delta/2, vstar), r_Q1(P, F, N, c2), r_Q2(P, F, N, c3))",
    },
    claim="risk(P, erm(sample(P, N, 1), V)) - risk(P, vstar) <= r**2",
    failure="delta + 2*exp(-c0*eps**2*N)",
    expect="refuted",
    fault=Fault(
        "error",
        "Theorem 1.8 rests on Lemma 1.7 and fails with it, whatever its constants. Its radius needs the term r_0 too.",
        repair="thm1_8.repaired",
        follows="lemma1_7",
    ),
)

SMALL_BALL = ["0 < kappa0 <= 1", "0 < eps <= 1"]

repaired = paper.claim(
    "thm1_8.repaired",
    place="Theorem 1.8",
    says="The empirical minimiser has excess risk at most 1.07r², for any r above r_M, r_Q2 and r_0.",
    reading=f"Lowering κ₀ to 1 keeps the small-ball condition. {COMPACTNESS}",
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, F)",
        *SMALL_BALL,
        "small_ball(P, H, kappa0, eps)",
        "compact(P, V)",
        "subset(V, U)",
        "favourable(P, V)",
        "N >= 1",
        "delta > 0",
        "r > r_M(P, F, N, kappa/4, delta/4, vstar)",
        "r > r_0(P, F, N, kappa, vstar)",
        "r > r_Q2(P, F, N, zeta)",
    ],
    integers=["N"],
    constants={"c": "1.07"},
    let={**H, "vstar": "best(P, V)", "kappa": "kappa0**2*eps/32", "zeta": "kappa0*eps/128", "D": "sample(P, N, 1)"},
    claim="risk(P, erm(D, V)) - risk(P, vstar) <= c*r**2",
    failure="delta + exp(-N*eps**2/16)",
)
