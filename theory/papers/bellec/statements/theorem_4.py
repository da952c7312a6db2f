"""Theorem 4."""

from theory.papers.bellec.definitions import paper

printed = paper.cited(
    "thm4",
    place="Theorem 4",
    says="A fixed point of the width around the best approximation bounds the excess risk of least squares.",
    reading="The paper applies it to no other closed convex sets than hulls.",
    restriction="Encoded for hulls of finitely many points only; it is printed for any closed convex set.",
    reference="Bellec, Sharp oracle inequalities for least squares estimators in shape restricted regression",
    assume=["dim(K) == n", "sigma > 0", "t > 0", "x > 0", "sigma*width(recentred(K, f), t*sqrt(n))/n <= t**2/2"],
    integers=["n"],
    claim="excess(K, f, sigma) <= 2*t**2 + 4*sigma**2*x/n",
    failure="exp(-x)",
)
