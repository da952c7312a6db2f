"""The local averages of H - H for a finite dictionary, which lies in one disc for each pair from U - U."""

from dataclasses import replace

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.mendelson.definitions import CANONICAL, SIGNED, H, paper
from theory.papers.mendelson.proofs import basics, counting, sec3, setting, subgaussian
from theory.papers.textbook import classes, finite_sets, grouping, maxima, normal, norms, samples

PLACE = "the covering in the proof of Theorem 4.1"

# The Gram matrix of f and g. What is added to its diagonal makes it definite, even if they are parallel.
GRAM = {"A": "(E(f(P)**2) + r**2/200)", "B": "E(f(P)*g(P))", "C": "(E(g(P)**2) + r**2/200)"}
paper.define(
    "dual_length(P, f, g, r, x, y)",
    "sqrt(({C}*x**2 - 2*{B}*x*y + {A}*y**2)/(1.172*({A}*{C} - {B}**2)))".format(**GRAM),
    says="up to a factor near 1, the greatest ax + by for which af + bg has norm 1",
    latex=r"\lVert (#5, #6) \rVert^*_{#2, #3}",
)
PAIR = ["integrable(f(P)**2)", "integrable(g(P)**2)", "r > 0"]
SQUARE = "E((a*f(P) + b*g(P))**2)"
SLOPES = "for a in reals for b in reals"

form = paper.claim(
    "thm4_1.disc.form",
    place=PLACE,
    says="The mean square of a combination of two functions is a quadratic form.",
    assume=PAIR[:2],
    claim=f"{SQUARE} == a**2*E(f(P)**2) + 2*a*b*E(f(P)*g(P)) + b**2*E(g(P)**2)",
    uses=[
        Pointwise(f"{SQUARE} == a**2*E(f(P)**2) + 2*a*b*E(f(P)*g(P)) + b**2*E(g(P)**2)"),
    ],
)

length = paper.claim(
    "thm4_1.disc.length",
    place=PLACE,
    says="The enlarged Gram matrix is definite, so the dual length exists.",
    assume=PAIR,
    let={**GRAM, "R": "dual_length(P, f, g, r, x, y)"},
    claim="A > 0 and A*C > B**2 and R >= 0 and C*x**2 - 2*B*x*y + A*y**2 == 1.172*(A*C - B**2)*R**2",
    uses=[
        Let(a="E(f(P)**2)", c="E(g(P)**2)", top="C*x**2 - 2*B*x*y + A*y**2", d="A*C - B**2"),
        Have("a >= 0 and c >= 0 and B**2 <= a*c"),
        Have("A > 0 and A*C > B**2", using=["a >= 0", "c >= 0", "B**2 <= a*c", "r > 0"]),
        Have("A*top == (A*y - B*x)**2 + d*x**2", using=["A*C > B**2"]),
        Have("d > 0 and top >= 0", using=["A > 0", "A*C > B**2", "A*top == (A*y - B*x)**2 + d*x**2"]),
        Have("top/(1.172*d) >= 0", using=["d > 0", "top >= 0"]),
        Have("R == sqrt(top/(1.172*d))", by=[Unfold("dual_length")]),
        Have("R >= 0 and top == 1.172*d*R**2", using=["R == sqrt(top/(1.172*d))", "d > 0", "top >= 0"]),
    ],
)

reach = paper.claim(
    "thm4_1.disc.reach",
    place=PLACE,
    says="On the disc of radius r, a linear form is at most about r times its dual length.",
    assume=[*PAIR, "abs(a) <= 1", "abs(b) <= 1", f"{SQUARE} <= r**2"],
    claim="abs(a*x + b*y) <= 1.088*r*dual_length(P, f, g, r, x, y)",
    uses=[
        length,
        Let(**GRAM, z="dual_length(P, f, g, r, x, y)"),
        Have("(a**2 + b**2)*r**2 <= 2*r**2", using=["abs(a) <= 1", "abs(b) <= 1"]),
        Have(f"{maxima.FORM} <= 1.01*r**2"),
        maxima.dual.at(**GRAM),
        maxima.dual.at(**GRAM, a="-a", b="-b"),
    ],
)

