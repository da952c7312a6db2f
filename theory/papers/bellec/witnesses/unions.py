"""A uniform density on C = k·d² cells. The dictionary is the constant 1/d, and the indicator of any k cells or fewer.

Each indicator is named by a multiset x of k cells. One of them always fits the sample, and the estimate follows it.
"""

from theory import Cases, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs.hulls import all_norms
from theory.papers.bellec.statements import theorem_11
from theory.papers.bellec.statements.theorem_11 import RATES, TAIL
from theory.papers.bellec.witnesses import cells
from theory.papers.bellec.witnesses.cells import CELLS, COMPLETE, INDEXED, MODEL, ORTHONORMAL, SEEN, UNIFORM
from theory.papers.textbook import finite_sets, hulls, multisets, suprema

CHOICE = {**CELLS, "x": "real[]"}

paper.define(
    "cell_union(x, a, C)",
    "mixture([min(x[j], 1) for j in integers], [1/sqrt(C)*a[j] for j in integers], C)",
    given={**CHOICE, "C": "integer"},
    says="for counterexamples, the indicator of the cells that the multiset x holds, where each has the measure 1/C",
    latex=r"\mathbf{1}_{#1}",
)

ALL, UNION = "[1 for j in integers]", "cell_union(x, a, C)"
ONE = f"cell_union({ALL}, a, C)"
COUNT = "binomial(C + k - 1, k)"
LISTING = f"some(L for L in families(families(reals)) if enumerates(L, {COUNT}, multisets(C, k)))"

paper.define(
    "thin_dictionary(a, C, k, d)",
    f"[1/d*{ONE} if j == 0 else cell_union({LISTING}[j - 1], a, C) for j in integers]",
    given={**CELLS, "C": "integer", "k": "integer"},
    says="for counterexamples, the constant 1/d and then the indicator of each multiset of k cells, in some order",
    latex=r"D_{#2, #3, #4}",
)

VALUE, HISTOGRAM = cells.values(kappa="sqrt(C)"), cells.histogram("sqrt(C)")


def at(u: str, z: str) -> str:
    return f"on_cells({u}, {z}, a, C, sqrt(C))"


coordinate = paper.claim(
    "model.unions.value",
    says="The value of an indicator on a cell.",
    given=CHOICE,
    assume=[ORTHONORMAL, "0 <= k < C"],
    claim=f"sqrt(C)*dot({UNION}, a[k]) == min(x[k], 1) and {at(UNION, 'a[k]')} == min(x[k], 1)",
    uses=[
        cells.coordinate.at(theta="[min(x[j], 1) for j in integers]", r="1/sqrt(C)"),
        Have(f"dot({UNION}, a[k]) == 1/sqrt(C)*min(x[k], 1)", by=[Unfold("cell_union")]),
        cells.on_a_cell.at(u=UNION, kappa="sqrt(C)"),
    ],
    **INDEXED,
)

defined = Have(f"defined({UNION}) and defined({ONE})", by=[Unfold("cell_union")], using=["C >= 1"])

sizes = paper.claim(
    "model.unions.mass",
    says="An indicator is bounded by 1. Its squared norm is at most its mass, which is the share of its cells.",
    given=CHOICE,
    assume=[ORTHONORMAL, COMPLETE, "C >= 1", "all(x[j] >= 0 for j in range(C))"],
    claim=f"norm({UNION})**2 <= dot({UNION}, {ONE}) and dot({UNION}, {ONE}) == 1/C*sum(min(x[j], 1) for j in range(C))"
    f" and all(abs({at(UNION, 'z')}) <= 1 for z in vectors)",
    uses=[
        defined,
        Let(u=UNION, one=ONE),
        Have(
            "all(dot(u, a[j])*dot(u, a[j]) <= dot(u, a[j])*dot(one, a[j]) and abs(sqrt(C)*dot(u, a[j])) <= 1"
            " and dot(u, a[j])*dot(one, a[j]) == 1/C*min(x[j], 1) for j in range(C))",
            by=[
                coordinate.at(k="j"),
                coordinate.at(k="j", x=ALL),
                Let(s="dot(u, a[j])", t="dot(one, a[j])", y="min(x[j], 1)"),
                Have("0 <= y <= 1 and sqrt(C)*t == 1"),
                Have(
                    "s*s <= s*t and abs(sqrt(C)*s) <= 1 and s*t == 1/C*y",
                    using=["0 <= y <= 1", "sqrt(C)*t == 1", "sqrt(C)*s == y", "C >= 1"],
                ),
            ],
        ),
        cells.parseval.at(x="u", y="u"),
        cells.parseval.at(x="u", y="one"),
        Pointwise(
            "sum(dot(u, a[j])*dot(u, a[j]) for j in range(C)) <= sum(dot(u, a[j])*dot(one, a[j]) for j in range(C))"
        ),
        Pointwise("sum(dot(u, a[j])*dot(one, a[j]) for j in range(C)) == 1/C*sum(min(x[j], 1) for j in range(C))"),
        cells.bounded.at(kappa="sqrt(C)", B=1),
    ],
    **MODEL,
)

