"""The steps behind Theorem 1.13."""

from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.statements import theorem_1_13  # noqa: F401

plain_selection = paper.argued(
    "thm1_13.selection",
    place="Theorem 1.13",
    says="Under the hypotheses of Theorem 1.13, the empirical minimiser has expected excess risk of order √(log(M)/N).",
    assume=["M >= 1", "N >= 1", "q >= 2", "y >= 0"],
    claim="selection_risk(M, N, q, y) <= 2*(4*(1 + y))*sqrt(2*log(M)/N)",
    proof="It is at most the largest deviation of M excess losses, each bounded by 4(1 + |Y|). Symmetrise, and bound "
    "the largest of M signed sums given the sample.",
    reference="the symmetrisation inequality, and the maximal inequality for subgaussian variables",
)