moment = paper.claim(
    "thm4_1.disc.moment",
    place=PLACE,
    says="If a linear process has an exponential moment on a disc, so has its dual length.",
    given={"X1": "random", "X2": "random"},
    assume=[*PAIR, f"all(E(exp(a*X1 + b*X2)) <= c {SLOPES} if {SQUARE} <= t**2)"],
    claim="E(exp(t*dual_length(P, f, g, r, X1, X2))) <= 8*c",
    uses=[
        length.at(x="X1", y="X2"),
        Let(**GRAM),
        Have(
            f"all(E(exp(a*X1 + b*X2)) <= c {SLOPES} if {maxima.FORM} <= t**2)",
            by=[
                Have("(a**2 + b**2)*r**2 >= 0", using=[]),
                Have(f"{SQUARE} <= t**2"),
                Have("E(exp(a*X1 + b*X2)) <= c", at=["a", "b"]),
            ],
        ),
        maxima.ellipse.at(X="X1", Y="X2", R="dual_length(P, f, g, r, X1, X2)"),
    ],
)

ROW = {"row": "(vector -> real)[]", "n": "integer"}
COVERS = "all(any(f == row[j] for j in range(n)) for f in S)"
INSIDE = "all(row[j] in S for j in range(n))"

exact_list = paper.claim(
    "count.exact",
    place=PLACE,
    says="A finite class that is not empty has a list with no strangers on it.",
    given={"n": "integer"},
    assume=["at_most(S, n)", "u in S"],
    claim=f"any({COVERS} and {INSIDE} for row in {counting.LISTS})",
    uses=[
        counting.listing("S", "n"),
        Let(kept="[[(items[j](x) if items[j] in S else u(x)) for x in vectors] for j in integers]"),
        Have(
            "all(any(f == kept[j] for j in range(n)) for f in S)",
            by=[
                Obtain("any(f == items[k] for k in range(n))"),
                Have("items[k] in S"),
                Have("f == kept[k]"),
                Have("any(f == kept[j] for j in range(n))", at=["k"]),
            ],
        ),
        Have(
            "all(kept[j] in S for j in range(n))",
            by=[Cases("items[j] in S", then=[Have("kept[j] == items[j]")], otherwise=[Have("kept[j] == u")])],
        ),
        Have(f"any({COVERS} and {INSIDE} for row in {counting.LISTS})", at=["kept"]),
    ],
)


def dual(j: str = "j", k: str = "k") -> str:
    return f"dual_length(P, row[{j}], row[{k}], r, T(row[{j}]), T(row[{k}]))"


def along(j: str = "j") -> str:
    return f"sum(exp(t*{dual(j)}) for k in range(n))"


TOTAL = f"sum({along()} for j in range(n))"
# A smooth bound on the greatest dual length, from x <= c - 1 + exp(x - c).
paper.define(
    "majorant(P, T, row, n, r, t, c)",
    f"1.088*r*(c - 1 + exp(-c)*{TOTAL})/t",
    given={**ROW, "T": "(vector -> real) -> real"},
    says="a bound on the linear form T over the discs of radius r that pairs from a list span",
    latex=r"\overline{#2}_{#3}(#5)",
)
LISTED = ["in_L2(P, S)", INSIDE, "r > 0", "t > 0"]
EACH_PAIR = [
    Have("row[j] in S and row[k] in S", at=["j", "k"]),
    basics.square.at(K="S", f="row[j]"),
    basics.square.at(K="S", f="row[k]"),
]

