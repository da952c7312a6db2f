"""Three bounds on the offset's quantile that hold for every true mean: by dimension, by order statistics, and by the
Wills functional. Each is about one number that is not random, so the least of them may be used."""

from theory import Have
from theory.papers.guarantee.definitions import paper

LEVEL = ["sigma > 0", "p < 1", "z >= 0", "erfc(z/sqrt(2))/2 <= p"]

dimension = paper.argued(
    "dimension",
    place="the dimension route",
    says="The offset is at most σ² times a χ² variable with as many degrees of freedom as K has dimensions.",
    assume=["flat(K) + free(K) <= d", "d >= 1", "q >= 0", "chi_above(d, q) <= p", "sigma > 0", "0 < p < 1"],
    integers=["d"],
    claim="worst(K, sigma, p) <= sigma**2*q",
    proof="For v in the span of K - c, on which P projects, 2σg·v - |v|² = σ²|Pg|² - |σPg - v|².",
)

PLACE = "the quantile route"
RANK = ["1 <= j <= m"]
RANK_FAILS = "beta_below(j, m - j + 1, erfc(-u/sqrt(2))/2)"

order_statistic = paper.argued(
    "quantile.order",
    place=PLACE,
    says="An order statistic of simulated offsets of K - K bounds the quantile at level Φ(u).",
    assume=["sigma > 0", *RANK],
    integers=["j", "m"],
    claim="0 <= order(K, sigma, m, j) and worst(K, sigma, erfc(u/sqrt(2))/2) <= sigma**2*order(K, sigma, m, j)",
    failure=RANK_FAILS,
    proof="K - c lies in K - K. The level of the j-th least of m draws is at least a Beta(j, m - j + 1) variable.",
)

KNOWN = ["t >= 0", "worst(K, sigma, erfc(u/sqrt(2))/2) <= sigma**2*t"]
COMPACT = ["free(K) == 0", "diameter(K) <= sigma*D", "D > 0"]


def raised(t: str) -> dict[str, str]:
    """w is ψ(t) moved up by z - u, where ψ' = 1/(2·min(√t, D)). The inverse of ψ at w is r(2w - r)."""
    return {"w": f"sqrt({t}) + max(sqrt({t}) - D, 0)**2/(2*D) + max(z - u, 0)", "r": "min(w, D)"}


root_is_lipschitz = paper.argued(
    "quantile.free.isoperimetry",
    place=PLACE,
    says="From level Φ(u) to Φ(z), the root of the offset's quantile grows by at most σ(z - u).",
    assume=[*LEVEL, *KNOWN],
    claim="worst(K, sigma, p) <= sigma**2*(sqrt(t) + max(z - u, 0))**2",
    proof="The gradient of Z = Z((K - c)/σ, 1) is twice the projection of g on that set, whose length is at most √Z. "
    "So √Z is 1-Lipschitz, and the Gaussian isoperimetric inequality applies.",
)

scale_is_lipschitz = paper.argued(
    "quantile.isoperimetry",
    place=PLACE,
    says="In a compact set the quantile grows more slowly still, once its root passes the diameter.",
    assume=[*LEVEL, *KNOWN, *COMPACT],
    let=raised("t"),
    claim="worst(K, sigma, p) <= sigma**2*r*(2*w - r)",
    proof="The projection is also no longer than D, so ψ(Z) is 1-Lipschitz for ψ' = 1/(2·min(√Z, D)).",
)

quantile = paper.claim(
    "quantile",
    place=PLACE,
    says="The bound from an order statistic, for a fit without an intercept.",
    assume=[*LEVEL, *RANK, *COMPACT],
    integers=["j", "m"],
    let={"t": "order(K, sigma, m, j)", **raised("t")},
    claim="worst(K, sigma, p) <= sigma**2*r*(2*w - r)",
    failure=RANK_FAILS,
    uses=[order_statistic, scale_is_lipschitz],
)

quantile_free = paper.claim(
    "quantile.free",
    place=PLACE,
    says="The bound from an order statistic, for any fit.",
    assume=[*LEVEL, *RANK],
    integers=["j", "m"],
    let={"t": "order(K, sigma, m, j)"},
    claim="worst(K, sigma, p) <= sigma**2*(sqrt(t) + max(z - u, 0))**2",
    failure=RANK_FAILS,
    uses=[order_statistic, root_is_lipschitz],
)

PLACE = "the Wills route"
LOW = ["sigma > 0", "0 < lam < 1/2"]
HIGH = ["sigma > 0", "lam >= 1/2", *COMPACT]

