"""The steps behind Proposition 2."""

from typing import Any

from theory import Cases, Fault, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.geometry import paper
from theory.papers.bellec.proofs import eq25, hulls
from theory.papers.bellec.proofs.hulls import fact
from theory.papers.bellec.statements import proposition_2
from theory.papers.bellec.statements.proposition_1 import FACTOR
from theory.papers.textbook import hulls as convex
from theory.papers.textbook import sudakov
from theory.papers.textbook.sudakov import LARGEST, SEPARATED

PLACE = "Appendix A"

paper.define(
    "is_word(w, M, m)",
    "all(w[j] == 0 or w[j] == 1 for j in range(M)) and sum(w[j] for j in range(M)) == m",
    given={"w": "real[]", "M": "integer"},
    says="w is a binary word of length M and weight m",
    latex=r"#1 \in \{0, 1\}^{#2},\ |#1|_0 = #3",
)
paper.define(
    "signed_word(u, w, mu, M, m)",
    "norm(u)**2 <= 1/m and any(all(abs(theta[j]) == w[j]/m for j in range(M)) and u == mixture(theta, mu, M) "
    "for theta in families(reals))",
    given={"u": "vector", "w": "real[]", "M": "integer"},
    says="u is μ_θ for a signed version θ of w/m, and has a norm of at most 1/√m",
    latex=r"#1 = \mu_{s(#2)}/#5",
)

WORDS = (
    "N >= 1 and log(N) >= m/2*log(M/(5*m)) and all(is_word(W[i], M, m) for i in range(N)) and "
    "all(sum(abs(W[i][j] - W[k][j]) for j in range(M)) > m for i in range(N) for k in range(N) if i != k)"
)
PACKING = f"any({WORDS} for N in range(1, inf) for W in families(families(reals)))"

varshamov_gilbert = paper.cited(
    "appA.packing",
    place=PLACE,
    says="There are many binary words of weight m that differ pairwise in more than m places.",
    reference="Giraud, Introduction to High-Dimensional Statistics, as quoted",
    assume=["1 <= m <= M/5"],
    integers=["M", "m"],
    claim=PACKING,
)

UNIT = "all(norm(mu[j]) == 1 for j in range(M))"


def _short(k: str, theta: str = "theta") -> str:
    return (
        f"all(abs({theta}[j]) == abs(a[j]) for j in range({k})) "
        f"and norm(mixture({theta}, mu, {k}))**2 <= sum(a[j]**2 for j in range({k}))"
    )


def _signed(k: str) -> str:
    return f"any({_short(k)} for theta in families(reals))"


next_sign = fact(
    "appA.signs.step",
    "The next unit vector can be added with the sign that makes an obtuse angle.",
    place=PLACE,
    given={"a": "real[]", "eta": "real[]"},
    assume=["k >= 0", "norm(mu[k]) == 1", _short("k", "eta")],
    integers=["k"],
    claim=_signed("k + 1"),
    uses=[
        Let(u="mixture(eta, mu, k)", chosen="a[k] if a[k]*dot(u, mu[k]) <= 0 else -a[k]"),
        Obtain("any(abs(t) == abs(a[k]) and t*dot(u, mu[k]) <= 0 for t in reals)", at=["chosen"]),
        Let(longer="[t if j == k else eta[j] for j in integers]", v="mixture(longer, mu, k + 1)"),
        Have(
            "all(dot(y, v) == dot(y, u + t*mu[k]) for y in vectors)",
            by=[
                convex.inner.at(theta="longer", M="k + 1"),
                convex.inner.at(theta="eta", M="k"),
                Let(head="sum(longer[j]*dot(y, mu[j]) for j in range(k))"),
                Pointwise("head == sum(eta[j]*dot(y, mu[j]) for j in range(k))"),
                Have("sum(longer[j]*dot(y, mu[j]) for j in range(k + 1)) == head + t*dot(y, mu[k])", using=["k >= 0"]),
            ],
        ),
        convex.alike.at(u="v", v="u + t*mu[k]"),
        Have("norm(v)**2 <= norm(u)**2 + a[k]**2"),
        Have("sum(a[j]**2 for j in range(k + 1)) == sum(a[j]**2 for j in range(k)) + a[k]**2", using=["k >= 0"]),
        Have(_short("k + 1", "longer")),
        Have(_signed("k + 1"), at=["longer"], using=[_short("k + 1", "longer")]),
    ],
)

