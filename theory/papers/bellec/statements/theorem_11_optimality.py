"""The claim before Theorem 11 that the density estimate attains the optimal rate φ."""

from theory import Exists, Fault
from theory.papers.bellec.densities import paper
from theory.papers.bellec.statements import lemma_14
from theory.papers.bellec.statements.theorem_11 import FITTED, PEAK, TAIL
from theory.papers.bellec.statements.theorem_13 import EXCESS

PHI = "min(M/n, sqrt(log(e*M/sqrt(n))/n))"
SIZES = ["M >= 2", "n >= 1"]

printed = paper.claim(
    "sec5.optimality",
    place="the claim of optimality before Theorem 11",
    says="The rate of Theorem 11, for b = R = 1, is of order φ; this is what would show the estimate to be optimal.",
    assume=[*SIZES, "sqrt(n) <= M", f"{PHI} <= 1"],
    integers=["M", "n"],
    exists={"C": Exists()},
    let={"by_width": "sqrt(log(e*M/sqrt(n))/n)"},
    claim=f"max(M/n, by_width) <= C*{PHI}",
    expect="refuted",
    fault=Fault(
        "gap",
        "Theorem 11 does not show that the estimate is optimal: with its max, the bound never beats M/n, so it misses "
        "the rate φ. The estimate does attain φ, by another argument. A min in place of the max would be false for R "
        "far below √b.",
        repair="sec5.optimality.repaired",
        wording="Either drop the claim of optimality for density estimation, or prove the rate φ separately, for "
        "instance by rounding the weights to a grid and bounding the offset process there.",
        leads=True,
    ),
)

PHI_REPAIRED = "min(M/n, sqrt(max(1, log(e*M/sqrt(n)))/n))"

repaired = paper.claim(
    "sec5.optimality.repaired",
    place="the claim of optimality before Theorem 11",
    says="As the paper says, the density estimate attains the rate φ when φ ≤ 1, for functions of norm up to 2√b.",
    reading="φ has log₊. A density bounded by b has norm at most √b, so every dictionary of densities is covered.",
    assume=[*FITTED, "largest_norm(mu, M) <= 2*sqrt(b)", f"{PEAK} <= b", "x > 0", "phi <= 1"],
    integers=["M", "n"],
    constants={"c": f"2*{lemma_14.CONSTANT['c']}", **TAIL},
    let={"L": "max(1, log(e*M/sqrt(n)))", "root": "sqrt(L/n)", "phi": PHI_REPAIRED},
    claim=f"{EXCESS} <= c*b*phi + tail*b*x/n",
    failure="exp(-x)",
)
