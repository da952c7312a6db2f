"""Counterexamples that concern Theorem 8 or its proof."""

from theory import Have, Let, Witness
from theory.papers.bellec.proofs import prop9
from theory.papers.bellec.statements import theorem_8
from theory.papers.bellec.witnesses import noise_models

theorem_8.printed.refute(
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
            noise_models.pure_noise,
            prop9.eq27_zero.at(U="design(P)", M=1, gamma="c_2"),
            Have("s == 4*c_2/pi", by=[noise_models.noise_fixed_point.at(gamma="c_1")]),
            Let(exponent="c_4*n*min(c_2, s)", allowed="6*exp(-c_4*n*min(c_2, s))"),
            Have("chance*exponent > 6"),
            Have("6*exp(-exponent) < chance", using=["chance*exponent > 6", "chance > 0"]),
            Have("allowed == 6*exp(-exponent)"),
            Have("tau**2*(1/c_1)**2/n == R**2", using=["n >= 1", "c_1 > 0"]),
            noise_models.noise_fit.at(z="1/c_1"),
        ],
    )
)
