"""Constant functions, and a response that is 0 but for a rare spike. No radius of the paper grows with the spike."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.ledger.claim import Use
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import SIGNED, H, U, paper
from theory.papers.mendelson.proofs import basics, counting, radii, setting
from theory.papers.mendelson.proofs.radii import largest, misses, signed_sum
from theory.papers.mendelson.witnesses import blank, two_points
from theory.papers.mendelson.witnesses.two_points import PLACE, TWO
from theory.papers.textbook import classes, normal, samples

CONSTANT = "proportional(K, z0, z1, 1)"
GAUSSIAN = {"G": "[h(z0)*X for h in functions(vectors, reals)]"}
NORMAL = {"X": "random"}

constant_norm = paper.claim(
    "model.spike.norm",
    place=PLACE,
    says="The norm of a constant is its size.",
    assume=[TWO, CONSTANT, "h in K"],
    claim="h(z1) == h(z0) and h(P) == h(z0) and l2(P, h) == abs(h(z0))",
    uses=[two_points.proportional_at.at(f="h", s=1), two_points.chance, two_points.norm],
)

equivalent = paper.claim(
    "model.spike.equivalent",
    place=PLACE,
    says="For constants, all norms are equal.",
    assume=[TWO, CONSTANT],
    claim="equivalent(P, K, 4, 1)",
    uses=[
        Have(
            "all(lp_norm(P, h, 4) <= 1*l2(P, h) for h in K)",
            by=[constant_norm, two_points.moment.at(q=4, c="abs(h(z0))")],
        ),
        Unfold("equivalent"),
    ],
)

small_ball = paper.claim(
    "model.spike.small_ball",
    place=PLACE,
    says="Constants meet the small-ball condition.",
    assume=[TWO, CONSTANT],
    claim="small_ball(P, K, 1, 1/2)",
    uses=[
        Let(S="{f for f in functions(vectors, reals) if f in K or f == [0 for x in vectors]}"),
        Have(
            "all(f(z1) == 1*f(z0) for f in S)",
            by=[
                Cases(
                    "f in K",
                    then=[two_points.proportional_at.at(s=1)],
                    otherwise=[Have("f == [0 for x in vectors]")],
                )
            ],
        ),
        Have("proportional(S, z0, z1, 1)", by=[Unfold("proportional")]),
        two_points.proportional.at(K="S", s=1),
        Have(
            "all(chance_from(P, h, 1*l2(P, h)) >= 1/2 for h in differences(S))",
            by=[constant_norm.at(K="differences(S)"), Have("abs(h(P)) >= 1*l2(P, h)"), Unfold("chance_from")],
        ),
        Unfold("small_ball"),
    ],
)

LIST = f"for h in {counting.LISTS} if all(h[j] in K for j in range(n))"
COMBINED, WEIGHT = "sum(t[j]*G(h[j]) for j in range(n))", "sum(t[j]*h[j](z0) for j in range(n))"
VALUE = "sum(t[j]*h[j](P) for j in range(n))"

canonical = paper.claim(
    "model.spike.canonical",
    place=PLACE,
    says="On constants, the canonical Gaussian process is the constant times one standard normal variable.",
    given=NORMAL,
    assume=[TWO, CONSTANT, "normal(X, 0, 1)"],
    let=GAUSSIAN,
    claim="canonical(G, P, K)",
    uses=[
        Have(
            f"all(normal({COMBINED}, 0, E({VALUE}**2)) for n in integers for t in families(reals) {LIST})",
            by=[
                Pointwise(f"{VALUE} == {WEIGHT}", by=[constant_norm.at(h="h[j]")]),
                Pointwise(f"{COMBINED} == X*{WEIGHT}"),
                Have(f"E({VALUE}**2) == {WEIGHT}**2", using=[f"{VALUE} == {WEIGHT}"]),
                normal.scaled.at(c=WEIGHT, m=0, v=1),
            ],
        ),
        Unfold("canonical"),
    ],
)

size = paper.claim(
    "model.spike.normal_size",
    place=PLACE,
    says="A crude bound on the mean size of a standard normal variable, from its definition.",
    given=NORMAL,
    assume=["normal(X, 0, 1)"],
    claim="E(abs(X)) <= 4",
    uses=[
        Have("E(exp(1*X)) == exp(1*0 + 1**2*1/2) and E(exp(-1*X)) == exp(-1*0 + (-1)**2*1/2)"),
        Have("abs(X) <= exp(1*X) + exp(-1*X)", using=[]),
        Have("integrable(abs(X))", using=["abs(X) <= exp(1*X) + exp(-1*X)"]),
        Pointwise("E(abs(X)) <= E(exp(1*X)) + E(exp(-1*X))"),
    ],
)

TOP = "max(G(h[j]) for j in range(n))"
MEANS = f"{{E({TOP}) for n in range(1, inf) {LIST}}}"

mean_maximum = paper.claim(
    "model.spike.maximum",
    place=PLACE,
    says="Any finitely many bounded multiples of a standard normal variable have a small mean maximum.",
    given={**NORMAL, "h": "(vector -> real)[]", "n": "integer"},
    assume=["normal(X, 0, 1)", "bounded(K, 4)", "n >= 1", "all(h[j] in K for j in range(n))"],
    let=GAUSSIAN,
    claim=f"E({TOP}) <= 16",
    uses=[
        size,
        Have("all(-4*abs(X) <= G(h[j]) <= 4*abs(X) for j in range(n))", by=[two_points.bounded_at.at(f="h[j]", c=4)]),
        Have(f"-4*abs(X) <= {TOP} <= 4*abs(X)", at=["0"]),
        Have(f"integrable({TOP})", using=[f"-4*abs(X) <= {TOP} <= 4*abs(X)"]),
        Pointwise(f"E({TOP}) <= 4*E(abs(X))"),
    ],
)

gauss = paper.claim(
    "model.spike.gauss",
    place=PLACE,
    says="A bounded class of constants has a bounded Gaussian average.",
    given=NORMAL,
    assume=["normal(X, 0, 1)", "bounded(K, 4)", "f in K"],
    let=GAUSSIAN,
    claim="gauss(G, K) <= 16",
    uses=[
        Have(f"all(E({TOP}) <= 16 for n in range(1, inf) {LIST})", by=[mean_maximum]),
        Let(row="[f for j in integers]"),
        mean_maximum.at(h="row", n=1),
        Let(first="E(max(G(f) for j in range(1)))"),
        Have(f"first in {MEANS}", at=["1", "row"]),
        Pointwise(
            f"sup(m for m in {MEANS}) <= 16",
            by=[Obtain(f"any(m == E({TOP}) for n in range(1, inf) {LIST})"), mean_maximum],
            at=["first"],
        ),
        Unfold("gauss"),
    ],
)

rademacher = paper.claim(
    "model.spike.rademacher",
    place=PLACE,
    says="A bounded class has a Rademacher average of at most √N times its bound.",
    assume=["signs(eps, N)", "N >= 1", "bounded(K, 4)", "f in K"],
    claim="rademacher_mean(Z, eps, N, K) <= 4*sqrt(N)",
    uses=[
        Have(
            f"all(abs({radii.signed()}) <= 4*N for h in K)",
            by=[
                Have(
                    "all(-4 <= eps[i]*h(Z[i]) <= 4 for i in range(N))",
                    by=[classes.sign_size.at(n="N"), two_points.bounded_at.at(f="h", z0="Z[i]", c=4)],
                ),
                Have("-4*N <= sum(eps[i]*h(Z[i]) for i in range(N)) <= 4*N"),
            ],
        ),
        Have(f"rademacher_mean(Z, eps, N, K) == E({largest('K')})/sqrt(N)", by=[Unfold("rademacher_mean")]),
    ],
)

BALL = "ball(P, differences(H), s)"
CLASS = [TWO, "bounded(F, 1)", "u0 in U"]

local = paper.claim(
    "model.spike.ball",
    place=PLACE,
    says="Each ball of H - H is bounded and holds 0.",
    assume=[*CLASS, "s >= 0"],
    let=H,
    claim=f"0*(u0 - u0) in {BALL} and bounded({BALL}, 4)",
    uses=[
        two_points.square_integrable.at(K="differences(H)", Y="u0"),
        two_points.bounded_hull,
        setting.hull,
        radii.zero,
        radii.centre.at(K="differences(H)", f="u0 - u0", r="s"),
        Have(f"all(f in differences(H) for f in {BALL})", by=[radii.of_ball.at(K="differences(H)", r="s")]),
        Unfold("bounded"),
    ],
)

ON_THE_BALL = {"K": BALL, "f": "0*(u0 - u0)"}
SIGNS = Have("iid(Z, N, P) and signs(eps, N)", by=[Unfold("signed_sample")])

quadratic = paper.claim(
    "model.spike.r_Q",
    place=PLACE,
    says="r_Q1 and r_Q2 are bounded in terms of their constants alone.",
    given=NORMAL,
    assume=[*CLASS, SIGNED, "normal(X, 0, 1)", "N >= 1", "r > 0", "c2*r >= 16", "c3*r >= 4"],
    let={**H, **GAUSSIAN},
    claim="0 <= r_Q1(P, F, G, N, c2) <= r and 0 <= r_Q2(P, F, Z, eps, N, c3) <= r",
    uses=[
        SIGNS,
        Have("16 <= c2*sqrt(N)*r and 4*sqrt(N) <= c3*sqrt(N)*r", using=["N >= 1", "c2*r >= 16", "c3*r >= 4"]),
        Have(f"all(gauss(G, {BALL}) <= 16 for s in interval(0, inf))", by=[local, gauss.at(**ON_THE_BALL)]),
        Have(
            f"all(rademacher_mean(Z, eps, N, {BALL}) <= 4*sqrt(N) for s in interval(0, inf))",
            by=[local, rademacher.at(**ON_THE_BALL)],
        ),
        Have("gauss(G, ball(P, differences(H), r)) <= 16", at=["r"]),
        Have("rademacher_mean(Z, eps, N, ball(P, differences(H), r)) <= 4*sqrt(N)", at=["r"]),
        radii.r_Q1_least.at(zeta="c2"),
        radii.r_Q2_least.at(zeta="c3"),
    ],
)

around = paper.claim(
    "model.spike.around",
    place=PLACE,
    says="The class around a centre is bounded by 2.",
    assume=[*CLASS, "w in around(P, F, u0, r)"],
    let=H,
    claim="abs(w(z0)) <= 2",
    uses=[
        two_points.square_integrable.at(K="F", Y="u0"),
        two_points.bounded_hull,
        radii.of_around,
        basics.as_multiple("w", "shifted(U, u0)", f="v"),
        Obtain("any(v == f - u0 for f in U)", by=[Unfold("shifted")]),
        two_points.bounded_at.at(K="U", c=1),
        two_points.bounded_at.at(K="U", f="u0", c=1),
        Have("abs(v(z0)) <= 2 and w(z0) == t*v(z0)"),
    ],
)

multiplier = paper.claim(
    "model.spike.r_M",
    place=PLACE,
    says="A spike that is rare enough leaves r_M small, however large it makes the mean of Y.",
    assume=[*CLASS, SIGNED, "Y(z0) == 0", "N >= 1", "r > 0", "2*abs(u0(z0)) <= zeta*r**2", "N*p <= delta"],
    let=U,
    claim="0 <= r_M(P, Y, F, Z, eps, N, zeta, delta, u0) <= r",
    uses=[
        SIGNS,
        two_points.square_integrable.at(K="F"),
        radii.miss_is,
        blank.rare,
        Let(b="zeta*r**2"),
        Have(
            f"implies({misses('r')}, not {blank.blank('Z')})",
            by=[
                Obtain(misses("r")),
                around,
                Have(
                    f"implies({blank.blank('Z')}, abs({signed_sum('w')}) <= N*b)",
                    by=[
                        Have(
                            "all(-b <= eps[i]*(u0(Z[i]) - Y(Z[i]))*w(Z[i]) <= b for i in range(N))",
                            by=[
                                classes.sign_size.at(n="N"),
                                Have("Z[i] == z0"),
                                Have("u0(Z[i]) == u0(z0) and Y(Z[i]) == 0 and w(Z[i]) == w(z0)"),
                            ],
                        ),
                        Have(f"-N*b <= {signed_sum('w')} <= N*b"),
                    ],
                ),
                Have(f"abs({signed_sum('w')}) > N*b", using=[radii.too_large("w", "r"), "N >= 1"]),
            ],
        ),
        radii.r_M_least,
    ],
)

every_centre = paper.claim(
    "model.spike.sup_r_M",
    place=PLACE,
    says="Even at the worst centre, r_M is bounded in terms of its constant alone.",
    assume=[TWO, "bounded(F, 1)", "u in U", SIGNED, "Y(z0) == 0", "N >= 1", "r > 0", "2 <= zeta*r**2", "N*p <= delta"],
    let=U,
    claim="0 <= sup_r_M(P, Y, F, Z, eps, N, zeta, delta) <= r",
    uses=[
        two_points.bounded_hull,
        Have(
            "all(0 <= r_M(P, Y, F, Z, eps, N, zeta, delta, u0) <= r for u0 in U)",
            by=[two_points.bounded_at.at(K="U", f="u0", c=1), multiplier],
        ),
        Unfold("sup_r_M"),
    ],
)


def space(size: str, chance: str) -> Use:
    """The construction of two samples of this size from two points, the second of which has this chance."""
    return samples.finite_space.at(M=2, n=size, w=f"[({chance} if j == 1 else 1 - {chance}) for j in integers]")


constructed = paper.claim(
    "model.constructed",
    place=PLACE,
    says="Two orthonormal points are different, and the first is a unit vector.",
    given={"p": "vector[]"},
    assume=[
        "all(dot(p[j], p[k]) == (1 if j == k else 0) for j in range(2) for k in range(2))",
        "any(P == p[j] for j in range(2))",
        "all(Pr(P == p[j]) == (s if j == 1 else 1 - s) for j in range(2))",
    ],
    claim="two_valued(P, p[0], p[1], s) and p[1] != p[0] and norm(p[0])**2 == 1",
    uses=[
        Have("dot(p[0], p[0]) == 1 and dot(p[1], p[0]) == 0"),
        Have("Pr(P == p[0]) == 1 - s", at=["0"]),
        Have("P == p[0] or P == p[1]", by=[Obtain("any(P == p[j] for j in range(2))"), Have("j == 0 or j == 1")]),
        Unfold("two_valued"),
    ],
)

along = paper.claim(
    "model.along",
    place=PLACE,
    says="A standard normal vector is a standard normal variable along a unit vector.",
    given={"g": "random vector"},
    assume=["standard(g)", "norm(z0)**2 == 1"],
    claim="normal(dot(g, z0), 0, 1)",
    uses=[Have("normal(dot(g, z0), 0, norm(z0)**2)", by=[Unfold("standard")])],
)

named = paper.claim(
    "model.samples",
    place=PLACE,
    says="The constructed samples are those that the statements ask for.",
    assume=["iid(Z, N, P)", "iid(Z2, N, P)", "signs(eps, N)", "independent(Z, eps)", "independent(Z, Z2)"],
    claim=f"{SIGNED} and two_samples(Z, Z2, N, P)",
    uses=[Unfold("signed_sample", "two_samples")],
)


def in_the_space(chance: str) -> list[Step]:
    return [constructed.at(s=chance), named]
