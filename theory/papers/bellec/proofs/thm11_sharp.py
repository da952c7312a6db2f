"""The steps behind our sharper form of Theorem 11. They are model-derived."""

from theory import Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import lattice, prop10, thm13
from theory.papers.bellec.proofs.lattice import entropy
from theory.papers.bellec.statements import theorem_11
from theory.papers.bellec.statements.theorem_11 import SHARP_TAIL

rounding = paper.argued(
    "thm11.sharp.rounding",
    place="sharper results",
    says="Rounding p̂ to the grid costs only the variance of the rounding.",
    assume=["n >= 1", "m >= 1"],
    integers=["n", "m"],
    claim="2*drift(D, n) - shift(D, n) <= grid_offset(D, n, m) + rounding_error(points(D), m)",
    proof="An unbiased rounding keeps the mean of the linear term, and adds its variance to that of the square.",
)

by_sampling = paper.argued(
    "thm11.sharp.sampling",
    place="sharper results",
    says="Maurey's sampling has variance at most S²/m.",
    assume=["radius(K) <= S", "m >= 1"],
    integers=["m"],
    claim="rounding_error(K, m) <= S**2/m",
    proof="It averages m independent vertices, each of second moment at most S².",
)

by_pivoting = paper.argued(
    "thm11.sharp.pivoting",
    place="sharper results",
    says="On a fine grid, rounding each weight to a neighbour has less variance: S²M/(2m²).",
    assume=["radius(K) <= S", "count(K) == M", "m >= 1"],
    integers=["m"],
    claim="rounding_error(K, m) <= S**2*M/(2*m**2)",
    proof="While two of the mθ_j are fractional, move a centred random mass δ between them until one is whole. A move "
    "adds at most 4S²·Eδ² to the variance of m·μ_θ, and 2Eδ² to that of the M weights, which ends at most at M/4.",
    reference="pivotal sampling, which rounds weights to whole numbers and keeps their means and their sum",
)

bennett = paper.argued(
    "thm11.sharp.moments",
    place="sharper results",
    says="Bennett's bound on the exponential moments of a difference of two functions of the hull.",
    assume=["max(density_peak(D), class_peak(D)) <= b", "lam > 0", "v >= (exp(2*b*lam) - 1 - 2*b*lam)/(4*b)"],
    claim="centred_moments(D, lam, v)",
    proof="Such an h is at most 2b, and Ph² ≤ b∫h² since p_0 ≤ b.",
)

by_moments = paper.argued(
    "thm11.sharp.markov",
    place="sharper results",
    says="A union bound over the grid, where the square pays for the exponential moments.",
    assume=["count(points(D)) == M", "centred_moments(D, lam, lam/2)", "lam > 0", "n >= 1", "m >= 1", "x > 0"],
    integers=["n", "m"],
    claim="grid_offset(D, n, m) <= 2*(log(grid_size(M, m)) + x)/(lam*n)",
    failure="exp(-x)",
    proof="nλ/2 times each offset has exponential moment at most 1. Sum over the grid, and use Markov's inequality.",
)

union_bound = paper.claim(
    "thm11.sharp.union",
    place="sharper results",
    says="The largest offset on a grid of N points is at most (4/u)·b(log N + x)/n, for any u with exp(u) ≤ 1 + 2u.",
    assume=[
        *["count(points(D)) == M", "M >= 1", "max(density_peak(D), class_peak(D)) <= b", "n >= 1", "m >= 1", "x > 0"],
        *["u > 0", "exp(u) <= 1 + 2*u"],
    ],
    integers=["M", "n", "m"],
    example={"u": 1},
    claim="grid_offset(D, n, m) <= 4/u*b*(log(grid_size(M, m)) + x)/n",
    failure="exp(-x)",
    uses=[
        Have("b > 0", by=[thm13.peaks]),
        prop10.at_least_vertices,
        Let(lam="u/(2*b)", log_N="log(grid_size(M, m))"),
        Have("exp(2*b*lam) == exp(u)", using=["b > 0"]),
        bennett.at(v="lam/2"),
        by_moments,
    ],
)

on_grid = paper.claim(
    "thm11.sharp.grid",
    place="sharper results",
    says="For every m, the excess risk is at most the rounding error plus the price of the grid.",
    assume=["count(points(D)) == M", "M >= 1", "max(density_peak(D), class_peak(D)) <= b", "n >= 1", "m >= 1", "x > 0"],
    integers=["M", "n", "m"],
    constants=SHARP_TAIL,
    too_tight={"tail": "3.18"},
    claim="density_excess(D, n) <= rounding_error(points(D), m) + tail*b*(log(grid_size(M, m)) + x)/n",
    failure="exp(-x)",
    uses=[thm13.offset, rounding, union_bound.at(u="4/tail")],
)

