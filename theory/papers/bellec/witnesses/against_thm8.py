"""The counterexample to Theorem 8 as quoted: one constant covariate, and a response of pure, skewed noise.

The response is -δτ at the point u, which has the chance 1 - δ, and (1 - δ)τ elsewhere. On a sample that lies wholly at
u, least squares has the excess risk δ²τ².
"""

from theory import Have, Let, Pointwise, Unfold, Witness
from theory.papers.bellec.proofs import eq25, hulls, prop9
from theory.papers.bellec.proofs.hulls import fact
from theory.papers.bellec.statements import theorem_8
from theory.papers.textbook import hulls as convex
from theory.papers.textbook import norms, samples

PLACE = "witnesses"
ONE = "[[1 for z in vectors] for j in reals]"
ZERO = "[0 for j in integers]"
OBSERVATION = {"P": "random vector", "Y": "vector -> real"}

bounded = fact(
    "model.psi_2",
    "The ψ₂ norm of a bounded variable lies between its mean size and its bound.",
    place=PLACE,
    given={"W": "random"},
    assume=["abs(W) <= B"],
    claim="E(abs(W)) <= psi_2(W) <= B",
    uses=[
        Have("B >= 0"),
        Have(
            "all(0 <= lp(W, q)/sqrt(q) <= B for q in reals if q >= 1)",
            by=[
                Have("0 <= abs(W)**q <= B**q", using=["abs(W) <= B", "q >= 1"]),
                Have("E(abs(W)**q) <= B**q"),
                norms.at_most.at(X="W"),
                norms.power.at(X="W"),
            ],
        ),
        Pointwise("sup(lp(W, q)/sqrt(q) for q in reals if q >= 1) <= B", at=["1"]),
        Have("lp(W, 1)/sqrt(1) <= psi_2(W) <= B", by=[Unfold("psi_2")], at=["1"]),
        norms.power.at(X="W", q=1),
        Pointwise("E(abs(W)) == E(abs(W)**1)"),
    ],
)

constant = fact(
    "model.constant_covariate",
    "With the one covariate 1, a linear form is its coefficient.",
    place=PLACE,
    vectors="z",
    given={"beta": "real[]"},
    let={"x": ONE},
    claim="linear_form(beta, x, 1, z) == beta[0] and l1_norm(beta, 1) == abs(beta[0])",
    uses=[Unfold("linear_form", "l1_norm")],
)

design = fact(
    "model.constant_design",
    "That covariate is a subgaussian design with Σ = 1.",
    place=PLACE,
    given={"P": "random vector"},
    assume=["norm(X[0]) == 1"],
    let={"x": ONE},
    claim="subgaussian_design(P, x, X, 1, 10) and largest_norm(X, 1) <= 1",
    uses=[
        Have(
            "all(E(linear_form(beta, x, 1, P)**2) == norm(mixture(beta, X, 1))**2 "
            "and psi_2(linear_form(beta, x, 1, P)) <= 10*norm(mixture(beta, X, 1)) for beta in families(reals))",
            by=[
                Have(
                    "all(dot(y, mixture(beta, X, 1)) == dot(y, beta[0]*X[0]) for y in vectors)",
                    by=[convex.inner.at(theta="beta", mu="X", M=1)],
                ),
                constant.at(z="P"),
                Have("linear_form(beta, x, 1, P)**2 == beta[0]**2"),
                Pointwise("E(linear_form(beta, x, 1, P)**2) == beta[0]**2"),
                bounded.at(W="linear_form(beta, x, 1, P)", B="abs(beta[0])"),
            ],
        ),
        Have("subgaussian_design(P, x, X, 1, 10)", by=[Unfold("subgaussian_design")]),
        hulls.all_norms.at(mu="X", M=1, S=1),
    ],
)

CENTRED = ["all(abs(Y(z)) <= R for z in vectors)", "E(Y(P)) == 0"]

pure_noise = fact(
    "model.pure_noise",
    "If the response is centred, the excess risk of a coefficient is its square.",
    place=PLACE,
    given={**OBSERVATION, "beta": "real[]"},
    assume=CENTRED,
    let={"x": ONE},
    claim="prediction_risk(beta, x, 1, Y, P) == E(Y(P)**2) + beta[0]**2",
    uses=[
        constant.at(z="P"),
        Have("abs(Y(P)) <= R", at=["P"]),
        Have("0 <= Y(P)**2 <= R**2"),
        Let(error="(linear_form(beta, x, 1, P) - Y(P))**2"),
        Have("error == Y(P)**2 - 2*beta[0]*Y(P) + beta[0]**2"),
        Pointwise("E(error) == E(Y(P)**2) - 2*beta[0]*E(Y(P)) + beta[0]**2"),
        Have("prediction_risk(beta, x, 1, Y, P) == E(error)", by=[Unfold("prediction_risk")]),
    ],
)

