"""Sums and products of independent variables, and Chernoff's method."""

from theory import Cases, Have, Let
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

PAIRS = "all({} for i in range(a, b) for j in range(a, i))"

orthogonal = paper.claim(
    "orthogonal.square",
    says="The mean square of a sum of orthogonal variables.",
    given=FAMILY,
    assume=[each("integrable(X[i]**2)"), PAIRS.format("E(X[i]*X[j]) == 0")],
    claim=f"E({SUM}**2) == {total('E(X[i]**2)')}",
    uses=by_length(
        f"E({HEAD}**2) == {total('E(X[i]**2)', 'k')}",
        step=[
            Have(f"{total('X[i]', 'k + 1')} == {HEAD} + X[k]"),
            Have(f"E({HEAD}*X[k]) == 0", by=[Have(f"E({HEAD}*X[k]) == {total('E(X[k]*X[i])', 'k')}")]),
            Have(f"E({total('X[i]', 'k + 1')}**2) == E({HEAD}**2) + 2*E({HEAD}*X[k]) + E(X[k]**2)"),
        ],
    ),
)

uncorrelated = paper.claim(
    "uncorrelated.variance",
    says="The variances of uncorrelated variables add up.",
    given=FAMILY,
    assume=[each("integrable(X[i]**2)"), PAIRS.format("E(X[i]*X[j]) == E(X[i])*E(X[j])")],
    claim=f"Var({SUM}) == {total('Var(X[i])')}",
    uses=[
        Have(each("integrable(X[i])")),
        orthogonal.at(X="[X[i] - E(X[i]) for i in integers]"),
        Have(f"{total('X[i] - E(X[i])')} == {SUM} - E({SUM})"),
        Have(f"E({total('X[i] - E(X[i])')}**2) == E(({SUM} - E({SUM}))**2)"),
    ],
)

pythagoras = paper.claim(
    "pythagoras",
    says="The squared lengths of orthogonal vectors add up.",
    given={**ENDS, "X": "vector[]"},
    assume=[PAIRS.format("dot(X[i], X[j]) == 0")],
    claim=f"norm({SUM})**2 == {total('norm(X[i])**2')}",
    uses=[
        Have(
            each(f"dot({SUM}, X[i]) == norm(X[i])**2"),
            by=[
                Have(f"dot({SUM}, X[i]) == sum(dot(X[i], X[j]) for j in range(a, b))"),
                Have("all(implies(j != i, dot(X[i], X[j]) == 0) for j in range(a, b))", by=[Cases("j < i")]),
                sums.only_term.at(f="[dot(X[i], X[j]) for j in integers]", k="i"),
            ],
        ),
        Have(f"norm({SUM})**2 == {total(f'dot({SUM}, X[i])')}"),
    ],
)

SCATTER = "E(norm(X[i])**2) - norm(E(X[i]))**2"

vector_moment = paper.claim(
    "independent.vectors",
    says="The mean squared length of a sum of independent vectors.",
    given={**ENDS, "X": "random vector[]"},
    assume=[INDEPENDENT, each("integrable(norm(X[i])**2)")],
    claim=f"E(norm({SUM})**2) == {total(SCATTER)} + norm({total('E(X[i])')})**2",
    uses=[
        Have(each("integrable(norm(X[i]))")),
        *by_length(
            f"E(norm({HEAD})**2) == {total(SCATTER, 'k')} + norm({total('E(X[i])', 'k')})**2",
            step=[
                Let(S=HEAD, M=total("E(X[i])", "k")),
                Have(f"{total('X[i]', 'k + 1')} == S + X[k]"),
                Have(f"{total('E(X[i])', 'k + 1')} == M + E(X[k])"),
                Have("integrable(norm(S)) and integrable(dot(S, X[k]))"),
                Have("E(dot(S, X[k])) == dot(M, E(X[k]))"),
                Have(f"E(norm({total('X[i]', 'k + 1')})**2) == E(norm(S)**2) + 2*E(dot(S, X[k])) + E(norm(X[k])**2)"),
                Have(f"norm({total('E(X[i])', 'k + 1')})**2 == norm(M)**2 + 2*dot(M, E(X[k])) + norm(E(X[k]))**2"),
                Have(f"{total(SCATTER, 'k + 1')} == {total(SCATTER, 'k')} + E(norm(X[k])**2) - norm(E(X[k]))**2"),
            ],
        ),
    ],
)

