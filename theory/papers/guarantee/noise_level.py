"""Two bounds on σ that hold for every true mean. Each is a norm of the response, and a mean can only raise a norm.

The d orthonormal vectors b span the residuals of least squares for the first, and the whole space of the (centred)
response for the second.
"""

from theory import Cases, Have, Let, Pointwise, Unfold, Unlikely
from theory.papers.guarantee.definitions import paper
from theory.papers.textbook import bases, gaussian, log_concavity, moments, vectors, wills

PLACE = "the noise level"
WEIGHTS = {"beta": "real[]"}

paper.define(
    "sparse_cost(b, d, mu, M, penalty, beta, y)",
    "norm(projected(b, d, y) - mixture(beta, mu, M)) + penalty*sum(abs(beta[j]) for j in range(M))",
    given=WEIGHTS,
    says="the criterion of the square-root Lasso at the coefficients β",
    latex=r"\lvert P #7 - {#3}_{#6} \rvert_2 + #5 \lvert #6 \rvert_1",
)
FEASIBLE = "norm(w) <= 1 and all(abs(dot(w, mu[j])) <= penalty for j in range(M))"
paper.define(
    "dual_below(b, d, mu, M, penalty, r, y)",
    f"all(abs(dot(y, projected(b, d, w))) < r for w in vectors if {FEASIBLE})",
    says="each feasible point of that criterion's dual problem has a value below r",
    latex=r"N_{#5}(#7) < #6",
)


def small(y: str) -> str:
    return f"dual_below(b, d, mu, M, penalty, r, {y})"


weak_duality = paper.claim(
    "sigma.sparse.inexact",
    place=PLACE,
    says="The criterion at any coefficients is at least its dual, so an inexact minimiser can only raise the bound.",
    given=WEIGHTS,
    assume=["sparse_cost(b, d, mu, M, penalty, beta, y) < r"],
    claim=small("y"),
    uses=[
        Let(P="projected(b, d, y)", fit="mixture(beta, mu, M)", size="sum(abs(beta[j]) for j in range(M))"),
        Have("norm(P - fit) + penalty*size < r", by=[Unfold("sparse_cost")]),
        Have(
            f"all(abs(dot(y, projected(b, d, w))) < r for w in vectors if {FEASIBLE})",
            by=[
                bases.symmetric.at(v="y", y="w"),
                vectors.cauchy_schwarz.at(u="P - fit", v="w"),
                Have("abs(dot(P - fit, w)) <= norm(P - fit)"),
                Let(along="sum(beta[j]*dot(w, mu[j]) for j in range(M))"),
                Have("dot(w, fit) == along", by=[Unfold("mixture")], using=[]),
                Pointwise("along <= penalty*size", by=[Have("abs(dot(w, mu[j])) <= penalty")]),
                Pointwise("-along <= penalty*size", by=[Have("abs(dot(w, mu[j])) <= penalty")]),
            ],
        ),
        Unfold("dual_below"),
    ],
)

symmetric = paper.claim(
    "sigma.sparse.convex",
    place=PLACE,
    says="The responses with a small dual form a symmetric convex set.",
    assume=[small("u"), small("v")],
    claim=small("(1/2)*(u - v)"),
    uses=[
        Have(
            f"all(abs(dot((1/2)*(u - v), projected(b, d, w))) < r for w in vectors if {FEASIBLE})",
            by=[
                Have("abs(dot(u, projected(b, d, w))) < r", by=[Unfold("dual_below")], at=["w"]),
                Have("abs(dot(v, projected(b, d, w))) < r", by=[Unfold("dual_below")], at=["w"]),
            ],
        ),
        Unfold("dual_below"),
    ],
)

