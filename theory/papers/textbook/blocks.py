"""A sample cut into blocks of ℓ points: how many block means of |h| are low or high, uniformly over a class."""

from theory import Cases, Claim, Have, Induction, Let, Pointwise, Unfold
from theory.papers.textbook import classes, processes, samples
from theory.papers.textbook.classes import INDEXED, indexed
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.processes import GAP, INDEPENDENT, READS_ITS_BLOCK, SAME_BLOCK, TERMS, TWO_LISTS
from theory.papers.textbook.samples import SIGNS

WHOLE = {"Z": "random vector[]", "P": "random vector", "N": "integer"}
SIZES = dict.fromkeys(("n", "ell"), "integer")
SAMPLE = "iid(Z, N, P)"
FITS = ["ell >= 1", "n >= 1", "n*ell <= N"]


def over_blocks(term: str) -> str:
    return f"sum({term} for j in range(n))"


def in_block(term: str) -> str:
    return f"sum({term} for k in range(ell))"


def largest(term: str) -> str:
    return f"sup({over_blocks(term)} for h in F)"


def _subsample(name: str, says: str, given: dict[str, str], assume: list[str], index: str, size: str) -> Claim:
    return paper.claim(
        name,
        says=says,
        given={**WHOLE, **given},
        assume=[SAMPLE, *assume],
        claim=f"iid([Z[{index}] for i in integers], {size}, P)",
        uses=[
            Unfold(),
            samples.points.at(n="N"),
            Have(f"all(0 <= {index} < N for i in range({size}))"),
            Have(f"independent(Z[{index}] for i in range({size}))"),
            Have(
                f"all(Pr(Z[{index}] in A) == Pr(P in A) for A in sets(vectors) for i in range({size}))",
                by=[samples.chance.at(n="N", i=index)],
            ),
            Unfold("iid"),
        ],
    )


head = _subsample("sample.head", "The first points of a sample are a sample.", {"n": "integer"}, ["n <= N"], "i", "n")
block = _subsample(
    "sample.block",
    "So is each block.",
    {**SIZES, "j": "integer"},
    ["ell >= 1", "n*ell <= N", "0 <= j < n"],
    "ell*j + i",
    "ell",
)
across = _subsample(
    "sample.across",
    "So are the k-th points of the blocks.",
    {**SIZES, "k": "integer"},
    ["n*ell <= N", "0 <= k < ell"],
    "ell*i + k",
    "n",
)

fewer_signs = paper.claim(
    "signs.head",
    says="The first of several random signs are random signs.",
    given={**SIGNS, "n": "integer", "N": "integer"},
    assume=["signs(eps, N)", "n <= N"],
    claim="signs(eps, n)",
    uses=[Unfold("signs")],
)

UNIT_TERMS = "all(0 <= f(h, j, x) <= 1 for h in F for j in range(n) for x in families(vectors))"
CENTRED = "f(h, j, {}) - m(h, j)"
CHANGED = over_blocks(f"(0 if {SAME_BLOCK} else 1)")
SHIFTS = {"m": "(vector -> real), real -> real"}

one_block = paper.claim(
    "blocks.differences",
    says="Each block can move the supremum of a sum of terms between 0 and 1 by at most 1.",
    given={**SIZES, **INDEXED, "f": TERMS, **SHIFTS},
    assume=["n >= 1", "u in F", READS_ITS_BLOCK, UNIT_TERMS, "all(m(h, j) >= 0 for h in F for j in range(n))"],
    claim=f"all({largest(CENTRED.format('x'))} - {largest(CENTRED.format('y'))} <= {CHANGED} {TWO_LISTS})",
    uses=[
        Have(
            f"all({largest(CENTRED.format('x'))} <= n for x in families(vectors))",
            by=[
                Pointwise(
                    f"{largest(CENTRED.format('x'))} <= n",
                    at=["u"],
                    by=[Pointwise(f"{over_blocks(CENTRED.format('x'))} <= {over_blocks('1')}")],
                )
            ],
        ),
        Have(
            f"all({largest(CENTRED.format('x'))} - {largest(CENTRED.format('y'))} <= {CHANGED} {TWO_LISTS})",
            by=[
                Have(f"{largest(CENTRED.format('y'))} <= n", at=["y"]),
                Pointwise(
                    f"{largest(CENTRED.format('x'))} <= {largest(CENTRED.format('y'))} + {CHANGED}",
                    at=["u"],
                    by=[
                        Pointwise(
                            f"{over_blocks(CENTRED.format('x'))} <= {over_blocks(CENTRED.format('y'))} + {CHANGED}",
                            by=[
                                Have("f(h, j, x) <= 1 and f(h, j, y) >= 0"),
                                Cases(SAME_BLOCK, then=[Have("f(h, j, x) == f(h, j, y)")]),
                            ],
                        ),
                        classes.sup_member.at(T=indexed(over_blocks(CENTRED.format("y")), "h"), u="h"),
                    ],
                ),
            ],
        ),
    ],
)

