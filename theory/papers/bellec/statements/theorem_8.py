"""Theorem 8."""

from theory import Exists, Fault
from theory.papers.bellec.persistence import REGRESSION, paper
from theory.papers.textbook import subgaussian

LETTERS = {
    **REGRESSION,
    "n": "integer",
    "P": "random vector",
    "Z": "random vector[]",
    "best": "real[]",
    "fit": "random[]",
}
SETTING = [
    *["iid(Z, n, P)", "n >= 1", "M >= 1", "R > 0", "standard(g)", "subgaussian_design(P, x, X, M, 10)"],
    *["is_oracle(best, x, M, Y, P, R)", "is_lasso(fit, x, M, Y, Z, n, R)"],
    *["psi_2(Y(P) - linear_form(best, x, M, P)) == sigma", "sigma > 0"],
]
DIAGONAL = "largest_norm(X, M) <= 1"
CONSTANTS = {"c_1": Exists(), "c_2": Exists(), "c_4": Exists()}
FIXED_POINTS = {"s": "s_n(X, M, R, n, sigma, c_1, g)", "r": "r_n(X, M, R, n, c_2, g)"}
EXCESS = "prediction_risk(fit, x, M, Y, P) - prediction_risk(best, x, M, Y, P)"
RISK_BOUND = f"{EXCESS} <= max(s**2, r**2)"

printed = paper.claim(
    "thm8",
    place="Theorem 8",
    says="The quoted bound on the excess risk of least squares over an ℓ₁ ball, with a subgaussian design.",
    reading="The risk has its square, and the constraint in (25) has r² for s². σ is positive, as (24) says.",
    restriction="False as quoted. The source was not seen.",
    given=LETTERS,
    assume=[*SETTING, DIAGONAL],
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

FAILURE = "6*exp(-c_4*n*min(c_2, s**2/sigma**2))"

repaired = paper.claim(
    "thm8.repaired",
    place="Theorem 8",
    says="Theorem 8 with s_n²/σ² for s_n in its failure probability.",
    reading="At s_n = 0 that probability is 6, and there is nothing to show. The diagonal of Σ plays no part.",
    given=LETTERS,
    assume=[*SETTING, "s > 0"],
    exists={"c_1": Exists(value="c"), "c_2": Exists(value="c"), "c_4": Exists(value="c**2")},
    let={
        **{"C_m": subgaussian.multiplier.constant("C"), "C_d": subgaussian.quadratic.constant("C")},
        "c": "1/(16*(1 + 10*C_m + 100*C_d))",
        **FIXED_POINTS,
    },
    claim=RISK_BOUND,
    failure=FAILURE,
)
