"""Lemma 1.7, which is false as printed, and its repair.

r_M is a quantile, and a value of Y that is rare enough leaves every quantile alone while it moves E(u₀ - Y)w. The
step from the signed process to the centred one is valid only at radii where this cannot happen, which are those
above r_0.
"""

from theory import Fault
from theory.papers.mendelson.definitions import IN_L2, SIGNED, U, paper

CENTRE = [IN_L2, SIGNED, "u0 in U", "N >= 1", "kappa > 0"]


def beyond_the_radius(sample: str) -> str:
    return (
        f"all(abs(emp_corr({sample}, N, Y, u0, u) - corr(P, Y, u0, u)) <= kappa*max(dist(P, u, u0)**2, r**2)"
        " for u in U if dist(P, u, u0) >= r)"
    )


printed = paper.claim(
    "lemma1_7",
    place="Lemma 1.7",
    says="With probability 1 - δ, the multiplier process is at most κ times the squared distance beyond 2r_M.",
    reading="The factor 1/N is lost in the scan, and is forced by section 4.",
    restriction="The lemma is quoted from the paper's [19], which was not seen and may have the missing term. The "
    "fault may lie in the quotation.",
    assume=[*CENTRE, "0 < delta < 1", "defined(r)"],
    let={**U, "r": "2*r_M(P, Y, F, Z, eps, N, kappa/4, delta/2, u0)"},
    claim=beyond_the_radius("Z"),
    failure="delta",
    expect="refuted",
    fault=Fault(
        "error",
        "Lemma 1.7 is false as printed, and Theorems 1.8 and 1.10 fail with it: the radius r_M has no variance term, "
        "and misses rare large values of Y. It fails for two constants and a bounded target. Asking also for r > r_0, "
        "the radius at which a single sum concentrates, and taking r_M at δ/4 for δ/2, repairs it.",
        repair="lemma1_7.repaired",
        wording="Require also that r exceed r_0, the least radius at which each single sum is within κr²/2 of its mean "
        "with probability 1/2. Take r_M at δ/4, and carry both changes into Theorem 1.8 and r_opt. Please compare with "
        "[19], which may already have this term.",
    ),
)

repaired = paper.claim(
    "lemma1_7.repaired",
    place="Lemma 1.7",
    says="Lemma 1.7 holds, for every u, at any radius above both r_M (at δ/4) and r_0.",
    assume=[
        *CENTRE,
        "r > r_M(P, Y, F, Z, eps, N, kappa/4, delta/4, u0)",
        "r > r_0(P, Y, F, Z, N, kappa, u0)",
    ],
    let=U,
    claim="multiplier_within(P, Y, F, Z, N, u0, r, kappa)",
    failure="delta",
)
