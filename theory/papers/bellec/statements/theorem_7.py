"""Theorem 7."""

from theory import Exists, Fault
from theory.papers.bellec.geometry import paper
from theory.papers.bellec.statements import theorem_6
from theory.papers.bellec.statements.proposition_5 import GAMMA
from theory.papers.bellec.statements.theorem_6 import COEFFICIENT

DESIGN = [*theorem_6.MODEL, "M >= 1", "largest_norm(X, M) <= sqrt(n)"]
SETTING = ["space_dimension(n)", *DESIGN]
EXCESS = "excess(l1_ball(X, M, R), f, sigma, g, n)"
LOGARITHM = "log(e*(2*M*sigma/(R*sqrt(n))))"

# The paper's 62 is twice Proposition 5's γ.
BRANCHES = {"d": "span_dimension(X, M)", "by_dimension": "4*sigma**2*d/n", "by_width": "2*gamma*sigma*R*sqrt(L/n)"}
EQ20 = f"{EXCESS} <= 2*min(by_dimension, by_width) + 4*sigma**2*x/n"

printed = paper.claim(
    "thm7",
    place="Theorem 7, (20)",
    says="The constrained Lasso meets a sharp oracle inequality.",
    reading="The design is not 0. The proof is read with 2R for the norm of the recentred points, which gives its 62.",
    assume=[*SETTING, "d >= 1"],
    integers=["M", "n"],
    constants=GAMMA,
    let={"L": LOGARITHM, **BRANCHES},
    claim=EQ20,
    failure="exp(-x)",
    expect="refuted",
    fault=Fault(
        "side condition",
        "Theorem 7 writes log for log₊, so it fails where its logarithm nearly vanishes. It holds as printed once the "
        "logarithm is at least 0.00001, and always with log₊.",
        repair="thm7.repaired",
        follows="thm6",
    ),
)

repaired = paper.claim(
    "thm7.repaired",
    place="Theorem 7",
    says="Theorem 7 with log₊ for log. Its constants are as printed.",
    assume=SETTING,
    integers=["M", "n"],
    constants=GAMMA,
    let={"L": f"max(1, {LOGARITHM})", **BRANCHES},
    claim=EQ20,
    failure="exp(-x)",
)

sharp = paper.claim(
    "thm7.sharp",
    place="Theorem 7",
    says="The constrained Lasso in every regime, with 2σ²x/n for the deviation.",
    assume=DESIGN,
    integers=["M", "n"],
    constants=COEFFICIENT,
    let={"L": f"max(1, {LOGARITHM})"},
    claim=f"{EXCESS} <= {theorem_6.BOUND}",
    failure="exp(-x)",
)

limit = paper.claim(
    "thm7.limit",
    place="our variant of Theorem 7 with a smaller coefficient",
    says="The sharp form with some coefficient below 2√2. Nobody claims this: its refutation shows that 2√2 is"
    " the best.",
    assume=["space_dimension(n)", *DESIGN],
    integers=["M", "n"],
    constants=COEFFICIENT,
    exists={"eps": Exists()},
    let={"L": f"max(1, {LOGARITHM})"},
    claim=f"{EXCESS} <= {theorem_6.SMALLER_BOUND}",
    failure="exp(-x)",
    expect="refuted",
)

edge = paper.claim(
    "thm7.edge",
    place="Theorem 7",
    says="Theorem 7 is true exactly as printed once its logarithm is at least 0.00001.",
    assume=[*SETTING, "L >= least"],
    integers=["M", "n"],
    constants={**GAMMA, "least": "0.00001"},
    let={"L": LOGARITHM, **BRANCHES},
    claim=EQ20,
    failure="exp(-x)",
)
