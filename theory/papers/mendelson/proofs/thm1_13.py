"""The steps behind Theorem 1.13: what plain selection attains."""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import CLASS, FSTAR, FUNCTION, IN_L2, paper
from theory.papers.mendelson.proofs import basics, counting, finite, risks, sec3
from theory.papers.mendelson.statements import theorem_1_13  # noqa: F401
from theory.papers.textbook import maxima, norms

PLACE = "Theorem 1.13"
TARGET = ["q >= 2", "lp_norm(P, Y, q) <= y"]
ENVELOPE = "[4*(1 + abs(Y(x))) for x in vectors]"


def gain(f: str, point: str) -> str:
    """How much less than f* the function f loses at a point."""
    return f"((fstar({point}) - Y({point}))**2 - ({f}({point}) - Y({point}))**2)"


envelope = paper.claim(
    "thm1_13.envelope",
    place=PLACE,
    says="The envelope 4(1 + |Y|) of the excess losses has a norm of at most 4(1 + y).",
    assume=TARGET,
    claim="y >= 0 and integrable(Y(P)**2) and E((4*(1 + abs(Y(P))))**2) <= (4*(1 + y))**2",
    uses=[
        sec3.same_norm.at(f="Y"),
        norms.lyapunov.at(X="Y(P)", p=2),
        norms.mean_square.at(X="Y(P)"),
        Have("y >= 0"),
        Have("E(Y(P)**2) <= y**2", using=["0 <= lp(Y(P), 2) <= y", "E(Y(P)**2) == lp(Y(P), 2)**2"]),
        Have("E(abs(Y(P)))**2 <= E(Y(P)**2)", using=["E(Y(P)**2) <= y**2"]),
        Let(m="E(abs(Y(P)))"),
        Have("m <= y", using=["m**2 <= y**2", "y >= 0"]),
        Pointwise("E((4*(1 + abs(Y(P))))**2) == 16 + 32*E(abs(Y(P))) + 16*E(Y(P)**2)"),
    ],
)

two_losses = paper.claim(
    "thm1_13.two_losses",
    place=PLACE,
    says="The losses of two predictions in [-1, 1] differ by at most 4(1 + |y|).",
    assume=["abs(a) <= 1", "abs(b) <= 1"],
    claim="((a - y)**2 - (b - y)**2)**2 <= (4*(1 + abs(y)))**2",
    uses=[Let(d="(a - y)**2 - (b - y)**2"), Have("abs(d) <= 4*(1 + abs(y))")],
)

bounded_risk = paper.claim(
    "thm1_13.bounded_risk",
    place=PLACE,
    says="A bounded class is square-integrable, and its risks are bounded.",
    assume=["bounded(F, 1)", "integrable(Y(P)**2)"],
    claim=f"{IN_L2} and all(0 <= risk(P, Y, f) <= 2 + 2*E(Y(P)**2) for f in F)",
    uses=[
        Have("all(f(P)**2 <= 1 for f in F)", by=[Have("abs(f(P)) <= 1", by=[Unfold("bounded")], at=["f", "P"])]),
        Have("all(integrable(f(P)**2) for f in F)", by=[Have("f(P)**2 <= 1", at=["f"])]),
        Have(IN_L2, by=[Unfold("square_integrable", "in_L2")]),
        Have(
            "all(0 <= risk(P, Y, f) <= 2 + 2*E(Y(P)**2) for f in F)",
            by=[
                risks.risk.at(K="F"),
                Have("f(P)**2 <= 1", at=["f"]),
                Pointwise("E((f(P) - Y(P))**2) <= 2 + 2*E(Y(P)**2)"),
            ],
        ),
    ],
)

DEVIATION = f"sum({gain('f', 'D[i]')} - E({gain('f', 'P')}) for i in range(N))"

basic = paper.claim(
    "thm1_13.basic",
    place=PLACE,
    says="A function that does no worse than f* on the sample has an excess risk of at most its deviation.",
    given={"fstar": "vector -> real"},
    assume=[IN_L2, "f in F", "fstar in F", "N >= 1", "emp_risk(D, N, Y, f) <= emp_risk(D, N, Y, fstar)"],
    claim=f"integrable({gain('f', 'P')}) and N*(risk(P, Y, f) - risk(P, Y, fstar)) <= {DEVIATION}",
    uses=[
        risks.risk.at(K="F"),
        risks.risk.at(K="F", f="fstar"),
        Pointwise(f"E({gain('f', 'P')}) == E((fstar(P) - Y(P))**2) - E((f(P) - Y(P))**2)"),
        Let(m=f"E({gain('f', 'P')})"),
        Let(A="sum((fstar(D[i]) - Y(D[i]))**2 for i in range(N))", B="sum((f(D[i]) - Y(D[i]))**2 for i in range(N))"),
        Have("B/N <= A/N", by=[Unfold("emp_risk")]),
        Have("B <= A", using=["B/N <= A/N", "N >= 1"]),
        Pointwise(f"{DEVIATION} == A - B - sum(m for i in range(N))"),
        Have("sum(m for i in range(N)) == N*m", using=["N >= 1", f"integrable({gain('f', 'P')})"]),
        Have("m == risk(P, Y, fstar) - risk(P, Y, f)"),
    ],
)

