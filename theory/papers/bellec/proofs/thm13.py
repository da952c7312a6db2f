"""The steps behind Theorem 13."""

from theory import Cases, Fault, Have, Let, Unfold, Witness, units
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import functions, local_class, rademacher
from theory.papers.bellec.statements import theorem_12, theorem_13
from theory.papers.bellec.statements.theorem_13 import EXCESS, SPACE

DRIFT, SHIFT = "drift(value, p_hat - p_star, p_0, Z, n)", "norm(p_hat - p_star)**2"
GAIN = "criterion(value, p_star, Z, n) - criterion(value, p_hat, Z, n)"
FITTED = [SPACE, "convex_set(T)", "p_star in T", "is_estimate(p_hat, T, value, Z, n)", "n >= 1"]

criterion = paper.claim(
    "thm13.criterion",
    place="proof of Theorem 13",
    says="The risk and the empirical criterion differ by a linear empirical process.",
    assume=[SPACE, "n >= 1"],
    integers=["n"],
    claim=f"{EXCESS} == 2*{DRIFT} - ({GAIN})",
    uses=[
        functions.mean_linear.at(w="p_hat - p_star", u="p_hat", v="p_star", s=1, t=-1),
        Unfold("density_excess", "drift", "criterion"),
    ],
)

slope = paper.claim(
    "thm13.slope",
    place="proof of Theorem 13",
    says="A parabola that does not fall from its start has no negative slope there.",
    assume=["all(0 <= t*gain - t*(1 - t)*shift for t in reals if 0 <= t <= 1)"],
    claim="gain >= shift",
    uses=[
        Have("gain >= 0", at=["1"]),
        Cases(
            "gain < shift",
            then=[
                Let(s="(shift - gain)/(2*shift)"),
                Have("0 < s <= 1"),
                Have("0 <= s*gain - s*(1 - s)*shift", at=["s"]),
            ],
        ),
    ],
)

strong_convexity = paper.claim(
    "thm13.optimality",
    place="proof of Theorem 13",
    says="The criterion grows at least quadratically away from its minimiser.",
    assume=FITTED,
    integers=["n"],
    claim=f"{GAIN} >= {SHIFT}",
    uses=[
        Have("p_hat in T", by=[Unfold("is_estimate")]),
        Have(f"{GAIN} >= 0", by=[Unfold("is_estimate")], at=["p_star"]),
        Have(
            f"all(0 <= t*({GAIN}) - t*(1 - t)*{SHIFT} for t in reals if 0 <= t <= 1)",
            by=[
                Let(w="(1 - t)*p_hat + t*p_star"),
                Have("w in T", by=[Unfold("convex_set")], at=["p_hat", "p_star", "t"]),
                Have(
                    "criterion(value, p_hat, Z, n) <= criterion(value, w, Z, n)", by=[Unfold("is_estimate")], at=["w"]
                ),
                functions.along.at(u="p_hat", v="p_star"),
            ],
        ),
        slope.at(gain=GAIN, shift=SHIFT),
    ],
)

sign = paper.claim(
    "thm13.offset",
    place="proof of Theorem 13, first display",
    says="The excess risk is at most 2Ξ, with Ξ = (P - P_n)(p̂ - p_0*) - ½∫(p̂ - p_0*)² as printed.",
    assume=[*theorem_13.MODEL, "convex_set(T)", "is_nearest(p_star, T, p_0)", *FITTED[-2:]],
    integers=["n"],
    claim=f"{EXCESS} <= 2*(-{DRIFT} - {SHIFT}/2)",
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
    assume=FITTED,
    integers=["n"],
    claim=f"{EXCESS} <= 2*({DRIFT} - {SHIFT}/2)",
    uses=[criterion, strong_convexity],
)

NEGATED = "[[-value(u, z) for z in vectors] for u in vectors]"
FLIPPED = "[-eps[i] for i in integers]"
UPWARDS = f"deviation({NEGATED}, T, Z, n, Z_0)"

negated = paper.claim(
    "thm13.negated",
    place="proof of Theorem 13",
    says="Negating both the functions and the signs changes nothing that Theorem 12 assumes or gives as its bound.",
    assume=[*theorem_12.SETTING, "complexity(value, T, Z, eps, n) <= C"],
    integers=["n"],
    claim=f"signed_sample(Z, {FLIPPED}, n, Z_0) and class_peak({NEGATED}, T) <= b"
    f" and second_moment({NEGATED}, T, Z_0) <= v and complexity({NEGATED}, T, Z, {FLIPPED}, n) <= C",
    uses=[
        Have(
            f"signed_sample(Z, {FLIPPED}, n, Z_0)",
            by=[
                rademacher.sample,
                Have(
                    f"signs({FLIPPED}, n)",
                    by=[
                        Unfold("signs"),
                        Have("all(rademacher(-eps[i]) for i in range(n))", by=[Have("rademacher(eps[i])")]),
                    ],
                ),
                Have(f"independent(Z, {FLIPPED})"),
                Unfold("signed_sample"),
            ],
        ),
        Have(
            f"class_peak({NEGATED}, T) <= b", by=[Unfold("class_peak", "sup_norm")], using=["class_peak(value, T) <= b"]
        ),
        Have(
            f"second_moment({NEGATED}, T, Z_0) <= v",
            by=[Unfold("second_moment")],
            using=["second_moment(value, T, Z_0) <= v"],
        ),
        Have(
            f"complexity({NEGATED}, T, Z, {FLIPPED}, n) <= C",
            by=[Unfold("complexity", "signed_mean")],
            using=["complexity(value, T, Z, eps, n) <= C"],
        ),
    ],
)

