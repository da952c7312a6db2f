"""A sample of independent points of one law: that it exists, and the moments and tails of a sum over it."""

from theory import Have, Induction, Let, Pointwise, Unfold
from theory.papers.textbook import concentration, independence, moments
from theory.papers.textbook.definitions import paper

POINTS = {"Z": "random vector[]", "n": "integer", "P": "random vector"}
FUNCTION = {**POINTS, "f": "vector -> real"}
SIGNS = {"eps": "random[]"}
SAMPLE = "iid(Z, n, P)"
SIGNED = [SAMPLE, "signs(eps, n)", "independent(Z, eps)"]
SOURCE = "Kallenberg, Foundations of Modern Probability, second edition (2002)"


def each(formula: str) -> str:
    return f"all({formula} for i in range(n))"


def total(term: str) -> str:
    return f"sum({term} for i in range(n))"


def _among_the_points(point: str) -> str:
    return f"any({point} == p[j] for j in range(M))"


finite_space = paper.cited(
    "sample.exists",
    says="A law on the M unit vectors of R^M has two independent samples, with signs and a standard normal vector.",
    reference=f"{SOURCE}, Chapter 3: the existence of independent variables with given laws",
    given={
        **POINTS,
        **SIGNS,
        **{"Z2": "random vector[]", "g": "random vector", "p": "vector[]", "w": "real[]", "M": "integer"},
    },
    constructs=["p", "P", "Z", "Z2", "eps", "g"],
    assume=["all(w[j] >= 0 for j in range(M))", "sum(w[j] for j in range(M)) == 1", "n >= 0"],
    claim=" and ".join(
        [
            "all(dot(p[j], p[k]) == (1 if j == k else 0) for j in range(M) for k in range(M))",
            "all(dot(u, v) == sum(dot(u, p[j])*dot(v, p[j]) for j in range(M)) for u in vectors for v in vectors)",
            _among_the_points("P"),
            each(_among_the_points("Z[i]")),
            each(_among_the_points("Z2[i]")),
            "all(Pr(P == p[j]) == w[j] for j in range(M))",
            "all(E(f(P)) == sum(w[j]*f(p[j]) for j in range(M)) for f in functions(vectors, reals))",
            *SIGNED,
            "iid(Z2, n, P) and independent(Z2, eps) and independent(Z, Z2) and standard(g)",
        ]
    ),
)

same_law = paper.cited(
    "same_law",
    says="The mean of a function of a random point depends only on its law.",
    reference=f"{SOURCE}, Chapter 1: the substitution rule for integrals",
    given={"X": "random vector", "Y": "random vector", "f": "vector -> real"},
    assume=["all(Pr(Y in A) == Pr(X in A) for A in sets(vectors))", "integrable(f(X))"],
    claim="E(f(Y)) == E(f(X))",
)

product_law = paper.cited(
    "product_law",
    says="The joint law of independent variables is the product of their laws, so two samples give the same means.",
    reference=f"{SOURCE}, Chapter 3: independence and product measures",
    given={**POINTS, **SIGNS, "Z2": "random vector[]", "phi": "vector[], real[] -> real"},
    assume=[
        SAMPLE,
        "iid(Z2, n, P)",
        "independent(Z, eps)",
        "independent(Z2, eps)",
        f"all(implies({each('x[i] == y[i]')}, phi(x, s) == phi(y, s))"
        " for x in families(vectors) for y in families(vectors) for s in families(reals))",
        "integrable(phi(Z, eps))",
    ],
    claim="E(phi(Z2, eps)) == E(phi(Z, eps))",
)

TWO_SAMPLES = dict.fromkeys(("Z", "Z2"), "random vector[]")

