"""The mean maximum of finitely many sums with two moments, and of a sub-Gaussian process over a disc."""

from theory import Cases, Have, Integrate, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import concentration, finite_sets, moments, norms, samples
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.samples import FUNCTION, POINTS, SAMPLE, total

logarithm = paper.claim(
    "jensen.logarithm",
    says="A mean is at most the logarithm of the exponential moment.",
    given=moments.TWO,
    assume=["integrable(X)", "exp(X) <= Y", "E(Y) <= exp(c)"],
    claim="E(X) <= c",
    uses=[
        Unfold(),
        norms.dominated.at(X="exp(1*X)", m="exp(c)"),
        concentration.tangent.at(r=1),
        Let(m="E(X)"),
        Have("exp(m) <= exp(c)"),
        Have("m <= c", using=["exp(m) <= exp(c)"]),
    ],
)

summed = paper.claim(
    "mean.summed",
    says="The mean of a sum of M variables is at most M times the largest mean.",
    given={"X": "random[]", "M": "integer"},
    assume=["M >= 0", "all(E(X[j]) <= c for j in range(M))"],
    claim="E(sum(X[j] for j in range(M))) <= M*c",
)

tilt = paper.claim(
    "self_normalised.tilt",
    says="Less a sixth of its square, any number has an exponential of second order.",
    claim="exp(x - x**2/6) <= 1 + x + x**2/3",
    uses=[Have("1 + x + x**2/3 > 0"), Have("x - x**2/6 <= log(1 + x + x**2/3)")],
)


def tilted(point: str, f: str = "f") -> str:
    return f"r*({f}({point}) - E({f}(P))) - r**2/6*g({point})**2"


ENVELOPE = {**FUNCTION, "g": "vector -> real"}

self_normalised = paper.claim(
    "self_normalised.generating",
    says="A centred sum, less a multiple of the squares of an envelope, has an exponential moment.",
    given=ENVELOPE,
    assume=[SAMPLE, "n >= 0", "all(f(x)**2 <= g(x)**2 for x in vectors)", "E(g(P)**2) <= v"],
    claim=f"E(exp(1*{total(tilted('Z[i]'))})) <= exp(n*(r**2*v/3))",
    uses=[
        Unfold(),
        Have("f(P)**2 <= g(P)**2", at=["P"]),
        norms.dominated.at(X="f(P)**2", Y="g(P)**2", m="v"),
        Have("integrable(f(P))", using=["E(f(P)**2) <= v"]),
        Let(m="E(f(P))", k="exp(-r*m)", x="r*f(P)", X=f"exp(1*({tilted('P')}))"),
        Have("k > 0", using=["integrable(f(P))"]),
        tilt,
        Have("x**2 <= r**2*g(P)**2", using=["f(P)**2 <= g(P)**2"]),
        Have("X <= k*exp(x - x**2/6)", using=["x**2 <= r**2*g(P)**2", "integrable(f(P))"]),
        Let(Y="k + k*r*f(P) + k*r**2/3*f(P)**2"),
        Have("abs(X) <= Y"),
        Pointwise("E(Y) == k + k*r*E(f(P)) + k*r**2/3*E(f(P)**2)"),
        Have("k*r**2*E(f(P)**2) <= k*r**2*v", using=["k > 0", "E(f(P)**2) <= v"]),
        Have("k*(1 + r*m + r**2*v/3) <= exp(r**2*v/3)", using=["integrable(f(P))"]),
        norms.dominated.at(m="exp(r**2*v/3)"),
        samples.generating.at(f=f"[{tilted('y')} for y in vectors]", s=1, c="r**2*v/3"),
    ],
)

CENTRED = total("f[k](Z[i]) - E(f[k](P))")
WEIGHTS = total("g(Z[i])**2")
EXPONENTIAL = f"exp(1*{total(tilted('Z[i]', 'f[j]'))})"
EXPONENTIALS = f"sum({EXPONENTIAL} for j in range(M))"

