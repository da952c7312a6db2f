"""Section 5: the fixed point (35). The paper's K is called `scale` here, and B is MK/(R√n)."""

from theory import Exists, Fault, Have, Let, Witness, units
from theory.papers.bellec import hulls, section5
from theory.papers.bellec.section5 import EQ32_TERMS, PROCESS, PROP10_CONSTANT, SETTING
from theory.papers.bellec.vocabulary import paper

PRINTED_SCALE, REPAIRED_SCALE = "max(b, sqrt(L))", "max(sqrt(b), sqrt(L))"
FIXED_POINT = {"B": "M*scale/(R*sqrt(n))", "log_eB": "log(e*B)", "r": "sqrt(C*scale*R*sqrt(log_eB/n))"}
EQ35 = f"{PROCESS} <= r**2/16"
POSITIVE = ["C >= 1", "scale > 0", "R > 0", "n >= 1"]
LOGLOG_SETTING = [*POSITIVE, "M*scale > R*sqrt(n)"]
LOGLOG = "log(e*(M*r**2/R**2)) <= (log(C) + 3/2)*log_eB"

radius = paper.claim(
    "eq35.radius",
    place="the choice of r after (35)",
    says="The bound on the logarithm of (32), for r as first defined: without 1/√n.",
    assume=LOGLOG_SETTING,
    integers=["M", "n"],
    let={**FIXED_POINT, "r": "sqrt(C*scale*R*sqrt(log_eB))"},
    claim=LOGLOG,
    witnesses=[Witness({"C": 1, "scale": 1, "R": 1, "n": 100, "M": 11})],
    expect="refuted",
    fault=Fault(
        "typo",
        "r² lacks the factor 1/√n, which the final formula for r*² has.",
        repair="eq35.radius.repaired",
        wording="Divide the first definition of r² by √n.",
    ),
)

area = paper.claim(
    "eq35.area",
    place="after (35)",
    says="At r*, the logarithm of (32) is log C + log(eB) + ½·log log(eB), and r* is at least R/√M.",
    assume=LOGLOG_SETTING,
    let=FIXED_POINT,
    claim="log_eB >= 1 and r > 0 and M >= 0 and R/sqrt(M) <= r"
    " and log(e*(M*r**2/R**2)) == log(C) + log_eB + log(log_eB)/2",
    uses=[
        Have("B >= 1 and M > 0"),
        Have("log_eB >= 1", using=["B >= 1"]),
        Have("r > 0"),
        Let(A="M*r**2/R**2"),
        Have("A == C*B*sqrt(log_eB)", using=["log_eB >= 1", *POSITIVE]),
        Have("A >= 1"),
        Have("R/sqrt(M) <= r", using=["A >= 1", "M > 0", "r > 0", "R > 0"]),
        Have("log(e*A) == log(e*(C*B*sqrt(log_eB)))", using=["A == C*B*sqrt(log_eB)", "A >= 1"]),
        Have(
            "log(e*(C*B*sqrt(log_eB))) == log(C) + log(e*B) + log(log_eB)/2", using=["B >= 1", "C >= 1", "log_eB >= 1"]
        ),
    ],
)

radius_repaired = paper.claim(
    "eq35.radius.repaired",
    place="the choice of r after (35)",
    says="The bound on the logarithm of (32), for r* as finally defined.",
    assume=LOGLOG_SETTING,
    let=FIXED_POINT,
    claim=LOGLOG,
    uses=[
        area,
        Have("log(C) + log_eB + log(log_eB)/2 <= (log(C) + 3/2)*log_eB", using=["log_eB >= 1", "C >= 1"]),
    ],
)

second_term = paper.claim(
    "eq35.scale",
    place="the choice of K after (35)",
    says="At r*, the second term of (32) is at most (log C + 3/2)·r*²/C², for K = max(b, √L).",
    assume=["M >= 2", "n >= 1", "b > 0", "L > 0", "R > 0", "C >= 1", "M*scale > R*sqrt(n)", "r <= R"],
    integers=["M", "n"],
    let={"scale": PRINTED_SCALE, **FIXED_POINT, **EQ32_TERMS},
    claim="second <= (log(C) + 3/2)/C**2*r**2",
    witnesses=[Witness({"b": "1/4", "L": "1/16", "R": 1, "n": 1, "M": 5, "C": 1})],
    expect="refuted",
    fault=Fault(
        "side condition",
        "After (35), K = max(b, √L) has probably lost a root: the step needs K = max(√b, √L). As printed it fails for "
        "small b.",
        repair="eq35.scale.repaired",
        wording="Set K = max(√b, √L).",
    ),
)

terms = paper.claim(
    "eq35.scale.repaired",
    place="the choice of K after (35)",
    says="With K = max(√b, √L), the terms of (32) are at most √k·r*²/C and k·r*²/C², if its logarithm is at most "
    "k·log(eB). The paper's k is log C + 3/2.",
    assume=["b > 0", "L > 0", "R > 0", "n >= 1", "C >= 1", "log_eB >= 1", "0 <= logarithm <= k*log_eB"],
    let={"scale": REPAIRED_SCALE, "r": FIXED_POINT["r"], "first": EQ32_TERMS["first"], "second": EQ32_TERMS["second"]},
    claim="first <= sqrt(k)/C*r**2 and second <= k/C**2*r**2",
    uses=[
        Have("scale > 0 and scale >= sqrt(L) and scale**2 >= b"),
        Have("k >= 0"),
        Have("r**2 == C*scale*R*sqrt(log_eB/n)"),
        Have("sqrt(logarithm/n) <= sqrt(k)*sqrt(log_eB/n)"),
    ],
)

