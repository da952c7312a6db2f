"""Elementary facts about hulls, ℓ₁ balls and widths, which the paper uses without comment."""

from collections.abc import Sequence
from typing import Any

from theory import Cases, Claim, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.geometry import paper
from theory.papers.textbook import bases, gaussian, hulls, suprema

HULL, BALL = "hull(mu, M)", "l1_ball(X, M, R)"
NORMS = "all(norm(mu[j]) <= S for j in range(M))"


def fact(name: str, says: str, *, place: str = "Section 2", vectors: Sequence[str] = "", **fields: Any) -> Claim:
    """A step that the paper takes for granted. `vectors` are the letters that stand for vectors in it."""
    given = {**dict.fromkeys(vectors, "vector"), **fields.pop("given", {})}
    return paper.claim(name, place=place, says=says, given=given, **fields)


each_norm = fact(
    "hull.each_norm",
    "A bound on the largest norm is one on every norm.",
    assume=["largest_norm(mu, M) <= S"],
    integers=["M"],
    claim=f"{NORMS} and M >= 1 and S >= 0",
    uses=[Have(f"{NORMS} and M >= 1", by=[Unfold("largest_norm")]), Have("norm(mu[0]) <= S")],
)

all_norms = fact(
    "hull.largest_norm",
    "The largest norm lies between any one norm and any bound on all of them.",
    assume=[NORMS, "M >= 1"],
    integers=["M"],
    claim="norm(mu[0]) <= largest_norm(mu, M) <= S",
    uses=[Unfold("largest_norm")],
)

in_ball = fact(
    "hull.radius",
    "A hull lies in the ball that holds its points.",
    vectors="u",
    assume=["largest_norm(mu, M) <= S", f"u in {HULL}"],
    integers=["M"],
    claim="norm(u) <= S",
    uses=[each_norm, hulls.in_ball],
)

moved = fact(
    "hull.scaled",
    "Scaling and shifting the points bounds their norms accordingly.",
    vectors="c",
    assume=["largest_norm(mu, M) <= S", "r > 0", "r*(S + norm(c)) <= B"],
    integers=["M"],
    claim="largest_norm([r*(mu[j] - c) for j in integers], M) <= B",
    uses=[
        each_norm,
        Have(
            "all(norm(r*(mu[j] - c)) <= B for j in range(M))",
            by=[
                Have("norm(mu[j]) <= S"),
                Have(
                    "norm(r*(mu[j] - c)) <= B",
                    using=[
                        "norm(r*(mu[j] - c)) <= abs(r)*norm(mu[j]) + abs(-r)*norm(c)",
                        *["norm(mu[j]) <= S", "r > 0", "r*(S + norm(c)) <= B"],
                    ],
                ),
            ],
        ),
        all_norms.at(mu="[r*(mu[j] - c) for j in integers]", S="B"),
    ],
)

PART = "{v for v in T if norm(v) <= s}"
NEAR = Obtain("any(norm(u) <= s for u in T)", by=[Unfold("reaches")])

reached = fact(
    "width.reached",
    "A ball meets a set if it holds one of its points.",
    vectors="u",
    assume=["u in T", "norm(u) <= s"],
    claim="reaches(T, s)",
    uses=[Unfold("reaches")],
)

support_member = fact(
    "support.member",
    "The support is at least the inner product with any one point in the ball.",
    vectors="uy",
    assume=["u in T", "norm(u) <= s"],
    claim=f"dot(y, u) <= support(T, s, y) and support(T, s, y) == support_function({PART}, y)",
    uses=[Unfold("support", "support_function")],
)

support_bound = fact(
    "support.bound",
    "A bound on each of those inner products bounds the support.",
    vectors="y",
    assume=["reaches(T, s)", "all(dot(y, v) <= B for v in T if norm(v) <= s)"],
    claim="support(T, s, y) <= B",
    uses=[NEAR, support_member, suprema.support_bound.at(K=PART)],
)

width_sign = fact(
    "hull.width_sign",
    "Where the ball meets the set, the width exists and is not negative.",
    place="Section 1",
    assume=["standard(g)", "reaches(T, s)"],
    claim="0 <= width(T, s, g) and width(T, s, g) == E(support(T, s, g)) and width(T, s, g)"
    f" == gaussian_width({PART}, g)",
    uses=[
        NEAR,
        support_member.at(y="g"),
        gaussian.width_defined.at(K=PART),
        Have("integrable(support(T, s, g))"),
        Pointwise(f"E(support(T, s, g)) == E(support_function({PART}, g))"),
        Have("width(T, s, g) == E(support(T, s, g))", by=[Unfold("width")]),
    ],
)

