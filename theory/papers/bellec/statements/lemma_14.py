"""Lemma 14."""

from theory.papers.bellec.definitions import paper

CONSTANT = {"c": "256"}

printed = paper.claim(
    "lemma14",
    place="Lemma 14",
    says="In a span of dimension d, (36) holds for t*² = 256·pd/n, where p is the largest value of p_0.",
    reading="d and p may be upper bounds.",
    restriction="Encoded for hulls of finitely many functions only; it is printed for any convex class.",
    assume=["rank(points(D)) <= d", "d >= 1", "density_peak(D) <= p", "n >= 1"],
    integers=["d", "n"],
    constants=CONSTANT,
    let={"t": "sqrt(c*p*d/n)"},
    claim="complexity(localised(D, t**2), n) <= t**2/16",
)
