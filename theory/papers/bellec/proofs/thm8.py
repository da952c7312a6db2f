"""The steps behind the repair of Theorem 8, and the rate that it gives with Proposition 9.

The source of Theorem 8 was not seen, so the repair is derived from the textbook's two bounds on subgaussian processes.
"""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.persistence import REGRESSION, paper
from theory.papers.bellec.proofs import eq25, hulls, prop9_sharp
from theory.papers.bellec.proofs.hulls import fact
from theory.papers.bellec.statements import theorem_8
from theory.papers.bellec.statements.proposition_9 import R_CONSTANT, S_CONSTANT
from theory.papers.bellec.statements.theorem_8 import FAILURE, FIXED_POINTS
from theory.papers.textbook import hulls as convex
from theory.papers.textbook import subgaussian

PLACE = "Theorem 8"


def form(beta: str, point: str = "P") -> str:
    return f"linear_form({beta}, x, M, {point})"


def risk(beta: str) -> str:
    return f"prediction_risk({beta}, x, M, Y, P)"


def residual(point: str = "P") -> str:
    return f"(Y({point}) - {form('best', point)})"


def length(beta: str) -> str:
    return f"norm(mixture({beta}, X, M))"


LINEAR = f"all({form('h', 'z')} == a*{form('p', 'z')} + b*{form('q', 'z')} for z in vectors)"

linear = fact(
    "thm8.linear",
    "A linear form is linear in its coefficients, and their ℓ₁ norm is a norm.",
    place=PLACE,
    given={**dict.fromkeys("hpq", "real[]"), "M": "integer", "x": REGRESSION["x"]},
    assume=["all(h[j] == a*p[j] + b*q[j] for j in range(M))"],
    claim=f"{LINEAR} and l1_norm(h, M) <= abs(a)*l1_norm(p, M) + abs(b)*l1_norm(q, M)",
    uses=[
        Have(
            LINEAR,
            by=[
                Pointwise(
                    "sum(h[j]*x(j, z) for j in range(M)) "
                    "== a*sum(p[j]*x(j, z) for j in range(M)) + b*sum(q[j]*x(j, z) for j in range(M))"
                ),
                Unfold("linear_form"),
            ],
        ),
        Pointwise(
            "sum(abs(h[j]) for j in range(M)) "
            "<= abs(a)*sum(abs(p[j]) for j in range(M)) + abs(b)*sum(abs(q[j]) for j in range(M))",
            by=[Have("h[j] == a*p[j] + b*q[j]")],
        ),
        Unfold("l1_norm"),
    ],
)

DESIGN = "subgaussian_design(P, x, X, M, 10)"
MODEL = {**REGRESSION, "P": "random vector", "best": "real[]", "beta": "real[]"}
SAMPLE = {**MODEL, "V": "vector[]", "n": "integer"}
CORRELATION = f"E({residual()}*{form('h')})"
ORACLE, LASSO = "is_oracle(best, x, M, Y, P, R)", "is_lasso(beta, x, M, Y, V, n, R)"

expansion = fact(
    "thm8.expansion",
    "The risk along a line is a parabola.",
    place=PLACE,
    given={**MODEL, "h": "real[]"},
    assume=[DESIGN, f"defined({risk('best')})", f"{form('beta')} == {form('best')} + t*{form('h')}"],
    claim=f"{risk('beta')} == {risk('best')} - 2*t*{CORRELATION} + t**2*{length('h')}**2",
    uses=[
        Have(f"E({form('h')}**2) == {length('h')}**2", by=[Unfold("subgaussian_design")], at=["h"], using=[DESIGN]),
        Let(miss=f"{form('best')} - Y(P)", H=form("h"), error=f"({form('beta')} - Y(P))**2"),
        Have(f"{risk('best')} == E(miss**2)", by=[Unfold("prediction_risk")]),
        Have(f"abs({residual()}*H) <= miss**2 + H**2", using=[]),
        Have(f"integrable({residual()}*H)"),
        Have(f"error == miss**2 - 2*t*({residual()}*H) + t**2*H**2"),
        Pointwise(f"E(error) == E(miss**2) - 2*t*{CORRELATION} + t**2*E(H**2)"),
        Have(f"{risk('beta')} == E(error)", by=[Unfold("prediction_risk")]),
    ],
)


