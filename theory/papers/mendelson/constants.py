"""The rows of the table of constants."""

from theory.ledger.constants import ConstantRow, Quoted, Stated
from theory.papers.mendelson import (
    section2_lemmas,
    section2_sharp,
    section2_theorem,
    section3_isometry,
    section3_medians,
    section3_net,
    section3_single,
    section3_small_ball,
)

UNSPECIFIED = Quoted("unspecified")

# Theorem 1.10 has no row: its factor can be traded for the constants in its radii (thm1_10.factor.repaired).
CONSTANTS = [
    ConstantRow(
        "Lemma 2.1: coefficient of Cr²",
        printed=Stated(section2_lemmas.lemma2_1, "c"),
        chain=Stated(section2_theorem.lemma2_1_chain, "c"),
        derived=Stated(section2_theorem.lemma2_1_sharp, "c"),
    ),
    ConstantRow(
        "Lemma 2.1: the largest θ",
        printed=Stated(section2_lemmas.lemma2_1, "limit"),
        chain=Stated(section2_theorem.lemma2_1_chain, "theta"),
        derived=Stated(section2_theorem.lemma2_1_sharp, "limit"),
    ),
    ConstantRow(
        "Theorem 2.5: coefficient of r_U²",
        printed=Stated(section2_theorem.thm2_5, "c", "the printed proof gives 12"),
        chain=Stated(section2_theorem.chain, "c"),
        derived=Stated(section2_sharp.sharp, "1 + c/400", "1 + 2ρ, and ρ ≤ 1/400"),
        limit=Stated(section2_sharp.limit, "c", "the bound is false with this coefficient, for ρ near 1/400"),
    ),
    ConstantRow(
        "Theorem 2.5 with no r_U in the algorithm: coefficient of r²",
        printed=Quoted("not stated"),
        derived=Stated(section2_sharp.paper_slack, "c", "with the paper's slack; 2.01 for every slack allowed"),
    ),
    ConstantRow(
        "Theorem 3.1: power of ζ in the loss, at q = 4",
        printed=Quoted("1/3", "γ2 at q = 4; the paper expects 1/2"),
        derived=Stated(section3_isometry.sharp, "c/3", "with ζ^(4/3) for ζ^(2/3) in the probability, which is lower"),
    ),
    ConstantRow("Theorem 3.2: c₃", printed=UNSPECIFIED, derived=Stated(section3_single.thm3_2, "c3")),
    ConstantRow("Lemma 3.3: c₂, with c₁ = 1", printed=UNSPECIFIED, derived=Stated(section3_net.lemma3_3, "c2")),
    ConstantRow("Lemma 3.4: κ₀", printed=UNSPECIFIED, derived=Stated(section3_small_ball.lemma3_4, "kappa0")),
    ConstantRow("Theorem 3.5: β", printed=UNSPECIFIED, derived=Stated(section3_medians.thm3_5, "beta")),
    ConstantRow("Lemma 3.6: c₁, with c₂ = 3", printed=UNSPECIFIED, derived=Stated(section3_small_ball.lemma3_6, "c1")),
]
