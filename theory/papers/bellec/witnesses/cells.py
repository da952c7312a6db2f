"""C equally likely cells, in which every counterexample of Section 5 lives.

The cells are the orthonormal vectors a[j] of R^C, and the vector u is the function with the value κ·u·a[j] on cell j.
So a cell has the measure 1/κ².
"""

from theory import Cases, Have, Let, Obtain, Pointwise, Unfold
from theory.ledger.claim import Use
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs import functions
from theory.papers.textbook import counting, maurey, samples

CELLS = {"a": "vector[]"}

paper.define(
    "on_cells(u, z, a, C, kappa)",
    "kappa*dot(u, z) if any(z == a[j] for j in range(C)) else 0",
    given={**CELLS, "u": "vector", "z": "vector", "C": "integer"},
    says="for counterexamples, the value at z of the step function u on the C cells a[j]",
    latex=r"{#1}_{#3, #4, #5}(#2)",
)


def values(a: str = "a", count: str = "C", kappa: str = "kappa") -> str:
    return f"[[on_cells(u, z, {a}, {count}, {kappa}) for z in vectors] for u in vectors]"


def space(count: str, n: str | int) -> Use:
    """The construction: its cells are called p, and its generic point P."""
    return samples.finite_space.at(M=count, n=n, w=f"[1/({count}) for j in integers]")


def at(u: str, z: str) -> str:
    return f"on_cells({u}, {z}, a, C, kappa)"


def is_cell(z: str) -> str:
    return f"any({z} == a[j] for j in range(C))"


VALUE = values()
ORTHONORMAL = "all(dot(a[j], a[k]) == (1 if j == k else 0) for j in range(C) for k in range(C))"
COMPLETE = "all(dot(u, v) == sum(dot(u, a[j])*dot(v, a[j]) for j in range(C)) for u in vectors for v in vectors)"
UNIFORM = "all(E(phi(Z_0)) == sum(1/C*phi(a[j]) for j in range(C)) for phi in functions(vectors, reals))"
SEEN = f"all({is_cell('Z[i]')} for i in range(n))"
MODEL = {"place": "witnesses", "integers": ["C"]}
INDEXED = {"place": "witnesses", "integers": ["C", "k"]}

on_a_cell = paper.claim(
    "model.cells.value",
    says="The value of a step function on a cell.",
    given={**CELLS, "u": "vector"},
    assume=["0 <= k < C"],
    claim=f"{at('u', 'a[k]')} == kappa*dot(u, a[k])",
    uses=[Have(is_cell("a[k]"), at=["k"]), Unfold("on_cells")],
    **INDEXED,
)

bounded = paper.claim(
    "model.cells.bound",
    says="A bound on the cells holds everywhere.",
    given={**CELLS, "u": "vector"},
    assume=["B >= 0", "all(abs(kappa*dot(u, a[j])) <= B for j in range(C))"],
    claim=f"all(abs({at('u', 'z')}) <= B for z in vectors)",
    uses=[
        Have(
            f"all(abs({at('u', 'z')}) <= B for z in vectors)",
            by=[
                Cases(
                    is_cell("z"),
                    then=[Obtain(is_cell("z")), on_a_cell.at(k="j"), Have("abs(kappa*dot(u, a[j])) <= B")],
                    otherwise=[Have(f"{at('u', 'z')} == 0", by=[Unfold("on_cells")])],
                )
            ],
        )
    ],
    **MODEL,
)

coordinate = paper.claim(
    "model.cells.coordinate",
    says="The coordinates of a weighted sum of multiples of the cells.",
    given=CELLS,
    assume=[ORTHONORMAL, "0 <= k < C"],
    claim="dot(mixture(theta, [r*a[j] for j in integers], C), a[k]) == r*theta[k]",
    uses=[
        maurey.linear.at(v="a[k]", mu="[r*a[j] for j in integers]", M="C"),
        counting.one_point.at(a=0, b="C", m="k", f="theta"),
        Pointwise(
            "sum(theta[i]*dot(a[k], r*a[i]) for i in range(C)) == r*sum(theta[i] for i in range(C) if k == i)",
            by=[Have("dot(a[k], a[i]) == (1 if k == i else 0)")],
        ),
    ],
    **INDEXED,
)