def towards(h: str, k: str) -> str:
    """The coefficients h are the step from the oracle to β, divided by k."""
    return f"{k} >= 1 and all({h}[j] == (1/{k})*beta[j] + (-1/{k})*best[j] for j in range(M))"


BEST = Have(f"l1_norm(best, M) <= R and defined({risk('best')})", by=[Unfold("is_oracle")], at=["best"])

curvature = fact(
    "thm8.curvature",
    "The oracle's residual makes an obtuse angle with every direction into the ball.",
    place=PLACE,
    given={**MODEL, "h": "real[]"},
    assume=[DESIGN, ORACLE, "l1_norm(beta, M) <= R", towards("h", "k")],
    claim=f"{CORRELATION} <= 0 and {risk('beta')} == {risk('best')} - 2*k*{CORRELATION} + k**2*{length('h')}**2",
    uses=[
        BEST,
        linear.at(a="1/k", p="beta", b="-1/k", q="best"),
        Have(f"{form('h')} == (1/k)*{form('beta')} + (-1/k)*{form('best')}", at=["P"]),
        Have(f"{form('beta')} == {form('best')} + k*{form('h')}"),
        expansion.at(t="k"),
        Let(C=CORRELATION, A=f"{length('h')}**2"),
        Cases(
            "C > 0",
            then=[
                Have("A >= 0"),
                Let(t="C/(C + A)", near="[(t/k)*beta[j] + (1 - t/k)*best[j] for j in integers]"),
                Have("0 < t/k <= 1 and t**2*A < 2*t*C", using=["C > 0", "A >= 0", "k >= 1"]),
                linear.at(h="near", a="t/k", p="beta", b="1 - t/k", q="best"),
                Have("l1_norm(near, M) <= R"),
                Have(f"{form('near')} == (t/k)*{form('beta')} + (1 - t/k)*{form('best')}", at=["P"]),
                Have(f"{form('near')} == {form('best')} + t*{form('h')}"),
                expansion.at(beta="near"),
                Have(f"{risk('best')} <= {risk('near')}", by=[Unfold("is_oracle")], at=["near"]),
            ],
        ),
    ],
)


def shrunk_by(k: str) -> str:
    return f"{towards('h', k)} and {length('h')} <= u and ({k} == 1 or {length('h')} == u)"


SHRUNK = f"any({shrunk_by('k')} for k in interval(0, inf) for h in families(reals))"

shrunk = fact(
    "thm8.shrunk",
    "Any error can be shrunk, by a factor k, into the part of the ball within the distance u.",
    place=PLACE,
    given={"M": "integer", "best": "real[]", "beta": "real[]"},
    assume=["u > 0"],
    claim=SHRUNK,
    uses=[
        Let(v="mixture(beta, X, M) - mixture(best, X, M)", d="norm(v)", scale="max(1, d/u)"),
        Let(step="[(1/scale)*beta[j] + (-1/scale)*best[j] for j in integers]"),
        Have("scale >= 1"),
        Have(
            "all(dot(y, mixture(step, X, M)) == dot(y, (1/scale)*v) for y in vectors)",
            by=[
                *(convex.inner.at(theta=weights, mu="X") for weights in ("step", "beta", "best")),
                Pointwise(
                    "sum(step[j]*dot(y, X[j]) for j in range(M)) "
                    "== (1/scale)*sum(beta[j]*dot(y, X[j]) for j in range(M)) "
                    "- (1/scale)*sum(best[j]*dot(y, X[j]) for j in range(M))"
                ),
            ],
        ),
        convex.alike.at(u="mixture(step, X, M)", v="(1/scale)*v"),
        Let(N=length("step")),
        Have("N <= u and (scale == 1 or N == u)", using=["N == abs(1/scale)*d", "d >= 0", "u > 0"]),
        Have(f"any({shrunk_by('scale')} for h in families(reals))", at=["step"]),
        Have(SHRUNK, at=["scale"]),
    ],
)

absorbing = paper.claim(
    "thm8.absorbing",
    place=PLACE,
    says="If both processes at radius u are at most u²/4, the error needed no shrinking, and costs at most u².",
    assume=[
        *["k >= 1", "k == 1 or N == u", "C <= 0", "k**2*squares <= 2*k*products"],
        *["N**2 <= squares + u**2/4", "products <= C + u**2/4"],
    ],
    claim="k**2*N**2 - 2*k*C <= u**2",
)

