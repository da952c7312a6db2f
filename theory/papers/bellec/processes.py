"""The terms of Proposition 10 and Theorem 12. A sample point is a vector, and Z_0 has the law of the sample.

`h(j, z)` is the j-th function at z. A class of functions is a set T, whose member u has the value `value(u, z)` at z.
"""

from theory.papers.bellec.grids import Q, paper

SIZE, SAMPLE, BOTH = {"M": "integer"}, {"n": "integer"}, {"M": "integer", "n": "integer"}

paper.define(
    "signed_sample(Z, eps, n, Z_0)",
    "iid(Z, n, Z_0) and signs(eps, n) and independent(Z, eps)",
    given=SAMPLE,
    says="Z is a sample of n points, and eps are random signs independent of it",
    latex=r"(#1, #2)_{<#3} \text{ is a signed sample of } #4",
)
paper.define(
    "combined(h, theta, M, z)",
    "sum(theta[j]*h(j, z) for j in range(M))",
    given={**SIZE, "z": "vector"},
    says="h_θ(z)",
    latex=r"{#1}_{#2}(#4)",
)
paper.define(
    "bounded_by(h, M, b)",
    "all(abs(h(j, z)) <= b for j in range(M) for z in vectors)",
    given=SIZE,
    says="the first part of (31): each function is bounded by b",
    latex=r"\max_{j < #2} \|{#1}_j\|_\infty \le #3",
)
paper.define(
    "dominated(h, mu, M, L, Z_0)",
    f"all(E(combined(h, theta, M, Z_0)**2) <= L*{Q} for theta in simplex(M))",
    given=SIZE,
    says="the last part of (31): E h_θ² ≤ L·Q(θ) on the simplex",
    latex=r"\mathbb{E}\, {#1}_\theta^2(#5) \le #4 |{#2}_\theta|^2",
)
paper.define(
    "process(h, theta, M, Z, eps, n)",
    "abs(sum(eps[i]*combined(h, theta, M, Z[i]) for i in range(n)))/n",
    given=BOTH,
    says="the function F(θ) of Proposition 10",
    latex=r"F_{#1, #6}(#2)",
)

AS_FUNCTION = "[process(h, theta, M, Z, eps, n) for theta in families(reals)]"

paper.define(
    "local_complexity(h, mu, M, r, Z, eps, n)",
    f"E(simplex_max({AS_FUNCTION}, mu, M, r))",
    given=BOTH,
    says="the left side of (32)",
    latex=r"\mathbb{E}\sup_{\theta \in \Lambda^{#3},\, |{#2}_\theta| \le #4} F_{#1, #7}(\theta)",
)

MEMBER = {"u": "vector"}

paper.define(
    "sup_norm(value, u)",
    "sup(abs(value(u, z)) for z in vectors)",
    given=MEMBER,
    says="the largest absolute value of the function u",
    latex=r"\|#2\|_\infty",
)
paper.define(
    "class_peak(value, T)",
    "sup(sup_norm(value, u) for u in T)",
    says="the largest absolute value of a function of the class",
    latex=r"\sup_{u \in #2} \|u\|_\infty",
)
paper.define(
    "second_moment(value, T, Z_0)",
    "sup(E(value(u, Z_0)**2) for u in T)",
    says="the largest second moment in the class",
    latex=r"\sup_{u \in #2} \mathbb{E}\, u(#3)^2",
)
paper.define(
    "sample_mean(value, u, Z, n)",
    "sum(value(u, Z[i]) for i in range(n))/n",
    given={**MEMBER, **SAMPLE},
    says="the mean P_n u of the function u over the sample",
    latex=r"P_{#4}(#2)",
)
paper.define(
    "signed_mean(value, u, Z, eps, n)",
    "sum(eps[i]*value(u, Z[i]) for i in range(n))/n",
    given={**MEMBER, **SAMPLE},
    says="that mean, with a random sign on each term",
    latex=r"R_{#5}(#2)",
)
paper.define(
    "complexity(value, T, Z, eps, n)",
    "E(sup(signed_mean(value, u, Z, eps, n) for u in T))",
    given=SAMPLE,
    says="the Rademacher complexity of the class",
    latex=r"\mathfrak{R}_{#5}(#2)",
)
paper.define(
    "deviation(value, T, Z, n, Z_0)",
    "sup(E(value(u, Z_0)) - sample_mean(value, u, Z, n) for u in T)",
    given=SAMPLE,
    says="the largest (P - P_n)u in the class",
    latex=r"\sup_{u \in #2} (P - P_{#4}) u",
)
