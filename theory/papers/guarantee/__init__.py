"""The derivation of `hullcheck bound`, which evaluates these very claims. It is model-derived."""

from theory.ledger.constants import ConstantRow
from theory.papers.guarantee import fit, noise_level, offsets, order_route, wills_route
from theory.papers.guarantee.definitions import paper

SECTIONS = [fit, offsets, order_route, wills_route, noise_level]
CONSTANTS: list[ConstantRow] = []

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