fubini = paper.cited(
    "fubini",
    says="Fubini's theorem: a bounded function of two independent families may be averaged over one of them first.",
    reference=f"{SOURCE}, Chapter 3: conditioning on an independent variable",
    given={**TWO_SAMPLES, "phi": "vector[], vector[] -> real", "psi": "vector[] -> real"},
    assume=[
        "independent(Z, Z2)",
        "all(abs(phi(z, y)) <= B for z in families(vectors) for y in families(vectors))",
        "all(psi(z) == E(phi(z, Z2)) for z in families(vectors))",
    ],
    claim="E(phi(Z, Z2)) == E(psi(Z))",
)

conditioning = paper.claim(
    "sample.conditioning",
    says="What is unlikely for each value of one sample is unlikely for that sample, if the other is independent.",
    given={**TWO_SAMPLES, "bad": "vector[], vector[] -> formula"},
    assume=["independent(Z, Z2)", "all(Pr(bad(z, Z2)) <= delta for z in families(vectors))"],
    claim="Pr(bad(Z, Z2)) <= delta",
    uses=[
        Let(psi="[Pr(bad(z, Z2)) for z in families(vectors)]"),
        fubini.at(phi="[[(1 if bad(z, y) else 0) for y in families(vectors)] for z in families(vectors)]", B=1),
        Have("psi(Z) <= delta", at=["Z"]),
        Pointwise("E(psi(Z)) <= delta"),
    ],
)

chance = paper.claim(
    "sample.chance",
    says="Each point of a sample falls in a set as often as P does.",
    given={**POINTS, "i": "integer", "A": "set"},
    assume=[SAMPLE, "0 <= i < n"],
    claim="Pr(Z[i] in A) == Pr(P in A)",
    uses=[Unfold("iid")],
)

mean = paper.claim(
    "sample.mean",
    says="A function has the same mean at each point of a sample.",
    given={**FUNCTION, "i": "integer"},
    assume=[SAMPLE, "0 <= i < n", "integrable(f(P))"],
    claim="E(f(Z[i])) == E(f(P))",
    uses=[
        Unfold(),
        Have("all(Pr(Z[i] in A) == Pr(P in A) for A in sets(vectors))", by=[chance]),
        same_law.at(X="P", Y="Z[i]"),
    ],
)

points = paper.claim(
    "sample.points",
    says="The points of a sample are independent.",
    given=POINTS,
    assume=[SAMPLE],
    claim="independent(Z[i] for i in range(n))",
    uses=[Unfold("iid")],
)

values = paper.claim(
    "sample.values",
    says="So are the values of a function at them.",
    given=FUNCTION,
    assume=[SAMPLE],
    claim="independent(f(Z[i]) for i in range(n))",
    uses=[Unfold(), points],
)

SUM, VALUES = total("f(Z[i])"), {"X": "[f(Z[i]) for i in integers]", "a": "0", "b": "n"}
SQUARE = "[f(x)**2 for x in vectors]"

sum_mean = paper.claim(
    "sample.sum_mean",
    says="The mean of a sum over a sample.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 0", "integrable(f(P))"],
    claim=f"E({SUM}) == n*E(f(P))",
    uses=[Unfold(), Have(each("E(f(Z[i])) == E(f(P))"), by=[mean])],
)

sum_variance = paper.claim(
    "sample.sum_variance",
    says="The variance of a sum over a sample.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 0", "integrable(f(P)**2)"],
    claim=f"E(({SUM} - n*E(f(P)))**2) == n*Var(f(P))",
    uses=[
        Unfold(),
        Have("integrable(f(P))"),
        Let(m="E(f(P))"),
        Have(each("E(f(Z[i])**2) == E(f(P)**2)"), by=[mean.at(f=SQUARE)]),
        Have(each("Var(f(Z[i])) == Var(f(P))"), by=[mean, mean.at(f=SQUARE)]),
        values,
        independence.variance.at(**VALUES),
        Have(f"{total('Var(f(Z[i]))')} == n*Var(f(P))"),
        sum_mean,
        Have(f"E(({SUM} - n*m)**2) == Var({SUM})", using=[f"E({SUM}) == n*m"]),
    ],
)

