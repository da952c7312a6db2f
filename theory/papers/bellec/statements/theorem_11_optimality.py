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
        "As printed, with max, Theorem 11 never beats M/n, so it misses the optimal rate φ. Its proof aims at min, "
        "which is false for R far below √b. The claim of optimality stands: for R = √b the estimate attains φ.",
        repair="sec5.optimality.repaired",
        wording="Write min for max, and assume that R is at least a constant times √b. Only the case R = √b with "
        "φ ≤ 1 was checked by machine.",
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
