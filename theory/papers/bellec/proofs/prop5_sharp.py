"""The steps behind our sharper form of Proposition 5. They are model-derived."""

from theory import Cases, Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import prop1_sharp, prop5
from theory.papers.bellec.proofs.prop1_sharp import LOGARITHMIC, SQUARED
from theory.papers.bellec.statements import proposition_5
from theory.papers.bellec.statements.proposition_5 import SHARP_GAMMA

prop5_arithmetic = paper.claim(
    "prop5.sharp.arithmetic",
    place="sharper results",
    says="What replaces (15) when the sharp width is used, where B is Mσ/(R√n).",
    assume=["B >= 1"],
    constants=SHARP_GAMMA,
    too_tight={"gamma": "5.6"},
    let={"A": "B*gamma*sqrt(log(e*B))"},
    claim=f"0 <= {SQUARED} <= gamma**2/4*log(e*B)",
    uses=[
        Have("A > 0"),
        Have(f"0 <= {LOGARITHMIC}", using=["A > 0"]),
        Cases(
            "B <= 1.753",
            then=[Have("16*B**2 <= gamma**2*log(e*B)"), Have("A <= gamma**2/4*log(e*B)")],
            otherwise=[Have(f"{LOGARITHMIC} <= gamma**2/4*log(e*B)", using=["B > 1.753"])],
        ),
    ],
)

proposition_5.sharp.derive(
    [
        Have("B >= 1"),
        Have("L >= 1", using=["B >= 1"]),
        prop5.area,
        Let(A="B*gamma*sqrt(L)", squared=SQUARED),
        prop1_sharp.by_area.at(R="R*sqrt(n)", s="t*sqrt(n)"),
        prop5_arithmetic,
        Have("sqrt(squared) <= gamma*sqrt(L)/2"),
        prop5.rescaling.at(w="width(K, t*sqrt(n))"),
    ],
    too_tight={"gamma": "5.6"},
    spare=["M >= 2", "sigma > 0"],
)
sharp_units = units(proposition_5.sharp, {"sigma": 1, "R": 1}, 2)
