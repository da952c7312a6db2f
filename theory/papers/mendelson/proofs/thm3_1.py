"""The steps behind Theorem 3.1, and behind the bound under the small-ball condition that section 3.1 starts from.

The paper goes through a net and Lemma 3.3. The theorem is derived another way: clip each square at τ² times its
mean, and apply contraction and Bousquet's inequality.
"""

from theory import Have, Let, Pointwise, Unfold
from theory.papers.mendelson.definitions import SIGNED, paper
from theory.papers.mendelson.proofs import basics, sec3
from theory.papers.mendelson.statements import theorem_3_1
from theory.papers.mendelson.statements.theorem_3_1 import GAUSS, RADEMACHER, STAR
from theory.papers.textbook import truncation

PLACE = "our proof of Theorem 3.1"


def clipped_sum(value: str) -> str:
    return f"sum(min({value}**2, T**2) for i in range(N))"


unclipped = paper.claim(
    "thm3_1.unclipped",
    place=PLACE,
    says="An empirical square is at least that of any multiple, clipped and scaled back.",
    assume=["N >= 1", "t > 0", f"{clipped_sum('(t*f(D[i]))')} >= N*c*(t*x)**2"],
    claim="emp_square(D, N, f) >= c*x**2",
    uses=[
        Let(A="sum(f(D[i])**2 for i in range(N))"),
        Pointwise(f"{clipped_sum('(t*f(D[i]))')} <= t**2*A"),
        Have("N*c*(t*x)**2 <= t**2*A"),
        Have("A/N >= c*x**2", using=["N*c*(t*x)**2 <= t**2*A", "N >= 1", "t > 0"]),
        Unfold("emp_square"),
    ],
)


is_defined = paper.claim(
    "thm3_1.defined",
    place=PLACE,
    says="A bound on the squares of a class with norms makes sense on any sample.",
    assume=["defined(ball(P, K, r))", "N >= 1"],
    claim="defined(squares_above(P, K, D, N, r, c))",
    uses=[Have("all(l2(P, f) >= 0 for f in K)", by=[sec3.has_norm]), Unfold("squares_above", "emp_square")],
)


def on_the_sphere(points: str, c: str) -> str:
    return f"all(implies(l2(P, w) == r, {clipped_sum(f'w({points}[i])')} >= N*({c})*r**2) for w in ball(P, K, r))"


clipping = paper.claim(
    "thm3_1.clipping",
    place=PLACE,
    says="In a star-shaped class, a lower bound on the clipped squares of norm r holds for all squares beyond it.",
    assume=["star_shaped(K)", "N >= 1", "r > 0", on_the_sphere("D", "c")],
    claim="squares_above(P, K, D, N, r, c)",
    uses=[
        Have("all(l2(P, f) >= 0 for f in K)", by=[sec3.has_norm]),
        Have(
            "all(implies(l2(P, f) >= r, emp_square(D, N, f) >= c*l2(P, f)**2) for f in K)",
            by=[
                Let(**sec3.SHRINKING),
                sec3.shrunk,
                Have("t*l2(P, f) == r", using=["l2(P, f) >= r", "r > 0"]),
                Have(f"{clipped_sum('(t*f(D[i]))')} >= N*c*r**2", at=["t*f"]),
                unclipped.at(x="l2(P, f)"),
            ],
        ),
        Unfold("squares_above"),
    ],
)

CLIPPED = "min(w(P)**2, T**2)"

clipped = paper.claim(
    "thm3_1.clipped",
    place=PLACE,
    says="In a star-shaped class, each empirical square above the fixed point is almost at least its mean, for any "
    "level τ of clipping.",
    assume=[
        SIGNED,
        "star_shaped(K)",
        "r > 0",
        "tau > 0",
        "2 <= q <= 4",
        "L >= 1",
        "equivalent(P, K, q, L)",
        "N >= 1",
        RADEMACHER,
    ],
    let={"x": "(L/tau)**q"},
    constants={"a": "4", "b": "8"},
    too_tight={"a": "3.7", "b": "7.9"},
    claim="squares_above(P, K, Z, N, r, 1 - a*tau**2*x - b*tau*zeta)",
    failure="exp(-N*x)",
    uses=[
        Let(T="tau*r", c="1 - a*tau**2*x - b*tau*zeta", s="3/2*N*x*T**2"),
        Have("x > 0 and T > 0", using=["L >= 1", "tau > 0", "r > 0"]),
        Have("s >= 0 and 2*N*(x*T**4)*(N*x) <= s**2", using=["x > 0", "N >= 1", "L >= 1", "tau > 0"]),
        is_defined.at(D="Z"),
        *sec3.FROM_THE_FIXED_POINT,
        Have(
            f"all(E({CLIPPED}) >= l2(P, w)**2 - x*T**2 and E({CLIPPED}**2) <= x*T**4 for w in ball(P, K, r))",
            by=[
                sec3.in_ball.at(f="w"),
                sec3.moment.at(f="w"),
                sec3.second_moment.at(f="w"),
                truncation.moments.at(f="w", p="x"),
            ],
        ),
        truncation.uniform_squares.at(**sec3.ON_THE_BALL, n="N", v="x*T**4", x="N*x"),
        Have(
            on_the_sphere("Z", "c"),
            by=[
                Let(A=clipped_sum("w(Z[i])"), m=f"E({CLIPPED})"),
                Have("m >= r**2 - x*T**2"),
                Have("A >= N*m - 8*T*(zeta*N*r) - s - 4*T**2*(N*x)/3"),
                Have(
                    "A >= N*c*r**2",
                    using=[
                        "A >= N*m - 8*T*(zeta*N*r) - s - 4*T**2*(N*x)/3",
                        "m >= r**2 - x*T**2",
                        *("N >= 1", "x > 0", "L >= 1", "tau > 0"),
                    ],
                ),
            ],
        ),
        clipping.at(D="Z"),
    ],
)

