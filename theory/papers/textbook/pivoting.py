"""Pivotal rounding: weights are moved to a neighbouring grid point two at a time, so that their sum stays 1.

Each weight keeps to its cell [low, low + d]. The potential charges each for its distance from the ends of that cell,
by just enough to be convex along every move. So one end of a move is no worse than its start.
"""

from theory import Cases, Have, Induction, Let, Obtain, Pointwise, Unfold
from theory.papers.textbook import counting, maurey, vectors
from theory.papers.textbook.definitions import paper
from theory.papers.textbook.maurey import FUNCTION, POINTS, SHORT, sorts

PAIR = {"M": "integer", "p": "integer", "k": "integer"}
APART = ["0 <= p < M", "0 <= k < M", "p != k"]


def slack(y: str, j: str = "j") -> str:
    return f"({y}[{j}] - low[{j}])*(low[{j}] + d - {y}[{j}])"


def mass(y: str) -> str:
    return f"sum({y}[j] for j in range(M))"


def unpenalised(y: str) -> str:
    return f"F({y}) - norm(mixture({y}, mu, M))**2"


def potential(y: str) -> str:
    return f"{unpenalised(y)} - 2*R**2*sum({slack(y)} for j in range(M))"


def in_cells(y: str) -> str:
    return f"all(low[j] <= {y}[j] <= low[j] + d for j in range(M))"


def at_end(y: str, j: str) -> str:
    return f"({y}[{j}] == low[{j}] or {y}[{j}] == low[{j}] + d)"


def moved(step: str) -> str:
    return f"[y[j] + ({step} if p == j else 0) + (-({step}) if k == j else 0) for j in integers]"


two_terms = paper.claim(
    "pivoting.two_terms",
    says="Two sums that differ in two terms differ by just those.",
    given={**PAIR, **sorts("f", "g")},
    assume=[*APART, "all(j == p or j == k or f[j] == g[j] for j in range(M))"],
    claim=f"{mass('f')} == {mass('g')} + (f[p] - g[p]) + (f[k] - g[k])",
    uses=[
        *(counting.one_point.at(a=0, b="M", m=index, f="[f[j] - g[j] for j in integers]") for index in "pk"),
        Pointwise(
            f"{mass('f')} == {mass('g')} + sum(f[j] - g[j] for j in range(M) if p == j)"
            " + sum(f[j] - g[j] for j in range(M) if k == j)",
            by=[Have("j == p or j == k or f[j] == g[j]")],
        ),
    ],
)

SLOPE = "-2*dot(mixture(y, mu, M), mu[p] - mu[k]) + 4*R**2*(y[p] - low[p] - y[k] + low[k])"
CELLS = {**PAIR, **POINTS, **FUNCTION, **sorts("y", "low")}

along = paper.claim(
    "pivoting.along",
    says="Along a move the sum stays, and the potential, apart from F, lies above its tangent.",
    given={**CELLS, "z": "real[]"},
    assume=[*APART, SHORT, "all(z[j] == y[j] + (s if p == j else 0) + (-s if k == j else 0) for j in range(M))"],
    claim=f"{mass('z')} == {mass('y')} and {potential('z')} >= {potential('y')} + F(z) - F(y) + s*({SLOPE})",
    uses=[
        Have("z[p] == y[p] + s and z[k] == y[k] - s"),
        Have("all(j == p or j == k or z[j] == y[j] for j in range(M))"),
        two_terms.at(f="z", g="y"),
        Have(f"all(j == p or j == k or {slack('z')} == {slack('y')} for j in range(M))"),
        two_terms.at(f=f"[{slack('z')} for j in integers]", g=f"[{slack('y')} for j in integers]"),
        Let(half="[y[j] + (s if p == j else 0) for j in integers]"),
        maurey.shifted.at(y="half", x="y", c="s", d=0, theta="y"),
        maurey.shifted.at(y="z", x="half", p="k", c="-s", d=0, theta="y"),
        Let(u="mixture(y, mu, M)", v="mixture(z, mu, M)", gap="norm(mu[p] - mu[k])"),
        Have("v == u + s*(mu[p] - mu[k])"),
        Have(
            "norm(v)**2 == norm(u)**2 + 2*s*dot(u, mu[p] - mu[k]) + s**2*gap**2", using=["v == u + s*(mu[p] - mu[k])"]
        ),
        Have("0 <= gap <= 2*R", by=[vectors.triangle.at(w="mu[p] - mu[k]", u="mu[p]", v="mu[k]", a=1, b=-1)]),
        Have("s**2*gap**2 <= 4*s**2*R**2", using=["0 <= gap <= 2*R"]),
        Let(before=f"sum({slack('y')} for j in range(M))", after=f"sum({slack('z')} for j in range(M))"),
        Have("after == before - 2*s*(y[p] - low[p] - y[k] + low[k]) - 2*s**2"),
        Have(
            f"{potential('z')} >= {potential('y')} + F(z) - F(y) + s*({SLOPE})",
            using=[
                "after == before - 2*s*(y[p] - low[p] - y[k] + low[k]) - 2*s**2",
                "norm(v)**2 == norm(u)**2 + 2*s*dot(u, mu[p] - mu[k]) + s**2*gap**2",
                "s**2*gap**2 <= 4*s**2*R**2",
            ],
        ),
    ],
)

