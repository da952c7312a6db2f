"""Exact excess risk. In every model here the error of weights w is |points @ w - target|², for known arrays."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from numerics.estimators.arrays import Floats
from numerics.estimators.closed_form import selection_weights
from numerics.estimators.least_squares import constrained_lasso, convex_least_squares

Among = Literal["dictionary", "hull"] | float


class Model:
    """A dictionary (the columns of `points`) and the truth (`target`), in orthonormal coordinates of the risk.

    Weights are compared `among` the "dictionary", its convex "hull", or, given a number, the l1 ball of that radius.
    Methods that take weights also take a stack of them, one a row.
    """

    def __init__(self, points: Floats, target: Floats) -> None:
        if len(points) != len(target):
            raise ValueError(f"the dictionary has {len(points)} rows, but the truth has {len(target)}")
        self.points, self.target = points.copy(order="K"), target.copy()
        self._oracles: dict[Among, Floats] = {}

    @property
    def gram(self) -> Floats:
        """The inner products of the dictionary."""
        return self.points.T @ self.points

    def error(self, weights: ArrayLike) -> Floats:
        """The squared distance from the truth."""
        return np.asarray(((np.asarray(weights) @ self.points.T - self.target) ** 2).sum(axis=-1))[()]

    def oracle(self, among: Among) -> Floats:
        """The weights of least error."""
        if among not in self._oracles:
            if among == "dictionary":
                weights = selection_weights(self.points, self.target)
            elif among == "hull":
                weights = convex_least_squares(self.points, self.target).weights
            elif not isinstance(among, str) and 0 <= among < np.inf:
                weights = constrained_lasso(self.points, self.target, among).weights
            else:
                raise ValueError(f"among must be 'dictionary', 'hull' or an l1 radius, got {among!r}")
            self._oracles[among] = weights
        return self._oracles[among]

    def excess_risk(self, weights: ArrayLike, among: Among) -> Floats:
        """The error above the oracle's. It can be negative for weights outside the set compared with."""
        best = self.oracle(among)
        # As a difference of two errors, a small excess would be lost when the truth is far away.
        step = (np.asarray(weights) - best) @ self.points.T
        return np.asarray((step * (step + 2 * (self.points @ best - self.target))).sum(axis=-1))[()]