oracle = fact(
    "model.pure_noise.oracle",
    "So the oracle is 0, and the noise level lies between the response's mean size and its bound.",
    place=PLACE,
    given=OBSERVATION,
    assume=CENTRED,
    let={"x": ONE, "best": ZERO},
    claim="is_oracle(best, x, 1, Y, P, R) and E(abs(Y(P))) <= psi_2(Y(P) - linear_form(best, x, 1, P)) <= R",
    uses=[
        constant.at(beta="best", z="P"),
        Have("abs(Y(P)) <= R", at=["P"]),
        pure_noise.at(beta="best"),
        Have(
            "all(prediction_risk(best, x, 1, Y, P) <= prediction_risk(other, x, 1, Y, P) for other in families(reals))",
            by=[pure_noise.at(beta="other")],
        ),
        Have("R >= 0"),
        Have("is_oracle(best, x, 1, Y, P, R)", by=[Unfold("is_oracle")]),
        bounded.at(W="Y(P) - linear_form(best, x, 1, P)", B="R"),
        Pointwise("E(abs(Y(P))) == E(abs(Y(P) - linear_form(best, x, 1, P)))"),
    ],
)


def _average(sample: str) -> str:
    return f"[sum(Y({sample}[i]) for i in range(n))/n for j in integers]"


noise_fit = fact(
    "model.pure_noise.fit",
    "Least squares gives the mean of the responses, which lies in the ball.",
    place=PLACE,
    given={"Y": "vector -> real", "V": "vector[]", "n": "integer"},
    assume=[CENTRED[0], "n >= 1"],
    let={"x": ONE, "fit": _average("V")},
    claim="is_lasso(fit, x, 1, Y, V, n, R)",
    uses=[
        Let(total="sum(Y(V[i]) for i in range(n))", squares="sum(Y(V[i])**2 for i in range(n))"),
        Have("all(-R <= Y(V[i]) <= R for i in range(n))", by=[Have("abs(Y(V[i])) <= R", at=["V[i]"])]),
        Have("-n*R <= total <= n*R"),
        constant.at(beta="fit", z="V[0]"),
        Have("abs(total/n) <= R", using=["-n*R <= total <= n*R", "n >= 1"]),
        Have(
            "all(squared_errors(beta, x, 1, Y, V, n) == n*beta[0]**2 - 2*beta[0]*total + squares "
            "for beta in families(reals))",
            by=[
                Pointwise(
                    "sum((linear_form(beta, x, 1, V[i]) - Y(V[i]))**2 for i in range(n)) "
                    "== beta[0]**2*sum(1 for k in range(n)) - 2*beta[0]*total + squares",
                    by=[constant.at(z="V[i]")],
                ),
                Have("sum(1 for k in range(n)) == n", using=["n >= 1"]),
                Unfold("squared_errors"),
            ],
        ),
        Have(
            "all(squared_errors(fit, x, 1, Y, V, n) <= squared_errors(other, x, 1, Y, V, n) "
            "for other in families(reals))",
            by=[
                Have("squared_errors(fit, x, 1, Y, V, n) == n*fit[0]**2 - 2*fit[0]*total + squares", at=["fit"]),
                Have(
                    "squared_errors(other, x, 1, Y, V, n) == n*other[0]**2 - 2*other[0]*total + squares", at=["other"]
                ),
                Let(a="other[0]"),
                Have("n*fit[0]**2 - 2*fit[0]*total <= n*a**2 - 2*a*total", using=["n >= 1"]),
            ],
        ),
        Unfold("is_lasso"),
    ],
)

SKEWED = "[(-delta*R if z == u else (1 - delta)*R) for z in vectors]"

skewed = fact(
    "model.skewed",
    "The skewed response is bounded and centred, and has a mean size of at least δτ.",
    place=PLACE,
    vectors="u",
    given={"P": "random vector"},
    assume=["Pr(P == u) == 1 - delta", "0 < delta <= 1/2", "R > 0"],
    let={"Y": SKEWED},
    claim=f"{CENTRED[0]} and {CENTRED[1]} and E(abs(Y(P))) >= delta*R",
    uses=[
        Have("0 < delta*R <= (1 - delta)*R <= R"),
        Have(CENTRED[0]),
        Have("delta*R <= abs(Y(P)) <= R"),
        Have("E(abs(Y(P))) >= delta*R"),
        Let(hit="1 if P == u else 0"),
        Have("E(hit) == 1 - delta"),
        Have("Y(P) == (1 - delta)*R - R*hit"),
        Pointwise("E(Y(P)) == (1 - delta)*R - R*E(hit)"),
    ],
)

EXCESS = "prediction_risk(fit, x, 1, Y, P) - prediction_risk(best, x, 1, Y, P)"

