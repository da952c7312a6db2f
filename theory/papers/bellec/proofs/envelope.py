"""The exponential moment behind our sharper results. The derivation is model-derived.

For one point v, exp(g·v - |v|²/2) has mean 1. Its largest value over a hull is at most a weighted sum of its values on
a lattice, and the weights form one geometric series for each vertex. The weights of the hull are rounded one at a
time, each to both of its neighbours. Keeping both, and not the better one, is what makes the constants optimal.
"""

from theory import Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.geometry import paper
from theory.papers.bellec.proofs.hulls import HULL, each_norm, fact
from theory.papers.bellec.proofs.rounding import (
    PLACE,
    PRICE,
    SERIES,
    TUNED,
    geometric_series,
    neighbours,
    positive_price,
    rounding,
)
from theory.papers.textbook import hulls, suprema

SORTS = {"theta": "real[]", "k": "integer", "N": "integer", "c": "vector", "y": "vector"}


def sorts(*letters: str) -> dict[str, str]:
    return {letter: SORTS[letter] for letter in letters}


paper.define(
    "tilt(v, y)",
    "dot(y, v) - norm(v)**2/2",
    given={"v": "vector", "y": "vector"},
    says="the logarithm of the likelihood ratio of the mean v against 0, at the observation y",
    latex=r"\Lambda_{#2}(#1)",
)
paper.define(
    "box(k, N)",
    "{theta for theta in families(reals) if all(0 <= theta[j] <= N for j in range(k))}",
    given=sorts("k", "N"),
    says="k weights between 0 and N",
    latex=r"[0, #2]^{#1}",
)


def term(theta: str = "theta", k: str = "k", c: str = "c", y: str = "y") -> str:
    return f"exp(tilt({c} + mixture({theta}, mu, {k}), {y}) - b*sum({theta}[j] for j in range({k})))"


paper.define(
    "envelope(mu, k, N, c, b, y)",
    f"sup({term()} for theta in box(k, N))",
    given=sorts("k", "N", "c", "y"),
    says="the largest likelihood ratio at c + μ_θ over the box, where each unit of weight costs the factor exp(-b)",
    latex=r"\mathcal{W}_{#2}^{#3, #5}(#1, #4, #6)",
)

ENVELOPE = "envelope(mu, k, N, c, b, y)"

envelope_bound = fact(
    "envelope.bound",
    "A bound at all weights bounds the envelope.",
    given=sorts("k", "N", "c", "y"),
    assume=["N >= 0", f"all({term()} <= B for theta in box(k, N))"],
    claim=f"{ENVELOPE} <= B",
    uses=[
        Have("[0 for j in integers] in box(k, N)", by=[Unfold("box")], using=["N >= 0"]),
        Pointwise(f"sup({term()} for theta in box(k, N)) <= B", at=["[0 for j in integers]"]),
        Unfold("envelope"),
    ],
    **PLACE,
)

envelope_member = fact(
    "envelope.member",
    "The envelope is finite and positive, and is at least its term at any weights.",
    given=sorts("k", "N", "c", "y"),
    assume=["N >= 0", "b >= 0"],
    claim=f"{ENVELOPE} > 0 and all({term()} <= {ENVELOPE} for theta in box(k, N))",
    uses=[
        Have(
            f"all({term()} <= exp(norm(y)**2/2) for theta in box(k, N))",
            by=[
                Let(v="c + mixture(theta, mu, k)", total="sum(theta[j] for j in range(k))"),
                Have("total >= 0", by=[Unfold("box")], using=["theta in box(k, N)"]),
                Have("tilt(v, y) <= norm(y)**2/2", by=[Have("norm(y - v)**2 >= 0"), Unfold("tilt")]),
                Have(f"{term()} <= exp(norm(y)**2/2)", using=["tilt(v, y) <= norm(y)**2/2", "total >= 0", "b >= 0"]),
            ],
        ),
        Have(f"all({term()} <= {ENVELOPE} for theta in box(k, N))", by=[Unfold("envelope")]),
        Let(zero="[0 for j in integers]"),
        Have("zero in box(k, N)", by=[Unfold("box")], using=["N >= 0"]),
        Have(f"{term('zero')} <= {ENVELOPE}", at=["zero"]),
    ],
    **PLACE,
)

along_a_step = fact(
    "lattice.parabola",
    "Along a step v, the tilt is a parabola of curvature |v|².",
    vectors="cuvy",
    assume=["0 <= p <= 1", "norm(v)**2 <= 2*w + 2"],
    claim="tilt(c + u + (i + p)*v, y) <= (1 - p)*tilt(c + i*v + u, y) + p*tilt(c + (i + 1)*v + u, y) + p*(1 -"
    " p)*(w + 1)",
    uses=[
        Have(
            "tilt(c + u + (i + p)*v, y) == (1 - p)*tilt(c + i*v + u, y) + p*tilt(c + (i + 1)*v + u, y)"
            " + p*(1 - p)*norm(v)**2/2",
            by=[Unfold("tilt")],
            using=[],
        ),
        Have("p*(1 - p)*norm(v)**2/2 <= p*(1 - p)*(w + 1)", using=["0 <= p <= 1", "norm(v)**2 <= 2*w + 2"]),
    ],
    **PLACE,
)

