"""Theorem 1.11."""

from theory import Exists
from theory.papers.mendelson.definitions import FSTAR, SAMPLES, paper
from theory.papers.mendelson.statements.theorem_1_10 import ANY_PROCEDURE, EXCESS

DICTIONARY = ["compact(P, F)", "finite(F)", "N >= 1"]

printed = paper.cited(
    "thm1_11",
    place="Theorem 1.11",
    says="For a bounded finite dictionary and a bounded target, some procedure has excess risk of order log(M)/N.",
    reading=ANY_PROCEDURE,
    assume=[*DICTIONARY, "bounded_class(F)", "bounded_target(P)", "x > 0"],
    integers=["N"],
    exists={"c": Exists(), "Psi": Exists()},
    let={**FSTAR, **SAMPLES, "delta": "2*exp(-x)"},
    claim=f"{EXCESS} <= c*(1 + x)*log(count(F))/N",
    failure="delta",
    reference="the paper's [11]",
)
