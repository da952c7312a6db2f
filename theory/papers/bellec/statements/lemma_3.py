"""Lemma 3."""

from theory.papers.bellec.definitions import paper

SETTING = ["m >= 1", "radius(Q) <= R", "t > 0"]
RELAXED = {"v": "t**2 + R**2/m"}
EQ10 = "simplex_max(F, Q, t) <= integral(grid_max(F, Q, m, x*v)/x**2, x, 1, inf)"

printed = paper.argued(
    "lemma3",
    place="Lemma 3, (10)",
    says="A convex function's maximum under a quadratic constraint is at most an average of its maxima over the grid.",
    reading="The left side of (10) ranges over the simplex, as in the proof and in every use; the scan shows the grid.",
    assume=["fixed(F)", "convex(F)", "nonnegative(F)", *SETTING],
    integers=["m"],
    let=RELAXED,
    claim=EQ10,
    proof="Sample θ̂ from a maximiser. By Jensen's inequality the left side is at most E F(θ̂), and so at most "
    "E g(Q(θ̂)/v), where g(x) is the maximum in the integrand. By (11) and Markov's inequality, Q(θ̂)/v is "
    "stochastically smaller than a variable of density 1/x² on [1, ∞), and g is non-decreasing.",
    reference="the inequalities of Jensen and Markov, and the comparison of means under stochastic order",
)

signed = paper.claim(
    "lemma3.signed",
    place="Section 2.2",
    says="Lemma 3 holds for a random F of either sign, if some θ meets the constraint.",
    assume=["convex(F)", "distance(Q) <= t", *SETTING],
    integers=["m"],
    let=RELAXED,
    claim=EQ10,
)