misled = fact(
    "model.skewed.fit",
    "With probability (1 - δ)ⁿ every observation has the common response, and the excess risk is δ²τ².",
    place=PLACE,
    vectors="u",
    given={"P": "random vector", "Z": "random vector[]", "n": "integer"},
    assume=["iid(Z, n, P)", "n >= 1", "Pr(P == u) == 1 - delta", "R > 0", "B < (delta*R)**2"],
    let={"Y": SKEWED, "x": ONE, "best": ZERO, "fit": _average("Z")},
    claim=f"Pr({EXCESS} > B) >= (1 - delta)**n",
    uses=[
        pure_noise.at(beta="best"),
        pure_noise.at(beta="fit"),
        samples.all_within.at(A="{z for z in vectors if z == u}"),
        Let(common="all(Z[i] == u for i in range(n))", total="sum(Y(Z[i]) for i in range(n))"),
        Have(
            f"implies(common, {EXCESS} > B)",
            by=[
                Pointwise("total == -delta*R*sum(1 for k in range(n))"),
                Have("sum(1 for k in range(n)) == n", using=["n >= 1"]),
                Have("total/n == -delta*R"),
            ],
        ),
        Have(f"Pr({EXCESS} > B) >= Pr(common)", using=["n >= 1", f"implies(common, {EXCESS} > B)"]),
    ],
)

choices = fact(
    "model.skewed.choices",
    "How rare the large response is, how many observations there are, and on what scale.",
    place=PLACE,
    assume=["c_1 > 0", "c_2 > 0", "c_4 > 0", "n > 4/(c_4*c_2) + 1/c_2**2 + 1/(c_1*delta)**2"],
    let={"delta": "min(1/2, c_4*c_2/4)"},
    claim="n > 1/c_2**2 and (c_1*delta)**2*n > 1 and 6*exp(-c_4*n*c_2) < (1 - delta)**n",
    uses=[
        Have("0 < delta <= 1/2 and delta <= c_4*c_2/4"),
        Have("n > 1/c_2**2 and n > 1/(c_1*delta)**2 and n > 4/(c_4*c_2) and n > 0"),
        Have("(c_1*delta)**2*n > 1", using=["n > 1/(c_1*delta)**2", "c_1 > 0", "delta > 0"]),
        Let(a="c_4*n*c_2"),
        Have("a > 4 and 2*delta*n <= a/2"),
        Have("(1 - delta)**n >= exp(-2*delta*n)", using=["0 < delta <= 1/2", "n > 0"]),
        Have("6*exp(-a) < exp(-2*delta*n)", using=["a > 4", "2*delta*n <= a/2"]),
        Have("exp(-c_4*n*c_2) == exp(-a)", using=[]),
    ],
)

theorem_8.printed.refute(
    Witness(
        {
            **{"P": "P", "Z": "Z", "g": "g", "n": "n", "M": 1, "X": "p", "x": ONE, "R": "R", "Y": "Y"},
            **{"best": ZERO, "fit": _average("Z"), "sigma": f"psi_2(Y(P) - linear_form({ZERO}, {ONE}, 1, P))"},
        },
        let={
            "delta": "min(1/2, c_4*c_2/4)",
            "least": "4/(c_4*c_2) + 1/c_2**2 + 1/(c_1*delta)**2",
            "n": "floor(least) + 1",
            "R": "c_2*(1 + 2*c_1*sqrt(n)/delta)",
            "w": "[1 - delta if j == 0 else delta for j in integers]",
            "u": "p[0]",
            "Y": SKEWED,
        },
        within=samples.finite_space.at(M=2, w="w", n="n"),
        model="One constant covariate, and a response of pure noise on a large scale, which is slightly negative "
        "except on rare occasions. A sample that misses those is likelier than the quoted failure probability allows.",
        uses=[
            Have("0 < delta <= 1/2"),
            Have("n > least > 0"),
            Have("n >= 1"),
            choices,
            Have("R >= c_2 and 2*c_2*c_1*sqrt(n) <= delta*R", using=["n >= 1", "delta > 0", "c_1 > 0", "c_2 > 0"]),
            Have("R > 0"),
            Have("Pr(P == u) == 1 - delta", at=["0"]),
            Have("dot(u, u) == 1", at=["0"]),
            Have("norm(u) == 1"),
            design,
            skewed,
            oracle,
            noise_fit.at(V="Z"),
            Have("delta*R <= sigma <= R and sigma > 0"),
            prop9.eq27_zero.at(gamma="c_2"),
            prop9.s_by_dimension.at(gamma="c_1"),
            eq25.s_above.at(gamma="c_1", a="c_2"),
            Have(
                "sigma**2*1/(c_1**2*n) < (delta*R)**2",
                using=["0 < sigma <= R", "(c_1*delta)**2*n > 1", "c_1 > 0", "n >= 1"],
            ),
            misled.at(B="max(s**2, r**2)"),
            Have("6*exp(-c_4*n*min(c_2, s)) == 6*exp(-c_4*n*c_2)", using=["s >= c_2"]),
        ],
    )
)
