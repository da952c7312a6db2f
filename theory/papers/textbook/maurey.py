"""Convex functions of M weights, and Maurey's method with its random draws replaced by greedy ones."""

from theory import Cases, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import counting, multisets
from theory.papers.textbook.definitions import paper

FUNCTION = {"F": "real[] -> real", "M": "integer"}
POINTS = {"mu": "vector[]", "M": "integer"}
WEIGHTS = dict.fromkeys(["theta", "x", "y", "z"], "real[]")


def sorts(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "real[]")


convex_function = paper.define(
    "convex_function(F, M)",
    "all(implies(0 <= t <= 1 and all(z[j] == (1 - t)*x[j] + t*y[j] for j in range(M)), F(z) <= (1 - t)*F(x) + t*F(y))"
    " for x in families(reals) for y in families(reals) for z in families(reals) for t in reals)",
    given=FUNCTION,
    says="F is a convex function of the first M numbers of a family",
    latex=r"#1 \text{ is convex on } \mathbb{R}^{#2}",
)

chord = paper.claim(
    "convex.chord",
    says="A convex function lies below its chords.",
    given={**FUNCTION, **sorts("x", "y", "z")},
    assume=["convex_function(F, M)", "0 <= t <= 1", "all(z[j] == (1 - t)*x[j] + t*y[j] for j in range(M))"],
    claim="F(z) <= (1 - t)*F(x) + t*F(y)",
    uses=[Have("F(z) <= (1 - t)*F(x) + t*F(y)", by=[Unfold("convex_function")], at=["x", "y", "z", "t"])],
)

merged = paper.claim(
    "convex.merged",
    says="Two masses can be merged at their centre without raising their total of a convex function.",
    given={**FUNCTION, **sorts("x", "y")},
    assume=["convex_function(F, M)", "a >= 0", "b >= 0"],
    claim="any(all((a + b)*z[j] == a*x[j] + b*y[j] for j in range(M)) and (a + b)*F(z) <= a*F(x) + b*F(y)"
    " for z in families(reals))",
    uses=[
        Obtain("any(0 <= t <= 1 and (a + b)*t == b for t in reals)", at=["b/(a + b) if a + b > 0 else 0"]),
        Let(centre="[(1 - t)*x[j] + t*y[j] for j in integers]"),
        chord.at(z="centre"),
        Have("(a + b)*F(centre) <= a*F(x) + b*F(y)"),
        Have("all((a + b)*centre[j] == a*x[j] + b*y[j] for j in range(M))"),
        Have(
            "any(all((a + b)*z[j] == a*x[j] + b*y[j] for j in range(M)) and (a + b)*F(z) <= a*F(x) + b*F(y)"
            " for z in families(reals))",
            at=["centre"],
        ),
    ],
)


def weighted(term: str, stop: str = "M") -> str:
    return f"sum(theta[i]*{term} for i in range({stop}))"


def centre_of(stop: str, letter: str) -> str:
    """The first masses have a centre at which F is at most its weighted mean."""
    mass = f"sum(theta[i] for i in range({stop}))"
    return (
        f"any(all({mass}*{letter}[j] == {weighted('X[i][j]', stop)} for j in range(M))"
        f" and {mass}*F({letter}) <= {weighted('F(X[i])', stop)} for {letter} in families(reals))"
    )


weights = paper.claim(
    "maurey.weights",
    says="Weights are not negative and add up to 1, so there is at least one.",
    given={"M": "integer", "theta": "real[]"},
    assume=["theta in simplex(M)"],
    claim="all(theta[i] >= 0 for i in range(M)) and sum(theta[i] for i in range(M)) == 1 and M >= 1",
    uses=[
        Unfold("simplex"),
        Cases("M >= 1", otherwise=[Have("sum(theta[i] for i in range(M)) == 0", using=["M < 1"])]),
    ],
)

jensen = paper.claim(
    "jensen.finite",
    says="Jensen's inequality for N points with weights.",
    given={**FUNCTION, **sorts("theta", "w"), "X": "real[][]", "N": "integer"},
    assume=[
        "convex_function(F, M)",
        "theta in simplex(N)",
        f"all(w[j] == {weighted('X[i][j]', 'N')} for j in range(M))",
    ],
    claim=f"F(w) <= {weighted('F(X[i])', 'N')}",
    uses=[
        weights.at(M="N"),
        Induction(
            f"all({centre_of('k', 'x')} for k in range(0, N + 1))",
            base=[Have(centre_of("0", "x"), at=["w"], using=[])],
            step=[
                Obtain(centre_of("k", "x")),
                Let(a="sum(theta[i] for i in range(k))"),
                Have("a >= 0 and sum(theta[i] for i in range(k + 1)) == a + theta[k]"),
                merged.at(y="X[k]", b="theta[k]"),
                Obtain(
                    "any(all((a + theta[k])*z[j] == a*x[j] + theta[k]*X[k][j] for j in range(M))"
                    " and (a + theta[k])*F(z) <= a*F(x) + theta[k]*F(X[k]) for z in families(reals))"
                ),
                Have(
                    f"all(sum(theta[i] for i in range(k + 1))*z[j] == {weighted('X[i][j]', 'k + 1')}"
                    " for j in range(M))",
                    by=[
                        Have(f"{weighted('X[i][j]', 'k + 1')} == {weighted('X[i][j]', 'k')} + theta[k]*X[k][j]"),
                        Have(f"a*x[j] == {weighted('X[i][j]', 'k')}"),
                        Have("(a + theta[k])*z[j] == a*x[j] + theta[k]*X[k][j]"),
                    ],
                ),
                Have(f"{weighted('F(X[i])', 'k + 1')} == {weighted('F(X[i])', 'k')} + theta[k]*F(X[k])"),
                Have(f"sum(theta[i] for i in range(k + 1))*F(z) <= {weighted('F(X[i])', 'k + 1')}"),
                Have(centre_of("k + 1", "x"), at=["z"]),
            ],
        ),
        Obtain(centre_of("N", "x")),
        chord.at(y="x", z="w", t=0),
    ],
)

