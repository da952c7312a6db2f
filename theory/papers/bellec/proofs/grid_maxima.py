"""What is used of the maxima over the grid and over the simplex. After this, neither is unfolded again."""

from theory import Have, Let, Obtain, Pointwise, Unfold
from theory.papers.bellec.grids import paper
from theory.papers.bellec.proofs import eq12, hulls
from theory.papers.textbook import finite_sets, maurey, multisets, pivoting

PLACE = "Section 2.1"
GRID, POINT, SIZES = "weight_grid(M, m)", {"nu": "real[]"}, ["M >= 1", "m >= 1"]


def form(weights: str) -> str:
    return f"norm(mixture({weights}, mu, M))**2"


def meets(level: str) -> str:
    return f"any({form('point')} <= {level} for point in {GRID})"


FEASIBLE = f"any({form('theta')} <= t**2 for theta in simplex(M))"

short = hulls.each_norm.at(S="R")

MIXED = "all(z[j] == (1 - t)*x[j] + t*y[j] for j in range(M))"

segment = paper.claim(
    "grid.segment",
    place=PLACE,
    says="A mixture follows its weights along a segment.",
    given=dict.fromkeys("xyz", "real[]"),
    assume=[MIXED],
    integers=["M"],
    let={"u": "mixture(x, mu, M)", "v": "mixture(y, mu, M)", "w": "mixture(z, mu, M)"},
    claim="w == (1 - t)*u + t*v",
    uses=[
        Let(gap="w - (1 - t)*u - t*v"),
        *(maurey.linear.at(theta=each, v="gap") for each in "xyz"),
        Pointwise(
            "sum(z[i]*dot(gap, mu[i]) for i in range(M)) == (1 - t)*sum(x[i]*dot(gap, mu[i]) for i in range(M))"
            " + t*sum(y[i]*dot(gap, mu[i]) for i in range(M))"
        ),
        Have("w == (1 - t)*u + t*v", using=["dot(gap, w) == (1 - t)*dot(gap, u) + t*dot(gap, v)"]),
    ],
)

feasible = paper.claim(
    "grid.feasible",
    place=PLACE,
    says="If the hull meets the ball, some weights meet the constraint.",
    assume=["reaches(hull(mu, M), t)"],
    integers=["M"],
    claim=FEASIBLE,
    uses=[
        Obtain("any(norm(u) <= t for u in hull(mu, M))", by=[Unfold("reaches")]),
        Obtain("any(u == mixture(y, mu, M) for y in simplex(M))", by=[Unfold("hull")]),
        Have(f"{form('y')} <= t**2"),
        Have(FEASIBLE, at=["y"]),
    ],
)

finite = paper.claim(
    "grid.finite",
    place=PLACE,
    says="The grid is finite, and not empty.",
    assume=SIZES,
    integers=["M", "m"],
    claim=f"grid_size(M, m) >= 1 and grid_size(M, m) in integers and has_members({GRID}, grid_size(M, m))",
    uses=[
        eq12.count,
        multisets.grid_count,
        Have("binomial(M + m - 1, m) >= 1"),
        pivoting.difference.at(x="grid_size(M, m)", a="binomial(M + m - 1, m)", b=0),
    ],
)

relaxed = paper.claim(
    "grid.relaxed",
    place=PLACE,
    says="A grid point that meets a constraint meets any weaker one.",
    assume=[meets("v"), "v <= w"],
    integers=["M", "m"],
    claim=meets("w"),
)

MAXIMUM = "grid_max(F, mu, M, m, v)"
ATTAINED = f"any({form('nu')} <= v and {MAXIMUM} == F(nu) for nu in {GRID})"
EACH = f"all(F(y) <= {MAXIMUM} for y in {GRID} if {form('y')} <= v)"

attained = paper.claim(
    "grid.attained",
    place=PLACE,
    says="The maximum over the grid is attained, if some grid point meets the constraint.",
    assume=[*SIZES, meets("v")],
    integers=["M", "m"],
    claim=f"defined({MAXIMUM}) and {ATTAINED} and {EACH}",
    uses=[
        Obtain(meets("v")),
        finite,
        finite_sets.attained.at(S=GRID, N="grid_size(M, m)", Q=f"[{form('y')} for y in families(reals)]", z="point"),
        Obtain(f"any({form('x')} <= v and all(F(y) <= F(x) for y in {GRID} if {form('y')} <= v) for x in {GRID})"),
        Let(top=f"sup(F(y) for y in {GRID} if {form('y')} <= v)"),
        Pointwise("top <= F(x)", at=["x"], variable="y"),
        Have("F(x) <= top", at=["x"]),
        Have(f"{MAXIMUM} == top", by=[Unfold("grid_max")]),
        Have(f"{MAXIMUM} == F(x)"),
        Have(ATTAINED, at=["x"]),
        Have(EACH, by=[Have("F(y) <= F(x)", at=["y"])]),
    ],
)

