"""The quantile route: an order statistic of simulated offsets of K - K, carried to a higher level by isoperimetry."""

from theory import Cases, Have, Let, Pointwise, Unfold
from theory.papers.guarantee import offsets
from theory.papers.guarantee.definitions import paper
from theory.papers.guarantee.offsets import OFFSET, TAIL, WORST
from theory.papers.textbook import gaussian, laws, log_concavity, samples, suprema, vectors

PLACE = "the quantile route"
# With an intercept the set is unbounded, and `free` is 1.
SHAPE = "free == 1 or (free == 0 and diameter_at_most(K, D))"


def grown(t: str, rise: str, reach: str) -> str:
    """What t becomes when its root rises by `rise`. Beyond `reach` it grows only linearly."""
    root = f"(sqrt({t}) + max(sqrt({t}) - {reach}, 0)**2/(2*{reach}) + {rise})"
    return f"min({root}, {reach})*(2*{root} - min({root}, {reach}))"


paper.define(
    "by_order(t, rise, D, free)",
    grown("t", "rise", "(D + free*(sqrt(t) + rise))"),
    says="the bound of the quantile route: (√t + rise)², or less in a bounded set of diameter D",
    latex=r"\psi_{#3, #4}(#1, #2)",
)

growth = paper.claim(
    "quantile.growth",
    place=PLACE,
    says="The most that the term of a point at distance r can gain, when the noise moves by `rise`.",
    assume=[
        "t >= 0 and rise >= 0 and r >= 0 and D > 0",
        "free == 1 or (free == 0 and r <= D)",
        "(r <= sqrt(t) and 2*x - r**2 <= t) or (r > sqrt(t) and x <= r*sqrt(t))",
    ],
    claim="2*x + 2*rise*r - r**2 <= by_order(t, rise, D, free)",
    uses=[
        Let(a="sqrt(t)", R="D + free*(a + rise)", root="a + max(a - R, 0)**2/(2*R) + rise", top="min(root, R)"),
        Have("a >= 0 and a**2 == t", using=["t >= 0"]),
        Have("R > 0 and (r <= R or a + rise <= R)"),
        Have("by_order(t, rise, D, free) == top*(2*root - top)", by=[Unfold("by_order")]),
        Let(gain="2*x + 2*rise*r - r**2"),
        Have("(r <= a and 2*x - r**2 <= a**2) or (r > a and x <= r*a)"),
        Cases(
            "a <= R",
            then=[
                Have("root == a + rise", using=["a <= R", "R > 0"]),
                Have(
                    "gain <= min(a + rise, R)*(2*(a + rise) - min(a + rise, R))",
                    using=[
                        "(r <= a and 2*x - r**2 <= a**2) or (r > a and x <= r*a)",
                        "r <= R or a + rise <= R",
                        "0 <= a <= R and rise >= 0 and r >= 0",
                    ],
                ),
                Have("top == min(a + rise, R)", using=["root == a + rise", "R > 0"]),
            ],
            otherwise=[
                Have("top*(2*root - top) == a**2 + 2*rise*R", using=["a > R", "R > 0", "rise >= 0"]),
                Have("r <= R and 2*x - r**2 <= a**2"),
                Have("gain <= a**2 + 2*rise*R", using=["r <= R", "2*x - r**2 <= a**2", "rise >= 0"]),
            ],
        ),
    ],
)

shrunk = paper.claim(
    "quantile.shrunk",
    place=PLACE,
    says="In a convex set, an offset of at most a² limits the noise along every direction that reaches further than a.",
    assume=["convex_set(K)", "c in K", "v in K", "0 <= a < norm(v - c)", "offset_sup(K, c, y) <= a**2"],
    claim="dot(y, v - c) <= norm(v - c)*a",
    uses=[
        Let(N="norm(v - c)", X="dot(y, v - c)"),
        Cases(
            "X > N*a",
            then=[
                Let(t="min(X/N**2, 1)"),
                Have("0 <= t <= 1", using=["X > N*a", "0 <= a < N"]),
                Have("(1 - t)*c + t*v in K", by=[Unfold("convex_set")], at=["c", "v", "t"]),
                suprema.offset_member.at(u="(1 - t)*c + t*v"),
                Have("2*t*X - t**2*N**2 <= a**2"),
                Have("2*t*X - t**2*N**2 > a**2", using=["X > N*a", "0 <= a < N"]),
            ],
        ),
    ],
)

SETTING = ["convex_set(K)", SHAPE, "D > 0", "s > 0"]

