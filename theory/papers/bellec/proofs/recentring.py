"""A convex set seen from its best approximation of the true mean."""

from theory import Have, Let, Obtain, Unfold
from theory.papers.bellec.proofs import hulls
from theory.papers.bellec.proofs.hulls import HULL, fact
from theory.papers.textbook import bases, gaussian, suprema
from theory.papers.textbook import hulls as convex

PLACE = {"place": "proofs of Theorems 4, 6 and 7"}
BEST = f"projection({HULL}, f)"
POINTS = f"[1*(mu[j] - {BEST}) for j in integers]"
AROUND = f"recentred({HULL}, f)"

by_offset = fact(
    "thm6.sharp.offset",
    "The excess risk is at most the largest offset 2σg·v - |v|², over v in the recentred set.",
    assume=["closed_convex(T)", "n >= 1"],
    claim="excess(T, f, sigma, g, n) <= offset_sup(T, projection(T, f), sigma*g)/n and projection(T, f) in T",
    uses=[
        convex.is_projection.at(K="T", y="f"),
        convex.basic.at(K="T", c="projection(T, f)", z="f", y="sigma*g"),
        Let(gap="norm(projection(T, f + sigma*g) - f)**2 - norm(projection(T, f) - f)**2"),
        Have("excess(T, f, sigma, g, n) == gap/n", by=[Unfold("excess")], using=["n >= 1"]),
    ],
    **PLACE,
)

member = fact(
    "recentred.member",
    "Each point of the set gives one of the recentred set.",
    vectors="u",
    assume=["closed_convex(T)", "u in T"],
    claim="u - projection(T, f) in recentred(T, f)",
    uses=[convex.is_projection.at(K="T", y="f"), Unfold("recentred")],
    **PLACE,
)

origin = fact(
    "recentred.origin",
    "The recentred set holds 0, so every ball meets it.",
    assume=["closed_convex(T)", "s >= 0"],
    claim="reaches(recentred(T, f), s)",
    uses=[
        Let(c="projection(T, f)"),
        convex.is_projection.at(K="T", y="f"),
        member.at(u="c"),
        hulls.reached.at(u="c - c", T="recentred(T, f)"),
    ],
    **PLACE,
)

diameter = fact(
    "hull.diameter",
    "Two points of a hull are at most twice the largest norm apart.",
    vectors="uv",
    integers=["M"],
    assume=["largest_norm(mu, M) <= S", f"u in {HULL}", f"v in {HULL}"],
    claim="norm(u - v) <= 2*S",
    uses=[hulls.in_ball, hulls.in_ball.at(u="v")],
    **PLACE,
)

BEST_IN_HULL = [convex.closed, convex.is_projection.at(K=HULL, y="f")]

distance = fact(
    "hull.recentred",
    "Recentring at most doubles the norms.",
    vectors="u",
    integers=["M"],
    assume=["largest_norm(mu, M) <= S", f"u in {HULL}"],
    claim=f"norm(u - {BEST}) <= 2*S",
    uses=[hulls.each_norm, *BEST_IN_HULL, diameter.at(v=BEST)],
    **PLACE,
)

norms = fact(
    "recentred.norms",
    "The same, for the list of the recentred points.",
    integers=["M"],
    assume=["largest_norm(mu, M) <= S"],
    claim=f"largest_norm({POINTS}, M) <= 2*S",
    uses=[hulls.each_norm, *BEST_IN_HULL, hulls.in_ball.at(u=BEST), hulls.moved.at(r=1, c=BEST, B="2*S")],
    **PLACE,
)

SOURCE = Obtain(f"any(v == x - {BEST} for x in {HULL})", by=[Unfold("recentred")])

as_hull = fact(
    "recentred.hull",
    "The recentred hull is no wider than the hull of the recentred points.",
    integers=["M"],
    assume=["standard(g)", "M >= 1", "s >= 0"],
    let={"W": f"hull({POINTS}, M)"},
    claim=f"reaches(W, s) and width({AROUND}, s, g) <= width(W, s, g)",
    uses=[
        *BEST_IN_HULL,
        origin.at(T=HULL),
        Have(
            f"all(1*v in W and 1*norm(v) <= s for v in {AROUND} if norm(v) <= s)",
            by=[
                SOURCE,
                convex.moved.at(u="x", r=1, c=BEST),
            ],
        ),
        hulls.compared.at(T=AROUND, r=1, t="s"),
    ],
    **PLACE,
)

by_rank = fact(
    "recentred.rank",
    "It stays in the span of the points, which bounds its width.",
    integers=["M"],
    assume=["standard(g)", "M >= 1", "s >= 0", "span_dimension(mu, M) <= d"],
    claim=f"width({AROUND}, s, g) <= s*sqrt(d)",
    uses=[
        *BEST_IN_HULL,
        origin.at(T=HULL),
        Let(T=AROUND, K=hulls.PART),
        hulls.width_sign,
        hulls.NEAR,
        *hulls.basis(),
        suprema.hull_spanned.at(u=BEST, d="k"),
        Have(
            "all(projected(b, k, v) == v for v in K)",
            by=[
                SOURCE,
                suprema.hull_spanned.at(u="x", d="k"),
                Have(
                    "all(dot(y, projected(b, k, v)) == dot(y, v) for y in vectors)",
                    by=[
                        bases.symmetric.at(v="y", y="v", d="k"),
                        *(bases.adjoint.at(u=point, d="k") for point in ("x", BEST)),
                    ],
                ),
            ],
        ),
        gaussian.width_span.at(d="k"),
        Have("s*sqrt(k) <= s*sqrt(d)", using=["s >= 0", "0 <= k <= d"]),
    ],
    **PLACE,
)