some_signs = fact(
    "appA.signs",
    "Some choice of signs makes a weighted sum of unit vectors no longer than if they were orthogonal.",
    place=PLACE,
    given={"a": "real[]"},
    assume=["M >= 0", UNIT],
    integers=["M"],
    claim=_signed("M"),
    uses=[
        Induction(
            f"all({_signed('k')} for k in range(M + 1))",
            base=[
                convex.inner.at(theta="a", M=0, y="mixture(a, mu, 0)"),
                Have(_short("0", "a")),
                Have(_signed("0"), at=["a"]),
            ],
            step=[Obtain(_signed("k")), next_sign.at(eta="theta")],
        )
    ],
)

WORD: dict[str, Any] = {"given": {"w": "real[]"}, "place": PLACE, "integers": ["M"]}
ENTRY = Have("w[j] == 0 or w[j] == 1", by=[Unfold("is_word")])
WEIGHT = Have("sum(w[j] for j in range(M)) == m", by=[Unfold("is_word")])


def _signing(u: str, w: str, theta: str) -> str:
    return (
        f"any(all(abs({theta}[j]) == {w}[j]/m for j in range(M)) and {u} == mixture({theta}, mu, M) "
        f"for {theta} in families(reals))"
    )


each_word = fact(
    "appA.point",
    "So each word has a short signed version.",
    assume=["is_word(w, M, m)", "M >= 0", "m >= 1", UNIT],
    claim="any(signed_word(u, w, mu, M, m) for u in vectors)",
    uses=[
        Let(a="[w[j]/m for j in integers]"),
        some_signs,
        Obtain(_signed("M")),
        WEIGHT,
        Pointwise("sum(a[j]**2 for j in range(M)) == (1/m**2)*sum(w[j] for j in range(M))", by=[ENTRY]),
        Let(point="mixture(theta, mu, M)"),
        Have("norm(point)**2 <= 1/m"),
        Have("all(abs(theta[j]) == w[j]/m for j in range(M))", by=[ENTRY, Have("abs(theta[j]) == abs(a[j])")]),
        Have(_signing("point", "w", "eta"), at=["theta"]),
        Have("signed_word(point, w, mu, M, m)", by=[Unfold("signed_word")]),
        Have(
            "all(defined(signed_word(u, w, mu, M, m)) for u in vectors)", by=[Unfold("signed_word")], using=["m >= 1"]
        ),
        Have("any(signed_word(u, w, mu, M, m) for u in vectors)", at=["point"]),
    ],
    **WORD,
)

inside = fact(
    "appA.inside",
    "It lies in the hull, within the distance 1/√m of 0.",
    vectors="u",
    assume=["is_word(w, M, m)", "signed_word(u, w, mu, M, m)", "m >= 1"],
    claim="u in l1_ball(mu, M, 1) and norm(u) <= 1/sqrt(m)",
    uses=[
        Have("norm(u)**2 <= 1/m", by=[Unfold("signed_word")]),
        Obtain(_signing("u", "w", "theta"), by=[Unfold("signed_word")]),
        WEIGHT,
        Pointwise("sum(abs(theta[j]) for j in range(M)) == (1/m)*sum(w[j] for j in range(M))"),
        Have("sum(abs(theta[j]) for j in range(M)) <= 1"),
        Have("u in l1_ball(mu, M, 1)", by=[Unfold("l1_ball")], at=["theta"]),
        Have("norm(u) <= 1/sqrt(m)", using=["norm(u)**2 <= 1/m", "m >= 1"]),
    ],
    **WORD,
)