last_weight = fact(
    "lattice.last",
    "The last weight, set apart from the others.",
    given=sorts("theta", "k", "c", "y"),
    assume=["k >= 0", "theta[k] == t"],
    claim=f"{term(k='k + 1')} == exp(tilt(c + mixture(theta, mu, k) + t*mu[k], y) - b*sum(theta[j] for j in"
    " range(k)) - b*t)",
    uses=[
        Let(u="c + mixture(theta, mu, k + 1)", v="c + mixture(theta, mu, k) + t*mu[k]"),
        Have(
            "all(dot(z, u) == dot(z, v) for z in vectors)",
            by=[
                hulls.inner.at(y="z", M="k"),
                hulls.inner.at(y="z", M="k + 1"),
                Have(
                    "sum(theta[j]*dot(z, mu[j]) for j in range(k + 1))"
                    " == sum(theta[j]*dot(z, mu[j]) for j in range(k)) + theta[k]*dot(z, mu[k])",
                    using=["k >= 0"],
                ),
            ],
        ),
        Have("tilt(u, y) == tilt(v, y)", using=["u == v"]),
        Have(
            "sum(theta[j] for j in range(k + 1)) == sum(theta[j] for j in range(k)) + t",
            using=["k >= 0", "theta[k] == t"],
        ),
    ],
    **PLACE,
)


def shifted(i: str, y: str = "y") -> str:
    return f"envelope(mu, k, N, c + ({i})*mu[k], b, {y})"


def covering(y: str) -> str:
    return f"sum(exp(-a*i)*{shifted('i', y)} for i in range(N + 2))"


ONE_MORE = ["k >= 0", "N >= 0", f"b >= {PRICE}", "norm(mu[k])**2 <= 2*w + 2"]


def neighbour(i: str, value: str) -> Have:
    below = f"{term(c=f'c + ({i})*mu[k]')} <= {shifted(i)}"
    return Have(
        f"exp({value} - a*({i})) <= exp(-a*({i}))*{shifted(i)}",
        by=[envelope_member.at(c=f"c + ({i})*mu[k]"), Have(below, at=["theta"])],
        using=[below],
    )


one_more = fact(
    "lattice.step",
    "Rounding the last weight covers the envelope by a weighted sum of envelopes with one weight less.",
    given=sorts("k", "N", "c", "y"),
    assume=[*ONE_MORE, "b >= 0"],
    claim=f"envelope(mu, k + 1, N, c, b, y) <= {covering('y')}",
    uses=[
        Have(f"all(exp(-a*i)*{shifted('i')} >= 0 for i in range(N + 2))", by=[envelope_member.at(c="c + i*mu[k]")]),
        Have(
            f"all({term(k='k + 1')} <= {covering('y')} for theta in box(k + 1, N))",
            by=[
                Have(
                    "theta in box(k, N) and 0 <= theta[k] <= N",
                    by=[Unfold("box")],
                    using=["theta in box(k + 1, N)", "k >= 0"],
                ),
                Obtain("any(m <= theta[k] <= m + 1 for m in range(N + 1))", at=["floor(theta[k])"]),
                Let(p="theta[k] - m", u="mixture(theta, mu, k)", paid="b*sum(theta[j] for j in range(k))"),
                Let(low="tilt(c + m*mu[k] + u, y) - paid", high="tilt(c + (m + 1)*mu[k] + u, y) - paid"),
                Let(z="tilt(c + u + (m + p)*mu[k], y) - paid"),
                neighbour("m", "low"),
                neighbour("m + 1", "high"),
                along_a_step.at(v="mu[k]", i="m"),
                rounding.at(i="m", x="low", y="high"),
                last_weight.at(t="m + p"),
                neighbours.at(h=f"[exp(-a*i)*{shifted('i')} for i in integers]"),
            ],
        ),
        envelope_bound.at(k="k + 1", B=covering("y")),
    ],
    **PLACE,
)


def means(k: str, bound: str) -> str:
    return f"all(E(envelope(mu, {k}, N, v, b, g)) <= {bound} for v in vectors)"


