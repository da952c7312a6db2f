"""Section 5: convex aggregation of densities, Theorem 11."""

from theory import Exists, Fault, Have, Let, Witness, units
from theory.papers.bellec import appendix_b, appendix_c, hulls
from theory.papers.bellec.vocabulary import paper

lower_bound = paper.uncheckable(
    "sec5.lower",
    place="before Theorem 11",
    reason="The minimax rates are quoted, and their extension to densities is asserted, without a precise statement.",
)

random_design = paper.uncheckable(
    "sec5.random_design",
    place="Section 3.1, and before Theorem 11",
    reason="Convex aggregation with a random design is announced, but no statement treats it. The nearest is "
    "Section 4, on the ℓ₁ ball.",
)

PHI = "min(M/n, sqrt(log(e*M/sqrt(n))/n))"
PHI_REPAIRED = "min(M/n, sqrt(max(1, log(e*M/sqrt(n)))/n))"
SIZES = ["M >= 2", "n >= 1"]

phi = paper.claim(
    "sec5.phi",
    place="the definition of φ",
    says="The optimal rate φ is a positive number.",
    assume=SIZES,
    integers=["M", "n"],
    claim=f"{PHI} > 0",
    witnesses=[Witness({"M": 2, "n": 100}, undefined=True)],
    expect="undefined",
    fault=Fault(
        "side condition",
        "log stands for log₊: for √n > eM the root is not real.",
        repair="sec5.phi.repaired",
        follows="thm6",
    ),
)

phi_repaired = paper.claim(
    "sec5.phi.repaired",
    place="the definition of φ",
    says="With log₊, φ is a positive number.",
    assume=SIZES,
    integers=["M", "n"],
    claim=f"{PHI_REPAIRED} > 0",
)

phi_range = paper.claim(
    "sec5.range",
    place="the range of φ",
    says="φ ≤ 1 implies eM ≤ √n·exp(√n), to which it is said to be equivalent.",
    reading="σ = R = 1, as in φ, and the ε of the scan is e.",
    assume=[*SIZES, f"{PHI} <= 1"],
    integers=["M", "n"],
    claim="e*M <= sqrt(n)*exp(sqrt(n))",
    witnesses=[Witness({"M": 10, "n": 4})],
    expect="refuted",
    fault=Fault(
        "remark",
        "The condition implies φ ≤ 1, but the equivalent one has exp(n) for exp(√n). Nothing later uses it.",
        repair="sec5.range.repaired",
    ),
)

phi_range_sufficient = paper.claim(
    "sec5.range.sufficient",
    place="before Theorem 11",
    says="The printed condition eM ≤ √n·exp(√n) does imply φ ≤ 1, wherever φ is real.",
    assume=["n >= 1", "sqrt(n) <= e*M <= sqrt(n)*exp(sqrt(n))"],
    claim=f"{PHI} <= 1",
    uses=[Let(L="log(e*M/sqrt(n))"), Have("0 <= L <= sqrt(n)"), Have("L <= n")],
)

phi_range_repaired = paper.claim(
    "sec5.range.repaired",
    place="the range of φ",
    says="φ ≤ 1 exactly when eM ≤ √n·exp(n).",
    assume=["n >= 1", "e*M >= sqrt(n)"],
    let={"L": "log(e*M/sqrt(n))", "phi": PHI, "limit": "sqrt(n)*exp(n)"},
    claim="(phi > 1 or e*M <= limit) and (phi <= 1 or e*M > limit)",
    uses=[
        Have("L >= 0"),
        Have("e*n <= limit", using=["n >= 1"]),
        Have("(L > n or e*M <= limit) and (L <= n or e*M > limit)", using=["n >= 1", "e*M >= sqrt(n)"]),
    ],
)

SETTING = [
    *["count(points(D)) == M", "M >= 1", "radius(points(D)) == 2*R", "R > 0", "n >= 1", "x > 0"],
    "max(density_peak(D), class_peak(D)) == b",
]
LOGARITHM = "log(e*(M*sqrt(b)/(R*sqrt(n))))"
RATES = {"by_dimension": "b*M/n", "by_width": "R*sqrt(b)*sqrt(L/n)"}
TAIL = {"tail": "88/3"}
ORACLE_INEQUALITY = "density_excess(D, n) <= c*max(by_dimension, by_width) + tail*b*x/n"

thm11 = paper.claim(
    "thm11",
    place="Theorem 11",
    says="The density estimate over the hull of a dictionary meets a sharp oracle inequality.",
    reading="The ε in the logarithm is e. The bound has the larger of its two rates, as printed.",
    assume=SETTING,
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists()},
    let={"L": LOGARITHM, **RATES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
    witnesses=[
        Witness(
            {"D": "coin()", "M": 2, "R": "1/2", "b": 1, "n": 400, "x": 1},
            model="A fair coin, tossed so often that the logarithm is negative.",
            uses=[appendix_b.coin],
            undefined=True,
        )
    ],
    expect="undefined",
    fault=Fault(
        "side condition",
        "Theorem 11 writes log for log₊, so for R√n > eM√b its root is not real. Wherever the root is real, the "
        "theorem is true as printed.",
        repair="thm11.repaired",
        follows="thm6",
    ),
)

