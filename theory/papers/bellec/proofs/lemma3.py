"""The steps behind Lemma 3, a refinement of Maurey's argument.

The paper compares two laws. Here the same comparison is read from a line: with a for the maximum at x = 1 and I for the
integral, every grid point has F ≤ a + (I - a)·Q/v, and Maurey's method carries that line over to the simplex.
"""

from theory import Cases, Fault, Have, Integrate, Let, Obtain, Pointwise
from theory.papers.bellec.grids import paper
from theory.papers.bellec.proofs import eq11, grid_maxima
from theory.papers.bellec.proofs.grid_maxima import FEASIBLE, GRID, POINT, form, meets
from theory.papers.bellec.statements import lemma_3
from theory.papers.bellec.statements.lemma_3 import RELAXED
from theory.papers.textbook import finite_sets, grouping

markov = paper.claim(
    "lemma3.markov",
    place="proof of Lemma 3",
    says="The bound 1/t of Markov's inequality is the integral of 1/x² from 1.",
    assume=["t > 0"],
    claim="integral(1/x**2, x, 1, inf) == 1/t",
    expect="refuted",
    fault=Fault(
        "unclear text",
        "The integral should start at t. The scan shows 1, which it may have misread.",
        repair="lemma3.markov.repaired",
    ),
)

markov_repaired = paper.claim(
    "lemma3.markov.repaired",
    place="proof of Lemma 3",
    says="The bound 1/t of Markov's inequality is the integral of 1/x² from t.",
    assume=["t > 0"],
    claim="integral(1/x**2, x, t, inf) == 1/t",
    uses=[Integrate("integral(1/x**2, x, t, inf)", antiderivative="-1/x", decay=("1", "1"))],
)


CURVE = {"G": "real -> real"}
WHOLE = "integral(G(x)/x**2, x, 1, inf)"

converges = paper.claim(
    "lemma3.converges",
    place="proof of Lemma 3",
    says="A bounded function has a mean under the density 1/x².",
    given=CURVE,
    assume=["q >= 1", "all(abs(G(x)) <= B for x in interval(q, inf))"],
    claim="abs(integral(G(x)/x**2, x, q, inf)) <= B/q",
    uses=[
        Have("all(abs(G(x)/x**2) <= B*(1/x**2) for x in interval(q, inf))", by=[Have("abs(G(x)) <= B")]),
        Have("integrable(G(x)/x**2 for x in interval(q, inf))"),
        Pointwise("integral(G(x)/x**2, x, q, inf) <= B*integral(1/x**2, x, q, inf)", by=[Have("G(x) <= B")]),
        Pointwise("integral(G(x)/x**2, x, q, inf) >= -B*integral(1/x**2, x, q, inf)", by=[Have("G(x) >= -B")]),
    ],
)

one_step = paper.claim(
    "lemma3.step",
    place="proof of Lemma 3",
    says="If that function is at least a, and at least c beyond q, its mean is at least a + (c - a)/q.",
    given=CURVE,
    assume=[
        *["q >= 1", f"defined({WHOLE})", "all(G(x) >= a for x in interval(1, inf))"],
        "all(G(x) >= c for x in interval(q, inf))",
    ],
    spare=["all(x**2 != 0 for x in interval(1, inf))"],  # a part of what `defined` stands for
    claim=f"{WHOLE} >= a + (c - a)/q",
    uses=[
        Have(f"{WHOLE} == integral(G(x)/x**2, x, 1, q) + integral(G(x)/x**2, x, q, inf)"),
        markov_repaired.at(t="q"),
        Integrate("integral(1/x**2, x, 1, q)", antiderivative="-1/x"),
        Pointwise("integral(G(x)/x**2, x, 1, q) >= a*integral(1/x**2, x, 1, q)", by=[Have("G(x) >= a")]),
        Pointwise("integral(G(x)/x**2, x, q, inf) >= c*integral(1/x**2, x, q, inf)", by=[Have("G(x) >= c")]),
    ],
)

MAXIMUM = "grid_max(F, mu, M, m, x*v)"
MAXIMA = f"[{MAXIMUM} for x in reals]"
AVERAGE = f"integral({MAXIMUM}/x**2, x, 1, inf)"
START = ["M >= 1", "m >= 1", "v > 0", meets("v")]

between = paper.claim(
    "lemma3.bounded",
    place="proof of Lemma 3",
    says="The maximum in the integrand of (10) is bounded and grows with x, so the integral exists.",
    assume=START,
    integers=["M", "m"],
    claim=f"defined(a) and all({MAXIMUM} >= a for x in interval(1, inf)) and defined({AVERAGE})",
    let={"a": "grid_max(F, mu, M, m, v)"},
    uses=[
        grid_maxima.attained,
        Obtain(grid_maxima.ATTAINED),
        grid_maxima.finite,
        finite_sets.maximum.at(S=GRID, N="grid_size(M, m)", z="nu"),
        Obtain(f"any(all(F(y) <= F(best) for y in {GRID}) for best in {GRID})"),
        Have(
            f"all(F(nu) <= {MAXIMUM} <= F(best) for x in interval(1, inf))",
            by=[
                Have(f"{form('nu')} <= x*v", using=[f"{form('nu')} <= v", "v > 0", "x > 1"]),
                grid_maxima.member.at(v="x*v"),
                Have(meets("x*v"), at=["nu"]),
                grid_maxima.bound.at(v="x*v", B="F(best)"),
            ],
        ),
        Have(f"all(abs({MAXIMUM}) <= abs(F(nu)) + abs(F(best)) for x in interval(1, inf))"),
        converges.at(G=MAXIMA, q=1, B="abs(F(nu)) + abs(F(best))"),
    ],
)

