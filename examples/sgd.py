"""Stochastic gradient descent on a convex Lipschitz function, with independent noise added to each subgradient."""

from theory import Have, Induction, Let, Paper, bundled

paper = Paper(
    "sgd",
    title="The rate of stochastic gradient descent",
    given={
        **dict.fromkeys(["x", "noise"], "random vector[]"),
        **dict.fromkeys(["start", "best"], "vector"),
        **dict.fromkeys(["t", "T"], "integer"),
        "f": "vector -> real",
        "grad": "vector -> vector",
    },
)

paper.define(
    "convex(f, grad, L)",
    "all(f(v) >= f(u) + dot(grad(u), v - u) for u in vectors for v in vectors)"
    " and all(norm(grad(u)) <= L for u in vectors)",
    says="f is convex, with subgradients no longer than L.",
)
paper.define(
    "average(x, T)", "sum(x[t] for t in range(T))/T", given={"x": "vector[]"}, says="The mean of the first T iterates."
)

ADDED_NOISE = bundled("textbook")["textbook.independent.noise"]
SETTING = [
    "convex(f, grad, L)",
    "all(f(best) <= f(u) for u in vectors)",
    "x[0] == start",
    "all(x[t + 1] == x[t] - eta*(grad(x[t]) + noise[t]) for t in range(T))",
    "independent(noise[t] for t in range(T))",
    "all(E(noise[t]) == 0 and E(norm(noise[t])**2) <= sigma**2 for t in range(T))",
    "eta > 0",
]

one_step = paper.claim(
    "one_step",
    says="In the mean, a step comes closer to the minimiser by the excess of f, up to a term of order η².",
    assume=[*SETTING, "0 <= t < T", "integrable(norm(x[t] - best)**2)"],
    let={"u": "x[t] - best", "fall": "2*eta*(E(f(x[t])) - f(best))"},
    claim="E(norm(x[t + 1] - best)**2) <= E(norm(u)**2) - fall + eta**2*(L**2 + sigma**2)",
    uses=[
        Let(U="u - eta*grad(x[t])", Y="norm(u)**2 - 2*eta*(f(x[t]) - f(best)) + eta**2*L**2"),
        Have("norm(U)**2 <= Y"),
        Have("f(best) <= f(x[t]) <= f(best) + L*norm(u)"),  # so f(x[t]) has a mean
        Have("E(Y) == E(norm(u)**2) - fall + eta**2*L**2"),
        ADDED_NOISE.at(V="noise[t]", W="x[t + 1] - best", c="-eta", v="sigma**2"),
    ],
)

jensen = paper.claim(
    "jensen",
    says="Jensen's inequality for an average, by the tangent plane there.",
    given={"x": "vector[]"},
    assume=["convex(f, grad, L)", "T >= 1"],
    claim="f(average(x, T)) <= sum(f(x[t]) for t in range(T))/T",
    uses=[
        Let(m="average(x, T)"),
        Have("sum(dot(grad(m), x[t] - m) for t in range(T)) == 0"),
        Have("all(f(x[t]) >= f(m) + dot(grad(m), x[t] - m) for t in range(T))"),
    ],
)

telescope = paper.claim(
    "telescope",
    says="Such steps telescope, and the step size balances the two terms that are left.",
    given={"D": "real[]", "F": "real[]"},
    assume=[
        "all(D[t + 1] <= D[t] - 2*eta*(F[t] - least) + eta**2*G**2 for t in range(T))",
        "D[0] <= R**2 and D[T] >= 0",
        "R > 0 and G > 0 and eta == R/(G*sqrt(T))",
    ],
    claim="sum(F[t] for t in range(T))/T - least <= R*G/sqrt(T)",
    uses=[Have("2*eta*(sum(F[t] for t in range(T)) - T*least) <= D[0] - D[T] + T*eta**2*G**2")],
)

theorem = paper.claim(
    "theorem",
    says="The mean of T iterates is within O(1/√T) of the minimum, by the telescoped steps and Jensen's inequality.",
    let={"G": "sqrt(L**2 + sigma**2)"},
    assume=[*SETTING, "T >= 1 and R > 0 and G > 0", "norm(start - best) <= R", "eta == R/(G*sqrt(T))"],
    claim="E(f(average(x, T))) - f(best) <= R*G/sqrt(T)",
    uses=[
        Let(D="[E(norm(x[t] - best)**2) for t in integers]", F="[E(f(x[t])) for t in integers]"),
        Have("D[0] <= R**2"),
        Induction("all(D[t] >= 0 for t in range(T + 1))", step=[one_step]),  # so each of these means exists
        Have("all(D[t + 1] <= D[t] - 2*eta*(F[t] - f(best)) + eta**2*G**2 for t in range(T))", by=[one_step]),
        telescope.at(least="f(best)"),
        Have("E(sum(f(x[t]) for t in range(T))) == sum(F[t] for t in range(T))"),
        jensen,
        Have("E(f(average(x, T))) <= E(sum(f(x[t]) for t in range(T)))/T"),
    ],
)