RATE = "4*(1 + y)*sqrt(2*log(M)/N)"
GAINS = f"[[({gain('items[j]', 'x')} if items[j] in F else 0) for x in vectors] for j in integers]"
LISTED = "sum(gains[k](Z[i]) - E(gains[k](P)) for i in range(N))"
CHOSEN = ["f == items[k]", "items[k] in F", "defined(fstar)"]

selection = paper.claim(
    "thm1_13.selection",
    place=PLACE,
    says="Under the hypotheses of Theorem 1.13, the empirical minimiser has expected excess risk of order √(log(M)/N).",
    assume=["iid(Z, N, P)", "N >= 1", "at_most(F, M)", "u in F", "bounded(F, 1)", *TARGET],
    let={**FSTAR, "fhat": "erm(Z, N, Y, F)"},
    claim=f"E(risk(P, Y, fhat)) - risk(P, Y, fstar) <= {RATE}",
    uses=[
        envelope,
        bounded_risk,
        finite.has_best.at(K="F"),
        finite.has_erm.at(K="F", D="Z"),
        risks.best_in.at(K="F"),
        risks.erm_in.at(K="F", D="Z"),
        risks.erm_least.at(K="F", D="Z", f="fstar"),
        risks.risk.at(K="F", f="fstar"),
        Have("0 <= risk(P, Y, fhat) <= 2 + 2*E(Y(P)**2)", at=["fhat"]),
        norms.dominated.at(X="risk(P, Y, fhat)", Y="2 + 2*E(Y(P)**2)", m="2 + 2*E(Y(P)**2)"),
        counting.listing("F"),
        Have("M >= 1", by=[Obtain("any(u == items[a] for a in range(M))")]),
        Let(
            gains=GAINS, X="N*(risk(P, Y, fhat) - risk(P, Y, fstar))", excess="E(risk(P, Y, fhat)) - risk(P, Y, fstar)"
        ),
        Have(
            "all(all(gains[j](x)**2 <= (4*(1 + abs(Y(x))))**2 for x in vectors) for j in range(M))",
            by=[
                Have("abs(fstar(x)) <= 1", by=[Unfold("bounded")], at=["fstar", "x"]),
                Cases(
                    "items[j] in F",
                    then=[
                        Have("abs(items[j](x)) <= 1", by=[Unfold("bounded")], at=["items[j]", "x"]),
                        two_losses.at(a="fstar(x)", b="items[j](x)", y="Y(x)"),
                    ],
                ),
            ],
        ),
        Have(
            "all(integrable(gains[j](P)) for j in range(M))",
            by=[
                Have("gains[j](P)**2 <= (4*(1 + abs(Y(P))))**2", at=["j", "P"]),
                norms.dominated.at(X="gains[j](P)**2", Y="(4*(1 + abs(Y(P))))**2", m="(4*(1 + y))**2"),
                Have("integrable(gains[j](P))", using=["E(gains[j](P)**2) <= (4*(1 + y))**2", "defined(fstar)"]),
            ],
        ),
        Have("all(defined(emp_risk(Z, N, Y, f)) for f in F)", by=[Unfold("emp_risk")]),
        Have(
            f"all(any(N*(risk(P, Y, f) - risk(P, Y, fstar)) <= {LISTED} for k in range(M))"
            " for f in F if emp_risk(Z, N, Y, f) <= emp_risk(Z, N, Y, fstar))",
            by=[
                Obtain("any(f == items[k] for k in range(M))"),
                basic.at(D="Z"),
                Have("items[k] in F"),
                Have("integrable(gains[k](P))", at=["k"]),
                Pointwise(f"E(gains[k](P)) == E({gain('f', 'P')})"),
                Pointwise(
                    f"{LISTED} == sum({gain('f', 'Z[i]')} - E({gain('f', 'P')}) for i in range(N))",
                    by=[Have(f"gains[k](Z[i]) == {gain('f', 'Z[i]')}", using=CHOSEN)],
                ),
                Have(f"any(N*(risk(P, Y, f) - risk(P, Y, fstar)) <= {LISTED} for k in range(M))", at=["k"]),
            ],
        ),
        Have(f"all(defined({LISTED}) for k in range(M))", by=[Have("integrable(gains[k](P))", at=["k"])]),
        Have(f"any(X <= {LISTED} for k in range(M))", at=["fhat"]),
        Pointwise("E(X) == N*E(risk(P, Y, fhat)) - N*risk(P, Y, fstar)"),
        maxima.two_moments.at(n="N", f="gains", g=ENVELOPE, v="(4*(1 + y))**2"),
        Have(f"sqrt(2*(N*(4*(1 + y))**2)*log(M)) == N*({RATE})", using=["N >= 1", "M >= 1", "y >= 0"]),
        Have(f"N*excess <= N*({RATE})"),
        Have(f"excess <= {RATE}", using=[f"N*excess <= N*({RATE})", "N >= 1"]),
    ],
)