flat = paper.claim(
    "model.unions.density",
    says="The indicator of all the cells is the density, and has norm 1.",
    given=CELLS,
    assume=[ORTHONORMAL, COMPLETE, UNIFORM, "C >= 1"],
    claim=f"l2_space({VALUE}, Z_0, C/sqrt(C)**2) and has_density(Z_0, {ONE}, {VALUE}, Z_0, C/sqrt(C)**2)"
    f" and norm({ONE})**2 == 1 and {at(ONE, 'a[0]')} == 1 and all(abs({at(ONE, 'z')}) <= 1 for z in vectors)",
    uses=[
        sizes.at(x=ALL),
        Have("1/C*sum(min(1, 1) for j in range(C)) == 1", using=["C >= 1"]),
        coordinate.at(x=ALL, k=0),
        Have(
            f"all(dot({ONE}, a[j]) == sqrt(C)/C for j in range(C))",
            by=[
                coordinate.at(x=ALL, k="j"),
                Have(f"dot({ONE}, a[j]) == sqrt(C)/C", using=[f"sqrt(C)*dot({ONE}, a[j]) == min(1, 1)", "C >= 1"]),
            ],
        ),
        cells.is_l2.at(kappa="sqrt(C)"),
        cells.is_density.at(kappa="sqrt(C)", p_0=ONE),
    ],
    **MODEL,
)


def holds(x: str, i: str = "i") -> str:
    return f"any(Z[{i}] == a[j] and {x}(j) >= 1 for j in range(C))"


def covers(count: str) -> str:
    return f"any(all({holds('x')} for i in range({count})) for x in multisets(C, {count}))"


def score(stop: str, start: str = "0") -> str:
    return f"sum({at(UNION, 'Z[i]')} for i in range({start}, {stop}))"


SCORES = f"any({score('n')} >= k for x in multisets(C, k))"

unions_score = paper.claim(
    "model.unions.score",
    place="witnesses",
    says="Some k cells hold at least k of the n observations: take those of the first k.",
    given={**CELLS, "Z": "vector[]"},
    assume=[ORTHONORMAL, SEEN, "0 <= k <= n", "C >= 1"],
    integers=["C", "k", "n"],
    claim=SCORES,
    uses=[
        Induction(
            f"all({covers('m')} for m in range(k + 1))",
            base=[multisets.empty.at(M="C"), Have(covers("0"), at=["[0 for j in reals]"])],
            step=[
                Obtain(covers("m")),
                Obtain("any(Z[m] == a[q] for q in range(C))", at=["m"]),
                Have("x(q) >= 0", by=[multisets.entries.at(M="C")]),
                multisets.changed.at(M="C", p="q", c=1, n="m + 1"),
                Let(more="[x(j) + (1 if q == j else 0) for j in reals]"),
                Have(
                    f"all({holds('more')} for i in range(m + 1))",
                    by=[
                        Cases(
                            "i < m",
                            then=[Obtain(holds("x")), Have(holds("more"), at=["j"])],
                            otherwise=[Have("i == m"), Have(holds("more"), at=["q"])],
                        )
                    ],
                ),
                Have(covers("m + 1"), at=["more"]),
            ],
        ),
        Obtain(covers("k")),
        Have(
            f"all(defined({at('cell_union(y, a, C)', 'Z[i]')}) for y in multisets(C, k) for i in range(n))",
            by=[Unfold("cell_union")],
            using=["C >= 1"],
        ),
        defined,
        Pointwise(
            f"{score('k')} >= sum(1 for i in range(k))",
            by=[Obtain(holds("x")), coordinate.at(k="j"), Have(f"{at(UNION, 'Z[i]')} == min(x[j], 1)")],
        ),
        Pointwise(
            f"{score('n', 'k')} >= 0",
            by=[
                Obtain(cells.is_cell("Z[i]")),
                coordinate.at(k="j"),
                Have("x(j) >= 0", by=[multisets.entries.at(M="C", m="k")]),
                Have(f"{at(UNION, 'Z[i]')} == min(x[j], 1)"),
            ],
        ),
        Have(f"{score('n')} == {score('k')} + {score('n', 'k')}", using=["0 <= k <= n", "C >= 1"]),
        Have("sum(1 for i in range(k)) == k", using=["0 <= k"]),
        Have(f"{score('n')} >= k"),
        Have(SCORES, at=["x"]),
    ],
)

