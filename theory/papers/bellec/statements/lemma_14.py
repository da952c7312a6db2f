"""Lemma 14."""

from theory.papers.bellec.densities import paper
from theory.papers.bellec.statements.theorem_13 import EQ36, MODEL

CONSTANT = {"c": "256"}

printed = paper.claim(
    "lemma14",
    place="Lemma 14",
    says="In a span of dimension d, (36) holds for t*² = 256·pd/n, where p is the largest value of p_0.",
    reading="d and p may be upper bounds. The class may be any set, convex or not. The measure μ is σ-finite, and "
    "the functions are given by versions that add pointwise.",
    assume=[
        *MODEL,
        "is_nearest(p_star, T, p_0)",
        "dimension_at_most(T, d)",
        "d >= 1",
        "sup_norm(value, p_0) <= p",
        "n >= 1",
    ],
    integers=["d", "n"],
    constants=CONSTANT,
    let={"t": "sqrt(c*p*d/n)"},
    claim=EQ36,
)
