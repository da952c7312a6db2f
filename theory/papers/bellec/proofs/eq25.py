"""The fixed points (25) and (26): they exist, and a radius meets their condition just where it is beyond them."""

from typing import Any

from theory import Cases, Claim, Have, Let, Pointwise, Unfold
from theory.papers.bellec.proofs import hulls, prop1_sharp
from theory.papers.bellec.proofs.hulls import BALL, SIGNED, fact
from theory.papers.bellec.statements.proposition_9 import R_N, S_N
from theory.papers.textbook import hulls as convex

SETTING = ["standard(g)", "M >= 1", "R > 0"]
ABOUT: dict[str, Any] = {"place": "(25) and (26)", "integers": ["M"]}

star_shaped = fact(
    "l1.star_shaped",
    "The width of an ℓ₁ ball rises with the radius, but no faster than in proportion.",
    assume=[*SETTING, "0 < s <= t"],
    claim=f"0 <= width({BALL}, s, g) <= width({BALL}, t, g) and s*width({BALL}, t, g) <= t*width({BALL}, s, g)",
    uses=[
        hulls.l1_closed,
        hulls.l1_width,
        Let(T=BALL, r="s/t"),
        Have("0 < r <= 1"),
        Have(
            "all(1*v in T and 1*norm(v) <= t for v in T if norm(v) <= s)",
        ),
        hulls.compared.at(W="T", r=1),
        Have(
            "all(r*v in T and r*norm(v) <= s for v in T if norm(v) <= t)",
            by=[
                convex.segment.at(K="T", u="0", t="r"),
                Have("r*v in T"),
                Have("r*norm(v) <= s", using=["norm(v) <= t", "0 < s <= t"]),
            ],
        ),
        hulls.compared.at(W="T", s="t", t="s"),
        Let(small="width(T, s, g)", large="width(T, t, g)"),
        Have("s*large <= t*small", using=["r*large <= small", "0 < s <= t"]),
    ],
    **ABOUT,
)

bounded = fact(
    "l1.bounded",
    "It stops rising at the largest norm in the ball.",
    assume=[*SETTING, "s >= 0"],
    claim=f"width({BALL}, s, g) <= R*largest_norm(X, M)*sqrt(M) and largest_norm(X, M) >= 0",
    uses=[
        Have("defined(largest_norm(X, M))", by=[Unfold("largest_norm")]),
        Let(S="largest_norm(X, M)", t="min(s, R*S)"),
        hulls.l1_norms,
        hulls.l1_width,
        hulls.truncation.at(mu=SIGNED, M="2*M", R="R*S"),
        Have("0 <= t <= R*S"),
        hulls.l1_width.at(s="t"),
        prop1_sharp.l1_dimension.at(s="t"),
        Have("t*sqrt(M) <= R*S*sqrt(M)", using=["t <= R*S", "M >= 1"]),
    ],
    **ABOUT,
)


def width(radius: str) -> str:
    return f"width(l1_ball(X, M, 2*R), {radius}, g)"