inside_lattice = paper.argued(
    "thm11.sharp.lattice",
    place="sharper results",
    says="The grid's points are some of the lattice's.",
    assume=["M >= 1", "j >= 0", "a > 0"],
    integers=["M", "j"],
    claim="log(grid_size(M, j)) <= a*j + log_mass(M, a)",
    proof="Each of them has weight exp(-aj), and together they weigh less than the whole lattice.",
)

grid_entropy = paper.claim(
    "thm11.sharp.entropy",
    place="sharper results",
    says="For any real m ≥ j, the grid of order j has at most exp(m·G(M/m)) points.",
    assume=["M >= 1", "0 <= j <= m", "m > 0"],
    integers=["M", "j"],
    let={"G": entropy("M/m")},
    claim="log(grid_size(M, j)) <= m*G",
    uses=[Let(a="log(1 + M/m)"), lattice.lattice_cost, inside_lattice],
)

theorem_11.sharp.derive(
    [
        Have("b > 0"),
        Have("L >= 0"),
        Let(m="3*M", G=entropy("M/m"), log_N="log(grid_size(M, m))", rate="max(by_dimension, by_width)"),
        Have("G <= 0.7498", using=["M >= 1"]),
        Have("log_N <= 3*0.7498*M", by=[grid_entropy.at(j="m")]),
        Have("R**2*n <= 7.39*M**2*b", using=["R*sqrt(n) <= e*M*sqrt(b)", "R > 0", "n >= 1", "b > 0"]),
        Have("rounding_error(points(D), m) <= 2/9*7.39*by_dimension", by=[by_pivoting.at(K="points(D)", S="2*R")]),
        on_grid,
        Have("density_excess(D, n) <= c*by_dimension + tail*b*x/n"),
    ],
    too_tight={"c": "8.8", "tail": "3.18"},
    spare=["M >= 1"],
)

one_more = paper.argued(
    "thm11.fast.step",
    place="sharper results",
    says="One more vertex multiplies the size of the grid by at most M.",
    assume=["M >= 1", "j >= 0"],
    integers=["M", "j"],
    claim="1 <= grid_size(M, j + 1) <= M*grid_size(M, j)",
    proof="Each multiset of j + 1 vertices is one of j vertices with a vertex added.",
)

theorem_11.fast.derive(
    [
        Have("b > 0", by=[thm13.peaks]),
        # The balance is that of Theorem 6, for this noise level.
        Let(sigma="sqrt(tail*b/(2*n))", m="2*R/(1.3*sigma*sqrt(L))", j="floor(m)", G=entropy("M/m")),
        Let(log_N="log(grid_size(M, j + 1))", log_M="log(M)"),
        Have("L >= 1"),
        Have("sigma > 0 and 2*sigma**2 == tail*b/n"),
        Have(f"log(e*(M*sigma/(2*R))) <= {theorem_11.LOGARITHM}", using=["M >= 1", "R > 0", "n >= 1", "b > 0"]),
        lattice.tuning.at(R="2*R"),
        Have("0 <= j <= m <= j + 1", using=["m > 0"]),
        Have(
            "log_N <= log_M + m*G",
            by=[
                one_more,
                grid_entropy,
                Have(
                    "log_N <= log(M) + log(grid_size(M, j))",
                    using=["1 <= grid_size(M, j + 1) <= M*grid_size(M, j)", "M >= 1"],
                ),
            ],
        ),
        Have("rounding_error(points(D), j + 1) <= (2*R)**2/m", by=[by_sampling.at(K="points(D)", S="2*R", m="j + 1")]),
        Have(
            f"{lattice.tuning.constants['coefficient']}*sigma*(2*R)*sqrt(L) <= c*by_width",
            using=["L >= 1", "R > 0", "n >= 1", "b > 0"],
        ),
        Have("tail*b*log_N/n <= tail*b*log_M/n + 2*sigma**2*m*G"),
        on_grid.at(m="j + 1"),
    ],
    too_tight={"c": "9.4", "tail": "3.18"},
)
fast_units = units(theorem_11.fast, {"b": 2, "R": 1}, 2)
