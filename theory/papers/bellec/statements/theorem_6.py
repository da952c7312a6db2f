"""Theorem 6."""

from theory import Exists, Fault
from theory.papers.bellec.geometry import paper
from theory.papers.bellec.statements.proposition_5 import GAMMA

MODEL = ["standard(g)", "n >= 1", "R > 0", "sigma > 0", "x > 0"]
SETTING = ["space_dimension(n)", *MODEL, "M >= 2", "largest_norm(mu, M) == 2*R*sqrt(n)"]
EXCESS = "excess(hull(mu, M), f, sigma, g, n)"
LOGARITHM = "log(e*(M*sigma/(R*sqrt(n))))"
BRANCHES = {"by_dimension": "4*sigma**2*M/n", "by_width": "gamma*sigma*R*sqrt(L/n)"}
ORACLE_INEQUALITY = f"{EXCESS} <= 2*min(by_dimension, by_width) + 4*sigma**2*x/n"

printed = paper.claim(
    "thm6",
    place="Theorem 6",
    says="Least squares over the hull of a dictionary meets a sharp oracle inequality.",
    reading="The dictionary is μ. R² is a quarter of the largest squared empirical norm, as printed, and is not 0.",
    assume=SETTING,
    integers=["M", "n"],
    constants=GAMMA,
    let={"L": LOGARITHM, **BRANCHES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
    expect="refuted",
    fault=Fault(
        "side condition",
        "Theorems 6, 7 and 11 write log where they need log₊. Theorems 6 and 7 fail where their logarithm is near 0, "
        "and all three have no value where it is negative. Proposition 5's condition R√n ≤ Mσ, which keeps it at least "
        "1, is dropped. Theorem 6 holds as printed once the logarithm is at least 0.0001, and always with log₊.",
        repair="thm6.repaired",
        wording="Write log₊ = max(1, log) for log in Theorems 6, 7 and 11, in (1), in the proof of Proposition 5 and "
        "in the definition of φ. No constant changes.",
    ),
)

repaired = paper.claim(
    "thm6.repaired",
    place="Theorem 6",
    says="Theorem 6 with log₊ for log. Its constants and its R are as printed.",
    assume=SETTING,
    integers=["M", "n"],
    constants=GAMMA,
    let={"L": f"max(1, {LOGARITHM})", **BRANCHES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
)

COEFFICIENT = {"coefficient": "2*sqrt(2)"}
SHARP_SETTING = [*MODEL, "largest_norm(mu, M) <= R*sqrt(n)"]
BOUND = "coefficient*sigma*R*sqrt(L/n) + 2*sigma**2*x/n"
SMALLER_BOUND = "coefficient/(1 + eps)*sigma*R*sqrt(L/n) + 2*sigma**2*x/n"

sharp = paper.claim(
    "thm6.sharp",
    place="Theorem 6",
    says="Convex aggregation in every regime, with R the largest empirical norm and 2σ²x/n for the deviation.",
    assume=SHARP_SETTING,
    integers=["M", "n"],
    constants=COEFFICIENT,
    let={"L": f"max(1, {LOGARITHM})"},
    claim=f"{EXCESS} <= {BOUND}",
    failure="exp(-x)",
)

limit = paper.claim(
    "thm6.limit",
    place="our variant of Theorem 6 with a smaller coefficient",
    says="The sharp form with some coefficient below 2√2. Nobody claims this: its refutation shows that 2√2 is"
    " the best.",
    assume=["space_dimension(n)", *SHARP_SETTING],
    integers=["M", "n"],
    constants=COEFFICIENT,
    exists={"eps": Exists()},
    let={"L": f"max(1, {LOGARITHM})"},
    claim=f"{EXCESS} <= {SMALLER_BOUND}",
    failure="exp(-x)",
    expect="refuted",
)

edge = paper.claim(
    "thm6.edge",
    place="Theorem 6",
    says="Theorem 6 is true exactly as printed once its logarithm is at least 0.0001.",
    assume=[*SETTING, "L >= least"],
    integers=["M", "n"],
    constants={**GAMMA, "least": "0.0001"},
    let={"L": LOGARITHM, **BRANCHES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
)