variance_bound = paper.claim(
    "sample.variance_bound",
    says="A variance is at most the mean square.",
    given={"P": "random vector", "f": "vector -> real"},
    assume=["E(f(P)**2) <= v"],
    claim="Var(f(P)) <= v",
    uses=[Have("integrable(f(P))"), Have("Var(f(P)) == E(f(P)**2) - E(f(P))**2")],
)

chebyshev = paper.claim(
    "sample.chebyshev",
    says="Chebyshev's inequality for a sum over a sample.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 0", "E(f(P)**2) <= v", "t > 0"],
    claim=f"Pr(abs({SUM} - n*E(f(P))) >= t) <= n*v/t**2",
    uses=[
        Unfold(),
        sum_variance,
        Let(D=f"{SUM} - n*E(f(P))"),
        variance_bound,
        Have("E(D**2) <= n*v", using=["Var(f(P)) <= v", "n >= 0", "E(D**2) == n*Var(f(P))"]),
        moments.markov.at(X="D**2", m="n*v", t="t**2"),
        Have("Pr(abs(D) >= t) <= Pr(D**2 >= t**2)", using=["t > 0"]),
    ],
)

generating = paper.claim(
    "sample.generating",
    says="The moment generating function of a sum over a sample.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 0", "E(exp(s*f(P))) <= exp(c)"],
    claim=f"E(exp(s*{SUM})) <= exp(n*c)",
    uses=[
        Unfold(),
        Have(each("E(exp(s*f(Z[i]))) <= exp(c)"), by=[mean.at(f="[exp(s*f(x)) for x in vectors]")]),
        values,
        independence.cumulants.at(**VALUES, c="[c for i in integers]"),
        Have(f"{total('c')} == n*c"),
    ],
)

bernstein = paper.claim(
    "sample.bernstein",
    says="Bernstein's inequality for a sum over a sample.",
    given=FUNCTION,
    assume=[SAMPLE, "n >= 0", each("f(Z[i]) <= B"), "B > 0", "E(f(P)**2) <= v", "E(f(P)) <= m", "t > 0"],
    claim=f"Pr({SUM} >= n*m + t) <= exp(-t**2/(2*n*v + 2*B*t/3))",
    uses=[
        Unfold(),
        Have("v >= 0", using=["E(f(P)**2) <= v"]),
        Have(each("E(f(Z[i])) <= m"), by=[mean]),
        Have(each("E(f(Z[i])**2) <= v"), by=[mean.at(f=SQUARE)]),
        values,
        concentration.bernstein.at(**VALUES, v="n*v", m="n*m", s="n*m + t"),
    ],
)

all_within = paper.claim(
    "sample.all_within",
    says="The chance that a whole sample falls in a set.",
    given={**POINTS, "A": "set"},
    assume=[SAMPLE, "n >= 0"],
    claim=f"Pr({each('Z[i] in A')}) == Pr(P in A)**n",
    uses=[
        Unfold(),
        points,
        Let(p="Pr(P in A)"),
        Induction(
            "all(Pr(all(Z[i] in A for i in range(k))) == p**k for k in range(n + 1))",
            step=[
                chance.at(i="k"),
                Let(head="all(Z[i] in A for i in range(k))"),
                Have("Pr(all(Z[i] in A for i in range(k + 1))) == Pr(head and Z[k] in A)"),
                Have("Pr(head and Z[k] in A) == Pr(head)*Pr(Z[k] in A)"),
            ],
        ),
    ],
)

one_sign = paper.claim(
    "sample.one_sign",
    says="One random sign is a list of random signs of length 1.",
    given=SIGNS,
    assume=["independent(eps[i] for i in range(1))", "rademacher(eps[0])"],
    claim="signs(eps, 1)",
    uses=[Have("all(rademacher(eps[i]) for i in range(1))", by=[Have("i == 0")]), Unfold("signs")],
)
