"""No constant of the sharp forms can fall below its limit: very many orthonormal points defeat any smaller one.

With M ≈ exp(z²/2) points, some coordinate of the noise is almost sure to reach z. That makes the width about z. A true
mean just under z on one axis then loses nearly all its weight to another, at a cost of about 2z.
"""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold, Unlikely, Witness
from theory.ledger.steps import Step
from theory.papers.bellec.proofs import hulls, recentring, thm7
from theory.papers.bellec.proofs.hulls import HULL, fact
from theory.papers.bellec.statements import proposition_1, proposition_5, theorem_6, theorem_7
from theory.papers.bellec.witnesses import axes
from theory.papers.bellec.witnesses.axes import AXES, BASIS
from theory.papers.textbook import gaussian, independence, normal, suprema
from theory.papers.textbook import hulls as convex

MANY = ["standard(g)", "orthonormal(b, M)", "z >= 1", "M >= exp((z + 2)**2/2)"]
ALL_BELOW = "all(dot(g, b[j]) < z for j in range(M))"

tail = fact(
    "model.tail",
    "Of so many normal variables, at least z reach z on average.",
    place="witnesses",
    assume=MANY[2:],
    claim="M*(1 - Phi(z)) >= z",
    uses=[
        Let(p="1 - Phi(z)", F="exp((z + 2)**2/2)", G="exp(-z**2/2)", H="exp(2*z + 2)"),
        Have("p >= z/(1 + z**2)*G/sqrt(2*pi)", using=["z >= 1"]),
        Have("F*G == H and G > 0 and F > 0", using=[]),
        Have("H >= 3*(1 + z**2)", using=["z >= 1"]),
        Have("3*(1 + z**2)*p >= z*G", using=["p >= z/(1 + z**2)*G/sqrt(2*pi)", "z >= 1", "G > 0"]),
        Have("p > 0", using=["3*(1 + z**2)*p >= z*G", "z >= 1", "G > 0"]),
        Have("F*p >= z", using=["3*(1 + z**2)*p >= z*G", "H >= 3*(1 + z**2)", "F*G == H", "G > 0", "p > 0"]),
    ],
)

maximum = fact(
    "model.maximum",
    "So they all stay below z with probability at most 1/z.",
    given=BASIS,
    assume=MANY,
    claim=f"not {ALL_BELOW}",
    failure="1/z",
    uses=[
        Have("M >= 1", using=MANY[2:]),
        gaussian.cochran.at(d="M"),
        Let(p="1 - Phi(z)"),
        Have(
            "all(Pr(dot(g, b[j]) < z) == 1 - p for j in range(M))",
            by=[
                axes.unit,
                gaussian.along.at(u="b[j]"),
                Have("normal(dot(g, b[j]), 0, 1)"),
                normal.law.at(X="dot(g, b[j])", m=0, v=1, s="z"),
                Have("Pr(dot(g, b[j]) < z) == 1 - Pr(dot(g, b[j]) >= z)"),
            ],
        ),
        independence.all_happen.at(A="[dot(g, b[j]) < z for j in integers]", a=0, b="M"),
        Let(total="sum(Pr(dot(g, b[j]) < z) - 1 for j in range(M))"),
        Have("total == -M*p", using=["all(Pr(dot(g, b[j]) < z) == 1 - p for j in range(M))", "M >= 1"]),
        tail,
        Have("exp(total) <= 1/z", using=["total == -M*p", "M*p >= z", "z >= 1"]),
    ],
    **AXES,
)

wide = fact(
    "model.orthonormal",
    "The hull of that many orthonormal points has a width of at least z - 2.25.",
    given=BASIS,
    assume=[*MANY, "s >= 1"],
    let={"T": "hull(b, M)"},
    claim="reaches(T, s) and width(T, s, g) >= z - 2.25",
    uses=[
        Have("M >= 1", using=MANY[2:]),
        axes.unit.at(j=0),
        convex.vertex.at(mu="b", k=0),
        hulls.reached.at(u="b[0]"),
        hulls.width_sign,
        Have(
            "all(dot(g, b[j]) <= support(T, s, g) for j in range(M))",
            by=[axes.unit, convex.vertex.at(mu="b", k="j"), hulls.support_member.at(u="b[j]", y="g")],
        ),
        Unlikely(f"Pr({ALL_BELOW}) <= 1/z", by=[maximum]),
        gaussian.along.at(u="b[0]"),
        Let(Z="support(T, s, g)", G="dot(g, b[0])", missed=f"1 if {ALL_BELOW} else 0"),
        Have(f"Z >= z or {ALL_BELOW}"),
        Have("Z >= z - z*missed - G**2 - 1/4", using=[f"Z >= z or {ALL_BELOW}", "G <= Z"]),
        Have("E(missed) <= 1/z", using=[f"Pr({ALL_BELOW}) <= 1/z"]),
        Pointwise("E(Z) >= -z*E(missed) - E(G**2) + (z - 1/4)"),
        Have("z*E(missed) <= 1", using=["E(missed) <= 1/z", "z >= 1"]),
    ],
    **AXES,
)

