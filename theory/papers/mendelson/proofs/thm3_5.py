"""The steps behind Theorem 3.5.

The paper goes through a net; the arithmetic of that route is checked at the end. The theorem itself is derived
another way: count the blocks with a ramp in place of an indicator, and apply contraction and bounded differences.
"""

from theory import Exists, Fault, Have, Let, Unlikely, Witness
from theory.papers.mendelson.definitions import paper
from theory.papers.mendelson.proofs import basics, event, lemma3_4, radii, thm3_2
from theory.papers.mendelson.statements import lemma_3_4, theorem_3_5
from theory.papers.mendelson.statements.lemma_3_4 import EQUIVALENCE
from theory.papers.mendelson.statements.theorem_3_5 import GAUSS, RADEMACHER, SIZES

PLACE = "our proof of Theorem 3.5"
BLOCKS = ["compact(P, K)", "r > 0", "1 <= ell <= N"]
RAMP = [*BLOCKS, "g > 0"]
SAMPLE = {"D": "sample(P, N, k)", "B": "floor(N/ell)"}
GAP = "ramp_gap(P, K, D, ell, r, t, g)"
LIGHTEST = {"Z": "lightest(P, K, ell, r, t, g)"}

low = paper.argued(
    "thm3_5.low_blocks",
    place=PLACE,
    says="The share of block means below t is at most the chance of being below t + g, plus the ramp gap.",
    assume=RAMP,
    integers=SIZES,
    let={**SAMPLE, **LIGHTEST},
    claim=f"low_share(P, K, D, ell, r, t) <= low_chance(Z, ell, t + g) + {GAP}",
    proof="The ramp lies between the indicators of being below t and below t + g.",
)

high = paper.argued(
    "thm3_5.high_blocks",
    place=PLACE,
    says="The share of block means above t + g is at most r/t, plus the ramp gap.",
    assume=[*RAMP, "t > 0"],
    integers=SIZES,
    let=SAMPLE,
    claim=f"high_share(P, K, D, ell, r, t + g) <= r/t + {GAP}",
    proof="One minus the ramp lies between the indicator of being above t + g and the block mean divided by t, whose "
    "expectation is at most r/t.",
)

lightest = paper.argued(
    "thm3_5.lightest",
    place=PLACE,
    says="The member whose block means are lowest has norm r and inherits the norm equivalence.",
    assume=["compact(P, K)", "r > 0", "ell >= 1", "g > 0", "q >= 2", "L >= 1", "equivalent(P, K, q, L)"],
    integers=["ell"],
    let=LIGHTEST,
    claim="in_L(Z, q) and norm(Z, 2) == r and norm(Z, q) <= L*r",
    proof="It is that of a member of K of norm r, or the constant r.",
)

median_below = paper.argued(
    "thm3_5.median_below",
    place=PLACE,
    says="If fewer than half of the blocks are low, the median is not.",
    assume=[*BLOCKS, "star_shaped(K)", "low_share(P, K, D, ell, r, t) < 1/2"],
    integers=SIZES,
    let=SAMPLE,
    claim="least_median(P, K, D, ell, r) >= min(1, t/r)",
    proof="Shrink w to norm r, which keeps it in K and scales its median alike.",
)

median_above = paper.argued(
    "thm3_5.median_above",
    place=PLACE,
    says="If fewer than half of the blocks are high, the median is not.",
    assume=[*BLOCKS, "star_shaped(K)", "high_share(P, K, D, ell, r, t) < 1/2"],
    integers=SIZES,
    let=SAMPLE,
    claim="largest_median(P, K, D, ell, r) <= t/r",
    proof="Shrink w to norm at most r, which keeps it in K and scales its median alike.",
)

differences = paper.argued(
    "bounded_differences",
    place="proof of Theorem 3.5",
    says="A function of B independent blocks that each moves by at most 1/B, such as the ramp gap, is rarely far above "
    "its mean.",
    assume=[*RAMP, "s > 0"],
    integers=SIZES,
    let=SAMPLE,
    claim=f"{GAP} <= mean_ramp_gap(P, K, N, ell, r, t, g) + s",
    failure="exp(-2*B*s**2)",
    reference="McDiarmid's bounded differences inequality",
    proof="The ramp lies between 0 and 1, so changing one block moves the ramp gap by at most 1/B.",
)

