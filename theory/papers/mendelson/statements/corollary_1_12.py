"""Corollary 1.12."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, SAMPLES, TOLD_THE_NOISE, H, paper
from theory.papers.mendelson.statements import theorem_4_1
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS
from theory.papers.mendelson.statements.theorem_1_11 import DICTIONARY
from theory.papers.mendelson.statements.theorem_4_1 import CONCLUSION, RESIDUAL, TOLD

printed = paper.claim(
    "cor1_12",
    place="Corollary 1.12, (1.7)",
    says="For a subgaussian finite dictionary, the excess risk is of order (noise level)²·log(M)/N.",
    reading="The index of the norm is illegible; it is q in Theorem 4.1, and the witness is the same for any. "
    f"{ANY_PROCEDURE}",
    assume=[
        *DICTIONARY,
        "q > 2",
        "L >= 1",
        "subgaussian(P, differences(differences(H)), L)",
        "target_in(P, q)",
        "0 < delta < 1",
    ],
    integers=["N"],
    exists=dict.fromkeys(["c1", "Psi"], Exists(["q", "L", "delta"])),
    let={**H, **FSTAR, **SAMPLES},
    claim=f"{EXCESS} <= c1*noise(P, fstar, q)**2*log(count(F))/N",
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
    says="Once N ≥ c₄·log M, the paper's procedure has excess risk at most (1 + 2ρ)r_U², for any r_U > 0 whose square "
    "is at least the printed bound. The constants may depend on δ.",
    reading=f"The noise level is finite, or the printed bound says nothing. {TOLD}",
    restriction=TOLD_THE_NOISE,
    assume=[
        "compact(P, F)",
        "subgaussian(P, differences(differences(H)), L)",
        *theorem_4_1.DICTIONARY,
        *RESIDUAL,
        "0 < delta < 1",
        "N >= c4*log(M)",
        "r > 0",
        "r**2 >= c3*noise(P, fstar, q)**2*log(M)/N",
    ],
    let={
        **theorem_4_1.SETTING,
        "c1": theorem_4_1.on_differences.constant("c1"),
        "c2": theorem_4_1.on_differences.constant("c2"),
    },
    exists={
        "ell": theorem_4_1.CONSTANTS["ell"],
        "c3": Exists(["q", "L", "delta"], "c1*delta**(-2/q)*log(2/delta)"),
        "c4": Exists(["L", "delta"], "c2*(1 + 2*log(2/delta))"),
    },
    **CONCLUSION,
)