nearby = paper.claim(
    "quantile.nearby",
    place=PLACE,
    says="So the root of the offset is Lipschitz in the noise, and in a bounded set so is the offset itself.",
    assume=["c in K", *SETTING, "t >= 0", "offset_sup(K, c, s*y) <= s**2*t", "norm(y2 - y) <= rise"],
    claim="offset_sup(K, c, s*y2) <= s**2*by_order(t, rise, D/s, free)",
    uses=[
        Have("rise >= 0 and D/s > 0"),
        growth.at(D="D/s", r=0, x=0),
        Let(B="by_order(t, rise, D/s, free)"),
        Have(
            "all(2*dot(s*y2, v - c) - norm(v - c)**2 <= s**2*B for v in K)",
            by=[
                Let(N="norm(v - c)", X="dot(y, v - c)", X2="dot(y2, v - c)", r="N/s", x="X/s"),
                Have("r >= 0"),
                Have("implies(diameter_at_most(K, D), N <= D)", by=[Unfold("diameter_at_most")]),
                Have("free == 1 or (free == 0 and N <= D)"),
                Have("free == 1 or (free == 0 and r <= D/s)", using=["free == 1 or (free == 0 and N <= D)", "s > 0"]),
                Have(
                    "(r <= sqrt(t) and 2*x - r**2 <= t) or (r > sqrt(t) and x <= r*sqrt(t))",
                    by=[
                        Cases(
                            "r <= sqrt(t)",
                            then=[
                                suprema.offset_member.at(u="v", y="s*y"),
                                Have("2*x - r**2 <= t", using=["2*s*X - N**2 <= s**2*t", "s > 0"]),
                            ],
                            otherwise=[
                                Have("r > sqrt(t) and N > 0"),
                                shrunk.at(a="s*sqrt(t)", y="s*y"),
                                Have("x <= r*sqrt(t)", using=["s*X <= N*(s*sqrt(t))", "s > 0", "t >= 0"]),
                            ],
                        )
                    ],
                ),
                growth.at(D="D/s"),
                vectors.cauchy_schwarz.at(u="y2 - y", v="v - c"),
                Have("X2 <= X + rise*N", using=["abs(dot(y2 - y, v - c)) <= norm(y2 - y)*N", "norm(y2 - y) <= rise"]),
                Have("2*s*X2 - N**2 <= s**2*B", using=["X2 <= X + rise*N", "2*x + 2*rise*r - r**2 <= B", "s > 0"]),
            ],
        ),
        suprema.offset_bound.at(u="c", y="s*y2", B="s**2*B"),
    ],
)


def simulated(y: str, s: str = "s") -> str:
    return f"2*spread(K, 2, {s}*{y})"


def defined_at(y: str, s: str = "s") -> Have:
    return Have(f"spread(K, 2, {s}*{y}) >= 0", by=[offsets.spread_sign.at(a=2, D=0, y=f"{s}*{y}")])


paper.define(
    "simulated_quantile(K, s, g, low)",
    f"upper_quantile({simulated('g')}, 1 - Phi(low))",
    says="the quantile at level Φ(low) of the offset of K - K",
    latex=r"Q_{\Phi(#4)}(Z_{#1 - #1}(#2 #3))",
)
TRUE_QUANTILE = "simulated_quantile(K, s, g, low)"

true_quantile = paper.claim(
    "quantile.level",
    place=PLACE,
    says="That quantile has its level.",
    assume=["c in K"],
    claim=f"Pr({simulated('g')} > {TRUE_QUANTILE}) <= 1 - Phi(low) and Pr({simulated('g')} < {TRUE_QUANTILE}) "
    "<= Phi(low)",
    uses=[
        defined_at("g"),
        Have("0 < 1 - Phi(low) < 1", using=[]),
        laws.quantile.at(X=simulated("g"), p="1 - Phi(low)"),
        Have(f"{TRUE_QUANTILE} == upper_quantile({simulated('g')}, 1 - Phi(low))", by=[Unfold("simulated_quantile")]),
    ],
)

LEVEL = "erfc(z/sqrt(2))/2 <= p"
TAIL_OF_PHI = Have("1 - Phi(z) <= p", using=[LEVEL])
BY_ORDER = "by_order(t, max(z - low, 0), D/s, free)"

raised = paper.claim(
    "quantile.isoperimetry",
    place=PLACE,
    says="A bound on that quantile bounds the offset's quantile at any level Φ(z), around any centre.",
    assume=["standard(g)", *TAIL, LEVEL, *SETTING, "t >= 0", f"{TRUE_QUANTILE} <= s**2*t"],
    claim=f"{WORST} <= s**2*{BY_ORDER}",
    uses=[
        Let(rise="max(z - low, 0)"),
        Have("D/s > 0"),
        growth.at(D="D/s", r=0, x=0),
        Let(B=f"s**2*{BY_ORDER}", Q=TRUE_QUANTILE, X=simulated("g")),
        Have(
            "all(offset_sup(K, c, s*y) <= norm(s*y)**2 for y in vectors)", by=[suprema.offset_member.at(u="c", y="s*y")]
        ),
        Let(
            A="{y for y in vectors if offset_sup(K, c, s*y) <= s**2*t}",
            C="{y for y in vectors if offset_sup(K, c, s*y) <= B}",
        ),
        true_quantile,
        Have(
            "all(2*dot(s*g, v - c) - norm(v - c)**2 <= X for v in K)",
            by=[offsets.spread_member.at(u="v", v="c", a=2, D=0, y="s*g")],
        ),
        suprema.offset_bound.at(u="c", y="s*g", B="X"),
        Have("Pr(g in A) >= 1 - Pr(X > Q)", using=[f"{OFFSET} <= X", "Q <= s**2*t"]),
        Have("all(y2 in C for y in A for y2 in vectors if norm(y2 - y) <= rise)", by=[nearby]),
        log_concavity.isoperimetry.at(a="low", r="rise"),
        Have("Phi(low + rise) >= Phi(z)", using=[]),
        Have(f"Pr({OFFSET} > B) == 1 - Pr(g in C)", using=[]),
        TAIL_OF_PHI,
        offsets.least.at(x="B"),
    ],
)


