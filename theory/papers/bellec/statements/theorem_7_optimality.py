"""The lower bound quoted after Theorem 7, and the remark that (20) cannot be improved."""

from theory import Exists, Fault
from theory.papers.bellec.geometry import paper

LOSS = "norm(F(f + sigma*g) - f)**2"
paper.define(
    "risk_at_most(F, T, sigma, g, B)",
    f"all(integrable({LOSS}) and implies(integrable({LOSS}), E({LOSS}) <= B) for f in T)",
    given={"F": "vector -> vector"},
    says="for every true mean f in T, the estimator F has E|F(f + σg) - f|² ≤ B",
    latex=r"\sup_{f \in #2} \mathbb{E}|#1(f + #3 #4) - f|_2^2 \le #5",
)
paper.define(
    "minimax(T, sigma, g, n)",
    "inf(B for B in interval(0, inf) if any(risk_at_most(F, T, sigma, g, B) for F in functions(vectors, vectors)))/n",
    says="the minimax value of E|f̂ - f|²/n, over all estimators f̂ and true means f in T",
    latex=r"\mathcal{R}^*(#1, #2)",
)

RATE = "min(sigma**2*span_dimension(X, M)/n, sigma*R*sqrt(log(1 + e*M*sigma/(R*sqrt(n)))/n))"
LOWER_SETTING = ["standard(g)", "space_dimension(n)", "M >= 2", "n >= 1", "sigma > 0", "R > 0"]
MINIMAX = "minimax(l1_ball(X, M, R), sigma, g, n)"
NORMALISED = "0 < largest_norm(X, M) <= sqrt(n)"

printed = paper.claim(
    "sec3.lower",
    place="the lower bound after Theorem 7",
    says="The quoted minimax lower bound, from which the paper concludes that (20) cannot be improved.",
    reading="The design has normalised columns, as in this section, and is not 0. Taken to the letter, the quotation "
    "is met by the design 0, but then says nothing about Theorem 7.",
    restriction="False as quoted, and only if the design is read as non-zero with normalised columns. The source was "
    "not seen.",
    assume=[*LOWER_SETTING, "log(1 + e*M/sqrt(n)) <= C_0*sqrt(n)"],
    integers=["M", "n"],
    exists={"C_0": Exists()},
    claim=f"any({NORMALISED} and {MINIMAX} >= {RATE}/C_0 for X in families(vectors))",
    expect="refuted",
    fault=Fault(
        "side condition",
        "The minimax lower bound quoted after Theorem 7 lacks the term R² in its minimum. For very small R no non-zero "
        "design with normalised columns meets it, so the remark that (20) cannot be improved has the same limit.",
        repair="sec3.lower.repaired",
        wording="Add R² to the minimum in the lower bound, and limit the remark on optimality to the range where R² is "
        "not the least term.",
    ),
)

repaired = paper.claim(
    "sec3.lower.repaired",
    place="the lower bound after Theorem 7",
    says="With R² in the minimum, some normalised design meets the quoted minimax lower bound.",
    reading="The quotation leaves the rank free, so a design of rank one will do. Larger ranks are not checked here.",
    restriction="Shown for a design of rank one only, whose rate is at most σ²/n. It does not rescue the claim of "
    "minimax optimality.",
    assume=LOWER_SETTING,
    integers=["M", "n"],
    exists={"C_0": Exists(value="4")},
    claim=f"any({NORMALISED} and {MINIMAX} >= min({RATE}, R**2)/C_0 for X in families(vectors))",
)
