"""Theorem 11."""

from theory import Exists, Fault
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.statements import lemma_14

SETTING = [
    *["count(points(D)) == M", "M >= 1", "radius(points(D)) == 2*R", "R > 0", "n >= 1", "x > 0"],
    "max(density_peak(D), class_peak(D)) == b",
]
LOGARITHM = "log(e*(M*sqrt(b)/(R*sqrt(n))))"
RATES = {"by_dimension": "b*M/n", "by_width": "R*sqrt(b)*sqrt(L/n)"}
TAIL = {"tail": "88/3"}
ORACLE_INEQUALITY = "density_excess(D, n) <= c*max(by_dimension, by_width) + tail*b*x/n"

printed = paper.claim(
    "thm11",
    place="Theorem 11",
    says="The density estimate over the hull of a dictionary meets a sharp oracle inequality.",
    reading="The ε in the logarithm is e. The bound has the larger of its two rates, as printed.",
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
SHARP_SETTING = [
    *["count(points(D)) == M", "M >= 1", "radius(points(D)) <= 2*R", "R > 0", "n >= 1", "x > 0"],
    "max(density_peak(D), class_peak(D)) <= b",
]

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
    claim="density_excess(D, n) <= c*by_width + tail*b*(log(M) + x)/n",
    failure="exp(-x)",
)
