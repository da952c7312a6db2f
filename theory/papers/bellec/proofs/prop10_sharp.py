"""The steps behind our sharper form of Proposition 10. They are model-derived."""

from theory import Have, Let, Unfold, units
from theory.papers.bellec.processes import AS_FUNCTION, paper
from theory.papers.bellec.proofs import eq12, grid_maxima, lattice, prop10, rademacher
from theory.papers.bellec.proofs.lattice import entropy
from theory.papers.bellec.proofs.prop10 import UNITS
from theory.papers.bellec.statements import proposition_10
from theory.papers.bellec.statements.proposition_10 import EQ31, EQ32_TERMS, FEASIBLE, PROCESS, RADII, SAMPLE

COEFFICIENTS = {"c_1": "2.394", "c_2": "0.463"}

by_penalty = paper.claim(
    "prop10.sharp.penalised",
    place="sharper results",
    says="For any y > 0, the process is at most the price of the grid plus that of the penalty L/(2y).",
    assume=[SAMPLE, *EQ31, FEASIBLE, "b > 0", "L > 0", "n >= 1", "m >= 1", "y > 0"],
    integers=["M", "n", "m"],
    claim=f"{PROCESS} <= (y + b/3)*log(2*grid_size(M, m))/n + L/(2*y)*(r**2 + R**2/m)",
    uses=[
        grid_maxima.short,
        rademacher.convexity,
        rademacher.bounded,
        grid_maxima.simplex_size.at(F=AS_FUNCTION, B="b", t="r"),
        Let(top=f"simplex_max({AS_FUNCTION}, mu, M, r)", price="L/(2*y)*(r**2 + R**2/m)"),
        Have("integrable(top)"),
        Have(f"{PROCESS} == E(top)", by=[Unfold("local_complexity")]),
        grid_maxima.penalty.at(F=AS_FUNCTION, t="r", eta="L/(2*y)"),
        rademacher.soft_maximum.at(Y="top - price"),
        Have("E(top - price) == E(top) - price", using=["y > 0", "m >= 1", "integrable(top)"]),
    ],
)

stirling = paper.claim(
    "prop10.sharp.stirling",
    place="sharper results",
    says="Twice the size of the grid is at most exp(m·G(M/m)).",
    assume=["M >= 1", "m >= 1"],
    integers=["M", "m"],
    claim=f"0 <= log(2*binomial(M + m - 1, m)) <= m*{entropy('M/m')}",
)

rounded_m = paper.claim(
    "prop10.sharp.arithmetic",
    place="sharper results",
    says="The two coefficients of the sharp Proposition 10 at Mr² = R², whatever the rounding k = mr²/R² of m.",
    assume=["1/2 <= k <= 1"],
    constants=COEFFICIENTS,
    too_tight={"c_1": "2.39", "c_2": "0.462"},
    let={"G": entropy("1/k")},
    claim="2*(1 + k)*G <= c_1**2 and k*G <= 3*c_2",
)

balance = paper.claim(
    "prop10.sharp.balance",
    place="sharper results",
    says="The penalty that best balances the variance against the cost of the grid.",
    assume=["L > 0", "v > 0", "n >= 1", "cost > 0"],
    let={"y": "sqrt(L*v*n/(2*cost))"},
    claim="y > 0 and (y + b/3)*cost/n + L/(2*y)*v == sqrt(2*L*(v*cost)/n) + b*cost/(3*n)",
)

two_terms = paper.claim(
    "prop10.sharp.sum",
    place="Proposition 10",
    says="Proposition 10 with a coefficient for each of its two terms.",
    assume=[*proposition_10.SETTING, *RADII, FEASIBLE],
    integers=["M", "n"],
    constants=COEFFICIENTS,
    too_tight={"c_1": "2.39", "c_2": "0.462"},
    let=EQ32_TERMS,
    claim=f"{PROCESS} <= c_1*first + c_2*second",
    uses=[
        Let(m="floor(R**2/r**2)", k="m*r**2/R**2", A="M*r**2/R**2", v="r**2 + R**2/m"),
        Let(G=entropy("M/m"), G_1=entropy("1/k"), cost="m*G"),
        prop10.choice_of_m,
        Have("logarithm >= 1", using=["A >= 1"]),
        Have("first >= 0 and second >= 0"),
        Have("M/m == A/k", using=["1 <= m", "r > 0", "R > 0"]),
        lattice.entropy_growth.at(t="1/k", u="M/m"),
        Have("log(M/m/(1/k)) == logarithm - 1", using=["1 <= m", "r > 0", "R > 0", "M >= 2"]),
        rounded_m,
        Have("G <= G_1 + logarithm - 1"),
        Have("2*(1 + k)*G <= c_1**2*logarithm and k*G <= 3*c_2*logarithm"),
        Have("v > 0 and cost > 0"),
        Have(
            "2*(v*cost) <= c_1**2*R**2*logarithm",
            using=["2*(1 + k)*G <= c_1**2*logarithm", "1 <= m", "R > 0"],
        ),
        Have(
            "sqrt(2*L*(v*cost)/n) <= c_1*first",
            using=[
                "2*(v*cost) <= c_1**2*R**2*logarithm",
                "v > 0",
                "cost > 0",
                "L > 0",
                "R > 0",
                "n >= 1",
                "logarithm >= 1",
            ],
        ),
        Have(
            "b*cost/(3*n) <= c_2*second",
            using=["k*G <= 3*c_2*logarithm", "b > 0", "n >= 1", "r > 0", "R > 0"],
        ),
        Let(y="sqrt(L*v*n/(2*cost))", log_2N="log(2*grid_size(M, m))"),
        balance,
        Have("log_2N <= cost", by=[stirling, eq12.count]),
        by_penalty,
        Have("(y + b/3)*log_2N/n <= (y + b/3)*cost/n", using=["log_2N <= cost", "y > 0", "b > 0", "n >= 1"]),
    ],
)

proposition_10.sharp.derive(
    [two_terms, Have("r > 0"), Have("M*r**2/R**2 >= 1"), Have("logarithm >= 1"), Have("first >= 0")],
    too_tight={"c": "2.85"},
)
sharp_units = units(proposition_10.sharp, UNITS, 1)
