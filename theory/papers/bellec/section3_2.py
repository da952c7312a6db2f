"""Section 3.2: the constrained Lasso."""

from theory import Cases, Exists, Fault, Have, Let, Witness, units
from theory.papers.bellec import hulls, section3, section3_1, sharp_regression
from theory.papers.bellec.section3 import GAMMA
from theory.papers.bellec.vocabulary import paper

definitions = [
    paper.definition("eq18", place="(18)", says="The Gaussian regression model with a fixed design."),
    paper.definition("eq19", place="(19)", says="The constrained Lasso: least squares over an ℓ₁ ball of radius R."),
]

SETTING = [
    *["count(X) == M", "M >= 1", "dim(X) == n", "n >= 1", "rank(X) == d", "radius(X) <= sqrt(n)"],
    *["R > 0", "sigma > 0", "x > 0"],
]
LOGARITHM = "log(e*(2*M*sigma/(R*sqrt(n))))"
# The paper's 62 is twice Proposition 5's γ.
BRANCHES = {"by_dimension": "4*sigma**2*d/n", "by_width": "2*gamma*sigma*R*sqrt(L/n)"}
EQ20 = "excess(l1_ball(X, R), f, sigma) <= 2*min(by_dimension, by_width) + 4*sigma**2*x/n"

thm7 = paper.claim(
    "thm7",
    place="Theorem 7, (20)",
    says="The constrained Lasso meets a sharp oracle inequality.",
    reading="The design is not 0. The proof is read with 2R for the norm of the recentred points, which gives its 62.",
    assume=[*SETTING, "d >= 1"],
    integers=["M", "n", "d"],
    constants=GAMMA,
    let={"L": LOGARITHM, **BRANCHES},
    claim=EQ20,
    failure="exp(-x)",
    uses=[
        Let(K="l1_ball(X, R)"),
        hulls.l1_points,
        Cases(
            "by_dimension <= by_width",
            then=[section3_1.dimension_branch],
            otherwise=[
                Let(own_log="log(e*(2*M*sigma/(2*R*sqrt(n))))", t="sqrt(gamma*sigma*(2*R)*sqrt(own_log/n))"),
                hulls.recentred_points,
                section3.prop5.at(K="recentred(K, f)", M="2*M", R="2*R"),
                Have("own_log >= 1"),
                Have("own_log <= L", using=["M >= 1", "sigma > 0", "R > 0", "n >= 1"]),
                Have("t**2 <= by_width", using=["1 <= own_log <= L", "sigma > 0", "R > 0", "n >= 1"]),
                section3.thm4,
            ],
        ),
    ],
    witnesses=[
        Witness(
            {"X": "basis(16, 4)", "M": 16, "n": 16, "d": 16, "R": "8*e", "f": "constant(0)", "sigma": 1, "x": 1},
            model=section3_1.WIDE_MODEL,
            uses=[
                hulls.basis.at(a=4),
                hulls.l1_points,
                hulls.cross_inradius.at(a=4),
                Have("L == 0", using=[]),
                hulls.interior_fit.at(K="l1_ball(X, R)"),
                hulls.chi_square_lower.at(u=5),
            ],
        )
    ],
    expect="refuted",
    fault=Fault(
        "side condition",
        "Theorem 7 writes log for log₊, so it fails where its logarithm nearly vanishes. It holds as printed once the "
        "logarithm is at least 0.00001, and always with log₊.",
        repair="thm7.repaired",
        follows="thm6",
    ),
)

thm7_units = units(thm7, {"sigma": 1, "R": 1}, 2)

RADIUS_SETTING = ["n >= 1", "radius(X) <= sqrt(n)", "R > 0"]

