"""Mendelson, On aggregation for heavy-tailed classes.

`statements/` has one file for each numbered statement, as printed first. `proofs/` and `witnesses/` give them their
steps and counterexamples, so they import the statements and not the other way round.
"""

from theory.papers import modules_of
from theory.papers.mendelson.constants import CONSTANTS
from theory.papers.mendelson.definitions import paper

SECTIONS = modules_of(__name__)
paper.is_finished = True

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
