"""The derivation of `hullcheck bound`, which evaluates these very claims. It is model-derived."""

from theory.ledger.constants import ConstantRow
from theory.papers.guarantee import fit, noise_level, offsets
from theory.papers.guarantee.definitions import paper

SECTIONS = [fit, offsets, noise_level]
CONSTANTS: list[ConstantRow] = []
paper.is_finished = True

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