separated = fact(
    "appA.separation",
    "Words that differ in more than m places give points at least κ/√m apart.",
    place=PLACE,
    vectors="uv",
    given={"w": "real[]", "z": "real[]"},
    assume=[
        *["is_word(w, M, m)", "is_word(z, M, m)", "sum(abs(w[j] - z[j]) for j in range(M)) > m", "m >= 1"],
        *["signed_word(u, w, mu, M, m)", "signed_word(v, z, mu, M, m)"],
        *["restricted_isometry(mu, M, 2*m, kappa)", "kappa > 0"],
    ],
    integers=["M"],
    claim="norm(u - v) >= kappa/sqrt(m)",
    uses=[
        Obtain(_signing("u", "w", "theta"), by=[Unfold("signed_word")]),
        Obtain(_signing("v", "z", "eta"), by=[Unfold("signed_word")]),
        Have("sum(w[j] for j in range(M)) == m and sum(z[j] for j in range(M)) == m", by=[Unfold("is_word")]),
        Let(h="[theta[j] - eta[j] for j in integers]", squares="sum(h[j]**2 for j in range(M))"),
        Let(used="sum(1 for j in range(M) if h[j] != 0)", apart="sum(abs(w[j] - z[j]) for j in range(M))"),
        Have(
            "all((1 if h[j] != 0 else 0) <= w[j] + z[j] and abs(w[j] - z[j]) <= m**2*h[j]**2 for j in range(M))",
            by=[
                Have("(w[j] == 0 or w[j] == 1) and (z[j] == 0 or z[j] == 1)", by=[Unfold("is_word")]),
                Have("m*abs(theta[j]) == w[j] and m*abs(eta[j]) == z[j]"),
            ],
        ),
        Pointwise("used <= sum(w[j] for j in range(M)) + sum(z[j] for j in range(M))"),
        Pointwise("apart <= m**2*squares"),
        Have("used <= 2*m and squares >= 1/m"),
        Have("kappa*sqrt(squares) <= norm(mixture(h, mu, M))", by=[Unfold("restricted_isometry")], at=["h"]),
        Have(
            "all(dot(y, mixture(h, mu, M)) == dot(y, u - v) for y in vectors)",
            by=[
                *(convex.inner.at(theta=weights) for weights in ("h", "theta", "eta")),
                Pointwise(
                    "sum(h[j]*dot(y, mu[j]) for j in range(M)) == sum(theta[j]*dot(y, mu[j]) for j in range(M)) "
                    "- sum(eta[j]*dot(y, mu[j]) for j in range(M))"
                ),
            ],
        ),
        convex.alike.at(u="mixture(h, mu, M)", v="u - v"),
        Have("kappa/sqrt(m) <= kappa*sqrt(squares)", using=["squares >= 1/m", "m >= 1", "kappa > 0"]),
    ],
)

SUDAKOV = {"claim": f"E({LARGEST}) >= delta/2*sqrt(log(N))", "integers": ["N"], "place": PLACE}

quoted = paper.claim(
    "appA.sudakov",
    says="Sudakov's inequality with the quoted constant 1/2.",
    assume=["standard(g)", "N >= 2", "delta >= 0", SEPARATED],
    expect="refuted",
    fault=Fault(
        "remark",
        "The constant 1/2, which the paper takes from a textbook, fails for exactly two points. It holds from three "
        "on, and with fewer a single column gives Proposition 2.",
        repair="appA.sudakov.repaired",
    ),
    **SUDAKOV,
)

repaired = paper.claim(
    "appA.sudakov.repaired",
    says="Sudakov's inequality with the constant 1/2, for three points or more.",
    assume=["standard(g)", "N >= 3", "delta >= 0", SEPARATED],
    uses=[sudakov.minoration],
    **SUDAKOV,
)


def _chosen(k: str) -> str:
    return f"any(all(signed_word(nu[i], W[i], mu, M, m) for i in range({k})) for nu in families(vectors))"