HULL = "hull(mu, M)"
THIN = "all(norm(mu[j])**2 <= 1/d**2 and dot(mu[j], p_0) <= 1/d**2 for j in range(1, M))"
FITS = "any(dot(mu[j], {}) >= 2/d for j in range(1, M))"

unions_risk = paper.claim(
    "model.unions.risk",
    place="witnesses",
    says="If a thin function fits the histogram H, the estimate u has little mass, and does worse than the constant.",
    given={"u": "vector", "H": "vector"},
    assume=[
        *[f"is_nearest(u, {HULL}, H)", f"is_nearest(p_star, {HULL}, p_0)", "d > 0", "norm(p_0)**2 == 1"],
        *["mu[0] == 1/d*p_0", "dot(p_0, H) <= 1", THIN, FITS.format("H")],
    ],
    integers=["M"],
    claim="density_excess(u, p_star, p_0) >= 2/d - 4/d**2",
    uses=[
        Let(top="dot(u, H) + 1/(2*d**2)"),
        Have(
            "all(dot(mu[j], H) <= top for j in range(1, M))",
            by=[
                hulls.vertex.at(k="j"),
                Have("norm(u - H)**2 <= norm(mu[j] - H)**2", by=[Unfold("is_nearest")], at=["mu[j]"]),
                Have(
                    "dot(mu[j], H) <= top",
                    using=["norm(u - H)**2 <= norm(mu[j] - H)**2", "norm(mu[j])**2 <= 1/d**2", "d > 0"],
                ),
            ],
        ),
        Have("2/d <= top and M >= 1", by=[Obtain(FITS.format("H"))]),
        Have(
            "dot(H + p_0, mu[0]) <= 2/d", using=["mu[0] == 1/d*p_0", "dot(p_0, H) <= 1", "norm(p_0)**2 == 1", "d > 0"]
        ),
        Have(
            "all(dot(H + p_0, mu[j]) <= top + 1/d**2 for j in range(M))",
            by=[Cases("j == 0", otherwise=[Have("dot(mu[j], H) <= top and dot(mu[j], p_0) <= 1/d**2")])],
        ),
        Have(f"u in {HULL}", by=[Unfold("is_nearest")]),
        suprema.hull_vertex.at(y="H + p_0", B="top + 1/d**2"),
        Have(
            "norm(u - p_0)**2 >= 1 - 3/d**2",
            using=["dot(H + p_0, u) <= top + 1/d**2", "norm(p_0)**2 == 1", "d > 0"],
        ),
        hulls.vertex.at(k=0),
        Have("norm(p_star - p_0)**2 <= norm(mu[0] - p_0)**2", by=[Unfold("is_nearest")], at=["mu[0]"]),
        Have("norm(mu[0] - p_0)**2 == (1 - 1/d)**2", using=["mu[0] == 1/d*p_0", "norm(p_0)**2 == 1", "d > 0"]),
        Unfold("density_excess"),
    ],
)

