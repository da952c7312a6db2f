"""The steps behind our sharper form of Proposition 1. They are model-derived."""

from theory import Cases, Have, Let
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import hulls, lattice, prop1
from theory.papers.bellec.proofs.lattice import entropy
from theory.papers.bellec.statements import proposition_1
from theory.papers.bellec.statements.proposition_1 import EQ4_BOUND, SHARP_FACTOR

# With k = 1/4, which is close to the best where the two bounds cross.
LOGARITHMIC = "5/2*(1 + log(1 + 4*A))"
SQUARED = f"min(A, {LOGARITHMIC})"

by_area = paper.claim(
    "prop1.sharp.area",
    place="sharper results",
    says="The better of the dimension bound and the lattice bound, in terms of A = Ms²/R².",
    assume=["count(K) == M", "M >= 1", "radius(K) <= R", "R > 0", "s > 0", "M*s**2 <= A*R**2"],
    integers=["M"],
    claim=f"width(K, s) <= R*sqrt({SQUARED})",
    uses=[
        Have("A > 0"),
        Let(G=entropy("A/(1/4)"), logarithmic=LOGARITHMIC),
        Have("0 <= 2*(1 + 1/4)*G <= logarithmic", using=["A > 0"]),
        Have("width(K, s) <= R*sqrt(A)", by=[hulls.rank_bound, prop1.by_rank.at(d="M")]),
        Have("width(K, s) <= R*sqrt(logarithmic)", by=[lattice.lattice_bound.at(k="1/4")]),
    ],
)

prop1_arithmetic = paper.claim(
    "prop1.sharp.arithmetic",
    place="sharper results",
    says="The better of the dimension and lattice bounds is within a factor of the logarithm of (4), for A = Ms².",
    assume=["A > 0"],
    constants=SHARP_FACTOR,
    too_tight={"factor": "1.58"},
    claim=f"0 <= {SQUARED} <= factor**2*max(1, log(4*e*A))",
    uses=[
        Cases(
            "A <= 12.29",
            then=[Have("A <= factor**2*max(1, log(4*e*A))")],
            otherwise=[Have(f"0 <= {LOGARITHMIC} <= factor**2*log(4*e*A)")],
        )
    ],
)

proposition_1.sharp.derive(
    [
        Let(r="min(s, 1)", q="min(s**2, 1)", A="M*q", squared=SQUARED, log_plus="max(1, log(4*e*M*q))"),
        Let(by_lattice=EQ4_BOUND, by_eq3="s*sqrt(min(n, M))"),
        Have("r > 0 and r**2 == q and q > 0", using=["s > 0"]),
        Have("log_plus == max(1, log(4*e*A))", using=["q > 0", "M >= 2"]),
        Have(
            "width(K, s) <= by_lattice",
            by=[hulls.truncation.at(R=1), by_area.at(R=1, s="r"), prop1_arithmetic],
        ),
        prop1.eq3,
    ],
    too_tight={"factor": "1.58"},
)

tail_to_quantile = paper.claim(
    "prop1.limit.quantile",
    place="witnesses",
    says="A point whose upper tail is at least 1/N lies below the quantile of level exp(-1/N).",
    assume=["tail >= 1/N"],
    claim="1 - tail <= exp(-1/N)",
)

limit = paper.claim(
    "prop1.limit",
    place="our variant of Proposition 1 with a smaller factor",
    says="Inequality (4) with a factor just below √2. Nobody claims this: it shows how far the factor can fall.",
    assume=["count(K) == M", "M >= 2", "radius(K) <= 1", "s > 0"],
    integers=["M"],
    constants={"factor": "1.41"},
    claim=f"width(K, s) <= {EQ4_BOUND}",
    expect="refuted",
)