COUNT = "floor(exp((z + 2)**2/2)) + 1"

WIDE = {"z": "4 + 6/eps + eps", "M": COUNT}
SPACE = gaussian.euclidean.at(n="M")
BEYOND = Have("z >= 4 and (z + 3)/(1 + eps) < z - 2.25", using=["eps > 0"])

proposition_1.limit.refute(
    Witness(
        {"mu": "b", "g": "g", "M": "M", "s": 1},
        let=WIDE,
        model="Very many orthonormal points.",
        within=SPACE,
        uses=[
            BEYOND,
            axes.unit_columns,
            wide,
            Let(L="log(e*4*M)", log_plus="max(1, log(4*e*M*min(s**2, 1)))"),
            Have("log_plus == L", using=["1 <= L", "M >= 2"]),
            Have(
                "factor*sqrt(log_plus)/(1 + eps) <= (z + 3)/(1 + eps)",
                using=["log_plus == L", "sqrt(2)*sqrt(L) <= z + 3", "eps > 0"],
            ),
        ],
    )
)

proposition_5.limit.refute(
    Witness(
        {"mu": "b", "g": "g", "M": "M", "n": 1, "R": 1, "sigma": 1},
        let=WIDE,
        model="Very many orthonormal points, and noise so large that the ball holds their whole hull.",
        within=SPACE,
        uses=[
            BEYOND,
            axes.unit_columns,
            Let(H="log(e*1*M)"),
            Have("L == H", using=["M >= 2"]),
            Have("t**2 == 2*(sqrt(2)*sqrt(H))/(1 + eps) and t >= 0", using=["L == H", "1 <= H", "eps > 0"]),
            Let(y="sqrt(2)*sqrt(H)"),
            Have("1 + eps <= 2*y", using=["z <= y", "eps > 0"]),
            Have(
                "1 <= t**2 <= 2*((z + 3)/(1 + eps))",
                using=["t**2 == 2*y/(1 + eps)", "1 + eps <= 2*y", "y <= z + 3", "eps > 0"],
            ),
            Have("t*sqrt(n) >= 1", using=["t >= 0", "1 <= t**2"]),
            wide.at(s="t*sqrt(n)"),
        ],
    )
)

APART = "all(mu[j] == c or dot(c, mu[j]) <= 0 for j in range(M))"
VERTEX = ["largest_norm(mu, M) <= 1", "norm(c) == 1", APART]

