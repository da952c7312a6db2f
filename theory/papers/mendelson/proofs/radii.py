"""Definitions 1.5, 1.6 and 1.9: what the least radii say. r_0 is for the repair of Lemma 1.7."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import H, U, paper
from theory.papers.mendelson.proofs import basics, setting
from theory.papers.textbook import classes

PLACE = "Definitions 1.5 and 1.6"
CONDITION = {"meets": "real -> formula"}
LEAST = "inf(x for x in interval(0, inf) if meets(x))"

least = paper.claim(
    "radius.least",
    place=PLACE,
    says="The least radius is at most any that meets the condition.",
    given=CONDITION,
    assume=["r > 0", "meets(r)"],
    claim=f"0 <= {LEAST} <= r",
    uses=[Pointwise(f"{LEAST} >= 0", at=["r"]), Have(f"{LEAST} <= r", at=["r"])],
)

above = paper.claim(
    "radius.above",
    place=PLACE,
    says="Below any radius that exceeds the least, there is one that meets the condition.",
    given=CONDITION,
    assume=[f"r > {LEAST}"],
    claim="any(0 < s < r and meets(s) for s in reals)",
    uses=[Cases("any(0 < s < r and meets(s) for s in reals)", otherwise=[Pointwise(f"{LEAST} >= r")])],
)

likelier = paper.claim(
    "basic.likelier",
    place=basics.PLACE,
    says="An event that another implies is at least as likely.",
    given={"A": "event", "B": "event"},
    assume=["implies(A, B)"],
    claim="Pr(A) <= Pr(B)",
)

scaled_norm = paper.claim(
    "basic.scaled_norm",
    place=basics.PLACE,
    says="A multiple of a function has that multiple of its norm.",
    assume=["integrable(f(P)**2)", "t >= 0"],
    claim="l2(P, t*f) == t*l2(P, f)",
    uses=[
        basics.norm,
        basics.norm.at(f="t*f"),
        Pointwise("E((t*f(P))**2) == t**2*E(f(P)**2)"),
        Let(x="l2(P, f)", y="l2(P, t*f)"),
        Have("y == t*x", using=["y**2 == t**2*x**2", "x >= 0", "y >= 0", "t >= 0"]),
    ],
)

of_ball = paper.claim(
    "basic.of_ball",
    place=basics.PLACE,
    says="A member of a ball is a member of small norm.",
    assume=["f in ball(P, K, r)"],
    claim="f in K and l2(P, f) <= r",
    uses=[Unfold("ball")],
)

into_ball = paper.claim(
    "basic.into_ball",
    place=basics.PLACE,
    says="A member of small norm is in the ball.",
    assume=["in_L2(P, K)", "f in K", "l2(P, f) <= r"],
    claim="f in ball(P, K, r)",
    uses=[basics.in_ball],
)

STAR = ["in_L2(P, K)", "star_shaped(K)"]

shrunk = paper.claim(
    "basic.shrunk_into_ball",
    place=basics.PLACE,
    says="A member of a star-shaped class can be shrunk into any ball.",
    assume=[*STAR, "f in K", "0 <= t <= 1", "t*l2(P, f) <= r"],
    claim="t*f in ball(P, K, r)",
    uses=[basics.square, scaled_norm, basics.shrunk, into_ball.at(f="t*f")],
)

centre = paper.claim(
    "basic.centre_of_ball",
    place=basics.PLACE,
    says="A ball of a star-shaped class is not empty.",
    assume=[*STAR, "f in K", "r >= 0"],
    claim="0*f in ball(P, K, r)",
    uses=[basics.square, basics.norm, shrunk.at(t=0)],
)

smaller_ball = paper.claim(
    "basic.smaller_ball",
    place=basics.PLACE,
    says="In a star-shaped class, a ball shrinks into a smaller one in proportion to their radii.",
    assume=[*STAR, "f in ball(P, K, r)", "0 < s <= r"],
    claim="s/r*f in ball(P, K, s)",
    uses=[
        of_ball,
        Have("0 <= s/r <= 1 and s/r*l2(P, f) <= s", using=["0 < s <= r", "l2(P, f) <= r"]),
        shrunk.at(t="s/r", r="s"),
    ],
)

nested = paper.claim(
    "basic.nested_balls",
    place=basics.PLACE,
    says="A smaller ball of a subclass lies in the larger ball of the class.",
    assume=["in_L2(P, K)", "subset(V, K)", "s <= r", "f in ball(P, V, s)"],
    claim="f in ball(P, K, r)",
    uses=[of_ball.at(K="V", r="s"), basics.inclusion, into_ball],
)


def signed(h: str = "h") -> str:
    return f"abs(sum(eps[i]*{h}(Z[i]) for i in range(N)))"


def largest(K: str) -> str:
    return f"sup({signed()} for h in {K})"


SIZE = f"[{signed()} for h in functions(vectors, reals)]"

rademacher_dominated = paper.claim(
    "def1_5.dominated",
    place="section 4",
    says="If each member of V is c times a member of K, its Rademacher average is at most c times that of K.",
    assume=["u in V", "c > 0", "all(1/c*h in K for h in V)", "defined(rademacher_mean(Z, eps, N, K))"],
    claim="rademacher_mean(Z, eps, N, V) <= c*rademacher_mean(Z, eps, N, K)",
    uses=[
        Have(f"rademacher_mean(Z, eps, N, K) == E({largest('K')})/sqrt(N)", by=[Unfold("rademacher_mean")]),
        Let(top=largest("K")),
        Have(
            f"all(abs({signed()}) <= c*top for h in V)",
            by=[
                Pointwise("sum(eps[i]*h(Z[i]) for i in range(N)) == c*sum(eps[i]*(1/c*h(Z[i])) for i in range(N))"),
            ],
        ),
        Pointwise("E(c*top) <= c*E(top)"),
        classes.dominated_supremum.at(F="V", T=SIZE, Y="c*top", m="c*E(top)"),
        Have(f"rademacher_mean(Z, eps, N, V) == E({largest('V')})/sqrt(N)", by=[Unfold("rademacher_mean")]),
    ],
)

rademacher_monotone = paper.claim(
    "def1_5.monotone",
    place="section 4",
    says="A smaller ball of a star-shaped subclass has a smaller Rademacher average.",
    assume=[
        "in_L2(P, K)",
        "subset(V, K)",
        "star_shaped(V)",
        "f in V",
        "0 <= s <= r",
        "defined(rademacher_mean(Z, eps, N, ball(P, K, r)))",
    ],
    spare=["defined(ball(P, K, r))"],
    claim="rademacher_mean(Z, eps, N, ball(P, V, s)) <= rademacher_mean(Z, eps, N, ball(P, K, r))",
    uses=[
        Have("in_L2(P, V)", by=[Unfold("in_L2", "subset")]),
        centre.at(K="V", r="s"),
        Have(
            "all(1/1*h in ball(P, K, r) for h in ball(P, V, s))",
            by=[nested.at(f="h"), basics.same_member.at(K="ball(P, K, r)", f="h", g="1/1*h")],
        ),
        rademacher_dominated.at(u="0*f", V="ball(P, V, s)", K="ball(P, K, r)", c=1),
    ],
)


def _rademacher(radius: str, K: str = "differences(H)") -> str:
    return f"rademacher_mean(Z, eps, N, ball(P, {K}, {radius}))"


def _gauss(radius: str) -> str:
    return f"gauss(G, ball(P, differences(H), {radius}))"


def condition(formula: str) -> str:
    return f"[{formula} for x in reals]"


MEETS_Q1 = condition(f"{_gauss('x')} <= zeta*sqrt(N)*x")
MEETS_Q2 = condition(f"{_rademacher('x')} <= zeta*sqrt(N)*x")

r_Q1_least = paper.claim(
    "def1_5.r_Q1_least",
    place="Definition 1.5",
    says="r_Q1 is at most any radius that meets its condition.",
    assume=[f"all(defined({_gauss('s')}) for s in interval(0, inf))", "r > 0", f"{_gauss('r')} <= zeta*sqrt(N)*r"],
    let=H,
    claim="0 <= r_Q1(P, F, G, N, zeta) <= r",
    uses=[least.at(meets=MEETS_Q1), Unfold("r_Q1")],
)

r_Q2_least = paper.claim(
    "def1_5.r_Q2_least",
    place="Definition 1.5",
    says="r_Q2 is at most any radius that meets its condition.",
    assume=[
        f"all(defined({_rademacher('s')}) for s in interval(0, inf))",
        "r > 0",
        f"{_rademacher('r')} <= zeta*sqrt(N)*r",
    ],
    let=H,
    claim="0 <= r_Q2(P, F, Z, eps, N, zeta) <= r",
    uses=[least.at(meets=MEETS_Q2), Unfold("r_Q2")],
)

zero = paper.claim(
    "def1_5.zero",
    place="Definition 1.5",
    says="H holds 0.",
    assume=["u0 in U"],
    let=H,
    claim="u0 - u0 in H and u0 - u0 in differences(H)",
    uses=[
        setting.hull,
        basics.difference_in.at(K="U", f="u0", g="u0"),
        basics.inclusion.at(f="u0 - u0", V="differences(U)", K="H"),
        basics.inclusion.at(f="u0 - u0", V="H", K="differences(H)"),
    ],
)

r_Q2_above = paper.claim(
    "def1_5.r_Q2_above",
    place="after (4.1)",
    says="Every radius above r_Q2 meets its condition, for H - H and so for H.",
    assume=["in_L2(P, F)", "u0 in U", "N >= 1", "r > r_Q2(P, F, Z, eps, N, zeta)"],
    let=H,
    claim=f"r > 0 and {_rademacher('r', 'H')} <= zeta*sqrt(N)*r",
    uses=[
        Obtain(
            f"any(0 < s < r and {_rademacher('s')} <= zeta*sqrt(N)*s for s in interval(0, inf))",
            by=[Unfold("r_Q2"), above.at(meets=MEETS_Q2)],
        ),
        setting.hull,
        setting.hull_in_l2,
        zero,
        centre.at(K="H", f="u0 - u0"),
        Have(
            "all(1/(r/s)*h in ball(P, differences(H), s) for h in ball(P, H, r))",
            by=[
                nested.at(f="h", V="H", K="differences(H)", s="r"),
                smaller_ball.at(f="h", K="differences(H)"),
            ],
        ),
        rademacher_dominated.at(u="0*(u0 - u0)", V="ball(P, H, r)", K="ball(P, differences(H), s)", c="r/s"),
        Let(x=_rademacher("s"), y=_rademacher("r", "H")),
        Have("y <= zeta*sqrt(N)*r", using=["y <= r/s*x", "x <= zeta*sqrt(N)*s", "0 < s < r", "N >= 1"]),
    ],
)

CENTRE = ["in_L2(P, F)", "u0 in U"]
RAYS = {**U, "K": "star(shifted(U, u0))"}

rays = paper.claim(
    "def1_6.rays",
    place="Definition 1.6",
    says="star(U - u₀) is square-integrable and star-shaped, and the class around u₀ is its ball.",
    assume=CENTRE,
    let=RAYS,
    claim="in_L2(P, K) and star_shaped(K) and around(P, F, u0, r) == ball(P, K, r)",
    uses=[
        setting.hull_in_l2,
        Have(
            "all(integrable(u(P)**2) for u in shifted(U, u0))",
            by=[
                Obtain("any(u == f - u0 for f in U)", by=[Unfold("shifted")]),
                basics.square.at(K="U"),
                basics.square.at(K="U", f="u0"),
            ],
        ),
        Have("in_L2(P, shifted(U, u0))", by=[Unfold("in_L2")]),
        basics.closed.at(K="shifted(U, u0)"),
        basics.star.at(K="shifted(U, u0)"),
        basics.in_ball,
        Unfold("around"),
    ],
)

of_around = paper.claim(
    "def1_6.member",
    place="Definition 1.6",
    says="A member of the class around u₀ is square-integrable, and in star(U - u₀).",
    assume=[*CENTRE, "w in around(P, F, u0, r)"],
    let=RAYS,
    claim="w in K and l2(P, w) <= r and integrable(w(P)**2)",
    uses=[rays, Have("w in ball(P, K, r)", by=[Unfold("around")]), of_ball.at(f="w"), basics.square.at(f="w")],
)

into_around = paper.claim(
    "def1_6.shrunk",
    place="Definition 1.6",
    says="A member of star(U - u₀) can be shrunk into the class around u₀.",
    assume=[*CENTRE, "w in K", "0 <= t <= 1", "t*l2(P, w) <= r"],
    let=RAYS,
    claim="t*w in around(P, F, u0, r)",
    uses=[rays, shrunk.at(f="w"), Unfold("around")],
)

smaller_around = paper.claim(
    "def1_6.smaller",
    place="Definition 1.6",
    says="The class around u₀ shrinks in proportion to its radius.",
    assume=[*CENTRE, "w in around(P, F, u0, r)", "0 < s <= r"],
    let=RAYS,
    claim="s/r*w in around(P, F, u0, s)",
    uses=[
        of_around,
        Have("0 <= s/r <= 1 and s/r*l2(P, w) <= s", using=["0 < s <= r", "l2(P, w) <= r"]),
        into_around.at(t="s/r", r="s"),
    ],
)


def signed_sum(w: str) -> str:
    return f"sum(eps[i]*(u0(Z[i]) - Y(Z[i]))*({w})(Z[i]) for i in range(N))"


def too_large(w: str, radius: str, zeta: str = "zeta") -> str:
    return f"abs({signed_sum(w)})/sqrt(N) > ({zeta})*({radius})**2*sqrt(N)"


def misses(radius: str, zeta: str = "zeta") -> str:
    """The event of which multiplier_miss is the probability."""
    return f"any({too_large('w', radius, zeta)} for w in around(P, F, u0, {radius}))"


def miss(radius: str, zeta: str = "zeta") -> str:
    return f"multiplier_miss(P, Y, F, Z, eps, N, u0, {radius}, {zeta})"


MEETS_M = condition(f"{miss('x')} <= delta")

miss_is = paper.claim(
    "def1_6.chance",
    place="Definition 1.6",
    says="The probability in the condition of r_M is defined at every radius.",
    assume=[*CENTRE, "N >= 1"],
    let=U,
    claim=f"{miss('r')} == Pr({misses('r')})",
    uses=[rays, Unfold("multiplier_miss")],
)

r_M_least = paper.claim(
    "def1_6.r_M_least",
    place="Definition 1.6",
    says="r_M is at most any radius that meets its condition.",
    assume=[*CENTRE, "N >= 1", "r > 0", f"{miss('r')} <= delta"],
    let=U,
    claim="0 <= r_M(P, Y, F, Z, eps, N, zeta, delta, u0) <= r",
    uses=[
        Have(f"all(defined({miss('s')}) for s in interval(0, inf))", by=[miss_is.at(r="s")]),
        least.at(meets=MEETS_M),
        Unfold("r_M"),
    ],
)

rescaled = paper.claim(
    "def1_6.rescaled",
    place="Definition 1.6",
    says="A sum that is too large at one radius is too large, once shrunk, at a smaller one.",
    assume=["0 < s <= r", "zeta >= 0", "y == s/r*x", "abs(x)/sqrt(N) > zeta*r**2*sqrt(N)"],
    claim="abs(y)/sqrt(N) > zeta*s**2*sqrt(N)",
    uses=[
        Let(n="sqrt(N)"),
        Have("n > 0"),
        Have("abs(y)/n == s/r*(abs(x)/n)"),
        Have("s/r*(zeta*r**2*n) >= zeta*s**2*n", using=["0 < s <= r", "zeta >= 0", "n > 0"]),
    ],
)

r_M_above = paper.claim(
    "def1_6.r_M_above",
    place="Definition 1.6",
    says="Every radius above r_M meets its condition.",
    assume=[*CENTRE, "N >= 1", "zeta >= 0", "r > r_M(P, Y, F, Z, eps, N, zeta, delta, u0)"],
    let=U,
    claim=f"r > 0 and {miss('r')} <= delta",
    uses=[
        Obtain(
            f"any(0 < s < r and {miss('s')} <= delta for s in interval(0, inf))",
            by=[Unfold("r_M"), above.at(meets=MEETS_M)],
        ),
        miss_is,
        miss_is.at(r="s"),
        Have(
            f"implies({misses('r')}, {misses('s')})",
            by=[
                Obtain(misses("r")),
                smaller_around,
                Pointwise(f"{signed_sum('s/r*w')} == s/r*{signed_sum('w')}"),
                rescaled.at(x=signed_sum("w"), y=signed_sum("s/r*w")),
                Have(misses("s"), at=["s/r*w"]),
            ],
        ),
    ],
)

suprema = paper.claim(
    "def1_9.suprema",
    place="Definition 1.9",
    says="A radius above the suprema over centres is above each centre's radii.",
    assume=["u0 in U", "r > sup_r_M(P, Y, F, Z, eps, N, zeta, delta)", "r > sup_r_0(P, Y, F, Z, N, kappa)"],
    let=U,
    claim="r > r_M(P, Y, F, Z, eps, N, zeta, delta, u0) and r > r_0(P, Y, F, Z, N, kappa, u0)",
    uses=[
        Have("r > r_M(P, Y, F, Z, eps, N, zeta, delta, u0)", by=[Unfold("sup_r_M")], at=["u0"]),
        Have("r > r_0(P, Y, F, Z, N, kappa, u0)", by=[Unfold("sup_r_0")], at=["u0"]),
    ],
)