lengths = paper.claim(
    "thm4_1.disc.lengths",
    place=PLACE,
    says="Each pair on the list has a dual length.",
    given={**ROW, "T": "(vector -> real) -> real"},
    assume=LISTED[:3],
    claim=f"all({dual()} >= 0 for j in range(n) for k in range(n))",
    uses=[
        Have(
            f"all({dual()} >= 0 for j in range(n) for k in range(n))",
            by=[*EACH_PAIR, length.at(f="row[j]", g="row[k]", x="T(row[j])", y="T(row[k])")],
        )
    ],
)

greatest = paper.claim(
    "thm4_1.disc.greatest",
    place=PLACE,
    says="One term of a double sum of exponentials bounds its exponent.",
    given={"R": "real, real -> real", "n": "integer", "p": "integer", "q": "integer"},
    assume=["0 <= p < n", "0 <= q < n"],
    claim="R(p, q) <= c - 1 + exp(-c)*sum(sum(exp(R(j, k)) for k in range(n)) for j in range(n))",
    uses=[
        finite_sets.term.at(f="[sum(exp(R(j, k)) for k in range(n)) for j in integers]", N="n"),
        Let(x="R(p, q)", y="sum(sum(exp(R(j, k)) for k in range(n)) for j in range(n))"),
        Have("exp(x) <= y"),
        Have("x <= c - 1 + exp(-c)*exp(x)", using=[]),
        Have("exp(-c)*exp(x) <= exp(-c)*y", using=["exp(x) <= y"]),
    ],
)

MAJORANT = "majorant(P, T, row, n, r, t, c)"

majorises = paper.claim(
    "thm4_1.disc.majorises",
    place=PLACE,
    says="The majorant bounds the linear form on each of the discs.",
    given={**ROW, "T": "(vector -> real) -> real"},
    assume=[*LISTED, COVERS, "f in S", "g in S", "abs(a) <= 1", "abs(b) <= 1", f"{SQUARE} <= r**2"],
    claim=f"abs(a*T(f) + b*T(g)) <= {MAJORANT}",
    uses=[
        lengths,
        basics.square.at(K="S"),
        basics.square.at(K="S", f="g"),
        reach.at(x="T(f)", y="T(g)"),
        Obtain("any(f == row[p] for p in range(n))", at=["f"]),
        Obtain("any(g == row[q] for q in range(n))", at=["g"]),
        Let(z="dual_length(P, f, g, r, T(f), T(g))", y=f"c - 1 + exp(-c)*{TOTAL}"),
        Have(f"z == {dual('p', 'q')}"),
        Have("t*z <= y", by=[greatest.at(R=f"[[t*{dual()} for k in integers] for j in integers]")]),
        Have("1.088*r*z <= 1.088*r*y/t", using=["t*z <= y", "r > 0", "t > 0"]),
        Have(f"{MAJORANT} == 1.088*r*y/t", by=[Unfold("majorant")]),
    ],
)

affine = paper.claim(
    "thm4_1.disc.affine",
    place=PLACE,
    says="The algebra of the next result.",
    given={"X1": "random", "X2": "random"},
    assume=["r > 0", "t > 0", "exp(-c)*E(X1) <= 1", "X2 == 1.088*r*(c - 1 + exp(-c)*X1)/t"],
    claim="E(X2) <= 1.088*r*c/t",
    uses=[Pointwise("E(X2) == 1.088*r*(c - 1)/t + 1.088*r*exp(-c)/t*E(X1)")],
)

PROCESS = {**ROW, "T": "random (vector -> real) -> real"}
LIGHT = f"all(E(exp(a*T(f) + b*T(g))) <= exp(y) for f in S for g in S {SLOPES} if {SQUARE} <= t**2)"

