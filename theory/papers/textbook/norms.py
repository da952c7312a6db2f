"""The L_q norms of a random number, and the inequalities of Hölder, Lyapunov, Minkowski, Markov and Paley-Zygmund."""

from theory import Cases, Have, Let, Pointwise, Unfold
from theory.papers.textbook import moments
from theory.papers.textbook.definitions import paper

ONE, TWO = moments.ONE, moments.TWO

lp = paper.define(
    "lp(X, q)",
    "E(abs(X)**q)**(1/q)",
    given=ONE,
    says="the L_q norm of X",
    latex=r"\lVert #1 \rVert_{#2}",
)

dominated = paper.claim(
    "norms.dominated",
    says="What is no larger in size than an integrable variable is integrable, and has no larger a mean.",
    given=TWO,
    assume=["abs(X) <= Y", "E(Y) <= m"],
    claim="E(X) <= m",
)

power = paper.claim(
    "norms.power",
    says="A norm is not negative, and its q-th power is the q-th moment.",
    given=ONE,
    assume=["q > 0", "defined(lp(X, q))"],
    claim="lp(X, q) >= 0 and lp(X, q)**q == E(abs(X)**q)",
    uses=[Unfold("lp"), Let(m="E(abs(X)**q)"), Have("m >= 0"), Have("m**(1/q) >= 0 and (m**(1/q))**q == m")],
)

at_most = paper.claim(
    "norms.at_most",
    says="A bound on a moment bounds the norm.",
    given=ONE,
    assume=["q > 0", "B >= 0", "E(abs(X)**q) <= B**q"],
    claim="lp(X, q) <= B",
    uses=[
        Let(m="E(abs(X)**q)"),
        Have("m >= 0"),
        Have("m**(1/q) <= B", using=["m >= 0", "m <= B**q", "q > 0", "B >= 0"]),
        Unfold("lp"),
    ],
)

moment = paper.claim(
    "norms.moment",
    says="A bound on a norm bounds the moment.",
    given=ONE,
    assume=["q > 0", "lp(X, q) <= B"],
    claim="B >= 0 and E(abs(X)**q) <= B**q",
    uses=[Unfold(), power, Have("lp(X, q)**q <= B**q", using=["0 <= lp(X, q) <= B", "q > 0"])],
)

square = paper.claim(
    "norms.square",
    says="The L₂ norm is the root of the mean square.",
    given=ONE,
    assume=["integrable(X**2)"],
    claim="lp(X, 2) >= 0 and lp(X, 2)**2 == E(X**2)",
    uses=[Have("E(abs(X)**2) == E(X**2)"), Have("defined(lp(X, 2))", by=[Unfold("lp")]), Unfold(), power.at(q=2)],
)

mean_square = paper.claim(
    "norms.mean_square",
    says="The same, from the norm.",
    given=ONE,
    assume=["defined(lp(X, 2))"],
    claim="lp(X, 2) >= 0 and E(X**2) == lp(X, 2)**2",
    uses=[Unfold(), power.at(q=2), Have("E(X**2) == E(abs(X)**2)")],
)

scaling = paper.claim(
    "norms.scaling",
    says="A norm is homogeneous.",
    given=ONE,
    assume=["q > 0", "defined(lp(X, q))"],
    claim="lp(c*X, q) == abs(c)*lp(X, q)",
    uses=[
        Unfold(),
        power,
        Let(m="E(abs(X)**q)", k="abs(c)**q"),
        Have("m >= 0 and k >= 0"),
        Have("abs(c*X)**q == k*abs(X)**q", using=["q > 0"]),
        Have("E(abs(c*X)**q) == k*m", using=["abs(c*X)**q == k*abs(X)**q", "q > 0"]),
        Let(y="E(abs(c*X)**q)"),
        Have("y**(1/q) == abs(c)*m**(1/q)", using=["y == k*m", "m >= 0", "q > 0"]),
        Unfold("lp"),
    ],
)

