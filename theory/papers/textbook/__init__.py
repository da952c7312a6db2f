"""Standard results in general form, which the search applies unasked. A result may use only those before it."""

from theory.ledger.constants import ConstantRow

# isort: off
from theory.papers.textbook import (
    vectors,
    sums,
    series,
    counting,
    moments,
    independence,
    concentration,
    normal,
    norms,
    powers,
    samples,
    processes,
    classes,
    truncation,
    blocks,
    multipliers,
    bases,
    suprema,
    hulls,
    gaussian,
    wills,
    grouping,
    finite_sets,
    maxima,
    multisets,
    maurey,
    pivoting,
    laws,
    log_concavity,
    ehrhard,
    sudakov,
    subgaussian,
)
from theory.papers.textbook.definitions import paper

SECTIONS = [
    vectors,
    sums,
    series,
    counting,
    moments,
    independence,
    concentration,
    normal,
    norms,
    powers,
    samples,
    processes,
    classes,
    truncation,
    blocks,
    multipliers,
    bases,
    suprema,
    hulls,
    gaussian,
    wills,
    grouping,
    finite_sets,
    maxima,
    multisets,
    maurey,
    pivoting,
    laws,
    log_concavity,
    ehrhard,
    sudakov,
    subgaussian,
]
CONSTANTS: list[ConstantRow] = []
paper.is_finished = True

__all__ = ["CONSTANTS", "SECTIONS", "paper"]
