"""Theorem 8."""

from theory import Exists, Fault
from theory.papers.bellec.definitions import paper

SETTING = ["subgaussian(P)", "radius(design(P)) <= 1", "noise_level(P, R) == sigma", "sigma > 0", "R > 0", "n >= 1"]
CONSTANTS = {"c_1": Exists(), "c_2": Exists(), "c_4": Exists()}
FIXED_POINTS = {"s": "s_n(design(P), R, n, sigma, c_1)", "r": "r_n(design(P), R, n, c_2)"}
RISK_BOUND = "erm_excess(P, R, n) <= max(s**2, r**2)"

printed = paper.claim(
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
    expect="refuted",
    fault=Fault(
        "typo",
        "The failure probability of Theorem 8 is false as quoted: its exponent changes with the units of Y, and needs "
        "s_n²/σ² for s_n. The paper uses only the bound on the risk.",
        repair="thm8.repaired",
        wording="Write s_n²/σ² for s_n in the exponent, after checking the source.",
    ),
)

NOISE = ["noise_level(P, R) == sigma", "sigma > 0"]
LOCAL = ["subgaussian(P)", "R > 0", "n >= 1", "u > 0", "x > 0"]

# The differences f - f* lie in the ℓ₁ ball of radius 2R, so its width bounds theirs.
SIZE = {"z": "(list_width(signed_list(design(P), 2*R), u) + u*sqrt(x))/sqrt(n)"}

multiplier = paper.argued(
    "thm8.multiplier",
    place="Theorem 8",
    says="A subgaussian class correlates with subgaussian noise no more than its Gaussian width allows.",
    reference="Mendelson (2016), Upper bounds on product and multiplier empirical processes",
    assume=[*LOCAL, *NOISE],
    integers=["n"],
    exists={"C": Exists()},
    let=SIZE,
    claim="multiplier(P, R, n, u) <= C*sigma*z",
    failure="2*exp(-x) + 2*exp(-n)",
    proof="Apply the cited bound to the differences f - f* within distance u. Their Gaussian width is at most that of "
    "the ℓ₁ ball of radius 2R at u, and their diameter is at most 2u.",
)

distortion = paper.argued(
    "thm8.distortion",
    place="Theorem 8",
    says="On a subgaussian class, empirical and true squared norms differ no more than its Gaussian width allows.",
    reference="Dirksen (2015), Tail bounds via generic chaining",
    assume=LOCAL,
    integers=["n"],
    exists={"C": Exists()},
    let=SIZE,
    claim="distortion(P, R, n, u) <= C*(u*z + z**2)",
    failure="2*exp(-x)",
    proof="Apply the cited bound to the differences f - f* within distance u, whose Gaussian width is at most that of "
    "the ℓ₁ ball of radius 2R at u.",
)

REPAIRED_SETTING = ["subgaussian(P)", *NOISE, "R > 0", "n >= 1", "s > 0"]
FAILURE = "6*exp(-c_4*n*min(c_2, s**2/sigma**2))"

repaired = paper.claim(
    "thm8.repaired",
    place="Theorem 8",
    says="Theorem 8 with s_n²/σ² for s_n in its failure probability.",
    reading="At s_n = 0 that probability is 6, and there is nothing to show. The diagonal of Σ plays no part.",
    assume=REPAIRED_SETTING,
    integers=["n"],
    exists={"c_1": Exists(value="c"), "c_2": Exists(value="c"), "c_4": Exists(value="c**2")},
    let={
        **{"C_m": multiplier.constant("C"), "C_d": distortion.constant("C"), "c": "1/(16*(1 + C_m + C_d))"},
        **FIXED_POINTS,
    },
    claim=RISK_BOUND,
    failure=FAILURE,
)
