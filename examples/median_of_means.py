"""The median of means is as accurate as the mean of a normal sample, up to a constant, given only a variance."""

from theory import Have, Let, Paper

paper = Paper(
    "median_of_means",
    title="The median of means",
    given={"X": "random[]", "M": "random", "m": "integer", "k": "integer", "j": "integer"},
)

paper.define("block(X, m, j)", "sum(X[i] for i in range(j*m, j*m + m))/m", says="The mean of the j-th block of m.")
paper.define(
    "median(M, X, m, k)",
    "sum(1 for j in range(k) if block(X, m, j) <= M) >= k/2 and sum(1 for j in range(k) if block(X, m, j) >= M) >= k/2",
    says="M is a median of the means of the first k blocks.",
)

SAMPLE = [
    "independent(X[i] for i in range(k*m))",
    "all(E(X[i]) == mu and Var(X[i]) <= sigma**2 for i in range(k*m))",
    "sigma > 0",
    "m >= 1",
]

one_block = paper.claim(
    "one_block",
    says="By Chebyshev's inequality, a block's mean is far off with probability at most 1/4.",
    assume=[*SAMPLE, "0 <= j < k"],
    claim="Pr(abs(block(X, m, j) - mu) > 2*sigma/sqrt(m)) <= 1/4",
    uses=[
        Have("0 <= j*m and j*m + m <= k*m"),
        Have("independent(X[i] for i in range(j*m, j*m + m))"),
        Have("E(block(X, m, j)) == mu"),
        Have("Var(block(X, m, j)) <= sigma**2/m"),
    ],
)

most_blocks = paper.claim(
    "most_blocks",
    says="The blocks are independent, so by Hoeffding's inequality fewer than half of them are far off.",
    assume=[*SAMPLE, "k >= 1"],
    let={"far": "[1 if abs(block(X, m, j) - mu) > 2*sigma/sqrt(m) else 0 for j in integers]"},
    claim="sum(far[j] for j in range(k)) < k/2",
    failure="exp(-k/8)",
    uses=[
        Have("all(E(far[j]) <= 1/4 for j in range(k))", by=[one_block]),
        Have("independent(far[j] for j in range(k))"),
    ],
)

theorem = paper.claim(
    "theorem",
    says="If the median were far off, half the blocks would be too. Take k ≥ 8·log(1/δ) for confidence 1 − δ.",
    assume=[*SAMPLE, "k >= 1", "median(M, X, m, k)"],
    let={"r": "2*sigma/sqrt(m)"},
    claim="abs(M - mu) <= r",
    failure="exp(-k/8)",
    uses=[
        Let(far="sum(1 for j in range(k) if abs(block(X, m, j) - mu) > r)"),
        Have("far >= k/2", assume=["M > mu + r"]),
        Have("far >= k/2", assume=["M < mu - r"]),
        most_blocks,
    ],
)