radius = paper.claim(
    "thm7.radius",
    place="proof of Theorem 7",
    says="The recentred points have empirical norms at most R.",
    reading="The text bounds the norm by R², meaning its square. At the witness R is 1, so it fails either way.",
    assume=[*RADIUS_SETTING, "dim(X) == n"],
    integers=["n"],
    claim="radius(recentred(l1_ball(X, R), f)) <= R*sqrt(n)",
    witnesses=[
        Witness(
            {"X": "basis(1, 1)", "f": "constant(1)", "n": 1, "R": 1},
            model="One covariate, equal to 1, and true mean 1.",
            uses=[hulls.basis.at(a=1), hulls.segment_end],
        )
    ],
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

repaired = paper.claim(
    "thm7.repaired",
    place="Theorem 7",
    says="Theorem 7 with log₊ for log. Its constants are as printed.",
    assume=SETTING,
    integers=["M", "n", "d"],
    constants=GAMMA,
    too_tight={"gamma": "0.9"},
    let={"L": f"max(1, {LOGARITHM})", **BRANCHES},
    claim=EQ20,
    failure="exp(-x)",
    uses=[
        Have("L >= 1"),
        Cases(
            "by_dimension <= by_width",
            then=[
                hulls.l1_points,
                hulls.rank_bound.at(K="X"),
                Have("d + 2*sqrt(d*x) + 2*x <= 8*d + 4*x", using=["d >= 0", "x > 0"]),
                sharp_regression.by_dimension.at(K="l1_ball(X, R)"),
            ],
            otherwise=[sharp_regression.thm7],
        ),
    ],
)

repaired_units = units(repaired, {"sigma": 1, "R": 1}, 2)

edge = paper.claim(
    "thm7.edge",
    place="Theorem 7",
    says="Theorem 7 is true exactly as printed once its logarithm is at least 0.00001.",
    assume=[*SETTING, "L >= least"],
    spare=["M >= 1", "n >= 1", "R > 0", "sigma > 0"],
    integers=["M", "n", "d"],
    constants={**GAMMA, "least": "0.00001"},
    too_tight={"least": "0.000004"},
    let={"L": LOGARITHM, **BRANCHES},
    claim=EQ20,
    failure="exp(-x)",
    uses=[
        Cases(
            "L >= 1",
            then=[Have("2*gamma*sigma*R*sqrt(max(1, L)/n) == by_width", using=["L >= 1", "n >= 1"]), repaired],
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
                section3_1.near_the_edge.at(K="l1_ball(X, R)", u="min(by_dimension, by_width)"),
            ],
        )
    ],
)

# The quoted lower bound, and the remark that (20) cannot be improved.

RATE = "min(sigma**2*rank(X)/n, sigma*R*sqrt(log(1 + e*M*sigma/(R*sqrt(n)))/n))"
LOWER_SETTING = ["M >= 2", "n >= 1", "sigma > 0", "R > 0"]

quoted_design = paper.argued(
    "sec3.lower.design",
    place="after Theorem 7",
    says="Whichever design the quoted bound means, it is not 0 and has normalised columns.",
    restriction="This is our reading of the quotation, not a fact about its source.",
    assume=["n >= 1", "M >= 1"],
    integers=["n", "M"],
    let={"X": "quoted_design(n, M, sigma, R)"},
    claim="dim(X) == n and rank(X) >= 1 and radius(X) <= sqrt(n)",
    proof="It is chosen among such designs.",
)

zero_estimator = paper.argued(
    "sec3.lower.zero",
    place="after Theorem 7",
    says="The estimator 0 has risk at most the largest squared empirical norm.",
    assume=["dim(K) == n", "radius(K) <= S", "sigma > 0"],
    claim="minimax(K, sigma) <= S**2/n",
    proof="Its loss is |f|²/n, and the hull lies in the ball of radius S.",
)

