"""The counterexample to the claim of optimality before Theorem 11."""

from theory import Have, Let, Witness
from theory.papers.bellec.statements import theorem_11_optimality

theorem_11_optimality.printed.refute(
    Witness(
        {"M": "N**2", "n": "N**2"},
        let={"N": "floor(C**2) + 2"},
        model="Take as many functions as observations, so M = n. As n grows, the bound stays of order 1 while φ tends "
        "to 0.",
        uses=[
            Have("N >= 2 and N > C**2"),
            Let(L="log(e*M/sqrt(n))"),
            Have("0 <= L <= N", using=["N >= 2"]),
            Have("by_width <= 1 and C*by_width < 1", using=["0 <= L <= N", "N >= 2", "N > C**2", "C > 0"]),
        ],
    )
)
