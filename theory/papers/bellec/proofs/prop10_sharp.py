"""The steps behind our sharper form of Proposition 10. They are model-derived."""

from theory import Cases, Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import eq12, lattice, prop10
from theory.papers.bellec.proofs.lattice import entropy
from theory.papers.bellec.proofs.prop10 import UNITS
from theory.papers.bellec.statements import proposition_10
from theory.papers.bellec.statements.proposition_10 import EQ32_TERMS, PROCESS, RADII

COEFFICIENTS = {"c_1": "2.394", "c_2": "0.463"}

penalty = paper.argued(
    "prop10.sharp.penalty",
    place="sharper results",
    says="Sampling the grid costs only the variance R²/m in the penalty.",
    assume=["convex(F)", "radius(Q) <= R", "distance(Q) <= r", "m >= 1", "eta >= 0"],
    integers=["m"],
    claim="simplex_max(F, Q, r) <= grid_penalised(F, Q, m, eta) + eta*(r**2 + R**2/m)",
    proof="Sample θ̂ from a maximiser. By Jensen's inequality and (11), E[F(θ̂) - ηQ(θ̂)] ≥ F(θ) - η(r² + R²/m).",
)

empty = paper.argued(
    "prop10.sharp.empty",
    place="sharper results",
    says="A constraint that no θ meets leaves nothing to bound.",
    assume=["0 <= r < distance(Q)"],
    claim="simplex_max(F, Q, r) == 0",
    proof="The supremum is over the empty set.",
)

bernstein = paper.argued(
    "prop10.sharp.moments",
    place="sharper results",
    says="Bernstein's bound on the exponential moments of εh_θ, in terms of Q.",
    assume=["peak(H) <= b", "dominated(H, Q, L)", "lam > 0", "lam*b < 3", "v >= L*lam**2/(2*(1 - lam*b/3))"],
    claim="signed_moments(H, Q, lam, v)",
    proof="εh_θ is centred and bounded by b, and its variance is at most L·Q(θ).",
)

by_moments = paper.argued(
    "prop10.sharp.union",
    place="sharper results",
    says="With a penalty that pays for the exponential moments, the maximum over 2N signed grid points costs log 2N.",
    assume=["count(Q) == M", "signed_moments(H, Q, lam, lam*eta)", "lam > 0", "n >= 1", "m >= 1"],
    integers=["n", "m"],
    claim="grid_penalised(rademacher(H, n), Q, m, eta) <= log(2*grid_size(M, m))/(lam*n)",
    proof="Each of the 2N variables exp(±λΣε_i h_θ(Z_i) - nληQ(θ)) has mean at most 1. Bound their maximum by their "
    "sum, and use Jensen's inequality.",
)

soft_maximum = paper.claim(
    "prop10.sharp.maximum",
    place="sharper results",
    says="With the penalty L/(2y), the maximum over the 2N signed grid points is at most (y + b/3)·log(2N)/n.",
    assume=["peak(H) <= b", "b > 0", "count(Q) == M", "dominated(H, Q, L)", "n >= 1", "m >= 1", "y > 0"],
    integers=["M", "n", "m"],
    claim="grid_penalised(rademacher(H, n), Q, m, L/(2*y)) <= (y + b/3)*log(2*grid_size(M, m))/n",
    uses=[
        Let(lam="1/(y + b/3)", eta="L/(2*y)", log_2N="log(2*grid_size(M, m))"),
        bernstein.at(v="lam*eta"),
        by_moments,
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
    assume=[*proposition_10.SETTING, *RADII],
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
        Cases(
            "r < distance(Q)",
            then=[empty.at(F="rademacher(H, n)")],
            otherwise=[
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
                Have(
                    f"{PROCESS} <= (y + b/3)*cost/n + L/(2*y)*v",
                    by=[prop10.convexity, penalty.at(F="rademacher(H, n)", eta="L/(2*y)"), soft_maximum],
                ),
            ],
        ),
    ],
)

proposition_10.sharp.derive(
    [two_terms, Have("r > 0"), Have("M*r**2/R**2 >= 1"), Have("logarithm >= 1"), Have("first >= 0")],
    too_tight={"c": "2.85"},
)
sharp_units = units(proposition_10.sharp, UNITS, 1)