pure_noise = paper.claim(
    "sigma.sparse.noise",
    place=PLACE,
    says="Noise that is long, and points along no column, has a large dual.",
    assume=[
        "spans(b, d, mu, M)",
        "sigma > 0 and a > 0 and penalty >= 0",
        "norm(projected(b, d, y)) >= a",
        "all(abs(dot(y, mu[j])) <= penalty*a for j in range(M))",
        "r == sigma*a",
    ],
    claim=f"not {small('sigma*y')}",
    uses=[
        Have("orthonormal(b, d)", by=[Unfold("spans")]),
        Let(P="projected(b, d, y)", N="norm(P)", w="(1/N)*P"),
        Have("N > 0"),
        Have("norm(w) <= 1"),
        Have(
            "all(abs(dot(w, mu[j])) <= penalty for j in range(M))",
            by=[
                Have("projected(b, d, mu[j]) == mu[j]", by=[Unfold("spans")]),
                bases.adjoint.at(u="mu[j]"),
                Let(X="dot(P, mu[j])"),
                Have("abs(X) <= penalty*a"),
                Have("abs((1/N)*X) <= penalty", using=["abs(X) <= penalty*a", "N >= a", "a > 0", "penalty >= 0"]),
                Have("dot(w, mu[j]) == (1/N)*X", using=["N > 0"]),
            ],
        ),
        bases.symmetric.at(v="y", y="w"),
        Have("dot(P, w) == N", using=["N > 0"]),
        Have("dot(sigma*y, projected(b, d, w)) >= r"),
        Have(
            f"implies({small('sigma*y')}, abs(dot(sigma*y, projected(b, d, w))) < r)",
            by=[Unfold("dual_below")],
            at=["w"],
        ),
    ],
)

SETTING = ["standard(g)", "d >= 1", "q > 0", "sigma > 0"]
COLUMNS = ["spans(b, d, mu, M)", "M >= 0", "all(norm(mu[j]) <= 1 for j in range(M))", "penalty > 0"]
RESPONSE = "f + sigma*g"
SPARSE_FAILS = "chi_below(d, q) + M*erfc(penalty*sqrt(q)/sqrt(2))"

anderson = paper.claim(
    "sigma.sparse.anderson",
    place=PLACE,
    says="By Anderson's inequality the mean 0 is the worst case, and then the dual is seldom small.",
    assume=[*SETTING, *COLUMNS, "r == sigma*sqrt(q)"],
    claim=f"Pr({small(RESPONSE)}) <= {SPARSE_FAILS}",
    uses=[
        Let(A=f"{{y for y in vectors if {small('y')}}}"),
        Have("all((1/2)*(u - v) in A for u in A for v in A)", by=[symmetric]),
        log_concavity.anderson.at(c="f"),
        Have("orthonormal(b, d)", by=[Unfold("spans")]),
        Let(X=bases.squares("g"), tau="penalty*sqrt(q)", chance="erfc(tau/sqrt(2))"),
        Have("tau > 0 and sqrt(q) > 0"),
        gaussian.cochran,
        Have("Pr(X <= q) == chi_below(d, q)", at=["q"]),
        Let(aligned="any(abs(dot(g, mu[j])) > tau*1 for j in range(M))"),
        Have(
            "Pr(aligned) <= M*chance",
            by=[
                Have(
                    "all(Pr(abs(dot(g, mu[j])) > tau*1) <= chance for j in range(M))",
                    by=[wills.one_slab.at(u="mu[j]", S=1)],
                ),
                moments.union.at(A="[abs(dot(g, mu[j])) > tau*1 for j in integers]", a=0, b="M"),
                Have("sum(Pr(abs(dot(g, mu[j])) > tau*1) for j in range(M)) <= M*chance"),
            ],
        ),
        Have(
            "X <= q or aligned or not (sigma*g in A)",
            by=[
                Cases(
                    "X <= q or aligned",
                    otherwise=[
                        bases.parseval.at(y="g"),
                        Let(N="norm(projected(b, d, g))"),
                        Have("N >= sqrt(q)", using=["N**2 > q", "N >= 0", "q > 0"]),
                        pure_noise.at(y="g", a="sqrt(q)"),
                    ],
                )
            ],
        ),
        Have("Pr(sigma*g in A) <= Pr(X <= q) + Pr(aligned)", using=["X <= q or aligned or not (sigma*g in A)"]),
    ],
)

