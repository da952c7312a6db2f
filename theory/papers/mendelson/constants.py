"""The rows of the table of constants."""

from theory.ledger.constants import ConstantRow, Quoted, Stated
from theory.papers.mendelson.proofs import lemma2_1, thm2_5, thm2_5_sharp
from theory.papers.mendelson.statements import (
    lemma_2_1,
    lemma_3_3,
    lemma_3_4,
    lemma_3_6,
    theorem_2_5,
    theorem_3_1,
    theorem_3_2,
    theorem_3_5,
    theorem_4_1,
)

UNSPECIFIED = Quoted("unspecified")

# Theorem 1.10 has no row: its factor can be traded for the constants in its radii (thm1_10.factor.repaired).
CONSTANTS = [
    ConstantRow(
        "Lemma 2.1: coefficient of Cr²",
        printed=Stated(lemma_2_1.printed, "c"),
        chain=Stated(lemma2_1.lemma2_1_chain, "c"),
        derived=Stated(lemma_2_1.sharp, "c"),
    ),
    ConstantRow(
        "Lemma 2.1: the largest θ",
        printed=Stated(lemma_2_1.printed, "limit"),
        chain=Stated(lemma2_1.lemma2_1_chain, "theta"),
        derived=Stated(lemma_2_1.sharp, "limit"),
    ),
    ConstantRow(
        "Theorem 2.5: coefficient of r_U²",
        printed=Stated(theorem_2_5.printed, "c", "the printed proof gives 12"),
        chain=Stated(thm2_5.chain, "c"),
        derived=Stated(theorem_2_5.sharp, "1 + c/400", "1 + 2ρ, and ρ ≤ 1/400"),
        limit=Stated(thm2_5_sharp.limit, "c", "the bound is false with this coefficient, for ρ near 1/400"),
    ),
    ConstantRow(
        "Theorem 2.5 with no r_U in the algorithm: coefficient of r²",
        printed=Quoted("not stated"),
        derived=Stated(thm2_5_sharp.paper_slack, "c", "with the paper's slack; 2.01 for every slack allowed"),
    ),
    ConstantRow(
        "Theorem 3.1: power of ζ in the loss, at q = 4",
        printed=Quoted("1/3", "γ2 at q = 4; the paper expects 1/2"),
        derived=Stated(theorem_3_1.sharp, "c/3", "with ζ^(4/3) for ζ^(2/3) in the probability, which is lower"),
    ),
    ConstantRow("Theorem 3.2: c₃", printed=UNSPECIFIED, derived=Stated(theorem_3_2.printed, "c3")),
    ConstantRow("Lemma 3.3: c₂, with c₁ = 1", printed=UNSPECIFIED, derived=Stated(lemma_3_3.printed, "c2")),
    ConstantRow("Lemma 3.4: κ₀", printed=UNSPECIFIED, derived=Stated(lemma_3_4.printed, "kappa0")),
    ConstantRow("Theorem 3.5: β", printed=UNSPECIFIED, derived=Stated(theorem_3_5.printed, "beta")),
    ConstantRow("Lemma 3.6: c₁, with c₂ = 3", printed=UNSPECIFIED, derived=Stated(lemma_3_6.printed, "c1")),
    ConstantRow(
        "Theorem 4.1, repaired: c₂ in N ≥ c₂(log M + log(2/δ))",
        printed=Quoted("not stated"),
        derived=Stated(theorem_4_1.repaired, "c2", "the procedure is not told the noise level"),
    ),
]
