"""The steps behind Theorem 4: the support near the best approximation concentrates, and convexity does the rest."""

from theory import Cases, Have, Let, units
from theory.papers.bellec.proofs import hulls, recentring
from theory.papers.bellec.proofs.hulls import fact
from theory.papers.bellec.statements import theorem_4
from theory.papers.textbook import gaussian, suprema
from theory.papers.textbook import hulls as convex

PLACE = {"place": "Theorem 4"}
AROUND = "recentred(T, f)"

shrunk = fact(
    "thm4.shrinking",
    "Beyond the ball, a convex set's inner products grow at most in proportion to the distance.",
    vectors="uy",
    assume=["closed_convex(T)", "u in T", "s > 0"],
    let={"v": "u - projection(T, f)"},
    claim=f"dot(y, v) <= max(1, norm(v)/s)*support({AROUND}, s, y)",
    uses=[
        Let(c="projection(T, f)", r="norm(v)", k="max(1, r/s)", p="(1 - 1/k)*c + 1/k*u"),
        convex.is_projection.at(K="T", y="f"),
        Have("k >= 1 and 0 <= 1/k <= 1 and abs(1/k)*r <= s", using=["s > 0", "r >= 0"]),
        convex.segment.at(K="T", u="c", v="u", t="1/k"),
        recentring.member.at(u="p"),
        hulls.support_member.at(T=AROUND, u="p - c"),
        Have("dot(y, v) == k*dot(y, p - c)", using=["k >= 1"]),
    ],
    **PLACE,
)

absorbed = fact(
    "thm4.absorbing",
    "So a support of at most s²/2 + s·q leaves an offset of at most 2s² + 2q².",
    given={"Z": "real"},
    assume=["s > 0", "Z <= s**2/2 + s*q", "z <= max(1, r/s)*Z"],
    claim="2*z - r**2 <= 2*s**2 + 2*q**2",
    uses=[
        Cases(
            "r <= s",
            then=[Have("z <= s**2/2 + s*q")],
            otherwise=[
                Have("z <= r/s*Z"),
                Have("z <= r*(s/2 + q)", using=["z <= r/s*Z", "Z <= s**2/2 + s*q", "r > s", "s > 0"]),
            ],
        )
    ],
    **PLACE,
)

concentrated = fact(
    "thm4.concentration",
    "The support exceeds the width by more than s√(2x) with probability at most exp(-x).",
    assume=["standard(g)", "reaches(T, s)", "s > 0", "x > 0"],
    claim="support(T, s, g) <= width(T, s, g) + s*sqrt(2*x)",
    failure="exp(-x)",
    uses=[hulls.width_sign, hulls.NEAR, hulls.support_member.at(y="g"), gaussian.borell_tis.at(K=hulls.PART)],
    **PLACE,
)

theorem_4.printed.derive(
    [
        Let(s="t*sqrt(n)", c="projection(T, f)", q="sigma*sqrt(2*x)"),
        Have("s > 0 and s**2 == n*t**2 and q**2 == 2*sigma**2*x", using=["t > 0", "n >= 1", "x > 0"]),
        recentring.by_offset,
        recentring.origin,
        concentrated.at(T=AROUND),
        Let(Z=f"support({AROUND}, s, g)", W=f"width({AROUND}, s, g)"),
        Have(
            "sigma*Z <= s**2/2 + s*q",
            using=["Z <= W + s*sqrt(2*x)", "sigma*W/n <= t**2/2", "s**2 == n*t**2", "sigma > 0", "n >= 1"],
        ),
        Have(
            "all(2*dot(sigma*g, u - c) - norm(u - c)**2 <= 2*s**2 + 2*q**2 for u in T)",
            by=[shrunk.at(y="g"), absorbed.at(z="sigma*dot(g, u - c)", r="norm(u - c)", Z="sigma*Z")],
        ),
        suprema.offset_bound.at(K="T", u="c", y="sigma*g", B="2*s**2 + 2*q**2"),
    ],
    spare=["n >= 1"],
)
printed_units = units(theorem_4.printed, {"sigma": 1, "t": 1}, 2)