mean = paper.claim(
    "thm4_1.disc.mean",
    place=PLACE,
    says="By a union over the pairs, the majorant of a process with exponential moments has a small mean.",
    given=PROCESS,
    assume=[*LISTED, "n >= 0", LIGHT, "8*n**2*exp(y) <= exp(c)"],
    claim=f"E({MAJORANT}) <= 1.088*r*c/t",
    uses=[
        Have(
            f"all(E({along()}) <= n*(8*exp(y)) for j in range(n))",
            by=[
                Have(
                    f"all(E(exp(t*{dual()})) <= 8*exp(y) for k in range(n))",
                    by=[
                        *EACH_PAIR,
                        Have(
                            f"all(E(exp(a*T(row[j]) + b*T(row[k]))) <= exp(y) {SLOPES}"
                            " if E((a*row[j](P) + b*row[k](P))**2) <= t**2)",
                            at=["row[j]", "row[k]"],
                        ),
                        moment.at(f="row[j]", g="row[k]", X1="T(row[j])", X2="T(row[k])", c="exp(y)"),
                    ],
                ),
                maxima.summed.at(X=f"[exp(t*{dual()}) for k in integers]", M="n", c="8*exp(y)"),
            ],
        ),
        maxima.summed.at(X=f"[{along()} for j in integers]", M="n", c="n*(8*exp(y))"),
        Let(X=TOTAL),
        Have("exp(-c)*E(X) <= 1", using=["E(X) <= n*(n*(8*exp(y)))", "8*n**2*exp(y) <= exp(c)"]),
        Have(f"{MAJORANT} == 1.088*r*(c - 1 + exp(-c)*X)/t", by=[Unfold("majorant")]),
        affine.at(X1="X", X2=MAJORANT),
    ],
)

multiples = paper.claim(
    "thm4_1.disc.multiples",
    place=PLACE,
    says="Since U - U is symmetric, H holds the negative multiples of its members too.",
    assume=["w in differences(K)", "abs(s) <= 1"],
    claim="s*w in star(differences(K))",
    uses=[
        Cases(
            "s >= 0",
            then=[basics.multiple_in.at(K="differences(K)", f="w", t="s")],
            otherwise=[
                basics.as_difference("w"),
                basics.difference_in.at(f="g", g="f"),
                basics.multiple_in.at(K="differences(K)", f="g - f", t="-s"),
            ],
        )
    ],
)

signed_sum = paper.claim(
    "thm4_1.disc.signed_sum",
    place=PLACE,
    says="The signed sum of a multiple of a subgaussian function has an exponential moment.",
    assume=[SIGNED, "N >= 0", *subgaussian.MEMBER, "L >= 1", "R > 0", "l2(P, f) <= R"],
    claim="E(exp(s*sum(eps[i]*f(Z[i]) for i in range(N)))) <= exp(N*(4*(s*(L*R))**2))",
    uses=[
        Have("iid(Z, N, P) and signs(eps, N) and independent(Z, eps)", by=[Unfold("signed_sample")]),
        Have("L*R > 0"),
        Have(
            "all(lp(f(P), p) <= L*R*sqrt(p) for p in reals if p >= 2)",
            by=[
                subgaussian.norm,
                Have("L*sqrt(p)*l2(P, f) <= L*R*sqrt(p)", using=["l2(P, f) <= R", "L >= 1", "p >= 2"]),
            ],
        ),
        maxima.cosh_mean.at(X="f(P)", b="L*R", t="s"),
        Have(
            "all(E(cosh(s*f(Z[i]))) <= exp(4*(s*(L*R))**2) for i in range(N))",
            by=[samples.mean.at(n="N", f="[cosh(s*f(x)) for x in vectors]")],
        ),
        samples.points.at(n="N"),
        grouping.signed_generating.at(n="N", c="4*(s*(L*R))**2"),
    ],
)


def signed(f: str) -> str:
    return f"sum(eps[i]*{f}(Z[i]) for i in range(N))"


