"""The steps behind Lemma 14."""

from theory import Have, Let, Obtain, Pointwise, Unfold, units
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import functions, local_class, rademacher
from theory.papers.bellec.statements import lemma_14
from theory.papers.bellec.statements.theorem_13 import MODEL, SPACE
from theory.papers.textbook import bases, grouping, samples

BASIS = {"a": "vector[]"}
ENERGY = "sum(signed_mean(value, a[j], Z, eps, n)**2 for j in range(k))"

cauchy_schwarz = paper.claim(
    "lemma14.cauchy_schwarz",
    place="proof of Lemma 14",
    says="In an orthonormal basis, the process at u is at most c|u|²/2 plus its squared coefficients over 2c.",
    given={**BASIS, "u": "vector"},
    assume=[SPACE, "orthonormal(a, k)", "projected(a, k, u) == u", "c > 0", "n >= 1"],
    integers=["n", "k"],
    claim=f"signed_mean(value, u, Z, eps, n) <= c/2*norm(u)**2 + 1/(2*c)*{ENERGY}",
    uses=[
        Have("k >= 0", by=[Unfold("orthonormal")]),
        Have("u == sum(dot(u, a[j])*a[j] for j in range(k))", by=[Unfold("projected")]),
        functions.signed_map,
        functions.of_sum.at(
            ell="[signed_mean(value, y, Z, eps, n) for y in vectors]",
            theta="[dot(u, a[j]) for j in integers]",
            mu="a",
            M="k",
        ),
        bases.parseval.at(b="a", d="k", y="u"),
        Have("sum(dot(u, a[j])**2 for j in range(k)) == norm(u)**2"),
        Pointwise(
            "sum(dot(u, a[j])*signed_mean(value, a[j], Z, eps, n) for j in range(k))"
            f" <= c/2*sum(dot(u, a[j])**2 for j in range(k)) + 1/(2*c)*{ENERGY}",
            by=[
                Let(x="dot(u, a[j])", y="signed_mean(value, a[j], Z, eps, n)"),
                Have("x*y <= c/2*x**2 + 1/(2*c)*y**2", using=["c > 0"]),
            ],
        ),
    ],
)

DENSITY = [*MODEL, "sup_norm(value, p_0) <= p", "n >= 1"]

one_coefficient = paper.claim(
    "lemma14.coefficient",
    place="proof of Lemma 14",
    says="The process at u has a second moment of at most |u|² times the largest value of p_0, over n.",
    given={"u": "vector"},
    assume=DENSITY,
    integers=["n"],
    claim="E(signed_mean(value, u, Z, eps, n)**2) <= p*norm(u)**2/n",
    uses=[
        rademacher.sample,
        functions.second_moment,
        Have(
            "all(E(value(u, Z[i])**2) <= p*norm(u)**2 for i in range(n))",
            by=[samples.mean.at(P="Z_0", f="[value(u, z)**2 for z in vectors]")],
        ),
        grouping.signed_square.at(f="[value(u, z) for z in vectors]"),
        Let(S="sum(eps[i]*value(u, Z[i]) for i in range(n))"),
        Have("sum(E(value(u, Z[i])**2) for i in range(n)) <= n*(p*norm(u)**2)"),
        Have("E(S**2) <= n*(p*norm(u)**2)"),
        Have("signed_mean(value, u, Z, eps, n)**2 == 1/n**2*S**2", by=[Unfold("signed_mean")], using=["n >= 1"]),
        Pointwise("E(signed_mean(value, u, Z, eps, n)**2) == 1/n**2*E(S**2)"),
    ],
)

moments = paper.claim(
    "lemma14.moments",
    place="proof of Lemma 14",
    says="So the k coefficients have a total second moment of at most pk/n.",
    given=BASIS,
    assume=[*DENSITY, "orthonormal(a, k)"],
    integers=["n", "k"],
    claim=f"E({ENERGY}) <= p*k/n",
    uses=[
        Have("k >= 0", by=[Unfold("orthonormal")]),
        Have(
            "all(E(signed_mean(value, a[j], Z, eps, n)**2) <= p/n for j in range(k))",
            by=[one_coefficient.at(u="a[j]"), Have("norm(a[j])**2 == 1", by=[Unfold("orthonormal")], at=["j"])],
        ),
        Have(f"E({ENERGY}) == sum(E(signed_mean(value, a[j], Z, eps, n)**2) for j in range(k))"),
        Have("sum(E(signed_mean(value, a[j], Z, eps, n)**2) for j in range(k)) <= k*(p/n)"),
    ],
)