def below(vectors: str, s: str) -> str:
    """How many of the simulated offsets lie below the true quantile."""
    return f"sum((1 if {simulated(f'{vectors}[i]', s)} < simulated_quantile(K, {s}, g, low) else 0) for i in range(m))"


DRAWS = ["draws(G, m)", "m >= 0"]
MISLEADS = "binomial_tail(m, j, Phi(low))"

few_below = paper.claim(
    "quantile.order",
    place=PLACE,
    says="The number of draws below the true quantile has at most a binomial tail.",
    assume=["standard(g)", "c in K", *DRAWS, "j >= 0"],
    claim=f"Pr({below('G', 's')} >= j) <= {MISLEADS}",
    uses=[
        true_quantile,
        Have("all(spread(K, 2, s*y) >= 0 for y in vectors)", by=[defined_at("y")]),
        Let(Q=TRUE_QUANTILE, F=f"[(1 if {simulated('y')} < Q else 0) for y in vectors]"),
        Have("E(F(g)) <= Phi(low)"),
        Have("independent(G[i] for i in range(m)) and all(standard(G[i]) for i in range(m))", by=[Unfold("draws")]),
        Have(
            "all((F(G[i]) == 0 or F(G[i]) == 1) and E(F(G[i])) <= Phi(low) for i in range(m))",
            by=[gaussian.same_law.at(h="G[i]")],
        ),
        Have("independent(F(G[i]) for i in range(m))", using=["independent(G[i] for i in range(m))"]),
        Have("0 < Phi(low) < 1", using=[]),
        laws.binomial.at(X="[F(G[i]) for i in integers]", p="Phi(low)"),
    ],
)

few_below_at_any_level = paper.claim(
    "quantile.order.any_level",
    place=PLACE,
    says="So too at a noise level that was computed before the draws.",
    assume=["standard(g)", "c in K", *DRAWS, "j >= 0", "independent(U, G)"],
    claim=f"{below('G', 'Level(U)')} < j",
    failure=MISLEADS,
    uses=[
        few_below.at(s=1),
        Have(
            f"all(Pr({below('G', 'Level(V)')} >= j) <= {MISLEADS} for V in families(vectors))",
            by=[few_below.at(s="Level(V)")],
        ),
        samples.conditioning.at(
            Z="U",
            Z2="G",
            bad=f"[[{below('W', 'Level(V)')} >= j for W in families(vectors)] for V in families(vectors)]",
            delta=MISLEADS,
        ),
    ],
)

enough = paper.claim(
    "quantile.estimate",
    place=PLACE,
    says="If fewer than j draws lie below the true quantile, the j-th least is above it.",
    assume=["c in K", "order_estimate(t, K, s, V, m, j)", f"{below('V', 's')} < j"],
    claim=f"{TRUE_QUANTILE} <= s**2*t",
    uses=[
        true_quantile,
        Let(count=f"sum((1 if {simulated('V[i]')} <= s**2*t else 0) for i in range(m))"),
        Have("count >= j", by=[Unfold("order_estimate")]),
        Cases(f"{TRUE_QUANTILE} > s**2*t", then=[Pointwise(f"count <= {below('V', 's')}")]),
    ],
)

BY_ORDER_DEFINED = Have(
    f"defined({BY_ORDER})", by=[Have("D/s > 0"), growth.at(rise="max(z - low, 0)", D="D/s", r=0, x=0)]
)

route = paper.claim(
    "quantile",
    place=PLACE,
    says="The bound from an order statistic t of the draws.",
    given={"t": "random"},
    assume=[
        *["standard(g)", *TAIL, LEVEL, *SETTING, *DRAWS, "j >= 0", "independent(U, G)"],
        *["t >= 0", "order_estimate(t, K, s, G, m, j)"],
    ],
    let={"s": "Level(U)"},
    claim=f"{WORST} <= s**2*{BY_ORDER}",
    failure=MISLEADS,
    uses=[offsets.exists, BY_ORDER_DEFINED, few_below_at_any_level, enough.at(V="G"), raised],
)