contraction = paper.argued(
    "thm3_5.contraction",
    place=PLACE,
    says="The expected ramp gap is at most 4/g times the Rademacher average of the block means.",
    assume=RAMP,
    integers=SIZES,
    claim="mean_ramp_gap(P, K, N, ell, r, t, g) <= 4*block_rademacher(P, K, N, ell, r)/g",
    proof="The ramp is (1/g)-Lipschitz in the block mean. Symmetrisation and the Ledoux-Talagrand contraction "
    "inequality each cost a factor 2.",
    reference="the symmetrisation inequality, and the contraction inequality of Ledoux and Talagrand",
)

one_point_each = paper.argued(
    "thm3_5.one_point_each",
    place=PLACE,
    says="The signed block means are an average of ℓ processes that take one point from each block.",
    assume=BLOCKS,
    integers=SIZES,
    let=SAMPLE,
    claim="block_rademacher(P, K, N, ell, r) <= 2*sqrt(B)*rademacher(P, ball(P, K, r), B)/B",
    proof="The supremum of an average is at most the average supremum. Contraction drops the absolute value of w at "
    "the cost of 2.",
    reference="the contraction inequality of Ledoux and Talagrand",
)

more_points = paper.argued(
    "thm3_5.more_points",
    place=PLACE,
    says="A signed sum over more points has a larger expected supremum.",
    assume=["compact(P, K)", "1 <= B <= N"],
    integers=["B", "N"],
    claim="sqrt(B)*rademacher(P, ball(P, K, r), B) <= sqrt(N)*rademacher(P, ball(P, K, r), N)",
    proof="Jensen's inequality, since the further terms have mean zero.",
)

ramp = paper.claim(
    "thm3_5.ramp",
    place=PLACE,
    says="The average ramp is uniformly near its expectation.",
    assume=[*RAMP, "s > 0", "zeta >= 0", RADEMACHER],
    integers=SIZES,
    let=SAMPLE,
    constants={"c": "16"},
    too_tight={"c": "15"},
    claim=f"{GAP} <= c*ell*zeta*r/g + s",
    failure="exp(-N*s**2/ell)",
    uses=[
        event.blocks_repaired,
        Have("1 <= B <= N"),
        Let(average="block_rademacher(P, K, N, ell, r)"),
        Have(
            "average <= 4*ell*zeta*r",
            by=[
                one_point_each,
                more_points,
                Have("sqrt(N)*rademacher(P, ball(P, K, r), N) <= zeta*N*r", using=[RADEMACHER, "N >= 1"]),
                Have("average <= 2*zeta*N*r/B"),
                Have(
                    "average <= 4*ell*zeta*r",
                    using=["average <= 2*zeta*N*r/B", "N/2 <= ell*B", "B >= 1", "zeta >= 0", "r > 0"],
                ),
            ],
        ),
        contraction,
        Have("2*B*s**2 >= N*s**2/ell", using=["N/2 <= ell*B", "ell >= 1"]),
        differences,
    ],
)

theorem_3_5.sharp.derive(
    [
        lemma3_4.ratio,
        Have("ell >= 1 and ell*zeta <= a/640"),
        Let(t="a*r/4", g="a*r/4", Z="lightest(P, K, ell, r, t, g)", s="1/10"),
        Have("g > 0"),
        Have("16*ell*zeta*r/g <= 1/10 and 16*ell*zeta*r/r <= 1/10", using=["ell*zeta <= a/640", "0 < a <= 1", "r > 0"]),
        lightest,
        Unlikely("low_chance(Z, ell, t + g) <= 1/4", by=[lemma3_4.long_blocks]),
        ramp,
        low,
        median_below,
        ramp.at(t="4*r", g="r"),
        high.at(t="4*r", g="r"),
        median_above.at(t="4*r + r"),
    ],
    too_tight={"beta": "4.9"},
)

theorem_3_5.printed.derive(
    [
        lemma3_4.ratio,
        Have("ell >= 16/a**2 and ell >= 1"),
        basics.star.at(K="F"),
        basics.differences,
        basics.star_differences,
        basics.fewer_moments.at(V="K", K="differences(K)", p="q"),
        radii.rademacher_monotone.at(V="K", K="differences(K)"),
        theorem_3_5.sharp.at(zeta="c2", k=1),
    ],
    spare=["q <= 4", GAUSS],
)