signed_pair = paper.claim(
    "thm4_1.disc.signed_pair",
    place=PLACE,
    says="So has that of any combination of two members of U - U, which is a multiple of a member of H - H.",
    assume=[
        *(SIGNED, "N >= 0", "subgaussian(P, differences(H), L)", "L >= 1"),
        *("f in differences(U)", "g in differences(U)", "t > 0", f"{SQUARE} <= t**2"),
    ],
    let=H,
    claim=f"E(exp(a*{signed('f')} + b*{signed('g')})) <= exp(4*N*(L*t)**2)",
    uses=[
        Obtain("any(s > 0 and abs(a) <= s and abs(b) <= s for s in reals)", at=["1 + abs(a) + abs(b)"]),
        Have("abs(a/s) <= 1 and abs(-b/s) <= 1 and t/s > 0", using=["s > 0", "abs(a) <= s", "abs(b) <= s", "t > 0"]),
        multiples.at(K="U", w="f", s="a/s"),
        multiples.at(K="U", w="g", s="-b/s"),
        basics.difference_in.at(K="H", f="(a/s)*f", g="(-b/s)*g"),
        Obtain(
            "any(all(s*w(x) == a*f(x) + b*g(x) for x in vectors) for w in differences(H))", at=["(a/s)*f - (-b/s)*g"]
        ),
        subgaussian.norm.at(K="differences(H)", f="w", p=2),
        sec3.second_moment.at(f="w"),
        Pointwise(f"s**2*E(w(P)**2) == {SQUARE}", by=[Have("s*w(P) == a*f(P) + b*g(P)", at=["P"])]),
        Let(d="l2(P, w)"),
        Have("s**2*d**2 <= t**2"),
        Have("d <= t/s", using=["s**2*d**2 <= t**2", "s > 0", "t > 0"]),
        signed_sum.at(K="differences(H)", f="w", R="t/s"),
        Have("exp(N*(4*(s*(L*(t/s)))**2)) == exp(4*N*(L*t)**2)", using=["s > 0"]),
        Pointwise(
            f"s*{signed('w')} == a*{signed('f')} + b*{signed('g')}",
            by=[Have("s*w(Z[i]) == a*f(Z[i]) + b*g(Z[i])", at=["Z[i]"])],
        ),
        norms.dominated.at(
            X=f"exp(a*{signed('f')} + b*{signed('g')})", Y=f"exp(s*{signed('w')})", m="exp(4*N*(L*t)**2)"
        ),
    ],
)

THREE = "[[(f(x) if j == 0 else g(x) if j == 1 else w(x)) for x in vectors] for j in integers]"

three_terms = paper.claim(
    "thm4_1.disc.three_terms",
    place=PLACE,
    says="A sum of three terms, written out.",
    given={"c": "real[]"},
    claim="sum(c[j] for j in range(3)) == c[0] + c[1] + c[2]",
    uses=[Have(f"sum(c[j] for j in range({k + 1})) == sum(c[j] for j in range({k})) + c[{k}]") for k in range(3)],
)

same_normal = paper.claim(
    "thm4_1.disc.same_normal",
    place=PLACE,
    says="Equal variables have the same law.",
    given=dict.fromkeys(["X1", "X2", "Y1", "Y2"], "random"),
    assume=["normal(X1, 0, E(X2**2))", "X1 == Y1", "X2 == Y2"],
    claim="normal(Y1, 0, E(Y2**2))",
)

