"""The steps behind Theorem 6."""

from typing import Any

from theory import Cases, Fault, Have, Let, Witness, units
from theory.papers.bellec.geometry import paper
from theory.papers.bellec.proofs import hulls, recentring, thm6_sharp
from theory.papers.bellec.proofs.thm6_sharp import IN_SPAN
from theory.papers.bellec.statements import proposition_5, theorem_4, theorem_6
from theory.papers.bellec.statements.proposition_1 import HULL
from theory.papers.bellec.statements.proposition_5 import FIXED_POINT, GAMMA, POINTS
from theory.papers.bellec.statements.theorem_6 import EXCESS
from theory.papers.textbook import hulls as convex

EQ21 = {"t": "sqrt(4*sigma**2*d/n)"}

eq21 = paper.claim(
    "eq21",
    place="(21)",
    says="At t*² = 4σ²d/n, the bound on the width by the dimension equals t*/2.",
    reading="The first root ends before E|Pξ|₂. d is the rank, or M; with M, the equality before this one is a ≤.",
    assume=["sigma > 0", "d >= 1", "n >= 1"],
    integers=["d", "n"],
    let=EQ21,
    claim="sqrt(t**2*sigma**2*d/n) == t/2",
    witnesses=[Witness({"sigma": 1, "d": 1, "n": 1})],
    expect="refuted",
    fault=Fault(
        "unclear text",
        "t*/2 stands for t*²/2, which is what (13) asks for. The scan, which also misplaces a root in this display, "
        "may have lost the square.",
        repair="eq21.repaired",
    ),
)

eq21_repaired = paper.claim(
    "eq21.repaired",
    place="(21)",
    says="t*² = 4σ²d/n meets (13) when the hull spans at most d dimensions.",
    assume=["standard(g)", "M >= 1", "sigma > 0", "n >= 1", "span_dimension(mu, M) <= d", "d > 0"],
    integers=["M", "n"],
    let={**EQ21, **HULL},
    claim=theorem_4.EQ13,
    uses=[
        Let(s="t*sqrt(n)"),
        Have("s >= 0"),
        recentring.by_rank,
        Have("sigma*(t*sqrt(n)*sqrt(d))/n == t**2/2", using=["sigma > 0", "n >= 1", "d > 0"]),
    ],
)

by_proposition_5 = paper.claim(
    "thm6.fixed_point",
    place="proofs of Theorems 6 and 7",
    says="Proposition 5 gives (13), if R bounds the empirical norms of the recentred points.",
    assume=[*POINTS, f"largest_norm({recentring.POINTS}, M) <= R*sqrt(n)", "R*sqrt(n) <= M*sigma"],
    spare=["sigma > 0"],
    integers=["M", "n"],
    constants=GAMMA,
    too_tight={"gamma": "18"},
    let={**FIXED_POINT, **HULL},
    claim=theorem_4.EQ13,
    uses=[
        Have("B >= 1"),
        Have("L >= 1", using=["B >= 1"]),
        recentring.as_hull.at(s="t*sqrt(n)"),
        proposition_5.unrestricted.at(mu=recentring.POINTS),
    ],
)

RECENTRED: dict[str, Any] = {
    "given": {"u": "vector"},
    "integers": ["M", "n"],
    "let": HULL,
    "claim": "norm(u - projection(T, f)) <= R*sqrt(n)",
}

radius = paper.claim(
    "thm6.radius",
    place="proof of Theorem 6",
    says="The recentred dictionary has empirical norms at most R, as Proposition 5 needs.",
    reading="The proof says this of K, whose largest norm is 2R by definition, but needs it of K - f₀*.",
    assume=["space_dimension(n)", "largest_norm(mu, M) == 2*R*sqrt(n)", "u in T"],
    **RECENTRED,
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 6 needs R² to be 4 times the largest squared norm, not a quarter of it: the recentred "
        "norms can reach 4R. The quarter may be a misprint. The printed R is nevertheless valid, by a different "
        "argument.",
        repair="thm6.radius.repaired",
        wording="Define R² as 4 times the largest squared empirical norm of the dictionary.",
    ),
)

radius_repaired = paper.claim(
    "thm6.radius.repaired",
    place="proof of Theorem 6",
    says="With R² four times the largest squared empirical norm, the recentred norms are at most R.",
    assume=["largest_norm(mu, M) == R*sqrt(n)/2", "u in T"],
    uses=[recentring.distance.at(S="R*sqrt(n)/2")],
    **RECENTRED,
)

by_own_proof = paper.claim(
    "thm6.own_proof",
    place="proof of Theorem 6",
    says="What the paper's own proof gives for the second branch: R² = 4·max, and R√n ≤ Mσ.",
    assume=[*POINTS, "largest_norm(mu, M) <= R*sqrt(n)/2", "R*sqrt(n) <= M*sigma", "x > 0"],
    spare=["sigma > 0"],
    integers=["M", "n"],
    constants=GAMMA,
    too_tight={"gamma": "18"},
    let=FIXED_POINT,
    claim=f"{EXCESS} <= 2*t**2 + 4*sigma**2*x/n",
    failure="exp(-x)",
    uses=[
        Have("B >= 1"),
        Have("L >= 1", using=["B >= 1"]),
        recentring.norms.at(S="R*sqrt(n)/2"),
        by_proposition_5,
        convex.closed,
        theorem_4.printed.at(T="hull(mu, M)"),
    ],
)

