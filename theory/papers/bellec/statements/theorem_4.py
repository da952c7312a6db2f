"""Theorem 4."""

from theory.papers.bellec.geometry import paper

EQ13 = "sigma*width(recentred(T, f), t*sqrt(n), g)/n <= t**2/2"

printed = paper.claim(
    "thm4",
    place="Theorem 4",
    says="A fixed point of the width around the best approximation bounds the excess risk of least squares.",
    reading="The paper quotes it; here it is proved. The dimension plays no part, so n is only a scale.",
    assume=["closed_convex(T)", "standard(g)", "n >= 1", "sigma > 0", "t > 0", "x > 0", EQ13],
    integers=["n"],
    claim="excess(T, f, sigma, g, n) <= 2*t**2 + 4*sigma**2*x/n",
    failure="exp(-x)",
)
