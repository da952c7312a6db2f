"""Theorem 13."""

from theory.papers.bellec.densities import paper

SPACE, DENSITY = "l2_space(value, Y_mu, w_mu)", "has_density(Z_0, p_0, value, Y_mu, w_mu)"
MODEL = [SPACE, DENSITY, "signed_sample(Z, eps, n, Z_0)"]
EQ36 = "complexity(value, localised(T, p_star, t**2), Z, eps, n) <= t**2/16"
EXCESS = "density_excess(p_hat, p_star, p_0)"
VERSIONS = (
    "The measure μ is σ-finite. The functions are given by versions that add pointwise, and what is printed for "
    "almost every point or sample is assumed for all. The random signs are those that the paper grants throughout."
)

printed = paper.claim(
    "thm13",
    place="Theorem 13",
    says="A fixed point of the local Rademacher complexity bounds the excess risk of the density estimate.",
    reading=f"p and b may be upper bounds. {VERSIONS}",
    assume=[
        *[*MODEL, "convex_set(T)", "is_nearest(p_star, T, p_0)", "is_estimate(p_hat, T, value, Z, n)"],
        *["sup_norm(value, p_0) <= p", "class_peak(value, T) <= b", "n >= 1", "t > 0", "x > 0", EQ36],
    ],
    integers=["n"],
    constants={"c": "2"},
    let={"rho": "max(t**2, 4*(p + 8*b/3)*x/n)"},
    claim=f"{EXCESS} <= c*rho",
    failure="exp(-x)",
)