in_range = paper.claim(
    "thm6.range",
    place="proofs of Theorems 6 and 7",
    says="Where the second branch is the smaller, t* ≤ R, as Proposition 5 asks.",
    assume=["sigma > 0", "R > 0", "n >= 1", "M >= 2", "R*sqrt(n) <= M*sigma", "t**2 <= 4*sigma**2*M/n"],
    integers=["M", "n"],
    constants=GAMMA,
    let=FIXED_POINT,
    claim="t <= R",
    witnesses=[Witness({"M": 100, "n": 1, "R": 1, "sigma": 1})],
    expect="refuted",
    fault=Fault(
        "remark",
        "Neither proof checks the condition t* ≤ R of Proposition 5, and it can fail. This is harmless, since the "
        "proposition holds without it.",
        repair="prop5.unrestricted",
    ),
)

dimension_branch = paper.claim(
    "thm6.dimension",
    place="proofs of Theorems 6 and 7",
    says="The first branch of Theorems 6 and 7, which needs no side condition.",
    assume=[*IN_SPAN, "d > 0"],
    integers=["M", "n"],
    claim=f"{EXCESS} <= 2*(4*sigma**2*d/n) + 4*sigma**2*x/n",
    failure="exp(-x)",
    uses=[Let(t=EQ21["t"]), eq21_repaired, convex.closed, theorem_4.printed.at(T="hull(mu, M)")],
)

# The paper's own proof, which breaks where it needs R√n ≤ Mσ and the bound on the recentred norms.
SCALES = ["M >= 2", "sigma > 0", "R > 0", "n >= 1"]
theorem_6.printed.derive(
    [
        Have("L >= 0", using=SCALES),
        Cases(
            "by_dimension <= by_width",
            then=[hulls.rank_bound, dimension_branch.at(d="M")],
            otherwise=[
                Have("R*sqrt(n) <= M*sigma", using=[*SCALES, "L >= 0", "by_dimension > by_width"]),
                Have("2*R*sqrt(n) <= R*sqrt(n)/2", using=SCALES),
                by_own_proof,
            ],
        ),
    ]
)
printed_units = units(theorem_6.printed, {"sigma": 1, "R": 1}, 2)

theorem_6.repaired.derive(
    [
        Cases(
            "by_dimension <= by_width",
            then=[
                hulls.rank_bound,
                Have("M + 2*sqrt(M*x) + 2*x <= 8*M + 4*x", using=["M >= 2", "x > 0"]),
                thm6_sharp.by_dimension.at(d="M"),
            ],
            otherwise=[
                Let(halved="max(1, log(e*(M*sigma/(2*R*sqrt(n)))))"),
                Have("1 <= halved <= L", using=["M >= 2", "sigma > 0", "R > 0", "n >= 1"]),
                Have("sqrt(halved/n) <= sqrt(L/n)", using=["1 <= halved <= L", "n >= 1"]),
                theorem_6.sharp.at(R="2*R"),
            ],
        )
    ],
    too_tight={"gamma": "2.8"},
    spare=["space_dimension(n)"],
)
repaired_units = units(theorem_6.repaired, {"sigma": 1, "R": 1}, 2)

near_the_edge = paper.claim(
    "thm6.edge.dimension",
    place="Theorems 6 and 7",
    says="Where the logarithm is below 1, the bound for a span of dimension d is what supports the printed one.",
    assume=[*IN_SPAN, "3/4*sigma**2*d/n <= u"],
    integers=["M", "n"],
    claim=f"{EXCESS} <= 2*u + 4*sigma**2*x/n",
    failure="exp(-x)",
    uses=[
        hulls.rank_bound,
        Have("d + 2*sqrt(d*x) + 2*x <= 3/2*d + 4*x", using=["d >= 0", "x > 0"]),
        thm6_sharp.by_dimension,
    ],
)

theorem_6.edge.derive(
    [
        Cases(
            "L >= 1",
            then=[Have("gamma*sigma*R*sqrt(max(1, L)/n) == by_width", using=["L >= 1", "n >= 1"]), theorem_6.repaired],
            otherwise=[
                Let(B="M*sigma/(R*sqrt(n))"),
                Have("B > 0"),
                Have("3/4*B <= gamma*sqrt(L)", using=["B > 0", "least <= L < 1"]),
                Have(
                    "3/4*sigma**2*M/n <= by_width",
                    using=["3/4*B <= gamma*sqrt(L)", "L >= 0", "sigma > 0", "R > 0", "n >= 1"],
                ),
                hulls.rank_bound,
                near_the_edge.at(d="M", u="min(by_dimension, by_width)"),
            ],
        )
    ],
    too_tight={"least": "0.00005"},
    spare=["n >= 1", "R > 0", "sigma > 0"],
)
