"""Counterexamples that concern Theorem 11 or its proof."""

from theory import Have, Witness
from theory.papers.bellec.proofs import thm11
from theory.papers.bellec.statements import theorem_11
from theory.papers.bellec.witnesses import cells, density_models, unions
from theory.papers.textbook import hulls

HISTOGRAM = cells.histogram("1", "400")

theorem_11.printed.refute(
    Witness(
        {
            **{
                **density_models.COIN,
                "mu": "p",
                "p_hat": f"projection(hull(p, 2), {HISTOGRAM})",
                "Z": "Z",
                "eps": "eps",
            },
            **{"M": 2, "R": "1/2", "b": 1, "n": 400, "x": 1},
        },
        within=cells.space("2", 400),
        model="A fair coin, tossed so often that the logarithm is negative.",
        uses=[
            cells.SIGNED,
            *density_models.STEPS,
            hulls.closed,
            hulls.is_projection.at(K="hull(p, 2)", y=HISTOGRAM),
            cells.estimate.at(a="p", C=2, kappa=1, T="hull(p, 2)"),
            Have("L/n < 0", using=[]),
        ],
        undefined=True,
    )
)

thm11.radius.refute(
    Witness(
        {**density_models.COIN, "mu": "p", "M": 2, "R": "1/2"},
        within=cells.space("2", 1),
        model="The density is that of a fair coin, and the dictionary holds the indicators of its two faces. Then R = "
        "1/2, but each indicator is at distance √(1/2) from the best mixture.",
        uses=[
            *density_models.STEPS,
            Have("norm(p_star - p[0])**2 == 1/2", at=["0"]),
            Have("norm(p_star - p[0]) > 1/2"),
        ],
    )
)

DICTIONARY = "thin_dictionary(p, C, k, d)"
ONE = "cell_union([1 for j in integers], p, C)"

thm11.with_min.refute(
    Witness(
        {
            **{"value": cells.values("p", "C", "sqrt(C)"), "Y_mu": "P", "w_mu": "C/sqrt(C)**2", "Z_0": "P", "Z": "Z"},
            **{"eps": "eps", "p_0": ONE, "mu": DICTIONARY, "p_star": f"projection(hull({DICTIONARY}, M), {ONE})"},
            **{"p_hat": f"projection(hull({DICTIONARY}, M), {cells.histogram('sqrt(C)')})"},
            **{"M": "M", "R": "1/(2*d)", "b": 1, "n": "n", "x": 1},
        },
        let={
            **{"d": "floor(4*c**4) + 6", "k": "128*d", "n": "64*d**2", "C": "k*d**2", "M": f"1 + {unions.COUNT}"},
        },
        within=cells.space("C", "n"),
        model="A uniform density, a small constant, and so many thin indicators that one always fits the sample. "
        "The excess risk is surely of order 1/d, and the bound of order √(log d)/d^(3/2).",
        uses=[
            Have("d >= 6 and d >= 4*c**4"),
            Have("C >= 1 and n >= 1", using=["d >= 6"]),
            cells.SIGNED,
            unions.flat.at(a="p", Z_0="P"),
            unions.with_list.at(a="p", Z_0="P"),
        ],
    )
)
