"""Sums over a sample of a heavy-tailed function that is cut off at a level T: counts, and clipped squares."""

from theory import Cases, Claim, Have, Let, Pointwise, Unfold
from theory.papers.textbook import classes, concentration, samples
from theory.papers.textbook.classes import INDEXED, LINEAR, PHI, indexed
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.samples import FUNCTION, POINTS, SAMPLE, SIGNED, SIGNS, each, total

SET = {**POINTS, "A": "set"}
COUNT, INDICATOR = total("(1 if Z[i] in A else 0)"), "[(1 if x in A else 0) for x in vectors]"

few = paper.claim(
    "count.upper",
    says="A count with mean at most m rarely exceeds 4m.",
    given=SET,
    assume=[SAMPLE, "n >= 1", "m > 0", "n*Pr(P in A) <= m"],
    claim=f"{COUNT} <= 4*m",
    failure="exp(-2*m)",
    uses=[
        Unfold(),
        Have("Pr(P in A) <= m/n"),
        Have("E((1 if P in A else 0)**2) == Pr(P in A)"),
        samples.bernstein.at(f=INDICATOR, B=1, v="m/n", m="m/n", t="3*m"),
        Have("exp(-(3*m)**2/(2*n*(m/n) + 2*1*(3*m)/3)) <= exp(-2*m)", using=["m > 0", "n >= 1"]),
        Have(f"Pr({COUNT} > 4*m) <= Pr({COUNT} >= n*(m/n) + 3*m)", using=["n >= 1"]),
    ],
)

NEGATED = total("-(1 if Z[i] in A else 0)")

many = paper.claim(
    "count.lower",
    says="A count rarely falls a share d below its mean.",
    given=SET,
    assume=[SAMPLE, "n >= 1", "0 < p <= Pr(P in A)", "d >= 0"],
    claim=f"{COUNT} >= (1 - d)*p*n",
    failure="exp(-d**2*p*n/2)",
    uses=[
        Unfold(),
        samples.values.at(f=INDICATOR),
        samples.sum_mean.at(f=INDICATOR),
        Have(each("E(1 if Z[i] in A else 0) >= p"), by=[samples.chance]),
        concentration.lower_tail.at(
            X="[(1 if Z[i] in A else 0) for i in integers]", a=0, b="n", m="p*n", s="(d - 1)*p*n"
        ),
        Have("exp(-(p*n + (d - 1)*p*n)**2/(2*(p*n))) == exp(-d**2*p*n/2)", using=["p > 0", "n >= 1"]),
        Have(f"{NEGATED} == -{COUNT}"),
        Have(f"Pr({COUNT} < (1 - d)*p*n) <= Pr({NEGATED} >= (d - 1)*p*n)", using=[f"{NEGATED} == -{COUNT}"]),
    ],
)


def clipped(value: str) -> str:
    return f"min({value}**2, T**2)"


tail_of_square = paper.claim(
    "clipped.tail",
    says="Clipping takes from a square no more than a higher power.",
    assume=["z >= 0", "q >= 2"],
    claim="z**2 - min(z**2, 1) <= z**q",
    uses=[Cases("z <= 1", then=[Have("z**2 <= 1 and z**q >= 0")], otherwise=[Have("z**2 <= z**q")])],
)

fourth_power = paper.claim(
    "clipped.fourth",
    says="The square of a clipped square is at most a lower power.",
    assume=["z >= 0", "2 <= q <= 4"],
    claim="min(z**2, 1)**2 <= z**q",
    uses=[
        Cases(
            "z <= 1",
            then=[Have("z**2 <= 1"), Cases("z > 0", then=[Have("z**4 <= z**q")], otherwise=[Have("z == 0")])],
            otherwise=[Have("z**2 >= 1 and z**q >= 1")],
        )
    ],
)

