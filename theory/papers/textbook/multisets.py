"""Multisets of m things of M kinds, their number, and the grid of weights that they give."""

from theory import Cases, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import counting, finite_sets
from theory.papers.textbook.definitions import paper

SIZES = {"M": "integer", "m": "integer"}
COUNTS = {**SIZES, "x": "real[]"}

multisets = paper.define(
    "multisets(M, m)",
    "{x for x in families(reals) if all(x(j) >= 0 and x(j) in integers for j in reals)"
    " and all(j in range(M) or x(j) == 0 for j in reals) and sum(x[j] for j in range(M)) == m}",
    given=SIZES,
    says="the ways to choose m things of M kinds, as the number chosen of each kind",
    latex=r"\mathbb{N}^{#1}_{#2}",
)
weight_grid = paper.define(
    "weight_grid(M, m)",
    "{[x(j)/m for j in reals] for x in multisets(M, m)}",
    given=SIZES,
    says="the averages of m vertices of the simplex",
    latex=r"\Lambda^{#1}_{#2}",
)

OPEN = Unfold("multisets")

entries = paper.claim(
    "multiset.entries",
    says="What a multiset is, spelt out.",
    given=COUNTS,
    assume=["x in multisets(M, m)"],
    claim="all(x(j) >= 0 and x(j) in integers for j in reals) and all(j in range(M) or x(j) == 0 for j in reals)"
    " and sum(x[j] for j in range(M)) == m",
    uses=[OPEN],
)

changed = paper.claim(
    "multiset.changed",
    says="Adding c things of the kind p, or taking some away, gives a multiset.",
    given={**COUNTS, "p": "integer", "c": "integer", "n": "integer"},
    assume=["x in multisets(M, m)", "0 <= p < M", "x(p) + c >= 0", "n == m + c"],
    let={"y": "[x(j) + (c if p == j else 0) for j in reals]"},
    claim="y in multisets(M, n)",
    uses=[
        entries,
        counting.one_point.at(a=0, b="M", m="p", f="[c for i in integers]"),
        Pointwise("sum(y[j] for j in range(M)) == sum(x[j] for j in range(M)) + sum(c for j in range(M) if p == j)"),
        Have("sum(y[j] for j in range(M)) == n"),
        Have("all(y(j) >= 0 and y(j) in integers for j in reals)", by=[Have("x(j) >= 0 and x(j) in integers")]),
        Have("all(j in range(M) or y(j) == 0 for j in reals)", by=[Have("j in range(M) or x(j) == 0")]),
        OPEN,
    ],
)

empty = paper.claim(
    "multiset.empty",
    says="To choose nothing is a multiset.",
    given={"M": "integer"},
    claim="[0 for j in reals] in multisets(M, 0)",
    uses=[OPEN],
)

nothing = paper.claim(
    "multiset.nothing",
    says="With no things, or no kinds, there is no other.",
    given=SIZES,
    assume=["M == 0 or m == 0"],
    claim="has_members(multisets(M, m), 1 if m == 0 else 0)",
    uses=[
        Let(zero="[0 for j in reals]"),
        Have(
            "all(x == zero for x in multisets(M, m))",
            by=[
                entries,
                Have(
                    "all(x(j) == 0 for j in reals)",
                    by=[
                        Have("x(j) >= 0 and (j in range(M) or x(j) == 0)"),
                        Cases("j in range(M)", then=[Have("x(j) <= sum(x[i] for i in range(M))")]),
                    ],
                ),
            ],
        ),
        Have(
            "(1 if m == 0 else 0) == (1 if zero in multisets(M, m) else 0)",
            by=[empty, Cases("zero in multisets(M, m)", then=[entries.at(x="zero"), Have("m == 0")])],
        ),
        finite_sets.few.at(S="multisets(M, m)", x="zero", N="1 if m == 0 else 0"),
    ],
)