compared = fact(
    "hull.scaled_width",
    "If a multiple r of one localized set lies in another, so much of its width is at most the other's.",
    place="proof of Proposition 5",
    given={"W": "set"},
    assume=["standard(g)", "reaches(T, s)", "r > 0", "all(r*v in W and r*norm(v) <= t for v in T if norm(v) <= s)"],
    claim="reaches(W, t) and r*width(T, s, g) <= width(W, t, g)",
    uses=[
        Have(
            "all(r*v in W and norm(r*v) <= t for v in T if norm(v) <= s)",
            by=[Have("r*v in W and r*norm(v) <= t")],
        ),
        Have("reaches(W, t)", by=[NEAR, Have("r*u in W and norm(r*u) <= t"), reached.at(u="r*u", T="W", s="t")]),
        width_sign,
        width_sign.at(T="W", s="t"),
        Have(
            "all(dot(g, v) <= support(W, t, g)/r for v in T if norm(v) <= s)",
            by=[Have("r*v in W and norm(r*v) <= t"), support_member.at(u="r*v", T="W", s="t", y="g")],
        ),
        support_bound.at(y="g", B="support(W, t, g)/r"),
        Pointwise("r*E(support(T, s, g)) <= E(support(W, t, g))"),
    ],
)

truncation = fact(
    "hull.truncation",
    "A ball that holds the whole hull can be enlarged at no cost.",
    place="Section 2.2",
    assume=["standard(g)", "largest_norm(mu, M) <= R", f"reaches({HULL}, s)"],
    integers=["M"],
    claim=f"reaches({HULL}, min(s, R)) and width({HULL}, s, g) <= width({HULL}, min(s, R), g)",
    uses=[
        Have(
            f"all(1*v in {HULL} and 1*norm(v) <= min(s, R) for v in {HULL} if norm(v) <= s)",
            by=[in_ball.at(u="v", S="R")],
        ),
        compared.at(T=HULL, W=HULL, r=1, t="min(s, R)"),
    ],
)

two_sided = fact(
    "width.opposite",
    "Two opposite points give the width of a segment.",
    vectors="u",
    assume=["standard(g)", "u in T", "-u in T", "norm(u) == s"],
    claim="reaches(T, s) and width(T, s, g) >= s*sqrt(2/pi)",
    uses=[
        reached,
        width_sign,
        Have("norm(-u) <= s and s >= 0"),
        support_member.at(y="g"),
        support_member.at(y="g", u="-u"),
        gaussian.along,
        Pointwise("E(abs(dot(g, u))) <= E(support(T, s, g))"),
        Have("sqrt(2*norm(u)**2/pi) == s*sqrt(2/pi)", using=["norm(u) == s", "s >= 0"]),
    ],
)

SIGNED = "signed(X, M, R)"
LASSO: dict[str, Any] = {"place": "proofs of Theorem 7 and Proposition 9", "integers": ["M"]}

halves = fact(
    "l1.halves",
    "A sum of 2M terms, taken in pairs.",
    given={"h": "real[]"},
    assume=["M >= 0"],
    claim="sum(h[j] for j in range(2*M)) == sum(h[j] + h[j + M] for j in range(M))",
    uses=[
        Have("sum(h[j] for j in range(2*M)) == sum(h[j] for j in range(M)) + sum(h[j] for j in range(M, 2*M))"),
        Induction("all(sum(h[j + M] for j in range(k)) == sum(h[j] for j in range(M, M + k)) for k in range(M + 1))"),
        Have("sum(h[j + M] for j in range(M)) == sum(h[j] for j in range(M, M + M))", at=["M"]),
    ],
    **LASSO,
)

signed_points = fact(
    "l1.points",
    "Each of the signed points is R or -R times a column.",
    given={"j": "integer"},
    assume=["0 <= j < M"],
    claim=f"{SIGNED}[j] == R*X[j] and {SIGNED}[j + M] == -R*X[j]",
    uses=[Unfold("signed")],
    **LASSO,
)

signed_sum = fact(
    "l1.weights",
    "Weights on the signed points amount to coefficients on the columns.",
    vectors="y",
    given={"theta": "real[]"},
    assume=["M >= 0"],
    claim=f"sum(theta[j]*dot(y, {SIGNED}[j]) for j in range(2*M))"
    " == sum(R*(theta[j] - theta[j + M])*dot(y, X[j]) for j in range(M))",
    uses=[
        Let(h=f"[theta[j]*dot(y, {SIGNED}[j]) for j in integers]"),
        halves,
        Pointwise(
            "sum(h[j] + h[j + M] for j in range(M)) == sum(R*(theta[j] - theta[j + M])*dot(y, X[j]) for j in range(M))",
            by=[signed_points],
        ),
    ],
    **LASSO,
)

SIZE = "sum(abs(beta[j]) for j in range(M))"

