"""Orthonormal lists, projections, and the dimension of a span: Parseval, Bessel and Gram-Schmidt."""

from theory import Cases, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import counting
from theory.papers.textbook.letters import define, lemma

define(
    "orthonormal(b, d)",
    "d >= 0 and all(dot(b[i], b[j]) == (1 if i == j else 0) for i in range(d) for j in range(d))",
    "the first d vectors of b have length 1 and are at right angles",
    r"{#1}_{<#2} \text{ is orthonormal}",
)
define(
    "projected(b, d, y)",
    "sum(dot(y, b[i])*b[i] for i in range(d))",
    "the projection of y on the span of d orthonormal vectors",
    r"P_{#1, #2}(#3)",
)
define(
    "space_dimension(n)",
    "any(orthonormal(b, n) and all(projected(b, n, u) == u for u in vectors) for b in families(vectors))",
    "the space has an orthonormal basis of n vectors, so it is Rⁿ",
    r"\dim = #1",
)
define(
    "spans(b, d, mu, M)",
    "orthonormal(b, d) and all(projected(b, d, mu[j]) == mu[j] for j in range(M))",
    "the M points lie in the span of d orthonormal vectors",
    r"{#3}_{<#4} \subseteq \operatorname{span} {#1}_{<#2}",
)
define(
    "span_dimension(mu, M)",
    "min(d for d in range(M + 1) if any(spans(b, d, mu, M) for b in families(vectors)))",
    "the rank of the first M points: the dimension of their span",
    r"\operatorname{rank}_{#2}(#1)",
)

ORTHONORMAL = "orthonormal(b, d)"


def squares(y: str, b: str = "b", d: str = "d") -> str:
    return f"sum(dot({y}, {b}[i])**2 for i in range({d}))"


expansion = lemma(
    "projection.expansion",
    "An inner product with a projection, in coordinates.",
    claim="dot(v, projected(b, d, y)) == sum(dot(y, b[i])*dot(v, b[i]) for i in range(d))",
    uses=[Unfold("projected")],
)

symmetric = lemma(
    "projection.symmetric",
    "A projection may be moved to the other side of an inner product.",
    claim="dot(v, projected(b, d, y)) == dot(projected(b, d, v), y)",
    uses=[expansion, expansion.at(v="y", y="v")],
)

adjoint = lemma(
    "projection.adjoint",
    "A vector of the span sees only the projection of another.",
    assume=["projected(b, d, u) == u"],
    claim="dot(y, u) == dot(projected(b, d, y), u)",
    uses=[symmetric.at(v="y", y="u")],
)

coordinate = lemma(
    "projection.coordinate",
    "A projection keeps each coordinate.",
    given={"j": "integer"},
    assume=[ORTHONORMAL, "0 <= j < d"],
    claim="dot(b[j], projected(b, d, y)) == dot(y, b[j])",
    uses=[
        expansion.at(v="b[j]"),
        Pointwise(
            "sum(dot(y, b[i])*dot(b[j], b[i]) for i in range(d)) == sum((dot(y, b[i]) if j == i else 0) "
            "for i in range(d))",
            by=[Have("dot(b[j], b[i]) == (1 if j == i else 0)", by=[Unfold("orthonormal")])],
        ),
        counting.one_point.at(a=0, b="d", m="j", f="[dot(y, b[i]) for i in integers]"),
    ],
)

parseval = lemma(
    "parseval",
    "The squared length of a projection is the sum of its squared coordinates.",
    assume=[ORTHONORMAL],
    let={"p": "projected(b, d, y)"},
    claim=f"norm(p)**2 == {squares('y')} and dot(y, p) == norm(p)**2",
    uses=[
        expansion.at(v="p"),
        expansion.at(v="y"),
        Pointwise(f"sum(dot(y, b[i])*dot(p, b[i]) for i in range(d)) == {squares('y')}", by=[coordinate.at(j="i")]),
    ],
)

bessel = lemma(
    "bessel",
    "Bessel's inequality, with what it lacks.",
    assume=[ORTHONORMAL],
    let={"p": "projected(b, d, y)"},
    claim="norm(p)**2 + norm(y - p)**2 == norm(y)**2 and norm(p) <= norm(y)",
    uses=[parseval, Have("norm(p)**2 + norm(y - p)**2 == norm(y)**2", using=["dot(y, p) == norm(p)**2"])],
)

in_span = lemma(
    "projection.in_span",
    "A vector whose coordinates account for all its length lies in the span.",
    assume=[ORTHONORMAL, f"{squares('y')} >= norm(y)**2"],
    claim="projected(b, d, y) == y",
    uses=[parseval, Have("norm(y - projected(b, d, y))**2 <= 0")],
)

NEXT = {"a": "[w if i == d else b[i] for i in integers]"}

