"""The support at one radius where hundreds of points are active, without walking the path to it.

The maximiser is a multiple of the b that minimises b'Gb/2 - scores·b + λ|b|₁, for the λ at which √(b'Gb)/|b|₁ is the
radius (b >= 0 unless the hull is symmetric). ADMM, run on all rows at once in single precision, guesses which entries
of b are not zero. One Cholesky factor then gives b and λ exactly. The answer counts only if it meets the dual bound

    support <= radius·√(b'Gb) + the largest entry of scores - Gb (in size, if the hull is symmetric),

and any other row is left to the path.
"""

import math
from functools import cached_property

import numpy as np

from numerics.hull.arithmetic import EPSILON, Array
from numerics.hull.path import TOLERANCE
from numerics.hull.products import Source

# ADMM's penalty for points of length one, its over-relaxation, and how fast λ follows the radius.
_PENALTY, _RELAXATION, _GAIN = 0.4, 1.7, 0.6
_MOST_ITERATIONS, _MOST_CORRECTIONS, _LEAST_ROWS = 60, 5, 8


class Shortcut:
    def __init__(self, source: Source) -> None:
        self._source = source

    def pays(self, radius: float, n_rows: int) -> bool:
        """A path to k active points costs k³, and the guess costs the square of the number of points."""
        lengths = self._source.lengths
        count = len(lengths)
        if n_rows < _LEAST_ROWS or count < 200 or not len(self._source.gram) or radius <= 0:
            return False
        active = 1.3 * min(float(np.median(lengths)) / radius, count) ** 2
        even = lengths.min() > 0.02 * lengths.max()
        return even and 150 <= active <= 0.85 * min(count, self._source.dimension) and count**2 < 0.1 * active**3

    def fill(self, scores: Array, radius: float, values: Array) -> Array:
        """Write the values that pass the check, and return which rows are still open."""
        with np.errstate(all="ignore"):
            signs, gram = self._guess(scores, radius), self._source.gram
            open_rows, trying = np.ones(len(scores), dtype=bool), np.arange(len(scores))
            for _ in range(_MOST_CORRECTIONS):
                solved = [_solve(gram, scores[row], signs[row], radius) for row in trying]
                weights, levels = np.array([one for one, _ in solved]), np.array([level for _, level in solved])
                images = weights @ gram
                slopes = scores[trying] - images
                values[trying], passed = self._checked(scores[trying], radius, weights, images, slopes)
                open_rows[trying[passed]] = False
                entering = (np.abs(slopes) if self._source.symmetric else slopes) > levels[:, None]
                entered = np.sign(slopes) * entering if self._source.symmetric else entering
                corrected = np.where(weights == 0, entered, signs[trying] * (weights * signs[trying] > 0))
                again = ~passed & (corrected != signs[trying]).any(axis=1) & np.isfinite(levels)
                signs[trying] = corrected
                if not len(trying := trying[again]):
                    break
        return open_rows

    def _checked(
        self, scores: Array, radius: float, weights: Array, images: Array, slopes: Array
    ) -> tuple[Array, Array]:
        symmetric, sizes = self._source.symmetric, np.abs(weights)
        total, square = sizes.sum(axis=1), np.einsum("ij,ij->i", weights, images)
        lower = np.einsum("ij,ij->i", weights, scores) / total
        upper = radius * np.sqrt(square) + (np.abs(slopes) if symmetric else slopes).max(axis=1)
        # How far the norm is from the radius, with the rounding in its square.
        blur = np.abs(square / (radius * total) ** 2 - 1) + EPSILON * (sizes @ self._source.lengths) ** 2 / square
        feasible = (blur <= TOLERANCE) & (symmetric | (weights.min(axis=1) >= 0))
        return lower, feasible & (np.abs(upper - lower) <= TOLERANCE * np.abs(lower))

    @cached_property
    def _inverse(self) -> Array:
        lengths = self._source.lengths
        correlations = self._source.gram / lengths / lengths[:, None]
        correlations[np.diag_indices(len(lengths))] += _PENALTY
        inverse = np.linalg.inv(correlations.astype(np.float32))
        # Entries that decay into the subnormal range would slow every product.
        return np.where(np.abs(inverse) > 1e-15, inverse, 0)

    def _guess(self, scores: Array, radius: float) -> Array:
        """The signs of b, for each row. The points are scaled to length one, and the scores to mean square one."""
        lengths, symmetric = self._source.lengths, self._source.symmetric
        typical = float(np.median(lengths))
        costs, aim = (typical / lengths).astype(np.float32), radius / typical
        pulls = scores / lengths
        pulls = (pulls / np.linalg.norm(pulls, axis=1, keepdims=True) * math.sqrt(len(lengths))).astype(np.float32)
        sparse, dual, signs = np.zeros_like(pulls), np.zeros_like(pulls), np.zeros_like(pulls)
        level = np.full((len(pulls), 1), 0.7, dtype=np.float32)
        for iteration in range(1, _MOST_ITERATIONS + 1):
            right = pulls + _PENALTY * (sparse - dual)
            smooth = right @ self._inverse
            sparse = _RELAXATION * smooth + (1 - _RELAXATION) * sparse + dual
            bound = level / _PENALTY * costs
            dual = np.minimum(np.maximum(sparse, -bound) if symmetric else sparse, bound)
            sparse -= dual
            if iteration > 2:
                norms = np.sqrt(np.einsum("ij,ij->i", smooth, right - _PENALTY * smooth))
                change = _GAIN * np.log(aim * (np.abs(sparse) @ costs) / norms).clip(-0.3, 0.3)[:, None]
                moved = np.maximum(level + change, level / 2) if symmetric else level + change
                dual = dual * (moved / level) if symmetric else dual + change / _PENALTY * costs * (sparse > 0)
                level = moved
            if iteration % 4 == 0:
                signs, before = np.sign(sparse), signs
                if iteration > 8 and np.count_nonzero(signs != before) <= len(signs):
                    break
        return signs


def _solve(gram: Array, scores: Array, signs: Array, radius: float) -> tuple[Array, float]:
    """b and λ, if the entries of b have these signs. λ is nan if they cannot."""
    from scipy.linalg.lapack import dposv

    active, weights = np.flatnonzero(signs), np.zeros(len(signs))
    if len(active) < 2:
        return weights, math.nan
    right = np.array([scores[active], signs[active]])
    block = gram.take(active, axis=0).take(active, axis=1)
    _, solution, failed = dposv(block.T, right.T, lower=True, overwrite_a=True)
    (alpha, beta), (_, gamma) = right @ solution
    total = np.sqrt((alpha - beta * beta / gamma) / (radius * radius - 1 / gamma))
    level = math.nan if failed else (beta - total) / gamma
    weights[active] = solution[:, 0] - level * solution[:, 1]
    return weights, level
