"""The rows of the table of constants."""

from theory.ledger.constants import ConstantRow, Quoted, Stated, Threshold
from theory.papers.bellec import (
    appendix_c,
    section2,
    section2_2,
    section3,
    section3_1,
    section3_2,
    section4,
    section5,
    section5_density,
    section5_fixed_point,
    sharp_bounded,
    sharp_density,
    sharp_persistence,
    sharp_regression,
    sharp_width,
)

UNSPECIFIED = Quoted("unspecified")
UNCHECKED = "model-derived, not checked by the ledger"
# A true mean just below the largest noise coordinate, on few coordinates, loses all the weight to the noise.
HIDDEN_SIGNAL = Quoted("2.828", f"2√2: orthogonal points and a signal just under the noise, as M grows; {UNCHECKED}")


def by_last_step(shown: str, remark: str) -> Threshold:
    """The least γ that the repaired last step of Proposition 5 allows, on the scale `shown`."""
    return Threshold(section3.gamma31_repaired, "gamma", within="gamma >= 1", shown=shown, remark=remark)


CONSTANTS = [
    ConstantRow(
        "Proposition 1: the factor",
        printed=Stated(section2.prop1, "factor"),
        chain=Stated(section2_2.integral, "factor", "the integral is exact"),
        derived=Stated(sharp_width.prop1, "factor"),
        limit=Stated(
            sharp_width.limit, "factor", "the inequality is false with this factor; orthonormal points tend to √2"
        ),
    ),
    ConstantRow(
        "Proposition 5: γ",
        printed=Stated(section3.prop5, "gamma"),
        chain=by_last_step("gamma", "by its last step, with 16 for the misprinted 64"),
        derived=Stated(sharp_width.prop5, "gamma", "without t* ≤ R"),
        limit=Quoted("2.828", f"2√2: orthogonal points, as M grows; {UNCHECKED}"),
    ),
    ConstantRow(
        "Theorem 6: coefficient of σR√(log/n), R the largest norm",
        printed=Stated(
            section3_1.thm6, "gamma", "the bound is 2t*², and t*² has the factor 31 with half the largest norm"
        ),
        chain=by_last_step("4*gamma", "for twice the largest norm, which the proof needs, and R√n ≤ Mσ/2"),
        derived=Stated(sharp_regression.thm6, "coefficient", "in every regime, with log₊"),
        limit=HIDDEN_SIGNAL,
    ),
    ConstantRow(
        "Theorem 7: coefficient of σR√(log/n)",
        printed=Stated(section3_2.thm7, "4*gamma", "the bound is 2t*², and t*² has the factor 62"),
        chain=by_last_step("4*gamma", "for R√n ≤ Mσ"),
        derived=Stated(sharp_regression.thm7, "coefficient", "in every regime, with log₊"),
        limit=HIDDEN_SIGNAL,
    ),
    ConstantRow(
        "Proposition 9: c₃γ², for r_n",
        printed=UNSPECIFIED,
        chain=Threshold(section4.algebra, "c", within="c >= 1"),
        derived=Stated(sharp_persistence.r_bound, "c"),
    ),
    ConstantRow(
        "Proposition 9: c₅γ, for s_n at small n",
        printed=UNSPECIFIED,
        chain=by_last_step("gamma", "through Proposition 5"),
        derived=Stated(sharp_persistence.s_bound, "c_s"),
    ),
    ConstantRow(
        "Proposition 10: c",
        printed=UNSPECIFIED,
        chain=Stated(section5.prop10, "c", "following the proof, not optimised"),
        derived=Stated(sharp_bounded.prop10, "c"),
        limit=Quoted("1.414", f"√2: the normal limit at r = R; {UNCHECKED}"),
    ),
    ConstantRow(
        "Section 5: C of (35), repaired",
        printed=UNSPECIFIED,
        chain=Stated(section5_fixed_point.eq35_repaired, "C", "following the proof, not optimised"),
        derived=Stated(sharp_bounded.eq35, "C"),
    ),
    ConstantRow(
        "Theorem 11: c, in front of bM/n",
        printed=UNSPECIFIED,
        chain=Stated(section5_density.repaired, "c", "through Lemma 14"),
        derived=Stated(sharp_density.thm11, "c", "it never beats M/n; the next row does"),
    ),
    ConstantRow(
        "Theorem 11 at the fast rate: coefficient of R√b·√(log/n)",
        printed=Quoted("not stated"),
        derived=Stated(sharp_density.fast, "c", "in every regime, with an added term in b·log(M)/n"),
    ),
    ConstantRow(
        "Theorem 11: coefficient of bx/n",
        printed=Stated(section5_density.thm11, "tail"),
        chain=Stated(section5_density.tail, "tail"),
        derived=Stated(sharp_density.thm11, "tail"),
    ),
    ConstantRow(
        "Lemma 14: the fixed point",
        printed=Stated(appendix_c.lemma14, "c"),
        chain=Stated(appendix_c.fixed_point, "c", "solved exactly"),
        derived=Stated(appendix_c.lemma14, "c"),
        limit=Quoted("256", f"histograms, as n and then d grow; {UNCHECKED}"),
    ),
]
