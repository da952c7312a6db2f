"""The steps behind Theorem 11."""

from theory import Exists, Fault, Have, Let, Obtain, Pointwise, Unfold, units
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import functions
from theory.papers.bellec.statements import lemma_14, theorem_11, theorem_13
from theory.papers.bellec.statements.theorem_11 import PEAK, RATES, TAIL
from theory.papers.bellec.statements.theorem_13 import EXCESS, SPACE
from theory.papers.textbook import bases, hulls, maurey, suprema

HULL = "hull(mu, M)"

mixed = paper.claim(
    "thm11.mixture",
    place="proof of Theorem 11",
    says="A function of the hull has the bound of the dictionary.",
    given={"u": "vector", "z": "vector"},
    assume=[SPACE, "all(sup_norm(value, mu[j]) <= b for j in range(M))", f"u in {HULL}"],
    integers=["M"],
    claim="abs(value(u, z)) <= b",
    uses=[
        hulls.weights("theta", "u"),
        maurey.weights,
        Have("u == sum(theta[j]*mu[j] for j in range(M))", by=[Unfold("mixture")]),
        functions.value_map,
        functions.of_sum.at(ell=functions.AT_POINT),
        Have("all(-b <= value(mu[j], z) <= b for j in range(M))", by=[functions.below_norm.at(u="mu[j]")]),
        Pointwise("sum(theta[j]*value(mu[j], z) for j in range(M)) <= b*sum(theta[j] for j in range(M))"),
        Pointwise("sum(theta[j]*value(mu[j], z) for j in range(M)) >= -b*sum(theta[j] for j in range(M))"),
    ],
)

dictionary = paper.claim(
    "thm11.dictionary",
    place="proof of Theorem 11",
    says="The hull of the dictionary meets the hypotheses of Theorem 13, with one bound b.",
    assume=[*theorem_13.MODEL[:2], f"{PEAK} <= b", f"is_nearest(p_star, {HULL}, p_0)"],
    integers=["M"],
    claim=f"M >= 1 and b > 0 and sup_norm(value, p_0) <= b and class_peak(value, {HULL}) <= b"
    f" and convex_set({HULL}) and p_star in {HULL}",
    uses=[
        Have(
            "M >= 1 and sup_norm(value, p_0) <= b and all(sup_norm(value, mu[j]) <= b for j in range(M))",
            by=[Unfold("dictionary_peak")],
        ),
        functions.peaks.at(p="b"),
        hulls.convex,
        Have(f"p_star in {HULL}", by=[Unfold("is_nearest")]),
        Have(f"all(abs(value(u, z)) <= b for u in {HULL} for z in vectors)", by=[mixed]),
        functions.peak_below.at(T=HULL, v="p_star"),
    ],
)

SPANNED = "any(orthonormal(a, k) and all(projected(a, k, u) == u for u in hull(mu, M)) for a in families(vectors))"

dimension = paper.claim(
    "thm11.dimension",
    place="proof of Theorem 11",
    says="The hull of M functions has a span of dimension at most M.",
    assume=["M >= 0"],
    integers=["M"],
    claim=f"dimension_at_most({HULL}, M)",
    uses=[
        bases.gram_schmidt,
        Obtain("any(spans(b, k, mu, M) for k in range(M + 1) for b in families(vectors))"),
        Have("orthonormal(b, k)", by=[Unfold("spans")]),
        Have(f"all(projected(b, k, u) == u for u in {HULL})", by=[suprema.hull_spanned.at(d="k")]),
        Have(SPANNED, at=["b"]),
        Have(f"dimension_at_most({HULL}, M)", by=[Unfold("dimension_at_most")], at=["k"]),
    ],
)

# Theorem 13 at the fixed point t of Lemma 14.
BY_DIMENSION = [dimension, lemma_14.printed.at(T=HULL, d="M", p="b"), theorem_13.printed.at(T=HULL, p="b")]

tail = paper.claim(
    "thm11.tail",
    place="Theorem 11",
    says="The 88/3 is Theorem 13's coefficient of x/n, with one bound b for all the functions.",
    constants=TAIL,
    too_tight={"tail": "29"},
    claim="2*4*(1 + 8/3) == tail",
)

theorem_11.repaired.derive(
    [
        dictionary,
        Let(t=f"sqrt({lemma_14.CONSTANT['c']}*b*M/n)", rate="max(by_dimension, by_width)"),
        Have("t**2 <= c/2*rate"),
        *BY_DIMENSION,
    ],
    too_tight={"c": "511", "tail": "29"},
    spare=["largest_norm(mu, M) == 2*R"],
)
repaired_units = units(theorem_11.repaired, {"b": 2, "R": 1}, 2)

radius = paper.claim(
    "thm11.radius",
    place="proof of Theorem 11",
    says="Q(e_j) = ∫(p_0* - p_j)² is at most R², as Proposition 10 needs.",
    assume=[*theorem_13.MODEL[:2], f"is_nearest(p_star, {HULL}, p_0)", "largest_norm(mu, M) == 2*R"],
    integers=["M"],
    claim="all(norm(p_star - mu[j]) <= R for j in range(M))",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 11 applies (35) outside its conditions. The recentred norms can reach 4R, the bound b "
        "can double, and r* ≤ R is not checked. The theorem survives, since Lemma 14 alone gives it.",
        repair="thm11.repaired",
        wording="Apply (35) with 4R and 2b, after checking its range. Theorem 13 and Lemma 14 alone also give the "
        "theorem as printed, but not the rate φ.",
    ),
)

with_min = paper.claim(
    "thm11.min",
    place="our variant of Theorem 11 with min",
    says="Theorem 11 with min for max. This is not printed: it is the obvious way to get the rate φ from it.",
    assume=theorem_11.SETTING,
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists()},
    let={"L": f"max(1, {theorem_11.LOGARITHM})", **RATES},
    claim=f"{EXCESS} <= c*min(by_dimension, by_width) + tail*b*x/n",
    failure="exp(-x)",
    expect="refuted",
)