mean_step = fact(
    "lattice.step.mean",
    "Each vertex multiplies the mean of the envelope by at most exp(cost).",
    given=sorts("k", "N", "c"),
    assume=[*ONE_MORE, SERIES, "B >= 0", means("k", "B")],
    claim="E(envelope(mu, k + 1, N, c, b, g)) <= B*exp(cost)",
    uses=[
        Have(
            f"all(E(exp(-a*i)*{shifted('i', 'g')}) <= B*exp(-a*i) for i in range(N + 2))",
            by=[Have(f"E({shifted('i', 'g')}) <= B", at=["c + i*mu[k]"])],
        ),
        Let(total=f"sum(E(exp(-a*i)*{shifted('i', 'g')}) for i in range(N + 2))"),
        Have(f"E({covering('g')}) == total"),
        Pointwise("total <= B*sum(exp(-a*i) for i in range(N + 2))"),
        geometric_series.at(N="N + 2"),
        one_more.at(y="g"),
        envelope_member.at(k="k + 1", y="g"),
        Have("integrable(envelope(mu, k + 1, N, c, b, g))"),
        Pointwise(f"E(envelope(mu, k + 1, N, c, b, g)) <= E({covering('g')})"),
    ],
    **PLACE,
)

no_weights = fact(
    "lattice.start",
    "Without weights, the envelope is one likelihood ratio, of mean 1.",
    given=sorts("N", "c"),
    assume=["standard(g)", "N >= 0", "b >= 0"],
    claim="E(envelope(mu, 0, N, c, b, g)) <= 1",
    uses=[
        Have("normal(dot(g, c), 0, norm(c)**2)", by=[Unfold("standard")], at=["c"]),
        Have("E(exp(1*dot(g, c))) == exp(norm(c)**2/2)", using=["normal(dot(g, c), 0, norm(c)**2)"]),
        Let(ratio="exp(-norm(c)**2/2)*exp(1*dot(g, c))"),
        Have(
            f"all({term(k='0', y='g')} <= ratio for theta in box(0, N))",
            by=[
                Have("mixture(theta, mu, 0) == 0", by=[Unfold("mixture")], using=[]),
                Have(
                    "tilt(c + mixture(theta, mu, 0), g) == dot(g, c) - norm(c)**2/2",
                    by=[Unfold("tilt")],
                    using=["mixture(theta, mu, 0) == 0"],
                ),
                Have("sum(theta[j] for j in range(0)) == 0"),
            ],
        ),
        envelope_bound.at(k=0, y="g", B="ratio"),
        envelope_member.at(k=0, y="g"),
        Have("integrable(envelope(mu, 0, N, c, b, g))"),
        Pointwise("E(envelope(mu, 0, N, c, b, g)) <= exp(-norm(c)**2/2)*E(exp(1*dot(g, c)))"),
    ],
    **PLACE,
)

mean_envelope = fact(
    "lattice.maximum",
    "The mean of the envelope of M steps is at most exp(M·cost), wherever they start.",
    given=sorts("N", "c"),
    integers=["M"],
    assume=[
        *["standard(g)", "M >= 0", "N >= 0", f"b >= {PRICE}", SERIES],
        "all(norm(mu[j])**2 <= 2*w + 2 for j in range(M))",
    ],
    claim="E(envelope(mu, M, N, c, b, g)) <= exp(M*cost)",
    uses=[
        Induction(
            f"all({means('k', 'exp(k*cost)')} for k in range(M + 1))",
            base=[Have(means("0", "exp(0*cost)"), by=[no_weights.at(c="v")])],
            step=[
                Have("norm(mu[k])**2 <= 2*w + 2"),
                Have(means("k + 1", "exp((k + 1)*cost)"), by=[mean_step.at(c="v", B="exp(k*cost)")]),
            ],
        ),
        Have("E(envelope(mu, M, N, c, b, g)) <= exp(M*cost)", at=["M", "c"]),
    ],
    **PLACE,
)

STEPS = "[1/(sigma*m)*mu[j] for j in integers]"
WHOLE = f"envelope({STEPS}, M, N, -1/sigma*c, b, z)"