OWN, MEANS = over_blocks("f(h, j, X)"), over_blocks("E(f(h, j, X))")
DIFFERENCES = over_blocks("f(h, j, X) - E(f(h, j, X))")

bounded_terms = paper.claim(
    "blocks.bounded_terms",
    says="Symmetrisation and bounded differences together, for terms between 0 and 1 that read separate blocks.",
    given={**processes.BLOCKS, **SIGNS, **INDEXED, "f": TERMS},
    assume=[
        *INDEPENDENT,
        "n >= 1",
        "u in F",
        READS_ITS_BLOCK,
        UNIT_TERMS,
        "signs(eps, n)",
        "independent(X, eps)",
        f"E({largest('eps[j]*f(h, j, X)')}) <= R",
        "s >= 0",
    ],
    claim=f"all({OWN} <= {MEANS} + 2*R + s for h in F)",
    failure="exp(-2*s**2/n)",
    uses=[
        Unfold(),
        Have(
            "all(0 <= E(f(h, j, X)) <= 1 and abs(f(h, j, X) - E(f(h, j, X))) <= 1 for h in F for j in range(n))",
            by=[
                Have("0 <= f(h, j, X) <= 1", at=["X"]),
                Have("0 <= E(f(h, j, X)) <= 1", using=["0 <= f(h, j, X) <= 1"]),
            ],
        ),
        classes.bounded_supremum.at(T=indexed("f(h, j, X) - E(f(h, j, X))", "h", "j"), b=1),
        processes.symmetrisation,
        one_block.at(m=indexed("E(f(h, j, X))", "h", "j")),
        Have(f"{over_blocks('1**2')} <= n", using=["n >= 1"]),
        processes.bounded_differences.at(
            phi=indexed(largest("f(h, j, z) - E(f(h, j, X))"), "z"), c="[1 for j in integers]", V="n", t="s"
        ),
        classes.exceeding.at(T=indexed(DIFFERENCES, "h"), s=f"E({GAP}) + s", t="2*R + s"),
        Have(f"all({DIFFERENCES} == {OWN} - {MEANS} for h in F)"),
        classes.all_below.at(
            T=indexed(OWN, "h"),
            U=indexed(f"{MEANS} + 2*R + s", "h"),
            V=indexed(DIFFERENCES, "h"),
            t="2*R + s",
            p="exp(-2*s**2/n)",
        ),
    ],
)


def cut(point: str) -> str:
    return f"min(abs(h({point})), T)"


CLASS = {**WHOLE, **SIGNS, **INDEXED}
SIGNED = [SAMPLE, "signs(eps, N)", "independent(Z, eps)", "u in F"]
RADEMACHER = "E(sup(sum(eps[i]*h(Z[i]) for i in range(N)) for h in F)) <= R"
FIRST = f"({cut('Z(j)')} if j < n else 0)"

signed_terms = paper.claim(
    "signs.bounded",
    says="The supremum of a signed sum of bounded terms has a mean.",
    given={**SIGNS, **INDEXED, "n": "integer", "T": "random (vector -> real), real -> real"},
    assume=["signs(eps, n)", "u in F", "n >= 0", "all(abs(T(h, j)) <= b for h in F for j in range(n))"],
    claim=f"E({largest('eps[j]*T(h, j)')}) <= n*b",
    uses=[
        Unfold(),
        Have(
            "all(abs(eps[j]*T(h, j)) <= b for h in F for j in range(n))",
            by=[classes.sign_size.at(i="j"), Have("abs(T(h, j)) <= b")],
        ),
        classes.bounded_supremum.at(T=indexed("eps(j)*T(h, j)", "h", "j")),
    ],
)

