"""Theorem 1.13."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, paper
from theory.papers.mendelson.statements.theorem_1_11 import DICTIONARY

printed = paper.cited(
    "thm1_13",
    place="Theorem 1.13",
    says="For a bounded finite dictionary and Y in L_q, some procedure has expected excess risk (log(M)/N)^(2/(q + "
    "2)).",
    reading="The upper bound only, with the exponent as scanned. Its optimality is thm1_13.optimal.",
    assume=[*DICTIONARY, "bounded_class(F)", "q > 2", "target_in(P, q)", "target_norm(P, q) <= y"],
    integers=["N"],
    exists=dict.fromkeys(["C", "Psi"], Exists(["q", "y"])),
    let=FSTAR,
    claim="mean_risk(Psi, P, F, N) - risk(P, fstar) <= C*(log(count(F))/N)**(2/(q + 2))",
    reference="the paper's [3] and [8]",
)

optimal = paper.claim(
    "thm1_13.optimal",
    place="the optimality in Theorem 1.13",
    says="The rate (log(M)/N)^(2/(q + 2)) is optimal, so in the worst case the empirical minimiser does no better.",
    assume=["q > 2", "y >= 1", "M >= 2", "N >= log(M)"],
    integers=["M", "N"],
    exists={"c": Exists(["q", "y"])},
    claim="selection_risk(M, N, q, y) >= c*(log(M)/N)**(2/(q + 2))",
    expect="refuted",
    fault=Fault(
        "unclear text",
        "For q > 2, plain selection beats the exponent 2/(q + 2), which is called optimal. The scan may show 2 for q.",
        repair="thm1_13.optimal.repaired",
    ),
)

optimal_repaired = paper.claim(
    "thm1_13.optimal.repaired",
    place="the optimality in Theorem 1.13",
    says="With the exponent q/(q + 2) the rate is at most √x, for x = log(M)/N, so selection does not beat it.",
    assume=["q >= 2", "0 < x <= 1"],
    claim="x**(q/(q + 2)) <= sqrt(x)",
)