EXCESS = "E(risk(P, Y, erm(Z, N, Y, F))) - risk(P, Y, best(P, Y, F))"
PROBLEMS = (
    "for P in functions(outcomes, vectors) for Z in functions(outcomes, families(vectors))"
    " for Y in functions(vectors, reals) for F in sets(functions(vectors, reals))"
    " if iid(Z, N, P) and at_most(F, M) and any(f in F for f in F) and bounded(F, 1)"
    " and in_L(P, Y, q) and implies(in_L(P, Y, q), lp_norm(P, Y, q) <= y)"
)
VALUES = f"{{{EXCESS} {PROBLEMS}}}"
BLANK = "E(risk(P0, zero, erm(Z0, N, zero, F0))) - risk(P0, zero, best(P0, zero, F0))"
ZERO = "[0 for x in vectors]"

has_norm = paper.claim(
    "thm1_13.has_norm",
    place=PLACE,
    says="A target with a finite moment has a norm.",
    assume=["q >= 2"],
    claim="defined(in_L(P, Y, q)) and implies(in_L(P, Y, q), defined(lp_norm(P, Y, q)))",
    uses=[Unfold("in_L", "lp_norm")],
)

a_value = paper.claim(
    "thm1_13.a_value",
    place=PLACE,
    says="The excess risk in one problem is among those of all problems.",
    given={"P1": "random vector", "Z1": "random vector[]", "Y1": FUNCTION, "F1": CLASS},
    assume=[
        *("iid(Z1, N, P1)", "at_most(F1, M)", "any(f in F1 for f in F1)", "bounded(F1, 1)"),
        *("in_L(P1, Y1, q)", "lp_norm(P1, Y1, q) <= y", f"defined({VALUES})"),
        "defined(m)",
    ],
    spare=[f"defined({VALUES})", "defined(m)"],
    let={"m": "E(risk(P1, Y1, erm(Z1, N, Y1, F1))) - risk(P1, Y1, best(P1, Y1, F1))"},
    claim=f"m in {VALUES}",
    uses=[Have(f"m in {VALUES}", at=["P1", "Z1", "Y1", "F1"])],
)

worst_case = paper.claim(
    "thm1_13.worst_case",
    place=PLACE,
    says="So it has in the worst case. The sample Z0 shows that there is a problem to take the worst of.",
    given={"Z0": "random vector[]", "P0": "random vector"},
    assume=["iid(Z0, N, P0)", "M >= 1", "N >= 1", "q >= 2", "y >= 0"],
    claim=f"selection_risk(M, N, q, y) <= {RATE}",
    uses=[
        Have(
            f"all({has_norm.claim} for P in functions(outcomes, vectors) for Y in functions(vectors, reals))",
            by=[has_norm],
        ),
        Have(f"all({EXCESS} <= {RATE} {PROBLEMS})", by=[Obtain("any(u in F for u in F)"), selection]),
        Obtain("any(all(zero(x) == 0 for x in vectors) for zero in functions(vectors, reals))", at=[ZERO]),
        Let(F0="{zero}"),
        Have("zero in F0 and any(f in F0 for f in F0)", at=["zero"]),
        Have("all(any(f == zero for j in range(M)) for f in F0)", at=["0"]),
        counting.listed.at(K="F0", row="[zero for j in integers]"),
        Have(
            "all(abs(f(x)) <= 1 for f in F0 for x in vectors)",
            by=[Have("f == zero"), Have("zero(x) == 0", at=["x"])],
        ),
        Have("bounded(F0, 1)", by=[Unfold("bounded")]),
        Have("zero(P0) == 0", at=["P0"]),
        Have("abs(zero(P0))**q == 0", using=["zero(P0) == 0", "q >= 2"]),
        Have("E(abs(zero(P0))**q) == 0", using=["abs(zero(P0))**q == 0", "q >= 2"]),
        Have("in_L(P0, zero, q) and lp_norm(P0, zero, q) <= y", by=[Unfold("in_L", "lp_norm")]),
        a_value.at(P1="P0", Z1="Z0", Y1="zero", F1="F0"),
        Have(
            f"all(m <= {RATE} for m in {VALUES})",
            by=[Obtain(f"any(m == {EXCESS} {PROBLEMS})"), Obtain("any(u in F for u in F)"), selection],
        ),
        basics.supremum.at(T=VALUES, a=BLANK, B=RATE),
        Unfold("selection_risk"),
    ],
)
