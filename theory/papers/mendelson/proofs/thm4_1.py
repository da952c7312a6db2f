"""The steps of the printed proof of Theorem 4.1, with their repairs."""

from theory import Exists, Fault, Have, Let, units
from theory.papers.mendelson.definitions import COMPACT_ONLY, FSTAR, H, paper
from theory.papers.mendelson.proofs import basics, counting, radii
from theory.papers.mendelson.statements import theorem_4_1
from theory.papers.mendelson.statements.theorem_4_1 import NOISE, ON_DIFFERENCES, SUBGAUSSIAN, SUBGAUSSIAN_DIFFERENCES

PLACE = "proof of Theorem 4.1"
REPAIR = "repair of Theorem 4.1"
printed_units = units(
    theorem_4_1.printed, {"noise(P, fstar, q)": 1}, 2, says="The bound has the units of the squared noise level."
)

bounded_factor = paper.claim(
    "thm4_2.factor",
    place="(4.2)",
    says="The factor log(N)^q/N^(q/2 - 1) of (4.2) is bounded, since its q-th root is.",
    assume=["q > 2", "N >= 1"],
    let={"s": "1/2 - 1/q"},
    claim="log(N)/N**s <= 1/s",
    uses=[Have("s > 0"), Have("log(N)/N**s <= 1/s", using=["s > 0", "N >= 1"])],
)

nontrivial = paper.argued(
    "thm4_1.gauss_diameter",
    place=PLACE,
    says="The Gaussian average is at least a fixed part of the diameter.",
    assume=["compact(P, K)"],
    claim="gauss(P, K) >= diameter(P, K)/sqrt(2*pi) and diameter(P, K) >= 0",
    proof="Keep only a farthest pair. The expected larger of two centred variables is half of E |their difference|.",
)

gauss_segments = paper.argued(
    "maximal.gauss",
    place=PLACE,
    says="The largest of 0 and n centred normal variables, which is the supremum on n segments, has a mean of "
    "order √(log n).",
    assume=["compact(P, K)", "on_segments(P, K, n, r)", "n >= 1", "r > 0"],
    claim="gauss(P, K) <= r*sqrt(2*log(n + 1))",
    reference="the maximal inequality for subgaussian variables",
    proof="The supremum over n segments from 0 is the largest of 0 and the n values at their ends, each centred normal "
    "with variance at most r².",
)

gauss_discs = paper.argued(
    "maximal.gauss_discs",
    place=REPAIR,
    says="The Gaussian average of n discs of radius r is of order r√(log n).",
    assume=["on_discs(P, S, K, n, r)", "n >= 1", "r > 0"],
    claim="gauss(P, K) <= r*sqrt(2 + 2*log(n))",
    proof="The squared supremum on a disc is at most r² times an exponential variable of mean 2. By a union bound, the "
    "largest of n such variables has mean at most 2(1 + log n).",
)

axes = paper.argued(
    "maximal.axes",
    place=REPAIR,
    says="The Rademacher average of n discs is at most √2·r times that of their 2n axes.",
    assume=["on_discs(P, S, K, n, r)", "n >= 1", "r > 0", "N >= 1"],
    integers=["N"],
    claim="rademacher(P, K, N) <= sqrt(2)*r*unit_rademacher(P, S, N, 2*n)",
    proof="A disc of radius r lies in the square whose corners are at distance √2·r along two orthogonal axes.",
)

proxy = paper.argued(
    "maximal.proxy",
    place=REPAIR,
    says="Subgaussian moments give a subgaussian moment generating function.",
    assume=["subgaussian(P, S, L)", "L >= 1"],
    claim="subgaussian_scale(P, S) <= 2*L",
    proof="Compare E cosh(tw) with exp(2L²t²) term by term: E w^(2k) ≤ (2kL²)^k, and (2k)! ≥ k^k·k!.",
)

