"""Sections 4.1 and 4.2: finite dictionaries, as printed."""

from theory import Exists, Fault, Have, Let, Witness, units
from theory.papers.mendelson import basics, counting, models, radii
from theory.papers.mendelson import section1_theorems as theorems
from theory.papers.mendelson.vocabulary import COMPACT_ONLY, FSTAR, SAMPLES, H, paper

PLACE = "proof of Theorem 4.1"
REPAIR = "repair of Theorem 4.1"
SUBGAUSSIAN = ["compact(P, F)", "subgaussian(P, span(F), L)"]
NOISE = ["q > 2", "target_in(P, q)"]
# All that the proof needs, and what Theorem 4.1 and Corollary 1.12 have in common.
SUBGAUSSIAN_DIFFERENCES = "subgaussian(P, differences(H), L)"
ON_DIFFERENCES = ["compact(P, F)", SUBGAUSSIAN_DIFFERENCES]
SIZE = {"M": "count(F)"}
RATE = "delta**(-2/q)*log(2/delta)*noise(P, fstar, q)**2*log(M)/N"

STATEMENT = {
    "integers": ["N"],
    "let": {**H, **FSTAR, **SAMPLES, **SIZE},
    "claim": f"{theorems.EXCESS} <= c1*{RATE}",
    "failure": "delta",
    "expect": "refuted",
}
HYPOTHESES = [*SUBGAUSSIAN, "finite(F)", "L >= 1", *NOISE, "N >= 1", "0 < delta < 1"]
thm4_1 = paper.claim(
    "thm4_1",
    place="Theorem 4.1",
    says="For a subgaussian finite dictionary, the excess risk is of order δ^(-2/q)·log(2/δ)·(noise level)²·log(M)/N.",
    reading="The display is scattered in the scan; the witness is the same for any power of δ. "
    f"{theorems.ANY_PROCEDURE}",
    assume=HYPOTHESES,
    exists=dict.fromkeys(["c1", "Psi"], Exists(["q", "L"])),
    witnesses=[theorems.coin_witness("1", "1/5")],
    fault=Fault(
        "side condition",
        "Theorem 4.1 states no condition on N, and on a few points no procedure is exact often enough when Y is in F. "
        "N ≥ c(log M + log(2/δ)) is enough.",
        repair="thm4_1.repaired",
        follows="thm4_1.log_M_alone",
    ),
    **STATEMENT,
)
thm4_1_units = units(thm4_1, {"noise(P, fstar, q)": 1}, 2)
log_m_alone = paper.claim(
    "thm4_1.log_M_alone",
    place="Theorem 4.1, with N ≥ c·log M",
    says="Theorem 4.1, under the condition N ≥ c·log M that its proof assumes.",
    assume=[*HYPOTHESES, "N >= c2*log(M)"],
    exists=dict.fromkeys(["c1", "c2", "Psi"], Exists(["q", "L"])),
    witnesses=[
        theorems.coin_witness(
            "ceil(c2)",
            "(1/4)**N/2",
            Have("N >= 1 and N >= c2"),
            Have("0 < delta < 1 and delta < (1/4)**N", using=["N >= 1"]),
        )
    ],
    **STATEMENT,
    fault=Fault(
        "side condition",
        "Theorem 4.1 needs a condition on N that involves δ: even with the N ≥ c·log M that its proof assumes, no "
        "procedure is exact often enough when Y is in F. The proof drops the exponential term from the probability of "
        "Theorem 1.10.",
        repair="thm4_1.repaired",
        wording="Assume N ≥ c(log M + log(2/δ)) in Theorem 4.1, and say that the procedure is given the noise level.",
    ),
)

reformulation = paper.uncheckable(
    "thm4_1.reformulation",
    place="start of section 4.1",
    reason="Theorem 4.1 is presented as Corollary 1.12 restated, but asks more: that all of span(F) be subgaussian. "
    "The repairs need this of H - H only, so each keeps its own hypothesis.",
)

thm4_2 = paper.cited(
    "thm4_2",
    place="Theorem 4.2, (4.2)",
    says="The multiplier process of a subgaussian class is at most the noise level times its Gaussian average.",
    reading="The probability is badly scanned. Its factor log(N)^q / N^(q/2 - 1) is bounded, and is absorbed in c₀; k "
    "is a lower bound on the ratio of the Gaussian average to the diameter. The class is taken star-shaped.",
    restriction=f"{COMPACT_ONLY} It is reshaped from a garbled display, and the class is taken to be star-shaped.",
    assume=[
        "compact(P, K)",
        "star_shaped(K)",
        "L >= 1",
        "subgaussian(P, differences(K), L)",
        "q > 2",
        "residual_in(P, u0, q)",
        "N >= 1",
        "u > 1",
        "w > 1",
        "k > 0",
        "gauss(P, K) >= k*diameter(P, K)",
    ],
    integers=["N"],
    exists={"c0": Exists(["q"]), "c1": Exists(), "c2": Exists(["q"])},
    claim="multiplier(P, K, N, u0) <= c2*L*w*u*noise(P, u0, q)*gauss(P, K)",
    failure="c0/w**q + 2*exp(-c1*u**2*k**2)",
    reference="the paper's [20]",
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

# Counting segments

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
majorising = paper.uncheckable(
    "thm4_1.majorising",
    place=PLACE,
    reason="The Rademacher average is compared with the Gaussian one by the majorising measures theorem, with no "
    "constant. The ledger bounds it directly, in thm4_1.M8.repaired.",
)

FINITE = ["compact(P, F)", "finite(F)", "M >= 2", "r > 0"]
segments = paper.claim(
    "thm4_1.M8",
    place="the covering in the proof of Theorem 4.1",
    says="The part of star(H - H) in a ball lies on at most M⁸ segments.",
    assume=["compact(P, F)", "finite(F)", "r > 0"],
    let={**H, **SIZE, "K": "ball(P, star(differences(H)), r)"},
    claim="on_segments(P, K, M**8, r)",
    expect="refuted",
    witnesses=[
        Witness(
            {"P": "coin(0)", "F": "corner()", "r": 1},
            model="F = {0, 1, x}, and X is a fair bit. H - H holds a parallelogram.",
            uses=[models.corner, counting.no_segments.at(n="M**8")],
        )
    ],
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
    let={**H, **SIZE, "K": "ball(P, differences(H), r)"},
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
    let={**H, **SIZE},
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

# The noise level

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
    witnesses=[
        Witness(
            {"P": "spike(0, 1)", "F": "levels(0, 1)", "u0": "level(1)", "q": 4, "L": 1},
            model="Y = 0, and F holds the constants 0 and 1.",
            uses=[
                Let(m="0", p="1"),
                models.regular.at(a=0, b=1),
                models.norms,
                models.level_in.at(a=0, b=1, c=1),
                basics.members_are_midpoints.at(K="F", f="u0"),
                models.exact_noise,
            ],
        )
    ],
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

bounded_case = paper.uncheckable(
    "sec4_2",
    place="section 4.2",
    reason="A sketch for bounded classes. Its two comparisons of suprema state no probability, and it fixes none of α, "
    "β and r_U.",
)