convex_chernoff = paper.argued(
    "wills.ehrhard",
    place=PLACE,
    says="For a convex function of g, Chernoff's bound at level Φ(z) holds with z²/2 in the place of log(1/p).",
    assume=[*LEVEL, "lam > 0", "free(K) == 0 or lam < 1/2"],
    claim="worst(K, sigma, p) <= sigma**2*(log_mgf(K, sigma, lam) + z**2/2)/lam",
    proof="The offset is convex in g. By Ehrhard's inequality its quantile Q(u) at level Φ(u) is convex in u, so "
    "Q(u) ≥ Q(z) + s(u - z) for some s. So over a normal u, log E exp(λQ) ≥ λQ(z) - λsz + λ²s²/2 ≥ λQ(z) - z²/2.",
)

any_centre = paper.argued(
    "wills.centre",
    place=PLACE,
    says="Up to λ = 1/2 no centre has a larger exponential moment than H has, and an intercept adds that of a χ².",
    assume=LOW,
    claim="log_mgf(K, sigma, lam) <= log_wills(K, sigma, lam) - free(K)*log(1 - 2*lam)/2",
    proof="For A = (K° - c)/σ, E exp(λZ(A, 1)) is proportional to the integral of exp(-(1/2 - λ)|x|² - λ·dist(x, A)²), "
    "and -A gives the same. The integrand for H/σ = (A - A)/2 at a midpoint is at least the geometric mean of these "
    "two, so the Prékopa-Leindler inequality applies. The constants are orthogonal to K° and add an independent χ².",
)

santalo = paper.argued(
    "wills.santalo",
    place=PLACE,
    says="The exponential moment is at most the reciprocal of the mean of a bounded variable.",
    assume=LOW,
    claim="log_wills(K, sigma, lam) <= log_dual(K, sigma, lam)",
    proof="|x|²/2 - λZ(H/σ, 1) is even and convex in x = g, and its Legendre transform is |x|²/2 + λZ(H/σ, 1 - 2λ). "
    "Apply Ball's functional Santaló inequality.",
)

dilation = paper.argued(
    "wills.small.dilation",
    place=PLACE,
    says="Beyond λ = 1/2, a compact set is dilated by 2λ, at a cost that its diameter bounds.",
    assume=HIGH,
    claim="log_mgf(K, sigma, lam) <= log_dual(K, sigma, lam) + lam*(2*lam - 1)*D**2",
    proof="As |v| ≤ D on A = (K - c)/σ, λZ(A, 1) ≤ Z(2λA, 1)/2 + λ(2λ - 1)D². The arguments of guarantee.wills.centre "
    "and guarantee.wills.santalo hold for 2λA at 1/2, where Z(2λH/σ, 0)/2 = λZ(H/σ, 0).",
)

DRAWS = ["m >= 1", "x > 0", "0 < share <= 1"]
ESTIMATE = {"L": "dual_estimate(K, sigma, lam, m, share, x)"}

markov = paper.argued(
    "wills.markov",
    place=PLACE,
    says="A mean of positive draws can be bounded from below with no knowledge of their tails.",
    assume=["sigma > 0", "lam > 0", *DRAWS],
    integers=["m"],
    let=ESTIMATE,
    claim="log_dual(K, sigma, lam) <= L",
    failure="exp(-x)",
    proof="At L = log_dual the m factors are independent and have mean at most 1, so by Markov's inequality their "
    "product reaches exp(x) with probability at most exp(-x). The product increases with L.",
)

wills = paper.claim(
    "wills",
    place=PLACE,
    says="The bound from the Wills functional, for any fit.",
    assume=[*LEVEL, "0 < lam < 1/2", *DRAWS],
    integers=["m"],
    let=ESTIMATE,
    claim="worst(K, sigma, p) <= sigma**2*(L + z**2/2 - free(K)*log(1 - 2*lam)/2)/lam",
    failure="exp(-x)",
    uses=[markov, santalo, any_centre, Have("log_mgf(K, sigma, lam) <= L - free(K)*log(1 - 2*lam)/2"), convex_chernoff],
)

wills_small = paper.claim(
    "wills.small",
    place=PLACE,
    says="The bound from the Wills functional, for a set that is small beside the noise.",
    assume=[*LEVEL, "lam >= 1/2", *COMPACT, *DRAWS],
    integers=["m"],
    let=ESTIMATE,
    claim="worst(K, sigma, p) <= sigma**2*((L + z**2/2)/lam + (2*lam - 1)*D**2)",
    failure="exp(-x)",
    uses=[markov, dilation, Have("log_mgf(K, sigma, lam) <= L + lam*(2*lam - 1)*D**2"), convex_chernoff],
)