lost_weight = fact(
    "model.lost_weight",
    "If the observation favours another point v by the margin k, the fit keeps at most 1/k of the vertex c.",
    vectors="cvy",
    assume=[*VERTEX, f"v in {HULL}", "dot(y, v) >= dot(y, c) + k", "k > 0"],
    claim=f"k*dot(c, projection({HULL}, y)) <= 1",
    uses=[
        hulls.each_norm.at(S=1),
        convex.closed,
        convex.is_projection.at(K=HULL),
        Let(p=f"projection({HULL}, y)", top="dot(y, p) + 1", gap="top - dot(y, c)"),
        Have(
            f"all(dot(y, u) <= top for u in {HULL})",
            by=[
                convex.obtuse.at(K=HULL, v="u"),
                hulls.in_ball.at(S=1),
                Have("norm(u)**2 <= 1", using=["norm(u) <= 1"]),
                Have("norm(u - 2*p)**2 >= 0"),
                Have("dot(y, u) <= top", using=["norm(u)**2 <= 1", "norm(u - 2*p)**2 >= 0", "dot(y - p, u - p) <= 0"]),
            ],
        ),
        Have("dot(y, v) <= top", at=["v"]),
        Have("gap >= k"),
        # Raising the vertex's score to the top leaves the top where it is.
        Have(
            "all(dot(y + gap*c, mu[j]) <= top for j in range(M))",
            by=[
                convex.vertex.at(k="j"),
                Have("dot(y, mu[j]) <= top", at=["mu[j]"]),
                Have("mu[j] == c or dot(c, mu[j]) <= 0"),
                Cases(
                    "dot(c, mu[j]) <= 0",
                    then=[Have("gap*dot(c, mu[j]) <= 0", using=["dot(c, mu[j]) <= 0", "gap >= k", "k > 0"])],
                    otherwise=[
                        Have("dot(c, mu[j]) == 1 and dot(y, mu[j]) == dot(y, c)", using=["mu[j] == c", "norm(c) == 1"])
                    ],
                ),
            ],
        ),
        suprema.hull_vertex.at(u="p", y="y + gap*c", B="top"),
        Have("gap*dot(c, p) <= 1", using=["dot(y + gap*c, p) <= top"]),
        Have("k*dot(c, p) <= 1", using=["gap*dot(c, p) <= 1", "gap >= k", "k > 0"]),
    ],
    **AXES,
)

costly = fact(
    "model.costly",
    "With the true mean at (k² - k)c, that costs the fit about 2k².",
    vectors="cvy",
    assume=[*VERTEX, f"c in {HULL}", f"v in {HULL}", "dot(c, v) >= 0", "dot(y, v) >= k**2", "dot(y, c) <= 0", "k >= 1"],
    let={"f": "(k**2 - k)*c", "T": HULL},
    claim="norm(projection(T, f + 1*y) - f)**2 - norm(projection(T, f) - f)**2 >= 2*k**2 - 4*k + 1",
    uses=[
        hulls.each_norm.at(S=1),
        convex.closed,
        Have("norm(c)**2 == 1"),
        Have("(k**2 - k)*dot(c, v) >= 0", using=["k >= 1", "dot(c, v) >= 0"]),
        lost_weight.at(y="f + 1*y"),
        convex.obtuse.at(K="T", y="f", v="c"),
        Let(p="projection(T, f + 1*y)"),
        Have("(k**2 - k)*dot(c, p) <= k - 1", using=["k*dot(c, p) <= 1", "k >= 1"]),
        Have(
            "norm(p - f)**2 - norm(c - f)**2 >= 2*k**2 - 4*k + 1",
            using=["(k**2 - k)*dot(c, p) <= k - 1", "norm(c)**2 == 1", "norm(p)**2 >= 0"],
        ),
    ],
    **AXES,
)

no_help = fact(
    "model.half",
    "The noise along the first axis is positive with probability 1/2.",
    given=BASIS,
    assume=["standard(g)", "orthonormal(b, M)", "M >= 1"],
    claim="dot(g, b[0]) <= 0",
    failure="1/2",
    uses=[
        axes.unit.at(j=0),
        gaussian.along.at(u="b[0]"),
        Have("normal(dot(g, b[0]), 0, 1)"),
    ],
    **AXES,
)

hidden_signal = fact(
    "model.hidden_signal",
    "So a hull with very many orthonormal vertices has an excess risk of about 2k²/n, with probability 2/5.",
    place="witnesses",
    given=BASIS,
    integers=["M", "N"],
    assume=[
        *["standard(g)", "orthonormal(b, M)", "k >= 4", "M >= exp((k**2 + 2)**2/2)", "n >= 1"],
        *["largest_norm(mu, N) <= 1", "all(b[j] in hull(mu, N) for j in range(M))"],
        "all(mu[j] == b[0] or dot(b[0], mu[j]) <= 0 for j in range(N))",
    ],
    claim="excess(hull(mu, N), (k**2 - k)*b[0], 1, g, n) >= (2*k**2 - 4*k + 1)/n",
    failure="3/5",
    uses=[
        Have("M >= 1", using=["M >= exp((k**2 + 2)**2/2)"]),
        Let(T="hull(mu, N)", f="(k**2 - k)*b[0]"),
        hulls.each_norm.at(M="N", S=1),
        convex.closed.at(M="N"),
        recentring.by_offset.at(sigma=1),
        Let(gap="norm(projection(T, f + 1*g) - f)**2 - norm(projection(T, f) - f)**2"),
        Have("excess(T, f, 1, g, n) == gap/n", by=[Unfold("excess")], using=["n >= 1"]),
        axes.unit.at(j=0),
        Have("b[0] in T", at=["0"]),
        maximum.at(z="k**2"),
        no_help,
        Have(
            "gap >= 2*k**2 - 4*k + 1",
            by=[
                Obtain("any(dot(g, b[i]) >= k**2 for i in range(M))"),
                Have("b[i] in T", at=["i"]),
                Have(
                    "dot(b[0], b[i]) >= 0",
                    by=[Unfold("orthonormal")],
                    using=["orthonormal(b, M)", "0 <= i < M"],
                    at=["0", "i"],
                ),
                costly.at(M="N", c="b[0]", v="b[i]", y="g"),
            ],
        ),
    ],
)

