"""The steps behind Proposition 5."""

from theory import Fault, Have, Let, Witness, units
from theory.ledger.steps import Step
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import prop1
from theory.papers.bellec.statements import proposition_5
from theory.papers.bellec.statements.proposition_1 import FACTOR
from theory.papers.bellec.statements.proposition_5 import FIXED_POINT, GAMMA

reformulation = paper.claim(
    "prop5.reform",
    place="proof of Proposition 5",
    says="Proposition 1 in the notation of Proposition 5.",
    reading="g is standard normal here; the display multiplies by σ a vector that already has variance σ².",
    assume=[*proposition_5.SETTING, "r > 0", "reaches(hull(mu, M), r*sqrt(n))"],
    integers=["M", "n"],
    constants=FACTOR,
    claim="sigma*width(hull(mu, M), r*sqrt(n), g)/sqrt(n) <= factor*sigma*R*sqrt(log(4*e*M*min(1, r**2/R**2)))",
    expect="refuted",
    fault=Fault(
        "side condition",
        "log stands for the log₊ of Proposition 1. At the radius t* where it is used, the two agree.",
        repair="prop1.scaled",
        follows="thm6",
    ),
)

# B is Mσ/(R√n), which the proposition assumes to be at least 1.
STAR = "log(4*e*B*gamma*sqrt(log(e*B)))"

eq15 = paper.claim(
    "eq15",
    place="(15)",
    says="Inequality (15) as printed, at γ = 31, where B is Mσ/(R√n).",
    assume=["B >= 1"],
    constants=GAMMA,
    claim=f"64*{STAR} <= gamma**2/4*log(e*B)",
    witnesses=[Witness({"B": 1})],
    expect="refuted",
    fault=Fault(
        "typo", "64 stands for 16, as in the last line of the proof.", repair="eq15.repaired", follows="prop5.gamma31"
    ),
)

loglog = paper.claim(
    "prop5.loglog",
    place="proof of Proposition 5",
    says="The logarithm in (15) is at most (3/2 + log 4γ)·log(eB), where B is Mσ/(R√n).",
    assume=["B >= 1", "gamma >= 1"],
    claim=f"{STAR} <= (3/2 + log(4*gamma))*log(e*B)",
)

gamma31 = paper.claim(
    "prop5.gamma31",
    place="proof of Proposition 5, last line",
    says="The last step as printed: 64(3/2 + log 4γ) ≤ γ²/4 at γ = 31.",
    constants=GAMMA,
    claim="64*(3/2 + log(4*gamma)) <= gamma**2/4",
    expect="refuted",
    fault=Fault(
        "typo",
        "64 stands for 16, the square of Proposition 1's factor; γ = 31 is valid. As printed, the last step reads "
        "404.5 ≤ 240.25, and (15) fails too.",
        repair="prop5.gamma31.repaired",
        wording="Write 16 for 64, here and in (15).",
    ),
)

gamma31_repaired = paper.claim(
    "prop5.gamma31.repaired",
    place="proof of Proposition 5, last line",
    says="The last step of Proposition 5, with 16 for the printed 64.",
    constants={**GAMMA, **FACTOR},
    too_tight={"gamma": "19.3"},
    claim="factor**2*(3/2 + log(4*gamma)) <= gamma**2/4",
)

eq15_repaired = paper.claim(
    "eq15.repaired",
    place="(15)",
    says="Inequality (15) with 16 for 64.",
    assume=["B >= 1"],
    constants={**GAMMA, **FACTOR},
    too_tight={"gamma": "18"},
    claim=f"factor**2*{STAR} <= gamma**2/4*log(e*B)",
    uses=[Let(star=STAR, L="log(e*B)"), Have("L >= 1"), loglog, gamma31_repaired],
)

# Proposition 5 and its sharp form both reduce to a bound on the width at this value of Ms²/radius².
rescaling = paper.claim(
    "prop5.rescaling",
    place="proof of Proposition 5",
    says="At t*, Proposition 1 is asked for a width of γ√L/2 at Ms² = γB√L, in units of the largest norm.",
    assume=["sigma > 0", "R > 0", "n >= 1", "gamma > 0", "L >= 1", "w <= R*sqrt(n)*(gamma*sqrt(L)/2)"],
    spare=["L >= 1"],
    let={"t": FIXED_POINT["t"]},
    claim="sigma*w/n <= t**2/2",
)

area = paper.claim(
    "prop5.area",
    place="proof of Proposition 5",
    says="The value of Ms² at which Proposition 1 is used.",
    assume=["sigma > 0", "R > 0", "n >= 1", "gamma > 0", "L >= 1"],
    let={"B": FIXED_POINT["B"], "t": FIXED_POINT["t"]},
    claim="t*sqrt(n) > 0 and M*(t*sqrt(n))**2 <= B*gamma*sqrt(L)*(R*sqrt(n))**2",
)

PROOF: list[Step] = [
    Have("B >= 1"),
    Have("L >= 1", using=["B >= 1"]),
    area,
    Let(A="B*gamma*sqrt(L)", H="log(4*e*A)"),
    Have("A >= 1", using=["B >= 1", "L >= 1"]),
    Have("H >= 0", using=["A >= 1"]),
    prop1.by_area.at(R="R*sqrt(n)", s="t*sqrt(n)"),
    Have(f"H == {STAR}", using=["B >= 1", "L >= 1"]),
    eq15_repaired,
    Have(f"{FACTOR['factor']}*sqrt(H) <= gamma*sqrt(L)/2"),
    rescaling.at(w="width(hull(mu, M), t*sqrt(n), g)"),
]

proposition_5.printed.derive(
    PROOF, too_tight={"gamma": "18"}, spare=["t <= R", "sigma > 0", "R > 0", "n >= 1", "M >= 2"]
)
printed_units = units(proposition_5.printed, {"sigma": 1, "R": 1}, 2)

proposition_5.unrestricted.derive(PROOF, too_tight={"gamma": "18"}, spare=["sigma > 0", "R > 0", "n >= 1"])
