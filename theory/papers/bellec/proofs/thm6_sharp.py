"""The steps behind our sharper form of Theorem 6. They are model-derived."""

from theory import Cases, Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import hulls, lattice
from theory.papers.bellec.proofs.lattice import entropy
from theory.papers.bellec.statements import theorem_6
from theory.papers.bellec.statements.theorem_6 import COEFFICIENT

obtuse_angle = paper.argued(
    "thm6.sharp.offset",
    place="sharper results",
    says="The excess risk is at most the largest offset 2σg·v - |v|².",
    assume=["dim(K) == n", "sigma > 0"],
    claim="excess(K, f, sigma) <= hull_offset(K, f, sigma)/n",
    proof="With v = f̂ - f*, the projection f̂ of y has (y - f̂)·v ≥ 0. Expand |f̂ - f|² - |f* - f|².",
)

rounding = paper.argued(
    "thm6.sharp.rounding",
    place="sharper results",
    says="Rounding to the lattice costs its variance and its mean weight.",
    assume=["radius(K) <= R", "sigma > 0", "m > 0", "a > 0"],
    claim="hull_offset(K, f, sigma) <= lattice_offset(K, f, sigma, m, a) + R**2/m + 2*sigma**2*a*m",
    proof="Round as in bellec.lattice.rounding: E v is kept, E|v|² rises by at most R²/m, and E|ν| = m.",
)

union_bound = paper.argued(
    "thm6.sharp.union",
    place="sharper results",
    says="A weighted union bound over the lattice.",
    assume=["count(K) == M", "sigma > 0", "m > 0", "a > 0", "x > 0"],
    claim="lattice_offset(K, f, sigma, m, a) <= 2*sigma**2*(log_mass(M, a) + x)",
    failure="exp(-x)",
    proof="exp((2σg·v - |v|²)/(2σ²)) has mean 1 for each v. Sum with weights exp(-a|ν|); use Markov's inequality.",
)

entropy_at_scale = paper.claim(
    "thm6.sharp.entropy",
    place="sharper results",
    says="At M/m = 1.3·B√L, the entropy G(M/m) is at most a multiple of the logarithm L.",
    assume=["B > 0", "L >= 1", "log(e*B) <= L"],
    spare=["B > 0"],
    let={"u": "1.3*B*sqrt(L)", "G": entropy("u")},
    claim="G <= 1.575*L",
    uses=[
        Let(G_0=entropy("1.3")),
        Have("G_0 <= 1.575", using=[]),
        Have("u > 0"),
        Cases(
            "u <= 1.3",
            then=[lattice.entropy_growth.at(t="u", u="1.3")],
            otherwise=[
                Have("log(u/1.3) == log(e*B) - 1 + log(L)/2", using=["B > 0", "L >= 1"]),
                Have("log(L) <= L - 1", using=["L >= 1"]),
                lattice.entropy_growth.at(t="1.3"),
            ],
        ),
    ],
)

tuning = paper.claim(
    "thm6.sharp.tuning",
    place="sharper results",
    says="The m that balances the variance of rounding against the cost of the lattice.",
    assume=["sigma > 0", "R > 0", "M > 0", "L >= 1", "log(e*(M*sigma/R)) <= L"],
    spare=["sigma > 0", "R > 0", "M > 0"],
    constants=COEFFICIENT,
    too_tight={"coefficient": "3.72"},
    let={"m": "R/(1.3*sigma*sqrt(L))", "G": entropy("M/m")},
    claim="m > 0 and R**2/m + 2*sigma**2*m*G <= coefficient*sigma*R*sqrt(L)",
    uses=[
        Let(B="M*sigma/R", u="1.3*B*sqrt(L)", G_u=entropy("u")),
        Have("m > 0 and B > 0"),
        Have("0 < M/m <= u", using=["sigma > 0", "R > 0", "M > 0", "L >= 1"]),
        Have("G <= 1.575*L", by=[entropy_at_scale, lattice.entropy_growth.at(t="M/m")]),
        Have(
            "R**2/m + 2*sigma**2*m*G <= coefficient*sigma*R*sqrt(L)",
            using=["G <= 1.575*L", "sigma > 0", "R > 0", "L >= 1"],
        ),
    ],
)

theorem_6.sharp.derive(
    [
        Let(S="R*sqrt(n)", m="S/(1.3*sigma*sqrt(L))", a="log(1 + M/m)", G=entropy("M/m")),
        Have("S > 0"),
        Have("L >= 1"),
        tuning.at(R="S"),
        lattice.lattice_cost,
        union_bound,
        Let(total="coefficient*sigma*S*sqrt(L) + 2*sigma**2*x"),
        Have("hull_offset(K, f, sigma) <= total", by=[rounding.at(R="S")]),
        Have("excess(K, f, sigma) <= total/n", by=[obtuse_angle]),
        Have(f"total/n == {theorem_6.BOUND}", using=["L >= 1", "n >= 1"]),
    ],
    too_tight={"coefficient": "3.72"},
)
sharp_units = units(theorem_6.sharp, {"sigma": 1, "R": 1}, 2)

within_span = paper.argued(
    "thm6.sharp.span",
    place="sharper results",
    says="The offset is at most the squared norm of the noise in the span.",
    assume=["sigma > 0"],
    claim="hull_offset(K, f, sigma) <= sigma**2*projected_noise(K)",
    proof="For v in the span, 2σg·v - |v|² = σ²|Pg|² - |σPg - v|².",
)

chi_square_upper = paper.cited(
    "thm6.sharp.chi_square",
    place="sharper results",
    says="The upper tail of a χ² variable with at most d degrees of freedom.",
    reference="Laurent and Massart (2000)",
    assume=["rank(K) <= d", "x > 0"],
    claim="projected_noise(K) <= d + 2*sqrt(d*x) + 2*x",
    failure="exp(-x)",
)

by_dimension = paper.claim(
    "thm6.sharp.dimension",
    place="Theorems 6 and 7",
    says="In a span of dimension d the excess risk is at most σ²(d + 2√(dx) + 2x)/n; the paper has σ²(8d + 4x)/n.",
    assume=["rank(K) <= d", "dim(K) == n", "n >= 1", "sigma > 0", "x > 0"],
    spare=["n >= 1"],
    integers=["n"],
    claim="excess(K, f, sigma) <= sigma**2*(d + 2*sqrt(d*x) + 2*x)/n",
    failure="exp(-x)",
    uses=[hulls.rank_bound, Let(quantile="d + 2*sqrt(d*x) + 2*x"), chi_square_upper, within_span, obtuse_angle],
)
by_dimension_units = units(by_dimension, {"sigma": 1}, 2)