HIDDEN = {"k": "5 + 6/eps", "z": "k**2", "M": COUNT}
HIDDEN_MODEL = (
    "Very many orthonormal points, and a true mean outside their hull, on the first axis, just under the largest noise "
    "on the others. The fit then goes to a wrong vertex."
)
SIGNAL: dict[str, str | int] = {"g": "g", "M": "M", "n": "M", "f": "(k**2 - k)*b[0]", "sigma": 1, "x": 1}
GAIN = "2*k**2 - 4*k + 1"

beaten = fact(
    "model.beaten",
    "That excess is above the bound with any smaller coefficient.",
    place="witnesses",
    given={"eps": "real"},
    assume=["eps > 0", "k == 5 + 6/eps", "n >= 1", "L >= 1", "sqrt(2)*sqrt(L) <= k**2 + 3", "R*sqrt(n) == 1"],
    claim=f"2*sqrt(2)/(1 + eps)*1*R*sqrt(L/n) + 2*1**2*1/n < ({GAIN})/n",
    uses=[
        Have("k >= 5 and eps*k >= 6", using=["eps > 0", "k == 5 + 6/eps"]),
        Have(f"2*(k**2 + 3) < (1 + eps)*({GAIN} - 2)", using=["k >= 5", "eps*k >= 6", "eps > 0"]),
        Let(y="sqrt(2)*sqrt(L)", first="2*sqrt(2)/(1 + eps)*1*R*sqrt(L/n)"),
        Have("first == 2*y/(1 + eps)/n", using=["R*sqrt(n) == 1", "n >= 1", "L >= 1", "eps > 0"]),
        Have(
            f"2*y/(1 + eps) + 2 < {GAIN}", using=[f"2*(k**2 + 3) < (1 + eps)*({GAIN} - 2)", "y <= k**2 + 3", "eps > 0"]
        ),
    ],
)


def defeated(points: int) -> list[Step]:
    """The steps that both witnesses share. Their hulls have `points` vertices on each axis."""
    return [
        Have("k >= 5 and z >= 1", using=["eps > 0"]),
        Have("R > 0 and R*sqrt(n) == 1", using=["M >= 2"]),
        Have(f"L == log(e*{points}*M)", using=["M >= 2", "R*sqrt(n) == 1", f"1 <= log(e*{points}*M)"]),
        beaten,
        axes.dimension("M"),
    ]


theorem_6.limit.refute(
    Witness(
        {"mu": "b", "R": "1/sqrt(M)", **SIGNAL},
        let=HIDDEN,
        model=HIDDEN_MODEL,
        within=SPACE,
        uses=[
            *defeated(1),
            axes.unit_columns,
            Have("all(b[j] in hull(b, M) for j in range(M))", by=[convex.vertex.at(k="j")]),
            axes.apart,
            hidden_signal.at(N="M"),
        ],
    )
)

theorem_7.limit.refute(
    Witness(
        {"X": "[sqrt(M)*b[j] for j in integers]", "R": "1/sqrt(M)", **SIGNAL},
        let=HIDDEN,
        model=HIDDEN_MODEL,
        within=SPACE,
        uses=[
            *defeated(2),
            axes.stretched.at(r="sqrt(M)"),
            thm7.as_hull,
            axes.signed_apart.at(r="sqrt(M)"),
            hidden_signal.at(mu=hulls.SIGNED, N="2*M"),
        ],
    )
)
