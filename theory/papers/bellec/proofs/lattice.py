"""The lattice behind our sharper results. The derivations are model-derived.

The paper pays for leaving the ball through Markov's inequality. Here the norm is penalised instead, and the weights
are rounded to a lattice one by one, so that m may be any positive number.
"""

from theory import Cases, Have, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import prop1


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
            then=[prop1.empty],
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
