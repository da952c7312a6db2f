"""The steps behind (35)."""

from theory import Fault, Have, Let, Witness, units
from theory.papers.bellec.processes import paper
from theory.papers.bellec.proofs import prop10_sharp
from theory.papers.bellec.proofs.prop10_sharp import COEFFICIENTS
from theory.papers.bellec.statements import equation_35, proposition_10
from theory.papers.bellec.statements.equation_35 import FIXED_POINT, PRINTED_SCALE, REPAIRED_SCALE
from theory.papers.bellec.statements.proposition_10 import EQ32_TERMS, PROP10_CONSTANT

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
        "typo",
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
printed_units = units(
    equation_35.printed,
    {"b": 2, "L": 2, "R": 1},
    2,
    expect="refuted",
    fault=Fault("typo", "b and √L have different units.", repair="eq35.repaired.units", follows="eq35.scale"),
)

equation_35.repaired.derive(
    [
        Have("scale > 0"),
        area,
        radius_repaired,
        Let(k="log(C) + 3/2", **EQ32_TERMS),
        Have("logarithm >= 0"),
        terms,
        Have(f"{PROP10_CONSTANT}*max(sqrt(k)/C, k/C**2) <= 1/16", using=[]),
        proposition_10.printed,
    ],
    too_tight={"C": "500"},
    spare=["M >= 2", "n >= 1", "R > 0"],
)
repaired_units = units(equation_35.repaired, {"b": 2, "L": 2, "R": 1}, 2)

equation_35.sharp.derive(
    [
        Have("scale > 0"),
        area,
        Let(k="log(C) + 1", **EQ32_TERMS),
        Have("0 <= log(C) + log_eB + log(log_eB)/2 <= k*log_eB", using=["log_eB >= 1"]),
        terms,
        Have(f"{COEFFICIENTS['c_1']}*(sqrt(k)/C) + {COEFFICIENTS['c_2']}*(k/C**2) <= 1/16", using=[]),
        prop10_sharp.two_terms,
    ],
    too_tight={"C": "90"},
    spare=["M >= 2", "n >= 1", "R > 0"],
)
