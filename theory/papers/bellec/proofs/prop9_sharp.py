"""The steps behind our sharper form of Proposition 9. They are model-derived."""

from theory import Cases, Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import prop1_sharp, prop9
from theory.papers.bellec.proofs.prop1_sharp import SQUARED
from theory.papers.bellec.statements import proposition_5, proposition_9
from theory.papers.bellec.statements.proposition_9 import (
    DESIGN,
    DIAGONAL,
    R_BOUND,
    R_CONSTANT,
    S_BOUND,
    S_CONSTANT,
    S_LOG,
)

arithmetic = paper.claim(
    "prop9.sharp.arithmetic",
    place="sharper results",
    says="The algebra for r_n with the sharp width, where D = M/(γ²n).",
    assume=["D >= 1"],
    constants=R_CONSTANT,
    too_tight={"c": "37"},
    let={"y": "c/4*log(e*D)", "A": "2*D*y"},
    claim=f"0 <= {SQUARED} <= y",
    uses=[Have("A > 0"), Have("2 <= 2*log(6*A) <= y", using=["D >= 1"])],
)

r_bound = paper.claim(
    "prop9.sharp.r",
    place="Proposition 9, (27)",
    says="An explicit bound on r_n. For n above M/γ² it is 0, by bellec.eq27.zero.",
    assume=[*DESIGN, DIAGONAL],
    integers=["M", "n"],
    constants=R_CONSTANT,
    too_tight={"c": "37"},
    claim=R_BOUND,
    uses=[
        Let(D="M/(gamma**2*n)", log_plus="max(1, log(e*D))"),
        Have("log_plus >= 1"),
        Cases(
            "D < 1",
            then=[prop9.eq27_zero],
            otherwise=[
                Let(L="log(e*D)", y="c/4*L", r="2*R*sqrt(y)/(gamma*sqrt(n))", A="2*D*y", squared=SQUARED),
                Have("L >= 1", using=["D >= 1"]),
                Have("y > 0"),
                arithmetic,
                prop9.as_hull.at(R="2*R", s="r"),
                prop1_sharp.by_area.at(**prop9.VERTICES, s="r"),
                prop9.r_from_width,
            ],
        ),
    ],
)
r_units = units(r_bound, {"R": 1}, 2)

s_bound = paper.claim(
    "prop9.sharp.s",
    place="Proposition 9, (28)",
    says="An explicit bound on s_n, for every n.",
    assume=[*DESIGN, DIAGONAL, "sigma > 0"],
    integers=["M", "n"],
    constants=S_CONSTANT,
    too_tight={"c_s": "3.9"},
    claim=S_BOUND,
    uses=[
        Let(noise="sigma/(2*gamma*sqrt(n))", B="2*M*noise/(2*R*sqrt(1))", log_plus=S_LOG),
        Let(by_dimension="sigma**2*M/(gamma**2*n)", by_width="c_s/gamma*sigma*R*sqrt(log_plus/n)"),
        Have("noise > 0"),
        Have("log_plus >= 1"),
        prop9.s_by_dimension,
        Cases(
            "B < 1",
            then=[
                Have(
                    "by_dimension <= by_width",
                    using=["B < 1", "log_plus >= 1", "n >= 1", "R > 0", "gamma > 0", "sigma > 0"],
                )
            ],
            otherwise=[
                Let(L="log(e*B)", t="sqrt(c_s*noise*(2*R)*sqrt(L/1))"),
                Have("L >= 1", using=["B >= 1"]),
                Have("L <= log_plus", using=["M >= 1", "n >= 1", "R > 0", "gamma > 0", "sigma > 0"]),
                prop9.as_hull.at(R="2*R", s="t*sqrt(1)"),
                proposition_5.sharp.at(**prop9.VERTICES, sigma="noise", n=1),
                prop9.s_from_fixed_point,
                Have("t**2 <= by_width", using=["1 <= L <= log_plus", "n >= 1", "R > 0", "gamma > 0", "sigma > 0"]),
            ],
        ),
    ],
)
s_units = units(s_bound, {"sigma": 1, "R": 1}, 2)

proposition_9.sharp.derive([r_bound, s_bound], too_tight={"c": "37", "c_s": "3.9"})