LISTED = {**CELLS, "L": "real[][]"}
DICTIONARY = [
    *["enumerates(L, N, multisets(C, k))", f"mu[0] == 1/d*{ONE}"],
    "all(mu[j] == cell_union(L[j - 1], a, C) for j in range(1, 1 + N))",
]
SHAPE = [ORTHONORMAL, COMPLETE, UNIFORM, "C >= 1", "C == k*d**2", "d >= 1"]

unions = paper.claim(
    "model.unions",
    place="witnesses",
    says="The functions are bounded by 1 and have norm at most 1/d, and the indicators have mass at most 1/d².",
    given=LISTED,
    assume=[*SHAPE, *DICTIONARY],
    integers=["C", "k", "N"],
    let={"p_0": ONE},
    claim=f"{THIN.replace('1, M', '1, 1 + N')} and largest_norm(mu, 1 + N) == 1/d"
    f" and dictionary_peak({VALUE}, p_0, mu, 1 + N) == 1",
    uses=[
        flat,
        finite_sets.length.at(S="multisets(C, k)"),
        Have(
            "all(norm(mu[j])**2 <= 1/d**2 and dot(mu[j], p_0) <= 1/d**2"
            f" and all(abs({at('mu[j]', 'z')}) <= 1 for z in vectors) for j in range(1, 1 + N))",
            by=[
                Have("L[j - 1] in multisets(C, k) and mu[j] == cell_union(L[j - 1], a, C)"),
                multisets.entries.at(x="L[j - 1]", M="C", m="k"),
                sizes.at(x="L[j - 1]"),
                Pointwise("sum(min(L[j - 1][i], 1) for i in range(C)) <= sum(L[j - 1][i] for i in range(C))"),
                Let(held="sum(min(L[j - 1][i], 1) for i in range(C))"),
                Have("1/C*held <= 1/d**2", using=["held <= k", "C == k*d**2", "C >= 1", "d >= 1"]),
            ],
        ),
        Have("norm(mu[0]) == 1/d", using=["mu[0] == 1/d*p_0", "norm(p_0)**2 == 1", "d >= 1"]),
        Have(
            "all(norm(mu[j]) <= 1/d for j in range(1 + N))",
            by=[Cases("j == 0", otherwise=[Have("norm(mu[j]) <= 1/d", using=["norm(mu[j])**2 <= 1/d**2", "d >= 1"])])],
        ),
        all_norms.at(M="1 + N", S="1/d"),
        Have(
            f"all(abs({at('mu[j]', 'y')}) <= 1 for j in range(1 + N) for y in vectors)",
            by=[
                Cases(
                    "j == 0",
                    then=[
                        Have(
                            f"{at('mu[j]', 'y')} == 1/d*{at('p_0', 'y')}",
                            by=[Unfold("on_cells")],
                            using=["mu[j] == 1/d*p_0", "C >= 1", "d >= 1"],
                        ),
                        Have(f"abs({at('p_0', 'y')}) <= 1", at=["y"]),
                    ],
                    otherwise=[Have(f"all(abs({at('mu[j]', 'z')}) <= 1 for z in vectors)")],
                )
            ],
        ),
        cells.peak.at(value=VALUE, M="1 + N", b=1, z="a[0]"),
    ],
)

