"""Widths and least squares, defined. `hull`, `projection`, `standard` and the dimensions are the textbook's.

The paper's Rⁿ is any space with `space_dimension(n)`, and its noise is σg, where `standard(g)`.
"""

from theory.papers.bellec.definitions import paper

COUNT = {"M": "integer"}

paper.define(
    "largest_norm(mu, M)",
    "max(norm(mu[j]) for j in range(M))",
    given=COUNT,
    says="the largest Euclidean norm among the M points",
    latex=r"\max_{j < #2} |{#1}_j|_2",
)
paper.define(
    "is_hull(T, mu, M)",
    "T == hull(mu, M)",
    given=COUNT,
    says="T is the convex hull of the M points",
    latex=r"#1 = \operatorname{conv}_{#3}(#2)",
)
paper.define(
    "reaches(T, s)",
    "any(norm(u) <= s for u in T)",
    says="the ball of radius s meets T",
    latex=r"#1 \cap #2 B_2 \neq \emptyset",
)
paper.define(
    "support(T, s, y)",
    "sup(dot(y, u) for u in T if norm(u) <= s)",
    given={"y": "vector"},
    says="the largest y·u over the part of T of norm at most s",
    latex=r"h_{#1 \cap #2 B_2}(#3)",
)
paper.define(
    "width(T, s, g)",
    "E(support(T, s, g))",
    says="the Gaussian width of the part of T of norm at most s",
    latex=r"\ell(#1 \cap #2 B_2)",
    understood="g",
)
paper.define(
    "l1_ball(X, M, R)",
    "{mixture(beta, X, M) for beta in families(reals) if sum(abs(beta[j]) for j in range(M)) <= R}",
    given=COUNT,
    says="the set of all Xβ with |β|₁ ≤ R, where X has M columns",
    latex=r"#1(#3 B_1^{#2})",
)
paper.define(
    "signed(X, M, R)",
    "[R*X[j] if j < M else -R*X[j - M] for j in integers]",
    given=COUNT,
    says="the 2M points ±R x_j",
    latex=r"(\pm #3 #1)",
)
paper.define(
    "recentred(T, f)",
    "{u - projection(T, f) for u in T}",
    says="T, moved so that its best approximation of f lies at 0",
    latex=r"(#1 - \Pi_{#1}(#2))",
)
paper.define(
    "excess(T, f, sigma, g, n)",
    "(norm(projection(T, f + sigma*g) - f)**2 - norm(projection(T, f) - f)**2)/n",
    says="|f̂ - f|²/n minus its least value over T, where f̂ is least squares over T on the observation f + σg",
    latex=r"\mathcal{E}(#1, #2, #3)",
)
