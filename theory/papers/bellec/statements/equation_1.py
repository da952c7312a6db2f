"""Inequality (1): the width of the ℓ₁ ball, which the paper sets out to generalise."""

from theory import Exists, Fault
from theory.papers.bellec.geometry import paper

# The b_j are the canonical basis of Rⁿ.
SETTING = ["standard(g)", "space_dimension(n)", "orthonormal(b, n)", "n >= 1", "s > 0"]
BASIS = {"b": "vector[]"}
L1_BALL = {"B_1": "l1_ball(b, n, 1)"}

printed = paper.claim(
    "eq1",
    place="(1)",
    says="The quoted estimate of the localized width of the ℓ₁ ball, from above.",
    assume=SETTING,
    given=BASIS,
    integers=["n"],
    let=L1_BALL,
    exists={"C": Exists()},
    claim="width(B_1, s) <= C*min(sqrt(log(e*n*min(s**2, 1))), s*sqrt(n))",
    expect="refuted",
    fault=Fault(
        "side condition",
        "log stands for the log₊ of (2): it vanishes at s² = 1/(en), and is negative below. Nothing later uses (1).",
        repair="eq1.repaired",
        follows="thm6",
    ),
)

lower = paper.cited(
    "eq1.lower",
    place="(1)",
    says="The quoted estimate of the localized width of the ℓ₁ ball, from below.",
    restriction="With log₊, as in the repaired upper half. That is stronger than the quotation where the logarithm is "
    "below 1.",
    reference="Gordon, Litvak, Mendelson and Pajor (2007)",
    assume=SETTING,
    given=BASIS,
    integers=["n"],
    let=L1_BALL,
    exists={"C": Exists()},
    claim="width(B_1, s) >= min(sqrt(max(1, log(e*n*min(s**2, 1)))), s*sqrt(n))/C",
)

repaired = paper.claim(
    "eq1.repaired",
    place="(1)",
    says="The upper half of (1) with log₊, as a case of Proposition 1.",
    assume=SETTING,
    given=BASIS,
    integers=["n"],
    let={**L1_BALL, "log_plus": "max(1, log(e*n*min(s**2, 1)))"},
    exists={"C": Exists(value="8")},
    claim="width(B_1, s) <= C*min(sqrt(log_plus), s*sqrt(n))",
)
