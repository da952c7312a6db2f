"""Linear functions of subgaussian covariates: the multiplier process and the quadratic process.

A point z of the sample space has the covariates x(0, z), ..., x(M - 1, z).
"""

from theory import Exists
from theory.papers.textbook.definitions import paper

COVARIATES = {"x": "real, vector -> real", "M": "integer"}
DESIGN = {**COVARIATES, "P": "random vector", "X": "vector[]"}

paper.define(
    "psi_2(W)",
    "sup(lp(W, q)/sqrt(q) for q in reals if q >= 1)",
    given={"W": "random"},
    says="the subgaussian norm",
    latex=r"\lVert #1 \rVert_{\psi_2}",
)
paper.define(
    "linear_form(beta, x, M, z)",
    "sum(beta[j]*x(j, z) for j in range(M))",
    given={**COVARIATES, "beta": "real[]", "z": "vector"},
    says="the sum of the covariates of the point z, each times its coefficient",
    latex=r"{#1}^T #2(#4)",
)
FORM, LENGTH = "linear_form(beta, x, M, P)", "norm(mixture(beta, X, M))"
paper.define(
    "subgaussian_design(P, x, X, M, L)",
    f"all(E({FORM}**2) == {LENGTH}**2 and psi_2({FORM}) <= L*{LENGTH} for beta in families(reals))",
    given=DESIGN,
    says="X lists the columns of a root of the covariates' second moment Σ, and βᵀx has a ψ₂ norm of at most "
    "L|Σ^(1/2)β|₂ for every β",
    latex=r"#2(#1) \text{ is } #5\text{-subgaussian for } #3",
)

SETTING = {**DESIGN, "Z": "random vector[]", "n": "integer", "g": "random vector", "S": "set of real[]", "K": "set"}
CLASS = [
    *["iid(Z, n, P)", "n >= 1", "subgaussian_design(P, x, X, M, L)", "L >= 1", "standard(g)", "t >= 0"],
    *["all(mixture(beta, X, M) in K for beta in S)", "all(norm(u) <= r for u in K)"],
]
SIZE = {"size": "(gaussian_width(K, g) + r*sqrt(t))/sqrt(n)"}
AT_POINT = "linear_form(beta, x, M, Z[i])"

multiplier = paper.cited(
    "multiplier",
    says="A subgaussian class correlates with a subgaussian multiplier no more than its Gaussian width allows.",
    reference="Mendelson, Upper bounds on product and multiplier empirical processes (2016), Section 4, with "
    "Talagrand's majorising measure theorem",
    given={**SETTING, "xi": "vector -> real"},
    assume=[*CLASS, "psi_2(xi(P)) <= sigma", "defined(gaussian_width(K, g))"],
    exists={"C": Exists()},
    let=SIZE,
    claim=f"all(abs(sum(xi(Z[i])*{AT_POINT} for i in range(n))/n - E(xi(P)*{FORM})) <= C*L*sigma*size for beta in S)",
    failure="2*exp(-t) + 2*exp(-n)",
)

quadratic = paper.cited(
    "quadratic",
    says="On a subgaussian class, empirical and true mean squares differ no more than its Gaussian width allows.",
    reference="Dirksen, Tail bounds via generic chaining (2015), Section 5, with Talagrand's majorising measure "
    "theorem",
    given=SETTING,
    assume=[*CLASS, "defined(gaussian_width(K, g))"],
    exists={"C": Exists()},
    let=SIZE,
    claim=f"all(abs(sum({AT_POINT}**2 for i in range(n))/n - {LENGTH}**2) <= C*L**2*(r*size + size**2) for beta in S)",
    failure="2*exp(-t)",
)
