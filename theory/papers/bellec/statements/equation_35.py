"""The fixed point (35). The paper's K is called `scale` here, and B is MK/(R√n)."""

from theory import Exists, Fault
from theory.papers.bellec.processes import paper
from theory.papers.bellec.statements import proposition_10
from theory.papers.bellec.statements.proposition_10 import FEASIBLE, PROCESS

PRINTED_SCALE, REPAIRED_SCALE = "max(b, sqrt(L))", "max(sqrt(b), sqrt(L))"
FIXED_POINT = {"B": "M*scale/(R*sqrt(n))", "log_eB": "log(e*B)", "r": "sqrt(C*scale*R*sqrt(log_eB/n))"}
EQ35 = f"{PROCESS} <= r**2/16"

printed = paper.claim(
    "eq35",
    place="(35)",
    says="Whenever MK > R√n, r*² = CKR√(log(eMK/(R√n))/n) is a fixed point of the Rademacher process.",
    reading="The range r ≤ R of Proposition 10 is not assumed, since the text says 'as long as MK > R√n'. The other "
    "hypotheses are read as in Proposition 10.",
    assume=[*proposition_10.SETTING, "M*scale > R*sqrt(n)", FEASIBLE],
    integers=["M", "n"],
    exists={"C": Exists()},
    let={"scale": PRINTED_SCALE, **FIXED_POINT},
    claim=EQ35,
    expect="refuted",
    fault=Fault(
        "side condition",
        "The fixed point (35) drops Proposition 10's condition r ≤ R, and without it no constant C works. The repair "
        "also corrects K, which is a separate slip.",
        repair="eq35.repaired",
        wording="Add the condition r* ≤ R to the conclusion drawn for (35).",
    ),
)

EQ35_SETTING = [*proposition_10.SETTING, "M*scale > R*sqrt(n)", "r <= R", FEASIBLE]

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
    expect="refuted",
    fault=Fault(
        "typo",
        "With the printed K, no C works for small b, even if r* ≤ R.",
        repair="eq35.repaired",
        follows="eq35.scale",
    ),
)

repaired = paper.claim(
    "eq35.repaired",
    place="(35)",
    says="With K = max(√b, √L) and r* ≤ R, r* is a fixed point of the Rademacher process.",
    assume=EQ35_SETTING,
    integers=["M", "n"],
    exists={"C": Exists(value="575")},
    let={"scale": REPAIRED_SCALE, **FIXED_POINT},
    claim=EQ35,
)

sharp = paper.claim(
    "eq35.sharp",
    place="(35)",
    says="The repaired fixed point (35) with a small explicit C.",
    assume=EQ35_SETTING,
    integers=["M", "n"],
    constants={"C": "91"},
    let={"scale": REPAIRED_SCALE, **FIXED_POINT},
    claim=EQ35,
)