tail = paper.claim(
    "thm11.tail",
    place="Theorem 11",
    says="The 88/3 is Theorem 13's coefficient of x/n, with one bound b for all the functions.",
    constants=TAIL,
    too_tight={"tail": "29"},
    claim="2*4*(1 + 8/3) == tail",
)

repaired = paper.claim(
    "thm11.repaired",
    place="Theorem 11",
    says="Theorem 11, with a negative logarithm read as 0. It follows from Lemma 14 alone.",
    assume=SETTING,
    spare=["radius(points(D)) == 2*R"],
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists(value=f"2*{appendix_c.CONSTANT['c']}")},
    too_tight={"c": "511", "tail": "29"},
    let={"L": f"max(0, {LOGARITHM})", **RATES},
    claim=ORACLE_INEQUALITY,
    failure="exp(-x)",
    uses=[
        Have("b > 0", by=[appendix_b.peaks]),
        Let(t=f"sqrt({appendix_c.CONSTANT['c']}*b*M/n)", rate="max(by_dimension, by_width)"),
        Have("t**2 <= c/2*rate"),
        hulls.rank_bound.at(K="points(D)"),
        appendix_c.lemma14.at(d="M", p="b"),
        appendix_b.thm13.at(p="b"),
    ],
)

repaired_units = units(repaired, {"b": 2, "R": 1}, 2)

radius = paper.claim(
    "thm11.radius",
    place="proof of Theorem 11",
    says="Q(e_j) = ∫(p_0* - p_j)² is at most R², as Proposition 10 needs.",
    assume=["radius(points(D)) == 2*R"],
    claim="spread(D) <= R",
    witnesses=[Witness({"D": "coin()", "R": "1/2"}, model="A fair coin.", uses=[appendix_b.coin])],
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 11 applies (35) outside its conditions. The recentred norms can reach 4R, the bound b "
        "can double, and r* ≤ R is not checked. The theorem survives, since Lemma 14 alone gives it.",
        repair="thm11.repaired",
        wording="Derive Theorem 11 from Theorem 13 and Lemma 14 alone, or apply (35) with 4R and 2b after checking its "
        "range.",
    ),
)

optimality = paper.claim(
    "sec5.optimality",
    place="the claim of optimality before Theorem 11",
    says="The rate of Theorem 11, for b = R = 1, is of order φ; this is what would show the estimate to be optimal.",
    assume=[*SIZES, "sqrt(n) <= M", f"{PHI} <= 1"],
    integers=["M", "n"],
    exists={"C": Exists()},
    let={"by_width": "sqrt(log(e*M/sqrt(n))/n)"},
    claim=f"max(M/n, by_width) <= C*{PHI}",
    witnesses=[
        Witness(
            {"M": "N**2", "n": "N**2"},
            let={"N": "floor(C**2) + 2"},
            model="As many functions as observations: the bound stays of order 1 while φ tends to 0.",
            uses=[
                Have("N >= 2 and N > C**2"),
                Let(L="log(e*M/sqrt(n))"),
                Have("0 <= L <= N", using=["N >= 2"]),
                Have("by_width <= 1 and C*by_width < 1", using=["0 <= L <= N", "N >= 2", "N > C**2", "C > 0"]),
            ],
        )
    ],
    expect="refuted",
    fault=Fault(
        "gap",
        "Theorem 11 does not show that the estimate is optimal: with its max, the bound never beats M/n, so it misses "
        "the rate φ. The estimate does attain φ, by another argument. A min in place of the max would be false for R "
        "far below √b.",
        repair="sec5.optimality.repaired",
        wording="Either drop the claim of optimality for density estimation, or prove the rate φ separately, for "
        "instance by rounding the weights to a grid and bounding the offset process there.",
        leads=True,
    ),
)

unions = paper.argued(
    "model.unions",
    place="witnesses",
    says="The functions are bounded by 1 and have norm 1/d, and there is one for each set of k cells.",
    assume=["k >= 1", "d >= 2"],
    integers=["k", "d"],
    let={"D": "unions(k, d)"},
    claim="count(points(D)) == 1 + binomial(k*d**2, k) and radius(points(D)) == 1/d"
    " and class_peak(D) == 1 and density_peak(D) == 1",
    proof="A union of k cells has measure 1/d².",
)

UNIONS = {"D": "unions(k, d)", "w": "first_weight(D, n)", "a": "best_score(D, n)"}

