"""Subgaussian classes: their moments, and the squares and medians of a finite one, by union bounds."""

from theory import Cases, Have, Let, Pointwise, Unfold, Unlikely
from theory.papers.mendelson.definitions import U, paper
from theory.papers.mendelson.proofs import basics, finite, lemma3_4, medians, sec3, thm3_5
from theory.papers.mendelson.proofs.finite import PLACE, on_members
from theory.papers.textbook import blocks, concentration, multipliers, norms, samples

MEMBER = ["subgaussian(P, K, L)", "f in K"]

norm = paper.claim(
    "subgaussian.norm",
    place=PLACE,
    says="The L_p norms of a member of a subgaussian class.",
    assume=[*MEMBER, "p >= 2"],
    claim="l2(P, f) >= 0 and lp(f(P), p) <= L*sqrt(p)*l2(P, f)",
    uses=[
        Have("equivalent(P, K, p, L*sqrt(p))", by=[Unfold("subgaussian")], at=["p"]),
        sec3.equivalent.at(q="p", L="L*sqrt(p)"),
        sec3.same_norm.at(q="p"),
        sec3.second_moment,
    ],
)

subclass = paper.claim(
    "basic.subgaussian",
    place=PLACE,
    says="A subset of a subgaussian class is subgaussian.",
    assume=["subgaussian(P, K, L)", "subset(V, K)"],
    claim="subgaussian(P, V, L)",
    uses=[
        Have(
            "all(equivalent(P, V, p, L*sqrt(p)) for p in reals if p >= 2)",
            by=[
                Have("equivalent(P, K, p, L*sqrt(p))", by=[Unfold("subgaussian")], at=["p"]),
                Unfold("equivalent", "subset"),
            ],
        ),
        Unfold("subgaussian"),
    ],
)

exponential = paper.claim(
    "subgaussian.exponential",
    place=PLACE,
    says="The square of a member has an exponential moment.",
    assume=[*MEMBER, "L >= 1", "l2(P, f) <= R", "R > 0", "c*(15*(L*R)**2) <= 1"],
    claim="E(exp(c*f(P)**2)) <= 14",
    uses=[
        Have("L*R > 0"),
        Have(
            "all(lp(f(P), p) <= L*R*sqrt(p) for p in reals if p >= 2)",
            by=[norm, Have("L*sqrt(p)*l2(P, f) <= L*R*sqrt(p)", using=["l2(P, f) <= R", "L >= 1", "p >= 2"])],
        ),
        multipliers.square_moment.at(X="f(P)", b="L*R"),
        Have("c*f(P)**2 <= f(P)**2/(15*(L*R)**2)", using=["c*(15*(L*R)**2) <= 1", "L >= 1", "R > 0"]),
    ],
)

fourth = paper.claim(
    "thm4_1.fourth_moment",
    place=PLACE,
    says="The first and fourth moments of a member.",
    assume=[*MEMBER, "L >= 1"],
    claim="l2(P, f)/(4*L**2) <= E(abs(f(P))) <= l2(P, f) and E(f(P)**4) <= 16*L**4*(l2(P, f)**2)**2",
    uses=[
        norm.at(p=4),
        sec3.second_moment,
        norms.moment.at(X="f(P)", q=4, B="2*L*l2(P, f)"),
        Have("E(f(P)**4) == E(abs(f(P))**4)"),
        norms.interpolation.at(X="f(P)", q=4, L="2*L"),
        Have("(2*L)**(-4/(4 - 2)) == 1/(4*L**2)", using=["L >= 1"]),
        Have("E(abs(f(P))**2) == l2(P, f)**2", using=["E(f(P)**2) == l2(P, f)**2"]),
        Let(m="E(abs(f(P)))"),
        Have("m <= l2(P, f)", using=["m**2 <= l2(P, f)**2", "l2(P, f) >= 0"]),
    ],
)

SAMPLE = ["iid(Z, N, P)", "N >= 1", "L >= 1"]
FINITE = ["subgaussian(P, K, L)", "at_most(K, M)", "M >= 0"]
FOR_SQUARES = ["0 < rho <= 1", "N*rho**2 >= 33*L**4*y"]
SQUARES = "sum(f(Z[i])**2 for i in range(N))"