in_l1_ball = fact(
    "l1.member",
    "A vector with the inner products of Xβ, for |β|₁ ≤ R, lies in the ℓ₁ ball.",
    vectors="u",
    given={"beta": "real[]"},
    assume=[f"{SIZE} <= R", hulls.COMBINED.format(u="u", t="beta", mu="X", M="M")],
    claim=f"u in {BALL}",
    uses=[
        Have(
            "all(dot(y, u) == dot(y, mixture(beta, X, M)) for y in vectors)", by=[hulls.inner.at(theta="beta", mu="X")]
        ),
        Have(f"u in {BALL}", by=[Unfold("l1_ball")], at=["beta"], using=[f"{SIZE} <= R", "u == mixture(beta, X, M)"]),
    ],
    **LASSO,
)

from_hull = fact(
    "l1.from_hull",
    "The hull of the signed points lies in the ℓ₁ ball.",
    vectors="u",
    assume=["M >= 0", "R >= 0", f"u in hull({SIGNED}, 2*M)"],
    claim=f"u in {BALL}",
    uses=[
        *hulls.averaged("theta", "u", SIGNED, "2*M"),
        Let(beta="[R*(theta[j] - theta[j + M]) for j in integers]"),
        halves.at(h="theta"),
        Pointwise(
            f"{SIZE} <= R*sum(theta[j] + theta[j + M] for j in range(M))",
            by=[Have("theta[j] >= 0 and theta[j + M] >= 0")],
        ),
        Have(hulls.COMBINED.format(u="u", t="beta", mu="X", M="M"), by=[signed_sum]),
        in_l1_ball,
    ],
    **LASSO,
)

SPLIT = "[((abs(beta[j]) + beta[j]) if j < M else (abs(beta[j - M]) - beta[j - M]))/(2*R) + r for j in integers]"

into_hull = fact(
    "l1.into_hull",
    "The ℓ₁ ball lies in that hull: split each coefficient by its sign, and share the weight left over evenly.",
    vectors="u",
    assume=["M >= 1", "R > 0", f"u in {BALL}"],
    claim=f"u in hull({SIGNED}, 2*M)",
    uses=[
        Obtain(f"any({SIZE} <= R and u == mixture(beta, X, M) for beta in families(reals))", by=[Unfold("l1_ball")]),
        Let(r=f"(1 - {SIZE}/R)/(2*M)", theta=SPLIT),
        Have("r >= 0", using=[f"{SIZE} <= R", "R > 0", "M >= 1"]),
        Have("all(theta[j] >= 0 for j in range(2*M))", using=["r >= 0", "R > 0"]),
        Have(
            "all(theta[j] + theta[j + M] == abs(beta[j])/R + 2*r and R*(theta[j] - theta[j + M]) == beta[j]"
            " for j in range(M))",
            using=["R > 0", "M >= 1"],
        ),
        halves.at(h="theta"),
        Pointwise(
            f"sum(theta[j] + theta[j + M] for j in range(M)) == 1/R*{SIZE} + 2*r*sum(1 for j in range(M))",
            by=[Have("theta[j] + theta[j + M] == abs(beta[j])/R + 2*r")],
        ),
        Have(f"1/R*{SIZE} + 2*r*sum(1 for j in range(M)) == 1", using=["R > 0", "M >= 1"]),
        Have(
            hulls.COMBINED.format(u="u", t="theta", mu=SIGNED, M="2*M"),
            by=[
                signed_sum,
                hulls.inner.at(theta="beta", mu="X"),
                Pointwise(
                    "sum(R*(theta[j] - theta[j + M])*dot(y, X[j]) for j in range(M))"
                    " == sum(beta[j]*dot(y, X[j]) for j in range(M))",
                    by=[Have("R*(theta[j] - theta[j + M]) == beta[j]")],
                ),
            ],
        ),
        hulls.member.at(mu=SIGNED, M="2*M"),
    ],
    **LASSO,
)

l1_points = fact(
    "hull.l1_ball",
    "The image of an ℓ₁ ball is the hull of twice as many points.",
    assume=["M >= 1", "R > 0"],
    claim=f"{BALL} == hull({SIGNED}, 2*M)",
    uses=[
        Have(f"all(u in hull({SIGNED}, 2*M) for u in {BALL})", by=[into_hull]),
        Have(f"all(u in {BALL} for u in hull({SIGNED}, 2*M))", by=[from_hull]),
    ],
    **LASSO,
)


def each_signed(formula: str, *steps: Any) -> Have:
    """Show a formula in the signed point p, where `steps` may use p == t*X[i] and abs(t) == R."""

    def half(i: str, t: str) -> list[Any]:
        return [
            Let(i=i, t=t, p=f"{SIGNED}[j]"),
            Have("p == t*X[i]", by=[Unfold("signed")], using=["j < M" if i == "j" else "j >= M"]),
            *steps,
        ]

    return Have(
        f"all({formula.format(p=f'{SIGNED}[j]')} for j in range(2*M))",
        by=[Cases("j < M", then=half("j", "R"), otherwise=half("j - M", "-R"))],
    )