fewer_points = paper.claim(
    "blocks.fewer_points",
    says="Clipped absolute values at the first n points have no larger a Rademacher average than the whole class.",
    given={"Z": WHOLE["Z"], "N": "integer", **SIGNS, **INDEXED, "n": "integer"},
    assume=[*SIGNED[1:], "0 <= n <= N", "T >= 0", RADEMACHER],
    claim=f"E({largest('eps[j]*' + cut('Z[j]'))}) <= R",
    uses=[
        Unfold(),
        signed_terms.at(n="N", T=indexed(FIRST, "h", "j"), b="T"),
        processes.contraction.at(
            X="Z",
            n="N",
            L=1,
            f=indexed("h(z(j))", "h", "j", "z"),
            g=indexed(f"({cut('z(j)')} if j < n else 0)", "h", "j", "z"),
        ),
        Have(
            f"all({over_blocks('eps[j]*' + cut('Z[j]'))} == sum(eps[j]*{FIRST} for j in range(N)) for h in F)",
            by=[
                Pointwise(f"sum(eps[j]*{FIRST} for j in range(n, N)) == 0", by=[Have(f"{FIRST} == 0")]),
                Pointwise(f"{over_blocks('eps[j]*' + cut('Z[j]'))} == {over_blocks('eps[j]*' + FIRST)}"),
            ],
        ),
        classes.same_supremum.at(
            T=indexed(over_blocks("eps[j]*" + cut("Z[j]")), "h"),
            U=indexed(f"sum(eps[j]*{FIRST} for j in range(N))", "h"),
        ),
    ],
)

WEIGHTED = largest("s[j]*" + cut("x[j]"))

same_points = paper.claim(
    "blocks.same_points",
    says="A weighted sum over n points depends only on those points, and so does its supremum.",
    given={**INDEXED, "n": "integer"},
    assume=["u in F", "T >= 0"],
    claim=f"all(implies(all(x[i] == y[i] for i in range(n)), {WEIGHTED} == {largest('s[j]*' + cut('y[j]'))})"
    f" {TWO_LISTS} for s in families(reals))",
    uses=[
        Have(
            f"all({WEIGHTED} <= {over_blocks('abs(s[j])*T')} for x in families(vectors) for s in families(reals))",
            by=[
                Pointwise(
                    f"{WEIGHTED} <= {over_blocks('abs(s[j])*T')}",
                    at=["u"],
                    by=[Pointwise(f"{over_blocks('s[j]*' + cut('x[j]'))} <= {over_blocks('abs(s[j])*T')}")],
                )
            ],
        ),
        Have(
            f"all(implies(all(x[i] == y[i] for i in range(n)), {WEIGHTED} == {largest('s[j]*' + cut('y[j]'))})"
            f" {TWO_LISTS} for s in families(reals))",
            by=[
                Have(f"{WEIGHTED} <= {over_blocks('abs(s[j])*T')}", at=["x", "s"]),
                Have(f"{largest('s[j]*' + cut('y[j]'))} <= {over_blocks('abs(s[j])*T')}", at=["y", "s"]),
                Have(
                    f"all({over_blocks('s[j]*' + cut('x[j]'))} == {over_blocks('s[j]*' + cut('y[j]'))} for h in F)",
                    by=[
                        Pointwise(
                            f"{over_blocks('s[j]*' + cut('x[j]'))} == {over_blocks('s[j]*' + cut('y[j]'))}",
                            by=[Have("x[j] == y[j]")],
                        )
                    ],
                ),
            ],
        ),
    ],
)

POINT = cut("Z[ell*j + k]")
ONE_EACH = largest(f"eps[j]*{POINT}")

one_point_each = paper.claim(
    "blocks.one_point_each",
    says="The same holds for the k-th points of the blocks, since they are a sample too.",
    given={**CLASS, **SIZES, "k": "integer"},
    assume=[*SIGNED, "n >= 1", "n*ell <= N", "0 <= k < ell", "T >= 0", RADEMACHER],
    claim=f"E({ONE_EACH}) <= R",
    uses=[
        Unfold(),
        Have("n <= N", using=["n >= 1", "n*ell <= N", "0 <= k < ell"]),
        fewer_points,
        head,
        across,
        same_points,
        Let(Z2="[Z[ell*i + k] for i in integers]"),
        Have("independent(Z2, eps)", using=["independent(Z, eps)"]),
        samples.product_law.at(phi=f"[[{WEIGHTED} for s in families(reals)] for x in families(vectors)]"),
    ],
)

CUT_TOTAL = in_block(POINT)
ALL_POINTS = largest(f"eps[j]*{CUT_TOTAL}")

