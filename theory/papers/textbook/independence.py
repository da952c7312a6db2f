"""Sums and products of independent variables, and Chernoff's method."""

from theory import Have
from theory.papers.textbook import sums
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.sums import ENDS, by_length, each, product, total

FAMILY = {**ENDS, "X": "random[]"}
INDEPENDENT = "independent(X[i] for i in range(a, b))"
SUM = total("X[i]")
HEAD = total("X[i]", "k")

second_moment = paper.claim(
    "independent.square",
    says="The mean square of a sum of independent variables.",
    given=FAMILY,
    assume=[INDEPENDENT, each("integrable(X[i]**2)")],
    claim=f"E({SUM}**2) == {total('Var(X[i])')} + {total('E(X[i])')}**2",
    uses=by_length(
        f"E({HEAD}**2) == {total('Var(X[i])', 'k')} + {total('E(X[i])', 'k')}**2",
        step=[
            Have(f"{total('X[i]', 'k + 1')} == {HEAD} + X[k]"),
            Have(f"E({HEAD}*X[k]) == {total('E(X[i])', 'k')}*E(X[k])"),
            Have(f"E({total('X[i]', 'k + 1')}**2) == E({HEAD}**2) + 2*E({HEAD}*X[k]) + E(X[k]**2)"),
        ],
    ),
)

variance = paper.claim(
    "independent.variance",
    says="The variances of independent variables add up.",
    given=FAMILY,
    assume=[INDEPENDENT, each("integrable(X[i]**2)")],
    claim=f"Var({SUM}) == {total('Var(X[i])')}",
    uses=[second_moment],
)

added_noise = paper.claim(
    "independent.noise",
    says="Independent centred noise adds its mean square to that of a vector.",
    given={**dict.fromkeys("UVW", "random vector"), "Y": "random"},
    assume=[
        "independent(U, V)",
        "E(V) == 0",
        "E(norm(V)**2) <= v",
        "norm(U)**2 <= Y",
        "integrable(Y)",
        "W == U + c*V",
    ],
    claim="E(norm(W)**2) <= E(Y) + c**2*v",
    uses=[
        Have("E(norm(U)**2) <= E(Y)"),
        Have("E(dot(U, V)) == 0"),
        Have("E(norm(W)**2) == E(norm(U)**2) + c**2*E(norm(V)**2)"),
    ],
)

mean_of_product = paper.claim(
    "independent.product",
    says="The mean of a product of independent variables is the product of their means.",
    given=FAMILY,
    assume=[INDEPENDENT, each("integrable(X[i])")],
    claim=f"E({product('X[i]')}) == {product('E(X[i])')}",
    uses=by_length(
        f"E({product('X[i]', 'k')}) == {product('E(X[i])', 'k')}",
        step=[
            Have(f"{product('X[i]', 'k + 1')} == {product('X[i]', 'k')}*X[k]"),
            Have(f"E({product('X[i]', 'k')}*X[k]) == E({product('X[i]', 'k')})*E(X[k])"),
        ],
    ),
)

generating = paper.claim(
    "independent.generating",
    says="Moment generating functions multiply.",
    given=FAMILY,
    assume=[INDEPENDENT, each("integrable(exp(s*X[i]))")],
    claim=f"E(exp(s*{SUM})) == {product('E(exp(s*X[i]))')}",
    uses=[
        Have(f"exp(s*{SUM}) == {product('exp(s*X[i])')}", by=[sums.product_exp.at(f="[s*X[i] for i in integers]")]),
        mean_of_product.at(X="[exp(s*X[i]) for i in integers]"),
    ],
)

cumulants = paper.claim(
    "independent.cumulants",
    says="So bounds on their logarithms add up.",
    given={**FAMILY, "c": "real[]"},
    assume=[INDEPENDENT, each("E(exp(s*X[i])) <= exp(c[i])")],
    claim=f"E(exp(s*{SUM})) <= exp({total('c[i]')})",
    uses=[
        generating,
        sums.product_monotone.at(f="[E(exp(s*X[i])) for i in integers]", g="[exp(c[i]) for i in integers]"),
        sums.product_exp.at(f="c"),
    ],
)

chernoff = paper.claim(
    "chernoff",
    says="Chernoff's bound: Markov's inequality for the exponential.",
    given={"X": "random"},
    assume=["E(exp(s*X)) <= exp(c)", "s >= 0"],
    claim="Pr(X >= t) <= exp(c - s*t)",
    uses=[Have("Pr(X >= t) <= exp(-s*t)*E(exp(s*X))")],
)

chernoff_sum = paper.claim(
    "chernoff.sums",
    says="Chernoff's bound for a sum of independent variables.",
    given={**FAMILY, "c": "real[]"},
    assume=[INDEPENDENT, each("E(exp(s*X[i])) <= exp(c[i])"), "s >= 0"],
    claim=f"Pr({SUM} >= t) <= exp({total('c[i]')} - s*t)",
    uses=[cumulants, chernoff.at(X=SUM, c=total("c[i]"))],
)
