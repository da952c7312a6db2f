"""The steps behind Proposition 9."""

from theory import Cases, Exists, Fault, Have, Let, Witness, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import eq25, hulls, prop1, prop1_sharp
from theory.papers.bellec.proofs.eq25 import width
from theory.papers.bellec.proofs.hulls import SIGNED
from theory.papers.bellec.proofs.prop1_sharp import SQUARED
from theory.papers.bellec.statements import proposition_5, proposition_9
from theory.papers.bellec.statements.proposition_1 import FACTOR
from theory.papers.bellec.statements.proposition_5 import GAMMA
from theory.papers.bellec.statements.proposition_9 import (
    C_3,
    C_4,
    C_5,
    C_6,
    DESIGN,
    DIAGONAL,
    R_CASES,
    R_N,
    S_CASES,
    S_N,
)

# The ℓ₁ ball of radius 2R, as the hull of its 2M vertices.
VERTICES = {"mu": "signed(X, M, 2*R)", "M": "2*M", "R": "2*R"}

as_hull = paper.claim(
    "prop9.hull",
    place="(29)",
    says="The expectation (29) is the width of the hull of 2M points of norm at most R.",
    assume=["standard(g)", DIAGONAL, "R > 0", "s >= 0"],
    integers=["M"],
    let={"T": f"hull({SIGNED}, 2*M)"},
    claim=f"M >= 1 and largest_norm({SIGNED}, 2*M) <= R and reaches(T, s) "
    "and width(l1_ball(X, M, R), s, g) == width(T, s, g)",
    uses=[hulls.each_norm.at(mu="X", S=1), hulls.l1_norms.at(S=1), hulls.l1_width],
)

by_dimension = paper.claim(
    "prop9.dimension",
    place="proof of Proposition 9",
    says="The expectation (29) is at most r√M.",
    assume=["standard(g)", "M >= 1", "R > 0", "r > 0"],
    integers=["M"],
    claim=f"{width('r')} <= r*sqrt(M)",
    uses=[prop1_sharp.l1_dimension.at(R="2*R", s="r")],
)

columns = paper.claim(
    "prop9.columns",
    place="proof of Proposition 9",
    says="The columns of Σ lie in the unit ball, as Proposition 1 needs.",
    assume=[DIAGONAL, "0 <= j < M"],
    integers=["M", "j"],
    claim="sum(dot(X[i], X[j])**2 for i in range(M)) <= 1",
    expect="refuted",
    fault=Fault(
        "typo",
        "The columns of Σ^(1/2) are meant, not those of Σ.",
        repair="prop9.columns.repaired",
        wording="Take the columns of Σ^(1/2).",
    ),
)

columns_repaired = paper.claim(
    "prop9.columns.repaired",
    place="proof of Proposition 9",
    says="The columns of Σ^(1/2) and their negatives lie in the unit ball.",
    assume=[DIAGONAL],
    integers=["M"],
    claim="largest_norm(signed(X, M, 1), 2*M) <= 1",
    uses=[hulls.l1_norms.at(R=1, S=1)],
)

EQ30_LOG = "max(1, log(4*e*M*(r/(2*R))**2))"

eq30_step = paper.claim(
    "eq30.step",
    place="(30)",
    says="What Proposition 1 gives for 2M points at the radius r/(2R) is at most the right side of (30).",
    reading="The radius is r/(2R), as in the line before. With the r/R of the display the step fails by more.",
    assume=["M >= 1", "R > 0", "r > 0"],
    integers=["M"],
    claim=f"max(1, log(4*e*(2*M)*min((r/(2*R))**2, 1))) <= {EQ30_LOG}",
    witnesses=[Witness({"M": 2, "R": 1, "r": 1})],
    expect="refuted",
    fault=Fault(
        "remark",
        "The hull has 2M points, so Proposition 1 gives 8eM, not 4eM. (30) is true all the same, by its sharp form.",
        repair="eq30",
    ),
)