powers = paper.claim(
    "clipped.powers",
    says="The same at any level.",
    assume=["T > 0", "2 <= q <= 4"],
    claim=f"y**2 <= {clipped('y')} + T**2/T**q*abs(y)**q and {clipped('y')}**2 <= T**4/T**q*abs(y)**q",
    uses=[
        Let(z="abs(y)/T", w="z**q", k="min(z**2, 1)"),
        tail_of_square,
        fourth_power,
        Have(f"{clipped('y')} == T**2*k and y**2 == T**2*z**2", using=["T > 0"]),
        Have("T**2/T**q*abs(y)**q == T**2*w and T**4/T**q*abs(y)**q == T**4*w", using=["T > 0", "q >= 2"]),
    ],
)

AT_P = clipped("f(P)")
LIGHT = ["T > 0", "2 <= q <= 4", "E(abs(f(P))**q) <= p*T**q"]

moments = paper.claim(
    "clipped.moments",
    says="If the q-th moment is small beside the level, clipping changes the mean little and leaves little variance.",
    given={"P": "random vector", "f": "vector -> real"},
    assume=LIGHT,
    claim=f"E(f(P)**2) - p*T**2 <= E({AT_P}) <= E(f(P)**2) and E({AT_P}**2) <= p*T**4",
    uses=[
        Let(a="T**2/T**q", b="T**4/T**q", Y="abs(f(P))**q", C=AT_P),
        Have("a > 0 and b > 0 and a*(p*T**q) == p*T**2 and b*(p*T**q) == p*T**4", using=["T > 0"]),
        powers.at(y="f(P)"),
        Have("0 <= C <= T**2 and C <= f(P)**2", using=["T > 0"]),
        Have("integrable(C) and integrable(C**2)", using=["0 <= C <= T**2"]),
        Have("integrable(f(P)**2)", using=["f(P)**2 <= C + a*Y", "C <= T**2", "a > 0"]),
        Pointwise("E(f(P)**2) <= E(C) + a*E(Y)"),
        Pointwise("E(C) <= E(f(P)**2)"),
        Pointwise("E(C**2) <= b*E(Y)"),
        Have("a*E(Y) <= p*T**2", using=["a > 0", "a*(p*T**q) == p*T**2", "E(Y) <= p*T**q"]),
        Have("b*E(Y) <= p*T**4", using=["b > 0", "b*(p*T**q) == p*T**4", "E(Y) <= p*T**q"]),
    ],
)

CLIPPED_SUM = total(clipped("f(Z[i])"))


def _one_side(name: str, says: str, sign: str, claim: str, opposite: str) -> Claim:
    signed = total(f"{sign}{clipped('f(Z[i])')}")
    return paper.claim(
        name,
        says=says,
        given=FUNCTION,
        assume=[SAMPLE, "n >= 1", "p > 0", *LIGHT],
        claim=claim,
        failure="exp(-2*n*p)",
        uses=[
            Unfold(),
            moments,
            Let(m=f"{sign}E({AT_P})", t="3*n*p*T**2"),
            Have(f"E({sign}{AT_P}) <= m and E(({sign}{AT_P})**2) <= p*T**4", using=[f"E({AT_P}**2) <= p*T**4"]),
            samples.bernstein.at(f=f"[{sign}{clipped('f(x)')} for x in vectors]", B="T**2", v="p*T**4"),
            Have("exp(-t**2/(2*n*(p*T**4) + 2*T**2*t/3)) <= exp(-2*n*p)", using=["n >= 1", "p > 0", "T > 0"]),
            Have(f"{signed} == {sign}{CLIPPED_SUM}"),
            Have(f"implies({opposite}, {signed} >= n*m + t)"),
            Pointwise(f"E(1 if {opposite} else 0) <= E(1 if {signed} >= n*m + t else 0)"),
        ],
    )