lyapunov = paper.claim(
    "norms.lyapunov",
    says="Lyapunov's inequality: the norms grow with q.",
    given=ONE,
    assume=["0 < p <= q", "defined(lp(X, q))"],
    claim="lp(X, p) <= lp(X, q)",
    uses=[
        Unfold(),
        Cases(
            "p < q",
            then=[
                power,
                Let(B="lp(X, q)", m="E(abs(X)**q)"),
                Have("0 < p/q < 1", using=["0 < p < q"]),
                moments.hoelder.at(f="abs(X)**p", g="abs(X)**q", h=1, p="p/q"),
                Have("m**(p/q) == B**p", using=["B**q == m", "B >= 0", "0 < p < q"]),
                at_most.at(q="p"),
            ],
            otherwise=[Have("p == q")],
        ),
    ],
)

hoelder = paper.claim(
    "norms.hoelder",
    says="Hölder's inequality.",
    given=TWO,
    assume=["p > 1", "1/p + 1/q == 1", "defined(lp(X, p))", "defined(lp(Y, q))"],
    claim="E(abs(X*Y)) <= lp(X, p)*lp(Y, q)",
    uses=[
        Unfold(),
        Have("q > 0 and 0 < 1/p < 1", using=["p > 1", "1/p + 1/q == 1"]),
        power.at(q="p"),
        power.at(X="Y"),
        Have("(abs(X)**p)**(1/p) == abs(X)", using=["p > 1"]),
        Have("1 - 1/p == 1/q"),
        Have("(abs(Y)**q)**(1/q) == abs(Y)", using=["q > 0"]),
        Have("(abs(Y)**q)**(1 - 1/p) == (abs(Y)**q)**(1/q)", using=["q > 0", "p > 1", "1 - 1/p == 1/q"]),
        moments.hoelder.at(f="abs(X*Y)", g="abs(X)**p", h="abs(Y)**q", p="1/p"),
        Let(G="E(abs(X)**p)", H="E(abs(Y)**q)"),
        Have("G**(1/p) == lp(X, p)", using=["lp(X, p) >= 0", "lp(X, p)**p == G", "p > 1"]),
        Have(
            "H**(1 - 1/p) == lp(Y, q)", using=["lp(Y, q) >= 0", "lp(Y, q)**q == H", "q > 0", "p > 1", "1/p + 1/q == 1"]
        ),
    ],
)

convex_power = paper.claim(
    "norms.convex_power",
    says="A power from the first on is convex.",
    assume=["x >= 0", "y >= 0", "0 <= t <= 1", "q >= 1"],
    claim="(t*x + (1 - t)*y)**q <= t*x**q + (1 - t)*y**q",
)

scaled_power = paper.claim(
    "norms.scaled_power",
    says="A power keeps the order.",
    assume=["0 <= x <= s*z", "s > 0", "q > 0"],
    claim="x**q <= s**q*z**q",
    uses=[Have("z >= 0"), Have("x**q <= (s*z)**q")],
)

