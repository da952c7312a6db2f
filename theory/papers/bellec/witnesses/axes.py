"""Orthonormal points, on which the counterexamples to the bounds on widths and on least squares are built."""

from typing import Any

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.proofs import hulls
from theory.papers.bellec.proofs.hulls import fact
from theory.papers.textbook import bases, gaussian, normal
from theory.papers.textbook import hulls as convex

AXES: dict[str, Any] = {"place": "witnesses", "integers": ["M"]}
BASIS = {"b": "vector[]"}

unit = fact(
    "model.axis",
    "Each orthonormal vector has length 1.",
    given={**BASIS, "j": "integer"},
    assume=["orthonormal(b, M)", "0 <= j < M"],
    claim="norm(b[j]) == 1",
    uses=[Have("dot(b[j], b[j]) == 1", by=[Unfold("orthonormal")], at=["j"])],
    **AXES,
)

unit_columns = fact(
    "model.axes",
    "So their largest norm is 1.",
    given=BASIS,
    assume=["orthonormal(b, M)", "M >= 1"],
    claim="largest_norm(b, M) == 1 and norm(b[0]) == 1",
    uses=[Have("all(norm(b[j]) <= 1 for j in range(M))", by=[unit]), unit.at(j=0), hulls.all_norms.at(mu="b", S=1)],
    **AXES,
)


def dimension(n: str | int) -> Have:
    return Have(f"space_dimension({n})", by=[Unfold("space_dimension")], at=["b"])


COLUMNS = "[r*b[j] for j in integers]"

stretched = fact(
    "model.stretched",
    "Orthonormal vectors, each multiplied by r, have the largest norm r.",
    given=BASIS,
    assume=["orthonormal(b, M)", "M >= 1", "r > 0"],
    claim=f"largest_norm({COLUMNS}, M) == r and norm(r*b[0]) == r",
    uses=[
        Have("all(norm(r*b[j]) == r for j in range(M))", by=[unit]),
        Have("norm(r*b[0]) == r", at=["0"]),
        hulls.all_norms.at(mu=COLUMNS, S="r"),
    ],
    **AXES,
)

segment = fact(
    "model.segment",
    "The localized width of the segment between ±b is at least s·E|g|.",
    given=BASIS,
    place="witnesses",
    assume=["standard(g)", "orthonormal(b, 1)", "0 <= s <= 1"],
    claim="width(l1_ball(b, 1, 1), s, g) >= s*sqrt(2/pi)",
    uses=[
        Let(T="l1_ball(b, 1, 1)"),
        unit.at(M=1, j=0),
        *(hulls.l1_axis.at(X="b", M=1, R=1, k=0, t=t) for t in ("s", "-s")),
        hulls.two_sided.at(u="s*b[0]"),
    ],
)

own_projection = fact(
    "model.interior",
    "A point of a closed convex set is its own projection.",
    place="witnesses",
    vectors="y",
    assume=["closed_convex(T)", "y in T"],
    claim="projection(T, y) == y",
    uses=[convex.obtuse.at(K="T", v="y")],
)

far_end = fact(
    "model.segment_end",
    "Seen from one end, the segment between ±b reaches to the distance 2.",
    place="witnesses",
    given=BASIS,
    assume=["orthonormal(b, 1)"],
    let={"T": "l1_ball(b, 1, 1)"},
    claim="-1*b[0] in T and norm(-1*b[0] - projection(T, 1*b[0])) == 2",
    uses=[
        unit.at(M=1, j=0),
        hulls.l1_closed.at(X="b", M=1, R=1),
        *(hulls.l1_axis.at(X="b", M=1, R=1, k=0, t=t) for t in (1, -1)),
        own_projection.at(y="1*b[0]"),
    ],
)

SQUARES = bases.squares("{y}", d="M")

inside = fact(
    "model.cross_polytope",
    "A cross-polytope holds each vector whose length is small beside it, since |y|₁ ≤ (M + |y|₂²)/2.",
    given=BASIS,
    vectors="y",
    assume=["orthonormal(b, M)", "projected(b, M, y) == y", "r > 0", "M + norm(y)**2 <= 2*r*R", "M >= 0"],
    claim=f"y in l1_ball({COLUMNS}, M, R)",
    uses=[
        Let(beta="[dot(y, b[j])/r for j in integers]", X=COLUMNS, squares=SQUARES.format(y="y")),
        bases.parseval.at(d="M"),
        Have("squares == norm(y)**2"),
        Pointwise(
            f"{hulls.SIZE} <= 1/(2*r)*squares + 1/(2*r)*sum(1 for j in range(M))",
            by=[Let(z="dot(y, b[j])"), Have("abs(z/r) <= 1/(2*r)*z**2 + 1/(2*r)*1", using=["r > 0"])],
        ),
        Have("sum(1 for j in range(M)) == M"),
        Have(
            "all(dot(z, y) == sum(beta[j]*dot(z, X[j]) for j in range(M)) for z in vectors)",
            by=[
                bases.expansion.at(v="z", d="M"),
                Pointwise(
                    "sum(beta[j]*dot(z, X[j]) for j in range(M)) == sum(dot(y, b[j])*dot(z, b[j]) for j in range(M))"
                ),
            ],
        ),
        hulls.in_l1_ball.at(u="y"),
    ],
    **AXES,
)

