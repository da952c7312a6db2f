"""Our sharper forms of Propositions 1 and 5. The derivations are model-derived.

The paper pays for leaving the ball through Markov's inequality. Here the norm is penalised instead, and the weights
are rounded to a lattice one by one, so that m may be any positive number.
"""

from theory import Cases, Have, Let, Witness, units
from theory.papers.bellec import appendix_a, hulls, section2, section2_2, section3
from theory.papers.bellec.vocabulary import paper


def entropy(t: str) -> str:
    """G(t), the entropy of a geometric variable of mean t. The lattice costs m·G(M/m)."""
    return f"(({t})*log(1 + 1/({t})) + log(1 + ({t})))"


geometric_series = paper.argued(
    "lattice.series",
    place="sharper results",
    says="The total weight of the lattice is a product of M geometric series.",
    assume=["M >= 1", "a > 0"],
    integers=["M"],
    claim="log_mass(M, a) == -M*log(1 - exp(-a))",
    proof="The weight exp(-a|ν|) is a product over the coordinates, and each runs over ℕ on its own.",
)

lattice_cost = paper.claim(
    "lattice.cost",
    place="sharper results",
    says="With the best weights, a lattice point with |ν| = m costs m·G(M/m), for G as in bellec.lattice.growth.",
    assume=["M >= 1", "m > 0"],
    integers=["M"],
    let={"a": "log(1 + M/m)"},
    claim=f"a > 0 and a*m + log_mass(M, a) == m*{entropy('M/m')}",
    uses=[Have("a > 0"), geometric_series, Have("log(1 - exp(-a)) == -log(1 + 1/(M/m))", using=["M >= 1", "m > 0"])],
)

entropy_growth = paper.claim(
    "lattice.growth",
    place="sharper results",
    says="G(t), the entropy of a geometric variable of mean t, rises more slowly than log t.",
    assume=["0 < t <= u"],
    claim=f"0 < {entropy('t')} <= {entropy('u')} <= {entropy('t')} + log(u/t)",
    uses=[Have(f"0 < {entropy('t')}"), Have(f"{entropy('t')} <= {entropy('u')}")],
)

penalty = paper.argued(
    "lattice.penalty",
    place="sharper results",
    says="Inside the ball, the penalty λ|u|²/2 is at most λs²/2.",
    assume=["lam > 0", "distance(K) <= s"],
    claim="width(K, s) <= hull_penalised(K, lam) + lam*s**2/2",
    proof="Add and subtract the penalty, and drop the constraint.",
)

rounding = paper.argued(
    "lattice.rounding",
    place="sharper results",
    says="Rounding to the lattice costs its variance and its mean weight.",
    assume=["radius(K) <= R", "lam > 0", "m > 0", "a > 0"],
    claim="hull_penalised(K, lam) <= lattice_penalised(K, lam, m, a) + lam*R**2/(2*m) + a*m/lam",
    proof="Round each mθ_j to a neighbouring integer ν_j, independently and without bias, so that Var ν_j ≤ mθ_j. "
    "Then E u_ν = μ_θ, E|u_ν|² ≤ |μ_θ|² + R²/m and E|ν| = m, and a maximum is at least a mean.",
)

soft_maximum = paper.argued(
    "lattice.maximum",
    place="sharper results",
    says="The penalised maximum is at most the logarithm of the lattice's total weight, over λ.",
    assume=["count(K) == M", "lam > 0", "m > 0", "a > 0"],
    claim="lattice_penalised(K, lam, m, a) <= log_mass(M, a)/lam",
    proof="exp(λg·u - λ²|u|²/2) has mean 1 for each u. Bound the maximum by the sum, and use Jensen's inequality.",
)

best_penalty = paper.claim(
    "lattice.balance",
    place="sharper results",
    says="The penalty λ that makes λv/2 + cost/λ least.",
    assume=["v > 0", "cost > 0"],
    let={"lam": "sqrt(2*cost/v)"},
    claim="lam > 0 and lam*v/2 + cost/lam == sqrt(2*v*cost)",
)