two_moments = paper.claim(
    "maximal.envelope",
    says="The maximal inequality for M centred sums over a sample needs only a square-integrable envelope.",
    given={**POINTS, "f": "(vector -> real)[]", "g": "vector -> real", "M": "integer", "X": "random"},
    assume=[
        SAMPLE,
        "n >= 0",
        "M >= 1",
        "all(all(f[j](x)**2 <= g(x)**2 for x in vectors) for j in range(M))",
        "E(g(P)**2) <= v",
        "integrable(X)",
        f"any(X <= {CENTRED} for k in range(M))",
    ],
    claim="E(X) <= sqrt(2*(n*v)*log(M))",
    uses=[
        Unfold(),
        Have("v >= 0", using=["E(g(P)**2) <= v"]),
        Have(
            "all(integrable(f[j](P)) for j in range(M))",
            by=[Have("f[j](P)**2 <= g(P)**2", at=["P"]), norms.dominated.at(X="f[j](P)**2", Y="g(P)**2", m="v")],
        ),
        samples.sum_mean.at(f="[g(x)**2 for x in vectors]"),
        Have(f"E({WEIGHTS}) <= n*v", using=[f"E({WEIGHTS}) == n*E(g(P)**2)", "E(g(P)**2) <= v", "n >= 0"]),
        Have(
            "all(implies(r > 0, E(X) <= (log(M) + r**2*(n*v)/2)/r) for r in reals)",
            by=[
                Let(c="n*(r**2*v/3)", V=f"r*X - r**2/6*{WEIGHTS}"),
                Have(f"all(E({EXPONENTIAL}) <= exp(c) for j in range(M))", by=[self_normalised.at(f="f[j]")]),
                summed.at(X=f"[{EXPONENTIAL} for j in integers]", c="exp(c)"),
                Have("M*exp(c) == exp(log(M) + c)", using=["M >= 1"]),
                Have(
                    f"all(implies(X <= {CENTRED}, exp(V) <= {EXPONENTIALS}) for k in range(M))",
                    by=[
                        Have("integrable(f[k](P))", at=["k"]),
                        Let(S=CENTRED, T=total(tilted("Z[i]", "f[k]"))),
                        Pointwise(f"T == r*S - r**2/6*{WEIGHTS}"),
                        Have("V <= T"),
                        Have("exp(V) <= exp(1*T)", using=["V <= T"]),
                        finite_sets.term.at(f=f"[{EXPONENTIAL} for j in integers]", N="M", p="k"),
                    ],
                ),
                Have(f"exp(V) <= {EXPONENTIALS}"),
                Pointwise(f"E(V) == r*E(X) - r**2/6*E({WEIGHTS})"),
                logarithm.at(X="V", Y=EXPONENTIALS, c="log(M) + c"),
                Have(f"r**2*E({WEIGHTS}) <= r**2*(n*v)", using=[f"E({WEIGHTS}) <= n*v"]),
            ],
        ),
        concentration.best_slope.at(x="E(X)", L="log(M)", v="n*v"),
    ],
)

GROWTH = ["b > 0", "all(lp(X, p) <= b*sqrt(p) for p in reals if p >= 2)"]
ORLICZ = "exp(X**2/(8*b**2))"
TAIL = f"Pr(max({ORLICZ} - 2, 0) > t)"

level = paper.claim(
    "orlicz.eighth.level",
    says="The algebra of the next result.",
    assume=["b > 0", "t > 0", "exp(x**2/(8*b**2)) > t + 2"],
    claim="abs(x) > 8/5*(b*sqrt(25/8*log(t + 2)))",
    uses=[
        Let(p="25/8*log(t + 2)"),
        Have("p >= 2", using=["t > 0"]),
        Have("x**2/(8*b**2) > log(t + 2)"),
        Have("x**2 > 64/25*b**2*p"),
        Have("abs(x) > 8/5*(b*sqrt(p))", using=["x**2 > 64/25*b**2*p", "p >= 2", "b > 0"]),
    ],
)

