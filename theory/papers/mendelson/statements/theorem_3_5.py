"""Theorem 3.5."""

from theory import Exists
from theory.papers.mendelson.definitions import COMPACT_ONLY, COMPACTNESS, OTHER_ROUTE, paper
from theory.papers.mendelson.statements.lemma_3_4 import RATIO

GAUSS = "gauss(P, ball(P, differences(K), r)) <= c1*sqrt(N)*r"

printed = paper.claim(
    "thm3_5",
    place="Theorem 3.5",
    says="Above the fixed point the median of means is within constants of the norm, and below it at most βr.",
    reading="The second index set is illegible, and is taken from the proof. N need not be a multiple of ℓ. "
    f"{COMPACTNESS}",
    restriction=f"{COMPACT_ONLY} {OTHER_ROUTE}",
    assume=[
        "compact(P, F)",
        "2 < q <= 4",
        "L >= 1",
        "equivalent(P, differences(K), q, L)",
        "N >= ell",
        "r > 0",
        GAUSS,
        "rademacher(P, ball(P, differences(K), r), N) <= c2*sqrt(N)*r",
    ],
    integers=["N"],
    exists={
        "ell": Exists(["q", "L"], "ceil(16/a**2)"),
        "c1": Exists(value="1"),
        "c2": Exists(["q", "L"], "a/(640*ell)"),
        "c3": Exists(["q", "L"], "1/(100*ell)"),
        "alpha": Exists(["q", "L"], "a/4"),
        "beta": Exists(value="5"),
    },
    let={"a": RATIO, "K": "star(F)", "D": "sample(P, N, 1)"},
    claim="least_median(P, K, D, ell, r) >= alpha and largest_median(P, K, D, ell, r) <= beta",
    failure="2*exp(-c3*N)",
)

SIZES = ["ell", "N"]
RADEMACHER = "rademacher(P, ball(P, K, r), N) <= zeta*sqrt(N)*r"

sharp = paper.claim(
    "thm3_5.sharp",
    place="Theorem 3.5",
    says="Theorem 3.5 holds with explicit constants, for any star-shaped class and any q > 2, with no Gaussian "
    "condition and nothing asked of K - K.",
    restriction=COMPACT_ONLY,
    assume=[
        "compact(P, K)",
        "star_shaped(K)",
        "q > 2",
        "L >= 1",
        "equivalent(P, K, q, L)",
        "ell >= 16/a**2",
        "N >= ell",
        "r > 0",
        "0 <= zeta <= a/(640*ell)",
        RADEMACHER,
    ],
    integers=SIZES,
    let={"a": RATIO, "D": "sample(P, N, k)"},
    constants={"beta": "5"},
    claim="least_median(P, K, D, ell, r) >= a/4 and largest_median(P, K, D, ell, r) <= beta",
    failure="2*exp(-N/(100*ell))",
)
