"""The multiplier part of A for a finite subgaussian dictionary, at all the centres near one of small noise."""

from theory import Cases, Have, Let, Pointwise, Unfold, Unlikely
from theory.ledger.steps import Step
from theory.papers.mendelson.definitions import IN_L2, U, paper
from theory.papers.mendelson.proofs import basics, counting, finite, lemma1_7, risks, subgaussian
from theory.papers.mendelson.proofs.finite import PLACE, on_members
from theory.papers.textbook import multipliers, norms

SUBGAUSSIAN = [IN_L2, "subgaussian(P, differences(U), L)", "L >= 1"]

residual = paper.claim(
    "thm4_1.residual",
    place=PLACE,
    says="The noise level is the norm of the residual, and its square is at least the risk.",
    assume=["noise(P, Y, u, q) <= s", "q >= 2"],
    claim="0 <= lp(u(P) - Y(P), q) == noise(P, Y, u, q) and risk(P, Y, u) <= s**2",
    uses=[
        Have("lp(u(P) - Y(P), q) == noise(P, Y, u, q)", by=[Unfold("noise", "lp_norm", "lp")]),
        norms.lyapunov.at(X="u(P) - Y(P)", p=2),
        norms.mean_square.at(X="u(P) - Y(P)"),
        Have("risk(P, Y, u) == lp(u(P) - Y(P), 2)**2", by=[Unfold("risk")]),
    ],
)


def difference(f: str, g: str) -> list[Step]:
    """The difference of two midpoints is in U - U, and its norm is their distance."""
    return [
        basics.on_midpoints.at(K="F"),
        risks.distance.at(K="U", f=f, g=g),
        basics.difference_in.at(K="U", f=f, g=g),
    ]


noise_near = paper.claim(
    "thm4_1.minkowski",
    place=PLACE,
    says="By Minkowski's inequality, the noise level changes with the centre by at most L√q times the distance.",
    assume=[*SUBGAUSSIAN, "q >= 2", "u0 in U", "v in U", "noise(P, Y, v, q) <= s", "dist(P, u0, v) <= d"],
    let=U,
    claim="noise(P, Y, u0, q) <= s + L*sqrt(q)*d",
    uses=[
        *difference("u0", "v"),
        subgaussian.norm.at(K="differences(U)", f="u0 - v", p="q"),
        residual.at(u="v"),
        norms.minkowski.at(X="v(P) - Y(P)", Y="u0(P) - v(P)"),
        Have("L*sqrt(q)*l2(P, u0 - v) <= L*sqrt(q)*d", using=["l2(P, u0 - v) <= d", "L >= 1", "q >= 2"]),
        Let(X="v(P) - Y(P) + (u0(P) - v(P))"),
        norms.moment.at(B="s + L*sqrt(q)*d"),
        Have("E(abs(u0(P) - Y(P))**q) == E(abs(X)**q)", using=["E(abs(X)**q) <= (s + L*sqrt(q)*d)**q", "q >= 2"]),
        Unfold("noise", "lp_norm", "lp"),
    ],
)


def squares(f: str, g: str = "Y") -> str:
    return f"sum(({f}(Z[i]) - {g}(Z[i]))**2 for i in range(N))"


SAMPLE = ["iid(Z, N, P)", "N >= 1", "q > 2", "r > 0", "theta > 0"]
SCALE = {**U, "B": "3*L*sqrt(q/(q - 2))"}
CENTRE = ["u0 in U", "noise(P, Y, u0, q) <= s", "s > 0", "rho*r >= 62*theta*s*B"]
CALM = f"{squares('u0')} <= 2*N*s**2"
CLOSE = "abs(emp_corr(Z, N, Y, u0, u) - corr(P, Y, u0, u)) <= rho*max(r**2, dist(P, u, u0)**2)"
PRODUCTS = "sum((u0(Z[i]) - Y(Z[i]))*(u(Z[i]) - u0(Z[i])) for i in range(N))"

