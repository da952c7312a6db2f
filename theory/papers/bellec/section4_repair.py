"""Theorem 8 with a failure probability that is free of units, and the rate that it gives with Proposition 9.

The source of Theorem 8 was not seen, so the repair is derived here from two general bounds on subgaussian processes.
"""

from theory import Exists, Have, Let
from theory.papers.bellec import hulls, section4, sharp_persistence
from theory.papers.bellec.section4_risk import CONSTANTS, FIXED_POINTS, RISK_BOUND
from theory.papers.bellec.vocabulary import paper

NOISE = ["noise_level(P, R) == sigma", "sigma > 0"]
LOCAL = ["subgaussian(P)", "R > 0", "n >= 1", "u > 0", "x > 0"]
# The differences f - f* lie in the ℓ₁ ball of radius 2R, so its width bounds theirs.
SIZE = {"z": "(width(l1_ball(design(P), 2*R), u) + u*sqrt(x))/sqrt(n)"}

multiplier = paper.argued(
    "thm8.multiplier",
    place="Theorem 8",
    says="A subgaussian class correlates with subgaussian noise no more than its Gaussian width allows.",
    reference="Mendelson (2016), Upper bounds on product and multiplier empirical processes",
    assume=[*LOCAL, *NOISE],
    integers=["n"],
    exists={"C": Exists()},
    let=SIZE,
    claim="multiplier(P, R, n, u) <= C*sigma*z",
    failure="2*exp(-x) + 2*exp(-n)",
    proof="Apply the cited bound to the differences f - f* within distance u. Their Gaussian width is at most that of "
    "the ℓ₁ ball of radius 2R at u, and their diameter is at most 2u.",
)

distortion = paper.argued(
    "thm8.distortion",
    place="Theorem 8",
    says="On a subgaussian class, empirical and true squared norms differ no more than its Gaussian width allows.",
    reference="Dirksen (2015), Tail bounds via generic chaining",
    assume=LOCAL,
    integers=["n"],
    exists={"C": Exists()},
    let=SIZE,
    claim="distortion(P, R, n, u) <= C*(u*z + z**2)",
    failure="2*exp(-x)",
    proof="Apply the cited bound to the differences f - f* within distance u, whose Gaussian width is at most that of "
    "the ℓ₁ ball of radius 2R at u.",
)

curvature = paper.argued(
    "thm8.curvature",
    place="Theorem 8",
    says="The excess risk is at least the squared distance to the best function.",
    assume=[*NOISE, "R > 0", "n >= 1"],
    integers=["n"],
    claim="erm_distance(P, R, n) >= 0 and erm_excess(P, R, n) >= erm_distance(P, R, n)**2",
    proof="f* is the projection of Y on a convex class, so E(Y - f*)(f - f*) ≤ 0 for each f in it.",
)

shrinking = paper.argued(
    "thm8.shrinking",
    place="Theorem 8",
    says="Shrunk to norm at most u, the minimiser's error is covered by the two local processes.",
    assume=[*NOISE, "R > 0", "n >= 1", "u > 0"],
    integers=["n"],
    let={"k": "max(1, erm_distance(P, R, n)/u)"},
    claim="erm_excess(P, R, n) <= k**2*distortion(P, R, n, u) + 2*k*multiplier(P, R, n, u)",
    proof="With h = f̂ - f*, the excess loss h² - 2(Y - f*)h has empirical mean at most 0, so its mean is at most "
    "(P - P_n) of it. By convexity, h/k is one of the functions of the two suprema.",
)

r_beyond = paper.argued(
    "eq25.beyond",
    place="(25)",
    says="Every radius from r_n on meets the condition of (25).",
    assume=["R > 0", "n >= 1", "gamma > 0", "u > 0", f"u >= {section4.R_N}"],
    claim="width(l1_ball(X, 2*R), u) <= gamma*u*sqrt(n)",
    proof="The hull is convex and holds 0, so the width over the radius is continuous and does not rise.",
)

s_beyond = paper.argued(
    "eq26.beyond",
    place="(26)",
    says="Every radius from s_n on meets the condition of (26).",
    assume=["R > 0", "n >= 1", "gamma > 0", "sigma > 0", "u > 0", f"u >= {section4.S_N}"],
    claim="width(l1_ball(X, 2*R), u) <= gamma*u**2*sqrt(n)/sigma",
    proof="The hull is convex and holds 0, so the width over the radius is continuous and does not rise.",
)

small_processes = paper.claim(
    "thm8.absorbing",
    place="Theorem 8",
    says="If both processes at radius u are at most u²/4, an error E ≥ d² that they cover is at most u².",
    assume=["u > 0", "d >= 0", "d**2 <= E <= k**2*squares + 2*k*products", "squares <= u**2/4", "products <= u**2/4"],
    spare=["u > 0", "d >= 0"],
    let={"k": "max(1, d/u)"},
    claim="E <= u**2",
)

