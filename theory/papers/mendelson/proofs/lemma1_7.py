"""The steps behind Lemma 1.7."""

from theory import Fault
from theory.papers.mendelson.definitions import U, paper
from theory.papers.mendelson.proofs import radii
from theory.papers.mendelson.statements import lemma_1_7
from theory.papers.mendelson.statements.lemma_1_7 import CENTRE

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

small_u = paper.claim(
    "lemma1_7.small_u",
    place="section 4, the use of Lemma 1.7",
    says="The conclusion of Lemma 1.7, on the u at distance r or more from u₀, gives the multiplier part of the event "
    "A, on all u.",
    assume=["compact(P, F)", "member(u0, U)", "r > 0", "0 < rho <= 1/400", "far_deviation(P, F, D, u0, r) <= rho"],
    let=U,
    claim="deviation(P, F, D, u0, r) <= rho",
    expect="refuted",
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

lemma_1_7.repaired.derive([radii.r_M_above.at(zeta="kappa/4", delta="delta/4"), radii.r_0_above, at_one_radius])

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
