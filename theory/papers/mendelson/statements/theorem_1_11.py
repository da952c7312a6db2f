"""Theorem 1.11."""

from theory import Exists
from theory.papers.mendelson.definitions import FSTAR, TWO_SAMPLES, paper
from theory.papers.mendelson.statements.theorem_1_10 import EXCESS

DICTIONARY = ["at_most(F, M)", "defined(fstar)", TWO_SAMPLES, "N >= 1"]
SEES_THE_POINT = (
    "The procedure is given 2N points, sees each in full, and is told their law and the confidence level, which asks "
    "less of it than the source does."
)

printed = paper.cited(
    "thm1_11",
    place="Theorem 1.11",
    says="For a bounded finite dictionary and a bounded target, some procedure has excess risk of order log(M)/N.",
    reading=SEES_THE_POINT,
    assume=[*DICTIONARY, "M >= 1", "bounded(F, 1)", "bounded({Y}, 1)", "x > 0"],
    exists={"c": Exists(), "Psi": Exists()},
    let={**FSTAR, "delta": "2*exp(-x)"},
    claim=f"{EXCESS} <= c*(1 + x)*log(M)/N",
    failure="delta",
    reference="the paper's [11]",
)
