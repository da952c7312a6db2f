"""Inequality (11), and Maurey's argument as Section 2.1 sketches it."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.grids import paper
from theory.papers.bellec.proofs import grid_maxima
from theory.papers.textbook import counting, maurey

DRAWS = {"J": "random[]"}

one_draw = paper.claim(
    "eq11.draw",
    place="(8)",
    says="The mean of a function of one drawn index is its weighted sum.",
    given={**DRAWS, "phi": "real[]"},
    assume=["drawn_from(J, m, theta, M)", "0 <= k < m"],
    integers=["M", "m", "k"],
    claim="E(phi(J[k])) == sum(theta[j]*phi[j] for j in range(M))",
    uses=[
        Have("J[k] in range(M)", by=[Unfold("drawn_from")]),
        counting.one_point.at(a=0, b="M", m="J[k]", f="phi"),
        Have(
            "all(E(phi[j] if J[k] == j else 0) == theta[j]*phi[j] for j in range(M))",
            by=[
                Have("Pr(J[k] == j) == theta[j]", by=[Unfold("drawn_from")]),
                Have("E(phi[j] if J[k] == j else 0) == phi[j]*Pr(J[k] == j)", using=[]),
            ],
        ),
        Have(
            "E(sum(phi[j] for j in range(M) if J[k] == j)) == sum(E(phi[j] if J[k] == j else 0) for j in range(M))",
            using=[],
        ),
        Pointwise("sum(E(phi[j] if J[k] == j else 0) for j in range(M)) == sum(theta[j]*phi[j] for j in range(M))"),
        Have("E(sum(phi[j] for j in range(M) if J[k] == j)) == sum(theta[j]*phi[j] for j in range(M))"),
        Have("E(phi(J[k])) == E(sum(phi[j] for j in range(M) if J[k] == j))"),
    ],
)

one_vertex = paper.claim(
    "eq11.vertex",
    place="proof of Lemma 3",
    says="A drawn point has the mean μ_θ, and a mean squared norm of at most R².",
    given=DRAWS,
    assume=["drawn_from(J, m, theta, M)", "0 <= k < m", "theta in simplex(M)", "largest_norm(mu, M) <= R"],
    integers=["M", "m", "k"],
    claim="E(norm(mu(J[k]))**2) <= R**2 and E(mu(J[k])) == mixture(theta, mu, M)",
    uses=[
        grid_maxima.short,
        maurey.weights,
        one_draw.at(phi="[norm(mu[j])**2 for j in integers]"),
        Pointwise(
            "sum(theta[j]*norm(mu[j])**2 for j in range(M)) <= R**2*sum(theta[j] for j in range(M))",
            by=[Have("theta[j] >= 0 and norm(mu[j])**2 <= R**2")],
        ),
        Have("integrable(norm(mu(J[k])))"),
        Let(gap="E(mu(J[k])) - mixture(theta, mu, M)"),
        one_draw.at(phi="[dot(gap, mu[j]) for j in integers]"),
        maurey.linear.at(v="gap"),
        Have("dot(gap, E(mu(J[k]))) == E(dot(gap, mu(J[k])))", using=[]),
        Have("dot(gap, E(mu(J[k]))) == dot(gap, mixture(theta, mu, M))"),
        Have(
            "E(mu(J[k])) == mixture(theta, mu, M)", using=["dot(gap, E(mu(J[k]))) == dot(gap, mixture(theta, mu, M))"]
        ),
    ],
)

SCATTER = "sum(E(norm(mu(J[k]))**2) - norm(E(mu(J[k])))**2 for k in range(m))"

eq11 = paper.claim(
    "eq11",
    place="(11)",
    says="Sampling raises the mean of Q by at most R²/m.",
    given=DRAWS,
    assume=[
        *["m >= 1", "theta in simplex(M)", "drawn_from(J, m, theta, M)", "largest_norm(mu, M) <= R"],
        "norm(mixture(theta, mu, M))**2 <= t**2",
    ],
    integers=["M", "m"],
    claim="E(norm(sum(mu(J[k]) for k in range(m))/m)**2) <= t**2 + R**2/m",
    uses=[
        Let(u="mixture(theta, mu, M)", total="sum(mu(J[k]) for k in range(m))"),
        Have("all(E(norm(mu(J[k]))**2) <= R**2 and E(mu(J[k])) == u for k in range(m))", by=[one_vertex]),
        Have(
            "independent(mu(J[k]) for k in range(m))",
            by=[Have("independent(J[k] for k in range(m))", by=[Unfold("drawn_from")])],
        ),
        Pointwise(f"{SCATTER} <= R**2*sum(1 for k in range(m))", by=[Have("E(norm(mu(J[k]))**2) <= R**2")]),
        Let(means="sum(E(mu(J[k])) for k in range(m))"),
        Have("means == sum(u for k in range(m))"),
        Have("dot(means - m*u, sum(u for k in range(m))) == m*dot(means - m*u, u)", using=["m >= 1"]),
        Have(
            "means == m*u",
            using=[
                "means == sum(u for k in range(m))",
                "dot(means - m*u, sum(u for k in range(m))) == m*dot(means - m*u, u)",
            ],
        ),
        Have("norm(means)**2 <= m**2*t**2", using=["means == m*u", "norm(u)**2 <= t**2"]),
        Have("sum(1 for k in range(m)) == m", using=["m >= 1"]),
        Have("E(norm(total)**2) <= m*R**2 + m**2*t**2"),
        Have("E(norm(total/m)**2) == 1/m**2*E(norm(total)**2)", using=["m >= 1"]),
    ],
)

sparse = paper.claim(
    "maurey",
    place="Section 2.1, the sketch",
    says="Maurey's argument: some m-sparse grid point has Q at most Q(θ) + R²/m.",
    assume=["m >= 1", "theta in simplex(M)", "largest_norm(mu, M) <= R"],
    integers=["M", "m"],
    let={"v": "norm(mixture(theta, mu, M))**2 + R**2/m"},
    claim="any(norm(mixture(nu, mu, M))**2 <= v for nu in weight_grid(M, m))",
    uses=[
        grid_maxima.short,
        Let(zero="[0 for nu in families(reals)]"),
        Have("convex_function(zero, M)", by=[Unfold("convex_function")]),
        maurey.greedy.at(F="zero", eta=1),
        Obtain(
            "any(0 - 1*norm(mixture(theta, mu, M))**2 - 1*R**2/m <= 0 - 1*norm(mixture(point, mu, M))**2"
            " for point in weight_grid(M, m))"
        ),
        Have("any(norm(mixture(nu, mu, M))**2 <= v for nu in weight_grid(M, m))", at=["point"]),
    ],
)