unions_overfit = paper.claim(
    "model.unions.overfit",
    place="witnesses",
    says="With n = kd/2 observations, some indicator has the sample mean 2/d, which is twice that of the constant.",
    given=LISTED,
    assume=[
        ORTHONORMAL,
        SEEN,
        "C >= 1",
        "d >= 2",
        "k >= 1",
        "2*n == k*d",
        *DICTIONARY[::2],
        f"all(abs({at(ONE, 'z')}) <= 1 for z in vectors)",
    ],
    integers=["C", "k", "N", "n"],
    let={"H": HISTOGRAM},
    claim=f"dot({ONE}, H) <= 1 and {FITS.format('H').replace('1, M', '1, 1 + N')}",
    uses=[
        Have("n >= 1 and k <= n", using=["d >= 2", "k >= 1", "2*n == k*d"]),
        Have(
            f"all(dot(u, H) == sum({at('u', 'Z[i]')} for i in range(n))/n for u in vectors)",
            by=[cells.sample_mean.at(kappa="sqrt(C)"), Unfold("sample_mean")],
        ),
        Pointwise(
            f"sum({at(ONE, 'Z[i]')} for i in range(n)) <= sum(1 for k in range(n))",
            by=[Have(f"abs({at(ONE, 'Z[i]')}) <= 1", at=["Z[i]"])],
        ),
        Have(f"dot({ONE}, H) == sum({at(ONE, 'Z[i]')} for i in range(n))/n", at=[ONE]),
        Have("sum(1 for k in range(n)) == n", using=["n >= 1"]),
        Have(f"dot({ONE}, H) <= 1"),
        unions_score,
        Obtain(SCORES),
        defined,
        Have(f"dot({UNION}, H) == {score('n')}/n", at=[UNION]),
        Have(
            f"dot({UNION}, H) >= 2/d",
            using=[f"dot({UNION}, H) == {score('n')}/n", f"{score('n')} >= k", "2*n == k*d", "n >= 1", "d >= 2"],
        ),
        finite_sets.place.at(S="multisets(C, k)"),
        Obtain("any(x == L[q] for q in range(N))"),
        Have("mu[q + 1] == cell_union(L[q + 1 - 1], a, C)", at=["q + 1"]),
        Have(f"mu[q + 1] == {UNION}"),
        Have("dot(mu[q + 1], H) >= 2/d"),
        Have(FITS.format("H").replace("1, M", "1, 1 + N"), at=["q + 1"]),
    ],
)

unions_rate = paper.claim(
    "model.unions.rate",
    place="witnesses",
    says="With k = 128d and n = 64d², the second rate of Theorem 11 is at most 1/(cd) once d ≥ 4c⁴.",
    assume=[
        "d >= 6",
        "d >= 4*c**4",
        "choices >= 2",
        "log(choices) <= k*log(2*e*C/k)",
        "k == 128*d",
        "n == 64*d**2",
        "C == k*d**2",
    ],
    let={
        **{"M": "1 + choices", "R": "1/(2*d)", "b": "1"},
        **{"L": f"max(1, {theorem_11.LOGARITHM})", "by_width": RATES["by_width"]},
    },
    claim="c*by_width <= 1/d",
    uses=[
        Let(argument="e*(M*sqrt(b)/(R*sqrt(n)))"),
        Have("argument == e*M/4", using=["d >= 6", "n == 64*d**2"]),
        Have("log(argument) <= log(choices) + 1", using=["0 < argument <= e*choices", "choices >= 2"]),
        Have("log(2*e*C/k) <= 4*sqrt(d) - 1", using=["d >= 6", "k == 128*d", "C == k*d**2"]),
        Let(root="sqrt(d)", entropy="log(2*e*C/k)", size="log(choices)"),
        Have("root >= 2 and root**2 == d and k >= 1", using=["d >= 6", "k == 128*d"]),
        Have("size + 1 <= 4*k*root", using=["size <= k*entropy", "entropy <= 4*root - 1", "k >= 1"]),
        Have("1 <= L <= 4*k*root", using=["size + 1 <= 4*k*root", "log(argument) <= size + 1", "root >= 2", "k >= 1"]),
        Have("2*c**2 <= root", using=["d >= 4*c**4"]),
        Have(
            "c**2*L <= 4*n",
            using=["2*c**2 <= root", "1 <= L <= 4*k*root", "root**2 == d", "k == 128*d", "n == 64*d**2"],
        ),
        Have("c*by_width <= 1/d", using=["c**2*L <= 4*n", "1 <= L", "n > 0", "d >= 6"]),
    ],
)

THE_DICTIONARY = "thin_dictionary(a, C, k, d)"
LISTS = f"any({' and '.join(DICTIONARY)} for L in families(families(reals)))"

