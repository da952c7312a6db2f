"""Products of measures: a sample paired with its signs, and the exchange of a mean with an integral."""

from theory import Cases, Have, Pointwise, Unfold
from theory.papers.textbook import independence
from theory.papers.textbook.definitions import paper

SOURCE = "Kallenberg, Foundations of Modern Probability, second edition (2002)"
FAMILIES = {"Z": "random vector[]", "eps": "random[]", "n": "integer"}
POINTS = "independent(Z[i] for i in range(n))"
SIGNED = [POINTS, "signs(eps, n)", "independent(Z, eps)"]
SUM = "sum(eps[i]*f(Z[i]) for i in range(n))"
TERMS: dict[str, str | int] = {"X": "[eps[i]*f(Z[i]) for i in integers]", "a": 0, "b": "n"}

pairs = paper.cited(
    "independent.pairs",
    says="If two independent families are independent of each other, functions of their pairs are independent.",
    reference=f"{SOURCE}, Chapter 3: the grouping of independent variables",
    given={**FAMILIES, "phi": "real, vector -> real"},
    assume=[POINTS, "independent(eps[i] for i in range(n))", "independent(Z, eps)"],
    claim="independent(phi(eps[i], Z[i]) for i in range(n))",
)

fubini = paper.cited(
    "fubini.integral",
    says="Fubini's theorem, for a mean and an integral over a half-line.",
    reference=f"{SOURCE}, Chapter 1: product measures",
    reading="An integral must exist at every outcome, so that is assumed.",
    given={"X": "random real -> real"},
    assume=["integrable(E(abs(X(x))) for x in interval(a, inf))", "integrable(X(x) for x in interval(a, inf))"],
    claim="E(integral(X(x), x, a, inf)) == integral(E(X(x)), x, a, inf)",
)

signed_terms = paper.claim(
    "signed.terms",
    says="The terms of a Rademacher sum are independent, and each has a sign for its first factor.",
    given={**FAMILIES, "f": "vector -> real"},
    assume=SIGNED,
    claim="independent(eps[i]*f(Z[i]) for i in range(n)) and all(rademacher(eps[i]) for i in range(n))",
    uses=[Unfold("signs"), pairs.at(phi="[[s*f(z) for z in vectors] for s in reals]")],
)

cancels = paper.claim(
    "signed.cancels",
    says="A random sign cancels the mean of anything that is independent of it.",
    given={"Z": "random vector[]", "eps": "random[]", "f": "vector -> real", "i": "integer"},
    assume=["rademacher(eps[i])", "independent(Z, eps)", "integrable(f(Z[i]))"],
    claim="E(eps[i]*f(Z[i])) == 0",
    uses=[Unfold(), Have("independent(eps[i], f(Z[i]))"), Have("E(eps[i]) == 0")],
)

signed_square = paper.claim(
    "signed.square",
    says="The mean square of a Rademacher sum.",
    given={**FAMILIES, "f": "vector -> real"},
    assume=[*SIGNED, "all(integrable(f(Z[i])**2) for i in range(n))"],
    claim=f"E({SUM}**2) == sum(E(f(Z[i])**2) for i in range(n))",
    uses=[
        Unfold(),
        signed_terms,
        Have(
            "all(E(eps[i]*f(Z[i])) == 0 and E((eps[i]*f(Z[i]))**2) == E(f(Z[i])**2) for i in range(n))",
            by=[
                Have("integrable(f(Z[i])**2) and rademacher(eps[i])"),
                cancels,
                Have("(eps[i]*f(Z[i]))**2 == f(Z[i])**2", using=["rademacher(eps[i])"]),
            ],
        ),
        independence.second_moment.at(**TERMS),
        Have("sum(E(eps[i]*f(Z[i])) for i in range(n)) == 0"),
        Pointwise("sum(Var(eps[i]*f(Z[i])) for i in range(n)) == sum(E(f(Z[i])**2) for i in range(n))"),
    ],
)

one_sign = paper.claim(
    "signed.exponential",
    says="The exponential of a signed number, split into its even and odd parts.",
    assume=["sign == 1 or sign == -1"],
    claim="exp(s*(sign*y)) == cosh(s*y) + sign*sinh(s*y)",
    uses=[Cases("sign == 1", otherwise=[Have("sign == -1")])],
)

signed_generating = paper.claim(
    "signed.generating",
    says="The moment generating function of a Rademacher sum.",
    given={**FAMILIES, "f": "vector -> real"},
    assume=[*SIGNED, "n >= 0", "all(E(cosh(s*f(Z[i]))) <= exp(c) for i in range(n))"],
    claim=f"E(exp(s*{SUM})) <= exp(n*c)",
    uses=[
        Unfold(),
        signed_terms,
        Have(
            "all(E(exp(s*(eps[i]*f(Z[i])))) <= exp(c) for i in range(n))",
            by=[
                Have("E(cosh(s*f(Z[i]))) <= exp(c) and rademacher(eps[i])"),
                Have("abs(sinh(s*f(Z[i]))) <= cosh(s*f(Z[i]))", using=[]),
                cancels.at(f="[sinh(s*f(z)) for z in vectors]"),
                Have("eps[i] == 1 or eps[i] == -1", using=["rademacher(eps[i])"]),
                one_sign.at(sign="eps[i]", y="f(Z[i])"),
                Pointwise("E(exp(s*(eps[i]*f(Z[i])))) == E(cosh(s*f(Z[i]))) + E(eps[i]*sinh(s*f(Z[i])))"),
            ],
        ),
        independence.cumulants.at(**TERMS, c="[c for i in integers]"),
        Have("sum(c for i in range(n)) == n*c", using=["n >= 0"]),
    ],
)