square_moment = paper.claim(
    "orlicz.eighth",
    says="If the L_p norms grow like √p, an eighth of the square has an exponential moment of at most 4.",
    given=moments.ONE,
    assume=GROWTH,
    claim=f"E({ORLICZ}) <= 4",
    uses=[
        Unfold(),
        Let(Y=f"max({ORLICZ} - 2, 0)", area="integral((t + 2)**(-7/5), t, 0, inf)"),
        Have(
            f"all(0 <= {TAIL} <= (t + 2)**(-7/5) for t in interval(0, inf))",
            by=[
                Have(f"0 <= {TAIL}", using=["b > 0"]),
                Let(p="25/8*log(t + 2)", far="abs(X) > 8/5*(b*sqrt(p))"),
                Have("p >= 2 and 1/(8/5)**p <= (t + 2)**(-7/5)", using=["t > 0"]),
                Have("lp(X, p) <= b*sqrt(p)", at=["p"]),
                norms.markov.at(q="p", B="b*sqrt(p)", tau="8/5"),
                Have("implies(Y > t, far)", by=[level.at(x="X")]),
                Pointwise("E(1 if Y > t else 0) <= E(1 if far else 0)"),
            ],
        ),
        Integrate("integral((t + 2)**(-7/5), t, 0, inf)", antiderivative="-5/2*(t + 2)**(-2/5)", variable="t"),
        Have("area <= 2"),
        Have(f"integrable({TAIL} for t in interval(0, inf))"),
        Pointwise(f"integral({TAIL}, t, 0, inf) <= integral((t + 2)**(-7/5), t, 0, inf)"),
        moments.layers.at(X="Y"),
        Have("E(Y) <= 2"),
        Have("E(Y + 2) <= 4", using=["E(Y) <= 2", "b > 0"]),
        norms.dominated.at(X=ORLICZ, Y="Y + 2", m=4),
    ],
)

cosh_near = paper.claim(
    "orlicz.cosh.near",
    says="The remainder of cosh(s·y) after its second order, for small s.",
    assume=["s**2 <= 3/4"],
    claim="cosh(s*y) <= 1 + s**2/2*y**2 + 3*s**4*exp(y**2/8)",
    uses=[
        Let(x="s*y"),
        Have("cosh(z) <= 1 + z**2/2 + z**4/24*exp(z**2/20)", fix="z", using=[]),
        Have("cosh(x) <= 1 + x**2/2 + x**4/24*exp(x**2/20)", at=["x"]),
        Let(k="exp(x**2/20)", w="y**2"),
        Have("k <= exp(3/80*w)", using=["s**2 <= 3/4"]),
        Have("w >= 0", using=[]),
        Have("w**2*exp(3/80*w) <= 72*exp(w/8)", using=["w >= 0"]),
        Have("w**2*k <= 72*exp(w/8)", using=["k <= exp(3/80*w)", "w**2*exp(3/80*w) <= 72*exp(w/8)"]),
        Have("s**4*(w**2*k) <= s**4*(72*exp(w/8))", using=["w**2*k <= 72*exp(w/8)"]),
    ],
)

