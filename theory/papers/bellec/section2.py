"""Section 2: Proposition 1. Its proof is in section2_2, and Proposition 2 stands with its proof in appendix_a."""

from theory import Have, Let, units
from theory.papers.bellec import hulls, section2_2
from theory.papers.bellec.section2_2 import EQ4_BOUND, FACTOR
from theory.papers.bellec.vocabulary import paper

eq3 = paper.claim(
    "eq3",
    place="(3)",
    says="The localized width is at most s√(n ∧ M).",
    assume=["count(K) == M", "dim(K) == n", "s > 0"],
    integers=["M", "n"],
    claim="width(K, s) <= s*sqrt(min(n, M))",
    uses=[hulls.rank_bound, section2_2.by_rank.at(d="min(n, M)")],
)

PROP1_SETTING = ["count(K) == M", "M >= 2", "dim(K) == n", "radius(K) <= 1", "s > 0"]

prop1 = paper.claim(
    "prop1",
    place="Proposition 1, (2)",
    says="M points in the unit ball have localized width at most 4√log₊(4eM(s² ∧ 1)), and at most s√(n ∧ M).",
    reading="A ball that misses the hull gives a supremum over the empty set, which meets every upper bound.",
    assume=PROP1_SETTING,
    integers=["M", "n"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    claim=f"width(K, s) <= min({EQ4_BOUND}, s*sqrt(min(n, M)))",
    uses=[Let(by_eq4=EQ4_BOUND, by_eq3="s*sqrt(min(n, M))"), section2_2.eq4, eq3],
)

scaled = paper.claim(
    "prop1.scaled",
    place="proofs of Propositions 5 and 9",
    says="Inequality (4) for points of norm at most R.",
    assume=["count(K) == M", "M >= 2", "radius(K) <= R", "R > 0", "s > 0"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    claim="width(K, s) <= R*(factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1)))))",
    uses=[
        Let(unit_bound="factor*sqrt(max(1, log(4*e*M*min((s/R)**2, 1))))"),
        hulls.scaled_points.at(c="1/R"),
        hulls.scaled_width.at(c="1/R", u="s/R"),
        section2_2.eq4.at(K="scaled(K, 1/R)", s="s/R"),
        Have("width(K, s)/R <= unit_bound"),
    ],
)

scaled_units = units(scaled, {"R": 1, "s": 1}, 1)

by_area = paper.claim(
    "prop1.area",
    place="proofs of Propositions 5 and 9",
    says="Inequality (4) in terms of any A ≥ 1 that is at least Ms²/R², for points of norm at most R.",
    assume=["count(K) == M", "M >= 2", "radius(K) <= R", "R > 0", "s > 0", "M*s**2 <= A*R**2", "A >= 1"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "3.9"},
    claim="width(K, s) <= factor*R*sqrt(log(4*e*A))",
    uses=[
        Let(q="min((s/R)**2, 1)", log_plus="max(1, log(4*e*M*q))", H="log(4*e*A)"),
        Have("q > 0 and M*q <= A"),
        Have("1 <= log_plus <= H", using=["q > 0", "M*q <= A", "M >= 2", "A >= 1"]),
        scaled,
    ],
)

sharpness = paper.claim(
    "prop2.sharpness",
    place="abstract and Section 2",
    says="The upper bound (4), for the 2M points of Proposition 2, is within 32/κ times the lower bound (5).",
    reading="The match is claimed in words, without a range. It is checked for A = Ms² ≥ 10; at A = 5, (5) is 0.",
    assume=["A >= 10"],
    constants={**FACTOR, "ratio": "32"},
    too_tight={"ratio": "31"},
    claim="factor*sqrt(max(1, log(4*e*(2*A)))) <= ratio*(sqrt(2)/4*sqrt(log(A/5)))",
    uses=[
        Let(upper="max(1, log(4*e*(2*A)))", lower="log(A/5)"),
        Have("lower >= 0 and 1 <= upper <= 8*lower", using=["A >= 10"]),
    ],
)
