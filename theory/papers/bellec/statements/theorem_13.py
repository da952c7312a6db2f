"""Theorem 13."""

from theory.papers.bellec.definitions import paper

printed = paper.claim(
    "thm13",
    place="Theorem 13",
    says="A fixed point of the local Rademacher complexity bounds the excess risk of the density estimate.",
    reading="The paper applies it to no other classes than hulls.",
    restriction="Encoded for hulls of finitely many functions only; it is printed for any convex class.",
    assume=[
        *["density_peak(D) <= p", "class_peak(D) <= b", "n >= 1", "t > 0", "x > 0"],
        "complexity(localised(D, t**2), n) <= t**2/16",
    ],
    integers=["n"],
    constants={"c": "2"},
    let={"rho": "max(t**2, 4*(p + 8*b/3)*x/n)"},
    claim="density_excess(D, n) <= c*rho",
    failure="exp(-x)",
)
