"""The steps behind the repair of Theorem 8, and the rate that it gives with Proposition 9.

The source of Theorem 8 was not seen, so the repair is derived from the general bounds of `subgaussian.py`.
"""

from theory import Have, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import lists, prop9_sharp
from theory.papers.bellec.statements import theorem_8
from theory.papers.bellec.statements.proposition_9 import R_CONSTANT, R_N, S_CONSTANT, S_N
from theory.papers.bellec.statements.theorem_8 import FAILURE, FIXED_POINTS, NOISE, REPAIRED_SETTING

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
    assume=["R > 0", "n >= 1", "gamma > 0", "u > 0", f"u >= {R_N}"],
    claim="list_width(signed_list(U, 2*R), u) <= gamma*u*sqrt(n)",
    proof="The hull is convex and holds 0, so the width over the radius is continuous and does not rise.",
)

s_beyond = paper.argued(
    "eq26.beyond",
    place="(26)",
    says="Every radius from s_n on meets the condition of (26).",
    assume=["R > 0", "n >= 1", "gamma > 0", "sigma > 0", "u > 0", f"u >= {S_N}"],
    claim="list_width(signed_list(U, 2*R), u) <= gamma*u**2*sqrt(n)/sigma",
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

theorem_8.repaired.derive(
    [
        Let(U="design(P)", u="max(s, r)", least="min(c, s**2/sigma**2)", x="c**2*n*least", **theorem_8.SIZE),
        Let(W="list_width(signed_list(U, 2*R), u)"),
        Have("0 < c <= 1/16 and C_m*c <= 1/16 and C_d*c <= 1/16", using=["C_m > 0", "C_d > 0"]),
        Have("0 < least <= 1 and least <= u**2/sigma**2"),
        Have("0 < x <= n", using=["0 < least <= 1", "0 < c <= 1/16", "n >= 1"]),
        Have("sqrt(x) <= c*sqrt(n)", using=["0 < least <= 1", "0 < c", "n >= 1"]),
        Have(
            "sqrt(x) <= c*sqrt(n)*u/sigma",
            using=["0 < least <= u**2/sigma**2", "0 < c", "n >= 1", "u > 0", "sigma > 0"],
        ),
        lists.width_sign.at(K="signed_list(U, 2*R)", s="u"),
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
        theorem_8.multiplier,
        theorem_8.distortion,
        curvature,
        shrinking,
        small_processes.at(
            d="erm_distance(P, R, n)",
            E="erm_excess(P, R, n)",
            squares="distortion(P, R, n, u)",
            products="multiplier(P, R, n, u)",
        ),
        Have("exp(-n) <= exp(-x)", using=["x <= n"]),
    ]
)

rate = paper.claim(
    "thm8.rate",
    place="after Proposition 9",
    says="The rate of least squares over an ℓ₁ ball for every Σ with diagonal at most 1: Theorem 8 with Proposition 9.",
    assume=[*REPAIRED_SETTING, "radius(design(P)) <= 1", "count(design(P)) == M", "M >= 1"],
    integers=["n", "M"],
    let={
        **{name: theorem_8.repaired.constant(name) for name in theorem_8.CONSTANTS},
        **FIXED_POINTS,
        "s_bound": "min(sigma**2*M/(c_1**2*n), c_s/c_1*sigma*R*sqrt(max(1, log(e*M*sigma/(2*c_1*R*sqrt(n))))/n))",
        "r_bound": "c*R**2*max(1, log(e*(M/(c_2**2*n))))/(c_2**2*n)",
    },
    constants={**R_CONSTANT, **S_CONSTANT},
    claim="erm_excess(P, R, n) <= max(s_bound, r_bound)",
    failure=FAILURE,
    uses=[
        theorem_8.repaired,
        prop9_sharp.s_bound.at(U="design(P)", gamma="c_1"),
        prop9_sharp.r_bound.at(U="design(P)", gamma="c_2"),
    ],
)
