"""Theorem 12."""

from theory.papers.bellec.processes import paper

SETTING = ["signed_sample(Z, eps, n, Z_0)", "class_peak(value, T) <= b", "second_moment(value, T, Z_0) <= v"]
BOUND = "4*complexity(value, T, Z, eps, n) + sqrt(2*v*x/n) + 8*b*x/(3*n)"

printed = paper.cited(
    "thm12",
    place="Theorem 12",
    says="Talagrand's inequality, in terms of the Rademacher complexity.",
    reference="Bartlett, Bousquet and Mendelson (2005), Local Rademacher complexities, as quoted",
    assume=[*SETTING, "v > 0", "n >= 1", "x > 0"],
    integers=["n"],
    claim=f"deviation(value, T, Z, n, Z_0) <= {BOUND}",
    failure="exp(-x)",
)