SPARSE_COST = f"sparse_cost(b, d, mu, M, penalty, beta, {RESPONSE})"

sparse = paper.claim(
    "sigma.sparse",
    place=PLACE,
    says="The bound on σ from the square-root Lasso, for any number of columns and any coefficients β.",
    given={"beta": "random[]"},
    assume=[*SETTING, *COLUMNS],
    let={"cost": SPARSE_COST},
    claim="sigma <= cost/sqrt(q)",
    failure=SPARSE_FAILS,
    uses=[
        Let(r="sigma*sqrt(q)"),
        anderson,
        Have("sqrt(q) > 0"),
        Have(
            f"implies(sigma > cost/sqrt(q), {small(RESPONSE)})",
            by=[Have("cost < r", using=["sigma > cost/sqrt(q)", "q > 0"]), weak_duality.at(y=RESPONSE)],
        ),
        Have(f"Pr(sigma > cost/sqrt(q)) <= Pr({small(RESPONSE)})"),
    ],
)

RESIDUAL = f"norm(projected(b, d, {RESPONSE}))"

residual = paper.claim(
    "sigma.residual",
    place=PLACE,
    says="The bound on σ from the residual of least squares, which needs more rows than columns.",
    assume=[*SETTING, "orthonormal(b, d)"],
    let={"length": RESIDUAL},
    claim="sigma <= length/sqrt(q)",
    failure="chi_below(d, q)",
    uses=[
        Have("spans(b, d, b, 0)", by=[Unfold("spans")]),
        Let(none="[0 for j in integers]"),
        Have(
            f"sparse_cost(b, d, b, 0, 1, none, {RESPONSE}) == {RESIDUAL}",
            by=[
                Have("all(dot(y, mixture(none, b, 0)) == 0 for y in vectors)", by=[Unfold("mixture")]),
                Have("norm(mixture(none, b, 0))**2 == 0", at=["mixture(none, b, 0)"]),
                Have(f"projected(b, d, {RESPONSE}) - mixture(none, b, 0) == projected(b, d, {RESPONSE})"),
                Unfold("sparse_cost"),
            ],
        ),
        sparse.at(mu="b", M=0, penalty=1, beta="none"),
    ],
)

BOTH_GIVEN = {"beta": "random[]", "b1": "vector[]", "d1": "integer", "d2": "integer"}
BOTH = [
    "orthonormal(b1, d1) and d1 >= 1 and q1 > 0",
    "spans(b, d2, mu, M) and d2 >= 1 and q2 > 0",
    "M >= 0 and all(norm(mu[i]) <= 1 for i in range(M)) and penalty > 0",
]
_BY_RESIDUAL = f"norm(projected(b1, d1, {RESPONSE}))/sqrt(q1)"
_BY_SPARSE_FIT = f"sparse_cost(b, d2, mu, M, penalty, beta, {RESPONSE})/sqrt(q2)"
LESSER = f"min({_BY_RESIDUAL}, {_BY_SPARSE_FIT})"
BOTH_FAIL = "chi_below(d1, q1) + chi_below(d2, q2) + M*erfc(penalty*sqrt(q2)/sqrt(2))"

least = paper.claim(
    "sigma.least",
    place=PLACE,
    says="The lesser of the two bounds may be used, if both are paid for.",
    given={**BOTH_GIVEN, "s": "random"},
    assume=["standard(g)", "sigma > 0", *BOTH, f"s >= {LESSER}"],
    claim=f"Pr(s < sigma) <= {BOTH_FAIL}",
    uses=[
        Have("orthonormal(b, d2)", by=[Unfold("spans")]),
        Have("defined(chi_below(d1, q1))", by=[gaussian.cochran.at(b="b1", d="d1")], at=["q1"]),
        Have("defined(chi_below(d2, q2))", by=[gaussian.cochran.at(d="d2")], at=["q2"]),
        Unlikely(f"Pr(s < sigma) <= {BOTH_FAIL}", by=[residual.at(b="b1", d="d1", q="q1"), sparse.at(d="d2", q="q2")]),
    ],
)
