"""The steps behind Proposition 2."""

from theory import Cases, Fault, Have, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.statements import proposition_2
from theory.papers.bellec.statements.proposition_1 import FACTOR

varshamov_gilbert = paper.cited(
    "appA.packing",
    place="Appendix A",
    says="There are many binary words of weight m that differ pairwise in more than m places.",
    reference="Giraud, Introduction to High-Dimensional Statistics, as quoted",
    assume=["1 <= m <= M/5"],
    integers=["M", "m"],
    claim="log(packing(M, m)) >= m/2*log(M/(5*m))",
)

blocks = paper.argued(
    "appA.blocks",
    place="Appendix A",
    says="k disjoint blocks of m places give k words that differ in more than m places.",
    assume=["m >= 1", "k*m <= M"],
    integers=["M", "m", "k"],
    claim="packing(M, m) >= k",
    proof="Two words with disjoint supports differ in 2m places.",
)

inside = paper.argued(
    "appA.signs",
    place="Appendix A",
    says="The signed words give points of the hull of norm at most 1/√m.",
    assume=["unit_vectors(U)", "1 <= m <= count(U)"],
    integers=["m"],
    claim="list_width(signed_list(U, 1), 1/sqrt(m)) >= full_width(code(U, m))",
    proof="Under random signs |μ_w|² has mean m, so the shortest signing has |μ_w/m|² ≤ 1/m; and |w/m|₁ = 1.",
)

separated = paper.argued(
    "appA.separation",
    place="Appendix A",
    says="The signed words give one point each, and any two of these are at least κ/√m apart.",
    assume=["count(U) == M", "1 <= m <= M/2", "kappa <= isometry(U, 2*m)"],
    integers=["M", "m"],
    claim="count(code(U, m)) == packing(M, m) and separation(code(U, m)) >= kappa/sqrt(m)",
    proof="The difference of two signed words is 2m-sparse, and has more than m entries of size at least 1.",
)

SUDAKOV = "full_width(K) >= separation(K)/2*sqrt(log(count(K)))"

sudakov = paper.claim(
    "appA.sudakov",
    place="Appendix A",
    says="Sudakov's inequality with the quoted constant 1/2.",
    assume=["count(K) >= 2"],
    claim=SUDAKOV,
    expect="refuted",
    fault=Fault(
        "remark",
        "The constant 1/2, which the paper takes from a textbook, fails for exactly two points. It holds from three "
        "on, and Proposition 2 can always take five.",
        repair="appA.sudakov.repaired",
    ),
)

comparison = paper.cited(
    "appA.fernique",
    place="Appendix A",
    says="Separated points are at least as wide as orthogonal ones at that distance.",
    reference="the Sudakov-Fernique inequality: Vershynin, High-Dimensional Probability",
    assume=["count(K) == N", "N >= 2"],
    claim="separation(K) >= 0 and full_width(K) >= separation(K)/sqrt(2)*normal_max(N)",
)

three_normals = paper.cited(
    "appA.three_normals",
    place="Appendix A",
    says="The maximum of three standard normals has mean 3/(2√π), and more of them have a larger one.",
    reference="David and Nagaraja, Order Statistics",
    assume=["N >= 3"],
    integers=["N"],
    claim="normal_max(N) >= 3/(2*sqrt(pi))",
)

many_normals = paper.argued(
    "appA.many_normals",
    place="Appendix A",
    says="The mean maximum of N standard normals is at least the quantile of level exp(-1/N).",
    assume=["N >= 1", "1 - erfc(z/sqrt(2))/2 <= exp(-1/N)"],
    integers=["N"],
    claim="normal_max(N) >= z",
    proof="-log Φ is convex and decreasing, and has mean 1/N at the maximum. Use Jensen's inequality.",
)

normal_tail = paper.claim(
    "appA.normal_tail",
    place="Appendix A",
    says="For N = exp(4u²) ≥ 5, the normal tail at √2·u is at least 1/(N + 1/2).",
    assume=["u >= 0.634"],
    claim="erfc(u)/2 >= 1/(exp(4*u**2) + 1/2)",
)

quantile = paper.claim(
    "appA.quantile",
    place="Appendix A",
    says="For N ≥ 5, the normal quantile of level exp(-1/N) is at least √(log N/2).",
    assume=["N >= 5"],
    let={"z": "sqrt(log(N)/2)"},
    claim="1 - erfc(z/sqrt(2))/2 <= exp(-1/N)",
    uses=[
        Let(u="z/sqrt(2)"),
        Have("u >= 0.634 and exp(4*u**2) == N", using=["N >= 5"]),
        normal_tail,
        Have("1 - 1/(N + 1/2) <= exp(-1/N)", using=["N >= 5"]),
    ],
)

sudakov_repaired = paper.claim(
    "appA.sudakov.repaired",
    place="Appendix A",
    says="Sudakov's inequality with the constant 1/2, for three points or more.",
    assume=["count(K) >= 3"],
    claim=SUDAKOV,
    uses=[
        Let(N="count(K)", z="sqrt(log(N)/2)"),
        Have(
            "normal_max(N) >= z",
            by=[
                Cases(
                    "N >= 5",
                    then=[quantile, many_normals],
                    otherwise=[three_normals, Have("z <= 3/(2*sqrt(pi))", using=["3 <= N <= 4"])],
                )
            ],
        ),
        comparison,
        Have("z/sqrt(2) == sqrt(log(N))/2", using=["N >= 3"]),
    ],
)

proposition_2.printed.derive(
    [
        Let(K="code(U, m)", H="log(M*s**2/5)"),
        blocks.at(k=5),
        separated,
        Let(log_size="log(count(K))"),
        Have("H == log(M/(5*m)) and H >= 0", using=["1 <= m <= M/5"]),
        Have("log_size >= m/2*H", by=[varshamov_gilbert]),
        Have(
            "separation(K)/2*sqrt(log_size) >= factor*kappa*sqrt(H)",
            using=["separation(K) >= kappa/sqrt(m)", "log_size >= m/2*H", "H >= 0", "0 < kappa", "1 <= m"],
        ),
        sudakov_repaired,
        inside,
    ],
    too_tight={"factor": "0.36"},
    spare=["kappa < 1"],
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