largest_sum = paper.argued(
    "maximal.rademacher",
    place=REPAIR,
    says="The largest size of n subgaussian sums has a mean of order √(log n).",
    assume=["subgaussian(P, S, L)", "n >= 1", "N >= 1"],
    integers=["N"],
    claim="unit_rademacher(P, S, N, n) <= subgaussian_scale(P, S)*sqrt(2*log(2*n))",
    reference="the maximal inequality for subgaussian variables",
    proof="Each signed sum, divided by √N, is subgaussian with the scale of S. Apply the maximal inequality to the n "
    "sums and their negatives.",
)

rademacher_discs = paper.claim(
    "maximal.rademacher_discs",
    place=REPAIR,
    says="The Rademacher average of n discs of radius r of subgaussian functions is of order Lr√(log n).",
    assume=["subgaussian(P, S, L)", "L >= 1", "on_discs(P, S, K, n, r)", "n >= 1", "r > 0", "N >= 1"],
    integers=["N"],
    claim="rademacher(P, K, N) <= 4*L*r*sqrt(log(4*n))",
    uses=[
        axes,
        proxy,
        largest_sum.at(n="2*n"),
        Let(root="sqrt(2*log(2*(2*n)))"),
        Have("root >= 0 and sqrt(2)*root == 2*sqrt(log(4*n))", using=["n >= 1"]),
        Have("unit_rademacher(P, S, N, 2*n) <= 2*L*root"),
    ],
)

FINITE = ["compact(P, F)", "finite(F)", "M >= 2", "r > 0"]

segments = paper.claim(
    "thm4_1.M8",
    place="the covering in the proof of Theorem 4.1",
    says="The part of star(H - H) in a ball lies on at most M⁸ segments.",
    assume=["compact(P, F)", "finite(F)", "r > 0"],
    let={**H, **theorem_4_1.SIZE, "K": "ball(P, star(differences(H)), r)"},
    claim="on_segments(P, K, M**8, r)",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 4.1 covers H - H by M⁸ segments, but it holds whole parallelograms. The rate √(log M) "
        "survives.",
        repair="thm4_1.M8.repaired",
        wording="Cover it by M⁸ two-dimensional discs instead.",
    ),
)

discs = paper.claim(
    "thm4_1.M8.repaired",
    place="the covering in the proof of Theorem 4.1",
    says="Both local averages of H - H are of order r√(log M).",
    assume=[*FINITE, SUBGAUSSIAN_DIFFERENCES, "L >= 1", "N >= 1"],
    integers=["N"],
    let={**H, **theorem_4_1.SIZE, "K": "ball(P, differences(H), r)"},
    constants={"g": "19", "s": "160"},
    too_tight={"g": "18.8", "s": "159"},
    claim="gauss(P, K) <= r*sqrt(g*log(M)) and rademacher(P, K, N) <= L*r*sqrt(s*log(M))",
    uses=[
        counting.sizes,
        counting.differences.at(K="U"),
        Let(n="M**8", S="differences(H)"),
        Have("count(differences(U))**2 <= n and n >= 1"),
        counting.discs,
        Have("sqrt(2 + 2*log(n)) <= sqrt(g*log(M)) and 4*sqrt(log(4*n)) <= sqrt(s*log(M))", using=["M >= 2"]),
        gauss_discs,
        rademacher_discs,
    ],
)

no_quadratic = paper.claim(
    "thm4_1.r_Q",
    place=PLACE,
    says="Once N is large beside log M, r_Q1 and r_Q2 are below every positive radius, so they are 0.",
    assume=[*FINITE, SUBGAUSSIAN_DIFFERENCES, "L >= 1", "zeta > 0", "N >= c*log(M)"],
    integers=["N"],
    let={**H, **theorem_4_1.SIZE},
    exists={"c": Exists(["L", "zeta"], "160*L**2/zeta**2")},
    claim="r_Q1(P, F, N, zeta) <= r and r_Q2(P, F, N, zeta) <= r",
    uses=[
        Let(entropy="log(M)"),
        Have("entropy > 0", using=["M >= 2"]),
        Have("N >= 1"),
        Have("160*L**2*entropy <= zeta**2*N"),
        Have(
            "r*sqrt(19*entropy) <= zeta*sqrt(N)*r and L*r*sqrt(160*entropy) <= zeta*sqrt(N)*r",
            using=["160*L**2*entropy <= zeta**2*N", "entropy > 0", "L >= 1", "zeta > 0", "r > 0", "N >= 1"],
        ),
        discs,
        radii.r_Q1_least,
        radii.r_Q2_least,
    ],
)

