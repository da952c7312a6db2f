"""Convex hulls and nearest points."""

from theory import Cases, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.ledger.steps import Step
from theory.papers.textbook import counting, minima, suprema, vectors
from theory.papers.textbook.letters import define, lemma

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


def scores(weight: str, count: str) -> str:
    return f"sum({weight}*dot(y, mu[j]) for j in range({count}))"


last_term = lemma(
    "sum.last_apart",
    "The last term of a sum, set apart.",
    given={"f": "real[]"},
    assume=["M >= 0"],
    claim="sum(f[j] for j in range(M + 1)) == sum(f[j] for j in range(M)) + f[M]",
)


def last_apart(term: str) -> Step:
    return last_term.at(f=f"[{term} for j in integers]")


joined = lemma(
    "hull.joined",
    "The segment from a point of a hull to one more point lies in the larger hull.",
    assume=["M >= 0", f"u in {HULL}", "0 <= t <= 1"],
    claim="(1 - t)*u + t*mu[M] in hull(mu, M + 1)",
    uses=[
        *averaged("theta", "u"),
        Let(eta="[(1 - t)*theta[j] if j < M else t for j in integers]"),
        Have("all(eta[j] >= 0 for j in range(M + 1))", by=[Cases("j < M", then=[Have("theta[j] >= 0")])]),
        last_apart("eta[j]"),
        Pointwise("sum(eta[j] for j in range(M)) == (1 - t)*sum(theta[j] for j in range(M))"),
        Have(
            COMBINED.format(u="(1 - t)*u + t*mu[M]", t="eta", mu="mu", M="M + 1"),
            by=[
                Have(f"dot(y, u) == {scores('theta[j]', 'M')}"),
                last_apart("eta[j]*dot(y, mu[j])"),
                Pointwise(f"{scores('eta[j]', 'M')} == (1 - t)*{scores('theta[j]', 'M')}"),
            ],
        ),
        member.at(u="(1 - t)*u + t*mu[M]", theta="eta", M="M + 1"),
    ],
)

ON_SEGMENT = f"any(0 <= t <= 1 and w == (1 - t)*u + t*mu[M] for t in reals for u in {HULL})"


def _split(*steps: Step) -> list[Step]:
    """The steps show that the first M weights, at each y, give (1 - x) times the point p."""
    return [
        Have(
            "all(dot(y, w) == dot(y, (1 - x)*p + x*mu[M]) for y in vectors)",
            by=[Have(f"dot(y, w) == {scores('theta[j]', 'M + 1')}"), last_apart("theta[j]*dot(y, mu[j])"), *steps],
        ),
        alike.at(u="w", v="(1 - x)*p + x*mu[M]"),
        Have(ON_SEGMENT, at=["x", "p"]),
    ]


split = lemma(
    "hull.split",
    "Each point of the larger hull lies on such a segment.",
    assume=["M >= 1", "w in hull(mu, M + 1)"],
    claim=ON_SEGMENT,
    uses=[
        *averaged("theta", "w", count="M + 1"),
        Let(x="theta[M]", rest="sum(theta[j] for j in range(M))"),
        last_apart("theta[j]"),
        Have("all(theta[j] >= 0 for j in range(M))"),
        Have("x >= 0 and rest >= 0"),
        Have("0 <= x <= 1 and rest == 1 - x"),
        Cases(
            "x < 1",
            then=[
                Let(eta="[theta[j]/(1 - x) for j in integers]", p="mixture(eta, mu, M)"),
                Have("all(eta[j] >= 0 for j in range(M))", by=[Have("theta[j] >= 0")]),
                Pointwise("sum(eta[j] for j in range(M)) == 1/(1 - x)*rest"),
                Have(COMBINED.format(u="p", t="eta", mu="mu", M="M"), by=[inner.at(theta="eta")]),
                member.at(u="p", theta="eta"),
                *_split(
                    inner.at(theta="eta"), Pointwise(f"{scores('theta[j]', 'M')} == (1 - x)*{scores('eta[j]', 'M')}")
                ),
            ],
            otherwise=[
                Let(p="mu[0]"),
                vertex.at(k=0),
                Have(
                    "all(theta[j] == 0 for j in range(M))",
                    by=[Have("0 <= theta[j] <= rest", using=["all(theta[i] >= 0 for i in range(M))", "0 <= j < M"])],
                ),
                *_split(
                    Have(f"{scores('theta[j]', 'M')} == 0", using=["all(theta[j] == 0 for j in range(M))"]),
                    Have("x == 1"),
                ),
            ],
        ),
    ],
)

one_point = lemma(
    "hull.one_point",
    "The hull of one point is that point, which is therefore the nearest.",
    claim="any(is_nearest(u, hull(mu, 1), y) for u in vectors)",
    uses=[
        vertex.at(k=0, M=1),
        Have(
            "all(norm(mu[0] - y)**2 <= norm(v - y)**2 for v in hull(mu, 1))",
            by=[weights("theta", "v", count="1"), Have("v == mu[0]", by=[Unfold("simplex", "mixture")])],
        ),
        Have("is_nearest(mu[0], hull(mu, 1), y)", by=[Unfold("is_nearest")]),
    ],
)


def has_nearest(count: str) -> str:
    return f"all(any(is_nearest(u, hull(mu, {count}), z) for u in vectors) for z in vectors)"


one_more = lemma(
    "hull.one_more",
    "A hull is a cone over that of its other points, so it has nearest points if that has.",
    assume=["M >= 1", has_nearest("M")],
    claim="any(is_nearest(u, hull(mu, M + 1), y) for u in vectors)",
    uses=[
        Let(K=HULL, v="mu[M]", S="sum(norm(mu[j]) for j in range(M))"),
        Have("all(norm(mu[j]) <= S for j in range(M))", using=[]),
        Have("all(norm(u) <= S for u in K)", by=[in_ball]),
        minima.in_cone,
        Obtain(minima.ON_CONE),
        Let(p="(1 - t)*u + t*v"),
        joined,
        Have(
            "all(norm(p - y)**2 <= norm(z - y)**2 for z in hull(mu, M + 1))",
            by=[
                split.at(w="z"),
                Obtain("any(0 <= r <= 1 and z == (1 - r)*c + r*v for r in reals for c in K)"),
                Have(f"norm(p - y) <= {minima.distance('r', 'c')}", at=["r", "c"]),
                Have(
                    "norm(p - y) <= norm(z - y)",
                    using=[f"norm(p - y) <= {minima.distance('r', 'c')}", "z == (1 - r)*c + r*v"],
                ),
                Have("norm(p - y)**2 <= norm(z - y)**2", using=["0 <= norm(p - y) <= norm(z - y)"]),
            ],
        ),
        Have("is_nearest(p, hull(mu, M + 1), y)", by=[Unfold("is_nearest")]),
    ],
)

attained = lemma(
    "hull.nearest",
    "The hull of finitely many points has a point nearest to any given one.",
    assume=["M >= 1"],
    claim=f"any(is_nearest(u, {HULL}, y) for u in vectors)",
    uses=[
        Induction(
            f"all({has_nearest('k')} for k in range(1, M + 1))",
            base=[Have(has_nearest("1"), by=[one_point.at(y="z")])],
            step=[Have(has_nearest("k + 1"), by=[one_more.at(M="k", y="z")])],
        ),
        Have(f"any(is_nearest(u, {HULL}, y) for u in vectors)", at=["M", "y"]),
    ],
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
