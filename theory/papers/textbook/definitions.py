"""The few terms that every paper shares. A result without them is in the bare language, and any goal can meet it."""

from pathlib import Path

from theory import Paper

paper = Paper(
    "textbook",
    title="Standard results of probability and analysis",
    caveat="A cited result is stated from memory of its source.",
    certificates=Path(__file__).with_name("certificates.json"),
)

POINTS = {"mu": "vector[]", "M": "integer"}

simplex = paper.define(
    "simplex(M)",
    "{theta for theta in families(reals) "
    "if all(theta[j] >= 0 for j in range(M)) and sum(theta[j] for j in range(M)) == 1}",
    given={"M": "integer"},
    says="the weights of M points: none is negative, and they add up to 1",
    latex=r"\Lambda^{#1}",
)
mixture = paper.define(
    "mixture(theta, mu, M)",
    "sum(theta[j]*mu[j] for j in range(M))",
    given={**POINTS, "theta": "real[]"},
    says="the sum of the points, each times its weight",
    latex=r"{#2}_{#1}",
)
hull = paper.define(
    "hull(mu, M)",
    "{mixture(theta, mu, M) for theta in simplex(M)}",
    given=POINTS,
    says="the convex hull of the first M points",
    latex=r"\operatorname{conv}_{#2}(#1)",
)
convex_set = paper.define(
    "convex_set(K)",
    "all((1 - t)*u + t*v in K for u in K for v in K for t in reals if 0 <= t <= 1)",
    given={"K": "set"},
    says="K holds the segment between any two of its points",
    latex=r"#1 \text{ is convex}",
)
is_nearest = paper.define(
    "is_nearest(u, K, y)",
    "u in K and all(norm(u - y)**2 <= norm(v - y)**2 for v in K)",
    given={"u": "vector", "K": "set", "y": "vector"},
    says="u is a point of K nearest to y",
    latex=r"#1 = \Pi_{#2}(#3)",
)
standard = paper.define(
    "standard(g)",
    "all(normal(dot(g, u), 0, norm(u)**2) for u in vectors)",
    given={"g": "random vector"},
    says="g is a standard normal vector, which only a space of finite dimension has",
    latex=r"#1 \sim \mathcal{N}(0, I)",
)
iid = paper.define(
    "iid(Z, n, P)",
    "independent(Z[i] for i in range(n)) and all(Pr(Z[i] in A) == Pr(P in A) for A in sets(vectors) for i in range(n))",
    given={"Z": "random vector[]", "n": "integer", "P": "random vector"},
    says="the first n points of Z are independent, and each has the law of P",
    latex=r"{#1}_{<#2} \overset{\text{iid}}{\sim} #3",
)
signs = paper.define(
    "signs(eps, n)",
    "independent(eps[i] for i in range(n)) and all(rademacher(eps[i]) for i in range(n))",
    given={"eps": "random[]", "n": "integer"},
    says="the first n members of eps are independent random signs",
    latex=r"{#1}_{<#2} \text{ are random signs}",
)