eq30 = paper.claim(
    "eq30",
    place="(30)",
    says="The width of the hull of the 2M signed columns, at the printed radius r/R.",
    reading="The columns are those of Σ^(1/2).",
    assume=["standard(g)", DIAGONAL, "R > 0", "r > 0"],
    integers=["M"],
    constants=FACTOR,
    too_tight={"factor": "2"},
    claim=f"2*R*width(l1_ball(X, M, 1), r/R, g) <= 2*factor*R*sqrt({EQ30_LOG})",
    uses=[
        as_hull.at(R=1, s="r/R"),
        Let(A="2*M*(r/R)**2", squared=SQUARED, log_plus=EQ30_LOG),
        Have("A > 0"),
        Have("log_plus == max(1, log(e*A/2))", using=["M >= 1", "R > 0", "r > 0"]),
        Have("1 <= squared <= factor**2*log_plus", using=["A > 0", "log_plus == max(1, log(e*A/2))"]),
        prop1_sharp.by_area.at(mu="signed(X, M, 1)", M="2*M", R=1, s="r/R"),
        Have("1*sqrt(squared) <= factor*sqrt(log_plus)", using=["1 <= squared <= factor**2*log_plus"]),
    ],
)

algebra = paper.claim(
    "prop9.algebra",
    place="after (30)",
    says="The algebra that the proof leaves out for r_n, with D = M/(γ²n) and r² = c·R²·log(eD)/(γ²n).",
    assume=["D >= 1"],
    constants={"c": "510", **FACTOR},
    too_tight={"c": "500"},
    claim="4*factor**2*log(4*e*(c/2*D*log(e*D))) <= c*log(e*D)",
)

r_from_width = paper.claim(
    "prop9.r_from_width",
    place="after (30)",
    says="A bound 2R√y on the width at r² = 4R²y/(γ²n) bounds r_n.",
    assume=[*DESIGN, "y > 0", f"{width('r')} <= 2*R*sqrt(y)"],
    integers=["M"],
    let={"r": "2*R*sqrt(y)/(gamma*sqrt(n))"},
    claim=f"{R_N}**2 <= 4*R**2*y/(gamma**2*n)",
    uses=[eq25.r_below.at(u="r")],
)

eq27 = paper.claim(
    "eq27",
    place="(27), first case",
    says="For n up to c₄M, r_n² is at most of order R²·log(M/n)/n, whatever Σ.",
    assume=[*DESIGN, DIAGONAL, "n <= c_4*M"],
    spare=["M >= 1"],
    integers=["M", "n"],
    exists={**C_3, **C_4},
    too_tight={"c_3": "400/gamma**2"},
    claim=f"{R_N}**2 <= c_3*R**2/n*log(c_3*M/n)",
    uses=[
        Let(D="M/(gamma**2*n)", L="log(e*D)", y="510/4*L", r="2*R*sqrt(y)/(gamma*sqrt(n))", A="510/2*D*L"),
        Let(H="log(4*e*A)", printed_log="log(c_3*M/n)"),
        Have("D >= 1"),
        Have("L >= 1", using=["D >= 1"]),
        Have("y > 0 and A >= 1"),
        Have("H >= 0", using=["A >= 1"]),
        algebra,
        as_hull.at(R="2*R", s="r"),
        prop1.by_area.at(**VERTICES, s="r"),
        Have(f"{FACTOR['factor']}*sqrt(H) <= sqrt(y)"),
        r_from_width,
        Have("L <= printed_log", using=["M >= 1", "n >= 1", "gamma > 0"]),
    ],
)
eq27_units = units(eq27, {"R": 1}, 2)

eq27_zero = paper.claim(
    "eq27.zero",
    place="(27), second case",
    says="For n above c₄M, r_n is 0.",
    assume=[*DESIGN, "n > c_4*M"],
    spare=["n >= 1"],
    integers=["M", "n"],
    exists=C_4,
    too_tight={"c_4": "0.9/gamma**2"},
    claim=f"{R_N}**2 <= 0",
    uses=[
        eq25.r_exists,
        # If r_n were positive, half of it would meet the condition too.
        Cases(f"{R_N} > 0", then=[Let(r=f"{R_N}/2"), by_dimension, eq25.r_below.at(u="r")]),
    ],
)