totals = paper.claim(
    "blocks.totals",
    says="The totals of the blocks, with one sign each, have at most ℓ times that Rademacher average.",
    given={**CLASS, **SIZES},
    assume=[*SIGNED, *FITS, "T >= 0", RADEMACHER],
    claim=f"E({ALL_POINTS}) <= ell*R",
    uses=[
        Unfold(),
        Have("n <= N", using=FITS),
        fewer_signs,
        Have(
            f"all(abs({CUT_TOTAL}) <= ell*T for h in F for j in range(n))",
            by=[Pointwise(f"{CUT_TOTAL} <= {in_block('T')}"), Pointwise(f"{CUT_TOTAL} >= 0")],
        ),
        signed_terms.at(T=indexed(in_block(cut("Z(ell*j + k)")), "h", "j"), b="ell*T"),
        Have(f"all(E({ONE_EACH}) <= R for k in range(ell))", by=[one_point_each]),
        Pointwise(
            f"{ALL_POINTS} <= {in_block(ONE_EACH)}",
            at=["u"],
            by=[
                Have(
                    f"{over_blocks(f'eps[j]*{CUT_TOTAL}')} == {in_block(over_blocks(f'eps[j]*{POINT}'))}",
                    using=["n >= 1"],
                ),
                Pointwise(
                    f"{in_block(over_blocks(f'eps[j]*{POINT}'))} <= {in_block(ONE_EACH)}",
                    by=[
                        Have(f"E({ONE_EACH}) <= R"),
                        classes.sup_member.at(T=indexed(over_blocks(f"eps[j]*{POINT}"), "h"), u="h"),
                    ],
                ),
            ],
        ),
        Have(f"E({in_block(ONE_EACH)}) == {in_block(f'E({ONE_EACH})')}"),
        Pointwise(f"{in_block(f'E({ONE_EACH})')} <= {in_block('R')}"),
        Pointwise(f"E({ALL_POINTS}) <= E({in_block(ONE_EACH)})"),
    ],
)

CUT_HEAD, HEAD = "sum(min(abs(a[k]), T) for k in range({}))", "sum(abs(a[k]) for k in range({}))"

cut_total = paper.claim(
    "blocks.cut_total",
    says="Cutting each term at T leaves a total unchanged up to T.",
    given={"a": "real[]", "ell": "integer"},
    assume=["ell >= 0", "T >= 0"],
    claim=f"min({CUT_HEAD.format('ell')}, T) == min({HEAD.format('ell')}, T)",
    uses=[
        Induction(
            f"all(0 <= min({HEAD.format('m')}, T) <= {CUT_HEAD.format('m')} <= {HEAD.format('m')}"
            " for m in range(ell + 1))",
            step=[
                Have(f"{HEAD.format('m + 1')} == {HEAD.format('m')} + abs(a[m])"),
                Have(f"{CUT_HEAD.format('m + 1')} == {CUT_HEAD.format('m')} + min(abs(a[m]), T)"),
            ],
        ),
        Have(f"min({HEAD.format('ell')}, T) <= {CUT_HEAD.format('ell')} <= {HEAD.format('ell')}", at=["ell"]),
    ],
)


def block_mean(points: str = "Z", function: str = "h") -> str:
    return f"{in_block(f'abs({function}({points}(ell*j + k)))')}/ell"


MEAN = block_mean()
RAMP = [
    "L >= 0",
    "top >= 0",
    "all(0 <= phi(x) <= 1 for x in reals)",
    "all(abs(phi(x) - phi(y)) <= L*abs(min(x, top) - min(y, top)) for x in reals for y in reals)",
]

cut_means = paper.claim(
    "blocks.cut_means",
    says="The algebra of the next result.",
    assume=["ell >= 1", "min(A, ell*top) == min(a, ell*top)", "min(B, ell*top) == min(b, ell*top)", "L >= 0"],
    claim="L*abs(min(a/ell, top) - min(b/ell, top)) <= L/ell*abs(A - B)",
    uses=[
        Let(x="min(A, ell*top)", y="min(B, ell*top)"),
        Have("min(a/ell, top) == x/ell", using=["ell >= 1", "x == min(a, ell*top)"]),
        Have("min(b/ell, top) == y/ell", using=["ell >= 1", "y == min(b, ell*top)"]),
        Have("abs(x - y) <= abs(A - B)", using=["ell >= 1"]),
        Have("L*abs(x/ell - y/ell) <= L/ell*abs(A - B)", using=["abs(x - y) <= abs(A - B)", "ell >= 1", "L >= 0"]),
    ],
)


def _of(function: str, term: str) -> str:
    return in_block(term.format(f"abs({function}(Z[ell*j + k]))"))


