"""Mendelson's terms made concrete on finite probability spaces, to test the premises by enumeration.

Each public function of the three modules is the term of the same name, written from its meaning alone.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from checks.papers.mendelson.premises import classes, processes, variables
from theory.papers.mendelson import paper


def _by_outcome(term: Callable[..., Any]) -> Callable[..., Any]:
    """A random argument is an array with one entry for each outcome, and then so is the value."""
    remembered = cache(term)

    def apply(*arguments: Any) -> Any:
        if not any(isinstance(argument, np.ndarray) for argument in arguments):
            return remembered(*arguments)
        size = max(argument.size for argument in arguments if isinstance(argument, np.ndarray))
        columns = [argument if isinstance(argument, np.ndarray) else [argument] * size for argument in arguments]
        return np.fromiter(map(remembered, *columns), dtype=object, count=size)

    return apply


TERMS = {
    name: _by_outcome(getattr(module, name))
    for module in (classes, processes, variables)
    for name in paper.terms
    if hasattr(module, name)
}
