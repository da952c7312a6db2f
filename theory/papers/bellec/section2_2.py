"""Section 2.2: the size of the grid, and the proof of (4)."""

from theory import Cases, Fault, Have, Integrate, Let, Pointwise, Witness
from theory.papers.bellec import hulls, section2_1
from theory.papers.bellec.vocabulary import paper

FACTOR = {"factor": "4"}  # of Proposition 1
BASE = {"base": "2*e"}  # of (12)

count = paper.cited(
    "eq12.count",
    place="(12)",
    says="The grid has one point for each multiset of m vertices.",
    reference="stars and bars: Feller, An Introduction to Probability Theory",
    assume=["M >= 1", "m >= 0"],
    integers=["M", "m"],
    claim="grid_size(M, m) == binomial(M + m - 1, m)",
)

first_bound = paper.claim(
    "eq12.binomial",
    place="(12)",
    says="The grid's count is at most the number of ways to choose m of 2M things.",
    assume=["1 <= m <= M"],
    integers=["M", "m"],
    claim="1 <= binomial(M + m - 1, m) <= binomial(2*M, m)",
    uses=[
        Let(fewer="M + m - 1", more="2*M"),
        Have("1 <= binomial(fewer, m) <= binomial(more, m)", using=["1 <= m <= fewer <= more"]),
    ],
)

second_bound = paper.claim(
    "eq12.entropy",
    place="(12)",
    says="The number of ways to choose m of 2M things is at most (2eM/m)^m.",
    assume=["1 <= m <= M"],
    integers=["M", "m"],
    constants=BASE,
    too_tight={"base": "5"},
    claim="log(binomial(2*M, m)) <= m*log(base*M/m)",
)

eq12 = paper.claim(
    "eq12",
    place="(12)",
    says="The logarithm of the size of the grid is at most m·log(2eM/m).",
    reading="No range is printed. It is read for 1 ≤ m ≤ M, the only range in which the paper uses it.",
    assume=["1 <= m <= M"],
    integers=["M", "m"],
    constants=BASE,
    too_tight={"base": "2"},
    claim="0 <= log(grid_size(M, m)) <= m*log(base*M/m)",
    uses=[count, first_bound, second_bound],
)

first_bound_outside = paper.claim(
    "eq12.binomial.outside",
    place="our variant of the first half of (12)",
    says="The first inequality of (12) beyond m = M + 1, where the paper does not use it.",
    assume=["M >= 2", "M + 1 < m <= 2*M"],
    integers=["M", "m"],
    claim="binomial(M + m - 1, m) <= binomial(2*M, m)",
    witnesses=[Witness({"M": 2, "m": 4})],
    expect="refuted",
)

eq12_outside = paper.claim(
    "eq12.outside",
    place="our variant of (12) for large m",
    says="The whole of (12) for m above M, where the paper does not use it.",
    assume=["2 <= M < m"],
    integers=["M", "m"],
    constants=BASE,
    claim="log(grid_size(M, m)) <= m*log(base*M/m)",
    witnesses=[Witness({"M": 2, "m": 9}, uses=[count])],
    expect="refuted",
)

cauchy_schwarz = paper.argued(
    "eq3.projection",
    place="after (3)",
    says="Only the part of g in the span of the hull counts.",
    assume=["s >= 0"],
    claim="width(K, s) <= s*mean_norm(rank(K))",
    proof="g·u = Pg·u ≤ s|Pg|₂ by the Cauchy-Schwarz inequality, and Pg is standard normal in the span.",
)

mean_norm = paper.cited(
    "eq3.jensen",
    place="after (3)",
    says="A standard normal vector of dimension d has mean norm at most √d.",
    reference="Jensen's inequality",
    assume=["d >= 0"],
    integers=["d"],
    claim="mean_norm(d) <= sqrt(d)",
)

by_rank = paper.claim(
    "eq3.rank",
    place="after (3)",
    says="The localized width is at most s times the root of any bound on the rank.",
    assume=["s >= 0", "rank(K) <= d"],
    claim="width(K, s) <= s*sqrt(d)",
    uses=[hulls.rank_bound, cauchy_schwarz, mean_norm.at(d="rank(K)")],
)

choice_of_m = paper.claim(
    "prop1.floor",
    place="Section 2.2",
    says="m = ⌊1/r²⌋ lies between 1 and M, and 1/m between r² and 2r².",
    assume=["0 < r <= 1", "M*r**2 >= 1"],
    let={"m": "floor(1/r**2)"},
    claim="1 <= m <= M and r**2 <= 1/m <= 2*r**2",
    uses=[Let(ratio="1/r**2"), Have("1 <= ratio <= M"), Have("1 <= m <= ratio <= 2*m", using=["1 <= ratio"])],
)

integral = paper.claim(
    "prop1.integral",
    place="Section 2.2",
    says="The integral that gives Proposition 1 its factor.",
    constants=FACTOR,
    too_tight={"factor": "3.99"},
    claim="integral(2/x**(3/2), x, 1, inf) == factor",
    uses=[Integrate("integral(2/x**(3/2), x, 1, inf)", antiderivative="-4/sqrt(x)", decay=("4", "1/2"))],
)

