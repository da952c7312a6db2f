"""Proposition 5. Its Gaussian vector is σg."""

from theory import Exists
from theory.papers.bellec.geometry import paper

GAMMA = {"gamma": "31"}
POINTS = ["standard(g)", "sigma > 0", "R > 0", "n >= 1", "M >= 2"]
SETTING = [*POINTS, "largest_norm(mu, M) <= R*sqrt(n)"]
FIXED_POINT = {"B": "M*sigma/(R*sqrt(n))", "L": "log(e*B)", "t": "sqrt(gamma*sigma*R*sqrt(L/n))"}
HYPOTHESES = [*SETTING, "R*sqrt(n) <= M*sigma", "reaches(hull(mu, M), t*sqrt(n))"]
EQ14 = "sigma*width(hull(mu, M), t*sqrt(n), g)/n <= t**2/2"

printed = paper.claim(
    "prop5",
    place="Proposition 5, (14)",
    says="t*² = 31σR√(log(eMσ/(R√n))/n) is a fixed point of the localized width of a hull of M points.",
    reading="The supremum is not over the empty set. The dimension plays no part, so n is only a scale.",
    assume=[*HYPOTHESES, "t <= R"],
    integers=["M", "n"],
    constants=GAMMA,
    let=FIXED_POINT,
    claim=EQ14,
)

unrestricted = paper.claim(
    "prop5.unrestricted",
    place="Proposition 5",
    says="Proposition 5 without t* ≤ R, which the paper's own proof does not need.",
    assume=HYPOTHESES,
    integers=["M", "n"],
    constants=GAMMA,
    let=FIXED_POINT,
    claim=EQ14,
)

SHARP_GAMMA = {"gamma": "4"}

sharp = paper.claim(
    "prop5.sharp",
    place="Proposition 5",
    says="Proposition 5 with a smaller γ, and without t* ≤ R.",
    assume=HYPOTHESES,
    integers=["M", "n"],
    constants=SHARP_GAMMA,
    let=FIXED_POINT,
    claim=EQ14,
)

limit = paper.claim(
    "prop5.limit",
    place="our variant of Proposition 5 with a smaller γ",
    says="The sharp form with some γ below 2√2. Nobody claims this: its refutation shows how far γ can fall.",
    assume=HYPOTHESES,
    integers=["M", "n"],
    constants={"gamma": "2*sqrt(2)"},
    exists={"eps": Exists()},
    let={**FIXED_POINT, "t": "sqrt(gamma/(1 + eps)*sigma*R*sqrt(L/n))"},
    claim=EQ14,
    expect="refuted",
)
