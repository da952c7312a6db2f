"""The Lasso's slow rate: the response is y = Xβ + w, and the p columns x[j] of X need only be normalised."""

from theory import Have, Let, Paper

paper = Paper(
    "lasso",
    title="The slow rate of the Lasso",
    given={"x": "vector[]", "beta": "real[]", "b": "random[]", "w": "random vector", "p": "integer"},
)

paper.define("fit(x, beta, p)", "sum(beta[j]*x[j] for j in range(p))", says="The columns x, combined by beta.")
paper.define("l1(beta, p)", "sum(abs(beta[j]) for j in range(p))", says="The ℓ1 norm.")
paper.define(
    "objective(y, x, beta, p, n, lam)",
    "norm(y - fit(x, beta, p))**2/(2*n) + lam*l1(beta, p)",
    given={"y": "vector"},
    says="What the Lasso minimises.",
)
paper.define(
    "lasso(b, y, x, p, n, lam)",
    "all(objective(y, x, b, p, n, lam) <= objective(y, x, c, p, n, lam) for c in families(reals))",
    given={"b": "real[]", "y": "vector"},
    says="b is a Lasso estimate.",
)
paper.define(
    "sub_gaussian(w, sigma)",
    "all(E(exp(dot(u, w))) <= exp(sigma**2*norm(u)**2/2) for u in vectors)",
    says="The noise is sub-Gaussian, as independent N(0, σ²) errors are.",
)

NOISE = [
    "sub_gaussian(w, sigma)",
    "all(norm(x[j])**2 <= n for j in range(p))",
    "lam >= sigma*sqrt(2*log(2*p/delta)/n)",
    "sigma > 0 and n > 0 and p >= 1 and 0 < delta < 1",
]

noise = paper.claim(
    "noise",
    says="By a Gaussian tail for each column and a union bound, no column is much correlated with the noise.",
    assume=NOISE,
    claim="all(abs(dot(x[j], w)) <= n*lam for j in range(p))",
    failure="delta",
    uses=[
        Have("lam > 0"),
        Have("2*exp(-n*lam**2/(2*sigma**2)) <= delta/p"),
        Have(
            "all(Pr(abs(dot(x[j], w)) > n*lam) <= delta/p for j in range(p))",
            by=[
                Have(
                    "E(exp(r*dot(x[j], w))) <= exp(r**2*n*sigma**2/2)",
                    fix="r",
                    by=[Have("E(exp(dot(r*x[j], w))) <= exp(sigma**2*norm(r*x[j])**2/2)")],
                ),
                Have("Pr(abs(dot(x[j], w)) > n*lam) <= 2*exp(-n*lam**2/(2*sigma**2))"),
            ],
        ),
    ],
)

basic = paper.claim(
    "basic",
    says="The basic inequality, with Hölder's inequality for the noise term. Nothing here is random.",
    given={"b": "real[]", "w": "vector"},
    let={"y": "fit(x, beta, p) + w"},
    assume=[
        "objective(y, x, b, p, n, lam) <= objective(y, x, beta, p, n, lam)",
        "n > 0",
        "all(abs(dot(x[j], w)) <= n*lam for j in range(p))",
    ],
    claim="norm(fit(x, b, p) - fit(x, beta, p))**2/n <= 4*lam*l1(beta, p)",
    uses=[
        Let(error="fit(x, b, p) - fit(x, beta, p)"),
        Have("norm(error)**2/(2*n) <= dot(error, w)/n + lam*(l1(beta, p) - l1(b, p))"),
        Have("dot(error, w) == sum((b[j] - beta[j])*dot(x[j], w) for j in range(p))"),
        Have("all((b[j] - beta[j])*dot(x[j], w) <= n*lam*(abs(b[j]) + abs(beta[j])) for j in range(p))"),
        Have("dot(error, w) <= n*lam*(l1(b, p) + l1(beta, p))"),
    ],
)

theorem = paper.claim(
    "theorem",
    says="The prediction error is at most 4·lam·‖β‖₁, which is of order σ·‖β‖₁·√(log(p)/n) at the least lam.",
    let={"y": "fit(x, beta, p) + w"},
    assume=[*NOISE, "lasso(b, y, x, p, n, lam)"],
    claim="norm(fit(x, b, p) - fit(x, beta, p))**2/n <= 4*lam*l1(beta, p)",
    failure="delta",
    uses=[Have("objective(y, x, b, p, n, lam) <= objective(y, x, beta, p, n, lam)", at=["beta"]), noise, basic],
)
