"""Two bounds on σ that hold for every true mean. Each is a norm of the response, and a mean can only raise a norm."""

from theory import Have
from theory.papers.guarantee.definitions import paper

PLACE = "the noise level"

residual_is_large = paper.argued(
    "sigma.residual.anderson",
    place=PLACE,
    says="A projection of the response is stochastically at least as long as that of the noise.",
    assume=["d >= 1", "q > 0", "sigma > 0"],
    integers=["d"],
    claim="residual(d, f, sigma) >= sigma*sqrt(q)",
    failure="chi_below(d, q)",
    proof="By Anderson's inequality, shifting a ball away from 0 lowers its Gaussian measure.",
)

residual = paper.claim(
    "sigma.residual",
    place=PLACE,
    says="The bound on σ from the residual of least squares, which needs more rows than columns.",
    assume=["d >= 1", "q > 0", "sigma > 0"],
    integers=["d"],
    claim="sigma <= residual(d, f, sigma)/sqrt(q)",
    failure="chi_below(d, q)",
    uses=[residual_is_large],
)

SPARSE = ["size(X) == M", "space(X) == d", "d >= 2", "0 < mu <= 1", "q > 0", "sigma > 0"]
SPARSE_FAILS = "chi_below(d, q) + M*beta_below((d - 1)/2, 1/2, 1 - mu**2)"

sparse_norm_is_large = paper.argued(
    "sigma.sparse.anderson",
    place=PLACE,
    says="The least value of the square-root Lasso is stochastically at least that of the noise alone.",
    assume=SPARSE,
    integers=["d", "M"],
    claim="sparse_norm(X, mu, f, sigma) >= sigma*sqrt(q)",
    failure=SPARSE_FAILS,
    proof="The least value N(y) is a norm, so by Anderson's inequality f = 0 is the worst case. If no vector of X has "
    "a cosine with g above μ in size, then |g - Xβ| ≥ |g| - μ|β|₁, so N(g) = |g|. Each squared sine has the law "
    "Beta((d - 1)/2, 1/2).",
)

any_coefficients = paper.argued(
    "sigma.sparse.inexact",
    place=PLACE,
    says="An inexact minimiser can only raise the bound.",
    claim="sparse_norm(X, mu, f, sigma) <= sparse_cost(X, mu, f, sigma)",
    proof="A least value is at most any value.",
)

sparse = paper.claim(
    "sigma.sparse",
    place=PLACE,
    says="The bound on σ from the square-root Lasso, for any number of columns.",
    assume=SPARSE,
    integers=["d", "M"],
    claim="sigma <= sparse_cost(X, mu, f, sigma)/sqrt(q)",
    failure=SPARSE_FAILS,
    uses=[sparse_norm_is_large, any_coefficients, Have("sigma*sqrt(q) <= sparse_cost(X, mu, f, sigma)")],
)
