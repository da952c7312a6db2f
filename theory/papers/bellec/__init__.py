"""The ledger of Bellec's paper: one module for each section, then our sharper results."""

from theory.papers.bellec import (
    appendix_a,
    appendix_b,
    appendix_c,
    hulls,
    section1,
    section2,
    section2_1,
    section2_2,
    section3,
    section3_1,
    section3_2,
    section4,
    section4_repair,
    section4_risk,
    section5,
    section5_density,
    section5_fixed_point,
    sharp_bounded,
    sharp_density,
    sharp_persistence,
    sharp_regression,
    sharp_width,
)
from theory.papers.bellec.constants import CONSTANTS
from theory.papers.bellec.vocabulary import paper

SECTIONS = [
    section1,
    section2,
    section2_1,
    section2_2,
    section3,
    section3_1,
    section3_2,
    section4,
    section4_risk,
    section4_repair,
    section5,
    section5_fixed_point,
    section5_density,
    appendix_a,
    appendix_b,
    appendix_c,
    sharp_width,
    sharp_regression,
    sharp_persistence,
    sharp_bounded,
    sharp_density,
    hulls,
]

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
