"""Mendelson, On aggregation for heavy-tailed classes: the paper's sections in order, then our repairs and premises."""

from theory.papers.mendelson import (
    basics,
    counting,
    event,
    models,
    radii,
    repairs,
    repairs_finite,
    section1_multiplier,
    section1_setting,
    section1_theorems,
    section2_lemmas,
    section2_sharp,
    section2_theorem,
    section3_isometry,
    section3_medians,
    section3_net,
    section3_single,
    section3_small_ball,
    section4,
    section4_finite,
)
from theory.papers.mendelson.constants import CONSTANTS
from theory.papers.mendelson.vocabulary import paper

SECTIONS = [
    section1_setting,
    radii,
    section1_multiplier,
    section1_theorems,
    event,
    section2_lemmas,
    section2_theorem,
    section2_sharp,
    section3_isometry,
    section3_single,
    section3_net,
    section3_small_ball,
    section3_medians,
    section4,
    counting,
    section4_finite,
    repairs,
    repairs_finite,
    basics,
    models,
]

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
