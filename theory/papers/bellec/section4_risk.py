"""Section 4: Theorem 8 as the paper quotes it, and a model on which its failure probability is too small."""

from theory import Exists, Fault, Have, Let, Witness
from theory.papers.bellec import section4
from theory.papers.bellec.vocabulary import paper

constants = paper.uncheckable(
    "thm8.constants",
    place="Theorem 8",
    reason="It introduces its constants twice, as c₁, c₂, c₄ and as c₀, …, c₃. They are read as c₁, c₂ and c₄.",
)

SETTING = ["subgaussian(P)", "radius(design(P)) <= 1", "noise_level(P, R) == sigma", "sigma > 0", "R > 0", "n >= 1"]
CONSTANTS = {"c_1": Exists(), "c_2": Exists(), "c_4": Exists()}
FIXED_POINTS = {"s": "s_n(design(P), R, n, sigma, c_1)", "r": "r_n(design(P), R, n, c_2)"}
RISK_BOUND = "erm_excess(P, R, n) <= max(s**2, r**2)"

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

thm8 = paper.claim(
    "thm8",
    place="Theorem 8",
    says="The quoted bound on the excess risk of least squares over an ℓ₁ ball, with a subgaussian design.",
    reading="The risk has its square, and the constraint in (25) has r² for s². σ is positive, as (24) says.",
    restriction="False as quoted. The source was not seen.",
    assume=SETTING,
    integers=["n"],
    exists=CONSTANTS,
    let=FIXED_POINTS,
    claim=RISK_BOUND,
    failure="6*exp(-c_4*n*min(c_2, s))",
    witnesses=[
        Witness(
            {"P": "pure_noise(tau)", "R": "2*c_2", "n": "n", "sigma": "tau*sqrt(2/pi)"},
            let={
                "chance": "erfc(1/c_1/sqrt(2))",
                "least": "6/(chance*c_4*c_2) + 1/c_2**2",
                "n": "floor(least) + 1",
                "tau": "2*c_1*c_2*sqrt(n)",
            },
            model="One covariate, and a response of pure noise on a large scale. The excess risk passes s_n² with a "
            "probability that does not depend on n, while the quoted failure probability tends to 0.",
            uses=[
                Have("chance > 0"),
                Have("n > least > 0"),
                Have("n >= 1 and n > 1/c_2**2"),
                Have("chance*c_4*c_2*n > 6", using=["n > least", "chance > 0", "c_4 > 0", "c_2 > 0"]),
                Have("tau > 0"),
                pure_noise,
                section4.eq27_zero.at(X="design(P)", M=1, gamma="c_2"),
                Have("s == 4*c_2/pi", by=[noise_fixed_point.at(gamma="c_1")]),
                Let(exponent="c_4*n*min(c_2, s)", allowed="6*exp(-c_4*n*min(c_2, s))"),
                Have("chance*exponent > 6"),
                Have("6*exp(-exponent) < chance", using=["chance*exponent > 6", "chance > 0"]),
                Have("allowed == 6*exp(-exponent)"),
                Have("tau**2*(1/c_1)**2/n == R**2", using=["n >= 1", "c_1 > 0"]),
                noise_fit.at(z="1/c_1"),
            ],
        )
    ],
    expect="refuted",
    fault=Fault(
        "typo",
        "The failure probability of Theorem 8 is false as quoted: its exponent changes with the units of Y, and needs "
        "s_n²/σ² for s_n. The paper uses only the bound on the risk.",
        repair="thm8.repaired",
        wording="Write s_n²/σ² for s_n in the exponent, after checking the source.",
    ),
)