upwards = paper.claim(
    "thm13.upwards",
    place="proof of Theorem 13",
    says="The deviation of the negated class bounds (P_n - P)u for each member u.",
    given={"u": "vector"},
    assume=[f"defined({UPWARDS})", "u in T", "E(value(u, Z_0)) == dot(u, p_0)", "n >= 1"],
    integers=["n"],
    claim=f"drift(value, u, p_0, Z, n) <= {UPWARDS}",
    uses=[
        Have(f"E(-value(u, Z_0)) - sample_mean({NEGATED}, u, Z, n) <= {UPWARDS}", by=[Unfold("deviation")], at=["u"]),
        Have(
            f"sample_mean({NEGATED}, u, Z, n) == -sample_mean(value, u, Z, n)",
            by=[Unfold("sample_mean")],
            using=["n >= 1"],
        ),
        Have("E(-value(u, Z_0)) == -dot(u, p_0)", using=["E(value(u, Z_0)) == dot(u, p_0)"]),
        Unfold("drift"),
    ],
)

LOCAL_DEVIATION = f"deviation({NEGATED}, localised(T, p_star, rho), Z, n, Z_0)"

peeling = paper.claim(
    "thm13.peeling",
    place="proof of Theorem 13",
    says="Shrunk into the local class, p̂ - p_0* is covered by its deviation.",
    assume=[
        *theorem_13.MODEL[:2],
        "convex_set(T)",
        "p_star in T",
        "p_hat in T",
        "rho > 0",
        "n >= 1",
        f"defined({LOCAL_DEVIATION})",
    ],
    integers=["n"],
    claim=f"{DRIFT} <= max(1, sqrt({SHIFT}/rho))*{LOCAL_DEVIATION}",
    uses=[
        Let(shift=SHIFT, k="max(1, sqrt(shift/rho))", u="(1/k)*(p_hat - p_star)"),
        Have("shift >= 0"),
        Have("k >= 1 and (1/k)**2*shift <= rho", using=["shift >= 0", "rho > 0"]),
        local_class.shrunk.at(u="p_hat", s="1/k"),
        Have(
            f"all(drift(value, y, p_0, Z, n) <= {LOCAL_DEVIATION} for y in localised(T, p_star, rho))",
            by=[functions.first_moment.at(u="y"), upwards.at(u="y", T="localised(T, p_star, rho)")],
        ),
        Have(f"drift(value, u, p_0, Z, n) <= {LOCAL_DEVIATION}", at=["u"]),
        functions.drift_linear.at(w="u", u="p_hat - p_star", v="p_star", s="1/k", t=0),
        Have(f"1/k*{DRIFT} <= {LOCAL_DEVIATION}"),
        Have(f"{DRIFT} <= k*{LOCAL_DEVIATION}", using=[f"1/k*{DRIFT} <= {LOCAL_DEVIATION}", "k >= 1"]),
    ],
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
        Let(H="localised(T, p_star, rho)"),
        Have("p_star in T", by=[Unfold("is_nearest")]),
        Have("p_hat in T", by=[Unfold("is_estimate")]),
        functions.peaks,
        Have("b >= 0", by=[functions.member_peak.at(u="p_star", z="p_star")]),
        Have("rho > 0 and rho >= t**2 and 2*(p + 8*b/3)*x/n <= rho/2"),
        Have("complexity(value, H, Z, eps, n) <= rho/16", by=[local_class.star_shaped.at(r="t**2", C="t**2/16")]),
        local_class.bounds,
        negated.at(T="H", b="2*b", v="p*rho", C="rho/16"),
        offset,
        theorem_12.printed.at(value=NEGATED, T="H", eps=FLIPPED, b="2*b", v="p*rho"),
        peeling,
        deviation_repaired,
        Let(top=LOCAL_DEVIATION, shift=SHIFT, gain=DRIFT),
        Have("top <= rho"),
        Have("shift >= 0"),
        Have(
            "gain - shift/2 <= rho",
            using=["top <= rho", "rho > 0", "shift >= 0", "gain <= max(1, sqrt(shift/rho))*top"],
        ),
    ],
    too_tight={"c": "1.9"},
)
printed_units = units(theorem_13.printed, {"t": 1, "p": 2, "b": 2}, 2)