member = paper.claim(
    "grid.member",
    place=PLACE,
    says="It is at least the value at each such point.",
    given=POINT,
    assume=[*SIZES, f"nu in {GRID}", f"{form('nu')} <= v"],
    integers=["M", "m"],
    claim=f"F(nu) <= {MAXIMUM}",
    uses=[Have(meets("v"), at=["nu"]), attained, Have(f"F(nu) <= {MAXIMUM}", at=["nu"])],
)

bound = paper.claim(
    "grid.bound",
    place=PLACE,
    says="It is at most any bound on the grid.",
    assume=[*SIZES, meets("v"), f"all(F(y) <= B for y in {GRID})"],
    integers=["M", "m"],
    claim=f"{MAXIMUM} <= B",
    uses=[attained, Obtain(ATTAINED)],
)

BOUNDED = "all(abs(F(theta)) <= B for theta in simplex(M))"

grid_size_bound = paper.claim(
    "grid.absolute",
    place=PLACE,
    says="It is no larger in size than F is on the simplex.",
    assume=[*SIZES, meets("v"), BOUNDED],
    integers=["M", "m"],
    claim=f"abs({MAXIMUM}) <= B",
    uses=[attained, Obtain(ATTAINED), multisets.grid_inside.at(theta="nu")],
)

LARGEST = "simplex_max(F, mu, M, t)"
SUPREMUM = f"sup(F(y) for y in simplex(M) if {form('y')} <= t**2)"

simplex_bound = paper.claim(
    "grid.simplex_bound",
    place=PLACE,
    says="The maximum over the simplex lies between the value at a point that meets the constraint and a bound on all.",
    assume=[
        "theta in simplex(M)",
        f"{form('theta')} <= t**2",
        f"all(F(y) <= B for y in simplex(M) if {form('y')} <= t**2)",
    ],
    integers=["M"],
    claim=f"F(theta) <= {LARGEST} <= B",
    uses=[
        Pointwise(f"{SUPREMUM} <= B", at=["theta"]),
        Have(f"F(theta) <= {SUPREMUM}", at=["theta"]),
        Have(f"{LARGEST} == {SUPREMUM}", by=[Unfold("simplex_max")]),
    ],
)

simplex_size = paper.claim(
    "grid.simplex_absolute",
    place=PLACE,
    says="So it too is no larger in size than F.",
    assume=["reaches(hull(mu, M), t)", BOUNDED],
    integers=["M"],
    claim=f"abs({LARGEST}) <= B",
    uses=[feasible, Obtain(FEASIBLE), simplex_bound, Have("abs(F(theta)) <= B")],
)


def penalised(weights: str) -> str:
    return f"F({weights}) - eta*{form(weights)}"


def drawn(weights: str) -> Obtain:
    return Obtain(f"any({penalised(weights)} - eta*R**2/m <= {penalised('point')} for point in {GRID})")


PENALISED = f"any({LARGEST} - eta*(t**2 + R**2/m) <= {penalised('nu')} for nu in {GRID})"

penalty = paper.claim(
    "prop10.sharp.penalty",
    place="sharper results",
    says="Passing from the simplex to the grid costs only the variance R²/m in a penalty.",
    assume=["convex_function(F, M)", "largest_norm(mu, M) <= R", "reaches(hull(mu, M), t)", "m >= 1", "eta >= 0"],
    integers=["M", "m"],
    claim=f"defined({LARGEST}) and {PENALISED}",
    uses=[
        short,
        feasible,
        Obtain(FEASIBLE),
        finite,
        Obtain(f"any(1 > 0 for z in {GRID})", by=[maurey.greedy, drawn("theta")], at=["point"]),
        finite_sets.maximum.at(S=GRID, N="grid_size(M, m)", F=f"[{penalised('y')} for y in families(reals)]"),
        Obtain(f"any(all({penalised('y')} <= {penalised('best')} for y in {GRID}) for best in {GRID})"),
        Let(B=f"{penalised('best')} + eta*(t**2 + R**2/m)"),
        Have(
            f"all(F(y) <= B for y in simplex(M) if {form('y')} <= t**2)",
            by=[
                maurey.greedy.at(theta="y"),
                drawn("y"),
                Have(f"{penalised('point')} <= {penalised('best')}", at=["point"]),
                Have(f"eta*{form('y')} <= eta*t**2", using=[f"{form('y')} <= t**2", "eta >= 0"]),
            ],
        ),
        simplex_bound,
        Have(PENALISED, at=["best"]),
    ],
)