width_bound = paper.claim(
    "prop9.width",
    place="proof of Proposition 9, last display",
    says="Both bounds of Proposition 1, for the expectation in (26).",
    assume=["standard(g)", DIAGONAL, "R > 0", "r > 0"],
    integers=["M"],
    exists={"c": Exists(value="11")},
    too_tight={"c": "8.3"},
    let={"log_plus": EQ30_LOG},
    claim=f"{width('r')} <= c*min(r*sqrt(M), R*sqrt(log_plus))",
    uses=[
        as_hull.at(R="2*R", s="r"),
        Let(q="(r/(2*R))**2", doubled="max(1, log(4*e*(2*M)*min(q, 1)))"),
        Have("q > 0"),
        Have("log_plus >= 1 and 1 <= doubled <= 1.7*log_plus", using=["q > 0", "M >= 1"]),
        prop1.scaled.at(**VERTICES, s="r"),
        by_dimension,
    ],
)

s_from_fixed_point = paper.claim(
    "prop9.s_from_fixed_point",
    place="proof of Proposition 9",
    says="The condition on s_n is that of Proposition 5 for one observation with noise level σ/(2γ√n).",
    assume=[*DESIGN, "sigma > 0", "t > 0", f"sigma/(2*gamma*sqrt(n))*{width('t*sqrt(1)')}/1 <= t**2/2"],
    integers=["M"],
    claim=f"{S_N}**2 <= t**2",
    uses=[eq25.s_below.at(u="t*sqrt(1)")],
)

eq28 = paper.claim(
    "eq28",
    place="(28), first case",
    says="For n up to c₆σ²M²/R², s_n² is at most of order σR√(log(Mσ/(R√n))/n), whatever Σ.",
    assume=[*DESIGN, DIAGONAL, "sigma > 0", "n <= c_6*sigma**2*M**2/R**2"],
    integers=["M", "n"],
    exists={**C_5, **C_6},
    too_tight={"c_5": "30/gamma + 1/gamma**2"},
    claim=f"{S_N}**2 <= c_5*R*sigma/sqrt(n)*sqrt(log(c_5*M*sigma/(sqrt(n)*R)))",
    uses=[
        Let(noise="sigma/(2*gamma*sqrt(n))", B="2*M*noise/(2*R*sqrt(1))", L="log(e*B)"),
        Let(t=f"sqrt({GAMMA['gamma']}*noise*(2*R)*sqrt(L/1))", printed_log="log(c_5*M*sigma/(sqrt(n)*R))"),
        Have("noise > 0"),
        Have("B >= 1"),
        Have("L >= 1", using=["B >= 1"]),
        Have("L <= printed_log", using=["M >= 1", "n >= 1", "R > 0", "gamma > 0", "sigma > 0"]),
        as_hull.at(R="2*R", s="t*sqrt(1)"),
        proposition_5.unrestricted.at(**VERTICES, sigma="noise", n=1),
        s_from_fixed_point,
        Have(
            "t**2 <= c_5*R*sigma/sqrt(n)*sqrt(printed_log)",
            using=["1 <= L <= printed_log", "n >= 1", "R > 0", "gamma > 0", "sigma > 0"],
        ),
    ],
)
eq28_units = units(eq28, {"sigma": 1, "R": 1}, 2)

s_by_dimension = paper.claim(
    "eq28.dimension",
    place="proof of Proposition 9",
    says="For every n, s_n² is at most σ²M/(γ²n).",
    assume=[*DESIGN, "sigma > 0"],
    integers=["M", "n"],
    claim=f"{S_N}**2 <= sigma**2*M/(gamma**2*n)",
    uses=[Let(s="sigma*sqrt(M)/(gamma*sqrt(n))"), Have("s > 0"), by_dimension.at(r="s"), eq25.s_below.at(u="s")],
)

eq28_large = paper.claim(
    "eq28.large",
    place="(28), second case",
    says="For n above c₆σ²M²/R², s_n² is at most of order σ²M/n.",
    assume=[*DESIGN, "sigma > 0", "n > c_6*sigma**2*M**2/R**2"],
    spare=["n > c_6*sigma**2*M**2/R**2", "n >= 1"],
    integers=["M", "n"],
    exists={**C_5, **C_6},
    claim=f"{S_N}**2 <= c_5*sigma**2*M/n",
    uses=[s_by_dimension],
)

proposition_9.printed.derive(
    [
        Have(R_CASES, by=[Cases("n <= c_4*M", then=[eq27], otherwise=[eq27_zero])]),
        Have(S_CASES, by=[Cases("n <= threshold", then=[eq28], otherwise=[eq28_large])]),
    ]
)