weaker = paper.claim(
    "thm3_1.weaker",
    place=PLACE,
    says="A lower bound on the squares may be lowered.",
    assume=["squares_above(P, K, D, N, r, c)", "b <= c"],
    claim="squares_above(P, K, D, N, r, b)",
    uses=[Unfold("squares_above")],
)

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
    let=STAR,
    claim="squares_above(P, K, Z, N, r, 1 - (4*L**2 + 8*L)*zeta**loss)",
    failure="exp(-zeta**rate*N)",
    uses=[
        basics.star.at(K="F"),
        basics.star_differences.at(K="star(F)"),
        Let(tau="L*zeta**(-s)", x="(L/tau)**q", y="zeta**loss"),
        level,
        Have("x == zeta**rate and tau**2*x == L**2*y"),
        Have("zeta**(1 - s) <= y", using=["0 < zeta < 1", "loss <= 1 - s"]),
        Have("tau*zeta <= L*y"),
        is_defined.at(D="Z", c="1 - (4*L**2 + 8*L)*y"),
        clipped,
        weaker.at(D="Z", c="1 - 4*tau**2*x - 8*tau*zeta", b="1 - (4*L**2 + 8*L)*y"),
    ],
)

theorem_3_1.printed.derive([powers.at(s="1/(2*(q - 1))", rate="gamma1", loss="gamma2")], spare=GAUSS)

theorem_3_1.sharp.derive([powers.at(s="c/(2*(q - 1))", rate="c*gamma1", loss="c*gamma2")], too_tight={"c": "2.1"})

WITH_ZERO = "{g for g in functions(vectors, reals) if g in K or g == [0 for x in vectors]}"

often_large = paper.claim(
    "sec3_1.often_large",
    place="start of sections 3.1 and 3.2",
    says="The small-ball condition holds for the members themselves, as differences from 0.",
    assume=["small_ball(P, K, kappa0, epsilon)", "f in K"],
    claim="Pr(abs(f(P)) >= kappa0*l2(P, f)) >= epsilon",
    uses=[
        Let(S=WITH_ZERO, g="[0 for x in vectors]"),
        basics.difference_in.at(K="S"),
        Have("chance_from(P, f, kappa0*l2(P, f)) >= epsilon", by=[Unfold("small_ball")], at=["f"]),
        Unfold("chance_from"),
    ],
)

small_ball = paper.claim(
    "sec3_1.small_ball",
    place="start of sections 3.1 and 3.2",
    says="Under the small-ball condition, each empirical square above the fixed point is at least a fixed part of its "
    "mean.",
    assume=[
        SIGNED,
        "star_shaped(K)",
        "kappa0 > 0",
        "0 < epsilon <= 1",
        "small_ball(P, K, kappa0, epsilon)",
        "N >= 1",
        "r > 0",
        RADEMACHER,
    ],
    spare=["epsilon <= 1"],
    let={"zeta": "kappa0*epsilon/128"},
    constants={"c": "8"},
    claim="squares_above(P, K, Z, N, r, kappa0**2*epsilon/c)",
    failure="exp(-N*epsilon**2/16)",
    uses=[
        Let(T="kappa0*r", s="N*epsilon*T**2/2", y="N*epsilon**2/16"),
        Have(
            "T > 0 and y > 0 and s >= 0 and 2*N*T**4*y <= s**2", using=["kappa0 > 0", "r > 0", "epsilon > 0", "N >= 1"]
        ),
        is_defined.at(D="Z", c="kappa0**2*epsilon/c"),
        *sec3.FROM_THE_FIXED_POINT,
        Have(
            f"all(E({CLIPPED}**2) <= T**4 for w in ball(P, K, r))",
            by=[Have(f"0 <= {CLIPPED}**2 <= T**4", using=["T > 0"])],
        ),
        truncation.uniform_squares.at(**sec3.ON_THE_BALL, n="N", v="T**4", x="y"),
        Have("all(l2(P, w) <= r for w in ball(P, K, r))", by=[sec3.in_ball.at(f="w")]),
        Have(
            on_the_sphere("Z", "kappa0**2*epsilon/c"),
            by=[
                sec3.in_ball.at(f="w"),
                often_large.at(f="w"),
                Let(A=clipped_sum("w(Z[i])"), large="abs(w(P)) >= kappa0*l2(P, w)"),
                Have(f"T**2*(1 if large else 0) <= {CLIPPED} <= T**2", using=["l2(P, w) == r", "kappa0 > 0", "r > 0"]),
                Pointwise(f"T**2*E(1 if large else 0) <= E({CLIPPED})"),
                Let(m=f"E({CLIPPED})"),
                Have("m >= T**2*epsilon"),
                Have("A >= N*m - 8*T*(zeta*N*r) - s - 4*T**2*y/3"),
                Have(
                    "A >= N*(kappa0**2*epsilon/c)*r**2",
                    using=[
                        "A >= N*m - 8*T*(zeta*N*r) - s - 4*T**2*y/3",
                        "m >= T**2*epsilon",
                        "N >= 1",
                        "0 < epsilon <= 1",
                    ],
                ),
            ],
        ),
        clipping.at(D="Z", c="kappa0**2*epsilon/c"),
    ],
)
