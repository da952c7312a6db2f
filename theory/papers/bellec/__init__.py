"""Bellec, Localized Gaussian width of M-convex hulls with applications to Lasso and convex aggregation.

`statements/` has one file for each numbered statement, as printed first. `proofs/` and `witnesses/` give them their
steps and counterexamples, so they import the statements and not the other way round.
"""

from theory.papers import modules_of
from theory.papers.bellec.constants import CONSTANTS
from theory.papers.bellec.definitions import paper

SECTIONS = modules_of(__name__)
paper.is_finished = True

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
