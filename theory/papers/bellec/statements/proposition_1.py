"""Proposition 1."""

from theory.papers.bellec.definitions import paper

FACTOR = {"factor": "4"}
EQ4_BOUND = "factor*sqrt(max(1, log(4*e*M*min(s**2, 1))))"
PROP1_SETTING = ["count(K) == M", "M >= 2", "dim(K) == n", "radius(K) <= 1", "s > 0"]

printed = paper.claim(
    "prop1",
    place="Proposition 1, (2)",
    says="M points in the unit ball have localized width at most 4√log₊(4eM(s² ∧ 1)), and at most s√(n ∧ M).",
    reading="A ball that misses the hull gives a supremum over the empty set, which meets every upper bound.",
    assume=PROP1_SETTING,
    integers=["M", "n"],
    constants=FACTOR,
    claim=f"width(K, s) <= min({EQ4_BOUND}, s*sqrt(min(n, M)))",
)

SHARP_FACTOR = {"factor": "1.585"}

sharp = paper.claim(
    "prop1.sharp",
    place="Proposition 1",
    says="Proposition 1 with a smaller factor in place of 4.",
    assume=PROP1_SETTING,
    integers=["M", "n"],
    constants=SHARP_FACTOR,
    claim=f"width(K, s) <= min({EQ4_BOUND}, s*sqrt(min(n, M)))",
)
