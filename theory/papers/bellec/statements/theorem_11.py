"""Theorem 11. The dictionary p_1, …, p_M is `mu`, and p_hat is the mixture that minimises the criterion."""

from theory import Exists, Fault
from theory.papers.bellec.densities import paper
from theory.papers.bellec.statements import lemma_14
from theory.papers.bellec.statements.theorem_13 import EXCESS, MODEL, VERSIONS

FITTED = [*MODEL, "is_nearest(p_star, hull(mu, M), p_0)", "is_estimate(p_hat, hull(mu, M), value, Z, n)", "n >= 1"]
PEAK = "dictionary_peak(value, p_0, mu, M)"
SETTING = [*FITTED, "largest_norm(mu, M) == 2*R", "R > 0", f"{PEAK} == b", "x > 0"]
LOGARITHM = "log(e*(M*sqrt(b)/(R*sqrt(n))))"
RATES = {"by_dimension": "b*M/n", "by_width": "R*sqrt(b)*sqrt(L/n)"}
TAIL = {"tail": "88/3"}
ORACLE_INEQUALITY = f"{EXCESS} <= c*max(by_dimension, by_width) + tail*b*x/n"

printed = paper.claim(
    "thm11",
    place="Theorem 11",
    says="The density estimate over the hull of a dictionary meets a sharp oracle inequality.",
    reading=f"The ε in the logarithm is e. The bound has the larger of its two rates, as printed. {VERSIONS}",
    assume=SETTING,
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists()},
    let={"L": LOGARITHM, **RATES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
    expect="undefined",
    fault=Fault(
        "side condition",
        "Theorem 11 writes log for log₊, so for R√n > eM√b its root is not real. Wherever the root is real, the "
        "theorem is true as printed.",
        repair="thm11.repaired",
        follows="thm6",
    ),
)

repaired = paper.claim(
    "thm11.repaired",
    place="Theorem 11",
    says="Theorem 11, with a negative logarithm read as 0. It follows from Lemma 14 alone.",
    assume=SETTING,
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists(value=f"2*{lemma_14.CONSTANT['c']}")},
    let={"L": f"max(0, {LOGARITHM})", **RATES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
)

SHARP_TAIL = {"tail": "3.19"}
SHARP_SETTING = [*FITTED, "largest_norm(mu, M) <= 2*R", "R > 0", f"{PEAK} <= b", "x > 0"]

sharp = paper.claim(
    "thm11.sharp",
    place="Theorem 11",
    says="Theorem 11 with explicit constants, wherever its logarithm is not negative.",
    assume=[*SHARP_SETTING, "R*sqrt(n) <= e*M*sqrt(b)"],
    integers=["M", "n"],
    constants={"c": "8.82", **SHARP_TAIL},
    let={"L": LOGARITHM, **RATES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
)

fast = paper.claim(
    "thm11.fast",
    place="Theorem 11",
    says="The density estimate attains the rate √(log/n) in every regime, up to an added b·log(M)/n.",
    assume=SHARP_SETTING,
    integers=["M", "n"],
    constants={"c": "9.43", **SHARP_TAIL},
    let={"L": f"max(1, {LOGARITHM})", "by_width": RATES["by_width"]},
    claim=f"{EXCESS} <= c*by_width + tail*b*(log(M) + x)/n",
    failure="exp(-x)",
)
