"""The steps behind Theorem 11."""

from theory import Exists, Fault, Have, Let, units
from theory.papers.bellec.definitions import paper
from theory.papers.bellec.proofs import lists, thm13
from theory.papers.bellec.statements import lemma_14, theorem_11, theorem_13
from theory.papers.bellec.statements.theorem_11 import RATES, TAIL

tail = paper.claim(
    "thm11.tail",
    place="Theorem 11",
    says="The 88/3 is Theorem 13's coefficient of x/n, with one bound b for all the functions.",
    constants=TAIL,
    too_tight={"tail": "29"},
    claim="2*4*(1 + 8/3) == tail",
)

theorem_11.repaired.derive(
    [
        Have("b > 0", by=[thm13.peaks]),
        Let(t=f"sqrt({lemma_14.CONSTANT['c']}*b*M/n)", rate="max(by_dimension, by_width)"),
        Have("t**2 <= c/2*rate"),
        lists.rank_bound.at(K="points(D)"),
        lemma_14.printed.at(d="M", p="b"),
        theorem_13.printed.at(p="b"),
    ],
    too_tight={"c": "511", "tail": "29"},
    spare=["radius(points(D)) == 2*R"],
)
repaired_units = units(theorem_11.repaired, {"b": 2, "R": 1}, 2)

radius = paper.claim(
    "thm11.radius",
    place="proof of Theorem 11",
    says="Q(e_j) = ∫(p_0* - p_j)² is at most R², as Proposition 10 needs.",
    assume=["radius(points(D)) == 2*R"],
    claim="spread(D) <= R",
    expect="refuted",
    fault=Fault(
        "gap",
        "The proof of Theorem 11 applies (35) outside its conditions. The recentred norms can reach 4R, the bound b "
        "can double, and r* ≤ R is not checked. The theorem survives, since Lemma 14 alone gives it.",
        repair="thm11.repaired",
        wording="Derive Theorem 11 from Theorem 13 and Lemma 14 alone, or apply (35) with 4R and 2b after checking its "
        "range.",
    ),
)

with_min = paper.claim(
    "thm11.min",
    place="our variant of Theorem 11 with min",
    says="Theorem 11 with min for max. This is not printed: it is the obvious way to get the rate φ from it.",
    assume=theorem_11.SETTING,
    integers=["M", "n"],
    constants=TAIL,
    exists={"c": Exists()},
    let={"L": f"max(1, {theorem_11.LOGARITHM})", **RATES},
    claim="density_excess(D, n) <= c*min(by_dimension, by_width) + tail*b*x/n",
    failure="exp(-x)",
    expect="refuted",
)