canonical = paper.claim(
    "thm4_1.disc.canonical",
    place=PLACE,
    says="A combination of three values of the canonical process is normal.",
    assume=["canonical(G, P, K)", "f in K", "g in K", "w in K"],
    claim="normal(a*G(f) + b*G(g) + c*G(w), 0, E((a*f(P) + b*g(P) + c*w(P))**2))",
    uses=[
        Obtain(f"any(row[0] == f and row[1] == g and row[2] == w for row in {counting.LISTS})", at=[THREE]),
        Obtain(
            "any(s[0] == a and s[1] == b and s[2] == c for s in families(reals))",
            at=["[(a if j == 0 else b if j == 1 else c) for j in integers]"],
        ),
        Have("all(row[j] in K for j in range(3))", by=[Have("j == 0 or j == 1 or j == 2")]),
        Let(X="sum(s[j]*G(row[j]) for j in range(3))", X2="sum(s[j]*row[j](P) for j in range(3))"),
        Have("normal(X, 0, E(X2**2))", by=[Unfold("canonical")], at=["3", "s", "row"]),
        Have("X == a*G(f) + b*G(g) + c*G(w)", by=[three_terms.at(c="[s[j]*G(row[j]) for j in integers]")]),
        Have("X2 == a*f(P) + b*g(P) + c*w(P)", by=[three_terms.at(c="[s[j]*row[j](P) for j in integers]")]),
        same_normal.at(X1="X", Y1="a*G(f) + b*G(g) + c*G(w)", Y2="a*f(P) + b*g(P) + c*w(P)"),
    ],
)

LOCAL = {**H, "K": "ball(P, differences(H), r)"}

a_multiple = paper.claim(
    "thm4_1.disc.a_multiple",
    place=PLACE,
    says="A member of star(K) is a multiple of a member of K.",
    assume=["u in star(K)"],
    claim="any(0 <= t <= 1 and u == t*f for f in K for t in reals)",
    uses=[Unfold("star")],
)


def as_multiple(u: str, t: str, f: str) -> Obtain:
    return replace(basics.as_multiple(u, "differences(U)", t, f), by=[a_multiple.at(K="differences(U)", u=u)])


on_a_disc = paper.claim(
    "thm4_1.disc.member",
    place=PLACE,
    says="A difference of multiples of f and g, if its norm is at most r, is on their disc.",
    assume=["w == u - v", "u == a*f", "v == (-b)*g", "l2(P, w) <= r"],
    claim=f"all(w(x) == a*f(x) + b*g(x) for x in vectors) and {SQUARE} <= r**2",
    uses=[
        sec3.second_moment.at(f="w"),
        Have("all(w(x) == a*f(x) + b*g(x) for x in vectors)", using=["w == u - v", "u == a*f", "v == (-b)*g"]),
        Have("E(w(P)**2) <= r**2", using=["E(w(P)**2) == l2(P, w)**2", "0 <= l2(P, w) <= r"]),
        Have("w(P) == a*f(P) + b*g(P)", at=["P"]),
        norms.dominated.at(X="(a*f(P) + b*g(P))**2", Y="w(P)**2", m="r**2"),
    ],
)

# Write a member w of the ball as a·f + b·g, for f and g in U - U.
ON_A_DISC = [
    basics.in_ball.at(K="differences(H)"),
    Have("w in differences(H) and l2(P, w) <= r", at=["w"]),
    basics.as_difference("w", "H", "u1", "u2"),
    as_multiple("u1", "a", "f"),
    as_multiple("u2", "s", "g"),
    Let(b="-s"),
    Have("u2 == (-b)*g", using=["u2 == s*g"]),
    on_a_disc.at(u="u1", v="u2"),
]

PAIRS = {**LOCAL, "S": "differences(U)"}
DICTIONARY = ["in_L2(P, F)", INSIDE, COVERS, "r > 0", "t > 0"]
GAUSSIAN = "majorant(P, G, row, n, r, t, c)"

