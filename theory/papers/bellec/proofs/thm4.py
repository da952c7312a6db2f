"""The steps behind Theorem 4."""

from theory import units
from theory.papers.bellec.statements import theorem_4

printed_units = units(theorem_4.printed, {"sigma": 1, "t": 1}, 2)
