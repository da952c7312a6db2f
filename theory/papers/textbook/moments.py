"""One or two random variables: Cauchy-Schwarz, Hölder, Jensen, Markov, Chebyshev, Cantelli and Paley-Zygmund."""

from theory import Cases, Have, Let
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.sums import pinsker_curve, three_totals

ONE, TWO = (dict.fromkeys(names, "random") for names in ("X", "XY"))

cauchy_schwarz, hoelder = three_totals(
    "means", dict.fromkeys("fgh", "random"), "E({})", "{}", ["integrable(g)", "integrable(h)"]
)

variance_sign = paper.claim(
    "variance.sign",
    says="The square of the mean is at most the mean square.",
    given=ONE,
    assume=["integrable(X**2)"],
    claim="E(X)**2 <= E(X**2)",
)

covariance = paper.claim(
    "covariance",
    says="A correlation is at most 1 in size.",
    given=TWO,
    assume=["integrable(X**2)", "integrable(Y**2)"],
    claim="(E(X*Y) - E(X)*E(Y))**2 <= Var(X)*Var(Y)",
    uses=[
        Have("integrable(X) and integrable(Y)"),
        cauchy_schwarz.at(f="(X - E(X))*(Y - E(Y))", g="(X - E(X))**2", h="(Y - E(Y))**2"),
    ],
)

jensen = paper.claim(
    "jensen",
    says="Jensen's inequality, for a function that lies above a line through its value at the mean.",
    given={**ONE, "phi": "real -> real"},
    assume=["integrable(X)", "integrable(phi(X))", "any(always(phi(X) >= phi(E(X)) + s*(X - E(X))) for s in reals)"],
    claim="E(phi(X)) >= phi(E(X))",
)

markov = paper.claim(
    "markov",
    says="Markov's inequality.",
    given=ONE,
    assume=["X >= 0", "E(X) <= m", "t > 0"],
    claim="Pr(X >= t) <= m/t",
)

chebyshev = paper.claim(
    "chebyshev",
    says="Chebyshev's inequality.",
    given=ONE,
    assume=["Var(X) <= v", "t > 0"],
    claim="Pr(abs(X - E(X)) >= t) <= v/t**2",
)

cantelli = paper.claim(
    "cantelli",
    says="Cantelli's one-sided form of Chebyshev's inequality.",
    given=ONE,
    assume=["Var(X) <= v", "E(X) <= m", "m < s"],
    claim="Pr(X >= s) <= v/(v + (s - m)**2)",
    uses=[
        Have("v >= 0"),
        Let(t="s - m", Y="(X - E(X) + v/t)**2"),
        Have("E(Y) <= v + (v/t)**2"),
        Have("Pr(X >= s) <= E(Y)/(t + v/t)**2"),
    ],
)

paley_zygmund = paper.claim(
    "paley_zygmund",
    says="The Paley-Zygmund inequality, for any threshold between 0 and the mean.",
    given=ONE,
    assume=["integrable(X**2)", "0 <= s <= E(X)"],
    claim="Pr(X > s)*E(X**2) >= (E(X) - s)**2",
    uses=[
        Let(f="X if X > s else 0"),
        cauchy_schwarz.at(g="1 if X > s else 0", h="X**2"),
        Have("E(f) >= E(X) - s"),
    ],
)

paley_zygmund_weak = paper.claim(
    "paley_zygmund.closed",
    says="The same, with the threshold included.",
    given=ONE,
    assume=["integrable(X**2)", "0 <= s <= E(X)"],
    claim="Pr(X >= s)*E(X**2) >= (E(X) - s)**2",
    uses=[paley_zygmund, Have("Pr(X >= s) >= Pr(X > s)"), Have("E(X**2) >= 0")],
)

small_ball = paper.claim(
    "paley_zygmund.size",
    says="The same for the square, which bounds the chance of a small value.",
    given=ONE,
    assume=["integrable(X**4)", "s >= 0", "s**2 <= E(X**2)"],
    claim="Pr(abs(X) > s)*E(X**4) >= (E(X**2) - s**2)**2 and Pr(abs(X) >= s)*E(X**4) >= (E(X**2) - s**2)**2",
    uses=[
        paley_zygmund.at(X="X**2", s="s**2"),
        Have("Pr(abs(X) > s) >= Pr(X**2 > s**2) and Pr(abs(X) >= s) >= Pr(X**2 > s**2) and E(X**4) >= 0"),
    ],
)

median = paper.claim(
    "median",
    says="A median has the least mean absolute error.",
    given=ONE,
    assume=["integrable(X)", "Pr(X >= m) >= 1/2", "Pr(X <= m) >= 1/2"],
    claim="E(abs(X - m)) <= E(abs(X - c))",
    uses=[
        Cases(
            "c >= m",
            then=[Have("E(abs(X - c)) - E(abs(X - m)) >= (c - m)*(2*Pr(X <= m) - 1)")],
            otherwise=[Have("E(abs(X - c)) - E(abs(X - m)) >= (m - c)*(2*Pr(X >= m) - 1)")],
        )
    ],
)

minkowski = paper.claim(
    "minkowski",
    says="The triangle inequality for root mean squares.",
    given=TWO,
    assume=["integrable(X**2)", "integrable(Y**2)"],
    claim="sqrt(E((X + Y)**2)) <= sqrt(E(X**2)) + sqrt(E(Y**2))",
    uses=[
        cauchy_schwarz.at(f="X*Y", g="X**2", h="Y**2"),
        Let(A="E(X**2)", B="E(Y**2)", C="E(X*Y)", S="E((X + Y)**2)"),
        Have("A >= 0 and B >= 0 and S >= 0 and S == A + 2*C + B"),
    ],
)

deviations = paper.claim(
    "minkowski.variance",
    says="The same for standard deviations.",
    given=TWO,
    assume=["integrable(X**2)", "integrable(Y**2)"],
    claim="sqrt(Var(X + Y)) <= sqrt(Var(X)) + sqrt(Var(Y))",
    uses=[
        Have("integrable(X) and integrable(Y) and integrable(X*Y)"),
        minkowski.at(X="X - E(X)", Y="Y - E(Y)"),
        Have("Var(X + Y) == E((X - E(X) + (Y - E(Y)))**2)"),
        Have("Var(X) == E((X - E(X))**2) and Var(Y) == E((Y - E(Y))**2)"),
    ],
)

pinsker = paper.claim(
    "pinsker",
    says="Pinsker's inequality, for a likelihood ratio X.",
    given=ONE,
    assume=["X > 0", "E(X) == 1", "integrable(X*log(X))"],
    claim="E(X*log(X)) >= E(abs(X - 1))**2/2",
    uses=[pinsker_curve.at(x="X"), cauchy_schwarz.at(f="abs(X - 1)", g="(4 + 2*X)/3", h="X*log(X) - X + 1")],
)

union = paper.claim(
    "union",
    says="The union bound.",
    given={"A": "event[]", "a": "integer", "b": "integer"},
    claim="Pr(any(A[i] for i in range(a, b))) <= sum(Pr(A[i]) for i in range(a, b))",
)

layers = paper.cited(
    "layers",
    says="A mean is the integral of the tail.",
    reference="Vershynin, High-Dimensional Probability (2018), the integral identity of Section 1.2",
    given=ONE,
    assume=["X >= 0", "integrable(Pr(X > t) for t in interval(0, inf))"],
    claim="E(X) == integral(Pr(X > t), t, 0, inf)",
)