more_kinds = paper.claim(
    "multiset.more_kinds",
    says="A further kind need not be used.",
    given=COUNTS,
    assume=["x in multisets(M, m)", "M >= 0"],
    claim="x in multisets(M + 1, m) and x(M) == 0",
    uses=[
        entries,
        Have("x(M) == 0", at=["M"]),
        Have("sum(x[j] for j in range(M + 1)) == m"),
        Have("all(j in range(M + 1) or x(j) == 0 for j in reals)", by=[Have("j in range(M) or x(j) == 0")]),
        OPEN,
    ],
)

fewer_kinds = paper.claim(
    "multiset.fewer_kinds",
    says="A kind that is not used can be left out.",
    given=COUNTS,
    assume=["x in multisets(M + 1, m)", "M >= 0", "x(M) == 0"],
    claim="x in multisets(M, m)",
    uses=[
        entries.at(M="M + 1"),
        Have("sum(x[j] for j in range(M)) == m"),
        Have("all(j in range(M) or x(j) == 0 for j in reals)", by=[Have("j in range(M + 1) or x(j) == 0")]),
        OPEN,
    ],
)

pascal = paper.claim(
    "multiset.pascal",
    says="A multiset either lacks the last kind, or is a smaller one with a thing of that kind added.",
    given={**SIZES, "a": "integer", "b": "integer"},
    assume=["M >= 0", "has_members(multisets(M, m + 1), a)", "has_members(multisets(M + 1, m), b)"],
    claim="has_members(multisets(M + 1, m + 1), a + b)",
    uses=[
        Let(S="multisets(M + 1, m + 1)", z="[1 if M == j else 0 for j in reals]"),
        Let(B="{y for y in multisets(M + 1, m + 1) if y(M) >= 1}"),
        Have(
            "all([1*x(j) + z(j) for j in reals] in B for x in multisets(M + 1, m))",
            by=[
                Have("x(M) >= 0", by=[entries.at(M="M + 1")]),
                changed.at(M="M + 1", p="M", c=1, n="m + 1"),
                Have("[1*x(j) + z(j) for j in reals] == [x(j) + z(j) for j in reals]"),
            ],
        ),
        Have(
            "all(any(all(y(j) == 1*x(j) + z(j) for j in reals) for x in multisets(M + 1, m)) for y in B)",
            by=[
                changed.at(x="y", M="M + 1", m="m + 1", p="M", c=-1, n="m"),
                Have(
                    "any(all(y(j) == 1*x(j) + z(j) for j in reals) for x in multisets(M + 1, m))",
                    at=["[y(j) + (-1 if M == j else 0) for j in reals]"],
                ),
            ],
        ),
        finite_sets.image.at(A="multisets(M + 1, m)", N="b", c=1),
        Have("all(x in S and x not in B for x in multisets(M, m + 1))", by=[more_kinds.at(m="m + 1")]),
        Have(
            "all(x in multisets(M, m + 1) or x in B for x in S)",
            by=[
                Have("x(M) >= 0 and x(M) in integers", by=[entries.at(M="M + 1", m="m + 1")]),
                Cases("x(M) == 0", then=[fewer_kinds.at(m="m + 1")], otherwise=[Have("x(M) >= 1")]),
            ],
        ),
        finite_sets.union.at(A="multisets(M, m + 1)"),
    ],
)

pascal_rule = paper.claim(
    "binomial.pascal",
    says="Pascal's rule.",
    given={"n": "integer", "k": "integer"},
    assume=["0 <= k < n"],
    claim="binomial(n + 1, k + 1) == binomial(n, k + 1) + binomial(n, k)",
)

one_kind = paper.claim(
    "multiset.one_kind",
    says="With one kind there is no choice.",
    claim="all(has_members(multisets(1, k), 1) for k in range(0, inf))",
    uses=[
        Induction(
            "all(has_members(multisets(1, k), 1) for k in range(0, inf))",
            base=[nothing.at(M=1, m=0)],
            step=[nothing.at(M=0, m="k + 1"), pascal.at(M=0, m="k", a=0, b=1)],
        )
    ],
)