on_the_hull = fact(
    "lattice.hull",
    "With steps μ_j/(σm), the weights of each point of the hull add up to m. So the envelope bounds the offset.",
    given=sorts("N", "c"),
    vectors="z",
    integers=["M"],
    assume=["M >= 1", "sigma > 0", "0 < m <= N", "b >= 0"],
    claim=f"offset_sup({HULL}, c, sigma*z) <= 2*sigma**2*(log({WHOLE}) + b*m)",
    uses=[
        Let(nu=STEPS, start="-1/sigma*c"),
        envelope_member.at(mu="nu", k="M", c="start", y="z"),
        Let(W=WHOLE),
        Have(
            f"all(2*dot(sigma*z, u - c) - norm(u - c)**2 <= 2*sigma**2*(log(W) + b*m) for u in {HULL})",
            by=[
                *hulls.averaged("eta", "u"),
                Let(zeta="[m*eta[j] for j in integers]", v="start + mixture(zeta, nu, M)"),
                Have(
                    "all(0 <= zeta[j] <= N for j in range(M))",
                    by=[Have("0 <= eta[j] <= sum(eta[i] for i in range(M))"), Have("eta[j] <= 1")],
                ),
                Have("zeta in box(M, N)", by=[Unfold("box")], using=["all(0 <= zeta[j] <= N for j in range(M))"]),
                Have("sum(zeta[j] for j in range(M)) == m", using=["sum(eta[j] for j in range(M)) == 1"]),
                Have(
                    "all(dot(x, sigma*v) == dot(x, u - c) for x in vectors)",
                    by=[
                        hulls.inner.at(y="x", theta="zeta", mu="nu"),
                        Have("dot(x, u) == sum(eta[j]*dot(x, mu[j]) for j in range(M))"),
                        Pointwise(
                            "sigma*sum(zeta[j]*dot(x, nu[j]) for j in range(M))"
                            " == sum(eta[j]*dot(x, mu[j]) for j in range(M))"
                        ),
                    ],
                ),
                hulls.alike.at(u="sigma*v", v="u - c"),
                Have(
                    "2*dot(sigma*z, u - c) - norm(u - c)**2 == 2*sigma**2*tilt(v, z)",
                    by=[
                        Have(
                            "2*dot(sigma*z, sigma*v) - norm(sigma*v)**2 == 2*sigma**2*tilt(v, z)",
                            by=[Unfold("tilt")],
                            using=["sigma > 0", "m > 0"],
                        ),
                    ],
                ),
                Have("exp(tilt(v, z) - b*sum(zeta[j] for j in range(M))) <= W", at=["zeta"]),
                Have(
                    "tilt(v, z) <= log(W) + b*m",
                    using=[
                        "exp(tilt(v, z) - b*sum(zeta[j] for j in range(M))) <= W",
                        "sum(zeta[j] for j in range(M)) == m",
                    ],
                ),
            ],
        ),
        hulls.vertex.at(k=0),
        suprema.offset_bound.at(K=HULL, u="mu[0]", y="sigma*z", B="2*sigma**2*(log(W) + b*m)"),
    ],
    **PLACE,
)

POINTS = ["standard(g)", "largest_norm(mu, M) <= S", "S > 0"]
RATIO = f"exp(offset_sup({HULL}, c, sigma*g)/(2*sigma**2))"

wills = fact(
    "lattice.wills",
    "The mean of the largest likelihood ratio over a hull, which is its Wills functional, is at most exp(τS/σ +"
    " M·cost).",
    vectors="c",
    integers=["M"],
    assume=[*POINTS, "sigma > 0", *TUNED],
    claim=f"E({RATIO}) <= exp(tau*S/sigma + M*cost)",
    uses=[
        each_norm,
        positive_price,
        Let(h="sqrt(2*w + 2)", m="S/(sigma*h)", b="tau*sqrt(2*w + 2)"),
        Have("h > 0 and h**2 == 2*w + 2", using=["w > 0"]),
        Have("m > 0 and b >= 0", using=["h > 0", "S > 0", "sigma > 0", "tau > 0"]),
        Obtain("any(m <= N for N in integers)", at=["ceil(m)"]),
        Let(nu=STEPS, start="-1/sigma*c"),
        Have(
            "all(norm(nu[j])**2 <= 2*w + 2 for j in range(M))",
            by=[
                Have("norm(mu[j]) <= S"),
                Have("norm(nu[j])**2 == (1/(sigma*m))**2*norm(mu[j])**2", using=["m > 0", "sigma > 0"]),
                Let(r="norm(mu[j])"),
                Have("(1/(sigma*m))**2*r**2 <= h**2", using=["0 <= r <= S", "h > 0", "S > 0", "sigma > 0"]),
            ],
        ),
        mean_envelope.at(mu="nu", c="start"),
        on_the_hull.at(z="g"),
        Let(W="envelope(nu, M, N, start, b, g)", offset=f"offset_sup({HULL}, c, sigma*g)"),
        Have("offset/(2*sigma**2) <= log(W) + b*m", using=["offset <= 2*sigma**2*(log(W) + b*m)", "sigma > 0"]),
        Have(f"{RATIO} <= exp(b*m)*W", using=["offset/(2*sigma**2) <= log(W) + b*m"]),
        Have(f"integrable({RATIO})"),
        Pointwise(f"E({RATIO}) <= exp(b*m)*E(W)"),
        Have("b*m == tau*S/sigma", using=["h > 0", "sigma > 0"]),
        Have("exp(b*m)*E(W) <= exp(tau*S/sigma + M*cost)", using=["b*m == tau*S/sigma", "E(W) <= exp(M*cost)"]),
    ],
    **PLACE,
)
