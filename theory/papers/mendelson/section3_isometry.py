"""Section 3.1: Theorem 3.1, the almost isometric lower bound.

The paper goes through a net and Lemma 3.3 (`section3_net.py`). The theorem is derived another way: clip each square at
τ² times its mean, and apply contraction and Bousquet's inequality.
"""

from theory import Exists, Have, Let
from theory.papers.mendelson import basics
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, COMPACTNESS, OTHER_ROUTE, RECONSTRUCTED, paper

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

EXPONENTS = {"gamma1": "q/(2*(q - 1))", "gamma2": "(q - 2)/(2*(q - 1))"}
STAR = {"K": "differences(star(F))", "D": "sample(P, N, 1)"}
SETTING = ["compact(P, F)", "2 < q <= 4", "L >= 1", "equivalent(P, K, q, L)", "N >= 1", "0 < zeta < 1", "r > 0"]
GAUSS = "gauss(P, ball(P, K, r)) <= zeta*sqrt(N)*r"
RADEMACHER = "rademacher(P, ball(P, K, r), N) <= zeta*sqrt(N)*r"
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
    assume=[*SETTING, RADEMACHER, "s*(q - 1) <= 1", "rate == s*q", "loss == s*(q - 2)"],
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

thm3_1 = paper.claim(
    "thm3_1",
    place="Theorem 3.1, (3.1) and (3.2)",
    says="Above the fixed point, each empirical square on K - K is almost at least its mean.",
    reading="K stands for the paper's K - K. Which exponent goes where is illegible, and is fixed by (3.3). "
    f"{COMPACTNESS}",
    restriction=f"{COMPACT_ONLY} {RECONSTRUCTED} {OTHER_ROUTE}",
    assume=[*SETTING, GAUSS, RADEMACHER],
    spare=[GAUSS],
    integers=["N"],
    exists={"c1": Exists(value="1"), "c2": Exists(["L"], "4*L**2 + 16*L")},
    let={**STAR, **EXPONENTS},
    claim="least_ratio(P, K, D, r) >= 1 - c2*zeta**gamma2",
    failure="2*N*exp(-c1*zeta**gamma1*N)",
    uses=[powers.at(s="1/(2*(q - 1))", rate="gamma1", loss="gamma2")],
)
sharp = paper.claim(
    "thm3_1.sharp",
    place="after Theorem 3.1",
    says="The loss in Theorem 3.1 can be ζ^(2γ₂), so ζ^(2/3) at q = 4, with no Gaussian condition and no factor 2N. "
    "The price is a lower probability, with ζ^(2γ₁) for ζ^γ₁: the same loss and probability need a weaker condition.",
    restriction=COMPACT_ONLY,
    assume=[*SETTING, RADEMACHER],
    integers=["N"],
    let={**STAR, **EXPONENTS},
    constants={"c": "2"},
    too_tight={"c": "2.1"},
    claim="least_ratio(P, K, D, r) >= 1 - (4*L**2 + 16*L)*zeta**(c*gamma2)",
    failure="exp(-zeta**(c*gamma1)*N)",
    uses=[powers.at(s="c/(2*(q - 1))", rate="c*gamma1", loss="c*gamma2")],
)
index_set = paper.uncheckable(
    "thm3_1.index_set",
    place="proof of Theorem 3.1",
    reason="The statement is about K - K, and the printed proof ends with K. Section 4 needs only K, and the "
    "derivation here covers K - K.",
)
