"""Counterexamples that concern Theorem 1.13 or its proof."""

from theory import Have, Witness
from theory.papers.mendelson.proofs import thm1_13
from theory.papers.mendelson.statements import theorem_1_13
from theory.papers.textbook import samples

theorem_1_13.optimal.refute(
    Witness(
        {"q": 6, "y": 1, "M": 2, "N": "N"},
        let={"N": "ceil((23/c)**4)", "x": "(log(2)/N)**(1/4)"},
        model="At q = 6 the rate is a fourth root. For large N it exceeds the square root that selection attains.",
        within=samples.finite_space.at(M=1, n="N", w="[1 for j in integers]"),
        uses=[
            Have("N >= 1 and N*c**4 >= 23**4", using=["c > 0"]),
            Have("x > 0 and x**4 == log(2)/N", using=["N >= 1"]),
            Have("23*x <= c", using=["x > 0", "x**4 == log(2)/N", "N >= 1", "N*c**4 >= 23**4", "c > 0"]),
            Have("sqrt(2*log(M)/N) == sqrt(2)*x**2 and (log(M)/N)**(2/(q + 2)) == x", using=["N >= 1"]),
            thm1_13.worst_case.at(Z0="Z", P0="P"),
        ],
    )
)
