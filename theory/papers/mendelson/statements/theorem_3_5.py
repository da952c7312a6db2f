"""Theorem 3.5."""

from theory import Exists
from theory.papers.mendelson.definitions import OTHER_ROUTE, SIGNED, paper
from theory.papers.mendelson.statements.lemma_3_4 import RATIO
from theory.papers.mendelson.statements.theorem_3_1 import RADEMACHER

GAUSS = ["canonical(G, P, differences(K))", "gauss(G, ball(P, differences(K), r)) <= c1*sqrt(N)*r"]

printed = paper.claim(
    "thm3_5",
    place="Theorem 3.5",
    says="Above the fixed point the median of means is within constants of the norm, and below it at most βr.",
    reading="The second index set is illegible, and is taken from the proof. N need not be a multiple of ℓ.",
    restriction=OTHER_ROUTE,
    assume=[
        SIGNED,
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, differences(K), q, L)",
        "N >= ell",
        "r > 0",
        *GAUSS,
        "rademacher_mean(Z, eps, N, ball(P, differences(K), r)) <= c2*sqrt(N)*r",
    ],
    exists={
        "ell": Exists(["q", "L"], "ceil(16/a**2)"),
        "c1": Exists(value="1"),
        "c2": Exists(["q", "L"], "a/(128*ell)"),
        "c3": Exists(["q", "L"], "1/(100*ell)"),
        "alpha": Exists(["q", "L"], "a/4"),
        "beta": Exists(value="5"),
    },
    let={"a": RATIO, "K": "star(F)"},
    claim="medians_above(P, K, Z, N, ell, r, alpha) and medians_below(P, K, Z, N, ell, r, beta)",
    failure="2*exp(-c3*N)",
)

sharp = paper.claim(
    "thm3_5.sharp",
    place="Theorem 3.5",
    says="Theorem 3.5 holds with explicit constants, for any star-shaped class and any q > 2, with no Gaussian "
    "condition and nothing asked of K - K.",
    assume=[
        SIGNED,
        "star_shaped(K)",
        "q > 2",
        "L >= 1",
        "equivalent(P, K, q, L)",
        "ell >= 16/a**2",
        "N >= ell",
        "r > 0",
        "0 <= zeta <= a/(128*ell)",
        RADEMACHER,
    ],
    let={"a": RATIO},
    constants={"beta": "5"},
    claim="medians_above(P, K, Z, N, ell, r, a/4) and medians_below(P, K, Z, N, ell, r, beta)",
    failure="2*exp(-N/(100*ell))",
)
