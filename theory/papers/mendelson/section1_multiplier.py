"""Lemma 1.7, which is false as stated, and its repair.

r_M is a quantile, and a value of Y that is rare enough leaves every quantile alone while it moves E(u₀ - Y)w. The step
from the signed process to the centred one is valid only at radii where this cannot happen, which are those above r_0.
"""

from theory import Fault, Let, Witness
from theory.papers.mendelson import basics, event, models, radii
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, U, paper

CENTRE = ["compact(P, F)", "member(u0, U)", "N >= 1", "kappa > 0"]

far_midpoint = paper.argued(
    "lemma1_7.far_midpoint",
    place="Lemma 1.7",
    says="The largest relative deviation over the distant midpoints bounds that of each.",
    assume=[
        "compact(P, F)",
        "member(u0, U)",
        "member(u, U)",
        "0 <= r <= dist(P, u, u0)",
        "dist(P, u, u0) > 0",
        "r > 0 or finite(F)",
    ],
    let=U,
    claim="abs(emp_corr(D, u0, u) - corr(P, u0, u)) <= far_deviation(P, F, D, u0, r)*dist(P, u, u0)**2",
    proof="It is a supremum over such u. It is finite, since the deviations are bounded on a compact class, and the "
    "distances are at least r > 0 or else finitely many.",
)

CONSTANTS_ARE_MIDPOINTS = [
    models.level_in.at(a=0, b=1, c=0),
    models.level_in.at(a=0, b=1, c=1),
    basics.members_are_midpoints.at(K="F", f="level(0)"),
    basics.members_are_midpoints.at(K="F", f="level(1)"),
]
BOTH_CONSTANTS = [models.regular.at(a=0, b=1), *CONSTANTS_ARE_MIDPOINTS]
lemma1_7 = paper.claim(
    "lemma1_7",
    place="Lemma 1.7",
    says="With probability 1 - δ, the multiplier process is at most κ times the squared distance beyond 2r_M.",
    reading="The factor 1/N is lost in the scan, and is forced by section 4.",
    restriction="The lemma is quoted from the paper's [19], which was not seen and may have the missing term. The "
    "fault may lie in the quotation.",
    assume=[*CENTRE, "0 < delta < 1"],
    integers=["N"],
    let={**U, "r": "2*r_M(P, F, N, kappa/4, delta/2, u0)"},
    claim="far_deviation(P, F, sample(P, N, 1), u0, r) <= kappa",
    failure="delta",
    expect="refuted",
    witnesses=[
        Witness(
            {"P": "spike(m, p)", "F": "levels(0, 1)", "u0": "level(0)", "N": 20000, "kappa": "1/2", "delta": "1/10"},
            let={"m": "1", "p": "1/1000000"},
            model="F holds the constants 0 and 1. Y is a million with probability one in a million, and else 0. In 98% "
            "of samples it is always 0, and the deviation at u = 1 is the whole mean of Y.",
            uses=[
                *BOTH_CONSTANTS,
                models.small_r_M.at(zeta="kappa/4", delta="delta/2", r="1/2"),
                models.level_corr.at(a=0, b=1),
                models.quiet.at(k=1),
                Let(D="sample(P, N, 1)", u="level(1)"),
                models.blank_corr,
                far_midpoint,
            ],
        )
    ],
    fault=Fault(
        "error",
        "Lemma 1.7 is false as printed, and Theorems 1.8 and 1.10 fail with it: the radius r_M has no variance term, "
        "and misses rare large values of Y. It fails for two constants and a bounded target. Asking also for r > r_0, "
        "the radius at which a single sum concentrates, repairs it.",
        repair="lemma1_7.repaired",
        wording="Require also that r exceed r_0, the least radius at which each single sum is within κr²/2 of its mean "
        "with probability 1/2, and carry r_0 into Theorem 1.8 and r_opt. Please compare with [19], which may already "
        "have this term.",
    ),
)
small_u = paper.claim(
    "lemma1_7.small_u",
    place="section 4, the use of Lemma 1.7",
    says="The conclusion of Lemma 1.7, on the u at distance r or more from u₀, gives the multiplier part of the event "
    "A, on all u.",
    assume=["compact(P, F)", "member(u0, U)", "r > 0", "0 < rho <= 1/400", "far_deviation(P, F, D, u0, r) <= rho"],
    let=U,
    claim="deviation(P, F, D, u0, r) <= rho",
    expect="refuted",
    witnesses=[
        Witness(
            {"P": "spike(m, p)", "F": "levels(0, 1)", "D": "origin()", "u0": "level(0)", "r": 2, "rho": "1/400"},
            let={"m": "1", "p": "1/2"},
            model="F holds the constants 0 and 1, so at r = 2 the lemma says nothing. Y has mean 1 and is 0 on the "
            "sample, so the deviation at u = 1 is r²/4.",
            uses=[
                *BOTH_CONSTANTS,
                models.none_far,
                models.level_corr.at(a=0, b=1),
                models.blank_origin,
                Let(u="level(1)"),
                models.blank_corr,
                event.multiplier,
            ],
        )
    ],
    fault=Fault(
        "gap",
        "Lemma 1.7 leaves out the u within r of u₀, and the event A of section 4 needs them. The r² in the lemma's "
        "bound suggests that they were meant, and the repaired lemma covers them.",
        repair="lemma1_7.repaired",
        follows="lemma1_7",
    ),
)