NEAR = f"{{h for h in families(reals) if l1_norm(h, M) <= 2*R and {length('h')} <= u}}"
PRODUCTS = f"sum({residual('V[i]')}*{form('h', 'V[i]')} for i in range(n))"
SQUARES = f"sum({form('h', 'V[i]')}**2 for i in range(n))"
AT_POINT = {name: form(name, "V[i]") for name in ("h", "beta", "best")}

shrinking = fact(
    "thm8.shrinking",
    "On a sample where both processes at radius u are at most u²/4, least squares has an excess risk of at most u².",
    place=PLACE,
    given=SAMPLE,
    assume=[
        *[DESIGN, ORACLE, LASSO, "n >= 1", "u > 0", "A_m <= u**2/4", "A_d <= u**2/4"],
        f"all(abs({PRODUCTS}/n - {CORRELATION}) <= A_m for h in {NEAR})",
        f"all(abs({SQUARES}/n - {length('h')}**2) <= A_d for h in {NEAR})",
    ],
    claim=f"{risk('beta')} - {risk('best')} <= u**2",
    uses=[
        BEST,
        Let(errors="squared_errors(beta, x, M, Y, V, n)", own="squared_errors(best, x, M, Y, V, n)"),
        Have("l1_norm(beta, M) <= R and errors <= own", by=[Unfold("is_lasso")], at=["best"]),
        shrunk,
        Obtain(SHRUNK),
        curvature,
        linear.at(a="1/k", p="beta", b="-1/k", q="best"),
        Let(A="l1_norm(beta, M)", B="l1_norm(best, M)", S=SQUARES, Q=PRODUCTS, N=length("h"), C=CORRELATION),
        Have("A >= 0 and B >= 0", by=[Unfold("l1_norm")], using=[]),
        Have("abs(1/k)*A + abs(-1/k)*B <= 2*R", using=["0 <= A <= R", "0 <= B <= R", "k >= 1"]),
        Have("l1_norm(h, M) <= 2*R"),
        Have("abs(Q/n - C) <= A_m and abs(S/n - N**2) <= A_d", at=["h"]),
        Pointwise(
            "sum(({beta} - Y(V[i]))**2 for i in range(n)) "
            "== sum(({best} - Y(V[i]))**2 for i in range(n)) - 2*k*Q + k**2*S".format(**AT_POINT),
            by=[
                Have("{h} == (1/k)*{beta} + (-1/k)*{best}".format(**AT_POINT), at=["V[i]"]),
                Have("{beta} == {best} + k*{h}".format(**AT_POINT)),
            ],
        ),
        Have("errors == own - 2*k*Q + k**2*S", by=[Unfold("squared_errors")]),
        Have("k**2*(S/n) <= 2*k*(Q/n)", using=["k**2*S <= 2*k*Q", "n >= 1"]),
        absorbing.at(squares="S/n", products="Q/n"),
    ],
)

has_risk = fact(
    "thm8.defined",
    "The minimiser has a prediction risk.",
    place=PLACE,
    given=SAMPLE,
    assume=[ORACLE, LASSO],
    claim=f"{risk('best')} <= {risk('beta')}",
    uses=[
        Have("l1_norm(beta, M) <= R", by=[Unfold("is_lasso")]),
        Have(f"{risk('best')} <= {risk('beta')}", by=[Unfold("is_oracle")], at=["beta"]),
    ],
)

# What the textbook's two theorems give, with L = 10.
BOUNDS = {"A_m": "C_m*10*sigma*z", "A_d": "C_d*10**2*(u*z + z**2)"}

