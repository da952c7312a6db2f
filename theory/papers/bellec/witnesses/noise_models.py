"""A response of pure noise on one covariate."""

from theory.papers.bellec.definitions import paper

pure_noise = paper.argued(
    "model.pure_noise",
    place="witnesses",
    says="A random sign is a subgaussian design with Σ = 1, and the ψ₂ norm of the noise is its mean size.",
    assume=["tau > 0", "R > 0"],
    let={"P": "pure_noise(tau)"},
    claim="subgaussian(P) and count(design(P)) == 1 and radius(design(P)) == 1 and noise_level(P, R) == tau*sqrt(2/pi)",
    proof="The best coefficient is 0. For a sign and for a normal variable, the supremum in the ψ₂ norm is at p = 1.",
)

noise_fixed_point = paper.argued(
    "model.pure_noise.fixed_point",
    place="witnesses",
    says="With one covariate, s_n has a closed form.",
    assume=["tau > 0", "sigma > 0", "gamma > 0", "n >= 1", "s <= 2*R"],
    let={"s": "sigma*sqrt(2/pi)/(gamma*sqrt(n))"},
    claim="s_n(design(pure_noise(tau)), R, n, sigma, gamma) == s",
    proof="Up to the radius 2R the expectation in (26) is the radius times E|g|, so the condition holds from s on.",
)

noise_fit = paper.argued(
    "model.pure_noise.fit",
    place="witnesses",
    says="The minimiser is a normal variable of variance τ²/n, clipped to [-R, R].",
    assume=["tau > 0", "R > 0", "n >= 1", "z > 0"],
    integers=["n"],
    claim="erm_excess(pure_noise(tau), R, n) >= min(tau**2*z**2/n, R**2)",
    failure="1 - erfc(z/sqrt(2))",
    proof="Least squares gives the mean of the X_i·Y_i, clipped; its square is the excess risk.",
)
