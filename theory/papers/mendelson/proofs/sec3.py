"""What the proofs of section 3 share: the paper's norms and averages in the textbook's terms, and rescaling."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import SIGNED, paper
from theory.papers.mendelson.proofs import basics
from theory.papers.mendelson.statements.theorem_3_1 import RADEMACHER
from theory.papers.textbook import classes, norms
from theory.papers.textbook.classes import indexed

PLACE = "basic facts of section 3"

second_moment = paper.claim(
    "sec3.second_moment",
    place=PLACE,
    says="The square of the norm is the second moment.",
    assume=["defined(l2(P, f))"],
    claim="l2(P, f) >= 0 and E(f(P)**2) == l2(P, f)**2 and lp(f(P), 2) == l2(P, f)",
    uses=[Have("integrable(f(P)**2)", by=[Unfold("l2")]), basics.norm, norms.square.at(X="f(P)")],
)

same_norm = paper.claim(
    "sec3.same_norm",
    place=PLACE,
    says="The L_q norm of a function is that of its value at the random point.",
    assume=["defined(lp_norm(P, f, q))"],
    claim="lp(f(P), q) == lp_norm(P, f, q)",
    uses=[Unfold("lp", "lp_norm")],
)

equivalent = paper.claim(
    "sec3.equivalent",
    place=PLACE,
    says="Norm equivalence on a class holds for each member.",
    assume=["equivalent(P, K, q, L)", "f in K"],
    claim="lp_norm(P, f, q) <= L*l2(P, f)",
    uses=[Unfold("equivalent")],
)

moment = paper.claim(
    "sec3.moment",
    place=PLACE,
    says="Under norm equivalence, a member of norm at most r has a small q-th moment beside the level τr.",
    assume=["equivalent(P, K, q, L)", "f in K", "l2(P, f) <= r", "q > 0", "L > 0", "r > 0", "tau > 0"],
    claim="E(abs(f(P))**q) <= (L/tau)**q*(tau*r)**q",
    uses=[
        equivalent,
        same_norm,
        norms.moment.at(X="f(P)", B="L*r"),
        Have("(L*r)**q == (L/tau)**q*(tau*r)**q", using=["L > 0", "r > 0", "tau > 0"]),
    ],
)

in_ball = paper.claim(
    "sec3.in_ball",
    place=PLACE,
    says="A member of a ball is a member of small norm.",
    assume=["f in ball(P, K, r)"],
    claim="f in K and l2(P, f) <= r",
    uses=[Unfold("ball")],
)

into_ball = paper.claim(
    "sec3.into_ball",
    place=PLACE,
    says="A member of small norm is in the ball.",
    assume=["defined(ball(P, K, r))", "f in K", "l2(P, f) <= r"],
    claim="f in ball(P, K, r)",
    uses=[Unfold("ball")],
)

has_norm = paper.claim(
    "sec3.has_norm",
    place=PLACE,
    says="To speak of a ball in a class is to give each member a norm.",
    assume=["defined(ball(P, K, r))", "f in K"],
    claim="l2(P, f) >= 0",
    uses=[Have("defined(l2(P, f))", by=[Unfold("ball")]), second_moment],
)

SHRINKING = {"t": "r/max(l2(P, f), r)"}

shrunk = paper.claim(
    "sec3.shrunk",
    place=PLACE,
    says="A member of a star-shaped class shrinks into the ball, and onto its sphere if it was outside.",
    assume=["star_shaped(K)", "defined(ball(P, K, r))", "f in K", "r > 0"],
    let=SHRINKING,
    claim="0 < t <= 1 and t*f in ball(P, K, r) and l2(P, t*f) == min(l2(P, f), r)",
    uses=[
        has_norm,
        Have("0 < t <= 1 and t*l2(P, f) == min(l2(P, f), r)", using=["r > 0", "l2(P, f) >= 0"]),
        basics.shrunk,
        has_norm.at(f="t*f"),
        second_moment,
        second_moment.at(f="t*f"),
        Pointwise("E((t*f(P))**2) == t**2*E(f(P)**2)"),
        Let(x="l2(P, f)", y="l2(P, t*f)"),
        Have("y**2 == t**2*x**2"),
        Have("y == t*x", using=["y**2 == t**2*x**2", "y >= 0", "x >= 0", "t > 0", "r > 0"]),
        into_ball.at(f="t*f"),
    ],
)

SUM = "sum(eps[i]*h(Z[i]) for i in range(N))"
LARGEST = f"sup(abs({SUM}) for h in K)"

one_sided = paper.claim(
    "sec3.one_sided",
    place=PLACE,
    says="A class with a Rademacher average has a member, and the average bounds the one without absolute values.",
    assume=["rademacher_mean(Z, eps, N, K) <= B"],
    claim=f"B >= 0 and any(u in K for u in functions(vectors, reals)) and E(sup({SUM} for h in K)) <= B*sqrt(N)",
    uses=[
        Have(f"E({LARGEST})/sqrt(N) <= B", by=[Unfold("rademacher_mean")]),
        Let(A=f"E({LARGEST})"),
        Have("A <= B*sqrt(N)", using=["A/sqrt(N) <= B", "N >= 1"]),
        Obtain("any(u in K for u in functions(vectors, reals))"),
        Have(
            f"all(abs({SUM}) <= {LARGEST} for h in K)",
            by=[],
        ),
        Have(f"{LARGEST} >= 0", at=["u"]),
        Pointwise("A >= 0"),
        Have("B >= 0", using=["0 <= A <= B*sqrt(N)", "N >= 1"]),
        classes.dominated_supremum.at(F="K", T=indexed(SUM, "h"), Y=LARGEST, m="B*sqrt(N)"),
        Have("any(h in K for h in functions(vectors, reals))", at=["u"]),
    ],
)

signed = paper.claim(
    "sec3.signed",
    place=PLACE,
    says="The parts of a sample with signs.",
    assume=[SIGNED],
    claim="iid(Z, N, P) and signs(eps, N) and independent(Z, eps)",
    uses=[Unfold("signed_sample")],
)

fixed_point = paper.claim(
    "sec3.fixed_point",
    place=PLACE,
    says="The condition on the Rademacher average, without its roots.",
    assume=[RADEMACHER, "N >= 1"],
    claim="any(u in ball(P, K, r) for u in functions(vectors, reals))"
    f" and E(sup({SUM} for h in ball(P, K, r))) <= zeta*N*r",
    uses=[
        one_sided.at(K="ball(P, K, r)", B="zeta*sqrt(N)*r"),
        Have("zeta*sqrt(N)*r*sqrt(N) == zeta*N*r", using=["N >= 1"]),
    ],
)

# After these steps, the textbook's results on a class apply to the ball, with the values ON_THE_BALL.
FROM_THE_FIXED_POINT = [signed, fixed_point, Obtain("any(u in ball(P, K, r) for u in functions(vectors, reals))")]
ON_THE_BALL = {"F": "ball(P, K, r)", "R": "zeta*N*r"}
