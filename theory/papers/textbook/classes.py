"""Suprema over a class of functions of a sample: when they have a mean, how large it is, and how far they exceed it."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import norms, processes, samples
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.processes import CLASS, DEVIATION, FAMILY, largest
from theory.papers.textbook.samples import POINTS, SAMPLE, SIGNED, SIGNS, each, total

INDEXED = {**CLASS, "u": "vector -> real"}
VALUE = "(vector -> real) -> real"

sup_bound = paper.claim(
    "class.sup_bound",
    says="A supremum lies between any one value and any bound on them all.",
    given={**INDEXED, "T": VALUE},
    assume=["u in F", "all(T(h) <= B for h in F)"],
    claim="T(u) <= sup(T(h) for h in F) <= B",
    uses=[Pointwise("sup(T(h) for h in F) <= B", at=["u"])],
)

sup_member = paper.claim(
    "class.sup_member",
    says="A supremum is at least each value.",
    given={**INDEXED, "T": VALUE},
    assume=["u in F", "defined(sup(T(h) for h in F))"],
    claim="T(u) <= sup(T(h) for h in F)",
)

same_supremum = paper.claim(
    "class.same",
    says="Two processes that agree on a class have the same mean supremum.",
    given={**CLASS, "T": f"random {VALUE}", "U": f"random {VALUE}"},
    assume=["all(T(h) == U(h) for h in F)", "integrable(sup(U(h) for h in F))"],
    claim="E(sup(T(h) for h in F)) == E(sup(U(h) for h in F))",
    uses=[
        Pointwise("sup(T(h) for h in F) <= sup(U(h) for h in F)", by=[sup_member.at(T="U", u="h")]),
        Have("sup(T(h) for h in F) == sup(U(h) for h in F)"),
    ],
)

exceeding = paper.claim(
    "class.exceeding",
    says="If some value is above a level, so is the supremum.",
    given={**CLASS, "T": f"random {VALUE}"},
    assume=["defined(sup(T(h) for h in F))", "s <= t"],
    claim="Pr(any(T(h) > t for h in F)) <= Pr(sup(T(h) for h in F) >= s)",
    uses=[
        Let(A="any(T(h) > t for h in F)", B="sup(T(h) for h in F) >= s"),
        Have("implies(A, B)", by=[Obtain("any(T(h) > t for h in F)"), sup_member.at(u="h")]),
        Pointwise("E(1 if A else 0) <= E(1 if B else 0)"),
    ],
)

all_below = paper.claim(
    "class.all_below",
    says="A uniform bound fails only if the difference of its sides is positive for some member.",
    given={**CLASS, **dict.fromkeys("TUV", f"random {VALUE}")},
    assume=["all(T(h) - U(h) <= V(h) - t for h in F)", "Pr(any(V(h) > t for h in F)) <= p"],
    claim="Pr(not all(T(h) <= U(h) for h in F)) <= p",
    uses=[
        Let(A="not all(T(h) <= U(h) for h in F)", B="any(V(h) > t for h in F)"),
        Have("implies(A, B)", by=[Obtain("any(T(h) > U(h) for h in F)"), Have("V(h) > t")]),
        Pointwise("E(1 if A else 0) <= E(1 if B else 0)"),
    ],
)

dominated_supremum = paper.claim(
    "class.dominated",
    says="The supremum of a process with an integrable envelope has a mean, which is at most that of the envelope.",
    given={**INDEXED, "T": f"random {VALUE}", "Y": "random"},
    assume=["u in F", "all(abs(T(h)) <= Y for h in F)", "E(Y) <= m"],
    claim="E(sup(T(h) for h in F)) <= m",
    uses=[
        Have("abs(T(u)) <= Y"),
        sup_bound.at(B="Y"),
        norms.dominated.at(X="sup(T(h) for h in F)"),
    ],
)

bounded_supremum = paper.claim(
    "class.bounded",
    says="The supremum of a sum of bounded terms has a mean.",
    given={**INDEXED, "n": "integer", "T": "random (vector -> real), real -> real"},
    assume=["u in F", "n >= 0", f"all({each('abs(T(h, i)) <= b')} for h in F)"],
    claim=f"E({largest('T(h, i)')}) <= n*b",
    uses=[
        Have(
            f"all(abs({total('T(h, i)')}) <= n*b for h in F)",
            by=[Pointwise(f"{total('T(h, i)')} <= {total('b')}"), Pointwise(f"{total('T(h, i)')} >= {total('-b')}")],
        ),
        dominated_supremum.at(T=f"[{total('T(h, i)')} for h in functions(vectors, reals)]", Y="n*b", m="n*b"),
    ],
)

sign_size = paper.claim(
    "signs.size",
    says="A sign is 1 or -1.",
    given={**SIGNS, "n": "integer", "i": "integer"},
    assume=["signs(eps, n)", "0 <= i < n"],
    claim="abs(eps[i]) == 1",
    uses=[Unfold("signs"), Have("rademacher(eps[i])")],
)


def indexed(body: str, *letters: str) -> str:
    """The function of a member h, and of an index i or j, a point x or a list z, that has this value."""
    ranges = {"h": "functions(vectors, reals)", "i": "reals", "j": "reals", "x": "vectors", "z": "families(vectors)"}
    for letter in reversed(letters):
        body = f"[{body} for {letter} in {ranges[letter]}]"
    return body


RADEMACHER = largest("eps[i]*g(h, Z[i])")
AT_A_POINT = indexed("g(h, z(j))", "h", "j", "z")
CENTRED, OWN_MEANS = (total(f"g(h, Z[i]) - E(g(h, {point}))") for point in ("P", "Z[i]"))
MEMBER = "[g(h, x) for x in vectors]"

symmetrisation = paper.claim(
    "class.symmetrisation",
    says="The mean deviation of an empirical process is at most twice its Rademacher average.",
    given={**FAMILY, **SIGNS},
    assume=[*SIGNED, "all(integrable(g(h, P)) for h in F)", f"integrable({DEVIATION})", f"E({RADEMACHER}) <= R"],
    claim=f"E({DEVIATION}) <= 2*R",
    uses=[
        Unfold(),
        samples.points,
        Have(f"all({each('E(g(h, Z[i])) == E(g(h, P))')} for h in F)", by=[samples.mean.at(f=MEMBER)]),
        Have(f"all({OWN_MEANS} == {CENTRED} for h in F)"),
        same_supremum.at(T=indexed(OWN_MEANS, "h"), U=indexed(CENTRED, "h")),
        processes.symmetrisation.at(X="Z", ell=1, f=AT_A_POINT),
    ],
)

LINEAR = largest("eps[i]*h(Z[i])")
LIPSCHITZ = "all(abs(g(h, x) - g(k, x)) <= L*abs(h(x) - k(x)) for h in F for k in F for x in vectors)"

contraction = paper.claim(
    "class.contraction",
    says="A Lipschitz function of the members of a class costs its Rademacher average at most the constant.",
    given={"Z": POINTS["Z"], "n": "integer", **CLASS, "g": FAMILY["g"], **SIGNS},
    assume=[*SIGNED[1:], "L >= 0", LIPSCHITZ, f"integrable({RADEMACHER})", f"E({LINEAR}) <= R"],
    claim=f"E({RADEMACHER}) <= L*R",
    uses=[Unfold(), processes.contraction.at(X="Z", g=AT_A_POINT, f=indexed("h(z(j))", "h", "j", "z"))],
)

# The members as a bounded Lipschitz function phi of their values.
SQUASHED = {**POINTS, **SIGNS, **INDEXED, "phi": "real -> real"}
SQUASHING = [
    *SIGNED,
    "n >= 1",
    "u in F",
    "all(abs(phi(s) - phi(t)) <= L*abs(s - t) for s in reals for t in reals)",
    "all(0 <= phi(s) + a <= b for s in reals)",
    f"E({LINEAR}) <= R",
]
PHI = indexed("phi(h(x))", "h", "x")
EXCESS = total("phi(h(Z[i])) - E(phi(h(P)))")

centred_range = paper.claim(
    "class.centred_range",
    says="A function with a range of length b is within b of its mean.",
    given={"P": "random vector", "f": "vector -> real", "y": "vector"},
    assume=["all(0 <= f(x) + a <= b for x in vectors)"],
    claim="abs(f(y) - E(f(P))) <= b",
    uses=[Have("0 <= f(P) + a <= b", at=["P"]), Have("0 <= f(y) + a <= b", at=["y"]), Have("-a <= E(f(P)) <= b - a")],
)

EACH_TERM = Have(
    f"all({each('abs(phi(h(Z[i])) - E(phi(h(P)))) <= b')} for h in F)",
    by=[centred_range.at(f="[phi(h(x)) for x in vectors]", y="Z[i]")],
)

mean_deviation = paper.claim(
    "class.mean_deviation",
    says="Symmetrisation and contraction together, for a bounded Lipschitz function of the members.",
    given=SQUASHED,
    assume=SQUASHING,
    claim=f"E(sup({EXCESS} for h in F)) <= 2*L*R",
    uses=[
        Unfold(),
        Have("L >= 0", at=["0", "1"]),
        EACH_TERM,
        bounded_supremum.at(T=indexed("phi(h(Z(i))) - E(phi(h(P)))", "h", "i")),
        Have(
            f"all({each('abs(eps[i]*phi(h(Z[i]))) <= b + abs(a)')} for h in F)",
            by=[sign_size, Have("0 <= phi(h(Z[i])) + a <= b", at=["h(Z[i])"])],
        ),
        bounded_supremum.at(T=indexed("eps(i)*phi(h(Z(i)))", "h", "i"), b="b + abs(a)"),
        contraction.at(g=PHI),
        Have("all(integrable(phi(h(P))) for h in F)", by=[Have("0 <= phi(h(P)) + a <= b", at=["h(P)"])]),
        symmetrisation.at(g=PHI, R="L*R"),
    ],
)

root_split = paper.claim(
    "class.root_split",
    says="The algebra of the next result.",
    assume=["0 <= M <= m", "V >= 0", "b > 0", "x > 0", "s >= 0", "2*V*x <= s**2"],
    claim="M + sqrt(2*x*(V + 2*b*M)) + b*x/3 <= 2*m + s + 4*b*x/3",
    uses=[Have("2*x*(V + 2*b*M) <= (s + M + b*x)**2"), Have("sqrt(2*x*(V + 2*b*M)) <= s + M + b*x")],
)

deviation = paper.claim(
    "class.deviation",
    says="Bousquet's inequality with a bound m on the mean, and with that mean taken out of the root.",
    given={**FAMILY, "u": INDEXED["u"]},
    assume=[
        SAMPLE,
        "n >= 1",
        "u in F",
        "b > 0",
        f"all({each('abs(g(h, Z[i]) - E(g(h, P))) <= b')} for h in F)",
        "all(E(g(h, P)**2) <= v for h in F)",
        f"E({DEVIATION}) <= m",
        "x > 0",
        "s >= 0",
        "2*n*v*x <= s**2",
    ],
    claim=f"Pr(any({CENTRED} > 2*m + s + 4*b*x/3 for h in F)) <= exp(-x)",
    uses=[
        Unfold(),
        Let(S=DEVIATION, M="E(S)"),
        Have("all(Var(g(h, P)) <= v for h in F)", by=[Have("Var(g(h, P)) == E(g(h, P)**2) - E(g(h, P))**2")]),
        Have("v >= 0", by=[Have("E(g(u, P)**2) <= v", at=["u"])]),
        Have(
            "M >= 0",
            by=[
                Have("E(g(u, P)**2) <= v", at=["u"]),
                Let(c="E(g(u, P))", W=total("g(u, Z[i]) - c")),
                samples.sum_mean.at(f="[g(u, y) - c for y in vectors]"),
                Have("E(g(u, P) - c) == 0", using=["E(g(u, P)**2) <= v"]),
                sup_member.at(T=indexed(CENTRED, "h")),
                Pointwise("E(S) >= E(W)"),
            ],
        ),
        processes.bousquet,
        Let(level="M + sqrt(2*x*(n*v + 2*b*M)) + b*x/3", t="2*m + s + 4*b*x/3"),
        root_split.at(V="n*v"),
        exceeding.at(T=indexed(CENTRED, "h"), s="level"),
    ],
)