minkowski = paper.argued(
    "thm4_1.minkowski",
    place=REPAIR,
    says="The noise levels at two midpoints differ by at most L√q times their distance.",
    assume=[*ON_DIFFERENCES, "q >= 2", "member(u, U)", "member(v, U)", "residual_in(P, v, q)"],
    let=H,
    claim="residual_in(P, u, q) and noise(P, u, q) <= noise(P, v, q) + L*sqrt(q)*dist(P, u, v)",
    proof="Minkowski's inequality in L_q, where u - v lies in H - H and so is subgaussian.",
)

through_target = paper.cited(
    "thm4_1.through_target",
    place=REPAIR,
    says="Two functions are no farther apart than their distances to Y add up to.",
    assume=["compact(P, K)", "member(u, K)", "member(v, K)"],
    claim="dist(P, u, v) <= sqrt(risk(P, u)) + sqrt(risk(P, v))",
    reference="Minkowski's inequality",
)

lyapunov = paper.cited(
    "thm4_1.lyapunov",
    place=REPAIR,
    says="The L₂ norm of a residual is at most its L_q norm.",
    assume=["q >= 2", "residual_in(P, u, q)"],
    claim="sqrt(risk(P, u)) <= noise(P, u, q)",
    reference="Lyapunov's inequality",
)

noise_level = paper.claim(
    "thm4_1.noise_level",
    place="the noise level in the proof of Theorem 4.1",
    says="The noise level at each centre u₀, which bounds r_M there, is of the order of that at f*.",
    reading="The proof ends with the norm of ξ = u₀ - Y for each u₀, and r_opt is a supremum over u₀.",
    assume=[*SUBGAUSSIAN, "finite(F)", "L >= 1", *NOISE, "member(u0, U)"],
    exists={"c": Exists(["q", "L"])},
    let={**H, **FSTAR},
    claim="noise(P, u0, q) <= c*noise(P, fstar, q)",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 4.1 gets the noise level of the worst centre, not that of f*, since r_opt is a supremum "
        "over centres. Only f* and w* are ever used as centres, and they will do.",
        repair="thm4_1.noise_level.repaired",
        wording="Bound r_M only at the centres whose risk is at most that of f*.",
    ),
)

good_centre = paper.claim(
    "thm4_1.noise_level.repaired",
    place="the noise level in the proof of Theorem 4.1",
    says="At each centre whose risk is at most that of f*, the noise level is of the order of that at f*.",
    restriction=COMPACT_ONLY,
    assume=[
        *ON_DIFFERENCES,
        "L >= 1",
        "q >= 2",
        "residual_in(P, fstar, q)",
        "member(u0, U)",
        "risk(P, u0) <= risk(P, fstar)",
    ],
    let={**H, **FSTAR},
    constants={"c": "2"},
    too_tight={"c": "1.9"},
    claim="residual_in(P, u0, q) and noise(P, u0, q) <= (1 + c*L*sqrt(q))*noise(P, fstar, q)",
    uses=[
        basics.best_in.at(K="F"),
        basics.members_are_midpoints.at(K="F", f="fstar"),
        Have(
            "dist(P, u0, fstar) <= 2*noise(P, fstar, q)",
            by=[through_target.at(K="U", u="u0", v="fstar"), lyapunov.at(u="fstar")],
        ),
        minkowski.at(u="u0", v="fstar"),
    ],
)