FLOOR, CEILING = "n*E(f(P)**2) - 4*n*p*T**2", "n*E(f(P)**2) + 3*n*p*T**2"
squares_above = _one_side(
    "clipped.lower",
    "A sum of clipped squares is rarely far below the mean of the sum of squares.",
    "-",
    f"{CLIPPED_SUM} >= {FLOOR}",
    f"{CLIPPED_SUM} < {FLOOR}",
)
squares_below = _one_side(
    "clipped.upper", "Nor is it often far above.", "", f"{CLIPPED_SUM} <= {CEILING}", f"{CLIPPED_SUM} > {CEILING}"
)

VALUES = total("phi(h(Z[i]))")

uniform = paper.claim(
    "class.uniform",
    says="The sums of a bounded Lipschitz function of the members are all at most a little above their means.",
    given=classes.SQUASHED,
    assume=[
        *classes.SQUASHING,
        "b > 0",
        "all(E(phi(h(P))**2) <= v for h in F)",
        "x > 0",
        "s >= 0",
        "2*n*v*x <= s**2",
    ],
    claim=f"all({VALUES} <= n*E(phi(h(P))) + 4*L*R + s + 4*b*x/3 for h in F)",
    failure="exp(-x)",
    uses=[
        Unfold(),
        classes.mean_deviation,
        classes.EACH_TERM,
        classes.deviation.at(g=PHI, m="2*L*R"),
        Have(
            f"all({classes.EXCESS} == {VALUES} - n*E(phi(h(P))) for h in F)",
            by=[Have("E(phi(h(P))**2) <= v"), Have("integrable(phi(h(P)))")],
        ),
        classes.all_below.at(
            T=indexed(VALUES, "h"),
            U=indexed("n*E(phi(h(P))) + 4*L*R + s + 4*b*x/3", "h"),
            V=indexed(classes.EXCESS, "h"),
            t="2*(2*L*R) + s + 4*b*x/3",
            p="exp(-x)",
        ),
    ],
)

slope = paper.claim(
    "clipped.slope",
    says="A clipped square is 2T-Lipschitz.",
    assume=["T > 0"],
    claim=f"abs(-{clipped('s')} - -{clipped('t')}) <= 2*T*abs(s - t)",
)

MEMBER_SUM, MEMBER_MEAN = total(clipped("h(Z[i])")), f"E({clipped('h(P)')})"

uniform_squares = paper.claim(
    "clipped.uniform",
    says="The sums of the clipped squares of a class are all at most a little below their means.",
    given={**POINTS, **SIGNS, **INDEXED},
    assume=[
        *SIGNED,
        "n >= 1",
        "u in F",
        f"E({LINEAR}) <= R",
        "T > 0",
        f"all(E({clipped('h(P)')}**2) <= v for h in F)",
        "x > 0",
        "s >= 0",
        "2*n*v*x <= s**2",
    ],
    claim=f"all({MEMBER_SUM} >= n*{MEMBER_MEAN} - 8*T*R - s - 4*T**2*x/3 for h in F)",
    failure="exp(-x)",
    uses=[
        Unfold(),
        Have(
            f"all(abs(-{clipped('y')} - -{clipped('t')}) <= 2*T*abs(y - t) for y in reals for t in reals)",
            by=[slope.at(s="y")],
        ),
        Have(
            f"all(E((-{clipped('h(P)')})**2) <= v for h in F)",
            by=[Have(f"E({clipped('h(P)')}**2) <= v")],
        ),
        uniform.at(phi=f"[-{clipped('y')} for y in reals]", a="T**2", b="T**2", L="2*T"),
        Have(
            f"all({MEMBER_SUM} >= n*{MEMBER_MEAN} - 8*T*R - s - 4*T**2*x/3 for h in F)",
            by=[
                Have(f"E(-{clipped('h(P)')}) == -{MEMBER_MEAN}", using=["T > 0"]),
                Have(f"{total('-' + clipped('h(Z[i])'))} == -{MEMBER_SUM}", using=["T > 0"]),
            ],
        ),
    ],
)
