"""Proposition 10."""

from theory import Exists, Fault
from theory.papers.bellec.processes import paper

SAMPLE = "signed_sample(Z, eps, n, Z_0)"
BOUNDED, DOMINATED = "bounded_by(h, M, b)", "dominated(h, mu, M, L, Z_0)"
EQ31 = [BOUNDED, "largest_norm(mu, M) <= R", DOMINATED]
SETTING = ["M >= 2", "n >= 1", "b > 0", "R > 0", "L > 0", SAMPLE, *EQ31]
RADII = ["R/sqrt(M) <= r", "r <= R"]
FEASIBLE = "reaches(hull(mu, M), r)"
PROCESS = "local_complexity(h, mu, M, r, Z, eps, n)"
EQ32_TERMS = {
    "logarithm": "log(e*(M*r**2/R**2))",
    "first": "sqrt(L)*R*sqrt(logarithm/n)",
    "second": "b*R**2*logarithm/(r**2*n)",
}
PROP10_CONSTANT = "64/5"

printed = paper.claim(
    "prop10",
    place="Proposition 10, (32)",
    says="The localized Rademacher complexity of the hull of M bounded functions.",
    reading="The first term has √L·R, as the proof gives. The scan shows √(LR), which is bellec.prop10.scan. "
    "Some θ is taken to meet the constraint, since otherwise there is nothing to bound. The bound b of (31) "
    "holds everywhere, and not only almost surely.",
    assume=[*SETTING, *RADII, FEASIBLE],
    integers=["M", "n"],
    exists={"c": Exists(value=PROP10_CONSTANT)},
    let=EQ32_TERMS,
    claim=f"{PROCESS} <= c*max(first, second)",
)

sharp = paper.claim(
    "prop10.sharp",
    place="Proposition 10",
    says="Proposition 10 with an explicit constant.",
    assume=[*SETTING, *RADII, FEASIBLE],
    integers=["M", "n"],
    constants={"c": "2.86"},
    let=EQ32_TERMS,
    claim=f"{PROCESS} <= c*max(first, second)",
)

scan = paper.claim(
    "prop10.scan",
    place="(32) as scanned",
    says="Inequality (32) with √(LR) in its first term, as the scan shows it.",
    assume=[*SETTING, *RADII, FEASIBLE],
    integers=["M", "n"],
    exists={"c": Exists()},
    let={**EQ32_TERMS, "first": "sqrt(L*R)*sqrt(logarithm/n)"},
    claim=f"{PROCESS} <= c*max(first, second)",
    expect="refuted",
    fault=Fault(
        "unclear text", "The root almost surely covers L alone; over LR the bound has the wrong units.", repair="prop10"
    ),
)
