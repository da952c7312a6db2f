"""Corollary 1.12."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, IN_L2, H, paper
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS
from theory.papers.mendelson.statements.theorem_1_11 import DICTIONARY
from theory.papers.mendelson.statements.theorem_4_1 import C1, C2, NO_RADIUS, SETTING

SUBGAUSSIAN = [IN_L2, "q > 2", "L >= 1", "subgaussian(P, differences(differences(H)), L)"]
RATE = "noise(P, Y, fstar, q)**2*log(M)/N"

printed = paper.claim(
    "cor1_12",
    place="Corollary 1.12, (1.7)",
    says="For a subgaussian finite dictionary, the excess risk is of order (noise level)²·log(M)/N.",
    reading="The index of the norm is illegible; it is q in Theorem 4.1, and the witness is the same for any. "
    f"{ANY_PROCEDURE}",
    assume=[*SUBGAUSSIAN, *DICTIONARY, "in_L(P, Y, q)", "0 < delta < 1"],
    exists=dict.fromkeys(["c1", "Psi"], Exists(["q", "L", "delta"])),
    let={**H, **FSTAR},
    claim=f"{EXCESS} <= c1*{RATE}",
    failure="delta",
    expect="refuted",
    fault=Fault(
        "remark",
        "Corollary 1.12 states no condition on N, but the next paragraph mentions N ≥ c·log M.",
        repair="cor1_12.repaired",
    ),
)

repaired = paper.claim(
    "cor1_12.repaired",
    place="Corollary 1.12",
    says="Corollary 1.12 holds as printed once N ≥ c₄·log M, where c₄ may depend on δ.",
    reading=f"The noise level is finite, or the printed bound says nothing. {NO_RADIUS}",
    assume=[
        *SUBGAUSSIAN,
        *DICTIONARY[:-1],
        "defined(noise(P, Y, fstar, q))",
        "M >= 2",
        "0 < delta < 1",
        "N >= c4*log(M)",
    ],
    let=SETTING,
    exists={
        "c3": Exists(["q", "L", "delta"], f"{C1}*delta**(-2/q)*log(2/delta)"),
        "c4": Exists(["L", "delta"], f"{C2}*(1 + 3/2*log(2/delta))"),
    },
    claim=f"risk(P, Y, wtilde) - risk(P, Y, fstar) <= c3*{RATE}",
    failure="delta",
)
