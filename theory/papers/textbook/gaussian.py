"""A standard normal vector: its projections, its concentration, and the Gaussian width of a bounded set."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import bases, concentration, normal, suprema, vectors
from theory.papers.textbook.bases import ORTHONORMAL, UNIT, squares
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.letters import cite, define, lemma
from theory.papers.textbook.suprema import BOUNDED

define("gaussian_width(K, g)", "E(support_function(K, g))", "the mean of the largest g·u over K", r"\ell(#1)")
paper.define(
    "chi_below(d, q)",
    "integral(t**(d/2 - 1)*exp(-t/2), t, 0, q)/(2**(d/2)*gamma(d/2))",
    says="the distribution function of χ² with d degrees of freedom",
    latex=r"F_{\chi^2_{#1}}(#2)",
)

STANDARD = "standard(g)"
BOGACHEV = "Bogachev, Gaussian Measures (1998)"

euclidean = cite(
    "euclidean",
    "The space Rⁿ has an orthonormal basis and a standard normal vector.",
    reference=f"{BOGACHEV}, Section 1.2",
    constructs=["b", "g"],
    assume=["n >= 1"],
    claim="orthonormal(b, n) and all(projected(b, n, u) == u for u in vectors) and standard(g)",
)

cochran = cite(
    "cochran",
    "The coordinates of a standard normal vector along d orthonormal vectors are independent, and the sum of their "
    "squares has the law χ² with d degrees of freedom.",
    reference="Cochran (1934); Rao, Linear Statistical Inference and Its Applications (1973), Sections 3a and 3b",
    assume=[STANDARD, ORTHONORMAL, "d >= 1"],
    claim="independent(dot(g, b[i]) for i in range(d)) and "
    f"all(Pr({squares('g')} <= q) == chi_below(d, q) for q in interval(0, inf))",
)

lipschitz = cite(
    "gaussian.concentration",
    "A Lipschitz function of a standard normal vector is sub-Gaussian.",
    reference="Tsirelson, Ibragimov and Sudakov (1976); Boucheron, Lugosi and Massart, Concentration Inequalities "
    "(2013), Theorem 5.5",
    assume=[STANDARD, "all(F(y) <= F(z) + L*norm(y - z) for y in vectors for z in vectors)"],
    claim="E(exp(r*F(g))) <= exp(r*E(F(g)) + r**2*L**2/2)",
)

cameron_martin = cite(
    "cameron_martin",
    "The formula of Cameron "
    "and Martin: moving the standard normal law by c multiplies its density by exp(c·y - |c|²/2).",
    reference=f"{BOGACHEV}, Corollary 2.4.3",
    reading="It is a statement about a law, which g and h both have.",
    assume=[STANDARD, "standard(h)", "integrable(F(g + c))"],
    claim="E(F(h)*exp(dot(h, c) - norm(c)**2/2)) == E(F(g + c))",
)

along = lemma(
    "gaussian.along",
    "Along any vector it is a centred normal variable.",
    assume=[STANDARD],
    claim="normal(dot(g, u), 0, norm(u)**2) and E(dot(g, u)) == 0 and E(dot(g, u)**2) == norm(u)**2",
    uses=[
        Have("normal(dot(g, u), 0, norm(u)**2)", by=[Unfold("standard")]),
        normal.moments.at(X="dot(g, u)", m=0, v="norm(u)**2"),
    ],
)

opposite = lemma(
    "gaussian.opposite",
    "Its opposite is standard normal too.",
    assume=[STANDARD],
    claim="standard(-g)",
    uses=[
        Have("all(normal(dot(-g, u), 0, norm(u)**2) for u in vectors)", by=[along.at(u="-u")]),
        Unfold("standard"),
    ],
)

same_law = lemma(
    "gaussian.same_law",
    "Any two standard normal vectors give a function the same mean.",
    assume=[STANDARD, "standard(h)", "integrable(F(g))"],
    claim="E(F(h)) == E(F(g))",
    uses=[
        Have("F(g + 0*g) == F(g)"),
        cameron_martin.at(c="0"),
        Have("F(h)*exp(dot(h, 0) - norm(0)**2/2) == F(h)"),
    ],
)

norm_integrable = lemma(
    "gaussian.norm",
    "Its length has every exponential moment.",
    assume=[STANDARD],
    claim="integrable(norm(g)) and integrable(exp(r*norm(g)))",
    uses=[
        Have(
            "all(norm(y) <= norm(z) + 1*norm(y - z) for y in vectors for z in vectors)",
            by=[vectors.triangle.at(w="y", u="z", v="y - z", a=1, b=1)],
        ),
        lipschitz.at(F="[norm(y) for y in vectors]", L=1),
    ],
)

support_generating = lemma(
    "width.generating",
    "The support function of a bounded set is sub-Gaussian around the Gaussian width.",
    assume=[STANDARD, *BOUNDED],
    claim="E(exp(r*support_function(K, g))) <= exp(r*gaussian_width(K, g) + r**2*s**2/2)",
    uses=[
        Have(
            "all(support_function(K, y) <= support_function(K, z) + s*norm(y - z) for y in vectors for z in vectors)",
            by=[suprema.support_lipschitz],
        ),
        lipschitz.at(F="[support_function(K, y) for y in vectors]", L="s"),
        suprema.support_member.at(y="g"),
        Unfold("gaussian_width"),
    ],
)

width_defined = lemma(
    "width.sign",
    "A bounded set has a Gaussian width, which is not negative.",
    assume=[STANDARD, *BOUNDED],
    claim="0 <= gaussian_width(K, g) and gaussian_width(K, g) == E(support_function(K, g))",
    uses=[
        support_generating.at(r=0),
        suprema.support_member.at(y="g"),
        along,
        Have("gaussian_width(K, g) == E(support_function(K, g))", by=[Unfold("gaussian_width")]),
        Pointwise("E(dot(g, u)) <= E(support_function(K, g))"),
    ],
)

borell_tis = lemma(
    "borell_tis",
    "The inequality of Borell, Tsirelson, Ibragimov and Sudakov.",
    assume=[STANDARD, *BOUNDED, "s > 0", "x >= 0"],
    claim="support_function(K, g) <= gaussian_width(K, g) + s*sqrt(2*x)",
    failure="exp(-x)",
    uses=[
        width_defined,
        Let(X="support_function(K, g)", m="gaussian_width(K, g)", t="m + s*sqrt(2*x)"),
        Have("all(E(exp(r*X)) <= exp(r*m + r**2*s**2/2) for r in reals)", by=[support_generating]),
        concentration.sub_gaussian.at(v="s**2", s="t"),
        Have("exp(-(t - m)**2/(2*s**2)) == exp(-x)", using=["s > 0", "x >= 0"]),
        Have("Pr(X > t) <= Pr(X >= t)"),
    ],
)

PROJECTION = {"p": "projected(b, d, g)"}

projection_mean = lemma(
    "projection.mean",
    "Its projection on d dimensions has mean square d.",
    assume=[STANDARD, ORTHONORMAL],
    let=PROJECTION,
    claim="E(norm(p)**2) == d and E(norm(p)) <= sqrt(d)",
    uses=[
        Have("d >= 0", by=[Unfold("orthonormal")]),
        Have("all(E(dot(g, b[i])**2) == 1 for i in range(d))", by=[UNIT, along.at(u="b[i]")]),
        Have(f"E({squares('g')}) == d"),
        bases.parseval.at(y="g"),
        Have("E(norm(p)**2) == d", using=[f"E({squares('g')}) == d", f"norm(p)**2 == {squares('g')}"]),
        Have("E(norm(p))**2 <= d", using=["E(norm(p)**2) == d"]),
        Have("E(norm(p)) <= sqrt(d)", using=["E(norm(p))**2 <= d"]),
    ],
)

mean_square = lemma(
    "gaussian.mean_square",
    "Its mean square is the dimension of the space.",
    assume=[STANDARD, "space_dimension(n)"],
    claim="E(norm(g)**2) == n",
    uses=[
        Obtain(
            "any(orthonormal(b, n) and all(projected(b, n, u) == u for u in vectors) for b in families(vectors))",
            by=[Unfold("space_dimension")],
        ),
        projection_mean.at(d="n"),
        Have("projected(b, n, g) == g", at=["g"]),
        Have("norm(g)**2 == norm(projected(b, n, g))**2"),
        Pointwise("E(norm(g)**2) == E(norm(projected(b, n, g))**2)"),
    ],
)

projection_tail = lemma(
    "projection.tail",
    "The tail of that projection, in the form of Laurent and Massart.",
    assume=[STANDARD, ORTHONORMAL, "x >= 0"],
    let=PROJECTION,
    claim="norm(p)**2 <= d + 2*sqrt(d*x) + 2*x",
    failure="exp(-x)",
    uses=[
        Have("d >= 0", by=[Unfold("orthonormal")]),
        Let(s="d + 2*sqrt(d*x) + 2*x"),
        bases.parseval.at(y="g"),
        Cases(
            "d >= 1",
            then=[
                cochran,
                Have("all(normal(dot(g, b[i]), 0, 1) for i in range(d))", by=[UNIT, along.at(u="b[i]")]),
                normal.chi_square.at(X="[dot(g, b[i]) for i in integers]", a=0, b="d"),
                Have(f"Pr(norm(p)**2 > s) <= Pr({squares('g')} >= s)", using=[f"norm(p)**2 == {squares('g')}"]),
            ],
            otherwise=[Have(f"{squares('g')} == 0"), Have("norm(p)**2 <= s"), Have("Pr(norm(p)**2 > s) == 0")],
        ),
    ],
)

width_span = lemma(
    "width.span",
    "A set of radius s in d dimensions has a Gaussian width of at most s√d.",
    assume=[STANDARD, ORTHONORMAL, *BOUNDED, "all(projected(b, d, v) == v for v in K)"],
    claim="gaussian_width(K, g) <= s*sqrt(d)",
    uses=[
        Let(**PROJECTION),
        width_defined,
        projection_mean,
        Have("s >= 0", at=["u"]),
        Have(
            "all(dot(g, v) <= s*norm(p) for v in K)",
            by=[bases.adjoint.at(u="v", y="g"), suprema.support_member.at(u="v", y="p")],
        ),
        suprema.support_bound.at(y="g", B="s*norm(p)"),
        Pointwise("E(support_function(K, g)) <= s*E(norm(p))"),
    ],
)
