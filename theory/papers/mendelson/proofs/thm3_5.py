"""The steps behind Theorem 3.5.

The paper goes through a net; the arithmetic of that route is checked at the end. The theorem itself is derived
another way: count the blocks with a ramp in place of an indicator, and apply contraction and bounded differences.
"""

from theory import Cases, Exists, Fault, Have, Let, Pointwise, Unfold, Witness
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import SIGNED, paper
from theory.papers.mendelson.proofs import basics, lemma3_4, medians, sec3
from theory.papers.mendelson.proofs.lemma3_4 import SIZE, TOTAL
from theory.papers.mendelson.statements import lemma_3_4, theorem_3_5
from theory.papers.mendelson.statements.lemma_3_4 import EQUIVALENCE, RATIO
from theory.papers.mendelson.statements.theorem_3_1 import RADEMACHER
from theory.papers.textbook import blocks, moments, samples

PLACE = "our proof of Theorem 3.5"
BLOCK = "[Z[ell*j + i] for i in integers]"


def total(value: str, points: str) -> str:
    """Over the j-th block. `value` has {} for the point."""
    return f"sum(abs({value.format(f'{points}[ell*j + i]')}) for i in range(ell))"


def count(condition: str) -> str:
    return f"sum(1 for j in range(M) if {condition})"


def few_low(points: str, level: str) -> str:
    low = count(f"{total('w({})', points)}/ell < {level}")
    return f"all(implies(l2(P, w) == r, 2*{low} < M) for w in ball(P, K, r))"


def few_high(points: str, level: str) -> str:
    high = count(f"{total('w({})', points)}/ell > {level}")
    return f"all(2*{high} < M for w in ball(P, K, r))"


OWN, SHRUNK = total("f({})", "D"), total("t*f({})", "D")

COUNTS = ["star_shaped(K)", "defined(ball(P, K, r))", "r > 0", "ell >= 1", "M == floor(N/ell)", "M >= 1"]
COUNTS += [few_low("D", "alpha*r"), few_high("D", "beta*r")]

one_member = paper.claim(
    "thm3_5.one_member",
    place=PLACE,
    says="If fewer than half of the blocks are low on the sphere, and fewer than half are high in the ball, then the "
    "median of means of any member lies between the two levels, scaled to its norm.",
    assume=[*COUNTS, "f in K"],
    spare=["defined(ball(P, K, r))"],
    let={"s": "(alpha*l2(P, f) if l2(P, f) >= r else 0)", "top": "beta*max(l2(P, f), r)"},
    claim="s <= med(D, N, ell, f) <= top",
    uses=[
        Let(**sec3.SHRINKING),
        sec3.shrunk,
        Have("t*top == beta*r", using=["r > 0"]),
        Have(f"2*{count(f'{SHRUNK}/ell > beta*r')} < M", at=["t*f"]),
        Pointwise(f"{count(f'{OWN}/ell > top')} <= {count(f'{SHRUNK}/ell > beta*r')}"),
        Have(
            f"2*{count(f'{OWN}/ell < s')} < M",
            by=[
                Cases(
                    "l2(P, f) >= r",
                    then=[
                        Have("t*s == alpha*r", using=["r > 0", "l2(P, f) >= r"]),
                        Have(f"2*{count(f'{SHRUNK}/ell < alpha*r')} < M", at=["t*f"]),
                        Pointwise(f"{count(f'{OWN}/ell < s')} <= {count(f'{SHRUNK}/ell < alpha*r')}"),
                    ],
                    otherwise=[Have("s == 0"), Pointwise(f"{count(f'{OWN}/ell < s')} <= 0")],
                )
            ],
        ),
        medians.between.at(a=f"[{OWN}/ell for j in integers]", t="top"),
        Unfold("med"),
    ],
)

MEDIANS = "medians_above(P, {0}, D, N, ell, r, alpha) and medians_below(P, {0}, D, N, ell, r, beta)"

is_defined = paper.claim(
    "thm3_5.defined",
    place=PLACE,
    says="Bounds on the medians of a class with norms make sense on any sample of at least one block.",
    assume=["defined(ball(P, K, r))", "subset(V, K)", "1 <= ell <= N"],
    claim=f"defined({MEDIANS.format('V')})",
    uses=[
        Have(
            "all(l2(P, f) >= 0 and med(D, N, ell, f) >= 0 for f in V)",
            by=[basics.inclusion, sec3.has_norm, medians.sign.at(h="f")],
        ),
        Unfold("medians_above", "medians_below"),
    ],
)

from_counts = paper.claim(
    "thm3_5.from_counts",
    place=PLACE,
    says="So those counts give both halves of the theorem.",
    assume=COUNTS,
    spare=["defined(ball(P, K, r))"],
    claim=MEDIANS.format("K"),
    uses=[
        Have(
            "all(med(D, N, ell, f) <= beta*max(l2(P, f), r)"
            " and implies(l2(P, f) >= r, med(D, N, ell, f) >= alpha*l2(P, f)) for f in K)",
            by=[one_member],
        ),
        Unfold("medians_above", "medians_below"),
    ],
)

