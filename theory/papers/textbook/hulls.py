"""Convex hulls and nearest points."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import counting, suprema, vectors
from theory.papers.textbook.letters import cite, define, lemma

define(
    "closed_convex(K)",
    "convex_set(K) and all(any(is_nearest(u, K, y) for u in vectors) for y in vectors)",
    "K is convex and has a point nearest to each y; in Rⁿ, that is to be closed, convex and not empty",
    r"#1 \text{ is closed and convex}",
)
define(
    "projection(K, y)",
    "some(u for u in vectors if is_nearest(u, K, y))",
    "the point of K nearest to y",
    r"\Pi_{#1}(#2)",
)

WEIGHTS = {"theta": "real[]"}
HULL = "hull(mu, M)"


def weights(name: str, point: str, points: str = "mu", count: str = "M") -> Obtain:
    """The step that names the weights of a point of a hull."""
    found = f"any({point} == mixture({name}, {points}, {count}) for {name} in simplex({count}))"
    return Obtain(found, by=[Unfold("hull")])


alike = lemma(
    "vectors.alike",
    "Two vectors with the same inner products are equal.",
    assume=["all(dot(y, u) == dot(y, v) for y in vectors)"],
    claim="u == v",
    uses=[Have("u == v", at=["u - v"])],
)

inner = lemma(
    "mixture.inner",
    "An inner product with a weighted sum of points is the weighted sum of the inner products.",
    given=WEIGHTS,
    claim="dot(y, mixture(theta, mu, M)) == sum(theta[j]*dot(y, mu[j]) for j in range(M))",
    uses=[Unfold("mixture")],
)

member = lemma(
    "hull.member",
    "A vector whose inner products are a weighted mean of those of the points lies in their hull.",
    given=WEIGHTS,
    assume=[
        "all(theta[j] >= 0 for j in range(M))",
        "sum(theta[j] for j in range(M)) == 1",
        "all(dot(y, u) == sum(theta[j]*dot(y, mu[j]) for j in range(M)) for y in vectors)",
    ],
    claim=f"u in {HULL}",
    uses=[
        Have("theta in simplex(M)", by=[Unfold("simplex")]),
        Have("all(dot(y, u) == dot(y, mixture(theta, mu, M)) for y in vectors)", by=[inner]),
        alike.at(v="mixture(theta, mu, M)"),
        Have(
            f"u in {HULL}",
            by=[Unfold("hull")],
            at=["theta"],
            using=["theta in simplex(M)", "u == mixture(theta, mu, M)"],
        ),
    ],
)

COMBINED = "all(dot(y, {u}) == sum({t}[j]*dot(y, {mu}[j]) for j in range({M})) for y in vectors)"


def averaged(name: str, point: str, points: str = "mu", count: str = "M") -> list[Obtain | Have]:
    """Steps that name the weights of a point of a hull, and say all that there is to know of them."""
    proper = f"all({name}[j] >= 0 for j in range({count})) and sum({name}[j] for j in range({count})) == 1"
    return [
        weights(name, point, points, count),
        Have(proper, by=[Unfold("simplex")], using=[f"{name} in simplex({count})"]),
        Have(COMBINED.format(u=point, t=name, mu=points, M=count), by=[inner.at(theta=name, mu=points, M=count)]),
    ]


vertex = lemma(
    "hull.vertex",
    "Each of the points lies in their hull.",
    given={"k": "integer"},
    assume=["0 <= k < M"],
    claim=f"mu[k] in {HULL}",
    uses=[
        Let(theta="[1 if k == j else 0 for j in integers]"),
        counting.one_point.at(a=0, b="M", m="k", f="[1 for j in integers]"),
        Have(
            COMBINED.format(u="mu[k]", t="theta", mu="mu", M="M"),
            by=[
                counting.one_point.at(a=0, b="M", m="k", f="[dot(y, mu[j]) for j in integers]"),
                Pointwise(
                    "sum(theta[j]*dot(y, mu[j]) for j in range(M)) == sum((dot(y, mu[j]) if k"
                    " == j else 0) for j in range(M))"
                ),
            ],
        ),
        member.at(u="mu[k]"),
    ],
)

in_ball = lemma(
    "hull.norm",
    "A ball that holds the points holds their hull.",
    assume=[f"u in {HULL}", "all(norm(mu[j]) <= S for j in range(M))"],
    claim="norm(u) <= S",
    uses=[
        Have(
            "M >= 1",
            by=[*averaged("theta", "u")[:2], Cases("M >= 1", otherwise=[Have("sum(theta[j] for j in range(M)) == 0")])],
        ),
        Have("S >= 0", by=[Have("norm(mu[0]) <= S")]),
        Have(
            "all(dot(u, mu[j]) <= S*norm(u) for j in range(M))",
            by=[vectors.cauchy_schwarz.at(v="mu[j]"), Have("norm(mu[j]) <= S")],
        ),
        suprema.hull_vertex.at(y="u", B="S*norm(u)"),
        Have("norm(u) <= S", using=["dot(u, u) <= S*norm(u)", "S >= 0"]),
    ],
)

moved = lemma(
    "hull.moved",
    "Scaling and shifting the points does the same to their hull.",
    assume=[f"u in {HULL}"],
    claim="r*(u - c) in hull([r*(mu[j] - c) for j in integers], M)",
    uses=[
        *averaged("theta", "u"),
        Let(nu="[r*(mu[j] - c) for j in integers]"),
        Have(
            COMBINED.format(u="r*(u - c)", t="theta", mu="nu", M="M"),
            by=[
                Have("dot(y, u) == sum(theta[j]*dot(y, mu[j]) for j in range(M))"),
                Pointwise(
                    "sum(theta[j]*dot(y, nu[j]) for j in range(M)) == r*sum(theta[j]*dot(y, mu[j]) for j in range(M))"
                    " - r*dot(y, c)*sum(theta[j] for j in range(M))"
                ),
            ],
        ),
        member.at(u="r*(u - c)", mu="nu"),
    ],
)

convex = lemma(
    "hull.convex",
    "A hull is convex.",
    claim=f"convex_set({HULL})",
    uses=[
        Have(
            f"(1 - t)*u + t*v in {HULL}",
            fix={"u": "vector", "v": "vector", "t": "real"},
            assume=[f"u in {HULL}", f"v in {HULL}", "0 <= t <= 1"],
            by=[
                *averaged("theta", "u"),
                *averaged("eta", "v"),
                Let(mix="[(1 - t)*theta[j] + t*eta[j] for j in integers]"),
                Have("all(mix[j] >= 0 for j in range(M))", by=[Have("theta[j] >= 0 and eta[j] >= 0")]),
                Pointwise(
                    "sum(mix[j] for j in range(M)) == (1 - t)*sum(theta[j] for j in range(M))"
                    " + t*sum(eta[j] for j in range(M))"
                ),
                Have(
                    COMBINED.format(u="(1 - t)*u + t*v", t="mix", mu="mu", M="M"),
                    by=[
                        Have("dot(y, u) == sum(theta[j]*dot(y, mu[j]) for j in range(M))"),
                        Have("dot(y, v) == sum(eta[j]*dot(y, mu[j]) for j in range(M))"),
                        Pointwise(
                            "sum(mix[j]*dot(y, mu[j]) for j in range(M)) == "
                            "(1 - t)*sum(theta[j]*dot(y, mu[j]) for j in range(M))"
                            " + t*sum(eta[j]*dot(y, mu[j]) for j in range(M))"
                        ),
                    ],
                ),
                member.at(u="(1 - t)*u + t*v", theta="mix"),
            ],
        ),
        Unfold("convex_set"),
    ],
)

attained = cite(
    "hull.nearest",
    "The hull of finitely many points is compact, so it has a point nearest to any given one.",
    reference="Weierstrass's theorem; Rockafellar, Convex Analysis (1970), Sections 17 and 27",
    assume=["M >= 1"],
    claim=f"any(is_nearest(u, {HULL}, y) for u in vectors)",
)

closed = lemma(
    "hull.closed",
    "A hull is closed and convex.",
    assume=["M >= 1"],
    claim=f"closed_convex({HULL})",
    uses=[
        convex,
        Have(f"all(any(is_nearest(u, {HULL}, y) for u in vectors) for y in vectors)", by=[attained]),
        Unfold("closed_convex"),
    ],
)

segment = lemma(
    "convex.segment",
    "A closed convex set holds the segment between two of its points.",
    assume=["closed_convex(K)", "u in K", "v in K", "0 <= t <= 1"],
    claim="(1 - t)*u + t*v in K",
    uses=[
        Have("convex_set(K)", by=[Unfold("closed_convex")]),
        Have("(1 - t)*u + t*v in K", by=[Unfold("convex_set")], at=["u", "v", "t"]),
    ],
)

is_projection = lemma(
    "projection.nearest",
    "The projection on a closed convex set exists, and is a nearest point.",
    assume=["closed_convex(K)"],
    claim="is_nearest(projection(K, y), K, y) and projection(K, y) in K",
    uses=[
        Have("any(is_nearest(u, K, y) for u in vectors)", by=[Unfold("closed_convex")]),
        Have("is_nearest(projection(K, y), K, y)", by=[Unfold("projection")]),
        Unfold("is_nearest"),
    ],
)

obtuse = lemma(
    "projection.obtuse",
    "Seen from the projection of y, no point of the set makes an acute angle with y. So none is nearer.",
    assume=["closed_convex(K)", "v in K"],
    let={"p": "projection(K, y)"},
    claim="dot(y - p, v - p) <= 0 and norm(p - y)**2 <= norm(v - y)**2",
    uses=[
        is_projection,
        Have("norm(p - y)**2 <= norm(v - y)**2", by=[Unfold("is_nearest")]),
        Let(a="dot(y - p, v - p)", q="norm(v - p)**2"),
        Have("q >= 0"),
        Cases(
            "a > 0",
            then=[
                Let(t="a/(a + q)"),
                Have("0 < t <= 1", using=["a > 0", "q >= 0"]),
                segment.at(u="p"),
                Have("norm(p - y)**2 <= norm((1 - t)*p + t*v - y)**2", by=[Unfold("is_nearest")]),
                Have("2*t*a <= t**2*q", using=["norm(p - y)**2 <= norm((1 - t)*p + t*v - y)**2"]),
                Have("a <= 0", using=["2*t*a <= t**2*q", "a > 0", "q >= 0"]),
            ],
        ),
    ],
)

basic = lemma(
    "projection.basic",
    "The basic inequality of least squares: a point c of the set beats the fit by at most the offset at c.",
    assume=["closed_convex(K)", "c in K"],
    let={"p": "projection(K, z + y)"},
    claim="norm(p - z)**2 - norm(c - z)**2 <= offset_sup(K, c, y)",
    uses=[is_projection.at(y="z + y"), obtuse.at(y="z + y", v="c"), suprema.offset_member.at(u="p")],
)
