"""The steps behind Theorem 7."""

from theory import Cases, Fault, Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import hulls, thm6, thm6_sharp
from theory.papers.bellec.statements import proposition_5, theorem_4, theorem_6, theorem_7

theorem_7.sharp.derive(
    [hulls.l1_points, theorem_6.sharp.at(K="l1_ball(X, R)", M="2*M")], too_tight={"coefficient": "3.72"}
)
sharp_units = units(theorem_7.sharp, {"sigma": 1, "R": 1}, 2)

theorem_7.printed.derive(
    [
        Let(K="l1_ball(X, R)"),
        hulls.l1_points,
        Cases(
            "by_dimension <= by_width",
            then=[thm6.dimension_branch],
            otherwise=[
                Let(own_log="log(e*(2*M*sigma/(2*R*sqrt(n))))", t="sqrt(gamma*sigma*(2*R)*sqrt(own_log/n))"),
                hulls.recentred_points,
                proposition_5.printed.at(K="recentred(K, f)", M="2*M", R="2*R"),
                Have("own_log >= 1"),
                Have("own_log <= L", using=["M >= 1", "sigma > 0", "R > 0", "n >= 1"]),
                Have("t**2 <= by_width", using=["1 <= own_log <= L", "sigma > 0", "R > 0", "n >= 1"]),
                theorem_4.printed,
            ],
        ),
    ]
)
printed_units = units(theorem_7.printed, {"sigma": 1, "R": 1}, 2)

RADIUS_SETTING = ["n >= 1", "radius(X) <= sqrt(n)", "R > 0"]

radius = paper.claim(
    "thm7.radius",
    place="proof of Theorem 7",
    says="The recentred points have empirical norms at most R.",
    reading="The text bounds the norm by R², meaning its square. At the witness R is 1, so it fails either way.",
    assume=[*RADIUS_SETTING, "dim(X) == n"],
    integers=["n"],
    claim="radius(recentred(l1_ball(X, R), f)) <= R*sqrt(n)",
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
    spare=["n >= 1"],
    integers=["n"],
    claim="radius(recentred(l1_ball(X, R), f)) <= 2*R*sqrt(n)",
    uses=[hulls.l1_points, hulls.recentred_points.at(K="l1_ball(X, R)")],
)

theorem_7.repaired.derive(
    [
        Have("L >= 1"),
        Cases(
            "by_dimension <= by_width",
            then=[
                hulls.l1_points,
                hulls.rank_bound.at(K="X"),
                Have("d + 2*sqrt(d*x) + 2*x <= 8*d + 4*x", using=["d >= 0", "x > 0"]),
                thm6_sharp.by_dimension.at(K="l1_ball(X, R)"),
            ],
            otherwise=[theorem_7.sharp],
        ),
    ],
    too_tight={"gamma": "0.9"},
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
                Let(B="2*M*sigma/(R*sqrt(n))"),
                Have("B > 0"),
                Have("3/16*B <= gamma*sqrt(L)", using=["B > 0", "least <= L < 1"]),
                Have(
                    "3/4*sigma**2*M/n <= by_width",
                    using=["3/16*B <= gamma*sqrt(L)", "L >= 0", "sigma > 0", "R > 0", "n >= 1"],
                ),
                hulls.rank_bound.at(K="X"),
                hulls.l1_points,
                thm6.near_the_edge.at(K="l1_ball(X, R)", u="min(by_dimension, by_width)"),
            ],
        )
    ],
    too_tight={"least": "0.000004"},
    spare=["M >= 1", "n >= 1", "R > 0", "sigma > 0"],
)
