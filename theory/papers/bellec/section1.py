"""Section 1: the width of the ℓ₁ ball, which the paper sets out to generalise."""

from theory import Exists, Fault, Have, Let, Witness
from theory.papers.bellec import hulls, section2, section2_2
from theory.papers.bellec.vocabulary import paper

width = paper.definition("width", place="Section 1", says="The Gaussian width, and its localized form.")

L1_BALL = {"B_1": "l1_ball(basis(n, 1), 1)"}

eq1 = paper.claim(
    "eq1",
    place="(1)",
    says="The quoted estimate of the localized width of the ℓ₁ ball, from above.",
    assume=["n >= 1", "s > 0"],
    integers=["n"],
    let=L1_BALL,
    exists={"C": Exists()},
    claim="width(B_1, s) <= C*min(sqrt(log(e*n*min(s**2, 1))), s*sqrt(n))",
    witnesses=[
        Witness(
            {"n": 1, "s": "sqrt(1/e)"},
            model="The segment [-1, 1], at the radius where the logarithm vanishes.",
            uses=[hulls.segment_width, Have("log(e*n*min(s**2, 1)) == 0")],
        )
    ],
    expect="refuted",
    fault=Fault(
        "side condition",
        "log stands for the log₊ of (2): it vanishes at s² = 1/(en), and is negative below. Nothing later uses (1).",
        repair="eq1.repaired",
        follows="thm6",
    ),
)

eq1_repaired = paper.claim(
    "eq1.repaired",
    place="(1)",
    says="The upper half of (1) with log₊, as a case of Proposition 1.",
    assume=["n >= 1", "s > 0"],
    integers=["n"],
    let={**L1_BALL, "log_plus": "max(1, log(e*n*min(s**2, 1)))"},
    exists={"C": Exists(value="8")},
    too_tight={"C": "7"},
    claim="width(B_1, s) <= C*min(sqrt(log_plus), s*sqrt(n))",
    uses=[
        hulls.basis.at(a=1),
        hulls.l1_points.at(X="basis(n, 1)", R=1),
        Let(q="min(s**2, 1)", doubled="max(1, log(4*e*(2*n)*q))"),
        Have("q > 0"),
        Have("log_plus >= 1 and 1 <= doubled <= 4*log_plus", using=["q > 0", "n >= 1"]),
        Have("width(B_1, s) <= C*sqrt(log_plus)", by=[section2_2.eq4.at(K="B_1", M="2*n")]),
        Have("width(B_1, s) <= s*sqrt(n)", by=[section2.eq3.at(K="B_1", M="2*n")]),
    ],
)

eq1_lower = paper.cited(
    "eq1.lower",
    place="(1)",
    says="The quoted estimate of the localized width of the ℓ₁ ball, from below.",
    reading="With log₊, as in the repaired upper half.",
    reference="Gordon, Litvak, Mendelson and Pajor (2007), as quoted",
    assume=["n >= 1", "s > 0"],
    integers=["n"],
    let=L1_BALL,
    exists={"C": Exists()},
    claim="width(B_1, s) >= min(sqrt(max(1, log(e*n*min(s**2, 1)))), s*sqrt(n))/C",
)
