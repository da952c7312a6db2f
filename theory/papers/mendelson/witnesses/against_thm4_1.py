"""Counterexamples that concern Theorem 4.1, Corollary 1.12 or their proof. X is a fair bit throughout."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold, Witness
from theory.ledger.claim import Claim, Use
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import FSTAR, TWO_SAMPLES, H, paper
from theory.papers.mendelson.proofs import basics, counting, radii, risks, thm4_1
from theory.papers.mendelson.statements import corollary_1_12, theorem_4_1
from theory.papers.mendelson.witnesses import against_lemma1_7, blank, spike, two_points
from theory.papers.mendelson.witnesses.two_points import PLACE, jump, level

FAIR = "two_valued(P, z0, z1, 1/2)"
HALF = {"p": "1/2"}

two_tosses = paper.claim(
    "model.two_tosses",
    place=PLACE,
    says="There are two independent tosses of a fair coin.",
    constructs=["Z", "Z2", "z0", "z1"],
    claim=" and ".join(
        f"({Z}[0] == z0 or {Z}[0] == z1) and Pr({Z}[0] != z0) == 1/2 and independent({Z}[i] for i in range(1))"
        for Z in ("Z", "Z2")
    )
    + " and z1 != z0 and independent(Z, Z2)",
    example={**{Z: [{(0,): "1/2", (1,): "1/2"}] for Z in ("Z", "Z2")}, "z0": (0,), "z1": (1,)},
)

subgaussian = paper.claim(
    "model.coin.subgaussian",
    place=PLACE,
    says="The multiples of a fair bit are 1-subgaussian.",
    assume=[FAIR, "proportional(K, z1, z0, 0)"],
    claim="subgaussian(P, K, 1)",
    uses=[
        Have(
            "all(lp_norm(P, h, q) <= 1*sqrt(q)*l2(P, h) for q in reals if q >= 2 for h in K)",
            by=[
                two_points.proportional_at.at(f="h", z0="z1", z1="z0", s=0),
                two_points.moment.at(c="abs(h(z1))", **HALF),
                two_points.norm.at(**HALF),
                Let(x="l2(P, h)", y="h(z1)"),
                Have("abs(y) <= sqrt(q)*x", using=["2*x**2 == y**2", "x >= 0", "q >= 2"]),
            ],
        ),
        Unfold("subgaussian", "equivalent"),
    ],
)

BIT = jump(0, 1)
COIN = {"f": level(0), "g": BIT, "F": "{f, g}", "Y": jump(0, "m"), **H, **FSTAR}
SWAPPED = {"z0": "z1", "z1": "z0", "s": "0"}

regular = paper.claim(
    "model.coin.regular",
    place=PLACE,
    says="The class {0, x} is 1-subgaussian, and the target mX is bounded.",
    assume=[FAIR],
    let=COIN,
    claim="square_integrable(P, Y, F) and at_most(F, 2) and in_L(P, Y, 4) and defined(fstar) and g in U"
    " and subgaussian(P, span(F), 1) and subgaussian(P, differences(differences(H)), 1)",
    uses=[
        two_points.square_integrable.at(K="F", **HALF),
        two_points.pair,
        two_points.pair_best.at(**HALF),
        basics.members_are_midpoints.at(K="F", f="g"),
        two_points.moment.at(h="Y", q=4, c="abs(m)", **HALF),
        two_points.pair_proportional.at(**SWAPPED),
        two_points.proportional_span.at(K="F", **SWAPPED),
        subgaussian.at(K="span(F)"),
        two_points.proportional_hull.at(**SWAPPED),
        two_points.proportional.at(K="differences(H)", **SWAPPED),
        subgaussian.at(K="differences(differences(H))"),
    ],
)

realisable = paper.claim(
    "model.coin.realisable",
    place=PLACE,
    says="The targets 0 and X are in the class {0, x}, so the least risk and the noise level are 0.",
    assume=[FAIR, "m == 0 or m == 1"],
    let=COIN,
    claim="risk(P, Y, fstar) == 0 and noise(P, Y, fstar, 4) == 0",
    uses=[
        two_points.pair_best.at(**HALF),
        *(step for h in "fg" for step in (risks.best_least.at(K="F", f=h), two_points.risk.at(f=h, **HALF))),
        Have("risk(P, Y, fstar) <= 0"),
        two_points.risk.at(f="fstar", **HALF),
        Have("fstar(z0) == Y(z0) and fstar(z1) == Y(z1)"),
        two_points.moment.at(h="fstar - Y", q=4, c=0, **HALF),
        Unfold("noise"),
    ],
)

OUTPUT = "output(Psi, P, Y, F, D1, D2, N, delta)"

guesses = paper.claim(
    "model.coin.blank_output",
    place=PLACE,
    says="On blank samples, a procedure makes one guess at x = 1, whatever m is.",
    assume=[FAIR, "z1 != z0", blank.blank("D1"), blank.blank("D2")],
    let={"Y": COIN["Y"]},
    claim=f"risk(P, Y, {OUTPUT}) >= ({blank.guess('z0')}(z1) - m)**2/2",
    uses=[blank.output, two_points.risk.at(f=OUTPUT, **HALF)],
)

MODEL = (
    "X is a fair bit, F = {0, x}, and Y = mX is in F, so the bound is 0. When every X is 0 the procedure cannot tell "
    "m, which is taken to be whichever of 0 and 1 is farther from its guess. The noise level is 0 for both, so being "
    "told it would not help."
)
TOSSES: list[Step] = [
    Have(f"{FAIR} and two_valued(Z2[0], z0, z1, 1/2)", by=[Unfold("two_valued")]),
    against_lemma1_7.single,
    two_points.same_law.at(Q="Z2[0]", **HALF),
    Have(
        "iid(Z2, 1, P)",
        by=[
            Have(
                "all(Pr(Z2[i] in A) == Pr(P in A) for A in sets(vectors) for i in range(1))",
                by=[Have("i == 0"), Have("Z2[i] == Z2[0]"), Have("Pr(Z2[i] in A) == Pr(Z2[0] in A)")],
            ),
            Unfold("iid"),
        ],
    ),
    Have(TWO_SAMPLES, by=[Unfold("two_samples")]),
]


def coin_witness(point: str, names: dict[str, str], steps: list[Step], within: Claim | Use) -> Witness:
    """P is `point`. `names` gives N, δ and any other name, and `steps` lead to the two samples."""
    return Witness(
        {name: name for name in ("Y", "F", "Z", "Z2", "N", "delta")} | {"P": point, "M": 2, "q": 4, "L": 1},
        within=within,
        let={
            **names,
            "F": f"{{{level(0)}, {BIT}}}",
            "guess": f"{blank.guess('z0', law=point)}(z1)",
            "m": "1 if guess <= 1/2 else 0",
            "Y": COIN["Y"],
        },
        model=MODEL,
        uses=[
            Have("(m == 0 or m == 1) and (guess - m)**2 >= 1/4", using=[]),
            *steps,
            regular,
            realisable,
            blank.both,
            guesses.at(D1="Z", D2="Z2"),
        ],
    )


ONE_POINT_EACH = coin_witness("Z[0]", {"N": "1", "delta": "1/5"}, TOSSES, two_tosses)
theorem_4_1.printed.refute(ONE_POINT_EACH)
corollary_1_12.printed.refute(ONE_POINT_EACH)

theorem_4_1.log_m_alone.refute(
    coin_witness(
        "P",
        {"N": "ceil(c2)", "delta": "(1/4)**N/2", "z0": "p[0]", "z1": "p[1]"},
        [
            Have("N >= 1 and N >= c2*log(2)", using=["c2 > 0"]),
            Have("0 < delta < 1 and delta < (1/4)**N", using=["N >= 1"]),
            *spike.in_the_space("1/2"),
        ],
        spike.space("N", "1/2"),
    )
)

thm4_1.noise_level.refute(
    Witness(
        {"P": "Z[0]", "Y": jump(0, 0), "F": f"{{{level(0)}, {BIT}}}", "u0": BIT, "M": 2, "q": 4, "L": 1},
        within=two_tosses,
        model="Y = 0 and F = {0, x}. The noise level is 0 at f* = 0, but it is positive at the centre u₀ = x.",
        uses=[
            Have(FAIR, by=[Unfold("two_valued")]),
            regular.at(m=0),
            realisable.at(m=0),
            Have("E(abs(u0(P) - Y(P))**4) == 1/2"),
            Have("noise(P, Y, u0, 4) > 0", by=[Unfold("noise", "lp_norm")]),
        ],
    )
)

RATIO = "(h[j](z0)/h[j](z1) if h[j](z1) != 0 else 0)"

avoided = paper.claim(
    "model.corner.avoided",
    place=PLACE,
    says="Some number above 1 is not on a given finite list.",
    given={"a": "real[]"},
    claim="all(a[j] < 1 + sum(abs(a[k]) for k in range(M)) for j in range(M))"
    " and sum(abs(a[k]) for k in range(M)) >= 0",
    uses=[Have("all(abs(a[j]) <= sum(abs(a[k]) for k in range(M)) for j in range(M))")],
)

CORNER = {"F": f"{{{level(0)}, {level(1)}, {BIT}}}", **H, "K": "ball(P, star(differences(H)), 1)"}

sloped = paper.claim(
    "model.corner.member",
    place=PLACE,
    says="For the class {0, 1, x}, the unit ball of star(H - H) holds the function 1 - x + tx, for each t in [0, 1].",
    assume=[FAIR, "0 <= t <= 1"],
    let=CORNER,
    claim=f"{jump(1, 't')} in K",
    uses=[
        Let(f=level(0), g=level(1), h=BIT, w=jump(1, "t")),
        *(basics.members_are_midpoints.at(K="F", f=each) for each in "fgh"),
        basics.difference_in.at(K="U", f="g", g="h"),
        basics.difference_in.at(K="U", f="f", g="h"),
        basics.multiple_in.at(K="differences(U)", f="g - h", t=1),
        basics.multiple_in.at(K="differences(U)", f="f - h"),
        basics.difference_in.at(K="H", f="1*(g - h)", g="t*(f - h)"),
        basics.multiple_in.at(K="differences(H)", f="1*(g - h) - t*(f - h)", t=1),
        two_points.square_integrable.at(K="star(differences(H))", Y="f", **HALF),
        two_points.norm.at(h="w", **HALF),
        radii.into_ball.at(K="star(differences(H))", f="w", r=1),
    ],
)

both_points = paper.claim(
    "model.corner.both_points",
    place=PLACE,
    says="Two functions that agree at a fair bit agree at both its values.",
    assume=[FAIR, "f(P) == g(P)"],
    claim="f(z0) == g(z0) and f(z1) == g(z1)",
    uses=[two_points.mean_of("(f(x) - g(x))**2", **HALF), Pointwise("E((f(P) - g(P))**2) <= 0")],
)

uncovered = paper.claim(
    "model.corner",
    place=PLACE,
    says="For the class {0, 1, x}, the unit ball of star(H - H) has too many directions for any list of segments.",
    assume=[FAIR, "z1 != z0"],
    let=CORNER,
    claim="not on_segments(P, K, M)",
    uses=[
        sloped.at(t=0),
        Cases(
            "on_segments(P, K, M)",
            then=[
                Obtain(
                    "any(all(any(always(f(P) == t*h[j](P)) for j in range(M) for t in reals if 0 <= t <= 1) for f in K)"
                    f" for h in {counting.LISTS})",
                    by=[Unfold("on_segments")],
                ),
                Let(a=f"[{RATIO} for j in integers]", s="1 + sum(abs(a[k]) for k in range(M))", w=jump(1, "1/s")),
                avoided,
                Have("0 < 1/s <= 1", using=["s >= 1"]),
                sloped.at(t="1/s"),
                Obtain("any(always(w(P) == t*h[j](P)) for j in range(M) for t in reals if 0 <= t <= 1)", at=["w"]),
                both_points.at(f="w", g="t*h[j]"),
                Let(x0="h[j](z0)", x1="h[j](z1)"),
                Have("1 == t*x0 and 1/s == t*x1"),
                Have("a[j] < s"),
                Have("1 < 0", using=["1 == t*x0", "1/s == t*x1", "a[j] < s", "s >= 1"]),
            ],
        ),
    ],
)

ON_THE_LIST = "any(u == row[j] for j in range(3))"


def _entry(index: int) -> list[Step]:
    return [Have(ON_THE_LIST, using=[f"u == row[{index}]"], at=[str(index)])]


three = paper.claim(
    "model.corner.size",
    place=PLACE,
    says="A class of three functions has at most three members.",
    let={"F": "{f, g, h}"},
    claim="at_most(F, 3)",
    uses=[
        Let(row="[[(f(x) if j == 0 else (g(x) if j == 1 else h(x))) for x in vectors] for j in integers]"),
        Have("f == row[0] and g == row[1] and h == row[2]", at=["0"]),
        Have(
            f"all({ON_THE_LIST} for u in F)",
            by=[Cases("u == h", then=_entry(2), otherwise=[Cases("u == g", then=_entry(1), otherwise=_entry(0))])],
        ),
        counting.listed.at(K="F", M=3),
    ],
)

thm4_1.segments.refute(
    Witness(
        {"P": "Z[0]", "F": CORNER["F"], "M": 3, "r": 1},
        within=two_tosses,
        model="F = {0, 1, x}. Then H - H holds a parallelogram, which no finite set of segments covers.",
        uses=[
            Have(FAIR, by=[Unfold("two_valued")]),
            two_points.square_integrable.at(K="F", Y=BIT, **HALF),
            three.at(f=level(0), g=level(1), h=BIT),
            uncovered.at(M="M**8"),
        ],
    )
)