extended = lemma(
    "orthonormal.extended",
    "A unit vector at right angles to an orthonormal list extends it.",
    assume=[ORTHONORMAL, "norm(w)**2 == 1", "all(dot(b[i], w) == 0 for i in range(d))"],
    let=NEXT,
    claim=f"orthonormal(a, d + 1) and all({squares('y', 'a', 'd + 1')} == {squares('y')} + dot(y, w)**2 "
    "for y in vectors)",
    uses=[
        Have("d >= 0", by=[Unfold("orthonormal")]),
        Have(
            "all(dot(a[i], a[j]) == (1 if i == j else 0) for i in range(d + 1) for j in range(d + 1))",
            by=[
                Have("implies(i < d and j < d, dot(b[i], b[j]) == (1 if i == j else 0))", by=[Unfold("orthonormal")]),
                Have("implies(i < d, dot(b[i], w) == 0) and implies(j < d, dot(b[j], w) == 0)"),
                Cases("i == d", then=[Cases("j == d")], otherwise=[Cases("j == d")]),
            ],
        ),
        Have("orthonormal(a, d + 1)", by=[Unfold("orthonormal")]),
        Have(
            f"all({squares('y', 'a', 'd + 1')} == {squares('y')} + dot(y, w)**2 for y in vectors)",
            by=[
                Pointwise(f"{squares('y', 'a')} == {squares('y')}"),
                Have(f"{squares('y', 'a', 'd + 1')} == {squares('y', 'a')} + dot(y, w)**2", using=["d >= 0"]),
            ],
        ),
    ],
)

one_more = lemma(
    "gram_schmidt.step",
    "One more point needs at most one more orthonormal vector.",
    assume=["spans(b, d, mu, M)", "projected(b, d, mu[M]) != mu[M]"],
    claim="any(spans(a, d + 1, mu, M + 1) for a in families(vectors))",
    uses=[
        Have(ORTHONORMAL, by=[Unfold("spans")]),
        Let(v="mu[M]", p="projected(b, d, v)", r="norm(v - p)"),
        Have("r > 0", using=["p != v"]),
        Obtain("any(w == (1/r)*(v - p) for w in vectors)", at=["(1/r)*(v - p)"]),
        Have("all(r*dot(y, w) == dot(y, v - p) for y in vectors)", using=["w == (1/r)*(v - p)", "r > 0"]),
        Have("norm(w)**2 == 1", using=["w == (1/r)*(v - p)", "r > 0"]),
        Have(
            "all(dot(b[i], w) == 0 for i in range(d))",
            by=[coordinate.at(j="i", y="v"), Have("r*dot(b[i], w) == dot(b[i], v - p)")],
        ),
        extended,
        Let(**NEXT),
        Have(
            "all(projected(a, d + 1, mu[j]) == mu[j] for j in range(M + 1))",
            by=[
                parseval.at(y="mu[j]"),
                Have(f"{squares('mu[j]', 'a', 'd + 1')} == {squares('mu[j]')} + dot(mu[j], w)**2", at=["mu[j]"]),
                Have(
                    "norm(projected(b, d, mu[j]))**2 + dot(mu[j], w)**2 >= norm(mu[j])**2",
                    by=[
                        Cases(
                            "j < M",
                            then=[Have("projected(b, d, mu[j]) == mu[j]", by=[Unfold("spans")])],
                            otherwise=[
                                Have("j == M"),
                                parseval.at(y="v"),
                                Have("r*dot(v, w) == dot(v, v - p)"),
                                Have("dot(v, v - p) == r**2", using=["dot(v, p) == norm(p)**2"]),
                                Have(
                                    "dot(v, w) == r",
                                    using=["r*dot(v, w) == dot(v, v - p)", "dot(v, v - p) == r**2", "r > 0"],
                                ),
                                bessel.at(y="v"),
                            ],
                        )
                    ],
                ),
                in_span.at(b="a", d="d + 1", y="mu[j]"),
            ],
        ),
        Have("spans(a, d + 1, mu, M + 1)", by=[Unfold("spans")]),
        Have(
            "any(spans(k, d + 1, mu, M + 1) for k in families(vectors))", using=["spans(a, d + 1, mu, M + 1)"], at=["a"]
        ),
    ],
)

FEW = "any(spans(b, d, mu, {k}) for d in range({k} + 1) for b in families(vectors))"