high = paper.claim(
    "thm3_5.high",
    place=PLACE,
    says="By Markov's inequality, a block mean exceeds four times the norm at most a quarter of the time.",
    assume=["iid(Z, ell, P)", "ell >= 1", "l2(P, f) <= r", "r > 0"],
    claim=f"Pr({TOTAL}/ell > 4*r) <= 1/4",
    uses=[
        sec3.second_moment,
        Have("E(abs(f(P))**2) == l2(P, f)**2", using=["E(f(P)**2) == l2(P, f)**2"]),
        Let(m="E(abs(f(P)))"),
        Have("m <= r", using=["m**2 <= l2(P, f)**2", "0 <= l2(P, f) <= r"]),
        samples.sum_mean.at(n="ell", f=SIZE),
        Pointwise(f"{TOTAL} >= 0"),
        Have("ell*r/(4*ell*r) == 1/4", using=["ell >= 1", "r > 0"]),
        Pointwise(f"E(1 if {TOTAL}/ell > 4*r else 0) <= E(1 if {TOTAL} >= 4*ell*r else 0)"),
    ],
)

MEAN = f"{total('w({})', 'Z')}/ell"
BLOCKS = [SIGNED, "ell >= 1", "M >= 1", "M*ell <= N", "N >= 1", "r > 0", RADEMACHER]


def _a_quarter(event: str, *steps: Step) -> list[Step]:
    """Each block is a sample, so the expected number of blocks with this event is at most M/4."""
    expected = f"sum(Pr({event}) for j in range(M))"
    return [
        sec3.in_ball.at(f="w"),
        Pointwise(f"{expected} <= sum(1/4 for j in range(M))", by=[blocks.block.at(n="M"), *steps]),
        Have("sum(1/4 for j in range(M)) == M/4", using=["M >= 1"]),
    ]


HAS_NORMS = Have("all(l2(P, w) <= r for w in ball(P, K, r))", by=[sec3.in_ball.at(f="w")])

low_blocks = paper.claim(
    "thm3_5.low_blocks",
    place=PLACE,
    says="For each member of norm r, fewer than half of the block means are below ar/4.",
    assume=[*BLOCKS, "q > 2", "L >= 1", "equivalent(P, K, q, L)", "ell >= 16/a**2", "zeta*N <= a*M/64"],
    spare=["ell >= 1", "N >= 1"],
    let={"a": RATIO},
    claim=few_low("Z", "a/4*r"),
    failure="exp(-M/50)",
    uses=[
        lemma3_4.ratio,
        Let(t="a/4*r"),
        Have("t > 0 and 2*(zeta*N*r)/t <= M/8", using=["a > 0", "r > 0", "zeta*N <= a*M/64", "q > 2", "L >= 1"]),
        Have("exp(-2*(M/10)**2/M) == exp(-M/50)", using=["M >= 1"]),
        *sec3.FROM_THE_FIXED_POINT,
        HAS_NORMS,
        blocks.low.at(**sec3.ON_THE_BALL, n="M", g="t", s="M/10"),
        Have(
            few_low("Z", "t"),
            by=_a_quarter(
                f"{MEAN} < t + t",
                sec3.equivalent.at(f="w"),
                lemma3_4.low.at(Z=BLOCK, f="w"),
                Have("a/2*l2(P, w) == t + t"),
            ),
        ),
    ],
)

high_blocks = paper.claim(
    "thm3_5.high_blocks",
    place=PLACE,
    says="For each member of norm at most r, fewer than half of the block means are above 5r.",
    assume=[*BLOCKS, "zeta*N <= M/16"],
    spare=["N >= 1"],
    claim=few_high("Z", "4*r + r"),
    failure="exp(-M/50)",
    uses=[
        Have("2*(zeta*N*r)/r <= M/8", using=["r > 0", "zeta*N <= M/16"]),
        Have("exp(-2*(M/10)**2/M) == exp(-M/50)", using=["M >= 1"]),
        *sec3.FROM_THE_FIXED_POINT,
        blocks.high.at(**sec3.ON_THE_BALL, n="M", t="4*r", g="r", s="M/10"),
        Have(few_high("Z", "4*r + r"), by=_a_quarter(f"{MEAN} > 4*r", high.at(Z=BLOCK, f="w"))),
    ],
)

number = paper.claim(
    "thm3_5.number",
    place=PLACE,
    says="The whole blocks hold at least half of the sample.",
    assume=["1 <= ell <= N"],
    let={"M": "floor(N/ell)"},
    claim="M >= 1 and M*ell <= N <= 2*M*ell",
)