mean = paper.claim(
    "model.cells.mean",
    says="A mean is an average over the cells.",
    given={**CELLS, "psi": "vector -> real"},
    assume=[UNIFORM],
    claim="E(psi(Z_0)) == sum(1/C*psi(a[j]) for j in range(C))",
    uses=[Have("E(psi(Z_0)) == sum(1/C*psi(a[j]) for j in range(C))", at=["psi"])],
    **MODEL,
)

parseval = paper.claim(
    "model.cells.parseval",
    says="An inner product is a sum over the cells.",
    given={**CELLS, "x": "vector", "y": "vector"},
    assume=[COMPLETE],
    claim="dot(x, y) == sum(dot(x, a[j])*dot(y, a[j]) for j in range(C))",
    uses=[Have("dot(x, y) == sum(dot(x, a[j])*dot(y, a[j]) for j in range(C))", at=["x", "y"])],
    **MODEL,
)

WEIGHT = "C/kappa**2"
FLAT = "all(dot(p_0, a[j]) == kappa/C for j in range(C))"

is_l2 = paper.claim(
    "model.cells.space",
    says="The step functions are L₂ of the measure that gives each cell 1/κ².",
    given=CELLS,
    assume=["C >= 1", "kappa > 0", COMPLETE, UNIFORM],
    claim=f"l2_space({VALUE}, Z_0, {WEIGHT})",
    uses=[
        Have(
            f"all(linear_map([{at('u', 'z')} for u in vectors]) for z in vectors)",
            by=[Unfold("linear_map", "on_cells")],
        ),
        Have(
            f"all(dot(u, v) == E({WEIGHT}*{at('u', 'Z_0')}*{at('v', 'Z_0')}) for u in vectors for v in vectors)",
            by=[
                mean.at(psi=f"[{WEIGHT}*{at('u', 'z')}*{at('v', 'z')} for z in vectors]"),
                parseval.at(x="u", y="v"),
                Pointwise(
                    f"sum(1/C*({WEIGHT}*{at('u', 'a[j]')}*{at('v', 'a[j]')}) for j in range(C))"
                    " == sum(dot(u, a[j])*dot(v, a[j]) for j in range(C))",
                    by=[on_a_cell.at(k="j"), on_a_cell.at(k="j", u="v")],
                ),
            ],
        ),
        Have(f"{WEIGHT} >= 0"),
        Unfold("l2_space"),
    ],
    **MODEL,
)

AGAINST = f"{WEIGHT}*phi({{0}})*{at('p_0', '{0}')}"

is_density = paper.claim(
    "model.cells.density",
    says="The uniform law has the constant density κ²/C.",
    given=CELLS,
    assume=["kappa > 0", UNIFORM, FLAT],
    claim=f"has_density(Z_0, p_0, {VALUE}, Z_0, {WEIGHT})",
    uses=[
        Have(
            f"all({at('p_0', 'z')} >= 0 for z in vectors)",
            by=[
                Cases(
                    is_cell("z"),
                    then=[Obtain(is_cell("z")), on_a_cell.at(k="j", u="p_0"), Have("dot(p_0, a[j]) == kappa/C")],
                    otherwise=[Have(f"{at('p_0', 'z')} == 0", by=[Unfold("on_cells")])],
                )
            ],
        ),
        Have(
            "all(integrable(phi(Z_0)) and E(phi(Z_0))"
            f" == E({AGAINST.format('Z_0')}) for phi in functions(vectors, reals))",
            by=[
                mean.at(psi=f"[{AGAINST.format('z')} for z in vectors]"),
                Pointwise(
                    f"sum(1/C*({AGAINST.format('a[j]')}) for j in range(C)) == sum(1/C*phi(a[j]) for j in range(C))",
                    by=[on_a_cell.at(k="j", u="p_0"), Have("dot(p_0, a[j]) == kappa/C")],
                ),
            ],
        ),
        Unfold("has_density"),
    ],
    **MODEL,
)