eq35 = paper.claim(
    "eq35",
    place="(35)",
    says="Whenever MK > R√n, r*² = CKR√(log(eMK/(R√n))/n) is a fixed point of the Rademacher process.",
    reading="The range r ≤ R of Proposition 10 is not assumed, since the text says 'as long as MK > R√n'.",
    assume=[*SETTING, "M*scale > R*sqrt(n)"],
    integers=["M", "n"],
    exists={"C": Exists()},
    let={"scale": PRINTED_SCALE, **FIXED_POINT},
    claim=EQ35,
    witnesses=[
        Witness(
            {"H": "spikes(N**2, 1)", "Q": "basis(N**2, 1/N)", "M": "N**2", "n": 1, "b": 1, "R": "1/N", "L": 1},
            let={"N": "floor(C**2 + 1/C) + 2"},
            model="One draw from many equally likely points, and their indicators. The process is 1; r*² tends to 0.",
            uses=[
                Have("N >= 2 and N >= C**2 and N*C >= 1"),
                Have("scale == 1", using=[]),
                Have("1 <= log_eB <= 3*N", using=["N >= 2"]),
                Have("r**2 == C*sqrt(log_eB)/N and r >= 0", using=["1 <= log_eB", "N >= 2", "C > 0", "scale == 1"]),
                Have("1/N <= r and r**2 < 16"),
                hulls.basis.at(n="M", a="R"),
                section5.spikes.at(a="R"),
                section5.spikes_once.at(a="R"),
            ],
        )
    ],
    expect="refuted",
    fault=Fault(
        "side condition",
        "The fixed point (35) drops Proposition 10's condition r ≤ R, and without it no constant C works. The repair "
        "also corrects K, which is a separate slip.",
        repair="eq35.repaired",
        wording="Add the condition r* ≤ R to the conclusion drawn for (35).",
    ),
)

EQ35_SETTING = [*SETTING, "M*scale > R*sqrt(n)", "r <= R"]

in_range = paper.claim(
    "eq35.in_range",
    place="(35) for r* ≤ R",
    says="With the printed K = max(b, √L), r* is a fixed point at least when r* ≤ R.",
    reading="The most lenient reading, in which the range of Proposition 10 is taken as understood.",
    assume=EQ35_SETTING,
    integers=["M", "n"],
    exists={"C": Exists()},
    let={"scale": PRINTED_SCALE, **FIXED_POINT},
    claim=EQ35,
    witnesses=[
        Witness(
            {"H": "spikes(N**2, b)", "Q": "basis(N**2, 1/N)", "M": "N**2", "n": 1, "b": "b", "R": "R", "L": "b**2"},
            let={"D": "ceil(C + 1/C)", "N": "D**3", "b": "D/N**2", "R": "1/(C*D)"},
            model="One draw from many equally likely points, and low spikes at them. The process is their height b, "
            "and r*² is below 16b.",
            uses=[
                Have("D >= 2 and D >= C and C*D >= 1"),
                Have("N >= 2", using=["D >= 2"]),
                Have("b > 0 and R > 0"),
                Have("scale == b", using=["b > 0"]),
                Have("B == C*D**2", using=["scale == b", "D >= 2", "N >= 2", "C > 0"]),
                Have("2 <= B <= D**3", using=["B == C*D**2", "D >= 2", "D >= C", "C*D >= 1"]),
                Have("1 <= log_eB <= D**2", using=["2 <= B <= D**3", "D >= 2"]),
                Have(
                    "r**2 == sqrt(log_eB)/N**2 and r >= 0",
                    using=["scale == b", "1 <= log_eB", "D >= 2", "N >= 2", "C > 0"],
                ),
                Have(
                    "1/N <= r and r**2 <= b",
                    using=["r**2 == sqrt(log_eB)/N**2", "r >= 0", "1 <= log_eB <= D**2", "D >= 2", "N >= 2", "C > 0"],
                ),
                Have("b <= R**2 and 1/N <= R", using=["D >= C", "D >= 2", "N >= 2", "C > 0"]),
                hulls.basis.at(n="M", a="1/N"),
                section5.spikes.at(a="1/N"),
                section5.spikes_once.at(a="1/N"),
            ],
        )
    ],
    expect="refuted",
    fault=Fault(
        "typo",
        "With the printed K, no C works for small b, even if r* ≤ R.",
        repair="eq35.repaired",
        follows="eq35.scale",
    ),
)

printed_units = units(
    eq35,
    {"b": 2, "L": 2, "R": 1},
    2,
    expect="refuted",
    fault=Fault("typo", "b and √L have different units.", repair="eq35.repaired.units", follows="eq35.scale"),
)

eq35_repaired = paper.claim(
    "eq35.repaired",
    place="(35)",
    says="With K = max(√b, √L) and r* ≤ R, r* is a fixed point of the Rademacher process.",
    assume=EQ35_SETTING,
    spare=["M >= 2", "n >= 1", "R > 0"],
    integers=["M", "n"],
    exists={"C": Exists(value="575")},
    too_tight={"C": "500"},
    let={"scale": REPAIRED_SCALE, **FIXED_POINT},
    claim=EQ35,
    uses=[
        Have("scale > 0"),
        area,
        radius_repaired,
        Let(k="log(C) + 3/2", **EQ32_TERMS),
        Have("logarithm >= 0"),
        terms,
        Have(f"{PROP10_CONSTANT}*max(sqrt(k)/C, k/C**2) <= 1/16", using=[]),
        section5.prop10,
    ],
)

eq35_units = units(eq35_repaired, {"b": 2, "L": 2, "R": 1}, 2)