cosh_mean = paper.claim(
    "orlicz.cosh",
    says="If the L_p norms grow like √p, the variable times a random sign is sub-Gaussian.",
    given=moments.ONE,
    assume=GROWTH,
    claim="E(cosh(t*X)) <= exp(4*(t*b)**2)",
    uses=[
        Unfold(),
        square_moment,
        Let(s="t*b", y="X/b", k=ORLICZ),
        Have("cosh(t*X) == cosh(s*y) and k == exp(y**2/8) and cosh(t*X) >= 0", using=["b > 0"]),
        Cases(
            "s**2 <= 3/4",
            then=[
                Have("lp(X, 2) <= b*sqrt(2)", at=["2"]),
                norms.mean_square,
                Have("E(X**2) <= 2*b**2", using=["0 <= lp(X, 2) <= b*sqrt(2)", "E(X**2) == lp(X, 2)**2"]),
                cosh_near,
                Let(Y="1 + t**2/2*X**2 + 3*s**4*k"),
                Have("s**2/2*y**2 == t**2/2*X**2", using=["b > 0"]),
                Pointwise("E(Y) == 1 + t**2/2*E(X**2) + 3*s**4*E(k)"),
                Have("t**2*E(X**2) <= 2*s**2", using=["E(X**2) <= 2*b**2"]),
                Have("s**4*E(k) <= 4*s**4", using=["E(k) <= 4", "b > 0"]),
                Have("1 + s**2 + 12*s**4 <= exp(4*s**2)", using=[]),
                norms.dominated.at(X="cosh(t*X)", m="exp(4*s**2)"),
            ],
            otherwise=[
                Let(c="exp(2*s**2)"),
                Have("abs(s*y) <= 2*s**2 + y**2/8", using=["b > 0"]),
                Have("cosh(s*y) <= exp(abs(s*y))", using=["b > 0"]),
                Have("exp(abs(s*y)) <= c*exp(y**2/8)", using=["abs(s*y) <= 2*s**2 + y**2/8", "b > 0"]),
                Have("4 <= c and c*c == exp(4*s**2)", using=["s**2 > 3/4"]),
                Pointwise("E(c*k) == c*E(k)"),
                Have("c*E(k) <= c*c", using=["4 <= c", "E(k) <= 4", "b > 0"]),
                norms.dominated.at(X="cosh(t*X)", Y="c*k", m="exp(4*s**2)"),
            ],
        ),
    ],
)

# The outward normals of an almost regular octagon around the unit disc. No corner is as far out as the root of 1.172.
NORMALS = [("1", "0"), ("-1", "0"), ("0", "1"), ("0", "-1")]
NORMALS += [(a, b) for a in ("0.707", "-0.707") for b in ("0.707", "-0.707")]


def along_the_normals(x: str, y: str) -> list[str]:
    return [f"{a}*t*{x} + {b}*t*{y}" for a, b in NORMALS]


corner = paper.claim(
    "octagon.corner",
    says="A point that is inside the octagon is not far outside its disc.",
    assume=[f"{a}*x + {b}*y < z" for a, b in NORMALS],
    claim="x**2 + y**2 < 1.172*z**2",
)

octagon = paper.claim(
    "octagon",
    says="One of eight directions sees almost the whole length of a point in the plane.",
    assume=["x**2 + y**2 == 1.172*z**2"],
    claim=f"exp(t*z) <= {' + '.join(f'exp({side})' for side in along_the_normals('x', 'y'))}",
    uses=[
        Have("(t*x)**2 + (t*y)**2 == 1.172*(t*z)**2"),
        Have(
            " or ".join(f"t*z <= {side}" for side in along_the_normals("x", "y")),
            by=[
                Cases(
                    " and ".join(f"t*z > {side}" for side in along_the_normals("x", "y")),
                    then=[corner.at(x="t*x", y="t*y", z="t*z")],
                )
            ],
        ),
        *(
            Have(f"exp({side}) > 0 and implies(t*z <= {side}, exp(t*z) <= exp({side}))", using=[])
            for side in along_the_normals("x", "y")
        ),
    ],
)

TWO_SLOPES = "for a in reals for b in reals"
EIGHT = " + ".join(f"exp({side})" for side in along_the_normals("X", "Y"))

disc = paper.claim(
    "maximal.disc",
    says="If each projection of a point in the plane has an exponential moment, so has its length.",
    given=dict.fromkeys("XYR", "random"),
    assume=[f"all(E(exp(a*X + b*Y)) <= c {TWO_SLOPES} if a**2 + b**2 <= t**2)", "X**2 + Y**2 == 1.172*R**2"],
    claim="E(exp(t*R)) <= 8*c",
    uses=[
        Unfold(),
        *(Have(f"E(exp({a}*t*X + {b}*t*Y)) <= c", at=[f"{a}*t", f"{b}*t"]) for a, b in NORMALS),
        octagon.at(x="X", y="Y", z="R"),
        Pointwise(f"E({EIGHT}) == {' + '.join(f'E(exp({side}))' for side in along_the_normals('X', 'Y'))}"),
        norms.dominated.at(X="exp(t*R)", Y=EIGHT, m="8*c"),
    ],
)

