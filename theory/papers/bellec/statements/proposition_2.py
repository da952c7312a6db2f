"""Proposition 2."""

from theory.papers.bellec.geometry import paper

paper.define(
    "unit_vectors(mu, M)",
    "all(norm(mu[j]) == 1 for j in range(M))",
    given={"M": "integer"},
    says="each of the M points has norm 1",
    latex=r"{#1}_{<#2} \subseteq S^{n-1}",
)
paper.define(
    "restricted_isometry(mu, M, k, kappa)",
    "all(kappa*sqrt(sum(theta[j]**2 for j in range(M))) <= norm(mixture(theta, mu, M)) "
    "for theta in families(reals) if sum(1 for j in range(M) if theta[j] != 0) <= k)",
    given={"M": "integer"},
    says="κ|θ|₂ ≤ |μ_θ|₂ for every θ with at most k entries that are not 0",
    latex=r"#4 \le \kappa_{#3}(#1)",
)

printed = paper.claim(
    "prop2",
    place="Proposition 2, (5)",
    says="Under a one-sided restricted isometry of order 2m, the width at s = 1/√m is at least (√2/4)κ√log(Ms²/5).",
    assume=[
        *["standard(g)", "unit_vectors(mu, M)", "1 <= m <= M/5"],
        *["0 < kappa < 1", "restricted_isometry(mu, M, 2*m, kappa)"],
    ],
    integers=["M", "m"],
    constants={"factor": "sqrt(2)/4"},
    let={"s": "1/sqrt(m)"},
    claim="width(l1_ball(mu, M, 1), s, g) >= factor*kappa*sqrt(log(M*s**2/5))",
)