one_square = paper.claim(
    "subgaussian.one_square",
    place=PLACE,
    says="The empirical square of one member is almost at least its mean.",
    assume=[*MEMBER, *SAMPLE, *FOR_SQUARES],
    claim="emp_square(Z, N, f) >= (1 - rho)*l2(P, f)**2",
    failure="exp(-y)",
    uses=[
        fourth,
        sec3.second_moment,
        Have(f"emp_square(Z, N, f) == {SQUARES}/N", by=[Unfold("emp_square")]),
        Let(m="l2(P, f)**2"),
        Cases(
            "m > 0",
            then=[
                Have("N*rho**2/(2*(16*L**4) + rho) >= y", using=[*FOR_SQUARES, *SAMPLE[1:]]),
                multipliers.lower_squares.at(n="N", k="16*L**4"),
            ],
            otherwise=[Pointwise(f"{SQUARES} >= 0"), Have("m == 0")],
        ),
    ],
)

LARGE = "emp_square(Z, N, f) >= (1 - rho)*l2(P, f)**2"

squares = paper.claim(
    "subgaussian.squares",
    place=PLACE,
    says="So are those of all members of a finite class, whatever their norm.",
    assume=[*FINITE, *SAMPLE, *FOR_SQUARES],
    claim="squares_above(P, K, Z, N, r, 1 - rho)",
    failure="M*exp(-y)",
    uses=[
        Have("all(l2(P, f) >= 0 and defined(emp_square(Z, N, f)) for f in K)", by=[norm.at(p=2), Unfold("emp_square")]),
        Have(
            f"all(Pr(not {LARGE}) <= exp(-y) for f in K)", by=[Unlikely(f"Pr(not {LARGE}) <= exp(-y)", by=[one_square])]
        ),
        finite.uniformly.at(good=on_members(LARGE, "f"), p="exp(-y)"),
        Unfold("squares_above"),
    ],
)

TOTAL = thm3_5.total("f({})", "Z")
FAR = f"abs({TOTAL} - ell*E(abs(f(P)))) >= ell*t"
STRAYS = thm3_5.count(FAR)

few_strays = paper.claim(
    "subgaussian.few_strays",
    place=PLACE,
    says="By the inequalities of Chebyshev and Hoeffding, fewer than half of the block means stray from E|f|.",
    assume=["iid(Z, N, P)", "ell >= 1", "M >= 1", "M*ell <= N", "l2(P, f) <= R", "t > 0", "ell*t**2 >= 4*R**2"],
    claim=f"2*{STRAYS} < M and integrable(abs(f(P)))",
    failure="exp(-M/8)",
    uses=[
        sec3.second_moment,
        Have("E(abs(f(P))**2) <= R**2", using=["E(f(P)**2) == l2(P, f)**2", "0 <= l2(P, f) <= R"]),
        Have("integrable(abs(f(P)))"),
        Have("ell*R**2/(ell*t)**2 <= 1/4", using=["ell >= 1", "t > 0", "ell*t**2 >= 4*R**2"]),
        Pointwise(
            f"sum(E(1 if {FAR} else 0) for j in range(M)) <= sum(1/4 for j in range(M))",
            by=[
                blocks.block.at(n="M"),
                samples.chebyshev.at(Z=thm3_5.BLOCK, n="ell", f=lemma3_4.SIZE, v="R**2", t="ell*t"),
            ],
        ),
        Have("sum(1/4 for j in range(M)) == M/4 and sum((1 - 0)**2 for j in range(M)) == M", using=["M >= 1"]),
        blocks.head.at(n="M*ell"),
        samples.points.at(n="M*ell"),
        Have(f"independent((1 if {FAR} else 0) for j in range(M))"),
        concentration.hoeffding.at(
            X=f"[(1 if {FAR} else 0) for j in integers]",
            **{"lo": "[0 for j in integers]", "hi": "[1 for j in integers]"},
            **{"a": "0", "b": "M", "V": "M", "m": "M/4", "s": "M/2"},
        ),
        Have("exp(-2*(M/2 - M/4)**2/M) == exp(-M/8)", using=["M >= 1"]),
        Pointwise(f"E(1 if not (2*{STRAYS} < M and integrable(abs(f(P)))) else 0) <= E(1 if {STRAYS} >= M/2 else 0)"),
    ],
)

FOR_MEDIANS = ["ell >= 256*L**4", "N >= ell", "N >= 16*ell*y", "r > 0"]
BETWEEN = (
    "(med(Z, N, ell, f) <= 9/8*max(l2(P, f), r) and implies(l2(P, f) >= r, med(Z, N, ell, f) >= 1/(8*L**2)*l2(P, f)))"
)

