"""Theorem 3.1."""

from theory import Exists
from theory.papers.mendelson.definitions import OTHER_ROUTE, RECONSTRUCTED, SIGNED, paper

EXPONENTS = {"gamma1": "q/(2*(q - 1))", "gamma2": "(q - 2)/(2*(q - 1))"}
STAR = {"K": "differences(star(F))"}
SETTING = [SIGNED, "2 < q <= 4", "L >= 1", "equivalent(P, K, q, L)", "N >= 1", "0 < zeta < 1", "r > 0"]
GAUSS = ["canonical(G, P, K)", "gauss(G, ball(P, K, r)) <= zeta*sqrt(N)*r"]
RADEMACHER = "rademacher_mean(Z, eps, N, ball(P, K, r)) <= zeta*sqrt(N)*r"

printed = paper.claim(
    "thm3_1",
    place="Theorem 3.1, (3.1) and (3.2)",
    says="Above the fixed point, each empirical square on K - K is almost at least its mean.",
    reading="K stands for the paper's K - K. Which exponent goes where is illegible, and is fixed by (3.3).",
    restriction=f"{RECONSTRUCTED} {OTHER_ROUTE}",
    assume=[*SETTING, *GAUSS, RADEMACHER],
    exists={"c1": Exists(value="1"), "c2": Exists(["L"], "4*L**2 + 8*L")},
    let={**STAR, **EXPONENTS},
    claim="squares_above(P, K, Z, N, r, 1 - c2*zeta**gamma2)",
    failure="2*N*exp(-c1*zeta**gamma1*N)",
)

sharp = paper.claim(
    "thm3_1.sharp",
    place="after Theorem 3.1",
    says="The loss in Theorem 3.1 can be ζ^(2γ₂), so ζ^(2/3) at q = 4, with no Gaussian condition and no factor 2N. "
    "The price is a lower probability, with ζ^(2γ₁) for ζ^γ₁: the same loss and probability need a weaker condition.",
    assume=[*SETTING, RADEMACHER],
    let={**STAR, **EXPONENTS},
    constants={"c": "2"},
    claim="squares_above(P, K, Z, N, r, 1 - (4*L**2 + 8*L)*zeta**(c*gamma2))",
    failure="exp(-zeta**(c*gamma1)*N)",
)
