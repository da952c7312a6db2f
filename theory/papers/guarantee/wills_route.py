"""The Wills route: an exponential moment of the offset, bounded for every centre by a mean that can be simulated."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.guarantee import offsets
from theory.papers.guarantee.definitions import paper
from theory.papers.guarantee.offsets import OFFSET, TAIL, TERM, WORST
from theory.papers.guarantee.order_route import LEVEL, TAIL_OF_PHI
from theory.papers.textbook import ehrhard, gaussian, independence, log_concavity, samples, suprema, vectors, wills

PLACE = "the Wills route"
RATE = ["lam > 0", "lam < 1/2 or diameter_at_most(K, D)"]
# The two curvatures differ by 2λ. Beyond λ = 1/2 the moment is that of a dilated set, at a cost.
LOW, HIGH, COST = "max(1 - 2*lam, 0)", "max(1, 2*lam)", "max(2*lam - 1, 0)*D**2"
DUAL = "log_dual(K, s, lam, g)"


def low_spread(y: str) -> Have:
    return Have(f"spread(K, {LOW}, {y}) >= 0", by=[offsets.spread_sign.at(a=LOW, y=y)])


EACH_LOW = Have(f"all(spread(K, {LOW}, s*y) >= 0 for y in vectors)", by=[offsets.spread_sign.at(a=LOW, y="s*y")])
EACH_HIGH = Have(f"all(spread(K, {HIGH}, s*y) >= 0 for y in vectors)", by=[offsets.spread_sign.at(a=HIGH, y="s*y")])

two_points = paper.claim(
    "wills.two_points",
    place=PLACE,
    says="The offset's terms at two points, against the term of their half-difference.",
    assume=["lam > 0", "lam < 1/2 or (norm(u) <= D and norm(v) <= D)"],
    let={"w": "(1/2)*(u - v)"},
    claim="2*dot(y, u) - norm(u)**2 + 2*dot(y2, v) - norm(v)**2 "
    f"<= norm(y + y2)**2/(4*lam) + 2*(dot(y - y2, w) - {HIGH}*norm(w)**2) + 2*{COST}",
    uses=[
        Let(h="(1/2)*(u + v)", N="norm(y + y2)**2", X="dot(y + y2, h)", H="norm(h)**2", W="norm(w)**2"),
        Let(A="norm(u)", B="norm(v)"),
        Have("norm(y + y2 - 4*lam*h)**2 >= 0"),
        Have("2*X <= N/(4*lam) + 4*lam*H", using=["N - 8*lam*X + 16*lam**2*H >= 0", "lam > 0"]),
        Have("A**2 + B**2 == 2*H + 2*W and H >= 0 and A >= 0 and B >= 0", using=[]),
        Have(
            f"(4*lam - 2)*H + 2*({HIGH} - 1)*W <= 2*{COST}",
            using=["A**2 + B**2 == 2*H + 2*W and H >= 0 and A >= 0 and B >= 0", "lam < 1/2 or (A <= D and B <= D)"],
        ),
        Have("2*dot(y, u) + 2*dot(y2, v) == 2*X + 2*dot(y - y2, w)", using=[]),
    ],
)

two_offsets = paper.claim(
    "wills.two_offsets",
    place=PLACE,
    says="So two offsets around any centre are bounded by one of (K - K)/2.",
    assume=["c in K", *RATE, "w == (1/2)*(y - y2)"],
    claim=f"offset_sup(K, c, y) + offset_sup(K, c, y2) <= norm(y + y2)**2/(4*lam) + 2*spread(K, {HIGH}, w) + 2*{COST}",
    uses=[
        offsets.spread_sign.at(a=HIGH, y="w"),
        suprema.offset_member.at(u="c", y="y2"),
        Let(B=f"norm(y + y2)**2/(4*lam) + 2*spread(K, {HIGH}, w) + 2*{COST}"),
        Have(
            "all(2*dot(y, u - c) - norm(u - c)**2 <= B - offset_sup(K, c, y2) for u in K)",
            by=[
                Let(rest="B - (2*dot(y, u - c) - norm(u - c)**2)"),
                Have(
                    "all(2*dot(y2, v - c) - norm(v - c)**2 <= rest for v in K)",
                    by=[
                        Have(
                            "lam < 1/2 or (norm(u - c) <= D and norm(v - c) <= D)",
                            by=[
                                Cases(
                                    "lam < 1/2", otherwise=[Have("diameter_at_most(K, D)"), Unfold("diameter_at_most")]
                                )
                            ],
                        ),
                        two_points.at(u="u - c", v="v - c"),
                        offsets.spread_member.at(a=HIGH, y="w"),
                        Let(h="(1/2)*(u - c - (v - c))"),
                        Have("norm(h)**2 == norm((1/2)*(u - v))**2", using=[]),
                        Have("dot(y - y2, h) == 2*dot(w, (1/2)*(u - v))", using=["w == (1/2)*(y - y2)"]),
                    ],
                ),
                suprema.offset_bound.at(u="c", y="y2", B="rest"),
            ],
        ),
        suprema.offset_bound.at(u="c", B="B - offset_sup(K, c, y2)"),
    ],
)

two_spreads = paper.claim(
    "wills.two_spreads",
    place=PLACE,
    says="The offsets at the two curvatures are dual to each other.",
    assume=["c in K", *RATE],
    claim=f"spread(K, {HIGH}, y) <= spread(K, {LOW}, y2) + norm(y - y2)**2/(2*lam)",
    uses=[
        low_spread("y2"),
        Let(a=HIGH, B=f"spread(K, {LOW}, y2) + norm(y - y2)**2/(2*lam)"),
        Have(f"a == {LOW} + 2*lam", using=[]),
        Have(
            f"all({TERM} <= B for u in K for v in K)",
            by=[
                offsets.spread_member.at(a=LOW, y="y2"),
                Let(h="(1/2)*(u - v)", N="norm(y - y2)**2", X="dot(y - y2, h)", H="norm(h)**2"),
                Have("norm(y - y2 - 2*lam*h)**2 >= 0"),
                Have("2*X <= N/(2*lam) + 2*lam*H", using=["N - 4*lam*X + 4*lam**2*H >= 0", "lam > 0"]),
            ],
        ),
        offsets.spread_bound,
    ],
)

SETTING = ["standard(g)", "c in K", *RATE, "s > 0"]


def damped(y: str) -> str:
    return f"exp(-lam*spread(K, {LOW}, s*{y})/s**2)"


dual_mean = paper.claim(
    "wills.dual_mean",
    place=PLACE,
    says="The simulated variable lies between 0 and 1, so it has a positive mean.",
    assume=["c in K", *RATE, "s > 0"],
    claim=f"E({damped('g')}) == exp(-{DUAL})",
    uses=[
        low_spread("s*g"),
        Let(S=f"spread(K, {LOW}, s*g)"),
        Have(f"0 < {damped('g')} <= 1", using=["S >= 0", "lam > 0", "s > 0"]),
        Let(W=f"E({damped('g')})"),
        Have("W > 0"),
        Have(f"{DUAL} == -log(W)", by=[Unfold("log_dual")]),
        Have(f"W == exp(-{DUAL})", using=[f"{DUAL} == -log(W)", "W > 0"]),
    ],
)

CENTRED = f"exp(lam*spread(K, {HIGH}, s*g)/s**2)"

santalo = paper.claim(
    "wills.santalo",
    place=PLACE,
    says="By Santaló's inequality, the exponential moment of (K - K)/2 is at most the reciprocal of that mean.",
    assume=SETTING,
    claim=f"E({CENTRED}) <= exp({DUAL})",
    uses=[
        dual_mean,
        EACH_LOW,
        EACH_HIGH,
        Let(F=f"[{damped('y')} for y in vectors]", H=f"[exp(lam*spread(K, {HIGH}, s*y)/s**2) for y in vectors]"),
        Have(
            "all(F(y) >= 0 and H(y) >= 0 and F(-y) == F(y) for y in vectors)",
            by=[
                offsets.spread_even.at(a=LOW, y="s*y", y2="s*-y"),
                offsets.spread_even.at(a=LOW, y="s*-y", y2="s*y"),
                Have(f"spread(K, {LOW}, s*-y) == spread(K, {LOW}, s*y)"),
            ],
        ),
        Have(
            "all(F(y2)*H(y) <= exp(norm(y - y2)**2/2) for y2 in vectors for y in vectors)",
            by=[
                two_spreads.at(y="s*y", y2="s*y2"),
                Let(A=f"spread(K, {HIGH}, s*y)", B=f"spread(K, {LOW}, s*y2)", N="norm(y - y2)**2"),
                Have("norm(s*y - s*y2)**2 == s**2*N", using=[]),
                Have("F(y2)*H(y) <= exp(N/2)", using=["A <= B + s**2*N/(2*lam)", "lam > 0", "s > 0"]),
            ],
        ),
        Have(f"exp(-{DUAL}) > 0"),
        wills.santalo.at(G="H"),
        Let(A="E(F(g))", B="E(H(g))", L=DUAL),
        Have("B <= exp(L)", using=["A*B <= 1", "A == exp(-L)"]),
    ],
)

MOMENT = f"exp(lam*{OFFSET}/s**2)"

finite = paper.claim(
    "wills.finite",
    place=PLACE,
    says="The offset has this exponential moment.",
    assume=SETTING,
    claim=f"integrable({MOMENT})",
    uses=[
        suprema.offset_member.at(u="c", y="s*g"),
        Let(Z=OFFSET),
        Cases(
            "lam < 1/2",
            then=[
                log_concavity.square_moment.at(r="lam"),
                Let(N="norm(g)**2"),
                Have(f"abs({MOMENT}) <= exp(lam*N)", using=["Z <= s**2*N", "lam > 0", "s > 0"]),
            ],
            otherwise=[
                Have("diameter_at_most(K, D)"),
                Have(
                    "all(norm(v) <= D + norm(c) for v in K)",
                    by=[
                        Have("norm(v - c) <= D", by=[Unfold("diameter_at_most")]),
                        vectors.triangle.at(w="v", u="v - c", v="c", a=1, b=1),
                    ],
                ),
                wills.moment_finite.at(u="c", s="D + norm(c)", sigma="s", r="lam/s**2"),
                Have(f"{MOMENT} == exp(lam/s**2*Z)", using=["s > 0"]),
            ],
        ),
    ],
)

any_centre = paper.claim(
    "wills.centre",
    place=PLACE,
    says="By the Prékopa-Leindler inequality, no centre has a larger exponential moment than (K - K)/2 has.",
    assume=SETTING,
    claim=f"E({MOMENT}) <= exp({DUAL} + lam*{COST}/s**2)",
    uses=[
        santalo,
        finite,
        EACH_HIGH,
        Let(cost=COST, factor="exp(lam*cost/s**2)", F="[exp(lam*offset_sup(K, c, s*y)/s**2) for y in vectors]"),
        Let(H=f"[factor*exp(lam*spread(K, {HIGH}, s*y)/s**2) for y in vectors]"),
        Have(
            "all(F(y)*F(y2) <= exp(norm(y + y2)**2/4)*H((1/2)*(y - y2))**2 for y in vectors for y2 in vectors)",
            by=[
                two_offsets.at(y="s*y", y2="s*y2", w="s*((1/2)*(y - y2))"),
                Let(A="offset_sup(K, c, s*y)", B="offset_sup(K, c, s*y2)", N="norm(y + y2)**2"),
                Let(S=f"spread(K, {HIGH}, s*((1/2)*(y - y2)))"),
                Have("norm(s*y + s*y2)**2 == s**2*N", using=[]),
                Have(
                    "F(y)*F(y2) <= exp(N/4)*H((1/2)*(y - y2))**2",
                    using=["A + B <= s**2*N/(4*lam) + 2*S + 2*cost", "lam > 0", "s > 0"],
                ),
            ],
        ),
        Pointwise(f"E(H(g)) == factor*E({CENTRED})"),
        log_concavity.symmetrised,
        Let(X=f"E({MOMENT})", Y=f"E({CENTRED})", L=DUAL),
        Have("X <= exp(L + lam*cost/s**2)", using=["X <= factor*Y", "Y <= exp(L)", "s > 0"]),
    ],
)

convex = paper.claim(
    "offset.convex",
    place=PLACE,
    says="The offset is a convex function of the noise.",
    assume=["c in K", "0 <= t <= 1", "w == (1 - t)*y + t*y2"],
    claim="offset_sup(K, c, w) <= (1 - t)*offset_sup(K, c, y) + t*offset_sup(K, c, y2)",
    uses=[
        suprema.offset_member.at(u="c"),
        suprema.offset_member.at(u="c", y="y2"),
        Let(Z="offset_sup(K, c, y)", Z2="offset_sup(K, c, y2)", B="(1 - t)*Z + t*Z2"),
        Have(
            "all(2*dot(w, v - c) - norm(v - c)**2 <= B for v in K)",
            by=[
                suprema.offset_member.at(u="v"),
                suprema.offset_member.at(u="v", y="y2"),
                Let(X="2*dot(y, v - c) - norm(v - c)**2", X2="2*dot(y2, v - c) - norm(v - c)**2"),
                Have("(1 - t)*X + t*X2 <= B", using=["X <= Z", "X2 <= Z2", "0 <= t <= 1"]),
                Have("2*dot(w, v - c) - norm(v - c)**2 == (1 - t)*X + t*X2", using=["w == (1 - t)*y + t*y2"]),
            ],
        ),
        suprema.offset_bound.at(u="c", y="w"),
    ],
)

BY_WILLS = "(L + z**2/2)/lam + max(2*lam - 1, 0)*(D/s)**2"

chernoff = paper.claim(
    "wills.ehrhard",
    place=PLACE,
    says="By Ehrhard's inequality, a bound on that moment bounds the quantile at level Φ(z) at the price z²/2.",
    assume=[*SETTING, "norm(w) == 1", "0 < p < 1", LEVEL, f"{DUAL} < L"],
    claim=f"{WORST} <= s**2*({BY_WILLS})",
    uses=[
        any_centre,
        Let(F="[lam*offset_sup(K, c, s*y)/s**2 for y in vectors]", bound=BY_WILLS, exact=DUAL),
        Have(
            "all(F((1 - t)*y + t*y2) <= (1 - t)*F(y) + t*F(y2) for y in vectors for y2 in vectors for t in reals "
            "if 0 <= t <= 1)",
            by=[
                convex.at(y="s*y", y2="s*y2", w="s*((1 - t)*y + t*y2)"),
                Let(A="offset_sup(K, c, s*y)", B="offset_sup(K, c, s*y2)", C="offset_sup(K, c, s*((1 - t)*y + t*y2))"),
                Have(
                    "F((1 - t)*y + t*y2) <= (1 - t)*F(y) + t*F(y2)", using=["C <= (1 - t)*A + t*B", "lam > 0", "s > 0"]
                ),
            ],
        ),
        Have(f"lam*bound > exact + lam*{COST}/s**2 + z**2/2", using=["exact < L", "lam > 0", "s > 0"]),
        ehrhard.convex_chernoff.at(L=f"exact + lam*{COST}/s**2", T="lam*bound", k="z"),
        Let(Z=OFFSET),
        Have("implies(Z > s**2*bound, F(g) > lam*bound)", using=["lam > 0", "s > 0"]),
        Have("Pr(Z > s**2*bound) <= Pr(F(g) > lam*bound)", using=["implies(Z > s**2*bound, F(g) > lam*bound)"]),
        TAIL_OF_PHI,
        offsets.least.at(x="s**2*bound"),
    ],
)

SHARE = "0 < share <= 1"

stake = paper.claim(
    "wills.stake",
    place=PLACE,
    says="A stake is positive, and rises with its exponent.",
    assume=[SHARE, "x < a"],
    claim="exp(log_stake(share, x)) == 1 - share + share*exp(x) and log_stake(share, x) < log_stake(share, a)",
    uses=[
        Have("0 < 1 - share + share*exp(x) < 1 - share + share*exp(a)"),
        Let(X="1 - share + share*exp(x)", A="1 - share + share*exp(a)"),
        Have("exp(log(X)) == X and log(X) < log(A)", using=["0 < X < A"]),
        Have("log_stake(share, x) == log(X) and log_stake(share, a) == log(A)", by=[Unfold("log_stake")]),
    ],
)


def evidence(vectors: str, s: str = "s", lam: str = "lam", share: str = "share") -> str:
    """The logarithm of the product of the stakes, at the true value of `log_dual`."""
    offset = f"spread(K, max(1 - 2*{lam}, 0), {s}*{vectors}[i])/{s}**2"
    return f"sum(log_stake({share}, log_dual(K, {s}, {lam}, g) - {lam}*({offset})) for i in range(m))"


EACH_STAKE = Have(
    "all(exp(log_stake(share, r)) == 1 - share + share*exp(r) for r in reals)", by=[stake.at(x="r", a="r + 1")]
)

markov = paper.claim(
    "wills.markov",
    place=PLACE,
    says="At the true value the stakes are independent and have mean 1, so their product is seldom large.",
    assume=[*SETTING, SHARE, "draws(G, m)"],
    claim=f"Pr({evidence('G')} >= x) <= exp(-x)",
    uses=[
        dual_mean,
        EACH_LOW,
        EACH_STAKE,
        Let(L=DUAL, X=f"[log_stake(share, L - lam*(spread(K, {LOW}, s*y)/s**2)) for y in vectors]"),
        Have(
            "E(exp(1*X(g))) == 1",
            by=[
                Let(S=f"spread(K, {LOW}, s*g)", r="L - lam*(S/s**2)", W=f"E({damped('g')})"),
                stake.at(x="r", a="r + 1"),
                Have(
                    f"exp(1*X(g)) == 1 - share + share*exp(L)*{damped('g')}",
                    using=["exp(X(g)) == 1 - share + share*exp(r)", "s > 0"],
                ),
                Pointwise("E(exp(1*X(g))) == 1 - share + share*exp(L)*W"),
                Have("1 - share + share*exp(L)*W == 1", using=["W == exp(-L)"]),
            ],
        ),
        Have("independent(G[i] for i in range(m)) and all(standard(G[i]) for i in range(m))", by=[Unfold("draws")]),
        Have(
            "all(E(exp(1*X(G[i]))) <= exp(0) for i in range(m))",
            by=[gaussian.same_law.at(F="[exp(1*X(y)) for y in vectors]", h="G[i]"), Have("exp(0) == 1", using=[])],
        ),
        Have("independent(X(G[i]) for i in range(m))", using=["independent(G[i] for i in range(m))"]),
        independence.chernoff_sum.at(
            X="[X(G[i]) for i in integers]", c="[0 for i in integers]", a=0, b="m", s=1, t="x"
        ),
        Have("sum(0 for i in range(m)) - 1*x == -x", using=[]),
    ],
)


def tuned(known: str) -> str:
    s, lam, share = (f"{rule}({known})" for rule in ("Level", "Rate", "Share"))
    return f"{s} > 0 and {lam} > 0 and ({lam} < 1/2 or diameter_at_most(K, D)) and 0 < {share} <= 1"


def _tuned_evidence(known: str, vectors: str) -> str:
    return evidence(vectors, f"Level({known})", f"Rate({known})", f"Share({known})")


evidence_defined = paper.claim(
    "wills.evidence",
    place=PLACE,
    says="That product is defined for any draws.",
    assume=["c in K", *RATE, "s > 0", SHARE],
    claim=f"defined({evidence('V')})",
    uses=[dual_mean, EACH_LOW, EACH_STAKE],
)

TUNED = f"all({tuned('V')} for V in families(vectors))"
_AT_RULES = {"s": "Level(V)", "lam": "Rate(V)", "share": "Share(V)"}

markov_at_any_tuning = paper.claim(
    "wills.markov.any_tuning",
    place=PLACE,
    says="So too with a noise level, a rate and a share that were computed before the draws.",
    assume=["standard(g)", "c in K", TUNED, "draws(G, m)", "independent(U, G)"],
    claim=f"{_tuned_evidence('U', 'G')} < x",
    failure="exp(-x)",
    uses=[
        Have(
            f"all(defined({_tuned_evidence('V', 'W')}) for V in families(vectors) for W in families(vectors))",
            by=[Have(tuned("V"), at=["V"]), evidence_defined.at(V="W", **_AT_RULES)],
        ),
        Have(
            f"all(Pr({_tuned_evidence('V', 'G')} >= x) <= exp(-x) for V in families(vectors))",
            by=[Have(tuned("V"), at=["V"]), markov.at(**_AT_RULES)],
        ),
        Have(tuned("U"), at=["U"]),
        evidence_defined.at(V="G", s="Level(U)", lam="Rate(U)", share="Share(U)"),
        samples.conditioning.at(
            Z="U",
            Z2="G",
            bad=f"[[{_tuned_evidence('V', 'W')} >= x for W in families(vectors)] for V in families(vectors)]",
            delta="exp(-x)",
        ),
    ],
)

enough = paper.claim(
    "wills.estimate",
    place=PLACE,
    says="The product rises with L. So if it is small at the true value, the estimate is above that.",
    assume=[
        "lam > 0",
        SHARE,
        "dual_estimate(L, K, s, lam, share, V, m, x)",
        f"{evidence('V')} < x",
        f"defined({DUAL})",
    ],
    claim=f"{DUAL} < L",
    uses=[
        Obtain(
            f"any(all(Y[i] >= spread(K, {LOW}, s*V[i])/s**2 for i in range(m)) "
            "and sum(log_stake(share, L - lam*Y[i]) for i in range(m)) >= x for Y in families(reals))",
            by=[Unfold("dual_estimate")],
        ),
        Cases(
            f"{DUAL} >= L",
            then=[
                Pointwise(
                    f"sum(log_stake(share, L - lam*Y[i]) for i in range(m)) <= {evidence('V')}",
                    by=[
                        Let(S=f"spread(K, {LOW}, s*V[i])/s**2", small="L - lam*Y[i]", large=f"{DUAL} - lam*S"),
                        Have("Y[i] >= S"),
                        Have("small <= large", using=["Y[i] >= S", "lam > 0", f"{DUAL} >= L"]),
                        Cases(
                            "small < large", then=[stake.at(x="small", a="large")], otherwise=[Have("small == large")]
                        ),
                    ],
                )
            ],
        ),
    ],
)

route = paper.claim(
    "wills",
    place=PLACE,
    says="The bound from the estimate L of the Wills route.",
    given={"L": "random"},
    assume=[
        *["standard(g)", "norm(w) == 1", *TAIL, LEVEL, TUNED, "draws(G, m)", "independent(U, G)"],
        "dual_estimate(L, K, s, lam, share, G, m, x)",
    ],
    let={"s": "Level(U)", "lam": "Rate(U)", "share": "Share(U)"},
    claim=f"{WORST} <= s**2*({BY_WILLS})",
    failure="exp(-x)",
    uses=[Have(tuned("U"), at=["U"]), offsets.exists, dual_mean, markov_at_any_tuning, enough.at(V="G"), chernoff],
)