above_mean = paper.claim(
    "maurey.above_mean",
    says="Some value is at least a weighted mean of the values.",
    given={"M": "integer", **sorts("theta", "f")},
    assume=["theta in simplex(M)"],
    claim=f"any({weighted('f[i]')} <= f[p] for p in range(M))",
    uses=[
        weights,
        Obtain("any(all(f[i] <= f[p] for i in range(M)) for p in range(M))"),
        Pointwise(f"{weighted('f[i]')} <= f[p]*sum(theta[i] for i in range(M))"),
        Have(f"any({weighted('f[i]')} <= f[q] for q in range(M))", at=["p"]),
    ],
)

linear = paper.claim(
    "maurey.linear",
    says="An inner product passes through a mixture.",
    given={**POINTS, "theta": "real[]", "v": "vector"},
    claim=f"dot(v, mixture(theta, mu, M)) == {weighted('dot(v, mu[i])')}",
    uses=[Unfold("mixture")],
)

shifted = paper.claim(
    "maurey.shifted",
    says="A mixture is linear in its weights.",
    given={**POINTS, **sorts("theta", "x", "y"), "p": "integer"},
    assume=["0 <= p < M", "all(y[j] == x[j] + (c if p == j else 0) - d*theta[j] for j in range(M))"],
    claim="mixture(y, mu, M) == mixture(x, mu, M) + c*mu[p] - d*mixture(theta, mu, M)",
    uses=[
        Have(
            "dot(v, mixture(y, mu, M))"
            " == dot(v, mixture(x, mu, M)) + c*dot(v, mu[p]) - d*dot(v, mixture(theta, mu, M))",
            fix={"v": "vector"},
            by=[
                *(linear.at(theta=each) for each in ("theta", "x", "y")),
                counting.one_point.at(a=0, b="M", m="p", f="[dot(v, mu[i]) for i in integers]"),
                Pointwise(
                    "sum(y[i]*dot(v, mu[i]) for i in range(M)) == sum(x[i]*dot(v, mu[i]) for i in range(M))"
                    f" + c*sum(dot(v, mu[i]) for i in range(M) if p == i) - d*{weighted('dot(v, mu[i])')}"
                ),
            ],
        ),
        Let(gap="mixture(y, mu, M) - mixture(x, mu, M) - c*mu[p] + d*mixture(theta, mu, M)"),
        Have("dot(gap, gap) == 0", at=["gap"]),
    ],
)

alike = paper.claim(
    "maurey.alike",
    says="Only the first M weights count.",
    given={**POINTS, **FUNCTION, **sorts("x", "y")},
    assume=["convex_function(F, M)", "all(y[j] == x[j] for j in range(M))"],
    claim="F(y) <= F(x) and mixture(y, mu, M) == mixture(x, mu, M)",
    uses=[chord.at(y="x", z="y", t=0), Unfold("mixture")],
)

SHORT = "all(norm(mu[j]) <= R for j in range(M))"

variance = paper.claim(
    "maurey.variance",
    says="A step towards a point drawn with the weights, and back from their mixture, adds only its variance.",
    given={**POINTS, "theta": "real[]", "u": "vector"},
    assume=["theta in simplex(M)", SHORT],
    let={"v": "mixture(theta, mu, M)"},
    claim=f"{weighted('norm(u + c*mu[i] - c*v)**2')} <= norm(u)**2 + c**2*R**2",
    uses=[
        weights,
        linear.at(v="u - c*v"),
        Pointwise(
            f"{weighted('norm(u + c*mu[i] - c*v)**2')}"
            " <= (norm(u - c*v)**2 + c**2*R**2)*sum(theta[i] for i in range(M))"
            f" + 2*c*{weighted('dot(u - c*v, mu[i])')}",
            by=[
                Have("theta[i] >= 0 and norm(mu[i])**2 <= R**2"),
                Have(
                    "norm(u + c*mu[i] - c*v)**2 <= norm(u - c*v)**2 + c**2*R**2 + 2*c*dot(u - c*v, mu[i])",
                    using=["norm(mu[i])**2 <= R**2"],
                ),
            ],
        ),
        Have("norm(u - c*v)**2 + 2*c*dot(u - c*v, v) <= norm(u)**2", using=[]),
    ],
)


