"""The entropy of the lattice ℕ^M, which the sharper forms of Proposition 10 and Theorem 11 pay."""

from theory import Cases, Have, Let
from theory.papers.bellec.definitions import paper


def entropy(t: str) -> str:
    """G(t), the entropy of a geometric variable of mean t. The lattice costs m·G(M/m)."""
    return f"(({t})*log(1 + 1/({t})) + log(1 + ({t})))"


entropy_growth = paper.claim(
    "lattice.growth",
    place="sharper results",
    says="G(t), the entropy of a geometric variable of mean t, rises more slowly than log t.",
    assume=["0 < t <= u"],
    claim=f"0 < {entropy('t')} <= {entropy('u')} <= {entropy('t')} + log(u/t)",
    uses=[Have(f"0 < {entropy('t')}"), Have(f"{entropy('t')} <= {entropy('u')}")],
)

entropy_at_scale = paper.claim(
    "lattice.entropy",
    place="sharper results",
    says="At M/m = 1.3·B√L, the entropy G(M/m) is at most a multiple of the logarithm L.",
    assume=["B > 0", "L >= 1", "log(e*B) <= L"],
    spare=["B > 0"],
    let={"u": "1.3*B*sqrt(L)", "G": entropy("u")},
    claim="G <= 1.575*L",
    uses=[
        Let(G_0=entropy("1.3")),
        Have("G_0 <= 1.575", using=[]),
        Have("u > 0"),
        Cases(
            "u <= 1.3",
            then=[entropy_growth.at(t="u", u="1.3")],
            otherwise=[
                Have("log(u/1.3) == log(e*B) - 1 + log(L)/2", using=["B > 0", "L >= 1"]),
                Have("log(L) <= L - 1", using=["L >= 1"]),
                entropy_growth.at(t="1.3"),
            ],
        ),
    ],
)

tuning = paper.claim(
    "lattice.scale",
    place="sharper results",
    says="The m that balances the variance of rounding against the cost of the lattice.",
    assume=["sigma > 0", "R > 0", "M > 0", "L >= 1", "log(e*(M*sigma/R)) <= L"],
    spare=["sigma > 0", "R > 0", "M > 0"],
    constants={"coefficient": "3.73"},
    too_tight={"coefficient": "3.72"},
    let={"m": "R/(1.3*sigma*sqrt(L))", "G": entropy("M/m")},
    claim="m > 0 and R**2/m + 2*sigma**2*m*G <= coefficient*sigma*R*sqrt(L)",
    uses=[
        Let(B="M*sigma/R", u="1.3*B*sqrt(L)", G_u=entropy("u")),
        Have("m > 0 and B > 0"),
        Have("0 < M/m <= u", using=["sigma > 0", "R > 0", "M > 0", "L >= 1"]),
        Have("G <= 1.575*L", by=[entropy_at_scale, entropy_growth.at(t="M/m")]),
        Have(
            "R**2/m + 2*sigma**2*m*G <= coefficient*sigma*R*sqrt(L)",
            using=["G <= 1.575*L", "sigma > 0", "R > 0", "L >= 1"],
        ),
    ],
)