SETTLED = (
    f"any({in_cells('z')} and {mass('z')} == {mass('y')} and {potential('y')} <= {potential('z')}"
    f" and all(j == p or j == k or z[j] == y[j] for j in range(M)) and ({at_end('z', 'p')} or {at_end('z', 'k')})"
    " for z in families(reals))"
)

better_end = paper.claim(
    "pivoting.better_end",
    says="A convex function is largest at one end of a segment.",
    assume=["0 <= t <= 1", "(1 - t)*a == t*b", "F <= (1 - t)*G + t*H", "U >= Y + G - F + -a*S", "V >= Y + H - F + b*S"],
    claim="Y <= U or Y <= V",
    uses=[
        Have("(1 - t)*U >= (1 - t)*(Y + G - F - a*S) and t*V >= t*(Y + H - F + b*S)"),
        Have("(1 - t)*a*S == t*b*S"),
        Have("Y <= (1 - t)*U + t*V"),
        Have("Y <= U or Y <= V", using=["Y <= (1 - t)*U + t*V", "0 <= t <= 1"]),
    ],
)


def _ends_at(point: str) -> list[Have]:
    return [
        Have(in_cells(point), by=[Have("low[j] <= y[j] <= low[j] + d")]),
        Have(f"all(j == p or j == k or {point}[j] == y[j] for j in range(M))", using=[]),
        Have(f"{at_end(point, 'p')} or {at_end(point, 'k')}", using=["p != k"]),
        Have(SETTLED, at=[point]),
    ]


move = paper.claim(
    "pivoting.move",
    says="Of two weights, one can be moved to an end of its cell without lowering the potential.",
    given=CELLS,
    assume=[*APART, SHORT, "convex_function(F, M)", in_cells("y")],
    claim=SETTLED,
    uses=[
        Let(a="min(y[p] - low[p], low[k] + d - y[k])", b="min(low[p] + d - y[p], y[k] - low[k])"),
        Have("a >= 0 and b >= 0"),
        Obtain("any(0 <= t <= 1 and (1 - t)*a == t*b for t in reals)", at=["a/(a + b) if a + b > 0 else 0"]),
        Let(left=moved("-a"), right=moved("b")),
        Have("all(y[j] == (1 - t)*left[j] + t*right[j] for j in range(M))", using=["(1 - t)*a == t*b"]),
        maurey.chord.at(x="left", y="right", z="y"),
        along.at(z="left", s="-a"),
        along.at(z="right", s="b"),
        better_end.at(
            F="F(y)", G="F(left)", H="F(right)", Y=potential("y"), U=potential("left"), V=potential("right"), S=SLOPE
        ),
        Cases(
            f"{potential('y')} <= {potential('left')}",
            then=_ends_at("left"),
            otherwise=[Have(f"{potential('y')} <= {potential('right')}"), *_ends_at("right")],
        ),
    ],
)


def all_but_one(stop: str, y: str, letter: str) -> str:
    return f"any(all(j == {letter} or {at_end(y, 'j')} for j in range({stop})) for {letter} in range({stop}))"


def rounded(stop: str) -> str:
    return (
        f"any({in_cells('y')} and {mass('y')} == {mass('theta')} and {potential('theta')} <= {potential('y')}"
        f" and {all_but_one(stop, 'y', 'p')} for y in families(reals))"
    )


def _pivot(index: str) -> list[Have]:
    return [
        Have(
            f"all(j == {index} or {at_end('z', 'j')} for j in range(k + 1))",
            by=[
                Have("j == p or j == k or z[j] == y[j]"),
                Cases("j < k", then=[Have(f"j == p or {at_end('y', 'j')}")], otherwise=[Have("j == k")]),
            ],
        ),
        Have(all_but_one("k + 1", "z", "q"), at=[index]),
    ]


sweep = paper.claim(
    "pivoting.sweep",
    says="So all the weights but one can be moved to ends of their cells.",
    given={**POINTS, **FUNCTION, **sorts("theta", "low")},
    assume=[SHORT, "convex_function(F, M)", in_cells("theta"), "M >= 1"],
    claim=rounded("M"),
    uses=[
        Induction(
            f"all({rounded('k')} for k in range(1, M + 1))",
            base=[Have(all_but_one("1", "theta", "p"), at=["0"], using=[]), Have(rounded("1"), at=["theta"])],
            step=[
                Obtain(rounded("k")),
                Obtain(all_but_one("k", "y", "p")),
                move,
                Obtain(SETTLED),
                Have(
                    all_but_one("k + 1", "z", "q"),
                    by=[Cases(at_end("z", "p"), then=_pivot("k"), otherwise=_pivot("p"))],
                ),
                Have(f"{mass('z')} == {mass('theta')} and {potential('theta')} <= {potential('z')}"),
                Have(rounded("k + 1"), at=["z"]),
            ],
        )
    ],
)

difference = paper.claim(
    "pivoting.difference",
    says="A difference of whole numbers is whole.",
    given={"a": "integer", "b": "integer"},
    assume=["x == a - b"],
    claim="x in integers",
)