symmetrisation = paper.cited(
    "symmetrisation_in_probability",
    place="repair of Lemma 1.7",
    says="If each single sum is usually near its mean, the supremum is controlled by its symmetrised version.",
    assume=[*CENTRE, "r > 0", "single_miss(P, F, N, u0, r, kappa) <= b", "b < 1"],
    integers=["N"],
    let=U,
    claim="local_deviation(P, F, sample(P, N, k), u0, r) <= kappa*r**2",
    failure="2*multiplier_miss(P, F, N, u0, r, kappa/4)/(1 - b)",
    reference="the Giné-Zinn symmetrisation inequality for probabilities; the paper's [7]",
)
homogeneity = paper.argued(
    "lemma1_7.homogeneity",
    place="repair of Lemma 1.7",
    says="A bound in the ball of the star-shaped hull extends to every midpoint.",
    assume=["compact(P, F)", "member(u0, U)", "r > 0"],
    let=U,
    claim="deviation(P, F, D, u0, r) <= local_deviation(P, F, D, u0, r)/r**2",
    proof="Shrink u - u₀ into the ball, by the factor min(1, r/‖u - u₀‖). The deviation is linear in it.",
)
chebyshev = paper.cited(
    "lemma1_7.chebyshev",
    place="repair of Lemma 1.7",
    says="A mean of N terms of variance v misses by t with probability at most v/(Nt²).",
    assume=[*CENTRE, "r > 0", "variance_at_most(P, F, u0, r, v)"],
    integers=["N"],
    let=U,
    claim="single_miss(P, F, N, u0, r, kappa) <= v/(N*(kappa*r**2/2)**2)",
    reference="Chebyshev's inequality",
)

at_one_radius = paper.claim(
    "lemma1_7.at_one_radius",
    place="repair of Lemma 1.7",
    says="Lemma 1.7 holds at a radius that meets the conditions of both r_M and r_0.",
    assume=[
        *CENTRE,
        "r > 0",
        "single_miss(P, F, N, u0, r, kappa) <= 1/2",
        "multiplier_miss(P, F, N, u0, r, kappa/4) <= delta/4",
    ],
    integers=["N"],
    let=U,
    claim="deviation(P, F, sample(P, N, 1), u0, r) <= kappa",
    failure="delta",
    uses=[symmetrisation.at(b="1/2", k=1), homogeneity.at(D="sample(P, N, 1)")],
)
repaired = paper.claim(
    "lemma1_7.repaired",
    place="Lemma 1.7",
    says="Lemma 1.7 holds, for every u, at any radius above both r_M (at δ/4) and r_0.",
    restriction=COMPACT_ONLY,
    assume=[*CENTRE, "delta > 0", "r > r_M(P, F, N, kappa/4, delta/4, u0)", "r > r_0(P, F, N, kappa, u0)"],
    integers=["N"],
    let=U,
    claim="deviation(P, F, sample(P, N, 1), u0, r) <= kappa",
    failure="delta",
    uses=[radii.r_M_above.at(zeta="kappa/4", delta="delta/4"), radii.r_0_above, at_one_radius],
)
variance = paper.claim(
    "lemma1_7.variance",
    place="repair of Lemma 1.7",
    says="r_0 is at most any radius at which the variances are at most Nκ²r⁴/8.",
    assume=[*CENTRE, "r > 0", "variance_at_most(P, F, u0, r, v)", "c*v <= N*kappa**2*r**4"],
    integers=["N"],
    let=U,
    constants={"c": "8"},
    too_tight={"c": "7.9"},
    claim="r_0(P, F, N, kappa, u0) <= r",
    uses=[chebyshev, radii.r_0_least],
)