SPREAD = total("E(X[i]**2)", "k")

fourth_moment = paper.claim(
    "independent.fourth",
    says="The fourth moment of a sum of independent centred variables.",
    given=FAMILY,
    assume=[INDEPENDENT, each("integrable(X[i]**4) and E(X[i]) == 0")],
    claim=f"E({SUM}**4) == {total('E(X[i]**4) - 3*E(X[i]**2)**2')} + 3*{total('E(X[i]**2)')}**2",
    uses=[
        Have(each("integrable(X[i]**2) and integrable(X[i]**3)")),
        *by_length(
            f"E({HEAD}**4) == {total('E(X[i]**4) - 3*E(X[i]**2)**2', 'k')} + 3*{SPREAD}**2",
            step=[
                Have(f"{total('X[i]', 'k + 1')} == {HEAD} + X[k]"),
                Have(f"E({HEAD}) == 0 and E({HEAD}**2) == {SPREAD} and integrable({HEAD}**3)"),
                Have(f"E({HEAD}**3*X[k]) == 0 and E({HEAD}*X[k]**3) == 0"),
                Have(f"0 <= {HEAD}**2*X[k]**2 <= {HEAD}**4 + X[k]**4"),
                Have(f"E({HEAD}**2*X[k]**2) == {SPREAD}*E(X[k]**2)"),
                Have(f"E({total('X[i]', 'k + 1')}**4) == E({HEAD}**4) + 6*{SPREAD}*E(X[k]**2) + E(X[k]**4)"),
            ],
        ),
    ],
)

fourth_moment_bound = paper.claim(
    "independent.fourth.bound",
    says="So it is at most 3n times the sum of their fourth moments.",
    given=FAMILY,
    assume=[INDEPENDENT, each("integrable(X[i]**4) and E(X[i]) == 0"), "a < b"],
    claim=f"E({SUM}**4) <= 3*(b - a)*{total('E(X[i]**4)')}",
    uses=[
        fourth_moment,
        Let(Q=total("E(X[i]**2)**2"), F=total("E(X[i]**4)")),
        Have(each("E(X[i]**2)**2 <= E(X[i]**4)")),
        Have("0 <= Q <= F"),
        Have(f"{total('E(X[i]**2)')}**2 <= (b - a)*Q"),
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

EVENTS = {"given": {**ENDS, "A": "event[]"}, "assume": ["independent(1 if A[i] else 0 for i in range(a, b))"]}

all_happen = paper.claim(
    "independent.all",
    says="The chance that independent events all happen is the product of their chances.",
    claim=f"Pr({each('A[i]')}) == {product('Pr(A[i])')}",
    uses=[
        Have(
            f"(1 if {each('A[i]')} else 0) == {product('1 if A[i] else 0')}",
            by=[sums.product_indicator.at(P="[A[i] for i in integers]")],
        ),
        mean_of_product.at(X="[1 if A[i] else 0 for i in integers]"),
        Have(f"Pr({each('A[i]')}) == E({product('1 if A[i] else 0')})"),
        Have(f"{product('Pr(A[i])')} == {product('E(1 if A[i] else 0)')}"),
    ],
    **EVENTS,
)

one_happens = paper.claim(
    "independent.any",
    says="The chance that one of them happens.",
    claim=f"Pr(any(A[i] for i in range(a, b))) == 1 - {product('1 - Pr(A[i])')}",
    uses=[
        Let(Y="[1 - (1 if A[i] else 0) for i in integers]"),
        Have(
            f"(1 if {each('not A[i]')} else 0) == {product('Y[i]')}",
            by=[
                sums.product_indicator.at(P="[not A[i] for i in integers]"),
                Have(f"{product('1 if not A[i] else 0')} == {product('Y[i]')}"),
            ],
        ),
        mean_of_product.at(X="Y"),
        Have(f"Pr({each('not A[i]')}) == E({product('Y[i]')})"),
        Have(f"{product('E(Y[i])')} == {product('1 - Pr(A[i])')}"),
        Have(f"Pr(any(A[i] for i in range(a, b))) == 1 - Pr({each('not A[i]')})"),
    ],
    **EVENTS,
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