def histogram(kappa: str = "kappa", n: str = "n") -> str:
    return f"{kappa}/{n}*sum(Z[i] for i in range({n}))"


HISTOGRAM = histogram()
SAMPLED = {"place": "witnesses", "integers": ["C", "n"]}

sample_mean = paper.claim(
    "model.cells.histogram",
    says="The mean of a step function over the sample is its inner product with the histogram.",
    given={**CELLS, "u": "vector"},
    assume=["n >= 1", SEEN],
    claim=f"sample_mean({VALUE}, u, Z, n) == dot(u, {HISTOGRAM})",
    uses=[
        Pointwise(
            f"sum({at('u', 'Z[i]')} for i in range(n)) == kappa*sum(dot(u, Z[i]) for i in range(n))",
            by=[Have(is_cell("Z[i]")), Have(f"{at('u', 'Z[i]')} == kappa*dot(u, Z[i])", by=[Unfold("on_cells")])],
        ),
        Have("dot(u, sum(Z[i] for i in range(n))) == sum(dot(u, Z[i]) for i in range(n))", using=[]),
        Unfold("sample_mean"),
    ],
    **SAMPLED,
)

estimate = paper.claim(
    "model.cells.estimate",
    says="So the estimate is the point of the class that is nearest to the histogram.",
    given=CELLS,
    assume=["n >= 1", SEEN, f"is_nearest(p_hat, T, {HISTOGRAM})"],
    claim=f"is_estimate(p_hat, T, {VALUE}, Z, n)",
    uses=[
        Let(H=HISTOGRAM),
        Have(
            f"all(criterion({VALUE}, u, Z, n) == norm(u - H)**2 - norm(H)**2 for u in vectors)",
            by=[sample_mean, Unfold("criterion")],
        ),
        Have("p_hat in T", by=[Unfold("is_nearest")]),
        Have(f"criterion({VALUE}, p_hat, Z, n) == norm(p_hat - H)**2 - norm(H)**2", at=["p_hat"]),
        Have(
            f"all(criterion({VALUE}, p_hat, Z, n) <= criterion({VALUE}, v, Z, n) for v in T)",
            by=[
                Have("norm(p_hat - H)**2 <= norm(v - H)**2", by=[Unfold("is_nearest")], at=["v"]),
                Have(f"criterion({VALUE}, v, Z, n) == norm(v - H)**2 - norm(H)**2", at=["v"]),
            ],
        ),
        Unfold("is_estimate"),
    ],
    **SAMPLED,
)

SIGNED = Have("signed_sample(Z, eps, n, P)", by=[Unfold("signed_sample")])

peak = paper.claim(
    "model.cells.peak",
    place="witnesses",
    says="A bound on the density and the dictionary that one of them attains is their largest value.",
    given={"z": "vector"},
    assume=[
        *["M >= 1", "all(abs(value(p_0, y)) <= b for y in vectors)"],
        *[
            "all(abs(value(mu[j], y)) <= b for j in range(M) for y in vectors)",
            "value(p_0, z) == b or value(mu[0], z) == b",
        ],
    ],
    integers=["M"],
    claim="dictionary_peak(value, p_0, mu, M) == b",
    uses=[
        functions.norm_below.at(u="p_0"),
        Have("all(sup_norm(value, mu[j]) <= b for j in range(M))", by=[functions.norm_below.at(u="mu[j]")]),
        functions.below_norm.at(u="p_0", b="sup_norm(value, p_0)"),
        Have("sup_norm(value, mu[0]) <= b"),
        functions.below_norm.at(u="mu[0]", b="sup_norm(value, mu[0])"),
        Let(top="max(sup_norm(value, mu[j]) for j in range(M))"),
        Have("sup_norm(value, mu[0]) <= top <= b"),
        Unfold("dictionary_peak"),
    ],
)