l1_norms = fact(
    "l1.norms",
    "The signed points are R times as long as the columns.",
    assume=["largest_norm(X, M) <= S", "R > 0"],
    claim=f"R*norm(X[0]) <= largest_norm({SIGNED}, 2*M) <= R*S",
    uses=[
        each_norm.at(mu="X"),
        each_signed("norm({p}) <= R*S", Have("norm(X[i]) <= S")),
        all_norms.at(mu=SIGNED, M="2*M", S="R*S"),
        signed_points.at(j=0),
    ],
    **LASSO,
)

RANK = "span_dimension(mu, M)"


def basis(points: str = "mu", count: str = "M") -> list[Any]:
    """Steps that name the rank k of the points, and k orthonormal vectors b that span them."""
    return [
        bases.rank_basis.at(mu=points, M=count),
        Let(k=f"span_dimension({points}, {count})"),
        Obtain(f"any(spans(b, k, {points}, {count}) for b in families(vectors))"),
        Have("orthonormal(b, k)", by=[Unfold("spans")], using=[f"spans(b, k, {points}, {count})"]),
    ]


rank_bound = fact(
    "hull.rank",
    "A span has no more dimensions than there are points.",
    place="after (3)",
    assume=["M >= 0"],
    integers=["M"],
    claim=f"0 <= {RANK} <= M",
    uses=[bases.rank_basis],
)

l1_rank = fact(
    "l1.rank",
    "The signed points span no more than the columns do.",
    assume=["M >= 0"],
    claim=f"span_dimension({SIGNED}, 2*M) <= span_dimension(X, M)",
    uses=[
        *basis("X"),
        each_signed(
            "projected(b, k, {p}) == {p}",
            Have("projected(b, k, X[i]) == X[i]", by=[Unfold("spans")], using=["spans(b, k, X, M)", "0 <= i < M"]),
            Have(
                "all(dot(y, projected(b, k, p)) == dot(y, p) for y in vectors)",
                by=[bases.symmetric.at(v="y", y="p", d="k"), bases.adjoint.at(u="X[i]", d="k")],
            ),
        ),
        Have(f"spans(b, k, {SIGNED}, 2*M)", by=[Unfold("spans")]),
        bases.rank_least.at(mu=SIGNED, M="2*M", d="k"),
    ],
    **LASSO,
)

l1_axis = fact(
    "l1.axis",
    "The ℓ₁ ball holds each multiple of a column up to R.",
    given={"k": "integer"},
    assume=["0 <= k < M", "abs(t) <= R"],
    claim=f"t*X[k] in {BALL}",
    uses=[
        Let(beta="[t if k == j else 0 for j in integers]"),
        hulls.counting.one_point.at(a=0, b="M", m="k", f="[abs(t) for j in integers]"),
        Pointwise(f"{SIZE} == sum((abs(t) if k == j else 0) for j in range(M))"),
        Have(
            hulls.COMBINED.format(u="t*X[k]", t="beta", mu="X", M="M"),
            by=[
                hulls.counting.one_point.at(a=0, b="M", m="k", f="[t*dot(y, X[j]) for j in integers]"),
                Pointwise(
                    "sum(beta[j]*dot(y, X[j]) for j in range(M))"
                    " == sum((t*dot(y, X[j]) if k == j else 0) for j in range(M))"
                ),
            ],
        ),
        in_l1_ball.at(u="t*X[k]"),
    ],
    **LASSO,
)

l1_closed = fact(
    "l1.closed",
    "The ℓ₁ ball is closed and convex, and holds 0.",
    assume=["M >= 1", "R > 0"],
    claim=f"closed_convex({BALL}) and 0 in {BALL}",
    uses=[
        l1_points,
        hulls.closed.at(mu=SIGNED, M="2*M"),
        l1_axis.at(k=0, t=0),
    ],
    **LASSO,
)

l1_width = fact(
    "l1.width",
    "So its localized width exists, and is that of the hull of the signed points.",
    assume=["standard(g)", "M >= 1", "R > 0", "s >= 0"],
    let={"W": f"hull({SIGNED}, 2*M)"},
    claim=f"reaches({BALL}, s) and reaches(W, s) and 0 <= width({BALL}, s, g) == width(W, s, g)",
    uses=[
        l1_points,
        l1_closed,
        reached.at(u="0", T="W"),
        width_sign.at(T="W"),
        Have(f"width({BALL}, s, g) == width(W, s, g)", using=[f"{BALL} == W"]),
    ],
    **LASSO,
)
