"""Inequality (12): the size of the grid."""

from theory import Have, Let, Unfold, Witness
from theory.papers.bellec.grids import paper
from theory.papers.textbook import finite_sets, multisets

BASE = {"base": "2*e"}

count = paper.claim(
    "eq12.count",
    place="(12)",
    says="The grid has one point for each multiset of m vertices.",
    assume=["M >= 1", "m >= 1"],
    integers=["M", "m"],
    claim="grid_size(M, m) == binomial(M + m - 1, m)",
    uses=[
        multisets.grid_count,
        finite_sets.value.at(S="weight_grid(M, m)", N="binomial(M + m - 1, m)"),
        Unfold("grid_size"),
    ],
)

first_bound = paper.claim(
    "eq12.binomial",
    place="(12)",
    says="The grid's count is at most the number of ways to choose m of 2M things.",
    assume=["1 <= m <= M"],
    integers=["M", "m"],
    claim="1 <= binomial(M + m - 1, m) <= binomial(2*M, m)",
    uses=[
        Let(fewer="M + m - 1", more="2*M"),
        Have("1 <= binomial(fewer, m) <= binomial(more, m)", using=["1 <= m <= fewer <= more"]),
    ],
)

second_bound = paper.claim(
    "eq12.entropy",
    place="(12)",
    says="The number of ways to choose m of 2M things is at most (2eM/m)^m.",
    assume=["1 <= m <= M"],
    integers=["M", "m"],
    constants=BASE,
    too_tight={"base": "5"},
    claim="log(binomial(2*M, m)) <= m*log(base*M/m)",
)

eq12 = paper.claim(
    "eq12",
    place="(12)",
    says="The logarithm of the size of the grid is at most m·log(2eM/m).",
    reading="No range is printed. It is read for 1 ≤ m ≤ M, the only range in which the paper uses it.",
    assume=["1 <= m <= M"],
    integers=["M", "m"],
    constants=BASE,
    too_tight={"base": "2"},
    claim="0 <= log(grid_size(M, m)) <= m*log(base*M/m)",
    uses=[count, first_bound, second_bound],
)

first_bound_outside = paper.claim(
    "eq12.binomial.outside",
    place="our variant of the first half of (12)",
    says="The first inequality of (12) beyond m = M + 1, where the paper does not use it.",
    assume=["M >= 2", "M + 1 < m <= 2*M"],
    integers=["M", "m"],
    claim="binomial(M + m - 1, m) <= binomial(2*M, m)",
    witnesses=[Witness({"M": 2, "m": 4})],
    expect="refuted",
)

eq12_outside = paper.claim(
    "eq12.outside",
    place="our variant of (12) for large m",
    says="The whole of (12) for m above M, where the paper does not use it.",
    assume=["2 <= M < m"],
    integers=["M", "m"],
    constants=BASE,
    claim="log(grid_size(M, m)) <= m*log(base*M/m)",
    expect="refuted",
)
