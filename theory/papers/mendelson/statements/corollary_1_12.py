"""Corollary 1.12."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, IN_L2, H, paper
from theory.papers.mendelson.statements import theorem_4_1
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS
from theory.papers.mendelson.statements.theorem_1_11 import DICTIONARY
from theory.papers.mendelson.statements.theorem_4_1 import CONCLUSION, RUN, TOLD, TOLD_THE_NOISE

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

repaired = paper.argued(
    "cor1_12.repaired",
    place="Corollary 1.12",
    says="Once N ≥ c₄·log M, the paper's procedure has excess risk at most (1 + 2ρ)r_U², for any r_U > 0 whose square "
    "is at least the printed bound. The constants may depend on δ.",
    reading=f"The noise level is finite, or the printed bound says nothing. {TOLD}",
    restriction=TOLD_THE_NOISE,
    assume=[*SUBGAUSSIAN, "at_most(F, M)", *RUN, "N >= c4*log(M)", f"r**2 >= c3*{RATE}"],
    let=theorem_4_1.SETTING,
    exists={**theorem_4_1.BLOCKS, "c3": Exists(["q", "L", "delta"]), "c4": Exists(["L", "delta"])},
    proof="The proof of the repaired Theorem 4.1 needs only that H - H is subgaussian. Since log M is at least log 2, "
    "a constant that depends on δ absorbs log(2/δ).",
    **CONCLUSION,
)
