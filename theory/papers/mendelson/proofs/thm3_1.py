"""The steps behind Theorem 3.1.

The paper goes through a net and Lemma 3.3. The theorem is derived another way: clip each square at τ² times its
mean, and apply contraction and Bousquet's inequality.
"""

from theory import Have, Let
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics
from theory.papers.mendelson.statements import theorem_3_1
from theory.papers.mendelson.statements.theorem_3_1 import GAUSS, RADEMACHER, STAR

PLACE = "our proof of Theorem 3.1"
CLASS = ["compact(P, K)", "r > 0", "tau > 0"]
SAMPLE = {"D": "sample(P, N, k)"}

clipping = paper.argued(
    "thm3_1.clipping",
    place=PLACE,
    says="An empirical square is at least its clipped version, and the ratio does not change along a ray.",
    assume=[*CLASS, "star_shaped(K) or on_sphere(P, K, r)", "N >= 1"],
    integers=["N"],
    let=SAMPLE,
    claim="least_ratio(P, K, D, r) >= 1 - clip_loss(P, K, r, tau) - clip_gap(P, K, D, r, tau)",
    proof="Shrink h to norm r, which keeps it in K. Then h²/r² is at least its clipped square at each point.",
)

loss = paper.argued(
    "thm3_1.loss",
    place=PLACE,
    says="Under norm equivalence, clipping takes little from the mean.",
    assume=[*CLASS, "q >= 2", "L >= 1", "equivalent(P, K, q, L)"],
    claim="clip_loss(P, K, r, tau) <= tau**2*(L/tau)**q",
    proof="Where z = |h|/r exceeds τ, z² ≤ z^q τ^(2 - q). Take expectations.",
)

variance = paper.argued(
    "thm3_1.variance",
    place=PLACE,
    says="The clipped squares have a small variance.",
    assume=[*CLASS, "2 <= q <= 4", "L >= 1", "equivalent(P, K, q, L)"],
    claim="clip_variance(P, K, r, tau) <= tau**4*(L/tau)**q",
    proof="min(z, τ)⁴ ≤ z^q τ^(4 - q). Take expectations.",
)

contraction = paper.argued(
    "thm3_1.contraction",
    place=PLACE,
    says="The expected gap of the clipped squares is controlled by the Rademacher average of the class.",
    assume=[*CLASS, "N >= 1"],
    integers=["N"],
    claim="mean_clip_gap(P, K, N, r, tau) <= 4*(2*tau/r)*rademacher(P, ball(P, K, r), N)/sqrt(N)",
    proof="The clipped square is (2τ/r)-Lipschitz in h and vanishes at 0. Symmetrisation and the Ledoux-Talagrand "
    "contraction inequality each cost a factor 2.",
    reference="the symmetrisation inequality, and the contraction inequality of Ledoux and Talagrand",
)

bousquet = paper.argued(
    "bousquet",
    place=PLACE,
    says="The supremum of a bounded empirical process is rarely far above twice its mean.",
    assume=[*CLASS, "N >= 1", "t > 0", "s >= 0", "2*clip_variance(P, K, r, tau)*t/N <= s**2"],
    integers=["N"],
    let=SAMPLE,
    claim="clip_gap(P, K, D, r, tau) <= 2*mean_clip_gap(P, K, N, r, tau) + s + 4*tau**2*t/(3*N)",
    failure="exp(-t)",
    reference="Talagrand's inequality with Bousquet's constants",
    proof="The clipped squares lie between 0 and τ². Apply the cited inequality to them and their negatives, and split "
    "its root by the inequality of arithmetic and geometric means.",
)

clipped = paper.claim(
    "thm3_1.clipped",
    place=PLACE,
    says="In a star-shaped class, each empirical square above the fixed point is almost at least its mean, for any "
    "level τ of clipping.",
    assume=[
        *CLASS,
        "star_shaped(K)",
        "2 <= q <= 4",
        "L >= 1",
        "equivalent(P, K, q, L)",
        "N >= 1",
        "rademacher(P, ball(P, K, r), N) <= zeta*sqrt(N)*r",
    ],
    integers=["N"],
    let={**SAMPLE, "x": "(L/tau)**q"},
    constants={"a": "4", "b": "16"},
    too_tight={"a": "3.7", "b": "15.9"},
    claim="least_ratio(P, K, D, r) >= 1 - a*tau**2*x - b*tau*zeta",
    failure="exp(-N*x)",
    uses=[
        Have("x > 0", using=["L >= 1", "tau > 0"]),
        Have("mean_clip_gap(P, K, N, r, tau) <= 8*tau*zeta", by=[contraction]),
        variance,
        loss,
        bousquet.at(t="N*x", s="3/2*tau**2*x"),
        clipping,
    ],
)

K_IS_STAR_SHAPED = [basics.star.at(K="F"), basics.differences.at(K="star(F)"), basics.star_differences.at(K="star(F)")]

level = paper.claim(
    "thm3_1.level",
    place=PLACE,
    says="Clipping at Lζ^(-s) makes each term a power of ζ.",
    assume=["L > 0", "zeta > 0"],
    let={"tau": "L*zeta**(-s)", "x": "(L/tau)**q"},
    claim="tau > 0 and x == zeta**(s*q) and tau**2*x == L**2*zeta**(s*(q - 2)) and tau*zeta == L*zeta**(1 - s)",
)

powers = paper.claim(
    "thm3_1.powers",
    place=PLACE,
    says="Clipping at Lζ^(-s) loses a power of ζ, for any s that does not let the Rademacher term dominate.",
    assume=[*theorem_3_1.SETTING, RADEMACHER, "s*(q - 1) <= 1", "rate == s*q", "loss == s*(q - 2)"],
    integers=["N"],
    let=STAR,
    claim="least_ratio(P, K, D, r) >= 1 - (4*L**2 + 16*L)*zeta**loss",
    failure="exp(-zeta**rate*N)",
    uses=[
        *K_IS_STAR_SHAPED,
        Let(tau="L*zeta**(-s)", x="(L/tau)**q", y="zeta**loss"),
        level,
        Have("x == zeta**rate and tau**2*x == L**2*y"),
        Have("zeta**(1 - s) <= y", using=["0 < zeta < 1", "loss <= 1 - s"]),
        Have("tau*zeta <= L*y"),
        clipped.at(k=1),
    ],
)

theorem_3_1.printed.derive([powers.at(s="1/(2*(q - 1))", rate="gamma1", loss="gamma2")], spare=[GAUSS])

theorem_3_1.sharp.derive([powers.at(s="c/(2*(q - 1))", rate="c*gamma1", loss="c*gamma2")], too_tight={"c": "2.1"})
