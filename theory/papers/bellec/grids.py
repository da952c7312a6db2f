"""The terms of Section 2.1. The simplex (6), the grid (7) and convex functions are the textbook's.

Every positive semi-definite Σ is the Gram matrix of some points μ_j, so Q(θ) is `norm(mixture(theta, mu, M))**2`.
"""

from theory.papers.bellec.geometry import paper

SIZES = {"M": "integer", "m": "integer"}
Q = "norm(mixture(theta, mu, M))**2"

paper.define(
    "grid_size(M, m)",
    "cardinality(weight_grid(M, m))",
    given=SIZES,
    says="the number of points of the grid (7)",
    latex=r"|\Lambda^{#1}_{#2}|",
)
paper.define(
    "nonnegative(F)",
    "all(F(theta) >= 0 for theta in families(reals))",
    says="F takes no negative value",
    latex=r"#1 \ge 0",
)
paper.define(
    "simplex_max(F, mu, M, t)",
    f"sup(F(theta) for theta in simplex(M) if {Q} <= t**2)",
    given={"M": "integer"},
    says="the largest F(θ) over the simplex with Q(θ) ≤ t²",
    latex=r"\sup_{\theta \in \Lambda^{#3},\, |{#2}_\theta| \le #4} #1",
)
paper.define(
    "grid_max(F, mu, M, m, v)",
    f"sup(F(theta) for theta in weight_grid(M, m) if {Q} <= v)",
    given=SIZES,
    says="the largest F(θ) over the grid with Q(θ) ≤ v",
    latex=r"\max_{\theta \in \Lambda^{#3}_{#4},\, |{#2}_\theta|^2 \le #5} #1",
)
paper.define(
    "drawn_from(J, m, theta, M)",
    "independent(J[k] for k in range(m)) and all(J[k] in range(M) for k in range(m))"
    " and all(Pr(J[k] == j) == theta[j] for k in range(m) for j in range(M))",
    given={**SIZES, "J": "random[]"},
    says="the m vertices of (8): independent indices, whose law is θ",
    latex=r"{#1}_{<#2} \overset{\text{iid}}{\sim} #3",
)
