"""The steps behind Theorem 13."""

from theory import Fault, Have, Let, Witness, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.statements import theorem_12, theorem_13

peaks = paper.argued(
    "thm13.peaks",
    place="Theorem 13",
    says="A density is not 0, and a norm is not negative.",
    claim="density_peak(D) > 0 and class_peak(D) >= 0",
    proof="p_0 has integral 1.",
)

criterion = paper.argued(
    "thm13.criterion",
    place="proof of Theorem 13",
    says="The risk and the empirical criterion differ by a linear empirical process.",
    assume=["n >= 1"],
    integers=["n"],
    claim="density_excess(D, n) == 2*drift(D, n) - gain(D, n)",
    proof="∫(p - p_0)² is ∫p² - 2Pp plus a constant, and the criterion is ∫p² - 2P_n p.",
)

strong_convexity = paper.argued(
    "thm13.optimality",
    place="proof of Theorem 13",
    says="The criterion grows at least quadratically away from its minimiser.",
    assume=["n >= 1"],
    integers=["n"],
    claim="gain(D, n) >= shift(D, n)",
    proof="It is ∫p² plus a linear function, and its slope from p̂ towards p_0* is not negative.",
)

sign = paper.claim(
    "thm13.offset",
    place="proof of Theorem 13, first display",
    says="The excess risk is at most 2Ξ, with Ξ = (P - P_n)(p̂ - p_0*) - ½∫(p̂ - p_0*)² as printed.",
    assume=["n >= 1"],
    integers=["n"],
    claim="density_excess(D, n) <= 2*(-drift(D, n) - shift(D, n)/2)",
    expect="refuted",
    fault=Fault(
        "typo",
        "The first term of Ξ has the wrong sign: it needs (P - P_n)(p_0* - p), as in the rest of the proof.",
        repair="thm13.offset.repaired",
        wording="Write (P - P_n)(p_0* - p) in the definition of Ξ.",
    ),
)

offset = paper.claim(
    "thm13.offset.repaired",
    place="proof of Theorem 13, first display",
    says="The excess risk is at most 2Ξ, with Ξ = (P - P_n)(p_0* - p̂) - ½∫(p̂ - p_0*)².",
    assume=["n >= 1"],
    integers=["n"],
    claim="density_excess(D, n) <= 2*(drift(D, n) - shift(D, n)/2)",
    uses=[criterion, strong_convexity],
)

star_shaped = paper.argued(
    "thm13.scaling",
    place="proof of Theorem 13",
    says="The local complexity grows at most linearly in ρ.",
    assume=["0 < u <= rho", "n >= 1"],
    integers=["n"],
    claim="complexity(localised(D, rho), n) <= rho/u*complexity(localised(D, u), n)",
    proof="The class is convex and holds 0, so multiplying by u/ρ maps the larger one into the smaller.",
)

local_class = paper.argued(
    "thm13.class",
    place="proof of Theorem 13",
    says="The local class is bounded by 2b, and its second moments by ρ times the largest value of p_0.",
    assume=["rho >= 0"],
    let={"H": "localised(D, rho)"},
    claim="peak(H) <= 2*class_peak(D) and second_moment(H) <= density_peak(D)*rho",
    proof="Each h is a difference of two functions of the hull, and E h² = ∫h²p_0.",
)

peeling = paper.argued(
    "thm13.peeling",
    place="proof of Theorem 13",
    says="Shrunk into the local class, p_0* - p̂ is covered by its deviation.",
    assume=["rho > 0", "n >= 1"],
    integers=["n"],
    claim="shift(D, n) >= 0 and drift(D, n) <= max(1, sqrt(shift(D, n)/rho))*deviation(localised(D, rho), n)",
    proof="By convexity, p_0* - p̂ divided by that maximum lies in the local class.",
)

DEVIATION_SETTING = ["rho > 0", "p > 0", "b >= 0", "x > 0", "n >= 1"]
AFTER_AM_GM = "rho/2 + 2*(p + 8*b/3)*x/n"

deviation = paper.claim(
    "thm13.deviation",
    place="proof of Theorem 13",
    says="The step after Theorem 12 is applied, as the scan shows it; p is the largest value of p_0.",
    assume=[*DEVIATION_SETTING, "rho >= 4*(p + 8*b/3)*x/n"],
    integers=["n"],
    claim=f"rho/4 + sqrt(2*rho*p*x/n + 16*b*x/n) <= {AFTER_AM_GM}",
    witnesses=[Witness({"rho": "1/5", "p": 1, "b": 1, "x": 1, "n": 100})],
    expect="refuted",
    fault=Fault(
        "unclear text",
        "The root should end before its second term, which Theorem 12 gives as 16bx/(3n).",
        repair="thm13.deviation.repaired",
    ),
)

deviation_repaired = paper.claim(
    "thm13.deviation.repaired",
    place="proof of Theorem 13",
    says="The bound that Theorem 12 gives for the local class is at most ρ/2 + 2(p + 8b/3)x/n.",
    assume=DEVIATION_SETTING,
    spare=["b >= 0"],
    claim=f"rho/4 + sqrt(2*(p*rho)*x/n) + 8*(2*b)*x/(3*n) <= {AFTER_AM_GM}",
)

theorem_13.printed.derive(
    [
        Let(H="localised(D, rho)"),
        peaks,
        Have("rho > 0 and rho >= t**2 and 2*(p + 8*b/3)*x/n <= rho/2"),
        Have("complexity(H, n) <= rho/16", by=[star_shaped.at(u="t**2")]),
        local_class,
        theorem_12.printed.at(b="2*b", v="p*rho"),
        deviation_repaired,
        Have("deviation(H, n) <= rho"),
        peeling,
        Have(
            "drift(D, n) - shift(D, n)/2 <= rho",
            using=[
                *["deviation(H, n) <= rho", "rho > 0", "shift(D, n) >= 0"],
                "drift(D, n) <= max(1, sqrt(shift(D, n)/rho))*deviation(H, n)",
            ],
        ),
        offset,
    ],
    too_tight={"c": "1.9"},
)
printed_units = units(theorem_13.printed, {"t": 1, "p": 2, "b": 2}, 2)
