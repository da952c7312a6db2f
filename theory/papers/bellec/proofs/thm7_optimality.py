"""The steps behind the lower bound after Theorem 7."""

from theory import Have, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.statements import theorem_7_optimality
from theory.papers.bellec.witnesses import hull_models

quoted_design = paper.argued(
    "sec3.lower.design",
    place="after Theorem 7",
    says="Whichever design the quoted bound means, it is not 0 and has normalised columns.",
    restriction="This is our reading of the quotation, not a fact about its source.",
    assume=["n >= 1", "M >= 1"],
    integers=["n", "M"],
    let={"U": "quoted_design(n, M, sigma, R)"},
    claim="dim(U) == n and rank(U) >= 1 and radius(U) <= sqrt(n)",
    proof="It is chosen among such designs.",
)

zero_estimator = paper.argued(
    "sec3.lower.zero",
    place="after Theorem 7",
    says="The estimator 0 has risk at most the largest squared empirical norm.",
    assume=["dim(K) == n", "radius(K) <= S", "sigma > 0"],
    claim="minimax(K, sigma) <= S**2/n",
    proof="Its loss is |f|²/n, and the hull lies in the ball of radius S.",
)

two_points = paper.argued(
    "sec3.lower.two_points",
    place="after Theorem 7",
    says="Le Cam's bound, for two true means ±v of norm h in the hull.",
    reference="Tsybakov, Introduction to Nonparametric Estimation",
    given={"h": "real"},
    assume=["dim(U) == n", "sigma > 0", "R > 0", "0 <= h <= R*radius(U)"],
    claim="minimax(signed_list(U, R), sigma) >= h**2*erfc(h/sigma/sqrt(2))/(2*n)",
    proof="The hull holds two opposite points of norm h. Le Cam's bound for them involves the total variation between "
    "two normal laws whose means are 2h apart.",
)

theorem_7_optimality.repaired.derive(
    [
        hull_models.ones,
        Let(h="min(sigma, R*sqrt(n))", z="h/sigma", tail="erfc(z/sqrt(2))"),
        Have("0 <= z <= 1"),
        Have("tail >= 2/7", using=["0 <= z <= 1"]),
        Have("rate <= sigma**2/n"),
        Have("min(rate, R**2) <= h**2/n", using=["rate <= sigma**2/n", "n >= 1", "sigma > 0", "R > 0"]),
        two_points,
    ],
    too_tight={"C_0": "6"},
)