theorem_3_5.sharp.derive(
    [
        lemma3_4.ratio,
        Have("ell >= 1"),
        Let(M="floor(N/ell)"),
        number,
        Have("N >= 1 and ell*zeta <= a/128"),
        Have("zeta*N <= a*M/64", using=["ell*zeta <= a/128", "zeta >= 0", "N <= 2*M*ell", "M >= 1"]),
        Have("zeta*N <= M/16", using=["zeta*N <= a*M/64", "a <= 1", "M >= 1"]),
        Have("exp(-M/50) <= exp(-N/(100*ell))", using=["N <= 2*M*ell", "ell >= 1"]),
        Have("subset(K, K)", by=[Unfold("subset")]),
        is_defined.at(V="K", D="Z", alpha="a/4"),
        low_blocks,
        high_blocks,
        Have("4*r + r == beta*r"),
        from_counts.at(D="Z", alpha="a/4"),
    ],
    too_tight={"beta": "4.9"},
)

subclass = paper.claim(
    "thm3_5.subclass",
    place=PLACE,
    says="What holds of the medians of a class holds of those of a subset.",
    assume=["subset(V, K)", MEDIANS.format("K")],
    claim=MEDIANS.format("V"),
    uses=[Unfold("subset", "medians_above", "medians_below")],
)

theorem_3_5.printed.derive(
    [
        lemma3_4.ratio,
        Have("ell >= 16/a**2 and ell >= 1"),
        basics.star.at(K="F"),
        basics.star_differences,
        is_defined.at(V="K", K="differences(K)", D="Z"),
        theorem_3_5.sharp.at(K="differences(K)", zeta="c2"),
        subclass.at(V="K", K="differences(K)", D="Z"),
    ],
    spare=["q <= 4", *theorem_3_5.GAUSS],
)

# The paper's own route.
block_moments = paper.claim(
    "thm3_5.block_moments",
    place="proof of Theorem 3.5",
    says="The L₂ norm of a block mean lies between the L₁ and L₂ norms of f.",
    assume=["iid(Z, ell, P)", "ell >= 1", "defined(l2(P, f))"],
    claim="E(abs(f(P)))**2 <= E(mean_abs(Z, ell, f)**2) <= l2(P, f)**2",
    uses=[
        sec3.second_moment,
        Have("E(abs(f(P))**2) == l2(P, f)**2", using=["E(f(P)**2) == l2(P, f)**2"]),
        moments.variance_sign.at(X="abs(f(P))"),
        Let(m="E(abs(f(P)))", spread="Var(abs(f(P)))", X=TOTAL),
        Have("spread == E(abs(f(P))**2) - m**2"),
        samples.sum_mean.at(n="ell", f=SIZE),
        samples.sum_variance.at(n="ell", f=SIZE),
        Have("mean_abs(Z, ell, f)**2 == 1/ell**2*(X - ell*m)**2 + 2*m/ell*X - m**2", by=[Unfold("mean_abs")]),
        Have("E(1/ell**2*(X - ell*m)**2 + 2*m/ell*X - m**2) == spread/ell + m**2"),
        Have("integrable(mean_abs(Z, ell, f)**2)", by=[Unfold("mean_abs")]),
        Pointwise("E(mean_abs(Z, ell, f)**2) == E(1/ell**2*(X - ell*m)**2 + 2*m/ell*X - m**2)"),
        Have("0 <= spread/ell <= spread", using=["spread >= 0", "ell >= 1"]),
    ],
)

block_norm = paper.claim(
    "thm3_5.block_norm",
    place="proof of Theorem 3.5",
    says="A block mean has norm between 3κ₀‖f‖/4 and ‖f‖.",
    assume=["iid(Z, ell, P)", *EQUIVALENCE],
    let={"ell": lemma_3_4.printed.constant("ell"), "kappa0": lemma_3_4.printed.constant("kappa0")},
    claim="3/4*kappa0*l2(P, f) <= sqrt(E(mean_abs(Z, ell, f)**2)) <= l2(P, f)",
    uses=[
        lemma3_4.ratio,
        lemma3_4.interpolation,
        sec3.second_moment,
        Have("ell >= 1"),
        block_moments,
        Let(m="E(abs(f(P)))", x="E(mean_abs(Z, ell, f)**2)"),
        Have("m <= sqrt(x) <= l2(P, f)", using=["m**2 <= x <= l2(P, f)**2", "l2(P, f) >= 0"]),
    ],
)

fractions = paper.claim(
    "thm3_5.fractions",
    place="proof of Theorem 3.5",
    says="The good blocks of the net point, less the spoiled ones, are 60% of all: a majority.",
    assume=["(1 - delta)*epsilon == 0.6"],
    claim="(1 - delta/2)*epsilon - delta*epsilon/2 == 0.6",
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