as_weights = paper.argued(
    "eq4.weights",
    place="Section 2.2",
    says="The width is the mean maximum of the convex function g·μ_θ over the weights.",
    assume=["s >= 0"],
    claim="convex(linear(K)) and width(K, s) == simplex_max(linear(K), K, s)",
    proof="The hull is the set of all μ_θ, and a linear function is convex.",
)

empty = paper.argued(
    "eq4.empty",
    place="Section 2.2",
    says="A ball that misses the hull leaves nothing to bound.",
    assume=["s < distance(K)"],
    claim="width(K, s) == 0",
    proof="The supremum is over the empty set.",
)

gaussian_maximum = paper.argued(
    "eq4.maximum",
    place="Section 2.2",
    says="N centred normal variables of variance at most v have mean maximum at most √(2v·log N).",
    reference="Boucheron, Lugosi and Massart, Concentration Inequalities",
    assume=["count(K) == M", "m >= 1", "v >= 0"],
    integers=["m"],
    claim="grid_max(linear(K), K, m, v) <= sqrt(2*v*log(grid_size(M, m)))",
    proof="At each grid point with Q(θ) ≤ v, g·μ_θ is centred normal with variance at most v. Apply the maximal "
    "inequality to these points.",
)

takes_both_signs = paper.argued(
    "model.linear",
    place="witnesses",
    says="The function g·μ_θ takes negative values unless all points are 0.",
    assume=["radius(K) > 0"],
    claim="not nonnegative(linear(K))",
    proof="At the vertex of a non-zero point it is a centred normal variable.",
)

sign = paper.claim(
    "eq4.sign",
    place="Section 2.2",
    says="F(θ) = g·μ_θ is non-negative, as Lemma 3 asks of the function that it is applied to.",
    assume=["radius(K) <= 1"],
    claim="nonnegative(linear(K))",
    witnesses=[Witness({"K": "basis(2, 1)"}, uses=[hulls.basis.at(n=2, a=1), takes_both_signs])],
    expect="refuted",
    fault=Fault(
        "remark",
        "Lemma 3 asks for F ≥ 0 but is applied to a linear F. This is harmless: the lemma holds for either sign.",
        repair="lemma3.signed",
    ),
)

integrand = paper.claim(
    "eq4.integrand",
    place="Section 2.2",
    says="With variances up to 2x/m and log N ≤ m·H, the integrand is at most √H·2/x^(3/2).",
    assume=["x >= 1", "m >= 1", "0 <= v <= 2/m", "0 <= log_N <= m*H"],
    spare=["m >= 1"],
    claim="sqrt(2*(x*v)*log_N)/x**2 <= sqrt(H)*(2/x**(3/2))",
)

by_maurey = paper.claim(
    "eq4.maurey",
    place="Section 2.2",
    says="The heart of the proof of (4): the case 1/M ≤ r² ≤ 1.",
    assume=["count(K) == M", "radius(K) <= 1", "distance(K) <= r", "0 < r <= 1", "M*r**2 >= 1"],
    integers=["M"],
    constants={**FACTOR, **BASE},
    too_tight={"factor": "3.9", "base": "5"},
    claim="width(K, r) <= factor*sqrt(log(2*base*M*r**2))",
    uses=[
        Let(m="floor(1/r**2)", v="r**2 + 1**2/m", H="log(base*M/m)", log_N="log(grid_size(M, m))"),
        choice_of_m,
        Have("0 <= v <= 2/m"),
        eq12,
        Have("H >= 0", using=["0 <= log_N <= m*H", "1 <= m"]),
        as_weights.at(s="r"),
        section2_1.signed.at(F="linear(K)", Q="K", R=1, t="r"),
        integral,
        Pointwise(
            "integral(grid_max(linear(K), K, m, x*v)/x**2, x, 1, inf) <= sqrt(H)*integral(2/x**(3/2), x, 1, inf)",
            by=[gaussian_maximum.at(v="x*v"), integrand],
        ),
        Have("width(K, r) <= factor*sqrt(H)"),
        Let(logarithm="log(2*base*M*r**2)"),
        Have("H <= logarithm", using=["1/m <= 2*r**2", "1 <= m <= M", "0 < r"]),
    ],
)

EQ4_BOUND = "factor*sqrt(max(1, log(4*e*M*min(s**2, 1))))"

eq4 = paper.claim(
    "eq4",
    place="(4)",
    says="The localized width of a hull of M points in the unit ball is at most 4√log₊(4eM(s² ∧ 1)).",
    assume=["count(K) == M", "M >= 2", "radius(K) <= 1", "s > 0"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    claim=f"width(K, s) <= {EQ4_BOUND}",
    uses=[
        Let(log_plus="max(1, log(4*e*M*min(s**2, 1)))"),
        Have("log_plus >= 1"),
        Cases(
            "M*s**2 < 1",
            then=[Have("width(K, s) <= 1", by=[hulls.rank_bound, by_rank.at(d="M")])],
            otherwise=[
                Let(r="min(s, 1)"),
                hulls.truncation.at(R=1),
                Cases(
                    "r < distance(K)",
                    then=[empty.at(s="r")],
                    otherwise=[
                        by_maurey,
                        Have("r**2 == min(s**2, 1)", using=["s > 0"]),
                        Have(f"log(2*({BASE['base']})*M*r**2) <= log_plus", using=["s > 0", "M >= 2"]),
                    ],
                ),
            ],
        ),
    ],
)
