"""Definitions 1.5, 1.6 and 1.9: the fixed points, unfolded. r_0 is for the repair of Lemma 1.7."""

from theory.papers.mendelson.definitions import H, U, paper

CLASS = ["compact(P, F)", "N >= 1"]
CENTRE = [*CLASS, "member(u0, U)"]
INFIMUM = "It is an infimum over positive radii, and r is among them."
UPWARDS = (
    "The class is star-shaped, so the supremum over a ball grows at most in proportion to its radius. So the "
    "condition, once met, holds at every larger radius."
)

r_Q1_least = paper.argued(
    "def1_5.r_Q1_least",
    place="Definition 1.5",
    says="r_Q1 is at most any radius that meets its condition.",
    assume=[*CLASS, "r > 0", "gauss(P, ball(P, differences(H), r)) <= zeta*sqrt(N)*r"],
    integers=["N"],
    let=H,
    claim="0 <= r_Q1(P, F, N, zeta) <= r",
    proof=INFIMUM,
)

r_Q2_least = paper.argued(
    "def1_5.r_Q2_least",
    place="Definition 1.5",
    says="r_Q2 is at most any radius that meets its condition.",
    assume=[*CLASS, "r > 0", "rademacher(P, ball(P, differences(H), r), N) <= zeta*sqrt(N)*r"],
    integers=["N"],
    let=H,
    claim="0 <= r_Q2(P, F, N, zeta) <= r",
    proof=INFIMUM,
)

r_Q2_above = paper.argued(
    "def1_5.r_Q2_above",
    place="after (4.1)",
    says="Every radius above r_Q2 meets its condition.",
    assume=[*CLASS, "zeta > 0", "r > r_Q2(P, F, N, zeta)"],
    integers=["N"],
    let=H,
    claim="r > 0 and rademacher(P, ball(P, differences(H), r), N) <= zeta*sqrt(N)*r",
    proof=UPWARDS,
)

rademacher_monotone = paper.argued(
    "def1_5.monotone",
    place="section 4",
    says="A subclass has a smaller Rademacher average.",
    assume=["compact(P, K)", "subset(V, K)", "N >= 1"],
    integers=["N"],
    claim="rademacher(P, ball(P, V, r), N) <= rademacher(P, ball(P, K, r), N)",
    proof="The supremum is over fewer functions, for each sample and all signs.",
)

r_M_least = paper.argued(
    "def1_6.r_M_least",
    place="Definition 1.6",
    says="r_M is at most any radius that meets its condition.",
    assume=[*CENTRE, "r > 0", "multiplier_miss(P, F, N, u0, r, zeta) <= delta"],
    integers=["N"],
    let=U,
    claim="0 <= r_M(P, F, N, zeta, delta, u0) <= r",
    proof=INFIMUM,
)

r_M_above = paper.argued(
    "def1_6.r_M_above",
    place="Definition 1.6",
    says="Every radius above r_M meets its condition.",
    assume=[*CENTRE, "zeta > 0", "delta > 0", "r > r_M(P, F, N, zeta, delta, u0)"],
    integers=["N"],
    let=U,
    claim="r > 0 and multiplier_miss(P, F, N, u0, r, zeta) <= delta",
    proof=UPWARDS,
)

r_0_least = paper.argued(
    "def1_6.r_0_least",
    place="repair of Lemma 1.7",
    says="r_0 is at most any radius that meets its condition.",
    assume=[*CENTRE, "r > 0", "single_miss(P, F, N, u0, r, kappa) <= 1/2"],
    integers=["N"],
    let=U,
    claim="r_0(P, F, N, kappa, u0) <= r",
    proof=INFIMUM,
)

r_0_above = paper.argued(
    "def1_6.r_0_above",
    place="repair of Lemma 1.7",
    says="Every radius above r_0 meets its condition.",
    assume=[*CENTRE, "kappa > 0", "r > r_0(P, F, N, kappa, u0)"],
    integers=["N"],
    let=U,
    claim="single_miss(P, F, N, u0, r, kappa) <= 1/2",
    proof="Shrink w from a larger ball into a smaller one: its deviation shrinks like the radius, and the threshold "
    "like its square.",
)

suprema = paper.argued(
    "def1_9.suprema",
    place="Definition 1.9",
    says="The suprema over centres bound each centre's radii.",
    assume=[*CENTRE, "zeta > 0", "delta > 0", "kappa > 0"],
    integers=["N"],
    let=U,
    claim="r_M(P, F, N, zeta, delta, u0) <= sup_r_M(P, F, N, zeta, delta)"
    " and r_0(P, F, N, kappa, u0) <= sup_r_0(P, F, N, kappa)",
    proof="By definition. They are finite, since the class has a square-integrable envelope.",
)

attained = paper.argued(
    "def1_9.attained",
    place="Definition 1.9",
    says="For a finite class, some centre has the largest r_M.",
    assume=[*CLASS, "finite(F)"],
    integers=["N"],
    let={**U, "u0": "slowest(P, F, N, zeta, delta)"},
    claim="member(u0, U) and sup_r_M(P, F, N, zeta, delta) == r_M(P, F, N, zeta, delta, u0)",
    proof="There are finitely many centres.",
)

scaling = paper.argued(
    "def1_9.scaling",
    place="end of section 4",
    says="Smaller constants make r_M, r_Q1 and r_Q2 larger, at least in proportion.",
    assume=[*CLASS, "zeta > 0", "delta > 0", "k >= 1"],
    integers=["N"],
    claim="0 <= k*sup_r_M(P, F, N, zeta, delta) <= sup_r_M(P, F, N, zeta/k**2, delta)"
    " and 0 <= k*r_Q1(P, F, N, zeta) <= r_Q1(P, F, N, zeta/k)"
    " and 0 <= k*r_Q2(P, F, N, zeta) <= r_Q2(P, F, N, zeta/k)",
    proof="If r meets the condition with the smaller constant, then r/k meets it with ζ: the threshold is the same and "
    "the ball is smaller.",
)
