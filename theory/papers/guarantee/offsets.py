"""The offset and its quantile: how they bound the risk, how they grow with the noise, and the route by dimension."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.guarantee.definitions import paper
from theory.papers.textbook import bases, gaussian, laws, suprema, vectors

PLACE = "the offset"
TAIL = ["c in K", "0 < p < 1"]
WORST = "worst(K, c, s, g, p)"
OFFSET = "offset_sup(K, c, s*g)"

basic_inequality = paper.claim(
    "fit.offset",
    place=PLACE,
    says="The excess loss of any point w is at most the offset, plus the duality gap of w.",
    assume=["c in K", "w in K", "all(2*dot(f + y - w, u - w) <= gap for u in K)"],
    claim="norm(w - f)**2 - norm(c - f)**2 <= offset_sup(K, c, y) + gap",
    uses=[suprema.offset_member.at(u="w"), Have("2*dot(f + y - w, c - w) <= gap", at=["c"])],
)

exceeded = paper.claim(
    "worst.exceeded",
    place=PLACE,
    says="The offset exceeds its quantile with probability at most p.",
    assume=TAIL,
    claim=f"{OFFSET} <= {WORST}",
    failure="p",
    uses=[
        suprema.offset_member.at(u="c", y="s*g"),
        laws.quantile.at(X=OFFSET),
        Have(f"{WORST} == upper_quantile({OFFSET}, p)", by=[Unfold("worst")]),
        Have(f"Pr({OFFSET} > {WORST}) <= p"),
    ],
)

exists = paper.claim(
    "worst.exists",
    place=PLACE,
    says="The quantile exists.",
    assume=TAIL,
    claim=f"defined({WORST})",
    uses=[suprema.offset_member.at(u="c", y="s*g"), laws.quantile.at(X=OFFSET), Unfold("worst")],
)

least = paper.claim(
    "worst.least",
    place=PLACE,
    says="Whatever it exceeds no more often is at least the quantile.",
    assume=["0 < p < 1", f"Pr({OFFSET} > x) <= p"],
    claim=f"{WORST} <= x",
    uses=[laws.least_quantile.at(X=OFFSET), Unfold("worst")],
)

louder = paper.claim(
    "offset.monotone",
    place=PLACE,
    says="More noise can only raise the offset.",
    assume=["c in K", "0 < sigma <= s"],
    claim="offset_sup(K, c, sigma*y) <= offset_sup(K, c, s*y)",
    uses=[
        suprema.offset_member.at(u="c", y="s*y"),
        Let(B="offset_sup(K, c, s*y)"),
        Have("B >= 0"),
        Have(
            "all(2*dot(sigma*y, v - c) - norm(v - c)**2 <= B for v in K)",
            by=[
                suprema.offset_member.at(u="v", y="s*y"),
                Let(x="dot(y, v - c)", q="norm(v - c)**2"),
                Have("2*sigma*x - q <= B", using=["2*s*x - q <= B", "B >= 0", "q >= 0", "0 < sigma <= s"]),
            ],
        ),
        suprema.offset_bound.at(u="c", y="sigma*y"),
    ],
)

louder_quantile = paper.claim(
    "fit.monotone",
    place=PLACE,
    says="So it can only raise the quantile.",
    assume=[*TAIL, "0 < sigma <= s"],
    claim=f"worst(K, c, sigma, g, p) <= {WORST}",
    uses=[
        louder.at(y="g"),
        laws.quantile.at(X=OFFSET),
        Have(f"{WORST} == upper_quantile({OFFSET}, p)", by=[Unfold("worst")]),
        Have(f"Pr(offset_sup(K, c, sigma*g) > {WORST}) <= Pr({OFFSET} > upper_quantile({OFFSET}, p))"),
        least.at(s="sigma", x=WORST),
    ],
)

dimension = paper.claim(
    "dimension",
    place="the dimension route",
    says="The offset is at most s² times a χ² variable with as many degrees of freedom as K has dimensions.",
    assume=["standard(g)", *TAIL, "flat(K, d)", "d >= 1", "q > 0", "chi_above(d, q) <= p"],
    claim=f"{WORST} <= s**2*q",
    uses=[
        Obtain(
            "any(orthonormal(b, d) and all(projected(b, d, u - v) == u - v for u in K for v in K) "
            "for b in families(vectors))",
            by=[Unfold("flat")],
        ),
        Let(P="projected(b, d, g)", X=bases.squares("g")),
        bases.parseval.at(y="g"),
        Have(
            "all(2*dot(s*g, v - c) - norm(v - c)**2 <= s**2*X for v in K)",
            by=[
                Have("projected(b, d, v - c) == v - c", at=["v", "c"]),
                bases.adjoint.at(u="v - c", y="g"),
                Have("norm(s*P - v + c)**2 >= 0"),
                Have(
                    "2*dot(s*g, v - c) - norm(v - c)**2 <= s**2*X",
                    using=["norm(s*P - v + c)**2 >= 0", "dot(g, v - c) == dot(P, v - c)", "norm(P)**2 == X"],
                ),
            ],
        ),
        suprema.offset_bound.at(u="c", y="s*g", B="s**2*X"),
        gaussian.cochran,
        Have("Pr(X <= q) == chi_below(d, q)", at=["q"]),
        Have("chi_above(d, q) == 1 - chi_below(d, q)", by=[Unfold("chi_above")]),
        Have(f"implies(X <= q, {OFFSET} <= s**2*q)", using=[f"{OFFSET} <= s**2*X"]),
        Have(f"Pr({OFFSET} > s**2*q) <= 1 - Pr(X <= q)", using=[f"implies(X <= q, {OFFSET} <= s**2*q)"]),
        least.at(x="s**2*q"),
    ],
)

PLACE = "the simulated offset"
HALF = "(1/2)*(u - v)"
HALVES = f"{{{HALF} for u in K for v in K}}"
TERM = f"2*dot(y, {HALF}) - a*norm({HALF})**2"
FINITE = ["a >= 0", "a > 0 or diameter_at_most(K, D)"]

spread_bound = paper.claim(
    "spread.bound",
    place=PLACE,
    says="A bound at each pair of points bounds it.",
    assume=["c in K", f"all({TERM} <= B for u in K for v in K)"],
    claim="spread(K, a, y) <= B",
    uses=[
        Let(H=HALVES),
        Have("(1/2)*(c - c) in H", at=["c"]),
        Pointwise(
            "sup(2*dot(y, w) - a*norm(w)**2 for w in H) <= B",
            at=["(1/2)*(c - c)"],
            by=[Obtain(f"any(w == {HALF} for u in K for v in K)"), Have(f"{TERM} <= B", at=["u", "v"])],
        ),
        Unfold("spread"),
    ],
)

spread_member = paper.claim(
    "spread.member",
    place=PLACE,
    says="It is finite, and at least its term at any pair of points.",
    assume=["u in K", "v in K", *FINITE],
    claim=f"{TERM} <= spread(K, a, y)",
    uses=[
        Let(B="norm(y)**2/a if a > 0 else D*norm(y)"),
        Have(
            "all(2*dot(y, (1/2)*(w - y2)) - a*norm((1/2)*(w - y2))**2 <= B for w in K for y2 in K)",
            by=[
                Let(h="(1/2)*(w - y2)", x="dot(y, h)", q="norm(h)**2"),
                Cases(
                    "a > 0",
                    then=[
                        Have("norm(y - a*h)**2 >= 0"),
                        Let(r="norm(y)**2"),
                        Have("2*x - a*q <= r/a", using=["r - 2*a*x + a**2*q >= 0", "a > 0"]),
                    ],
                    otherwise=[
                        Have("diameter_at_most(K, D) and a == 0"),
                        Have("norm(w - y2) <= D", by=[Unfold("diameter_at_most")]),
                        vectors.cauchy_schwarz.at(u="y", v="w - y2"),
                        Have("dot(y, w - y2) <= D*norm(y)"),
                    ],
                ),
            ],
        ),
        spread_bound.at(c="u"),
        Have(f"{HALF} in {{(1/2)*(w - y2) for w in K for y2 in K}}", at=["u", "v"]),
        Have(
            f"{TERM} <= spread(K, a, y)",
            by=[Unfold("spread")],
            at=[HALF],
            using=["spread(K, a, y) <= B", f"{HALF} in {{(1/2)*(w - y2) for w in K for y2 in K}}"],
        ),
    ],
)

spread_sign = paper.claim(
    "spread.sign",
    place=PLACE,
    says="It is not negative.",
    assume=["c in K", *FINITE],
    claim="spread(K, a, y) >= 0",
    uses=[spread_member.at(u="c", v="c")],
)

spread_even = paper.claim(
    "spread.even",
    place=PLACE,
    says="It is an even function.",
    assume=["c in K", *FINITE, "y2 == -y"],
    claim="spread(K, a, y) <= spread(K, a, y2)",
    uses=[
        spread_sign.at(y="y2"),
        Have(f"all({TERM} <= spread(K, a, y2) for u in K for v in K)", by=[spread_member.at(u="v", v="u", y="y2")]),
        spread_bound.at(B="spread(K, a, y2)"),
    ],
)