minkowski = paper.claim(
    "norms.minkowski",
    says="Minkowski's inequality.",
    given=TWO,
    assume=["q >= 1", "defined(lp(X, q))", "defined(lp(Y, q))"],
    claim="lp(X + Y, q) <= lp(X, q) + lp(Y, q)",
    uses=[
        Unfold(),
        power,
        power.at(X="Y"),
        Have(
            "lp(X + Y, q) <= a + b",
            fix="a, b",
            assume=["a > lp(X, q)", "b > lp(Y, q)"],
            by=[
                Have("a > 0 and b > 0"),
                moment.at(B="a"),
                moment.at(X="Y", B="b"),
                Let(t="a/(a + b)", c="(a + b)**q", x="abs(X)/a", y="abs(Y)/b", A="c*t/a**q", B="c*(1 - t)/b**q"),
                Have("0 <= t <= 1 and c > 0 and A >= 0 and B >= 0", using=["a > 0", "b > 0"]),
                convex_power,
                Let(z="t*x + (1 - t)*y"),
                Have("z >= 0 and abs(X + Y) <= (a + b)*z", using=["a > 0", "b > 0"]),
                scaled_power.at(x="abs(X + Y)", s="a + b"),
                Have("c*(t*x**q + (1 - t)*y**q) == A*abs(X)**q + B*abs(Y)**q", using=["a > 0", "b > 0", "q >= 1"]),
                Have("abs(X + Y)**q <= A*abs(X)**q + B*abs(Y)**q"),
                Have("A*a**q + B*b**q == c", using=["a > 0", "b > 0"]),
                Have("E(A*abs(X)**q + B*abs(Y)**q) <= c"),
                dominated.at(X="abs(X + Y)**q", Y="A*abs(X)**q + B*abs(Y)**q", m="c"),
                at_most.at(X="X + Y", B="a + b"),
            ],
        ),
        Have("defined(lp(X + Y, q))", at=["lp(X, q) + 1", "lp(Y, q) + 1"]),
        Let(d="(lp(X + Y, q) - lp(X, q) - lp(Y, q))/3"),
        Cases(
            "d > 0", then=[Have("lp(X + Y, q) <= lp(X, q) + d + (lp(Y, q) + d)", at=["lp(X, q) + d", "lp(Y, q) + d"])]
        ),
    ],
)

continuity = paper.cited(
    "right_continuity",
    says="A distribution function is continuous from the right.",
    reference="Billingsley, Probability and Measure, third edition (1995), Section 14",
    given=ONE,
    assume=["all(Pr(X > t) <= p for t in interval(s, inf))"],
    claim="Pr(X > s) <= p",
)

markov = paper.claim(
    "norms.markov",
    says="A variable rarely exceeds a multiple of its norm.",
    given=ONE,
    assume=["q > 0", "lp(X, q) <= B", "tau > 0"],
    claim="Pr(abs(X) > tau*B) <= 1/tau**q",
    uses=[
        Unfold(),
        moment,
        Let(Y="abs(X)**q"),
        Have("Y >= 0", using=["q > 0"]),
        Have("tau**q > 0", using=["tau > 0"]),
        Cases(
            "B > 0",
            then=[
                moments.markov.at(X="Y", m="B**q", t="(tau*B)**q"),
                Have("Pr(abs(X) > tau*B) <= Pr(Y >= (tau*B)**q)", using=["q > 0", "B > 0", "tau > 0"]),
                Have("B**q/(tau*B)**q == 1/tau**q", using=["B > 0", "tau > 0"]),
            ],
            otherwise=[
                Have("B == 0 and E(Y) <= 0"),
                Have(
                    "all(Pr(abs(X) > t) <= 0 for t in interval(0, inf))",
                    by=[
                        moments.markov.at(X="Y", m=0, t="t**q"),
                        Have("Pr(abs(X) > t) <= Pr(Y >= t**q)", using=["q > 0", "t > 0"]),
                    ],
                ),
                continuity.at(X="abs(X)", s=0, p=0),
                Have("Pr(abs(X) > tau*B) <= Pr(abs(X) > 0)", using=["B == 0"]),
            ],
        ),
    ],
)

EQUIVALENT = ["q > 2", "L >= 1", "lp(X, q) <= L*lp(X, 2)"]

unpowered = paper.claim(
    "norms.interpolation.powers",
    says="The algebra of the next result.",
    assume=["q > 2", "L >= 1", "r > 0", "m >= 0", "r**2 <= m**((q - 2)/(q - 1))*((L*r)**q)**(1 - (q - 2)/(q - 1))"],
    claim="m >= L**(-q/(q - 2))*r",
    uses=[
        Let(p="(q - 2)/(q - 1)", k="((L*r)**q)**(1 - p)", y="L**(-q/(q - 2))*r"),
        Have("p > 0 and k > 0 and y > 0"),
        Have("y**p*k == r**2", using=["q > 2", "L >= 1", "r > 0"]),
        Have("y**p <= m**p", using=["y**p*k == r**2", "r**2 <= m**p*k", "k > 0", "y > 0", "m >= 0", "p > 0"]),
        Have("y <= m", using=["y**p <= m**p", "y > 0", "m >= 0", "p > 0"]),
    ],
)

