"""The steps behind the lower bound after Theorem 7."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.proofs import hulls
from theory.papers.bellec.proofs.hulls import BALL, fact
from theory.papers.bellec.statements import theorem_7_optimality
from theory.papers.bellec.statements.theorem_7_optimality import MINIMAX, NORMALISED, RATE
from theory.papers.textbook import bases, gaussian

PLACE = "after Theorem 7"
ESTIMATOR = {"F": "vector -> vector"}
ATTAINED = "any(risk_at_most(F, T, sigma, g, {}) for F in functions(vectors, vectors))"
LEAST = f"inf(B for B in interval(0, inf) if {ATTAINED.format('B')})"

zero_estimator = fact(
    "sec3.lower.zero",
    "The estimator 0 has risk at most the largest squared empirical norm.",
    place=PLACE,
    assume=["all(norm(u) <= S for u in T)", "S > 0", "n >= 1"],
    claim=f"minimax(T, sigma, g, n) <= S**2/n and minimax(T, sigma, g, n) == {LEAST}/n",
    uses=[
        Let(zero="[0*y for y in vectors]", loss="[norm(0*(u + sigma*g) - u)**2 for u in vectors]"),
        Have(
            "all(E(loss(u)) <= S**2 for u in T)",
            by=[Have("loss(u) == norm(u)**2 and norm(u) <= S"), Have("0 <= loss(u) <= S**2")],
        ),
        Have("risk_at_most(zero, T, sigma, g, S**2)", by=[Unfold("risk_at_most")]),
        Have(
            "all(defined(risk_at_most(F, T, sigma, g, B)) for B in reals for F in functions(vectors, vectors))",
            by=[Unfold("risk_at_most")],
            using=[],
        ),
        Have(f"S**2 > 0 and {ATTAINED.format('S**2')}", at=["zero"]),
        Pointwise(f"{LEAST} >= 0", at=["S**2"]),
        Have(f"{LEAST} <= S**2", at=["S**2"]),
        Have(f"minimax(T, sigma, g, n) == {LEAST}/n", by=[Unfold("minimax")]),
    ],
)

in_ball = fact(
    "sec3.lower.ball",
    "The ℓ₁ ball lies in a Euclidean one.",
    place=PLACE,
    assume=["largest_norm(X, M) <= S", "R > 0"],
    integers=["M"],
    claim=f"all(norm(u) <= R*S for u in {BALL})",
    uses=[
        hulls.each_norm.at(mu="X"),
        hulls.l1_norms,
        Have(
            f"all(norm(u) <= R*S for u in {BALL})",
            by=[hulls.into_hull, hulls.in_ball.at(mu=hulls.SIGNED, M="2*M", S="R*S")],
        ),
    ],
)

sized = fact(
    "sec3.lower.sized",
    "Every design has a largest norm and a rank.",
    place=PLACE,
    assume=["M >= 1"],
    integers=["M"],
    claim="largest_norm(X, M) >= 0 and span_dimension(X, M) >= 0",
    uses=[
        Have("defined(largest_norm(X, M))", by=[Unfold("largest_norm")]),
        hulls.each_norm.at(mu="X", S="largest_norm(X, M)"),
        bases.rank_basis.at(mu="X"),
    ],
)

always_defined = fact(
    "sec3.lower.defined",
    "Every design has a minimax risk.",
    place=PLACE,
    assume=["M >= 1", "R > 0", "n >= 1"],
    integers=["M"],
    claim=f"defined({MINIMAX}) and largest_norm(X, M) >= 0 and span_dimension(X, M) >= 0",
    uses=[
        sized,
        Let(S="largest_norm(X, M) + 1"),
        in_ball,
        zero_estimator.at(T=BALL, S="R*S"),
    ],
)

EVERY_DESIGN = Have(
    f"all(defined({MINIMAX}) and largest_norm(X, M) >= 0 and span_dimension(X, M) >= 0 for X in families(vectors))",
    by=[always_defined],
)

nonzero = fact(
    "sec3.lower.rank",
    "A design that is not 0 has a rank of at least 1.",
    place=PLACE,
    assume=["largest_norm(X, M) > 0", "M >= 1"],
    integers=["M"],
    claim="span_dimension(X, M) >= 1",
    uses=[
        bases.rank_basis.at(mu="X"),
        Let(d="span_dimension(X, M)"),
        Obtain("any(spans(b, d, X, M) for b in families(vectors))"),
        Cases(
            "d < 1",
            then=[
                Have(
                    "all(norm(X[j]) <= 0 for j in range(M))",
                    by=[
                        Have("orthonormal(b, d) and projected(b, d, X[j]) == X[j]", by=[Unfold("spans")]),
                        bases.parseval.at(y="X[j]"),
                        Have(f"{bases.squares('X[j]')} == 0"),
                    ],
                ),
                hulls.all_norms.at(mu="X", S=0),
            ],
        ),
    ],
)

moved = fact(
    "sec3.lower.density",
    "By the formula of Cameron and Martin, a risk is a mean under pure noise.",
    place=PLACE,
    vectors="c",
    given=ESTIMATOR,
    assume=["standard(g)", "risk_at_most(F, T, sigma, g, B)", "f in T", "f == sigma*c"],
    claim="E(norm(F(sigma*g) - f)**2*exp(dot(g, c) - norm(c)**2/2)) <= B",
    uses=[
        Let(loss="norm(F(f + sigma*g) - f)**2", H="[norm(F(sigma*y) - f)**2 for y in vectors]"),
        Have("E(loss) <= B", by=[Unfold("risk_at_most")], at=["f"]),
        Have("sigma*(g + c) == f + sigma*g"),
        Have("H(g + c) == loss"),
        Pointwise("E(H(g + c)) == E(loss)"),
        gaussian.cameron_martin.at(F="H", h="g"),
    ],
)

either_loss = fact(
    "sec3.lower.either",
    "No point is near both f and -f.",
    place=PLACE,
    vectors="y",
    claim="norm(y - f)**2*exp(t) + norm(y + f)**2*exp(-t) >= 2*norm(f)**2*(1 - t**2/2)",
    uses=[
        Let(p="exp(t)", q="exp(-t)", A="norm(y - f)**2", B="norm(y + f)**2", H="norm(f)**2"),
        Have("p > 0 and q > 0 and p*q == 1 and (p + q)*(1 - t**2/2) <= 2", using=[]),
        Have("(p + q)*(A*p + B*q) >= 4*H"),
        Have(
            "A*p + B*q >= 2*H*(1 - t**2/2)",
            using=["(p + q)*(A*p + B*q) >= 4*H", "(p + q)*(1 - t**2/2) <= 2", "p > 0 and q > 0 and H >= 0"],
        ),
    ],
)

two_points = fact(
    "sec3.lower.two_points",
    "Le Cam's method: two true means ±f that the noise hides force a risk of |f|²/4.",
    place=PLACE,
    given=ESTIMATOR,
    assume=["standard(g)", "risk_at_most(F, T, sigma, g, B)", "f in T", "-f in T", "sigma > 0", "norm(f) <= sigma"],
    claim="B >= norm(f)**2/4",
    uses=[
        Obtain("any(f == sigma*c for c in vectors)", at=["(1/sigma)*f"]),
        Let(H="norm(f)**2", z="norm(c)**2", t="dot(g, c)", k="exp(-z/2)"),
        Have("H == sigma**2*z and H <= sigma**2"),
        Have("0 <= z <= 1", using=["H == sigma**2*z", "0 <= H <= sigma**2", "sigma > 0"]),
        moved,
        moved.at(f="-f", c="-c"),
        Let(A="norm(F(sigma*g) - f)**2", C="norm(F(sigma*g) + f)**2"),
        Let(plus="A*exp(t - z/2)", minus="norm(F(sigma*g) - -f)**2*exp(dot(g, -c) - norm(-c)**2/2)"),
        Have("dot(g, -c) - norm(-c)**2/2 == -t - z/2 and norm(F(sigma*g) - -f)**2 == C", using=[]),
        Have("minus == C*exp(-t - z/2)"),
        either_loss.at(y="F(sigma*g)"),
        Have("plus + C*exp(-t - z/2) >= 2*H*k - H*k*t**2", using=["A*exp(t) + C*exp(-t) >= 2*H*(1 - t**2/2)"]),
        gaussian.along.at(u="c"),
        Pointwise("E(plus) + E(minus) >= 2*H*k - H*k*E(t**2)"),
        Have("2*H*k - H*k*z >= H/2", using=["0 <= z <= 1", "H >= 0"]),
    ],
)

one_direction = fact(
    "sec3.lower.design",
    "M copies of one vector of length √n are a normalised design of rank at most 1.",
    place=PLACE,
    assume=["space_dimension(n)", "n >= 1", "M >= 1"],
    integers=["n", "M"],
    claim="any(largest_norm(X, M) == sqrt(n) and norm(X[0]) == sqrt(n) and span_dimension(X, M) <= 1 "
    "for X in families(vectors))",
    uses=[
        Obtain(
            "any(orthonormal(b, n) and all(projected(b, n, u) == u for u in vectors) for b in families(vectors))",
            by=[Unfold("space_dimension")],
        ),
        Have("orthonormal(b, 1)", by=[Unfold("orthonormal")]),
        Have("norm(b[0])**2 == 1", by=[Unfold("orthonormal")], at=["0"]),
        Let(v="sqrt(n)*b[0]", copies="[v for j in integers]"),
        Have("norm(v) == sqrt(n)", using=["norm(b[0])**2 == 1", "n >= 1"]),
        hulls.all_norms.at(mu="copies", S="sqrt(n)"),
        Have(f"{bases.squares('v', d='1')} == dot(v, b[0])**2", using=["n >= 1"]),
        bases.in_span.at(d=1, y="v"),
        Have("spans(b, 1, copies, M)", by=[Unfold("spans")]),
        bases.rank_least.at(mu="copies", d=1),
        Have("largest_norm(copies, M) == sqrt(n)"),
        Have(
            "any(largest_norm(X, M) == sqrt(n) and norm(X[0]) == sqrt(n) and span_dimension(X, M) <= 1 "
            "for X in families(vectors))",
            by=[
                Have(
                    "all(defined(largest_norm(X, M)) and defined(span_dimension(X, M)) for X in families(vectors))",
                    by=[sized],
                )
            ],
            at=["copies"],
        ),
    ],
)

long_column = fact(
    "sec3.lower.column",
    "A design with a column of length √n has a minimax risk of at least min(σ²/n, R²)/4.",
    place=PLACE,
    assume=["standard(g)", "largest_norm(X, M) <= sqrt(n)", "norm(X[0]) == sqrt(n)", "n >= 1", "sigma > 0", "R > 0"],
    integers=["M"],
    claim=f"{MINIMAX} >= min(sigma**2/n, R**2)/4",
    uses=[
        Let(T=BALL, a="min(sigma/sqrt(n), R)"),
        hulls.each_norm.at(mu="X", S="sqrt(n)"),
        in_ball.at(S="sqrt(n)"),
        zero_estimator.at(S="R*sqrt(n)"),
        Have("0 < a <= R and a*sqrt(n) <= sigma and a**2 == min(sigma**2/n, R**2)"),
        *(hulls.l1_axis.at(k=0, t=t) for t in ("a", "-a")),
        Have("norm(a*X[0]) == a*sqrt(n)"),
        Pointwise(f"{LEAST} >= a**2*n/4", by=[Obtain(ATTAINED.format("B")), two_points.at(f="a*X[0]")]),
        Let(least=LEAST),
        Have("least/n >= a**2/4", using=["least >= a**2*n/4", "n >= 1"]),
    ],
)

theorem_7_optimality.repaired.derive(
    [
        one_direction,
        Obtain(
            "any(largest_norm(mu, M) == sqrt(n) and norm(mu[0]) == sqrt(n) and span_dimension(mu, M) <= 1 "
            "for mu in families(vectors))"
        ),
        long_column.at(X="mu"),
        Have("log(1 + e*M*sigma/(R*sqrt(n)))/n >= 0"),
        Let(d="span_dimension(mu, M)", rate="min(sigma**2*d/n, sigma*R*sqrt(log(1 + e*M*sigma/(R*sqrt(n)))/n))"),
        Have("rate <= sigma**2/n"),
        Have("minimax(l1_ball(mu, M, R), sigma, g, n) >= min(rate, R**2)/C_0 and sqrt(n) > 0"),
        EVERY_DESIGN,
        Have(f"any({NORMALISED} and {MINIMAX} >= min({RATE}, R**2)/C_0 for X in families(vectors))", at=["mu"]),
    ],
    too_tight={"C_0": "3"},
)
