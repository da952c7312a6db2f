"""Theorem 1.8."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import CANONICAL, GARBLED_RADII, IN_L2, MINIMISERS, SIGNED, H, paper

SETTING = {**H, "vstar": "best(P, Y, V)", "vhat": "erm(Z, N, Y, V)"}
FAVOURABLE = ["subset(V, U)", "defined(vstar)", "defined(vhat)", "favourable(P, Y, V)"]
EXCESS = "risk(P, Y, vhat) - risk(P, Y, vstar)"
RADII = "r_M(P, Y, F, Z, eps, N, c1, delta/2, vstar), r_Q1(P, F, G, N, c2), r_Q2(P, F, Z, eps, N, c3)"

printed = paper.claim(
    "thm1_8",
    place="Theorem 1.8",
    says="Where the target is in a favourable place, the empirical minimiser over V has excess risk at most r(v*)².",
    reading=f"{MINIMISERS} {GARBLED_RADII}",
    assume=[
        IN_L2,
        SIGNED,
        CANONICAL,
        "kappa0 > 0",
        "0 < epsilon < 1",
        "small_ball(P, H, kappa0, epsilon)",
        *FAVOURABLE,
        "N >= 1",
        "0 < delta < 1",
        "defined(r)",
    ],
    exists={"c0": Exists(), **dict.fromkeys(["c1", "c2", "c3"], Exists(["kappa0", "epsilon"]))},
    let={**SETTING, "r": f"2*max({RADII})"},
    claim=f"{EXCESS} <= r**2",
    failure="delta + 2*exp(-c0*epsilon**2*N)",
    expect="refuted",
    fault=Fault(
        "error",
        "Theorem 1.8 rests on Lemma 1.7 and fails with it, whatever its constants. Its radius needs the term r_0 too.",
        repair="thm1_8.repaired",
        follows="lemma1_7",
    ),
)

repaired = paper.claim(
    "thm1_8.repaired",
    place="Theorem 1.8",
    says="The empirical minimiser has excess risk at most 1.07r², for any r above r_M, r_Q2 and r_0.",
    reading="It takes r_M at δ/4, where the paper has δ/2. Lowering κ₀ to 1 keeps the small-ball condition. "
    f"{MINIMISERS}",
    assume=[
        IN_L2,
        SIGNED,
        "0 < kappa0 <= 1",
        "0 < epsilon <= 1",
        "small_ball(P, H, kappa0, epsilon)",
        *FAVOURABLE,
        "N >= 1",
        "r > r_M(P, Y, F, Z, eps, N, kappa/4, delta/4, vstar)",
        "r > r_0(P, Y, F, Z, N, kappa, vstar)",
        "r > r_Q2(P, F, Z, eps, N, zeta)",
    ],
    constants={"c": "1.07"},
    let={**SETTING, "kappa": "kappa0**2*epsilon/32", "zeta": "kappa0*epsilon/128"},
    claim=f"{EXCESS} <= c*r**2",
    failure="delta + exp(-N*epsilon**2/16)",
)