SETTING = ["subgaussian(P)", *NOISE, "R > 0", "n >= 1", "s > 0"]
FAILURE = "6*exp(-c_4*n*min(c_2, s**2/sigma**2))"

repaired = paper.claim(
    "thm8.repaired",
    place="Theorem 8",
    says="Theorem 8 with s_n²/σ² for s_n in its failure probability.",
    reading="At s_n = 0 that probability is 6, and there is nothing to show. The diagonal of Σ plays no part.",
    assume=SETTING,
    integers=["n"],
    exists={"c_1": Exists(value="c"), "c_2": Exists(value="c"), "c_4": Exists(value="c**2")},
    let={
        **{"C_m": multiplier.constant("C"), "C_d": distortion.constant("C"), "c": "1/(16*(1 + C_m + C_d))"},
        **FIXED_POINTS,
    },
    claim=RISK_BOUND,
    failure=FAILURE,
    uses=[
        Let(X="design(P)", u="max(s, r)", least="min(c, s**2/sigma**2)", x="c**2*n*least", **SIZE),
        Let(W="width(l1_ball(X, 2*R), u)"),
        Have("0 < c <= 1/16 and C_m*c <= 1/16 and C_d*c <= 1/16", using=["C_m > 0", "C_d > 0"]),
        Have("0 < least <= 1 and least <= u**2/sigma**2"),
        Have("0 < x <= n", using=["0 < least <= 1", "0 < c <= 1/16", "n >= 1"]),
        Have("sqrt(x) <= c*sqrt(n)", using=["0 < least <= 1", "0 < c", "n >= 1"]),
        Have(
            "sqrt(x) <= c*sqrt(n)*u/sigma",
            using=["0 < least <= u**2/sigma**2", "0 < c", "n >= 1", "u > 0", "sigma > 0"],
        ),
        hulls.width_sign.at(K="l1_ball(X, 2*R)", s="u"),
        r_beyond.at(gamma="c"),
        s_beyond.at(gamma="c"),
        Have("0 <= z <= 2*c*u", using=["0 <= W <= c*u*sqrt(n)", "sqrt(x) <= c*sqrt(n)", "0 < x", "u > 0", "n >= 1"]),
        Have(
            "sigma*z <= 2*c*u**2",
            using=[
                "W <= c*u**2*sqrt(n)/sigma",
                "sqrt(x) <= c*sqrt(n)*u/sigma",
                "0 < x",
                "u > 0",
                "n >= 1",
                "sigma > 0",
            ],
        ),
        Have("C_m*sigma*z <= u**2/4", using=["sigma*z <= 2*c*u**2", "C_m*c <= 1/16", "C_m > 0"]),
        Have("C_d*(u*z + z**2) <= u**2/4", using=["0 <= z <= 2*c*u", "C_d*c <= 1/16", "C_d > 0", "0 < c <= 1/16"]),
        multiplier,
        distortion,
        curvature,
        shrinking,
        small_processes.at(
            d="erm_distance(P, R, n)",
            E="erm_excess(P, R, n)",
            squares="distortion(P, R, n, u)",
            products="multiplier(P, R, n, u)",
        ),
        Have("exp(-n) <= exp(-x)", using=["x <= n"]),
    ],
)

rate = paper.claim(
    "thm8.rate",
    place="after Proposition 9",
    says="The rate of least squares over an ℓ₁ ball for every Σ with diagonal at most 1: Theorem 8 with Proposition 9.",
    assume=[*SETTING, "radius(design(P)) <= 1", "count(design(P)) == M", "M >= 1"],
    integers=["n", "M"],
    let={
        **{name: repaired.constant(name) for name in CONSTANTS},
        **FIXED_POINTS,
        "s_bound": "min(sigma**2*M/(c_1**2*n), c_s/c_1*sigma*R*sqrt(max(1, log(e*M*sigma/(2*c_1*R*sqrt(n))))/n))",
        "r_bound": "c*R**2*max(1, log(e*(M/(c_2**2*n))))/(c_2**2*n)",
    },
    constants={**sharp_persistence.R_CONSTANT, **sharp_persistence.S_CONSTANT},
    claim="erm_excess(P, R, n) <= max(s_bound, r_bound)",
    failure=FAILURE,
    uses=[
        repaired,
        sharp_persistence.s_bound.at(X="design(P)", gamma="c_1"),
        sharp_persistence.r_bound.at(X="design(P)", gamma="c_2"),
    ],
)