listed = paper.claim(
    "model.unions.list",
    place="witnesses",
    says="The multisets can be listed, and there are at most (2eC/k)^k of them.",
    given=CELLS,
    assume=["1 <= k <= C", "C >= 2", "d > 0"],
    integers=["C", "k"],
    let={"mu": THE_DICTIONARY, "N": COUNT},
    claim=f"N >= 2 and log(N) <= k*log(2*e*C/k) and {LISTS}",
    uses=[
        multisets.count.at(M="C", m="k"),
        Have("any(enumerates(L, N, multisets(C, k)) for L in families(families(reals)))", by=[Unfold("has_members")]),
        Let(listing=LISTING),
        Have(DICTIONARY[0].replace("(L,", "(listing,")),
        Have("defined(mu)", by=[Unfold("thin_dictionary", "cell_union")]),
        Have(f"defined({ONE})", by=[Unfold("cell_union")]),
        Have("all(defined(cell_union(listing[j - 1], a, C)) for j in range(1, 1 + N))", by=[Unfold("cell_union")]),
        Have(DICTIONARY[1], by=[Unfold("thin_dictionary")]),
        Have(DICTIONARY[2].replace("L[", "listing["), by=[Unfold("thin_dictionary")]),
        Have(f"defined({LISTS})", by=[Unfold("cell_union")]),
        Have(LISTS, at=["listing"]),
    ],
)

OWN_HULL = "hull(mu, 1 + N)"
FITTED = {"p_star": f"projection({OWN_HULL}, {ONE})", "p_hat": f"projection({OWN_HULL}, {HISTOGRAM})"}
BOUND = "c*min(by_dimension, by_width) + tail*1*1/n"

fails = paper.claim(
    "model.unions.criterion",
    place="witnesses",
    says="The model meets the hypotheses of Theorem 11, and its excess risk surely exceeds the bound with a min.",
    given=LISTED,
    assume=[
        *[ORTHONORMAL, COMPLETE, UNIFORM, SEEN, "c > 0", "d >= 6", "d >= 4*c**4"],
        *["k == 128*d", "n == 64*d**2", "C == k*d**2", "N >= 2", "log(N) <= k*log(2*e*C/k)", *DICTIONARY],
    ],
    integers=["C", "k", "n", "N"],
    constants=TAIL,
    let={
        **{"M": "1 + N", "R": "1/(2*d)", "b": "1", "p_0": ONE, **FITTED},
        **{"log_plus": f"max(1, {theorem_11.LOGARITHM})", "by_dimension": RATES["by_dimension"]},
        "by_width": RATES["by_width"].replace("L", "log_plus"),
    },
    claim=f"is_nearest(p_star, {OWN_HULL}, p_0) and is_estimate(p_hat, {OWN_HULL}, {VALUE}, Z, n)"
    f" and largest_norm(mu, M) == 2*R and dictionary_peak({VALUE}, p_0, mu, M) == 1"
    f" and Pr(density_excess(p_hat, p_star, p_0) > {BOUND}) > exp(-1)",
    uses=[
        Have(
            "C >= 1 and k >= 1 and n >= 1 and 2*n == k*d", using=["d >= 6", "k == 128*d", "n == 64*d**2", "C == k*d**2"]
        ),
        flat,
        unions,
        unions_overfit,
        hulls.closed,
        hulls.is_projection.at(K=OWN_HULL, y="p_0"),
        hulls.is_projection.at(K=OWN_HULL, y=HISTOGRAM),
        cells.estimate.at(kappa="sqrt(C)", T=OWN_HULL),
        unions_risk.at(u="p_hat", H=HISTOGRAM),
        unions_rate.at(choices="N"),
        Let(risk="density_excess(p_hat, p_star, p_0)", bound=BOUND),
        Have("bound < 2/d - 4/d**2", using=["c*by_width <= 1/d", "d >= 6", "c > 0", "n == 64*d**2", "N >= 2"]),
        Have("risk > bound", using=["bound < 2/d - 4/d**2", "risk >= 2/d - 4/d**2"]),
        Have("Pr(risk > bound) == 1", using=["risk > bound"]),
    ],
)

with_list = paper.claim(
    "model.unions.listed",
    place="witnesses",
    says="So it does with the dictionary in its chosen order.",
    given=CELLS,
    assume=fails.assume[:10],
    integers=["C", "k", "n"],
    constants=TAIL,
    let={"mu": THE_DICTIONARY, "N": COUNT, **fails.let},
    claim=fails.claim,
    uses=[Have("1 <= k <= C and C >= 2", using=["d >= 6", "k == 128*d", "C == k*d**2"]), listed, Obtain(LISTS), fails],
)
