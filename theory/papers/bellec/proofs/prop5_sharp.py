"""The steps behind our sharper form of Proposition 5. They are model-derived."""

from theory import Have, Let, units
from theory.papers.bellec.proofs import prop1_sharp, prop5
from theory.papers.bellec.proofs.hulls import fact
from theory.papers.bellec.proofs.rounding import PLACE, TUNED
from theory.papers.bellec.statements import proposition_5

# Close to the best at L = 1, which is where γ is decided.
TUNING = {"w": "2*L", "a": "L + 1.6", "tau": "1.6*sqrt(L) - 0.4", "cost": "0.08*exp(1 - L)"}

tuning = fact(
    "prop5.sharp.tuning",
    "At the slope 1.6√L - 0.4, a vertex costs at most 0.08·exp(1 - L).",
    assume=["L >= 1"],
    let=TUNING,
    claim=" and ".join(TUNED),
    uses=[
        Let(q="exp(1 - L)"),
        Have("0 < q <= 1 and exp(-a) <= 0.075*q", using=["L >= 1"]),
        Have("0.075*q + exp(-0.08*q) <= 1", using=["0 < q <= 1"]),
        Have("exp(-cost) == exp(-0.08*q)", using=[]),
    ],
    **PLACE,
)

proposition_5.sharp.derive(
    [
        Have("B >= 1"),
        Have("L >= 1 and B*exp(1 - L) == 1", using=["B >= 1"]),
        prop5.area,
        Let(A="B*gamma*sqrt(L)", root="sqrt(L)", **TUNING),
        tuning,
        prop1_sharp.lattice_bound.at(S="R*sqrt(n)", s="t*sqrt(n)"),
        Have("root >= 1", using=["L >= 1"]),
        Have("2*A*cost == 0.16*gamma*root", using=["B*exp(1 - L) == 1"]),
        Let(v="2*A*cost"),
        Have("tau + sqrt(v) <= gamma*root/2", using=["v == 0.16*gamma*root", "root >= 1"]),
        prop5.rescaling.at(w="width(hull(mu, M), t*sqrt(n), g)"),
    ],
    too_tight={"gamma": "3.9"},
    spare=["M >= 2", "sigma > 0", "R > 0", "n >= 1"],
)
sharp_units = units(proposition_5.sharp, {"sigma": 1, "R": 1}, 2)