lower = paper.claim(
    "sec3.lower",
    place="the lower bound after Theorem 7",
    says="The quoted minimax lower bound, from which the paper concludes that (20) cannot be improved.",
    reading="The design has normalised columns, as in this section, and is not 0. Taken to the letter, the quotation "
    "is met by the design 0, but then says nothing about Theorem 7.",
    restriction="False as quoted, and only if the design is read as non-zero with normalised columns. The source was "
    "not seen.",
    assume=[*LOWER_SETTING, "log(1 + e*M/sqrt(n)) <= C_0*sqrt(n)"],
    integers=["M", "n"],
    exists={"C_0": Exists()},
    let={"X": "quoted_design(n, M, sigma, R)"},
    claim=f"minimax(l1_ball(X, R), sigma) >= {RATE}/C_0",
    witnesses=[
        Witness(
            {"M": 2, "n": "n", "sigma": 1, "R": "1/(2*(1 + C_0)*sqrt(n))"},
            let={"n": "ceil(6/C_0)"},
            model="An ℓ₁ ball so small that the estimator 0, of risk R², beats the bound for every design.",
            uses=[
                Have("n >= 1 and C_0*n >= 6"),
                Have("R > 0"),
                Have("log(1 + e*M/sqrt(n)) <= e*M/sqrt(n)", using=["n >= 1"]),
                Let(H="log(1 + e*M*sigma/(R*sqrt(n)))"),
                Have("H >= 1", using=["n >= 1", "C_0 > 0"]),
                quoted_design,
                hulls.l1_points,
                Have("minimax(l1_ball(X, R), sigma) <= R**2", by=[zero_estimator.at(K="l1_ball(X, R)", S="R*sqrt(n)")]),
                Have("C_0*R**2 < sigma**2*rank(X)/n", using=["n >= 1", "C_0 > 0", "rank(X) >= 1"]),
                Have("C_0*R**2 < sigma*R*sqrt(H/n)", using=["n >= 1", "C_0 > 0", "H >= 1"]),
            ],
        )
    ],
    expect="refuted",
    fault=Fault(
        "side condition",
        "The minimax lower bound quoted after Theorem 7 lacks the term R² in its minimum. For very small R no non-zero "
        "design with normalised columns meets it, so the remark that (20) cannot be improved has the same limit.",
        repair="sec3.lower.repaired",
        wording="Add R² to the minimum in the lower bound, and limit the remark on optimality to the range where R² is "
        "not the least term.",
    ),
)

two_points = paper.argued(
    "sec3.lower.two_points",
    place="after Theorem 7",
    says="Le Cam's bound, for two true means ±v of norm h in the hull.",
    reference="Tsybakov, Introduction to Nonparametric Estimation",
    assume=["dim(X) == n", "sigma > 0", "R > 0", "0 <= h <= R*radius(X)"],
    claim="minimax(l1_ball(X, R), sigma) >= h**2*erfc(h/sigma/sqrt(2))/(2*n)",
    proof="The hull holds two opposite points of norm h. Le Cam's bound for them involves the total variation between "
    "two normal laws whose means are 2h apart.",
)

lower_repaired = paper.claim(
    "sec3.lower.repaired",
    place="the lower bound after Theorem 7",
    says="With R² in the minimum, some normalised design meets the quoted minimax lower bound.",
    reading="The quotation leaves the rank free, so a design of rank one will do. Larger ranks are not checked here.",
    restriction="Shown for a design of rank one only, whose rate is at most σ²/n. It does not rescue the claim of "
    "minimax optimality.",
    assume=LOWER_SETTING,
    integers=["M", "n"],
    exists={"C_0": Exists(value="7")},
    too_tight={"C_0": "6"},
    let={"X": "ones(n, M)", "rate": RATE},
    claim="minimax(l1_ball(X, R), sigma) >= min(rate, R**2)/C_0",
    uses=[
        hulls.ones,
        Let(h="min(sigma, R*sqrt(n))", z="h/sigma", tail="erfc(z/sqrt(2))"),
        Have("0 <= z <= 1"),
        Have("tail >= 2/7", using=["0 <= z <= 1"]),
        Have("rate <= sigma**2/n"),
        Have("min(rate, R**2) <= h**2/n", using=["rate <= sigma**2/n", "n >= 1", "sigma > 0", "R > 0"]),
        two_points,
    ],
)