# The paper's own route.
block_moments = paper.argued(
    "thm3_5.block_moments",
    place="proof of Theorem 3.5",
    says="The L₂ norm of a block mean is at most that of Z, and at least a level times the chance of reaching it.",
    assume=["q >= 2", "in_L(Z, q)", "ell >= 1"],
    integers=["ell"],
    claim="t*(1 - low_chance(Z, ell, t)) <= block_norm(Z, ell) <= norm(Z, 2)",
    proof="Markov's inequality on the left, and Minkowski's on the right.",
)

block_norm = paper.claim(
    "thm3_5.block_norm",
    place="proof of Theorem 3.5",
    says="A block mean has norm between 3κ₀‖Z‖/4 and ‖Z‖.",
    assume=EQUIVALENCE,
    let={
        "ell": lemma_3_4.printed.constant("ell"),
        "kappa0": lemma_3_4.printed.constant("kappa0"),
        "t": "kappa0*norm(Z, 2)",
    },
    claim="3/4*t <= block_norm(Z, ell) <= norm(Z, 2)",
    uses=[
        lemma3_4.ratio,
        thm3_2.nonnegative.at(q=2),
        Have("ell >= 1 and t >= 0"),
        Unlikely("low_chance(Z, ell, t) <= 1/4", by=[lemma_3_4.printed]),
        block_moments,
    ],
)

fractions = paper.claim(
    "thm3_5.fractions",
    place="proof of Theorem 3.5",
    says="The good blocks of the net point, less the spoiled ones, are 60% of all: a majority.",
    assume=["(1 - delta)*eps == 0.6"],
    claim="(1 - delta/2)*eps - delta*eps/2 == 0.6",
)

eq3_6 = paper.claim(
    "eq3_6",
    place="(3.5) and (3.6)",
    says="On a majority of blocks the mean is at least 3κ₀²r/8, and at most (c₄ + 3κ₀²/8)r.",
    assume=["3*kappa0**2*r/4 <= net <= c4*r", "abs(block - net) <= 3*kappa0**2*r/8"],
    claim="3*kappa0**2*r/8 <= block <= (c4 + 3*kappa0**2/8)*r",
)

alpha = paper.claim(
    "thm3_5.alpha",
    place="proof of Theorem 3.5, after (3.6)",
    says="Any α below 3κ₀/8 is within the lower bound of (3.6).",
    assume=["0 < kappa0 <= 1", "0 < alpha < 3*kappa0/8"],
    claim="alpha <= 3*kappa0**2/8",
    expect="refuted",
    fault=Fault(
        "unclear text",
        "The choice of α reads 3κ₀/8 where (3.6) gives 3κ₀²/8. The scan loses many exponents.",
        repair="eq3_6",
    ),
)

zeta1 = paper.claim(
    "thm3_5.zeta1",
    place="proof of Theorem 3.5",
    says="With ζ₁ = cκ₀²/ℓ, the net's share of large increments is within the budget δε/(4ℓ).",
    reading="The display is destroyed. The net has exp(cN/ℓ) points, so Sudakov's inequality gives it a mesh of order "
    "ζ₁r√ℓ; absolute factors are absorbed in c.",
    assume=["0 < kappa0 <= 1", "ell >= 1"],
    integers=["ell"],
    exists={"c": Exists()},
    claim="sqrt(ell)*(c*kappa0**2/ell)/kappa0**2 <= (3/80)/ell",
    expect="refuted",
    witnesses=[Witness({"kappa0": "1/2", "ell": "ceil(1/c**2)"})],
    fault=Fault(
        "unclear text",
        "ζ₁ must be of order κ₀²/ℓ^(3/2), not κ₀²/ℓ. It depends on q and L only either way.",
        repair="thm3_5.zeta1.repaired",
    ),
)

zeta1_repaired = paper.claim(
    "thm3_5.zeta1.repaired",
    place="proof of Theorem 3.5",
    says="With ζ₁ of order κ₀²/ℓ^(3/2), the share of large increments is within its budget.",
    assume=["kappa0 > 0", "ell >= 1"],
    constants={"c": "3/80"},
    too_tight={"c": "0.038"},
    claim="sqrt(ell)*(c*kappa0**2/(ell*sqrt(ell)))/kappa0**2 <= (3/80)/ell",
)
