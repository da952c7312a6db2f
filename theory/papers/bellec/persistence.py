"""Least squares over an ℓ₁ ball with a random design: (22) to (26), defined.

A point z of the sample space has the covariates x(0, z), ..., x(M - 1, z) and the response Y(z). P is one observation.
X lists the columns of Σ^(1/2), so the expectation in (25) and (26) is the width of an ℓ₁ ball.
"""

from theory.papers.bellec.geometry import paper

COEFFICIENTS = {"beta": "real[]", "M": "integer"}
REGRESSION = {"M": "integer", "x": "real, vector -> real", "Y": "vector -> real"}
_POPULATION = {**REGRESSION, "beta": "real[]", "P": "random vector"}
_SAMPLE = {**REGRESSION, "beta": "real[]", "V": "vector[]", "n": "integer"}

paper.define(
    "l1_norm(beta, M)",
    "sum(abs(beta[j]) for j in range(M))",
    given=COEFFICIENTS,
    says="the sum of the sizes of the coefficients",
    latex=r"|#1|_1",
)
paper.define(
    "prediction_risk(beta, x, M, Y, P)",
    "E((linear_form(beta, x, M, P) - Y(P))**2)",
    given=_POPULATION,
    says="the mean squared error with which βᵀx predicts the response of a new observation",
    latex=r"R(f_{#1})",
)
paper.define(
    "is_oracle(beta, x, M, Y, P, R)",
    "l1_norm(beta, M) <= R and all(prediction_risk(beta, x, M, Y, P) <= prediction_risk(other, x, M, Y, P) "
    "for other in families(reals) if l1_norm(other, M) <= R)",
    given=_POPULATION,
    says="β has the least prediction risk in the ℓ₁ ball of radius R, as in (23)",
    latex=r"#1 \in \operatorname{argmin}_{|\cdot|_1 \le #6} R",
)
paper.define(
    "squared_errors(beta, x, M, Y, V, n)",
    "sum((linear_form(beta, x, M, V[i]) - Y(V[i]))**2 for i in range(n))",
    given=_SAMPLE,
    says="the sum of the squared errors of βᵀx on the n observations V",
    latex=r"\mathrm{RSS}_{#5}(#1)",
)
paper.define(
    "is_lasso(beta, x, M, Y, V, n, R)",
    "l1_norm(beta, M) <= R and all(squared_errors(beta, x, M, Y, V, n) <= squared_errors(other, x, M, Y, V, n) "
    "for other in families(reals) if l1_norm(other, M) <= R)",
    given=_SAMPLE,
    says="β has the least sum of squared errors in the ℓ₁ ball of radius R, as in (22)",
    latex=r"#1 \in \operatorname{argmin}_{|\cdot|_1 \le #7} \mathrm{RSS}_{#5}",
)
paper.define(
    "r_n(X, M, R, n, gamma, g)",
    "inf(r for r in interval(0, inf) if width(l1_ball(X, M, 2*R), r, g) <= gamma*r*sqrt(n))",
    given={"M": "integer"},
    says="the fixed point (25)",
    latex=r"r_{#4}(#5)",
)
paper.define(
    "s_n(X, M, R, n, sigma, gamma, g)",
    "inf(s for s in interval(0, inf) if width(l1_ball(X, M, 2*R), s, g) <= gamma*s**2*sqrt(n)/sigma)",
    given={"M": "integer"},
    says="the fixed point (26)",
    latex=r"s_{#4}(#6)",
)