ROW = "all(has_members(multisets({M}, k), binomial({M} + k - 1, k)) for k in range(0, inf))"

next_row = paper.claim(
    "multiset.next_kind",
    says="The count for one more kind.",
    given={"M": "integer"},
    assume=["M >= 1", ROW.format(M="M")],
    claim=ROW.format(M="M + 1"),
    uses=[
        Induction(
            ROW.format(M="M + 1"),
            base=[nothing.at(M="M + 1", m=0), Have("binomial(M + 1 + 0 - 1, 0) == 1")],
            step=[
                Let(a="binomial(M + (k + 1) - 1, k + 1)", b="binomial(M + 1 + k - 1, k)"),
                Have("has_members(multisets(M, k + 1), a)"),
                pascal.at(m="k"),
                Have("binomial(M + 1 + (k + 1) - 1, k + 1) == a + b", by=[pascal_rule.at(n="M + k")]),
            ],
        )
    ],
)

count = paper.claim(
    "multiset.count",
    says="Stars and bars: the number of multisets is a binomial coefficient.",
    given=SIZES,
    assume=["M >= 1", "m >= 0"],
    claim="has_members(multisets(M, m), binomial(M + m - 1, m))",
    uses=[
        Induction(
            f"all({ROW.format(M='n')} for n in range(1, inf))",
            base=[
                one_kind,
                Have(
                    ROW.format(M="1"), by=[Have("binomial(1 + k - 1, k) == 1"), Have("has_members(multisets(1, k), 1)")]
                ),
            ],
            step=[next_row.at(M="n")],
        ),
        Have(ROW.format(M="M")),
    ],
)

grid_count = paper.claim(
    "grid.count",
    says="The grid has one point for each multiset.",
    given=SIZES,
    assume=["M >= 1", "m >= 1"],
    claim="has_members(weight_grid(M, m), binomial(M + m - 1, m))",
    uses=[
        count,
        Have("defined(weight_grid(M, m))", by=[Unfold("weight_grid")]),
        Have(
            "all([1/m*x(j) + 0 for j in reals] in weight_grid(M, m) for x in multisets(M, m))",
            by=[Have("[1/m*x(j) + 0 for j in reals] == [x(j)/m for j in reals]"), Unfold("weight_grid")],
            at=["x"],
        ),
        Have(
            "all(any(all(y(j) == 1/m*x(j) + 0 for j in reals) for x in multisets(M, m)) for y in weight_grid(M, m))",
            by=[
                Obtain("any(y == [x(j)/m for j in reals] for x in multisets(M, m))", by=[Unfold("weight_grid")]),
                Have("all(y(j) == 1/m*x(j) + 0 for j in reals)", by=[Have("y(j) == x(j)/m")]),
            ],
        ),
        finite_sets.image.at(
            A="multisets(M, m)", B="weight_grid(M, m)", N="binomial(M + m - 1, m)", c="1/m", z="[0 for j in reals]"
        ),
    ],
)

grid_inside = paper.claim(
    "grid.inside",
    says="The grid lies in the simplex.",
    given={**SIZES, "theta": "real[]"},
    assume=["m >= 1", "theta in weight_grid(M, m)"],
    claim="theta in simplex(M)",
    uses=[
        Obtain("any(theta == [x(j)/m for j in reals] for x in multisets(M, m))", by=[Unfold("weight_grid")]),
        entries,
        Have("all(theta(j) == x(j)/m for j in reals)"),
        Pointwise("sum(theta[j] for j in range(M)) == 1/m*sum(x[j] for j in range(M))"),
        Have("all(theta[j] >= 0 for j in range(M))", by=[Have("x(j) >= 0")]),
        Unfold("simplex"),
    ],
)
