"""Spikes of height b on C equally likely cells, with Q(θ) = r²|θ|²."""

from theory import Claim, Have, Let, Obtain, Pointwise, Unfold
from theory.ledger.steps import Step
from theory.papers.bellec.processes import AS_FUNCTION, paper
from theory.papers.bellec.proofs import grid_maxima, rademacher
from theory.papers.bellec.proofs.hulls import all_norms, each_norm
from theory.papers.bellec.statements.proposition_10 import BOUNDED, SAMPLE
from theory.papers.bellec.witnesses import cells
from theory.papers.bellec.witnesses.cells import CELLS, COMPLETE, INDEXED, MODEL, ORTHONORMAL, SAMPLED, SEEN, UNIFORM
from theory.papers.textbook import counting, hulls, normal


def functions(a: str, count: str, height: str) -> str:
    return f"[[on_cells({a}(j), z, {a}, {count}, {height}) for z in vectors] for j in reals]"


def points(a: str, length: str) -> str:
    return f"[{length}*{a}[j] for j in integers]"


SPIKES, POINTS = functions("a", "C", "b"), points("a", "r")

on_a_cell = paper.claim(
    "model.spikes.value",
    says="On the k-th cell, h_θ is b times the k-th weight.",
    given=CELLS,
    assume=[ORTHONORMAL, "0 <= k < C"],
    claim=f"combined({SPIKES}, theta, C, a[k]) == b*theta[k]",
    uses=[
        counting.one_point.at(a=0, b="C", m="k", f="theta"),
        Pointwise(
            "sum(theta[j]*on_cells(a[j], a[k], a, C, b) for j in range(C))"
            " == b*sum(theta[j] for j in range(C) if k == j)",
            by=[cells.on_a_cell.at(u="a[j]", kappa="b"), Have("dot(a[j], a[k]) == (1 if j == k else 0)")],
        ),
        Unfold("combined"),
    ],
    **INDEXED,
)

spikes = paper.claim(
    "model.spikes",
    says="The spikes are bounded by b, and E h_θ² = b²|θ|²/C.",
    given=CELLS,
    assume=[ORTHONORMAL, COMPLETE, UNIFORM, "C >= 1", "r > 0", "b > 0", "L*C*r**2 >= b**2"],
    claim=f"bounded_by({SPIKES}, C, b) and dominated({SPIKES}, {POINTS}, C, L, Z_0) and largest_norm({POINTS}, C) == r",
    uses=[
        Have(
            "all(abs(on_cells(a[i], z, a, C, b)) <= b for i in range(C) for z in vectors)",
            by=[
                Have(
                    "all(abs(b*dot(a[i], a[j])) <= b for j in range(C))",
                    by=[Have("dot(a[i], a[j]) == (1 if i == j else 0)")],
                ),
                cells.bounded.at(u="a[i]", kappa="b", B="b"),
            ],
        ),
        Have(f"bounded_by({SPIKES}, C, b)", by=[Unfold("bounded_by")]),
        Have(
            f"all(E(combined({SPIKES}, theta, C, Z_0)**2)"
            f" <= L*norm(mixture(theta, {POINTS}, C))**2 for theta in simplex(C))",
            by=[
                Let(u=f"mixture(theta, {POINTS}, C)"),
                cells.mean.at(psi=f"[combined({SPIKES}, theta, C, z)**2 for z in vectors]"),
                cells.parseval.at(x="u", y="u"),
                Pointwise(
                    f"sum(1/C*combined({SPIKES}, theta, C, a[k])**2 for k in range(C))"
                    " <= L*sum(dot(u, a[k])*dot(u, a[k]) for k in range(C))",
                    by=[
                        on_a_cell,
                        cells.coordinate,
                        Have("1/C*(b*theta[k])**2 <= L*(r*theta[k])**2", using=["L*C*r**2 >= b**2", "C >= 1"]),
                    ],
                ),
            ],
        ),
        Have(f"dominated({SPIKES}, {POINTS}, C, L, Z_0)", by=[Unfold("dominated")]),
        Have(
            "all(norm(r*a[j]) == r for j in range(C))",
            by=[
                Have("dot(a[j], a[j]) == 1", at=["j"]),
                Have("norm(r*a[j]) == r", using=["dot(a[j], a[j]) == 1", "r > 0"]),
            ],
        ),
        Have("norm(r*a[0]) == r", at=["0"]),
        all_norms.at(mu=POINTS, M="C", S="r"),
    ],
    **MODEL,
)

whole_simplex = paper.claim(
    "model.spikes.unconstrained",
    place="witnesses",
    says="A ball that holds the points leaves the whole simplex to choose from.",
    assume=[SAMPLE, BOUNDED, "n >= 1", "largest_norm(mu, M) <= s"],
    integers=["M", "n"],
    let={"top": f"simplex_max({AS_FUNCTION}, mu, M, s)"},
    claim="reaches(hull(mu, M), s) and local_complexity(h, mu, M, s, Z, eps, n) == E(top)"
    f" and all({rademacher.process('y')} <= top for y in simplex(M))",
    uses=[
        each_norm.at(S="s"),
        hulls.vertex.at(k=0),
        Have("norm(mu[0]) <= s"),
        Have("reaches(hull(mu, M), s)", by=[Unfold("reaches")], at=["mu[0]"]),
        rademacher.convexity,
        rademacher.bounded,
        grid_maxima.simplex_size.at(F=AS_FUNCTION, B="b", t="s"),
        Have("integrable(top)"),
        Have("local_complexity(h, mu, M, s, Z, eps, n) == E(top)", by=[Unfold("local_complexity")]),
        Have(
            f"all({rademacher.process('y')} <= top for y in simplex(M))",
            by=[
                Have("mixture(y, mu, M) in hull(mu, M)", by=[Unfold("hull")], at=["y"]),
                hulls.in_ball.at(u="mixture(y, mu, M)", S="s"),
                grid_maxima.simplex_bound.at(F=AS_FUNCTION, theta="y", B="b", t="s"),
            ],
        ),
    ],
)

