"""Section 3: least squares over a convex set, and the fixed point of a hull."""

from theory import Fault, Have, Let, Witness, units
from theory.papers.bellec import hulls, section2
from theory.papers.bellec.section2_2 import FACTOR
from theory.papers.bellec.vocabulary import paper

GAMMA = {"gamma": "31"}  # of Proposition 5

notes = [
    paper.uncheckable(
        "sec3.survey",
        place="Section 3, the list of related work",
        reason="It reports other papers. The range given there for p and p′ is garbled, possibly by the scan.",
    ),
    paper.uncheckable(
        "thm4.reference",
        place="after Theorem 4",
        reason="The oracle inequality meant by '(14)' is the conclusion of Theorem 4, which has no number.",
    ),
    paper.definition("eq13", place="(13)", says="The condition on t* in Theorem 4."),
    paper.definition("eq16", place="(16)", says="Inequality (14) again, written over the hull and not its weights."),
]

thm4 = paper.cited(
    "thm4",
    place="Theorem 4",
    says="A fixed point of the width around the best approximation bounds the excess risk of least squares.",
    reading="The paper applies it to no other closed convex sets than hulls.",
    restriction="Encoded for hulls of finitely many points only; it is printed for any closed convex set.",
    reference="Bellec, Sharp oracle inequalities for least squares estimators in shape restricted regression",
    assume=["dim(K) == n", "sigma > 0", "t > 0", "x > 0", "sigma*width(recentred(K, f), t*sqrt(n))/n <= t**2/2"],
    integers=["n"],
    claim="excess(K, f, sigma) <= 2*t**2 + 4*sigma**2*x/n",
    failure="exp(-x)",
)

thm4_units = units(thm4, {"sigma": 1, "t": 1}, 2)

POINTS = ["sigma > 0", "R > 0", "n >= 1", "M >= 2", "count(K) == M"]
SETTING = [*POINTS, "radius(K) <= R*sqrt(n)"]

reformulation = paper.claim(
    "prop5.reform",
    place="proof of Proposition 5",
    says="Proposition 1 in the notation of Proposition 5.",
    reading="g is standard normal here; the display multiplies by σ a vector that already has variance σ².",
    assume=[*SETTING, "r > 0"],
    integers=["M", "n"],
    constants=FACTOR,
    claim="sigma*width(K, r*sqrt(n))/sqrt(n) <= factor*sigma*R*sqrt(log(4*e*M*min(1, r**2/R**2)))",
    witnesses=[
        Witness(
            {"K": "l1_ball(basis(1, 1), 1)", "M": 2, "n": 1, "R": 1, "sigma": 1, "r": "sqrt(1/(8*e))"},
            model="The segment [-1, 1], at the radius where the logarithm vanishes.",
            uses=[
                hulls.basis.at(n=1, a=1),
                hulls.l1_points.at(X="basis(1, 1)", R=1),
                hulls.segment_width.at(s="r*sqrt(n)"),
                Have("log(4*e*M*min(1, r**2/R**2)) == 0"),
            ],
        )
    ],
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

FIXED_POINT = {"B": "M*sigma/(R*sqrt(n))", "L": "log(e*B)", "t": "sqrt(gamma*sigma*R*sqrt(L/n))"}
EQ14 = "sigma*width(K, t*sqrt(n))/n <= t**2/2"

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

PROOF = [
    Have("B >= 1"),
    Have("L >= 1", using=["B >= 1"]),
    area,
    Let(A="B*gamma*sqrt(L)", H="log(4*e*A)"),
    Have("A >= 1", using=["B >= 1", "L >= 1"]),
    Have("H >= 0", using=["A >= 1"]),
    section2.by_area.at(R="R*sqrt(n)", s="t*sqrt(n)"),
    Have(f"H == {STAR}", using=["B >= 1", "L >= 1"]),
    eq15_repaired,
    Have(f"{FACTOR['factor']}*sqrt(H) <= gamma*sqrt(L)/2"),
    rescaling.at(w="width(K, t*sqrt(n))"),
]

prop5 = paper.claim(
    "prop5",
    place="Proposition 5, (14)",
    says="t*² = 31σR√(log(eMσ/(R√n))/n) is a fixed point of the localized width of a hull of M points.",
    assume=[*SETTING, "R*sqrt(n) <= M*sigma", "t <= R"],
    spare=["t <= R", "sigma > 0", "R > 0", "n >= 1", "M >= 2"],
    integers=["M", "n"],
    constants=GAMMA,
    too_tight={"gamma": "18"},
    let=FIXED_POINT,
    claim=EQ14,
    uses=PROOF,
)

prop5_units = units(prop5, {"sigma": 1, "R": 1}, 2)

unrestricted = paper.claim(
    "prop5.unrestricted",
    place="Proposition 5",
    says="Proposition 5 without t* ≤ R, which the paper's own proof does not need.",
    assume=[*SETTING, "R*sqrt(n) <= M*sigma"],
    spare=["sigma > 0"],
    integers=["M", "n"],
    constants=GAMMA,
    too_tight={"gamma": "18"},
    let=FIXED_POINT,
    claim=EQ14,
    uses=PROOF,
)