interpolation = paper.claim(
    "norms.interpolation",
    says="If the L_q and L₂ norms are equivalent, so are the L₂ and L₁ norms.",
    given=ONE,
    assume=EQUIVALENT,
    claim="E(abs(X)) >= L**(-q/(q - 2))*lp(X, 2)",
    uses=[
        Unfold(),
        mean_square,
        Let(r="lp(X, 2)", p="(q - 2)/(q - 1)"),
        moment.at(B="L*r"),
        Have("E(abs(X)) >= 0", using=["E(X**2) == r**2"]),
        Let(m="E(abs(X))", H="E(abs(X)**q)"),
        Have("0 < p < 1", using=["q > 2"]),
        Have("H >= 0", using=["q > 2"]),
        Have("abs(X**2) <= abs(X)**p*(abs(X)**q)**(1 - p)", using=["q > 2"], by=[Cases("X == 0")]),
        moments.hoelder.at(f="X**2", g="abs(X)", h="abs(X)**q"),
        Have("H**(1 - p) <= ((L*r)**q)**(1 - p)", using=["0 <= H <= (L*r)**q", "0 < p < 1", "L*r >= 0", "q > 2"]),
        Have("m**p >= 0", using=["m >= 0", "p > 0"]),
        Cases("r > 0", then=[unpowered], otherwise=[Have("r == 0")]),
    ],
)

paley_zygmund = paper.claim(
    "norms.paley_zygmund",
    says="The Paley-Zygmund inequality: under norm equivalence a variable is often a fair part of its norm.",
    given=ONE,
    assume=[*EQUIVALENT, "0 <= kappa < 1"],
    claim="Pr(abs(X) >= kappa*lp(X, 2)) >= ((1 - kappa**2)/L**2)**(q/(q - 2))",
    uses=[
        Unfold(),
        mean_square,
        Let(r="lp(X, 2)", c="(1 - kappa**2)/L**2", large="abs(X) >= kappa*r", p="Pr(large)"),
        Have("0 < c <= 1", using=["L >= 1", "0 <= kappa < 1"]),
        Cases(
            "r > 0",
            then=[
                moment.at(B="L*r"),
                Let(H="E(abs(X)**q)", f="X**2 if large else 0", h="1 if large else 0"),
                Have("H >= 0 and p >= 0", using=["q > 2"]),
                Have("(abs(X)**q)**(2/q) == X**2", using=["q > 2"]),
                Have("0 < 2/q < 1", using=["q > 2"]),
                Have(
                    "abs(f) <= (abs(X)**q)**(2/q)*h**(1 - 2/q)",
                    by=[Cases("large", then=[Have("h == 1 and f == X**2")], otherwise=[Have("h == 0 and f == 0")])],
                ),
                moments.hoelder.at(g="abs(X)**q", p="2/q"),
                Have("E(h) == p"),
                Have("X**2 <= f + kappa**2*r**2", using=["kappa >= 0", "r > 0"]),
                Pointwise("E(X**2) <= E(f) + kappa**2*r**2"),
                Have("H**(2/q) <= L**2*r**2", using=["0 <= H <= (L*r)**q", "q > 2", "L >= 1", "r > 0"]),
                Let(y="p**(1 - 2/q)"),
                Have("y >= 0", using=["p >= 0", "q > 2"]),
                Have("(1 - kappa**2)*r**2 <= H**(2/q)*y"),
                Have("(1 - kappa**2)*r**2 <= L**2*r**2*y"),
                Have("c <= y", using=["(1 - kappa**2)*r**2 <= L**2*r**2*y", "r > 0", "L >= 1"]),
                Have("p >= c**(q/(q - 2))", using=["0 < c <= y", "p >= 0", "q > 2"]),
            ],
            otherwise=[Have("r == 0"), Have("p == 1", using=["r == 0"]), Have("c**(q/(q - 2)) <= 1")],
        ),
    ],
)