long_enough = fact(
    "model.chi_square",
    "In 16 dimensions, the squared length of the noise is seldom below 5.",
    place="witnesses",
    given=BASIS,
    assume=["standard(g)", "orthonormal(b, 16)"],
    claim="norm(projected(b, 16, g))**2 >= 5",
    failure="1/5",
    uses=[
        gaussian.cochran.at(d=16),
        Have(
            "all(normal(dot(g, b[i]), 0, 1) for i in range(16))", by=[unit.at(M=16, j="i"), gaussian.along.at(u="b[i]")]
        ),
        normal.chi_square_lower.at(X="[dot(g, b[i]) for i in integers]", a=0, b=16, s=-5),
        bases.parseval.at(d=16, y="g"),
        Let(total="sum(-dot(g, b[i])**2 for i in range(16))"),
        Have("total == -norm(projected(b, 16, g))**2"),
        Have(
            "Pr(norm(projected(b, 16, g))**2 < 5) <= Pr(total >= -5)", using=["total == -norm(projected(b, 16, g))**2"]
        ),
    ],
)

interior_fit = fact(
    "model.interior_fit",
    "Around a true mean 0 deep inside a cross-polytope, least squares fits all of the noise.",
    place="witnesses",
    given=BASIS,
    assume=["standard(g)", "orthonormal(b, 16)", "all(projected(b, 16, u) == u for u in vectors)", "R >= 7", "f == 0"],
    let={"T": "l1_ball([4*b[j] for j in integers], 16, R)"},
    claim="excess(T, f, 1, g, 16) >= 5/16",
    failure="1/4",
    uses=[
        hulls.l1_closed.at(X="[4*b[j] for j in integers]", M=16),
        own_projection.at(y="f"),
        convex.is_projection.at(K="T", y="f + 1*g"),
        Have("projected(b, 16, g) == g and projected(b, 16, f + 1*g) == f + 1*g", at=["g", "f + 1*g"]),
        Let(fit="projection(T, f + 1*g)"),
        Have("excess(T, f, 1, g, 16) == (norm(fit - f)**2 - norm(projection(T, f) - f)**2)/16", by=[Unfold("excess")]),
        long_enough,
        gaussian.projection_tail.at(d=16, x=4),
        Have("5 <= norm(g)**2 <= 40"),
        inside.at(M=16, r=4, y="f + 1*g"),
        own_projection.at(y="f + 1*g"),
        Have(
            "norm(fit - f)**2 - norm(projection(T, f) - f)**2 == norm(g)**2",
            using=["fit == f + 1*g", "projection(T, f) == f", "f == 0"],
        ),
    ],
)

full_rank = fact(
    "model.rank",
    "Stretched orthonormal vectors span at least one dimension.",
    given=BASIS,
    assume=["orthonormal(b, M)", "M >= 1", "r > 0"],
    claim=f"span_dimension({COLUMNS}, M) in integers and span_dimension({COLUMNS}, M) >= 1",
    uses=[
        stretched,
        bases.rank_basis.at(mu=COLUMNS),
        Let(k=f"span_dimension({COLUMNS}, M)"),
        Obtain(f"any(spans(a, k, {COLUMNS}, M) for a in families(vectors))"),
        Have("projected(a, k, r*b[0]) == r*b[0]", by=[Unfold("spans")], at=["0"]),
        Cases(
            "k >= 1",
            otherwise=[
                bases.expansion.at(b="a", d="k", v="r*b[0]", y="r*b[0]"),
                Have("sum(dot(r*b[0], a[i])*dot(r*b[0], a[i]) for i in range(k)) == 0", using=["k < 1"]),
                Have("norm(r*b[0])**2 == 0"),
            ],
        ),
    ],
    **AXES,
)

apart = fact(
    "model.apart",
    "Each of the other axes is at right angles to the first.",
    given=BASIS,
    assume=["orthonormal(b, M)"],
    claim="all(b[j] == b[0] or dot(b[0], b[j]) <= 0 for j in range(M))",
    uses=[Unfold("orthonormal")],
    **AXES,
)

signed_apart = fact(
    "model.signed_apart",
    "A cross-polytope holds each axis, and none of its other vertices is at an acute angle to the first.",
    given=BASIS,
    assume=["orthonormal(b, M)", "R*r == 1"],
    let={"X": COLUMNS, "nu": hulls.SIGNED},
    claim="all(b[j] in hull(nu, 2*M) for j in range(M))"
    " and all(nu[j] == b[0] or dot(b[0], nu[j]) <= 0 for j in range(2*M))",
    uses=[
        Have(
            "all(b[j] in hull(nu, 2*M) for j in range(M))",
            by=[
                hulls.signed_points,
                convex.vertex.at(mu="nu", M="2*M", k="j"),
            ],
        ),
        hulls.each_signed(
            "{p} == b[0] or dot(b[0], {p}) <= 0",
            Have("dot(b[0], b[i]) == (1 if 0 == i else 0)", by=[Unfold("orthonormal")], at=["0", "i"]),
            Have("p == t*r*b[i]", using=["p == t*X[i]"]),
            Have("dot(b[0], p) == t*r*dot(b[0], b[i])", using=["p == t*X[i]"]),
            Cases(
                "i == 0 and t == R", then=[Have("p == b[0]", using=["p == t*r*b[i]", "i == 0", "R*r == 1", "t == R"])]
            ),
        ),
    ],
    **AXES,
)
