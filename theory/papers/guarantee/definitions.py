"""The objects of the guarantee.

The response is y = f + σg, for any true mean f and a standard normal g. The fit is sought in a convex set K, which
holds every constant shift of its points if the fit has an intercept. It is compared with any fixed point c of K.

The simulation draws standard normal vectors G[0], G[1], ... The family U holds all that is known before them: the
response, and the pilot draws. The noise level s, the rate λ and the share of the Wills route are computed from U by any
rules.
"""

from pathlib import Path

from theory import Paper
from theory.papers.textbook import paper as textbook

paper = Paper(
    "guarantee",
    title="The risk guarantee of hullcheck bound",
    caveat="This derivation is ours, and is in neither paper.",
    terms=textbook.terms,
    unfold=False,
    given={
        **dict.fromkeys(("c", "f", "u", "v", "w", "y", "y2"), "vector"),
        **dict.fromkeys(("d", "j", "k", "m", "n", "M"), "integer"),
        **dict.fromkeys(("b", "mu", "V"), "vector[]"),
        **dict.fromkeys(("G", "U"), "random vector[]"),
        **dict.fromkeys(("Level", "Rate", "Share"), "vector[] -> real"),
        "K": "set",
        "g": "random vector",
    },
    certificates=Path(__file__).with_name("certificates.json"),
)

paper.define(
    "chi_above(d, q)",
    "1 - chi_below(d, q)",
    says="the probability that a χ² variable with d degrees of freedom exceeds q",
    latex=r"\bar F_{\chi^2_{#1}}(#2)",
)
paper.define(
    "diameter_at_most(K, D)",
    "all(norm(u - v) <= D for u in K for v in K)",
    says="no two points of K are further apart than D",
    latex=r"\operatorname{diam}(#1) \le #2",
)
paper.define(
    "flat(K, d)",
    "any(orthonormal(b, d) and all(projected(b, d, u - v) == u - v for u in K for v in K) for b in families(vectors))",
    says="K lies in an affine subspace of dimension d",
    latex=r"\dim(#1) \le #2",
)
paper.define(
    "worst(K, c, s, g, p)",
    "upper_quantile(offset_sup(K, c, s*g), p)",
    says="the least value that the offset around c, under noise of level s, exceeds with probability at most p",
    latex=r"Q_{1 - #5}(Z_{#1 - #2}(#3 #4))",
)
paper.define(
    "spread(K, a, y)",
    "sup(2*dot(y, w) - a*norm(w)**2 for w in {(1/2)*(u - v) for u in K for v in K})",
    says="the offset of (K - K)/2 at curvature a, which needs no centre and so can be simulated",
    latex=r"Z^{#2}_{#1}(#3)",
)
paper.define(
    "draws(G, m)",
    "independent(G[i] for i in range(m)) and all(standard(G[i]) for i in range(m))",
    says="the first m members of G are independent standard normal vectors",
    latex=r"{#1}_{<#2} \overset{\text{iid}}{\sim} \mathcal{N}(0, I)",
)
paper.define(
    "order_estimate(t, K, s, V, m, j)",
    "sum((1 if 2*spread(K, 2, s*V[i]) <= s**2*t else 0) for i in range(m)) >= j",
    says="t is at least the j-th least of the offsets of (K - K)/s at the m vectors V",
    latex=r"#1 \ge Z_{(#6)}(#2, #3, {#4}_{<#5})",
)
paper.define(
    "log_dual(K, s, lam, g)",
    "-log(E(exp(-lam*spread(K, max(1 - 2*lam, 0), s*g)/s**2)))",
    says="minus the logarithm of the mean that the Wills route simulates",
    latex=r"\Lambda_{#3}(#1/#2)",
)
paper.define(
    "log_stake(share, x)",
    "log(1 - share + share*exp(x))",
    says="the logarithm of what 1 becomes if a share of it is multiplied by exp(x)",
    latex=r"\ell_{#1}(#2)",
)
paper.define(
    "dual_estimate(L, K, s, lam, share, V, m, x)",
    "any(all(Y[i] >= spread(K, max(1 - 2*lam, 0), s*V[i])/s**2 for i in range(m)) "
    "and sum(log_stake(share, L - lam*Y[i]) for i in range(m)) >= x for Y in families(reals))",
    says="for some upper bounds Y on the m simulated offsets, the product of 1 - share + share·exp(L - λY) is at least "
    "exp(x)",
    latex=r"#1 \ge \hat\Lambda_{#4, #5}^{#8}(#2/#3, {#6}_{<#7})",
)
