"""The rows of the table of constants."""

from theory.ledger.constants import ConstantRow, Quoted, Stated, Threshold
from theory.papers.bellec.proofs import lemma14, prop1, prop5, prop9, prop9_sharp, thm11
from theory.papers.bellec.statements import (
    equation_35,
    lemma_14,
    proposition_1,
    proposition_5,
    proposition_10,
    theorem_6,
    theorem_7,
    theorem_11,
)

UNSPECIFIED = Quoted("unspecified")
UNCHECKED = "model-derived, not checked by the ledger"

NO_LESS = "the bound is false with any smaller number"


def by_last_step(shown: str, remark: str) -> Threshold:
    """The least γ that the repaired last step of Proposition 5 allows, on the scale `shown`."""
    return Threshold(prop5.gamma31_repaired, "gamma", within="gamma >= 1", shown=shown, remark=remark)


CONSTANTS = [
    ConstantRow(
        "Proposition 1: the factor",
        printed=Stated(proposition_1.printed, "factor"),
        chain=Stated(prop1.integral, "factor", "the integral is exact"),
        derived=Stated(proposition_1.sharp, "factor"),
        limit=Stated(proposition_1.limit, "factor", NO_LESS),
    ),
    ConstantRow(
        "Proposition 5: γ",
        printed=Stated(proposition_5.printed, "gamma"),
        chain=by_last_step("gamma", "by its last step, with 16 for the misprinted 64"),
        derived=Stated(proposition_5.sharp, "gamma", "without t* ≤ R"),
        limit=Stated(proposition_5.limit, "gamma", f"without t* ≤ R; {NO_LESS}"),
    ),
    ConstantRow(
        "Theorem 6: coefficient of σR√(log/n), R the largest norm",
        printed=Stated(
            theorem_6.printed, "gamma", "the bound is 2t*², and t*² has the factor 31 with half the largest norm"
        ),
        chain=by_last_step("4*gamma", "for twice the largest norm, which the proof needs, and R√n ≤ Mσ/2"),
        derived=Stated(theorem_6.sharp, "coefficient", "in every regime, with log₊"),
        limit=Stated(theorem_6.limit, "coefficient", NO_LESS),
    ),
    ConstantRow(
        "Theorem 7: coefficient of σR√(log/n)",
        printed=Stated(theorem_7.printed, "4*gamma", "the bound is 2t*², and t*² has the factor 62"),
        chain=by_last_step("4*gamma", "for R√n ≤ Mσ"),
        derived=Stated(theorem_7.sharp, "coefficient", "in every regime, with log₊"),
        limit=Stated(theorem_7.limit, "coefficient", NO_LESS),
    ),
    ConstantRow(
        "Proposition 9: c₃γ², for r_n",
        printed=UNSPECIFIED,
        chain=Threshold(prop9.algebra, "c", within="c >= 1"),
        derived=Stated(prop9_sharp.r_bound, "c"),
    ),
    ConstantRow(
        "Proposition 9: c₅γ, for s_n at small n",
        printed=UNSPECIFIED,
        chain=by_last_step("gamma", "through Proposition 5"),
        derived=Stated(prop9_sharp.s_bound, "c_s"),
    ),
    ConstantRow(
        "Proposition 10: c",
        printed=UNSPECIFIED,
        chain=Stated(proposition_10.printed, "c", "following the proof, not optimised"),
        derived=Stated(proposition_10.sharp, "c"),
        limit=Quoted("1.414", f"√2: the normal limit at r = R; {UNCHECKED}"),
    ),
    ConstantRow(
        "Section 5: C of (35), repaired",
        printed=UNSPECIFIED,
        chain=Stated(equation_35.repaired, "C", "following the proof, not optimised"),
        derived=Stated(equation_35.sharp, "C"),
    ),
    ConstantRow(
        "Theorem 11: c, in front of bM/n",
        printed=UNSPECIFIED,
        chain=Stated(theorem_11.repaired, "c", "through Lemma 14"),
        derived=Stated(theorem_11.sharp, "c", "it never beats M/n; the next row does"),
    ),
    ConstantRow(
        "Theorem 11 at the fast rate: coefficient of R√b·√(log/n)",
        printed=Quoted("not stated"),
        derived=Stated(theorem_11.fast, "c", "in every regime, with an added term in b·log(M)/n"),
    ),
    ConstantRow(
        "Theorem 11: coefficient of bx/n",
        printed=Stated(theorem_11.printed, "tail"),
        chain=Stated(thm11.tail, "tail"),
        derived=Stated(theorem_11.sharp, "tail"),
    ),
    ConstantRow(
        "Lemma 14: the fixed point",
        printed=Stated(lemma_14.printed, "c"),
        chain=Stated(lemma14.fixed_point, "c", "solved exactly"),
        derived=Stated(lemma_14.printed, "c"),
        limit=Quoted("256", f"histograms, as n and then d grow; {UNCHECKED}"),
    ),
]