SETTING = [ORTHONORMAL, SAMPLE, SEEN, f"bounded_by({SPIKES}, C, b)", f"largest_norm({POINTS}, C) <= s"]
WHOLE = whole_simplex.at(h=SPIKES, mu=POINTS, M="C")
TOP = f"simplex_max([process({SPIKES}, theta, C, Z, eps, n) for theta in families(reals)], {POINTS}, C, s)"
COMPLEXITY = f"local_complexity({SPIKES}, {POINTS}, C, s, Z, eps, n)"
REACHES = f"reaches(hull({POINTS}, C), s)"

spikes_once = paper.claim(
    "model.spikes.one_draw",
    says="With one observation, all the weight can go to the cell observed, so the supremum is the spikes' height.",
    given=CELLS,
    assume=[*SETTING, "n == 1"],
    claim=f"{REACHES} and {COMPLEXITY} >= b",
    uses=[
        WHOLE,
        rademacher.sample,
        Have("eps[0] == 1 or eps[0] == -1", by=[Have("rademacher(eps[0])", by=[Unfold("signs")], at=["0"])]),
        Have(
            f"b <= {TOP}",
            by=[
                Obtain("any(Z[0] == a[k] for k in range(C))", at=["0"]),
                Let(vertex="[1 if k == j else 0 for j in integers]"),
                Have("vertex in simplex(C)", by=[Unfold("simplex")]),
                on_a_cell.at(theta="vertex"),
                Let(seen=f"combined({SPIKES}, vertex, C, Z[0])"),
                Have("seen == b"),
                Have(f"sum(eps[i]*combined({SPIKES}, vertex, C, Z[i]) for i in range(1)) == eps[0]*seen", using=[]),
                Have(
                    f"sum(eps[i]*combined({SPIKES}, vertex, C, Z[i]) for i in range(n)) == eps[0]*seen",
                    using=[
                        "n == 1",
                        f"sum(eps[i]*combined({SPIKES}, vertex, C, Z[i]) for i in range(1)) == eps[0]*seen",
                    ],
                ),
                Have(f"process({SPIKES}, vertex, C, Z, eps, n) >= b", by=[Unfold("process")]),
                Have(f"process({SPIKES}, vertex, C, Z, eps, n) <= {TOP}", at=["vertex"]),
            ],
        ),
        Pointwise(f"b <= E({TOP})"),
    ],
    **SAMPLED,
)

SIGNS = "sum(b/C*eps[i] for i in range(n))"

spikes_often = paper.claim(
    "model.spikes.many_draws",
    says="Equal weights give the constant b/C, so with n observations the supremum is at least of order 1/√n.",
    given=CELLS,
    assume=[*SETTING, "n >= 1", "C >= 1", "b > 0"],
    claim=f"{REACHES} and {COMPLEXITY} >= b/(C*sqrt(2*n))",
    uses=[
        WHOLE,
        rademacher.sample,
        Have(
            "independent(eps[i] for i in range(n)) and all(rademacher(eps[i]) for i in range(n))", by=[Unfold("signs")]
        ),
        normal.khintchine.at(X="eps", c="[b/C for i in integers]", a=0, b="n"),
        Let(flat="[1/C for j in integers]"),
        Have("flat in simplex(C)", by=[Unfold("simplex")], using=["C >= 1"]),
        Pointwise(
            f"sum(eps[i]*combined({SPIKES}, flat, C, Z[i]) for i in range(n)) == {SIGNS}",
            by=[
                Obtain("any(Z[i] == a[k] for k in range(C))"),
                on_a_cell.at(theta="flat"),
                Have(f"combined({SPIKES}, flat, C, Z[i]) == b/C"),
            ],
        ),
        Have(f"process({SPIKES}, flat, C, Z, eps, n) == abs({SIGNS})/n", by=[Unfold("process")]),
        Have(f"process({SPIKES}, flat, C, Z, eps, n) <= {TOP}", at=["flat"]),
        Pointwise(f"1/n*E(abs({SIGNS})) <= E({TOP})"),
        Let(squares="sum((b/C)**2 for i in range(n))", size=f"E(abs({SIGNS}))"),
        Have("squares == n*(b/C)**2", using=["n >= 1", "C >= 1"]),
        Have(
            "1/n*size >= b/(C*sqrt(2*n))",
            using=["size >= sqrt(squares/2)", "squares == n*(b/C)**2", "n >= 1", "C >= 1", "b > 0"],
        ),
    ],
    **SAMPLED,
)


def witness(count: str, height: str, length: str) -> dict[str, str]:
    """The values of the letters of Proposition 10 that are not numbers."""
    return {"h": functions("p", count, height), "mu": points("p", length), "Z": "Z", "eps": "eps", "Z_0": "P"}


def steps(lower_bound: Claim, length: str) -> list[Step]:
    """The hypotheses (31) for that witness, and one of the two lower bounds."""
    where = {"a": "p", "C": "M", "r": length, "Z_0": "P"}
    return [cells.SIGNED, spikes.at(**where), lower_bound.at(**where, s="r")]