gaussian_member = paper.claim(
    "thm4_1.disc.gaussian_member",
    place=PLACE,
    says="The canonical process is linear almost surely, so almost surely the majorant bounds it.",
    given=ROW,
    assume=[*DICTIONARY, CANONICAL, "w in K"],
    let=PAIRS,
    claim=f"E(max(abs(G(w)) - {GAUSSIAN}, 0)) <= 0",
    uses=[
        setting.hull,
        setting.hull_in_l2,
        *ON_A_DISC,
        basics.transitive.at(V="S", W="H", K="differences(H)"),
        *(basics.inclusion.at(f=f, V="S", K="differences(H)") for f in "fg"),
        canonical.at(K="differences(H)", c=-1),
        Have("w(P) == a*f(P) + b*g(P)", at=["P"]),
        Let(X="a*G(f) + b*G(g) + (-1)*G(w)", spread="E((a*f(P) + b*g(P) + (-1)*w(P))**2)"),
        Have("spread == 0", using=["w(P) == a*f(P) + b*g(P)"]),
        normal.size.at(v="spread"),
        Have("E(abs(X)) <= 0", using=["E(abs(X)) == sqrt(2*spread/pi)", "spread == 0"]),
        majorises.at(T="G"),
        norms.dominated.at(X=f"max(abs(G(w)) - {GAUSSIAN}, 0)", Y="abs(X)", m=0),
    ],
)

TOP = "max(G(h[j]) for j in range(k))"
EXCESSES = "sum(max(abs(G(h[j])) - X, 0) for j in range(k))"
LIST = f"for k in range(1, inf) for h in {counting.LISTS} if all(h[j] in K for j in range(k))"
ALMOST_BELOW = ["all(E(max(abs(G(w)) - X, 0)) <= 0 for w in K)", "E(X) <= B"]

mean_maximum = paper.claim(
    "thm4_1.disc.maximum",
    place=PLACE,
    says="What bounds each of finitely many variables almost surely bounds their mean maximum.",
    given={"X": "random", "h": "(vector -> real)[]", "k": "integer"},
    assume=[*ALMOST_BELOW, "k >= 1", "all(h[j] in K for j in range(k))"],
    claim=f"E({TOP}) <= B",
    uses=[
        Have("all(E(max(abs(G(h[j])) - X, 0)) <= 0 for j in range(k))", by=[Have("h[j] in K", at=["j"])]),
        maxima.summed.at(X="[max(abs(G(h[j])) - X, 0) for j in integers]", M="k", c=0),
        Let(X2=EXCESSES),
        Have(
            "all(-(X + X2) <= G(h[i]) <= X + X2 for i in range(k))",
            by=[finite_sets.term.at(f="[max(abs(G(h[j])) - X, 0) for j in integers]", N="k", p="i")],
        ),
        Have(f"-(X + X2) <= {TOP} <= X + X2", at=["0"]),
        Pointwise("E(X + X2) == E(X) + E(X2)"),
        norms.dominated.at(X=TOP, Y="X + X2", m="B"),
    ],
)

gaussian_average = paper.claim(
    "thm4_1.disc.gaussian_average",
    place=PLACE,
    says="So it bounds the Gaussian average.",
    given={"X": "random"},
    assume=[*ALMOST_BELOW, "u in K"],
    claim="gauss(G, K) <= B",
    uses=[
        Have(f"all(E({TOP}) <= B {LIST})", by=[mean_maximum]),
        Let(row="[u for j in integers]"),
        mean_maximum.at(h="row", k=1),
        Let(first="E(max(G(u) for j in range(1)))"),
        Have(f"first in {{E({TOP}) {LIST}}}", at=["1", "row"]),
        Have(f"all(m <= B for m in {{E({TOP}) {LIST}}})", by=[Obtain(f"any(m == E({TOP}) {LIST})"), mean_maximum]),
        basics.supremum.at(T=f"{{E({TOP}) {LIST}}}", a="first"),
        Unfold("gauss"),
    ],
)

normal_moment = paper.claim(
    "thm4_1.disc.normal_moment",
    place=PLACE,
    says="The exponential moment of a centred normal variable.",
    given={"X": "random"},
    assume=["normal(X, 0, s)", "s <= 2*y"],
    claim="E(exp(X)) <= exp(y)",
)

ENOUGH = ["n >= 0", "8*n**2*exp(y) <= exp(c)", "u in K"]

