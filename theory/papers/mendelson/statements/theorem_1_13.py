"""Theorem 1.13."""

from theory import Exists, Fault
from theory.papers.mendelson.definitions import FSTAR, paper
from theory.papers.mendelson.statements.theorem_1_11 import DICTIONARY, SEES_THE_POINT

printed = paper.cited(
    "thm1_13",
    place="Theorem 1.13",
    says="For a bounded finite dictionary and Y in L_q, some procedure has expected excess risk (log(M)/N)^(2/(q + "
    "2)).",
    reading="The upper bound only, with the exponent as scanned. Its optimality is thm1_13.optimal. The procedure may "
    f"depend on q and on the norm of Y, where the paper has one for all. {SEES_THE_POINT}",
    assume=[*DICTIONARY, "M >= 1", "bounded(F, 1)", "q > 2", "lp_norm(P, Y, q) <= y"],
    exists=dict.fromkeys(["C", "Psi"], Exists(["q", "y"])),
    let=FSTAR,
    claim="E(risk(P, Y, output(Psi, P, Y, F, Z, Z2, N, 0))) - risk(P, Y, fstar) <= C*(log(M)/N)**(2/(q + 2))",
    reference="the paper's [3] and [8]",
)

paper.define(
    "selection_risk(M, N, q, y)",
    "sup(m for m in {E(risk(P, Y, erm(Z, N, Y, F))) - risk(P, Y, best(P, Y, F))"
    " for P in functions(outcomes, vectors) for Z in functions(outcomes, families(vectors))"
    " for Y in functions(vectors, reals) for F in sets(functions(vectors, reals))"
    " if iid(Z, N, P) and at_most(F, M) and any(f in F for f in F) and bounded(F, 1)"
    " and in_L(P, Y, q) and implies(in_L(P, Y, q), lp_norm(P, Y, q) <= y)})",
    says="the largest expected excess risk of the empirical minimiser on N points, over the classes of at most M "
    "functions bounded by 1 and the targets of L_q norm at most y",
    latex=r"\mathcal{E}_{\mathrm{ERM}}(#1, #2)",
)

optimal = paper.claim(
    "thm1_13.optimal",
    place="the optimality in Theorem 1.13",
    says="The rate (log(M)/N)^(2/(q + 2)) is optimal, so in the worst case the empirical minimiser does no better.",
    reading="The worst case is taken on one probability space, which may be a poor one. The evidence is therefore "
    "thm1_13.worst_case, which bounds it by a multiple of √(log(M)/N) on every space.",
    assume=["q > 2", "y >= 1", "M >= 2", "N >= log(M)"],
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
    restriction="It does not show that this exponent is optimal.",
    assume=["q >= 2", "0 < x <= 1"],
    claim="x**(q/(q + 2)) <= sqrt(x)",
)
