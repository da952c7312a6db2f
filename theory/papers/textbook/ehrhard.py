"""Ehrhard's inequality, and the form of Chernoff's bound that it gives for a convex function of a normal vector.

The pairs (t, a) with Pr(F(g) ≤ t) ≥ Φ(a) form a convex set. A line that supports it makes F(g) stochastically larger
than a normal variable, whose exponential moment is known.
"""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import gaussian, independence, laws, normal
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.gaussian import STANDARD
from theory.papers.textbook.letters import cite, lemma

ONE = {"X": "random"}

paper.define(
    "attains_level(X, t, a)",
    "Pr(X <= t) >= Phi(a)",
    given=ONE,
    says="X stays below t at least as often as a standard normal variable stays below a",
    latex=r"\mathbb{P}(#1 \le #2) \ge \Phi(#3)",
)

ehrhard = cite(
    "ehrhard",
    "Ehrhard's inequality: the inverse of Φ makes the standard normal law concave.",
    reference="Ehrhard (1983), for convex sets; Borell, The Ehrhard inequality (2003)",
    assume=[
        STANDARD,
        "0 <= t <= 1",
        "Pr(g in A) >= Phi(a)",
        "Pr(g in K) >= Phi(k)",
        "all((1 - t)*u + t*v in C for u in A for v in K)",
    ],
    claim="Pr(g in C) >= Phi((1 - t)*a + t*k)",
)

CONVEX = (
    "all(F((1 - t)*y + t*z) <= (1 - t)*F(y) + t*F(z) for y in vectors for z in vectors for t in reals if 0 <= t <= 1)"
)

convex_levels = lemma(
    "ehrhard.levels",
    "The quantile of a convex function at the level Φ(a) is convex in a.",
    assume=[STANDARD, CONVEX, "0 <= p <= 1", "attains_level(F(g), x, a)", "attains_level(F(g), s, k)"],
    claim="attains_level(F(g), (1 - p)*x + p*s, (1 - p)*a + p*k)",
    uses=[
        Let(
            A="{y for y in vectors if F(y) <= x}",
            K="{y for y in vectors if F(y) <= s}",
            C="{y for y in vectors if F(y) <= (1 - p)*x + p*s}",
        ),
        Have("Pr(g in A) >= Phi(a) and Pr(g in K) >= Phi(k)", by=[Unfold("attains_level")]),
        Have(
            "all((1 - p)*u + p*v in C for u in A for v in K)",
            by=[Have("F((1 - p)*u + p*v) <= (1 - p)*F(u) + p*F(v)", at=["u", "v", "p"])],
        ),
        ehrhard.at(t="p"),
        Unfold("attains_level"),
    ],
)

MISSED = "not attains_level(X, T, k)"

beyond = lemma(
    "level.beyond",
    "If T misses a level, whatever attains that level or a higher one lies above T.",
    given=ONE,
    assume=[MISSED, "attains_level(X, x, a)", "a >= k"],
    claim="x > T",
    uses=[
        Have("Phi(a) >= Phi(k)", using=["a >= k"]),
        Cases("x <= T", then=[Have("Pr(X <= x) <= Pr(X <= T)", using=["x <= T"]), Unfold("attains_level")]),
    ],
)

some_level = lemma(
    "level.attained",
    "A variable with an exponential moment attains every level.",
    given=ONE,
    assume=["E(exp(X)) <= exp(L)"],
    claim="attains_level(X, L - log(1 - Phi(a)), a)",
    uses=[
        Have("1 - Phi(a) > 0", using=[]),
        Let(t="L - log(1 - Phi(a))"),
        Have("E(exp(1*X)) <= exp(L)"),
        independence.chernoff.at(s=1, c="L"),
        Have("exp(L - 1*t) == 1 - Phi(a)", using=["1 - Phi(a) > 0"]),
        Have("Pr(X <= t) >= 1 - Pr(X >= t)", using=[]),
        Unfold("attains_level"),
    ],
)


def _above_line(variable: str, slope: str = "s") -> str:
    return f"all(x >= T + {slope}*(a - k) for x in reals for a in reals if attains_level({variable}, x, a))"


STEEP = "any(attains_level(F(g), T + {}*o, k + o) for o in interval(0, inf))"

supporting_line = lemma(
    "ehrhard.line",
    "So a line through a level that is missed lies below all that are attained.",
    assume=[STANDARD, CONVEX, "E(exp(F(g))) <= exp(L)", "not attains_level(F(g), T, k)"],
    claim=f"any(s >= 0 and {_above_line('F(g)')} for s in reals)",
    uses=[
        Let(X="F(g)", S=f"{{r for r in reals if {STEEP.format('r')}}}", least="inf(r for r in S)"),
        some_level.at(a="k + 1"),
        Let(top="L - log(1 - Phi(k + 1)) - T"),
        Have("attains_level(X, T + top*1, k + 1)"),
        Have(STEEP.format("top"), at=["1"]),
        Pointwise(
            "least >= 0",
            at=["top"],
            by=[Obtain(STEEP.format("r")), beyond.at(x="T + r*o", a="k + o")],
        ),
        Obtain("any(s == least for s in reals)", at=["least"]),
        Have(
            "x >= T + s*(a - k)",
            fix={"x": "real", "a": "real"},
            assume=["attains_level(X, x, a)"],
            by=[
                Cases(
                    "a > k",
                    then=[
                        Let(slope="(x - T)/(a - k)"),
                        Have("T + slope*(a - k) == x and k + (a - k) == a", using=["a > k"]),
                        Have("attains_level(X, T + slope*(a - k), k + (a - k))"),
                        Have(STEEP.format("slope"), at=["a - k"]),
                        Have("least <= slope", at=["slope"]),
                        Have("x >= T + s*(a - k)", using=["s <= slope", "a > k"]),
                    ],
                    otherwise=[
                        Cases(
                            "a == k",
                            then=[beyond],
                            otherwise=[
                                Have("a < k"),
                                Let(slope="(T - x)/(k - a)"),
                                Pointwise(
                                    "least >= slope",
                                    at=["top"],
                                    by=[
                                        Obtain(STEEP.format("r")),
                                        Let(p="(k - a)/(k - a + o)", mixed="(1 - p)*x + p*(T + r*o)"),
                                        Have("0 <= p <= 1 and (1 - p)*a + p*(k + o) >= k", using=["a < k", "o > 0"]),
                                        convex_levels.at(s="T + r*o", k="k + o"),
                                        beyond.at(x="mixed", a="(1 - p)*a + p*(k + o)"),
                                        Have("r >= slope", using=["mixed > T", "a < k", "o > 0"]),
                                    ],
                                ),
                                Have("x >= T + s*(a - k)", using=["s >= slope", "a < k"]),
                            ],
                        )
                    ],
                )
            ],
        ),
        Have(f"any(r >= 0 and {_above_line('X', 'r')} for r in reals)", at=["s"]),
    ],
)