ramps = paper.claim(
    "blocks.ramps",
    says="The sums over the blocks of a ramp of the block mean of |h| are all at most a little above their means.",
    given={**CLASS, **SIZES, "phi": "real -> real"},
    assume=[*SIGNED, *FITS, *RAMP, RADEMACHER, "s >= 0"],
    claim=f"all({over_blocks(f'phi({MEAN})')} <= {over_blocks(f'E(phi({MEAN}))')} + 2*(L*R) + s for h in F)",
    failure="exp(-2*s**2/n)",
    uses=[
        Unfold(),
        Let(T="ell*top", f=indexed(f"phi({block_mean('z')})", "h", "j", "z")),
        Have("n <= N and T >= 0", using=[*FITS, "top >= 0"]),
        fewer_signs,
        totals,
        Have(UNIT_TERMS, by=[Have("0 <= f(h, j, x) <= 1", at=[block_mean("x")])]),
        Have("all(abs(f(h, j, Z)) <= 1 for h in F for j in range(n))", by=[Have("0 <= f(h, j, Z) <= 1", at=[MEAN])]),
        signed_terms.at(T=indexed("f(h, j, Z)", "h", "j"), b=1),
        Have(
            f"all(abs(f(h, j, Z) - f(w, j, Z)) <= L/ell*abs({_of('h', 'min({}, T)')} - {_of('w', 'min({}, T)')})"
            " for h in F for w in F for j in range(n))",
            by=[
                cut_total.at(a="[h(Z[ell*j + k]) for k in integers]"),
                cut_total.at(a="[w(Z[ell*j + k]) for k in integers]"),
                Let(A=_of("h", "min({}, T)"), B=_of("w", "min({}, T)"), a=_of("h", "{}"), b=_of("w", "{}")),
                cut_means,
                Have("abs(phi(a/ell) - phi(b/ell)) <= L*abs(min(a/ell, top) - min(b/ell, top))", at=["a/ell", "b/ell"]),
            ],
        ),
        processes.contraction.at(
            X="Z", g="f", f=indexed(in_block(cut("z(ell*j + k)")), "h", "j", "z"), L="L/ell", R="ell*R"
        ),
        Have("L/ell*(ell*R) == L*R", using=["ell >= 1"]),
        head.at(n="n*ell"),
        samples.points.at(n="n*ell"),
        Have(
            READS_ITS_BLOCK,
            by=[
                Pointwise(
                    f"{in_block('abs(h(x[ell*j + k]))')} == {in_block('abs(h(y[ell*j + k]))')}",
                    by=[Have("x[ell*j + k] == y[ell*j + k]", at=["k"])],
                )
            ],
        ),
        bounded_terms.at(X="Z", R="L*R"),
    ],
)


def _counted(name: str, says: str, ramp: str, counted: str, charged: str) -> Claim:
    """The ramp lies between the indicators of the blocks that are `counted` and of those that are `charged`."""
    count, chances = over_blocks(f"(1 if {counted} else 0)"), over_blocks(f"Pr({charged})")
    claim = f"all({count} <= {chances} + 2*R/g + s for h in F)"
    value = f"phi({MEAN})"
    return paper.claim(
        name,
        says=says,
        given={**CLASS, **SIZES},
        assume=[*SIGNED, *FITS, RADEMACHER, "t >= 0", "g > 0", "s >= 0"],
        claim=claim,
        failure="exp(-2*s**2/n)",
        uses=[
            Unfold(),
            Let(phi=f"[max(0, min(1, {ramp})) for x in reals]"),
            Have(
                "all(abs(phi(x) - phi(y)) <= 1/g*abs(min(x, t + g) - min(y, t + g)) for x in reals for y in reals)",
                using=["g > 0"],
            ),
            ramps.at(L="1/g", top="t + g"),
            Have(
                claim,
                by=[
                    Pointwise(f"{count} <= {over_blocks(value)}"),
                    Have(
                        f"all(E({value}) <= Pr({charged}) for j in range(n))",
                        by=[
                            Have(f"0 <= {value} <= (1 if {charged} else 0)", using=["g > 0", "ell >= 1"]),
                            Pointwise(f"E({value}) <= E(1 if {charged} else 0)"),
                        ],
                    ),
                    Pointwise(f"{over_blocks(f'E({value})')} <= {chances}"),
                ],
            ),
        ],
    )


low = _counted(
    "blocks.low",
    "For each member, hardly more block means are below t than are expected below t + g.",
    "(t + g - x)/g",
    f"{MEAN} < t",
    f"{MEAN} < t + g",
)
high = _counted(
    "blocks.high",
    "For each member, hardly more block means are above t + g than are expected above t.",
    "(x - t)/g",
    f"{MEAN} > t + g",
    f"{MEAN} > t",
)
