"""Theorem 3.1."""

from theory import Exists
from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, OTHER_ROUTE, RECONSTRUCTED, paper

EXPONENTS = {"gamma1": "q/(2*(q - 1))", "gamma2": "(q - 2)/(2*(q - 1))"}
STAR = {"K": "differences(star(F))", "D": "sample(P, N, 1)"}
SETTING = ["compact(P, F)", "2 < q <= 4", "L >= 1", "equivalent(P, K, q, L)", "N >= 1", "0 < zeta < 1", "r > 0"]
GAUSS = "gauss(P, ball(P, K, r)) <= zeta*sqrt(N)*r"
RADEMACHER = "rademacher(P, ball(P, K, r), N) <= zeta*sqrt(N)*r"

printed = paper.claim(
    "thm3_1",
    place="Theorem 3.1, (3.1) and (3.2)",
    says="Above the fixed point, each empirical square on K - K is almost at least its mean.",
    reading="K stands for the paper's K - K. Which exponent goes where is illegible, and is fixed by (3.3). "
    f"{COMPACTNESS}",
    restriction=f"{COMPACT_ONLY} {RECONSTRUCTED} {OTHER_ROUTE}",
    assume=[*SETTING, GAUSS, RADEMACHER],
    integers=["N"],
    exists={"c1": Exists(value="1"), "c2": Exists(["L"], "4*L**2 + 16*L")},
    let={**STAR, **EXPONENTS},
    claim="least_ratio(P, K, D, r) >= 1 - c2*zeta**gamma2",
    failure="2*N*exp(-c1*zeta**gamma1*N)",
)

sharp = paper.claim(
    "thm3_1.sharp",
    place="after Theorem 3.1",
    says="The loss in Theorem 3.1 can be ζ^(2γ₂), so ζ^(2/3) at q = 4, with no Gaussian condition and no factor 2N. "
    "The price is a lower probability, with ζ^(2γ₁) for ζ^γ₁: the same loss and probability need a weaker condition.",
    restriction=COMPACT_ONLY,
    assume=[*SETTING, RADEMACHER],
    integers=["N"],
    let={**STAR, **EXPONENTS},
    constants={"c": "2"},
    claim="least_ratio(P, K, D, r) >= 1 - (4*L**2 + 16*L)*zeta**(c*gamma2)",
    failure="exp(-zeta**(c*gamma1)*N)",
)
