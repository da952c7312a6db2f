"""The counterexample to the lower bound after Theorem 7."""

from theory import Cases, Have, Let, Witness
from theory.papers.bellec.proofs import thm7_optimality
from theory.papers.bellec.statements import theorem_7_optimality
from theory.papers.bellec.statements.theorem_7_optimality import MINIMAX, NORMALISED, RATE
from theory.papers.bellec.witnesses import axes
from theory.papers.textbook import gaussian

theorem_7_optimality.printed.refute(
    Witness(
        {"M": 2, "n": "n", "sigma": 1, "R": "1/(2*(1 + C_0)*sqrt(n))", "g": "g"},
        let={"n": "ceil(6/C_0)"},
        within=gaussian.euclidean.at(n="n"),
        model="Take R small compared with σ/√n. The estimator 0 then has risk at most R², which is below the bound for "
        "every such design.",
        uses=[
            Have("n >= 1 and C_0*n >= 6"),
            Have("R > 0"),
            axes.dimension("n"),
            Have("log(1 + e*M/sqrt(n)) <= e*M/sqrt(n)", using=["n >= 1"]),
            Have(
                "log(1 + e*M/sqrt(n)) <= C_0*sqrt(n)",
                using=["log(1 + e*M/sqrt(n)) <= e*M/sqrt(n)", "n >= 1", "C_0*n >= 6"],
            ),
            Let(H="log(1 + e*M*sigma/(R*sqrt(n)))"),
            Have("H >= 1", using=["n >= 1", "C_0 > 0"]),
            Have("H/n >= 0"),
            thm7_optimality.EVERY_DESIGN,
            Have(
                f"all(not ({NORMALISED} and {MINIMAX} >= {RATE}/C_0) for X in families(vectors))",
                by=[
                    Cases(
                        NORMALISED,
                        then=[
                            thm7_optimality.nonzero,
                            thm7_optimality.in_ball.at(S="sqrt(n)"),
                            thm7_optimality.zero_estimator.at(T="l1_ball(X, M, R)", S="R*sqrt(n)"),
                            Let(d="span_dimension(X, M)", risk=MINIMAX),
                            Have("risk <= R**2", using=["risk <= (R*sqrt(n))**2/n", "n >= 1", "C_0 > 0"]),
                            Have("C_0*R**2 < sigma**2*d/n", using=["n >= 1", "C_0 > 0", "d >= 1"]),
                            Have("C_0*R**2 < sigma*R*sqrt(H/n)", using=["n >= 1", "C_0 > 0", "H >= 1"]),
                            Have(f"risk < {RATE}/C_0"),
                        ],
                    ),
                ],
            ),
        ],
    )
)