within = paper.claim(
    "thm4_1.within",
    place=PLACE,
    says="The algebra of the next result.",
    assume=[
        *("N >= 1", "r > 0", "theta > 0", "s > 0", "B > 0", "rho*r >= 62*theta*s*B", "d >= 0", "A <= 2*N*s**2"),
        "abs(x - N*m) <= theta*(B*R)*(61*N*s + A/(2*s))",
    ],
    let={"R": "max(d, r)"},
    claim="abs(x/N - m) <= rho*max(r**2, d**2)",
    uses=[
        Have("R >= r and R**2 == max(r**2, d**2)"),
        Have("61*N*s + A/(2*s) <= 62*N*s"),
        Have("abs(x - N*m) <= theta*(B*R)*(62*N*s)"),
        Have("abs(x/N - m) <= 62*theta*s*B*R", using=["abs(x - N*m) <= theta*(B*R)*(62*N*s)", "N >= 1"]),
        Have("rho > 0"),
        Have("62*theta*s*B*R <= rho*R**2", using=["rho*r >= 62*theta*s*B", "R >= r", "r > 0", "rho > 0"]),
    ],
)

STATED = [
    Have(
        "corr(P, Y, u0, u) == E((u0(P) - Y(P))*(u(P) - u0(P)))",
        by=[risks.expansion.at(K="U", f="u", g="u0"), Unfold("corr")],
    ),
    Have(f"emp_corr(Z, N, Y, u0, u) == {PRODUCTS}/N", by=[Unfold("emp_corr")]),
]

one_pair = paper.claim(
    "thm4_1.one_pair",
    place=PLACE,
    says="If the residuals of u₀ are not large on the sample, their correlation with one u - u₀ is nearly right.",
    assume=[*SUBGAUSSIAN, *SAMPLE, *CENTRE, "u in U"],
    let=SCALE,
    claim=f"implies({CALM}, {CLOSE})",
    failure="2*exp(-N*theta**2)",
    uses=[
        *difference("u", "u0"),
        *STATED,
        Let(R="max(dist(P, u, u0), r)", c="q/(2*(q - 2))/(B*R)**2"),
        Have("B > 0 and B**2 == 9*L**2*q/(q - 2)", using=["L >= 1", "q > 2"]),
        Have("R > 0"),
        Have("c*(15*(L*R)**2) <= 1", using=["B**2 == 9*L**2*q/(q - 2)", "B > 0", "R > 0", "L >= 1", "q > 2"]),
        subgaussian.exponential.at(K="differences(U)", f="u - u0"),
        Have(
            "exp(q/(2*(q - 2))*((u(P) - u0(P))/(B*R))**2) == exp(c*(u(P) - u0(P))**2)",
            using=["B > 0", "R > 0", "q > 2"],
        ),
        norms.dominated.at(X="exp(q/(2*(q - 2))*((u(P) - u0(P))/(B*R))**2)", Y="exp(c*(u(P) - u0(P))**2)", m=14),
        residual.at(u="u0"),
        norms.moment.at(X="u0(P) - Y(P)", B="s"),
        multipliers.products.at(n="N", g="u0 - Y", f="u - u0", b="B*R"),
        Have(
            f"implies({CALM}, {CLOSE})",
            by=[within.at(x=PRODUCTS, m="corr(P, Y, u0, u)", A=squares("u0"), d="dist(P, u, u0)")],
        ),
    ],
)

WITHIN = "multiplier_within(P, Y, F, Z, N, u0, r, rho)"
IS_STATED = lemma1_7.stated.at(D="Z", kappa="rho")

one_centre = paper.claim(
    "thm4_1.one_centre",
    place=PLACE,
    says="By a union bound, so are their correlations with all u - u₀.",
    assume=[*SUBGAUSSIAN, *SAMPLE, *CENTRE, "at_most(F, M)"],
    let=SCALE,
    claim=f"implies({CALM}, {WITHIN})",
    failure="M**2*(2*exp(-N*theta**2))",
    uses=[
        IS_STATED,
        counting.sizes,
        Have(
            "all(dist(P, u, u0) >= 0 and defined(corr(P, Y, u0, u)) and defined(emp_corr(Z, N, Y, u0, u)) for u in U)",
            by=[*difference("u", "u0")[:2], *STATED],
        ),
        Have(
            f"all(Pr(not implies({CALM}, {CLOSE})) <= 2*exp(-N*theta**2) for u in U)",
            by=[Unlikely(f"Pr(not implies({CALM}, {CLOSE})) <= 2*exp(-N*theta**2)", by=[one_pair])],
        ),
        finite.uniformly.at(K="U", M="M**2", good=on_members(f"implies({CALM}, {CLOSE})", "u"), p="2*exp(-N*theta**2)"),
        Have(f"implies({CALM}, {WITHIN})", by=[Have(f"all({CLOSE} for u in U)"), Unfold("multiplier_within")]),
    ],
)