NORMAL_BELOW = {"given": {**ONE, "N": "random"}, "let": {"Y": "U + s*(N - k)"}}
LINE = ["normal(N, 0, 1)", "s >= 0", _above_line("X"), "U < T"]

larger_tail = lemma(
    "level.tail",
    "A variable whose quantiles lie above a line has a larger tail than the normal variable of any lower line.",
    assume=LINE,
    claim="Pr(Y > t) <= Pr(X > t)",
    uses=[
        Have("Pr(X > t) == 1 - Pr(X <= t)", using=[]),
        Let(p="Pr(X <= t)"),
        Cases(
            "s > 0",
            then=[
                Let(a0="k + (t - U)/s"),
                Have("t < T + s*(a0 - k)", using=["s > 0", "U < T"]),
                Have("implies(attains_level(X, t, a0), t >= T + s*(a0 - k))", at=["t", "a0"]),
                Have("p < Phi(a0)", by=[Unfold("attains_level")]),
                normal.law.at(X="N", m=0, v=1, s="a0"),
                Have("Phi((a0 - 0)/sqrt(1)) == Phi(a0)", using=["s > 0"]),
                Have("Pr(Y > t) <= Pr(N > a0)", using=["s > 0"]),
            ],
            otherwise=[
                Have("Y == U"),
                Cases(
                    "t < U and p > 0",
                    then=[
                        Have("Phi(-1/p) <= p", using=["p > 0"]),
                        Have("attains_level(X, t, -1/p)", by=[Unfold("attains_level")]),
                        Have("t >= T + s*(-1/p - k)", at=["t", "-1/p"]),
                    ],
                    otherwise=[
                        Have("Pr(Y > t) <= 1 and Pr(X > t) >= 0", using=[]),
                        Cases("t < U", otherwise=[Have("Pr(Y > t) == 0", using=["Y == U", "t >= U"])]),
                    ],
                ),
            ],
        ),
    ],
    **NORMAL_BELOW,
)

larger_moment = lemma(
    "level.moment",
    "So it has a larger exponential moment.",
    given=NORMAL_BELOW["given"],
    assume=[*LINE, "E(exp(X)) <= exp(L)"],
    claim="U <= L + k**2/2",
    uses=[
        Let(Y="U + s*(N - k)", m="U - s*k"),
        Have("E(exp(s*N)) == exp(s**2/2) and E(exp(2*s*N)) == exp((2*s)**2/2)", using=["normal(N, 0, 1)"]),
        Have("exp(Y) == exp(m)*exp(s*N) and exp(Y)**2 == exp(2*m)*exp(2*s*N)", using=[]),
        Pointwise("E(exp(Y)) == exp(m)*E(exp(s*N))"),
        Pointwise("E(exp(Y)**2) == exp(2*m)*E(exp(2*s*N))"),
        Have(
            "all(Pr(exp(Y) > t) <= Pr(exp(X) > t) for t in interval(0, inf))",
            by=[
                larger_tail.at(t="log(t)"),
                Have("Pr(exp(Y) > t) <= Pr(Y > log(t)) and Pr(X > log(t)) <= Pr(exp(X) > t)", using=["t > 0"]),
            ],
        ),
        laws.stochastic_order.at(X="exp(X)", Y="exp(Y)", B="exp(L)", V="E(exp(Y)**2)"),
        Have("m + s**2/2 <= L", using=["exp(m)*exp(s**2/2) <= exp(L)"]),
        Have("U <= L + k**2/2", using=["m + s**2/2 <= L"]),
    ],
)

convex_chernoff = lemma(
    "chernoff.convex",
    "For a convex function, Chernoff's bound at the level Φ(k) holds with k²/2 in the place of -log(1 - Φ(k)).",
    assume=[STANDARD, "norm(w) == 1", CONVEX, "E(exp(F(g))) <= exp(L)", "T > L + k**2/2"],
    claim="Pr(F(g) > T) <= 1 - Phi(k)",
    uses=[
        Have("Pr(F(g) > T) == 1 - Pr(F(g) <= T)", using=[]),
        Cases(
            "attains_level(F(g), T, k)",
            then=[Unfold("attains_level")],
            otherwise=[
                supporting_line,
                Obtain(f"any(s >= 0 and {_above_line('F(g)')} for s in reals)"),
                gaussian.along.at(u="w"),
                Have("normal(dot(g, w), 0, 1)"),
                larger_moment.at(X="F(g)", N="dot(g, w)", U="(T + L + k**2/2)/2"),
            ],
        ),
    ],
)
