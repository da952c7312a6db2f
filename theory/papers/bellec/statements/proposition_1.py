"""Proposition 1."""

from theory import Exists
from theory.papers.bellec.geometry import paper

FACTOR = {"factor": "4"}
HULL = {"T": "hull(mu, M)"}
IN_UNIT_BALL = ["standard(g)", "M >= 2", "largest_norm(mu, M) <= 1", "s > 0", "reaches(T, s)"]
EQ4_BOUND = "factor*sqrt(max(1, log(4*e*M*min(s**2, 1))))"
EQ2_BOUND = f"min({EQ4_BOUND}, s*sqrt(min(n, M)))"

printed = paper.claim(
    "prop1",
    place="Proposition 1, (2)",
    says="M points in the unit ball have localized width at most 4√log₊(4eM(s² ∧ 1)), and at most s√(n ∧ M).",
    reading="The ball meets the hull. Otherwise the supremum is over the empty set, and there is nothing to bound.",
    assume=["is_hull(K, mu, M)", "space_dimension(n)", *IN_UNIT_BALL[:-1], "reaches(K, s)"],
    integers=["M", "n"],
    constants=FACTOR,
    claim=f"width(K, s) <= {EQ2_BOUND}",
)

SHARP_FACTOR = {"factor": "sqrt(2)"}

sharp = paper.claim(
    "prop1.sharp",
    place="Proposition 1",
    says="Proposition 1 with the factor √2 in place of 4.",
    assume=["space_dimension(n)", *IN_UNIT_BALL],
    integers=["M", "n"],
    constants=SHARP_FACTOR,
    let=HULL,
    claim=f"width(T, s) <= {EQ2_BOUND}",
)

limit = paper.claim(
    "prop1.limit",
    place="our variant of Proposition 1 with a smaller factor",
    says="Inequality (4) with some factor below √2. Nobody claims this: its refutation shows that √2 is the best.",
    assume=IN_UNIT_BALL,
    integers=["M"],
    constants=SHARP_FACTOR,
    exists={"eps": Exists()},
    let=HULL,
    claim=f"width(T, s) <= {EQ4_BOUND}/(1 + eps)",
    expect="refuted",
)
