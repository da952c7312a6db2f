"""The terms of density estimation. A vector u stands for a function of L₂(μ), with the value `value(u, z)` at z.

Any σ-finite measure μ is a law with a weight: ∫f dμ is the mean of w_mu·f(Y_mu).
"""

from theory.papers.bellec.processes import paper

MEMBER, SAMPLE = {"u": "vector"}, {"n": "integer"}

paper.define(
    "linear_map(ell)",
    "all(ell(s*u + t*v) == s*ell(u) + t*ell(v) for u in vectors for v in vectors for s in reals for t in reals)",
    given={"ell": "vector -> real"},
    says="a linear function of a vector",
    latex=r"#1 \text{ is linear}",
)
paper.define(
    "l2_space(value, Y_mu, w_mu)",
    "always(w_mu >= 0) and all(linear_map([value(u, z) for u in vectors]) for z in vectors)"
    " and all(dot(u, v) == E(w_mu*value(u, Y_mu)*value(v, Y_mu)) for u in vectors for v in vectors)",
    says="vectors add as their functions do, and their inner product is ∫uv dμ",
    latex=r"#1 \text{ reads vectors in } L_2(#3 \cdot P_{#2})",
)
paper.define(
    "has_density(Z_0, p_0, value, Y_mu, w_mu)",
    "all(value(p_0, z) >= 0 for z in vectors) and all(implies(integrable(w_mu*f(Y_mu)*value(p_0, Y_mu)),"
    " integrable(f(Z_0)) and E(f(Z_0)) == E(w_mu*f(Y_mu)*value(p_0, Y_mu))) for f in functions(vectors, reals))",
    says="Z_0 has the density p_0: the mean of f(Z_0) is ∫f·p_0 dμ",
    latex=r"#1 \sim #2 \, d\mu",
)
paper.define(
    "criterion(value, u, Z, n)",
    "norm(u)**2 - 2*sample_mean(value, u, Z, n)",
    given={**MEMBER, **SAMPLE},
    says="the empirical criterion ∫u² dμ - 2·P_n u",
    latex=r"\gamma_{#4}(#2)",
)
paper.define(
    "is_estimate(u, T, value, Z, n)",
    "u in T and all(criterion(value, u, Z, n) <= criterion(value, v, Z, n) for v in T)",
    given={**MEMBER, **SAMPLE},
    says="u minimises the empirical criterion over the class",
    latex=r"#1 \in \operatorname{argmin}_{#2} \gamma_{#5}",
)
paper.define(
    "density_excess(u, p_star, p_0)",
    "norm(u - p_0)**2 - norm(p_star - p_0)**2",
    given=MEMBER,
    says="∫(u - p_0)² dμ minus the same for the best function p_0*",
    latex=r"\|#1 - #3\|^2 - \|#2 - #3\|^2",
)
paper.define(
    "drift(value, u, p_0, Z, n)",
    "sample_mean(value, u, Z, n) - dot(u, p_0)",
    given={**MEMBER, **SAMPLE},
    says="(P_n - P)u, where Pu is ∫u·p_0 dμ",
    latex=r"(P_{#5} - P)(#2)",
)
paper.define(
    "localised(T, p_star, rho)",
    "{u - p_star for u in T if norm(u - p_star)**2 <= rho}",
    says="the differences p - p_0*, for p in the class with ∫(p - p_0*)² dμ ≤ ρ",
    latex=r"(#1 - #2)_{#3}",
)
paper.define(
    "dimension_at_most(T, d)",
    "any(orthonormal(b, k) and all(projected(b, k, u)"
    " == u for u in T) for k in range(d + 1) for b in families(vectors))",
    given={"d": "integer"},
    says="the class lies in a subspace of dimension at most d",
    latex=r"\dim \operatorname{span} #1 \le #2",
)
paper.define(
    "dictionary_peak(value, p_0, mu, M)",
    "max(sup_norm(value, p_0), max(sup_norm(value, mu[j]) for j in range(M)))",
    given={"M": "integer"},
    says="the b of Theorem 11: the largest absolute value of the density or of a function of the dictionary",
    latex=r"\max_{j \le #4} \|p_j\|_\infty",
)
