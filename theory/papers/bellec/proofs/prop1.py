"""The steps behind Proposition 1."""

from theory import Cases, Fault, Have, Integrate, Let, Pointwise, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import eq12, hulls
from theory.papers.bellec.proofs.eq12 import BASE
from theory.papers.bellec.statements import lemma_3, proposition_1
from theory.papers.bellec.statements.proposition_1 import EQ4_BOUND, FACTOR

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

sign = paper.claim(
    "eq4.sign",
    place="Section 2.2",
    says="F(θ) = g·μ_θ is non-negative, as Lemma 3 asks of the function that it is applied to.",
    assume=["radius(K) <= 1"],
    claim="nonnegative(linear(K))",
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
        eq12.eq12,
        Have("H >= 0", using=["0 <= log_N <= m*H", "1 <= m"]),
        as_weights.at(s="r"),
        lemma_3.signed.at(F="linear(K)", Q="K", R=1, t="r"),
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

eq3 = paper.claim(
    "eq3",
    place="(3)",
    says="The localized width is at most s√(n ∧ M).",
    assume=["count(K) == M", "dim(K) == n", "s > 0"],
    integers=["M", "n"],
    claim="width(K, s) <= s*sqrt(min(n, M))",
    uses=[hulls.rank_bound, by_rank.at(d="min(n, M)")],
)

proposition_1.printed.derive([Let(by_eq4=EQ4_BOUND, by_eq3="s*sqrt(min(n, M))"), eq4, eq3], too_tight={"factor": "3.9"})

scaled = paper.claim(
    "prop1.scaled",
    place="proofs of Propositions 5 and 9",
    says="Inequality (4) for points of norm at most R.",
    assume=["count(K) == M", "M >= 2", "radius(K) <= R", "R > 0", "s > 0"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    claim="width(K, s) <= R*(factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1)))))",
    uses=[
        Let(unit_bound="factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1))))"),
        hulls.scaled_points.at(c="1/R"),
        hulls.scaled_width.at(c="1/R", u="s/R"),
        eq4.at(K="scaled(K, 1/R)", s="s/R"),
        Have("width(K, s)/R <= unit_bound"),
    ],
)
scaled_units = units(scaled, {"R": 1, "s": 1}, 1)

by_area = paper.claim(
    "prop1.area",
    place="proofs of Propositions 5 and 9",
    says="Inequality (4) in terms of any A ≥ 1 that is at least Ms²/R², for points of norm at most R.",
    assume=["count(K) == M", "M >= 2", "radius(K) <= R", "R > 0", "s > 0", "M*s**2 <= A*R**2", "A >= 1"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    claim="width(K, s) <= factor*R*sqrt(log(4*e*A))",
    uses=[
        Let(q="min((s/R)**2, 1)", log_plus="max(1, log(4*e*M*q))", H="log(4*e*A)"),
        Have("q > 0 and M*q <= A"),
        Have("1 <= log_plus <= H", using=["q > 0", "M*q <= A", "M >= 2", "A >= 1"]),
        scaled,
    ],
)
