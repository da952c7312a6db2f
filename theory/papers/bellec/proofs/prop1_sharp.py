"""The steps behind our sharper form of Proposition 1. They are model-derived."""

from theory import Have, Let, Pointwise
from theory.papers.bellec.proofs import envelope, hulls, prop1
from theory.papers.bellec.proofs.hulls import BALL, HULL, SIGNED, fact
from theory.papers.bellec.proofs.rounding import PLACE, TUNED, positive_price
from theory.papers.bellec.statements import proposition_1
from theory.papers.bellec.statements.proposition_1 import EQ4_BOUND
from theory.papers.textbook import suprema

penalty = fact(
    "lattice.penalty",
    "Inside the ball the offset's penalty is at most s², so an exponential moment of the offset bounds the width.",
    assume=["standard(g)", "reaches(T, s)", "sigma > 0", "E(exp(offset_sup(T, 0, sigma*g)/(2*sigma**2))) <= exp(C)"],
    claim="width(T, s, g) <= sigma*C + s**2/(2*sigma)",
    uses=[
        hulls.width_sign,
        Let(z="offset_sup(T, 0, sigma*g)/(2*sigma**2)", top="sigma*z + s**2/(2*sigma)"),
        Have(
            "all(dot(g, v) <= top for v in T if norm(v) <= s)",
            by=[
                suprema.offset_member.at(K="T", u="v", c="0", y="sigma*g"),
                Let(d="dot(g, v)", r="norm(v)", offset="offset_sup(T, 0, sigma*g)"),
                Have("d <= top", using=["2*sigma*d - r**2 <= offset", "0 <= r <= s", "sigma > 0"]),
            ],
        ),
        hulls.support_bound.at(y="g", B="top"),
        Have("z <= C - 1 + exp(-C)*exp(z)", using=["sigma > 0"]),
        Pointwise(
            "E(support(T, s, g)) <= sigma*exp(-C)*E(exp(z)) + (sigma*(C - 1) + s**2/(2*sigma))",
        ),
        Have("sigma*exp(-C)*E(exp(z)) <= sigma", using=["E(exp(z)) <= exp(C)", "sigma > 0"]),
    ],
    **PLACE,
)

lattice_bound = fact(
    "prop1.lattice",
    "For each tuning of the lattice, the width is at most τS + S√(2A·cost), where A = Ms²/S².",
    integers=["M"],
    assume=["standard(g)", "largest_norm(mu, M) <= S", "s > 0", f"reaches({HULL}, s)", "M*s**2 <= A*S**2", *TUNED],
    claim=f"width({HULL}, s, g) <= S*(tau + sqrt(2*A*cost))",
    uses=[
        hulls.each_norm,
        positive_price,
        Have("A > 0", using=["M*s**2 <= A*S**2", "M >= 1", "s > 0"]),
        Let(r="sqrt(2*A*cost)", sigma="s**2/(S*r)"),
        Have("r > 0 and r**2 == 2*A*cost", using=["A > 0", "cost > 0"]),
        Have("sigma > 0", using=["r > 0", "s > 0", "S > 0"]),
        envelope.wills.at(c="0"),
        penalty.at(T=HULL, C="tau*S/sigma + M*cost"),
        Have("2*M*s**2*cost <= S**2*r**2", using=["M*s**2 <= A*S**2", "r**2 == 2*A*cost", "cost > 0"]),
        Have(
            "sigma*(tau*S/sigma + M*cost) + s**2/(2*sigma) <= S*(tau + r)",
            using=["2*M*s**2*cost <= S**2*r**2", "r > 0", "s > 0", "S > 0"],
        ),
    ],
    **PLACE,
)

# One tuning gives the best constants of both Proposition 1 and Theorem 6, at the logarithm L.
TUNING = {"l": "sqrt(2*L)", "w": "L", "a": "L + log(L)", "tau": "l - 1/l", "cost": "1.3*exp(-L)/L"}

tuning = fact(
    "lattice.tuning",
    "At the slope √(2L) - 1/√(2L), a vertex costs at most 1.3·exp(-L)/L.",
    assume=["L >= 1"],
    let=TUNING,
    claim=" and ".join(TUNED),
    uses=[
        Let(q="exp(-L)/L", h="sqrt(2*w + 2)"),
        Have("0 < q <= 0.368 and exp(-a) == q", using=["L >= 1"]),
        Have("q + exp(-1.3*q) <= 1", using=["0 < q <= 0.368"]),
        Have("exp(-cost) == exp(-1.3*q)", using=["L >= 1"]),
        Have("1 <= l <= h and l**2 == 2*L", using=["L >= 1"]),
        Have("2*L - 1 <= tau*h", using=["1 <= l <= h", "l**2 == 2*L"]),
    ],
    **PLACE,
)

SQUARED = "2*max(1, log(6*A))"

by_area = fact(
    "prop1.sharp.area",
    "The width is at most R√(2·log₊(6A)), for any A that is at least Ms²/R².",
    integers=["M"],
    assume=["standard(g)", "largest_norm(mu, M) <= R", "s > 0", f"reaches({HULL}, s)", "M*s**2 <= A*R**2"],
    claim=f"width({HULL}, s, g) <= R*sqrt({SQUARED})",
    uses=[
        hulls.each_norm.at(S="R"),
        Have("A > 0", using=["M*s**2 <= A*R**2", "M >= 1", "s > 0"]),
        Let(L="max(1, log(6*A))", **TUNING),
        Have("L >= 1 and 6*A*exp(-L) <= 1", using=["A > 0"]),
        tuning,
        lattice_bound.at(S="R"),
        Have("0 <= 2*A*cost <= 1/(2*L)", using=["L >= 1", "6*A*exp(-L) <= 1", "A > 0"]),
        Have("sqrt(2*A*cost) <= 1/l", using=["0 <= 2*A*cost <= 1/(2*L)", "L >= 1"]),
    ],
    **PLACE,
)

proposition_1.sharp.derive(
    [
        Let(r="min(s, 1)", q="min(s**2, 1)", A="M*q", squared=SQUARED),
        Let(by_lattice=EQ4_BOUND, by_eq3="s*sqrt(min(n, M))"),
        Have("r > 0 and r**2 == q and q > 0", using=["s > 0"]),
        Have("1 <= max(1, log(6*A)) <= max(1, log(4*e*M*q))", using=["q > 0", "M >= 2"]),
        Have("sqrt(squared) <= by_lattice", using=["1 <= max(1, log(6*A)) <= max(1, log(4*e*M*q))"]),
        Have("width(T, s, g) <= by_lattice", by=[hulls.truncation.at(R=1), by_area.at(R=1, s="r")]),
        prop1.eq3,
    ],
    too_tight={"factor": "1.41"},
)


l1_dimension = fact(
    "l1.dimension",
    "The localized width of the image of an ℓ₁ ball is at most s√M.",
    assume=["standard(g)", "M >= 1", "R > 0", "s >= 0"],
    claim=f"width({BALL}, s, g) <= s*sqrt(M)",
    uses=[hulls.l1_width, hulls.l1_rank, hulls.rank_bound.at(mu="X"), prop1.by_rank.at(mu=SIGNED, M="2*M", d="M")],
    **hulls.LASSO,
)