gram_schmidt = lemma(
    "gram_schmidt",
    "Any M points lie in the span of at most M orthonormal vectors.",
    assume=["M >= 0"],
    claim=FEW.format(k="M"),
    uses=[
        Induction(
            f"all({FEW.format(k='k')} for k in range(M + 1))",
            base=[
                Have("spans(mu, 0, mu, 0)", by=[Unfold("spans", "orthonormal")]),
                Have(FEW.format(k="0"), at=["0", "mu"]),
            ],
            step=[
                Obtain(FEW.format(k="k")),
                Cases(
                    "projected(b, d, mu[k]) == mu[k]",
                    then=[
                        Have("spans(b, d, mu, k + 1)", by=[Unfold("spans")]),
                        Have("any(spans(a, d, mu, k + 1) for a in families(vectors))", at=["b"]),
                        Have(FEW.format(k="k + 1"), at=["d"]),
                    ],
                    otherwise=[
                        one_more.at(M="k"),
                        Have("d + 1 in range(k + 1 + 1)"),
                        Have(FEW.format(k="k + 1"), at=["d + 1"]),
                    ],
                ),
            ],
        )
    ],
)

RANK = {"r": "span_dimension(mu, M)"}

SPANNED = "any(spans(b, {}, mu, M) for b in families(vectors))"

rank_basis = lemma(
    "rank.basis",
    "The rank is a whole number up to M. That many orthonormal vectors span the points, and no fewer do.",
    assume=["M >= 0"],
    let=RANK,
    claim=f"r in range(M + 1) and {SPANNED.format('r')} and all(r <= d for d in range(M + 1) if {SPANNED.format('d')})",
    uses=[
        gram_schmidt,
        Let(S=f"{{d for d in range(M + 1) if {SPANNED.format('d')}}}", least="min(d for d in S)"),
        Have("defined(least)"),
        Obtain("any(all(k <= d for d in S) for k in S)"),
        Pointwise("inf(d for d in S) >= k", at=["k"], by=[Have("k <= d", at=["d"])]),
        Have("inf(d for d in S) <= k", at=["k"]),
        Have("least == k"),
        Have("r == k", by=[Unfold("span_dimension")]),
    ],
)

rank_least = lemma(
    "rank.least",
    "Any orthonormal vectors that span the points are at least as many as the rank.",
    assume=["M >= 0", "spans(b, d, mu, M)"],
    claim="span_dimension(mu, M) <= d",
    uses=[
        rank_basis,
        Have("d >= 0", by=[Unfold("spans", "orthonormal")]),
        Have("any(spans(a, d, mu, M) for a in families(vectors))", at=["b"]),
        Cases("d <= M"),
    ],
)

rank_dimension = lemma(
    "rank.dimension",
    "The rank is at most the dimension of the space.",
    assume=["M >= 0", "space_dimension(n)"],
    claim="span_dimension(mu, M) <= n",
    uses=[
        Obtain(
            "any(orthonormal(b, n) and all(projected(b, n, u) == u for u in vectors) for b in families(vectors))",
            by=[Unfold("space_dimension")],
        ),
        Have("spans(b, n, mu, M)", by=[Unfold("spans")]),
        rank_least.at(d="n"),
    ],
)

UNIT = Have("norm(b[i])**2 == 1", by=[Unfold("orthonormal")], at=["i"])

no_fewer = lemma(
    "orthonormal.no_fewer",
    "Fewer than M vectors cannot span M orthonormal ones.",
    assume=["orthonormal(mu, M)", "spans(b, d, mu, M)"],
    claim="M <= d",
    uses=[
        Have(ORTHONORMAL, by=[Unfold("spans")]),
        Have("M >= 0 and d >= 0", by=[Unfold("orthonormal")]),
        Have(
            f"all({squares('mu[j]')} == 1 for j in range(M))",
            by=[
                Have("projected(b, d, mu[j]) == mu[j]", by=[Unfold("spans")]),
                Have("norm(mu[j])**2 == 1", by=[Unfold("orthonormal")], at=["j"]),
                parseval.at(y="mu[j]"),
            ],
        ),
        Let(across="sum(sum(dot(mu[j], b[i])**2 for j in range(M)) for i in range(d))"),
        Have(
            "all(sum(dot(mu[j], b[i])**2 for j in range(M)) <= 1 for i in range(d))",
            by=[
                UNIT,
                parseval.at(b="mu", d="M", y="b[i]"),
                bessel.at(b="mu", d="M", y="b[i]"),
                Pointwise("sum(dot(mu[j], b[i])**2 for j in range(M)) == sum(dot(b[i], mu[j])**2 for j in range(M))"),
            ],
        ),
        Have("across <= d"),
        Have(f"sum({squares('mu[j]')} for j in range(M)) == M"),
        Have(f"sum({squares('mu[j]')} for j in range(M)) == across", using=[]),
    ],
)

rank_orthonormal = lemma(
    "rank.orthonormal",
    "M orthonormal vectors have rank M.",
    assume=["orthonormal(mu, M)"],
    claim="span_dimension(mu, M) == M",
    uses=[
        Have("M >= 0", by=[Unfold("orthonormal")]),
        rank_basis,
        Obtain("any(spans(b, span_dimension(mu, M), mu, M) for b in families(vectors))"),
        no_fewer.at(d="span_dimension(mu, M)"),
    ],
)