def _fixed_point(name: str, term: str, limit: str, setting: list[str], root: str) -> tuple[Claim, Claim, Claim]:
    """`limit` is what the width must not exceed at the radius {}. It is W at the radius `root`."""
    about: dict[str, Any] = {"place": f"({name[2:]})", "integers": ["M"]}
    word, assume = term.partition("(")[0], [*SETTING, "n >= 1", "gamma > 0", *setting]
    least = f"inf(r for r in interval(0, inf) if {width('r')} <= {limit.format('r')})"
    each_defined = Have(f"all({width('r')} >= 0 for r in interval(0, inf))", by=[hulls.l1_width.at(R="2*R", s="r")])
    exists = fact(
        f"{name}.sign",
        f"{word} exists, and is not negative.",
        assume=assume,
        claim=f"{term} >= 0 and {term} == {least}",
        uses=[
            each_defined,
            bounded.at(R="2*R", s=0),
            Let(W="2*R*largest_norm(X, M)*sqrt(M)"),
            Have("W >= 0"),
            Let(far=f"1 + {root}"),
            Have(f"far > 0 and W <= {limit.format('far')}", using=["W >= 0", "n >= 1", "gamma > 0", *setting]),
            bounded.at(R="2*R", s="far"),
            Have(f"{width('far')} <= {limit.format('far')}"),
            Pointwise(f"{least} >= 0", at=["far"]),
            Unfold(word),
        ],
        **about,
    )
    below = fact(
        f"{name}.infimum",
        f"{word} lies between 0 and any radius that meets its condition.",
        assume=[*assume, "u > 0", f"{width('u')} <= {limit.format('u')}"],
        claim=f"0 <= {term} <= u",
        uses=[exists, Have(f"{least} <= u", at=["u"])],
        **about,
    )
    scalars = ["n >= 1", "gamma > 0", *setting]
    beyond = fact(
        f"{name}.beyond",
        f"Every radius from {word} on meets its condition.",
        assume=[*assume, "u > 0", f"u >= {term}"],
        claim=f"{width('u')} <= {limit.format('u')}",
        uses=[
            exists,
            Let(W=width("u")),
            Cases(
                f"W > {limit.format('u')}",
                then=[
                    Let(far=root),
                    Have("far > u", using=[f"W > {limit.format('u')}", "u > 0", *scalars]),
                    Pointwise(
                        f"{least} >= far",
                        by=[
                            Let(w=width("r")),
                            Cases(
                                "r <= u",
                                then=[
                                    star_shaped.at(R="2*R", s="r", t="u"),
                                    Have(
                                        f"W <= {limit.format('u')}",
                                        using=["r*W <= u*w", f"w <= {limit.format('r')}", "0 < r <= u", *scalars],
                                    ),
                                ],
                                otherwise=[
                                    star_shaped.at(R="2*R", s="u", t="r"),
                                    Have("r >= far", using=[f"0 <= W <= {limit.format('r')}", "r > 0", *scalars]),
                                ],
                            ),
                        ],
                    ),
                ],
            ),
        ],
        **about,
    )
    return exists, below, beyond


r_exists, r_below, r_beyond = _fixed_point("eq25", R_N, "gamma*{}*sqrt(n)", [], "W/(gamma*sqrt(n))")
s_exists, s_below, s_beyond = _fixed_point(
    "eq26", S_N, "gamma*{}**2*sqrt(n)/sigma", ["sigma > 0"], "sqrt(W*sigma/(gamma*sqrt(n)))"
)

one_column = fact(
    "l1.one_column",
    "One column of norm 1 gives the width s·E|g|.",
    assume=["standard(g)", "M >= 1", "norm(X[0]) == 1", "0 <= s <= R"],
    claim=f"width({BALL}, s, g) >= s*sqrt(2/pi)",
    uses=[
        Let(T=BALL),
        *(hulls.l1_axis.at(k=0, t=t) for t in ("s", "-s")),
        hulls.two_sided.at(u="s*X[0]"),
    ],
    **ABOUT,
)

s_above = fact(
    "eq26.above",
    "So it keeps s_n from being small.",
    assume=[*SETTING, "n >= 1", "gamma > 0", "sigma > 0", "norm(X[0]) == 1", "a <= 2*R", "2*a*gamma*sqrt(n) <= sigma"],
    claim=f"{S_N} >= a",
    uses=[
        s_exists,
        Cases(
            f"{S_N} < a",
            then=[
                Have("a > 0"),
                s_beyond.at(u="a"),
                one_column.at(R="2*R", s="a"),
                Have(
                    "gamma*a**2*sqrt(n)/sigma < a*sqrt(2/pi)",
                    using=["2*a*gamma*sqrt(n) <= sigma", "a > 0", "sigma > 0", "n >= 1"],
                ),
            ],
        ),
    ],
    place="(26)",
    integers=["M"],
)
