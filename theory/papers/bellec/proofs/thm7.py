"""The steps behind Theorem 7."""

from theory import Cases, Fault, Have, Let, units
from theory.ledger.steps import Step
from theory.papers.bellec.geometry import paper
from theory.papers.bellec.proofs import hulls, recentring, thm6, thm6_sharp
from theory.papers.bellec.proofs.hulls import BALL, SIGNED
from theory.papers.bellec.statements import theorem_6, theorem_7
from theory.papers.bellec.statements.theorem_7 import EXCESS
from theory.papers.textbook import hulls as convex

POINTS = {"mu": SIGNED, "M": "2*M"}

as_hull = paper.claim(
    "thm7.hull",
    place="proof of Theorem 7",
    says="The Lasso is least squares over a hull of 2M points, of empirical norm at most R and of no greater rank.",
    assume=["largest_norm(X, M) <= sqrt(n)", "R > 0", "n >= 1"],
    integers=["M", "n"],
    claim=f"M >= 1 and {EXCESS} == excess(hull({SIGNED}, 2*M), f, sigma, g, n)"
    f" and largest_norm({SIGNED}, 2*M) <= R*sqrt(n) and 0 <= span_dimension({SIGNED}, 2*M) <= span_dimension(X, M)"
    " <= M",
    uses=[
        hulls.each_norm.at(mu="X", S="sqrt(n)"),
        hulls.l1_points,
        convex.closed.at(**POINTS),
        recentring.by_offset.at(T=BALL),
        Have(f"{EXCESS} == excess(hull({SIGNED}, 2*M), f, sigma, g, n)", using=[f"{BALL} == hull({SIGNED}, 2*M)"]),
        hulls.l1_norms.at(S="sqrt(n)"),
        hulls.l1_rank,
        hulls.rank_bound.at(mu="X"),
        hulls.rank_bound.at(**POINTS),
    ],
)

theorem_7.sharp.derive([as_hull, theorem_6.sharp.at(**POINTS)], too_tight={"coefficient": "2.82"}, spare=["M >= 1"])
sharp_units = units(theorem_7.sharp, {"sigma": 1, "R": 1}, 2)

# The paper's own proof, which breaks where it needs R√n ≤ Mσ.
OWN_PROOF: list[Step] = [
    Have("R*sqrt(n) <= M*sigma", using=["M >= 1", "sigma > 0", "R > 0", "n >= 1", "L >= 0"]),
    Let(own_log="log(e*(2*M*sigma/(2*R*sqrt(n))))", t="sqrt(gamma*sigma*(2*R)*sqrt(own_log/n))"),
    thm6.by_own_proof.at(R="2*R", **POINTS),
    Have("own_log >= 1"),
    Have("own_log <= L", using=["M >= 1", "sigma > 0", "R > 0", "n >= 1"]),
    Have("t**2 <= by_width", using=["1 <= own_log <= L", "sigma > 0", "R > 0", "n >= 1"]),
]
theorem_7.printed.derive(
    [
        Have("L >= 0", using=["M >= 1", "sigma > 0", "R > 0", "n >= 1"]),
        as_hull,
        Cases("by_dimension <= by_width", then=[thm6.dimension_branch.at(**POINTS)], otherwise=OWN_PROOF),
    ]
)
printed_units = units(theorem_7.printed, {"sigma": 1, "R": 1}, 2)

RADIUS_SETTING = ["largest_norm(X, M) <= sqrt(n)", "R > 0", f"u in {BALL}"]
DISTANCE = f"norm(u - projection({BALL}, f))"

radius = paper.claim(
    "thm7.radius",
    place="proof of Theorem 7",
    says="The recentred points have empirical norms at most R.",
    reading="The text bounds the norm by R², meaning its square. At the witness R is 1, so it fails either way.",
    assume=[*RADIUS_SETTING, "space_dimension(n)"],
    given={"u": "vector"},
    integers=["M", "n"],
    claim=f"{DISTANCE} <= R*sqrt(n)",
    expect="refuted",
    fault=Fault(
        "typo",
        "The norms are at most 2R, not R; the theorem's 62 = 2·31 allows for it.",
        repair="thm7.radius.repaired",
        wording="Write 2R for the bound on the recentred norms.",
    ),
)

radius_repaired = paper.claim(
    "thm7.radius.repaired",
    place="proof of Theorem 7",
    says="The recentred points have empirical norms at most 2R.",
    assume=RADIUS_SETTING,
    given={"u": "vector"},
    integers=["M", "n"],
    claim=f"{DISTANCE} <= 2*R*sqrt(n)",
    uses=[
        hulls.each_norm.at(mu="X", S="sqrt(n)"),
        hulls.l1_points,
        hulls.l1_norms.at(S="sqrt(n)"),
        hulls.l1_closed,
        convex.is_projection.at(K=BALL, y="f"),
        recentring.diameter.at(v=f"projection({BALL}, f)", S="R*sqrt(n)", **POINTS),
    ],
)

theorem_7.repaired.derive(
    [
        as_hull,
        Have("L >= 1"),
        Cases(
            "by_dimension <= by_width",
            then=[
                Have("d + 2*sqrt(d*x) + 2*x <= 8*d + 4*x", using=["d >= 0", "x > 0"]),
                thm6_sharp.by_dimension.at(**POINTS),
            ],
            otherwise=[theorem_7.sharp],
        ),
    ],
    too_tight={"gamma": "0.7"},
    spare=["space_dimension(n)", "M >= 1"],
)
repaired_units = units(theorem_7.repaired, {"sigma": 1, "R": 1}, 2)

theorem_7.edge.derive(
    [
        Cases(
            "L >= 1",
            then=[
                Have("2*gamma*sigma*R*sqrt(max(1, L)/n) == by_width", using=["L >= 1", "n >= 1"]),
                theorem_7.repaired,
            ],
            otherwise=[
                as_hull,
                Let(B="2*M*sigma/(R*sqrt(n))"),
                Have("B > 0"),
                Have("3/16*B <= gamma*sqrt(L)", using=["B > 0", "least <= L < 1"]),
                Have(
                    "3/4*sigma**2*M/n <= by_width",
                    using=["3/16*B <= gamma*sqrt(L)", "L >= 0", "sigma > 0", "R > 0", "n >= 1"],
                ),
                thm6.near_the_edge.at(u="min(by_dimension, by_width)", **POINTS),
            ],
        )
    ],
    too_tight={"least": "0.000004"},
    spare=["n >= 1", "R > 0", "sigma > 0", "M >= 1"],
)