def penalised(point: str) -> str:
    return f"F({point}) - eta*norm(mixture({point}, mu, M))**2"


SETTING = ["convex_function(F, M)", "theta in simplex(M)", SHORT, "eta >= 0"]
STEPPED = (
    "any(all(y[j] == {x}[j] + ({c} if p == j else 0) - {c}*theta[j] for j in range(M))"
    f" and {penalised('{x}')} - eta*({{c}})**2*R**2 <= {penalised('y')} for p in range(M) for y in families(reals))"
)
MOVED = "[x[j] + (c if {} == j else 0) - c*theta[j] for j in integers]"
MEAN = weighted(f"({penalised('X[i]')})")

one_draw = paper.claim(
    "maurey.step",
    says="A share c of the weights can be moved to one vertex, at the price of the variance in the penalty.",
    given={**POINTS, **FUNCTION, **sorts("theta", "x")},
    assume=SETTING,
    claim=STEPPED.format(x="x", c="c"),
    uses=[
        weights,
        Let(X=f"[{MOVED.format('i')} for i in integers]", u="mixture(x, mu, M)", v="mixture(theta, mu, M)"),
        Have(
            f"all(x[j] == {weighted('X[i][j]')} for j in range(M))",
            by=[
                counting.one_point.at(a=0, b="M", m="j", f="theta"),
                Pointwise(
                    f"{weighted('X[i][j]')} == (x[j] - c*theta[j])*sum(theta[i] for i in range(M))"
                    " + c*sum(theta[i] for i in range(M) if j == i)"
                ),
            ],
        ),
        jensen.at(N="M", w="x"),
        variance,
        Pointwise(
            f"{MEAN} == {weighted('F(X[i])')} - eta*{weighted('norm(u + c*mu[i] - c*v)**2')}",
            by=[shifted.at(y="X[i]", p="i", d="c")],
        ),
        Have(f"{penalised('x')} - eta*c**2*R**2 <= {MEAN}"),
        above_mean.at(f=f"[{penalised('X[i]')} for i in integers]"),
        Obtain(f"any({MEAN} <= {penalised('X[q]')} for q in range(M))"),
        Have(f"{penalised('x')} - eta*c**2*R**2 <= {penalised('X[q]')}"),
        Have(STEPPED.format(x="x", c="c"), at=["q", "X[q]"]),
    ],
)


def spread(draws: str, counts: str) -> str:
    """After some draws, with these counts, the rest of the mass is still spread as theta is."""
    return (
        f"any(all(z[j] == {counts}[j]/m + (1 - ({draws})/m)*theta[j] for j in range(M))"
        f" and {penalised('theta')} - eta*({draws})*(R/m)**2 <= {penalised('z')} for z in families(reals))"
    )


def after(draws: str) -> str:
    return f"any({spread(draws, 'x')} for x in multisets(M, {draws}))"


greedy = paper.claim(
    "maurey",
    says="Maurey's method: some average of m vertices loses nothing in a convex function, and R²/m in a penalty.",
    given={**POINTS, **FUNCTION, "theta": "real[]", "m": "integer"},
    assume=[*SETTING, "m >= 1"],
    claim=f"any({penalised('theta')} - eta*R**2/m <= {penalised('tau')} for tau in weight_grid(M, m))",
    uses=[
        Induction(
            f"all({after('k')} for k in range(0, m + 1))",
            base=[multisets.empty, Have(after("0"), at=["[0 for j in reals]", "theta"])],
            step=[
                Obtain(after("k")),
                one_draw.at(x="z", c="1/m"),
                Obtain(STEPPED.format(x="z", c="1/m")),
                Have("x(p) >= 0", by=[multisets.entries.at(m="k")]),
                multisets.changed.at(m="k", c=1, n="k + 1"),
                Let(more="[x(j) + (1 if p == j else 0) for j in reals]"),
                Have("all(y[j] == more[j]/m + (1 - (k + 1)/m)*theta[j] for j in range(M))"),
                Have(f"{penalised('theta')} - eta*(k + 1)*(R/m)**2 <= {penalised('y')}"),
                Have(spread("k + 1", "more"), at=["y"]),
                Have(after("k + 1"), at=["more"]),
            ],
        ),
        Obtain(after("m")),
        Let(point="[x(j)/m for j in reals]"),
        Have("point in weight_grid(M, m)", by=[Unfold("weight_grid")], at=["x"]),
        alike.at(y="z", x="point"),
        Have(f"{penalised('theta')} - eta*R**2/m <= {penalised('point')}"),
        Have(
            f"any({penalised('theta')} - eta*R**2/m <= {penalised('tau')} for tau in weight_grid(M, m))", at=["point"]
        ),
    ],
)