last_whole = paper.claim(
    "pivoting.last_weight",
    says="If all the terms of a whole sum but one are whole, so is that one.",
    given={"M": "integer", "p": "integer", "m": "integer", "x": "real[]"},
    assume=["0 <= p < M", "all(j == p or x[j] in integers for j in range(M))", f"{mass('x')} == m"],
    claim="all(x[j] in integers for j in range(M))",
    uses=[
        Let(others="[0 if p == j else x[j] for j in integers]"),
        Have("all(others[j] in integers for j in range(M))", by=[Have("j == p or x[j] in integers")]),
        counting.whole.at(a=0, b="M", f="others"),
        counting.one_point.at(a=0, b="M", m="p", f="x"),
        Pointwise(f"{mass('x')} == {mass('others')} + sum(x[j] for j in range(M) if p == j)"),
        Have(f"x[p] == m - {mass('others')}"),
        difference.at(x="x[p]", a="m", b=mass("others")),
        Have("all(x[j] in integers for j in range(M))", by=[Have("j == p or x[j] in integers")]),
    ],
)

on_grid = paper.claim(
    "pivoting.on_grid",
    says="Weights that are multiples of 1/m are those of a grid point.",
    given={"M": "integer", "m": "integer", "y": "real[]"},
    assume=[
        "m >= 1",
        "all(y[j] >= 0 for j in range(M))",
        "all(m*y[j] in integers for j in range(M))",
        f"{mass('y')} == 1",
    ],
    claim="any(all(y[j] == tau[j] for j in range(M)) for tau in weight_grid(M, m))",
    uses=[
        Let(x="[m*y(j) if j in range(M) else 0 for j in reals]", point="[x(j)/m for j in reals]"),
        Pointwise(f"{mass('x')} == m*{mass('y')}"),
        Have(
            "all(x(j) >= 0 and x(j) in integers for j in reals)",
            by=[Cases("j in range(M)", then=[Have("y(j) >= 0 and m*y(j) in integers", at=["j"])])],
        ),
        Have("x in multisets(M, m)", by=[Unfold("multisets")]),
        Have("point in weight_grid(M, m)", by=[Unfold("weight_grid")], at=["x"]),
        Have("all(y[j] == point[j] for j in range(M))", using=["m >= 1"]),
        Have("any(all(y[j] == tau[j] for j in range(M)) for tau in weight_grid(M, m))", at=["point"]),
    ],
)

ROUNDED = f"any({unpenalised('theta')} - R**2*M/(2*m**2) <= {unpenalised('tau')} for tau in weight_grid(M, m))"

rounding = paper.claim(
    "pivoting",
    says="On a fine grid, rounding costs R²M/(2m²), which is less than the R²/m of Maurey's method.",
    given={**POINTS, **FUNCTION, "theta": "real[]", "m": "integer"},
    assume=["convex_function(F, M)", "theta in simplex(M)", SHORT, "m >= 1"],
    claim=ROUNDED,
    uses=[
        maurey.weights,
        Let(d="1/m", low="[floor(m*theta[j])/m for j in integers]"),
        Have(in_cells("theta"), using=["m >= 1"]),
        sweep,
        Obtain(rounded("M")),
        Obtain(all_but_one("M", "y", "p")),
        Have(
            "all(j == p or m*y[j] in integers for j in range(M))",
            by=[
                Have(f"j == p or {at_end('y', 'j')}"),
                Cases(
                    "y[j] == low[j]",
                    then=[difference.at(x="m*y[j]", a="floor(m*theta[j])", b=0)],
                    otherwise=[Cases("j != p", then=[difference.at(x="m*y[j]", a="floor(m*theta[j])", b=-1)])],
                ),
            ],
        ),
        Pointwise(f"sum(m*y[j] for j in range(M)) == m*{mass('y')}"),
        last_whole.at(x="[m*y[j] for j in integers]"),
        Have(
            "all(y[j] >= 0 for j in range(M))",
            by=[Have("theta[j] >= 0 and low[j] <= y[j]"), Have("low[j] >= 0", using=["theta[j] >= 0", "m >= 1"])],
        ),
        on_grid,
        Obtain("any(all(y[j] == point[j] for j in range(M)) for point in weight_grid(M, m))"),
        maurey.alike.at(x="point"),
        Pointwise(f"sum({slack('y')} for j in range(M)) >= 0", by=[Have("low[j] <= y[j] <= low[j] + d")]),
        Pointwise(f"sum({slack('theta')} for j in range(M)) <= d**2/4*sum(1 for j in range(M))"),
        Let(before=f"sum({slack('theta')} for j in range(M))", after=f"sum({slack('y')} for j in range(M))"),
        Have("before <= d**2/4*M"),
        Have("2*R**2*before - 2*R**2*after <= R**2*M/(2*m**2)", using=["before <= d**2/4*M", "after >= 0", "m >= 1"]),
        Have(f"{unpenalised('theta')} - R**2*M/(2*m**2) <= {unpenalised('point')}"),
        Have(ROUNDED, at=["point"]),
    ],
)