DEFINITE = ["A > 0", "A*C > B**2"]
FORM = "A*a**2 + 2*B*a*b + C*b**2"

ellipse = paper.claim(
    "maximal.ellipse",
    says="The same for the length that is dual to any positive quadratic form.",
    given=dict.fromkeys("XYR", "random"),
    assume=[
        *DEFINITE,
        f"all(E(exp(a*X + b*Y)) <= c {TWO_SLOPES} if {FORM} <= t**2)",
        "C*X**2 - 2*B*X*Y + A*Y**2 == 1.172*(A*C - B**2)*R**2",
    ],
    claim="E(exp(t*R)) <= 8*c",
    uses=[
        Unfold(),
        Obtain("any(p > 0 and p**2 == A for p in reals)", at=["sqrt(A)"]),
        Obtain("any(q > 0 and q**2 == A*C - B**2 for q in reals)", at=["sqrt(A*C - B**2)"]),
        Let(U="X/p", V="(A*Y - B*X)/(p*q)"),
        Have(
            "all(E(exp(x*U + y*V)) <= c for x in reals for y in reals if x**2 + y**2 <= t**2)",
            by=[
                Let(a="x/p - y*B/(p*q)", b="y*A/(p*q)"),
                Have(f"{FORM} == x**2 + y**2", using=["p > 0", "q > 0", "p**2 == A", "q**2 == A*C - B**2"]),
                Have("E(exp(a*X + b*Y)) <= c", at=["a", "b"]),
                Have("x*U + y*V == a*X + b*Y", using=["p > 0", "q > 0"]),
                Pointwise("E(exp(x*U + y*V)) == E(exp(a*X + b*Y))"),
            ],
        ),
        Have(
            "(U**2 + V**2)*q**2 == C*X**2 - 2*B*X*Y + A*Y**2",
            using=["p > 0", "q > 0", "p**2 == A", "q**2 == A*C - B**2"],
        ),
        Have("(U**2 + V**2)*q**2 == 1.172*q**2*R**2"),
        Have("U**2 + V**2 == 1.172*R**2", using=["(U**2 + V**2)*q**2 == 1.172*q**2*R**2", "p > 0", "q > 0"]),
        disc.at(X="U", Y="V"),
    ],
)

dual = paper.claim(
    "ellipse.dual",
    says="The Cauchy-Schwarz inequality for a quadratic form and its dual.",
    assume=[
        "A*C > B**2",
        "C*x**2 - 2*B*x*y + A*y**2 == 1.172*(A*C - B**2)*z**2",
        f"{FORM} <= 1.01*r**2",
        "r >= 0",
        "z >= 0",
    ],
    claim="a*x + b*y <= 1.088*r*z",
    uses=[
        Let(Q=FORM, d="A*C - B**2", w="a*x + b*y"),
        Let(rest="((A*a + B*b)*y - (B*a + C*b)*x)**2"),
        Have("Q*(C*x**2 - 2*B*x*y + A*y**2) == d*w**2 + rest and rest >= 0", using=[]),
        Have("Q*(C*x**2 - 2*B*x*y + A*y**2) == Q*(1.172*d*z**2)", using=["C*x**2 - 2*B*x*y + A*y**2 == 1.172*d*z**2"]),
        Have("d*w**2 <= Q*(1.172*d*z**2)"),
        Have("w**2 <= 1.172*Q*z**2", using=["d*w**2 <= Q*(1.172*d*z**2)", "d > 0"]),
        Have("w**2 <= (1.088*r*z)**2", using=["w**2 <= 1.172*Q*z**2", "Q <= 1.01*r**2"]),
        Have("w <= 1.088*r*z", using=["w**2 <= (1.088*r*z)**2", "r >= 0", "z >= 0"]),
    ],
)