all_words = fact(
    "appA.points",
    "A list of words has a list of such points.",
    place=PLACE,
    given={"W": "real[][]"},
    assume=["all(is_word(W[i], M, m) for i in range(N))", "N >= 0", "M >= 0", "m >= 1", UNIT],
    integers=["M", "N"],
    claim=_chosen("N"),
    uses=[
        Have(
            "all(defined(signed_word(u, W(i), mu, M, m)) for u in vectors for i in reals)", by=[Unfold("signed_word")]
        ),
        Induction(
            f"all({_chosen('k')} for k in range(N + 1))",
            base=[Have(_chosen("0"), at=["mu"])],
            step=[
                Obtain(_chosen("k")),
                each_word.at(w="W[k]"),
                Obtain("any(signed_word(u, W[k], mu, M, m) for u in vectors)"),
                Let(longer="[u if i == k else nu[i] for i in integers]"),
                Have(
                    "all(signed_word(longer[i], W[i], mu, M, m) for i in range(k + 1))",
                    by=[
                        Cases("i == k", then=[Have("longer[i] == u")], otherwise=[Have("longer[i] == nu[i] and i < k")])
                    ],
                ),
                Have(_chosen("k + 1"), at=["longer"]),
            ],
        ),
    ],
)

proposition_2.printed.derive(
    [
        Have(UNIT, by=[Unfold("unit_vectors")]),
        varshamov_gilbert,
        Obtain(PACKING),
        Let(T="l1_ball(mu, M, 1)", H="log(M*s**2/5)", log_size="log(N)"),
        Have("H == log(M/(5*m)) and H >= 0 and 0 < s <= 1", using=["1 <= m <= M/5"]),
        Have(
            "kappa/sqrt(m)/2*sqrt(log_size) >= factor*kappa*sqrt(H)",
            using=["log_size >= m/2*H", "H >= 0", "0 < kappa", "1 <= m"],
        ),
        Cases(
            "N >= 3",
            then=[
                all_words,
                Obtain(_chosen("N")),
                Have(
                    "all(norm(nu[i] - nu[k]) >= kappa/sqrt(m) for i in range(N) for k in range(N) if i != k)",
                    by=[separated.at(u="nu[i]", v="nu[k]", w="W[i]", z="W[k]")],
                ),
                repaired.at(mu="nu", delta="kappa/sqrt(m)"),
                hulls.l1_width.at(X="mu", R=1),
                hulls.width_sign,
                Have(
                    "all(dot(g, nu[i]) <= support(T, s, g) for i in range(N))",
                    by=[inside.at(u="nu[i]", w="W[i]"), hulls.support_member.at(u="nu[i]", y="g")],
                ),
                Pointwise("E(max(dot(g, nu[i]) for i in range(N))) <= E(support(T, s, g))"),
            ],
            otherwise=[
                eq25.one_column.at(X="mu", R=1),
                Have("kappa/sqrt(m)/2*sqrt(log_size) <= s*sqrt(2/pi)", using=["1 <= N < 3", "0 < kappa < 1", "1 <= m"]),
            ],
        ),
    ],
    too_tight={"factor": "0.36"},
)

sharpness = paper.claim(
    "prop2.sharpness",
    place="abstract and Section 2",
    says="The upper bound (4), for the 2M points of Proposition 2, is within 32/κ times the lower bound (5).",
    reading="The match is claimed in words, without a range. It is checked for A = Ms² ≥ 10; at A = 5, (5) is 0.",
    assume=["A >= 10"],
    constants={**FACTOR, "ratio": "32"},
    too_tight={"ratio": "31"},
    claim="factor*sqrt(max(1, log(4*e*(2*A)))) <= ratio*(sqrt(2)/4*sqrt(log(A/5)))",
    uses=[
        Let(upper="max(1, log(4*e*(2*A)))", lower="log(A/5)"),
        Have("lower >= 0 and 1 <= upper <= 8*lower", using=["A >= 10"]),
    ],
)
