"""Suprema over a class of functions of a sample: when they have a mean, how large it is, and how far they exceed it."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import norms, processes, samples
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.processes import CLASS, DEVIATION, FAMILY, largest
from theory.papers.textbook.samples import SAMPLE, SIGNED, SIGNS, each, total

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
        Let(S=largest("g(h, Z[i]) - E(g(h, Z[i]))")),
        Have(f"S == {DEVIATION}"),
        processes.symmetrisation.at(X="Z", ell=1, f=AT_A_POINT),
        Pointwise(f"E({DEVIATION}) <= E(S)"),
    ],
)

LINEAR = largest("eps[i]*h(Z[i])")
LIPSCHITZ = "all(abs(g(h, x) - g(k, x)) <= L*abs(h(x) - k(x)) for h in F for k in F for x in vectors)"

contraction = paper.claim(
    "class.contraction",
    says="A Lipschitz function of the members of a class costs its Rademacher average at most the constant.",
    given={**FAMILY, **SIGNS},
    assume=[*SIGNED[1:], "L >= 0", LIPSCHITZ, f"integrable({RADEMACHER})", f"E({LINEAR}) <= R"],
    claim=f"E({RADEMACHER}) <= L*R",
    uses=[Unfold(), processes.contraction.at(X="Z", g=AT_A_POINT, f=indexed("h(z(j))", "h", "j", "z"))],
)
