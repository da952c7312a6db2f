"""The support function and the offset of a set, which are the suprema that Gaussian widths average."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import bases, vectors
from theory.papers.textbook.letters import define, lemma

define("support_function(K, y)", "sup(dot(y, u) for u in K)", "the largest y·u over K", r"h_{#1}(#2)")
define(
    "offset_sup(K, c, y)",
    "sup(2*dot(y, u - c) - norm(u - c)**2 for u in K)",
    "the largest 2y·v - |v|² over v in K - c",
    r"Z_{#1 - #2}(#3)",
)
define(
    "in_absolute_hull(K, mu, M)",
    "all(dot(y, u) <= t for y in vectors for t in reals for u in K "
    "if t > 0 and all(abs(dot(y, mu[j])) <= t for j in range(M)))",
    "K lies in the convex hull of the points ±μ_j: in each half-space that holds these",
    r"#1 \subseteq \operatorname{conv}_{#3}(\pm #2)",
)

BOUNDED = ["u in K", "all(norm(v) <= s for v in K)"]

support_bound = lemma(
    "support.bound",
    "A bound on each inner product bounds the support function.",
    assume=["u in K", "all(dot(y, v) <= B for v in K)"],
    claim="support_function(K, y) <= B",
    uses=[Pointwise("sup(dot(y, v) for v in K) <= B", at=["u"]), Unfold("support_function")],
)

support_member = lemma(
    "support.member",
    "The support function of a bounded set lies between any one inner product and s|y|.",
    assume=BOUNDED,
    claim="dot(y, u) <= support_function(K, y) <= s*norm(y)",
    uses=[
        Have("all(dot(y, v) <= s*norm(y) for v in K)", by=[vectors.cauchy_schwarz.at(u="y"), Have("norm(v) <= s")]),
        support_bound.at(B="s*norm(y)"),
        Unfold("support_function"),
    ],
)

support_lipschitz = lemma(
    "support.lipschitz",
    "It is Lipschitz.",
    assume=BOUNDED,
    claim="support_function(K, y) <= support_function(K, z) + s*norm(y - z)",
    uses=[
        support_member.at(y="z"),
        Have(
            "all(dot(y, v) <= support_function(K, z) + s*norm(y - z) for v in K)",
            by=[support_member.at(u="v", y="z"), support_member.at(u="v", y="y - z")],
        ),
        support_bound.at(B="support_function(K, z) + s*norm(y - z)"),
    ],
)

offset_bound = lemma(
    "offset.bound",
    "A bound at each point bounds the offset.",
    assume=["u in K", "all(2*dot(y, v - c) - norm(v - c)**2 <= B for v in K)"],
    claim="offset_sup(K, c, y) <= B",
    uses=[Pointwise("sup(2*dot(y, v - c) - norm(v - c)**2 for v in K) <= B", at=["u"]), Unfold("offset_sup")],
)

offset_member = lemma(
    "offset.member",
    "The offset lies between its term at any one point and |y|².",
    assume=["u in K"],
    claim="2*dot(y, u - c) - norm(u - c)**2 <= offset_sup(K, c, y) <= norm(y)**2",
    uses=[
        Have("all(2*dot(y, v - c) - norm(v - c)**2 <= norm(y)**2 for v in K)", by=[Have("norm(y - v + c)**2 >= 0")]),
        offset_bound.at(B="norm(y)**2"),
        Unfold("offset_sup"),
    ],
)

offset_moved = lemma(
    "offset.moved",
    "The offset is |y|² less the squared distance from c + y to the set, so only c + y matters in the difference.",
    assume=["u in K", "c + y == w + z"],
    claim="offset_sup(K, c, y) <= offset_sup(K, w, z) + norm(y)**2 - norm(z)**2",
    uses=[
        offset_member.at(c="w", y="z"),
        Let(B="offset_sup(K, w, z) + norm(y)**2 - norm(z)**2"),
        Have(
            "all(2*dot(y, v - c) - norm(v - c)**2 <= B for v in K)",
            by=[
                offset_member.at(u="v", c="w", y="z"),
                Have("norm(c + y - v)**2 == norm(w + z - v)**2", using=["c + y == w + z"]),
            ],
        ),
        offset_bound,
    ],
)

offset_near = lemma(
    "offset.near",
    "Where the set reaches no further than B along z, the offset is small near z.",
    assume=["u in K", "all(dot(z, v) <= B + dot(z, c) for v in K)", "sigma > 0"],
    claim="offset_sup(K, c, sigma*y) <= 2*sigma*B + sigma**2*norm(y - z)**2",
    uses=[
        Let(T="2*sigma*B + sigma**2*norm(y - z)**2"),
        Have(
            "all(2*dot(sigma*y, v - c) - norm(v - c)**2 <= T for v in K)",
            by=[
                Have("dot(z, v - c) <= B"),
                Have("sigma*dot(z, v - c) <= sigma*B", using=["dot(z, v - c) <= B", "sigma > 0"]),
                Have("norm(sigma*(y - z) - v + c)**2 >= 0"),
            ],
        ),
        offset_bound.at(y="sigma*y", B="T"),
    ],
)

same_member = lemma(
    "member.same",
    "A vector that equals a member of a set is one.",
    assume=["u in K", "u == v"],
    claim="v in K",
)

hull_vertex = lemma(
    "hull.half_space",
    "A half-space that holds the points holds their hull.",
    assume=["u in hull(mu, M)", "all(dot(y, mu[j]) <= B for j in range(M))"],
    claim="dot(y, u) <= B",
    uses=[
        Obtain("any(u == mixture(theta, mu, M) for theta in simplex(M))", by=[Unfold("hull")]),
        Unfold("simplex", "mixture"),
    ],
)

hull_enclosed = lemma(
    "hull.enclosed",
    "A part of the hull lies in the hull of the points and their opposites.",
    assume=["all(u in hull(mu, M) for u in K)"],
    claim="in_absolute_hull(K, mu, M)",
    uses=[
        Have(
            "dot(y, u) <= t",
            fix={"y": "vector", "t": "real", "u": "vector"},
            assume=["u in K", "all(abs(dot(y, mu[j])) <= t for j in range(M))"],
            by=[hull_vertex.at(B="t")],
        ),
        Unfold("in_absolute_hull"),
    ],
)

hull_spanned = lemma(
    "hull.spanned",
    "A subspace that holds the points holds their hull.",
    assume=["spans(b, d, mu, M)", "u in hull(mu, M)"],
    claim="projected(b, d, u) == u",
    uses=[
        Let(p="projected(b, d, u)"),
        Have("orthonormal(b, d)", by=[Unfold("spans")]),
        Have(
            "all(dot(u - p, mu[j]) <= 0 for j in range(M))",
            by=[Have("projected(b, d, mu[j]) == mu[j]", by=[Unfold("spans")]), bases.adjoint.at(u="mu[j]", y="u")],
        ),
        hull_vertex.at(y="u - p", B=0),
        bases.parseval.at(y="u"),
        Have("norm(u - p)**2 <= 0", using=["dot(u - p, u) <= 0", "dot(u, p) == norm(p)**2"]),
    ],
)