difference = paper.claim(
    "lemma14.span",
    place="proof of Lemma 14",
    says="A subspace holds the difference of two of its members.",
    given={**BASIS, "u": "vector", "v": "vector"},
    assume=["projected(a, k, u) == u", "projected(a, k, v) == v"],
    integers=["k"],
    claim="projected(a, k, u - v) == u - v",
    uses=[
        Let(gap="projected(a, k, u - v) - (u - v)"),
        bases.symmetric.at(b="a", d="k", v="gap", y="u - v"),
        *(bases.symmetric.at(b="a", d="k", v="gap", y=each) for each in "uv"),
        Have("dot(gap, projected(a, k, u - v)) == dot(gap, u - v)"),
        Have("projected(a, k, u - v) == u - v", using=["dot(gap, projected(a, k, u - v)) == dot(gap, u - v)"]),
    ],
)

SPANS = (
    "any(orthonormal(a, k) and all(projected(a, k, u)"
    " == u for u in T) for k in range(d + 1) for a in families(vectors))"
)
LOCAL = "localised(T, p_star, t**2)"

by_dimension = paper.claim(
    "lemma14.jensen",
    place="proof of Lemma 14",
    says="The local complexity is at most t√(pd/n). A tangent to the square root stands for Jensen's inequality.",
    assume=[*DENSITY, "p_star in T", "dimension_at_most(T, d)", "d >= 1", "t > 0"],
    integers=["n", "d"],
    claim=f"complexity(value, {LOCAL}, Z, eps, n) <= t*sqrt(p*d/n)",
    uses=[
        functions.peaks,
        Obtain(SPANS, by=[Unfold("dimension_at_most")]),
        moments,
        Let(root="sqrt(p*d/n)", c="root/t", W=ENERGY),
        Have("root > 0 and c > 0"),
        Have("E(W) <= root**2", using=["E(W) <= p*k/n", "k < d + 1", "p > 0", "n >= 1", "d >= 1"]),
        Have(
            f"all(signed_mean(value, y, Z, eps, n) <= c/2*t**2 + 1/(2*c)*W for y in {LOCAL})",
            by=[
                Obtain("any(y == q - p_star for q in T if norm(q - p_star)**2 <= t**2)", by=[Unfold("localised")]),
                difference.at(u="q", v="p_star"),
                Have("projected(a, k, y) == y"),
                cauchy_schwarz.at(u="y"),
                Have("norm(y)**2 <= t**2"),
                Have("c/2*norm(y)**2 <= c/2*t**2", using=["norm(y)**2 <= t**2", "c > 0"]),
            ],
        ),
        local_class.complexity_bound.at(rho="t**2", Y="c/2*t**2 + 1/(2*c)*W"),
        Pointwise("E(c/2*t**2 + 1/(2*c)*W) == c/2*t**2 + 1/(2*c)*E(W)"),
        Have("c/2*t**2 + 1/(2*c)*E(W) <= t*root", using=["E(W) <= root**2", "root > 0", "t > 0"]),
    ],
)

fixed_point = paper.claim(
    "lemma14.fixed_point",
    place="proof of Lemma 14",
    says="The fixed point, solved: at t² = k·pd/n the chain's bound meets (36) exactly when k is at least 256.",
    assume=["k > 0", "p > 0", "d >= 1", "n >= 1"],
    constants=lemma_14.CONSTANT,
    too_tight={"c": "255"},
    let={"t": "sqrt(k*p*d/n)", "bound": "t*sqrt(p*d/n)"},
    claim="(k < c or bound <= t**2/16) and (k >= c or bound > t**2/16)",
    uses=[Have("t > 0"), Have("bound*sqrt(k) == t**2")],
)

lemma_14.printed.derive(
    [
        Let(bound="t*sqrt(p*d/n)"),
        Have("p_star in T", by=[Unfold("is_nearest")]),
        functions.peaks,
        by_dimension,
        fixed_point.at(k="c"),
    ],
    too_tight={"c": "255"},
)
printed_units = units(lemma_14.printed, {"p": 1}, 1)
