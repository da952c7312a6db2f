"""The Rademacher process of Proposition 10: it is convex and bounded, and has Bernstein's exponential moments."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.processes import AS_FUNCTION, paper
from theory.papers.bellec.proofs import grid_maxima
from theory.papers.bellec.proofs.grid_maxima import GRID, MIXED, form
from theory.papers.bellec.statements.proposition_10 import BOUNDED, DOMINATED, SAMPLE
from theory.papers.textbook import concentration, finite_sets, grouping, maurey, multisets, samples

PLACE = "proof of Proposition 10"


def total(weights: str) -> str:
    return f"sum(eps[i]*combined(h, {weights}, M, Z[i]) for i in range(n))"


def process(weights: str) -> str:
    return f"process(h, {weights}, M, Z, eps, n)"


sample = paper.claim(
    "prop10.sample",
    place=PLACE,
    says="The parts of a signed sample.",
    assume=[SAMPLE],
    integers=["n"],
    claim="iid(Z, n, Z_0) and signs(eps, n) and independent(Z, eps) and independent(Z[i] for i in range(n))",
    uses=[
        Have("iid(Z, n, Z_0) and signs(eps, n) and independent(Z, eps)", by=[Unfold("signed_sample")]),
        samples.points.at(P="Z_0"),
    ],
)

convexity = paper.claim(
    "prop10.convex",
    place=PLACE,
    says="The absolute Rademacher average is convex in the weights.",
    assume=["n >= 1"],
    integers=["M", "n"],
    claim=f"convex_function({AS_FUNCTION}, M)",
    uses=[
        Have(
            f"{process('z')} <= (1 - t)*{process('x')} + t*{process('y')}",
            fix={**dict.fromkeys("xyz", "real[]"), "t": "real"},
            assume=["0 <= t <= 1", MIXED],
            by=[
                Pointwise(
                    f"{total('z')} == (1 - t)*{total('x')} + t*{total('y')}",
                    by=[
                        Pointwise(
                            "sum(z[j]*h(j, Z[i]) for j in range(M)) == (1 - t)*sum(x[j]*h(j, Z[i]) for j in range(M))"
                            " + t*sum(y[j]*h(j, Z[i]) for j in range(M))"
                        ),
                        Have(
                            "combined(h, z, M, Z[i]) == (1 - t)*combined(h, x, M, Z[i]) + t*combined(h, y, M, Z[i])",
                            by=[Unfold("combined")],
                        ),
                    ],
                ),
                Let(A=total("x"), B=total("y"), C=total("z")),
                Have(
                    "abs(C)/n <= (1 - t)*(abs(A)/n) + t*(abs(B)/n)",
                    using=["C == (1 - t)*A + t*B", "0 <= t <= 1", "n >= 1"],
                ),
                Unfold("process"),
            ],
        ),
        Have(f"defined({AS_FUNCTION})", by=[Unfold("process")]),
        Unfold("convex_function"),
    ],
)

mixed = paper.claim(
    "prop10.mixture",
    place=PLACE,
    says="A mixture of the functions has their bound.",
    given={"z": "vector"},
    assume=[BOUNDED, "theta in simplex(M)"],
    integers=["M"],
    claim="abs(combined(h, theta, M, z)) <= b",
    uses=[
        maurey.weights,
        Have(
            "all(-b <= h(j, z) <= b for j in range(M))",
            by=[Have("abs(h(j, z)) <= b", by=[Unfold("bounded_by")], at=["j", "z"])],
        ),
        Pointwise("sum(theta[j]*h(j, z) for j in range(M)) <= b*sum(theta[j] for j in range(M))"),
        Pointwise("sum(theta[j]*h(j, z) for j in range(M)) >= -b*sum(theta[j] for j in range(M))"),
        Unfold("combined"),
    ],
)

bounded = paper.claim(
    "prop10.bounded",
    place=PLACE,
    says="So has the process, on the simplex.",
    assume=[SAMPLE, BOUNDED, "n >= 1"],
    integers=["M", "n"],
    claim=f"all(abs({process('theta')}) <= b for theta in simplex(M))",
    uses=[
        sample,
        Have(
            "all(eps[i] == 1 or eps[i] == -1 for i in range(n))", by=[Have("rademacher(eps[i])", by=[Unfold("signs")])]
        ),
        Have("sum(1 for k in range(n)) == n", using=["n >= 1"]),
        Have(
            f"all(abs({process('theta')}) <= b for theta in simplex(M))",
            by=[
                Have(
                    "all(-b <= eps[i]*combined(h, theta, M, Z[i]) <= b for i in range(n))",
                    by=[mixed.at(z="Z[i]"), Have("eps[i] == 1 or eps[i] == -1")],
                ),
                Pointwise(f"{total('theta')} <= b*sum(1 for k in range(n))"),
                Pointwise(f"{total('theta')} >= -b*sum(1 for k in range(n))"),
                Let(S=total("theta")),
                Have("-b*n <= S <= b*n"),
                Have("abs(abs(S)/n) <= b", using=["-b*n <= S <= b*n", "n >= 1"]),
                Unfold("process"),
            ],
        ),
    ],
)

even_part = paper.claim(
    "prop10.sharp.curve",
    place="sharper results",
    says="Bernstein's parabola above the hyperbolic cosine, for the slope ±1/(y + b/3).",
    assume=["abs(w) <= b", "b > 0", "y > 0", "abs(s) == 1/(y + b/3)"],
    claim="cosh(s*w) <= 1 + abs(s)/(2*y)*w**2",
    uses=[
        Let(c="b/(y + b/3)"),
        Have("0 < c < 3 and -c <= s*w <= c"),
        concentration.bernstein_curve.at(u="s*w"),
        concentration.bernstein_curve.at(u="-(s*w)"),
        Have("s**2 == 1/(y + b/3)**2"),
        Have(
            "(s*w)**2/(2 - 2*c/3) == abs(s)/(2*y)*w**2",
            using=["s**2 == 1/(y + b/3)**2", "abs(s) == 1/(y + b/3)", "b > 0", "y > 0"],
        ),
        Have("cosh(s*w) == (exp(s*w) + exp(-(s*w)))/2", using=[]),
    ],
)

MOMENTS = [SAMPLE, BOUNDED, DOMINATED, "b > 0", "y > 0", "n >= 1"]

bernstein = paper.claim(
    "prop10.sharp.moments",
    place="sharper results",
    says="Bernstein's bound on the exponential moments of the sum of the εh_θ, in terms of Q.",
    assume=[*MOMENTS, "theta in simplex(M)", "abs(s) == 1/(y + b/3)"],
    integers=["M", "n"],
    let={"c": f"abs(s)/(2*y)*(L*{form('theta')})"},
    claim=f"E(exp(s*{total('theta')})) <= exp(n*c)",
    uses=[
        sample,
        Let(W="combined(h, theta, M, Z_0)", k="abs(s)/(2*y)"),
        Have(f"E(W**2) <= L*{form('theta')}", by=[Unfold("dominated")], at=["theta"]),
        Have("k >= 0"),
        mixed.at(z="Z_0"),
        even_part.at(w="W"),
        Have("abs(cosh(s*W)) <= 1 + k*W**2", using=["cosh(s*W) <= 1 + k*W**2"]),
        Have("integrable(cosh(s*W))"),
        Pointwise("E(cosh(s*W)) <= 1 + k*E(W**2)"),
        Have("k*E(W**2) <= c", using=["k >= 0", f"E(W**2) <= L*{form('theta')}"]),
        Have("1 + c <= exp(c)", using=["y > 0"]),
        Have(
            "all(E(cosh(s*combined(h, theta, M, Z[i]))) <= exp(c) for i in range(n))",
            by=[samples.mean.at(P="Z_0", f="[cosh(s*combined(h, theta, M, z)) for z in vectors]")],
        ),
        grouping.signed_generating.at(f="[combined(h, theta, M, z) for z in vectors]"),
    ],
)


def exponent(weights: str) -> str:
    return f"n/(y + b/3)*({process(weights)} - L/(2*y)*{form(weights)})"


both_signs = paper.claim(
    "prop10.sharp.signs",
    place="sharper results",
    says="An absolute value is one of two signed sums.",
    assume=["A == abs(S)/n"],
    claim="abs(exp(n*lam*(A - q))) <= exp(-n*lam*q)*exp(lam*S) + exp(-n*lam*q)*exp(-lam*S)",
    uses=[
        Have("n*lam*(A - q) == -n*lam*q + lam*abs(S)"),
        Have("exp(n*lam*(A - q)) == exp(-n*lam*q)*exp(lam*abs(S))", using=["n*lam*(A - q) == -n*lam*q + lam*abs(S)"]),
        Have("exp(lam*abs(S)) <= exp(lam*S) + exp(-lam*S)", using=[]),
    ],
)

one_point = paper.claim(
    "prop10.sharp.union",
    place="sharper results",
    says="The penalty L/(2y) pays for the exponential moments of both signs.",
    assume=[*MOMENTS, "theta in simplex(M)"],
    integers=["M", "n"],
    claim=f"E(exp({exponent('theta')})) <= 2",
    uses=[
        Let(lam="1/(y + b/3)", S=total("theta"), size=form("theta"), q="L/(2*y)*size", k="exp(-n*lam*q)"),
        Have("lam > 0"),
        Let(W=f"exp({exponent('theta')})"),
        Have(f"{process('theta')} == abs(S)/n", by=[Unfold("process")]),
        both_signs.at(A=process("theta")),
        Have(f"W == exp(n*lam*({process('theta')} - q))", using=["b > 0", "y > 0", "n >= 1"]),
        Have("abs(W) <= k*exp(lam*S) + k*exp(-lam*S)"),
        *(
            Have(
                f"k*E(exp({s}*S)) <= 1",
                by=[
                    bernstein.at(s=s),
                    Have(f"n*(abs({s})/(2*y)*(L*size)) == n*lam*q", using=["lam > 0", "y > 0"]),
                    Have(f"E(exp({s}*S)) <= exp(n*lam*q)"),
                    Have(f"k*E(exp({s}*S)) <= 1", using=[f"E(exp({s}*S)) <= exp(n*lam*q)"]),
                ],
            )
            for s in ("lam", "-lam")
        ),
        Have("integrable(W)", using=["abs(W) <= k*exp(lam*S) + k*exp(-lam*S)"]),
        Pointwise("E(W) <= k*E(exp(lam*S)) + k*E(exp(-lam*S))"),
    ],
)


def below(variable: str) -> str:
    return f"any({variable} <= {process('nu')} - L/(2*y)*{form('nu')} for nu in {GRID})"


soft_maximum = paper.claim(
    "prop10.sharp.maximum",
    place="sharper results",
    says="With the penalty L/(2y), the maximum over the 2N signed grid points is at most (y + b/3)·log(2N)/n.",
    given={"Y": "random"},
    assume=[*MOMENTS, "M >= 1", "m >= 1", "integrable(Y)", below("Y")],
    integers=["M", "n", "m"],
    claim="E(Y) <= (y + b/3)*log(2*grid_size(M, m))/n",
    uses=[
        grid_maxima.finite,
        Let(k="n/(y + b/3)", N="grid_size(M, m)"),
        Have("k > 0"),
        Have(
            f"all(E(exp({exponent('x')})) <= 2 for x in {GRID})",
            by=[multisets.grid_inside.at(theta="x"), one_point.at(theta="x")],
        ),
        Have(
            f"any(k*Y <= {exponent('x')} for x in {GRID})",
            by=[
                Obtain(below("Y")),
                Have(f"k*Y <= {exponent('nu')}", using=[f"Y <= {process('nu')} - L/(2*y)*{form('nu')}", "k > 0"]),
            ],
            at=["nu"],
        ),
        finite_sets.mean_maximum.at(S=GRID, X=f"[{exponent('x')} for x in families(reals)]", Y="k*Y", c=2),
        Have("k*E(Y) <= log(2*N)", by=[Pointwise("E(k*Y) == k*E(Y)"), Have("log(N*2) == log(2*N)", using=["N >= 1"])]),
        Have("E(Y) <= (y + b/3)*log(2*N)/n", using=["k*E(Y) <= log(2*N)", "b > 0", "y > 0", "n >= 1"]),
    ],
)
