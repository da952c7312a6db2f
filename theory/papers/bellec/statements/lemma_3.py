"""Lemma 3."""

from theory.papers.bellec.grids import paper

SETTING = ["m >= 1", "largest_norm(mu, M) <= R", "t > 0", "reaches(hull(mu, M), t)"]
RELAXED = {"v": "t**2 + R**2/m"}
EQ10 = "simplex_max(F, mu, M, t) <= integral(grid_max(F, mu, M, m, x*v)/x**2, x, 1, inf)"

printed = paper.claim(
    "lemma3",
    place="Lemma 3, (10)",
    says="A convex function's maximum under a quadratic constraint is at most an average of its maxima over the grid.",
    reading="The left side of (10) ranges over the simplex, as in the proof and in every use; the scan shows the grid. "
    "Some θ is taken to meet the constraint, since otherwise there is nothing to bound.",
    assume=["convex_function(F, M)", "nonnegative(F)", *SETTING],
    integers=["M", "m"],
    let=RELAXED,
    claim=EQ10,
)

signed = paper.claim(
    "lemma3.signed",
    place="Section 2.2",
    says="Lemma 3 holds for an F of either sign.",
    assume=["convex_function(F, M)", *SETTING],
    integers=["M", "m"],
    let=RELAXED,
    claim=EQ10,
)
