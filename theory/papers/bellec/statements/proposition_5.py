"""Proposition 5."""

from theory.papers.bellec.definitions import paper

GAMMA = {"gamma": "31"}
POINTS = ["sigma > 0", "R > 0", "n >= 1", "M >= 2", "count(K) == M"]
SETTING = [*POINTS, "radius(K) <= R*sqrt(n)"]
FIXED_POINT = {"B": "M*sigma/(R*sqrt(n))", "L": "log(e*B)", "t": "sqrt(gamma*sigma*R*sqrt(L/n))"}
EQ14 = "sigma*width(K, t*sqrt(n))/n <= t**2/2"

printed = paper.claim(
    "prop5",
    place="Proposition 5, (14)",
    says="t*² = 31σR√(log(eMσ/(R√n))/n) is a fixed point of the localized width of a hull of M points.",
    assume=[*SETTING, "R*sqrt(n) <= M*sigma", "t <= R"],
    integers=["M", "n"],
    constants=GAMMA,
    let=FIXED_POINT,
    claim=EQ14,
)

SHARP_GAMMA = {"gamma": "5.62"}

sharp = paper.claim(
    "prop5.sharp",
    place="Proposition 5",
    says="Proposition 5 with a smaller γ, and without t* ≤ R.",
    assume=[*SETTING, "R*sqrt(n) <= M*sigma"],
    integers=["M", "n"],
    constants=SHARP_GAMMA,
    let=FIXED_POINT,
    claim=EQ14,
)

unrestricted = paper.claim(
    "prop5.unrestricted",
    place="Proposition 5",
    says="Proposition 5 without t* ≤ R, which the paper's own proof does not need.",
    assume=[*SETTING, "R*sqrt(n) <= M*sigma"],
    integers=["M", "n"],
    constants=GAMMA,
    let=FIXED_POINT,
    claim=EQ14,
)