tuning = paper.claim(
    "thm8.tuning",
    place=PLACE,
    says="Beyond both fixed points, and at this confidence, the two bounds are at most u²/4.",
    assume=[
        *["C_m > 0", "C_d > 0", "n >= 1", "0 < s <= u"],
        *["0 <= W <= c*u*sqrt(n)", "W <= c*u**2*sqrt(n)/sigma"],
    ],
    let={
        **{"c": "1/(16*(1 + 10*C_m + 100*C_d))", "least": "min(c, s**2/sigma**2)", "t": "c**2*n*least"},
        **{"z": "(W + u*sqrt(t))/sqrt(n)", **BOUNDS},
    },
    claim="0 <= t <= n and A_m <= u**2/4 and A_d <= u**2/4",
    uses=[
        Have("0 < c <= 1/16 and 10*C_m*c <= 1/16 and 100*C_d*c <= 1/16", using=["C_m > 0", "C_d > 0"]),
        Have("0 < least <= 1 and least <= u**2/sigma**2"),
        Have("0 < t <= n", using=["0 < least <= 1", "0 < c <= 1/16", "n >= 1"]),
        Have("sqrt(t) <= c*sqrt(n)", using=["0 < least <= 1", "0 < c", "n >= 1"]),
        Have(
            "sqrt(t) <= c*sqrt(n)*u/sigma",
            using=["0 < least <= u**2/sigma**2", "0 < c", "n >= 1", "u > 0", "sigma > 0"],
        ),
        Have("0 <= z <= 2*c*u", using=["0 <= W <= c*u*sqrt(n)", "sqrt(t) <= c*sqrt(n)", "0 < t", "u > 0", "n >= 1"]),
        Have(
            "sigma*z <= 2*c*u**2",
            using=[
                "W <= c*u**2*sqrt(n)/sigma",
                "sqrt(t) <= c*sqrt(n)*u/sigma",
                "0 < t",
                "u > 0",
                "n >= 1",
                "sigma > 0",
            ],
        ),
        Have("A_m <= u**2/4", using=["sigma*z <= 2*c*u**2", "10*C_m*c <= 1/16", "C_m > 0"]),
        Have("A_d <= u**2/4", using=["0 <= z <= 2*c*u", "100*C_d*c <= 1/16", "C_d > 0", "0 < c <= 1/16"]),
    ],
)

theorem_8.repaired.derive(
    [
        Have("c > 0", using=["C_m > 0", "C_d > 0"]),
        eq25.r_exists.at(gamma="c"),
        has_risk.at(beta="fit", V="Z"),
        Let(u="max(s, r)", T="l1_ball(X, M, 2*R)", t="c**2*n*min(c, s**2/sigma**2)"),
        Have("u > 0"),
        hulls.l1_width.at(R="2*R", s="u"),
        hulls.width_sign.at(s="u"),
        eq25.r_beyond.at(gamma="c"),
        eq25.s_beyond.at(gamma="c"),
        Let(K="{v for v in T if norm(v) <= u}", S=NEAR, W="gaussian_width(K, g)"),
        tuning,
        Let(z="(W + u*sqrt(t))/sqrt(n)", **BOUNDS),
        Have("exp(-n) <= exp(-t)", using=["t <= n"]),
        Have(
            "all(mixture(beta, X, M) in K for beta in S)",
            by=[Have("mixture(beta, X, M) in T", by=[Unfold("l1_norm", "l1_ball")], at=["beta"])],
        ),
        subgaussian.multiplier.at(L=10, r="u", xi=f"[{residual('y')} for y in vectors]"),
        subgaussian.quadratic.at(L=10, r="u"),
        shrinking.at(beta="fit", V="Z"),
        Have("u**2 == max(s**2, r**2)", using=["s > 0", "r >= 0"]),
    ]
)

rate = paper.claim(
    "thm8.rate",
    place="after Proposition 9",
    says="The rate of least squares over an ℓ₁ ball for every Σ with diagonal at most 1: Theorem 8 with Proposition 9.",
    given=theorem_8.LETTERS,
    assume=[*theorem_8.SETTING, "s > 0", theorem_8.DIAGONAL],
    let={
        **{name: theorem_8.repaired.constant(name) for name in theorem_8.CONSTANTS},
        **FIXED_POINTS,
        "s_bound": "min(sigma**2*M/(c_1**2*n), c_s/c_1*sigma*R*sqrt(max(1, log(e*M*sigma/(2*c_1*R*sqrt(n))))/n))",
        "r_bound": "c*R**2*max(1, log(e*(M/(c_2**2*n))))/(c_2**2*n)",
    },
    constants={**R_CONSTANT, **S_CONSTANT},
    claim=f"{theorem_8.EXCESS} <= max(s_bound, r_bound)",
    failure=FAILURE,
    uses=[
        theorem_8.repaired,
        prop9_sharp.s_bound.at(gamma="c_1"),
        prop9_sharp.r_bound.at(gamma="c_2"),
    ],
)