one_median = paper.claim(
    "subgaussian.one_median",
    place=PLACE,
    says="The median of means of one member is within constants of its norm.",
    assume=[*MEMBER, "iid(Z, N, P)", "L >= 1", *FOR_MEDIANS],
    claim=BETWEEN,
    failure="exp(-y)",
    uses=[
        fourth,
        Have("ell >= 1"),
        medians.sign.at(D="Z", h="f"),
        Let(M="floor(N/ell)", R="max(l2(P, f), r)", t="R/(8*L**2)", m="E(abs(f(P)))"),
        thm3_5.number,
        Have("M/8 >= y", using=["N <= 2*M*ell", "N >= 16*ell*y", "ell >= 1"]),
        Have("0 < t <= R/8 and ell*t**2 >= 4*R**2", using=["r > 0", "L >= 1", "ell >= 256*L**4"]),
        few_strays,
        Pointwise(f"{thm3_5.count(f'{TOTAL}/ell < m - t')} <= {STRAYS}"),
        Pointwise(f"{thm3_5.count(f'{TOTAL}/ell > m + t')} <= {STRAYS}"),
        medians.between.at(a=f"[{TOTAL}/ell for j in integers]", s="m - t", t="m + t"),
        Have("m - t <= med(Z, N, ell, f) <= m + t", by=[Unfold("med")]),
    ],
)

all_medians = paper.claim(
    "subgaussian.medians",
    place=PLACE,
    says="So are those of all members of a finite class.",
    assume=[*FINITE, "iid(Z, N, P)", "L >= 1", *FOR_MEDIANS],
    claim="medians_above(P, K, Z, N, ell, r, 1/(8*L**2)) and medians_below(P, K, Z, N, ell, r, 9/8)",
    failure="M*exp(-y)",
    uses=[
        Have("ell >= 1"),
        Have(
            "all(l2(P, f) >= 0 and med(Z, N, ell, f) >= 0 for f in K)", by=[norm.at(p=2), medians.sign.at(D="Z", h="f")]
        ),
        Have(
            f"all(Pr(not {BETWEEN}) <= exp(-y) for f in K)",
            by=[Unlikely(f"Pr(not {BETWEEN}) <= exp(-y)", by=[one_median])],
        ),
        finite.uniformly.at(good=on_members(BETWEEN, "f"), p="exp(-y)"),
        Unfold("medians_above", "medians_below"),
    ],
)

FOUR = "[[(f(x) if j == 0 else g(x) if j == 1 else u(x) if j == 2 else v(x)) for x in vectors] for j in integers]"

four_terms = paper.claim(
    "subgaussian.four_terms",
    place=PLACE,
    says="A sum of four terms, written out.",
    given={"c": "real[]"},
    claim="sum(c[j] for j in range(4)) == c[0] + c[1] + c[2] + c[3]",
    uses=[Have(f"sum(c[j] for j in range({k + 1})) == sum(c[j] for j in range({k})) + c[{k}]") for k in range(4)],
)

in_span = paper.claim(
    "subgaussian.in_span",
    place=PLACE,
    says="A combination of four members is in the span.",
    assume=["f in K", "g in K", "u in K", "v in K", "all(w(x) == a*(f(x) + g(x)) + b*(u(x) + v(x)) for x in vectors)"],
    claim="w in span(K)",
    uses=[
        Let(row=FOUR, weights="[(a if j < 2 else b) for j in integers]"),
        Have("row[0] == f and row[1] == g and row[2] == u and row[3] == v"),
        Have("all(row[j] in K for j in range(4))", by=[Have("j == 0 or j == 1 or j == 2 or j == 3")]),
        Have(
            "all(w(x) == sum(weights[j]*row[j](x) for j in range(4)) for x in vectors)",
            by=[four_terms.at(c="[weights[j]*row[j](x) for j in integers]")],
        ),
        Have("w in span(K)", by=[Unfold("span")], at=["4", "weights", "row"]),
    ],
)

from_span = paper.claim(
    "subgaussian.from_span",
    place=PLACE,
    says="F and U - U lie in the span of F.",
    let=U,
    claim="subset(F, span(F)) and subset(differences(U), span(F))",
    uses=[
        Have("all(f in span(F) for f in F)", by=[in_span.at(K="F", g="f", u="f", v="f", w="f", a="1/2", b=0)]),
        Have(
            "all(w in span(F) for w in differences(U))",
            by=[
                basics.as_difference("w", "U", "h", "u0"),
                basics.as_midpoint("h", "F"),
                basics.as_midpoint("u0", "F", "u", "v"),
                in_span.at(K="F", a="1/2", b="-1/2"),
            ],
        ),
        Unfold("subset"),
    ],
)