lattice_bound = paper.claim(
    "prop1.lattice",
    place="sharper results",
    says="For every k > 0, the squared width is at most 2(1 + k)·G(A/k), where A = Ms²/R², in units of R.",
    assume=["count(K) == M", "M >= 1", "radius(K) <= R", "R > 0", "s > 0", "k > 0", "M*s**2 <= A*R**2"],
    integers=["M"],
    let={"G": entropy("A/k")},
    claim="width(K, s) <= R*sqrt(2*(1 + k)*G)",
    uses=[
        Let(m="k*R**2/s**2", a="log(1 + M/m)", G_m=entropy("M/m"), v="s**2 + R**2/m", cost="m*G_m"),
        Have("m > 0"),
        Have("0 < M/m <= A/k"),
        entropy_growth.at(t="M/m", u="A/k"),
        Cases(
            "s < distance(K)",
            then=[section2_2.empty],
            otherwise=[
                Have("v > 0 and cost > 0"),
                Let(lam="sqrt(2*cost/v)"),
                best_penalty,
                lattice_cost,
                Have("width(K, s) <= lam*v/2 + cost/lam", by=[penalty, rounding, soft_maximum]),
                Have("v*cost == R**2*(1 + k)*G_m", using=["m > 0", "s > 0", "R > 0", "k > 0", "M >= 1"]),
                Have(
                    "sqrt(2*v*cost) <= R*sqrt(2*(1 + k)*G)",
                    using=["v*cost == R**2*(1 + k)*G_m", "0 < G_m <= G", "R > 0", "k > 0"],
                ),
            ],
        ),
    ],
)

# With k = 1/4, which is close to the best where the two bounds cross.
LOGARITHMIC = "5/2*(1 + log(1 + 4*A))"
SQUARED = f"min(A, {LOGARITHMIC})"

by_area = paper.claim(
    "prop1.sharp.area",
    place="sharper results",
    says="The better of the dimension bound and the lattice bound, in terms of A = Ms²/R².",
    assume=["count(K) == M", "M >= 1", "radius(K) <= R", "R > 0", "s > 0", "M*s**2 <= A*R**2"],
    integers=["M"],
    claim=f"width(K, s) <= R*sqrt({SQUARED})",
    uses=[
        Have("A > 0"),
        Let(G=entropy("A/(1/4)"), logarithmic=LOGARITHMIC),
        Have("0 <= 2*(1 + 1/4)*G <= logarithmic", using=["A > 0"]),
        Have("width(K, s) <= R*sqrt(A)", by=[hulls.rank_bound, section2_2.by_rank.at(d="M")]),
        Have("width(K, s) <= R*sqrt(logarithmic)", by=[lattice_bound.at(k="1/4")]),
    ],
)

SHARP_FACTOR = {"factor": "1.585"}

prop1_arithmetic = paper.claim(
    "prop1.sharp.arithmetic",
    place="sharper results",
    says="The better of the dimension and lattice bounds is within a factor of the logarithm of (4), for A = Ms².",
    assume=["A > 0"],
    constants=SHARP_FACTOR,
    too_tight={"factor": "1.58"},
    claim=f"0 <= {SQUARED} <= factor**2*max(1, log(4*e*A))",
    uses=[
        Cases(
            "A <= 12.29",
            then=[Have("A <= factor**2*max(1, log(4*e*A))")],
            otherwise=[Have(f"0 <= {LOGARITHMIC} <= factor**2*log(4*e*A)")],
        )
    ],
)

prop1 = paper.claim(
    "prop1.sharp",
    place="Proposition 1",
    says="Proposition 1 with a smaller factor in place of 4.",
    assume=section2.PROP1_SETTING,
    integers=["M", "n"],
    constants=SHARP_FACTOR,
    too_tight={"factor": "1.58"},
    claim=f"width(K, s) <= min({section2_2.EQ4_BOUND}, s*sqrt(min(n, M)))",
    uses=[
        Let(r="min(s, 1)", q="min(s**2, 1)", A="M*q", squared=SQUARED, log_plus="max(1, log(4*e*M*q))"),
        Let(by_lattice=section2_2.EQ4_BOUND, by_eq3="s*sqrt(min(n, M))"),
        Have("r > 0 and r**2 == q and q > 0", using=["s > 0"]),
        Have("log_plus == max(1, log(4*e*A))", using=["q > 0", "M >= 2"]),
        Have(
            "width(K, s) <= by_lattice",
            by=[hulls.truncation.at(R=1), by_area.at(R=1, s="r"), prop1_arithmetic],
        ),
        section2.eq3,
    ],
)