# The centre v has a small noise level, and sigma bounds it both in the mean and on the sample.
WIDE = {**SCALE, "s": "33*L*sqrt(q)*sigma"}
ANCHOR = ["at_most(F, M)", "M >= 1", "theta <= 1", "v in U", "noise(P, Y, v, q) <= sigma", "sigma > 0", CENTRE[-1]]
QUIET = f"{squares('v')} <= 2*N*sigma**2"
NEAR = f"implies({QUIET} and dist(P, u0, v) <= 6*sigma, {WITHIN})"

near_centre = paper.claim(
    "thm4_1.near_centre",
    place=PLACE,
    says="The residuals of a centre near v are those of v plus a subgaussian function, so they are not large either.",
    assume=[*SUBGAUSSIAN, *SAMPLE, *ANCHOR, "u0 in U"],
    let=WIDE,
    claim=NEAR,
    failure="3*M**2*exp(-N*theta**2)",
    uses=[
        IS_STATED,
        *difference("u0", "v"),
        Cases(
            "dist(P, u0, v) <= 6*sigma",
            then=[
                Let(b="15*(L*(6*sigma))**2"),
                Have(
                    "s > 0 and b > 0 and sigma + L*sqrt(q)*(6*sigma) <= s and 2*sigma**2 + 4*b <= s**2",
                    using=["L >= 1", "q > 2", "sigma > 0"],
                ),
                Have("exp(-N) <= M**2*exp(-N*theta**2)", using=["0 < theta <= 1", "N >= 1", "M >= 1"]),
                noise_near.at(s="sigma", d="6*sigma"),
                subgaussian.exponential.at(K="differences(U)", f="u0 - v", R="6*sigma", c="1/b"),
                Pointwise(f"{squares('u0')} <= 2*{squares('v')} + 2*{squares('u0', 'v')}"),
                Have("N*(2*sigma**2 + 4*b) <= N*s**2", using=["2*sigma**2 + 4*b <= s**2", "N >= 1"]),
                multipliers.light_squares.at(n="N", f="u0 - v"),
                one_centre,
            ],
        ),
    ],
)

ALL_NEAR = f"all(implies(dist(P, u0, v) <= 6*sigma, {WITHIN}) for u0 in U)"

multiplier = paper.claim(
    "thm4_1.multiplier",
    place=PLACE,
    says="The multiplier part of A holds at all centres near v at once, at a radius that the noise level at v sets.",
    assume=[*SUBGAUSSIAN, *SAMPLE, *ANCHOR, "noise(P, Y, v, q)**q <= p*sigma**q"],
    let=WIDE,
    claim=f"{QUIET} and {ALL_NEAR}",
    failure="p + 3*M**4*exp(-N*theta**2)",
    uses=[
        counting.sizes,
        residual.at(u="v", s="sigma"),
        norms.power.at(X="v(P) - Y(P)"),
        Have(f"all(dist(P, u0, v) >= 0 and defined({WITHIN}) for u0 in U)", by=[IS_STATED, *difference("u0", "v")[:2]]),
        Let(chance="3*M**2*exp(-N*theta**2)"),
        Have(
            f"all(Pr(not {NEAR}) <= chance for u0 in U)", by=[Unlikely(f"Pr(not {NEAR}) <= chance", by=[near_centre])]
        ),
        finite.uniformly.at(K="U", M="M**2", good=on_members(NEAR, "u0"), p="chance"),
        multipliers.heavy_squares.at(n="N", f="v - Y", S="sigma"),
    ],
)
