"""Theorem 12."""

from theory.papers.bellec.definitions import paper

printed = paper.cited(
    "thm12",
    place="Theorem 12",
    says="Talagrand's inequality, in terms of the Rademacher complexity.",
    reference="Bartlett, Bousquet and Mendelson (2005), Local Rademacher complexities, as quoted",
    assume=["peak(H) <= b", "second_moment(H) <= v", "v > 0", "n >= 1", "x > 0"],
    integers=["n"],
    claim="deviation(H, n) <= 4*complexity(H, n) + sqrt(2*v*x/n) + 8*b*x/(3*n)",
    failure="exp(-x)",
)