line = paper.claim(
    "lemma3.line",
    place="proof of Lemma 3",
    says="Each grid point lies below the line that starts at the first maximum and has gained the integral by Q = v.",
    given=POINT,
    assume=[*START, f"nu in {GRID}"],
    integers=["M", "m"],
    let={"a": "grid_max(F, mu, M, m, v)", "I": AVERAGE},
    claim=f"I >= a and F(nu) <= a + (I - a)/v*{form('nu')}",
    uses=[
        between,
        one_step.at(G=MAXIMA, q=1, c="a"),
        Have("I >= a"),
        Let(size=form("nu")),
        Have("size >= 0"),
        Cases(
            "size <= v",
            then=[grid_maxima.member, Have("(I - a)/v*size >= 0", using=["I >= a", "v > 0", "size >= 0"])],
            otherwise=[
                Let(q="size/v"),
                Have("q >= 1"),
                Have(
                    f"all({MAXIMUM} >= F(nu) for x in interval(q, inf))",
                    by=[Have("size <= x*v", using=["x > q", "v > 0"]), grid_maxima.member.at(v="x*v")],
                ),
                one_step.at(G=MAXIMA, c="F(nu)"),
                Have("F(nu) <= a + (I - a)/v*size", using=["I >= a + (F(nu) - a)/q", "v > 0", "size > v"]),
            ],
        ),
    ],
)

start = paper.claim(
    "lemma3.start",
    place="proof of Lemma 3",
    says="Some grid point meets the relaxed constraint.",
    assume=lemma_3.SETTING,
    integers=["M", "m"],
    let=RELAXED,
    claim=f"M >= 1 and v > 0 and {meets('v')}",
    uses=[
        grid_maxima.short,
        grid_maxima.feasible,
        Obtain(FEASIBLE),
        eq11.sparse,
        Obtain(f"any({form('point')} <= {form('theta')} + R**2/m for point in {GRID})"),
        Have(meets("v"), at=["point"]),
    ],
)

lemma_3.signed.derive(
    [
        start,
        between,
        Let(a="grid_max(F, mu, M, m, v)", I=AVERAGE, eta="(I - a)/v"),
        one_step.at(G=MAXIMA, q=1, c="a"),
        Have("eta >= 0"),
        grid_maxima.penalty,
        Obtain(grid_maxima.PENALISED),
        line,
        Have("eta*v == I - a", using=["v > 0"]),
    ]
)

lemma_3.printed.derive([lemma_3.signed], spare=["nonnegative(F)"])

RANDOM = {"F": "random real[] -> real", "Y": "random"}
ENVELOPE = ["all(abs(F(theta)) <= Y for theta in simplex(M))", "integrable(Y)"]

in_the_mean = paper.claim(
    "lemma3.mean",
    place="Section 2.2 and (33)",
    says="Lemma 3 for a random F, with expectations on both sides.",
    reading="The absolute value of F on the simplex is at most a variable that has a mean, as Fubini's theorem needs.",
    given=RANDOM,
    assume=["convex_function(F, M)", *ENVELOPE, *lemma_3.SETTING],
    integers=["M", "m"],
    let=RELAXED,
    claim=f"E(simplex_max(F, mu, M, t)) <= integral(E({MAXIMUM})/x**2, x, 1, inf)",
    uses=[
        start,
        lemma_3.signed,
        grid_maxima.simplex_size.at(B="Y"),
        Have("integrable(simplex_max(F, mu, M, t))"),
        Have(
            f"all(integrable({MAXIMUM}) and E(abs({MAXIMUM}/x**2)) == E(abs({MAXIMUM}))/x**2"
            f" and abs(E(abs({MAXIMUM}))) <= E(Y) and abs(E({MAXIMUM})) <= E(Y) and E({MAXIMUM}/x**2)"
            f" == E({MAXIMUM})/x**2 for x in interval(1, inf))",
            by=[
                grid_maxima.grid_size_bound.at(v="x*v", B="Y"),
                Have(f"integrable({MAXIMUM})"),
                Have(f"0 <= E(abs({MAXIMUM})) <= E(Y) and -E(Y) <= E({MAXIMUM}) <= E(Y)"),
                Have(f"E(abs({MAXIMUM}/x**2)) == 1/x**2*E(abs({MAXIMUM}))", using=["x > 1"]),
                Have(f"E({MAXIMUM}/x**2) == 1/x**2*E({MAXIMUM})", using=["x > 1"]),
            ],
        ),
        converges.at(G=f"[E(abs({MAXIMUM})) for x in reals]", q=1, B="E(Y)"),
        Have(f"integrable(E(abs({MAXIMUM}/x**2)) for x in interval(1, inf))"),
        grouping.fubini.at(X=f"[{MAXIMUM}/x**2 for x in reals]", a=1),
        converges.at(G=f"[E({MAXIMUM}) for x in reals]", q=1, B="E(Y)"),
        Pointwise(f"integral(E({MAXIMUM}/x**2), x, 1, inf) == integral(E({MAXIMUM})/x**2, x, 1, inf)"),
        Pointwise(f"E(simplex_max(F, mu, M, t)) <= E({AVERAGE})"),
    ],
)
