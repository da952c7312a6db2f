"""Mendelson's Definition 2.2."""

import numpy as np
from numpy.typing import ArrayLike

from numerics.arguments import Floats, real_array


def median_of_means(values: ArrayLike, block_length: int) -> Floats:
    """The median, along axis 0, of the means of consecutive blocks of `block_length` rows.

    Rows left over after the last full block are unused. With an even number of blocks the two middle means are
    averaged.
    """
    rows = np.atleast_1d(real_array("values", values))
    if not isinstance(block_length, int | np.integer) or not 1 <= block_length <= len(rows):
        raise ValueError(f"block_length must be an integer from 1 to the {len(rows)} rows given, got {block_length!r}")
    n_blocks = len(rows) // block_length
    blocks = rows[: n_blocks * block_length].reshape(n_blocks, block_length, *rows.shape[1:])
    return np.median(blocks.mean(axis=1), axis=0)