orthonormal = paper.argued(
    "model.orthonormal",
    place="witnesses",
    says="The width of N orthonormal points is the mean maximum of N independent normals.",
    assume=["N >= 1"],
    integers=["N"],
    claim="width(basis(N, 1), 1) == normal_max(N)",
    proof="The whole hull lies in the unit ball, and a linear function is largest at a vertex.",
)

tail_to_quantile = paper.claim(
    "prop1.limit.quantile",
    place="witnesses",
    says="A point whose upper tail is at least 1/N lies below the quantile of level exp(-1/N).",
    assume=["tail >= 1/N"],
    claim="1 - tail <= exp(-1/N)",
)

limit = paper.claim(
    "prop1.limit",
    place="our variant of Proposition 1 with a smaller factor",
    says="Inequality (4) with a factor just below √2. Nobody claims this: it shows how far the factor can fall.",
    assume=["count(K) == M", "M >= 2", "radius(K) <= 1", "s > 0"],
    integers=["M"],
    constants={"factor": "1.41"},
    claim=f"width(K, s) <= {section2_2.EQ4_BOUND}",
    witnesses=[
        Witness(
            {"K": "basis(10**600, 1)", "M": "10**600", "s": 1},
            model="Very many orthonormal points.",
            uses=[
                tail_to_quantile.at(N="M", tail="erfc(52.47/sqrt(2))/2"),
                hulls.basis.at(n="M", a=1),
                orthonormal.at(N="M"),
                appendix_a.many_normals.at(N="M", z="52.47"),
            ],
        )
    ],
    expect="refuted",
)

SHARP_GAMMA = {"gamma": "5.62"}

prop5_arithmetic = paper.claim(
    "prop5.sharp.arithmetic",
    place="sharper results",
    says="What replaces (15) when the sharp width is used, where B is Mσ/(R√n).",
    assume=["B >= 1"],
    constants=SHARP_GAMMA,
    too_tight={"gamma": "5.6"},
    let={"A": "B*gamma*sqrt(log(e*B))"},
    claim=f"0 <= {SQUARED} <= gamma**2/4*log(e*B)",
    uses=[
        Have("A > 0"),
        Have(f"0 <= {LOGARITHMIC}", using=["A > 0"]),
        Cases(
            "B <= 1.753",
            then=[Have("16*B**2 <= gamma**2*log(e*B)"), Have("A <= gamma**2/4*log(e*B)")],
            otherwise=[Have(f"{LOGARITHMIC} <= gamma**2/4*log(e*B)", using=["B > 1.753"])],
        ),
    ],
)

prop5 = paper.claim(
    "prop5.sharp",
    place="Proposition 5",
    says="Proposition 5 with a smaller γ, and without t* ≤ R.",
    assume=[*section3.SETTING, "R*sqrt(n) <= M*sigma"],
    spare=["M >= 2", "sigma > 0"],
    integers=["M", "n"],
    constants=SHARP_GAMMA,
    too_tight={"gamma": "5.6"},
    let=section3.FIXED_POINT,
    claim=section3.EQ14,
    uses=[
        Have("B >= 1"),
        Have("L >= 1", using=["B >= 1"]),
        section3.area,
        Let(A="B*gamma*sqrt(L)", squared=SQUARED),
        by_area.at(R="R*sqrt(n)", s="t*sqrt(n)"),
        prop5_arithmetic,
        Have("sqrt(squared) <= gamma*sqrt(L)/2"),
        section3.rescaling.at(w="width(K, t*sqrt(n))"),
    ],
)

prop5_units = units(prop5, {"sigma": 1, "R": 1}, 2)
