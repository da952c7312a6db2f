"""The counterexample to the lower bound after Theorem 7."""

from theory import Have, Let, Witness
from theory.papers.bellec.proofs import lists, thm7_optimality
from theory.papers.bellec.statements import theorem_7_optimality

theorem_7_optimality.printed.refute(
    Witness(
        {"M": 2, "n": "n", "sigma": 1, "R": "1/(2*(1 + C_0)*sqrt(n))"},
        let={"n": "ceil(6/C_0)"},
        model="Take R small compared with σ/√n. The estimator 0 then has risk at most R², which is below the bound for "
        "every such design.",
        uses=[
            Have("n >= 1 and C_0*n >= 6"),
            Have("R > 0"),
            Have("log(1 + e*M/sqrt(n)) <= e*M/sqrt(n)", using=["n >= 1"]),
            Let(H="log(1 + e*M*sigma/(R*sqrt(n)))"),
            Have("H >= 1", using=["n >= 1", "C_0 > 0"]),
            thm7_optimality.quoted_design,
            lists.l1_points,
            Have(
                "minimax(signed_list(U, R), sigma) <= R**2",
                by=[thm7_optimality.zero_estimator.at(K="signed_list(U, R)", S="R*sqrt(n)")],
            ),
            Have("C_0*R**2 < sigma**2*rank(U)/n", using=["n >= 1", "C_0 > 0", "rank(U) >= 1"]),
            Have("C_0*R**2 < sigma*R*sqrt(H/n)", using=["n >= 1", "C_0 > 0", "H >= 1"]),
        ],
    )
)