unions_score = paper.argued(
    "model.unions.score",
    place="witnesses",
    says="Some set of k cells holds at least k of the n observations.",
    assume=["1 <= k <= n", "d >= 2"],
    integers=["k", "d", "n"],
    claim="best_score(unions(k, d), n) >= k/n",
    proof="Take the cells of the first k observations, and any others to make up k.",
)

unions_criterion = paper.argued(
    "model.unions.criterion",
    place="witnesses",
    says="The estimate's criterion is at most that of the best indicator.",
    assume=["k >= 1", "d >= 2", "n >= 1"],
    integers=["k", "d", "n"],
    let=UNIONS,
    claim="-2*(w/d + (1 - w)*a) <= 1/d**2 - 2*a",
    proof="The right side is the criterion of that indicator. The left is at most the estimate's, as ∫p̂² ≥ 0.",
)

unions_mass = paper.argued(
    "model.unions.mass",
    place="witnesses",
    says="The estimate's mass is the weighted mean of the masses 1/d and 1/d².",
    assume=["k >= 1", "d >= 2", "n >= 1"],
    integers=["k", "d", "n"],
    let={"D": UNIONS["D"], "w": UNIONS["w"]},
    claim="w >= 0 and fitted_mass(D, n) == w/d + (1 - w)/d**2",
    proof="The integral is linear.",
)

unions_overfit = paper.claim(
    "model.unions.overfit",
    place="witnesses",
    says="With n = kd/2 observations, the estimate puts almost all its weight on indicators, and so has little mass.",
    assume=["k >= 1", "d >= 2", "2*n == k*d"],
    integers=["k", "d", "n"],
    let=UNIONS,
    claim="fitted_mass(D, n) <= 3/(2*d**2)",
    uses=[unions_score, Have("a >= 2/d"), unions_criterion, unions_mass, Have("w <= 1/(2*d)")],
)

unions_risk = paper.argued(
    "model.unions.risk",
    place="witnesses",
    says="An estimate of little mass does worse than the constant.",
    assume=["k >= 1", "d >= 2", "n >= 1"],
    integers=["k", "d", "n"],
    let={"D": "unions(k, d)"},
    claim="density_excess(D, n) >= (1 - 2*fitted_mass(D, n)) - (1 - 1/d)**2",
    proof="∫(p̂ - 1)² is at least 1 - 2∫p̂, and the constant 1/d has risk (1 - 1/d)².",
)

unions_rate = paper.claim(
    "model.unions.rate",
    place="witnesses",
    says="With k = 128d and n = 64d², the second rate of Theorem 11 is at most 1/(cd) once d ≥ 4c⁴.",
    assume=["d >= 6", "d >= 4*c**4", "choices >= 2", "log(choices) <= k*log(e*(k*d**2)/k)"],
    let={
        **{"k": "128*d", "n": "64*d**2", "M": "1 + choices", "R": "1/(2*d)", "b": "1"},
        **{"L": f"max(1, {LOGARITHM})", "by_width": RATES["by_width"]},
    },
    claim="c*by_width <= 1/d",
    uses=[
        Let(argument="e*(M*sqrt(b)/(R*sqrt(n)))"),
        Have("argument == e*M/4", using=["d >= 6"]),
        Have("log(argument) <= log(choices) + 1", using=["0 < argument <= e*choices", "choices >= 2"]),
        Have("log(e*(k*d**2)/k) <= 4*sqrt(d) - 1", using=["d >= 6"]),
        Have("1 <= L <= 4*k*sqrt(d)"),
        Have("2*c**2 <= sqrt(d)"),
        Have("c**2*L <= 4*n"),
    ],
)

with_min = paper.claim(
    "thm11.min",
    place="our variant of Theorem 11 with min",
    says="Theorem 11 with min for max. This is not printed: it is the obvious way to get the rate φ from it.",
    assume=SETTING,
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists()},
    let={"L": f"max(1, {LOGARITHM})", **RATES},
    claim="density_excess(D, n) <= c*min(by_dimension, by_width) + tail*b*x/n",
    failure="exp(-x)",
    witnesses=[
        Witness(
            {"D": "unions(k, d)", "M": "1 + choices", "R": "1/(2*d)", "b": 1, "n": "64*d**2", "x": 1},
            let={"d": "floor(4*c**4) + 6", "k": "128*d", "choices": "binomial(k*d**2, k)"},
            model="A uniform density, a small constant, and so many thin indicators that one always fits the sample. "
            "The excess risk is surely of order 1/d, and the bound of order √(log d)/d^(3/2).",
            uses=[
                Have("d >= 6 and d >= 4*c**4"),
                unions,
                unions_rate,
                Have("density_excess(D, n) >= 2/d - 4/d**2", by=[unions_overfit, unions_risk]),
            ],
        )
    ],
    expect="refuted",
)