gaussian = paper.claim(
    "thm4_1.disc.gaussian",
    place=PLACE,
    says="The Gaussian average of the ball of H - H, for any slope t.",
    given=ROW,
    assume=[*DICTIONARY, CANONICAL, *ENOUGH, "t**2 <= 2*y"],
    let=PAIRS,
    claim="gauss(G, K) <= 1.088*r*c/t",
    uses=[
        setting.hull,
        setting.hull_in_l2,
        basics.transitive.at(V="S", W="H", K="differences(H)"),
        Have(
            f"all(defined({SQUARE}) for f in S for g in S {SLOPES})",
            by=[basics.square.at(K="S"), basics.square.at(K="S", f="g"), form],
        ),
        Have(
            LIGHT.replace("T(", "G("),
            by=[
                *(basics.inclusion.at(f=f, V="S", K="differences(H)") for f in "fg"),
                canonical.at(K="differences(H)", w="f", c=0),
                normal_moment.at(X="a*G(f) + b*G(g)", s=SQUARE),
            ],
        ),
        mean.at(T="G"),
        Have(f"all(E(max(abs(G(w)) - {GAUSSIAN}, 0)) <= 0 for w in K)", by=[gaussian_member]),
        gaussian_average.at(X=GAUSSIAN, B="1.088*r*c/t"),
    ],
)

SUMS = f"[{signed('h')} for h in functions(vectors, reals)]"
OF_SUMS = f"majorant(P, {SUMS}, row, n, r, t, c)"

rademacher = paper.claim(
    "thm4_1.disc.rademacher",
    place=PLACE,
    says="The Rademacher average of the ball of H - H, for any slope t.",
    given=ROW,
    assume=[
        *(*DICTIONARY, SIGNED, "N >= 1", "subgaussian(P, differences(H), L)", "L >= 1"),
        *(*ENOUGH, "4*N*(L*t)**2 <= y"),
    ],
    let=PAIRS,
    claim="rademacher_mean(Z, eps, N, K) <= 1.088*r*c/t/sqrt(N)",
    uses=[
        setting.hull_in_l2,
        Have(
            f"all(defined({SQUARE}) for f in S for g in S {SLOPES})",
            by=[basics.square.at(K="S"), basics.square.at(K="S", f="g"), form],
        ),
        Have("exp(4*N*(L*t)**2) <= exp(y)", using=["4*N*(L*t)**2 <= y"]),
        Have(LIGHT.replace("T(f)", signed("f")).replace("T(g)", signed("g")), by=[signed_pair]),
        mean.at(T=SUMS),
        Have(
            f"all(abs(abs({signed('w')})) <= {OF_SUMS} for w in K)",
            by=[
                *ON_A_DISC,
                Pointwise(
                    f"{signed('w')} == a*{signed('f')} + b*{signed('g')}",
                    by=[Have("w(Z[i]) == a*f(Z[i]) + b*g(Z[i])", at=["Z[i]"])],
                ),
                majorises.at(T=SUMS),
            ],
        ),
        classes.dominated_supremum.at(
            F="K", T=f"[abs({signed('h')}) for h in functions(vectors, reals)]", Y=OF_SUMS, m="1.088*r*c/t"
        ),
        Let(m=f"E(sup(abs({signed('h')}) for h in K))"),
        Have("m/sqrt(N) <= 1.088*r*c/t/sqrt(N)", using=["m <= 1.088*r*c/t", "N >= 1", "t > 0"]),
        Have("rademacher_mean(Z, eps, N, K) == m/sqrt(N)", by=[Unfold("rademacher_mean")]),
    ],
)

count = paper.claim(
    "thm4_1.disc.count",
    place=PLACE,
    says="There are M⁸ discs with eight directions each, which is at most M¹¹.",
    assume=["M >= 2"],
    let={"y": "11*log(M)"},
    claim="y > 0 and 8*((M**2)**2)**2*exp(y) <= exp(2*y)",
    uses=[Have("exp(y) == M**11 and exp(2*y) == M**22"), Have("8*M**19 <= M**22")],
)
