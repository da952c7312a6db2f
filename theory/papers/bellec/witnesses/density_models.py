"""A fair coin, with the indicators of its two faces as the dictionary."""

from theory import Have, Obtain, Unfold
from theory.papers.bellec.densities import paper
from theory.papers.bellec.proofs.hulls import all_norms
from theory.papers.bellec.witnesses import cells
from theory.papers.bellec.witnesses.cells import CELLS
from theory.papers.textbook import hulls


def for_two(formula: str) -> str:
    return formula.replace("range(C)", "range(2)").replace("1/C", "1/2")


VALUE, FAIR = cells.values("a", "2", "1"), "(1 - 1/2)*a[0] + 1/2*a[1]"
WEIGHT = "2/1**2"

faces = paper.claim(
    "model.coin.faces",
    place="witnesses",
    says="The indicators have norm 1, and lie at the distance √(1/2) from their midpoint, which is the density.",
    given=CELLS,
    assume=[for_two(cells.ORTHONORMAL)],
    let={"fair": FAIR},
    claim="largest_norm(a, 2) == 1 and is_nearest(fair, hull(a, 2), fair) and convex_set(hull(a, 2))"
    " and all(dot(fair, a[j]) == 1/2 and norm(fair - a[j])**2 == 1/2 and a[j] in hull(a, 2) for j in range(2))",
    uses=[
        Have("dot(a[0], a[0]) == 1 and dot(a[1], a[1]) == 1 and dot(a[0], a[1]) == 0", at=["0", "1"]),
        Have(
            "all(norm(a[j]) == 1 and dot(fair, a[j]) == 1/2 and norm(fair - a[j])**2 == 1/2 for j in range(2))",
            by=[Have("j == 0 or j == 1"), Have("a[j] == a[0] or a[j] == a[1]", using=["j == 0 or j == 1"])],
        ),
        Have("norm(a[0]) == 1"),
        all_norms.at(mu="a", M=2, S=1),
        Have("all(a[j] in hull(a, 2) for j in range(2))", by=[hulls.vertex.at(mu="a", M=2, k="j")]),
        hulls.convex.at(mu="a", M=2),
        Have("a[0] in hull(a, 2) and a[1] in hull(a, 2)"),
        Have("fair in hull(a, 2)", by=[Unfold("convex_set")], at=["a[0]", "a[1]", "1/2"]),
        Have("is_nearest(fair, hull(a, 2), fair)", by=[Unfold("is_nearest")], using=["fair in hull(a, 2)"]),
    ],
)

coin = paper.claim(
    "model.coin",
    place="witnesses",
    says="With the counting measure, that midpoint is the density of the coin, and all three functions are at most 1.",
    given=CELLS,
    assume=[for_two(each) for each in (cells.ORTHONORMAL, cells.COMPLETE, cells.UNIFORM)],
    let={"fair": FAIR},
    claim=f"l2_space({VALUE}, Z_0, {WEIGHT}) and has_density(Z_0, fair, {VALUE}, Z_0, {WEIGHT})"
    f" and dictionary_peak({VALUE}, fair, a, 2) == 1",
    uses=[
        cells.is_l2.at(C=2, kappa=1),
        cells.is_density.at(C=2, kappa=1, p_0="fair"),
        cells.bounded.at(u="fair", C=2, kappa=1, B=1),
        Have(
            "all(abs(on_cells(a[i], y, a, 2, 1)) <= 1 for i in range(2) for y in vectors)",
            by=[
                Have(
                    "all(abs(1*dot(a[i], a[j])) <= 1 for j in range(2))",
                    by=[Have("dot(a[i], a[j]) == (1 if i == j else 0)")],
                ),
                cells.bounded.at(u="a[i]", C=2, kappa=1, B=1),
            ],
        ),
        cells.on_a_cell.at(u="a[0]", k=0, C=2, kappa=1),
        Have("dot(a[0], a[0]) == 1", at=["0"]),
        cells.peak.at(value=VALUE, p_0="fair", mu="a", M=2, b=1, z="a[0]"),
    ],
)

HISTOGRAM = cells.histogram("1", "1")

coin_once = paper.claim(
    "model.coin.one_draw",
    place="witnesses",
    says="After one toss, p̂ is the indicator of the side seen.",
    given=CELLS,
    assume=[for_two(cells.ORTHONORMAL), for_two(cells.SEEN).replace("range(n)", "range(1)")],
    let={"fair": FAIR},
    claim=f"is_estimate(Z[0], hull(a, 2), {VALUE}, Z, 1) and density_excess(Z[0], fair, fair) == 1/2"
    f" and drift({VALUE}, Z[0] - fair, fair, Z, 1) == 1/2 and norm(Z[0] - fair)**2 == 1/2",
    uses=[
        faces,
        Have(
            "Z[0] in hull(a, 2) and norm(Z[0] - fair)**2 == 1/2",
            by=[
                Obtain("any(Z[0] == a[k] for k in range(2))", at=["0"]),
                Have("a[k] in hull(a, 2) and norm(fair - a[k])**2 == 1/2"),
            ],
        ),
        Have("sum(Z[i] for i in range(1)) == Z[0]", using=[]),
        Have(f"{HISTOGRAM} == Z[0]", using=["sum(Z[i] for i in range(1)) == Z[0]"]),
        Have(
            f"is_nearest(Z[0], hull(a, 2), {HISTOGRAM})",
            by=[Unfold("is_nearest")],
            using=["Z[0] in hull(a, 2)", f"{HISTOGRAM} == Z[0]"],
        ),
        cells.estimate.at(p_hat="Z[0]", T="hull(a, 2)", C=2, kappa=1, n=1),
        Have(
            f"all(sample_mean({VALUE}, u, Z, 1) == dot(u, Z[0]) for u in vectors)",
            by=[cells.sample_mean.at(C=2, kappa=1, n=1)],
        ),
        Have(f"sample_mean({VALUE}, Z[0] - fair, Z, 1) == dot(Z[0] - fair, Z[0])", at=["Z[0] - fair"]),
        Unfold("density_excess", "drift"),
    ],
)

_FAIR = FAIR.replace("a[", "p[")
# The values of the letters of Theorem 11, in the space `cells.space("2", n)`, and the steps that go with them.
COIN = {"value": cells.values("p", "2", "1"), "Y_mu": "P", "w_mu": WEIGHT, "Z_0": "P", "p_0": _FAIR, "p_star": _FAIR}
STEPS = [faces.at(a="p"), coin.at(a="p", Z_0="P")]
